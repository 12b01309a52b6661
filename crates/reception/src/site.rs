//! The site that served an input: its rating, its age, and the warnings that they call for.

use assize_address::{original, registrable};
use assize_evidence::{Rating, is_private};
use assize_record::{Site, SourceKind};
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use url::Url;

use crate::{Received, Reception, rdap};

/// A domain is young for this many days.
const YOUNG_DAYS: u32 = 180;

impl Reception {
    /// Marks an input as served by an address. It cannot raise its tier by naming another as its own.
    pub(crate) fn place(&self, received: &mut Received, url: &Url, archived: bool) {
        received.texts.iter_mut().for_each(|text| text.url = Some(url.to_string()));
        let rating = self.sources.tiers.rate(Some(url.as_str()));
        received.warn_of(&rating);
        if archived {
            received.note(
                "ARCHIVED_COPY",
                format!("The link is dead, so the Wayback Machine's copy was read: {url}"),
                format!(
                    "Il link non funziona più, perciò è stata letta la copia della Wayback Machine: {url}"
                ),
            );
        }
        let Rating { tier, kind, slant, imitates, .. } = rating;
        if imitates.is_some() {
            // Its name for itself is part of the disguise.
            received.provenance.publisher = None;
        }
        let domain = registrable(url.as_str()).unwrap_or_default();
        let (registered, age_days, age_failure) = (None, None, None);
        received.provenance.site =
            Some(Site { domain, tier, kind, slant, imitates, archived, registered, age_days, age_failure });
        received.provenance.url = Some(url.to_string());
    }

    /// Asks the registry how old a fetched page's domain is. Only the domain is sent.
    pub async fn date_site(&self, received: &mut Received) {
        let provenance = &mut received.provenance;
        let is_public = provenance.url.as_deref().and_then(original).is_some_and(|url| !is_private(&url));
        let is_wanted = self.settings.rdap.enabled && !self.net.is_offline() && provenance.post.is_none();
        // A dead site's domain may have a new owner.
        let Some(site) = provenance.site.as_mut().filter(|site| is_public && is_wanted && !site.archived)
        else {
            return;
        };
        match rdap::registered(&self.net, &self.settings.rdap, &site.domain).await {
            Ok(Some(day)) => received.date_domain(day, TimeZone::UTC.to_datetime(Timestamp::now()).date()),
            Ok(None) => {}
            Err(error) => site.age_failure = Some(error.message),
        }
    }
}

impl Received {
    /// Records when the site's domain was registered, with a warning if that was not long before `today`.
    pub fn date_domain(&mut self, registered: Date, today: Date) {
        let Some(site) = &mut self.provenance.site else { return };
        // A registry east of here may already be in tomorrow. A later day than that is its mistake.
        let days = (today - registered).get_days();
        if days < -1 {
            return;
        }
        let (days, domain) = (days.max(0).unsigned_abs(), site.domain.clone());
        (site.registered, site.age_days) = (Some(registered), Some(days));
        if days < YOUNG_DAYS {
            self.note(
                "YOUNG_DOMAIN",
                format!(
                    "{domain} was registered only on {registered}. Sites made to deceive are often new, though \
                     so are honest ones."
                ),
                format!(
                    "{domain} è stato registrato solo il {registered}. I siti creati per ingannare sono spesso \
                     nuovi, ma lo sono anche molti siti onesti."
                ),
            );
        }
    }

    pub(crate) fn warn_of(&mut self, rating: &Rating) {
        let site = rating.site.as_deref().unwrap_or_default();
        if let Some(known) = &rating.imitates {
            self.note(
                "LOOK_ALIKE_SITE",
                format!("{site} looks like {known}, but is another site."),
                format!("{site} somiglia a {known}, ma è un altro sito."),
            );
        }
        match rating.kind {
            SourceKind::Satire => self.note(
                "SATIRE_SITE",
                format!("{site} publishes satire: its stories are not meant as fact."),
                format!("{site} pubblica satira: le sue storie non vanno prese per fatti."),
            ),
            SourceKind::Fabrication => self.note(
                "FABRICATION_SITE",
                format!("{site} is listed as known for made-up stories."),
                format!("{site} risulta noto per le notizie inventate."),
            ),
            _ => {}
        }
    }
}

//! An input as evidence: for one case, or for the library.

use assize_documents::Text;
use assize_evidence::{Added, Library, Rating, given};
use assize_record::{
    Caution, Document, Language, Medium, Result, Source, SourceKind, Tier, Warning, sha256_hex,
};
use jiff::Timestamp;

use crate::{Input, Received, Reception, files::Files, images::shows_post};

impl Received {
    pub(crate) fn worded(self, name: &str) -> Result<Self> {
        if self.is_wordless() { Err(self.wordless(name, "Only words can be quoted.")) } else { Ok(self) }
    }

    /// Itself, if a library has any use for it. An image with no words is kept for its likeness.
    pub fn worth_keeping(self) -> Result<Self> {
        if self.provenance.medium == Medium::Image { Ok(self) } else { self.worded("the post") }
    }

    /// Whether it is a post or shows one, which anyone can write.
    fn is_social(&self) -> bool {
        self.provenance.medium == Medium::Post || self.shows_screenshot()
    }

    fn shows_screenshot(&self) -> bool {
        self.provenance.image.as_ref().is_some_and(|image| image.screenshot.is_some())
    }
}

impl Reception {
    /// The documents of a file, a folder or an address that this machine's user named.
    ///
    /// Files are the user's own, and get the library's tier. A fetched page is rated by the site that served it.
    pub async fn documents(&self, name: &str, language: Language) -> Result<(Vec<Document>, Vec<Warning>)> {
        self.documents_of(Input::named(name), language).await
    }

    /// As [`Reception::documents`], for an input whose trust the caller sets.
    pub async fn documents_of(
        &self,
        input: Input,
        language: Language,
    ) -> Result<(Vec<Document>, Vec<Warning>)> {
        let Files { read, skipped: mut warnings } = match input {
            Input::Path(path) => self.files(&path).await?,
            address => {
                let received = self.read(address).await?;
                let url = received.provenance.url.clone().unwrap_or_default();
                Files { read: vec![(url.clone(), received.worded(&url)?)], skipped: Vec::new() }
            }
        };
        let mut documents = Vec::new();
        for (name, mut received) in read {
            warnings.extend(received.warnings(language));
            let texts = std::mem::take(&mut received.texts);
            let alone = texts.len() == 1;
            for text in texts {
                let id = if alone { name.clone() } else { format!("{name}#{}", fingerprint(&text)) };
                // The records of one address must not all be known by it.
                let own_id =
                    text.id.clone().or_else(|| received.provenance.site.as_ref().map(|_| id.clone()));
                for mut document in given(&self.sources, Text { id: own_id, ..text }, &id) {
                    self.mark(&mut document.source, &received);
                    documents.push(document);
                }
            }
        }
        Ok((documents, warnings))
    }

    fn mark(&self, source: &mut Source, received: &Received) {
        if let Some(site) = &received.provenance.site {
            (source.supplied, source.retrieved_at) = (false, Some(Timestamp::now()));
            source.cautions.extend(site.archived.then_some(Caution::Archived));
        } else {
            source.tier = self.own_tier(source.url.as_deref(), received);
        }
        // A site that shows a screenshot may well be debunking it.
        if received.shows_screenshot() {
            source.tier = Tier::UNKNOWN;
        }
        if received.is_social() && source.kind == SourceKind::Unknown {
            source.kind = SourceKind::Social;
        }
    }

    /// The library's tier, unless there is a known reason for distrust.
    fn own_tier(&self, url: Option<&str>, received: &Received) -> Tier {
        let is_suspect = deceives(&self.sources.tiers.rate(url)) || received.is_social();
        if is_suspect { Tier::UNKNOWN } else { self.sources.library_tier }
    }

    /// The library, distrusting the same files as [`Reception::documents`] does.
    pub fn wary(&self, library: &Library) -> Library {
        let ratings = self.sources.tiers.clone();
        library.clone().distrusting(move |text| {
            (text.url.is_some() && deceives(&ratings.rate(text.url.as_deref())))
                || (text.medium == Medium::Image && shows_post(&text.text))
        })
    }

    /// Adds what was read to the library, and counts it in with what was added `before`.
    /// It is kept under the address that served it, or else under a name made from its content.
    pub async fn shelve(
        &self,
        library: &Library,
        received: Received,
        tier: Option<Tier>,
        before: Added,
    ) -> Result<Added> {
        let url = received.provenance.url.as_deref();
        let tier = tier.unwrap_or_else(|| self.own_tier(url, &received));
        let origin = url.filter(|_| received.provenance.site.is_some()).map_or_else(
            || {
                format!(
                    "input-{}",
                    &sha256_hex(&received.texts.iter().map(fingerprint).collect::<String>())[..12]
                )
            },
            str::to_owned,
        );
        let warnings = received.warnings(self.language);
        let now = library.add_texts(received.texts, &origin, tier).await?;
        Ok(Added {
            added: before.added + now.added,
            replaced: before.replaced + now.replaced,
            unchanged: before.unchanged + now.unchanged,
            removed: before.removed + now.removed,
            warnings: [before.warnings, warnings, now.warnings].concat(),
        })
    }
}

fn deceives(rating: &Rating) -> bool {
    rating.imitates.is_some() || rating.kind == SourceKind::Fabrication
}

fn fingerprint(text: &Text) -> String {
    let statements: String = text.reviews.iter().map(|review| review.statement()).collect();
    let picture = text.picture.as_ref().map_or("", |picture| &picture.hash);
    sha256_hex(&format!("{}{statements}{picture}", text.text))[..12].to_owned()
}

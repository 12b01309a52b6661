//! What is known of a submission, in a few lines.

use assize_record::{Image, ImageReview, Medium, Post, Provenance, Site, SourceKind};
use assize_text::clip;

use crate::{Page, Tone, joined};

/// The items of one list that are shown. The JSON has the others.
const SHOWN: usize = 5;

impl Page {
    /// Where a submission comes from, and a gap. There is nothing to say of a bare text.
    pub fn provenance(&mut self, known: &Provenance) -> &mut Self {
        if known.is_bare() {
            return self;
        }
        if let Some(title) = &known.title {
            self.line(0, Tone::Strong, &clip(title, 200));
        }
        let handle = known.post.as_ref().and_then(|post| post.handle.as_deref());
        let size = known.image.as_ref().filter(|_| known.medium == Medium::Image);
        let facts = [
            Some(self.words().medium(known.medium).to_owned()),
            size.map(|image| format!("{}×{}", image.picture.width, image.picture.height)),
            known.publisher.as_deref().map(|name| clip(name, 60)),
            self.words().byline(known.author.as_deref(), handle),
            known.date.map(|date| date.to_string()),
            known.url.clone(),
        ];
        self.line(0, Tone::Quiet, &joined(facts));
        match (&known.post, &known.site) {
            (Some(post), _) => self.engagement(post),
            (None, Some(site)) => self.site(site),
            (None, None) => {}
        }
        for review in known.reviews.iter().take(SHOWN) {
            let rated = self.words().rated(known.publisher.as_deref(), review);
            self.fact("It declares a fact-check:", "Si presenta come fact-check:", &rated);
        }
        if let Some(image) = &known.image {
            self.image(image);
        }
        self.gap()
    }

    fn fact(&mut self, english: &str, italian: &str, text: &str) {
        let label = self.pick(english, italian);
        self.labelled(2, (Tone::Quiet, label), (Tone::Plain, text));
    }

    fn item(&mut self, text: &str) {
        self.labelled(4, (Tone::Quiet, "-"), (Tone::Plain, text));
    }

    fn engagement(&mut self, post: &Post) {
        let count = |count: Option<u64>, what: &str| count.map(|count| format!("{what}: {count}"));
        let counts = joined([
            count(post.likes, self.pick("likes", "mi piace")),
            count(post.reposts, self.pick("reposts", "condivisioni")),
            count(post.replies, self.pick("replies", "risposte")),
        ]);
        if !counts.is_empty() {
            self.line(2, Tone::Quiet, &counts);
        }
    }

    fn site(&mut self, site: &Site) {
        let age = match (site.registered, &site.age_failure) {
            (Some(day), _) => format!("{} {day}", self.pick("registered on", "registrato il")),
            (None, Some(_)) => self.pick("its age could not be asked", "registro non consultabile").into(),
            (None, None) => self.pick("age unknown", "età ignota").into(),
        };
        let tier = format!("{} {}", self.pick("tier", "livello"), site.tier);
        let facts = [
            Some(site.domain.clone()),
            Some(tier),
            self.words().kind(site.kind).map(str::to_owned),
            Some(age),
        ];
        self.fact("Site:", "Sito:", &joined(facts));
        self.reservations(2, SourceKind::Unknown, site.slant.as_deref(), &[]);
    }

    fn image(&mut self, image: &Image) {
        if let Some(shown) = &image.screenshot {
            let facts = [
                Some(self.pick("of a post, not checked", "di un post, non verificato").to_owned()),
                self.words().byline(shown.author.as_deref(), shown.handle.as_deref()),
                shown.date.map(|date| date.to_string()),
            ];
            self.fact("Screenshot:", "Screenshot:", &joined(facts));
        }
        if let Some(exif) = &image.picture.exif {
            self.line(2, Tone::Quiet, &exif.describe(self.language));
        }
        self.line(2, Tone::Quiet, &image.picture.credentials.describe(self.language));
        for copy in image.library_matches.iter().take(SHOWN) {
            let likeness = format!("{} {:.2}", self.pick("likeness", "somiglianza"), copy.likeness);
            self.fact("In the library:", "Nella biblioteca:", &format!("{} · {likeness}", copy.id));
        }
        self.appearances(image);
        self.fact("Search by hand:", "Cerca a mano:", &image.search_links.join(" "));
        if let Some(file) = &image.error_levels {
            let caveat = self.pick(
                "a hint and not proof: edges, text and saving again also show up bright",
                "un indizio, non una prova: risaltano anche bordi, scritte e nuovi salvataggi",
            );
            self.fact("Error levels:", "Livelli di errore:", &format!("{file} · {caveat}"));
        }
    }

    fn appearances(&mut self, image: &Image) {
        let none =
            self.pick("nothing found, which proves nothing", "nessun risultato, il che non prova nulla");
        if let Some(pages) = &image.web_matches {
            let found = self.pick(
                "also on these pages, in no order of date",
                "anche in queste pagine, non in ordine di data",
            );
            self.fact("Reverse search:", "Ricerca inversa:", if pages.is_empty() { none } else { found });
            for page in pages.iter().take(SHOWN) {
                let title = Some(clip(&page.title, 90)).filter(|title| !title.is_empty());
                let partial = page.partial.then(|| self.pick("in part", "in parte").to_owned());
                self.item(&joined([title, partial, Some(page.url.clone())]));
            }
        }
        if let Some(checks) = &image.fact_checks {
            let found =
                self.pick("of claims made with this image", "di affermazioni diffuse con questa immagine");
            self.fact("Fact-checks:", "Fact-check:", if checks.is_empty() { none } else { found });
            for ImageReview { review, publisher, url } in checks.iter().take(SHOWN) {
                let rated = self.words().rated(publisher.as_deref(), review);
                self.item(&format!("{rated} {}", url.as_deref().unwrap_or_default()));
            }
        }
    }
}

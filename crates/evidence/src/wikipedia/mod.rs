//! Wikipedia, with no key: the edition in the claim's language, and the English one.
//!
//! Requests are scarce (ten a minute without a contact address), so a query reads few articles, and a
//! refusal is reported at once and not waited out.

mod api;
mod article;

use assize_record::{Document, Language, Search, Warning};
use async_trait::async_trait;
use futures::future::join_all;

use self::api::Api;
pub(crate) use self::article::is_disambiguation;
use crate::{
    Findings, Query, Service, Settings,
    outside::{Adapter, Answer, Ask, Endpoint, Failure, words},
};

pub(crate) struct Wikipedia;

struct Reader<'a> {
    api: Api<'a>,
    settings: &'a Settings,
}

/// The titles that one edition gave, and the words that it was last asked.
struct Titles {
    edition: Language,
    words: String,
    found: Answer<Vec<String>>,
}

impl Reader<'_> {
    /// Tries ever looser words until some article comes back.
    async fn find(&self, edition: Language, attempts: Vec<String>) -> Titles {
        let mut titles = Titles { edition, words: String::new(), found: Ok(Vec::new()) };
        for words in attempts {
            titles = Titles { edition, found: self.api.search(edition, &words).await, words };
            if !titles.found.as_ref().is_ok_and(Vec::is_empty) {
                break;
            }
        }
        titles
    }

    /// The English counterparts of the articles found, or else what the claim's names bring.
    async fn find_in_english(&self, query: &Query, own: &Titles) -> Titles {
        if let Ok(titles) = &own.found
            && !titles.is_empty()
            && let Ok(linked) = self.api.english_titles(own.edition, titles).await
            && !linked.is_empty()
        {
            return Titles { edition: Language::EN, words: own.words.clone(), found: Ok(linked) };
        }
        self.find(Language::EN, words::by_names(query)).await
    }

    async fn read(&self, query: &Query, titles: &Titles, wanted: usize) -> Findings {
        let edition = titles.edition;
        let (documents, failure) = match &titles.found {
            Ok(found) => self.articles(edition, found, wanted).await,
            Err(failure) => (Vec::new(), Some(failure.clone())),
        };
        let failure = failure.map(|failure| failure.words(Service::Wikipedia, query.language));
        let source =
            if self.api.has_editions() { format!("Wikipedia ({edition})") } else { "Wikipedia".into() };
        let (failure, partial) = if documents.is_empty() { (failure, None) } else { (None, failure) };
        let warning = partial.map(|failure| {
            let message = query.language.pick(
                format!("Some articles of {source} could not be read: {failure}."),
                format!("Non è stato possibile leggere alcune voci di {source}: {failure}."),
            );
            Warning::new("SOURCE_INCOMPLETE", message)
        });
        let search = Search { source, query: titles.words.clone(), found: documents.len(), failure };
        Findings { documents, searches: vec![search], warnings: warning.into_iter().collect() }
    }

    /// Whole articles come one to a request. One more round makes up for pages that are no articles.
    async fn articles(
        &self,
        edition: Language,
        titles: &[String],
        wanted: usize,
    ) -> (Vec<Document>, Option<Failure>) {
        let (mut documents, mut failure, mut titles) = (Vec::<Document>::new(), None, titles.iter());
        for _ in 0..2 {
            let round = titles.by_ref().take(wanted - documents.len());
            for page in join_all(round.map(|title| self.api.page(edition, title))).await {
                match page.map(|page| article::document(page?, edition, &self.api, self.settings)) {
                    Ok(Some(new)) if documents.iter().all(|old| old.source.id != new.source.id) => {
                        documents.push(new);
                    }
                    Ok(_) => {}
                    Err(cause) => failure = failure.or(Some(cause)),
                }
            }
            if failure.is_some() {
                break;
            }
        }
        (documents, failure)
    }
}

#[async_trait]
impl Adapter for Wikipedia {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let (reader, query) = (Reader { api: Api(at), settings: ask.settings }, ask.query);
        let pages = reader.settings.wikipedia.pages.max(1);
        let own = reader.find(query.language, words::loosening(query)).await;
        if query.language == Language::EN || !reader.api.has_editions() {
            return reader.read(query, &own, pages).await;
        }
        let english = async {
            reader.read(query, &reader.find_in_english(query, &own).await, (pages / 2).max(1)).await
        };
        let (own, english) = tokio::join!(reader.read(query, &own, pages.div_ceil(2)), english);
        Findings::merged([own, english])
    }
}

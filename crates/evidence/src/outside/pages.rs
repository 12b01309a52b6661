//! The pages behind promising snippets.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use assize_documents::{Options, Text, parse_with};
use assize_net::Trust;
use assize_record::{Caution, Channel, Document, Language, Medium, SourceKind};
use assize_text::{cosine, stems};
use futures::future::join_all;
use parking_lot::Mutex;
use tokio::{sync::OnceCell, task::spawn_blocking, time::timeout};

use super::{Ask, Hit, excerpt::set_apart};
use crate::{Query, address, fetch::Fetcher};

/// For one page, with its archived copy and its parsing.
const TIME: Duration = Duration::from_secs(12);
pub(super) const TIMEOUT: Duration = Duration::from_secs(8);
pub(super) const MAX_BYTES: u64 = 8 << 20;
/// The share of the query's words that a snippet must hold for its page to be fetched.
const PROMISING: f32 = 0.3;
/// The share of a snippet's words that its page must hold. Else it is a teaser, a notice or another page.
const SAME_STORY: f32 = 0.5;

struct Page {
    url: String,
    text: Text,
    archived: bool,
}

/// The pages that one case has read or failed to read, by address.
#[derive(Default)]
pub(crate) struct Pages(Mutex<HashMap<String, Arc<OnceCell<Option<Page>>>>>);

impl Pages {
    /// Replaces the most promising snippets with their pages, and makes the others safe to quote.
    pub(super) async fn read(
        &self,
        fetcher: Option<&Fetcher<'_>>,
        ask: &Ask<'_>,
        documents: &mut [Document],
    ) {
        let mut ranked: Vec<(f32, usize)> = documents
            .iter()
            .enumerate()
            .filter_map(|(place, found)| Some((promise(found, ask.query)?, place)))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut left = ask.settings.pages_per_search;
        let mut reads = Vec::new();
        for (_, place) in ranked {
            let Some((fetcher, url)) = fetcher.zip(documents[place].source.url.clone()) else { continue };
            let mut known = self.0.lock();
            let key = address::canonical(&url);
            if !known.contains_key(&key) {
                let Some(rest) = left.checked_sub(1) else { continue };
                left = rest;
            }
            let cell = known.entry(key).or_default().clone();
            reads.push(async move {
                cell.get_or_init(|| async { timeout(TIME, load(fetcher, &url)).await.ok()? }).await;
                (place, cell)
            });
        }
        for (place, cell) in join_all(reads).await {
            if let Some(whole) = cell.get().and_then(|page| quoted(ask, &documents[place], page.as_ref()?)) {
                documents[place] = whole;
            }
        }
        for document in documents.iter_mut().filter(|document| is_excerpt(document)) {
            let text = set_apart(&document.text);
            (document.source.sha256, document.text) = (assize_record::sha256_hex(&text), text.into());
        }
    }
}

pub(super) fn is_excerpt(document: &Document) -> bool {
    document.source.cautions.contains(&Caution::Excerpt)
}

/// The share of the words of `part` that `whole` holds.
fn share(part: &str, whole: &str, language: Language) -> f32 {
    let [part, whole] = [part, whole].map(|text| stems(text, language).into_iter().collect::<HashSet<_>>());
    part.intersection(&whole).count() as f32 / part.len().max(1) as f32
}

/// How much a page promises, unless it is not worth fetching. Social sites show programs a sign-in page.
fn promise(found: &Document, query: &Query) -> Option<f32> {
    let source = &found.source;
    let is_partial = is_excerpt(found) || source.review.is_some();
    if !is_partial || !source.is_factual() || source.kind == SourceKind::Social {
        return None;
    }
    let told = format!("{} {}", source.title, found.text);
    let share = |asked: &str| share(asked, &told, query.language);
    let nearness = share(&query.text).max(share(&query.keywords.join(" ")));
    // A page adds less where the rating is already known.
    let worth = 0.1 * f32::from(4 - u8::from(source.tier)) - if source.review.is_some() { 0.3 } else { 0.0 };
    (nearness >= PROMISING).then_some(nearness + worth)
}

async fn load(fetcher: &Fetcher<'_>, url: &str) -> Option<Page> {
    let fetched = fetcher.fetch(url, Trust::Public).await.ok()?;
    let (url, archived) = (fetched.url.to_string(), fetched.archived);
    let mut options =
        Options { charset: fetched.charset, url: Some(url.clone()), skip_ocr: true, ..Options::default() };
    // Without the program, the scanned pages of a PDF are skipped too. They would take minutes.
    options.ocr.program.clear();
    let name = url.clone();
    let texts = spawn_blocking(move || parse_with(&fetched.bytes, &name, &options)).await.ok()?.ok()?.texts;
    // Several texts are a collection of records, which may say anything of their own addresses.
    let [text] = <[Text; 1]>::try_from(texts).ok()?;
    (text.medium != Medium::Image).then_some(Page { url, text, archived })
}

/// The page as a document, rated by the address that served it.
fn quoted(ask: &Ask, found: &Document, page: &Page) -> Option<Document> {
    let (source, text, query) = (&found.source, &page.text, ask.query);
    let title = text.title.clone().unwrap_or_else(|| source.title.clone());
    let nearness = |claim: &str| cosine(claim, &query.text, query.language);
    let declared = text.reviews.iter().max_by(|a, b| nearness(&a.claim).total_cmp(&nearness(&b.claim)));
    let told = match &source.review {
        Some(review) => &review.claim,
        None if found.text.is_empty() => &source.title,
        None => &*found.text,
    };
    let whole = format!(
        "{} {} {}",
        text.title.as_deref().unwrap_or_default(),
        declared.map_or("", |review| &review.claim),
        text.text
    );
    let is_same_site =
        source.url.as_deref().map(address::registrable) == Some(address::registrable(&page.url));
    // A rating belongs to its publisher, and not to wherever the link leads today.
    if share(told, &whole, source.language) < SAME_STORY
        || (source.review.is_some() && !is_same_site && !page.archived)
    {
        return None;
    }
    let hit = Hit {
        url: page.url.clone(),
        title,
        text: text.text.clone(),
        date: text.date.or(source.date),
        publisher: source.review.as_ref().and(source.publisher.clone()),
        review: source.review.as_deref().or(declared).cloned(),
    };
    let channel = if hit.review.is_some() && source.kind == SourceKind::FactChecker {
        Channel::FactChecks
    } else {
        source.channel
    };
    let mut document = ask.document(channel, hit)?;
    document.source.cautions.extend(page.archived.then_some(Caution::Archived));
    Some(document)
}

//! The user's kiwix-serve: whole articles, found by their words or, in an archive with no index, by title.

use assize_documents::html;
use assize_net::{Reply, Trust};
use assize_record::{Channel, Document, Language, SourceKind};
use assize_text::detect_language;
use async_trait::async_trait;
use futures::future::join_all;
use jiff::Timestamp;
use serde_json::Value;
use url::Url;

use super::{
    Adapter, Answer, Ask, Endpoint, Failure,
    endpoint::{child, text, xml},
    words,
};
use crate::{Findings, Query, given::shown, wikipedia::is_disambiguation};

const BOOKS: usize = 6;
const ARTICLES: usize = 3;
const LANGUAGES: &str = "en:eng it:ita es:spa fr:fra de:deu pt:por nl:nld";

struct Book {
    /// As it stands in addresses.
    name: String,
    title: String,
    language: Option<Language>,
    is_wikipedia: bool,
}

/// An article's title and address.
type Link = (String, Url);

pub(super) struct Kiwix;

#[async_trait]
impl Adapter for Kiwix {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let answer = async {
            let books = books(at, ask.query.language).await?;
            let found = join_all(books.iter().map(|book| links(at, book, ask.query))).await;
            let mut ranked = Vec::new();
            for (book, links) in books.iter().zip(partly(found)?) {
                ranked.extend(links.into_iter().flatten().enumerate().map(|(rank, link)| (rank, book, link)));
            }
            // The article on what the claim names comes first, and then the books take turns.
            let claim = ask.query.text.to_lowercase();
            ranked.sort_by_key(|(rank, _, (title, _))| (!claim.contains(&title.to_lowercase()), *rank));
            let best = ranked.into_iter().take(ARTICLES).map(|(_, book, link)| article(at, ask, book, link));
            Ok(partly(join_all(best).await)?.into_iter().flatten().flatten().collect())
        };
        ask.answered(at.service, &words::telling(ask.query, 5), answer.await)
    }
}

/// The answers that came. It is a failure only when none did.
fn partly<T>(answers: Vec<Answer<T>>) -> Answer<Vec<Option<T>>> {
    match answers.first() {
        Some(Err(failure)) if answers.iter().all(Result::is_err) => Err(failure.clone()),
        _ => Ok(answers.into_iter().map(Result::ok).collect()),
    }
}

/// Those in the claim's language first, then English ones, and Wikipedia before others.
async fn books(at: &Endpoint, language: Language) -> Answer<Vec<Book>> {
    let book = |entry: roxmltree::Node| {
        let link = entry.children().find(|node| node.attribute("type") == Some("text/html"))?;
        let name = link.attribute("href")?.trim_end_matches('/').rsplit('/').next()?;
        let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned();
        let code = child(entry, "language");
        let language = LANGUAGES.split(' ').find(|pair| code.starts_with(&pair[3..]));
        Some(Book {
            is_wikipedia: [&name, &child(entry, "name")].iter().any(|name| name.starts_with("wikipedia_")),
            name,
            title: child(entry, "title"),
            language: language.and_then(|pair| pair[..2].parse().ok()),
        })
    };
    let read = |feed: roxmltree::Node| {
        Ok(feed.children().filter(|node| node.has_tag_name("entry")).filter_map(book).collect())
    };
    let request = at.get("/catalog/v2/entries")?.query("count", "1000");
    let mut books: Vec<Book> = at.ask(request, |reply| xml(reply, "feed", read)).await?;
    books.sort_by_key(|book| {
        (book.language != Some(language), book.language != Some(Language::EN), !book.is_wikipedia)
    });
    books.truncate(BOOKS);
    if books.is_empty() { Err(Failure::Said("it serves no archive".into())) } else { Ok(books) }
}

async fn links(at: &Endpoint, book: &Book, query: &Query) -> Answer<Vec<Link>> {
    let is_foreign = book.language.is_some_and(|language| language != query.language);
    for words in if is_foreign { words::by_names(query) } else { words::loosening(query) } {
        let request = at.get("/search")?.query("content", &book.name).query("pattern", words);
        let request = request.query("format", "xml").query("pageLength", "8");
        let read = |reply: &Reply| {
            xml(reply, "rss", |rss| {
                let items = rss.descendants().filter(|node| node.has_tag_name("item"));
                Ok(items
                    .filter_map(|item| Some((child(item, "title"), on_server(reply, &child(item, "link"))?)))
                    .collect())
            })
        };
        // It answers 404 for an archive that has no index of words.
        match at.look_up::<Vec<Link>>(request, read).await? {
            None => return by_title(at, book, query).await,
            Some(links) if links.is_empty() => {}
            Some(links) => return Ok(links),
        }
    }
    Ok(Vec::new())
}

/// The best title for each name in the claim. Without an index a title must be spelt with its capitals.
async fn by_title(at: &Endpoint, book: &Book, query: &Query) -> Answer<Vec<Link>> {
    let keywords = query.keywords.iter().map(|word| assize_text::capitalise(word));
    let mut links = Vec::new();
    for name in query.entities.iter().cloned().chain(keywords).take(ARTICLES) {
        let request = at.get("/suggest")?.query("content", &book.name).query("term", name);
        let titles: Vec<Value> = at.ask(request, |reply| Ok(reply.json()?)).await?;
        if let Some(best) = titles.iter().find(|title| title["kind"] == "path") {
            let mut url = at.url("/")?;
            let steps = [&*book.name].into_iter().chain(text(&best["path"]).split('/'));
            url.path_segments_mut().map_err(|()| Failure::BadAddress)?.pop_if_empty().extend(steps);
            links.push((html::plain(text(&best["value"])), url));
        }
    }
    Ok(links)
}

/// A link that leads off the server is not followed, since the server's trust does not extend there.
fn on_server(reply: &Reply, link: &str) -> Option<Url> {
    reply.url.join(link).ok().filter(|url| url.origin() == reply.url.origin())
}

async fn article(
    at: &Endpoint,
    ask: &Ask<'_>,
    book: &Book,
    (title, mut url): Link,
) -> Answer<Option<Document>> {
    let root = at.url("/")?;
    // These fail only for an address with no host.
    let _ = (url.set_username(root.username()), url.set_password(root.password()));
    let Some(reply) = at.look_up(at.net.get(url, Trust::Configured), |reply| Ok(reply.clone())).await? else {
        return Ok(None);
    };
    let url = shown(reply.url.clone());
    let page = tokio::task::spawn_blocking(move || html::reference(&reply.text())).await;
    let page = page.map_err(|_| Failure::Unreadable)?;
    let title = page.title.unwrap_or(title);
    if page.text.is_empty() || is_disambiguation(&title, &page.text) {
        return Ok(None);
    }
    let mut document = Document::new(Channel::Kiwix, &url, title, &page.text);
    let (source, settings) = (&mut document.source, ask.settings);
    source.language = book.language.or_else(|| detect_language(&page.text)).unwrap_or(ask.query.language);
    // A copy of Wikipedia deserves what Wikipedia does. Any other archive is the user's own choice.
    (source.tier, source.kind, source.publisher) = match book.is_wikipedia {
        true => {
            let tier = settings.tiers.rate(Some(&format!("{}.wikipedia.org", source.language))).tier;
            (tier, SourceKind::Reference, Some("Wikipedia (Kiwix)".into()))
        }
        false => (settings.library_tier, SourceKind::Unknown, Some(format!("{} (Kiwix)", book.title))),
    };
    (source.url, source.retrieved_at) = (Some(url), Some(Timestamp::now()));
    Ok(Some(document))
}

//! What a page says about itself: in schema.org data, in its `<meta>` tags, or else in its byline.

use std::collections::HashMap;

use assize_record::{Language, Medium};
use dom_query::Document;
use jiff::civil::Date;
use serde_json::Value;
use url::Url;

use super::{line, outline::Outline, prose, structured, tree::named};
use crate::{
    Text,
    date::{date_in_path, find_date, has_date},
    parse_date,
    review::schema::{self, Graph},
};

const DATE_NAMES: &str = "article:published_time og:article:published_time og:published_time datepublished \
                          citation_publication_date citation_date dc.date.issued dcterms.issued dc.date dcterms.date \
                          dcterms.created parsely-pub-date sailthru.date pubdate publishdate publish-date \
                          publish_date article.published date";
const AUTHOR_NAMES: &str =
    "author article:author citation_author dc.creator dcterms.creator parsely-author byl";
const PUBLISHER_NAMES: &str = "og:site_name citation_journal_title dc.publisher publisher application-name";
/// What stands between a headline and the name of its site.
const SEPARATORS: [&str; 7] = [" | ", " - ", " – ", " — ", " · ", " :: ", " » "];
/// How many blocks after the headline may be its byline, and how long such a one is at most.
const BYLINE_REACH: usize = 5;
const MAX_BYLINE: usize = 120;

pub(super) struct Metadata {
    /// All but the text itself.
    pub text: Text,
    /// The block that shows the title.
    pub headline: Option<usize>,
    /// The article as its JSON-LD holds it.
    pub body: Option<String>,
}

impl Metadata {
    pub fn of(document: &Document, outline: &Outline, url: Option<&str>) -> Self {
        let data = structured::data(document);
        let graph = Graph::of(&data);
        let checks: Vec<_> = graph
            .of_kind(&["ClaimReview"])
            .filter_map(|node| schema::fact_check(node, &graph).ok())
            .collect();
        let kinds: [&[&str]; 3] = [&["Article", "Posting", "Report"], &["ClaimReview"], &["Page"]];
        let subjects: Vec<&Value> = kinds.iter().filter_map(|kinds| graph.of_kind(kinds).next()).collect();
        let stated = |field: &str| subjects.iter().find_map(|subject| graph.names(subject.get(field)?));
        let tags = meta_tags(document);
        let tagged =
            |names: &'static str| names.split_whitespace().filter_map(|name| tags.get(name).cloned());
        let is_name = |name: &String| !name.contains("://") && name.len() <= 2 * MAX_BYLINE;

        let publisher = tagged("og:site_name").chain(stated("publisher")).chain(tagged(PUBLISHER_NAMES));
        let publisher = publisher
            .chain(checks.iter().filter_map(|check| check.publisher.clone()))
            .find(is_name)
            .map(|name| name.trim_start_matches('@').to_owned());
        let titles: Vec<_> = (tagged("og:title").chain(stated("headline")))
            .chain(tagged("twitter:title citation_title"))
            .chain(title_tag(document))
            .collect();
        let headline = headline(outline, &titles, publisher.as_deref());
        let title = (headline.map(|at| outline.blocks[at].text.replace('\n', " ")))
            .or_else(|| Some(without_site(titles.first()?, publisher.as_deref()).to_owned()));

        let near = outline.blocks.iter().skip(headline.map_or(0, |at| at + 1)).take(BYLINE_REACH);
        let near = near.filter(|block| block.text.len() <= MAX_BYLINE);
        let author = (stated("author").into_iter().chain(tagged(AUTHOR_NAMES)).find(is_name))
            .map(|name| signed(&name).unwrap_or(name))
            .or_else(|| near.clone().find_map(|block| signed(&block.text)));
        let url = url
            .map(str::to_owned)
            .or_else(|| canonical(document).into_iter().chain(tagged("og:url")).find(|url| is_web(url)));
        let date = (stated("datePublished")
            .into_iter()
            .chain(tagged(DATE_NAMES))
            .chain(stated("dateCreated")))
        .filter_map(|date| parse_date(&date))
        .find(|date| date.year() > 1000)
        .or_else(|| time_tag(document))
        .or_else(|| near.filter(|block| is_dateline(&block.text)).find_map(|block| find_date(&block.text)))
        .or_else(|| date_in_path(url.as_deref()?));
        let language = declared_language(document).or_else(|| {
            tagged("content-language og:locale dc.language")
                .chain(stated("inLanguage"))
                .find_map(|code| code.parse().ok())
        });

        let mut reviews = Vec::new();
        // A page may also carry the markup of the other fact-checks that it lists.
        let is_own =
            |check: &&Text| check.url.as_deref().zip(url.as_deref()).is_some_and(|(a, b)| is_same_path(a, b));
        let has_own = checks.iter().any(|check| is_own(&check));
        for review in
            checks.iter().filter(|check| !has_own || is_own(check)).flat_map(|check| &check.reviews).take(100)
        {
            if !reviews.contains(review) {
                reviews.push(review.clone());
            }
        }
        let body = subjects.first().and_then(|subject| subject.get("articleBody")?.as_str()).map(prose);
        let medium = Medium::WebPage;
        let text = Text { title, url, date, author, publisher, language, medium, reviews, ..Text::default() };
        Self { text, headline, body }
    }
}

pub(super) fn title_tag(document: &Document) -> Option<String> {
    let is_own =
        |title: &dom_query::NodeRef<'_>| !title.ancestors_it(Some(4)).any(|around| around.has_name("svg"));
    line(&named(document, "title").find(is_own)?.text())
}

pub(super) fn declared_language(document: &Document) -> Option<Language> {
    let root = named(document, "html").next()?;
    root.attr("lang").or_else(|| root.attr("xml:lang"))?.parse().ok()
}

/// The first value under each name, which is in lower case.
fn meta_tags(document: &Document) -> HashMap<String, String> {
    let mut tags = HashMap::new();
    // A property of a nested item, such as the date of the claim that a fact-check reviews, is not the page's.
    let is_nested = |meta: &dom_query::NodeRef<'_>| {
        let item = || meta.ancestors_it(Some(16)).find(|around| around.has_attr("itemscope"));
        meta.has_attr("itemprop") && item().is_some_and(|item| item.has_attr("itemprop"))
    };
    for meta in named(document, "meta").filter(|meta| !is_nested(meta)) {
        let Some(content) = meta.attr("content").and_then(|content| line(&content)) else { continue };
        for name in ["property", "name", "itemprop", "http-equiv"].iter().filter_map(|key| meta.attr(key)) {
            tags.entry(name.to_ascii_lowercase()).or_insert_with(|| content.clone());
        }
    }
    tags
}

/// The heading that makes up most of a declared title, or else the first of the top level.
fn headline(outline: &Outline, titles: &[String], site: Option<&str>) -> Option<usize> {
    let letters = |text: &str| {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    let titles: Vec<_> =
        titles.iter().map(|title| letters(&title[..title.floor_char_boundary(1000)])).collect();
    let site = site.map(letters);
    let fits = outline.blocks.iter().enumerate().filter(|(_, block)| block.text.len() < 400).filter_map(
        |(at, block)| {
            let words = letters(&block.text);
            let is_titled =
                titles.iter().any(|title| words.len() * 5 > title.len() * 2 && title.contains(&words));
            let rank = match (block.heading, is_titled) {
                _ if Some(&words) == site.as_ref() => return None,
                (Some(1), true) => 0,
                (Some(_), true) => 1,
                (Some(1), false) if block.linked == 0 && block.size > 0 => 2,
                (None, true) if titles.contains(&words) && !block.text.ends_with('.') => 3,
                _ => return None,
            };
            Some((rank, at))
        },
    );
    fits.min().map(|(_, at)| at)
}

fn without_site<'a>(title: &'a str, site: Option<&str>) -> &'a str {
    let cut = SEPARATORS.iter().filter_map(|&separator| {
        let (headline, last) = title.rsplit_once(separator)?;
        let is_site = site.is_some_and(|site| site.eq_ignore_ascii_case(last));
        (is_site || (separator == " | " && last.len() < headline.len())).then_some(headline)
    });
    cut.max_by_key(|headline| headline.len()).unwrap_or(title)
}

/// The name in a byline such as "By Ada Rossi, 5 March 2024".
pub(super) fn signed(byline: &str) -> Option<String> {
    let rest = ["By ", "by ", "BY ", "Di ", "di ", "Written by "]
        .iter()
        .find_map(|word| byline.strip_prefix(word))?;
    let name =
        rest.split([',', '|', '·', '•', '—', '–', '\n']).next()?.split(" - ").next()?.split(" on ").next()?;
    let words: Vec<_> = name.split_whitespace().collect();
    let is_part = |word: &&str| {
        word.starts_with(char::is_uppercase)
            || matches!(*word, "and" | "e" | "&" | "de" | "di" | "van" | "von")
    };
    let is_sentence = byline.ends_with('.') && byline.split(' ').count() > 5;
    ((1..=8).contains(&words.len()) && words.iter().all(is_part) && !is_sentence).then(|| words.join(" "))
}

/// Whether a line gives a date and next to nothing else. A sentence that mentions one does not date the page.
pub(super) fn is_dateline(text: &str) -> bool {
    let is_labelled = ["Published", "Posted", "Updated", "Last updated", "Pubblicato", "Aggiornato"]
        .iter()
        .any(|word| text.starts_with(word));
    let is_list = [" | ", " · ", " • ", " - "].iter().any(|mark| text.contains(mark)) && !text.ends_with('.');
    text.len() <= MAX_BYLINE
        && has_date(text)
        && (is_labelled || is_list || signed(text).is_some() || parse_date(text).is_some())
}

/// A `<time>` outside the page's furniture and outside its paragraphs, where it would date something else.
fn time_tag(document: &Document) -> Option<Date> {
    let is_own = |time: &dom_query::NodeRef<'_>| {
        !time
            .ancestors_it(Some(12))
            .any(|around| ["aside", "nav", "blockquote"].iter().any(|tag| around.has_name(tag)))
            && time.parent().is_none_or(|parent| !parent.has_name("p") || parent.text().len() <= MAX_BYLINE)
    };
    named(document, "time").take(20).filter(is_own).find_map(|time| parse_date(&time.attr("datetime")?))
}

pub(super) fn canonical(document: &Document) -> Option<String> {
    let link =
        named(document, "link").find(|link| link.attr("rel").is_some_and(|rel| &*rel == "canonical"))?;
    Some(link.attr("href")?.trim().to_owned())
}

fn is_web(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
}

fn is_same_path(a: &str, b: &str) -> bool {
    let path = |url| Url::parse(url).ok().map(|url| url.path().trim_end_matches('/').to_owned());
    path(a) == path(b)
}

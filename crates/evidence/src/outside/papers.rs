//! Papers by their abstracts: Europe PMC, Semantic Scholar and arXiv.

use assize_documents::{html::plain, parse_date};
use assize_record::{Caution, Channel, Document, SourceKind, Tier};
use async_trait::async_trait;
use serde_json::Value;

use super::{
    Adapter, Ask, Endpoint, Failure, Hit,
    ask::{date, label},
    endpoint::{child, list_or_none, text, xml},
    retractions::doi_address,
    words,
};
use crate::{Aim, Findings};

const RESULTS: &str = "4";
/// The beginnings of the DOIs of arXiv, Research Square, SSRN, Preprints.org, ChemRxiv, OSF and openRxiv.
const PREPRINT_DOIS: &str = "10.48550/ 10.21203/ 10.2139/ 10.20944/ 10.26434/ 10.31219/ 10.31234/ 10.64898/";
/// What journals print without peer review.
const OPINIONS: [&str; 5] = ["editorial", "letter", "comment", "news", "lettersandcomments"];

/// How far a paper is known to have been reviewed.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// In a journal that a medical index has selected.
    Indexed,
    /// In some journal or conference.
    Published,
    /// An opinion piece, or of an unknown kind.
    Other,
    Preprint,
}

/// `None` without an abstract, since a title alone may be a question or a hypothesis.
fn paper(ask: &Ask, hit: Hit, standing: Standing, is_retracted: bool) -> Option<Document> {
    let opening = hit.title.trim_start_matches('[').to_lowercase();
    let is_labelled =
        ["retracted:", "retracted article", "withdrawn:"].iter().any(|label| opening.starts_with(label));
    let mut document = ask.document(Channel::Papers, hit).filter(|document| !document.text.is_empty())?;
    let source = &mut document.source;
    (source.tier, source.kind) = match standing {
        Standing::Indexed => (Tier::OFFICIAL, SourceKind::Journal),
        Standing::Published => (Tier::REFERENCE, SourceKind::Journal),
        Standing::Other | Standing::Preprint => (Tier::PRESS, SourceKind::Unknown),
    };
    source.cautions.clear();
    source.cautions.extend((standing == Standing::Preprint).then_some(Caution::Preprint));
    source.cautions.extend((is_retracted || is_labelled).then_some(Caution::Retracted));
    Some(document)
}

fn kinds(member: &Value) -> Vec<String> {
    member.as_array().into_iter().flatten().map(|kind| text(kind).to_lowercase()).collect()
}

fn is_opinion(kinds: &[String]) -> bool {
    kinds.iter().any(|kind| OPINIONS.contains(&kind.as_str()))
}

/// A hyphen matches nothing, or is syntax.
fn terms(ask: &Ask, count: usize) -> String {
    words::telling(ask.query, count).replace('-', " ")
}

pub(super) struct EuropePmc;

#[async_trait]
impl Adapter for EuropePmc {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let mut words = terms(ask, 4);
        // One study may show anything; a review shows what it leaves out.
        if ask.query.aim == Aim::Refute {
            words += " AND (review OR \"meta-analysis\")";
        }
        let until = ask.query.as_of.map(|day| format!(" AND FIRST_PDATE:[1800-01-01 TO {day}]"));
        let record = |record: &Value| {
            let (kinds, index) = (kinds(&record["pubTypeList"]["pubType"]), text(&record["source"]));
            let standing = match index {
                _ if index == "PPR" || kinds.iter().any(|kind| kind == "preprint") => Standing::Preprint,
                "MED" | "PMC" if !is_opinion(&kinds) => Standing::Indexed,
                _ => Standing::Other,
            };
            let own_page = || format!("https://europepmc.org/article/{index}/{}", text(&record["id"]));
            let hit = Hit {
                url: doi_address(text(&record["doi"])).unwrap_or_else(own_page),
                title: plain(text(&record["title"])),
                text: plain(text(&record["abstractText"])),
                date: date(&record["firstPublicationDate"]).or(date(&record["pubYear"])),
                publisher: label(&record["journalInfo"]["journal"]["title"]).or(Some("Europe PMC".into())),
                review: None,
            };
            let is_retracted =
                kinds.iter().any(|kind| kind == "retracted publication" || kind == "preprint-withdrawal");
            paper(ask, hit, standing, is_retracted)
        };
        let answer = async {
            let request = at.get("/europepmc/webservices/rest/search")?;
            let request =
                request.query("query", format!("{words} AND HAS_ABSTRACT:y{}", until.unwrap_or_default()));
            let request =
                request.query("format", "json").query("resultType", "core").query("pageSize", RESULTS);
            let read = |body: Value| {
                let records = list_or_none(&body["resultList"]["result"], body["hitCount"] == 0)?;
                Ok(records.iter().filter_map(record).collect())
            };
            at.json(request, read).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}

pub(super) struct SemanticScholar;

#[async_trait]
impl Adapter for SemanticScholar {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = terms(ask, 6);
        let record = |record: &Value| {
            let hit = Hit {
                url: doi_address(text(&record["externalIds"]["DOI"]))
                    .unwrap_or_else(|| text(&record["url"]).into()),
                title: text(&record["title"]).into(),
                text: plain(text(&record["abstract"])),
                date: date(&record["publicationDate"]).or_else(|| parse_date(&record["year"].to_string())),
                publisher: label(&record["venue"]).or(Some("Semantic Scholar".into())),
                review: None,
            };
            paper(ask, hit, scholar_standing(record), false)
        };
        let answer = async {
            let fields = "title,abstract,url,year,publicationDate,venue,publicationTypes,externalIds";
            let mut request = at.get("/graph/v1/paper/search")?.query("query", &words);
            request = request.query("fields", fields).query("limit", RESULTS);
            if let Some(day) = ask.query.as_of {
                request = request.query("year", format!("-{}", day.year()));
            }
            let read = |body: Value| {
                Ok(list_or_none(&body["data"], body["total"] == 0)?.iter().filter_map(record).collect())
            };
            at.json(at.keyed(request, "x-api-key"), read).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}

/// It files preprints as journal articles, so the venue and the DOI decide.
fn scholar_standing(record: &Value) -> Standing {
    let (ids, venue) = (&record["externalIds"], text(&record["venue"]).to_lowercase());
    let doi = text(&ids["DOI"]);
    // bioRxiv and medRxiv share their prefix with journals, whose suffixes open with a letter.
    let is_rxiv =
        doi.strip_prefix("10.1101/").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_server = ["rxiv", "preprint", "research square", "ssrn"].iter().any(|name| venue.contains(name));
    let is_unplaced = venue.is_empty() && !ids["ArXiv"].is_null();
    if is_rxiv || is_server || is_unplaced || PREPRINT_DOIS.split(' ').any(|prefix| doi.starts_with(prefix)) {
        Standing::Preprint
    } else if venue.is_empty() || is_opinion(&kinds(&record["publicationTypes"])) {
        Standing::Other
    } else if ids["PubMed"].is_null() {
        Standing::Published
    } else {
        Standing::Indexed
    }
}

pub(super) struct Arxiv;

#[async_trait]
impl Adapter for Arxiv {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = terms(ask, 4);
        let mut clauses: Vec<String> = words.split(' ').map(|word| format!("all:{word}")).collect();
        clauses.extend(
            ask.query
                .as_of
                .map(|day| format!("submittedDate:[199001010000 TO {}2359]", day.strftime("%Y%m%d"))),
        );
        let read = |feed: roxmltree::Node| {
            let mut documents = Vec::new();
            for entry in feed.children().filter(|node| node.has_tag_name("entry")) {
                let (id, summary) = (child(entry, "id"), child(entry, "summary"));
                if id.contains("/api/errors") {
                    return Err(Failure::Said(summary));
                }
                let is_withdrawn = child(entry, "comment").to_lowercase().contains("withdrawn")
                    || summary.contains("has been withdrawn");
                let hit = Hit {
                    url: id.replacen("http://arxiv.org", "https://arxiv.org", 1),
                    title: child(entry, "title"),
                    text: summary,
                    date: parse_date(&child(entry, "published")),
                    publisher: Some("arXiv".into()),
                    review: None,
                };
                documents.extend(paper(ask, hit, Standing::Preprint, is_withdrawn));
            }
            Ok(documents)
        };
        let answer = async {
            let request = at.get("/api/query")?.query("search_query", clauses.join(" AND "));
            let request = request.query("sortBy", "relevance").query("max_results", RESULTS);
            at.ask(request, |reply| xml(reply, "feed", read)).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}

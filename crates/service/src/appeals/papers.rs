//! What is put before the court in a second trial: the earlier exhibits, and what somebody brings.

use assize_evidence::Submitted;
use assize_net::{Client, Trust};
use assize_reception::Input;
use assize_record::{
    ClaimReport, Document, Error, Exhibit, Language, Result, Source, Span, Tier, sha256_hex,
};
use assize_seats::Paper;
use assize_text::{clip, fold, one_line};
use futures::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::Service;

const MAX_LINK_CHARS: usize = 2000;
/// A feed or a list of records at one address could otherwise fill the trial.
const DOCUMENTS_PER_LINK: usize = 3;
/// From this many words on, a part of a link can be a statement.
const ECHOED_WORDS: usize = 3;

/// All that a second trial needs. It is a copy, so that the trial is heard even if the report is withdrawn.
#[derive(Serialize, Deserialize)]
pub(super) struct Papers {
    pub earlier: ClaimReport,
    /// The language of the court's own words.
    pub language: Language,
    /// The address of what was on trial, which is no evidence for itself.
    pub submitted: Option<String>,
    pub links: Vec<String>,
    pub text: Option<String>,
}

/// Something that was brought to a second trial.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct RetrialSource {
    /// Pasted words have none.
    #[schema(required)]
    pub(super) url: Option<String>,
    /// How far it can be trusted, if it was read.
    #[schema(required)]
    pub(super) tier: Option<Tier>,
    /// Why it could not be read.
    #[schema(required)]
    pub(super) failure: Option<String>,
}

/// The distinct web addresses among those given, without passwords.
pub(crate) fn check_links(links: &[String], most: usize) -> Result<Vec<String>> {
    let given: Vec<&str> = links.iter().map(|link| link.trim()).filter(|link| !link.is_empty()).collect();
    if given.len() > most {
        let message = format!("There are {} links, and the limit is {most}. Keep the best.", given.len());
        return Err(Error::too_large(message));
    }
    let mut checked: Vec<String> = Vec::new();
    for link in given {
        let is_link = Input::looks_like_address(link) && link.len() <= MAX_LINK_CHARS;
        let Some(mut url) = assize_address::parse(link).filter(|_| is_link) else {
            let shown = clip(&one_line(link), 60);
            return Err(Error::validation(format!(
                "“{shown}” is not a web address. Give one that starts with https://."
            )));
        };
        // These fail only for an address with no host, which holds neither.
        let _ = (url.set_username(""), url.set_password(None));
        if !checked.iter().any(|known| assize_address::same_page(known, url.as_str())) {
            checked.push(url.into());
        }
    }
    Ok(checked)
}

/// Whether whoever wrote a link can have chosen its page's words, however good the site: a search page repeats what
/// it was asked, and a wiki serves every edit that was ever made.
fn is_dictated(link: &str, text: &str) -> bool {
    let Some(mut url) = assize_address::original(link) else { return false };
    // The segments of the path are decoded with the query.
    url.set_query(Some(&format!("{}&{}", url.path().replace('/', "&"), url.query().unwrap_or_default())));
    let text = fold(&one_line(text));
    let is_echoed = |part: &str| {
        part.split_whitespace().count() >= ECHOED_WORDS && text.contains(fold(&one_line(part)).trim())
    };
    url.query_pairs().any(|(name, value)| {
        let is_edit = ["oldid", "diff", "Special:Diff", "Special:PermanentLink"].contains(&&*name);
        is_edit || is_echoed(&name) || is_echoed(&value)
    })
}

/// One paper for each source, made of what was quoted from it.
///
/// A published report keeps no more of a source. So a second trial needs no network, and can publish no other
/// passage of the operator's documents.
pub(super) fn excerpts<'a>(exhibits: impl IntoIterator<Item = &'a Exhibit>) -> Vec<Paper> {
    let mut sources: Vec<Vec<&Exhibit>> = Vec::new();
    for exhibit in exhibits {
        match sources.iter_mut().find(|own| own[0].source.sha256 == exhibit.source.sha256) {
            Some(own) => own.push(exhibit),
            None => sources.push(vec![exhibit]),
        }
    }
    let excerpt = |mut own: Vec<&Exhibit>| {
        own.sort_by_key(|exhibit| exhibit.span);
        let mut text = String::new();
        for exhibit in &own {
            let lead_in = exhibit.lead_in.as_deref().map(str::trim);
            let follows = lead_in.is_some_and(|before| text.ends_with(before));
            text += if text.is_empty() {
                ""
            } else if follows {
                " "
            } else {
                "\n\n"
            };
            text.extend(lead_in.filter(|_| !follows).map(|before| format!("{before} ")));
            text += exhibit.quote.trim();
        }
        let whole = &own[0].source;
        let source = Source { sha256: sha256_hex(&text), ..whole.clone() };
        Paper { document: Document { source, text: text.into() }, excerpt_of: Some(whole.sha256.clone()) }
    };
    sources.into_iter().map(excerpt).collect()
}

/// Gives each exhibit that was quoted from an excerpt its place in the whole source again, wherever it stands.
pub(super) fn restore(value: &mut Value, earlier: &[Exhibit]) {
    let read = value.get("quote").and_then(|_| Exhibit::deserialize(&*value).ok());
    match (read, value) {
        (Some(exhibit), value) => {
            let whole = earlier.iter().find_map(|known| {
                let is_same =
                    Source { sha256: known.source.sha256.clone(), ..exhibit.source.clone() } == known.source;
                let at = known.quote.find(&exhibit.quote).filter(|_| is_same)?;
                Some((known, Span::from_bytes(&known.quote, at..at + exhibit.quote.len())))
            });
            if let Some((known, within)) = whole {
                value["span"] = json!([known.span.start + within.start, known.span.start + within.end]);
                value["source"] = json!(known.source);
            }
        }
        (None, Value::Array(items)) => items.iter_mut().for_each(|item| restore(item, earlier)),
        (None, Value::Object(fields)) => fields.values_mut().for_each(|field| restore(field, earlier)),
        _ => {}
    }
}

impl Service {
    /// Reads what was brought. A link is fetched as any visitor's is, and rated by the site that served it.
    pub(super) async fn read_brought(
        &self,
        papers: &Papers,
        net: &Client,
    ) -> (Vec<Document>, Vec<RetrialSource>) {
        let (reception, language) = (self.parts.reception.through(net), papers.language);
        let on_trial = Submitted { url: papers.submitted.clone(), ..Submitted::default() };
        let fetches = papers
            .links
            .iter()
            .map(|link| reception.documents_of(Input::Address(link.clone(), Trust::Public), language));
        let (mut documents, mut sources) = (Vec::new(), Vec::new());
        for (link, fetched) in papers.links.iter().zip(join_all(fetches).await) {
            let (mut own, failure) = match fetched {
                Ok((own, _)) => (own, None),
                Err(error) => (Vec::new(), Some(error.message)),
            };
            own.truncate(DOCUMENTS_PER_LINK);
            for Document { source, text } in &mut own {
                // A redirect may have led to it.
                if source.url.iter().chain([link]).any(|address| is_dictated(address, text)) {
                    source.tier = Tier::UNKNOWN;
                }
            }
            let failure = failure.or(on_trial.leave_out(&mut own, language).map(|warning| warning.message));
            let tier = own.first().map(|document| document.source.tier);
            sources.push(RetrialSource { url: Some(link.clone()), tier, failure });
            documents.extend(own);
        }
        if let Some(text) = &papers.text {
            let text = assize_documents::Text { text: text.clone(), ..Default::default() };
            let mut document = assize_evidence::supplied(&reception.sources, text, "appeal");
            document.source.publisher =
                Some(language.pick("Handed in on appeal", "Consegnato in appello").into());
            sources.push(RetrialSource { url: None, tier: Some(document.source.tier), failure: None });
            documents.push(document);
        }
        (documents, sources)
    }
}

#[cfg(test)]
mod tests {
    use super::is_dictated;

    #[test]
    fn a_page_is_dictated_by_a_link_that_holds_its_words_or_names_an_edit() {
        let text = "No results for: The bridge is\nof granite.";
        for (link, expected) in [
            ("example.gov/search?q=the+bridge+is+of+granite", true),
            ("example.gov/search/The%20bridge%20is%20of%20granite", true),
            ("web.archive.org/web/2024/https://example.gov/?s=bridge+is+of+granite", true),
            ("en.wikipedia.org/w/index.php?title=Bridge&oldid=12", true),
            ("example.gov/news/the-bridge-is-of-granite?utm_campaign=the+spring+letter", false),
            ("example.gov/register?material=granite", false),
        ] {
            assert_eq!(is_dictated(link, text), expected, "{link}");
        }
    }
}

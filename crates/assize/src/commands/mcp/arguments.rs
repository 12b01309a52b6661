//! What each tool takes. The comments on the fields are what a model is told of them.

use assize_documents::Text;
use assize_kit::Platform;
use assize_net::Trust;
use assize_reception::Input;
use assize_record::{Depth, Error, Language, Result};
use assize_text::{clip, one_line};
use jiff::civil::Date;
use rmcp::model::JsonObject;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Number, Value};
use utoipa::ToSchema;

use super::schema;
use crate::{
    args::{DepthChoice, day},
    input::{Kind, guess},
};

const MAX_DOCUMENTS: usize = 100;
const MAX_HITS: u16 = 50;
const USUAL_HITS: u16 = 5;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckClaim {
    /// A claim as a whole sentence that names its subject, a question, a text with several claims (up to 250,000
    /// characters), or one public http(s) link to read. Never the name of a file.
    pub claim: String,
    /// How much work each claim gets. Leave it out to let the claim and its evidence decide.
    #[schema(value_type = Option<Depth>)]
    pub depth: Option<DepthChoice>,
    /// Try every statement, past the usual limit on claims. It takes longer.
    pub all_claims: Option<bool>,
    /// Ignore sources dated after this day (YYYY-MM-DD).
    #[schema(value_type = Option<Date>)]
    pub as_of: Option<Day>,
    /// The language of Assize's own words, `en` or `it`. By default, that of the claim.
    pub language: Option<Language>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckAgainstDocuments {
    /// The words to check, such as a claim, a summary or a draft, up to 250,000 characters.
    pub text: String,
    /// The only evidence.
    #[schema(min_items = 1, max_items = 100)]
    documents: Vec<GivenDocument>,
    /// How much work each claim gets. Leave it out to let the claim and its evidence decide.
    #[schema(value_type = Option<Depth>)]
    pub depth: Option<DepthChoice>,
    /// Try every statement, past the usual limit on claims. Set it to check a summary or a draft in full.
    pub all_claims: Option<bool>,
    /// The language of Assize's own words, `en` or `it`. By default, that of the text.
    pub language: Option<Language>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GivenDocument {
    /// The document's own words, unchanged. Never the name of a file or a link.
    text: String,
    /// Its title.
    title: Option<String>,
    /// Where it was published. The address is cited and rated, and not fetched.
    url: Option<String>,
    /// When it was published (YYYY-MM-DD).
    #[schema(value_type = Option<Date>)]
    date: Option<Day>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchLibrary {
    /// Keywords, a sentence or a question.
    query: String,
    /// The most documents to give. By default, 5.
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 50)]
    limit: Option<Number>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MakeKit {
    /// The claim or the message as it was seen, up to 5,000 characters, or one public http(s) link to a post.
    pub claim_text: String,
    /// Where it was seen.
    #[schema(value_type = Option<Platform>)]
    pub platform: Option<String>,
    /// How sure the user is that it is right. Give it only if they said so.
    #[schema(value_type = Option<u8>, maximum = 100)]
    pub user_confidence: Option<Number>,
    /// Whether it came with a picture.
    pub has_image: Option<bool>,
    /// The language of the kit, `en` or `it`. By default, that of the claim.
    pub language: Option<Language>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Day(pub Date);

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        day(&text).map(Self)
    }
}

/// Reads a tool's arguments. An error names the one at fault.
pub fn read<T: DeserializeOwned>(arguments: JsonObject) -> Result<T> {
    let mut arguments = Value::Object(arguments);
    schema::leave_out_nulls(&mut arguments);
    serde_path_to_error::deserialize(arguments).map_err(|error| {
        // The parser repeats the value, which may be a whole document.
        let cause = one_line(&error.inner().to_string());
        let cause = match cause.rsplit_once(", expected ") {
            Some((found, wanted)) => format!("{}, expected {}", clip(found, 80), clip(wanted, 120)),
            None => clip(&cause, 200),
        };
        let cause =
            cause.replace("a sequence", "a list").replace("struct GivenDocument", "an object with a `text`");
        Error::validation(match error.path().iter().next() {
            Some(_) => format!("`{}`: {cause}.", clip(&error.path().to_string(), 80)),
            None => format!("The arguments: {cause}."),
        })
    })
}

/// The words or the public link in the argument `name`. The disk is not looked at.
pub fn words_or_link(name: &str, typed: &str) -> Result<Input> {
    assize_intake::check(typed, assize_intake::MAX_CHARS)
        .map_err(|error| Error::new(error.code, format!("`{name}`: {error}")))?;
    Ok(match link_in(name, typed)? {
        Some(link) => Input::Address(link.to_owned(), Trust::Public),
        None => Input::Words(typed.to_owned()),
    })
}

/// The link that is all of an argument. A file's name is refused, since a verdict on the name would mislead.
fn link_in<'a>(name: &str, typed: &'a str) -> Result<Option<&'a str>> {
    let word = typed.trim();
    if word.contains(char::is_whitespace) {
        return Ok(None);
    }
    match guess(word, false) {
        Kind::Address => Ok(Some(word)),
        kind if kind == Kind::File || word.starts_with("file:") => Err(Error::validation(format!(
            "`{name}` looks like the name of a file, and no tool opens files. Give the text itself."
        ))),
        _ => Ok(None),
    }
}

/// Refuses a link or a file's name where only words will do.
pub fn only_words(name: &str, typed: &str) -> Result<()> {
    let refusal = format!("`{name}` is only a link, and this tool fetches nothing. Give the page's text.");
    link_in(name, typed)?.map_or(Ok(()), |_| Err(Error::validation(refusal)))
}

impl CheckAgainstDocuments {
    pub fn documents(&self) -> Result<Vec<Text>> {
        let count = self.documents.len();
        if count == 0 {
            return Err(Error::validation("`documents` is empty. Give at least one, or use `check_claim`."));
        } else if count > MAX_DOCUMENTS {
            let message = format!("`documents` has {count} items, and the limit is {MAX_DOCUMENTS}.");
            return Err(Error::too_large(message));
        }
        let read = |(place, GivenDocument { text, title, url, date }): (usize, &GivenDocument)| {
            only_words(&format!("documents[{place}].text"), text)?;
            Text::from_json(
                &serde_json::json!({"text": text, "title": title, "url": url, "date": date.map(|day| day.0)}),
            )
            .map_err(|fault| Error::validation(format!("`documents[{place}]` {fault}.")))
        };
        self.documents.iter().enumerate().map(read).collect()
    }
}

impl SearchLibrary {
    pub fn query(&self) -> Result<&str> {
        if self.query.trim().is_empty() {
            return Err(Error::validation("`query` is empty. Give some words to search for."));
        }
        assize_intake::check(&self.query, assize_intake::MAX_CHARS).map(|()| &*self.query)
    }

    pub fn limit(&self) -> Result<u16> {
        let Some(limit) = &self.limit else { return Ok(USUAL_HITS) };
        (1..=MAX_HITS).find(|allowed| limit.as_f64() == Some(f64::from(*allowed))).ok_or_else(|| {
            Error::validation(format!("`limit` must be a whole number from 1 to {MAX_HITS}, and is {limit}."))
        })
    }
}

//! What somebody asks the court for, and whether they may.

use assize_documents::Text;
use assize_record::{Depth, Error, ErrorCode, Language, Personality, Result, named_enum};
use assize_text::{clip, one_line};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Caller, Service, readings::Read};

const MAX_DOCUMENTS: usize = 100;
const MAX_CLAIM_CHARS: usize = 5000;
const TITLE_CHARS: usize = 120;

named_enum! {
    /// What an input is. It is never a path.
    InputKind {
        Text = "text",
        Url = "url",
        /// A link if it is one word that looks like one, and else a text.
        Auto = "auto",
    }
}

named_enum! {
    /// A depth, or `auto` to let the claim and its evidence decide.
    DepthChoice { Quick = "quick", Standard = "standard", Deep = "deep", Auto = "auto" }
}

impl DepthChoice {
    pub(crate) fn of(depth: Option<Depth>) -> Self {
        Self::ALL.iter().copied().find(|choice| choice.depth() == depth).unwrap_or(Self::Auto)
    }

    pub(crate) fn depth(self) -> Option<Depth> {
        self.as_str().parse().ok()
    }
}

/// A document that is handed in.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes what a row of a batch takes too, and that reader reads it")]
struct GivenDocument {
    text: String,
    url: Option<String>,
    title: Option<String>,
}

/// What to try, and how.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseRequest {
    /// A text or a link. With `reading`, it replaces the reading's text.
    pub(crate) input: Option<String>,
    pub(crate) input_kind: Option<InputKind>,
    /// A reading's id. The case takes its text and its provenance.
    pub(crate) reading: Option<String>,
    /// Statements to try in place of those that intake would find.
    pub(crate) claims: Option<Vec<String>>,
    pub(crate) depth: Option<DepthChoice>,
    /// The language of the court's own words. By default, that of the input.
    #[serde(alias = "lang")]
    pub(crate) language: Option<Language>,
    pub(crate) prosecution: Option<Personality>,
    #[serde(alias = "defense")]
    pub(crate) defence: Option<Personality>,
    /// Judge against these alone, even if there are none.
    #[schema(value_type = Option<Vec<GivenDocument>>)]
    pub(crate) evidence: Option<Value>,
    /// Search the library and nothing else.
    pub(crate) library_only: Option<bool>,
    /// Try every statement, whatever triage thinks.
    pub(crate) all_claims: Option<bool>,
    /// Ignore sources dated after this day.
    pub(crate) as_of: Option<Date>,
    /// Pause for interventions, and for a prediction on each claim.
    pub(crate) interactive: Option<bool>,
    /// In an interactive case, pause for a first guess on each claim before any evidence is shown.
    pub(crate) first_guess: Option<bool>,
}

/// A request that was found in order, with all that it needs to be heard after a restart.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub(crate) request: CaseRequest,
    /// A copy, since the reading itself may expire first.
    pub(crate) read: Option<Read>,
    pub(crate) searches_library: bool,
}

impl CaseRequest {
    pub(crate) fn evidence(&self) -> Result<Option<Vec<Text>>> {
        let Some(evidence) = &self.evidence else { return Ok(None) };
        assize_batch::evidence_from_json(&evidence.to_string())
            .map_err(|fault| Error::validation(format!("`evidence` {fault}.")))
    }

    fn check(&self, most_claims: usize) -> Result<()> {
        let too_large = |message: String| Err(Error::new(ErrorCode::TooLarge, message));
        match &self.input {
            Some(input) => assize_intake::check(input, assize_intake::MAX_CHARS)?,
            None if self.reading.is_some() || self.claims.is_some() => {}
            None => return Err(Error::validation("`input` is required: the text or the link to check.")),
        }
        if self.first_guess == Some(true) && self.interactive != Some(true) {
            return Err(Error::validation("`first_guess` is for a case that pauses. Set `interactive` too."));
        }
        if let Some(claims) = &self.claims {
            if claims.is_empty() {
                return Err(Error::validation(
                    "`claims` is empty. Name a statement, or leave the field out.",
                ));
            } else if claims.len() > most_claims {
                return too_large(format!(
                    "There are {} claims, and the limit is {most_claims}.",
                    claims.len()
                ));
            }
            for (claim, number) in claims.iter().zip(1..) {
                assize_intake::check(claim, MAX_CLAIM_CHARS)
                    .map_err(|error| Error::new(error.code, format!("Claim {number}: {error}")))?;
            }
        }
        match self.evidence()? {
            Some(_) if self.library_only == Some(true) => {
                Err(Error::validation("`evidence` and `library_only` each leave out the other. Give one."))
            }
            Some(texts) if texts.len() > MAX_DOCUMENTS => too_large(format!(
                "`evidence` has {} documents, and the limit is {MAX_DOCUMENTS}.",
                texts.len()
            )),
            _ => Ok(()),
        }
    }
}

/// What a list of cases calls one that is about this text.
pub(crate) fn title_of(text: &str) -> String {
    clip(&one_line(&clip(text.trim_start(), TITLE_CHARS * 8)), TITLE_CHARS)
}

impl Order {
    pub(crate) fn title(&self) -> String {
        let CaseRequest { input, claims, .. } = &self.request;
        let first_claim = claims.iter().flatten().next();
        let text = first_claim.or(input.as_ref()).or(self.read.as_ref().map(|read| &read.text));
        text.map(|text| title_of(text)).unwrap_or_default()
    }
}

impl Service {
    /// Checks a request, and whether the caller may make it.
    pub async fn order(&self, caller: &Caller, request: CaseRequest) -> Result<Order> {
        request.check(self.parts.settings.claims.into())?;
        let searches_library = self.has_library(caller).await?;
        if request.library_only == Some(true) && !searches_library {
            return Err(Error::new(ErrorCode::Forbidden, "This server has no library that you may search."));
        }
        let read = match &request.reading {
            Some(id) => Some(self.stored_reading(caller, id).await?.read),
            None => None,
        };
        Ok(Order { request, read, searches_library })
    }
}

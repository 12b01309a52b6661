//! From an order to a case that the court can open, and the seats that will hear it.

use assize_engine::{Filing, Purpose};
use assize_evidence::{Sources, Submitted};
use assize_net::Client;
use assize_record::{Claim, ClaimId, Language, Matter, Provenance, Result, Span, Submission, Warning};
use assize_seats::{Paper, Sitting};
use assize_text::one_line;
use serde::{Deserialize, Serialize};

use crate::{
    Service,
    readings::{Read, input_of},
    request::{CaseRequest, Order},
};

/// What intake made of an order.
#[derive(Serialize, Deserialize)]
pub(crate) struct Brief {
    pub filing: Filing,
    /// The other names of what is on trial, which is no evidence for itself.
    aliases: Vec<String>,
    /// The hosts that were asked for it.
    pub hosts: Vec<String>,
    /// The corrections of claims close to its own.
    #[serde(default)]
    papers: Vec<Paper>,
}

impl Service {
    pub(crate) async fn brief(&self, order: &Order, net: &Client) -> Result<Brief> {
        let request = &order.request;
        let read = self.text_of(order, net).await?;
        let mut submission = match &request.claims {
            Some(statements) => self.stated(&read, statements, request.language).await?,
            None if request.all_claims == Some(true) => {
                self.claims_of(&read, request.language, Purpose::AllClaims).await?
            }
            None => self.claims_of(&read, request.language, Purpose::Case).await?,
        };
        let fixed_claims = request.claims.is_some() || read.is_sheet;
        let (usual, most) = (&self.parts.court, usize::from(self.parts.settings.claims));
        let language = request.language.unwrap_or(submission.language).pick(Language::EN, Language::IT);
        let settings = assize_court::Settings {
            depth: request.depth.map_or(usual.depth, |choice| choice.depth()),
            interactive: request.interactive == Some(true),
            all_claims: fixed_claims || request.all_claims == Some(true),
            claim_limit: usual.claim_limit.min(most),
            prosecution: request.prosecution.unwrap_or(usual.prosecution),
            defence: request.defence.unwrap_or(usual.defence),
            language,
            debate: true,
        };
        let mut warnings = read.warnings(language);
        if let Some(asked) = request.language.filter(|asked| *asked != language) {
            let message = format!("Assize's own words are English or Italian, so they are not in `{asked}`.");
            warnings.push(Warning::new("LANGUAGE_UNAVAILABLE", message));
        }
        if let Matter::Claims(claims) = &mut submission.matter
            && settings.all_claims
            && claims.len() > most
        {
            let all = claims.len();
            let message = language.pick(
                format!("This server tries {most} claims in one case, so only the first {most} of {all} are here."),
                format!("Questo server esamina {most} affermazioni per caso: qui ci sono solo le prime {most} su {all}."),
            );
            warnings.push(Warning::new("CLAIM_LIMIT", message));
            claims.truncate(most);
        }
        let submitted = Some(read.provenance).filter(|known| *known != Provenance::default());
        let mut filing = Filing { submission, settings, fixed_claims, warnings, submitted };
        let is_confined =
            request.evidence.is_some() || request.library_only == Some(true) || request.as_of.is_some();
        let papers = if is_confined { Vec::new() } else { self.heed_corrections(&mut filing).await? };
        Ok(Brief { filing, aliases: read.aliases, hosts: read.hosts, papers })
    }

    async fn text_of(&self, order: &Order, net: &Client) -> Result<Read> {
        let CaseRequest { input, input_kind, claims, .. } = &order.request;
        let read = match (order.read.clone(), input) {
            (Some(read), Some(text)) if *text != read.text => read.restated(text.clone()),
            (Some(read), _) => read,
            (None, Some(typed)) => {
                self.receive(input_of(typed, *input_kind), net, order.searches_library).await?
            }
            (None, None) => Read::default(),
        };
        let listed =
            claims.as_ref().map(|claims| claims.iter().map(|it| one_line(it)).collect::<Vec<_>>().join("\n"));
        match (listed, &read.wordless) {
            // The rows that were not chosen are no part of the case.
            (Some(list), _) if read.is_sheet || read.text.trim().is_empty() => Ok(read.restated(list)),
            (_, Some(error)) => Err(error.clone()),
            _ => Ok(read),
        }
    }

    /// The statements that the person chose. One that intake found keeps its place and its speaker.
    async fn stated(
        &self,
        read: &Read,
        statements: &[String],
        asked: Option<Language>,
    ) -> Result<Submission> {
        let found = self.claims_of(read, asked, Purpose::Reading).await?;
        let known = if let Matter::Claims(claims) = &found.matter { &claims[..] } else { &[] };
        let mut claims: Vec<Claim> = Vec::new();
        for (statement, number) in statements.iter().map(|statement| one_line(statement)).zip(1..) {
            let claim = match known.iter().find(|claim| claim.text == statement) {
                Some(claim) => Some(claim.clone()),
                None => added(&statement, &found)?,
            };
            claims.extend(claim.map(|claim| Claim { id: ClaimId(number), ..claim }));
        }
        Ok(Submission { matter: Matter::Claims(claims), ..found })
    }

    /// The seats of a case, which reach every source and provider through its own client.
    pub(crate) fn sitting(&self, order: &Order, brief: &Brief, net: &Client) -> Result<Sitting> {
        let (request, settings) = (&order.request, &self.parts.reception.sources);
        let library = order.searches_library.then(|| self.parts.library.clone());
        let sources = match request.evidence()? {
            Some(texts) => {
                let supplied =
                    |(text, number)| assize_evidence::supplied(settings, text, &format!("evidence-{number}"));
                Sources::given(texts.into_iter().zip(1..).map(supplied).collect())
            }
            None if request.library_only == Some(true) => {
                let none = assize_evidence::Settings { only: Some(Vec::new()), ..settings.clone() };
                Sources::open(&none, library, net.clone())
            }
            None => self.sources.through(net, library),
        };
        let Filing { submission, submitted, .. } = &brief.filing;
        let sources = sources.for_case(Submitted {
            url: submitted.as_ref().and_then(|known| known.url.clone()),
            aliases: brief.aliases.clone(),
            text: Some(submission.text.as_str().into()),
        });
        Ok(Sitting::new(&self.parts.bench, sources, net.clone(), request.as_of)
            .with_papers(brief.papers.clone()))
    }
}

/// A statement in the person's own words. Its span is empty unless the text has those very words.
fn added(statement: &str, within: &Submission) -> Result<Option<Claim>> {
    let Matter::Claims(mut claims) = assize_intake::read_one(statement, within.language)?.matter else {
        return Ok(None);
    };
    let place =
        within.text.find(statement).map(|at| Span::from_bytes(&within.text, at..at + statement.len()));
    Ok(claims.pop().map(|claim| Claim { span: place.unwrap_or_default(), ..claim }))
}

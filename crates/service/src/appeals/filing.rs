//! Making an appeal, within its limits.

use assize_community::appeals::Settings;
use assize_record::{ClaimId, Error, ErrorCode, Result, sha256_hex};
use assize_store::{Reader, appeals::StoredRetrial};
use assize_text::{one_line, printable};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Retrial, check_links,
    retrials::{RetrialStatus, RetrialSummary, prepare},
    standing::{claim_id, hundredths},
    standings,
};
use crate::{Caller, Service, accounts, secret, state::now};

/// New evidence against a published verdict. It needs a link or a text.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AppealRequest {
    /// It may be left out where the report has one verdict.
    claim_id: Option<ClaimId>,
    /// Pages for the court to fetch.
    #[serde(default)]
    links: Vec<String>,
    /// A passage. Nobody confirmed it, so it is weighed but cannot change a verdict.
    text: Option<String>,
}

/// The appeals against a report, and what a new one may hold.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReportAppeals {
    /// The newest first.
    appeals: Vec<RetrialSummary>,
    /// The claims whose verdicts wait for a reviewer.
    awaiting_review: Vec<ClaimId>,
    /// Whether this install hears appeals.
    is_open: bool,
    /// It is 0 where the install is offline.
    max_links: usize,
    max_text_chars: usize,
}

/// Refuses one more where these times, oldest first, already fill the period.
fn within_limit(times: &[i64], most: u32, period: i64, what: &str) -> Result<()> {
    let Some(oldest) = times.len().checked_sub(most as usize).and_then(|at| times.get(at)) else {
        return Ok(());
    };
    Err(accounts::too_many(&format!("{what} {most} appeals, which is the limit for now."), oldest + period))
}

async fn admit(reader: &mut Reader, appeal: &StoredRetrial, person: &str, settings: &Settings) -> Result<()> {
    let period = i64::from(settings.period_seconds) * 1000;
    let since = appeal.filed_at - period;
    let mut earlier = reader.appeals_against(&appeal.report_id).await?;
    earlier.retain(|it| it.claim == appeal.claim && it.status != RetrialStatus::Failed.as_str());
    let conflict = |message| Err(Error::conflict(message));
    if earlier.iter().any(|it| it.ended_at.is_none()) {
        return conflict("An appeal against this verdict is being heard. Try again when it has ended.");
    }
    if earlier.iter().any(|it| it.revision == appeal.revision && it.evidence_hash == appeal.evidence_hash) {
        return conflict("The court has heard this very evidence against this verdict. Bring something new.");
    }
    within_limit(&reader.appeal_times(person, since).await?, settings.per_person, period, "You have made")?;
    let recent: Vec<i64> = earlier.iter().rev().map(|it| it.filed_at).filter(|at| *at > since).collect();
    within_limit(&recent, settings.per_claim, period, "This verdict has had")?;
    if reader.open_appeals().await? >= settings.max_waiting.into() {
        return Err(Error::new(ErrorCode::Busy, "Too many appeals are waiting. Try again in a few minutes."));
    }
    Ok(())
}

impl Service {
    /// The links and the text of an appeal, as the court will read them.
    fn evidence_of(&self, request: &AppealRequest) -> Result<(Vec<String>, Option<String>)> {
        let settings = &self.parts.appeals;
        let links = check_links(&request.links, settings.max_links)?;
        let text = request.text.as_deref().map(|text| printable(text).trim().to_owned());
        let text = text.filter(|text| text.chars().any(char::is_alphanumeric));
        if let Some(count) =
            text.as_ref().map(|text| text.chars().count()).filter(|n| *n > settings.max_text_chars)
        {
            let most = settings.max_text_chars;
            let message = format!(
                "The text has {count} characters, and the limit is {most}. Keep the passage that matters."
            );
            return Err(Error::too_large(message));
        }
        match (links.is_empty(), &text) {
            (true, None) => {
                Err(Error::validation("An appeal needs new evidence: give `links`, or a `text`."))
            }
            (false, None) if self.parts.reception.net.is_offline() => Err(Error::validation(
                "This server is offline, so it cannot fetch a link. Paste the passage instead.",
            )),
            _ => Ok((links, text)),
        }
    }

    /// Stores an appeal against a published verdict, and puts it in line.
    pub async fn appeal(&self, caller: &Caller, report: &str, request: AppealRequest) -> Result<Retrial> {
        let (person, settings, store) = (caller.player()?, &self.parts.appeals, &self.parts.store);
        if settings.per_person == 0 {
            return Err(Error::forbidden("This server hears no appeals."));
        }
        self.require_published(report).await?;
        let (links, text) = self.evidence_of(&request)?;
        let mut brought: Vec<String> = links.iter().cloned().chain(text.as_deref().map(one_line)).collect();
        brought.sort();
        if !caller.is_operator {
            self.throttle("appeals", &caller.address, settings.per_address, settings.period_seconds).await?;
        }

        let (id, mut update) = (secret::fresh()?, store.update().await?);
        let mut decided = standings(&mut update, report).await?;
        decided.retain(|it| !it.is_withdrawn && request.claim_id.is_none_or(|id| id == it.claim));
        let standing = match &decided[..] {
            [standing] => standing,
            [] => return Err(Error::validation("The report has no such verdict to appeal against.")),
            _ => return Err(Error::validation("The report has several verdicts. Name one with `claim_id`.")),
        };
        let appeal = StoredRetrial {
            is_appeal: true,
            person: Some(person.id.clone()),
            evidence_hash: sha256_hex(&brought.join("\n")),
            ..prepare(&mut update, &id, standing, (&links, text), now()).await?
        };
        admit(&mut update, &appeal, &person.id, settings).await?;
        update.add_retrial(&appeal).await?;
        update.commit().await?;
        tracing::info!(retrial = id, "accepted");
        self.begin_retrial(id.clone(), false);
        self.retrial(&id).await
    }

    /// The appeals against a published report.
    pub async fn appeals_against(&self, report: &str) -> Result<ReportAppeals> {
        self.require_published(report).await?;
        let (settings, mut reader) = (&self.parts.appeals, self.parts.store.read().await?);
        let appeals = reader.appeals_against(report).await?;
        let unreviewed = reader.unreviewed_verdicts(hundredths(settings.review_below), Some(report)).await?;
        Ok(ReportAppeals {
            appeals: appeals.iter().map(RetrialSummary::of).collect::<Result<_>>()?,
            awaiting_review: unreviewed.iter().map(|it| claim_id(it.claim)).collect(),
            is_open: settings.per_person > 0,
            max_links: if self.parts.reception.net.is_offline() { 0 } else { settings.max_links },
            max_text_chars: settings.max_text_chars,
        })
    }
}

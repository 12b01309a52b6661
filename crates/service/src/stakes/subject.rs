//! The published verdict that a market or a challenge is about.

use assize_community::stakes::{BetPosition, MarketReason, MarketStatus, Settings, Target};
use assize_record::{ClaimId, Error, Result, Topic, Verdict, sha256_hex};
use assize_store::{
    Reader,
    stakes::{StoredMarket, StoredSubject},
};
use assize_text::{fold, words};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{milliseconds, named};
use crate::{secret, state::time};

/// The verdict on which something is staked.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct StakedVerdict {
    pub(super) report_id: String,
    pub(super) claim_id: ClaimId,
    /// The revision of the report that set this verdict.
    revision: i64,
    /// The claim, unless its report was withdrawn.
    #[schema(required)]
    pub(super) text: Option<String>,
    pub(super) verdict: Verdict,
    /// There is none where a vote or a reviewer set the verdict.
    #[schema(required)]
    confidence: Option<f64>,
    pub(super) topic: Topic,
    decided_at: Timestamp,
    pub(super) withdrawn: bool,
    /// Whether another verdict has taken its place.
    corrected: bool,
}

/// A verdict with its market, which is not stored until somebody bets or challenges.
pub(super) struct Staked {
    pub subject: StoredSubject,
    pub market: StoredMarket,
}

pub(super) fn market_id(subject: &StoredSubject) -> String {
    format!("{}-C{}-{}", subject.report_id, subject.claim, subject.revision)
}

fn not_found(what: &str) -> Error {
    Error::not_found(format!("There is no such {what}."))
}

/// Every verdict that a claim has had, newest first.
pub(super) async fn subjects(
    reader: &mut Reader,
    report: &str,
    claim: ClaimId,
) -> Result<Vec<StoredSubject>> {
    match secret::is_well_formed(report) {
        true => reader.stake_subjects(report, claim.0.into()).await,
        false => Ok(Vec::new()),
    }
}

impl Staked {
    pub async fn of(reader: &mut Reader, rules: &Settings, subject: StoredSubject, now: i64) -> Result<Self> {
        let id = market_id(&subject);
        if let Some(market) = reader.market(&id).await? {
            return Ok(Self { subject, market });
        }
        let closes_at = subject.decided_at + milliseconds(rules.window_seconds);
        let (outcome, reason) = match subject.is_standing {
            0 => (Some(BetPosition::Wrong), Some(MarketReason::OneSided)),
            _ => (None, (now >= closes_at).then_some(MarketReason::Untested)),
        };
        let market = StoredMarket {
            id,
            report_id: subject.report_id.clone(),
            claim: subject.claim,
            revision: subject.revision,
            closes_at,
            status: reason.map_or(MarketStatus::Open, |_| MarketStatus::Refunded).to_string(),
            outcome: outcome.map(|it| it.to_string()),
            reason: reason.map(|it| it.to_string()),
            settled_at: reason.map(|_| closes_at.min(now)),
        };
        Ok(Self { subject, market })
    }

    /// The verdict of a claim that stands now.
    pub async fn standing(
        reader: &mut Reader,
        rules: &Settings,
        (report, claim): (&str, ClaimId),
        now: i64,
    ) -> Result<Self> {
        let latest = subjects(reader, report, claim).await?.into_iter().next();
        Self::of(reader, rules, latest.ok_or_else(|| not_found("published verdict"))?, now).await
    }

    pub async fn by_market(reader: &mut Reader, rules: &Settings, id: &str, now: i64) -> Result<Self> {
        let parts = id.rsplit_once('-').and_then(|(rest, _)| rest.rsplit_once('-'));
        let Some((report, Ok(claim))) = parts.map(|(report, claim)| (report, claim.parse())) else {
            return Err(not_found("market"));
        };
        let found =
            subjects(reader, report, claim).await?.into_iter().find(|subject| market_id(subject) == id);
        Self::of(reader, rules, found.ok_or_else(|| not_found("market"))?, now).await
    }

    pub fn claim(&self) -> ClaimId {
        ClaimId(self.subject.claim as u32)
    }

    pub fn is_standing(&self) -> bool {
        self.subject.is_standing != 0
    }

    pub fn confidence(&self) -> Option<f64> {
        self.subject.confidence.map(|hundredths| hundredths as f64 / 100.0)
    }

    /// It is the same for this verdict on the same words in any report.
    pub fn fingerprint(&self) -> String {
        let folded = fold(self.subject.text.as_deref().unwrap_or_default());
        let spoken: Vec<&str> = words(&folded).map(|word| word.text).collect();
        sha256_hex(&format!("{} {}", self.subject.verdict, spoken.join(" ")))
    }

    /// What the rules for bets ask of it.
    pub fn target(&self) -> Result<Target> {
        Ok(Target {
            verdict: named(&self.subject.verdict)?,
            confidence: self.confidence().unwrap_or(0.0),
            window_ends_at: self.market.closes_at,
            is_withdrawn: self.subject.withdrawn_at.is_some(),
            is_supplied: self.subject.is_supplied != 0,
            is_challenged: false,
            was_rewarded: false,
            takes_bets: self.is_standing() && self.market.status == MarketStatus::Open.as_str(),
        })
    }

    /// What the rules for challenges ask of it.
    pub async fn target_with_past(&self, reader: &mut Reader) -> Result<Target> {
        Ok(Target {
            is_challenged: reader
                .market_challenges(&self.market.id)
                .await?
                .iter()
                .any(|it| it.settled_at.is_none()),
            was_rewarded: reader.was_rewarded(&self.fingerprint()).await?,
            ..self.target()?
        })
    }

    pub fn view(&self) -> Result<StakedVerdict> {
        let (subject, withdrawn) = (&self.subject, self.subject.withdrawn_at.is_some());
        Ok(StakedVerdict {
            report_id: subject.report_id.clone(),
            claim_id: self.claim(),
            revision: subject.revision,
            text: subject.text.clone().filter(|_| !withdrawn),
            verdict: named(&subject.verdict)?,
            confidence: self.confidence(),
            topic: named(&subject.topic)?,
            decided_at: time(subject.decided_at),
            withdrawn,
            corrected: !self.is_standing(),
        })
    }
}

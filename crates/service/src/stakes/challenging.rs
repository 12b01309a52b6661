//! Opening a challenge, and voting on one.

use assize_community::{
    Person,
    stakes::{
        Amount, ChallengeStatus, Currency, MarketStatus, Refusal, RefusalCode, Settings, Terms, VoteSide,
    },
};
use assize_record::{ClaimId, Error, Result, Verdict};
use assize_store::{
    Reader, Update,
    stakes::{StoredArgument, StoredChallenge, StoredVote},
};
use assize_text::one_line;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Desk, ledger, milliseconds, named,
    people::Party,
    requests::{Once, own_words},
    subject::Staked,
    treasury::vault,
};
use crate::{appeals, secret};

const MAX_SOURCES: usize = 10;
const MAX_EXPLANATION_CHARS: usize = 5000;
const MAX_REASON_CHARS: usize = 1000;

/// A stake on a published verdict being wrong.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChallengeRequest {
    /// The published report.
    pub report_id: String,
    /// Its claim, such as `C1`.
    pub claim_id: String,
    /// The revision that the challenger has read. The challenge is refused if the verdict changed after it.
    #[serde(default)]
    pub revision: Option<i64>,
    /// What they put up.
    pub stake: Amount,
    /// Web addresses of their evidence.
    pub sources: Vec<String>,
    /// Why the verdict is wrong.
    pub explanation: String,
    /// The verdict if they win. By default, the opposite one.
    #[serde(default)]
    pub proposed_verdict: Option<Verdict>,
}

/// A vote.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct VoteRequest {
    pub(super) side: VoteSide,
    /// It is shown without the voter's name.
    #[serde(default)]
    pub(super) reason: Option<String>,
}

/// A challenge that has passed every rule but that of the challenger's balance.
struct Draft {
    staked: Staked,
    terms: Terms,
    proposed: Verdict,
    sources: Vec<String>,
    explanation: String,
}

impl ChallengeRequest {
    fn argument(&self, rules: &Settings) -> Result<(Vec<String>, String)> {
        let sources = appeals::check_links(&self.sources, MAX_SOURCES)?;
        if sources.len() < rules.min_sources as usize {
            let (least, count) = (rules.min_sources, sources.len());
            return Err(Error::validation(format!(
                "A challenge needs {least} different sources, and has {count}."
            )));
        }
        let explanation = own_words(&self.explanation, "explanation", MAX_EXPLANATION_CHARS)?;
        let (least, count) = (rules.min_explanation_chars as usize, one_line(&explanation).chars().count());
        if count < least {
            return Err(Error::validation(format!(
                "`explanation` needs {least} characters, and has {count}."
            )));
        }
        Ok((sources, explanation))
    }

    async fn draft(
        &self,
        reader: &mut Reader,
        rules: &Settings,
        person: &Person,
        currency: Currency,
        now: i64,
    ) -> Result<Draft> {
        let stake = self.stake.minor(currency, "stake")?;
        let claim: ClaimId =
            self.claim_id.parse().map_err(|cause| Error::validation(format!("`claim_id`: {cause}.")))?;
        let staked = Staked::standing(reader, rules, (&self.report_id, claim), now).await?;
        let target = staked.target_with_past(reader).await?;
        let terms = rules.terms(currency, stake, target.confidence)?;
        let (sources, explanation) = self.argument(rules)?;
        if self.revision.is_some_and(|read| read < staked.subject.revision) {
            let message =
                "This verdict was corrected after the revision that you read. Read the new one first.";
            return Err(Error::conflict(message));
        }
        rules.admits_challenge(&target, now)?;
        let opposite = if target.verdict == Verdict::True { Verdict::False } else { Verdict::True };
        let proposed = self.proposed_verdict.unwrap_or(opposite);
        if proposed == target.verdict {
            return Err(Error::validation("`proposed_verdict` is the verdict that stands. Propose another."));
        }
        rules.may_challenge(&Party::of(reader, Some(person), Some(&staked)).await??.entrant, now)?;
        rules.may_reserve(vault(reader, rules, currency, now).await?, &terms)?;
        Ok(Draft { staked, terms, proposed, sources, explanation })
    }
}

/// Applies every rule for a challenge but that of the challenger's balance, and gives its stake.
pub async fn check_challenge(
    reader: &mut Reader,
    rules: &Settings,
    person: &Person,
    request: &ChallengeRequest,
    currency: Currency,
    now: i64,
) -> Result<i64> {
    Ok(request.draft(reader, rules, person, currency, now).await?.terms.stake)
}

/// Takes the stake, reserves the payout, closes the market, and gives the challenge's id. A refusal writes nothing.
pub async fn open_challenge(
    update: &mut Update,
    rules: &Settings,
    person: &Person,
    request: &ChallengeRequest,
    currency: Currency,
    now: i64,
) -> Result<String> {
    let draft = request.draft(update, rules, person, currency, now).await?;
    let (fingerprint, id) = (draft.staked.fingerprint(), secret::fresh()?);
    let Draft { mut staked, terms, proposed, sources, explanation } = draft;
    currency.covers(ledger::means(update, rules, &person.id, currency).await?, terms.stake)?;

    ledger::grant(update, rules, &person.id, now).await?;
    for transfer in terms.opening(&id, &person.id) {
        ledger::post(update, &transfer, now).await?;
    }
    if staked.market.settled_at.is_none() {
        staked.market.status = MarketStatus::Closed.to_string();
    }
    update.put_market(&staked.market).await?;
    let has_retrial = rules.brings_retrial(&terms);
    if has_retrial
        && let Some(standing) = appeals::standing(update, &request.report_id, staked.claim()).await?
    {
        appeals::request_retrial(update, &id, &standing, &sources, now).await?;
    }
    let challenge = StoredChallenge {
        id: id.clone(),
        market_id: staked.market.id,
        person: person.id.clone(),
        fingerprint,
        proposed_verdict: proposed.to_string(),
        currency: currency.to_string(),
        stake: terms.stake,
        payout: terms.payout,
        fee: terms.fee,
        rewards: terms.rewards,
        quorum: rules.quorum.into(),
        has_retrial: has_retrial.into(),
        status: ChallengeStatus::Voting.to_string(),
        opened_at: now,
        voting_ends_at: now + milliseconds(rules.vote_seconds),
        ..StoredChallenge::default()
    };
    update.put_challenge(&challenge).await?;
    let (challenge_id, person, sources) = (challenge.id, challenge.person, sources.join("\n"));
    update.put_challenge_argument(&StoredArgument { challenge_id, person, sources, explanation }).await?;
    Ok(id)
}

pub(super) async fn find_challenge(reader: &mut Reader, id: &str) -> Result<StoredChallenge> {
    let found = if secret::is_well_formed(id) { reader.challenge(id).await? } else { None };
    found.ok_or_else(|| Error::not_found("There is no such challenge."))
}

pub(super) fn terms_of(challenge: &StoredChallenge) -> Result<Terms> {
    let StoredChallenge { stake, payout, fee, rewards, .. } = *challenge;
    Ok(Terms { currency: named(&challenge.currency)?, stake, payout, fee, rewards })
}

impl Desk<'_> {
    /// Gives the id of a challenge in play money.
    pub(super) async fn place_challenge(
        &self,
        person: &Person,
        request: &ChallengeRequest,
        key: Option<&str>,
    ) -> Result<String> {
        let (once, mut update) = (Once::new(person, key, request)?, self.store.update().await?);
        if let Some(id) = once.made(&mut update).await? {
            return Ok(id);
        }
        let id = open_challenge(&mut update, self.rules, person, request, Currency::Play, self.now).await?;
        once.commit(update, &id).await.map(|()| id)
    }

    pub(super) fn may_vote(
        &self,
        challenge: &StoredChallenge,
        party: Result<&Party, &Refusal>,
        has_voted: bool,
    ) -> Result<(), Refusal> {
        let is_open =
            challenge.status == ChallengeStatus::Voting.as_str() && self.now < challenge.voting_ends_at;
        RefusalCode::VotingClosed.unless(is_open, || "The vote on this challenge is over.".into())?;
        let party = party.map_err(Refusal::clone)?;
        RefusalCode::Challenger
            .unless(party.id != challenge.person, || "You cannot vote on your own challenge.".into())?;
        RefusalCode::AlreadyVoted
            .unless(!has_voted, || "You have voted on this challenge already.".into())?;
        self.rules.may_vote(&party.entrant, self.now)
    }

    pub(super) async fn place_vote(
        &self,
        person: &Person,
        id: &str,
        request: &VoteRequest,
        key: Option<&str>,
    ) -> Result<()> {
        let Self { store, rules, now } = *self;
        let reason = own_words(request.reason.as_deref().unwrap_or_default(), "reason", MAX_REASON_CHARS)?;
        let (once, mut update) = (Once::new(person, key, &(id, request))?, store.update().await?);
        if once.made(&mut update).await?.is_some() {
            return Ok(());
        }
        let challenge = find_challenge(&mut update, id).await?;
        let staked = Staked::by_market(&mut update, rules, &challenge.market_id, now).await?;
        let party = Party::of(&mut update, Some(person), Some(&staked)).await??;
        self.may_vote(&challenge, Ok(&party), update.own_vote(id, &party.id).await?.is_some())?;

        let vote = StoredVote {
            challenge_id: challenge.id,
            side: request.side.to_string(),
            weight: party.weight(&mut update, rules, &staked).await?.millionths(),
            person: party.id,
            cast_at: now,
            ..StoredVote::default()
        };
        ledger::grant(&mut update, rules, &vote.person, now).await?;
        update.put_vote(&vote).await?;
        if !reason.is_empty() {
            update.add_vote_reason(&vote, &reason).await?;
        }
        once.commit(update, id).await
    }
}

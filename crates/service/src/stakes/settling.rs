//! How markets and challenges end: at their deadlines, by a correction, or by a reviewer.

use assize_community::{
    Person, Role,
    appeals::RevisionCause,
    blocs::{BlocRules, History},
    stakes::{
        BetPosition, BetStatus, ChallengeOutcome, ChallengeReason, ChallengeStatus, Currency, Holder,
        LedgerReason, MarketReason, MarketStatus, Settings, Tally, Transfer, VoteSide, Wager, payouts,
    },
};
use assize_record::{ClaimId, Error, Result};
use assize_store::{
    Reader, StoredReputation, Update,
    stakes::{StoredBet, StoredChallenge, StoredMarket, StoredVote},
};

use super::{
    Desk,
    challenging::{find_challenge, terms_of},
    is_party, ledger, milliseconds, named,
    subject::{Staked, market_id, subjects},
};
use crate::{
    accounts,
    appeals::{self, Correction},
    chores::crashed,
    state::encode,
};

/// How many earlier challenges show who votes with whom.
const HISTORY: i64 = 500;

/// A reviewer's word on a disputed challenge.
#[derive(Debug, Clone)]
pub struct DisputeDecision {
    /// How it ends for the challenger.
    pub outcome: ChallengeOutcome,
    /// The ids of the voters, and of the challenger, who are found to have rigged it.
    pub manipulators: Vec<String>,
    /// Whether they are banned too.
    pub ban: bool,
    /// The reviewer's words.
    pub reasons: String,
}

/// Pays the winners, or with no `outcome` gives every bet back. A market that is settled stays as it is.
pub(super) async fn settle_market(
    update: &mut Update,
    market: StoredMarket,
    outcome: Option<BetPosition>,
    reason: MarketReason,
    now: i64,
) -> Result<()> {
    if market.settled_at.is_some() {
        return Ok(());
    }
    let (bets, pool) = (update.market_bets(&market.id).await?, Holder::Market(market.id.clone()));
    let wagers =
        bets.iter().map(|bet| Ok((named(&bet.position)?, bet.amount))).collect::<Result<Vec<Wager>>>()?;
    let shares = outcome.and_then(|outcome| payouts(&wagers, outcome));
    for (place, bet) in bets.into_iter().enumerate() {
        let (status, why, paid) = match shares.as_ref().map(|shares| shares[place]) {
            None => (BetStatus::Refunded, LedgerReason::Refund, bet.amount),
            Some(0) => (BetStatus::Lost, LedgerReason::Winnings, 0),
            Some(share) => (BetStatus::Won, LedgerReason::Winnings, share),
        };
        let ends = (pool.clone(), Holder::Person(bet.person.clone()));
        let transfer = Transfer::once(&pool.to_string(), why, Currency::Play, ends, paid);
        ledger::pay(update, &transfer.numbered(&bet.id), now).await?;
        update.put_bet(&StoredBet { status: status.to_string(), payout: Some(paid), ..bet }).await?;
    }
    let (status, reason) = match (shares, outcome) {
        (Some(_), _) => (MarketStatus::Resolved, reason),
        (None, Some(_)) => (MarketStatus::Refunded, MarketReason::OneSided),
        (None, None) => (MarketStatus::Refunded, reason),
    };
    let (status, reason, outcome) =
        (status.to_string(), Some(reason.to_string()), outcome.map(|it| it.to_string()));
    update.put_market(&StoredMarket { status, reason, outcome, settled_at: Some(now), ..market }).await
}

/// Settles as `wrong` the markets on a claim's verdicts that no longer stand.
pub async fn settle_correction(update: &mut Update, report: &str, claim: ClaimId, now: i64) -> Result<()> {
    for subject in subjects(update, report, claim).await?.iter().filter(|subject| subject.is_standing == 0) {
        if let Some(market) = update.market(&market_id(subject)).await? {
            settle_market(update, market, Some(BetPosition::Wrong), MarketReason::Correction, now).await?;
        }
    }
    Ok(())
}

pub(super) fn tally_of(votes: &[StoredVote]) -> Result<Tally> {
    let mut tally = Tally::default();
    for vote in votes {
        tally.add(named(&vote.side)?, vote.weight);
    }
    Ok(tally)
}

/// Looks at who has voted with whom, off the threads that serve requests.
pub(super) async fn study<T: Send + 'static>(
    reader: &mut Reader,
    challenge: &StoredChallenge,
    look: impl FnOnce(&History, &str) -> T + Send + 'static,
) -> Result<T> {
    let (votes, id) = (reader.vote_history(challenge, HISTORY).await?, challenge.id.clone());
    let looking = tokio::task::spawn_blocking(move || {
        let sides = votes.iter().map(|(voter, id, side)| (voter, id, side == VoteSide::Challenger.as_str()));
        look(&History::new(sides), &id)
    });
    looking.await.map_err(|_| crashed())
}

/// A challenge that is about to end.
struct Ending<'a> {
    rules: &'a Settings,
    challenge: StoredChallenge,
    votes: Vec<StoredVote>,
    /// The reviewer's word, where one ends it.
    decision: Option<&'a DisputeDecision>,
    now: i64,
}

impl Ending<'_> {
    async fn conclude(
        mut self,
        update: &mut Update,
        ruling: (ChallengeOutcome, ChallengeReason),
    ) -> Result<()> {
        let (terms, now) = (terms_of(&self.challenge)?, self.now);
        let staked = Staked::by_market(update, self.rules, &self.challenge.market_id, now).await?;
        let (claim, is_standing) = (staked.claim(), staked.is_standing());
        // A correction on appeal neither pays a challenger, which takes a vote, nor lets them lose.
        let (outcome, reason) = match ruling {
            (ChallengeOutcome::Lost, _) if !is_standing => {
                (ChallengeOutcome::Refunded, ChallengeReason::Corrected)
            }
            ruling => ruling,
        };
        if let Some(winner) = outcome.winner() {
            self.reward(update, winner).await?;
        }
        let rewards: Vec<_> =
            self.votes.iter().filter_map(|vote| Some((&*vote.person, vote.reward?))).collect();
        let (transfers, treasury_gain) =
            terms.closing(&self.challenge.id, &self.challenge.person, outcome, &rewards);
        for transfer in &transfers {
            ledger::pay(update, transfer, now).await?;
        }
        let (status, reason_text) = (outcome.to_string(), Some(reason.to_string()));
        let challenge = StoredChallenge {
            status,
            reason: reason_text,
            settled_at: Some(now),
            treasury_gain,
            ..self.challenge
        };
        update.put_challenge(&challenge).await?;

        let (found, why) = match outcome {
            _ if !is_standing => (Some(BetPosition::Wrong), MarketReason::Correction),
            ChallengeOutcome::Won => (Some(BetPosition::Wrong), MarketReason::Challenge),
            ChallengeOutcome::Lost => (Some(BetPosition::Correct), MarketReason::Challenge),
            ChallengeOutcome::Refunded => (None, MarketReason::Undecided),
        };
        settle_market(update, staked.market, found, why, now).await?;
        if outcome == ChallengeOutcome::Won
            && is_standing
            && let Some(standing) = appeals::standing(update, &staked.subject.report_id, claim).await?
        {
            let sources = update.challenge_argument(&challenge.id).await?.unwrap_or_default().sources;
            let correction = Correction {
                standing: &standing,
                verdict: named(&challenge.proposed_verdict)?,
                cause: self.decision.map_or(RevisionCause::Vote, |_| RevisionCause::Review),
                subject: &challenge.id,
                links: &sources.lines().map(str::to_owned).collect::<Vec<_>>(),
                now,
            };
            appeals::correct(update, correction, self.decision.map(|it| &*it.reasons)).await?;
        }
        Ok(())
    }

    /// Notes of each vote whether it won, and what it is paid.
    async fn reward(&mut self, update: &mut Update, winner: VoteSide) -> Result<()> {
        let mut rewarded = Vec::new();
        for (place, vote) in self.votes.iter_mut().enumerate() {
            let is_rigged = self.decision.is_some_and(|it| it.manipulators.contains(&vote.person));
            let has_won = vote.side == winner.as_str() && !is_rigged;
            vote.won = Some(has_won.into());
            if has_won
                && accounts::load(update, &vote.person).await?.is_some_and(|voter| voter.is(Role::Member))
            {
                rewarded.push(place);
            }
        }
        let most = Currency::Play.minor(self.rules.voter_reward);
        let amounts = terms_of(&self.challenge)?.reward_each(rewarded.len(), most);
        let gain = self.reputation("vote", self.rules.vote_gain());
        for (place, amount) in rewarded.into_iter().zip(amounts) {
            self.votes[place].reward = Some(amount);
            update.put_reputation(&self.votes[place].person, &gain).await?;
        }
        for vote in &self.votes {
            update.put_vote(vote).await?;
        }
        Ok(())
    }

    fn reputation(&self, reason: &str, amount: i64) -> StoredReputation {
        StoredReputation {
            subject: format!("{reason}:{}", self.challenge.id),
            reason: reason.into(),
            amount,
            at: self.now,
        }
    }
}

/// Ends a disputed challenge as a reviewer has decided, unless they took part in it.
pub async fn decide_dispute(
    update: &mut Update,
    rules: &Settings,
    reviewer: &Person,
    challenge: &str,
    decision: &DisputeDecision,
    now: i64,
) -> Result<()> {
    let challenge = find_challenge(update, challenge).await?;
    if challenge.settled_at.is_some() || challenge.review_ends_at.is_none_or(|deadline| now >= deadline) {
        return Err(Error::conflict("This challenge is not waiting for a reviewer."));
    }
    let staked = Staked::by_market(update, rules, &challenge.market_id, now).await?;
    if is_party(update, &reviewer.id, &staked.subject.report_id, staked.claim()).await? {
        let message =
            "You published, challenged, voted or bet on this verdict, so another reviewer must decide.";
        return Err(Error::forbidden(message));
    }
    let (votes, manipulators) = (update.challenge_votes(&challenge.id).await?, &*decision.manipulators);
    if !manipulators.iter().all(|id| *id == challenge.person || votes.iter().any(|vote| vote.person == *id)) {
        return Err(Error::validation(
            "`manipulators` may name only this challenge's voters and its challenger.",
        ));
    }
    let ending = Ending { rules, challenge, votes, decision: Some(decision), now };
    for id in manipulators {
        let Some(person) = accounts::load(update, id).await?.filter(|person| person.is(Role::Member)) else {
            continue;
        };
        update.put_reputation(id, &ending.reputation("manipulation", -rules.manipulation_loss())).await?;
        // An admin is banned by an admin, or a reviewer could leave the install without one.
        if decision.ban && !person.is(Role::Admin) {
            accounts::ban(update, id, "Manipulated a vote.").await?;
        }
    }
    ending.conclude(update, (decision.outcome, ChallengeReason::Review)).await
}

impl Desk<'_> {
    /// Settles whatever has reached its deadline. One that fails holds up no other, and is tried again next time.
    pub(crate) async fn settle_due(&self) -> Result<()> {
        let mut reader = self.store.read().await?;
        let (challenges, markets) =
            (reader.due_challenges(self.now).await?, reader.due_markets(self.now).await?);
        drop(reader);
        for id in challenges {
            if let Err(error) = self.close_challenge(&id).await {
                tracing::error!(challenge = id, "{error}");
            }
        }
        for id in markets {
            if let Err(error) = self.close_market(&id).await {
                tracing::error!(market = id, "{error}");
            }
        }
        Ok(())
    }

    async fn close_market(&self, id: &str) -> Result<()> {
        let mut update = self.store.update().await?;
        let staked = Staked::by_market(&mut update, self.rules, id, self.now).await?;
        if !staked.is_standing() {
            settle_correction(&mut update, &staked.subject.report_id, staked.claim(), self.now).await?;
        } else if staked.market.status == MarketStatus::Open.as_str() {
            settle_market(&mut update, staked.market, None, MarketReason::Untested, self.now).await?;
        }
        update.commit().await
    }

    async fn close_challenge(&self, id: &str) -> Result<()> {
        let Self { store, rules, now } = *self;
        let mut update = store.update().await?;
        let mut challenge = find_challenge(&mut update, id).await?;
        // Another request may have been here first.
        if challenge.settled_at.is_some() || challenge.review_ends_at.is_some_and(|deadline| now < deadline) {
            return Ok(());
        }
        if challenge.review_ends_at.is_none() {
            update.strike_banned_votes(id).await?;
        }
        let votes = update.challenge_votes(id).await?;
        let ruling = match challenge.review_ends_at {
            Some(_) => (ChallengeOutcome::Refunded, ChallengeReason::ReviewLapsed),
            None => tally_of(&votes)?.result(challenge.quorum),
        };
        if matches!(ruling.1, ChallengeReason::Vote | ChallengeReason::Tie) {
            let bloc_rules = BlocRules::from(rules);
            let blocs =
                study(&mut update, &challenge, move |history, id| history.blocs_in(id, bloc_rules)).await?;
            if !blocs.is_empty() {
                challenge.status = ChallengeStatus::Disputed.to_string();
                challenge.blocs = Some(encode(&blocs));
                // Counted from now, so that downtime takes nothing from the reviewers.
                (challenge.disputed_at, challenge.review_ends_at) =
                    (Some(now), Some(now + milliseconds(rules.review_seconds)));
                update.put_challenge(&challenge).await?;
                return update.commit().await;
            }
        }
        Ending { rules, challenge, votes, decision: None, now }.conclude(&mut update, ruling).await?;
        update.commit().await
    }
}

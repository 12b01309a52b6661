//! Challenges as the asker sees them.

use assize_community::{
    Person, Role,
    blocs::{Bloc, Bridging, History},
    stakes::{ChallengeReason, ChallengeStatus, Count, Currency, Refusal, VoteSide, VoteWeight},
};
use assize_record::{Error, Result, Verdict};
use assize_store::{
    Reader,
    stakes::{ChallengeFilter, StoredArgument, StoredChallenge, StoredVote},
};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    ChallengeRequest, Desk, Market, Paging, VoteRequest,
    challenging::{find_challenge, terms_of},
    named,
    people::{Party, StakePermit, StakePerson},
    settling::{study, tally_of},
    subject::{Staked, StakedVerdict, market_id, subjects},
    treasury::vault,
};
use crate::{
    Caller,
    state::{decode, encode, time},
};

const MOST_REASONS: i64 = 50;

/// A stake on a verdict being wrong, and the vote on it.
#[derive(Debug, Serialize, ToSchema)]
pub struct Challenge {
    id: String,
    market_id: String,
    subject: StakedVerdict,
    challenger: StakePerson,
    proposed_verdict: Verdict,
    currency: Currency,
    stake: f64,
    multiplier: f64,
    fee: f64,
    /// What a win pays, with the fee taken off.
    payout: f64,
    sources: Vec<String>,
    /// There is none once the report is withdrawn, or the challenger is banned or deleted.
    #[schema(required)]
    explanation: Option<String>,
    status: ChallengeStatus,
    #[schema(required)]
    reason: Option<ChallengeReason>,
    opened_at: Timestamp,
    voting_ends_at: Timestamp,
    #[schema(required)]
    review_ends_at: Option<Timestamp>,
    #[schema(required)]
    settled_at: Option<Timestamp>,
    quorum: i64,
    tally: ChallengeTally,
    /// Whether people who usually disagree agree on this. In a list it may lag behind the votes.
    #[schema(required)]
    bridging: Option<Bridging>,
    /// How many accounts were found in blocs.
    bloc_voters: usize,
    /// Whether there is a retrial, which has the challenge's id.
    has_retrial: bool,
    /// What voters wrote. Lists leave it out.
    reasons: Vec<VoteReason>,
    #[schema(required)]
    my_vote: Option<ChallengeVote>,
    may_vote: StakePermit,
    /// What a vote of the asker weighs now.
    #[schema(required)]
    my_weight: Option<VoteWeight>,
}

/// The votes on each side.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ChallengeTally {
    verdict: VoteCount,
    challenger: VoteCount,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
struct VoteCount {
    voters: i64,
    weight: f64,
}

#[derive(Debug, Serialize, ToSchema)]
struct VoteReason {
    side: VoteSide,
    text: String,
}

/// The asker's vote.
#[derive(Debug, Serialize, ToSchema)]
struct ChallengeVote {
    challenge_id: String,
    side: VoteSide,
    weight: f64,
    #[schema(required)]
    reason: Option<String>,
    cast_at: Timestamp,
    #[schema(required)]
    won: Option<bool>,
    /// In play money.
    #[schema(required)]
    reward: Option<f64>,
}

/// A part of the challenges, and the number of all.
#[derive(Debug, Serialize, ToSchema)]
pub struct ChallengeList {
    challenges: Vec<Challenge>,
    total: i64,
}

/// What is staked on a published claim, and what the asker may stake.
#[derive(Debug, Serialize, ToSchema)]
pub struct VerdictStakes {
    /// The verdict that stands.
    subject: StakedVerdict,
    /// There is none on a report that rests on evidence that was handed in.
    #[schema(required)]
    market: Option<Market>,
    /// Those of earlier verdicts too, newest first.
    challenges: Vec<Challenge>,
    window_ends_at: Timestamp,
    multiplier: f64,
    may_challenge: StakePermit,
    may_bet: StakePermit,
    /// The asker's play money, if they are a member.
    #[schema(required)]
    balance: Option<f64>,
}

impl ChallengeTally {
    pub(super) fn of(votes: &[StoredVote]) -> Result<Self> {
        let show = |Count { voters, weight }| VoteCount { voters, weight: weight as f64 / 1e6 };
        tally_of(votes).map(|tally| Self { verdict: show(tally.verdict), challenger: show(tally.challenger) })
    }
}

impl ChallengeVote {
    fn of((vote, reason): (StoredVote, Option<String>)) -> Result<Self> {
        Ok(Self {
            side: named(&vote.side)?,
            weight: vote.weight as f64 / 1e6,
            reason,
            cast_at: time(vote.cast_at),
            won: vote.won.map(|won| won != 0),
            reward: vote.reward.map(|paid| Currency::Play.show(paid)),
            challenge_id: vote.challenge_id,
        })
    }
}

pub(super) fn blocs_of(challenge: &StoredChallenge) -> Result<Vec<Bloc>> {
    challenge.blocs.as_deref().map_or(Ok(Vec::new()), decode)
}

pub(super) fn words_of(argument: Option<StoredArgument>) -> (Vec<String>, Option<String>) {
    let sources = argument.iter().flat_map(|it| it.sources.lines()).map(str::to_owned).collect();
    (sources, argument.map(|it| it.explanation))
}

impl Desk<'_> {
    async fn challenge_view(
        &self,
        reader: &mut Reader,
        asker: Option<&Person>,
        challenge: &StoredChallenge,
    ) -> Result<Challenge> {
        let staked = Staked::by_market(reader, self.rules, &challenge.market_id, self.now).await?;
        let (id, terms, subject) = (&challenge.id, terms_of(challenge)?, staked.view()?);
        let is_banned = reader.person(&challenge.person).await?.is_some_and(|it| it.banned_at.is_some());
        let (sources, explanation) =
            words_of(reader.challenge_argument(id).await?.filter(|_| !subject.withdrawn && !is_banned));
        let party = Party::of(reader, asker, Some(&staked)).await?;
        let (my_vote, my_weight) = match &party {
            Ok(party) => (
                reader.own_vote(id, &party.id).await?,
                Some(party.weight(reader, self.rules, &staked).await?),
            ),
            Err(_) => (None, None),
        };
        Ok(Challenge {
            id: id.clone(),
            market_id: challenge.market_id.clone(),
            subject,
            challenger: StakePerson::of(reader, &challenge.person).await?,
            proposed_verdict: named(&challenge.proposed_verdict)?,
            currency: terms.currency,
            stake: terms.currency.show(terms.stake),
            multiplier: terms.multiplier(),
            fee: terms.currency.show(terms.fee),
            payout: terms.currency.show(terms.payout),
            sources,
            explanation,
            status: named(&challenge.status)?,
            reason: challenge.reason.as_deref().map(named).transpose()?,
            opened_at: time(challenge.opened_at),
            voting_ends_at: time(challenge.voting_ends_at),
            review_ends_at: challenge.review_ends_at.map(time),
            settled_at: challenge.settled_at.map(time),
            quorum: challenge.quorum,
            tally: ChallengeTally::of(&reader.challenge_votes(id).await?)?,
            bridging: challenge.bridging.as_deref().map(decode).transpose()?,
            bloc_voters: blocs_of(challenge)?.iter().map(|bloc| bloc.members.len()).sum(),
            has_retrial: challenge.has_retrial != 0,
            reasons: Vec::new(),
            may_vote: self.may_vote(challenge, party.as_ref(), my_vote.is_some()).into(),
            my_vote: my_vote.map(ChallengeVote::of).transpose()?,
            my_weight,
        })
    }

    /// One challenge, with what its voters wrote.
    pub async fn challenge(&self, caller: &Caller, id: &str) -> Result<Challenge> {
        let mut reader = self.store.read().await?;
        let stored = find_challenge(&mut reader, id).await?;
        let mut view = self.challenge_view(&mut reader, caller.person.as_ref(), &stored).await?;
        if !view.subject.withdrawn {
            for (side, text) in reader.vote_reasons(id, MOST_REASONS).await? {
                view.reasons.push(VoteReason { side: named(&side)?, text });
            }
        }
        // Finding the camps compares every two voters, so it is kept until the next vote.
        let votes = view.tally.verdict.voters + view.tally.challenger.voters;
        if votes > stored.bridged_votes {
            let bridging = study(&mut reader, &stored, History::bridging).await?;
            drop(reader);
            let mut update = self.store.update().await?;
            update.put_bridging(id, &encode(&bridging), votes).await?;
            update.commit().await?;
            view.bridging = Some(bridging);
        }
        Ok(view)
    }

    async fn list(
        &self,
        caller: &Caller,
        filter: ChallengeFilter<'_>,
        paging: Paging,
    ) -> Result<ChallengeList> {
        let (mut reader, mut challenges) = (self.store.read().await?, Vec::new());
        let (stored, total) = reader.challenges(filter, paging.window()?).await?;
        for challenge in &stored {
            challenges.push(self.challenge_view(&mut reader, caller.person.as_ref(), challenge).await?);
        }
        Ok(ChallengeList { challenges, total })
    }

    /// The challenges on public reports, newest first.
    pub async fn challenges(
        &self,
        caller: &Caller,
        status: Option<ChallengeStatus>,
        paging: Paging,
    ) -> Result<ChallengeList> {
        self.list(caller, ChallengeFilter::Public(status.map_or("", ChallengeStatus::as_str)), paging).await
    }

    /// The challenges that the caller opened.
    pub async fn own_challenges(&self, caller: &Caller, paging: Paging) -> Result<ChallengeList> {
        self.list(caller, ChallengeFilter::OpenedBy(&caller.acting_as(Role::Member)?.id), paging).await
    }

    /// The challenges on which the caller voted.
    pub async fn voted_challenges(&self, caller: &Caller, paging: Paging) -> Result<ChallengeList> {
        self.list(caller, ChallengeFilter::VotedBy(&caller.acting_as(Role::Member)?.id), paging).await
    }

    /// Opens a challenge in play money. The same request with the same `key` gives the same challenge.
    pub async fn open(
        &self,
        caller: &Caller,
        request: &ChallengeRequest,
        key: Option<&str>,
    ) -> Result<Challenge> {
        let id = self.place_challenge(caller.acting_as(Role::Member)?, request, key).await?;
        self.challenge(caller, &id).await
    }

    /// Casts a vote. The same request with the same `key` is no second vote.
    pub async fn vote(
        &self,
        caller: &Caller,
        id: &str,
        request: &VoteRequest,
        key: Option<&str>,
    ) -> Result<Challenge> {
        self.place_vote(caller.acting_as(Role::Member)?, id, request, key).await?;
        self.challenge(caller, id).await
    }

    /// What is staked on a published claim, and what the caller may stake.
    pub async fn verdict(&self, caller: &Caller, report: &str, claim: &str) -> Result<VerdictStakes> {
        let Self { store, rules, now } = *self;
        let (asker, claim) = (caller.person.as_ref(), claim.parse().map_err(Error::validation)?);
        let (mut reader, mut ids) = (store.read().await?, Vec::new());
        let staked = Staked::standing(&mut reader, rules, (report, claim), now).await?;
        for subject in subjects(&mut reader, report, claim).await? {
            ids.extend(reader.market_challenges(&market_id(&subject)).await?.into_iter().map(|it| it.id));
        }
        let target = staked.target_with_past(&mut reader).await?;
        let party = Party::of(&mut reader, asker, Some(&staked)).await?;
        let (means, vault) =
            (self.means(&mut reader, asker).await?, vault(&mut reader, rules, Currency::Play, now).await?);
        let least = rules.terms(Currency::Play, rules.stake_limits(Currency::Play).0, target.confidence)?;
        let may_challenge = rules.admits_challenge(&target, now).and_then(|()| {
            rules.may_challenge(&party.as_ref().map_err(Refusal::clone)?.entrant, now)?;
            rules.may_reserve(vault, &least)?;
            Currency::Play.covers(means.unwrap_or(0), least.stake)
        });
        let market =
            Some(self.market_view(&mut reader, asker, &staked).await?).filter(|_| !target.is_supplied);
        drop(reader);
        let mut challenges = Vec::new();
        for id in ids {
            challenges.push(self.challenge(caller, &id).await?);
        }
        Ok(VerdictStakes {
            subject: staked.view()?,
            market,
            challenges,
            window_ends_at: time(target.window_ends_at),
            multiplier: rules.multiplier(target.confidence),
            may_challenge: may_challenge.into(),
            may_bet: self.may_bet(&staked, party.as_ref(), means.unwrap_or(0))?,
            balance: means.map(|held| Currency::Play.show(held)),
        })
    }
}

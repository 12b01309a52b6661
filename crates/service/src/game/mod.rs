//! The game. An attempt is the only thing that is written for its own sake: whenever one is added or corrected,
//! its person's standings are reckoned again in the same update.

mod boards;
mod claims;
mod dashboard;
mod history;
mod impact;
pub(crate) mod live;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use assize_community::game::{
    Attempt, AttemptOrigin, Badge, Deeds, Reckoned, Unranked, WeakSpot, badges, reckon, truth_of, weak_spots,
};
use assize_record::{
    ClaimId, ClaimReport, Flag, Guess, Language, Prediction, Report, Result, Technique, Topic, Verdict,
    sha256_hex,
};
use assize_store::{Reader, Update};
use serde::Serialize;
use utoipa::ToSchema;

use self::claims::{Key, fingerprint};
pub(crate) use self::history::restate;
pub use self::{
    boards::{Leaderboard, LeaderboardQuery},
    dashboard::Dashboard,
    impact::Impact,
};
use crate::{
    Caller, Service,
    state::{now, time},
};

const SHARE: &str = "share";
const FRIEND: &str = "friend";

/// An attempt that is to be scored.
pub(crate) struct Play<'a> {
    pub person: &'a str,
    /// A person scores once for each.
    pub subject: &'a str,
    pub origin: AttemptOrigin,
    /// The claim's words, of which only a fingerprint is kept.
    pub claim: &'a str,
    pub language: Language,
    pub first_guess: Option<Prediction>,
    pub prediction: Prediction,
    pub truth: Option<Guess>,
    pub topic: Topic,
    pub techniques: Vec<Technique>,
    pub is_cited: bool,
    pub unranked: Option<Unranked>,
    /// Who sent them the case. It counts for that friend if this is their first.
    pub invited_by: Option<&'a str>,
}

/// What an attempt won, as it stands after any correction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Award {
    /// All its points, the bonus included.
    pub points: i64,
    /// The points for an intervention that a ballot cited.
    pub bonus: i64,
    /// Whether the prediction was right. A trial that ended neither true nor false has no answer.
    #[schema(required)]
    pub is_right: Option<bool>,
    /// What the claim is held to be.
    #[schema(required)]
    pub truth: Option<Guess>,
    /// The guess before any evidence.
    #[schema(required)]
    pub first_guess: Option<Prediction>,
    /// The call that scored.
    pub prediction: Prediction,
    /// Whether its points are ranked.
    pub is_ranked: bool,
    /// Why they are not.
    #[schema(required)]
    pub unranked: Option<Unranked>,
    /// The right predictions in a row, up to and with this one.
    pub streak: u32,
    /// The badges that it earned.
    pub badges: Vec<Badge>,
}

fn award_in(history: &[Reckoned], subject: &str) -> Option<Award> {
    let place = history.iter().position(|it| it.attempt.subject == subject)?;
    let [before, after] = [place, place + 1].map(|end| badges(&history[..end], &Deeds::default()));
    let won = before.iter().zip(after).filter(|(before, after)| before.earned_at != after.earned_at);
    let Reckoned { attempt, unranked, streak } = &history[place];
    Some(Award {
        points: attempt.points(),
        bonus: attempt.bonus(),
        is_right: attempt.is_right(),
        truth: attempt.truth,
        first_guess: attempt.first_guess,
        prediction: attempt.prediction,
        is_ranked: history[place].is_ranked(),
        unranked: *unranked,
        streak: *streak,
        badges: won.map(|(_, after)| after.badge).collect(),
    })
}

/// The subject of an attempt that is scored against a verdict. `report` is the id within the report.
pub(crate) fn subject_of(report: &str, claim: ClaimId) -> String {
    format!("verdict:{report}:{claim}")
}

/// The techniques that are more than a hint, each once.
pub(crate) fn techniques_of(flags: &[Flag]) -> Vec<Technique> {
    let found: BTreeSet<_> = flags.iter().filter(|flag| !flag.weak).map(|flag| flag.technique).collect();
    found.into_iter().collect()
}

/// Scores an attempt. A repeat changes nothing, and gives what the first one won.
pub(crate) async fn score(update: &mut Update, play: Play<'_>) -> Result<Award> {
    let claim = Key::of(update).await?.hash(&fingerprint(play.claim, play.language));
    let is_seen = update.has_met_claim(play.person, &claim, play.subject).await?;
    let attempt = Attempt {
        subject: play.subject.to_owned(),
        claim,
        origin: play.origin,
        first_guess: play.first_guess,
        prediction: play.prediction,
        truth: play.truth,
        topic: play.topic,
        techniques: play.techniques,
        is_cited: play.is_cited,
        unranked: is_seen.then_some(Unranked::Seen).or(play.unranked),
        at: time(now()),
    };
    let history = add(update, play.person, attempt).await?;
    if let Some(friend) = play.invited_by.filter(|friend| *friend != play.person && history.len() == 1) {
        update.add_deed(friend, FRIEND, &sha256_hex(play.person)[..24], now()).await?;
    }
    Ok(award_in(&history, play.subject).expect("it was just entered"))
}

fn spots_in(history: &[Reckoned], claims: &[ClaimReport], techniques: &[Technique]) -> Vec<WeakSpot> {
    let bears = |spot: &WeakSpot| claims.iter().any(|claim| spot.bears_on(claim, techniques));
    weak_spots(history).into_iter().filter(bears).take(dashboard::WEAK_SPOTS).collect()
}

/// Those of a person's weak spots that these claims bear on.
pub(crate) async fn spots_on(
    reader: &mut Reader,
    person: &str,
    claims: &[ClaimReport],
    techniques: &[Technique],
) -> Result<Vec<WeakSpot>> {
    Ok(spots_in(&history::load(reader, person).await?, claims, techniques))
}

/// As [`add`], for an attempt whose claim is a bare fingerprint.
async fn enter(update: &mut Update, person: &str, attempt: Attempt) -> Result<Vec<Reckoned>> {
    let claim = Key::of(update).await?.hash(&attempt.claim);
    add(update, person, Attempt { claim, ..attempt }).await
}

/// Adds an attempt, unless the person has one on its subject, and gives their history.
async fn add(update: &mut Update, person: &str, mut attempt: Attempt) -> Result<Vec<Reckoned>> {
    let mut attempts = history::attempts(update, person).await?;
    // Attempts keep the order in which they were scored, whatever the clocks say.
    let next = attempts.iter().map(|it| time(it.at.as_millisecond() + 1)).max();
    attempt.at = attempt.at.max(next.unwrap_or_default());
    if !update.add_attempt(person, &history::stored(&attempt)).await? {
        return Ok(reckon(attempts));
    }
    update.meet_claim(person, &attempt.claim, "").await?;
    impact::count_prediction(update, attempts.is_empty()).await?;
    attempts.push(attempt);
    let history = reckon(attempts);
    history::put_standings(update, person, &history).await.map(|()| history)
}

/// What a person won on a subject, if they played it.
pub(crate) async fn award(reader: &mut Reader, person: &str, subject: &str) -> Result<Option<Award>> {
    Ok(award_in(&history::load(reader, person).await?, subject))
}

/// Scores every attempt on a subject against another answer.
pub(crate) async fn correct(update: &mut Update, subject: &str, truth: Option<Guess>) -> Result<()> {
    for person in update.correct_attempts(subject, truth.map(Guess::as_str)).await? {
        restate(update, &person).await?;
    }
    Ok(())
}

/// Follows the correction of a verdict. `report` is the id within the report.
pub(crate) async fn correct_verdict(
    update: &mut Update,
    report: &str,
    claim: ClaimId,
    before: Verdict,
    after: Verdict,
) -> Result<()> {
    impact::recount_verdict(update, before, after).await?;
    correct(update, &subject_of(report, claim), truth_of(after)).await
}

/// Notes that a person was shown the answer to a claim, so that no later attempt on it is ranked.
pub(crate) async fn mark_seen(
    update: &mut Update,
    person: &str,
    claim: &str,
    language: Language,
) -> Result<()> {
    claims::meet(update, person, &fingerprint(claim, language), "").await
}

/// Who publishes a report, and the claim that it opens with.
pub(crate) fn share_of(caller: &Caller, report: &Report) -> Option<(String, String)> {
    let claim = report.claims.iter().find(|claim| claim.verdict.is_some())?;
    Some((caller.person.as_ref()?.id.clone(), fingerprint(&claim.text, claim.language)))
}

/// Counts a published report for its publisher, once for each claim.
pub(crate) async fn note_share(update: &mut Update, share: Option<(String, String)>) -> Result<()> {
    let Some((person, claim)) = share else { return Ok(()) };
    let claim = Key::of(update).await?.hash(&claim);
    update.add_deed(&person, SHARE, &claim, now()).await
}

/// A guest's points are unranked in an account that has played, or its owner could bring in the good days alone.
pub(crate) async fn before_merge(update: &mut Update, guest: &str, into: &str) -> Result<()> {
    if update.attempts(guest).await?.is_empty() || update.attempts(into).await?.is_empty() {
        return Ok(());
    }
    impact::count_one_player_less(update).await?;
    update.unrank_attempts(guest, Unranked::Guest.as_str()).await
}

impl Service {
    /// Notes that whoever is signed in has been shown these verdicts.
    pub async fn note_reading(&self, caller: &Caller, report: &Report) -> Result<()> {
        let settled = report.claims.iter().filter(|claim| claim.verdict.and_then(truth_of).is_some());
        let claims: Vec<_> = settled.map(|claim| fingerprint(&claim.text, claim.language)).collect();
        self.note_answers(caller, &claims).await
    }

    /// As [`Self::note_reading`], for claims by their fingerprints.
    pub(crate) async fn note_answers(&self, caller: &Caller, claims: &[String]) -> Result<()> {
        let Some(person) = caller.person.as_ref().filter(|_| !claims.is_empty()) else { return Ok(()) };
        let mut reader = self.parts.store.read().await?;
        let unseen = claims::unseen(&mut reader, &person.id, claims).await?;
        drop(reader);
        // A page that is asked for again holds up no writer.
        if unseen.is_empty() {
            return Ok(());
        }
        let mut update = self.parts.store.update().await?;
        let key = Key::of(&mut update).await?;
        for claim in unseen {
            update.meet_claim(&person.id, &key.hash(claim), "").await?;
        }
        update.commit().await
    }
}

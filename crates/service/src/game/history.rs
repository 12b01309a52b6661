//! A person's attempts between their stored and their working form, and the standings that follow from them.

use assize_community::game::{Attempt, Reckoned, reckon, standings};
use assize_record::{Prediction, Result};
use assize_store::{
    Reader, Update,
    game::{StoredAttempt, StoredStanding},
};

use crate::state::{named, time};

fn call_of((verdict, confidence): (String, String)) -> Result<Prediction> {
    Ok(Prediction { verdict: named(&verdict)?, confidence: named(&confidence)? })
}

fn attempt_of(stored: StoredAttempt) -> Result<Attempt> {
    Ok(Attempt {
        origin: named(&stored.origin)?,
        first_guess: stored.first_guess.map(call_of).transpose()?,
        prediction: call_of(stored.prediction)?,
        truth: stored.truth.as_deref().map(named).transpose()?,
        topic: named(&stored.topic)?,
        techniques: stored.techniques.split_terminator(',').map(named).collect::<Result<_>>()?,
        is_cited: stored.is_cited,
        unranked: stored.unranked.as_deref().map(named).transpose()?,
        at: time(stored.at),
        subject: stored.subject,
        claim: stored.claim,
    })
}

pub(super) fn stored(attempt: &Attempt) -> StoredAttempt {
    let names = |call: Prediction| (call.verdict.to_string(), call.confidence.to_string());
    StoredAttempt {
        subject: attempt.subject.clone(),
        claim: attempt.claim.clone(),
        origin: attempt.origin.to_string(),
        first_guess: attempt.first_guess.map(names),
        prediction: names(attempt.prediction),
        truth: attempt.truth.map(|truth| truth.to_string()),
        topic: attempt.topic.to_string(),
        techniques: attempt.techniques.iter().map(|it| it.as_str()).collect::<Vec<_>>().join(","),
        is_cited: attempt.is_cited,
        unranked: attempt.unranked.map(|reason| reason.to_string()),
        at: attempt.at.as_millisecond(),
    }
}

pub(super) async fn attempts(reader: &mut Reader, person: &str) -> Result<Vec<Attempt>> {
    reader.attempts(person).await?.into_iter().map(attempt_of).collect()
}

pub(super) async fn load(reader: &mut Reader, person: &str) -> Result<Vec<Reckoned>> {
    attempts(reader, person).await.map(reckon)
}

pub(super) async fn put_standings(update: &mut Update, person: &str, history: &[Reckoned]) -> Result<()> {
    let is_listed = update.is_on_boards(person).await?;
    let mut rows = Vec::new();
    for (period, standing) in standings(history) {
        rows.push(StoredStanding {
            period,
            is_listed,
            points: standing.points,
            accuracy: standing.accuracy.map(i64::from),
            streak: standing.streak.into(),
            cases: standing.hits.cases.into(),
            right: standing.hits.right.into(),
        });
    }
    update.put_standings(person, &rows).await
}

/// Brings a person's standings up to date with their attempts, and with whether they belong on the boards.
pub(crate) async fn restate(update: &mut Update, person: &str) -> Result<()> {
    let history = load(update, person).await?;
    put_standings(update, person, &history).await
}

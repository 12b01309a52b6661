//! Locking calls on a case, scoring them, and the reputation that follows.

use assize_community::{
    game::{AttemptOrigin, Unranked, WeakSpot},
    sets::{Judged, Play, PlayStage, SetKind, reputation},
};
use assize_record::{ClaimReport, Error, Guess, Language, Prediction, Result, Sureness, Verdict};
use assize_store::{Reader, StoredReputation, Update, sets::StoredPlay};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    OpenSet, RecordedTrial, SetCase, SetView, friends, hub, named, open_set, recorded_trial,
    recording::recording,
};
use crate::{
    Caller, Service, classes,
    game::{self, Award},
    state::now,
};

/// The subject of the one entry that holds all the reputation that somebody has from sets.
pub(super) const REPUTATION: &str = "sets";

/// A first guess or a prediction.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetCall {
    verdict: Guess,
    confidence: Sureness,
}

/// A case as the caller may see it now.
#[derive(Serialize, ToSchema)]
pub struct SetPlay {
    trial: RecordedTrial,
    /// Once the prediction is locked.
    #[schema(required)]
    award: Option<Award>,
    /// Those of the caller's weak spots that a finished case bears on.
    weak_spots: Vec<WeakSpot>,
    /// The set, with the caller's calls.
    set: SetView,
}

pub(super) fn stored_call(call: Prediction) -> Option<(String, String)> {
    Some((call.verdict.to_string(), call.confidence.to_string()))
}

fn play_of(stored: &StoredPlay) -> Result<Play> {
    let call = |(verdict, confidence): &(String, String)| -> Result<Prediction> {
        Ok(Prediction { verdict: named(verdict)?, confidence: named(confidence)? })
    };
    let first_guess = stored.first_guess.as_ref().map(call).transpose()?;
    Ok(Play { first_guess, prediction: stored.prediction.as_ref().map(call).transpose()? })
}

/// Of somebody's plays, that of each case of a set.
pub(super) fn among(plays: &[StoredPlay], set: &OpenSet) -> Result<Vec<Option<Play>>> {
    let find = |case: &SetCase| plays.iter().find(|play| play.case_id == case.id).map(play_of).transpose();
    set.cases.iter().map(find).collect()
}

/// Somebody's play of each case of a set.
pub(crate) async fn results(reader: &mut Reader, person: &str, set: &OpenSet) -> Result<Vec<Option<Play>>> {
    among(&reader.plays(person).await?, set)
}

pub(super) fn stages(set: &OpenSet, plays: &[Option<Play>]) -> Vec<PlayStage> {
    PlayStage::of_each(plays, set.home.kind == SetKind::Weekly)
}

pub(super) fn begun(set: &OpenSet, case: &str) -> StoredPlay {
    StoredPlay {
        case_id: case.into(),
        set_id: set.home.id.clone(),
        started_at: now(),
        ..StoredPlay::default()
    }
}

/// Whether it was locked. It is not if they have called this case before.
pub(crate) async fn lock_first_guess(
    update: &mut Update,
    person: &str,
    set: &OpenSet,
    case: &SetCase,
    guess: Prediction,
) -> Result<bool> {
    if update.play(person, &case.id).await?.is_some() {
        return Ok(false);
    }
    let is_reputable = set.home.kind.is_public() && set.home.curator.as_deref() != Some(person);
    let play = StoredPlay { first_guess: stored_call(guess), is_reputable, ..begun(set, &case.id) };
    update.put_play(person, &play).await.map(|()| true)
}

/// Whether it was locked, and so scored. It is not if they have predicted this case before.
pub(crate) async fn lock_prediction(
    update: &mut Update,
    person: &str,
    set: &OpenSet,
    case: &SetCase,
    prediction: Prediction,
) -> Result<bool> {
    let mut play = update.play(person, &case.id).await?.unwrap_or_else(|| begun(set, &case.id));
    if play.prediction.is_some() {
        return Ok(false);
    }
    let (origin, unranked) = match set.home.kind {
        _ if set.home.curator.as_deref() == Some(person) => (AttemptOrigin::Set, Some(Unranked::Seen)),
        SetKind::Weekly | SetKind::Themed => (AttemptOrigin::Set, None),
        SetKind::Class => (AttemptOrigin::Set, Some(Unranked::Practice)),
        SetKind::Friend => (AttemptOrigin::Friend, Some(Unranked::Practice)),
        SetKind::Community => (AttemptOrigin::Community, Some(Unranked::Practice)),
    };
    let attempt = game::Play {
        person,
        subject: &case.subject,
        origin,
        claim: &case.text,
        language: case.language,
        first_guess: play_of(&play)?.first_guess,
        prediction,
        truth: case.answer,
        topic: case.topic,
        techniques: game::techniques_of(&recording(update, case).await?.flags()),
        is_cited: false,
        unranked,
        invited_by: set.maker.as_deref().filter(|maker| set.kind == SetKind::Friend && *maker != person),
    };
    play.was_seen = game::score(update, attempt).await?.unranked == Some(Unranked::Seen);
    (play.prediction, play.answer) = (stored_call(prediction), case.answer.map(|answer| answer.to_string()));
    update.put_play(person, &play).await?;
    settle_reputation(update, person).await.map(|()| true)
}

/// Whether it keeps reputation from being settled.
pub(super) fn is_unsettled(play: &StoredPlay) -> bool {
    play.is_reputable && play.prediction.is_none()
}

/// Works out somebody's reputation from sets. While a case is begun and not finished it stays as it is: otherwise
/// they could walk away from each first guess that the jury's leans show to be wrong.
pub(crate) async fn settle_reputation(update: &mut Update, person: &str) -> Result<()> {
    let plays = update.plays(person).await?;
    if plays.iter().any(is_unsettled) {
        return Ok(());
    }
    let mut guesses = Vec::new();
    for play in plays.iter().filter(|play| play.is_reputable) {
        if let (Some((guess, _)), Some(answer)) = (&play.first_guess, &play.answer) {
            guesses.push(Judged { guess: named(guess)?, answer: named(answer)?, was_seen: play.was_seen });
        }
    }
    if guesses.is_empty() {
        return Ok(());
    }
    put_reputation(update, person, reputation(&guesses)).await
}

/// Before a guest signs in to an account that exists. Otherwise it could gather the plays of its luckiest guests.
pub(crate) async fn forfeit_reputation(update: &mut Update, guest: &str) -> Result<()> {
    update.discount_plays(guest).await?;
    match update.reputation(guest).await? {
        0 => Ok(()),
        _ => put_reputation(update, guest, 0).await,
    }
}

async fn put_reputation(update: &mut Update, person: &str, amount: i64) -> Result<()> {
    let entry = StoredReputation { subject: REPUTATION.into(), reason: "set".into(), amount, at: now() };
    update.put_reputation(person, &entry).await
}

async fn shown(reader: &mut Reader, caller: &Caller, set: &OpenSet, place: usize) -> Result<SetPlay> {
    let (plays, case) = (among(&hub::own_plays(reader, caller).await?, set)?, &set.cases[place]);
    let (stage, prediction) = (stages(set, &plays)[place], plays[place].and_then(|play| play.prediction));
    let (mut award, mut weak_spots) = (None, Vec::new());
    if let Some(person) = caller.person.as_ref().filter(|_| stage == PlayStage::Done) {
        let recorded = recording(reader, case).await?;
        let verdict =
            case.answer.map(|answer| if answer == Guess::Real { Verdict::True } else { Verdict::False });
        let played = recorded.report().map(|it| ClaimReport { verdict, prediction, topic: case.topic, ..it });
        let techniques = game::techniques_of(&recorded.flags());
        award = game::award(reader, &person.id, &case.subject).await?;
        weak_spots = game::spots_on(reader, &person.id, played.as_slice(), &techniques).await?;
    }
    let trial = recorded_trial(reader, set, case, stage).await?.with_prediction(prediction);
    Ok(SetPlay { trial, award, weak_spots, set: hub::view(reader, caller, set).await? })
}

impl Service {
    /// A case of a set, as far as the caller has come with it.
    pub async fn set_play(
        &self,
        caller: &Caller,
        id: &str,
        case: &str,
        language: Language,
    ) -> Result<SetPlay> {
        let reader = &mut self.parts.store.read().await?;
        let set = open_set(reader, id, language).await?;
        shown(reader, caller, &set, set.place(case)?).await
    }

    /// Locks the call that a case takes at the stage `due`: a first guess, or a prediction.
    pub async fn call_set_case(
        &self,
        caller: &Caller,
        (id, case): (&str, &str),
        language: Language,
        due: PlayStage,
        SetCall { verdict, confidence }: SetCall,
    ) -> Result<SetPlay> {
        let (person, call) = (&caller.player()?.id, Prediction { verdict, confidence });
        let mut update = self.parts.store.update().await?;
        let set = open_set(&mut update, id, language).await?;
        let place = set.place(case)?;
        let case = &set.cases[place];
        if classes::is_hearing(&mut update, person, &case.id).await? {
            return Err(Error::conflict("Your class is hearing this case now. Make your call there."));
        }
        match (due, stages(&set, &results(&mut update, person, &set).await?)[place]) {
            (PlayStage::Guess, PlayStage::Guess) => {
                lock_first_guess(&mut update, person, &set, case, call).await?
            }
            (PlayStage::Guess, _) => {
                return Err(Error::conflict("Your first guess is locked, and cannot be changed."));
            }
            (_, PlayStage::Predict) => lock_prediction(&mut update, person, &set, case, call).await?,
            (_, PlayStage::Guess) => {
                return Err(Error::conflict("Lock your first guess before you predict."));
            }
            (_, PlayStage::Wait) => {
                return Err(Error::conflict(
                    "A weekly set takes a first guess on each of its cases before any prediction.",
                ));
            }
            (_, PlayStage::Done) => {
                return Err(Error::conflict("Your prediction is locked, and cannot be changed."));
            }
        };
        friends::join(&mut update, &set, person).await?;
        update.commit().await?;
        shown(&mut self.parts.store.read().await?, caller, &set, place).await
    }
}

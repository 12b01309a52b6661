//! The game in a live case. It follows the court's events in the write that stores them, so a trial scores when
//! it ends, and once.

use assize_community::{
    PersonKind,
    game::{Attempt, AttemptOrigin, Unranked, WeakSpot, truth_of},
};
use assize_court::{EffectId, Event, cited_ids};
use assize_record::{
    ClaimId, ClaimReport, Error, ErrorCode, Exhibit, ExhibitId, Finder, Guess, Matter, MoveKind, Prediction,
    Result, Technique, Topic, sha256_hex,
};
use assize_store::{CaseChange, StoredCase};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Award, award_in, claims, enter, fingerprint, history, impact, spots_in, subject_of};
use crate::{
    Caller, CaseView, PredictionRequest, Service,
    caller::no_such_case,
    docket::Entry,
    edit::Edit,
    events::Notice,
    request::CaseRequest,
    state::{Awaiting, Pause, State, in_seconds, now, time},
};

/// The first guess is no effect of the court's, whose stages count from 1.
const NO_EFFECT: EffectId = EffectId { stage: 0, index: 0 };

/// What the game keeps in a case's state.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Playing {
    /// Who began the case, or last made a call in it.
    person: Option<String>,
    asks_first_guess: bool,
    has_own_evidence: bool,
    pub techniques: Vec<Technique>,
    trial: Option<Trial>,
    /// The claims that were scored.
    scored: Vec<ClaimId>,
    /// The fingerprints of the claims that were found true or false. Whoever has the case knows these answers.
    pub answered: Vec<String>,
}

/// The trial under way.
#[derive(Debug, Serialize, Deserialize)]
struct Trial {
    claim_id: ClaimId,
    fingerprint: String,
    topic: Topic,
    first_guess: Option<Prediction>,
    prediction: Option<Prediction>,
    /// Whether the person has been shown anything of it.
    is_met: bool,
    /// Settled when the prediction is locked, so that nobody can unrank a call that is going badly.
    was_seen: bool,
    /// What each ballot so far found.
    ballots: Vec<Option<Guess>>,
}

/// What one trial of a case won.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClaimAward {
    claim_id: ClaimId,
    #[serde(flatten)]
    award: Award,
}

impl Playing {
    pub fn new(caller: &Caller, request: &CaseRequest) -> Self {
        Self {
            person: caller.person.as_ref().map(|person| person.id.clone()),
            asks_first_guess: request.first_guess == Some(true),
            has_own_evidence: request.evidence.is_some(),
            ..Self::default()
        }
    }

    /// Whoever makes the call is the player: they may have signed in since the case began, or been sent its link.
    pub fn called_by(&mut self, caller: &Caller) {
        self.person = caller.person.as_ref().map(|person| person.id.clone());
    }
}

/// The id of a stored case's report. It is known from the start, and gives access to nothing.
pub(crate) fn report_id(case: &str) -> String {
    sha256_hex(&format!("report of {case}"))[..32].to_owned()
}

/// Whether a ballot cites what the person handed in, or an exhibit that only their question brought up.
fn is_cited(report: &ClaimReport) -> bool {
    let steps = || report.transcript.iter().flat_map(|argument| &argument.moves);
    let is_theirs = |id: ExhibitId| {
        report.exhibit(id).is_some_and(|exhibit| exhibit.found_by == Finder::Person)
            || steps().find(|step| step.cites.contains(&id)).is_some_and(|step| step.kind == MoveKind::Answer)
    };
    let mut ballots = report.ballots.iter().filter(|ballot| !ballot.set_aside);
    !report.interventions.is_empty()
        && ballots.any(|ballot| {
            let in_reasons = ballot.reasons.iter().flat_map(|reason| cited_ids(reason));
            in_reasons.chain(ballot.decisive_exhibit).any(is_theirs)
        })
}

/// Whether nothing but what was handed in takes the verdict's side.
fn rests_on_own_evidence(report: &ClaimReport) -> bool {
    let side = report.verdict.and_then(|verdict| verdict.stance());
    let is_independent = |exhibit: &Exhibit| Some(exhibit.stance) == side && !exhibit.source.supplied;
    report.exhibits.iter().any(|exhibit| exhibit.source.supplied)
        && !report.exhibits.iter().any(is_independent)
}

/// The player, unless they are banned or deleted. The change is then as exclusive as any other of the game.
async fn player(change: &mut CaseChange, playing: &Playing) -> Result<Option<String>> {
    let Some(id) = &playing.person else { return Ok(None) };
    change.exclude_others().await?;
    let person = change.person(id).await?.filter(|person| person.banned_at.is_none());
    Ok(person.filter(|person| person.kind != PersonKind::Deleted.as_str()).map(|person| person.id))
}

/// Ends the trial under way, by its report or, where there will be none, by the ballots that were shown.
pub(crate) async fn settle(
    change: &mut CaseChange,
    playing: &mut Playing,
    report: Option<&ClaimReport>,
) -> Result<()> {
    let Some(trial) = playing.trial.take() else { return Ok(()) };
    let has_majority = |side: &Guess| {
        2 * trial.ballots.iter().filter(|ballot| **ballot == Some(*side)).count() > trial.ballots.len()
    };
    let truth = match report {
        Some(ClaimReport { verdict: Some(verdict), .. }) => truth_of(*verdict),
        None if !trial.ballots.is_empty() => Guess::ALL.iter().copied().find(has_majority),
        _ => return Ok(()),
    };
    playing.answered.extend(truth.map(|_| trial.fingerprint.clone()));
    let Some(person) = player(change, playing).await? else { return Ok(()) };
    if trial.is_met || truth.is_some() {
        claims::meet(change, &person, &trial.fingerprint, "").await?;
    }
    // Ballots alone win nothing: they may rest on the person's own evidence, or fall short of a verdict.
    let scores = |call: &Prediction| report.is_some() || truth.is_some_and(|truth| truth != call.verdict);
    let Some(prediction) = trial.prediction.filter(scores) else { return Ok(()) };
    let is_own = playing.has_own_evidence || report.is_some_and(rests_on_own_evidence);
    let attempt = Attempt {
        subject: subject_of(&report_id(&change.case.id), trial.claim_id),
        claim: trial.fingerprint,
        origin: AttemptOrigin::Own,
        first_guess: trial.first_guess,
        prediction,
        truth,
        topic: trial.topic,
        techniques: playing.techniques.clone(),
        is_cited: report.is_some_and(is_cited),
        unranked: trial.was_seen.then_some(Unranked::Seen).or(is_own.then_some(Unranked::OwnEvidence)),
        at: time(now()),
    };
    playing.scored.push(trial.claim_id);
    enter(change, &person, attempt).await.map(drop)
}

/// Follows an event of the trial under way.
async fn hear(change: &mut CaseChange, playing: &mut Playing, event: &Event) -> Result<()> {
    let Some(trial) = &playing.trial else { return Ok(()) };
    let needs_player = match event {
        Event::Admitted { exhibits, .. } => !trial.is_met && !exhibits.is_empty(),
        Event::PredictionLocked { prediction } => prediction.is_some(),
        _ => false,
    };
    let person = if needs_player { player(change, playing).await? } else { None };
    let Some(trial) = &mut playing.trial else { return Ok(()) };
    let subject = subject_of(&report_id(&change.case.id), trial.claim_id);
    match (event, person) {
        (Event::Admitted { .. }, Some(person)) => {
            claims::meet(change, &person, &trial.fingerprint, &subject).await?;
            trial.is_met = true;
        }
        (Event::PredictionLocked { prediction }, Some(person)) => {
            trial.was_seen = claims::has_met(change, &person, &trial.fingerprint, &subject).await?;
            trial.prediction = *prediction;
        }
        (Event::Ballot { ballot }, _) => {
            trial.ballots.push(truth_of(ballot.verdict).filter(|_| !ballot.set_aside))
        }
        _ => {}
    }
    Ok(())
}

impl State {
    pub(crate) fn awaits_first_guess(&self) -> Option<Pause> {
        self.pause.map(|(_, pause)| pause).filter(|pause| pause.awaiting == Awaiting::FirstGuess)
    }
}

impl Edit {
    /// Lets the game follow events that this edit has just shown.
    pub(crate) async fn play(&mut self, events: &[Event], pause_seconds: u32) -> Result<()> {
        let (change, playing, mut has_opened) = (&mut self.change, &mut self.state.playing, false);
        for event in events {
            match event {
                Event::Opened { opening } => {
                    playing.asks_first_guess &= matches!(opening.submission.matter, Matter::Claims(_));
                }
                Event::TrialOpened { claim, .. } => {
                    has_opened = true;
                    playing.trial = Some(Trial {
                        claim_id: claim.id,
                        fingerprint: fingerprint(&claim.text, claim.language),
                        topic: claim.topic,
                        first_guess: None,
                        prediction: None,
                        is_met: false,
                        was_seen: false,
                        ballots: Vec::new(),
                    });
                }
                Event::Concluded { report } => {
                    if let Some(verdict) = report.verdict {
                        change.exclude_others().await?;
                        impact::count_verdict(change, verdict).await?;
                    }
                    settle(change, playing, Some(report.as_ref())).await?;
                }
                Event::Purged => playing.trial = None,
                event => hear(change, playing, event).await?,
            }
        }
        let asked = playing.trial.as_ref().filter(|_| has_opened && playing.asks_first_guess);
        if let Some(claim_id) = asked.map(|trial| trial.claim_id) {
            let deadline = time(in_seconds(pause_seconds));
            self.pause(NO_EFFECT, Pause { awaiting: Awaiting::FirstGuess, claim_id, round: None, deadline });
        }
        Ok(())
    }

    fn lock_first_guess(&mut self, claim_id: ClaimId, guess: Option<Prediction>) {
        if let Some(trial) = &mut self.state.playing.trial {
            trial.first_guess = guess;
        }
        self.state.pause = None;
        self.show(&Notice::FirstGuessLocked { claim_id, guess });
    }
}

impl Service {
    /// Locks the person's first guess, or goes on with none.
    pub async fn guess_first(
        &self,
        caller: &Caller,
        key: &str,
        call: Option<PredictionRequest>,
    ) -> Result<CaseView> {
        let mut edit = self.edit(&self.find(caller, key).await?.id).await?;
        let meant = call.as_ref().and_then(|call| call.claim_id);
        let Some(pause) =
            edit.state.awaits_first_guess().filter(|it| meant.is_none_or(|id| id == it.claim_id))
        else {
            let message =
                "The court is not waiting for that first guess. It takes one, before any evidence is shown.";
            return Err(Error::new(ErrorCode::Conflict, message));
        };
        edit.state.playing.called_by(caller);
        edit.lock_first_guess(pause.claim_id, call.map(Prediction::from));
        self.view(caller, edit.commit().await?).await
    }

    /// Waits until the first guess is locked, or its deadline has come.
    pub(crate) async fn await_first_guess(&self, entry: &Entry) -> Result<()> {
        loop {
            let case = self.parts.store.case(&entry.id).await?.ok_or_else(no_such_case)?;
            let Some(pause) = State::of(&case)?.awaits_first_guess() else { return Ok(()) };
            if !pause.time_left().is_zero() {
                entry.await_change(pause.time_left()).await?;
                continue;
            }
            let mut edit = self.edit_for(entry).await?;
            if edit.state.awaits_first_guess().is_some_and(|it| it.deadline == pause.deadline) {
                edit.lock_first_guess(pause.claim_id, None);
                edit.commit().await?;
            }
        }
    }

    /// What the caller won in a case, and those of their weak spots that the case bears on.
    pub(crate) async fn winnings(
        &self,
        caller: &Caller,
        case: &StoredCase,
        playing: &Playing,
        claims: &[ClaimReport],
    ) -> Result<(Vec<ClaimAward>, Vec<WeakSpot>)> {
        let Some(person) =
            caller.person.as_ref().filter(|_| !(playing.scored.is_empty() && claims.is_empty()))
        else {
            return Ok(Default::default());
        };
        let history = history::load(&mut self.parts.store.read().await?, &person.id).await?;
        let won = |&claim_id: &ClaimId| {
            let award = award_in(&history, &subject_of(&report_id(&case.id), claim_id))?;
            Some(ClaimAward { claim_id, award })
        };
        let spots = spots_in(&history, claims, &playing.techniques);
        Ok((playing.scored.iter().filter_map(won).collect(), spots))
    }
}

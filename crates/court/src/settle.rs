//! Turns the returns of a finished stage into events, one at a time and in the order of their ids.
//!
//! A return may cause several events. Each but the last is skipped once the state holds it, which
//! is what lets a log be cut between any two.

use assize_record::{Absence, Advice, Ballot, Error, Finder, Intervention, Matter, Warning};

use crate::{Case, Discovery, Event, Notes, Outcome, Pass, Task, Vetting, debate, ruling, state::Trial};

impl Case {
    pub(crate) fn settle(&self, trial: &Trial) -> Option<Event> {
        let index = trial.stage.settled;
        let (task, result) = (trial.stage.tasks.get(index)?, trial.stage.returns.get(&index)?);
        if let Some(warning) = result.warnings.iter().find(|warning| !self.warnings.contains(warning)) {
            return Some(Event::Warned { warning: warning.clone() });
        }
        Some(match (task, &result.outcome) {
            (Task::Vote { reserve, .. }, _) => self.unseal(trial, *reserve, index),
            (_, Outcome::Failed(error)) => self.seat_failed(trial, task, error),
            (_, Outcome::Found(discovery)) => self.file(trial, task, discovery),
            (Task::Argue { side, round, closing }, Outcome::Spoke(speech)) => {
                let view = self.advocate_view(trial, *side, *round, *closing);
                Event::Argued { argument: debate::argument(&view, speech) }
            }
            (Task::Score { argument }, Outcome::Scored(marks)) => {
                Event::Scored { argument: *argument, rubric: debate::rubric(trial, *argument, *marks) }
            }
            (Task::TakeNotes { juror, argument }, Outcome::Noted(notes)) => {
                noted(trial, juror, *argument, notes)
            }
            (Task::AwaitIntervention { round }, Outcome::Intervened(intervention)) => Event::Intervened {
                intervention: Intervention { after_round: *round, ..intervention.clone() },
            },
            (_, Outcome::Predicted(prediction)) => Event::PredictionLocked { prediction: *prediction },
            (_, Outcome::SummedUp(summing)) => self.decided(trial, summing),
            (_, Outcome::Answered(reply)) => self.answered(trial, reply),
            _ => Event::Skipped,
        })
    }

    fn seat_failed(&self, trial: &Trial, task: &Task, error: &Error) -> Event {
        let warn_once = |code, message| {
            let warning = Warning { claim_id: Some(trial.claim.id), ..Warning::new(code, message) };
            if self.warnings.contains(&warning) { Event::Skipped } else { Event::Warned { warning } }
        };
        match task {
            Task::TakeNotes { juror, .. } => warn_once("NOTES_MISSED", format!("{juror}: {error}")),
            Task::Examine { .. } => warn_once("EVIDENCE_UNREADABLE", error.message.clone()),
            Task::AwaitIntervention { .. } => Event::Skipped,
            Task::AwaitPrediction => Event::PredictionLocked { prediction: None },
            _ if matches!(self.opening.submission.matter, Matter::Question(_)) => {
                Event::Failed { error: error.clone() }
            }
            _ => self.failed(trial, error),
        }
    }

    fn file(&self, trial: &Trial, task: &Task, discovery: &Discovery) -> Event {
        let (by, subject) = match task {
            Task::Research { side, .. } => ((*side).into(), None),
            Task::Examine { .. } => (Finder::Person, None),
            Task::Investigate { pass: Pass::Question(subject) } => (Finder::Investigator, subject.as_deref()),
            _ => (Finder::Investigator, None),
        };
        let logged =
            |search: &&_| trial.searches.iter().any(|(who, earlier)| *who == by && earlier == *search);
        if let Some(search) = discovery.searches.iter().find(|search| !logged(search)) {
            return Event::Searched { by, search: search.clone() };
        }
        if let (Task::Investigate { pass: Pass::Specialist }, Some((speaker, points)), None) =
            (task, &discovery.advice, &trial.advice)
        {
            let vetted = Vetting::new(&self.public_record(trial), &[], speaker.seat).speech(points);
            return Event::Advised {
                advice: Advice { text: vetted.text(), speaker: speaker.clone(), struck: vetted.struck },
            };
        }
        Event::Filed { by, exhibits: self.admit(trial, by, subject, &discovery.finds) }
    }

    /// A ballot is opened only when all are cast, and only if a majority of the jury answered.
    fn unseal(&self, trial: &Trial, reserve: bool, index: usize) -> Event {
        let jury = self.jury(trial, reserve);
        let record = self.public_record(trial);
        let cast = trial.stage.returns.iter().filter_map(|(at, result)| match &result.outcome {
            Outcome::Voted(vote) => Some((*at, ruling::ballot(&record, jury.get(*at)?, vote))),
            _ => None,
        });
        let (places, ballots): (Vec<usize>, Vec<Ballot>) = cast.unzip();
        match (&trial.stage.returns[&index].outcome, places.iter().position(|at| *at == index)) {
            (Outcome::Failed(error), _) => Event::JurorAbsent {
                absence: Absence { juror: jury[index].name.clone(), reason: error.message.clone() },
            },
            (_, Some(at)) if ballots.len() * 2 > jury.len() => {
                let verdict = ruling::rule(&record.exhibits, &ballots).verdict;
                let ballot = &ballots[at];
                let dissent = (ballot.verdict != verdict).then(|| self.words().dissent(ballot));
                Event::Ballot { ballot: Ballot { dissent, ..ballot.clone() } }
            }
            _ => Event::Skipped,
        }
    }
}

fn noted(trial: &Trial, juror: &str, argument: usize, notes: &Notes) -> Event {
    let (juror, lean) = (juror.to_owned(), notes.lean.min(100));
    if trial.leans.contains(&(juror.clone(), argument)) {
        Event::Noted { juror, notes: Notes { lean, ..notes.clone() } }
    } else {
        Event::Leaned { juror, argument, lean }
    }
}

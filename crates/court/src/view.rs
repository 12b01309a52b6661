//! What each seat may read. A seat gets one of these and never the record itself.
//!
//! | Part of the record | Read by |
//! |---|---|
//! | The investigator's finds, the transcript | everybody; a juror's notes, only exhibits presented |
//! | A side's research | that side, until it is presented or disclosed |
//! | A juror's notes | that juror |
//! | Ballots | the judge, once all are cast |

use assize_record::{
    Advice, Argument, Ballot, Claim, Depth, Exhibit, ExhibitId, Finder, Intervention, InterventionKind,
    Language, Matter, Personality, Search, Side,
};
use serde::Serialize;

use crate::{Case, Effect, EffectId, Notes, Pass, Ruling, Task, Work, ruling, state::Trial};

/// The part of a trial that is open to all.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PublicRecord {
    /// The claim on trial, or the question.
    pub claim: Claim,
    /// For a comparison, the things compared.
    pub subjects: Vec<String>,
    /// The language in which seats speak.
    pub language: Language,
    /// The trial's present depth.
    pub depth: Depth,
    /// The admitted exhibits.
    pub exhibits: Vec<Exhibit>,
    /// The specialist's word.
    pub advice: Option<Advice>,
    /// The arguments so far.
    pub transcript: Vec<Argument>,
    /// The person's turns so far, without passes.
    pub interventions: Vec<Intervention>,
}

impl PublicRecord {
    /// The admitted exhibit with this id.
    pub fn exhibit(&self, id: ExhibitId) -> Option<&Exhibit> {
        self.exhibits.iter().find(|exhibit| exhibit.id == id)
    }
}

/// The investigator's view.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct InvestigatorView {
    /// What is public.
    pub record: PublicRecord,
    /// Which search this is.
    pub pass: Pass,
    /// Its own earlier searches.
    pub searches: Vec<Search>,
}

/// An advocate's view.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct AdvocateView {
    /// What is public.
    pub record: PublicRecord,
    /// Its side.
    pub side: Side,
    /// Its tone.
    pub personality: Personality,
    /// The round that it prepares or speaks in.
    pub round: u8,
    /// Whether it is giving its closing statement.
    pub closing: bool,
    /// Its own finds that are not yet public.
    pub held: Vec<Exhibit>,
    /// What it asked to search for in its last turn.
    pub wants: Option<String>,
    /// What the person put to it, which it must answer first.
    pub put_to_it: Option<Intervention>,
}

impl AdvocateView {
    /// Every exhibit that this side may cite.
    pub fn exhibits(&self) -> impl Iterator<Item = &Exhibit> + Clone {
        self.record.exhibits.iter().chain(&self.held)
    }
}

/// A juror's view.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct JurorView {
    /// What is public. For notes, it ends at the argument noted and holds only exhibits presented.
    pub record: PublicRecord,
    /// The juror's name.
    pub juror: String,
    /// Its own notes.
    pub notes: Option<Notes>,
    /// The side that it reads first. Half of the jury starts with each.
    pub reads_first: Side,
}

/// The judge's view.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct JudgeView {
    /// What is public.
    pub record: PublicRecord,
    /// The ballots.
    pub ballots: Vec<Ballot>,
    /// What the fixed rule makes of them.
    pub ruling: Ruling,
}

impl Case {
    /// The effects now due, in the order of their ids.
    pub fn pending(&self) -> Vec<Effect> {
        let Some(trial) = &self.trial else { return Vec::new() };
        let due = trial
            .stage
            .tasks
            .iter()
            .enumerate()
            .filter(|(index, _)| !trial.stage.returns.contains_key(index));
        due.map(|(index, task)| Effect {
            id: EffectId { stage: self.stages, index },
            work: self.work(trial, task),
        })
        .collect()
    }

    pub(crate) fn public_record(&self, trial: &Trial) -> PublicRecord {
        let subjects = match &self.opening.submission.matter {
            Matter::Question(question) => question.subjects.clone(),
            Matter::Claims(_) => Vec::new(),
        };
        PublicRecord {
            claim: trial.claim.clone(),
            subjects,
            language: self.opening.settings.language,
            depth: trial.depth,
            exhibits: trial.public_exhibits().cloned().collect(),
            advice: trial.advice.clone(),
            transcript: trial.transcript.clone(),
            interventions: trial
                .interventions
                .iter()
                .filter(|i| i.kind != InterventionKind::Pass)
                .cloned()
                .collect(),
        }
    }

    pub(crate) fn advocate_view(&self, trial: &Trial, side: Side, round: u8, closing: bool) -> AdvocateView {
        let record = self.public_record(trial);
        let held =
            trial.entries.values().filter(|entry| !entry.public && entry.holders.contains(&side.into()));
        let put_to_it = record.interventions.last().filter(|intervention| {
            !closing && intervention.after_round + 1 == round && intervention.to.is_none_or(|to| to == side)
        });
        AdvocateView {
            // Where both sides hold one passage, neither may learn that from who found it.
            held: held.map(|entry| Exhibit { found_by: side.into(), ..entry.exhibit.clone() }).collect(),
            put_to_it: put_to_it.cloned(),
            wants: trial.wants.get(&side).cloned(),
            personality: self.opening.settings.personality(side),
            record,
            side,
            round,
            closing,
        }
    }

    fn juror_view(&self, trial: &Trial, juror: &str, reserve: bool, record: PublicRecord) -> JurorView {
        let place = self.jury(trial, reserve).iter().position(|seated| seated.name == juror).unwrap_or(0);
        let reads_first = if place % 2 == 0 { Side::Prosecution } else { Side::Defence };
        JurorView { record, juror: juror.to_owned(), notes: trial.notes.get(juror).cloned(), reads_first }
    }

    /// The record as it stood when an argument ended, with the exhibits presented by then.
    fn record_up_to(&self, trial: &Trial, argument: usize) -> PublicRecord {
        let mut record = self.public_record(trial);
        record.transcript.truncate(argument + 1);
        let PublicRecord { exhibits, transcript, .. } = &mut record;
        exhibits
            .retain(|e| e.found_by == Finder::Person || transcript.iter().any(|a| a.cites.contains(&e.id)));
        record
    }

    fn work(&self, trial: &Trial, task: &Task) -> Work {
        let record = || self.public_record(trial);
        match task {
            Task::Investigate { pass } => {
                let own = trial.searches.iter().filter(|(by, _)| *by == Finder::Investigator);
                let searches = own.map(|(_, search)| search.clone()).collect();
                Work::Investigate(InvestigatorView { record: record(), pass: pass.clone(), searches })
            }
            Task::Research { side, round } => Work::Research(self.advocate_view(trial, *side, *round, false)),
            Task::Argue { side, round, closing } => {
                Work::Argue(self.advocate_view(trial, *side, *round, *closing))
            }
            Task::Score { argument } => Work::Score(self.record_up_to(trial, *argument)),
            Task::TakeNotes { juror, argument } => {
                Work::TakeNotes(self.juror_view(trial, juror, false, self.record_up_to(trial, *argument)))
            }
            Task::AwaitIntervention { .. } => Work::AwaitIntervention(record()),
            Task::Examine { intervention } => {
                Work::Examine(record(), trial.interventions[*intervention].text.clone())
            }
            Task::AwaitPrediction => Work::AwaitPrediction(record()),
            Task::Vote { juror, reserve } => Work::Vote(self.juror_view(trial, juror, *reserve, record())),
            Task::SumUp => {
                let record = record();
                let ruling = ruling::rule(&record.exhibits, &trial.ballots);
                Work::SumUp(JudgeView { record, ballots: trial.ballots.clone(), ruling })
            }
            Task::Answer => Work::Answer(record()),
        }
    }
}

//! The state of a case, and how each event changes it. No rule is applied here.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use assize_record::{
    Absence, Advice, Answer, Argument, Ballot, Claim, ClaimReport, Depth, Ending, Error, Exhibit, ExhibitId,
    Finder, Intervention, OriginId, Prediction, Search, Side, SourceText, Warning,
};
use assize_text::Fingerprint;

use crate::{Event, Notes, Opening, Outcome, Return, Task};

/// One submission, from its opening to its purge.
#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    pub(crate) opening: Opening,
    pub(crate) trial: Option<Trial>,
    /// How many stages have been called.
    pub(crate) stages: u32,
    pub(crate) exhibit_count: u32,
    /// By the hash of a source's text.
    pub(crate) origins: BTreeMap<String, OriginId>,
    /// By the hash of a source's text.
    pub(crate) texts: BTreeMap<String, (Arc<str>, Fingerprint)>,
    pub(crate) reports: Vec<ClaimReport>,
    pub(crate) answer: Option<Answer>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) failure: Option<Error>,
    pub(crate) purged: bool,
}

/// An exhibit and who may read it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub exhibit: Exhibit,
    pub holders: BTreeSet<Finder>,
    pub public: bool,
}

/// The effects called together, and those that have returned.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Stage {
    pub tasks: Vec<Task>,
    pub returns: BTreeMap<usize, Return>,
    pub settled: usize,
}

/// A trial's record. The investigator's and the advocates' parts are `entries`, by their holders.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Trial {
    pub claim: Claim,
    pub depth: Depth,
    pub may_deepen: bool,
    pub stage: Stage,
    /// Every task of this trial so far.
    pub called: Vec<Task>,
    pub entries: BTreeMap<ExhibitId, Entry>,
    pub searches: Vec<(Finder, Search)>,
    pub wants: BTreeMap<Side, String>,
    pub advice: Option<Advice>,
    pub transcript: Vec<Argument>,
    pub interventions: Vec<Intervention>,
    pub notes: BTreeMap<String, Notes>,
    pub leans: BTreeSet<(String, usize)>,
    pub ended: Option<Ending>,
    /// The round after which the trial last went deeper.
    pub deepened_after: u8,
    pub prediction: Option<Prediction>,
    pub ballots: Vec<Ballot>,
    pub absent: Vec<Absence>,
}

impl Trial {
    fn new(claim: Claim, depth: Depth, may_deepen: bool) -> Self {
        Self {
            claim,
            depth,
            may_deepen,
            stage: Stage::default(),
            called: Vec::new(),
            entries: BTreeMap::new(),
            searches: Vec::new(),
            wants: BTreeMap::new(),
            advice: None,
            transcript: Vec::new(),
            interventions: Vec::new(),
            notes: BTreeMap::new(),
            leans: BTreeSet::new(),
            ended: None,
            deepened_after: 0,
            prediction: None,
            ballots: Vec::new(),
            absent: Vec::new(),
        }
    }

    pub fn public_exhibits(&self) -> impl Iterator<Item = &Exhibit> {
        self.entries.values().filter(|entry| entry.public).map(|entry| &entry.exhibit)
    }

    /// The last round in which anybody spoke.
    pub fn round(&self) -> u8 {
        self.transcript.last().map_or(0, |argument| argument.round)
    }

    fn apply(&mut self, event: &Event) {
        match event {
            Event::Called { tasks } => {
                self.called.extend(tasks.iter().cloned());
                self.stage = Stage { tasks: tasks.clone(), ..Stage::default() };
            }
            Event::Returned { effect, result } => {
                if let (Outcome::Spoke(speech), Some(Task::Argue { side, .. })) =
                    (&result.outcome, self.stage.tasks.get(effect.index))
                {
                    self.wants.remove(side);
                    self.wants.extend(speech.wants.clone().map(|wants| (*side, wants)));
                }
                self.stage.returns.insert(effect.index, (**result).clone());
            }
            Event::Searched { by, search } => self.searches.push((*by, search.clone())),
            Event::Filed { by, exhibits } => {
                for exhibit in exhibits {
                    let new = || Entry { exhibit: exhibit.clone(), holders: BTreeSet::new(), public: false };
                    self.entries.entry(exhibit.id).or_insert_with(new).holders.insert(*by);
                }
            }
            Event::Admitted { exhibits, .. } => {
                for exhibit in exhibits {
                    self.entries.entry(exhibit.id).and_modify(|entry| entry.public = true);
                }
            }
            Event::Advised { advice } => self.advice = Some(advice.clone()),
            Event::Argued { argument } => self.transcript.push(argument.clone()),
            Event::Scored { argument, rubric } => {
                if let Some(argument) = self.transcript.get_mut(*argument) {
                    argument.rubric = Some(*rubric);
                }
            }
            Event::Leaned { juror, argument, .. } => drop(self.leans.insert((juror.clone(), *argument))),
            Event::Noted { juror, notes } => drop(self.notes.insert(juror.clone(), notes.clone())),
            Event::Intervened { intervention } => self.interventions.push(intervention.clone()),
            Event::DebateEnded { reason } => self.ended = Some(*reason),
            Event::Deepened { depth } => {
                self.depth = *depth;
                self.ended = None;
                self.deepened_after = self.round();
            }
            Event::PredictionLocked { prediction } => self.prediction = *prediction,
            Event::Ballot { ballot } => self.ballots.push(ballot.clone()),
            Event::JurorAbsent { absence } => self.absent.push(absence.clone()),
            _ => {}
        }
        self.stage.settled += usize::from(event.settles());
    }
}

impl Case {
    /// A new case and the first event of its log. Go on with [`Input::Resume`](crate::Input::Resume).
    pub fn open(opening: Opening) -> (Self, Event) {
        (Self::new(opening.clone()), Event::Opened { opening: Box::new(opening) })
    }

    /// The case that a log describes, or `None` if the log does not begin with an opening.
    pub fn replay(log: &[Event]) -> Option<Self> {
        let (Event::Opened { opening }, rest) = log.split_first()? else { return None };
        let mut case = Self::new((**opening).clone());
        rest.iter().for_each(|event| case.apply(event));
        Some(case)
    }

    fn new(opening: Opening) -> Self {
        Self {
            opening,
            trial: None,
            stages: 0,
            exhibit_count: 0,
            origins: BTreeMap::new(),
            texts: BTreeMap::new(),
            reports: Vec::new(),
            answer: None,
            warnings: Vec::new(),
            failure: None,
            purged: false,
        }
    }

    /// Folds one event into the state.
    pub fn apply(&mut self, event: &Event) {
        if let Some(trial) = &mut self.trial {
            trial.apply(event);
        }
        match event {
            Event::TrialOpened { claim, depth, may_deepen } => {
                self.trial = Some(Trial::new(claim.clone(), *depth, *may_deepen));
            }
            Event::Called { .. } => self.stages += 1,
            Event::Returned { result, .. } => {
                let Outcome::Found(discovery) = &result.outcome else { return };
                for document in discovery.finds.iter().map(|find| &find.passage.document) {
                    let kept = || (document.text.clone(), Fingerprint::of(&document.text));
                    self.texts.entry(assize_record::sha256_hex(&document.text)).or_insert_with(kept);
                }
            }
            Event::Filed { exhibits, .. } => {
                for exhibit in exhibits {
                    self.exhibit_count = self.exhibit_count.max(exhibit.id.0);
                    self.origins.insert(exhibit.source.sha256.clone(), exhibit.origin);
                }
            }
            Event::Warned { warning } => self.warnings.push(warning.clone()),
            Event::Concluded { report } => {
                self.trial = None;
                let at = self.reports.partition_point(|earlier| earlier.id < report.id);
                self.reports.insert(at, (**report).clone());
            }
            Event::Answered { answer } => {
                self.trial = None;
                self.answer = Some((**answer).clone());
            }
            Event::Failed { error } => {
                self.trial = None;
                self.reports.clear();
                self.answer = None;
                self.failure = Some(error.clone());
            }
            Event::Purged => {
                let cited: BTreeSet<_> = self.cited().map(|exhibit| exhibit.source.sha256.clone()).collect();
                self.texts.retain(|hash, _| cited.contains(hash));
                self.origins.clear();
                self.purged = true;
            }
            _ => {}
        }
    }

    fn cited(&self) -> impl Iterator<Item = &Exhibit> {
        let answered = self.answer.iter().flat_map(|answer| &answer.exhibits);
        self.reports.iter().flat_map(|report| &report.exhibits).chain(answered)
    }

    /// What was fixed when it opened.
    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    /// Whether the record is purged and nothing more can happen.
    pub fn is_over(&self) -> bool {
        self.purged
    }

    /// The claims concluded so far, in the order of the submission.
    pub fn claims(&self) -> &[ClaimReport] {
        &self.reports
    }

    /// The answer, once a question has one.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// Every warning so far.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Why the case as a whole failed, if it did.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// The text of each source that the report cites.
    pub fn cited_sources(&self) -> Vec<SourceText> {
        let keys: BTreeSet<_> =
            self.cited().map(|exhibit| (&exhibit.source.id, &exhibit.source.sha256)).collect();
        let with_text = keys.into_iter().filter_map(|(id, sha256)| {
            Some(SourceText {
                id: id.clone(),
                sha256: sha256.clone(),
                text: self.texts.get(sha256)?.0.clone(),
            })
        });
        with_text.collect()
    }
}

//! The order of business: what happens next, from the state alone.

use assize_record::{
    Claim, ClaimId, Depth, Error, Exhibit, Finder, Intervention, InterventionKind, Matter, Nature, Question,
    Result, Side, Span, Stance, Utterance,
};

use crate::{
    Case, EffectId, Event, Juror, Outcome, Pass, Return, Task, debate, jury_size, opening::Listing,
    precedent::precedent, round_limit, ruling, state::Trial,
};

/// The longest intervention, in characters.
const MAX_INTERVENTION: usize = 20_000;

/// What can move a case.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// Go on from where the log ends.
    Resume,
    /// An effect returned.
    Returned(EffectId, Box<Return>),
    /// End the case now, keeping nothing.
    Abandon(Error),
}

impl Case {
    /// Applies the events that an input causes, and gives them.
    ///
    /// A result for an effect that is no longer due causes none: the first result wins.
    pub fn advance(&mut self, input: Input) -> Result<Vec<Event>> {
        let mut next = match input {
            _ if self.purged => None,
            Input::Resume => self.next_event(),
            Input::Returned(effect, result) => self.accept(effect, result)?,
            Input::Abandon(error) => Some(Event::Failed { error }),
        };
        let mut events = Vec::new();
        while let Some(event) = next {
            self.apply(&event);
            events.push(event);
            next = self.next_event();
        }
        Ok(events)
    }

    fn accept(&self, effect: EffectId, result: Box<Return>) -> Result<Option<Event>> {
        let stage = self.trial.as_ref().map(|trial| &trial.stage).filter(|_| effect.stage == self.stages);
        let open = stage.filter(|stage| !stage.returns.contains_key(&effect.index));
        let Some(task) = open.and_then(|stage| stage.tasks.get(effect.index)) else { return Ok(None) };
        if !result.outcome.fits(task) {
            return Err(Error::conflict("The court is not waiting for that at this moment."));
        }
        if let Outcome::Intervened(intervention) = &result.outcome {
            check_intervention(intervention)?;
        }
        Ok(Some(Event::Returned { effect, result }))
    }

    fn next_event(&self) -> Option<Event> {
        if self.purged {
            return None;
        }
        let Some(trial) = &self.trial else { return Some(self.next_business()) };
        if trial.stage.returns.len() < trial.stage.tasks.len() {
            return None;
        }
        // Two openings are made at once, so neither side's exhibits are public until both have spoken.
        let event = self.settle(trial).or_else(|| admissions(trial, false));
        Some(event.unwrap_or_else(|| match &self.opening.submission.matter {
            Matter::Question(question) => self.next_in_inquiry(trial, question),
            Matter::Claims(_) => self.next_in_trial(trial),
        }))
    }

    /// Between trials: the next claim, or the purge.
    fn next_business(&self) -> Event {
        if self.failure.is_some() || self.answer.is_some() {
            return Event::Purged;
        }
        if let Some(warning) = self.unspoken_caveat() {
            return Event::Warned { warning };
        }
        if let Matter::Question(question) = &self.opening.submission.matter {
            let depth = self.opening.settings.depth.unwrap_or(Depth::Standard);
            return Event::TrialOpened { claim: self.as_claim(question), depth, may_deepen: false };
        }
        let concluded =
            |claim: &Claim| self.reports.binary_search_by_key(&claim.id, |report| report.id).is_ok();
        match self.opening.docket().into_iter().find(|(claim, _)| !concluded(claim)) {
            Some((claim, Listing::Trial { depth, may_deepen })) => {
                Event::TrialOpened { claim: claim.clone(), depth, may_deepen }
            }
            Some((claim, listing)) => self.not_tried(claim, listing),
            None => Event::Purged,
        }
    }

    fn as_claim(&self, question: &Question) -> Claim {
        let submission = &self.opening.submission;
        Claim {
            id: ClaimId(1),
            text: question.text.clone(),
            span: Span::whole(&submission.text),
            utterance: Utterance::default(),
            language: submission.language,
            nature: Nature::Fact,
            topic: question.topic,
            entities: Vec::new(),
            checkworthiness: 1.0,
            priority: 1.0,
            suggested_depth: Depth::Standard,
        }
    }

    fn next_in_inquiry(&self, trial: &Trial, question: &Question) -> Event {
        if trial.called.is_empty() {
            let subjects = question.subjects.iter().cloned().map(Some).chain([None]);
            return call(subjects.map(|subject| Task::Investigate { pass: Pass::Question(subject) }));
        }
        match self.nobody_asked(trial) {
            Some(error) => Event::Failed { error },
            None => call([Task::Answer]),
        }
    }

    fn next_in_trial(&self, trial: &Trial) -> Event {
        let once = |task: Task| (!trial.called.contains(&task)).then(|| call([task]));
        let investigate = |pass| once(Task::Investigate { pass });
        // A quick check is content with having found the claim's subject.
        let thin = || {
            trial
                .public_exhibits()
                .all(|exhibit| exhibit.stance == Stance::Neutral && trial.depth != Depth::Quick)
        };
        let deepened = trial.may_deepen && trial.depth > trial.claim.suggested_depth;
        let debates = trial.depth != Depth::Quick && (self.opening.settings.debate || deepened);
        let not_yet_argued = trial.transcript.is_empty();

        let predict = || self.opening.settings.interactive.then(|| once(Task::AwaitPrediction))?;
        // Only what the first search found can spare the trial. A later fact-check goes to the jury.
        let untried = trial
            .called
            .iter()
            .all(|task| matches!(task, Task::Investigate { pass: Pass::First } | Task::AwaitPrediction));
        if untried && precedent(trial.public_exhibits()).is_some() {
            return predict().unwrap_or_else(|| call([Task::SumUp]));
        }

        self.no_jury(trial)
            .map(|error| self.failed(trial, &error))
            .or_else(|| investigate(Pass::First))
            .or_else(|| self.nobody_asked(trial).map(|error| self.failed(trial, &error)))
            .or_else(|| (not_yet_argued && thin()).then(|| investigate(Pass::Second))?)
            .or_else(|| (trial.depth == Depth::Deep).then(|| investigate(Pass::Specialist))?)
            .or_else(|| self.review(trial))
            .or_else(|| (debates && trial.ended.is_none()).then(|| self.next_in_debate(trial)))
            .or_else(|| admissions(trial, true))
            .or_else(|| deepening(trial))
            .or_else(|| closing_statements(trial).filter(|_| debates))
            .or_else(predict)
            .or_else(|| self.balloting(trial))
            .unwrap_or_else(|| call([Task::SumUp]))
    }

    /// After each argument: its marks, and every juror's notes.
    fn review(&self, trial: &Trial) -> Option<Event> {
        let scored = |argument: &usize| trial.called.contains(&Task::Score { argument: *argument });
        let argument = (0..trial.transcript.len()).find(|argument| !scored(argument))?;
        let notes =
            self.jury(trial, false).iter().map(|j| Task::TakeNotes { juror: j.name.clone(), argument });
        Some(call([Task::Score { argument }].into_iter().chain(notes)))
    }

    fn next_in_debate(&self, trial: &Trial) -> Event {
        let round = trial.round();
        let argue = |side, round| Task::Argue { side, round, closing: false };
        if let [.., last] = &trial.transcript[..]
            && !trial.called.contains(&argue(last.side.opponent(), round))
        {
            return call([argue(last.side.opponent(), round)]);
        }

        let pause = Task::AwaitIntervention { round };
        let between_rounds = round > 0 && round < round_limit(trial.depth);
        if between_rounds && self.opening.settings.interactive && !trial.called.contains(&pause) {
            return call([pause]);
        }
        let mut turns = trial.interventions.iter().enumerate();
        let turn = turns.find(|(_, turn)| turn.after_round == round && turn.kind != InterventionKind::Pass);
        if let Some((intervention, turn)) = turn
            && turn.kind == InterventionKind::Evidence
            && !trial.called.contains(&Task::Examine { intervention })
        {
            return call([Task::Examine { intervention }]);
        }

        let next = round + 1;
        let sides = [Side::Prosecution, Side::Defence];
        if !trial.called.contains(&Task::Research { side: Side::Defence, round: next }) {
            // The person is owed an answer, and a deepened trial a new round.
            let owed = turn.is_some() || round == trial.deepened_after;
            return match debate::ending(trial).filter(|_| !owed) {
                Some(reason) => Event::DebateEnded { reason },
                None => call(sides.map(|side| Task::Research { side, round: next })),
            };
        }
        if next == 1 {
            return call(sides.map(|side| argue(side, 1)));
        }
        // The side addressed speaks first. Otherwise they take turns at having the last word.
        let first = turn.and_then(|(_, turn)| turn.to).unwrap_or(sides[usize::from(round % 2)]);
        call([argue(first, next)])
    }

    fn balloting(&self, trial: &Trial) -> Option<Event> {
        if trial.entries.is_empty() || !trial.ballots.is_empty() {
            return None;
        }
        let has_sat = |reserve| {
            trial.called.iter().any(|t| matches!(t, Task::Vote { reserve: r, .. } if *r == reserve))
        };
        let next = [false, true]
            .into_iter()
            .find(|&reserve| !has_sat(reserve) && !self.jury(trial, reserve).is_empty());
        Some(match next {
            Some(reserve) => {
                call(self.jury(trial, reserve).iter().map(|j| Task::Vote { juror: j.name.clone(), reserve }))
            }
            None => self.failed(trial, &self.no_quorum(trial)),
        })
    }

    /// The jurors seated at the trial's present depth.
    pub(crate) fn jury(&self, trial: &Trial, reserve: bool) -> &[Juror] {
        let Some(panel) = self.opening.panels.get(&trial.claim.language) else { return &[] };
        let jurors = if reserve { &panel.reserves } else { &panel.jurors };
        &jurors[..jurors.len().min(jury_size(trial.depth).1)]
    }
}

/// Why the court would refuse an intervention, if it would.
pub fn check_intervention(intervention: &Intervention) -> Result<()> {
    let Intervention { kind, text, .. } = intervention;
    if *kind != InterventionKind::Pass && text.trim().is_empty() {
        return Err(Error::validation(format!("The {kind} has no text. Write it, or pass.")));
    }
    if text.chars().count() > MAX_INTERVENTION {
        let message = format!("An intervention holds {MAX_INTERVENTION} characters at most. Shorten it.");
        return Err(Error::too_large(message));
    }
    Ok(())
}

fn call(tasks: impl IntoIterator<Item = Task>) -> Event {
    Event::Called { tasks: tasks.into_iter().collect() }
}

/// Makes public what was found in public or presented; with `disclosed`, all that is still held back.
fn admissions(trial: &Trial, disclosed: bool) -> Option<Event> {
    let due = trial.entries.values().filter(|entry| !entry.public).filter(|entry| {
        disclosed
            || entry.holders.iter().any(|holder| matches!(holder, Finder::Investigator | Finder::Person))
            || trial.transcript.iter().any(|argument| argument.cites.contains(&entry.exhibit.id))
    });
    let exhibits: Vec<Exhibit> = due.map(|entry| entry.exhibit.clone()).collect();
    (!exhibits.is_empty()).then_some(Event::Admitted { exhibits, disclosed })
}

fn deepening(trial: &Trial) -> Option<Event> {
    let depth = *Depth::ALL.iter().find(|depth| **depth > trial.depth)?;
    let exhibits: Vec<Exhibit> = trial.public_exhibits().cloned().collect();
    (trial.may_deepen && ruling::conflicts(&exhibits)).then_some(Event::Deepened { depth })
}

fn closing_statements(trial: &Trial) -> Option<Event> {
    let due = trial.depth == Depth::Deep && !trial.transcript.iter().any(|argument| argument.closing);
    let closing = |side| Task::Argue { side, round: trial.round(), closing: true };
    due.then(|| call([closing(Side::Prosecution), closing(Side::Defence)]))
}

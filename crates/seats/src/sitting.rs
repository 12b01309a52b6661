//! The seats of one case: hands each piece of work to the seat that does it.

use std::{collections::BTreeSet, time::Duration};

use assize_chat::{Chat, Failure, ModelRef};
use assize_court::{AdvocateView, Juror, JurorView, Outcome, Panel, Pass, Return, Work};
use assize_evidence::{Searched, Sources};
use assize_observe::{Kind, Step};
use assize_record::{
    ClaimReport, Depth, Error, ErrorCode, Language, Result, Side, Submission, Usage, Warning, sha256_hex,
};
use jiff::civil::Date;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    Bench, Paper,
    budget::{Budget, Drawn},
    casting::MAX_JURORS,
    local,
    model::{self, stood_in},
    names,
    readers::Readers,
};

/// An argument as it is spoken. None of this is stored: the finished argument replaces it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Live {
    /// More words, which have passed the court's checks.
    Words(Side, String),
    /// The speaker was cut off. What it said so far is void.
    Void(Side),
}

/// The seats of one case.
pub struct Sitting {
    pub(crate) bench: Bench,
    pub(crate) chat: Chat,
    pub(crate) sources: Sources,
    pub(crate) papers: Vec<Paper>,
    pub(crate) as_of: Option<Date>,
    pub(crate) readers: Readers,
    pub(crate) budget: Mutex<Budget>,
    /// Models that this case has given up on.
    pub(crate) lost: Mutex<Vec<(ModelRef, Failure)>>,
    /// The language models that really answered.
    pub(crate) answered: Mutex<BTreeSet<String>>,
}

/// What a case has used of its budgets for models and searches, which its log does not tell. It is private.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Handover {
    drawn: Drawn,
    searched: Searched,
}

/// A juror and what fills its seat.
struct Seated<'a> {
    juror: Juror,
    /// The local reader that votes, or that keeps the notes of a language model short of a deep trial.
    reader: &'a str,
    model: Option<(&'a ModelRef, &'static str)>,
}

/// Whose work it is, in traces and metrics.
fn seat_of(work: &Work) -> &'static str {
    match work {
        Work::Investigate(_) | Work::Examine(..) => "investigator",
        Work::Research(view) | Work::Argue(view) => view.side.as_str(),
        Work::Score(_) => "scorer",
        Work::TakeNotes(_) | Work::Vote(_) => "juror",
        Work::SumUp(_) => "judge",
        Work::Answer(_) => "answerer",
        Work::AwaitIntervention(_) | Work::AwaitPrediction(_) => "person",
    }
}

impl Sitting {
    /// Seats for a case that looks in `sources` and reaches providers through `net`.
    pub fn new(bench: &Bench, sources: Sources, net: assize_net::Client, as_of: Option<Date>) -> Self {
        Self {
            chat: bench.0.chat.with_net(net),
            readers: Readers::new(bench.0.models.clone(), bench.1.clone()),
            budget: Mutex::new(Budget::new(&bench.0.settings)),
            lost: Mutex::default(),
            answered: Mutex::default(),
            bench: bench.clone(),
            papers: Vec::new(),
            sources,
            as_of,
        }
    }

    /// The jury for claims in one language, named in another.
    pub fn panel(&self, claims: Language, named_in: Language) -> Panel {
        let [jurors, reserves] =
            self.juries(claims, named_in).map(|jury| jury.into_iter().map(|seat| seat.juror).collect());
        Panel { jurors, reserves }
    }

    /// The jury, and the local one that stands by where language models sit in it.
    fn juries(&self, claims: Language, named_in: Language) -> [Vec<Seated<'_>>; 2] {
        let readers = self.bench.0.models.readers(claims);
        let local = |place: usize| {
            let reader = readers.get(place)?;
            // Beside language models, whose weight was never measured, every juror counts the same.
            let weight = if self.bench.0.cast.jurors.iter().all(Option::is_none) {
                local::Head::of(reader).weight
            } else {
                1.0
            };
            Some(Seated {
                juror: Juror { name: names::reader(place, named_in), weight },
                reader,
                model: None,
            })
        };
        let mut next_reader = 0..;
        // Without a reader the court could check nothing that a language model said, so none sits.
        let seat = |(place, model): (usize, &'_ Option<ModelRef>)| match model {
            None => local(next_reader.next()?),
            Some(_) => {
                let (name, outlook) = names::persona(place, named_in);
                let model = self.bench.0.cast.jurors[place].as_ref().map(|model| (model, outlook));
                Some(Seated {
                    juror: Juror { name: name.into(), weight: 1.0 },
                    reader: readers.get(place % readers.len().max(1))?,
                    model,
                })
            }
        };
        let jury: Vec<Seated> = self.bench.0.cast.jurors.iter().enumerate().filter_map(seat).collect();
        let stand_by = self.bench.0.settings.fallback && jury.iter().any(|seat| seat.model.is_some());
        [jury, (0..MAX_JURORS).filter(|_| stand_by).filter_map(local).collect()]
    }

    fn seated(&self, view: &JurorView) -> Result<Seated<'_>> {
        let juries = self.juries(view.record.claim.language, view.record.language);
        let seat = juries.into_iter().flatten().find(|seat| seat.juror.name == view.juror);
        seat.ok_or_else(|| Error::new(ErrorCode::Jury, format!("{} no longer has a seat", view.juror)))
    }

    fn advocate(&self, view: &AdvocateView) -> Option<&ModelRef> {
        let cast = &self.bench.0.cast;
        // The claim's hash is a coin that always falls the same way for the same claim.
        let swapped = cast.swap && sha256_hex(&view.record.claim.text).as_str() < "8";
        // With nothing to cite, a language model could only invent.
        view.exhibits().next()?;
        cast.advocates[usize::from((view.side == Side::Defence) != swapped)].as_ref()
    }

    /// Lets the extractor, if a language model sits there, split a submission's claims further.
    pub async fn refine(&self, submission: Submission) -> Result<(Submission, Vec<Warning>)> {
        let mut warnings = Vec::new();
        let by_model =
            self.bench.0.cast.extractor.as_ref().map(|model| model::extract(self, model, &submission));
        let mut step = Step::begin(Kind::Seat, "extractor");
        let refining = self.fill(by_model, async { Ok(submission.clone()) }, &mut warnings);
        let refined = step.around(Box::pin(refining)).await;
        step.settle(&refined);
        Ok((refined?, warnings))
    }

    /// Does one piece of work. An error ends the whole case; a seat's own failure is an outcome.
    pub async fn perform(&self, work: &Work, live: &(dyn Fn(Live) + Sync)) -> Result<Return> {
        let mut warnings = self.bench.0.warnings.clone();
        let mut step = Step::begin(Kind::Seat, seat_of(work));
        let result = step.around(Box::pin(self.dispatch(work, live, &mut warnings))).await;
        step.settle(&result);
        let outcome = match result {
            Err(error) if matches!(error.code, ErrorCode::Model | ErrorCode::Storage) => return Err(error),
            result => result.unwrap_or_else(Outcome::Failed),
        };
        Ok(Return { outcome, warnings })
    }

    async fn dispatch(
        &self,
        work: &Work,
        live: &(dyn Fn(Live) + Sync),
        warnings: &mut Vec<Warning>,
    ) -> Result<Outcome> {
        let cast = &self.bench.0.cast;
        Ok(match work {
            Work::Investigate(view) => {
                let planner = match view.pass {
                    Pass::Specialist => cast.specialist.as_ref(),
                    _ if self.sources.is_given() => None,
                    // A quick trial has one call for planning, and a comparison's subjects are their own queries.
                    Pass::Second if view.record.depth == Depth::Quick => None,
                    Pass::Question(Some(_)) => None,
                    _ => cast.strategist.as_ref(),
                };
                let by_model = planner.map(|model| model::plan(self, model, view));
                let plan = self.fill(by_model, async { Ok(local::plan(view)) }, warnings).await?;
                Outcome::Found(self.investigate(view, plan, warnings).await?)
            }
            Work::Research(view) => Outcome::Found(self.research(view, warnings).await?),
            Work::Examine(record, text) => Outcome::Found(self.examine(record, text).await?),
            Work::Argue(view) => {
                let by_model = self.advocate(view).map(|model| model::argue(self, model, view, live));
                Outcome::Spoke(self.fill(by_model, local::argue(&self.readers, view), warnings).await?)
            }
            Work::Score(record) => {
                let scorer = cast.scorer.as_ref().filter(|_| record.depth == Depth::Deep);
                let by_model = scorer.map(|model| model::score(self, model, record));
                Outcome::Scored(self.fill(by_model, async { Ok(local::score(record)) }, warnings).await?)
            }
            Work::TakeNotes(view) => {
                let seat = self.seated(view)?;
                let own = seat
                    .model
                    .filter(|_| view.record.depth == Depth::Deep && !view.record.exhibits.is_empty());
                let by_model = own.map(|(model, outlook)| model::take_notes(self, model, outlook, view));
                Outcome::Noted(
                    self.fill(by_model, local::take_notes(&self.readers, seat.reader, view), warnings)
                        .await?,
                )
            }
            // Nobody stands in for one juror: the court reports it absent.
            Work::Vote(view) => Outcome::Voted(match self.seated(view)? {
                Seated { model: Some((model, outlook)), .. } => {
                    model::vote(self, model, outlook, view).await?
                }
                Seated { reader, .. } => local::vote(&self.readers, reader, view).await?,
            }),
            Work::SumUp(view) => {
                let judge = cast.judge.as_ref().filter(|_| !view.ballots.is_empty());
                let by_model = judge.map(|model| model::sum_up(self, model, view));
                Outcome::SummedUp(self.fill(by_model, async { Ok(local::sum_up(view)) }, warnings).await?)
            }
            Work::Answer(record) => {
                let answerer = cast.answerer.as_ref().filter(|_| !record.exhibits.is_empty());
                let by_model = answerer.map(|model| model::answer(self, model, record));
                Outcome::Answered(self.fill(by_model, local::answer(&self.readers, record), warnings).await?)
            }
            Work::AwaitIntervention(_) | Work::AwaitPrediction(_) => {
                return Err(Error::internal("no seat can answer for the person"));
            }
        })
    }

    /// The language model's result, or the local seat's where there is no model or it fails.
    async fn fill<T>(
        &self,
        by_model: Option<impl Future<Output = Result<T>>>,
        local: impl Future<Output = Result<T>>,
        warnings: &mut Vec<Warning>,
    ) -> Result<T> {
        if let Some(by_model) = by_model {
            match Box::pin(by_model).await {
                Err(error) if error.code == ErrorCode::Provider && self.bench.0.settings.fallback => {
                    warnings.push(stood_in(&error));
                }
                result => return result,
            }
        }
        local.await
    }

    /// Leaves a wait for the person out of the case's time limit.
    pub fn waited(&self, time: Duration) {
        self.budget.lock().extend(time);
    }

    /// What the next sitting of this case must know.
    pub fn handover(&self) -> Handover {
        Handover { drawn: self.budget.lock().drawn(), searched: self.sources.searched() }
    }

    /// Begins with what earlier sittings of the case have left of its budgets.
    pub fn take_over(&self, earlier: Handover) {
        self.budget.lock().resume(&earlier.drawn);
        self.sources.resume(earlier.searched);
    }

    /// What language models have cost so far.
    pub fn usage(&self) -> Usage {
        self.budget.lock().usage()
    }

    /// Whether every ballot of these claims came from a juror whose chances were fitted to labelled claims.
    pub fn is_calibrated(claims: &[ClaimReport]) -> bool {
        let mut ballots = claims.iter().flat_map(|claim| &claim.ballots).peekable();
        ballots.peek().is_some()
            && ballots.all(|ballot| ballot.chances.is_some() && local::Head::is_fitted(&ballot.model))
    }

    /// Whether local readers argue both sides, with no outside source to search.
    pub fn is_self_contained(&self) -> bool {
        !self.sources.reaches_outside() && self.bench.0.cast.advocates.iter().all(Option::is_none)
    }

    /// Every model that has taken part.
    pub fn models_used(&self) -> Vec<String> {
        self.readers.used().into_iter().chain(self.answered.lock().iter().cloned()).collect()
    }
}

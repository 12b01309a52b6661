//! Turns a case's public events into cues for the stage.

use std::collections::BTreeSet;

use assize_court::{Event, PublicRecord, Task};
use assize_engine::Watcher;
use assize_record::{Alert, Argument, Error, Exhibit, Intervention, Language, Prediction, Side};
use assize_render::{Page, Tone};
use assize_seats::{Live, Sitting};
use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::{
    person::Person,
    reckoning,
    stage::{Cue, Screen, play},
};
use crate::{commands::case::business, console::Console, hints::Front};

pub struct Courtroom {
    screen: Screen,
    cues: mpsc::UnboundedSender<Cue>,
    person: Person,
    /// The opening has scrolled away by the time of a verdict, so these are said again above it.
    alerts: Vec<Alert>,
    floor: Mutex<Floor>,
}

#[derive(Default)]
struct Floor {
    /// Whose words are shown as they come. When both sides speak at once, the second waits its turn.
    speaker: Option<(Side, u8, bool)>,
    /// What has been shown of that turn.
    said: Vec<String>,
    /// The side of each argument so far.
    sides: Vec<Side>,
    /// Jurors' latest leans in the order of their seats, and whether one has moved since they were shown.
    leans: Vec<(String, u8)>,
    new_leans: bool,
    /// Whether the court is reading the person's evidence, and has admitted none of it yet.
    examining: bool,
    /// The sources that have been named as searched.
    searched: BTreeSet<String>,
    is_question: bool,
}

impl Courtroom {
    /// The courtroom, and the performance, which runs until the courtroom is dropped.
    pub fn new(
        console: &Console,
        language: Language,
        alerts: Vec<Alert>,
        fast: bool,
    ) -> (Self, impl Future<Output = ()> + use<>) {
        let (cues, receiver) = mpsc::unbounded_channel();
        let screen = Screen { console: console.clone(), language };
        (
            Self {
                person: Person::new(screen.clone()),
                screen: screen.clone(),
                cues,
                alerts,
                floor: Mutex::default(),
            },
            play(screen, receiver, fast),
        )
    }

    fn cue(&self, cue: Cue) {
        // After Ctrl-C the stage is gone, and nothing more is shown.
        drop(self.cues.send(cue));
    }

    fn show(&self, set: impl FnOnce(&mut Page) -> &mut Page) {
        self.cue(Cue::Show(set(&mut self.screen.page()).to_string()));
    }

    fn announce(&self, tone: Tone, english: &str, italian: &str) {
        self.show(|page| page.gap().line(0, tone, self.screen.language.pick(english, italian)));
    }

    async fn caught_up(&self) {
        let (caught, waiting) = oneshot::channel();
        self.cue(Cue::Caught(caught));
        let _ = waiting.await;
    }

    fn show_leans(&self, floor: &mut Floor) {
        if std::mem::take(&mut floor.new_leans) {
            self.show(|page| page.leans(floor.leans.iter().map(|(juror, lean)| (juror.as_str(), *lean))));
        }
    }

    fn called(&self, floor: &mut Floor, tasks: &[Task]) {
        if !matches!(tasks.first(), Some(Task::Score { .. })) {
            self.show_leans(floor);
        }
        if std::mem::replace(&mut floor.examining, matches!(tasks.first(), Some(Task::Examine { .. }))) {
            self.announce(
                Tone::Caution,
                "The court found nothing in your evidence that bears on the claim.",
                "Nella tua prova la corte non ha trovato nulla che riguardi l'affermazione.",
            );
        }
        if let Some(Task::Argue { side, round, closing }) = tasks.first() {
            floor.speaker = Some((*side, *round, *closing));
        }
        if let Some(business) = business(tasks, self.screen.language) {
            self.cue(Cue::Busy(business));
        }
    }

    /// Finishes a turn from where its stream stopped. If the two differ, the court's version is given whole.
    fn argued(&self, floor: &mut Floor, argument: &Argument) {
        let said = std::mem::take(&mut floor.said).join(" ");
        let rest = argument.text.strip_prefix(&said).filter(|_| !said.is_empty());
        if rest.is_none() {
            self.show(|page| page.turn(argument.side, argument.round, argument.closing));
        }
        self.cue(Cue::Say(rest.unwrap_or(&argument.text).to_owned()));
        self.show(|page| page.signature(argument));
        floor.speaker = None;
        floor.sides.push(argument.side);
    }

    fn admitted(&self, exhibits: &[Exhibit], disclosed: bool) {
        match disclosed {
            true => self.announce(
                Tone::Strong,
                "Held back, and now disclosed to the jury",
                "Tenuto in serbo, e ora rivelato alla giuria",
            ),
            false => self.announce(Tone::Strong, "Entered in evidence", "Messo agli atti"),
        }
        // The court's reading of each exhibit would give the verdict away before the person has called it.
        for exhibit in exhibits {
            self.show(|page| {
                page.exhibit(&Exhibit { stance: assize_record::Stance::Neutral, ..exhibit.clone() })
            });
        }
        self.cue(Cue::Beat);
    }
}

#[async_trait]
impl Watcher for Courtroom {
    async fn event(&self, event: &Event) {
        let (floor, language) = (&mut *self.floor.lock(), self.screen.language);
        match event {
            Event::Opened { opening } => {
                floor.is_question = matches!(opening.submission.matter, assize_record::Matter::Question(_))
            }
            Event::Called { tasks } => self.called(floor, tasks),
            // A question has no trial. Its answer is printed with the report.
            _ if floor.is_question => {}
            Event::TrialOpened { claim, .. } => {
                *floor = Floor::default();
                self.show(|page| {
                    page.gap().labelled(
                        0,
                        (Tone::Caution, language.pick("ON TRIAL:", "A GIUDIZIO:")),
                        (Tone::Strong, &claim.text),
                    )
                });
            }
            Event::Searched { search, .. } if floor.searched.insert(search.source.clone()) => {
                let how = search.failure.clone().unwrap_or_else(|| {
                    format!("{} {}", language.pick("documents found:", "documenti trovati:"), search.found)
                });
                self.show(|page| page.line(2, Tone::Quiet, &format!("{} · {how}", search.source)));
            }
            Event::Admitted { exhibits, disclosed } => {
                floor.examining = false;
                self.admitted(exhibits, *disclosed);
            }
            Event::Advised { advice } => self.show(|page| page.advice(advice)),
            Event::Argued { argument } => self.argued(floor, argument),
            Event::Scored { argument, rubric } => {
                if let Some(side) = floor.sides.get(*argument) {
                    self.show(|page| page.rubric(*side, *rubric));
                }
            }
            Event::Leaned { juror, lean, .. } => {
                let now = (juror.clone(), *lean);
                floor.new_leans |= !floor.leans.contains(&now);
                match floor.leans.iter_mut().find(|(name, _)| name == juror) {
                    Some(earlier) => *earlier = now,
                    None => floor.leans.push(now),
                }
            }
            Event::DebateEnded { reason } => {
                self.show_leans(floor);
                self.show(|page| page.ending(*reason));
            }
            Event::Deepened { .. } => self.announce(
                Tone::Caution,
                "The evidence conflicts, so the trial goes deeper.",
                "Le prove sono in conflitto: il processo si approfondisce.",
            ),
            Event::PredictionLocked { prediction: Some(_) } => {
                self.announce(Tone::Strong, "Your call is locked.", "La tua previsione è registrata.")
            }
            Event::Ballot { ballot } => {
                self.cue(Cue::Beat);
                self.show(|page| page.ballot(ballot));
            }
            Event::JurorAbsent { absence } => {
                let label = format!("{}: {}", absence.juror, language.pick("absent.", "assente."));
                self.show(|page| {
                    page.gap().labelled(0, (Tone::Strong, &label), (Tone::Quiet, &absence.reason))
                });
            }
            Event::Concluded { report } => {
                let report = &mut report.clone();
                Front::CommandLine.hints(language).claim(report);
                self.cue(Cue::Beat);
                self.show(|page| {
                    if let Some(judgement) = &report.judgement {
                        page.judgement(judgement);
                    }
                    page.gap().alerts(if report.verdict.is_some() { &self.alerts[..] } else { &[] });
                    assize_render::verdict(
                        page,
                        report,
                        Sitting::is_calibrated(std::slice::from_ref(report)),
                    );
                    if let Some((prediction, verdict)) = report.prediction.zip(report.verdict) {
                        reckoning(page, prediction.verdict, verdict, language);
                    }
                    page
                });
            }
            _ => {}
        }
    }

    fn live(&self, live: Live) {
        let floor = &mut *self.floor.lock();
        let Some((speaker, round, closing)) = floor.speaker else { return };
        match live {
            Live::Words(side, words) if side == speaker => {
                if floor.said.is_empty() {
                    self.show(|page| page.turn(side, round, closing));
                }
                floor.said.push(words.clone());
                self.cue(Cue::Say(words));
            }
            Live::Void(side) if side == speaker && !floor.said.is_empty() => {
                floor.said.clear();
                self.announce(
                    Tone::Caution,
                    "The speaker was cut off. Those words do not count.",
                    "L'oratore è stato interrotto. Quelle parole non contano.",
                );
            }
            Live::Words(..) | Live::Void(_) => {}
        }
    }

    async fn intervention(&self, _: &PublicRecord) -> Intervention {
        self.caught_up().await;
        self.person.intervention().await
    }

    async fn prediction(&self, _: &PublicRecord) -> Option<Prediction> {
        self.caught_up().await;
        self.person.prediction().await
    }

    async fn refused(&self, error: &Error) {
        self.show(|page| page.line(0, Tone::Caution, &error.message));
    }
}

//! Hearing a case from wherever it stands to its end.

use std::{
    panic::AssertUnwindSafe,
    time::{Duration, Instant},
};

use assize_court::{Event, Input};
use assize_engine::{Log, Watcher};
use assize_literacy::examine_submission;
use assize_net::Client;
use assize_observe::{Kind, Step};
use assize_record::{Error, ErrorCode, Examination, Language, Report, Result, Usage};
use assize_store::is_disk_full;
use async_trait::async_trait;
use futures::FutureExt;
use jiff::Timestamp;
use tokio::sync::oneshot::Receiver;

use crate::{
    Caller, Service,
    caller::{inner_id, no_such_case},
    chores::crashed,
    cluster::{Hearing, left_off},
    docket::Entry,
    events::{Examined, Notice},
    filing::Brief,
    game::{live::report_id, techniques_of},
    journal::Journal,
    request::{Order, title_of},
    secret,
    state::{BRIEF, ORDER, Spent, State, WARNINGS, encode, now, part},
};

/// A case that gets no further in this many resumptions may be what stops the server.
pub(crate) const MAX_ATTEMPTS: u8 = 5;
const LONGEST_WAIT_FOR_SPACE: Duration = Duration::from_secs(300);

#[async_trait]
impl Watcher for Entry {
    async fn event(&self, event: &Event) {
        match event {
            Event::Concluded { .. } => self.give_way(),
            Event::Called { .. } => self.turn().await,
            _ => {}
        }
    }
}

fn spent_on(hosts: &[String]) -> Spent {
    let none = Spent::default();
    Spent { usage: Usage { hosts_contacted: hosts.to_vec(), ..none.usage }, ..none }
}

impl Service {
    /// Hears a case and gives its report. None of its words are stored, and dropping the future stops it.
    pub async fn verify(&self, caller: &Caller, order: Order) -> Result<Report> {
        if order.request.interactive == Some(true) {
            return Err(Error::validation(
                "A case that pauses cannot be waited for. Start it at /api/v1/cases.",
            ));
        }
        let entry = self.docket.admit(&inner_id(&secret::fresh()?), caller)?;
        let _abandoned = entry.channel.stop.clone().drop_guard();
        let heard = self.aside(async move |service: Self| {
            let mut step = Step::begin(Kind::Case, "verify").of_case(&entry.id);
            step.input(|| order.request.input.clone().unwrap_or_default());
            let hearing = step.around(Box::pin(service.hear_unrecorded(&entry, &order)));
            let stopped =
                Error::new(ErrorCode::Interrupted, "The server is stopping. Try again in a moment.");
            let report = entry.channel.stop.run_until_cancelled(hearing).await.ok_or(stopped)?;
            step.settle(&report);
            report
        });
        let report = heard?.await.map_err(|_| crashed())??;
        self.note_reading(caller, &report).await.map(|()| report)
    }

    async fn hear_unrecorded(&self, entry: &Entry, order: &Order) -> Result<Report> {
        let net = self.own_client();
        entry.turn().await;
        self.parts.downloads.ended().await;
        let brief = self.brief(order, &net).await?;
        let sitting = self.sitting(order, &brief, &net)?;
        let mut report =
            assize_engine::hear(sitting, brief.filing, entry, std::future::pending()).await?.report;
        report.usage.hosts_contacted = [brief.hosts, net.hosts_contacted()].concat();
        report.usage.hosts_contacted.sort();
        report.usage.hosts_contacted.dedup();
        Ok(report)
    }

    /// Starts a hearing on a lone server. If that cannot be done now, or cannot be written, the next sweep resumes it.
    pub(crate) fn begin_hearing(&self, entry: Entry, hearing: Hearing, is_resumed: bool) {
        if let Err(error) = self.hear_aside(entry, hearing, is_resumed) {
            tracing::error!("{error}");
        }
    }

    pub(crate) fn hear_aside(
        &self,
        entry: Entry,
        hearing: Hearing,
        is_resumed: bool,
    ) -> Result<Receiver<Result<()>>> {
        self.aside(async move |service: Self| {
            let heard = Box::pin(service.outlast_full_disk(&entry, &hearing, is_resumed));
            match entry.channel.stop.run_until_cancelled(heard).await {
                Some(Err(error)) if error != left_off() => {
                    // Only the store's messages are sure to hold nobody's words.
                    let cause =
                        if error.code == ErrorCode::Storage { &error.message } else { error.code.as_str() };
                    tracing::error!(case = entry.id, "{cause}");
                    Err(error)
                }
                _ => Ok(()),
            }
        })
    }

    /// A full disk is no fault of the case, so it uses up none of its attempts. Each try may repeat a stage's calls.
    async fn outlast_full_disk(&self, entry: &Entry, hearing: &Hearing, mut is_resumed: bool) -> Result<()> {
        let mut wait = Duration::from_secs(1);
        loop {
            let is_resumed = std::mem::take(&mut is_resumed);
            let heard = match hearing {
                Hearing::Case(_) => self.see_through(entry, is_resumed).await,
                Hearing::Retrial(id) => self.see_retrial_through(entry, id, is_resumed).await,
            };
            match heard {
                Err(error) if is_disk_full(&error) => tracing::error!(case = entry.id, "{error}"),
                heard => return heard,
            }
            entry.step_out();
            tokio::time::sleep(wait).await;
            wait = LONGEST_WAIT_FOR_SPACE.min(wait * 2);
        }
    }

    async fn see_through(&self, entry: &Entry, is_resumed: bool) -> Result<()> {
        let mut step = Step::begin(Kind::Case, "trial").of_case(&entry.id);
        let hearing = AssertUnwindSafe(self.hear(entry, is_resumed, &step)).catch_unwind();
        let heard = step.around(hearing).await.unwrap_or_else(|_| Err(crashed()));
        let heard = heard.or_else(|error| if error == left_off() { Ok(None) } else { Err(error) });
        match heard {
            Ok(None) => step.succeed(),
            Ok(Some(code)) | Err(Error { code, .. }) => step.fail(code.as_str()),
        }
        match heard {
            Err(error) if error.code != ErrorCode::Storage => {
                let last = [Event::Failed { error: error.clone() }, Event::Purged];
                self.seal(entry, &last, Err(error)).await
            }
            heard => heard.map(drop),
        }
    }

    /// Gives the code with which the court ended the case, if it gave no report.
    async fn hear(&self, entry: &Entry, is_resumed: bool, step: &Step) -> Result<Option<ErrorCode>> {
        let (store, id, net) = (&self.parts.store, &entry.id, self.own_client());
        let Some(stored) = store.case(id).await?.filter(|case| case.is_open) else { return Ok(None) };
        let mut state = State::of(&stored)?;
        let order: Order = part(store, id, ORDER).await?.ok_or_else(no_such_case)?;
        step.input(|| order.request.input.clone().unwrap_or_default());
        if state.pause.is_none() {
            entry.turn().await;
        }
        let is_due = state.pause.is_none_or(|(_, pause)| pause.time_left().is_zero());
        if is_resumed && is_due && !self.parts.downloads.is_running() {
            self.count_attempt(entry).await?;
        }
        let mut brief = match part(store, id, BRIEF).await? {
            Some(brief) => brief,
            None => self.examine(entry, &order, &net).await?,
        };
        self.parts.downloads.ended().await;

        let sitting = self.sitting(&order, &brief, &net)?;
        sitting.take_over(state.handover.take().unwrap_or_default());
        let mut journal = Journal::new(self, entry, &sitting, &net, state.spent.and(spent_on(&brief.hosts)));
        journal.is_held = state.awaits_first_guess().is_some();
        let mut case = match journal.replay().await? {
            Some(case) => {
                brief.filing.warnings = part(store, id, WARNINGS).await?.unwrap_or_default();
                case
            }
            None => {
                let (case, opened) = assize_engine::open(&sitting, &mut brief.filing).await?;
                journal.write(vec![opened], vec![(WARNINGS.into(), encode(&brief.filing.warnings))]).await?;
                case
            }
        };
        while let Some(pause) = assize_engine::advance(&sitting, &mut case, &mut journal).await? {
            let waiting = Instant::now();
            entry.step_out();
            let answer = self.await_person(entry, &pause).await?;
            sitting.waited(waiting.elapsed());
            journal.record(case.advance(Input::Returned(pause.id, Box::new(answer.into())))?).await?;
        }

        let took = Duration::from_millis((now() - stored.created_at).try_into().unwrap_or(0));
        let file = assize_engine::case_file(&case, &sitting, brief.filing, took).map(|mut file| {
            let Spent { usage, models } = journal.spent();
            file.report.usage = Usage { seconds: file.report.usage.seconds, ..usage };
            file.report.method.models = models;
            file.report.id = report_id(id);
            file
        });
        let failure = file.as_ref().err().map(|error| error.code);
        self.seal(entry, &journal.last, file).await.map(|()| failure)
    }

    async fn count_attempt(&self, entry: &Entry) -> Result<()> {
        let mut edit = self.edit_for(entry).await?;
        if edit.state.attempts >= MAX_ATTEMPTS {
            let message = format!(
                "The case broke off {MAX_ATTEMPTS} times at the same point. The server's log says why."
            );
            return Err(Error::new(ErrorCode::Internal, message));
        }
        edit.state.attempts += 1;
        edit.commit().await.map(drop)
    }

    /// Reads the submission, and shows what its wording gives away before anything is searched.
    async fn examine(&self, entry: &Entry, order: &Order, net: &Client) -> Result<Brief> {
        let brief = match self.brief(order, net).await {
            Ok(brief) => brief,
            Err(error) if error.code == ErrorCode::Storage => return Err(error),
            Err(error) => return self.warn_of_input(entry, order).await.and(Err(error)),
        };
        let (submission, submitted) = (&brief.filing.submission, brief.filing.submitted.clone());
        let (text, spoken) = (&submission.text, brief.filing.settings.language);
        let examination =
            examine_submission(text, submission.language, spoken, submitted.as_ref(), Timestamp::now());
        let title = title_of(submitted.as_ref().and_then(|known| known.title.as_ref()).unwrap_or(text));
        let (warnings, stored) = (brief.filing.warnings.clone(), encode(&brief));

        let mut edit = self.edit_for(entry).await?;
        edit.change.keep(BRIEF, &stored).await?;
        edit.state.title = title;
        edit.state.playing.techniques = techniques_of(&examination.flags);
        edit.show(&Notice::Examined(Box::new(Examined { examination, submitted, warnings })));
        edit.commit().await.map(|_| brief)
    }

    /// A scam is a scam even where its link is dead.
    async fn warn_of_input(&self, entry: &Entry, order: &Order) -> Result<()> {
        let typed = order.request.input.as_deref().unwrap_or_default();
        let spoken = order.request.language.unwrap_or(Language::EN);
        let alerts = examine_submission(typed, spoken, spoken, None, Timestamp::now()).alerts;
        if alerts.is_empty() {
            return Ok(());
        }
        let examination = Examination { alerts, ..Examination::default() };
        let mut edit = self.edit_for(entry).await?;
        edit.show(&Notice::Examined(Box::new(Examined {
            examination,
            submitted: None,
            warnings: Vec::new(),
        })));
        edit.commit().await.map(drop)
    }
}

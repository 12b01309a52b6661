//! The loop of a batch: hands rows to the judge, a few at once, and results to the output.

use std::{
    collections::HashSet,
    io::{self, Write},
    panic::AssertUnwindSafe,
    path::Path,
    pin::{Pin, pin},
    thread,
    time::Duration,
};

use assize_documents::sheet::MAX_CELL_CHARS;
use assize_record::{Error, ErrorCode, Result, Warning};
use futures::{FutureExt, StreamExt, stream::FuturesUnordered};
use tokio::{
    sync::oneshot,
    time::{Instant, sleep},
};

use crate::{
    Finding, Job, Progress, Row, Tally,
    input::Input,
    journal::{Journal, Key},
    output::{Layout, OutputFile, Printer, Target},
    results::Results,
};

/// The least time between two saves. A large output waits longer, so that saving takes a twentieth of the run.
const SAVE_EVERY: Duration = Duration::from_secs(3);
const WORK_PER_SAVE: u32 = 20;

/// Judges every row that no earlier run of the job has finished, until `stop` resolves.
///
/// An error of the judge fails its row alone, unless it is of a model, of storage or of the settings: those would
/// hit every row, so the run ends with that error. Whatever ends it, the finished rows are kept.
pub async fn run<F, Fut>(
    job: &Job,
    judge: F,
    on_progress: impl Fn(Progress),
    stop: impl Future<Output = ()>,
    stdout: impl Write,
) -> Result<Tally>
where
    F: Fn(Row) -> Fut,
    Fut: Future<Output = Result<Vec<Finding>>>,
{
    let out = job.out.as_deref().filter(|out| *out != Path::new("-"));
    let target = out.map(|out| Target::check(out, &job.input)).transpose()?;
    let mut stop = pin!(stop);
    let (input, warnings) = tokio::select! {
        biased;
        () = &mut stop => return Ok(Tally { interrupted: true, ..Tally::default() }),
        read = read_input(job) => read?,
    };
    let warn = |warning| on_progress(Progress::Warning(warning));
    warnings.into_iter().for_each(warn);

    let layout = Layout::new(&input, target.as_ref().is_some_and(|target| target.format.is_sheet()));
    let (mut results, mut sink) = match target {
        Some(target) => {
            target.check_size(input.len(), layout.len())?;
            let (results, file) = resume(job, input, layout, OutputFile::new(target), warn)?;
            (results, Sink::File(file))
        }
        None => {
            (Results::new(input, layout, Journal::passing()), Sink::Printer(Printer::new(stdout, job.json)))
        }
    };
    on_progress(Progress::Started { rows: results.input.len(), reused: results.tally.reused });

    let ending = judge_all(job, &judge, &on_progress, stop, &mut results, &mut sink).await;
    let fatal = ending.as_ref().ok().and_then(Clone::clone);
    let written = match &mut sink {
        // A file is saved even after a write failed, which may have torn a line.
        Sink::File(file) => file.finish(&mut results).and(ending.map(drop)),
        Sink::Printer(printer) => ending.and_then(|_| printer.finish(&mut results, fatal.is_some())),
    };
    if let Sink::File(OutputFile { cut_cells: cut @ 1.., .. }) = &sink {
        let message = format!(
            "{cut} cell(s) were cut to the {MAX_CELL_CHARS} characters that a workbook allows. The other formats \
             keep them whole."
        );
        warn(Warning::new("CELLS_CUT", message));
    }
    match (fatal, written, sink) {
        (Some(error), ..) => Err(error),
        (_, Err(error), Sink::File(file)) => Err(file.target.failure(&error)),
        (_, Err(error), _) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(format!("Cannot write the results: {error}.")))
        }
        _ => Ok(results.tally),
    }
}

enum Sink<W> {
    File(OutputFile),
    Printer(Printer<W>),
}

/// Standard input may never end, so it is read on a thread that nothing has to wait for.
async fn read_input(job: &Job) -> Result<(Input, Vec<Warning>)> {
    let (job, (sender, receiver)) = (job.clone(), oneshot::channel());
    thread::spawn(move || {
        let mut warnings = Vec::new();
        sender.send(Input::read(&job, &mut warnings).map(|input| (input, warnings))).ok();
    });
    receiver.await.map_err(|_| Error::internal("Assize failed while it read the input."))?
}

/// Opens the journal and takes over what it holds for the input's rows as they are now.
fn resume(
    job: &Job,
    input: Input,
    layout: Layout,
    mut file: OutputFile,
    warn: impl Fn(Warning),
) -> Result<(Results, OutputFile)> {
    let (journal, draft) = (file.target.journal(), file.target.draft());
    let rows = if journal.exists() && !job.fresh { input.len() } else { 0 };
    let keys: Vec<_> =
        (0..rows).filter_map(|index| Some((index, Key::of(&input.row(index).ok()?)))).collect();
    let wanted: HashSet<_> = keys.iter().map(|&(_, key)| key).collect();
    let resumed =
        Journal::open(&journal, &draft, &job.settings_key, &wanted).and_then(|(journal, earlier)| {
            if earlier.other_settings && !job.fresh {
                let message = "The unfinished run had other settings, so every row is judged again.";
                warn(Warning::new("SETTINGS_CHANGED", message));
            }
            let mut results = Results::new(input, layout, journal);
            for (index, key) in keys {
                earlier.entries.get(&key).map_or(Ok(()), |&entry| results.reuse(index, entry))?;
            }
            file.save(&mut results)?;
            Ok(results)
        });
    match resumed {
        Ok(results) => Ok((results, file)),
        Err(error) => Err(file.target.failure(&error)),
    }
}

/// Gives the judge's error if one ended the run. Rows that are being judged at the end are dropped.
async fn judge_all<Fut: Future<Output = Result<Vec<Finding>>>>(
    job: &Job,
    judge: &impl Fn(Row) -> Fut,
    on_progress: &impl Fn(Progress),
    mut stop: Pin<&mut impl Future<Output = ()>>,
    results: &mut Results,
    sink: &mut Sink<impl Write>,
) -> io::Result<Option<Error>> {
    let mut waiting =
        (0..results.input.len()).filter(|&index| !results.is_done(index)).collect::<Vec<_>>().into_iter();
    let mut running = FuturesUnordered::new();
    let mut save = pin!(sleep(SAVE_EVERY));
    loop {
        for index in waiting.by_ref().take(job.concurrency.max(1) - running.len()) {
            let row = results.input.row(index);
            let key = row.as_ref().ok().map(Key::of);
            running.push(judge_one(judge, row).map(move |outcome| (index, key, outcome)));
        }
        if running.is_empty() {
            return Ok(None);
        }
        // A judge that never waits must not keep signals and timers from being seen.
        tokio::task::consume_budget().await;
        let finished = tokio::select! {
            biased;
            () = &mut stop => None,
            () = &mut save => {
                let started = Instant::now();
                if let Sink::File(file) = sink {
                    file.refresh(results)?;
                }
                save.as_mut().reset(Instant::now() + SAVE_EVERY.max(started.elapsed() * WORK_PER_SAVE));
                continue;
            }
            finished = running.next() => finished,
        };
        let (index, key, findings) = match finished {
            None | Some((.., Err(Error { code: ErrorCode::Interrupted, .. }))) => {
                results.tally.interrupted = true;
                return Ok(None);
            }
            Some((
                ..,
                Err(error @ Error { code: ErrorCode::Model | ErrorCode::Storage | ErrorCode::Config, .. }),
            )) => {
                return Ok(Some(error));
            }
            Some((index, key, outcome)) => {
                (index, key, outcome.unwrap_or_else(|error| vec![Finding::failed(&error)]))
            }
        };
        let error = results.add(index, key, &findings)?;
        match sink {
            Sink::File(file) => file.advance(results, index)?,
            Sink::Printer(printer) => printer.advance(results)?,
        }
        on_progress(Progress::RowDone { number: results.input.number(index), error });
    }
}

async fn judge_one<Fut: Future<Output = Result<Vec<Finding>>>>(
    judge: &impl Fn(Row) -> Fut,
    row: Result<Row>,
) -> Result<Vec<Finding>> {
    let row = row?;
    match AssertUnwindSafe(async { judge(row).await }).catch_unwind().await {
        Ok(Ok(findings)) if findings.is_empty() => Err(Error::validation("No claim was found in this row.")),
        Ok(outcome) => outcome,
        Err(_) => Err(Error::internal("Assize itself failed on this row. Please report it.")),
    }
}

//! The terminal: results on standard output, progress and errors on standard error.

use std::{
    io::{IsTerminal, Write},
    sync::Arc,
    time::Duration,
};

use assize_infer::Download;
use assize_record::{Error, Language, Result, Warning};
use assize_render::{Page, Tone};
use assize_text::one_line;
use indicatif::{DecimalBytes, MultiProgress, ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use serde::{Serialize, de::DeserializeOwned};

/// Longer lines are hard to read.
const MAX_WIDTH: usize = 100;

#[derive(Debug, Clone)]
pub struct Console {
    /// Whether standard output takes one JSON value and nothing else.
    pub json: bool,
    bars: MultiProgress,
    download: Arc<Mutex<Option<ProgressBar>>>,
}

fn width(stream: impl IsTerminal) -> Option<usize> {
    let columns = terminal_size::terminal_size().map_or(80, |(columns, _)| usize::from(columns.0));
    stream.is_terminal().then_some(columns.min(MAX_WIDTH))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .expect("the templates of this module are valid")
        .progress_chars("=> ")
}

impl Console {
    pub fn new(json: bool) -> Self {
        Self { json, bars: MultiProgress::new(), download: Arc::default() }
    }

    /// The width of standard output, where it is a terminal.
    pub fn width(&self) -> Option<usize> {
        width(std::io::stdout())
    }

    pub fn page(&self, language: Language) -> Page {
        Page::new(self.width(), language)
    }

    /// A page for standard error.
    pub fn aside(&self, language: Language) -> Page {
        Page::new(width(std::io::stderr()), language)
    }

    /// Writes to standard output. A reader that has gone away, such as `head`, is no error.
    pub fn print(&self, text: impl std::fmt::Display) -> Result<()> {
        let mut out = anstream::stdout().lock();
        match self.bars.suspend(|| write!(out, "{text}").and_then(|()| out.flush())) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Error::io(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// Writes one JSON value: indented on a terminal, and on one line in a pipe.
    pub fn print_json(&self, value: &impl Serialize) -> Result<()> {
        let text = if self.width().is_some() {
            serde_json::to_string_pretty(value)
        } else {
            serde_json::to_string(value)
        };
        self.print(format_args!("{}\n", terminal_safe(&text.map_err(unwritable)?)))
    }

    /// Writes a text that another program will read, as it is. With `--json` it is one string.
    pub fn print_verbatim(&self, text: &str) -> Result<()> {
        if self.json { self.print_json(&text) } else { self.print(text) }
    }

    /// Writes `value` with `--json`, and otherwise the page that `set` fills.
    pub fn result(&self, value: &impl Serialize, set: impl FnOnce(&mut Page)) -> Result<()> {
        if self.json {
            return self.print_json(value);
        }
        let mut page = self.page(Language::EN);
        set(&mut page);
        self.print(page)
    }

    /// Writes to standard error.
    pub fn tell(&self, text: impl std::fmt::Display) {
        // With standard error closed there is nobody left to tell.
        let _ = self.bars.suspend(|| write!(anstream::stderr(), "{text}"));
    }

    pub fn note(&self, text: &str) {
        self.tell(self.aside(Language::EN).line(0, Tone::Quiet, text));
    }

    pub fn warn(&self, warning: &Warning) {
        self.tell(self.aside(Language::EN).warning(warning));
    }

    pub fn error(&self, error: &Error) {
        self.end_download();
        if !self.json || self.print_json(error).is_err() {
            self.tell(self.aside(Language::EN).labelled(
                0,
                (Tone::Bad, "error:"),
                (Tone::Plain, &error.message),
            ));
        }
    }

    /// A line that shows what is going on, and vanishes when dropped. Nothing is drawn in a pipe.
    pub fn spinner(&self) -> ProgressBar {
        let bar = self.bars.add(ProgressBar::new_spinner().with_style(style("{spinner} {wide_msg}")));
        bar.enable_steady_tick(Duration::from_millis(120));
        bar
    }

    /// A bar for rows, of which `done` were finished earlier.
    pub fn counter(&self, total: u64, done: u64) -> ProgressBar {
        self.bar("[{wide_bar}] {pos}/{len} rows{msg}", total, done)
    }

    /// A bar for work that is told as a share of the whole.
    pub fn share(&self, doing: &str) -> ProgressBar {
        self.bar("{msg} [{wide_bar}] {percent}%, {eta} left", 1, 0).with_message(doing.to_owned())
    }

    fn bar(&self, template: &str, total: u64, done: u64) -> ProgressBar {
        let bar = self.bars.add(ProgressBar::new(total).with_style(style(template)).with_position(done));
        // Work done earlier would count as this run's speed.
        bar.tick();
        bar.reset_eta();
        bar
    }

    /// States a model's size, then shows its progress.
    pub fn download(&self, event: Download) {
        let mut current = self.download.lock();
        match event {
            Download::Started { model, bytes, already } => {
                let resumed = if already > 0 {
                    format!(", resuming at {}", DecimalBytes(already))
                } else {
                    String::new()
                };
                self.note(&format!(
                    "Downloading {} once ({}{resumed}).",
                    one_line(&model),
                    DecimalBytes(bytes)
                ));
                let template = "[{wide_bar}] {decimal_bytes}/{decimal_total_bytes}, {eta} left";
                *current = Some(self.bar(template, bytes, already));
            }
            Download::Advanced { done, .. } => current.iter().for_each(|bar| bar.set_position(done)),
            Download::Finished { .. } => *current = None,
        }
    }

    /// The bytes so far and in all of the model that is being downloaded, if one is.
    pub fn downloading(&self) -> Option<(u64, u64)> {
        let current = self.download.lock();
        current.as_ref().and_then(|bar| Some((bar.position(), bar.length()?)))
    }

    /// Takes away the bar of a download that failed or was stopped.
    pub fn end_download(&self) {
        self.download.lock().take();
    }
}

pub fn unwritable(error: serde_json::Error) -> Error {
    Error::internal(format!("cannot write JSON: {error}"))
}

/// A value as JSON. It goes by way of text, so that 0.93 is not widened to 0.9300000071525574.
pub fn as_json<T: DeserializeOwned>(value: &impl Serialize) -> Result<T> {
    serde_json::from_str(&serde_json::to_string(value).map_err(unwritable)?).map_err(unwritable)
}

/// JSON escapes only the first block of control codes. This escapes the rest, and the bidi overrides.
pub fn terminal_safe(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe.push_str(&format!("\\u{:04x}", u32::from(c)));
            }
            _ => safe.push(c),
        }
    }
    safe
}

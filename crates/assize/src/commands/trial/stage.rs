//! Plays what the courtroom hands it at a pace that a person can follow.

use std::time::Duration;

use assize_record::Language;
use assize_render::Page;
use assize_text::one_line;
use indicatif::ProgressBar;
use tokio::sync::{mpsc::UnboundedReceiver, oneshot};

use crate::console::Console;

const WORD: Duration = Duration::from_millis(35);
const BEAT: Duration = Duration::from_millis(900);
const INDENT: usize = 2;

/// One thing to do on the stage.
pub enum Cue {
    /// Set text.
    Show(String),
    /// Speak these words, one at a time, running on from the last.
    Say(String),
    /// Wait a moment, for suspense.
    Beat,
    /// Show what the court is busy with, until the next cue.
    Busy(&'static str),
    /// Say when all earlier cues have been played.
    Caught(oneshot::Sender<()>),
}

/// Where a trial is shown: standard output, or standard error when that takes JSON.
#[derive(Clone)]
pub struct Screen {
    pub console: Console,
    pub language: Language,
}

impl Screen {
    pub fn page(&self) -> Page {
        if self.console.json { self.console.aside(self.language) } else { self.console.page(self.language) }
    }

    fn write(&self, text: &str) {
        // If the output cannot be written, the report that follows says so.
        if self.console.json { self.console.tell(text) } else { drop(self.console.print(text)) }
    }
}

/// Plays cues until the courtroom is gone. Nothing is paced in a pipe.
pub async fn play(screen: Screen, mut cues: UnboundedReceiver<Cue>, fast: bool) {
    let width = screen.console.width();
    let pause = async |time| {
        if !fast && width.is_some() {
            tokio::time::sleep(time).await;
        }
    };
    let (mut column, mut busy): (usize, Option<ProgressBar>) = (0, None);
    while let Some(cue) = cues.recv().await {
        if let Some(bar) = busy.take() {
            bar.finish_and_clear();
        }
        if column > 0 && !matches!(cue, Cue::Say(_)) {
            screen.write("\n");
            column = 0;
        }
        match cue {
            Cue::Show(text) => screen.write(&text),
            Cue::Say(words) => {
                for word in one_line(&words).split_whitespace() {
                    let length = word.chars().count();
                    let (before, start) = match column {
                        0 => (" ".repeat(INDENT), INDENT),
                        _ if width.is_some_and(|width| column + 1 + length > width) => {
                            (format!("\n{:INDENT$}", ""), INDENT)
                        }
                        _ => (" ".to_owned(), column + 1),
                    };
                    screen.write(&format!("{before}{word}"));
                    column = start + length;
                    pause(WORD).await;
                }
            }
            Cue::Beat => pause(BEAT).await,
            Cue::Busy(business) => busy = Some(screen.console.spinner().with_message(business)),
            Cue::Caught(caught) => drop(caught.send(())),
        }
    }
}

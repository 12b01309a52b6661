//! Gathering an answer's text, without the reasoning that some models write into it between tags.

use crate::{Delta, message::OnDelta};

const TAGS: [(&str, &str); 4] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
];
/// Ends a block that the server's template opened. It must start a line, which no quotation in a JSON string can.
const LONE_END: &str = "\n</think>";
const LONGEST_TAG: usize = 12;

#[derive(Clone, Copy)]
enum State {
    /// It is not yet clear whether a tag is coming.
    Opening,
    Thinking {
        until: &'static str,
    },
    Speaking,
}

pub(crate) struct Answer<'a> {
    on_delta: Option<OnDelta<'a>>,
    state: State,
    text: String,
    /// How many bytes of `text` have been passed on.
    sent: usize,
    pub reasoned: bool,
}

impl<'a> Answer<'a> {
    pub fn new(on_delta: Option<OnDelta<'a>>) -> Self {
        Self { on_delta, state: State::Opening, text: String::new(), sent: 0, reasoned: false }
    }

    pub fn push(&mut self, piece: &str) {
        self.text.push_str(piece);
        while self.step() {}
    }

    /// Moves to the next state if the text allows it.
    fn step(&mut self) -> bool {
        let (end, next) = match self.state {
            State::Opening => {
                let text = self.text.trim_start();
                let space = self.text.len() - text.len();
                match TAGS.iter().find(|(open, _)| text.starts_with(open)) {
                    Some((open, until)) => (space + open.len(), State::Thinking { until }),
                    None if TAGS.iter().any(|(open, _)| open.starts_with(text)) => return false,
                    None => (space, State::Speaking),
                }
            }
            State::Thinking { until } => {
                self.reasoned = true;
                let Some(at) = self.text.find(until) else {
                    self.text.drain(..self.shortly_before(self.text.len()));
                    return false;
                };
                (at + until.len(), State::Opening)
            }
            State::Speaking => {
                let from = self.shortly_before(self.sent);
                let Some(at) = self.text[from..].find(LONE_END) else {
                    self.send();
                    return false;
                };
                self.retract();
                self.reasoned = true;
                (from + at + LONE_END.len(), State::Opening)
            }
        };
        self.text.drain(..end);
        self.state = next;
        true
    }

    /// Where a tag that is still unfinished at `offset` can have begun.
    fn shortly_before(&self, offset: usize) -> usize {
        self.text.floor_char_boundary(offset.saturating_sub(LONGEST_TAG))
    }

    fn send(&mut self) {
        let new = &self.text[std::mem::replace(&mut self.sent, self.text.len())..];
        if let Some(on_delta) = self.on_delta.filter(|_| !new.is_empty()) {
            on_delta(Delta::Text(new));
        }
    }

    /// Takes back what was passed on.
    pub fn retract(&mut self) {
        if let (Some(on_delta), 1..) = (self.on_delta, std::mem::take(&mut self.sent)) {
            on_delta(Delta::Restart);
        }
    }

    /// The answer, once all of it has come.
    pub fn finish(&mut self) -> &str {
        if matches!(self.state, State::Thinking { .. }) || self.text.trim().is_empty() {
            return "";
        }
        self.send();
        self.text.trim()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn reasoning_is_dropped_wherever_the_pieces_are_cut() {
        for (written, expected) in [
            (" <think>perché è così</think>\n\nSì, è vero.", "Sì, è vero."),
            ("<thinking>a</thinking><thought>b</thought>Yes", "Yes"),
            ("opened by the template\n</think>\nYes", "Yes"),
            ("<think>never closed", ""),
            ("<b>The tag </think> is quoted", "<b>The tag </think> is quoted"),
            ("<th", "<th"),
        ] {
            let chars: Vec<char> = written.chars().collect();
            for size in 1..=chars.len() {
                let shown = Mutex::new(String::new());
                let show = |delta: Delta<'_>| match delta {
                    Delta::Text(text) => shown.lock().expect("a lock").push_str(text),
                    Delta::Restart => shown.lock().expect("a lock").clear(),
                };
                let mut answer = Answer::new(Some(&show));
                chars.chunks(size).for_each(|piece| answer.push(&String::from_iter(piece)));
                assert_eq!(answer.finish(), expected);
                assert_eq!(*shown.lock().expect("a lock"), expected);
            }
        }
    }
}

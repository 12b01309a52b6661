//! Lines of wrapped, coloured text for a terminal.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use assize_record::{Language, Side, Verdict};
use assize_text::one_line;

use crate::Words;

/// How a piece of text is set. Colour never carries meaning alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// As the terminal has it.
    Plain,
    /// Bold.
    Strong,
    /// Dim.
    Quiet,
    /// Green: true, the defence, in order.
    Good,
    /// Red: false, the prosecution, broken.
    Bad,
    /// Yellow: mixed, or worth a look.
    Caution,
}

impl Tone {
    fn style(self) -> Style {
        let coloured = |colour: AnsiColor| colour.on_default().bold();
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Quiet => Style::new().dimmed(),
            Self::Good => coloured(AnsiColor::Green),
            Self::Bad => coloured(AnsiColor::Red),
            Self::Caution => coloured(AnsiColor::Yellow),
        }
    }

    pub(crate) fn of_side(side: Side) -> Self {
        if side == Side::Defence { Self::Good } else { Self::Bad }
    }

    pub(crate) fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::True => Self::Good,
            Verdict::False => Self::Bad,
            Verdict::PartlyTrue | Verdict::MissingContext | Verdict::Unverifiable => Self::Caution,
        }
    }
}

/// Text being set for a terminal.
#[derive(Debug, Clone)]
pub struct Page {
    text: String,
    width: Option<usize>,
    pub(crate) language: Language,
}

impl Page {
    /// An empty page. With no width, as in a pipe, each paragraph is one line.
    pub fn new(width: Option<usize>, language: Language) -> Self {
        Self { text: String::new(), width, language }
    }

    /// A paragraph.
    pub fn line(&mut self, indent: usize, tone: Tone, text: &str) -> &mut Self {
        self.labelled(indent, (Tone::Plain, ""), (tone, text))
    }

    /// A paragraph that hangs from a label.
    pub fn labelled(
        &mut self,
        indent: usize,
        (label_tone, label): (Tone, &str),
        (tone, text): (Tone, &str),
    ) -> &mut Self {
        let (label, text) = (one_line(label), one_line(text));
        let (label_style, style) = (label_tone.style(), tone.style());
        let mut head =
            if label.is_empty() { String::new() } else { format!("{label_style}{label}{label_style:#} ") };
        let taken = textwrap::core::display_width(&head);
        // A long label would leave a narrow column, so the lines after it start further left.
        let hang = if taken > 18 { 2 } else { taken };
        let (first, rest) = (" ".repeat(taken), " ".repeat(hang));
        let options =
            textwrap::Options::new(self.width.map_or(1 << 30, |width| width.saturating_sub(indent).max(20)))
                .initial_indent(&first)
                .subsequent_indent(&rest)
                // An address must stay whole to be opened.
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(&text, options) {
            let _ = writeln!(self.text, "{:indent$}{head}{style}{}{style:#}", "", line.trim_start());
            head.clone_from(&rest);
        }
        self
    }

    /// One empty line between paragraphs.
    pub fn gap(&mut self) -> &mut Self {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        self
    }

    /// The wording in the page's language.
    pub fn words(&self) -> Words {
        Words { language: self.language }
    }

    pub(crate) fn pick<T>(&self, english: T, italian: T) -> T {
        self.language.pick(english, italian)
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paragraph_hangs_from_its_label_and_keeps_addresses_whole() {
        let mut page = Page::new(Some(26), Language::EN);
        page.labelled(
            2,
            (Tone::Plain, "E1"),
            (Tone::Plain, "one two three four five https://example.org/a-very-long-address"),
        );
        assert_eq!(
            page.to_string(),
            "  E1 one two three four\n     five\n     https://example.org/a-very-long-address\n"
        );
    }

    #[test]
    fn control_codes_never_reach_the_page() {
        let mut page = Page::new(None, Language::EN);
        page.labelled(
            0,
            (Tone::Plain, "\u{1b}]0;title\u{7}A"),
            (Tone::Plain, "b\u{1b}[2J\r\u{9b}1m\u{202e}c"),
        );
        assert!(page.to_string().trim_end().chars().all(|c| c.is_ascii() && !c.is_control()), "{page:?}");
    }
}

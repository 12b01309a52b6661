//! Gathers the paragraphs of a document's parts.

use std::{collections::HashSet, mem};

use assize_text::one_line;

use super::{Step, table::Table};
use crate::prose;

/// Elements that a reader does not see: deletions, earlier formatting, the second copy of a text box, and
/// the pronunciation over a word.
const UNSEEN: &[&str] = &["del", "moveFrom", "rPrChange", "pPrChange", "trPrChange", "Fallback", "rt"];

#[derive(Default)]
pub(super) struct Body {
    pub(super) blocks: Vec<String>,
    /// The first paragraph in the style of a title.
    pub(super) title: Option<String>,
    /// The open paragraphs. One within another is in a text box.
    paragraphs: Vec<Paragraph>,
    tables: Vec<Table>,
    /// The start of the next paragraph, where the break between two was deleted.
    carried: String,
    /// The notes that the text refers to, by kind and id.
    notes: HashSet<(String, String)>,
    /// The depth inside an element that is left out.
    skipped: usize,
    in_text: bool,
}

#[derive(Default)]
struct Paragraph {
    text: String,
    style: String,
    /// The formatting of the open run.
    run: Option<Run>,
    /// Whether any of its words are not bold.
    light: bool,
    in_properties: bool,
    /// Whether the break at its end was deleted.
    joins_next: bool,
    /// The paragraphs of its text boxes, which follow it so as not to split a sentence.
    boxed: Vec<String>,
    /// How many tables were open when it began.
    tables: usize,
}

#[derive(Default)]
struct Run {
    hidden: bool,
    bold: bool,
    raised: bool,
}

impl Body {
    pub(super) fn take(&mut self, step: Step<'_>) {
        match step {
            Step::Open(..) if self.skipped > 0 => self.skipped += 1,
            Step::Close(_) if self.skipped > 0 => self.skipped -= 1,
            Step::Words(words) if self.in_text && self.skipped == 0 => self.write(&words.replace('\n', " ")),
            Step::Words(_) => {}
            Step::Open(element, value) => self.open(element, value.unwrap_or_default()),
            Step::Close(element) => self.close(element),
        }
    }

    fn open(&mut self, element: &str, value: &str) {
        self.skipped = usize::from(UNSEEN.contains(&element));
        match element {
            "p" => {
                let text = mem::take(&mut self.carried);
                self.paragraphs.push(Paragraph { text, tables: self.tables.len(), ..Paragraph::default() });
            }
            "t" => self.in_text = true,
            "tab" | "ptab" => self.write(" "),
            "br" | "cr" => self.write("\n"),
            "noBreakHyphen" => self.write("-"),
            "tbl" => self.tables.push(Table::default()),
            "tr" | "tc" | "tblHeader" | "gridSpan" | "gridBefore" | "vMerge" => {
                if let Some(table) = self.tables.last_mut() {
                    table.open(element, value);
                }
            }
            "footnoteReference" | "endnoteReference" => {
                self.notes.insert((element.replace("Reference", ""), value.to_owned()));
            }
            "footnote" | "endnote" => {
                self.skipped = usize::from(!self.notes.contains(&(element.to_owned(), value.to_owned())));
            }
            _ => {
                if let Some(paragraph) = self.paragraphs.last_mut() {
                    paragraph.format(element, value);
                }
            }
        }
    }

    fn close(&mut self, element: &str) {
        match (element, self.paragraphs.last_mut()) {
            ("t", _) => self.in_text = false,
            ("r", Some(paragraph)) => paragraph.run = None,
            ("pPr", Some(paragraph)) => paragraph.in_properties = false,
            ("p", _) => self.end_paragraph(),
            ("tbl", _) => {
                for row in self.tables.pop().map(Table::blocks).unwrap_or_default() {
                    self.add(row, false);
                }
            }
            ("tc" | "body" | "footnote" | "endnote", _) => {
                let rest = mem::take(&mut self.carried);
                self.add(one_line(&rest), false);
            }
            _ => {}
        }
    }

    fn write(&mut self, words: &str) {
        let Some(Paragraph { text, run: Some(run), light, .. }) = self.paragraphs.last_mut() else { return };
        if run.hidden {
            return;
        }
        *light |= !run.bold && !words.trim().is_empty();
        if run.raised { prose::push_raised(text, words) } else { text.push_str(words) }
    }

    fn end_paragraph(&mut self) {
        let Some(paragraph) = self.paragraphs.pop() else { return };
        if paragraph.joins_next {
            self.carried = paragraph.text;
        } else if !is_contents_line(&paragraph.style) {
            let text = paragraph.text.replace('\u{ad}', "");
            let lines: Vec<_> = text.lines().map(one_line).filter(|line| !line.is_empty()).collect();
            if self.title.is_none() && matches!(&*paragraph.style, "title" | "titolo") && !lines.is_empty() {
                self.title = Some(lines.join(" "));
            }
            self.add(lines.join("\n"), !paragraph.light);
        }
        for block in paragraph.boxed {
            self.add(block, false);
        }
    }

    /// Puts a finished block in the text box or the cell that holds it, or else in the document.
    fn add(&mut self, block: String, bold: bool) {
        let open_tables = self.tables.len();
        match (self.paragraphs.last_mut(), self.tables.last_mut()) {
            _ if block.is_empty() => {}
            (Some(outer), _) if outer.tables == open_tables => outer.boxed.push(block),
            (_, Some(table)) => table.write(block, bold),
            _ => self.blocks.push(block),
        }
    }
}

impl Paragraph {
    fn format(&mut self, element: &str, value: &str) {
        let on = !matches!(value, "0" | "false" | "off");
        match (element, &mut self.run) {
            ("r", run) => *run = Some(Run::default()),
            ("pStyle", _) => self.style = value.to_lowercase(),
            // The author does not assert what is struck out.
            ("vanish" | "strike" | "dstrike", Some(run)) => run.hidden |= on,
            ("b", Some(run)) => run.bold = on,
            ("vertAlign", Some(run)) => run.raised = value == "superscript",
            ("pPr", _) => self.in_properties = true,
            ("del" | "moveFrom", _) => self.joins_next |= self.in_properties,
            _ => {}
        }
    }
}

/// A table of contents only repeats the headings, with page numbers.
fn is_contents_line(style: &str) -> bool {
    let level = style.strip_prefix("toc").or_else(|| style.strip_prefix("sommario"));
    level.is_some_and(|level| level.parse::<u8>().is_ok())
}

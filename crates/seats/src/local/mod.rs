//! Local seats. They generate no text: they choose moves from the readers' numbers, and word them from templates.

mod advocate;
mod answerer;
mod flaws;
mod head;
mod investigator;
mod judge;
mod juror;
mod phrases;
mod qualifier;
mod scales;
mod scorer;
mod signals;
#[cfg(test)]
mod tests;

pub(crate) use advocate::{argue, confidence};
pub(crate) use answerer::answer;
use assize_record::{Exhibit, Language, SeatKind, Speaker};
use assize_text::{clip, one_line};
pub(crate) use head::Head;
pub(crate) use investigator::plan;
pub(crate) use judge::sum_up;
pub(crate) use juror::{take_notes, vote};
pub(crate) use scorer::score;

fn speaker(name: &str, model: &str) -> Speaker {
    Speaker { name: name.to_owned(), seat: SeatKind::Local, model: model.to_owned() }
}

/// An exhibit's words in quotation marks, cut to `max_chars`.
fn quoted(exhibit: &Exhibit, max_chars: usize, language: Language) -> String {
    language.quoted(&clip(&one_line(&exhibit.quote), max_chars))
}

/// A point that cites exactly these exhibits, whatever id-like words its quotations hold.
fn point(kind: assize_record::MoveKind, text: String, cited: &[&Exhibit]) -> assize_court::Point {
    assize_court::Point { kind, text, cites: cited.iter().map(|exhibit| exhibit.id).collect(), support: None }
}

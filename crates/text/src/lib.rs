//! Plain-text tools for English and Italian that need no model: sentences, words, figures, near-copies.
//!
//! Every function is pure and runs in time linear in its input. Ranges count bytes.

mod context;
mod display;
mod figures;
mod fingerprint;
mod language;
mod lexicon;
mod months;
mod negation;
mod pattern;
mod quotations;
mod sentences;
mod terms;
mod verbs;
mod words;

pub use context::leans_on_context;
pub use display::{clip, one_line, printable};
pub use figures::{Figure, figures};
pub use fingerprint::Fingerprint;
pub use language::detect_language;
pub use lexicon::{WordList, is_negation, is_stop_word};
pub use months::{month_name, months};
pub use negation::without_negation;
pub use pattern::pattern;
pub use quotations::quotations;
pub use sentences::sentences;
pub use terms::{cosine, keywords, stems};
pub use verbs::{indicative, is_auxiliary, is_finite_verb, third_person};
pub use words::{Word, capitalise, fold, words};

//! Intake and triage: from what a person wrote to the claims, or the question, in it.
//!
//! Rules and word lists do the work, in English and Italian, with no I/O or clock. A text is cut into turns
//! (`transcript`) and remarks (`segment`), each is respelt (`spelling`) and freed of its wrapping (`peel`), and is
//! then either a `question` or a statement. Statements are split (`clauses`, `speech`), given their speaker
//! (`voices`), made readable alone (`person`, `dates`, `reference`) and weighed (`nature`, `score`, [`worth`]).

mod clauses;
mod comparison;
mod cues;
mod dates;
mod entities;
mod grammar;
mod headline;
mod input;
mod mood;
mod names;
mod nature;
mod noise;
mod peel;
mod person;
mod phrases;
mod question;
mod reading;
mod rebuttal;
mod reference;
mod score;
mod sections;
mod segment;
mod setting;
mod speech;
mod spelling;
mod statements;
mod talk;
mod token;
mod topic;
mod transcript;
mod voices;
pub mod worth;

pub use entities::entities;
pub use headline::add_headline;
pub use input::{MAX_CHARS, MAX_LINES_CHARS, check};
pub use reading::{read, read_claims, read_claims_in, read_in, read_lines_in, read_one, read_one_in};
pub use setting::Setting;

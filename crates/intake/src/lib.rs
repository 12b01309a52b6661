//! Intake and triage: from what a person wrote to the claims, or the question, in it.
//!
//! Rules and word lists do the work, in English and Italian, with no model, I/O or clock. A text is cut into
//! remarks (`segment`), each is respelt (`spelling`) and freed of its wrapping (`peel`), and is then either a
//! `question` or a statement. Statements are split (`clauses`, `speech`), made readable alone (`reference`) and
//! weighed (`nature`, `score`).

mod clauses;
mod comparison;
mod cues;
mod entities;
mod grammar;
mod input;
mod mood;
mod names;
mod nature;
mod noise;
mod peel;
mod phrases;
mod question;
mod reading;
mod rebuttal;
mod reference;
mod score;
mod sections;
mod segment;
mod speech;
mod spelling;
mod talk;
mod token;
mod topic;

pub use entities::entities;
pub use input::MAX_CHARS;
pub use reading::{read, read_claims, read_lines, read_one};

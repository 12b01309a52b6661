//! Fills the court's seats: each takes the view that it may read and gives a move.
//!
//! A [`Bench`] lasts as long as the process and knows who sits where. A [`Sitting`] serves one case
//! and holds all that is remembered of it, so dropping it purges the case's readings.

mod bench;
mod brief;
mod budget;
mod casting;
mod closeness;
mod exposure;
mod finds;
mod local;
mod memo;
mod model;
mod names;
mod papers;
mod precedent;
mod ranking;
mod readers;
mod reading;
mod search;
mod seeming;
mod settings;
mod sitting;

pub use bench::{Bench, Seating};
pub use memo::Memo;
#[cfg(feature = "fuzzing")]
pub use model::read_speech;
pub use papers::Paper;
pub use precedent::shared_terms;
pub use settings::{Filler, Settings};
pub use sitting::{Handover, Live, Sitting};

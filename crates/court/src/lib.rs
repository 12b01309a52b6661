//! A case and its trials, as a state machine with no I/O, clock or randomness.
//!
//! [`Case::advance`] turns an input into events, [`Case::apply`] folds an event into the state, and
//! [`Case::pending`] lists the effects now due. Three invariants make a case safe to interrupt:
//!
//! - Effects are called in stages. Nothing is settled until a whole stage has returned, and then in
//!   the order of its ids, so the order of completion changes nothing.
//! - Each event follows from the state alone, so a log cut after any event can be resumed.
//! - Replay only applies events, so changed rules never change an old case.

mod admission;
mod conclusion;
mod debate;
mod effect;
mod event;
mod opening;
mod origins;
mod precedent;
mod procedure;
mod ruling;
mod settle;
mod state;
mod vet;
mod view;
mod words;

pub use effect::*;
pub use event::*;
pub use opening::*;
pub use origins::independent_origins;
pub use precedent::is_settled;
pub use procedure::{Input, check_intervention};
pub use ruling::Ruling;
pub use state::Case;
pub use vet::{MAX_WORDS, Vetting, cited_ids};
pub use view::*;

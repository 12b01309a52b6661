//! The checker of figures: whether a passage's amounts and dates bear out a claim's, with the working shown.
//!
//! Models are poor at arithmetic and good at telling what a sentence is about, so the work is split. This crate
//! pairs the figures and compares them. It also restates the claim with the passage's own figures: if the passage
//! entails that, both speak of the same thing. It is pure, and reads English and Italian.

mod amounts;
mod compare;
mod dates;
mod mentions;
mod periods;
mod quantity;
mod units;

pub use compare::{Check, check};
pub use mentions::dates_and_amounts;

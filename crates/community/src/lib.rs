//! The rules of the game and of disputes. Time is an input, and nothing here reads or writes.

pub mod game;
pub mod blocs;
pub mod classes;
mod person;
pub mod stakes;

pub use person::{Person, PersonKind, Role};

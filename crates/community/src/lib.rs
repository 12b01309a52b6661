//! The rules of the game and of disputes. Time is an input, and nothing here reads or writes.

pub mod appeals;
pub mod blocs;
pub mod classes;
pub mod game;
mod person;
pub mod sets;
pub mod solana;
pub mod stakes;

pub use person::{Person, PersonKind, Role};

//! The real rules on a real database, with a clock that the test turns.

#[path = "../../../../store/tests/it/database.rs"]
mod database;
mod model;
mod profit;
mod rules;
mod world;

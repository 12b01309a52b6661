//! The real rules on a real database, with a clock that the test turns.

#[path = "../../../../store/tests/it/database.rs"]
#[allow(dead_code, unused_macros, unused_imports, reason = "the store's own tests use the rest")]
mod database;
mod model;
mod profit;
mod rules;
mod world;

//! Emptying SQLite's write-ahead log, where deleted text would outlive `secure_delete`.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crate::{Dialect, Store, sqlite};

/// How long readers are waited for. Nobody can write meanwhile.
const PATIENCE: Duration = Duration::from_secs(2);
/// The same, once a reader has outlasted that. It may be a backup, and go on for many minutes.
const SHORT_PATIENCE: Duration = Duration::from_millis(50);

/// What is known of the log.
#[derive(Debug)]
pub(crate) struct Log {
    /// Whether it may still hold deleted text.
    pub is_unscrubbed: AtomicBool,
    is_held: AtomicBool,
}

impl Default for Log {
    fn default() -> Self {
        // An earlier process may have died between a deletion and its scrubbing.
        Self { is_unscrubbed: AtomicBool::new(true), is_held: AtomicBool::new(false) }
    }
}

impl Store {
    /// A failure is left to the next sweep.
    pub(crate) async fn scrub(&self) {
        let patience = if self.log.is_held.load(Ordering::SeqCst) { SHORT_PATIENCE } else { PATIENCE };
        let emptied = self.dialect == Dialect::Postgres || sqlite::empty_log(&self.pool, patience).await;
        self.log.is_unscrubbed.store(!emptied, Ordering::SeqCst);
        self.log.is_held.store(!emptied, Ordering::SeqCst);
    }
}

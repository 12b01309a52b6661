//! The one queue that all inference goes through, first come first served, off the async threads.

use std::{
    num::NonZero,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, OnceLock},
};

use assize_record::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Mutex, oneshot};

pub struct Queue {
    threads: usize,
    /// Started by the first job, since many commands run no model.
    pool: OnceLock<Result<ThreadPool>>,
    /// Held while a job runs. Tokio grants it in the order of asking.
    turn: Arc<Mutex<()>>,
}

impl Queue {
    /// With no number, or zero, it takes every core; it never takes more.
    pub fn new(threads: Option<usize>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = threads.filter(|&threads| threads > 0).map_or(cores, |threads| threads.min(cores));
        Self { threads, pool: OnceLock::new(), turn: Arc::default() }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `job` with all the threads to itself. A panic in it fails this call alone.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let pool = self.pool.get_or_init(|| self.start()).as_ref().map_err(Error::clone)?;
        let turn = self.turn.clone().lock_owned().await;
        let (sender, receiver) = oneshot::channel();
        pool.spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(job));
            drop(turn);
            // A caller that has gone away needs no answer.
            let _ = sender.send(outcome.ok());
        });
        receiver.await.ok().flatten().ok_or_else(|| {
            Error::internal("A local model crashed. This is a fault in Assize; please report it.")
        })
    }

    fn start(&self) -> Result<ThreadPool> {
        let builder =
            ThreadPoolBuilder::new().num_threads(self.threads).thread_name(|n| format!("infer-{n}"));
        builder.build().map_err(|error| {
            let message =
                format!("The threads for local models cannot start ({error}). Set fewer `threads`.");
            Error::internal(message)
        })
    }
}

#[cfg(test)]
mod tests {
    use assize_record::ErrorCode;

    use rayon::prelude::*;

    use super::*;

    #[tokio::test]
    async fn a_panic_fails_its_own_call_alone() {
        let queue = Queue::new(None);
        let crash = queue.run(|| (0..8).into_par_iter().for_each(|n| assert!(n < 7)));
        let (before, crash, after) = tokio::join!(queue.run(|| 1), crash, queue.run(|| 2));
        assert_eq!((before, after), (Ok(1), Ok(2)));
        assert_eq!(crash.map_err(|error| error.code), Err(ErrorCode::Internal));
    }
}

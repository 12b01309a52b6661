//! Work that may keep a core busy runs on a thread of its own, so that no request waits behind it.

use std::sync::Arc;

use assize_record::{Error, ErrorCode, Result};
use tokio::{
    runtime::Handle,
    sync::{Semaphore, oneshot},
};

use crate::Service;

/// As much as the main thread has, on which the command line runs the same work.
const STACK_BYTES: usize = 8 << 20;
const MOST_WAITING: usize = 64;

/// A bound on one kind of short job.
pub(crate) struct Chores {
    working: Arc<Semaphore>,
    admitted: Semaphore,
}

impl Chores {
    pub fn new(at_once: usize) -> Self {
        Self { working: Arc::new(Semaphore::new(at_once)), admitted: Semaphore::new(at_once + MOST_WAITING) }
    }
}

pub(crate) fn crashed() -> Error {
    Error::new(ErrorCode::Internal, "The work broke off. This is a fault in Assize; please report it.")
}

impl Service {
    /// Starts `work` at once. It goes on if its result is dropped.
    pub(crate) fn aside<T, Work>(&self, work: Work) -> Result<oneshot::Receiver<Result<T>>>
    where
        T: Send + 'static,
        Work: AsyncFnOnce(Self) -> Result<T> + Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let (service, runtime, tracked) = (self.clone(), Handle::current(), self.tasks.token());
        let thread =
            std::thread::Builder::new().name("court".into()).stack_size(STACK_BYTES).spawn(move || {
                // A caller that has gone away needs no answer.
                let _ = sender.send(runtime.block_on(work(service)));
                drop(tracked);
            });
        let refused =
            |error| Error::new(ErrorCode::Busy, format!("The server cannot take more work ({error})."));
        thread.map(|_| receiver).map_err(refused)
    }

    /// Does `work` when its kind has room.
    pub(crate) async fn chore<T, Work>(&self, kind: &Chores, work: Work) -> Result<T>
    where
        T: Send + 'static,
        Work: AsyncFnOnce(Self) -> Result<T> + Send + 'static,
    {
        let busy = || Error::new(ErrorCode::Busy, "The server has too much to do. Try again in a moment.");
        let _admitted = kind.admitted.try_acquire().map_err(|_| busy())?;
        let working = kind.working.clone().acquire_owned().await.map_err(|_| busy())?;
        let result = self.aside(async move |service| {
            let _working = working;
            work(service).await
        });
        result?.await.map_err(|_| crashed())?
    }
}

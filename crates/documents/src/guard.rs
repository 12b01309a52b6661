//! Runs a parser so that its panic, its recursion or its delay costs one input and nothing else.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::{
        Once,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use assize_record::{Error, Result};

/// Address space only: a page of it takes memory once a parser reaches it.
const STACK_BYTES: usize = 256 << 20;

thread_local! {
    /// Whether a panic of this thread is about to become an error.
    static EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// A thread with room for the deepest nesting that the limits let through.
pub(crate) fn roomy_thread() -> thread::Builder {
    thread::Builder::new().name("parser".into()).stack_size(STACK_BYTES)
}

/// What `parser` returns, or `None` if it panics. That panic prints nothing.
pub(crate) fn caught<T>(parser: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !EXPECTED.get() {
                usual(info);
            }
        }));
    });
    let before = EXPECTED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parser));
    EXPECTED.set(before);
    outcome.ok()
}

/// Runs `parser` on a thread of its own, and stops waiting for it after `limit`.
pub(crate) fn run<T: Send + 'static>(
    name: &str,
    limit: Duration,
    parser: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    roomy_thread()
        .spawn(move || drop(sender.send(caught(parser))))
        .map_err(|error| Error::io(format!("Cannot start to read {name}: {error}.")))?;
    match receiver.recv_timeout(limit) {
        Ok(Some(outcome)) => outcome,
        Ok(None) | Err(RecvTimeoutError::Disconnected) => Err(broke(name)),
        Err(RecvTimeoutError::Timeout) => Err(too_slow(name, limit)),
    }
}

/// The error for an input on which a parser panicked.
pub(crate) fn broke(name: &str) -> Error {
    Error::validation(format!(
        "{name} is damaged, or built in a way that Assize cannot follow. Save it again, or give its text."
    ))
}

pub(crate) fn too_slow(name: &str, limit: Duration) -> Error {
    past_limit(name, &format!("takes more than {} seconds to read", limit.as_secs_f32()))
}

/// The error for an input past a stated limit. `excess` completes "It ...".
pub(crate) fn past_limit(name: &str, excess: &str) -> Error {
    let message = format!("{name} {excess}, which is the limit. Split it into parts, or give its text.");
    Error::too_large(message)
}

#[cfg(test)]
mod tests {
    use assize_record::ErrorCode;

    use super::*;

    #[test]
    fn a_panic_or_a_delay_fails_that_input_alone() {
        let ample = Duration::from_secs(600);
        let error = run::<()>("a.pdf", ample, || panic!("out of bounds")).unwrap_err();
        assert!(error.code.is_bad_input() && error.message.starts_with("a.pdf is damaged"));

        let (_held, never) = mpsc::channel::<()>();
        let error = run("b.pdf", Duration::ZERO, move || Ok(never.recv())).unwrap_err();
        assert_eq!(error.code, ErrorCode::TooLarge);
        assert_eq!(run("c.pdf", ample, || Ok(7)), Ok(7));
    }
}

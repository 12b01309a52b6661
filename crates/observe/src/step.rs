//! One piece of work, as a span with OpenInference's attributes and as a time in the metrics.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use assize_record::{Result, named_enum};
use tracing::{Instrument, Span, field::Empty, instrument::Instrumented};

use crate::metrics;

/// The target of every step's span. They are below the log's level.
pub const SPANS: &str = "assize_steps";

static WITH_TEXT: AtomicBool = AtomicBool::new(false);

/// From now on, spans hold claims, search words, prompts and answers.
pub fn include_text() {
    WITH_TEXT.store(true, Ordering::Relaxed);
}

named_enum! {
    /// What a step does.
    Kind {
        /// Hears a case.
        Case = "case",
        /// Makes one move of one seat.
        Seat = "seat",
        /// Asks one source.
        Search = "search",
        /// Asks a language model, with its retries and its repair.
        Chat = "chat",
        /// Orders passages with a local model.
        Rank = "rank",
        /// Reads passages against a claim with a local model.
        Entail = "entail",
        /// Turns texts into vectors with a local model.
        Embed = "embed",
    }
}

impl Kind {
    /// OpenInference's name for it, and the attribute that names its model.
    fn convention(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Case => ("CHAIN", None),
            Self::Seat => ("AGENT", None),
            Self::Search => ("RETRIEVER", None),
            Self::Chat => ("LLM", Some("llm.model_name")),
            Self::Rank => ("RERANKER", Some("reranker.model_name")),
            Self::Entail => ("EVALUATOR", None),
            Self::Embed => ("EMBEDDING", Some("embedding.model_name")),
        }
    }
}

/// Work under way. It ends when it is dropped, and counts as `stopped` unless it was told how it went.
pub struct Step {
    span: Span,
    kind: Kind,
    name: String,
    began: Instant,
    outcome: &'static str,
}

impl Step {
    /// Begins within the step that is running. `name` becomes a label, so it must never come from a request.
    pub fn begin(kind: Kind, name: &str) -> Self {
        let (convention, model) = kind.convention();
        let span = tracing::debug_span!(
            target: SPANS,
            "step",
            otel.name = format!("{kind} {name}"),
            otel.status_code = Empty,
            otel.status_description = Empty,
            openinference.span.kind = convention,
            session.id = Empty,
            input.value = Empty,
            output.value = Empty,
            llm.provider = Empty,
            llm.model_name = Empty,
            llm.token_count.prompt = Empty,
            llm.token_count.completion = Empty,
            llm.token_count.total = Empty,
            reranker.model_name = Empty,
            embedding.model_name = Empty,
            assize.items = Empty,
        );
        if let Some(attribute) = model {
            span.record(attribute, name);
        }
        Self { span, kind, name: name.to_owned(), began: Instant::now(), outcome: "stopped" }
    }

    /// Names its case, by the id that the log has.
    #[must_use]
    pub fn of_case(self, id: &str) -> Self {
        self.span.record("session.id", id);
        self
    }

    /// Runs work so that the steps which it begins are part of this one.
    pub fn around<F: Future>(&self, work: F) -> Instrumented<F> {
        work.instrument(self.span.clone())
    }

    /// What it was given, if text is included.
    pub fn input(&self, text: impl FnOnce() -> String) {
        self.words("input.value", text);
    }

    /// What it gave, if text is included.
    pub fn output(&self, text: impl FnOnce() -> String) {
        self.words("output.value", text);
    }

    fn words(&self, attribute: &str, text: impl FnOnce() -> String) {
        if WITH_TEXT.load(Ordering::Relaxed) && !self.span.is_disabled() {
            self.span.record(attribute, text());
        }
    }

    /// How many texts it read, or documents it found.
    pub fn items(&self, count: usize) {
        self.span.record("assize.items", whole(count));
    }

    /// The tokens that a provider's model read and wrote.
    pub fn tokens(&self, provider: &str, read: u64, written: u64) {
        self.span
            .record("llm.provider", provider)
            .record("llm.token_count.prompt", whole(read))
            .record("llm.token_count.completion", whole(written))
            .record("llm.token_count.total", whole(read.saturating_add(written)));
        metrics::count_tokens(provider, &self.name, read, written);
    }

    /// Notes that it went well.
    pub fn succeed(&mut self) {
        self.outcome = "ok";
        self.span.record("otel.status_code", "OK");
    }

    /// Notes that it failed. The cause is a constant, since a message may quote a case.
    pub fn fail(&mut self, cause: &'static str) {
        self.outcome = "failed";
        self.span.record("otel.status_description", cause);
    }

    /// Notes how it went, with an error's code as the cause.
    pub fn settle<T>(&mut self, result: &Result<T>) {
        match result {
            Ok(_) => self.succeed(),
            Err(error) => self.fail(error.code.as_str()),
        }
    }
}

impl Drop for Step {
    fn drop(&mut self) {
        metrics::count_step(self.kind, &self.name, self.outcome, self.began.elapsed());
    }
}

/// OpenTelemetry's integers are signed.
fn whole(count: impl TryInto<i64>) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

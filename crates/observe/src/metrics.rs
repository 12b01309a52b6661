//! This process's counts, in the OpenMetrics text that Prometheus reads.

use std::{sync::LazyLock, time::Duration};

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::{Registry, Unit},
};

use crate::Kind;

/// The media type of [`metrics`].
pub const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

const BUCKET_SECONDS: [f64; 10] = [0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 120.0, 600.0];

type Labels = Vec<(&'static str, String)>;
type Times = Family<Labels, Histogram>;

static STEPS: LazyLock<Times> = LazyLock::new(times);
static REQUESTS: LazyLock<Times> = LazyLock::new(times);
static TOKENS: LazyLock<Family<Labels, Counter>> = LazyLock::new(Family::default);

/// The open cases of this process.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Load {
    /// Those that have a worker.
    pub working: usize,
    /// Those in line for one.
    pub waiting: usize,
    /// Those that wait for their person.
    pub paused: usize,
}

fn times() -> Times {
    Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS))
}

/// A model can be named by its folder, and the encoder writes a value as it is.
fn labels<const N: usize>(pairs: [(&'static str, &str); N]) -> Labels {
    pairs.map(|(name, value)| (name, value.replace(['\\', '"', '\n'], "_"))).into()
}

pub(crate) fn count_step(kind: Kind, name: &str, outcome: &str, took: Duration) {
    let labels = labels([("kind", kind.as_str()), ("name", name), ("outcome", outcome)]);
    STEPS.get_or_create(&labels).observe(took.as_secs_f64());
}

pub(crate) fn count_tokens(provider: &str, model: &str, read: u64, written: u64) {
    for (direction, count) in [("input", read), ("output", written)] {
        let labels = labels([("provider", provider), ("model", model), ("direction", direction)]);
        TOKENS.get_or_create(&labels).inc_by(count);
    }
}

/// Counts an answer. `route` is the route's pattern, since a path can hold a key.
pub fn count_request(method: &str, route: &str, status: u16, took: Duration) {
    let labels = labels([("method", method), ("route", route), ("status", &status.to_string())]);
    REQUESTS.get_or_create(&labels).observe(took.as_secs_f64());
}

/// All that was counted since the start, and the load now.
pub fn metrics(load: Load) -> String {
    let cases = Family::<Labels, Gauge>::default();
    for (state, count) in [("working", load.working), ("waiting", load.waiting), ("paused", load.paused)] {
        cases.get_or_create(&labels([("state", state)])).set(count.try_into().unwrap_or(i64::MAX));
    }
    let mut registry = Registry::with_prefix("assize");
    registry.register("open_cases", "Cases that have not ended", cases);
    registry.register_with_unit(
        "step",
        "Cases, moves, searches and model calls",
        Unit::Seconds,
        STEPS.clone(),
    );
    registry.register_with_unit(
        "request",
        "Requests, until their answer begins",
        Unit::Seconds,
        REQUESTS.clone(),
    );
    registry.register("tokens", "Tokens of language models", TOKENS.clone());
    let mut text = String::new();
    encode(&mut text, &registry).expect("a string takes any text");
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Step;

    #[test]
    fn a_step_is_counted_by_how_it_ended_and_its_name_cannot_break_a_line() {
        let begin = || Step::begin(Kind::Rank, "C:\\models\\\"a\"\n");
        begin().succeed();
        begin().fail("MODEL_ERROR");
        drop((begin(), begin()));
        let text = metrics(Load { waiting: 7, ..Load::default() });
        for (outcome, count) in [("ok", 1), ("failed", 1), ("stopped", 2)] {
            let labels = format!("kind=\"rank\",name=\"C:_models__a__\",outcome=\"{outcome}\"");
            assert!(text.contains(&format!("\nassize_step_seconds_count{{{labels}}} {count}\n")), "{text}");
        }
        assert!(text.contains("\nassize_open_cases{state=\"waiting\"} 7\n"), "{text}");
    }
}

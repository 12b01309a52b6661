//! What an operator can watch: the steps of a case as spans, and counts of them for Prometheus.
//!
//! Nothing is sent from here. Unless [`include_text`] was called, nobody's words get into a span, and none ever gets
//! into a count.

mod metrics;
mod step;

pub use self::{
    metrics::{Load, METRICS_TYPE, count_request, metrics},
    step::{Kind, SPANS, Step, include_text},
};

//! The wire protocols. Each spells out a plan as a request, and reads replies and stream events into a [`Reading`].
//!
//! Replies are read as untyped JSON, since any field may be absent, null or new.

mod anthropic;
mod gemini;
mod openai;

use assize_net::Url;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    FailureKind, Tokens, answer::Answer, endpoint::Endpoint, estimate_tokens, failure::Fault,
    message::OnDelta, plan::Plan,
};

/// How a server is spoken to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Google's `generateContent`.
    Gemini,
    /// Anthropic's Messages.
    Anthropic,
    /// OpenAI's Chat Completions, which most other servers speak too.
    OpenAi,
}

impl Protocol {
    pub(crate) fn request(self, endpoint: &Endpoint, plan: &Plan<'_>) -> (Url, Value) {
        match self {
            Self::Gemini => gemini::request(endpoint, plan),
            Self::Anthropic => anthropic::request(endpoint, plan),
            Self::OpenAi => openai::request(endpoint, plan),
        }
    }

    /// Reads a whole reply, or one event of a stream.
    pub(crate) fn read(self, payload: &Value, reading: &mut Reading<'_>) {
        match self {
            Self::Gemini => gemini::read(payload, reading),
            Self::Anthropic => anthropic::read(payload, reading),
            Self::OpenAi => openai::read(payload, reading),
        }
    }
}

/// What has been read of one reply.
pub(crate) struct Reading<'a> {
    pub answer: Answer<'a>,
    pub model: Option<String>,
    /// Whether anything had the protocol's shape.
    pub recognised: bool,
    /// Whether the server gave a reason for stopping.
    pub stopped: bool,
    /// Whether the stream's end marker came.
    pub ended: bool,
    /// The first reason for stopping that makes the answer unusable.
    pub fault: Option<Fault>,
    input: Option<u64>,
    output: Option<u64>,
    /// All that the model wrote, for an estimate.
    written: String,
}

impl<'a> Reading<'a> {
    pub fn new(on_delta: Option<OnDelta<'a>>) -> Self {
        let (model, recognised, stopped, ended, fault, input, output, written) = Default::default();
        Self {
            answer: Answer::new(on_delta),
            model,
            recognised,
            stopped,
            ended,
            fault,
            input,
            output,
            written,
        }
    }

    /// The server's counts, or estimates where it gave none. A request that was turned away used nothing.
    pub fn tokens(&self, plan: &Plan<'_>) -> Tokens {
        let estimate = |tokens: usize| if self.recognised { tokens as u64 } else { 0 };
        Tokens {
            input: self.input.unwrap_or_else(|| estimate(plan.input_tokens())),
            output: self.output.unwrap_or_else(|| estimate(estimate_tokens(&self.written))),
        }
    }

    fn text(&mut self, text: &Value) {
        if let Some(text) = text.as_str() {
            self.written.push_str(text);
            self.answer.push(text);
        }
    }

    fn reasoning(&mut self, text: &Value) {
        if let Some(text) = filled(text) {
            self.written.push_str(text);
            self.answer.reasoned = true;
        }
    }

    fn name(&mut self, model: &Value) {
        self.model = filled(model).map(str::to_owned).or(self.model.take());
    }

    /// Takes the sums of the given fields. Counts in a stream are running totals, so the last ones stand.
    fn count(&mut self, usage: &Value, input: &[&str], output: &[&str]) {
        let sum = |fields: &[&str]| {
            let sum = fields.iter().filter_map(|field| usage[field].as_u64()).fold(0, u64::saturating_add);
            (sum > 0).then_some(sum)
        };
        self.input = sum(input).or(self.input);
        self.output = sum(output).or(self.output);
    }

    /// Notes why the model stopped, and the failure that this means, if any.
    fn stop(&mut self, reason: &str, failure: Option<FailureKind>) {
        self.stopped = true;
        if let Some(kind) = failure {
            self.fault.get_or_insert_with(|| Fault::new(kind, format!("it stopped with: {reason}")));
        }
    }
}

fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

//! One call to a model: its attempts, its repair, and the count of what they used.

use assize_net::Retry;
use assize_observe::{Kind, Step};
use serde::de::DeserializeOwned;

use crate::{
    Failure, FailureKind, Reply, Request, Schema, Tokens, attempt::attempt, endpoint::Endpoint,
    estimate_tokens, failure::Fault, message::OnDelta, plan::Plan, protocol::Reading, redact,
};

pub(crate) struct Call<'a> {
    net: &'a assize_net::Client,
    endpoint: &'a Endpoint,
    retry: Retry,
    model: String,
    tokens: Tokens,
    retries: u32,
    repairs: u32,
    step: Step,
}

impl<'a> Call<'a> {
    pub fn new(net: &'a assize_net::Client, endpoint: &'a Endpoint, retry: Retry, model: String) -> Self {
        let step = Step::begin(Kind::Chat, &model);
        Self { net, endpoint, retry, model, tokens: Tokens::default(), retries: 0, repairs: 0, step }
    }

    pub async fn text(mut self, request: &Request, on_delta: Option<OnDelta<'_>>) -> Result<Reply, Failure> {
        match self.persist(request, None, on_delta).await {
            Ok(reply) => Ok(self.success(request, reply)),
            Err(fault) => Err(self.failure(request, &fault)),
        }
    }

    pub async fn json<T: DeserializeOwned>(
        mut self,
        request: &Request,
        schema: &Schema,
    ) -> Result<(T, Reply), Failure> {
        let mut repair = None;
        loop {
            let (problem, written) =
                match self.persist(repair.as_ref().unwrap_or(request), Some(schema), None).await {
                    Ok(reply) => match schema.read(&reply.text) {
                        Ok(value) => return Ok((value, self.success(request, reply))),
                        Err(problem) => (problem, reply.text),
                    },
                    Err(fault) if fault.kind == FailureKind::Schema && repair.is_none() => {
                        ("it does not match the schema".to_owned(), String::new())
                    }
                    Err(fault) => return Err(self.failure(request, &fault)),
                };
            if repair.is_some() {
                return Err(self.failure(request, &Fault::new(FailureKind::Schema, problem)));
            }
            self.repairs += 1;
            repair = Some(self.repair(request, schema, &problem, &written));
        }
    }

    /// The request again, with what was wrong. The faulty answer is quoted only where the context has room for it.
    fn repair(&self, request: &Request, schema: &Schema, problem: &str, written: &str) -> Request {
        let mut repair = request.clone();
        repair.user.push_str(&format!(
            "\n\nYour last answer could not be used: {}.",
            assize_text::clip(problem, 300)
        ));
        let needed = [&repair.system, &repair.user, written].map(estimate_tokens).iter().sum::<usize>()
            + schema.prompt_tokens()
            + request.answer_tokens() as usize;
        if !written.is_empty() && needed + 64 < self.endpoint.provider.context_tokens {
            // Written as a JSON string, it cannot pass for instructions of ours.
            repair.user.push_str(&format!(" It was, quoted as data: {}", serde_json::Value::from(written)));
        }
        repair.user.push_str("\nAnswer again, with only the JSON that the schema asks for.");
        repair
    }

    /// Makes attempts until one brings an answer or no further one is worth making.
    async fn persist(
        &mut self,
        request: &Request,
        schema: Option<&Schema>,
        on_delta: Option<OnDelta<'_>>,
    ) -> Result<Reply, Fault> {
        let endpoint = self.endpoint;
        let mut quirks = endpoint.lessons.of(&self.model);
        let (mut waits, mut timed_out, mut learned) = (0, false, false);
        loop {
            let plan = Plan::new(endpoint, &self.model, request, schema, on_delta.is_some(), quirks);
            let mut reading = Reading::new(on_delta);
            let outcome = attempt(self.net, endpoint, &plan, &mut reading).await;
            self.tokens += reading.tokens(&plan);
            let mut fault = match outcome {
                Ok(text) => {
                    // A guess at a quirk is kept only once it has worked.
                    if learned {
                        endpoint.lessons.keep(&self.model, quirks);
                    }
                    return Ok(self.reply(&text, reading.model.as_deref()));
                }
                Err(fault) => fault,
            };
            let delay = if quirks.learn(endpoint, &plan, &fault, reading.answer.reasoned) {
                learned = true;
                std::time::Duration::ZERO
            } else {
                // Each time-out costs minutes, so it gets one retry only.
                let again = fault.kind == FailureKind::Timeout && std::mem::replace(&mut timed_out, true);
                if !fault.passing || again || waits == self.retry.times {
                    return Err(fault);
                }
                if let Some(wait) = fault.wait.filter(|wait| *wait > self.retry.max_delay) {
                    fault.detail =
                        format!("it asks for a wait of {:.0} s; {}", wait.as_secs_f64().ceil(), fault.detail);
                    return Err(fault);
                }
                waits += 1;
                self.retry.delay(waits - 1, fault.wait)
            };
            reading.answer.retract();
            self.retries += 1;
            tokio::time::sleep(delay).await;
        }
    }

    fn reply(&self, text: &str, model: Option<&str>) -> Reply {
        let clean = |text| redact::from_answer(text, self.endpoint.key());
        let model = assize_text::clip(&assize_text::one_line(&clean(model.unwrap_or(&self.model))), 200);
        Reply { text: clean(text), model, tokens: self.tokens, repairs: self.repairs, retries: self.retries }
    }

    fn record(&self, request: &Request) {
        self.step.input(|| format!("{}\n\n{}", request.system, request.user));
        self.step.tokens(&self.endpoint.provider.name, self.tokens.input, self.tokens.output);
    }

    fn success(&mut self, request: &Request, reply: Reply) -> Reply {
        self.record(request);
        self.step.output(|| reply.text.clone());
        self.step.succeed();
        reply
    }

    fn failure(&mut self, request: &Request, fault: &Fault) -> Failure {
        self.record(request);
        self.step.fail(fault.kind.cause());
        Failure { tokens: self.tokens, repairs: self.repairs, ..self.endpoint.failure(fault) }
    }
}

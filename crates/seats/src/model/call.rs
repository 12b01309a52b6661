//! One call to a language model: fitted to its context, booked against the budget, and never repeated in vain.

use assize_chat::{Delta, Failure, FailureKind, ModelRef, Reply, Request, Schema, Tokens, estimate_tokens};
use assize_court::PublicRecord;
use assize_record::{ClaimId, Depth, Error, ErrorCode, Language, Result, SeatKind, Speaker};
use assize_text::{clip, one_line};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;

use crate::{Sitting, budget::Expense};

/// What a seat asks of its model.
pub(super) struct Call<'a> {
    sitting: &'a Sitting,
    model: &'a ModelRef,
    trial: Option<(ClaimId, Depth)>,
    system: String,
    answer_tokens: u32,
    dispensable: bool,
}

pub(super) fn unusable(model: &ModelRef, cause: &str) -> Error {
    Error::new(ErrorCode::Provider, format!("{}: {} {cause}", model.provider, model.model))
}

pub(super) fn speaker(name: &str, reply: &Reply) -> Speaker {
    Speaker {
        name: name.to_owned(),
        seat: SeatKind::LanguageModel,
        model: clip(&one_line(&reply.model), 120),
    }
}

fn language_name(language: Language) -> String {
    match language {
        Language::EN => "English".to_owned(),
        Language::IT => "Italian".to_owned(),
        other => format!("the language whose ISO code is {other}"),
    }
}

impl<'a> Call<'a> {
    /// A call outside any trial. `brief` is the seat's own part of the system prompt.
    pub fn new(sitting: &'a Sitting, model: &'a ModelRef, brief: &str, answer_tokens: u32) -> Self {
        let system = format!("{}\n{}", include_str!("../../prompts/rules.md"), brief.trim_end());
        Self { sitting, model, trial: None, system, answer_tokens, dispensable: false }
    }

    /// Makes it part of a trial, whose language the seat then speaks.
    pub fn in_trial(mut self, record: &PublicRecord) -> Self {
        self.trial = Some((record.claim.id, record.depth));
        self.system.push_str(&format!(
            "\nWrite your sentences in {}. Leave quotations as they are.",
            language_name(record.language)
        ));
        self
    }

    pub fn dispensable(self) -> Self {
        Self { dispensable: true, ..self }
    }

    fn context(&self) -> usize {
        self.sitting.chat.provider(&self.model.provider).map_or(0, |provider| provider.context_tokens)
    }

    /// The tokens left for the seat's material, by the model's context and the depth's budget.
    pub fn room(&self, schema: Option<&Schema>) -> usize {
        // Estimates run low on names and figures, and a repair repeats the answer.
        let taken = estimate_tokens(&self.system)
            + schema.map_or(0, Schema::prompt_tokens)
            + 2 * self.answer_tokens as usize;
        let allowed = match self.trial {
            Some((_, Depth::Quick | Depth::Standard)) => 1250,
            Some((_, Depth::Deep)) | None => 4000,
        };
        (self.context() * 9 / 10).saturating_sub(taken).min(allowed)
    }

    pub async fn json<T: DeserializeOwned>(&self, material: String, schema: &Schema) -> Result<(T, Reply)> {
        let request = self.request(material);
        self.booked(
            &request,
            schema.prompt_tokens(),
            self.sitting.chat.ask_json(self.model, &request, schema),
        )
        .await
    }

    pub async fn stream(
        &self,
        material: String,
        on_delta: &(dyn Fn(Delta<'_>) + Send + Sync),
    ) -> Result<Reply> {
        let request = self.request(material);
        let asking = async { Ok(((), self.sitting.chat.ask(self.model, &request, Some(on_delta)).await?)) };
        Ok(self.booked(&request, 0, asking).await?.1)
    }

    fn request(&self, user: String) -> Request {
        Request { system: self.system.clone(), user, max_tokens: self.answer_tokens, ..Request::default() }
    }

    async fn booked<T>(
        &self,
        request: &Request,
        schema_tokens: usize,
        asking: impl Future<Output = Result<(T, Reply), Failure>>,
    ) -> Result<(T, Reply)> {
        let (sitting, model) = (self.sitting, self.model);
        if let Some(failure) = self.known_failure() {
            return Err(provider_error(&failure));
        }
        let prompt =
            (estimate_tokens(&request.system) + estimate_tokens(&request.user) + schema_tokens) as u64;
        let expense = Expense {
            trial: self.trial,
            tokens: prompt + u64::from(request.max_tokens),
            dispensable: self.dispensable,
        };
        // Some servers cut a long prompt without a word, and the rules come first in it.
        if expense.tokens > self.context() as u64 {
            return Err(unusable(model, "has too small a context for this seat; raise `context_tokens`"));
        }
        let over = |setting| {
            Error::new(
                ErrorCode::Provider,
                format!("{}: the case reached its budget; raise {setting}", model.provider),
            )
        };
        let time = sitting.budget.lock().reserve(expense).map_err(over)?;

        let result = tokio::time::timeout(time, asking).await;
        let (tokens, repairs) = match &result {
            Ok(Ok((_, reply))) => (reply.tokens, reply.repairs),
            Ok(Err(failure)) => (failure.tokens, failure.repairs),
            Err(_) => (Tokens { input: prompt, output: 0 }, 0),
        };
        sitting.budget.lock().settle(expense, tokens.total(), repairs, sitting.chat.cost(model, tokens));
        match result.map_err(|_| over("seats.max_seconds"))? {
            Ok((value, reply)) => {
                sitting.answered.lock().insert(speaker("", &reply).model);
                Ok((value, reply))
            }
            Err(failure) => {
                self.remember(&failure);
                Err(provider_error(&failure))
            }
        }
    }

    /// A bad key is remembered by the process. An outage that outlasted its retries is remembered by the case.
    fn remember(&self, failure: &Failure) {
        use FailureKind::{RateLimited, Server, Timeout, Unreachable};
        if failure.is_permanent() {
            self.sitting.bench.0.lost.lock().push((self.model.clone(), failure.clone()));
        } else if matches!(failure.kind, RateLimited | Server | Timeout | Unreachable) {
            self.sitting.lost.lock().push((self.model.clone(), failure.clone()));
        }
    }

    fn known_failure(&self) -> Option<Failure> {
        let applies = |(model, failure): &&(ModelRef, Failure)| {
            let whole_provider = matches!(failure.kind, FailureKind::BadKey | FailureKind::Unreachable);
            model == self.model || (whole_provider && model.provider == self.model.provider)
        };
        let first = |lost: &Mutex<Vec<(ModelRef, Failure)>>| {
            lost.lock().iter().find(applies).map(|(_, failure)| failure.clone())
        };
        first(&self.sitting.bench.0.lost).or_else(|| first(&self.sitting.lost))
    }
}

fn provider_error(failure: &Failure) -> Error {
    Error::new(ErrorCode::Provider, failure.to_string())
}

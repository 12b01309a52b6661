//! What exactly to ask of one model at one server, and how to ask again when the server rejects an option.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde_json::Value;

use crate::{
    FailureKind, Image, Protocol, Request, Schema, catalog, endpoint::Endpoint, estimate_tokens,
    failure::Fault, model::bare_name, schema::Dialect,
};

const REASONING_TOKENS: u32 = 4096;
const IMAGE_TOKENS: usize = 1500;

/// A request with every choice made, ready for a protocol to spell out.
pub(crate) struct Plan<'a> {
    pub model: &'a str,
    pub system: String,
    pub user: &'a str,
    pub images: &'a [Image],
    pub max_tokens: u32,
    pub temperature: Option<f64>,
    pub effort: Option<&'a str>,
    pub schema: Option<(&'static str, Value)>,
    pub stream: bool,
    /// Whether the limit goes by OpenAI's newer name, `max_completion_tokens`.
    pub newer_limit: bool,
    pub stream_usage: bool,
    pub has_reasoning_room: bool,
}

/// Where a model was found to differ from what was assumed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Quirks {
    no_effort: bool,
    no_schema: bool,
    no_stream_usage: bool,
    other_limit: bool,
    reasons: bool,
}

/// The quirks of each model, kept so that later calls are right the first time.
#[derive(Default)]
pub(crate) struct Lessons(Mutex<HashMap<String, Quirks>>);

impl Lessons {
    pub fn of(&self, model: &str) -> Quirks {
        self.0.lock().get(model).copied().unwrap_or_default()
    }

    pub fn keep(&self, model: &str, quirks: Quirks) {
        self.0.lock().insert(model.to_owned(), quirks);
    }
}

impl<'a> Plan<'a> {
    pub fn new(
        endpoint: &'a Endpoint,
        model: &'a str,
        request: &'a Request,
        schema: Option<&Schema>,
        stream: bool,
        quirks: Quirks,
    ) -> Self {
        let (settings, protocol) = (&endpoint.settings, endpoint.provider.protocol);
        let reasoning = catalog::reasoning(model);
        let effort = match settings.reasoning_effort.as_deref() {
            Some("default") => None,
            None if quirks.no_effort => None,
            None => reasoning
                .and_then(|known| known.effort.as_deref())
                .filter(|effort| *effort != "none" || protocol == Protocol::OpenAi),
            configured => configured,
        };
        let reasons = reasoning.is_some() || effort.is_some() || quirks.reasons;
        let room = settings.reasoning_tokens.unwrap_or(if reasons { REASONING_TOKENS } else { 0 });

        let hosted = endpoint.built_in.is_some()
            && !endpoint.is("ollama")
            && (endpoint.official || !endpoint.is("openai"));
        let openai_model =
            ["gpt-5", "gpt-6", "o1", "o3", "o4"].iter().any(|start| bare_name(model).starts_with(start));
        let dialect = match protocol {
            Protocol::Gemini => Dialect::Gemini,
            Protocol::OpenAi if !hosted && !openai_model => Dialect::Grammar,
            _ => Dialect::Portable,
        };
        // Only the makers' own servers are known to show the schema to the model.
        let shown =
            endpoint.official && ["gemini", "anthropic", "openai"].iter().any(|name| endpoint.is(name));
        let system = match schema {
            Some(schema) if !shown || quirks.no_schema => {
                format!("{}\n\n{}", request.system, schema.description()).trim_start().to_owned()
            }
            _ => request.system.clone(),
        };
        let newer_limit = if hosted { endpoint.is("openai") || endpoint.is("groq") } else { openai_model };
        let mut plan = Self {
            model,
            system,
            user: &request.user,
            images: &request.images,
            max_tokens: request.answer_tokens(),
            temperature: settings.temperature,
            effort,
            schema: schema.filter(|_| !quirks.no_schema).map(|schema| (schema.name, schema.reduced(dialect))),
            stream,
            newer_limit: newer_limit != quirks.other_limit,
            stream_usage: stream && !endpoint.is("together") && !quirks.no_stream_usage,
            has_reasoning_room: reasons || settings.reasoning_tokens.is_some(),
        };
        // Some servers reject a limit that reaches past the context.
        let free =
            endpoint.provider.context_tokens.saturating_sub(plan.input_tokens() + plan.max_tokens as usize);
        plan.max_tokens = plan.max_tokens.saturating_add(room.min(u32::try_from(free).unwrap_or(u32::MAX)));
        plan
    }

    /// The prompt's estimated size.
    pub fn input_tokens(&self) -> usize {
        estimate_tokens(&self.system) + estimate_tokens(self.user) + self.images.len() * IMAGE_TOKENS
    }
}

impl Quirks {
    /// Notes a quirk that explains the fault, and says whether there was one. Each is noted once at most.
    /// What the user configured is never dropped: its rejection is theirs to see.
    pub fn learn(&mut self, endpoint: &Endpoint, plan: &Plan<'_>, fault: &Fault, reasoned: bool) -> bool {
        let detail = fault.detail.to_lowercase();
        let blames = |words: &[&str]| {
            fault.kind == FailureKind::Rejected && words.iter().any(|word| detail.contains(word))
        };
        let our_effort = plan.effort.is_some() && endpoint.settings.reasoning_effort.is_none();
        let quirk = if our_effort && blames(&["effort", "think", "reasoning", "output_config"]) {
            &mut self.no_effort
        } else if plan.schema.is_some()
            && blames(&["schema", "format", "grammar", "json mode", "output_config"])
        {
            &mut self.no_schema
        } else if plan.stream_usage && blames(&["stream_options"]) {
            &mut self.no_stream_usage
        } else if blames(&["max_completion_tokens"]) {
            &mut self.other_limit
        } else if fault.kind == FailureKind::Truncated && reasoned && !plan.has_reasoning_room {
            &mut self.reasons
        } else {
            return false;
        };
        !std::mem::replace(quirk, true)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{ProviderSettings, Settings};

    /// The request is built and never sent, since these are the providers' real addresses.
    #[test]
    fn each_provider_has_its_own_address_and_habits() {
        let settings = ProviderSettings { api_key: Some("key".into()), ..ProviderSettings::default() };
        let (request, schema) = (Request::default(), Schema { name: "a", value: json!({"type": "object"}) });
        for (name, address, schema_in_prompt, newer_limit) in [
            (
                "gemini",
                "https://generativelanguage.googleapis.com/v1beta/models/m:generateContent",
                false,
                false,
            ),
            ("anthropic", "https://api.anthropic.com/v1/messages", false, false),
            ("bedrock", "https://bedrock-mantle.us-east-1.api.aws/anthropic/v1/messages", true, false),
            ("openai", "https://api.openai.com/v1/chat/completions", false, true),
            ("groq", "https://api.groq.com/openai/v1/chat/completions", true, true),
            ("together", "https://api.together.ai/v1/chat/completions", true, false),
            ("openrouter", "https://openrouter.ai/api/v1/chat/completions", true, false),
            ("ollama", "http://localhost:11434/v1/chat/completions", true, false),
        ] {
            let endpoint =
                Endpoint::new(name, &settings, &Settings::default()).expect("valid").expect("set up");
            let plan = Plan::new(&endpoint, "m", &request, Some(&schema), false, Quirks::default());
            assert_eq!(endpoint.provider.protocol.request(&endpoint, &plan).0.as_str(), address);
            assert_eq!(
                (!plan.system.is_empty(), plan.newer_limit),
                (schema_in_prompt, newer_limit),
                "{name}"
            );
        }
    }
}

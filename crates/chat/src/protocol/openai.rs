//! OpenAI's Chat Completions, with the differences of compatible servers.

use assize_net::Url;
use serde_json::{Value, json};

use super::{Reading, filled, items};
use crate::{FailureKind, endpoint::Endpoint, plan::Plan};

pub(super) fn request(endpoint: &Endpoint, plan: &Plan<'_>) -> (Url, Value) {
    let images = plan.images.iter().map(|image| {
        json!({"type": "image_url", "image_url": {"url": format!("data:{};base64,{}", image.media_type, image.base64())}})
    });
    // Servers for text-only models may take nothing but a plain string.
    let content: Value = match plan.images {
        [] => plan.user.into(),
        _ => images.chain([json!({"type": "text", "text": plan.user})]).collect(),
    };
    let system = (!plan.system.is_empty()).then(|| json!({"role": "system", "content": plan.system}));
    let messages: Vec<Value> =
        system.into_iter().chain([json!({"role": "user", "content": content})]).collect();
    let mut body = json!({"model": plan.model, "messages": messages});
    body[if plan.newer_limit { "max_completion_tokens" } else { "max_tokens" }] = json!(plan.max_tokens);
    if let Some(temperature) = plan.temperature {
        body["temperature"] = json!(temperature);
    }
    match plan.effort {
        Some(effort) if endpoint.is("openrouter") => body["reasoning"] = json!({"effort": effort}),
        Some(effort) => body["reasoning_effort"] = json!(effort),
        None => {}
    }
    if let Some((name, schema)) = &plan.schema {
        body["response_format"] =
            json!({"type": "json_schema", "json_schema": {"name": name, "schema": schema, "strict": true}});
    }
    if plan.stream {
        body["stream"] = json!(true);
    }
    if plan.stream_usage {
        body["stream_options"] = json!({"include_usage": true});
    }
    (endpoint.url(&["chat", "completions"]), body)
}

pub(super) fn read(payload: &Value, reading: &mut Reading<'_>) {
    let choice = &payload["choices"][0];
    let message = if choice["delta"].is_object() { &choice["delta"] } else { &choice["message"] };
    reading.recognised |= payload.get("choices").is_some();
    reading.name(&payload["model"]);
    for usage in [&payload["x_groq"]["usage"], &payload["usage"]] {
        reading.count(usage, &["prompt_tokens"], &["completion_tokens"]);
        reading.answer.reasoned |= usage["completion_tokens_details"]["reasoning_tokens"].as_u64() > Some(0);
    }
    reading.reasoning(&message["reasoning"]);
    reading.reasoning(&message["reasoning_content"]);
    reading.text(&message["content"]);
    for part in items(&message["content"]).iter().filter(|part| part["type"] == "text") {
        reading.text(&part["text"]);
    }
    if filled(&message["refusal"]).is_some() {
        reading.stop("refusal", Some(FailureKind::Refused));
    }
    if let Some(reason) = filled(&choice["finish_reason"]) {
        let failure = match reason {
            "stop" | "eos" | "eos_token" | "end_turn" | "stop_sequence" => None,
            "length" | "model_length" => Some(FailureKind::Truncated),
            "content_filter" => Some(FailureKind::Refused),
            "error" => Some(FailureKind::Server),
            _ => Some(FailureKind::Malformed),
        };
        reading.stop(reason, failure);
    }
}

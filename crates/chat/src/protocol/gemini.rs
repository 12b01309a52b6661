//! Google's `generateContent`.

use assize_net::Url;
use serde_json::{Value, json};

use super::{Reading, filled, items};
use crate::{FailureKind, endpoint::Endpoint, plan::Plan};

pub(super) fn request(endpoint: &Endpoint, plan: &Plan<'_>) -> (Url, Value) {
    let method = if plan.stream { "streamGenerateContent" } else { "generateContent" };
    let mut url =
        endpoint.url(&["models", &format!("{}:{method}", plan.model.trim_start_matches("models/"))]);
    if plan.stream {
        url.query_pairs_mut().append_pair("alt", "sse");
    }
    let mut config = json!({"maxOutputTokens": plan.max_tokens});
    if let Some(temperature) = plan.temperature {
        config["temperature"] = json!(temperature);
    }
    if let Some(effort) = plan.effort {
        config["thinkingConfig"] = json!({"thinkingLevel": effort.to_uppercase()});
    }
    if let Some((_, schema)) = &plan.schema {
        config["responseMimeType"] = json!("application/json");
        config["responseJsonSchema"] = schema.clone();
    }
    let images = plan
        .images
        .iter()
        .map(|image| json!({"inlineData": {"mimeType": image.media_type, "data": image.base64()}}));
    let parts: Vec<Value> = images.chain([json!({"text": plan.user})]).collect();
    let mut body = json!({"contents": [{"role": "user", "parts": parts}], "generationConfig": config});
    if !plan.system.is_empty() {
        body["systemInstruction"] = json!({"parts": [{"text": plan.system}]});
    }
    (url, body)
}

pub(super) fn read(payload: &Value, reading: &mut Reading<'_>) {
    let (candidate, usage) = (&payload["candidates"][0], &payload["usageMetadata"]);
    reading.recognised |=
        ["candidates", "promptFeedback", "usageMetadata"].iter().any(|key| payload.get(key).is_some());
    reading.name(&payload["modelVersion"]);
    reading.count(
        usage,
        &["promptTokenCount", "toolUsePromptTokenCount"],
        &["candidatesTokenCount", "thoughtsTokenCount"],
    );
    reading.answer.reasoned |= usage["thoughtsTokenCount"].as_u64() > Some(0);
    for part in items(&candidate["content"]["parts"]) {
        if part["thought"] == true { reading.reasoning(&part["text"]) } else { reading.text(&part["text"]) }
    }
    if let Some(reason) = filled(&payload["promptFeedback"]["blockReason"]) {
        reading.stop(reason, Some(FailureKind::Refused));
    }
    if let Some(reason) = filled(&candidate["finishReason"]) {
        let failure = match reason {
            "STOP" => None,
            "MAX_TOKENS" | "CONTINUATION" => Some(FailureKind::Truncated),
            "SAFETY" | "IMAGE_SAFETY" | "RECITATION" | "LANGUAGE" | "BLOCKLIST" | "PROHIBITED_CONTENT"
            | "SPII" => Some(FailureKind::Refused),
            _ => Some(FailureKind::Malformed),
        };
        reading.stop(reason, failure);
    }
}

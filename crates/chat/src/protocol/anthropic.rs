//! Anthropic's Messages, which Bedrock's bearer-key endpoint speaks too.

use assize_net::Url;
use serde_json::{Value, json};

use super::{Reading, filled, items};
use crate::{FailureKind, endpoint::Endpoint, plan::Plan};

const INPUT: [&str; 3] = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];

pub(super) fn request(endpoint: &Endpoint, plan: &Plan<'_>) -> (Url, Value) {
    let images = plan.images.iter().map(|image| {
        json!({"type": "image", "source": {"type": "base64", "media_type": image.media_type, "data": image.base64()}})
    });
    let content: Vec<Value> = images.chain([json!({"type": "text", "text": plan.user})]).collect();
    let mut body = json!({"model": plan.model, "max_tokens": plan.max_tokens, "messages": [{"role": "user", "content": content}]});
    if !plan.system.is_empty() {
        body["system"] = json!(plan.system);
    }
    if let Some(temperature) = plan.temperature {
        body["temperature"] = json!(temperature);
    }
    if let Some(effort) = plan.effort {
        body["output_config"]["effort"] = json!(effort);
    }
    if let Some((_, schema)) = &plan.schema {
        body["output_config"]["format"] = json!({"type": "json_schema", "schema": schema});
    }
    if plan.stream {
        body["stream"] = json!(true);
    }
    (endpoint.url(&["messages"]), body)
}

pub(super) fn read(payload: &Value, reading: &mut Reading<'_>) {
    match payload["type"].as_str() {
        Some("message_start") => {
            reading.recognised = true;
            reading.name(&payload["message"]["model"]);
            // Its output count is a placeholder, which would understate a stream that is cut.
            reading.count(&payload["message"]["usage"], &INPUT, &[]);
        }
        Some("content_block_start") => block(&payload["content_block"], reading),
        Some("content_block_delta") => block(&payload["delta"], reading),
        Some("message_delta") => close(&payload["delta"], &payload["usage"], reading),
        Some("message_stop") => reading.ended = true,
        _ if payload.get("content").is_some() => {
            reading.recognised = true;
            reading.name(&payload["model"]);
            items(&payload["content"]).iter().for_each(|part| block(part, reading));
            close(payload, &payload["usage"], reading);
        }
        _ => {}
    }
}

fn block(block: &Value, reading: &mut Reading<'_>) {
    match block["type"].as_str() {
        Some("text" | "text_delta") => reading.text(&block["text"]),
        Some("thinking" | "thinking_delta") => reading.reasoning(&block["thinking"]),
        _ => {}
    }
}

fn close(message: &Value, usage: &Value, reading: &mut Reading<'_>) {
    reading.count(usage, &INPUT, &["output_tokens"]);
    if let Some(reason) = filled(&message["stop_reason"]) {
        let failure = match reason {
            "end_turn" | "stop_sequence" => None,
            "max_tokens" | "model_context_window_exceeded" | "pause_turn" => Some(FailureKind::Truncated),
            "refusal" => Some(FailureKind::Refused),
            "schema_enforcement_failed" => Some(FailureKind::Schema),
            _ => Some(FailureKind::Malformed),
        };
        reading.stop(filled(&message["stop_details"]["explanation"]).unwrap_or(reason), failure);
    }
}

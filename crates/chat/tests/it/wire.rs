//! Replies in each protocol, so that one test can run against all three.

use serde_json::{Value, json};

use crate::server::Script;

pub const WIRES: [Wire; 3] = [GEMINI, ANTHROPIC, OPENAI];
pub const GEMINI: Wire = Wire { name: "gemini", done: "STOP", cut: "MAX_TOKENS", refused: "SAFETY" };
pub const ANTHROPIC: Wire =
    Wire { name: "anthropic", done: "end_turn", cut: "max_tokens", refused: "refusal" };
pub const OPENAI: Wire = Wire { name: "openai", done: "stop", cut: "length", refused: "content_filter" };

/// A provider, and its words for why a model stopped.
pub struct Wire {
    pub name: &'static str,
    pub done: &'static str,
    pub cut: &'static str,
    pub refused: &'static str,
}

impl Wire {
    pub fn says(&self, text: &str) -> Script {
        Script::ok(self.whole(Some(text), self.done))
    }

    /// A reply from the model `real`, with reasoning, that used 10 and 5 tokens.
    pub fn whole(&self, text: Option<&str>, stop: &str) -> Value {
        match self.name {
            "gemini" => json!({
                "candidates": [{"content": {"parts": [{"text": "hm", "thought": true}, {"text": text}]}, "finishReason": stop}],
                "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 3, "thoughtsTokenCount": 2},
                "modelVersion": "real",
            }),
            "anthropic" => json!({
                "type": "message", "model": "real", "stop_reason": stop,
                "content": [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": text}],
                "usage": {"input_tokens": 6, "cache_read_input_tokens": 4, "output_tokens": 5},
            }),
            _ => json!({
                "choices": [{"message": {"content": text, "reasoning": "hm"}, "finish_reason": stop}],
                "usage": {"prompt_tokens": 10, "completion_tokens": 5}, "model": "real",
            }),
        }
    }

    /// The same as events. The second is the first piece of text, and the last is the end marker.
    pub fn events(&self, pieces: &[&str], stop: &str) -> Vec<String> {
        let (first, last) = match self.name {
            "gemini" => (
                json!({"candidates": [{"content": {"parts": [{"text": "hm", "thought": true}]}}]}),
                vec![self.whole(None, stop)],
            ),
            "anthropic" => (
                json!({"type": "message_start", "message": {"model": "real", "usage": {"input_tokens": 10, "output_tokens": 1}}}),
                vec![
                    json!({"type": "ping"}),
                    json!({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 5}}),
                    json!({"type": "message_stop"}),
                ],
            ),
            _ => (
                json!({"model": "real", "choices": [{"delta": {"content": null, "reasoning_content": "hm"}}]}),
                vec![
                    json!({"choices": [{"delta": {}, "finish_reason": stop}]}),
                    json!({"choices": [], "usage": {"prompt_tokens": 10, "completion_tokens": 5}}),
                ],
            ),
        };
        let texts = pieces.iter().map(|text| match self.name {
            "gemini" => json!({"candidates": [{"content": {"parts": [{"text": text}]}}]}),
            "anthropic" => {
                json!({"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}})
            }
            _ => json!({"choices": [{"delta": {"content": text}}]}),
        });
        let data = [first].into_iter().chain(texts).chain(last).map(|payload| payload.to_string());
        let data = data.chain((self.name == "openai").then(|| "[DONE]".to_owned()));
        data.map(|data| format!(": keep-alive\r\n\r\ndata: {data}\r\n\r\n")).collect()
    }

    pub fn streams(&self, pieces: &[&str]) -> Script {
        Script::ok(self.events(pieces, self.done).concat())
    }

    pub fn overloaded(&self) -> Value {
        match self.name {
            "gemini" => json!({"error": {"code": 503, "message": "Busy", "status": "UNAVAILABLE"}}),
            "anthropic" => json!({"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}}),
            _ => json!({"error": {"message": "Busy", "type": "server_error", "code": null}}),
        }
    }

    pub fn bad_key(&self, message: &str) -> Script {
        match self.name {
            "gemini" => Script::status(
                400,
                json!([{"error": {"message": message, "details": [{"reason": "API_KEY_INVALID"}]}}]),
            ),
            "anthropic" => {
                Script::status(401, json!({"error": {"type": "authentication_error", "message": message}}))
            }
            _ => Script::status(401, json!({"error": {"code": "invalid_api_key", "message": message}})),
        }
    }

    pub fn spent_quota(&self) -> Script {
        let daily =
            json!([{"violations": [{"quotaId": "GenerateRequestsPerDayPerProject"}]}, {"retryDelay": "0s"}]);
        match self.name {
            "gemini" => Script::status(429, json!({"error": {"code": 429, "details": daily}})),
            "anthropic" => Script::status(402, json!({"error": {"type": "billing_error"}})),
            _ => Script::status(429, json!({"error": {"code": "insufficient_quota"}})),
        }
    }

    /// A rate limit that asks for a wait of 89.5 seconds.
    pub fn rate_limited(&self) -> Script {
        let minute = json!([{"violations": [{"quotaId": "RequestsPerMinute"}]}, {"retryDelay": "89.5s"}]);
        match self.name {
            "gemini" => Script::status(429, json!({"error": {"details": minute}})),
            "anthropic" => Script::status(429, "").header("retry-after", "89.5"),
            _ => Script::status(429, "").header("retry-after", "0").header("retry-after-ms", "89500"),
        }
    }
}

//! Reading a provider's error. The shapes overlap and gateways mix them, so one reader serves all protocols.

use std::time::Duration;

use assize_net::Reply;
use serde_json::Value;

use crate::{FailureKind, failure::Fault};

/// The fault behind a status outside 2xx.
pub(crate) fn of_reply(reply: &Reply) -> Fault {
    let body = reply.json().unwrap_or_else(|_| {
        let text = reply.text();
        // A gateway's error page says no more than its status.
        if text.trim_start().starts_with('<') { Value::Null } else { text.into() }
    });
    let mut fault = diagnose(Some(reply.status), &body);
    let milliseconds = reply.header("retry-after-ms").and_then(|value| seconds(value, 0.001));
    fault.wait = milliseconds.or_else(|| reply.retry_after()).or(fault.wait);
    match reply.header("x-should-retry") {
        Some("false") => fault.passing = false,
        Some("true") if fault.kind == FailureKind::Rejected => fault.passing = true,
        _ => {}
    }
    fault
}

/// The error inside a successful reply or one of its events, if there is one.
pub(crate) fn within(payload: &Value) -> Option<Fault> {
    let holders = [payload, &payload["x_groq"], &payload["choices"][0]];
    let failed =
        holders.into_iter().find(|holder| !matches!(holder["error"], Value::Null | Value::Bool(false)));
    failed.or((payload["object"] == "error").then_some(payload)).map(|body| diagnose(None, body))
}

fn diagnose(status: Option<u16>, body: &Value) -> Fault {
    let body = body.get(0).unwrap_or(body);
    let error = body.get("error").unwrap_or(body);
    let said =
        [&error["message"], &error["detail"], error].into_iter().find_map(Value::as_str).unwrap_or_default();
    let details = error["details"].as_array().map_or(&[][..], Vec::as_slice);
    let mut labels = vec![&error["type"], &error["code"], &error["status"]];
    labels.extend(details.iter().flat_map(|detail| {
        let violations = detail["violations"].as_array().into_iter().flatten();
        violations.map(|violation| &violation["quotaId"]).chain([&detail["reason"]])
    }));
    let signs = labels.into_iter().filter_map(Value::as_str).chain([said]).collect::<Vec<_>>().join(" ");
    let code = status.map(u64::from).or(error["code"].as_u64()).or(error["status_code"].as_u64());

    // OpenRouter keeps the upstream's words apart.
    let upstream = error["metadata"]["raw"].as_str().unwrap_or_default();
    let status = status.map(|status| format!("HTTP {status}")).unwrap_or_default();
    let parts: Vec<&str> =
        [&status, said.trim(), upstream].into_iter().filter(|part| !part.is_empty()).collect();
    let mut fault = Fault::new(classify(code, &signs.to_lowercase()), parts.join(": "));
    fault.wait =
        details.iter().find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?, 1.0));
    fault
}

/// Words come before the status where providers send a lasting failure under a passing or general one.
fn classify(status: Option<u64>, signs: &str) -> FailureKind {
    let says = |words: &[&str]| words.iter().any(|word| signs.contains(word));
    match status {
        _ if says(&[
            "insufficient_quota",
            "billing_error",
            "credit balance",
            "perday",
            "per day",
            "per-day",
        ]) =>
        {
            FailureKind::Quota
        }
        _ if says(&["api_key_invalid", "invalid_api_key", "api key not valid", "authentication_error"]) => {
            FailureKind::BadKey
        }
        _ if says(&[
            "model_not_found",
            "model_decommissioned",
            "model identifier is invalid",
            "not a valid model",
        ]) =>
        {
            FailureKind::UnknownModel
        }
        _ if says(&["json_validate_failed"]) => FailureKind::Schema,
        _ if says(&["content_filter", "content_policy", "requires moderation"]) => FailureKind::Refused,
        Some(401 | 403) => FailureKind::BadKey,
        Some(402) => FailureKind::Quota,
        Some(404) => FailureKind::UnknownModel,
        Some(413) => FailureKind::TooLong,
        Some(429) => FailureKind::RateLimited,
        _ if says(&[
            "context_length",
            "context length",
            "context size",
            "prompt is too long",
            "input token count",
        ]) =>
        {
            FailureKind::TooLong
        }
        Some(408 | 409 | 500..) => FailureKind::Server,
        Some(_) => FailureKind::Rejected,
        None if says(&["rate_limit", "resource_exhausted"]) => FailureKind::RateLimited,
        None if says(&["permission_error"]) => FailureKind::BadKey,
        None if says(&["not_found_error"]) => FailureKind::UnknownModel,
        None if says(&["invalid_request"]) => FailureKind::Rejected,
        None => FailureKind::Server,
    }
}

fn seconds(number: &str, scale: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(number.parse::<f64>().ok()? * scale).ok()
}

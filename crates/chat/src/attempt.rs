//! One request, and the judgement whether what came back is a finished answer.

use serde_json::{Value, json};

use crate::{
    FailureKind, Protocol, diagnosis,
    endpoint::Endpoint,
    failure::Fault,
    plan::Plan,
    protocol::Reading,
    sse::{Decoder, Event},
};

const MAX_REPLY_BYTES: u64 = 32 << 20;

/// Sends the plan once. `reading` keeps what was read even when the attempt fails.
pub(crate) async fn attempt(
    net: &assize_net::Client,
    endpoint: &Endpoint,
    plan: &Plan<'_>,
    reading: &mut Reading<'_>,
) -> Result<String, Fault> {
    let protocol = endpoint.provider.protocol;
    let (url, body) = protocol.request(endpoint, plan);
    let _slot = endpoint.slots.acquire().await.expect("the semaphore is never closed");
    let request = endpoint.post(net, url).json(&body).max_bytes(MAX_REPLY_BYTES).timeout(endpoint.timeout);
    let idle = if plan.stream { endpoint.idle_timeout } else { endpoint.timeout };
    let mut reply = request.idle_timeout(idle).stream().await?;
    if !reply.is_success() {
        return Err(diagnosis::of_reply(&reply.whole().await?));
    }
    // The body decides how it is read: some servers stream when not asked to, and others never do.
    let mut streamed = reply.header("content-type").is_some_and(|kind| kind.starts_with("text/event-stream"));
    let mut decoder = Decoder::default();
    while !reading.ended
        && let Some(chunk) = reply.chunk().await?
    {
        for event in decoder.push(&chunk) {
            streamed = true;
            read_event(protocol, &event, reading, FailureKind::Malformed)?;
        }
    }
    let (last, bare) = decoder.finish();
    if let Some(event) = last {
        streamed = true;
        read_event(protocol, &event, reading, FailureKind::CutStream)?;
    }
    match serde_json::from_str::<Value>(bare.trim()) {
        Ok(Value::Array(payloads)) => {
            payloads.iter().try_for_each(|payload| read(protocol, payload, reading))?
        }
        Ok(payload) => read(protocol, &payload, reading)?,
        Err(_) if streamed => {}
        Err(error) if error.is_eof() => return Err(Fault::new(FailureKind::CutStream, "")),
        Err(_) => return Err(Fault::new(FailureKind::Malformed, "it is not JSON")),
    }
    if let Some(fault) = reading.fault.take() {
        return Err(fault);
    }
    // Gemini has no marker but its reason for stopping.
    if streamed && !(reading.stopped && (reading.ended || protocol == Protocol::Gemini)) {
        return Err(Fault::new(FailureKind::CutStream, ""));
    }
    match reading.answer.finish() {
        "" if !reading.recognised => {
            Err(Fault::new(FailureKind::Malformed, "it is not in the expected protocol"))
        }
        "" => Err(Fault::new(FailureKind::Empty, "")),
        text => Ok(text.to_owned()),
    }
}

/// Skipping an event that cannot be read would lose words unnoticed, so it fails as `unreadable`.
fn read_event(
    protocol: Protocol,
    event: &Event,
    reading: &mut Reading<'_>,
    unreadable: FailureKind,
) -> Result<(), Fault> {
    if event.data == "[DONE]" {
        reading.ended = true;
        return Ok(());
    }
    let payload = match serde_json::from_str::<Value>(&event.data) {
        Ok(payload) if event.is_error && payload.get("error").is_none() => json!({"error": payload}),
        Ok(payload) => payload,
        Err(_) if event.is_error => json!({"error": event.data}),
        Err(_) if matches!(event.data.as_str(), "ping" | "keep-alive" | "keepalive") => return Ok(()),
        Err(_) => return Err(Fault::new(unreadable, "an event is not JSON")),
    };
    read(protocol, &payload, reading)
}

fn read(protocol: Protocol, payload: &Value, reading: &mut Reading<'_>) -> Result<(), Fault> {
    // A payload with an error can carry the token counts as well.
    protocol.read(payload, reading);
    diagnosis::within(payload).map_or(Ok(()), Err)
}

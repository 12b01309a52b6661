//! Asking a server for its models, and choosing among them.

use std::{collections::BTreeSet, time::Duration};

use assize_net::Retry;
use serde_json::Value;

use crate::{FailureKind, ModelRef, Protocol, diagnosis, endpoint::Endpoint, failure::Fault};

/// As many as the largest jury.
const MAX_CHOSEN: usize = 5;
/// Parts of the names of models that cannot hold a conversation.
const NOT_CHAT: &str = "embed rerank minilm bge- e5- gte- paraphrase whisper tts transcribe audio realtime image dall-e \
    moderation guard davinci babbage";

/// The ids of the server's chat models, in its own order.
pub(crate) async fn list(
    net: &assize_net::Client,
    endpoint: &Endpoint,
    retry: Retry,
) -> Result<Vec<String>, Fault> {
    let mut url = endpoint.url(&["models"]);
    match endpoint.provider.protocol {
        // Bedrock lists the models of all its protocols at the root.
        _ if endpoint.is("bedrock") && endpoint.official => url.set_path("/v1/models"),
        Protocol::Gemini => _ = url.query_pairs_mut().append_pair("pageSize", "1000"),
        Protocol::Anthropic => _ = url.query_pairs_mut().append_pair("limit", "1000"),
        Protocol::OpenAi => {}
    }
    let reply = endpoint
        .get(net, url)
        .timeout(endpoint.timeout.min(Duration::from_secs(15)))
        .retry(retry)
        .send()
        .await?;
    if !reply.is_success() {
        return Err(diagnosis::of_reply(&reply));
    }
    let body: Value = reply.json()?;
    if let Some(fault) = diagnosis::within(&body) {
        return Err(fault);
    }
    // Together sends a bare list, and Ollama null in place of an empty one.
    let entries = body.get("data").or(body.get("models")).or(body.is_array().then_some(&body));
    let entries = entries.ok_or_else(|| Fault::new(FailureKind::Malformed, "it is not a list of models"))?;
    Ok(entries.as_array().into_iter().flatten().filter_map(chat_model).collect())
}

fn chat_model(entry: &Value) -> Option<String> {
    let id = entry["id"].as_str().or(entry["name"].as_str())?.trim_start_matches("models/");
    let (name, methods) = (id.to_lowercase(), entry["supportedGenerationMethods"].as_array());
    let chats = matches!(entry["type"].as_str(), None | Some("chat" | "model" | "llm"))
        && methods.is_none_or(|methods| methods.iter().any(|method| method == "generateContent"))
        && !NOT_CHAT.split(' ').any(|part| name.contains(part));
    (chats && !id.is_empty() && !id.contains(char::is_control)).then(|| id.to_owned())
}

/// The models to use when the user names no strong one: strong first, then light, then other families.
pub(crate) async fn defaults(
    net: &assize_net::Client,
    endpoint: &Endpoint,
    retry: Retry,
) -> Result<Vec<String>, Fault> {
    let known = endpoint.built_in.map_or(&[][..], |known| &known.models);
    if endpoint.official && endpoint.built_in.is_some_and(|known| !known.ask_for_models) {
        return Ok(known.to_vec());
    }
    let chosen = match list(net, endpoint, retry).await {
        Ok(listed) => choose(listed, known),
        Err(fault)
            if known.is_empty() || matches!(fault.kind, FailureKind::Offline | FailureKind::Unreachable) =>
        {
            return Err(fault);
        }
        // A gateway may have no list, and a key may be allowed to chat but not to list.
        Err(_) => Vec::new(),
    };
    match (chosen.is_empty(), known.is_empty()) {
        (true, true) => Err(Fault::new(FailureKind::NotSetUp, "the server lists no chat model")),
        (true, false) => Ok(known.to_vec()),
        (false, _) => Ok(chosen),
    }
}

/// The known defaults that the server has, or else the largest model of each family.
fn choose(mut listed: Vec<String>, known: &[String]) -> Vec<String> {
    let present: Vec<String> = known.iter().filter(|id| listed.contains(id)).cloned().collect();
    if !present.is_empty() {
        return present;
    }
    // Ollama passes these on to its own cloud, which nobody should get without asking.
    listed.retain(|id| !id.ends_with(":cloud") && !id.ends_with("-cloud"));
    listed.sort_by(|a, b| billions(b).total_cmp(&billions(a)));
    let mut families = BTreeSet::new();
    listed.retain(|id| families.insert(ModelRef::new("", id).family()));
    listed.truncate(MAX_CHOSEN);
    listed
}

/// The size that a name such as `qwen3:8b` states. A name that states none is taken for a small, usual model.
fn billions(id: &str) -> f64 {
    let size = |word: &str| match word.split_at_checked(word.len().checked_sub(1)?)? {
        (number, "b" | "B") => number.parse().ok(),
        (number, "m" | "M") => number.parse().ok().map(|millions: f64| millions / 1000.0),
        _ => None,
    };
    id.split([':', '-', '_', '/']).find_map(size).unwrap_or(4.0)
}

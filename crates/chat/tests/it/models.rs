//! Choosing models from a server's list.

use assize_chat::{Chat, FailureKind};
use serde_json::{Value, json};

use crate::{
    server::{Script, Server, chat, request},
    wire::OPENAI,
};

fn listing(ids: &str) -> Script {
    Script::ok(json!({"data": ids.split(' ').map(|id| json!({"id": id})).collect::<Value>()}))
}

async fn defaults(chat: &Chat, provider: &str) -> Vec<String> {
    chat.default_models(provider).await.unwrap().into_iter().map(|model| model.model).collect()
}

#[tokio::test]
async fn the_list_is_asked_once_for_the_largest_chat_model_of_each_family() {
    let list = listing(
        "nomic-embed-text smollm2:360m qwen3:1.7b gpt-oss:120b-cloud llama3.1:8b qwen3:14b all-minilm",
    );
    let server = Server::start([list, OPENAI.says("Yes")]).await;
    let chat = server.chat("ollama");
    assert_eq!(defaults(&chat, "ollama").await, ["qwen3:14b", "llama3.1:8b", "smollm2:360m"]);
    chat.ask(&"ollama".parse().unwrap(), &request(), None).await.unwrap();
    let [list, call] = &server.seen()[..] else { panic!("two requests") };
    assert_eq!((list.line.as_str(), &call.body["model"]), ("GET /v1/models", &json!("qwen3:14b")));
}

#[tokio::test]
async fn configured_models_win_with_no_request() {
    let server = Server::start([listing("a")]).await;
    let chat = chat(server.settings("openai", |own| {
        (own.model, own.light_model) = (Some("big".into()), Some("small".into()));
        own.other_models = vec!["big".into(), "other".into()];
    }));
    assert_eq!(defaults(&chat, "openai").await, ["big", "small", "other"]);
    assert!(server.seen().is_empty());
}

#[tokio::test]
async fn a_gateway_gets_the_defaults_that_it_lists_or_all_if_it_has_no_list() {
    for (script, expected) in [
        (listing("other-70b gpt-6-luna"), &["gpt-6-luna"][..]),
        (Script::status(404, ""), &["gpt-6.2-sol", "gpt-6-luna"]),
        (OPENAI.says("Not a list"), &["gpt-6.2-sol", "gpt-6-luna"]),
    ] {
        assert_eq!(defaults(&Server::start([script]).await.chat("openai"), "openai").await, expected);
    }
}

#[tokio::test]
async fn an_ollama_without_models_says_how_to_get_one_and_is_asked_again() {
    let server = Server::start([Script::ok(json!({"data": null})), listing("smol")]).await;
    let chat = server.chat("ollama");
    let failure = chat.default_models("ollama").await.unwrap_err();
    assert!(failure.is_permanent() && failure.message.contains("ollama pull"), "{failure}");
    assert_eq!(defaults(&chat, "ollama").await, ["smol"]);
}

#[tokio::test]
async fn a_probe_reads_each_kind_of_list() {
    let gemini = |name, method| json!({"name": name, "supportedGenerationMethods": [method]});
    for (provider, path, body) in [
        (
            "gemini",
            "/v1beta/models?pageSize=1000",
            json!({"models": [gemini("models/a", "generateContent"), gemini("models/b", "predict")]}),
        ),
        ("anthropic", "/v1/models?limit=1000", json!({"data": [{"id": "a", "type": "model"}]})),
        ("together", "/models", json!([{"id": "a", "type": "chat"}, {"id": "b", "type": "video"}])),
    ] {
        let server = Server::start([Script::ok(body), OPENAI.bad_key("No")]).await;
        assert_eq!(server.chat(provider).probe(provider).await.unwrap(), ["a"]);
        assert_eq!(server.seen()[0].line, format!("GET {path}"));
        assert_eq!(server.chat(provider).probe(provider).await.unwrap_err().kind, FailureKind::BadKey);
    }
}

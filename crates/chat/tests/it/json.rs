//! Schema-bound answers and their one repair.

use assize_chat::{Failure, FailureKind, ModelRef, Reply, Schema, Tokens};
use serde::Deserialize;
use serde_json::json;

use crate::{
    server::{Script, Server, request},
    wire::{ANTHROPIC, OPENAI, WIRES},
};

const GOOD: &str = r#"{"vote": "yes", "sure": 80}"#;

#[derive(Debug, PartialEq, Deserialize)]
struct Ballot {
    vote: String,
    sure: u8,
}

async fn vote(server: &Server, provider: &str) -> Result<(Ballot, Reply), Failure> {
    let properties = json!({"vote": {"enum": ["yes", "no"], "maxLength": 3}, "sure": {"type": "integer"}});
    let schema = Schema {
        name: "ballot",
        value: json!({"type": "object", "properties": properties, "required": ["vote"]}),
    };
    server.chat(provider).ask_json(&ModelRef::new(provider, "m"), &request(), &schema).await
}

#[tokio::test]
async fn reasoning_and_fences_need_no_repair() {
    for wire in WIRES {
        let text = format!("<think>{{\"vote\": \"no\", \"sure\": 1}}</think>\nHere:\n```json\n{GOOD}\n```");
        let (ballot, reply) = vote(&Server::start([wire.says(&text)]).await, wire.name).await.unwrap();
        assert_eq!((ballot, reply.repairs), (Ballot { vote: "yes".into(), sure: 80 }, 0));
    }
}

#[tokio::test]
async fn a_miss_gets_one_repair_that_names_it() {
    let both = Tokens { input: 20, output: 10 };
    for wire in WIRES {
        for (bad, named) in [
            ("Yes!", "no JSON"),
            (r#"{"vote": "maybe"}"#, "$.vote must"),
            (r#"{"vote": "no", "sure": 999}"#, "u8"),
        ] {
            let server = Server::start([wire.says(bad), wire.says(GOOD)]).await;
            let (_, reply) = vote(&server, wire.name).await.unwrap();
            assert_eq!((reply.repairs, reply.retries, reply.tokens), (1, 0, both));
            let repair = server.seen()[1].body.to_string();
            assert!(repair.contains(named) && repair.contains("È vero?"), "{repair}");

            let server = Server::start([wire.says(bad)]).await;
            let failure = vote(&server, wire.name).await.unwrap_err();
            assert_eq!((failure.kind, failure.repairs, failure.tokens), (FailureKind::Schema, 1, both));
        }
    }
}

#[tokio::test]
async fn a_miss_that_the_server_reports_is_repaired_too() {
    for (provider, wire, miss) in [
        ("groq", OPENAI, Script::status(400, json!({"error": {"code": "json_validate_failed"}}))),
        ("anthropic", ANTHROPIC, Script::ok(ANTHROPIC.whole(Some(GOOD), "schema_enforcement_failed"))),
    ] {
        assert_eq!(
            vote(&Server::start([miss.clone(), wire.says(GOOD)]).await, provider).await.unwrap().1.repairs,
            1
        );
        assert_eq!(vote(&Server::start([miss]).await, provider).await.unwrap_err().kind, FailureKind::Schema);
    }
}

#[tokio::test]
async fn valid_json_in_a_cut_reply_is_no_vote() {
    for wire in WIRES {
        let server = Server::start([Script::ok(wire.whole(Some(GOOD), wire.cut))]).await;
        assert_eq!(vote(&server, wire.name).await.unwrap_err().kind, FailureKind::Truncated);
    }
}

#[tokio::test]
async fn bounds_go_only_to_servers_that_compile_a_grammar() {
    for (provider, kept) in [("ollama", true), ("mine", true), ("groq", false), ("openrouter", false)] {
        let server = Server::start([OPENAI.says(GOOD)]).await;
        vote(&server, provider).await.unwrap();
        let sent = server.seen()[0]
            .body
            .pointer("/response_format/json_schema/schema/properties/vote/maxLength")
            .is_some();
        assert_eq!(sent, kept, "{provider}");
    }
}

#[tokio::test]
async fn a_server_without_schemas_is_asked_in_words() {
    let rejection = Script::status(400, json!({"error": {"message": "response_format is not supported"}}));
    let server = Server::start([rejection, OPENAI.says(GOOD)]).await;
    vote(&server, "groq").await.unwrap();
    let body = &server.seen()[1].body;
    assert!(
        body.get("response_format").is_none()
            && body["messages"][0]["content"].as_str().unwrap().contains("\"sure\"")
    );
}

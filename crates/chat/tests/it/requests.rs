//! What each protocol sends, and how a good reply is read.

use assize_chat::{Image, ModelRef, Reply, Request, Schema, Tokens, estimate_tokens};
use serde_json::{Value, json};

use crate::{
    server::{KEY, Script, Seen, Server, chat, request},
    wire::{ANTHROPIC, GEMINI, OPENAI, WIRES, Wire},
};

/// Sends an image and a schema. Returns the request, and the system prompt and the strict schema to expect in it.
async fn full_request(wire: &Wire, model: &str) -> (Seen, String, Value) {
    let server = Server::start([wire.says(r#"{"a":"b"}"#)]).await;
    let model: ModelRef = model.parse().unwrap();
    let schema =
        Schema { name: "vote", value: json!({"type": "object", "properties": {"a": {"type": "string"}}}) };
    let images = vec![Image { media_type: "image/png".into(), bytes: b"png".to_vec() }];
    server
        .chat(&model.provider)
        .ask_json::<Value>(&model, &Request { images, ..request() }, &schema)
        .await
        .unwrap();
    let system = format!(
        "Be fair.\n\nAnswer with one JSON object and nothing else. It must match this JSON Schema:\n{}",
        schema.value
    );
    let mut strict = schema.value;
    strict["required"] = json!(["a"]);
    strict["additionalProperties"] = json!(false);
    (server.seen().remove(0), system, strict)
}

#[tokio::test]
async fn the_gemini_request() {
    let (seen, system, schema) = full_request(&GEMINI, "gemini:gemini-3.8-flash").await;
    assert_eq!(seen.line, "POST /v1beta/models/gemini-3.8-flash:generateContent");
    assert_eq!(seen.headers["x-goog-api-key"], KEY);
    let expected = json!({
        "systemInstruction": {"parts": [{"text": system}]},
        "contents": [{"role": "user", "parts": [{"inlineData": {"mimeType": "image/png", "data": "cG5n"}}, {"text": "È vero?"}]}],
        "generationConfig": {
            "maxOutputTokens": 4196, "thinkingConfig": {"thinkingLevel": "LOW"},
            "responseMimeType": "application/json", "responseJsonSchema": schema,
        },
    });
    assert_eq!(seen.body, expected);
}

#[tokio::test]
async fn the_anthropic_request_and_bedrocks() {
    for (provider, model, header, value) in [
        ("anthropic", "claude-sonnet-5-5", "x-api-key", KEY.to_owned()),
        ("bedrock", "anthropic.claude-sonnet-5-5", "authorization", format!("Bearer {KEY}")),
    ] {
        let (seen, system, schema) = full_request(&ANTHROPIC, &format!("{provider}:{model}")).await;
        assert_eq!(seen.line, "POST /v1/messages");
        assert_eq!(seen.headers[header], value);
        assert_eq!(seen.headers["anthropic-version"], "2023-06-01");
        let image =
            json!({"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "cG5n"}});
        let expected = json!({
            "model": model, "max_tokens": 4196, "system": system,
            "messages": [{"role": "user", "content": [image, {"type": "text", "text": "È vero?"}]}],
            "output_config": {"effort": "low", "format": {"type": "json_schema", "schema": schema}},
        });
        assert_eq!(seen.body, expected);
    }
}

#[tokio::test]
async fn the_openai_request() {
    let (seen, system, schema) = full_request(&OPENAI, "openai:gpt-6-luna").await;
    assert_eq!(seen.line, "POST /chat/completions");
    assert_eq!(seen.headers["authorization"], format!("Bearer {KEY}"));
    let image = json!({"type": "image_url", "image_url": {"url": "data:image/png;base64,cG5n"}});
    let expected = json!({
        "model": "gpt-6-luna", "max_completion_tokens": 4196, "reasoning_effort": "low",
        "messages": [
            {"role": "system", "content": system},
            {"role": "user", "content": [image, {"type": "text", "text": "È vero?"}]},
        ],
        "response_format": {"type": "json_schema", "json_schema": {"name": "vote", "schema": schema, "strict": true}},
    });
    assert_eq!(seen.body, expected);
}

#[tokio::test]
async fn each_provider_is_asked_to_stream_in_its_own_way() {
    let usage = json!({"include_usage": true});
    for (wire, provider, path, pointer, value) in [
        (
            GEMINI,
            "gemini",
            "/v1beta/models/m:streamGenerateContent?alt=sse",
            "/generationConfig",
            json!({"maxOutputTokens": 100}),
        ),
        (ANTHROPIC, "anthropic", "/v1/messages", "/stream", json!(true)),
        (OPENAI, "groq", "/openai/v1/chat/completions", "/max_completion_tokens", json!(100)),
        (OPENAI, "together", "/chat/completions", "/stream_options", Value::Null),
        (OPENAI, "ollama", "/v1/chat/completions", "/max_tokens", json!(100)),
        (OPENAI, "mine", "/chat/completions", "/stream_options", usage),
    ] {
        let server = Server::start([wire.streams(&["Yes"])]).await;
        server.stream(provider).await.0.unwrap();
        let seen = &server.seen()[0];
        assert_eq!(seen.line, format!("POST {path}"));
        assert_eq!(seen.body.pointer(pointer).unwrap_or_default(), &value, "{provider}");
    }
}

#[tokio::test]
async fn whole_and_streamed_replies_agree_and_hold_no_reasoning() {
    let tokens = Tokens { input: 10, output: 5 };
    let expected =
        Ok(Reply { text: "Sì, è vero.".into(), model: "real".into(), tokens, repairs: 0, retries: 0 });
    for wire in WIRES {
        let pieces = ["<thi", "nk>hm</think>\nSì, ", "è vero."];
        // Either kind of body is understood, whichever was asked for.
        for script in [wire.says(&pieces.concat()), wire.streams(&pieces)] {
            let server = Server::start([script]).await;
            assert_eq!(server.ask(wire.name).await, expected, "{}", wire.name);
            assert_eq!(
                server.stream(wire.name).await,
                (expected.clone(), "Sì, è vero.".into()),
                "{}",
                wire.name
            );
        }
    }
}

#[tokio::test]
async fn missing_counts_are_estimated() {
    let server =
        Server::start([Script::ok(json!({"choices": [{"message": {"content": "Quite so."}}]}))]).await;
    let reply = server.ask("mine").await.unwrap();
    let [system, user, output] =
        ["Be fair.", "È vero?", "Quite so."].map(|text| estimate_tokens(text) as u64);
    assert_eq!((reply.tokens, reply.model.as_str()), (Tokens { input: system + user, output }, "m"));
}

#[tokio::test]
async fn configured_options_are_sent_and_never_dropped() {
    let server =
        Server::start([Script::status(400, json!({"error": {"message": "Bad reasoning_effort"}}))]).await;
    let chat = chat(server.settings("ollama", |own| {
        (own.api_key, own.temperature, own.reasoning_effort) = (None, Some(0.5), Some("high".into()));
    }));
    let failure = chat.ask(&ModelRef::new("ollama", "m"), &request(), None).await.unwrap_err();
    assert!(failure.message.contains("Bad reasoning_effort"));
    let [seen] = &server.seen()[..] else { panic!("one request") };
    assert_eq!((&seen.body["temperature"], &seen.body["reasoning_effort"]), (&json!(0.5), &json!("high")));
    assert!(
        (4000..4096).contains(&seen.body["max_tokens"].as_u64().unwrap()),
        "room stays within the context"
    );
    assert!(!seen.headers.contains_key("authorization"));
}

#[tokio::test]
async fn a_rejected_default_is_dropped_and_remembered() {
    for (said, option) in [
        ("This model does not support thinking", "reasoning_effort"),
        ("Unknown field stream_options", "stream_options"),
        ("Use max_completion_tokens instead", "max_tokens"),
    ] {
        let server =
            Server::start([Script::status(400, json!({"error": said})), OPENAI.streams(&["Yes"])]).await;
        let (chat, model) = (server.chat("mine"), ModelRef::new("mine", "gpt-oss-20b"));
        for retries in [1, 0] {
            assert_eq!(chat.ask(&model, &request(), Some(&|_| {})).await.unwrap().retries, retries);
        }
        let sent: Vec<bool> = server.seen().iter().map(|seen| seen.body.get(option).is_some()).collect();
        assert_eq!(sent, [true, false, false], "{option}");
    }
}

#[tokio::test]
async fn a_model_that_turns_out_to_reason_gets_room_for_it() {
    let server = Server::start([Script::ok(OPENAI.whole(None, "length")), OPENAI.says("Yes")]).await;
    assert_eq!(server.ask("mine").await.unwrap().tokens, Tokens { input: 20, output: 10 });
    assert_eq!(
        server.seen().iter().map(|seen| seen.body["max_tokens"].clone()).collect::<Vec<_>>(),
        [100, 4196]
    );
}

#[tokio::test]
async fn calls_beyond_the_limit_wait_and_a_dropped_call_frees_its_place() {
    let server =
        Server::start([Script::ok(OPENAI.events(&["A"], "stop")[..2].concat()).stalling(), OPENAI.says("B")])
            .await;
    let chat = chat(server.settings("mine", |own| own.max_concurrent = Some(1)));
    let (model, request, speaking) = (ModelRef::new("mine", "m"), request(), tokio::sync::Notify::new());
    let mut second = Box::pin(chat.ask(&model, &request, None));
    tokio::select! {
        biased;
        _ = async { chat.ask(&model, &request, Some(&|_| speaking.notify_one())).await } => panic!("the first call stalls"),
        _ = &mut second => panic!("the second call must wait"),
        () = speaking.notified() => assert_eq!(server.seen().len(), 1),
    }
    assert_eq!(second.await.unwrap().text, "B");
}

#[tokio::test]
async fn a_call_can_be_spawned_and_its_scope_lists_the_host() {
    let server = Server::start([OPENAI.says("Yes")]).await;
    let scope = assize_net::Client::new(Default::default()).unwrap().scoped();
    let chat = server.chat("mine").with_net(scope.clone());
    let call = async move { chat.ask(&ModelRef::new("mine", "m"), &request(), Some(&|_| {})).await };
    tokio::spawn(call).await.unwrap().unwrap();
    assert_eq!(scope.hosts_contacted(), [server.url.trim_start_matches("http://")]);
}

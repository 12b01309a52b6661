//! Every way that a provider misbehaves, in each protocol.

use assize_chat::{FailureKind as Kind, ModelRef, Settings, Tokens};
use serde_json::json;

use crate::{
    server::{KEY, Script, Server, chat, request},
    wire::{OPENAI, WIRES},
};

#[tokio::test]
async fn passing_failures_are_retried_and_then_given_up() {
    for wire in WIRES {
        for (script, kind) in [
            (Script::status(529, wire.overloaded()), Kind::Server),
            (Script::status(502, "<html>Bad gateway</html>"), Kind::Server),
            (Script::status(429, "").header("retry-after", "0.001"), Kind::RateLimited),
            (Script::ok(wire.overloaded()), Kind::Server),
            (Script::ok(&wire.says("Yes").body[..40]), Kind::CutStream),
        ] {
            let mended = Server::start([script.clone(), wire.says("Yes")]).await;
            let reply = mended.ask(wire.name).await.unwrap();
            assert_eq!((reply.retries, reply.tokens), (1, Tokens { input: 10, output: 5 }));
            let broken = Server::start([script]).await;
            let failure = broken.ask(wire.name).await.unwrap_err();
            assert_eq!(
                (failure.kind, failure.is_permanent(), broken.seen().len()),
                (kind, false, 3),
                "{failure}"
            );
        }
    }
}

#[tokio::test]
async fn lasting_failures_are_not_retried() {
    for wire in WIRES {
        for (script, kind, permanent) in [
            (wire.bad_key("No"), Kind::BadKey, true),
            (wire.spent_quota(), Kind::Quota, true),
            (Script::status(404, "not found"), Kind::UnknownModel, true),
            (Script::status(400, json!({"error": {"message": "prompt is too long"}})), Kind::TooLong, false),
            (Script::status(422, json!({"detail": "No"})), Kind::Rejected, false),
            (Script::status(500, "").header("x-should-retry", "false"), Kind::Server, false),
            (Script::ok("<html>Sign in</html>"), Kind::Malformed, false),
            (Script::ok(json!({"hello": 1})), Kind::Malformed, false),
        ] {
            let server = Server::start([script]).await;
            let failure = server.ask(wire.name).await.unwrap_err();
            assert_eq!(
                (failure.kind, failure.is_permanent(), server.seen().len()),
                (kind, permanent, 1),
                "{failure}"
            );
            assert!(failure.to_string().starts_with(wire.name));
        }
    }
}

#[tokio::test]
async fn the_providers_own_delay_is_read_and_too_long_a_one_ends_the_call() {
    for wire in WIRES {
        let server = Server::start([wire.rate_limited()]).await;
        let failure = server.ask(wire.name).await.unwrap_err();
        assert_eq!((failure.kind, server.seen().len()), (Kind::RateLimited, 1));
        assert!(failure.message.contains("a wait of 90 s"), "{failure}");
    }
}

#[tokio::test]
async fn an_empty_refused_or_cut_answer_is_a_failure_whose_tokens_count() {
    for wire in WIRES {
        for (text, stop, kind) in [
            (None, wire.done, Kind::Empty),
            (Some(" \n"), wire.done, Kind::Empty),
            (Some("<think>only this"), wire.done, Kind::Empty),
            (Some("I would rather"), wire.refused, Kind::Refused),
            (Some("The claim is"), wire.cut, Kind::Truncated),
            (Some("Yes"), "something_new", Kind::Malformed),
        ] {
            for body in [wire.whole(text, stop).to_string(), wire.events(text.as_slice(), stop).concat()] {
                let server = Server::start([Script::ok(body)]).await;
                let failure = server.stream(wire.name).await.0.unwrap_err();
                assert_eq!(
                    (failure.kind, failure.tokens.output),
                    (kind, 5 * server.seen().len() as u64),
                    "{failure}"
                );
            }
        }
    }
    for (provider, body) in [
        (
            "openai",
            json!({"choices": [{"message": {"content": null, "refusal": "No"}, "finish_reason": "stop"}]}),
        ),
        ("gemini", json!({"promptFeedback": {"blockReason": "OTHER"}})),
    ] {
        assert_eq!(
            Server::start([Script::ok(body)]).await.ask(provider).await.unwrap_err().kind,
            Kind::Refused
        );
    }
}

#[tokio::test]
async fn a_stream_cut_anywhere_is_a_failure() {
    for wire in WIRES {
        let body = wire.events(&["It is", " so."], wire.done).concat();
        let complete = body.trim_end().len();
        for length in (0..complete).step_by(23).chain([complete - 1]) {
            let server =
                Server::start([Script::ok(&body[..length]).header("content-type", "text/event-stream")])
                    .await;
            assert_eq!(
                server.stream(wire.name).await.0.unwrap_err().kind,
                Kind::CutStream,
                "{} {length}",
                wire.name
            );
        }
    }
}

#[tokio::test]
async fn a_stream_that_fails_midway_is_restarted() {
    for wire in WIRES {
        let (start, error) = (wire.events(&["Wrong"], wire.done)[..2].concat(), wire.overloaded());
        for end in [
            String::new(),
            format!("data: {error}\n\n"),
            "event: error\ndata: Busy\n\n".into(),
            format!("{error:#}"),
        ] {
            let server = Server::start([Script::ok(format!("{start}{end}")), wire.streams(&["Right"])]).await;
            let (outcome, shown) = server.stream(wire.name).await;
            let reply = outcome.unwrap();
            assert_eq!((reply.text.as_str(), shown.as_str(), reply.retries), ("Right", "Wrong|Right", 1));
            assert!(reply.tokens.input > 10 && reply.tokens.output > 5, "the failed attempt counts");
        }
    }
}

#[tokio::test]
async fn a_silent_server_times_out_but_one_that_lingers_after_its_end_marker_does_not() {
    let (model, request) = (ModelRef::new("mine", "m"), request());
    let silent = Server::start([Script::ok("").stalling()]).await;
    let impatient = chat(Settings { idle_timeout_seconds: Some(0.05), ..silent.settings("mine", |_| {}) });
    assert_eq!(impatient.ask(&model, &request, Some(&|_| {})).await.unwrap_err().kind, Kind::Timeout);
    assert!(silent.seen().len() <= 2);
    let lingering = Server::start([OPENAI.streams(&["Yes"]).stalling()]).await;
    assert_eq!(lingering.stream("mine").await.1, "Yes");
}

#[tokio::test]
async fn a_closed_port_names_the_way_out() {
    // Bound but not listening: the port stays ours and refuses connections.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let host = socket.local_addr().unwrap().to_string();
    let chat =
        chat(Settings::default().with_environment(&|name| (name == "OLLAMA_HOST").then(|| host.clone())));
    assert_eq!(
        chat.ask(&"ollama".parse().unwrap(), &request(), None).await.unwrap_err().to_string(),
        format!(
            "ollama: the server cannot be reached (connection refused by {host}); \
             start it with `ollama serve`, or check OLLAMA_HOST"
        )
    );
}

#[tokio::test]
async fn a_key_that_a_server_echoes_goes_no_further() {
    for wire in WIRES {
        let echo = format!("\u{1b}[31mBad key '{KEY}',\nor {}…", &KEY[..12]);
        for script in [
            wire.bad_key(&echo),
            Script::status(500, &echo),
            Script::ok(json!({"error": echo})),
            wire.says(KEY),
        ] {
            let server = Server::start([script]).await;
            let (settings, chat) = (server.settings(wire.name, |_| {}), server.chat(wire.name));
            let all = format!(
                "{:?} {:?} {settings:?} {chat:?}",
                server.ask(wire.name).await,
                chat.probe(wire.name).await
            );
            assert!(all.contains("[redacted]") && !all.contains(&KEY[..8]) && !all.contains("1b}"), "{all}");
            assert!(server.seen().iter().all(|seen| !seen.line.contains(KEY)));
        }
    }
}

//! Replays bodies that real providers sent. They are not part of the repository, so the test may be skipped.

use std::{fs, io::Write, path::Path};

use assize_chat::{FailureKind as Kind, Tokens};

use crate::server::{Script, Server};

/// The end of the answer, the model and the tokens; or the failure and part of its message.
type Expected = Result<(&'static str, &'static str, u64, u64), (Kind, &'static str)>;

const CASES: [(&str, u16, Expected); 20] = [
    ("anthropic/structured.json", 200, Ok(("12.34}", "claude-sonnet-4-5-20250929", 222, 10))),
    ("anthropic/thinking_stream.sse", 200, Ok(("crossing streets.", "claude-sonnet-4-20250514", 43, 282))),
    ("anthropic/error_400.json", 400, Err((Kind::Rejected, "effort level"))),
    // Converse is another of Bedrock's protocols, and must not pass for an answer.
    ("bedrock/converse.json", 200, Err((Kind::Malformed, "protocol"))),
    ("bedrock/error.json", 400, Err((Kind::UnknownModel, "identifier"))),
    ("gemini/structured.json", 200, Ok(("\"Mexico\"\n}", "gemini-2.0-flash", 8, 20))),
    ("gemini/stream.sse", 200, Ok(("The capital of France is Paris.", "gemini-2.0-flash-exp", 13, 8))),
    ("gemini/grounded.json", 200, Ok(("comfortable temperatures.", "gemini-2.5-pro", 136, 414))),
    ("gemini/grounded_stream.sse", 200, Ok(("the day.", "gemini-2.5-pro", 119, 653))),
    ("gemini/max_tokens_no_parts.json", 200, Err((Kind::Truncated, "MAX_TOKENS"))),
    ("gemini/safety_block.json", 200, Err((Kind::Refused, "SAFETY"))),
    ("groq/structured.json", 200, Ok(("\"Mexico\"}", "openai/gpt-oss-120b", 178, 94))),
    ("groq/error_404.json", 404, Err((Kind::UnknownModel, "does not exist"))),
    ("groq/stream_fails_midway.sse", 200, Err((Kind::Rejected, "validation failed"))),
    ("groq/stream_with_usage.sse", 200, Err((Kind::Malformed, "tool_calls"))),
    ("ollama/structured.json", 200, Ok(("\"France\" }", "qwen3:0.6b", 136, 15))),
    ("openai/structured.json", 200, Ok(("\"Mexico\"}", "gpt-4o-2024-08-06", 92, 15))),
    ("openai/stream_with_usage.sse", 200, Ok(("is London.", "gpt-4o-mini-2024-07-18", 78, 9))),
    ("openrouter/error_429.json", 429, Err((Kind::RateLimited, "rate-limited upstream"))),
    ("openrouter/stream_fails_midway.sse", 200, Err((Kind::Rejected, "Token limit"))),
];

#[tokio::test]
async fn recorded_bodies_replay() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/services/recorded");
    if !folder.is_dir() {
        // The test harness would swallow `eprintln!`.
        writeln!(std::io::stderr(), "skipped: no recorded bodies in ../shared/services/recorded").unwrap();
        return;
    }
    for (file, status, expected) in CASES {
        let server =
            Server::start([Script::status(status, fs::read_to_string(folder.join(file)).unwrap())]).await;
        match (server.stream(file.split('/').next().unwrap()).await, expected) {
            ((Ok(reply), shown), Ok((end, model, input, output))) => {
                assert!(reply.text.ends_with(end) && shown.trim() == reply.text, "{file}: {reply:?}");
                assert_eq!((reply.model.as_str(), reply.tokens), (model, Tokens { input, output }), "{file}");
            }
            ((Err(failure), _), Err((kind, said))) => {
                assert!(failure.kind == kind && failure.message.contains(said), "{file}: {failure:?}");
                assert!(!failure.message.contains("user_"), "{file}: an account's id");
            }
            ((outcome, _), _) => panic!("{file}: {outcome:?}"),
        }
    }
}

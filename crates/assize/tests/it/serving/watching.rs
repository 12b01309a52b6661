//! What an operator can watch: the log, readiness, metrics and traces.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use opentelemetry_proto::tonic::{
    collector::trace::v1::ExportTraceServiceRequest, common::v1::any_value, trace::v1::Span,
};
use prost::Message;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::{
    scripted_site, site,
    site::{Client, Site, bare, pausing, until},
};
use crate::{
    harness::Home,
    language_models::{CLAIM, FACT},
    samples::{STEEL, furnished},
};

const KEY: &str = "collector-key-0123";

/// Takes OTLP from whoever has its key.
struct Collector {
    url: String,
    spans: Arc<Mutex<Vec<Span>>>,
    _runtime: Runtime,
}

impl Collector {
    fn start() -> Self {
        let (runtime, spans) = (Runtime::new().unwrap(), Arc::<Mutex<Vec<Span>>>::default());
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, kept) = (format!("http://{}", listener.local_addr().unwrap()), spans.clone());
        let take = move |headers: HeaderMap, body: Bytes| async move {
            if headers.get("x-key").is_none_or(|key| key != KEY) {
                return StatusCode::UNAUTHORIZED;
            }
            let resources = ExportTraceServiceRequest::decode(body).unwrap().resource_spans;
            kept.lock()
                .unwrap()
                .extend(resources.into_iter().flat_map(|it| it.scope_spans).flat_map(|it| it.spans));
            StatusCode::OK
        };
        runtime.spawn(axum::serve(listener, Router::new().route("/v1/traces", post(take))).into_future());
        Self { url, spans, _runtime: runtime }
    }

    fn config(&self, key: &str, more: &str) -> String {
        format!("[telemetry]\ntraces_url = '{}'\ntrace_headers = {{ x-key = '{key}' }}\n{more}", self.url)
    }

    /// A case's span ends after all others of its trace.
    fn trace(&self) -> Vec<Span> {
        until(|| {
            let spans = self.spans.lock().unwrap().clone();
            spans.iter().any(|span| span.name.starts_with("case ")).then_some(spans)
        })
    }
}

fn attribute(span: &Span, key: &str) -> Value {
    match span.attributes.iter().find(|it| it.key == key).and_then(|it| it.value.clone()?.value) {
        Some(any_value::Value::StringValue(text)) => text.into(),
        Some(any_value::Value::IntValue(number)) => number.into(),
        _ => Value::Null,
    }
}

fn of_kind<'a>(spans: &'a [Span], kind: &str) -> Vec<&'a Span> {
    spans.iter().filter(|span| attribute(span, "openinference.span.kind") == kind).collect()
}

fn parent<'a>(spans: &'a [Span], child: &Span) -> &'a Span {
    spans.iter().find(|span| span.span_id == child.parent_span_id).unwrap_or_else(|| panic!("{child:?}"))
}

fn metric(admin: &Client, series: &str) -> Option<u64> {
    let text = admin.get("/metrics").is(200).text();
    text.lines().find_map(|line| line.strip_prefix(series)?.trim().parse().ok())
}

#[test]
fn a_trace_has_a_span_for_each_seat_and_call_and_nobodys_words() {
    let collector = Collector::start();
    let (site, server) = scripted_site(&collector.config(KEY, "log = 'json'"), |_| None);
    let case = site.visitor.start(json!({"input": CLAIM, "depth": "standard", "evidence": [FACT]}));
    let usage = site.visitor.when(&case, "finished")["report"]["usage"].take();
    let spans = collector.trace();

    let [root] = of_kind(&spans, "CHAIN")[..] else { panic!("{spans:?}") };
    assert!(spans.iter().all(|span| span.trace_id == root.trace_id));
    let (seats, calls) = (of_kind(&spans, "AGENT"), of_kind(&spans, "LLM"));
    assert!(seats.iter().all(|seat| seat.parent_span_id == root.span_id));
    for seat in ["investigator", "prosecution", "defence", "juror", "judge"] {
        assert!(seats.iter().any(|span| span.name == format!("seat {seat}")), "{seat}");
    }
    assert_eq!(calls.len(), server.calls().len());
    assert!(calls.iter().all(|call| parent(&spans, call).name.starts_with("seat ")));
    assert!(calls.iter().all(|call| attribute(call, "llm.model_name") == "big"));
    let tokens = |kind| -> u64 {
        calls.iter().map(|call| attribute(call, &format!("llm.token_count.{kind}")).as_u64().unwrap()).sum()
    };
    assert_eq!(usage["tokens"], tokens("total"), "{usage}");
    let admin = site.person("Root", &["admin"]).client;
    let series = r#"assize_tokens_total{provider="office",model="big",direction="input"}"#;
    assert_eq!(metric(&admin, series), Some(tokens("prompt")));

    let log = site.home.read("serve.log");
    let lines: Vec<Value> = log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let ended = lines.iter().find(|line| line["message"] == "finished").unwrap_or_else(|| panic!("{log}"));
    assert_eq!((&ended["level"], &ended["case"]), (&json!("INFO"), &attribute(root, "session.id")));
    let told = [format!("{spans:?}"), admin.get("/metrics").text(), log].concat();
    for secret in ["Kestrel", &case["cases/".len()..], &site.key, KEY] {
        assert!(!told.contains(secret), "{secret}");
    }
}

#[test]
fn an_operator_who_asks_for_text_sees_what_was_searched() {
    let collector = Collector::start();
    let home = furnished();
    home.run(&["library", "add", "docs"]).ok();
    let site = Site::start(home, &collector.config(KEY, "trace_text = true"));
    site.operator().post("verify", json!({"input": STEEL, "depth": "quick"})).is(200);
    let spans = collector.trace();
    assert_eq!(attribute(of_kind(&spans, "CHAIN")[0], "input.value"), STEEL);
    let search =
        of_kind(&spans, "RETRIEVER").into_iter().find(|span| attribute(span, "assize.items") != 0).unwrap();
    assert_eq!([&search.name, &parent(&spans, search).name], ["search library", "seat investigator"]);
    assert!(attribute(search, "input.value").as_str().unwrap().contains("Harlow"), "{search:?}");
    assert!(!of_kind(&spans, "EVALUATOR").is_empty(), "{spans:?}");
    assert!(site.home.read("serve.log").contains("traces hold what people submit"));
}

#[test]
fn a_collector_that_refuses_is_logged_and_holds_up_no_case() {
    let collector = Collector::start();
    let site = site(&collector.config("wrong", ""));
    site.visitor.post("verify", bare(STEEL)).is(200);
    until(|| {
        site.home.read("serve.log").contains("traces are being lost: the collector answers 401").then_some(())
    });
    site.visitor.post("verify", bare(STEEL)).is(200);
}

#[test]
fn metrics_count_cases_and_requests_by_names_that_no_client_can_choose() {
    let site = site("");
    let admin = site.person("Root", &["admin"]).client;
    site.visitor.get("/ready").is(200);
    let case = site.visitor.start(pausing(STEEL));
    site.visitor.when(&case, "awaiting_prediction");
    until(|| (metric(&admin, r#"assize_open_cases{state="paused"}"#) == Some(1)).then_some(()));
    site.visitor.delete(&format!("{case}/prediction"));
    let heard = r#"assize_step_seconds_count{kind="case",name="trial",outcome="ok"}"#;
    assert_eq!(until(|| metric(&admin, heard)), 1);
    let started = r#"assize_request_seconds_count{method="POST",route="/api/v1/cases",status="201"}"#;
    assert_eq!(metric(&admin, started), Some(1));

    site.visitor.open("QUENZIBAR", "/quenzibar", b"").text();
    let text = admin.get("/metrics").text();
    assert!(text.contains(r#"method="other""#) && !text.to_lowercase().contains("quenzibar"), "{text}");
}

#[test]
fn settings_that_cannot_work_are_refused_without_being_quoted() {
    for (settings, cause) in [
        ("traces_url = 'SECRET'", "telemetry.traces_url is no address"),
        ("traces_url = 'https://collector.invalid/SECRET'", "on this machine while Assize is offline"),
        ("traces_url = 'http://localhost/SECRET'\ntrace_percent = 101", "from 0 to 100"),
    ] {
        let home = Home::new();
        home.write("config.toml", format!("[telemetry]\n{settings}"));
        let mut serve = home.assize(&["serve", "--listen", "0", "--config", "config.toml"]).command();
        let said = String::from_utf8(serve.output().unwrap().stderr).unwrap();
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(said.contains(cause) && !said.contains("SECRET"), "{said}");
    }
}

#[test]
fn the_log_has_no_colour_codes() {
    let site = super::site("");
    site.visitor
        .when(&site.visitor.start(super::site::bare("The Harlow Bridge is made of steel.")), "finished");
    let log = site.home.read("serve.log");
    assert!(log.contains("INFO accepted") && !log.contains('\u{1b}'), "{log}");
}

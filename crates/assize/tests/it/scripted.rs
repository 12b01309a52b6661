//! A model server on loopback that speaks all three protocols, says what it is told to, and keeps a log.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

/// What the server calls a model in its replies, after the id that was asked for.
pub const SNAPSHOT: &str = "-0613";

/// One request.
#[derive(Debug, Clone)]
pub struct Call {
    /// `prosecution`, `defence`, `models`, or the name of the schema asked for.
    pub seat: &'static str,
    /// The request line and the headers, in lower case.
    pub head: String,
    pub model: String,
    pub system: String,
    pub user: String,
    /// Read and written, at four characters each. Set once it is answered.
    pub tokens: usize,
    /// From its arrival to the last part of its answer.
    pub open: std::ops::Range<Instant>,
}

impl Call {
    /// The id of the first exhibit in the prompt that holds these words.
    pub fn exhibit(&self, words: &str) -> Option<&str> {
        let line = self.user.lines().find(|line| line.starts_with("[E") && line.contains(words))?;
        line[1..].split(']').next()
    }

    pub fn task(&self) -> &str {
        self.user.lines().last().unwrap_or_default()
    }
}

/// One answer.
pub enum Say {
    Text(String),
    /// A stream that stops before its end marker.
    Cut(String),
    /// An HTTP error with this message.
    Error(u16, String),
}

impl From<Value> for Say {
    fn from(value: Value) -> Self {
        Self::Text(value.to_string())
    }
}

pub struct Server {
    pub url: String,
    log: Arc<Mutex<Vec<Call>>>,
}

impl Server {
    /// `script` answers each call on a thread of its own, so it may wait. For `models` it gives ids, a line each.
    pub fn start(script: impl Fn(&Call) -> Say + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), log: Arc::default() };
        let (log, script) = (server.log.clone(), Arc::new(script));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (log, script) = (log.clone(), script.clone());
                // A client that has gone away is no fault of the server's.
                thread::spawn(move || serve(stream, &*script, &log).ok());
            }
        });
        server
    }

    /// Every call but those for the list of models, in order of arrival.
    pub fn calls(&self) -> Vec<Call> {
        self.log.lock().unwrap().iter().filter(|call| call.seat != "models").cloned().collect()
    }
}

fn serve(mut stream: TcpStream, script: &dyn Fn(&Call) -> Say, log: &Mutex<Vec<Call>>) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    let (mut call, streams) = read(&stream)?;
    let place = {
        let mut log = log.lock().unwrap();
        log.push(call.clone());
        log.len() - 1
    };
    let (status, kind, body) = match script(&call) {
        Say::Error(status, message) => {
            (status, "application/json", json!({"error": {"message": message}}).to_string())
        }
        Say::Text(ids) if call.seat == "models" => {
            let models: Vec<Value> = ids.lines().map(|id| json!({"id": id})).collect();
            (200, "application/json", json!({"data": models}).to_string())
        }
        ref say @ (Say::Text(ref text) | Say::Cut(ref text)) => {
            let used = [(call.system.len() + call.user.len()).div_ceil(4), text.len().div_ceil(4)];
            call.tokens = used.iter().sum();
            if streams {
                (200, "text/event-stream", events(&call, text, used, matches!(say, Say::Text(_))))
            } else {
                (200, "application/json", whole(&call, text, used).to_string())
            }
        }
    };
    call.open.end = Instant::now();
    log.lock().unwrap()[place] = call;
    write!(stream, "HTTP/1.1 {status} -\r\ncontent-type: {kind}\r\nconnection: close\r\n\r\n{body}")
}

fn read(stream: &TcpStream) -> io::Result<(Call, bool)> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head)? > 2 {}
    let (head, arrived) = (head.to_lowercase(), Instant::now());
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut bytes = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut bytes)?;
    let body: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let first = |places: &[&str]| places.iter().find_map(|place| body.pointer(place));
    let text = |places: &[&str]| first(places).and_then(Value::as_str).unwrap_or_default().to_owned();

    let user = text(&["/contents/0/parts/0/text", "/messages/0/content/0/text", "/messages/1/content"]);
    let schema = first(&[
        "/generationConfig/responseJsonSchema",
        "/output_config/format/schema",
        "/response_format/json_schema/schema",
    ]);
    // Only OpenAI's protocol sends a schema's name, so a seat is known by a property.
    let seats = [
        ("claims", "claims"),
        ("advice", "advice"),
        ("queries", "search_plan"),
        ("reasons", "ballot"),
        ("lean", "notes"),
        ("logic", "marks"),
        ("summing_up", "judgement"),
        ("answer", "answer"),
        ("restatement", "kit"),
        ("translation", "translation"),
    ];
    let seat = match schema {
        _ if head.starts_with("get") => "models",
        Some(schema) => seats.iter().find(|(name, _)| schema["properties"].get(name).is_some()).unwrap().1,
        None if user.lines().last().is_some_and(|task| task.contains("the prosecution")) => "prosecution",
        None => "defence",
    };
    let in_address = head.split_once("/models/").and_then(|(_, rest)| rest.split(':').next());
    let call = Call {
        seat,
        model: in_address.map_or_else(|| text(&["/model"]), str::to_owned),
        system: text(&["/systemInstruction/parts/0/text", "/system", "/messages/0/content"]),
        user,
        tokens: 0,
        open: arrived..arrived,
        head,
    };
    let streams = body["stream"] == true || call.head.contains(":streamgeneratecontent");
    Ok((call, streams))
}

enum Wire {
    Gemini,
    Anthropic,
    OpenAi,
}

fn wire(call: &Call) -> Wire {
    match call.head.lines().next().unwrap_or_default() {
        line if line.contains("generatecontent") => Wire::Gemini,
        line if line.contains("/messages") => Wire::Anthropic,
        _ => Wire::OpenAi,
    }
}

fn whole(call: &Call, text: &str, [input, output]: [usize; 2]) -> Value {
    let model = format!("{}{SNAPSHOT}", call.model);
    match wire(call) {
        Wire::Gemini => json!({
            "modelVersion": model,
            "candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": input, "candidatesTokenCount": output},
        }),
        Wire::Anthropic => json!({
            "type": "message", "model": model, "stop_reason": "end_turn",
            "content": [{"type": "text", "text": text}],
            "usage": {"input_tokens": input, "output_tokens": output},
        }),
        Wire::OpenAi => json!({
            "model": model,
            "choices": [{"message": {"content": text}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": input, "completion_tokens": output},
        }),
    }
}

fn events(call: &Call, text: &str, used: [usize; 2], ends: bool) -> String {
    let last = whole(call, "", used);
    let word = |word: &str| match wire(call) {
        Wire::Gemini => json!({"candidates": [{"content": {"parts": [{"text": word}]}}]}),
        Wire::Anthropic => {
            json!({"type": "content_block_delta", "delta": {"type": "text_delta", "text": word}})
        }
        Wire::OpenAi => json!({"choices": [{"delta": {"content": word}}]}),
    };
    let (start, end) = match wire(call) {
        Wire::Gemini => (None, vec![last.to_string()]),
        Wire::OpenAi => (None, vec![last.to_string(), "[DONE]".into()]),
        Wire::Anthropic => (
            Some(json!({"type": "message_start", "message": last})),
            vec![
                json!({"type": "message_delta", "delta": last, "usage": last["usage"]}).to_string(),
                json!({"type": "message_stop"}).to_string(),
            ],
        ),
    };
    let words = start.into_iter().chain(text.split_inclusive(' ').map(word)).map(|event| event.to_string());
    words.chain(end.into_iter().filter(|_| ends)).map(|data| format!("data: {data}\n\n")).collect()
}

//! A running `assize serve`, and a client for it. It speaks HTTP/1.0, so a body ends when its connection does.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::harness::{Home, files_with};

const PATIENCE: Duration = Duration::from_secs(600);

pub struct Site {
    pub home: Home,
    pub process: Child,
    pub visitor: Client,
    pub key: String,
}

impl Site {
    /// Starts with this configuration. Both streams of every start go to `serve.log`.
    pub fn start(home: Home, config: &str) -> Self {
        home.write("config.toml", config);
        let (process, visitor, key) = launch(&home);
        Self { home, process, visitor, key }
    }

    pub fn operator(&self) -> Client {
        self.visitor.with("authorization", &format!("Bearer {}", self.key))
    }

    /// Whether any of its files holds these words.
    pub fn holds(&self, marker: &str) -> bool {
        !files_with(&marker.to_lowercase(), self.home.root()).is_empty()
    }

    /// `kill -9`, and a new process on the same data.
    pub fn crash(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        (self.process, self.visitor, self.key) = launch(&self.home);
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn launch(home: &Home) -> (Child, Client, String) {
    let log = std::fs::File::options().create(true).append(true).open(home.path("serve.log")).unwrap();
    let mut command = home.assize(&["serve", "--listen", "0", "--json", "--config", "config.toml"]).command();
    let mut process = command.stderr(log).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let told: Value = serde_json::from_str(&line).unwrap_or_else(|_| panic!("{}", home.read("serve.log")));
    let last_part =
        |name: &str| told[name].as_str().unwrap_or_else(|| panic!("{told}")).rsplit('/').next().unwrap();
    (process, Client::of(last_part("url")), last_part("operator_url").into())
}

/// Waits until `look` finds something.
#[track_caller]
pub fn until<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[derive(Clone)]
pub struct Client {
    pub address: String,
    headers: Vec<(String, String)>,
}

impl Client {
    pub fn of(address: &str) -> Self {
        Self { headers: vec![("host".into(), address.into())], address: address.into() }
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let others = self.headers.iter().filter(|(known, _)| known != name).cloned();
        Self { address: self.address.clone(), headers: others.chain([(name.into(), value.into())]).collect() }
    }

    /// The same browser at the server of another client.
    pub fn at(&self, other: &Self) -> Self {
        let address = other.address.clone();
        Self { headers: self.with("host", &address).headers, address }
    }

    /// Sends a request, and reads the head of its response. A path with no leading slash is under `/api/v1`.
    pub fn open(&self, method: &str, path: &str, body: &[u8]) -> Response {
        self.try_open(method, path, body).expect("the server answers")
    }

    pub fn try_open(&self, method: &str, path: &str, body: &[u8]) -> Option<Response> {
        let path = if path.starts_with('/') { path.to_owned() } else { format!("/api/v1/{path}") };
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!("{method} {path} HTTP/1.0\r\n{headers}content-length: {}\r\n\r\n", body.len());
        let mut stream = TcpStream::connect(&self.address).ok()?;
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        // A server that refuses a body need not read it.
        stream.write_all(&[head.as_bytes(), body].concat()).ok();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).ok()? > 2 {}
        Some(Response { status: head.get(9..12)?.parse().unwrap(), head, body })
    }

    pub fn get(&self, path: &str) -> Response {
        self.open("GET", path, b"")
    }

    pub fn delete(&self, path: &str) -> Response {
        self.open("DELETE", path, b"")
    }

    pub fn send(&self, method: &str, path: &str, body: Value) -> Response {
        self.with("content-type", "application/json").open(method, path, body.to_string().as_bytes())
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.send("POST", path, body)
    }

    /// Posts a multipart form. A field is a name, a file's name or none, and a value.
    pub fn form(&self, path: &str, fields: &[(&str, &str, &[u8])]) -> Response {
        let mut body = Vec::new();
        for (name, file, value) in fields {
            let file = if file.is_empty() { String::new() } else { format!("; filename=\"{file}\"") };
            let head = format!("--cut\r\ncontent-disposition: form-data; name=\"{name}\"{file}\r\n\r\n");
            body.extend([head.as_bytes(), value, b"\r\n"].concat());
        }
        body.extend(b"--cut--\r\n");
        self.with("content-type", "multipart/form-data; boundary=cut").open("POST", path, &body)
    }

    /// Starts a case, and gives its path.
    #[track_caller]
    pub fn start(&self, request: Value) -> String {
        format!("cases/{}", self.post("cases", request).is(201).json()["id"].as_str().unwrap())
    }

    /// The case, once it has this status.
    #[track_caller]
    pub fn when(&self, case: &str, status: &str) -> Value {
        until(|| {
            let now = self.get(case).is(200).json();
            assert!(
                now["status"] == status || !["finished", "failed"].contains(&now["status"].as_str()?),
                "{now}"
            );
            (now["status"] == status).then_some(now)
        })
    }

    #[track_caller]
    pub fn events(&self, case: &str) -> Response {
        self.get(&format!("{case}/events")).is(200)
    }
}

/// A case that needs no model: it has no evidence, so nothing is read.
pub fn bare(input: &str) -> Value {
    json!({"input": input, "evidence": [], "depth": "quick"})
}

/// As [`bare`], and it stays open until its prediction is made.
pub fn pausing(input: &str) -> Value {
    json!({"input": input, "evidence": [], "depth": "quick", "interactive": true})
}

pub struct Response {
    pub status: u16,
    head: String,
    body: BufReader<TcpStream>,
}

/// An event, and its id if it is stored.
pub type Sent = (Option<usize>, Value);

impl Response {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert!(self.status == status, "{} and not {status}: {}", self.head.clone(), self.text());
        self
    }

    /// The message of an error with this status and code.
    #[track_caller]
    pub fn fails(self, status: u16, code: &str) -> String {
        let error = self.is(status).json();
        assert_eq!(error["error_code"], code, "{error}");
        error["error_message"].as_str().unwrap().to_owned()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(mut self) -> String {
        let mut bytes = Vec::new();
        // The connection is reset if the server left part of the request unread.
        self.body.read_to_end(&mut bytes).ok();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    #[track_caller]
    pub fn json(self) -> Value {
        let text = self.text();
        serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error}: {text}"))
    }

    /// The events up to and including the next one of this type.
    #[track_caller]
    pub fn through(&mut self, kind: &str) -> Vec<Sent> {
        let mut events: Vec<Sent> = Vec::new();
        while events.last().is_none_or(|(_, event)| event["type"] != kind) {
            events.push(self.next().unwrap_or_else(|| panic!("no {kind} in {events:?}")));
        }
        events
    }
}

impl Iterator for Response {
    type Item = Sent;

    fn next(&mut self) -> Option<Sent> {
        let (mut id, mut data) = (None, None);
        for line in self.body.by_ref().lines() {
            match line.ok()?.split_once(": ") {
                Some(("id", number)) => id = number.parse().ok(),
                Some(("data", json)) => data = serde_json::from_str(json).ok(),
                _ if data.is_some() => return Some((id, data?)),
                _ => {}
            }
        }
        None
    }
}

//! A hub on loopback, which can be told to misbehave when asked for the weights.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use sha2::Digest;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

use crate::tiny::Files;

pub const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
pub const WEIGHTS: &str = "model.safetensors";

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// Closes the connection after this many bytes.
    Cut(usize),
    IgnoreRange,
    Garble,
    Lengthen,
    Status(u16),
}

#[derive(Debug, Clone)]
pub struct Seen {
    pub method: String,
    pub path: String,
    pub from: Option<usize>,
    pub authorization: Option<String>,
}

#[derive(Default)]
struct State {
    files: Files,
    faults: VecDeque<Fault>,
    seen: Vec<Seen>,
    /// Where the weights are, as another origin.
    storage: String,
}

pub struct Hub {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Hub {
    pub async fn start(files: Files) -> Self {
        let state = Arc::new(Mutex::new(State { files, ..State::default() }));
        let storage = listen(state.clone()).await;
        state.lock().unwrap().storage = storage;
        Self { url: listen(state.clone()).await, state }
    }

    /// One fault for each of the next requests for the weights.
    pub fn fail(&self, faults: &[Fault]) {
        self.state.lock().unwrap().faults = faults.iter().copied().collect();
    }

    /// The requests since the last call.
    pub fn requests(&self) -> Vec<Seen> {
        std::mem::take(&mut self.state.lock().unwrap().seen)
    }

    /// Where each download of the weights since the last call was asked to begin.
    pub fn offsets(&self) -> Vec<usize> {
        let requests = self.requests().into_iter().filter(|seen| seen.path.starts_with("/storage/"));
        requests.map(|seen| seen.from.unwrap_or(0)).collect()
    }
}

pub fn digest(name: &str, bytes: &[u8]) -> String {
    if name == WEIGHTS {
        return format!("{:x}", sha2::Sha256::digest(bytes));
    }
    format!("{:x}", sha1::Sha1::digest([format!("blob {}\0", bytes.len()).as_bytes(), bytes].concat()))
}

async fn listen(state: Arc<Mutex<State>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            tokio::spawn(serve(socket, state.clone()));
        }
    });
    url
}

async fn serve(mut socket: TcpStream, state: Arc<Mutex<State>>) {
    let mut lines = BufReader::new(&mut socket).lines();
    let mut head = Vec::new();
    while let Some(line) = lines.next_line().await.unwrap().filter(|line| !line.is_empty()) {
        head.push(line);
    }
    let header = |start: &str| head.iter().find_map(|line| line.strip_prefix(start));
    let words: Vec<&str> = head[0].split(' ').collect();
    let seen = Seen {
        method: words[0].to_owned(),
        path: words[1].to_owned(),
        from: header("range: bytes=").map(|range| range.trim_end_matches('-').parse().unwrap()),
        authorization: header("authorization: ").map(str::to_owned),
    };
    let (status, headers, body) = state.lock().unwrap().answer(&seen);
    let head = format!("HTTP/1.1 {status} -\r\nconnection: close\r\n{}\r\n\r\n", headers.join("\r\n"));
    let body = if seen.method == "HEAD" { &[] } else { &body[..] };
    // The client may hang up on a bad reply.
    let _ = socket.write_all(&[head.as_bytes(), body].concat()).await;
}

impl State {
    fn answer(&mut self, seen: &Seen) -> (u16, Vec<String>, Vec<u8>) {
        self.seen.push(seen.clone());
        let empty = "content-length: 0".to_owned();
        let name = seen.path.rsplit('/').next().unwrap();
        let Some(mut body) = self.files.get(name).cloned() else { return (404, vec![empty], Vec::new()) };
        let (commit, tag) =
            (format!("x-repo-commit: {COMMIT}"), format!("etag: \"{}\"", digest(name, &body)));
        if let Some(rest) = seen.path.strip_prefix("/renamed/") {
            return (307, vec![format!("location: /acme/{rest}"), empty], Vec::new());
        }
        if name != WEIGHTS {
            return (200, vec![commit, tag, format!("content-length: {}", body.len())], body);
        }
        if !seen.path.starts_with("/storage/") {
            let location = format!("location: {}/storage/{name}", self.storage);
            let size = format!("x-linked-size: {}", body.len());
            return (302, vec![commit, format!("x-linked-{tag}"), size, location, empty], Vec::new());
        }

        let fault = self.faults.pop_front();
        match fault {
            Some(Fault::Status(status)) => return (status, vec![empty], Vec::new()),
            Some(Fault::Garble) => *body.last_mut().unwrap() ^= 1,
            Some(Fault::Lengthen) => body.extend(b"more"),
            _ => {}
        }
        let from = seen.from.filter(|_| fault != Some(Fault::IgnoreRange));
        let range = from.map(|from| format!("content-range: bytes {from}-{}/{}", body.len() - 1, body.len()));
        body.drain(..from.unwrap_or(0));
        let headers = range.into_iter().chain([format!("content-length: {}", body.len())]).collect();
        if let Some(Fault::Cut(length)) = fault {
            body.truncate(length);
        }
        (if from.is_some() { 206 } else { 200 }, headers, body)
    }
}

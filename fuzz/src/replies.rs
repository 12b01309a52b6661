//! Targets that read a server's reply. The server is a thread on loopback, and the client is offline.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, LazyLock, Mutex},
    thread,
};

use assize_chat::{Chat, Delta, ModelRef, ProviderSettings, Request, shape};
use assize_evidence::{Query, Sources};
use assize_net::{Client, Trust};
use assize_reception::{Input, Reception};
use assize_record::Language;
use serde_json::{Value, from_value, json};

use crate::{assert_fit_for_terminal, headed, wait};

const KEY: &str = "zq-7f3k9w2m5x8v1b6n4";

pub static NET: LazyLock<Client> = LazyLock::new(offline);
static REPLY: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn offline() -> Client {
    Client::new(assize_net::Settings { offline: true, ..Default::default() }).expect("a client")
}

/// The address of a server that gives this reply to every request.
fn serving(body: &[u8]) -> &'static str {
    static ADDRESS: LazyLock<String> = LazyLock::new(|| {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let address = format!("http://{}", listener.local_addr().expect("it is bound"));
        let serve = |stream: TcpStream| drop(thread::spawn(move || while answer(&stream).is_some() {}));
        thread::spawn(move || listener.incoming().flatten().for_each(serve));
        address
    });
    let head = format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n", body.len());
    *REPLY.lock().expect("a lock") = [head.as_bytes(), body].concat();
    &ADDRESS
}

fn answer(mut stream: &TcpStream) -> Option<()> {
    let (mut request, mut length) = (BufReader::new(stream), 0);
    while let Some(header) = Some((&mut request).lines().next()?.ok()?).filter(|line| !line.is_empty()) {
        length = header.strip_prefix("content-length: ").map_or(Some(length), |it| it.parse().ok())?;
    }
    request.read_exact(&mut vec![0; length]).ok()?;
    stream.write_all(&REPLY.lock().ok()?).ok()
}

/// A protocol, with ` json` if an object is asked for, and then a whole reply or a stream.
pub fn chat(input: &[u8]) -> Option<()> {
    let (head, body) = headed(input)?;
    let provider = ProviderSettings {
        protocol: Some(from_value(head.split(' ').next()?.into()).ok()?),
        base_url: Some(serving(body).into()),
        api_key: Some(KEY.into()),
        ..Default::default()
    };
    let providers = [("own".to_owned(), provider)].into();
    let settings = assize_chat::Settings { providers, retries: Some(0), ..Default::default() };
    let (chat, model) =
        (Chat::new(settings, NET.clone()).expect("valid settings"), ModelRef::new("own", "m"));
    let request = Request { system: String::new(), user: "Is it so?".into(), images: vec![], max_tokens: 99 };
    if head.ends_with(" json") {
        let fields = [("score", shape::up_to(10)), ("reasons", shape::list(shape::text(20), 2))];
        let (vote, _) =
            wait(chat.ask_json::<Value>(&model, &request, &shape::schema("vote", fields))).ok()?;
        assert!(vote["score"].as_f64().is_some_and(|score| (0.0..=10.0).contains(&score)), "{vote}");
        return Some(());
    }
    let shown = Mutex::new(String::new());
    let show = |delta: Delta<'_>| match delta {
        Delta::Text(text) => shown.lock().expect("a lock").push_str(text),
        Delta::Restart => shown.lock().expect("a lock").clear(),
    };
    let failed = |failure: &assize_chat::Failure| assert!(!failure.to_string().contains(KEY), "{failure}");
    let reply = wait(chat.ask(&model, &request, Some(&show))).inspect_err(failed).ok()?;
    let shown = shown.into_inner().expect("a lock");
    assert!(!reply.text.is_empty() && !reply.text.contains(KEY));
    assert!(shown.trim() == reply.text || shown.contains(KEY), "{shown:?} and {:?}", reply.text);
    Some(())
}

/// A method, and then a Solana node's reply to it.
pub fn solana(input: &[u8]) -> Option<()> {
    /// The key pair whose secret is 32 zeros.
    const TREASURY: &str = "111111111111111111111111111111114zvwRjXUKGfvwnParsHAS3HuSVzV5cA4McphgmoCtajS";
    static CHAIN: LazyLock<assize_chain::Chain> = LazyLock::new(|| {
        assize_chain::Chain::new(NET.clone(), serving(b""), TREASURY, "the key").expect("a key pair")
    });

    let ((method, body), chain) = (headed(input)?, &*CHAIN);
    serving(body);
    let tip = assize_community::solana::Tip { slot: 9, height: 9 };
    let outcome = match method {
        "history" => wait(chain.history(chain.treasury(), None, 9, tip)).map(drop),
        "status" => wait(chain.is_absent("s", tip)).map(drop),
        "balance" => wait(chain.balance()).map(drop),
        _ => wait(chain.movement("s")).map(|moved| assert!(moved.sender.is_none() || moved.change > 0)),
    };
    outcome.inspect_err(|error| assert!(!error.message.contains('\u{1b}'))).ok()
}

/// A search service, and then its reply.
pub fn sources(input: &[u8]) -> Option<()> {
    let (service, body) = headed(input)?;
    let mut own = json!({"url": serving(body), "enabled": true});
    if service != "wikipedia" {
        own["key"] = KEY.into();
    }
    let settings = from_value(json!({"only": [service], service: own})).ok()?;
    // A client remembers when it last asked, and would wait its turn.
    let sources = Sources::open(&settings, None, offline());
    let query = Query::new("Garlic cures the flu, a study found.", Language::EN);
    let found = match service {
        "google_fact_check" => wait(sources.fact_checks(&query)),
        _ => wait(sources.search(&query)),
    };
    found.ok().map(drop)
}

/// A post's address, and then its network's reply.
pub fn posts(input: &[u8]) -> Option<()> {
    let (address, body) = headed(input)?;
    let server = serving(body);
    let own = json!({"url": server});
    let settings = json!({"x": own, "youtube": own, "tiktok": own, "reddit": own, "bluesky": own});
    let reception = Reception {
        settings: from_value(settings).expect("valid settings"),
        sources: Default::default(),
        net: NET.private(),
        vision: None,
        language: Language::EN,
        tell: Arc::new(assert_fit_for_terminal),
    };
    // Any host can be Mastodon's, so a bare path stands for one on the server. No other address is trusted.
    let link = match address.starts_with('/') {
        true => Input::Address(format!("{server}{address}"), Trust::Configured),
        false => Input::Address(address.into(), Trust::Public),
    };
    wait(reception.read(link)).ok().map(drop)
}

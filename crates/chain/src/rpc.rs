//! JSON-RPC. A node's address often holds a key, so messages name only its host.

use std::time::Duration;

use assize_net::{Client, Retry, Trust, Url};
use assize_record::{Error, ErrorCode, Result};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

const TIMEOUT: Duration = Duration::from_secs(15);
const MOST_QUOTED: usize = 200;

pub(crate) struct Node {
    net: Client,
    url: Url,
}

/// An answer, with the slot at which the node stood.
#[derive(Deserialize)]
pub(crate) struct At<T> {
    pub context: Context,
    pub value: T,
}

#[derive(Deserialize)]
pub(crate) struct Context {
    pub slot: i64,
}

impl Node {
    pub fn new(net: Client, url: &str) -> Result<Self> {
        let url = net.endpoint("solana.rpc_url", url, "https://api.devnet.solana.com")?;
        Ok(Self { net, url })
    }

    pub async fn call<T: DeserializeOwned>(&self, method: &str, params: Value) -> Result<T> {
        let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        // Every call can be repeated: a cluster runs the same signed bytes only once.
        let request = self.net.post(&self.url, Trust::Configured).json(&body).no_redirects();
        let reply = request.timeout(TIMEOUT).retry(Retry::times(1)).send().await;
        let reply = reply.map_err(|error| failure(method, &error.to_string()))?;
        let mut answer: Value = reply.json().unwrap_or_default();
        if let Some(message) = answer["error"]["message"].as_str() {
            return Err(failure(method, &self.without_secrets(message)));
        }
        match answer.get_mut("result").filter(|_| reply.is_success()) {
            Some(result) => {
                T::deserialize(result.take()).map_err(|_| failure(method, "its answer is malformed"))
            }
            None => Err(failure(method, &format!("it gave status {} and no result", reply.status))),
        }
    }

    /// A provider that refuses a key may quote it.
    fn without_secrets(&self, message: &str) -> String {
        let query = self.url.query_pairs().map(|(_, value)| value.into_owned());
        let secrets = self.url.path().split('/').chain(self.url.password()).map(str::to_owned).chain(query);
        let hide = |message: String, secret: String| message.replace(&secret, "…");
        let message = secrets.filter(|secret| secret.len() > 7).fold(message.to_owned(), hide);
        message.chars().filter(|letter| !letter.is_control()).take(MOST_QUOTED).collect()
    }
}

pub(crate) fn failure(method: &str, cause: &str) -> Error {
    Error::new(ErrorCode::Source, format!("The Solana node failed at {method}: {cause}"))
}

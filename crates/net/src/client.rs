//! The client, its settings and the state that its clones share.

use std::{
    collections::BTreeSet,
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use parking_lot::Mutex;
use reqwest::Method;
use serde::Deserialize;
use url::Url;

use crate::{
    Request, Trust,
    cache::Cache,
    pace::{Pace, Turns},
    transport::Transport,
};

/// How the program may use the network.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Contact nothing but configured endpoints on this machine.
    pub offline: bool,
    /// How a site can reach the operator; it is sent in the User-Agent header.
    pub contact: Option<String>,
    /// Let addresses from outside lead to loopback and private networks.
    pub allow_private_addresses: bool,
    /// An HTTP proxy for configured endpoints that are not on this machine.
    pub proxy: Option<String>,
    /// Hosts that bypass the proxy, in the usual comma-separated `NO_PROXY` form.
    pub no_proxy: Option<String>,
    /// The time to look up a name and connect; 10 unless set.
    pub connect_timeout_seconds: Option<u32>,
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A proxy's address can hold a password.
        f.debug_struct("Settings")
            .field("offline", &self.offline)
            .field("contact", &self.contact)
            .field("allow_private_addresses", &self.allow_private_addresses)
            .field("proxy", &self.proxy.is_some())
            .finish_non_exhaustive()
    }
}

/// The HTTP client. Clones are cheap and share everything.
#[derive(Clone)]
pub struct Client {
    pub(crate) shared: Arc<Shared>,
    /// Whose entries of the cache it sees.
    pub(crate) scope: u64,
    hosts: Arc<Mutex<BTreeSet<String>>>,
}

pub(crate) struct Shared {
    pub settings: Settings,
    pub transport: Transport,
    pub pace: Mutex<Pace>,
    pub turns: OnceLock<Box<dyn Turns>>,
    pub cache: Mutex<Cache>,
}

impl Client {
    /// Checks the settings. Nothing is contacted.
    pub fn new(settings: Settings) -> assize_record::Result<Self> {
        let transport = Transport::new(&settings)?;
        let (pace, turns, cache) = Default::default();
        let shared = Shared { settings, transport, pace, turns, cache };
        Ok(Self { shared: Arc::new(shared), scope: 0, hosts: Arc::default() })
    }

    /// A client that shares connections, rate limits and the cache, but keeps its own list of hosts.
    pub fn scoped(&self) -> Self {
        Self { shared: self.shared.clone(), scope: self.scope, hosts: Arc::default() }
    }

    /// As [`Client::scoped`], but it shares no cached reply with any other, so nobody learns what it fetched.
    pub fn private(&self) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self { scope: NEXT.fetch_add(1, Ordering::Relaxed), ..self.scoped() }
    }

    /// From now on, this client and all that share its rate limits take turns with other processes too.
    pub fn share_turns(&self, turns: impl Turns + 'static) {
        self.shared.turns.get_or_init(|| Box::new(turns));
    }

    /// Drops the replies that this client and its clones have cached.
    pub fn forget(&self) {
        self.shared.cache.lock().forget(self.scope);
    }

    /// The hosts that this client and its clones tried to reach, sorted. A reply from the cache adds none.
    pub fn hosts_contacted(&self) -> Vec<String> {
        self.hosts.lock().iter().cloned().collect()
    }

    /// Whether only configured endpoints on this machine may be contacted.
    pub fn is_offline(&self) -> bool {
        self.shared.settings.offline
    }

    /// Reads the address that `setting` holds. An error never quotes it, since it may hold a key.
    pub fn endpoint(&self, setting: &str, address: &str, example: &str) -> assize_record::Result<Url> {
        let unusable = |why: &str| assize_record::Error::config(format!("{setting} {why}"));
        let url = assize_address::absolute(address.trim())
            .ok_or_else(|| unusable(&format!("is no address such as {example}")))?;
        if self.is_offline() && !assize_address::is_loopback(&url) {
            return Err(unusable("must be on this machine while Assize is offline"));
        }
        Ok(url)
    }

    /// Starts a GET request. A bad address is reported when the request is sent.
    pub fn get(&self, url: impl AsRef<str>, trust: Trust) -> Request {
        Request::new(self.clone(), Method::GET, url.as_ref(), trust)
    }

    /// Starts a HEAD request.
    pub fn head(&self, url: impl AsRef<str>, trust: Trust) -> Request {
        Request::new(self.clone(), Method::HEAD, url.as_ref(), trust)
    }

    /// Starts a POST request.
    pub fn post(&self, url: impl AsRef<str>, trust: Trust) -> Request {
        Request::new(self.clone(), Method::POST, url.as_ref(), trust)
    }

    pub(crate) fn note_contact(&self, host: &str) {
        self.hosts.lock().insert(host.to_owned());
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Client").field(&self.shared.settings).finish()
    }
}

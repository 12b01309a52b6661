//! One service as it is configured: whether it may be asked, its rate limit, and its rest after a refusal.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use assize_net::{Client, Reply, Request, Trust, is_loopback};
use assize_text::{clip, one_line};
use parking_lot::Mutex;
use serde_json::Value;
use url::Url;

use super::{
    Answer, Failure, Service,
    failure::{complaint, wait},
};
use crate::{ServiceSettings, Settings};

const TIMEOUT: Duration = Duration::from_secs(10);
/// The longest that a case waits when it is told to come back later.
const PATIENCE: Duration = Duration::from_secs(3);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);

#[derive(Clone)]
pub(crate) struct Endpoint {
    pub service: Service,
    pub net: Client,
    own: ServiceSettings,
    timeout: Duration,
    health: Arc<Mutex<Health>>,
}

#[derive(Default)]
struct Health {
    /// Since the last answer.
    failures: u32,
    rest: Option<(Instant, Failure)>,
}

impl Health {
    fn resting(&self) -> Option<Failure> {
        self.rest.clone().filter(|(until, _)| Instant::now() < *until).map(|(_, failure)| failure)
    }

    fn note(&mut self, failure: &Failure) {
        // Requests that were under way together fail together, and count once.
        if *failure == Failure::Busy || self.resting().is_some() {
            return;
        }
        self.failures += 1;
        let rest = match failure {
            Failure::RateLimited(wait) => wait.unwrap_or(MINUTE).clamp(MINUTE / 6, HOUR),
            Failure::Blocked => HOUR,
            Failure::Refused(..) => HOUR / 4,
            _ if self.failures < 2 => return,
            _ => MINUTE / 2 * (1 << (self.failures - 2).min(5)),
        };
        self.rest = Some((Instant::now() + rest, failure.clone()));
    }
}

impl Endpoint {
    /// The error says why the service is not asked.
    pub fn new(service: Service, settings: &Settings, net: &Client) -> Result<Self, String> {
        let (own, facts) = (settings.of(service), service.facts());
        let is_listed = settings.only.as_ref().map(|only| only.contains(&service));
        if !own.enabled {
            return Err(format!("It is switched off by sources.{service}.enabled."));
        } else if is_listed == Some(false) {
            return Err("It is not listed in sources.only or ASSIZE_SOURCES.".into());
        } else if own.url.is_none() && facts.origin.is_none() {
            return Err(format!("To use your own server, set {}.", facts.url_variables[0]));
        } else if own.url.is_none() && own.key.is_none() && facts.needs_key {
            return Err(format!("To use it, set {}.", facts.key_variables[0]));
        }
        let timeout = match service {
            Service::Wikipedia => Duration::from_secs(settings.wikipedia.timeout_seconds.max(1).into()),
            _ => TIMEOUT,
        };
        let endpoint = Self { service, net: net.clone(), own, timeout, health: Arc::default() };
        // An address that cannot be read passes, so that asking reports it.
        if net.is_offline() && endpoint.remote_host().is_some() {
            return Err("It is not asked, because of --offline.".into());
        }
        let is_set_up = |other| Self::new(other, settings, net).is_ok_and(|other| other.is_set_up());
        let mut others = [Service::Searxng, Service::Brave, Service::Tavily].into_iter();
        let stands_in = matches!(service, Service::Tavily | Service::DuckDuckGo) && !endpoint.is_set_up();
        if stands_in && is_listed.is_none() && others.any(|other| other != service && is_set_up(other)) {
            return Err("It is not needed, because another web search is set up.".into());
        }
        Ok(endpoint)
    }

    /// Whether the user gave it a key or an address.
    pub fn is_set_up(&self) -> bool {
        self.own.key.is_some() || self.own.url.is_some()
    }

    pub fn key(&self) -> Option<&str> {
        self.own.key.as_deref()
    }

    /// Its address as it was written.
    pub fn address(&self) -> &str {
        self.own.url.as_deref().or(self.service.facts().origin).unwrap_or_default()
    }

    /// Its host, unless that is this machine.
    pub fn remote_host(&self) -> Option<String> {
        let address = self.address().replace("{lang}.", "").replace("{lang}", "en");
        let url = web_address(&address).ok().filter(|url| !is_loopback(url))?;
        url.host_str().map(str::to_owned)
    }

    /// The address of a call. The configured one may already hold the beginning of the path, or all of it.
    pub fn url(&self, path: &str) -> Answer<Url> {
        let mut url = web_address(self.address())?;
        let base = url.path().trim_end_matches('/');
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let held = ends.rev().find(|&end| base.ends_with(&path[..end])).unwrap_or(0);
        url.set_path(&format!("{base}{}", &path[held..]));
        Ok(url)
    }

    pub fn get(&self, path: &str) -> Answer<Request> {
        Ok(self.net.get(self.url(path)?, Trust::Configured))
    }

    pub fn post(&self, path: &str) -> Answer<Request> {
        Ok(self.net.post(self.url(path)?, Trust::Configured))
    }

    /// Puts the key, if there is one, in a header.
    pub fn keyed(&self, request: Request, header: &str) -> Request {
        self.key().into_iter().fold(request, |request, key| request.header(header, key))
    }

    /// Whether a recent failure keeps it from being asked.
    pub fn is_resting(&self) -> bool {
        self.health.lock().resting().is_some()
    }

    /// Reads a JSON object that holds no error.
    pub async fn json<T>(&self, request: Request, read: impl FnOnce(Value) -> Answer<T>) -> Answer<T> {
        self.ask(request, |reply| read(object(reply)?)).await
    }

    /// Reads a reply whose status is a success.
    pub async fn ask<T>(&self, request: Request, read: impl FnOnce(&Reply) -> Answer<T>) -> Answer<T> {
        self.exchange(request, |reply| if reply.is_success() { read(reply) } else { Err(Failure::of(reply)) })
            .await
    }

    /// As [`Self::ask`], where 404 is the answer that there is no such thing.
    pub async fn look_up<T>(
        &self,
        request: Request,
        read: impl FnOnce(&Reply) -> Answer<T>,
    ) -> Answer<Option<T>> {
        self.exchange(request, |reply| match reply.status {
            404 => Ok(None),
            _ if reply.is_success() => read(reply).map(Some),
            _ => Err(Failure::of(reply)),
        })
        .await
    }

    async fn exchange<T>(&self, request: Request, read: impl FnOnce(&Reply) -> Answer<T>) -> Answer<T> {
        if let Some(failure) = self.health.lock().resting() {
            return Err(failure);
        }
        let request = self.paced(request.timeout(self.timeout).cached());
        let mut answer = send(&request).await.and_then(|reply| read(&reply));
        match &mut answer {
            Ok(_) => self.health.lock().failures = 0,
            Err(failure) => {
                // The cache would repeat an error with status 200 for an hour.
                request.forget();
                if let Some(text) = failure.outside_text() {
                    let hidden = self.key().map_or_else(|| text.clone(), |key| text.replace(key, "[key]"));
                    *text = clip(&one_line(&hidden), 160).trim_end_matches('.').to_owned();
                }
                self.health.lock().note(failure);
            }
        }
        answer
    }

    fn paced(&self, request: Request) -> Request {
        if self.remote_host().is_none() {
            return request;
        }
        let interval = Duration::from_millis(self.service.facts().interval_ms);
        // Nobody should wait for the slowest services, which are never the only ones asked.
        let queue = if interval >= PATIENCE { PATIENCE } else { TIMEOUT };
        request.rate_limit(interval).max_queue(queue)
    }
}

/// Sends a request, and once more if that is soon worth it.
async fn send(request: &Request) -> Answer<Reply> {
    let reply = request.clone().send().await?;
    let wait = match reply.status {
        429 => wait(&reply),
        500 | 502..=504 => reply.retry_after().or(Some(Duration::from_millis(300))),
        _ => None,
    };
    let Some(wait) = wait.filter(|wait| *wait <= PATIENCE) else { return Ok(reply) };
    tokio::time::sleep(wait).await;
    Ok(request.clone().send().await?)
}

pub(crate) fn web_address(address: &str) -> Answer<Url> {
    assize_address::absolute(address).ok_or(Failure::BadAddress)
}

/// The reply as a JSON object that holds no error.
pub(crate) fn object(reply: &Reply) -> Answer<Value> {
    let body = Some(reply.json::<Value>()?).filter(Value::is_object).ok_or(Failure::Unreadable)?;
    complaint(&body).map_or(Ok(body), Err)
}

/// A member that the API always sends as a list.
pub(crate) fn list(member: &Value) -> Answer<&[Value]> {
    member.as_array().map(Vec::as_slice).ok_or(Failure::Unreadable)
}

/// A list that the API leaves out when it would be empty. The rest of the reply must then show that it is one.
pub(crate) fn list_or_none(member: &Value, is_empty_reply: bool) -> Answer<&[Value]> {
    if member.is_null() && is_empty_reply { Ok(&[]) } else { list(member) }
}

/// A member's text, or nothing.
pub(crate) fn text(member: &Value) -> &str {
    member.as_str().unwrap_or_default().trim()
}

/// Reads XML whose root has this name.
pub(crate) fn xml<T>(
    reply: &Reply,
    root: &str,
    read: impl FnOnce(roxmltree::Node) -> Answer<T>,
) -> Answer<T> {
    let source = reply.text();
    let tree = roxmltree::Document::parse(source.trim_start()).map_err(|_| Failure::Unreadable)?;
    read(Some(tree.root_element()).filter(|node| node.has_tag_name(root)).ok_or(Failure::Unreadable)?)
}

/// The text of an XML element's first child of this name, on one line.
pub(crate) fn child(node: roxmltree::Node, name: &str) -> String {
    let found = node.children().find(|child| child.has_tag_name(name));
    one_line(found.and_then(|child| child.text()).unwrap_or_default())
}

//! Sources outside the library: one adapter for each service, asked tier by tier under one deadline.

mod ask;
mod bluesky;
pub(crate) mod endpoint;
mod excerpt;
mod failure;
mod google;
mod kiwix;
mod news;
mod pages;
mod papers;
mod plan;
mod retractions;
mod service;
mod status;
pub(crate) mod wayback;
mod web;
pub(crate) mod words;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use assize_net::Client;
use assize_record::Document;
use async_trait::async_trait;
use futures::{FutureExt, StreamExt, stream::FuturesOrdered};
use tokio::time::{Instant, timeout_at};

pub(crate) use self::{
    ask::{Ask, Hit, Scope},
    endpoint::Endpoint,
    failure::{Answer, Failure},
    pages::Pages,
    plan::{Account, Round, Step},
};
pub use self::{
    google::image_fact_checks,
    service::Service,
    status::{Status, statuses},
};
use crate::{Findings, Query, Settings, address, fetch::Fetcher, wikipedia::Wikipedia};

/// How long a slow tier is waited for before the next one is asked beside it.
const HEAD_START: Duration = Duration::from_secs(1);

/// How one service is searched. It cannot fail: what could not be asked is a `Search` with a `failure`.
#[async_trait]
pub(crate) trait Adapter: Sync {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings;
}

/// `None` for the services that are asked about documents, and not for them.
fn adapter(service: Service) -> Option<&'static dyn Adapter> {
    Some(match service {
        Service::GoogleFactCheck => &google::GoogleFactCheck,
        Service::Wikipedia => &Wikipedia,
        Service::Kiwix => &kiwix::Kiwix,
        Service::NewsApi => &news::NewsApi,
        Service::Gdelt => &news::Gdelt,
        Service::Searxng => &web::Searxng,
        Service::Brave => &web::Brave,
        Service::Tavily => &web::Tavily,
        Service::DuckDuckGo => &web::DuckDuckGo,
        Service::Bluesky => &bluesky::Bluesky,
        Service::EuropePmc => &papers::EuropePmc,
        Service::SemanticScholar => &papers::SemanticScholar,
        Service::Arxiv => &papers::Arxiv,
        Service::Crossref | Service::Wayback => return None,
    })
}

/// The services that may be asked. All the cases of a run share them, and so what is known of their health.
#[derive(Clone)]
pub(crate) struct Outside {
    settings: Settings,
    net: Client,
    endpoints: BTreeMap<Service, Endpoint>,
    crossref_turn: Arc<tokio::sync::Mutex<()>>,
}

impl Outside {
    pub fn new(settings: &Settings, net: Client) -> Self {
        let open = |&service| Some((service, Endpoint::new(service, settings, &net).ok()?));
        let endpoints = Service::ALL.iter().filter_map(open).collect();
        Self { settings: settings.clone(), net, endpoints, crossref_turn: Arc::default() }
    }

    /// The same services, reached through another client.
    pub fn through(&self, net: &Client) -> Self {
        let mut outside = Self { net: net.clone(), ..self.clone() };
        outside.endpoints.values_mut().for_each(|endpoint| endpoint.net = net.clone());
        outside
    }

    /// The hosts, other than this machine, to which search words may go.
    pub fn hosts(&self) -> Vec<String> {
        let searched = self.endpoints.values().filter(|at| adapter(at.service).is_some());
        searched.filter_map(Endpoint::remote_host).collect()
    }

    /// Whether any service can be searched.
    pub fn is_any(&self) -> bool {
        self.endpoints.keys().any(|service| adapter(*service).is_some())
    }

    /// The searches that a claim's account has room for. The user's own archives cost nothing.
    pub fn plan(&self, query: &Query, round: Round, account: &mut Account) -> Vec<Step> {
        if words::telling(query, 1).is_empty() {
            return Vec::new();
        }
        let steps = plan::steps(query, round, |service| self.endpoints.contains_key(&service));
        let is_free = |step: &Step| {
            step.services
                .iter()
                .all(|service| *service == Service::Kiwix || self.endpoints[service].is_resting())
        };
        account.book(query, round, self.settings.searches_per_claim, steps, is_free)
    }

    /// Asks the steps of one tier at once. The next tier starts when they are done, or have had a head start.
    pub async fn ask(&self, query: &Query, round: Round, steps: &[Step]) -> Findings {
        let deadline = Instant::now() + Duration::from_secs(self.settings.deadline_seconds.max(1).into());
        let (mut running, mut answers) = (FuturesOrdered::new(), Vec::new());
        // However short the deadline, the last tier is left half of it.
        let head_start = HEAD_START.min((deadline - Instant::now()) / 6);
        let tiers: Vec<&[Step]> = steps.chunk_by(|a, b| a.tier == b.tier).collect();
        for tier in tiers {
            for step in tier {
                running.push_back(self.take(query, round, step, deadline));
            }
            let next_tier = Instant::now() + head_start;
            while let Ok(Some(answer)) = timeout_at(next_tier, running.next()).await {
                answers.push(answer);
            }
        }
        answers.extend(running.collect::<Vec<_>>().await);
        Findings::merged(answers)
    }

    async fn take(&self, query: &Query, round: Round, step: &Step, deadline: Instant) -> Findings {
        let ask = Ask { query, settings: &self.settings, scope: step.scope, is_first: round == Round::First };
        let mut tried = Vec::new();
        for &service in &step.services {
            let Some(adapter) = adapter(service) else { continue };
            let asking = adapter.search(&self.endpoints[&service], &ask).map(Ok);
            let asking = Findings::watched(service.as_str(), query, asking);
            let Ok(Ok(findings)) = timeout_at(deadline, asking).await else {
                tried.push(ask.answered(service, &words::telling(query, 5), Err(Failure::Late)));
                break;
            };
            let is_answered = findings.is_answered();
            tried.push(findings);
            if is_answered {
                break;
            }
        }
        Findings::merged(tried)
    }

    /// Reads the pages behind promising snippets, and looks for retractions.
    pub async fn follow_up(&self, query: &Query, pages: &Pages, findings: &mut Findings) {
        let fetcher = Fetcher {
            net: &self.net,
            archive: self.endpoints.get(&Service::Wayback),
            max_bytes: pages::MAX_BYTES,
            timeout: pages::TIMEOUT,
        };
        let documents = &mut findings.documents;
        *documents = distinct(std::mem::take(documents));
        let fetcher = Some(&fetcher).filter(|_| !self.net.is_offline());
        pages.read(fetcher, &Ask::new(query, &self.settings), documents).await;
        // A redirect may show that two addresses were one page, and a headline alone is nothing to quote.
        documents.retain(|document| !document.text.is_empty());
        *documents = distinct(std::mem::take(documents));
        if let Some(crossref) = self.endpoints.get(&Service::Crossref) {
            findings
                .warnings
                .extend(retractions::mark(crossref, &self.crossref_turn, documents, query.language).await);
        }
    }
}

/// Each page once, in the place of its first mention and in its fullest form.
fn distinct(documents: Vec<Document>) -> Vec<Document> {
    let fullness = |document: &Document| (!pages::is_excerpt(document), !document.text.is_empty());
    let mut kept: Vec<Document> = Vec::new();
    for document in documents {
        match kept.iter_mut().find(|known| address::same_page(&known.source.id, &document.source.id)) {
            Some(known) if fullness(&document) > fullness(known) => *known = document,
            Some(_) => {}
            None => kept.push(document),
        }
    }
    kept
}

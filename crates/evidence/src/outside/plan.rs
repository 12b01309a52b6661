//! Which services a query goes to, and how a claim's searches are shared out. Everything here is pure.

use std::collections::HashSet;

use assize_record::{Language, Topic};
use assize_text::words;
use serde::{Deserialize, Serialize};

use super::{Scope, Service};
use crate::{Aim, Query};

/// In the order in which they are preferred.
const ENGINES: [Service; 4] = [Service::Searxng, Service::Tavily, Service::Brave, Service::DuckDuckGo];
/// Words which show that a claim is about what goes round online.
const SOCIAL: &str = "viral virale post posted posts postato tweet tweeted twitter twittato meme video screenshot \
    rumor rumour facebook instagram tiktok reddit bluesky youtube whatsapp telegram influencer hashtag social";
/// The most that a side spends at once, so that it can search again.
const SIDE_AT_ONCE: usize = 3;

/// One search. It goes to the first of its services that answers.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Step {
    /// From 1, published fact-checks, to 5, papers.
    pub tier: u8,
    pub services: Vec<Service>,
    pub scope: Scope,
}

/// Which call of the court a search serves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Round {
    FactChecks,
    /// The first neutral search.
    First,
    Later,
}

/// The searches worth making among the services that are `ready`, the most useful first.
pub(crate) fn steps(query: &Query, round: Round, ready: impl Fn(Service) -> bool) -> Vec<Step> {
    let step = |tier, services: &[Service], scope| {
        let services: Vec<Service> = services.iter().copied().filter(|service| ready(*service)).collect();
        (!services.is_empty()).then_some(Step { tier, services, scope })
    };
    let one = |tier, service| step(tier, &[service], Scope::Anywhere);
    let web = |tier, scope| step(tier, &ENGINES, scope);
    let topic = query.topic.unwrap_or(Topic::General);
    let journals: &[Service] = match topic {
        Topic::Health => &[Service::EuropePmc, Service::SemanticScholar],
        Topic::Science => &[Service::SemanticScholar, Service::EuropePmc, Service::Arxiv],
        Topic::Technology => &[Service::SemanticScholar, Service::Arxiv],
        _ => &[],
    };
    let is_news = topic != Topic::Science;
    let (wikipedia, kiwix) = (one(2, Service::Wikipedia), one(2, Service::Kiwix));
    let any_papers = step(5, journals, Scope::Anywhere);
    let any_news = step(2, &[Service::NewsApi, Service::Gdelt], Scope::Anywhere).filter(|_| is_news);
    let steps = match (round, query.aim) {
        (Round::FactChecks, _) => vec![one(1, Service::GoogleFactCheck), web(1, Scope::FactCheckers)],
        (Round::First, _) => {
            let mut engines = ENGINES.into_iter().filter_map(|engine| one(3, engine));
            // Abstracts are in English, so other words find few.
            let wanted = if query.language == Language::EN { journals.len() } else { 1 };
            let mut papers = journals.iter().filter_map(|service| one(5, *service)).take(wanted);
            let mut steps = vec![wikipedia, kiwix, engines.next(), web(2, Scope::Official), papers.next()];
            steps.extend([Service::NewsApi, Service::Gdelt].map(|news| one(2, news).filter(|_| is_news)));
            steps.extend([engines.next(), papers.next()]);
            if topic == Topic::Politics
                || words(&query.text).any(|word| SOCIAL.split(' ').any(|cue| cue == word.lower))
            {
                steps.extend([one(4, Service::Bluesky), web(4, Scope::Reddit)]);
            }
            steps.extend(papers.chain(engines).map(Some));
            steps
        }
        (_, Aim::Neutral) => vec![wikipedia, kiwix, web(3, Scope::Anywhere), any_papers.or(any_news)],
        (_, Aim::Corroborate) => {
            vec![web(3, Scope::Anywhere), wikipedia, kiwix, web(2, Scope::Official), any_papers]
        }
        (_, Aim::Refute) => vec![web(3, Scope::Anywhere), wikipedia, kiwix, any_papers.or(any_news)],
    };
    steps.into_iter().flatten().collect()
}

/// What has been asked for one claim.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Account {
    /// Whether any source has answered.
    pub is_answered: bool,
    /// The keywords of the first neutral search.
    first: Option<Vec<String>>,
    /// Asking the same again costs nothing, since the cache answers.
    asked: HashSet<(Step, Aim, Vec<String>)>,
}

impl Account {
    pub fn round(&mut self, query: &Query) -> Round {
        let is_first = query.aim == Aim::Neutral
            && *self.first.get_or_insert_with(|| query.keywords.clone()) == query.keywords;
        if is_first { Round::First } else { Round::Later }
    }

    /// Books the steps that the budget has room for, and gives them in the order of their tiers.
    pub fn book(
        &mut self,
        query: &Query,
        round: Round,
        budget: usize,
        mut steps: Vec<Step>,
        is_free: impl Fn(&Step) -> bool,
    ) -> Vec<Step> {
        let mut left = self.allowance(query.aim, round, budget);
        steps.retain(|step| {
            // The words put to Wikipedia do not depend on the aim.
            let key = |aim| (step.clone(), aim, query.keywords.clone());
            let is_repeat = self.asked.contains(&key(query.aim))
                || (step.services == [Service::Wikipedia] && self.asked.contains(&key(Aim::Neutral)));
            if is_repeat || is_free(step) {
                return true;
            }
            let Some(rest) = left.checked_sub(1) else { return false };
            left = rest;
            self.asked.insert(key(query.aim))
        });
        steps.sort_by_key(|step| step.tier);
        steps
    }

    /// Each side is sure of 3 searches in 20, and gets half of what the investigator leaves.
    fn allowance(&self, aim: Aim, round: Round, budget: usize) -> usize {
        let spent = |aim| self.asked.iter().filter(|(_, by, _)| *by == aim).count();
        let (share, left) = (budget.saturating_mul(3) / 20, budget.saturating_sub(self.asked.len()));
        let own = match (aim, round) {
            (Aim::Neutral, Round::Later) => budget - 2 * share,
            (Aim::Neutral, _) => budget - 2 * share - budget / 10,
            _ => (budget.saturating_sub(spent(Aim::Neutral)) / 2).min(spent(aim) + share.max(SIDE_AT_ONCE)),
        };
        own.saturating_sub(spent(aim)).min(left)
    }
}

//! Every source of a case, asked together.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use assize_net::Client;
use assize_record::{Document, Error, Language, Result};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    Findings, Library, Query, Settings, Submitted, notes, notices,
    outside::{Account, Outside, Pages, Round},
    submitted::Original,
};

/// Where a case looks for evidence. Clones are cheap, and belong to the same case.
#[derive(Clone)]
pub struct Sources {
    kind: Arc<Kind>,
    case: Arc<Case>,
}

enum Kind {
    Given(Vec<Document>),
    Open { library: Option<Library>, outside: Box<Outside> },
}

/// What is remembered while one case lasts.
#[derive(Default)]
struct Case {
    original: Original,
    searched: Mutex<Searched>,
    pages: Pages,
}

/// What a case has asked of its sources. It holds search words, so it must go with the case's record.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Searched {
    /// By the text of the claim.
    accounts: HashMap<String, Account>,
    /// The sources of whose failure the reader has been warned.
    warned: HashSet<(String, Language)>,
}

impl Sources {
    /// These documents alone, even when there are none.
    pub fn given(documents: Vec<Document>) -> Self {
        Self { kind: Arc::new(Kind::Given(documents)), case: Arc::default() }
    }

    /// The library and the outside sources, with the starter notes for when there is neither.
    pub fn open(settings: &Settings, library: Option<Library>, net: Client) -> Self {
        let outside = Box::new(Outside::new(settings, net));
        Self { kind: Arc::new(Kind::Open { library, outside }), case: Arc::default() }
    }

    /// The same sources for a new case, with a budget of its own. What was submitted is no evidence in it,
    /// unless it was given as that.
    pub fn for_case(&self, submitted: Submitted) -> Self {
        let case = Case { original: Original::of(submitted), ..Case::default() };
        Self { kind: self.kind.clone(), case: Arc::new(case) }
    }

    /// The same outside sources, reached through another client, beside another library or none.
    pub fn through(&self, net: &Client, library: Option<Library>) -> Self {
        let Kind::Open { outside, .. } = &*self.kind else { return self.clone() };
        let kind = Kind::Open { library, outside: Box::new(outside.through(net)) };
        Self { kind: Arc::new(kind), case: Arc::default() }
    }

    /// What the case has asked so far.
    pub fn searched(&self) -> Searched {
        self.case.searched.lock().clone()
    }

    /// Goes on from where another process left the case, with what is left of its budget.
    pub fn resume(&self, earlier: Searched) {
        *self.case.searched.lock() = earlier;
    }

    /// Whether the case is judged against given documents alone.
    pub fn is_given(&self) -> bool {
        matches!(*self.kind, Kind::Given(_))
    }

    /// Whether a search can bring anything but the user's own documents and the starter notes.
    pub fn reaches_outside(&self) -> bool {
        matches!(&*self.kind, Kind::Open { outside, .. } if outside.is_any())
    }

    /// The hosts, other than this machine, to which search words may go.
    pub fn hosts(&self) -> Vec<String> {
        match &*self.kind {
            Kind::Given(_) => Vec::new(),
            Kind::Open { outside, .. } => outside.hosts(),
        }
    }

    /// Asks for published fact-checks alone. A page without ClaimReview markup comes without a `review`.
    /// Only a broken library is an error.
    pub async fn fact_checks(&self, query: &Query) -> Result<Findings> {
        self.find(query, true).await
    }

    /// Asks the library and the other tiers. Only a broken library is an error.
    pub async fn search(&self, query: &Query) -> Result<Findings> {
        self.find(query, false).await
    }

    async fn find(&self, query: &Query, fact_checks: bool) -> Result<Findings> {
        let language = query.language;
        let mut findings = match &*self.kind {
            Kind::Given(documents) => {
                let wanted = |document: &&Document| !fact_checks || document.source.review.is_some();
                let admitted = documents.iter().filter(wanted).filter(|document| query.admits(document));
                match admitted.cloned().collect::<Vec<_>>() {
                    none if none.is_empty() && fact_checks => Findings::default(),
                    admitted => Findings::found(
                        language.pick("Given evidence", "Prove fornite"),
                        &query.text,
                        admitted,
                    ),
                }
            }
            Kind::Open { library, outside } => {
                self.ask(library.as_ref(), outside, query, fact_checks).await?
            }
        };
        let is_new = |name: &str| self.case.searched.lock().warned.insert((name.to_owned(), language));
        findings.warnings.extend(notices::unavailable(&findings.searches, language, is_new));
        findings.warnings.extend(notices::retracted(&findings, language));
        findings.warnings.extend(notices::undated(&findings, query));
        let mut told = HashSet::new();
        findings.warnings.retain(|warning| told.insert(warning.message.clone()));
        Ok(findings)
    }

    async fn ask(
        &self,
        library: Option<&Library>,
        outside: &Outside,
        query: &Query,
        fact_checks: bool,
    ) -> Result<Findings> {
        let own = async {
            let Some(library) = library else { return Ok(Findings::default()) };
            let mut findings = match (library.is_empty().await?, fact_checks) {
                (true, _) => Findings::default(),
                (false, true) => Findings::watched("library", query, library.fact_checks(query)).await?,
                (false, false) => Findings::watched("library", query, library.search(query)).await?,
            };
            self.admit(&mut findings, query);
            Ok::<_, Error>(findings)
        };
        let (round, steps) = self.with_account(query, |account| {
            let round = if fact_checks { Round::FactChecks } else { account.round(query) };
            (round, outside.plan(query, round, account))
        });
        let others = async {
            let mut findings = outside.ask(query, round, &steps).await;
            findings.documents.retain(|document| query.admits(document));
            outside.follow_up(query, &self.case.pages, &mut findings).await;
            // A page tells its date, its last address and its whole text only once it is read.
            self.admit(&mut findings, query);
            Ok(findings)
        };
        let findings = Findings::merged(<[Findings; 2]>::from(tokio::try_join!(own, others)?));
        let is_answered = self.with_account(query, |account| {
            account.is_answered |= findings.is_answered();
            account.is_answered
        });
        Ok(if is_answered || fact_checks {
            findings
        } else {
            Findings::merged([findings, notes::search(query)])
        })
    }

    fn with_account<T>(&self, query: &Query, work: impl FnOnce(&mut Account) -> T) -> T {
        work(self.case.searched.lock().accounts.entry(query.text.clone()).or_default())
    }

    /// Leaves out what is too late, and the submission itself.
    fn admit(&self, findings: &mut Findings, query: &Query) {
        findings.documents.retain(|document| query.admits(document));
        let count = findings.documents.len();
        findings.documents.retain(|document| !self.case.original.is(document));
        findings
            .warnings
            .extend((findings.documents.len() < count).then(|| notices::own_copy(query.language)));
    }
}

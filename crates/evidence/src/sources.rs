//! Every source of a case, asked together.

use std::sync::Arc;

use assize_net::Client;
use assize_record::{Document, Result, Warning};
use async_trait::async_trait;
use futures::future::join_all;

use crate::{
    Findings, Library, Query, Settings, Submitted, notes, submitted::Original, wikipedia::Wikipedia,
};

/// A source outside this machine. It cannot fail: what could not be asked is a `Search` with a `failure`.
#[async_trait]
pub(crate) trait OutsideSource: Send + Sync {
    async fn search(&self, query: &Query) -> Findings;
}

/// Where a case looks for evidence. Clones are cheap.
#[derive(Clone)]
pub struct Sources(Arc<Kind>, Arc<Original>);

enum Kind {
    Given(Vec<Document>),
    Open { library: Option<Library>, outside: Vec<Box<dyn OutsideSource>> },
}

impl Sources {
    /// These documents alone, even when there are none.
    pub fn given(documents: Vec<Document>) -> Self {
        Self(Arc::new(Kind::Given(documents)), Arc::default())
    }

    /// The library and the outside sources, with the starter notes for when there is neither.
    pub fn open(settings: &Settings, library: Option<Library>, net: Client) -> Self {
        let mut outside: Vec<Box<dyn OutsideSource>> = Vec::new();
        if let Some(wikipedia) = Wikipedia::new(settings, net) {
            outside.push(Box::new(wikipedia));
        }
        Self(Arc::new(Kind::Open { library, outside }), Arc::default())
    }

    /// The same sources for one case. What was submitted is no evidence in it, unless it was given as that.
    pub fn for_case(&self, submitted: Submitted) -> Self {
        Self(self.0.clone(), Arc::new(Original::of(submitted)))
    }

    /// Asks for published fact-checks alone.
    pub async fn fact_checks(&self, query: &Query) -> Result<Findings> {
        let mut documents = match &*self.0 {
            Kind::Given(documents) => documents.clone(),
            Kind::Open { library: Some(library), .. } => library.search(query).await?.documents,
            Kind::Open { .. } => Vec::new(),
        };
        documents.retain(|document| document.source.review.is_some() && query.admits(document));
        Ok(Findings { documents, ..Findings::default() })
    }

    /// Whether the case is judged against given documents alone.
    pub fn is_given(&self) -> bool {
        matches!(*self.0, Kind::Given(_))
    }

    /// Asks every source. Only a broken library is an error.
    pub async fn search(&self, query: &Query) -> Result<Findings> {
        let mut findings = match &*self.0 {
            Kind::Given(documents) => {
                let admitted = documents.iter().filter(|document| query.admits(document)).cloned().collect();
                Findings::found(query.language.pick("Given evidence", "Prove fornite"), &query.text, admitted)
            }
            Kind::Open { library, outside } => ask(library.as_ref(), outside, query).await?,
        };
        findings
            .documents
            .retain(|document| query.admits(document) && (self.is_given() || !self.1.is(document)));
        findings.warnings.extend(cautions(&findings, query));
        Ok(findings)
    }
}

async fn ask(
    library: Option<&Library>,
    outside: &[Box<dyn OutsideSource>],
    query: &Query,
) -> Result<Findings> {
    let own = async {
        match library {
            Some(library) if !library.is_empty().await? => library.search(query).await.map(Some),
            _ => Ok(None),
        }
    };
    let others = async { Ok(join_all(outside.iter().map(|source| source.search(query))).await) };
    let (own, others) = tokio::try_join!(own, others)?;
    let findings = Findings::merged(own.into_iter().chain(others));
    if findings.searches.iter().any(|search| search.failure.is_none()) || !findings.documents.is_empty() {
        return Ok(findings);
    }
    Ok(Findings::merged([findings, notes::search(query)]))
}

fn cautions(findings: &Findings, query: &Query) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for search in &findings.searches {
        if let Some(failure) = &search.failure {
            let source = &search.source;
            let message = query.language.pick(
                format!("{source} could not be asked: {failure}."),
                format!("Non è stato possibile consultare {source}: {failure}."),
            );
            warnings.push(Warning::new("SOURCE_UNAVAILABLE", message));
        }
    }
    if let Some(day) = query.as_of
        && findings.documents.iter().any(|document| document.source.date.is_none())
    {
        let message = query.language.pick(
            format!("Sources dated after {day} were left out. Undated ones were kept, and may be later."),
            format!(
                "Le fonti con data successiva al {day} sono state escluse. Quelle senza data sono state \
                 mantenute e potrebbero essere più recenti."
            ),
        );
        warnings.push(Warning::new("UNDATED_SOURCES", message));
    }
    warnings
}

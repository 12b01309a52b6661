//! Looking for evidence: ask the sources, rank their passages, and read the best against the claim.

use assize_court::{
    AdvocateView, Discovery, InvestigatorView, Pass, Point, PublicRecord, independent_origins,
};
use assize_documents::Text;
use assize_evidence::{Aim, Query, passages};
use assize_record::{Claim, Depth, Document, Exhibit, Passage, Result, Side, Speaker, Warning};
use assize_text::keywords;
use futures::future::try_join_all;

use crate::{Sitting, finds::Ranking, reading::affirmed};

/// How many passages, the best by words, the reranker reads.
const RERANKED: usize = 24;
/// The most exhibits that take no side which one search brings.
const MAX_NEUTRAL: usize = 2;
/// How many of the best passages the investigator reads, and how far down the others go.
const FIRST_READ: usize = 5;
const FURTHER_READ: usize = 6;
/// How many origins an advocate looks for.
const SOURCES_SOUGHT: usize = 3;

/// What an investigator means to search for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Plan {
    /// Each is one search, the most telling word first.
    pub queries: Vec<Vec<String>>,
    pub advice: Option<(Speaker, Vec<Point>)>,
}

/// The words by which a claim is first searched. A claim and its negation share them.
pub(crate) fn own_keywords(claim: &Claim) -> Vec<String> {
    keywords(&affirmed(claim), claim.language)
}

/// The claim's most telling words, with others that steer the search.
pub(crate) fn steered(claim: &Claim, kept: usize, extra: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut words: Vec<String> = own_keywords(claim).into_iter().take(kept).collect();
    for word in extra {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words
}

impl Sitting {
    pub(crate) async fn investigate(
        &self,
        view: &InvestigatorView,
        plan: Plan,
        warnings: &mut Vec<Warning>,
    ) -> Result<Discovery> {
        let claim = &view.record.claim;
        let (mut discovery, ranked) = self.gather(claim, plan.queries, warnings).await?;
        let known: Vec<&Exhibit> = view.record.exhibits.iter().collect();
        discovery.advice = plan.advice;
        discovery.finds = match &view.pass {
            Pass::Question(subject) => ranked.answers(claim, subject.as_deref()),
            Pass::First => ranked.finds(&self.readers, claim, &known, FIRST_READ, MAX_NEUTRAL).await?,
            Pass::Second => {
                ranked
                    .finds(&self.readers, claim, &known, FIRST_READ, MAX_NEUTRAL.saturating_sub(known.len()))
                    .await?
            }
            Pass::Specialist => ranked.finds(&self.readers, claim, &known, FURTHER_READ, 1).await?,
        };
        Ok(discovery)
    }

    /// An advocate searches before its first turn, and again while it lacks sources or has asked to.
    pub(crate) async fn research(
        &self,
        view: &AdvocateView,
        warnings: &mut Vec<Warning>,
    ) -> Result<Discovery> {
        let claim = &view.record.claim;
        let own = independent_origins(view.exhibits().filter(|exhibit| exhibit.stance == view.side.stance()));
        let against =
            view.record.exhibits.iter().rfind(|exhibit| exhibit.stance == view.side.opponent().stance());
        let words = match (&view.wants, against) {
            (Some(wants), _) => keywords(wants, claim.language),
            _ if view.round == 1 && view.side == Side::Prosecution => {
                steered(claim, 3, [claim.language.pick("myth", "mito").to_owned()])
            }
            _ if view.round == 1 => own_keywords(claim),
            // It follows up the other side's evidence, where that brings words that the claim lacks.
            (None, Some(exhibit)) if own < SOURCES_SOUGHT && view.record.depth == Depth::Deep => steered(
                claim,
                2,
                keywords(&exhibit.quote, exhibit.source.language).into_iter().skip(view.round.into()).take(2),
            ),
            _ => return Ok(Discovery::default()),
        };
        let (mut discovery, ranked) = self.gather(claim, vec![words], warnings).await?;
        // A find that hurts its side is kept too. It is held back, and disclosed in the end.
        discovery.finds =
            ranked.finds(&self.readers, claim, &view.exhibits().collect::<Vec<_>>(), FURTHER_READ, 0).await?;
        Ok(discovery)
    }

    /// Reads what the person handed in. Nobody confirmed it, and it has no address, so it is of tier 4.
    pub(crate) async fn examine(&self, record: &PublicRecord, text: &str) -> Result<Discovery> {
        let title = record.language.pick("Handed in during the trial", "Consegnato durante il processo");
        let id = format!("intervention-{}", record.interventions.len());
        let mut document = assize_evidence::supplied(
            &self.bench.0.evidence,
            Text { text: text.into(), ..Text::default() },
            &id,
        );
        document.source.publisher = Some(title.into());
        let ranked = self
            .rank(&record.claim, &[(self.query(&record.claim, own_keywords(&record.claim)), vec![document])])
            .await?;
        let finds = ranked.finds(&self.readers, &record.claim, &[], FIRST_READ, 1).await?;
        Ok(Discovery { finds, ..Discovery::default() })
    }

    fn query(&self, claim: &Claim, keywords: Vec<String>) -> Query {
        let (entities, language) = (claim.entities.clone(), claim.language);
        Query {
            text: affirmed(claim),
            keywords,
            entities,
            language,
            as_of: self.as_of,
            topic: Some(claim.topic),
            aim: Aim::Neutral,
        }
    }

    async fn gather(
        &self,
        claim: &Claim,
        queries: Vec<Vec<String>>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(Discovery, Ranking)> {
        let queries: Vec<Query> = queries.into_iter().map(|keywords| self.query(claim, keywords)).collect();
        let answers = try_join_all(queries.iter().map(|query| self.sources.search(query))).await?;
        let (mut discovery, mut found) = (Discovery::default(), Vec::new());
        for (query, findings) in queries.into_iter().zip(answers) {
            discovery.searches.extend(findings.searches);
            warnings.extend(findings.warnings);
            found.push((query, findings.documents));
        }
        Ok((discovery, self.rank(claim, &found).await?))
    }

    async fn rank(&self, claim: &Claim, found: &[(Query, Vec<Document>)]) -> Result<Ranking> {
        let mut candidates: Vec<Passage> = Vec::new();
        for (query, documents) in found {
            let factual: Vec<Document> =
                documents.iter().filter(|document| document.source.is_factual()).cloned().collect();
            for passage in passages(&factual, query, RERANKED) {
                if !candidates.iter().any(|known| {
                    known.quote == passage.quote && known.document.source == passage.document.source
                }) {
                    candidates.push(passage);
                }
            }
        }
        Ranking::new(&self.readers, claim, candidates).await
    }
}

//! Looking for evidence: ask the sources, rank their passages, and read the best against the claim.

use assize_court::{
    AdvocateView, Discovery, Find, InvestigatorView, Pass, Point, PublicRecord, independent_origins,
    is_settled,
};
use assize_documents::Text;
use assize_evidence::{Aim, Findings, Query};
use assize_record::{Claim, Depth, Document, Exhibit, Result, Search, Side, Speaker, Warning};
use assize_text::keywords;
use futures::future::try_join_all;

use crate::{Sitting, precedent::precedents, ranking::Ranking, reading::affirmed};

/// How many passages of other sources the investigator reads beside the brief, in a quick check and otherwise.
const OTHERS_READ: [usize; 2] = [1, 3];
/// How many passages of new sources a later search reads.
const FURTHER_READ: usize = 3;
/// How many origins an advocate looks for.
const SOURCES_SOUGHT: usize = 3;

/// What an investigator means to search for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Plan {
    /// Each is one search, the most telling word first.
    pub queries: Vec<Vec<String>>,
    pub advice: Option<(Speaker, Vec<Point>)>,
}

/// What the sources have answered to each query.
#[derive(Default)]
struct Haul {
    found: Vec<(Query, Vec<Document>)>,
    searches: Vec<Search>,
}

impl Haul {
    fn add(&mut self, query: Query, findings: Findings, warnings: &mut Vec<Warning>) {
        self.searches.extend(findings.searches);
        warnings.extend(findings.warnings);
        self.found.push((query, findings.documents));
    }

    fn documents(&self) -> Vec<&Document> {
        self.found.iter().flat_map(|(_, documents)| documents).collect()
    }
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
        let mut haul = Haul::default();
        // Only a fact-check that the first pass finds can spare the trial, so with papers they wait for the specialist.
        let has_papers = !self.papers.is_empty() && view.record.depth == Depth::Deep;
        let fact_check_pass = if has_papers { Pass::Specialist } else { Pass::First };
        if view.pass == fact_check_pass || view.pass == Pass::Question(None) {
            let query = self.query(claim, own_keywords(claim), Aim::Neutral);
            let findings = self.sources.fact_checks(&query).await?;
            haul.add(query, findings, warnings);
        }
        if view.pass == Pass::First && !has_papers {
            let finds = precedents(&self.readers, claim, haul.documents()).await?;
            if is_settled(
                finds.iter().filter_map(|find| Some((find.passage.document.source.tier, find.precedent?))),
            ) {
                return Ok(Discovery { finds, searches: haul.searches, advice: None });
            }
        }
        let (mut discovery, ranked) =
            self.gather(&view.record, plan.queries, Aim::Neutral, haul, warnings).await?;
        let known: Vec<&Exhibit> = view.record.exhibits.iter().collect();
        discovery.advice = plan.advice;
        let finds = match &view.pass {
            Pass::Question(subject) => {
                return Ok(Discovery { finds: ranked.answers(claim, subject.as_deref()), ..discovery });
            }
            _ => self.sift(&view.record, &ranked, &known).await?,
        };
        discovery.finds.extend(finds);
        if has_papers {
            let (mut finds, search) = self.read_papers(&view.record).await?;
            if view.pass == fact_check_pass {
                let papers = self.papers.iter().map(|paper| &paper.document).collect();
                finds.splice(..0, precedents(&self.readers, claim, papers).await?);
            } else {
                discovery.finds.retain(|find| find.precedent.is_none());
            }
            discovery.finds.splice(..0, finds);
            discovery.searches.push(search);
        }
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
        // A negated claim is searched by its affirmed form, so its defence looks for a refutation.
        let affirms = (view.side == Side::Defence) == (affirmed(claim) == claim.text);
        let aim = if affirms { Aim::Corroborate } else { Aim::Refute };
        let (mut discovery, ranked) =
            self.gather(&view.record, vec![words], aim, Haul::default(), warnings).await?;
        // A find that hurts its side is kept too. It is held back, and disclosed in the end.
        let known: Vec<&Exhibit> = view.exhibits().collect();
        discovery.finds.extend(self.sift(&view.record, &ranked, &known).await?);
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
        let query = self.query(&record.claim, own_keywords(&record.claim), Aim::Neutral);
        let ranked = Ranking::of(&self.readers, record, &[(query, vec![document])]).await?;
        let finds = ranked.study(&self.readers, &record.claim, record.depth, 0).await?;
        Ok(Discovery { finds, ..Discovery::default() })
    }

    /// A search that came closer to the claim than any before it is studied, and another only skimmed.
    async fn sift(&self, record: &PublicRecord, ranked: &Ranking, known: &[&Exhibit]) -> Result<Vec<Find>> {
        if known.iter().all(|exhibit| exhibit.precedent.is_some() || exhibit.relevance < ranked.closest()) {
            let others = OTHERS_READ[usize::from(record.depth != Depth::Quick)];
            ranked.study(&self.readers, &record.claim, record.depth, others).await
        } else {
            ranked.skim(&self.readers, &record.claim, record.depth, known, FURTHER_READ).await
        }
    }

    pub(crate) fn query(&self, claim: &Claim, keywords: Vec<String>, aim: Aim) -> Query {
        let (entities, language) = (claim.entities.clone(), claim.language);
        Query {
            text: affirmed(claim),
            keywords,
            entities,
            language,
            as_of: self.as_of,
            topic: Some(claim.topic),
            aim,
        }
    }

    /// Searches. The discovery holds the fact-checks of the claim itself, and the ranking all else.
    async fn gather(
        &self,
        record: &PublicRecord,
        queries: Vec<Vec<String>>,
        aim: Aim,
        mut haul: Haul,
        warnings: &mut Vec<Warning>,
    ) -> Result<(Discovery, Ranking)> {
        let claim = &record.claim;
        let queries: Vec<Query> =
            queries.into_iter().map(|keywords| self.query(claim, keywords, aim)).collect();
        let answers = try_join_all(queries.iter().map(|query| self.sources.search(query))).await?;
        for (query, findings) in queries.into_iter().zip(answers) {
            haul.add(query, findings, warnings);
        }
        for (_, documents) in &mut haul.found {
            documents.retain(|document| !self.is_excerpted(document));
        }
        let finds = precedents(&self.readers, claim, haul.documents()).await?;
        let ranking = Ranking::of(&self.readers, record, &haul.found).await?;
        Ok((Discovery { finds, searches: haul.searches, advice: None }, ranking))
    }
}

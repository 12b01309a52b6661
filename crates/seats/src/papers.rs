//! Documents that a deep trial must read, whatever its searches find.

use assize_court::{Find, PublicRecord};
use assize_evidence::Aim;
use assize_record::{Document, Result, Search, Stance};
use serde::{Deserialize, Serialize};

use crate::{Sitting, ranking::Ranking, search::own_keywords};

/// The most exhibits that one paper gives, so that a long one leaves room for the others.
const PER_PAPER: usize = 3;

/// A document that is put before the court.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paper {
    /// The document.
    pub document: Document,
    /// The hash of the text that it is an excerpt of. A search that finds that text leaves it out.
    pub excerpt_of: Option<String>,
}

impl Sitting {
    /// The same seats, whose deep trials read each of these by itself. So no paper can crowd out another.
    /// A fact-check then goes to the jury, and does not spare the trial.
    #[must_use]
    pub fn with_papers(self, papers: Vec<Paper>) -> Self {
        Self { papers, ..self }
    }

    pub(crate) fn is_excerpted(&self, document: &Document) -> bool {
        self.papers.iter().any(|paper| paper.excerpt_of.as_ref() == Some(&document.source.sha256))
    }

    /// What each paper that is not yet in the record says of the claim.
    pub(crate) async fn read_papers(&self, record: &PublicRecord) -> Result<(Vec<Find>, Search)> {
        let query = self.query(&record.claim, own_keywords(&record.claim), Aim::Neutral);
        let mut finds = Vec::new();
        for Paper { document, .. } in &self.papers {
            if record.exhibits.iter().any(|exhibit| exhibit.source.sha256 == document.source.sha256) {
                continue;
            }
            let ranked =
                Ranking::of(&self.readers, record, &[(query.clone(), vec![document.clone()])]).await?;
            let mut own = ranked.study(&self.readers, &record.claim, record.depth, 0).await?;
            own.sort_by_key(|find| find.reading.stance() == Stance::Neutral);
            finds.extend(own.into_iter().take(PER_PAPER));
        }
        // The court files only so many at once. A paper that is left over is read again in the next pass.
        finds.sort_by_key(|find| find.reading.stance() == Stance::Neutral);
        let source = record.language.pick("Evidence put before the court", "Prove portate alla corte").into();
        Ok((finds, Search { source, query: query.text, found: self.papers.len(), failure: None }))
    }
}

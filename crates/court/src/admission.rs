//! Which finds become exhibits. This is where code, and not a model, checks that a quotation is real.

use assize_record::{Exhibit, ExhibitId, Finder, Passage, Reading, sha256_hex};

use crate::{Case, Find, origins::Origins, state::Trial};

/// The most exhibits that one search may file.
const MAX_FINDS: usize = 14;

impl Case {
    /// The exhibits that `finds` add to a finder's part. A passage that another part holds keeps its id.
    pub(crate) fn admit(
        &self,
        trial: &Trial,
        by: Finder,
        subject: Option<&str>,
        finds: &[Find],
    ) -> Vec<Exhibit> {
        let mut origins = Origins::new(self, trial);
        let mut count = self.exhibit_count;
        let mut filed: Vec<Exhibit> = Vec::new();
        for find in finds.iter().filter(|find| admissible(&find.passage)).take(MAX_FINDS) {
            let Passage { document, span, quote, lead_in } = &find.passage;
            let same =
                |exhibit: &Exhibit| exhibit.source.sha256 == document.source.sha256 && exhibit.span == *span;
            if filed.iter().any(same) {
                continue;
            }
            if let Some(entry) = trial.entries.values().find(|entry| same(&entry.exhibit)) {
                filed.extend((!entry.public && !entry.holders.contains(&by)).then(|| entry.exhibit.clone()));
                continue;
            }
            count += 1;
            let reading =
                Reading { supports: share(find.reading.supports), refutes: share(find.reading.refutes) };
            filed.push(Exhibit {
                id: ExhibitId(count),
                quote: quote.clone(),
                span: *span,
                stance: reading.stance(),
                origin: origins.assign(&find.passage),
                source: document.source.clone(),
                lead_in: lead_in.clone().filter(|lead_in| document.text.contains(lead_in)),
                relevance: share(find.relevance),
                reading,
                read_together: find.read_together,
                sum: find.sum.clone(),
                precedent: find.precedent.filter(|_| document.source.review.is_some()),
                found_by: by,
                subject: subject.map(str::to_owned),
            });
        }
        filed
    }
}

fn admissible(passage: &Passage) -> bool {
    let document = &passage.document;
    document.source.is_factual()
        && !passage.quote.trim().is_empty()
        && passage.span.of(&document.text) == Some(&passage.quote)
        && sha256_hex(&document.text) == document.source.sha256
}

/// A number from a model as a share from 0 to 1, to three places.
pub(crate) fn share(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { (value.clamp(0.0, 1.0) * 1000.0).round() / 1000.0 }
}

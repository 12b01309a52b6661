//! The passages that are read as one text, since a finding is often spread over several sentences.

use assize_record::{Depth, Passage};

/// A source with this many passages is read alone. Mixed with others, its "it" and "they" would change their meaning.
const ENOUGH: usize = 3;
/// Below this relevance a passage of the best source adds only noise.
const LEAST_OWN: f32 = 0.04;
/// Passages of several sources are joined down to this share of the best one's relevance.
const LEAST_SHARE: f32 = 0.4;

/// How many passages a brief holds at most, and how many characters.
fn room(depth: Depth) -> (usize, usize) {
    if depth == Depth::Quick { (3, 700) } else { (7, 1000) }
}

/// The places of the brief's passages among `ranked`, which holds each with its relevance, the best first.
///
/// Choosing again from any set that holds the chosen ones and nothing better gives the same brief. So the jurors
/// read the text that the investigator read, and a model reads it once.
pub(crate) fn brief(ranked: &[(&Passage, f32)], depth: Depth) -> Vec<usize> {
    let Some(&(best, top)) = ranked.first() else { return Vec::new() };
    let (count, characters) = room(depth);
    let fitting = |wanted: &dyn Fn(&Passage, f32) -> bool, count: usize| {
        let mut length = 0;
        let fits = |at: &usize| {
            length += ranked[*at].0.quote.len();
            *at == 0 || length <= characters
        };
        (0..ranked.len())
            .filter(|at| *at == 0 || wanted(ranked[*at].0, ranked[*at].1))
            .take(count)
            .take_while(fits)
            .collect::<Vec<_>>()
    };
    let own = fitting(
        &|passage, relevance| passage.document.source == best.document.source && relevance >= LEAST_OWN,
        count,
    );
    if own.len() >= ENOUGH {
        own
    } else {
        fitting(&|_, relevance| relevance >= top * LEAST_SHARE, count.min(5))
    }
}

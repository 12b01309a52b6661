//! The passages that are read as one text, since a finding is often spread over several sentences.

use assize_record::{Depth, Passage};

use crate::{exposure::debunks, seeming::is_hearsay};

/// A source with this many passages is read alone. Mixed with others, its "it" and "they" would change their meaning.
const ENOUGH: usize = 3;
/// The most passages of several sources that are joined.
const MOST_JOINED: usize = 5;
/// Below this relevance a passage of the best source adds only noise.
const LEAST_OWN: f32 = 0.04;
/// Passages of several sources are joined down to this share of the best one's relevance.
const LEAST_SHARE: f32 = 0.4;
/// A passage that may be the rebuttal, for its better source or its wording, is joined from this relevance.
const LEAST_REBUTTAL: f32 = 0.08;

/// How many passages a brief holds at most, and how many characters.
fn room(depth: Depth) -> (usize, usize) {
    if depth == Depth::Quick { (3, 700) } else { (7, 1000) }
}

/// The places of the brief's passages among `ranked`, which holds each with its relevance, the best first.
///
/// Choosing again from any set that holds the chosen ones and nothing better gives the same brief. So the jurors
/// read the text that the investigator read, and a model reads it once.
pub(crate) fn brief(ranked: &[(&Passage, f32)], depth: Depth) -> Vec<usize> {
    let mut places: Vec<usize> = (0..ranked.len()).collect();
    // A post that repeats the claim would be read as proof of it.
    if ranked
        .iter()
        .any(|(passage, relevance)| !is_hearsay(&passage.document.source) && *relevance >= LEAST_REBUTTAL)
    {
        places.retain(|at| !is_hearsay(&ranked[*at].0.document.source));
    }
    let Some((&first, others)) = places.split_first() else { return Vec::new() };
    let (source, top, (count, characters)) = (&ranked[first].0.document.source, ranked[first].1, room(depth));
    let fitting = |wanted: &dyn Fn(&Passage, f32) -> bool| {
        let mut length = ranked[first].0.quote.len();
        let fits = |at: &usize| {
            length += ranked[*at].0.quote.len();
            length <= characters
        };
        let chosen =
            others.iter().copied().filter(|at| wanted(ranked[*at].0, ranked[*at].1)).take_while(fits);
        [first].into_iter().chain(chosen).take(count).collect::<Vec<_>>()
    };
    let own = fitting(&|passage, relevance| passage.document.source == *source && relevance >= LEAST_OWN);
    if own.len() >= ENOUGH {
        return own;
    }
    let may_rebut =
        |passage: &Passage| passage.document.source.tier < source.tier || debunks(&passage.quote, "");
    let mut joined = fitting(&|passage, relevance| {
        relevance >= top * LEAST_SHARE || (relevance >= LEAST_REBUTTAL && may_rebut(passage))
    });
    joined.truncate(MOST_JOINED);
    joined
}

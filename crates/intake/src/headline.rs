//! A page's headline, which is often the very rumour, and says more than the story under it dares.

use std::collections::HashSet;

use assize_record::{Claim, Language, Matter, Nature, Span, Submission};
use assize_text::stems;

use crate::{Setting, grammar::main_verb, read_in, reading::claim_id, token::tokens};

/// A longer title is no headline, in bytes.
const LONGEST: usize = 300;

/// Adds what the setting's title states and no claim of the text does, to be tried first.
///
/// The title then follows the text after a blank line, so that the other spans stay as they are.
pub fn add_headline(submission: &mut Submission, setting: &Setting) {
    let (Some(title), Matter::Claims(claims)) = (&setting.title, &mut submission.matter) else { return };
    if title.len() > LONGEST || !is_statement(title, submission.language) {
        return;
    }
    let alone = Setting { cues: Vec::new(), ..setting.clone() };
    let Ok(Submission { matter: Matter::Claims(mut stated), .. }) =
        read_in(title, submission.language, &alone)
    else {
        return;
    };
    let terms = |claim: &Claim| stems(&claim.text, claim.language).into_iter().collect::<HashSet<_>>();
    let told: Vec<_> = claims.iter().map(terms).collect();
    stated.retain(|claim| {
        let own = terms(claim);
        claim.nature == Nature::Fact && !told.iter().any(|told| own.is_subset(told))
    });
    if stated.is_empty() {
        return;
    }
    submission.text.push_str("\n\n");
    let offset = submission.text.chars().count();
    submission.text.push_str(title);
    for claim in stated {
        let span = Span { start: claim.span.start + offset, end: claim.span.end + offset };
        claims.push(Claim { id: claim_id(claims.len()), span, priority: 1.0, ..claim });
    }
}

/// Many titles only name a subject, or tease.
fn is_statement(title: &str, language: Language) -> bool {
    let mut words = tokens(title, 0..title.len());
    let teases = title.contains('?')
        || words.first().is_none_or(|first| first.is("how why what here's come perché cosa ecco"))
        || words.iter().any(|word| word.is("you your"));
    // In Title Case, a verb would pass for a name.
    if words.iter().all(|word| word.text.len() <= 4 || !word.text.starts_with(char::is_lowercase)) {
        words.iter_mut().for_each(|word| word.text = word.key.clone());
    }
    !teases && words.len() >= 3 && main_verb(&words, language).is_some()
}

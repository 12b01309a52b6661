//! Where a text says that its statements and figures come from.

use assize_record::{SignKind, Technique};

use super::{
    findings::Findings,
    links::Link,
    reading::{Reading, Sentence},
};
use crate::Context;

/// A statement has at least this many words that are neither a plea nor a call to hurry.
const STATEMENT_WORDS: usize = 2;

pub fn examine(reading: &Reading, context: &Context, links: &[Link], findings: &mut Findings) {
    let mut sourced = links.iter().any(Link::may_be_a_source);
    // Once a text has named its source, "the researchers" are that source's.
    let mut named = links.iter().any(|link| link.is_primary);
    for sentence in &reading.sentences {
        let bytes_of = |section| sentence.asserted(section).into_iter().map(|hit| sentence.bytes(&hit));
        let borrowed = findings.has(&[Technique::BorrowedAuthority], &sentence.range);
        if let Some(bytes) = bytes_of("named source").next().filter(|_| !borrowed) {
            findings.sign(SignKind::NamedSource, bytes);
            (sourced, named) = (true, true);
        }
        for bytes in bytes_of("unnamed_authority").filter(|_| !named) {
            findings.flag(Technique::UnnamedAuthority, bytes, false);
        }
        for (section, kind) in
            [("hedging", SignKind::Hedging), ("figure with base", SignKind::FigureWithBase)]
        {
            bytes_of(section).for_each(|bytes| findings.sign(kind, bytes));
        }
        for (section, weak) in [("figure_without_base", false), ("weak figure_without_base", true)] {
            for bytes in
                bytes_of(section).filter(|_| !sentence.has("base") && !sentence.has("figure with base"))
            {
                findings.flag(Technique::FigureWithoutBase, bytes, weak);
            }
        }
    }
    if !sourced && let Some(first) = reading.sentences.iter().find(|sentence| is_statement(sentence)) {
        // A page has a publisher, who may be the source.
        findings.flag(Technique::MissingSource, first.range.clone(), context.origin.is_some());
    }
}

fn is_statement(sentence: &Sentence) -> bool {
    let asides = ["urgency", "plea_to_share", "small talk"].map(|section| sentence.find(section)).concat();
    let words =
        (0..sentence.tokens.len()).filter(|at| !asides.iter().any(|aside| aside.contains(at))).count();
    !sentence.is_question && words >= STATEMENT_WORDS && words * 2 > sentence.tokens.len()
}

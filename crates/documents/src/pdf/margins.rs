//! Running headers, footers and page numbers, which would otherwise fall into the sentences that span pages.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use assize_text::pattern;
use regex::Regex;

use super::{Page, lines::Line};

/// How many lines at the top of a page, and at its bottom, may be running ones.
const DEPTH: usize = 3;

/// What a running line has in common with those of other pages.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    /// Its height on the page, roughly.
    height: i32,
    /// Its words, without the number of the page.
    words: String,
    /// That number less the page's index.
    offset: Option<i64>,
}

pub(super) fn drop_running_lines(pages: &mut [Page]) {
    let candidates: Vec<Vec<_>> = (pages.iter().zip(0..))
        .map(|(page, index)| {
            outermost(&page.lines).into_iter().map(|at| (at, likenesses(&page.lines[at], index))).collect()
        })
        .collect();
    let mut counts = HashMap::new();
    for page in &candidates {
        for likeness in page.iter().flat_map(|(_, likenesses)| likenesses).collect::<HashSet<_>>() {
            *counts.entry(likeness).or_insert(0) += 1;
        }
    }
    let enough = if pages.len() <= 4 { 2 } else { 3 };
    for (page, candidates) in pages.iter_mut().zip(&candidates) {
        let running = candidates.iter().filter(|(at, likenesses)| {
            is_page_number(&page.lines, *at) || likenesses.iter().any(|likeness| counts[likeness] >= enough)
        });
        let running: Vec<_> = running.map(|(at, _)| *at).collect();
        // Pages that hold nothing else, such as slides or copies of one notice, are their own text.
        if running.len() < page.lines.len() || running.iter().all(|at| is_page_number(&page.lines, *at)) {
            running.into_iter().rev().for_each(|at| drop(page.lines.remove(at)));
        }
    }
}

/// The places, in order, of the highest and the lowest lines that lie in the margins.
fn outermost(lines: &[Line]) -> Vec<usize> {
    let mut places: Vec<_> = (0..lines.len()).collect();
    places.sort_by(|a, b| lines[*a].baseline.total_cmp(&lines[*b].baseline));
    if places.len() > 2 * DEPTH {
        places.drain(DEPTH..places.len() - DEPTH);
    }
    places.retain(|at| lines[*at].in_margin);
    places.sort_unstable();
    places
}

/// Lines that differ in any figure but the page's number say different things.
fn likenesses(line: &Line, index: i64) -> Vec<Likeness> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[0-9]{1,5}\b"));
    let (text, height) = (&line.text, (line.baseline / 3.0).round() as i32);
    let mut all = vec![Likeness { height, words: text.clone(), offset: None }];
    for number in NUMBER.find_iter(text).take(8) {
        let (before, after) = (&text[..number.start()], &text[number.end()..]);
        let offset = number.as_str().parse::<i64>().ok().map(|number| number - index);
        all.push(Likeness { height, words: format!("{before}#{after}"), offset });
        // Beside a number that stands apart, the words may change with the chapter.
        if (before.is_empty() && after.starts_with("; ")) || (after.is_empty() && before.ends_with("; ")) {
            all.push(Likeness { height, words: String::new(), offset });
        }
    }
    all
}

/// A number that stands alone, well above or below all else.
fn is_page_number(lines: &[Line], at: usize) -> bool {
    static ALONE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^[-–—\s]*((?i:page|pagina|pag\.|p\.) ?)?([0-9]{1,3}|[ivx]{1,6})( ?(/|of|di) ?[0-9]{1,4})?[-–—\s]*$",
        )
    });
    let line = &lines[at];
    let gaps = || lines.iter().map(|other| other.baseline - line.baseline).filter(|gap| gap.abs() > 0.5);
    ALONE.is_match(&line.text)
        && (gaps().all(|gap| gap > 1.5 * line.size) || gaps().all(|gap| gap < -1.5 * line.size))
}

//! Which sources count as one.

use assize_court::independent_origins;
use assize_record::{Span, Verdict};

use crate::harness::{SUPPORTS, find, trial, unanimous};

const LEAD: &str = "The harbour bridge opened to traffic in 1932 after eight years of work by local crews.";
const REST: &str = "Its steel came by ship from the north. Crowds gathered on both shores at dawn, and a band \
    played as the first tram crossed. The mayor called it the finest day that the town had known.";
const OTHER: &str = "Council minutes record an opening ceremony for the crossing during March 1932.";

/// The origin of each source's first line, and how many of the sources stand apart.
fn origins(sources: &[(&str, &str)]) -> (Vec<u32>, usize) {
    let finds = sources.iter().map(|(url, text)| {
        let mut found = find(text, SUPPORTS);
        let first = text.lines().next().unwrap();
        (found.passage.quote, found.passage.span) = (first.into(), Span::whole(first));
        found.passage.document.source.url = Some((*url).into());
        found
    });
    let run = trial(finds.collect(), unanimous(Verdict::True, 90));
    let exhibits = &run.claim().exhibits;
    (exhibits.iter().map(|exhibit| exhibit.origin.0).collect(), independent_origins(exhibits))
}

#[test]
fn a_copy_may_be_trimmed_retitled_or_set_among_other_words() {
    let filler = "Readers may send their own photographs and memories to our newsroom, which is open on weekdays \
        from nine until five, and we will print the best of them in a supplement next spring.";
    let found = origins(&[
        ("https://a.example/1", &format!("{LEAD}\n{REST}")),
        (
            "https://b.example/1",
            &format!("A day to remember\n{LEAD}\nIts steel came by ship from the north."),
        ),
        (
            "https://c.example/1",
            &format!("SYDNEY, March 19 (Reuters) - {}\n{filler}", LEAD.replace('.', "!")),
        ),
        ("https://d.example/1", OTHER),
    ]);
    assert_eq!(found, (vec![1, 1, 1, 2], 2));
}

#[test]
fn a_story_credited_to_a_wire_service_is_that_services() {
    let wire = ("https://www.ansa.it/a", LEAD);
    for credited in [
        format!("(ANSA) - ROMA, 19 MAR - {OTHER}"),
        format!("Roma, 19 mar. (Ansa) - {OTHER}"),
        format!("{OTHER} (ANSA)."),
        format!("{OTHER}\nRiproduzione riservata © Copyright ANSA"),
    ] {
        assert_eq!(origins(&[wire, ("https://b.example/1", &credited)]), (vec![1, 1], 1), "{credited}");
    }
    for own in [
        format!("{OTHER}\nFoto: ANSA"),
        format!("{OTHER}\nANSA could not confirm the day."),
        format!("SYDNEY (AP) — {OTHER}"),
    ] {
        assert_eq!(origins(&[wire, ("https://b.example/1", &own)]), (vec![1, 2], 2), "{own}");
    }
}

#[test]
fn an_archive_is_neither_another_page_nor_another_site() {
    let archived = |page| format!("https://web.archive.org/web/2020/{page}");
    let live = ("https://www.a.example/bridge/?utm_source=x", LEAD);
    assert_eq!(origins(&[live, (&archived("http://a.example/bridge"), OTHER)]), (vec![1, 1], 1));
    assert_eq!(origins(&[live, (&archived("http://news.a.example/other"), OTHER)]), (vec![1, 2], 1));
    assert_eq!(
        origins(&[(&archived("a.example/1"), LEAD), (&archived("b.example/1"), OTHER)]),
        (vec![1, 2], 2)
    );
}

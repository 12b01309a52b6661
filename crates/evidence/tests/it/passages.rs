//! Cutting documents into quotations and choosing among them.

use assize_evidence::{Query, in_context, passages};
use assize_record::{Channel, Document, Language, Passage, Tier};

use crate::support::english;

const FILLER: &str = "The town lies on a wide river. Many farmers bring their grain to market. The old \
    bridge was built of grey stone. A railway reached the valley much later.";

fn document(id: &str, title: &str, text: &str) -> Document {
    Document::new(Channel::Given, id, title, text)
}

fn quotes(found: &[Passage]) -> Vec<&str> {
    found.iter().map(|passage| passage.quote.as_str()).collect()
}

#[test]
fn every_passage_is_an_exact_span_of_its_document() {
    let pieces: Vec<_> = "owls|Owls hunt|He said|però|È vero|🌍|e\u{301}|漢字|Dr.|3.5|not| | | | |. |. |? |!|, |; |\n|\n\n|\r\n|\
        \n# |\n== |\n- |\n•|#|\"|»|\u{a0}|\u{2003}|。|\0"
        .split('|')
        .collect();
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text = |rng: &mut fastrand::Rng| -> String {
            let piece = |rng: &mut fastrand::Rng| {
                pieces[rng.usize(..pieces.len())].repeat(if rng.u8(..60) == 0 { 300 } else { 1 })
            };
            (0..rng.usize(..80)).map(|_| piece(rng)).collect()
        };
        let mut documents: Vec<_> =
            (0..rng.usize(..4)).map(|n| document(&n.to_string(), "Owls", &text(&mut rng))).collect();
        documents.iter_mut().for_each(|d| d.source.language = [Language::EN, Language::IT][rng.usize(..2)]);
        let (query, limit) = (english(&text(&mut rng)), rng.usize(..20));

        let found = passages(&documents, &query, limit);
        assert!(found.len() <= limit && found == passages(&documents, &query, limit), "seed {seed}");
        let has_words = documents.iter().any(|d| d.text.contains(char::is_alphanumeric));
        assert_eq!(found.is_empty(), limit == 0 || !has_words, "seed {seed}");
        for (n, passage) in found.iter().enumerate() {
            let text = &passage.document.text;
            assert_eq!(passage.span.of(text), Some(&*passage.quote), "seed {seed}");
            assert!(
                (1..=640).contains(&passage.quote.len()) && passage.quote.trim() == passage.quote,
                "seed {seed}"
            );
            let before: String = text.chars().take(passage.span.start).collect();
            assert!(passage.lead_in.as_ref().is_none_or(|lead_in| before.contains(lead_in)), "seed {seed}");
            let overlaps =
                |other: &Passage| other.document == passage.document && other.span.overlaps(passage.span);
            assert!(!found[..n].iter().any(overlaps), "seed {seed}");
        }
    }
}

#[test]
fn a_pronoun_brings_its_neighbour_and_a_short_title_stands_in_front() {
    let text =
        format!("{FILLER}\n\n== Life ==\n\nAnna Rossi ran the mill for years. She died of a fever in 1902.");
    let read = |title: &str| {
        in_context(&passages(&[document("a", title, &text)], &english("Rossi died of fever"), 1)[0])
    };
    let words = "Anna Rossi ran the mill for years. She died of a fever in 1902.";
    assert_eq!(read("Borgo"), format!("Borgo: {words}"));
    assert_eq!(read(&"A very long headline ".repeat(4)), words);
}

#[test]
fn headings_are_skipped_and_fragments_joined() {
    let text = format!("History\n\n{FILLER}\n\n## Figures\n\n- Founded: 1889\n- Staff: 12");
    let found = passages(&[document("a", "", &text)], &english("founded history"), 20);
    assert_eq!((found.len(), &*found[0].quote), (5, "Founded: 1889\n- Staff: 12"));
    assert_eq!(quotes(&passages(&[document("a", "", "History")], &english("owls"), 5)), ["History"]);
}

#[test]
fn what_only_makes_sense_together_is_quoted_together() {
    for together in
        ["Does coffee stunt growth? No. It never has.", "Some say that coffee stunts growth. This is wrong."]
    {
        let text = format!("{FILLER} {together} {FILLER}");
        assert_eq!(
            quotes(&passages(&[document("a", "", &text)], &english("coffee stunts growth"), 1)),
            [together]
        );
    }
    let short = "A post says that coffee stunts growth. Doctors have found no such effect in children.";
    assert_eq!(quotes(&passages(&[document("a", "", short)], &english("coffee"), 5)), [short]);
}

#[test]
fn a_very_long_sentence_is_cut_at_a_clause() {
    let text: String = (0..60).map(|n| format!("the bell of tower {n} rang, ")).collect();
    let found = passages(&[document("a", "", &text)], &english("tower 59"), 20);
    assert!(found.len() >= 3 && found.iter().all(|passage| passage.quote.ends_with(',')));
    assert!(found[0].quote.contains("tower 59") && found[0].lead_in.is_some());
}

#[test]
fn copies_collapse_to_the_best_tier_and_then_the_earliest() {
    let copy = |n: i8| {
        let agency = if n % 2 == 0 { "ROME (Wire) - " } else { "" };
        let text = format!(
            "{agency}The harbour council voted on Monday to close the old fish market for good. {FILLER}"
        );
        let mut copy = document(&n.to_string(), &format!("Copy {n}"), &text);
        copy.source.tier = if n >= 7 { Tier::PRESS } else { Tier::UNKNOWN };
        copy.source.date = (n != 9).then(|| jiff::civil::date(2020, 1, 20 - n));
        copy
    };
    let copies: Vec<_> = (0..10).map(copy).collect();
    for (limit, distinct) in [(1, 1), (30, 5)] {
        let found = passages(&copies, &english("fish market closed"), limit);
        assert_eq!(found.len(), distinct);
        assert!(found.iter().all(|passage| passage.document.source.id == "8"));
    }
}

#[test]
fn sentences_that_say_something_else_never_collapse() {
    let middles = [
        "does raise 5",
        "does not raise 5",
        "does raise 6",
        "does lower 5",
        "does rarely raise 5",
        "does raise 5%",
    ];
    let text = |middle| {
        format!("In the large trial held across many northern towns, the new drug {middle} of the markers.")
    };
    let documents = middles.map(|middle| document(middle, "", &text(middle)));
    assert_eq!(passages(&documents, &english("drug markers"), 20).len(), middles.len());

    let born = |name: &str| document(name, name, "He was born in Rome in 1950.");
    assert_eq!(passages(&[born("Rossi"), born("Bianchi")], &english("born in Rome"), 20).len(), 2);
}

#[test]
fn one_long_page_crowds_out_no_other_unless_it_is_alone() {
    let text: String = (0..50).map(|n| format!("Owls hunt mice in wood number {n}. ")).collect();
    let documents = [
        document("long", "", &text),
        document("brief", "", &format!("{FILLER} Some owls also live in the barn.")),
        document("italian", "", "I gufi cacciano i topi."),
    ];
    let found = passages(&documents, &english("owls hunt mice"), 9);
    let from = |id| found.iter().filter(|passage| passage.document.source.id == id).count();
    assert_eq!((found.len(), from("brief"), from("italian")), (9, 3, 1));
    assert_eq!(passages(&documents[..1], &english("owls hunt mice"), 9).len(), 9);
}

#[test]
fn the_title_counts_and_passages_with_no_shared_word_fill_the_room() {
    let mut documents = [
        document("a", "Oslo", "The city has about 700,000 people."),
        document("b", "Bergen", "The city has about 290,000 people."),
        document("c", "", FILLER),
    ];
    assert_eq!(passages(&documents, &english("people in Bergen"), 1)[0].document.source.id, "b");
    assert_eq!(passages(&documents, &english("quokka"), 6).len(), 6);
    assert_eq!(quotes(&passages(&documents[2..], &english("quokka"), 1)), ["The town lies on a wide river."]);

    documents[2].source.date = "2021-01-01".parse().ok();
    assert_eq!(
        passages(&documents, &Query { as_of: "2020-01-01".parse().ok(), ..english("river") }, 6).len(),
        2
    );
}

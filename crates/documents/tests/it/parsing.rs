use assize_documents::{Text, json, parse, parse_date};
use jiff::civil::date;

fn texts(source: &str, name: &str) -> Vec<String> {
    parse(source.as_bytes(), name).unwrap().texts.into_iter().map(|text| text.text).collect()
}

#[test]
fn plain_text_is_left_as_it_is() {
    for source in ["# not *markup*\n", "[1] A footnote.\n", "{braces} open this line"] {
        assert_eq!(texts(source, "a.txt"), [source]);
    }
}

#[test]
fn markdown_reads_as_it_is_shown() {
    let source = "---\ntitle: \"Bats: a note\"\nauthor: Jo Doe\ndate: 2024-03-25\nurl: https://example.org/bats\n---\n\
                  # Sight\n\nBats are ~~blind~~ **not** [blind](https://example.org)\nat all.[^1] ![photo](a.png)\n\n\
                  <!-- a > b -->\n\n- Fruit &amp; nectar\n  - `Insects`\n\n<p>They <b>fly</b></p>\n\n\
                  | Kind | Span |\n|---|---|\n| Fox bat | 1.5 m |\n\n[^1]: A study.\n";
    let expected = Text {
        medium: assize_record::Medium::Markdown,
        title: Some("Bats: a note".into()),
        author: Some("Jo Doe".into()),
        text: "Sight\n\nBats are not blind at all.\n\nFruit & nectar\n\nInsects\n\nThey fly\n\n\
               Kind: Fox bat; Span: 1.5 m\n\nA study."
            .into(),
        url: Some("https://example.org/bats".into()),
        date: Some(date(2024, 3, 25)),
        ..Text::default()
    };
    assert_eq!(parse(source.as_bytes(), "bats.md").unwrap().texts, [expected]);
    let title = |source: &str| parse(source.as_bytes(), "a.md").unwrap().texts.remove(0).title;
    assert_eq!(title("The *title*\n===\n\nWords.").as_deref(), Some("The title"));
    assert_eq!(title("Words.\n\n## A section"), None);
    assert_eq!(
        texts("---\n\nA note: rules are not front matter.\n\n---\n", "a.md"),
        ["A note: rules are not front matter."]
    );
}

#[test]
fn records_come_in_every_usual_layout() {
    for source in [
        "{\"text\": \"a\"}\n\n{\"TEXT\": \"b\"}",
        "{\"text\": \"a\"},\n{\"text\": \"b\", \"date\": NaN},\n",
        "[{\"text\": \"a\"}, {\"text\": \"b\"}]",
        "{\n  \"text\": \"a\"\n}\n{\n  \"text\": \"b\"\n}",
        "{\"count\": 2, \"documents\": [{\"text\": \"a\"}, {\"content\": \"b\"}]}",
        "```json\n{\"text\": \"a\"}\n{\"text\": \"b\"}\n```",
    ] {
        assert_eq!(texts(source, "a.jsonl"), ["a", "b"], "{source}");
        assert_eq!(parse(source.as_bytes(), "a.jsonl").unwrap().warnings, [], "{source}");
    }
    let read =
        parse(br#"{"ID": 70.0, "Title": "T", "text": "NaN", "url": null, "date": "2020-05"}"#, "-").unwrap();
    let expected = Text {
        id: Some("70".into()),
        title: Some("T".into()),
        text: "NaN".into(),
        date: Some(date(2020, 5, 1)),
        ..Text::default()
    };
    assert_eq!(read.texts, [expected]);
}

#[test]
fn a_bad_record_is_a_warning_and_spoils_no_other() {
    let source = "{\"text\": \"a\"}\n{\"text\":\n{\"text\": \"b\", \"date\": \"01/02/2024\"}\n{\"name\": 1}\n{\"text\": \"c\"} x";
    let read = parse(source.as_bytes(), "a.jsonl").unwrap();
    assert_eq!(texts(source, "a.jsonl"), ["a", "b"]);
    let openings = [
        "Line 2 of a.jsonl is not valid",
        "Line 4 of a.jsonl has no `text`",
        "Line 5",
        "Line 3 of a.jsonl has the unclear date",
    ];
    assert_eq!(read.warnings.len(), openings.len());
    for (warning, opening) in read.warnings.iter().zip(openings) {
        assert!(warning.message.starts_with(opening), "{}", warning.message);
    }
    assert_eq!(texts("[{\"text\": \"a\"}, {\"text\": oops}, {\"text\": \"b\"}]", "a.json"), ["a", "b"]);
    assert_eq!(texts("[\n {\"text\": \"cut},\n {\"text\": \"b\"}\n]", "a.json"), ["b"]);
    assert_eq!(parse(b"[{\"text\": \"a\"},", "a.json").unwrap().warnings.len(), 1);
    assert!(parse(b"{\"name\": 1}", "a.jsonl").unwrap_err().message.contains("only name"));
}

#[test]
fn dates_are_read_unless_they_are_ambiguous() {
    let forms = "2024-03-25|2024-03-25T23:10:00+01:00|2024/3/25|20240325|25.3.2024|25/03/2024|3/25/2024|25 March 2024|\
                 Mar 25th, 2024|lunedì 25 marzo 2024|Mon, 25 Mar 2024 10:00:00 GMT";
    for text in forms.split('|') {
        assert_eq!(parse_date(text), Some(date(2024, 3, 25)), "{text}");
    }
    for text in ["", "05/03/2024", "2024-02-30", "25/03/24", "last week", "45376"] {
        assert_eq!(parse_date(text), None, "{text}");
    }
}

#[test]
fn any_jumble_is_read_or_refused_and_records_never_overlap() {
    let pieces = [
        "{", "}", "[", "]", "\"", "\\", ",", ":", "\n", " ", "é", "\"text\"", "NaN", "1", "---\n", "#", "|",
        "~~", "![", "](", ")", "<", "2024",
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..4000 {
        let source = crate::jumble(&mut rng, &pieces, 20);
        for name in ["a.md", "a.json", "-"] {
            assert!(parse(source.as_bytes(), name).ok().is_none_or(|read| !read.texts.is_empty()));
        }
        let records = json::records(&source, &["text"]);
        assert!(records.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start), "{source:?}");
        assert!(parse_date(&source).is_none_or(|date| source.contains(&date.year().to_string())));
    }
}

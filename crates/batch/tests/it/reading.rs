use assize_record::ErrorCode;
use rust_xlsxwriter::Workbook;
use serde_json::json;

use crate::bench::{Bench, column};

const CLAIMS: [&str; 2] = ["Bats see, and hear.", "Il caffè è amaro."];
const CLEAN: &str = "id,claim\n1,\"Bats see, and hear.\"\n2,Il caffè è amaro.\n";

#[tokio::test(start_paused = true)]
async fn sheets_as_people_save_them_read_as_clean_ones() {
    let semicolons = "id;claim\n1;Bats see, and hear.\n2;Il caffè è amaro.";
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        semicolons.to_owned(),
        semicolons.replace(';', "\t"),
        semicolons.replace(';', "|"),
        format!("sep=;\n{semicolons}"),
        format!("Claims, March\n\nExported;2024-03-25\n{semicolons}"),
        format!("Claims,\n,\n{CLEAN},\n  \n"),
        format!("Claim\n{CLEAN}"),
        format!("```csv\n{CLEAN}```\n"),
        format!("{CLEAN}id,claim\n"),
        CLEAN.replace('"', ""),
        "\" id \",'claim'\n1,\"Bats see, and hear.\"\n\n2,Il caffè è amaro.,,\n".to_owned(),
        "id, claim\n1, \"Bats see, and hear.\"\n2, Il caffè è amaro.\n".to_owned(),
        ";;;\n;id;;claim;\n;1;;Bats see, and hear.;\n;2;;Il caffè è amaro.\n".to_owned(),
    ];
    let encoded =
        [CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect(), CLEAN.chars().map(|c| c as u8).collect()];
    let clean = Bench::new("in.csv", CLEAN).run().await;
    assert_eq!(clean.claims(), CLAIMS);
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        for name in ["in.csv", "no-ending"] {
            let outcome = Bench::new(name, &bytes).run().await;
            assert_eq!(outcome.stdout, clean.stdout, "{name}: {}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_claims_are_found_in_every_layout() {
    for (name, text) in [
        ("in.csv", "CLAIM\n\"Bats see, and hear.\"\nIl caffè è amaro."),
        ("in.csv", "Claim\nBats see, and hear.\nIl caffè è amaro."),
        ("in.csv", "Rumour\nBats see, and hear.\nIl caffè è amaro."),
        ("in.csv", "Bats see, and hear.\nIl caffè è amaro."),
        ("in.csv", "claim_text,n\nBats see, and hear.,1\n  Il caffè è amaro. "),
        ("in.csv", "claim,claim\n,\"Bats see, and hear.\"\n,Il caffè è amaro."),
        ("in.txt", "Bats see, and hear.\n\n Il caffè è amaro.\n"),
        ("in.json", r#"["Bats see, and hear.", "Il caffè è amaro."]"#),
        ("in.json", r#"{"rows": [{"Claim": "Bats see, and hear."}, {"CLAIM": "Il caffè è amaro."}]}"#),
        ("in.txt", "{\"claim\": \"Bats see, and hear.\", \"n\": NaN}\n\n{\"claim\": \"Il caffè è amaro.\"}"),
    ] {
        assert_eq!(Bench::new(name, text).run().await.claims(), CLAIMS, "{text}");
    }
}

#[tokio::test(start_paused = true)]
async fn sentences_with_commas_are_not_a_table() {
    for text in [
        "Rome, in Italy, is old.\nParis, in France, is big.",
        "Claim, evidence and reasoning make an essay.\nYes, they do.",
        "Rome has 2,700,000 people\nMilan has 1,400,000 people",
        "Yes, vaccines work\nNo, bats see",
        "[1] Bats see; owls hear.\n\"Quoted\" words stay; all of them.",
    ] {
        for name in ["in.txt", "in.csv"] {
            assert_eq!(
                Bench::new(name, text).run().await.claims(),
                text.lines().collect::<Vec<_>>(),
                "{name}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_unclear_column_is_listed_and_can_be_named() {
    for (name, text) in [
        ("in.csv", "id,Post text,kind\n1,Bats see.,claim\n2,Owls hear.,joke"),
        ("in.txt", "id,Post text\n1,Bats see.\n2,Owls hear."),
        ("in.jsonl", "{\"id\": 1, \"Post text\": \"Bats see.\"}\n{\"id\": 2, \"Post text\": \"Owls hear.\"}"),
    ] {
        let outcome = Bench::new(name, text).run().await;
        let message = &outcome.error().message;
        assert!(message.contains("1 `id`, 2 `Post text`") && message.contains("--column"), "{message}");
        for column in ["post text", "2"] {
            assert_eq!(
                Bench::new(name, text).column(column).run().await.claims(),
                ["Bats see.", "Owls hear."]
            );
        }
        for column in ["9", "0", "absent"] {
            assert_eq!(Bench::new(name, text).column(column).run().await.error().code, ErrorCode::Validation);
        }
    }
    let twice = Bench::new("in.csv", "claim,claim\nBats see.,Owls hear.");
    assert!(twice.run().await.error().message.contains("several columns"));
    assert_eq!(twice.column("2").run().await.claims(), ["Owls hear."]);
    let headless = Bench::new("in.csv", "1,Bats can see\n2,Owls can hear").column("2");
    assert_eq!(headless.run().await.claims(), ["Bats can see", "Owls can hear"]);
}

#[tokio::test(start_paused = true)]
async fn ragged_rows_and_repeated_names_lose_nothing() {
    let outcome = Bench::new("in.csv", "claim,note,note\n\"Bats\nsee.\",a,b,c\n\nOwls hear.").run().await;
    let rows = outcome.rows();
    assert_eq!(
        ["note", "note_2", "column_4"].map(|name| column(&rows, name)),
        [["a", ""], ["b", ""], ["c", ""]]
    );
    assert_eq!(outcome.claims(), ["Bats\nsee.", "Owls hear."]);
    assert_eq!(outcome.seen.iter().map(|row| row.number).collect::<Vec<_>>(), [2, 4]);
    assert!(outcome.warned("RAGGED_ROWS"));
}

#[tokio::test(start_paused = true)]
async fn a_workbook_is_read_past_its_cover_sheet() {
    let mut workbook = Workbook::new();
    let cover = workbook.add_worksheet().set_name("About").unwrap();
    cover.write_row_matrix(0, 0, [["claim", "The words to be checked."], ["id", "Our own number."]]).unwrap();
    let sheet = workbook.add_worksheet().set_name("March").unwrap();
    sheet.write(0, 0, "Rumours").unwrap().write_row(2, 1, ["id", "Claim", "urgent"]).unwrap();
    sheet.write(4, 1, 7).unwrap().write(4, 2, "Bats see.").unwrap().write(4, 3, true).unwrap();
    workbook.add_worksheet().set_name("April").unwrap().write_column(0, 0, ["claim", "Owls hear."]).unwrap();

    let mut bench = Bench::new("in.xlsx", workbook.save_to_buffer().unwrap());
    let outcome = bench.run().await;
    assert!(
        outcome.stdout.starts_with(r#"{"id":7,"Claim":"Bats see.","urgent":true,"verdict""#),
        "{}",
        outcome.stdout
    );
    assert_eq!(outcome.seen[0].number, 5);
    assert!(outcome.warned("SHEETS_SKIPPED"));
    for sheet in ["april", "3"] {
        bench.job.sheet = Some(sheet.into());
        assert_eq!(bench.run().await.claims(), ["Owls hear."]);
    }
    bench.job.sheet = Some("May".into());
    assert!(bench.run().await.error().message.contains("`About`, `March`, `April`"));
}

#[tokio::test(start_paused = true)]
async fn evidence_is_absent_empty_or_a_list() {
    let listed = json!([{"text": "They do.", "title": "T", "url": "https://example.org"}]);
    let sheet = format!("claim\tEvidence\na\t\nb\t[]\nc\t[1] Plain words.\nd\t{listed}");
    let records = json!([
        {"claim": "a", "evidence": null}, {"claim": "b", "evidence": []},
        {"claim": "c", "evidence": ["[1] Plain words."]}, {"claim": "d", "evidence": listed},
    ]);
    for bench in [Bench::new("in.tsv", sheet), Bench::new("in.json", records.to_string())] {
        let seen = bench.run().await.seen;
        let texts = seen
            .iter()
            .map(|row| row.evidence.as_ref().map(|all| all.iter().map(|one| &*one.text).collect()));
        assert_eq!(
            texts.collect::<Vec<_>>(),
            [None, Some(vec![]), Some(vec!["[1] Plain words."]), Some(vec!["They do."])]
        );
        assert_eq!(seen[3].evidence.as_ref().unwrap()[0].url.as_deref(), Some("https://example.org"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_file_without_claims_says_why() {
    for (name, bytes, cause) in [
        ("in.csv", &b""[..], "is empty"),
        ("in.csv", b"id,claim\n,\n", "no rows"),
        ("in.csv", b"evidence\nBats see well.", "--column"),
        ("in.csv", b"%PDF-1.4", "PDF"),
        ("in.txt", b"<html><p>Bats see.", "web page"),
        ("in.json", b"[]", "no row"),
        ("in.jsonl", b"{'claim': 'Bats see.'}", "Line 1 is not valid JSON"),
        ("in.xlsx", b"PK\x03\x04xl/workbook.xml", "save it again"),
    ] {
        let outcome = Bench::new(name, bytes).run().await;
        assert!(outcome.error().message.contains(cause), "{}", outcome.error());
    }
}

#[tokio::test(start_paused = true)]
async fn any_jumble_is_judged_or_refused_as_bad_input() {
    let pieces = [
        "claim", "evidence", "Bats see", ",", ";", "\t", "\n", "\n", "\"", " ", "1", "è", "{", "}", "[", ":",
        "sep=",
    ];
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..1500 {
        let text: String = (0..rng.usize(..16)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let mut bench = Bench::new(["in.csv", "in.txt", "in.json"][rng.usize(..3)], &text);
        bench.job.column = [None, None, Some("2"), Some("è")][rng.usize(..4)].map(String::from);
        let outcome = bench.run().await;
        match &outcome.result {
            Ok(tally) => assert_eq!(outcome.rows().len(), tally.rows, "{text:?}"),
            Err(error) => assert!(error.code.is_bad_input(), "{text:?}: {error}"),
        }
    }
}

use std::fs;

use assize_record::ErrorCode;

use crate::bench::{Bench, ENDINGS, column};

#[tokio::test(start_paused = true)]
async fn every_format_keeps_the_order_and_leaves_only_the_output() {
    for ending in ENDINGS {
        let bench = Bench::new("in.csv", "id,claim\na,slow caffè\nb,two\nc,three\nd,four").to(ending);
        assert_eq!(bench.run().await.stdout, "");
        assert_eq!(column(&bench.output(), "id"), ["a", "b", "c", "d"]);
        assert_eq!(column(&bench.output(), "summary"), ["slow caffè", "two", "three", "four"]);
        assert_eq!(bench.files(), ["in.csv".to_owned(), format!("out.{ending}")]);
    }
}

#[tokio::test(start_paused = true)]
async fn other_fields_are_carried_as_they_were_written() {
    let input = "[{\n \"id\": 123456789012345678901234567890, \"claim\": \"a\", \"deep\": {\"x\": [1.10, \"\\\" y\", null]},\n \
                 \"verdict\": 1, \"input_verdict\": 2, \"error\": false, \"status\": \"new\"}]";
    let stdout = Bench::new("in.json", input).run().await.stdout;
    let carried = r#"{"id":123456789012345678901234567890,"claim":"a","deep":{"x":[1.10,"\" y",null]},"input_input_verdict":1,"input_verdict":2,"input_error":false,"status":"new","verdict":"true","#;
    assert!(stdout.starts_with(carried), "{stdout}");
    assert!(!stdout.trim_end().contains(char::is_control));
}

#[tokio::test(start_paused = true)]
async fn a_csv_file_is_made_for_a_spreadsheet() {
    let input = r#"[{"claim": "=1+1", "Score": -2, "-x": "@a"}, {"claim": "it fails", "late": [1]}]"#;
    let bench = Bench::new("in.json", input).to("csv");
    bench.run().await;
    let expected = "\u{feff}claim,input_Score,'-x,late,verdict,score,band,confidence,summary,exhibits,warnings,error\r\n\
                    '=1+1,-2,'@a,,true,90,likely_true,0.93,'=1+1,\
                    \"E1 (supports): “Bats see.” On bats, https://example.org/bats\",One source only.,\r\n\
                    it fails,,,[1],,,,,,,,Out of order.\r\n";
    assert_eq!(fs::read_to_string(bench.job.out.unwrap()).unwrap(), expected);
    assert_eq!(Bench::new("in.csv", expected).run().await.claims(), ["=1+1", "it fails"]);
}

#[tokio::test(start_paused = true)]
async fn a_workbook_keeps_formulas_as_text_and_tells_of_cut_cells() {
    let bench = Bench::new("in.csv", format!("claim,note\n=1+1,{}", "x".repeat(40_000))).to("xlsx");
    assert!(bench.run().await.warned("CELLS_CUT"));
    assert_eq!(column(&bench.output(), "claim"), ["=1+1"]);
}

#[tokio::test(start_paused = true)]
async fn each_claim_of_a_row_gets_a_row_of_its_own() {
    for ending in ENDINGS {
        let bench = Bench::new("in.csv", "status,claim\nold,\nnew,x AND y").to(ending);
        let outcome = bench.run().await;
        assert_eq!(column(&bench.output(), "input_status"), ["old", "new", "new"]);
        assert_eq!(column(&bench.output(), "claim_text"), ["", "x", "y"]);
        assert_eq!((outcome.tally().rows, outcome.tally().verdicts["true"]), (2, 2));
    }
}

#[tokio::test(start_paused = true)]
async fn a_bad_place_is_refused_before_any_work() {
    let mut bench = Bench::new("in.csv", "claim\nBats see.");
    fs::create_dir(bench.folder.path().join("folder.csv")).unwrap();
    for (out, cause) in [
        ("folder.csv/../in.csv", "it is the input"),
        ("out.pdf", ".jsonl"),
        ("absent/out.csv", "no folder"),
        ("folder.csv", "a folder"),
    ] {
        bench.job.out = Some(bench.folder.path().join(out));
        let outcome = bench.run().await;
        assert!(outcome.error().message.contains(cause) && outcome.seen.is_empty(), "{}", outcome.error());
    }
    assert_eq!(bench.files(), ["folder.csv", "in.csv"]);
}

#[tokio::test(start_paused = true)]
async fn an_older_output_outlives_a_job_that_achieves_nothing() {
    for (input, code) in
        [("id,text\n1,Bats see.", ErrorCode::Validation), ("claim\nno model", ErrorCode::Model)]
    {
        let bench = Bench::new("in.csv", input).to("csv");
        let out = bench.job.out.as_ref().unwrap();
        fs::write(out, "precious").unwrap();
        assert_eq!(bench.run().await.error().code, code);
        assert_eq!(fs::read_to_string(out).unwrap(), "precious");
        assert_eq!(bench.files(), ["in.csv", "out.csv"]);
    }
}

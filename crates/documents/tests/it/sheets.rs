use std::fs::{self, File};

use assize_documents::sheet::{Cell, MAX_CELL_CHARS, XlsxWriter, delimited, is_workbook, read_workbook};
use jiff::civil::date;

fn cells(text: &str, separator: char) -> Vec<Vec<String>> {
    let rows = delimited::rows(text, separator);
    rows.map(|row| row.cells.iter().map(|cell| cell.text().into_owned()).collect()).collect()
}

#[test]
fn a_stray_quotation_mark_spoils_no_other_row() {
    assert_eq!(cells("1,\"Open,x\n2,\"Closed\",y", ','), [["1", "\"Open", "x"], ["2", "Closed", "y"]]);
    assert_eq!(cells("\"Hi\" said \"Bo\"\t6\" tall", '\t'), [["\"Hi\" said \"Bo\"", "6\" tall"]]);
    assert_eq!(cells("\"He said \"no\", twice\",x", ','), [["He said \"no\", twice", "x"]]);
    assert_eq!(cells(r#"1, "He said \"no\"" ,x"#, ','), [["1", "He said \"no\"", "x"]]);
}

#[test]
fn what_is_written_is_read_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let mut row = vec!["id".to_owned()];
        row.extend(
            (0..3).map(|_| crate::jumble(&mut rng, &["\"", ",", ";", "\n", " ", "è", "\\", "a\t"], 6)),
        );
        for separator in [',', '\t'] {
            let line = delimited::line(&row.iter().cloned().map(Cell::Text).collect::<Vec<_>>(), separator);
            assert_eq!(cells(&format!("{line}\n{line}"), separator), [row.clone(), row.clone()]);
        }
    }
}

#[test]
fn formulas_stay_text_and_numbers_stay_numbers() {
    let line = |text: &str| delimited::line(&[Cell::Text(text.into())], ',');
    for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-inf", "＝1+1"] {
        assert_eq!(line(formula), format!("'{formula}"));
    }
    for harmless in ["-5", "+1.5e3", "a=b"] {
        assert_eq!(line(harmless), harmless);
    }
    assert_eq!(line("a;=1"), "\"a;=1\"");
}

#[test]
fn a_workbook_keeps_types_and_its_cell_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.xlsx");
    let (text, untyped) = (|text: &str| Cell::Text(text.into()), |text: &str| Cell::Untyped(text.into()));
    let kept = [
        text("=1+1"),
        text("12"),
        Cell::Number(-1.5),
        Cell::Bool(true),
        Cell::Empty,
        Cell::Date(date(2024, 3, 25).at(10, 30, 0, 0)),
    ];
    let mut sheet = XlsxWriter::new("Rows", &vec![text("name"); 6], folder.path()).unwrap();
    sheet.row(&kept).unwrap();
    sheet
        .row(&[untyped("12"), untyped("007"), untyped("1234567890123456789"), text(&"🦇".repeat(20_000))])
        .unwrap();
    assert_eq!(sheet.finish(&File::create(&path).unwrap()).unwrap(), 1);

    let bytes = fs::read(path).unwrap();
    assert!(is_workbook(&bytes));
    let rows = read_workbook(&bytes, "a.xlsx").unwrap().remove(0).rows;
    assert_eq!(rows[1].cells, kept);
    let cut = "🦇".repeat(MAX_CELL_CHARS / 2) + "…";
    assert_eq!(rows[2].cells, [Cell::Number(12.0), text("007"), text("1234567890123456789"), text(&cut)]);
    assert!(
        read_workbook(&bytes[..bytes.len() / 2], "a.xlsx").unwrap_err().message.contains("save it again")
    );
}

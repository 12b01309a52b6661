use std::io::{Cursor, Write};

use assize_documents::parse;
use assize_record::{ErrorCode, Medium};
use jiff::civil::date;
use zip::{ZipWriter, write::SimpleFileOptions};

fn docx(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let document = format!("<?xml version=\"1.0\"?><w:document><w:body>{body}</w:body></w:document>");
    for (name, xml) in [("word/document.xml", &*document)].iter().chain(others) {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn run(words: &str) -> String {
    styled("", words)
}

fn styled(format: &str, words: &str) -> String {
    format!("<w:r><w:rPr>{format}</w:rPr><w:t xml:space=\"preserve\">{words}</w:t></w:r>")
}

fn paragraph(words: &str) -> String {
    format!("<w:p>{}</w:p>", run(words))
}

fn text(body: &str) -> String {
    parse(&docx(body, &[]), "a.txt").unwrap().texts.remove(0).text
}

#[test]
fn tracked_changes_are_accepted_and_hidden_words_left_out() {
    let body = [
        "<w:p><w:pPr><w:rPr><w:del w:id=\"1\"/></w:rPr></w:pPr>",
        &run("Sales "),
        "<w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:moveFrom>",
        &run("hardly "),
        "</w:moveFrom></w:p><w:p><w:ins>",
        &styled("<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>", "ro"),
        "</w:ins>",
        &styled("<w:vanish w:val=\"0\"/>", "se &amp; r&#232;ached 10"),
        &styled("<w:vertAlign w:val=\"superscript\"/>", "6"),
        &styled("<w:vanish/>", " secretly"),
        &styled("<w:strike/>", " twice"),
        "<w:r><w:instrText>PAGE</w:instrText><w:tab/><w:t>units.</w:t></w:r></w:p>",
    ];
    assert_eq!(text(&body.concat()), "Sales rose & rèached 10⁶ units.");
}

#[test]
fn a_text_box_comes_once_and_after_its_paragraph() {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("In the box."));
    let body = format!(
        "<w:p>{}<w:r><mc:AlternateContent><mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback>\
         </mc:AlternateContent></w:r>{}</w:p>",
        run("The pier is "),
        run("long.")
    );
    assert_eq!(text(&body), "The pier is long.\n\nIn the box.");
}

#[test]
fn cells_carry_their_column_names_only_under_a_real_header() {
    let table = |rows: &[&str]| {
        let cell = |words: &str| match words {
            "^" => "<w:tc><w:tcPr><w:vMerge/></w:tcPr><w:p/></w:tc>".to_owned(),
            _ => format!("<w:tc>{}</w:tc>", paragraph(words)),
        };
        let row = |row: &&str| format!("<w:tr>{}</w:tr>", row.split('|').map(cell).collect::<String>());
        text(&format!("<w:tbl>{}</w:tbl>", rows.iter().map(row).collect::<String>()))
    };
    assert_eq!(
        table(&["Port|Goods|2019", "Bari|Oil|12", "^|Wine|8"]),
        "Port: Bari; Goods: Oil; 2019: 12\n\nPort: Bari; Goods: Wine; 2019: 8"
    );
    assert_eq!(table(&["Name|Ada", "Born|1815"]), "Name; Ada\n\nBorn; 1815");
    assert_eq!(table(&["Bari|1932|12", "Genoa|1940|8"]), "Bari; 1932; 12\n\nGenoa; 1940; 8");
}

#[test]
fn notes_follow_the_text_and_properties_are_taken() {
    let body = format!("<w:p>{}<w:r><w:footnoteReference w:id=\"2\"/></w:r></w:p>", run("It opened in 1932"));
    let notes = format!(
        "<w:footnotes><w:footnote w:id=\"2\">{}</w:footnote><w:footnote w:id=\"3\">{}</w:footnote></w:footnotes>",
        paragraph(" In May."),
        paragraph("A deleted note.")
    );
    let core = "<cp:coreProperties><dc:title>Ports &amp; piers</dc:title><dc:creator>A. Rossi</dc:creator>\
                <dcterms:modified>2024-03-25T10:00:00Z</dcterms:modified></cp:coreProperties>";
    let file = docx(&body, &[("word/footnotes.xml", &notes), ("docProps/core.xml", core)]);
    let text = parse(&file, "-").unwrap().texts.remove(0);
    assert_eq!((&*text.text, text.medium), ("It opened in 1932\n\nIn May.", Medium::Docx));
    assert_eq!((text.title.as_deref(), text.author.as_deref()), (Some("Ports & piers"), Some("A. Rossi")));
    assert_eq!(text.date, Some(date(2024, 3, 25)));
}

#[test]
fn a_docx_that_is_empty_damaged_or_past_a_limit_says_so() {
    let error = |bytes: &[u8]| parse(bytes, "a.docx").unwrap_err();
    assert!(error(&docx("<w:p/>", &[])).message.contains("holds no text"));
    assert_eq!(error(&docx(&"<w:tbl>".repeat(300), &[])).code, ErrorCode::TooLarge);

    let mut file = docx(&paragraph("Words."), &[]);
    assert!(error(&file[..file.len() - 30]).message.contains("cannot be read as a Word document"));
    for bytes in crate::damaged(&file, 200) {
        assert!(
            parse(&bytes, "a.docx")
                .map_or_else(|error| error.code.is_bad_input(), |read| read.texts.len() == 1)
        );
    }
    let directory = file.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    file[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert!(error(&file).message.contains("unpacks to more than 256 MB"));
}

use std::io::Write;

use assize_documents::{parse, parse_with};
use assize_record::{ErrorCode, Medium};
use flate2::{Compression, write::ZlibEncoder};
use jiff::civil::date;

use crate::{has_program, without_tesseract};

const SCANNED: &[u8] = include_bytes!("../fixtures/scanned.pdf");

/// A PDF with these streams as its pages. Its font is Courier, in which `\001` is the ligature "fi".
fn pdf_of(pages: &[(&str, Vec<u8>)], information: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 5 + 2 * page)).collect();
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R /Lang (en-GB) >>".to_vec(),
        format!("<< /Type /Pages /Count {} /Kids [{kids}] >>", pages.len()).into_bytes(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [1 /fi] >> >>".to_vec(),
        format!("<< {information} >>").into_bytes(),
    ];
    for (filter, stream) in pages {
        let page = "/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>";
        objects.push(format!("<< {page} /Contents {} 0 R >>", objects.len() + 2).into_bytes());
        let head = format!("<< /Length {} {filter} >>\nstream\n", stream.len());
        objects.push([head.as_bytes(), stream, b"\nendstream"].concat());
    }
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::new());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    write!(file, "xref\n0 {size}\n0000000000 65535 f \n{table}").unwrap();
    write!(file, "trailer\n<< /Size {size} /Root 1 0 R /Info 4 0 R >>\nstartxref\n{start}\n%%EOF\n").unwrap();
    file
}

fn pdf(pages: &[String]) -> Vec<u8> {
    pdf_of(&pages.iter().map(|page| ("", page.clone().into_bytes())).collect::<Vec<_>>(), "")
}

/// Lines, parted by `|`, from a point downwards.
fn block(x: u32, y: u32, size: u32, lines: &str) -> String {
    let line =
        |(line, at): (&str, u32)| format!("BT /F {size} Tf {x} {} Td ({line}) Tj ET\n", y - at * (size + 2));
    lines.split('|').zip(0..).filter(|(line, _)| !line.is_empty()).map(line).collect()
}

fn text(pages: &[String]) -> String {
    parse(&pdf(pages), "a.txt").unwrap().texts.remove(0).text
}

#[test]
fn lines_become_paragraphs_and_broken_words_are_mended() {
    let page = block(50, 700, 16, "The harbour")
        + &block(
            50,
            670,
            10,
            "The \\001rst ships came to the har-|bour in 1932, when the well-|known pier of the \
                  Anglo-|Italian company was built.||A sea-wall followed, but the sea-|wall fell in the years 1950-|1952.",
        );
    assert_eq!(
        text(&[page]),
        "The harbour\n\nThe first ships came to the harbour in 1932, when the well-known pier of the Anglo-Italian \
         company was built.\n\nA sea-wall followed, but the sea-wall fell in the years 1950-1952."
    );
}

#[test]
fn a_sentence_runs_on_past_footnotes_footers_and_headers() {
    let page = |number: u32, body: String| {
        block(50, 810, 10, "Annual report 2024") + &body + &block(280, 30, 10, &format!("Page {number} of 3"))
    };
    let pages = [
        page(
            1,
            block(50, 760, 10, "Sales rose by 4% in the north.||The number of ships that came did")
                + &block(50, 70, 7, "Counted by the pilots."),
        ),
        page(2, block(50, 760, 10, "not fall.")),
        page(3, block(50, 760, 10, "Sales rose by 9% in the north.")),
    ];
    assert_eq!(
        text(&pages),
        "Sales rose by 4% in the north.\n\nThe number of ships that came did not fall.\n\nCounted by the pilots.\n\n\
         Sales rose by 9% in the north."
    );
}

#[test]
fn columns_are_read_one_after_the_other() {
    let left = "The harbour was opened in the|spring of 1932 after six years|of work, and for a long time it|was \
                the only one on that coast|where a large ship could take|on coal and water before going";
    let right = "south. The railway reached it in|1940, and the town then grew so|fast that the council had to|build \
                 a second school and a new|market on the land that had been|won from the marsh.";
    let page = block(50, 700, 10, left) + &block(320, 700, 10, right);
    let drawn: Vec<_> = page.split_inclusive('\n').collect();
    let across = (0..6).flat_map(|row| [drawn[row], drawn[row + 6]]).collect();
    let backwards = drawn.iter().rev().copied().collect();
    for page in [page, across, backwards] {
        assert_eq!(text(&[page]), format!("{left} {right}").replace('|', " "));
    }
}

#[test]
fn raised_digits_and_cells_do_not_run_into_figures() {
    let page = block(50, 700, 10, "It holds 10")
        + &block(116, 704, 6, "6")
        + &block(126, 700, 10, "tonnes.")
        + &block(168, 704, 6, "2")
        + &block(50, 650, 10, "North|South")
        + &block(150, 650, 10, "12|8")
        + &block(200, 650, 10, "500|250");
    assert_eq!(text(&[page]), "It holds 10⁶ tonnes.\n\nNorth; 12; 500\n\nSouth; 8; 250");
    assert_eq!(
        text(&["BT /F 10 Tf 50 700 Td (CO) Tj /F 6 Tf -2 Ts (2) Tj /F 10 Tf 0 Ts ( fell.) Tj ET".into()]),
        "CO2 fell."
    );
    let close = block(50, 700, 10, "12") + &block(72, 700, 10, "8") + &block(50, 650, 10, "12.5");
    assert_eq!(text(&[close]), "12 8\n\n12.5");
}

#[test]
fn a_large_initial_and_a_word_drawn_late_take_their_places() {
    let lines = "he pier was built by the town in|1932, and paid for by a tax on|Sicilian wine.";
    for (size, baseline) in [(28, 688), (40, 676)] {
        let page = block(50, baseline, size, "T") + &block(51 + size * 6 / 10, 700, 10, lines);
        assert_eq!(text(&[page]), format!("T{}", lines.replace('|', " ")), "{size}");
    }
    let page = block(50, 700, 10, "It is") + &block(110, 700, 10, "open.||Go.") + &block(86, 700, 10, "not");
    assert_eq!(text(&[page]), "It is not open.\n\nGo.");
}

#[test]
fn properties_are_taken_unless_a_program_made_them_up() {
    let read = |information: &str| {
        let file = pdf_of(&[("", block(50, 700, 10, "Words.").into_bytes())], information);
        parse(&[b"\r\n", &file[..]].concat(), "-").unwrap().texts.remove(0)
    };
    let text =
        read("/Title <FEFF004300690074007400E0> /Author (A. Rossi) /CreationDate (D:20240325101500+01'00')");
    assert_eq!((text.title.as_deref(), text.author.as_deref()), (Some("Città"), Some("A. Rossi")));
    assert_eq!(
        (text.medium, text.date, text.language),
        (Medium::Pdf, Some(date(2024, 3, 25)), "en".parse().ok())
    );
    let text = read("/Title (Microsoft Word - draft3.doc) /Author (anonymous)");
    assert_eq!((text.title, text.author), (None, None));
}

#[test]
fn an_encrypted_pdf_is_read_only_if_it_needs_no_password() {
    let error = parse(include_bytes!("../fixtures/locked.pdf"), "a.pdf").unwrap_err();
    assert!(error.code == ErrorCode::Validation && error.message.contains("needs a password"), "{error}");
    let text = parse(include_bytes!("../fixtures/restricted.pdf"), "a.pdf").unwrap().texts.remove(0);
    assert_eq!(text.text, "The harbour opened in 1932.");
    assert_eq!(text.title.as_deref(), Some("The harbour"));
}

#[test]
fn scanned_pages_are_read_among_printed_ones() {
    if has_program("tesseract", "tesseract-ocr") {
        let read = parse(SCANNED, "a.pdf").unwrap();
        assert_eq!(
            read.texts[0].text,
            "The first page is printed.\n\nThe second page came from a fax machine in the harbour office.\n\n\
             The third page is a photograph of a letter that was lying on its side."
        );
        assert!(read.warnings.iter().all(|warning| warning.code != "PAGES_UNREAD"));
    }
}

#[test]
fn pages_that_were_not_read_are_named() {
    let read = parse_with(SCANNED, "a.pdf", &without_tesseract()).unwrap();
    assert_eq!(read.texts[0].text, "The first page is printed.");
    let [warning] = &read.warnings[..] else { panic!("{:?}", read.warnings) };
    assert!(warning.message.contains("pages 2-3 of a.pdf") && warning.message.contains("tesseract-ocr"));
}

#[test]
fn a_page_that_is_no_single_image_is_drawn_for_ocr() {
    if has_program("tesseract", "tesseract-ocr") && has_program("pdftoppm", "poppler-utils") {
        let notice = image::load_from_memory(include_bytes!("../fixtures/notice.png")).unwrap().into_luma8();
        let dots = notice.enumerate_pixels().filter(|(.., pixel)| pixel[0] == 0);
        let page: String = dots.map(|(x, y, _)| format!("{x} {} 1 1 re ", 1400 - y)).collect();
        assert_eq!(text(&[format!("0.5 0 0 0.5 0 0 cm {page} f")]), "The harbour opened in 1932.");
    }
}

#[test]
fn a_pdf_past_a_limit_is_refused() {
    // A flushed block can be repeated, which is far quicker than packing it all.
    let packed = |bytes: &[u8], times: usize| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(bytes).and_then(|()| packer.flush()).unwrap();
        let (head, block) = packer.get_ref().split_at(2);
        pdf_of(&[("/Filter /FlateDecode", [head, &block.repeat(times)].concat())], "")
    };
    let repeated = String::from_utf8(pdf(&[" ".repeat(100_000)])).unwrap();
    let repeated = repeated.replace("/Contents 6 0 R", &format!("/Contents [{}]", "6 0 R ".repeat(12_000)));
    for (file, cause) in [
        (packed(&[b' '; 1 << 16], 1100), "unpacks to more than 64 MB"),
        (repeated.into_bytes(), "unpacks to more than 1024 MB"),
        (packed(b"[(])", 100_000), "nested"),
        (pdf_of(&[], &format!("/Title {}", "<< /A ".repeat(100_000))), "nested"),
        (pdf(&vec![String::new(); 5001]), "more than 5000 pages"),
    ] {
        let error = parse(&file, "a.pdf").unwrap_err();
        assert!(error.code == ErrorCode::TooLarge && error.message.contains(cause), "{error}");
    }
    let deepest = format!("/Deep {}{}", "[".repeat(990), "]".repeat(990));
    assert!(parse(&pdf_of(&[("", block(50, 700, 10, "Words.").into_bytes())], &deepest), "a.pdf").is_ok());
}

#[test]
fn a_damaged_pdf_is_read_or_refused() {
    assert!(parse(b"%PDF-1.7\n", "a.pdf").unwrap_err().message.contains("damaged or cut short"));
    assert!(parse(&pdf(&[String::new()]), "a.pdf").unwrap_err().message.contains("holds no text"));
    let blank = pdf(&[String::new()]);
    assert!(parse(&blank[..blank.len() - 6], "a.pdf").unwrap_err().message.contains("cut short"));
    let (file, options) = (pdf(&[block(50, 700, 10, "The harbour|opened.")]), without_tesseract());
    for bytes in crate::damaged(&file, 100) {
        match parse_with(&bytes, "a.pdf", &options) {
            Ok(read) => assert!(!read.texts[0].text.is_empty()),
            Err(error) => {
                assert!(error.code.is_bad_input() && error.message.starts_with("a.pdf "), "{error}")
            }
        }
    }
}

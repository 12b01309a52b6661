use assize_documents::decode;

const TEXT: &str = "Il caffè costa 2 €.\n“Perché?”\n";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let marked = format!("\u{feff}{TEXT}");
    let forms = [
        marked.clone().into_bytes(),
        TEXT.replace('\n', "\r\n").into_bytes(),
        TEXT.replace('\n', "\r").into_bytes(),
        format!("{TEXT}\x1a").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(TEXT, u16::to_le_bytes),
        utf16(TEXT, u16::to_be_bytes),
        marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        b"Il caff\xe8 costa 2 \x80.\n\x93Perch\xe9?\x94\n".to_vec(),
        ["Il caffè costa 2 €.\n“Perch".as_bytes(), b"\xe9", "?”\n".as_bytes()].concat(),
    ];
    for bytes in forms {
        assert_eq!(decode(&bytes, "a.txt").unwrap(), TEXT, "{bytes:?}");
    }
    let russian = "Земля вращается вокруг Солнца.";
    assert_eq!(decode(&utf16(russian, u16::to_le_bytes), "a.txt").unwrap(), russian);
}

#[test]
fn binary_and_empty_input_is_named() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..2000).map(|_| rng.u8(..)).collect();
    let cases: [(&[u8], &str); 11] = [
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"PK\x03\x04\0\0word/document.xml", "DOCX"),
        (b"PK\x03\x04\0\0notes.txt", "ZIP"),
        (b"ID3\x04\0\0", "audio"),
        (b"RIFF\0\0\0\0WAVE", "audio"),
        (&noise, "binary"),
        (&[0; 100], "binary"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
    ];
    for (bytes, what) in cases {
        let message = decode(bytes, "thing").unwrap_err().message;
        assert!(message.starts_with("thing ") && message.contains(what), "{message}");
    }
}

#[test]
fn text_that_resembles_a_signature_or_has_stray_codes_is_text() {
    for text in [
        "BMW makes cars.",
        "ID3 tags name songs.",
        "MZ made bikes.",
        "\x1b[1mBold\x1b[0m",
        "A padded line.\0\nAnother.",
    ] {
        assert_eq!(decode(text.as_bytes(), "a").unwrap(), text);
    }
}

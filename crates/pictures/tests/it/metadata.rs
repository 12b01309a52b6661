//! What is told of EXIF data, and what is kept back.

use assize_pictures::{examine, shrunk};
use assize_record::Language;
use exif::{Tag, Value};
use serde_json::json;

use crate::support::{pixels, scene, tagged};

fn text(bytes: &[u8]) -> Value {
    Value::Ascii(vec![bytes.to_vec()])
}

#[test]
fn a_position_and_a_serial_number_never_get_out() {
    let fields = vec![
        (Tag::Make, text(b"ACME Optics")),
        (Tag::Model, text(b"Acme Z1  ")),
        (Tag::Software, text(b"Paint 2")),
        (Tag::Artist, text(b"Niccol\xF2")),
        (Tag::ImageDescription, text("Un caffè\n\x1b al bar".as_bytes())),
        (Tag::DateTimeOriginal, text(b"2021:03:04 05:06:07")),
        (Tag::OffsetTimeOriginal, text(b"+01:00")),
        (Tag::DateTime, text(b"0000:00:00 00:00:00")),
        (Tag::BodySerialNumber, text(b"SN998877")),
        (Tag::GPSLatitude, Value::Rational(vec![(43, 1).into(), (28, 1).into(), (2, 1).into()])),
        (Tag::Orientation, Value::Short(vec![6])),
    ];
    let bytes = tagged(&scene(1), fields);
    let picture = examine(&bytes, "a").unwrap();
    assert_eq!((picture.width, picture.height), (180, 240));
    let expected = json!({
        "camera": "Acme Z1", "software": "Paint 2", "taken": "2021-03-04T05:06:07+01:00", "modified": null,
        "artist": "Niccolò", "description": "Un caffè al bar", "has_position": true,
    });
    assert_eq!(json!(picture)["exif"], expected);
    assert!(picture.exif.unwrap().describe(Language::IT).ends_with("posizione: registrata, non mostrata)."));

    let sent = shrunk(&bytes, "a", 120).unwrap();
    assert_eq!((pixels(&sent).width(), pixels(&sent).height()), (90, 120));
    assert!(!sent.windows(4).any(|window| window == b"Exif"));
    assert_eq!(examine(&sent, "a").unwrap().exif, None);
}

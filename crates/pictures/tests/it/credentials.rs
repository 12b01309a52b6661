//! Images signed here, with a key that lives for one test.

use std::{io::Cursor, net::TcpListener};

use assize_pictures::examine;
use assize_record::{Credentials, Language};
use c2pa::{Builder, Context, EphemeralSigner};
use image::ImageFormat;
use serde_json::json;

use crate::support::{saved, scene};

fn unsigned(format: ImageFormat) -> Vec<u8> {
    saved(&scene(1).crop_imm(0, 0, 48, 48), format)
}

fn signed(format: ImageFormat, source: &str, kept_at: Option<String>) -> c2pa::Result<Vec<u8>> {
    let source = format!("http://cv.iptc.org/newscodes/digitalsourcetype/{source}");
    let actions = json!([{ "action": "c2pa.created", "digitalSourceType": source }]);
    let definition = json!({
        "claim_generator_info": [{ "name": "Easel", "version": "2.0" }],
        "assertions": [{ "label": "c2pa.actions", "data": { "actions": actions } }],
    });
    let mut builder = Builder::from_context(Context::new()).with_definition(definition.to_string())?;
    if let Some(address) = kept_at {
        builder.set_remote_url(address).set_no_embed(true);
    }
    let (signer, mut file) = (EphemeralSigner::new("studio.example")?, Cursor::new(Vec::new()));
    builder.sign(&signer, format.to_mime_type(), &mut Cursor::new(unsigned(format)), &mut file)?;
    Ok(file.into_inner())
}

fn credentials(bytes: &[u8]) -> Credentials {
    examine(bytes, "a").expect("a readable image").credentials
}

#[test]
fn valid_credentials_are_reported_with_an_unchecked_signer() {
    let kinds =
        [(ImageFormat::Jpeg, "trainedAlgorithmicMedia", true), (ImageFormat::Png, "digitalCapture", false)];
    for (format, source, is_ai) in kinds {
        assert_eq!(credentials(&unsigned(format)), Credentials::Absent);
        let found = credentials(&signed(format, source, None).unwrap());
        let Credentials::Valid(provenance) = &found else { panic!("{found:?}") };
        assert_eq!(provenance.generator.as_deref(), Some("Easel 2.0"));
        assert_eq!(provenance.actions, ["c2pa.created"]);
        assert_eq!(provenance.declares_ai, is_ai);
        assert!(provenance.signer.is_some() && !provenance.signer_verified);
        assert!(found.describe(Language::EN).contains("not checked against a trust list"));
        assert_eq!(json!(found)["status"], "valid");
    }
}

#[test]
fn a_change_to_the_image_is_told_from_a_change_to_the_credentials() {
    let original = signed(ImageFormat::Jpeg, "digitalCapture", None).unwrap();
    // The last table of quantisation is the image's own.
    let in_image = original.windows(4).rposition(|window| window == b"\xFF\xDB\0\x43").unwrap() + 8;
    let in_credentials = original.windows(5).position(|window| window == b"Easel").unwrap();
    for (place, changed) in [(in_image, true), (in_credentials, false)] {
        let mut bytes = original.clone();
        bytes[place] += 1;
        let found = credentials(&bytes);
        assert!(
            matches!(found, Credentials::Invalid { content_changed, .. } if content_changed == changed),
            "{found:?}"
        );
    }
}

#[test]
fn credentials_kept_online_are_not_fetched() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = format!("http://{}/a.c2pa", server.local_addr().unwrap());
    assert_eq!(
        credentials(&signed(ImageFormat::Jpeg, "digitalCapture", Some(address)).unwrap()),
        Credentials::Remote
    );
    assert!(server.accept().is_err());
}

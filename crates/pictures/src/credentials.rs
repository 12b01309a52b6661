//! Content Credentials (C2PA), checked from the file alone.

use std::{io::Cursor, panic::catch_unwind};

use assize_record::{Credentials, Declaration};
use c2pa::{Context, Error, Manifest, Reader, Settings, ValidationState, validation_status as status};
use serde_json::Value;

use crate::metadata::tidy;

/// The most actions or failures reported.
const MAX_LISTED: usize = 20;

pub(crate) fn read(bytes: &[u8], media_type: &str) -> Credentials {
    let read = catch_unwind(|| {
        let mut settings = Settings::new();
        settings.verify.remote_manifest_fetch = false;
        settings.verify.ocsp_fetch = false;
        // Checking the identity of an author can call for a document on the web.
        settings.core.decode_identity_assertions = false;
        let reader = Reader::from_context(Context::new().with_settings(settings)?);
        reader.with_stream(media_type, Cursor::new(bytes)).map(|reader| judged(&reader))
    });
    match read {
        Ok(Ok(credentials)) => credentials,
        Ok(Err(Error::RemoteManifestUrl(_) | Error::RemoteManifestFetch(_))) => Credentials::Remote,
        // The library also fails on untidy files that never had credentials.
        _ if !bytes.windows(8).any(|window| window == b"jumdc2pa") => Credentials::Absent,
        _ => {
            Credentials::Invalid { content_changed: false, failures: vec![status::GENERAL_ERROR.to_owned()] }
        }
    }
}

fn judged(reader: &Reader) -> Credentials {
    let state = reader.validation_state();
    if let Some(manifest) = reader.active_manifest().filter(|_| state != ValidationState::Invalid) {
        let named = manifest.claim_generator_info.iter().flatten().next();
        let generator =
            named.map(|info| format!("{} {}", info.name, info.version.as_deref().unwrap_or_default()));
        return Credentials::Valid(Declaration {
            signer: manifest.issuer().or_else(|| manifest.common_name()).as_deref().and_then(tidy),
            signer_verified: state == ValidationState::Trusted,
            signed_at: manifest.time(),
            generator: generator.as_deref().or(manifest.claim_generator()).and_then(tidy),
            actions: distinct(actions(manifest).filter_map(|action| action["action"].as_str())),
            declares_ai: reader.iter_manifests().flat_map(actions).any(is_generative),
        });
    }
    let found = reader.validation_status().unwrap_or_default().iter().filter(|status| !status.passed());
    let failures = distinct(
        found.map(|status| status.code()).filter(|code| *code != status::SIGNING_CREDENTIAL_UNTRUSTED),
    );
    // A mismatch in an ingredient is not a change to this image.
    let own = reader.validation_results().and_then(|results| results.active_manifest());
    let changes = [status::ASSERTION_DATAHASH_MISMATCH, status::ASSERTION_BOXHASH_MISMATCH];
    let content_changed =
        own.is_some_and(|own| own.failure().iter().any(|status| changes.contains(&status.code())));
    Credentials::Invalid { content_changed, failures }
}

fn actions(manifest: &Manifest) -> impl Iterator<Item = &Value> {
    let lists =
        manifest.assertions().iter().filter(|assertion| assertion.label().starts_with("c2pa.actions"));
    lists.filter_map(|list| list.value().ok()?["actions"].as_array()).flatten()
}

/// By IPTC's names for what a trained model made, alone or in a composite.
fn is_generative(action: &Value) -> bool {
    let kind = action["digitalSourceType"].as_str().unwrap_or_default().to_ascii_lowercase();
    kind.ends_with("trainedalgorithmicmedia") || kind.ends_with("compositesynthetic")
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut list = Vec::new();
    for name in names.filter_map(tidy) {
        if list.len() < MAX_LISTED && !list.contains(&name) {
            list.push(name);
        }
    }
    list
}

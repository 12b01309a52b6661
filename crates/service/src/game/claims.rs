//! Knowing which claims a person has met, without keeping their words.

use std::collections::BTreeSet;

use assize_record::{Language, Result, sha256_hex};
use assize_store::{Reader, Update};

use crate::secret;

const KEY: &str = "claims";
const HASH_CHARS: usize = 24;

/// The same for a claim in other case, order or inflection, and for its denial. Anybody can compute it, so what
/// outlives the claim's words is [`keyed`].
pub(super) fn fingerprint(claim: &str, language: Language) -> String {
    let stems: BTreeSet<String> = assize_text::stems(claim, language).into_iter().collect();
    let words = if stems.is_empty() { claim.to_owned() } else { Vec::from_iter(stems).join(" ") };
    sha256_hex(&words)[..HASH_CHARS].to_owned()
}

fn under(key: &str, fingerprint: &str) -> String {
    sha256_hex(&format!("{key}\n{fingerprint}"))[..HASH_CHARS].to_owned()
}

/// A fingerprint under this install's key, which is made when it is first needed.
pub(super) async fn keyed(update: &mut Update, fingerprint: &str) -> Result<String> {
    if let Some(key) = update.kept_secret(KEY).await? {
        return Ok(under(&key, fingerprint));
    }
    let key = secret::fresh()?;
    update.keep_secret(KEY, &key).await.map(|()| under(&key, fingerprint))
}

/// Notes that a person has met a claim in the trial of `subject`, or with none for good.
pub(super) async fn meet(update: &mut Update, person: &str, fingerprint: &str, subject: &str) -> Result<()> {
    let claim = keyed(update, fingerprint).await?;
    update.meet_claim(person, &claim, subject).await
}

/// Whether they have met it anywhere but in the trial of `subject`.
pub(super) async fn has_met(
    update: &mut Update,
    person: &str,
    fingerprint: &str,
    subject: &str,
) -> Result<bool> {
    let claim = keyed(update, fingerprint).await?;
    update.has_met_claim(person, &claim, subject).await
}

/// Whether they have met it for good.
pub(super) async fn has_seen(reader: &mut Reader, person: &str, fingerprint: &str) -> Result<bool> {
    let Some(key) = reader.kept_secret(KEY).await? else { return Ok(false) };
    reader.has_seen_claim(person, &under(&key, fingerprint)).await
}

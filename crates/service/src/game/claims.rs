//! Knowing which claims a person has met, without keeping their words.

use std::collections::BTreeSet;

use assize_record::{Language, Result, sha256_hex};
use assize_store::{Reader, Update};

use crate::secret;

const KEY: &str = "claims";
const HASH_CHARS: usize = 24;

/// The same for a claim in other case, order or inflection, and for its denial. Anybody can compute it, so what
/// outlives the claim's words is its [`Key::hash`].
pub(super) fn fingerprint(claim: &str, language: Language) -> String {
    let stems: BTreeSet<String> = assize_text::stems(claim, language).into_iter().collect();
    let words = if stems.is_empty() { claim.to_owned() } else { Vec::from_iter(stems).join(" ") };
    sha256_hex(&words)[..HASH_CHARS].to_owned()
}

/// This install's key, under which fingerprints are kept.
pub(super) struct Key(String);

impl Key {
    /// There is none until somebody has met a claim.
    pub async fn kept(reader: &mut Reader) -> Result<Option<Self>> {
        Ok(reader.kept_secret(KEY).await?.map(Self))
    }

    /// It is made when it is first needed.
    pub async fn of(update: &mut Update) -> Result<Self> {
        if let Some(key) = Self::kept(update).await? {
            return Ok(key);
        }
        let key = secret::fresh()?;
        update.keep_secret(KEY, &key).await.map(|()| Self(key))
    }

    pub fn hash(&self, fingerprint: &str) -> String {
        sha256_hex(&format!("{}\n{fingerprint}", self.0))[..HASH_CHARS].to_owned()
    }
}

/// Notes that a person has met a claim in the trial of `subject`, or with none for good.
pub(super) async fn meet(update: &mut Update, person: &str, fingerprint: &str, subject: &str) -> Result<()> {
    let claim = Key::of(update).await?.hash(fingerprint);
    update.meet_claim(person, &claim, subject).await
}

/// Whether they have met it anywhere but in the trial of `subject`.
pub(super) async fn has_met(
    update: &mut Update,
    person: &str,
    fingerprint: &str,
    subject: &str,
) -> Result<bool> {
    let claim = Key::of(update).await?.hash(fingerprint);
    update.has_met_claim(person, &claim, subject).await
}

/// Those of these claims that they have not met for good.
pub(super) async fn unseen<'a>(
    reader: &mut Reader,
    person: &str,
    fingerprints: &'a [String],
) -> Result<Vec<&'a String>> {
    let Some(key) = Key::kept(reader).await? else { return Ok(fingerprints.iter().collect()) };
    let mut unseen = Vec::new();
    for fingerprint in fingerprints {
        if !reader.has_seen_claim(person, &key.hash(fingerprint)).await? {
            unseen.push(fingerprint);
        }
    }
    Ok(unseen)
}

//! Passwords. Hashing one takes a core and 19 MiB for some milliseconds, so it belongs off the async threads.

use std::collections::BTreeSet;

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use assize_record::{Error, Result};
use unicode_normalization::UnicodeNormalization;

const LEAST_CHARS: usize = 10;
const MOST_CHARS: usize = 256;
const LEAST_DISTINCT: usize = 5;
/// What people type along the keyboard, or think of first.
const RUNS: &str = "01234567890123456789 9876543210 abcdefghijklmnopqrstuvwxyz qwertyuiopasdfghjklzxcvbnm \
                    1q2w3e4r5t6y 1qaz2wsx3edc passwordpassword iloveyou assize";

/// Keyboards differ in how they write an accent.
fn normal(password: &str) -> String {
    password.nfkc().collect()
}

/// Refuses a new password that is short, or among the first that anybody would try for this name.
pub fn vet(password: &str, name: &str) -> Result<()> {
    let lower = normal(password).to_lowercase();
    let length = lower.chars().count();
    if !(LEAST_CHARS..=MOST_CHARS).contains(&length) {
        let message =
            format!("A password has {LEAST_CHARS} to {MOST_CHARS} characters, and this has {length}.");
        return Err(Error::validation(message));
    }
    let stem = lower.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_obvious = RUNS.contains(&lower)
        || (!stem.is_empty() && (RUNS.contains(stem) || crate::name::key(stem) == crate::name::key(name)));
    if is_obvious || lower.chars().collect::<BTreeSet<_>>().len() < LEAST_DISTINCT {
        return Err(Error::validation(
            "That password is too easy to guess. A few unrelated words work well.",
        ));
    }
    Ok(())
}

/// Its Argon2id hash, with a salt of its own, in PHC form.
pub fn hash(password: &str) -> Result<String> {
    match Argon2::default().hash_password(normal(password).as_bytes()) {
        Ok(hash) => Ok(hash.to_string()),
        Err(error) => Err(Error::internal(format!("A password cannot be hashed: {error}."))),
    }
}

/// Whether it has this hash. With no hash the answer is no, and takes as long.
pub fn verify(password: &str, stored: Option<&str>) -> bool {
    match stored.map(PasswordHash::new) {
        Some(Ok(stored)) => Argon2::default().verify_password(normal(password).as_bytes(), &stored).is_ok(),
        _ => {
            drop(std::hint::black_box(hash(password)));
            false
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_salted_and_fits_its_password_however_the_accent_was_typed() {
        let stored = hash("perché no, davvero").unwrap();
        assert!(stored.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{stored}");
        assert_ne!(stored, hash("perché no, davvero").unwrap());
        assert!(verify("perche\u{301} no, davvero", Some(&stored)));
        assert!(!verify("perche no, davvero", Some(&stored)) && !verify("", None) && !verify("", Some("")));
    }

    #[test]
    fn the_first_guesses_are_refused() {
        for weak in ["short", "1234567890", "Password123!", "abababababab", "qwertyuiop", "AdaRossi2026"] {
            assert!(vet(weak, "Ada Rossi").is_err(), "{weak}");
        }
        assert!(vet("walnut ferry lantern", "Ada Rossi").is_ok() && vet("8302749165", "Ada").is_ok());
    }
}

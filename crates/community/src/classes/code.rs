//! A code that is read off a projector and typed on a phone.

use std::fmt;

use assize_record::{Error, Result};

/// With no vowel a code spells no word, and none of these is taken for another.
const ALPHABET: &[u8] = b"BCDFGHJKMNPQRTVWX34679";
const LENGTH: usize = 8;

/// A class's join code, or a pupil's return code.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassCode(String);

impl ClassCode {
    /// The code that these random bits stand for.
    pub fn of(random: u64) -> Self {
        let base = ALPHABET.len() as u64;
        let digits = std::iter::successors(Some(random), |rest| Some(rest / base)).take(LENGTH);
        Self(digits.map(|rest| char::from(ALPHABET[(rest % base) as usize])).collect())
    }

    /// Reads a code in either case, however it is spaced or hyphenated.
    pub fn read(typed: &str) -> Result<Self> {
        let code = typed.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_uppercase();
        match code.chars().count() {
            LENGTH => Ok(Self(code)),
            count => Err(Error::validation(format!(
                "A code has {LENGTH} letters and digits, and this one has {count}."
            ))),
        }
    }
}

impl fmt::Display for ClassCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (head, tail): (String, String) =
            (self.0.chars().take(LENGTH / 2).collect(), self.0.chars().skip(LENGTH / 2).collect());
        write!(f, "{head}-{tail}")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_code_is_read_as_phones_type_it() {
        for typed in ["BCDF-GH34", "bcdfgh34", " bcdf gh34.\n", "Bcdf–gh34", "BCDF\u{a0}\u{200b}GH34"] {
            assert_eq!(ClassCode::read(typed).unwrap().to_string(), "BCDF-GH34", "{typed:?}");
        }
        assert!(ClassCode::read("BCDF-GH3").unwrap_err().message.contains("has 7"));
    }

    #[test]
    fn every_place_of_a_code_takes_every_sign() {
        let mut random = fastrand::Rng::with_seed(8);
        let codes: Vec<_> = (0..2000).map(|_| ClassCode::of(random.u64(..))).collect();
        for place in 0..LENGTH {
            let seen: BTreeSet<_> = codes.iter().map(|code| code.0.as_bytes()[place]).collect();
            assert_eq!(seen.len(), ALPHABET.len());
        }
        assert!(codes.iter().all(|code| ClassCode::read(&code.to_string()).unwrap() == *code));
    }
}

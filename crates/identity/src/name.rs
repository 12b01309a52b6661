//! The names that people choose.

use assize_record::{Error, Result};
use assize_text::{fold, one_line};
use unicode_normalization::UnicodeNormalization;

/// The length of the longest name.
pub const MAX_CHARS: usize = 40;

/// Characters that show nothing. Joiners are not among them, because some scripts need those.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}' | '\u{2060}'..='\u{206f}'
        | '\u{2800}' | '\u{3164}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
}

/// A name as it is kept and shown.
pub fn clean(given: &str) -> Result<String> {
    let name = one_line(&given.chars().filter(|c| !is_invisible(*c)).nfc().collect::<String>());
    match name.chars().count() {
        ..2 => Err(Error::validation("A name needs at least 2 characters.")),
        length if length > MAX_CHARS => {
            Err(Error::validation(format!("A name holds {MAX_CHARS} characters at most. Shorten it.")))
        }
        _ if key(&name).is_empty() => Err(Error::validation("A name needs a letter or a digit.")),
        _ => Ok(name),
    }
}

/// What a name shares with all that could be taken for it: by case, accents, punctuation or another alphabet.
pub fn key(name: &str) -> String {
    let letters: String = fold(name).chars().filter(|c| c.is_alphanumeric() && !is_invisible(*c)).collect();
    fold(&unicode_security::skeleton(&letters).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_visible_line() {
        for (given, kept) in [
            ("  Ada \t\r\n Byron ", "Ada Byron"),
            ("\u{feff}A\u{200b}da\u{202e}\u{1b}[31m\0", "Ada"),
            ("Niccolo\u{300}", "Niccolò"),
            ("李雷", "李雷"),
        ] {
            assert_eq!(clean(given).unwrap(), kept);
        }
        for given in ["", "A", "\u{3164}\u{3164}", "?!", &"a".repeat(41)] {
            assert!(clean(given).is_err(), "{given}");
        }
    }

    #[test]
    fn names_that_look_alike_share_a_key() {
        for twin in
            ["ada rossi", "Ada_Rossi", "Àda Rossi", "Ａda R0ssi", "\u{410}d\u{430} Rossi", "Ada\u{200d}Rossi"]
        {
            assert_eq!(key(twin), key("Ada Rossi"), "{twin}");
        }
        assert_ne!(key("Ada Rossi 2"), key("Ada Rossi"));
    }
}

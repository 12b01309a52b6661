//! What is refused before it is read.

use assize_record::{Error, Result};

/// The longest text that is read, in characters: 200,000 and some room for a title or markup.
pub const MAX_CHARS: usize = 250_000;

/// The longest text that is scored line by line: some 25,000 lines of 160 characters.
pub const MAX_LINES_CHARS: usize = 4_000_000;

/// Refuses a text that is empty, binary, or longer than `limit` characters.
pub fn check(text: &str, limit: usize) -> Result<()> {
    let length = text.chars().count();
    if length > limit {
        let message =
            format!("The text has {length} characters, and the limit is {limit}. Check it in parts.");
        return Err(Error::too_large(message));
    }
    if text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').is_empty() {
        return Err(Error::validation("The text is empty. Give a claim or a question to check."));
    }
    // One stray NUL is a slip of copying; more mean binary data, or UTF-16 read as UTF-8.
    let nuls = text.matches('\0').count();
    if nuls > 1 && nuls * 100 > length {
        return Err(Error::validation(
            "The text is full of NUL characters, so it is binary data or in another encoding. Save it as UTF-8 text.",
        ));
    }
    if !assize_text::printable(text).contains(char::is_alphanumeric) {
        return Err(Error::validation("The text has no letters or digits. Write the claim in words."));
    }
    Ok(())
}

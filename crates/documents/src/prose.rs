//! Small steps from a document's layout to plain sentences, which several readers take alike.

use std::sync::LazyLock;

use assize_text::{one_line, pattern};
use regex::Regex;

/// Each cell carries its column's name, if it has one, so that a row can be quoted alone.
pub(crate) fn table_row(cells: &[String], header: &[String]) -> String {
    let filled = cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let named = filled.map(|(column, cell)| match header.get(column) {
        Some(name) if !name.is_empty() => format!("{name}: {cell}"),
        _ => cell.clone(),
    });
    named.collect::<Vec<_>>().join("; ")
}

/// Whether a text ends as a sentence does, also inside quotation marks or brackets.
pub(crate) fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(['"', '\'', '”', '’', '»', ')', ']', ' ']);
    text.ends_with(['.', '!', '?', '…', '。', '！', '？'])
}

/// Adds text that is set small and high. Its digits stay raised, or 10⁶ would read as 106. After punctuation
/// they are a footnote's mark, and are left out.
pub(crate) fn push_raised(line: &mut String, raised: &str) {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    if raised.contains(char::is_alphabetic) {
        line.push_str(raised);
    } else if line.ends_with(['.', ',', ';', ':', '!', '?', '”', '"', '»']) {
        line.push_str(&raised[raised.trim_end().len()..]);
    } else {
        line.extend(raised.chars().map(|c| match c {
            '-' | '−' | '–' => '⁻',
            _ => c.to_digit(10).map_or(c, |digit| DIGITS[digit as usize]),
        }));
    }
}

/// A title or an author from a file's properties, unless a program filled it in for want of one.
pub(crate) fn property(value: &str) -> Option<String> {
    static FILLER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?ix) ^\(?(untitled|unknown|unspecified|anonymous|none|user|utente|admin(istrator)?|owner|author
                |senza\ titolo|(word\ )?documento?|microsoft\ office\ user|powerpoint\ presentation)[\ -]?\d*\)?$
              | ^microsoft\ (word|powerpoint)\ - | \.(docx?|pdf|dvi|tex|indd|qxd|odt|rtf|pptx?|tiff?|jpe?g|png)$",
        )
    });
    Some(one_line(value)).filter(|value| value.contains(char::is_alphanumeric) && !FILLER.is_match(value))
}

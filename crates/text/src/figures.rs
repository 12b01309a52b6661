//! The numbers that a text states.

use std::ops::Range;

use assize_record::Language;

use crate::{Word, WordList, is_stop_word, words};

/// A number in a text.
#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// Its bytes, with a minus sign, a word such as "million" and a percent sign.
    pub range: Range<usize>,
    /// Its value, scaled: 3,000,000 for "3 million".
    pub value: f64,
    /// "%", or the content word after it in lower case.
    pub unit: Option<String>,
}

const SMALL_EN: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen";
const TENS_EN: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const SMALL_IT: &str = "zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici \
    quattordici quindici sedici diciassette diciotto diciannove";
const TENS_IT: &str = "venti trenta quaranta cinquanta sessanta settanta ottanta novanta";

/// Letters that may be written against a number without making it a name, as "5G" and "3D" are.
static ATTACHED: WordList = WordList::new(
    "st nd rd th s km m cm mm nm kg g mg ml l mph kph h min ms kb mb gb tb kw mw gw kwh hz ft lb lbs oz x am pm º ª",
);

/// The figures of a text, in order: digits in either convention, and number words from three up.
pub fn figures(text: &str, language: Language) -> Vec<Figure> {
    let all: Vec<Word> = words(text).collect();
    let mut found = Vec::new();
    let mut at = 0;
    while at < all.len() {
        if all[at].text.starts_with(|c: char| c.is_ascii_digit()) {
            at += in_digits(text, &all[at..], language, &mut found);
        } else {
            at += in_words(text, &all[at..], language, &mut found);
        }
    }
    found
}

/// Reads the figure that opens `rest`, and tells how many words it took.
fn in_digits(text: &str, rest: &[Word], language: Language, found: &mut Vec<Figure>) -> usize {
    let word = &rest[0];
    let length =
        word.text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(word.text.len());
    let (digits, suffix) = word.text.split_at(length);
    let before = &text[..word.range.start];
    let lower = suffix.to_lowercase();
    let scale = match suffix {
        "k" | "K" => Some(1e3),
        "M" => Some(1e6),
        "m" if before.ends_with(['$', '€', '£']) => Some(1e6),
        "B" if before.ends_with(['$', '€', '£']) => Some(1e9),
        _ => scale(&lower, language),
    };
    let in_name = before.strip_suffix(['-', '‐', '‑']).is_some_and(|name| {
        let name = name.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        !name.is_empty() && !matches!(name, "mid" | "pre" | "post" | "under" | "over" | "to" | "top")
    });
    if in_name
        || !(suffix.is_empty()
            || scale.is_some()
            || (ATTACHED.has(&lower) && suffix != "G" && word.text != "5g"))
    {
        return 1;
    }
    let Some(value) = parse_digits(digits, language) else {
        // A date such as 12.03.2020, or a list such as 1,2,3.
        let mut start = word.range.start;
        for part in digits.split(['.', ',']) {
            let value = part.parse().ok().filter(|value: &f64| value.is_finite());
            found.extend(value.map(|value| Figure { range: start..start + part.len(), value, unit: None }));
            start += part.len() + 1;
        }
        return 1;
    };
    let unsigned = before.strip_suffix(['-', '−']).filter(|b| b.is_empty() || b.ends_with([' ', '(', '\n']));
    let sign = if unsigned.is_some() { -1.0 } else { 1.0 };
    let range = unsigned.map_or(word.range.start, str::len)..word.range.end;
    let unit =
        (scale.is_none() && !matches!(lower.as_str(), "" | "st" | "nd" | "rd" | "th" | "s")).then_some(lower);
    let figure = Figure { range, value: sign * value * scale.unwrap_or(1.0), unit };
    1 + finish(text, figure, &rest[1..], language, found)
}

fn parse_digits(digits: &str, language: Language) -> Option<f64> {
    let parts: Vec<&str> = digits.split(['.', ',']).collect();
    let marks: Vec<char> = digits.chars().filter(|c| !c.is_ascii_digit()).collect();
    let grouped = |parts: &[&str]| {
        parts[0].len() <= 3 && !parts[0].starts_with('0') && parts[1..].iter().all(|part| part.len() == 3)
    };
    let group_mark = if language == Language::EN { ',' } else { '.' };
    let has_fraction = match *marks.as_slice() {
        [] => false,
        [mark] => mark != group_mark || !grouped(&parts),
        [first, .., last] if grouped(&parts[..parts.len() - usize::from(first != last)]) => first != last,
        _ => return None,
    };
    let (whole, fraction) = parts.split_at(parts.len() - usize::from(has_fraction));
    format!("{}.{}0", whole.concat(), fraction.concat()).parse().ok().filter(|value: &f64| value.is_finite())
}

fn in_words(text: &str, rest: &[Word], language: Language, found: &mut Vec<Figure>) -> usize {
    let first = &rest[0];
    let scaled = rest
        .get(1)
        .is_some_and(|next| touches(text, first.range.end, next) && scale(&next.lower, language).is_some());
    let is_one = scaled && first.lower == language.pick("a", "un");
    let Some(mut value) = number_word(&first.lower, language).or(is_one.then_some(1.0)) else { return 1 };
    let mut taken = 1;
    if let Some(next) = rest
        .get(1)
        .filter(|next| language != Language::IT && value >= 20.0 && touches(text, first.range.end, next))
        && let Some(units) = number_word(&next.lower, language).filter(|&units| units < 10.0)
    {
        value += units;
        taken = 2;
    }
    // "One" and "two" are as often pronouns and turns of phrase.
    if value < 3.0 && !scaled {
        return 1;
    }
    let figure = Figure { range: first.range.start..rest[taken - 1].range.end, value, unit: None };
    taken + finish(text, figure, &rest[taken..], language, found)
}

fn number_word(word: &str, language: Language) -> Option<f64> {
    let place = |list: &str, word: &str| list.split(' ').position(|entry| entry == word).map(|at| at as f64);
    if !(3..=30).contains(&word.len()) {
        return None;
    }
    let small = language.pick(SMALL_EN, SMALL_IT);
    let plain = place(small, word)
        .or_else(|| place(language.pick(TENS_EN, TENS_IT), word).map(|at| 20.0 + 10.0 * at));
    if plain.is_some() || language != Language::IT {
        return plain;
    }
    // Italian writes a number as one word: "duemilatrecentoventuno".
    for (name, worth) in [("mille", 1e3), ("mila", 1e3), ("cento", 1e2)] {
        if let Some((times, more)) = word.split_once(name) {
            let part = |part: &str, missing| {
                if part.is_empty() { Some(missing) } else { number_word(part, language) }
            };
            return Some(part(times, 1.0)? * worth + part(more, 0.0)?);
        }
    }
    TENS_IT.split(' ').zip(2..).find_map(|(tens, count)| {
        let units = word.strip_prefix(tens).or_else(|| word.strip_prefix(&tens[..tens.len() - 1]))?;
        let units = place(small, &units.replace('é', "e")).filter(|&units| units < 10.0)?;
        Some(f64::from(count) * 10.0 + units)
    })
}

fn scale(word: &str, language: Language) -> Option<f64> {
    Some(match word {
        "dozen" => 12.0,
        "hundred" => 1e2,
        "thousand" => 1e3,
        "mila" if language == Language::IT => 1e3,
        "million" | "millions" | "milione" | "milioni" | "mln" => 1e6,
        "billion" | "billions" | "bn" | "miliardo" | "miliardi" | "mld" => 1e9,
        "trillion" | "trillions" => 1e12,
        _ => return None,
    })
}

fn touches(text: &str, end: usize, next: &Word) -> bool {
    matches!(&text[end..next.range.start], " " | "-" | "\n" | "\u{a0}" | "\u{202f}" | "°" | " °")
}

/// Adds the scale and the unit that follow a number, and tells how many words they took.
fn finish(
    text: &str,
    mut figure: Figure,
    rest: &[Word],
    language: Language,
    found: &mut Vec<Figure>,
) -> usize {
    let mut taken = 0;
    while let Some(next) = rest.get(taken).filter(|next| taken < 3 && touches(text, figure.range.end, next))
        && let Some(scale) = scale(&next.lower, language)
    {
        figure.value *= scale;
        figure.range.end = next.range.end;
        taken += 1;
    }
    if taken > 0 {
        // 8.2 times a million is not a whole number in binary.
        figure.value = (figure.value * 1e3).round() / 1e3;
    }
    let word = |i: usize| rest.get(taken + i).map_or("", |word| word.lower.as_str());
    if let Some(after) = text[figure.range.end..].trim_start_matches([' ', '\u{a0}']).strip_prefix('%') {
        figure.range.end = text.len() - after.len();
        figure.unit = Some("%".into());
    } else if figure.unit.is_none()
        && rest.get(taken).is_some_and(|next| touches(text, figure.range.end, next))
    {
        let percent_words = match (word(0), word(1)) {
            ("percent" | "percento", _) => 1,
            ("per", "cent" | "cento") => 2,
            _ => 0,
        };
        // "3 milioni di persone" counts people.
        let unit = word(usize::from(taken > 0 && matches!(word(0), "di" | "d'")));
        if percent_words > 0 {
            taken += percent_words;
            figure.range.end = rest[taken - 1].range.end;
            figure.unit = Some("%".into());
        } else if unit.starts_with(char::is_alphabetic) && !is_stop_word(unit, language) {
            figure.unit = Some(unit.to_owned());
        }
    }
    if figure.value.is_finite() {
        found.push(figure);
    }
    taken
}

//! Dates as people and programs write them, in English and Italian.

use std::sync::LazyLock;

use assize_text::pattern;
use jiff::{Timestamp, civil::Date, tz::Offset};
use regex::Regex;

/// A time of day with its zone, which starts where a word does or at the `t` of an ISO date.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?:([0-9])t|^|[ ,_-])",
        r"(?:[0-9]{1,2}(?::[0-9]{1,2}){1,2}(?:[.,][0-9]+)?(?: ?[ap]\.?m\.?)?|[0-9]{1,2}(?:\.[0-9]{2})? ?[ap]\.?m\.?)",
        r"(?: ?(?:z|gmt|utc?|[a-z]{1,3}t)(?-u:\b))?(?: ?[+-][0-9]{1,2}(?::?[0-9]{2})?)?(?: ?[(\[].*[)\]])?",
        r"|([0-9])(?:t[0-9]{4,6}(?:z|[+-][0-9:]+)?|z|[+-][0-9]{2}:[0-9]{2}| \+[0-9]{4})$"
    ))
});
static WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{4}",
        r"|[0-9]{1,2}(?:st|nd|rd|th|º)? [A-Za-z]{3,9}\.?,? [0-9]{4}|[A-Za-z]{3,9}\.? [0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4}"
    ))
});

const MONTHS: [[&str; 2]; 12] = [
    ["january", "gennaio"],
    ["february", "febbraio"],
    ["march", "marzo"],
    ["april", "aprile"],
    ["may", "maggio"],
    ["june", "giugno"],
    ["july", "luglio"],
    ["august", "agosto"],
    ["september", "settembre"],
    ["october", "ottobre"],
    ["november", "novembre"],
    ["december", "dicembre"],
];

/// Reads `2024-03-05` (with any time after it), `2024/3/5`, `20240305`, `5.3.2024`, `25/03/2024`,
/// `5 March 2024`, `Mar 5th, 2024` or `5 marzo 2024`. A month or a year alone gives its first day.
/// So do the dates of feeds and mail, and Unix times. `05/03/2024` can mean two days, and gives none.
pub fn parse_date(text: &str) -> Option<Date> {
    let text = text.trim().to_lowercase();
    if let (10 | 13, Ok(number)) = (text.len(), text.parse::<i64>())
        && text.starts_with('1')
    {
        let seconds = if text.len() == 13 { number / 1000 } else { number };
        return Some(Offset::UTC.to_datetime(Timestamp::from_second(seconds).ok()?).date());
    }
    let is_timed = text.contains(':');
    // The date is what comes before a time, or else what is left around it.
    let around = || day(&TIME.replace(&text, "$1$2 "), is_timed);
    day(before_time(&text), is_timed).or_else(around)
}

fn day(text: &str, is_timed: bool) -> Option<Date> {
    let mut numbers = Vec::new();
    let mut month = None;
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let digits =
            ["st", "nd", "rd", "th", "º"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
        if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) {
            numbers.push(digits);
        } else if let Some(named) = month_named(word) {
            // The last one wins: "mar" also opens a date as the Italian for Tuesday.
            month = Some(named);
        } else if !is_filler(word) {
            return None;
        }
    }
    let small = |digits: &str| digits.parse::<i8>().ok();
    let (year, month, day) = match (month, numbers.as_slice()) {
        (Some(month), &[year]) => (year, month, 1),
        (Some(month), &[year, day]) if year.len() == 4 => (year, month, small(day)?),
        // RFC 822, which feeds follow, has two digits for the year.
        (Some(month), &[day, year]) if is_timed && year.len() == 2 => {
            let year: i16 = year.parse().ok()?;
            return Date::new(year + if year < 70 { 2000 } else { 1900 }, month, small(day)?).ok();
        }
        (Some(month), &[day, year]) => (year, month, small(day)?),
        (None, &[all]) if all.len() == 8 => (&all[..4], small(&all[4..6])?, small(&all[6..])?),
        (None, &[year]) => (year, 1, 1),
        (None, &[year, month]) if year.len() == 4 => (year, small(month)?, 1),
        (None, &[month, year]) => (year, small(month)?, 1),
        (None, &[year, month, day]) if year.len() == 4 => (year, small(month)?, small(day)?),
        (None, &[first, second, year]) => match (small(first)?, small(second)?) {
            // Only those who put the day first write dates with full stops.
            (day, month) if day > 12 || day == month || text.contains('.') => (year, month, day),
            (month, day) if day > 12 => (year, month, day),
            _ => return None,
        },
        _ => return None,
    };
    (year.len() == 4).then(|| Date::new(year.parse().ok()?, month, day).ok())?
}

/// The first whole date that is written somewhere in a line.
pub(crate) fn find_date(line: &str) -> Option<Date> {
    WRITTEN.find_iter(line).find_map(|found| parse_date(found.as_str()))
}

/// The day in an address, as in `/2024/03/05/story` or `/2024/mar/05/story`.
pub(crate) fn date_in_path(url: &str) -> Option<Date> {
    let parts: Vec<_> = url.split('/').collect();
    let mut days = parts.windows(3).filter(|day| {
        day[0].len() == 4 && matches!(&day[0].as_bytes()[..2], b"19" | b"20") && !day[2].is_empty()
    });
    days.find_map(|day| parse_date(&day.join("-")))
}

/// Whether a line holds a whole date, even one that can mean two days.
pub(crate) fn has_date(line: &str) -> bool {
    WRITTEN.find_iter(line).any(|found| found.as_str().contains('/') || parse_date(found.as_str()).is_some())
}

fn before_time(text: &str) -> &str {
    match text.find(':') {
        Some(colon) => {
            let before = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
            before.strip_suffix('t').unwrap_or(before)
        }
        None => text,
    }
}

fn month_named(word: &str) -> Option<i8> {
    let named = |names: &[&str; 2]| word.len() >= 3 && names.iter().any(|name| name.starts_with(word));
    MONTHS.iter().zip(1..).find_map(|(names, number)| named(names).then_some(number))
}

fn is_filler(word: &str) -> bool {
    const DAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
                        lunedì martedì mercoledì giovedì venerdì sabato domenica \
                        lunedi martedi mercoledi giovedi venerdi weds";
    matches!(word, "of" | "the" | "at" | "il" | "del" | "alle" | "ore" | "gmt" | "utc")
        || (word.len() >= 3 && DAYS.split(' ').any(|day| day.starts_with(word)))
}

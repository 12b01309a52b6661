//! Dates as people and programs write them, in English and Italian.

use jiff::civil::Date;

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
/// `05/03/2024` can mean two days, and gives none.
pub fn parse_date(text: &str) -> Option<Date> {
    let text = text.trim().to_lowercase();
    let text = without_time(&text);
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

fn without_time(text: &str) -> &str {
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
                        lunedì martedì mercoledì giovedì venerdì sabato domenica";
    matches!(word, "of" | "the" | "at" | "il" | "del" | "alle" | "ore")
        || (word.len() >= 3 && DAYS.split(' ').any(|day| day.starts_with(word)))
}

//! Amounts: counts, ranks, shares and measures, with their rounding, bounds and ranges.

use std::ops::Range;

use assize_record::Language;
use assize_text::{figures, words};

use crate::{
    quantity::{Quantity, ending},
    units::Unit,
};

const AT_LEAST: &str =
    "at least, no fewer than, no less than, not less than, a minimum of, almeno, almeno il, non meno di";
const AT_MOST: &str =
    "at most, up to, no more than, not more than, a maximum of, al massimo, fino a, fino al, non più di";
const OVER: &str = "more than, over, above, greater than, higher than, longer than, taller than, older than, \
    in excess of, upwards of, più di, più del, più della, oltre, oltre il, superiore a, superiore al";
const UNDER: &str = "less than, fewer than, under, below, lower than, shorter than, younger than, meno di, meno del, \
    meno della, inferiore a, inferiore al";
const NEARLY: &str = "nearly, almost, just under, close to, quasi, quasi il, quasi la, poco meno di";
const ABOUT: &str = "about, around, approximately, roughly, some, an estimated, just over, ~, circa, circa il, circa la, \
    intorno ai, intorno al, poco più di";

/// Shares that are said in words, before "of".
const FRACTIONS: &[(&str, f64)] = &[
    ("half, metà", 50.0),
    ("a third, one third, one-third, un terzo", 100.0 / 3.0),
    ("two thirds, two-thirds, due terzi", 200.0 / 3.0),
    ("a quarter, one quarter, one-quarter, un quarto", 25.0),
    ("three quarters, three-quarters, tre quarti", 75.0),
    ("a fifth, one fifth, one-fifth, un quinto", 20.0),
];

/// A number with its unit, before any word that bounds it.
struct Number {
    range: Range<usize>,
    unit: Unit,
    value: f64,
    /// How far the real value may lie from it through rounding alone.
    rounding: f64,
}

/// The amounts of a text, in order, apart from the figures of `dates`.
pub(crate) fn amounts(text: &str, language: Language, dates: &[Quantity]) -> Vec<Quantity> {
    let mut numbers = fractions(text);
    for figure in figures(text, language) {
        let taken = dates.iter().map(|date| &date.range).chain(numbers.iter().map(|number| &number.range));
        if !{ taken }.any(|range| range.contains(&figure.range.start)) && !is_label(text, &figure.range) {
            numbers.push(measured(
                text,
                language,
                figure.range,
                figure.value,
                figure.unit.as_deref() == Some("%"),
            ));
        }
    }
    numbers.sort_by_key(|number| number.range.start);
    numbers.dedup_by(|rest, whole| add_remainder(text, whole, rest));

    let (mut all, mut numbers) = (Vec::new(), numbers.into_iter().peekable());
    while let Some(number) = numbers.next() {
        let joined = numbers.peek().and_then(|next| joined(text, &number, next));
        if joined.is_some() {
            numbers.next();
        }
        all.push(joined.unwrap_or_else(|| bounded(text, &number)));
    }
    all
}

/// Whether a number only labels something: an item of a list, a footnote or a cited page.
fn is_label(text: &str, range: &Range<usize>) -> bool {
    let (before, after) = (text[..range.start].trim_end_matches(' '), &text[range.end..]);
    let opens_a_sentence = before.is_empty() || before.ends_with(['.', '\n']);
    let follows_a_year =
        before.strip_suffix(':').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
    text[range.clone()].bytes().all(|byte| byte.is_ascii_digit())
        && ((opens_a_sentence && (after.starts_with(". ") || after.starts_with(") ")))
            || (before.ends_with('[') && after.starts_with(']'))
            || (follows_a_year && after.starts_with(')'))
            || ending(before, "p., pp., pag.").is_some())
}

fn fractions(text: &str) -> Vec<Number> {
    let of = words(text).filter(|word| {
        word.lower == "of" || ["del", "dei", "degli"].iter().any(|di| word.lower.starts_with(di))
    });
    let fraction = |before: &str| {
        let (start, value) =
            FRACTIONS.iter().find_map(|(names, value)| Some((ending(before, names)?, *value)))?;
        // "The first half of the year" is no share.
        let is_part = ending(&before[..start], "the, first, second, prima, seconda").is_some();
        (!is_part).then(|| Number {
            range: start..before.trim_end().len(),
            unit: Unit::SHARE,
            value,
            rounding: 3.0,
        })
    };
    of.filter_map(|word| fraction(&text[..word.range.start])).collect()
}

fn measured(text: &str, language: Language, mut range: Range<usize>, value: f64, is_share: bool) -> Number {
    let written = &text[range.clone()];
    let digits_end = range.start + written.trim_end_matches(char::is_alphabetic).len();
    let attached = &text[digits_end..range.end];
    let is_rank = digits_end > range.start && matches!(attached, "st" | "nd" | "rd" | "th" | "º" | "ª");
    let sign = text[..range.start].char_indices().next_back().filter(|(_, sign)| "$€£₹".contains(*sign));
    let named = |from: usize| {
        let rest = text[from..].trim_start_matches([' ', '\u{a0}', '-']);
        let rest = rest.strip_prefix("di ").unwrap_or(rest);
        // In Italian these are a verb and a pronoun.
        let (unit, length) = Unit::opening(rest).filter(|_| {
            language != Language::IT || !["ha ", "mi ", "l'"].iter().any(|word| rest.starts_with(word))
        })?;
        Some((unit, text.len() - rest.len() + length))
    };
    let unit = if is_share {
        Unit::SHARE
    } else if is_rank {
        Unit::RANK
    } else if let Some((at, sign)) = sign {
        range.start = at;
        Unit::opening(&sign.to_string()).map_or(Unit::COUNT, |(unit, _)| unit)
    } else if let Some((unit, end)) = named(digits_end).or_else(|| named(range.end)) {
        range.end = end.max(range.end);
        unit
    } else {
        Unit::COUNT
    };
    Number { range, unit, value, rounding: if is_rank { 0.0 } else { rounding(value, unit) } }
}

/// Half a step of the last digit that is not zero. A round number is not taken to be more than 5% off.
fn rounding(value: f64, unit: Unit) -> f64 {
    let is_step =
        |step: &f64| ((value / step).round() - value / step).abs() < 1e-6 && *step <= value.abs().max(1.0);
    let step = (-6..15).rev().map(|power| 10_f64.powi(power)).find(is_step).unwrap_or(0.0);
    if unit == Unit::COUNT && value.abs() < 100.0 { 0.0 } else { (step / 2.0).min(value.abs() * 0.05) }
}

/// Adds to an amount its remainder in a smaller unit, as in "6 feet 2 inches". False if `rest` is not that.
fn add_remainder(text: &str, whole: &mut Number, rest: &Number) -> bool {
    let linked = text
        .get(whole.range.end..rest.range.start)
        .is_some_and(|link| ["", "and", "e"].contains(&link.trim()));
    let in_whole = |value| rest.unit.convert(value, whole.unit);
    let is_remainder = linked
        && whole.unit != rest.unit
        && whole.unit.measure == rest.unit.measure
        && (0.0..1.0).contains(&in_whole(rest.value))
        && ending(&text[..whole.range.start], "between, tra, fra").is_none();
    if is_remainder {
        (whole.value, whole.rounding) = (whole.value + in_whole(rest.value), in_whole(rest.rounding));
        whole.range.end = rest.range.end;
    }
    is_remainder
}

/// Two numbers that are one quantity: "from 5 to 10 km", "between 3 and 4 million", "3 in 10".
fn joined(text: &str, first: &Number, second: &Number) -> Option<Quantity> {
    let (before, link) = (&text[..first.range.start], text.get(first.range.end..second.range.start)?.trim());
    if matches!(link, "in" | "out of" | "su")
        && first.unit == Unit::COUNT
        && second.unit == Unit::COUNT
        && first.value < second.value
    {
        let value = 100.0 * first.value / second.value;
        let range = first.range.start..second.range.end;
        return Some(bounded(text, &Number { range, unit: Unit::SHARE, value, rounding: value * 0.1 }));
    }
    let start = match link {
        "and" | "e" | "e i" | "e il" => ending(before, "between, tra, fra, tra i, tra il, fra i")?,
        // "From 5 to 10" is more often a change than a range.
        "to" | "-" | "–" if ending(before, "from").is_none() => first.range.start,
        _ => return None,
    };
    let unit = if first.unit == Unit::COUNT { second.unit } else { first.unit };
    // "3 to 4 million": the scale is said once.
    let scale =
        [1e12, 1e9, 1e6].into_iter().find(|scale| second.value >= *scale && first.value < 1e3).unwrap_or(1.0);
    let (low, high) = (first.value * scale, second.value);
    let fits = (low - first.rounding * scale, high + second.rounding);
    (low < high && [unit, Unit::COUNT].contains(&second.unit)).then_some(Quantity {
        range: start..second.range.end,
        unit,
        stated: (low, high),
        fits,
        outside: fits,
    })
}

fn bounded(text: &str, number: &Number) -> Quantity {
    let Number { unit, value, rounding, .. } = *number;
    let before = &text[..number.range.start];
    let around = |below: f64, above: f64| {
        (value - (value.abs() * below).max(rounding), value + (value.abs() * above).max(rounding))
    };
    let (point, up, down) = ((value, value), f64::INFINITY, f64::NEG_INFINITY);
    // "Over five years" tells how long something took.
    let over = if unit.measure == "time" && ending(before, "for over, just over").is_none() {
        OVER.replace("over, ", "")
    } else {
        OVER.into()
    };
    let bound = |values| (values, values, values);
    let meanings = [
        (NEARLY, (point, around(0.12, 0.0), around(0.3, 0.1))),
        (ABOUT, (point, around(0.1, 0.1), around(0.25, 0.25))),
        (AT_LEAST, bound((value, up))),
        (AT_MOST, bound((down, value))),
        (&over, bound((value.next_up(), up))),
        (UNDER, bound((down, value.next_down()))),
    ];
    let worded =
        meanings.into_iter().find_map(|(phrases, meaning)| Some((ending(before, phrases)?, meaning)));
    // Measurements of one thing differ a little from source to source; counts and ranks should not.
    let spread = if unit == Unit::RANK || (unit == Unit::COUNT && value.abs() < 1e3) { 0.0 } else { 0.02 };
    let (start, (stated, fits, outside)) = worded.unwrap_or((
        number.range.start,
        (point, around(spread / 10.0, spread / 10.0), around(spread, spread)),
    ));
    Quantity { range: start..number.range.end, unit, stated, fits, outside }
}

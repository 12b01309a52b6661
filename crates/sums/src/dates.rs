//! Dates with a year: days, months, years, decades and centuries, and "before" or "after" them.

use assize_record::Language;
use assize_text::{Word, is_stop_word, months, words};

use crate::{
    quantity::{Interval, Quantity, ending},
    units::Unit,
};

/// Dates are only compared, so every month may have 31 days.
const MONTH: f64 = 31.0;
const YEAR: f64 = 12.0 * MONTH;

const BEFORE: &str =
    "before, before the, prior to, prior to the, earlier than, prima del, prima dell', prima degli anni";
const AFTER: &str = "after, after the, later than, dopo il, dopo l', dopo gli anni";
const BY: &str = "by, no later than, entro il";
const AROUND: &str = "around, about, circa, c., approximately, intorno al, verso il, attorno al";

/// The dates of a text, in order.
pub(crate) fn dates(text: &str) -> Vec<Quantity> {
    let all: Vec<Word> = words(text).collect();
    let dated = (0..all.len()).filter_map(|at| century(&all, at).or_else(|| by_year(text, &all, at)));
    dated.map(|date| bounded(text, date)).collect()
}

fn years(first: f64, count: f64) -> Interval {
    (first * YEAR, (first + count) * YEAR - 1.0)
}

fn is_before_christ(word: Option<&Word>, next: Option<&Word>) -> bool {
    word.is_some_and(|word| {
        matches!(word.text, "BC" | "BCE") || (word.text == "a" && next.is_some_and(|c| c.text == "C"))
    })
}

fn number(word: &Word) -> Option<f64> {
    let digits = ["st", "nd", "rd", "th", "º"].iter().find_map(|mark| word.lower.strip_suffix(mark));
    digits.unwrap_or(&word.lower).parse::<u16>().ok().map(f64::from)
}

fn century(all: &[Word], at: usize) -> Option<Quantity> {
    const ROMAN: &str = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX XXI";
    const NAMED: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
    let last = all.get(at + 1).filter(|word| matches!(&*word.lower, "century" | "secolo"))?;
    let place = |list: &str, word: &str| {
        list.split(' ').zip(1..).find(|(name, _)| *name == word).map(|(_, n)| f64::from(n))
    };
    let follows_twenty = at > 0 && all[at - 1].lower == "twenty";
    let nth = number(&all[at])
        .or(place(ROMAN, all[at].text))
        .or(place(NAMED, &all[at].lower).filter(|_| !follows_twenty))?;
    let first = if is_before_christ(all.get(at + 2), all.get(at + 3)) { -nth } else { nth - 1.0 } * 100.0;
    // People disagree on which century a round year belongs to, so both have it.
    Some(Quantity::exact(all[at].range.start..last.range.end, Unit::DATE, years(first, 101.0)))
}

/// Whether a number stands before a plural, and after no word that opens a date: "employs 1987 workers".
fn counts_things(text: &str, all: &[Word], at: usize) -> bool {
    const OPENERS: &str = "in, of, the, a, an, its, his, her, their, our, since, from, to, until, by, before, after, \
        during, between, and, early, late, mid, year, il, nel, del, dal, al, e, anno";
    let (Some(previous), Some(next)) = (all[..at].last(), all.get(at + 1)) else { return false };
    let is_plural = next.text.len() > 3
        && next.text.ends_with(['s', 'e', 'i'])
        && ![Language::EN, Language::IT].iter().any(|language| is_stop_word(&next.lower, *language));
    is_plural
        && !(previous.is_capitalised() || next.is_capitalised())
        && text[previous.range.end..next.range.start].trim() == all[at].text
        && ending(previous.text, OPENERS).is_none()
}

fn by_year(text: &str, all: &[Word], at: usize) -> Option<Quantity> {
    let word = &all[at];
    let digits = word.text.trim_end_matches("'s").trim_end_matches('s');
    let year = f64::from(digits.parse::<u16>().ok()?);
    if is_before_christ(all.get(at + 1), all.get(at + 2)) {
        return Some(Quantity::exact(word.range.clone(), Unit::DATE, years(-year, 1.0)));
    }
    let after = text[word.range.end..].trim_start_matches([' ', '-']);
    let measured =
        after.starts_with('%') || Unit::opening(after).is_some_and(|(unit, _)| unit.symbol != "ha");
    if digits.len() != 4
        || !(1000.0..2200.0).contains(&year)
        || measured
        || counts_things(text, all, at)
        || text[..word.range.start].ends_with(['$', '€', '£'])
    {
        return None;
    }
    if digits != word.text {
        let count = if year % 100.0 == 0.0 && year < 2000.0 { 100.0 } else { 10.0 };
        return Some(Quantity::exact(word.range.clone(), Unit::DATE, years(year, count)));
    }
    let back = |steps: usize| at.checked_sub(steps).map(|place| &all[place]);
    // The figure makes a doubtful name, such as "May", a month.
    let month = |steps| Some(f64::from(*months(&format!("{} 1", back(steps)?.text)).first()?));
    let day = |steps| back(steps).and_then(number).filter(|day| (1.0..=MONTH).contains(day));
    let start = |month: f64| year * YEAR + (month - 1.0) * MONTH;
    let on = |month, day: f64| (start(month) + day - 1.0, start(month) + day - 1.0);
    let (steps, values) = match (month(1), day(2), month(2), day(1)) {
        (Some(month), Some(day), ..) => (2, on(month, day)),
        (Some(month), ..) => (1, (start(month), start(month) + MONTH - 1.0)),
        (.., Some(month), Some(day)) => (2, on(month, day)),
        _ => (0, years(year, 1.0)),
    };
    Some(Quantity::exact(all[at - steps].range.start..word.range.end, Unit::DATE, values))
}

fn bounded(text: &str, date: Quantity) -> Quantity {
    let (before, end, (first, last)) = (&text[..date.range.start], date.range.end, date.stated);
    let bound = |start: usize, values| Quantity::exact(start..end, Unit::DATE, values);
    if let Some(start) = ending(before, BY) {
        bound(start, (f64::NEG_INFINITY, last))
    } else if let Some(start) = ending(before, BEFORE) {
        bound(start, (f64::NEG_INFINITY, first - 1.0))
    } else if let Some(start) = ending(before, AFTER) {
        bound(start, (last + 1.0, f64::INFINITY))
    } else if ending(before, AROUND).is_some() {
        let within = |years: f64| (first - years * YEAR, last + years * YEAR);
        Quantity { fits: within(2.0), outside: within(15.0), ..date }
    } else {
        date
    }
}

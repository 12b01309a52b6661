//! Dates that cannot be, and old dates under words such as "breaking".

use std::ops::Range;

use assize_record::{Language, SignKind, Technique};
use assize_text::month_name;
use jiff::civil::Date;

use super::{
    findings::Findings,
    reading::{Reading, Sentence},
    token::Token,
};
use crate::Context;

/// News is old after this many days.
const OLD_AFTER_DAYS: i32 = 180;
/// Before it, many countries kept a calendar with other weekdays and leap years.
const GREGORIAN_SINCE: i16 = 1924;
const LEAP_YEAR: i16 = 2000;
/// A larger number beside a month is a count or a year, and no mistaken day.
const LARGEST_DAY: i8 = 35;
const WEEKDAYS: [[&str; 2]; 7] = [
    ["Monday", "lunedì"],
    ["Tuesday", "martedì"],
    ["Wednesday", "mercoledì"],
    ["Thursday", "giovedì"],
    ["Friday", "venerdì"],
    ["Saturday", "sabato"],
    ["Sunday", "domenica"],
];

/// A date as it is written, which need not exist.
struct Written {
    bytes: Range<usize>,
    year: Option<i16>,
    month: i8,
    day: Option<i8>,
    /// From 0 for Monday.
    weekday: Option<usize>,
    /// Whether day and month could be the other way round.
    ambiguous: bool,
}

pub fn examine(reading: &Reading, context: &Context, findings: &mut Findings) {
    let is_old = |day: Date| (context.today - day).get_days() > OLD_AFTER_DAYS;
    let wording = findings.wording;
    let old_news = |findings: &mut Findings, bytes, year: i16, weak| {
        let why = wording.pick(
            format!("It is worded as news of the moment, but dates from {year}. Things may have changed since."),
            format!("È scritta come una notizia del momento, ma risale al {year}. Da allora le cose possono essere cambiate."),
        );
        findings.explain(Technique::OldNews, bytes, weak, why);
    };
    let mut heralded = None;
    for sentence in &reading.sentences {
        let breaking = sentence.asserted("breaking").first().map(|hit| sentence.bytes(hit));
        let fresh = breaking.clone().or(heralded);
        // "BREAKING!" may stand alone, before the sentence that it heralds.
        heralded = breaking.filter(|_| sentence.tokens.len() <= 3);
        for written in dates(reading, sentence) {
            if let Some(why) = fault(&written, sentence, context) {
                findings.explain(Technique::ImpossibleDate, written.bytes, false, why);
                continue;
            }
            let is_background = || {
                sentence.find("background").iter().any(|hit| sentence.bytes(hit).start < written.bytes.start)
            };
            match (written.date().filter(|day| is_old(*day)), &fresh) {
                (Some(day), Some(bytes)) if !is_background() => {
                    old_news(findings, bytes.clone(), day.year(), false)
                }
                _ if written.year.is_some() => findings.sign(SignKind::Date, written.bytes),
                _ => {}
            }
        }
    }
    if let Some(published) = context.published.filter(|day| is_old(*day)) {
        let firm = reading.asserted("breaking").next().map(|bytes| (bytes, false));
        if let Some((bytes, weak)) = firm.or_else(|| Some((reading.asserted("recent").next()?, true))) {
            old_news(findings, bytes, published.year(), weak);
        }
    }
}

impl Written {
    /// Its first day.
    fn date(&self) -> Option<Date> {
        Date::new(self.year?, self.month, self.day.unwrap_or(1)).ok()
    }
}

/// Why the date cannot be.
fn fault(written: &Written, sentence: &Sentence, context: &Context) -> Option<String> {
    let wording = context.wording;
    let year = written.year.filter(|year| *year >= GREGORIAN_SINCE);
    if Date::new(year.unwrap_or(LEAP_YEAR), written.month, written.day.unwrap_or(1)).is_err() {
        let why = wording.pick(
            "The calendar has no such day. It may be a slip, or a sign that the story was made up.",
            "Questo giorno non esiste nel calendario. Può essere una svista, o il segno di una storia inventata.",
        );
        return (!sentence.has("calendar talk")).then(|| why.into());
    }
    let date = written.date().filter(|_| year.is_some() && !written.ambiguous)?;
    let actual = usize::from(date.weekday().to_monday_zero_offset().unsigned_abs());
    if written.weekday.is_some_and(|named| named != actual) {
        let [english, italian] = WEEKDAYS[actual];
        return Some(wording.pick(
            format!("That date falls on a {english}, so the day or the date is wrong."),
            format!("Quella data cade di {italian}: il giorno o la data sono sbagliati."),
        ));
    }
    // Somewhere it is tomorrow already.
    let to_come = (date - context.today).get_days() > 1;
    (to_come && sentence.has("past") && !sentence.has("future")).then(|| {
        let why = wording.pick(
            "It is told as something that has happened, but that date is still to come.",
            "È raccontato come già accaduto, ma quella data deve ancora arrivare.",
        );
        why.into()
    })
}

fn dates(reading: &Reading, sentence: &Sentence) -> Vec<Written> {
    let tokens = &sentence.tokens;
    (0..tokens.len())
        .filter_map(|at| in_words(reading, tokens, at).or_else(|| in_digits(reading.text, &tokens[at..])))
        .collect()
}

fn year(token: &Token) -> Option<i16> {
    token.word.parse().ok().filter(|year| (1000..2200).contains(year))
}

fn day(token: &Token) -> Option<i8> {
    let digits = token.word.trim_end_matches(char::is_alphabetic);
    let is_day = matches!(&token.word[digits.len()..], "" | "st" | "nd" | "rd" | "th" | "o");
    digits.parse().ok().filter(|day| is_day && (1..=LARGEST_DAY).contains(day))
}

fn month(reading: &Reading, token: &Token) -> Option<i8> {
    let capitalised = reading.text[token.range.clone()].starts_with(char::is_uppercase);
    let word = token.word.as_str();
    let is_named = |name: String| match word {
        "may" | "march" | "mar" if !capitalised => false,
        "sept" => name == "September",
        _ if word.len() == 3 && reading.language != Language::IT => name[..3].eq_ignore_ascii_case(word),
        _ => name.eq_ignore_ascii_case(word),
    };
    (1..=12).find(|month: &i8| month_name(month.unsigned_abs(), reading.language).is_some_and(is_named))
}

/// "Monday, 3 May 2021", "May 3rd" or "maggio 2021", where the token at `at` is the month.
fn in_words(reading: &Reading, tokens: &[Token], at: usize) -> Option<Written> {
    let word = |at: Option<usize>| tokens.get(at?).map(|token| token.word.as_str());
    let before = at.checked_sub(if word(at.checked_sub(1)) == Some("of") { 2 } else { 1 });
    let day_before = before.and_then(|before| day(&tokens[before])).filter(|_| !tokens[at].opens);
    let next = tokens.get(at + 1).filter(|next| next.is_number());
    if day_before.is_none() && next.is_none() {
        return None;
    }
    let month = month(reading, &tokens[at])?;
    // In "In February 30 people died", the number is a count.
    let day_after =
        next.filter(|_| day_before.is_none() && reading.language != Language::IT).and_then(|next| {
            let closed = tokens.get(at + 2).is_none_or(|after| after.opens || year(after).is_some());
            let marked = next.word.ends_with(char::is_alphabetic) || word(at.checked_sub(1)) == Some("on");
            day(next).filter(|_| closed || marked)
        });
    let mut first = before.filter(|_| day_before.is_some()).unwrap_or(at);
    let mut last = at + usize::from(day_after.is_some());
    let (day, year) = (day_before.or(day_after), tokens.get(last + 1).and_then(year));
    last += usize::from(year.is_some());
    let lead = first.checked_sub(if word(first.checked_sub(1)) == Some("the") { 2 } else { 1 });
    let is_lead = |name: &&str| word(lead) == Some(&assize_text::fold(name));
    let weekday = WEEKDAYS.iter().position(|names| names.iter().any(is_lead)).filter(|_| day.is_some());
    first = lead.filter(|_| weekday.is_some()).unwrap_or(first);
    let bytes = tokens[first].range.start..tokens[last].range.end;
    (day.is_some() || year.is_some()).then_some(Written {
        bytes,
        year,
        month,
        day,
        weekday,
        ambiguous: false,
    })
}

/// "31/04/2021", "4/31/2021" or "2021-04-31", at the start of `tokens`.
fn in_digits(text: &str, tokens: &[Token]) -> Option<Written> {
    let start = tokens.first().filter(|first| first.is_number())?.range.start;
    let is_part = |c: char| c.is_ascii_digit() || matches!(c, '/' | '-' | '.');
    if text[..start].ends_with(is_part) {
        return None;
    }
    let written = text[start..].split(|c| !is_part(c)).next()?.trim_end_matches(['.', '-']);
    let separator = written.chars().find(|c| !c.is_ascii_digit())?;
    let parts: Vec<i16> = written.split(separator).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (year, month, day, ambiguous) = match parts[..] {
        [year @ 1900..2200, month, day] => (year, month, day, false),
        [a, b, year @ 1900..2200] => (year, a.min(b), a.max(b), a != b && a.max(b) <= 12),
        _ => return None,
    };
    let small = |number: i16| i8::try_from(number).ok().filter(|number| (1..=LARGEST_DAY).contains(number));
    let (bytes, month, day) = (start..start + written.len(), small(month)?, small(day)?);
    Some(Written { bytes, year: Some(year), month, day: Some(day), weekday: None, ambiguous })
}

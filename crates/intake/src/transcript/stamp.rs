//! The times and dates that transcripts and chats put before their words.

use jiff::civil::Date;

/// A time, as in `12:03`, `[00:12:03.500]` or `12/03/24, 9:41 PM`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stamp {
    /// From the start of the recording or, in a chat, from midnight.
    pub seconds: u32,
    /// A chat's date, as written. The year is zero where it has none.
    pub date: Option<[u32; 3]>,
    pub bracketed: bool,
}

/// The stamp that opens `text`, and what follows it.
pub(super) fn stamp(text: &str) -> Option<(Stamp, &str)> {
    let opened = text.strip_prefix(['[', '(']);
    let inside = opened.unwrap_or(text);
    let (mut date, rest) = match numeric_date(inside) {
        Some((date, rest)) => (Some(date), rest.trim_start_matches([',', ' '])),
        None => (None, inside),
    };
    let (parts, mut rest) = clock(rest)?;
    let half = rest.trim_start();
    let is_half = |name: &str| {
        half.get(..2).is_some_and(|word| word.eq_ignore_ascii_case(name))
            && !half[2..].starts_with(char::is_alphabetic)
    };
    let noon = [("am", 0), ("pm", 12)].into_iter().find(|(name, _)| is_half(name)).map(|(_, hours)| hours);
    if noon.is_some() {
        rest = &half[2..];
    }
    if let Some((later, after)) = rest.strip_prefix(", ").and_then(numeric_date) {
        (date, rest) = (Some(later), after);
    }
    let until =
        ["-->", "-", "–"].iter().find_map(|dash| clock(rest.trim_start().strip_prefix(dash)?.trim_start()));
    rest = until.map_or(rest, |(_, after)| after);
    if opened.is_some() {
        rest = rest.strip_prefix([']', ')'])?;
    }
    let (hours, minutes, seconds) = match parts {
        (minutes, seconds, None) if date.is_none() && noon.is_none() => (0, minutes, seconds),
        (hours, minutes, seconds) => (hours, minutes, seconds.unwrap_or(0)),
    };
    let hours = noon.map_or(hours, |noon| hours % 12 + noon);
    let stamp = Stamp { seconds: hours * 3600 + minutes * 60 + seconds, date, bracketed: opened.is_some() };
    (!rest.starts_with(char::is_alphanumeric) || stamp.bracketed).then_some((stamp, rest))
}

fn number(text: &str, most_digits: usize) -> Option<(u32, &str)> {
    let digits = text.bytes().take(most_digits + 1).take_while(u8::is_ascii_digit).count();
    let value = text[..digits].parse().ok().filter(|_| digits <= most_digits)?;
    Some((value, &text[digits..]))
}

/// Two or three numbers, parted by colons.
type Clock = (u32, u32, Option<u32>);

fn clock(text: &str) -> Option<(Clock, &str)> {
    fn sixtieths(text: &str) -> Option<(u32, &str)> {
        number(text.strip_prefix(':')?, 2).filter(|&(value, _)| value < 60)
    }
    let (first, after_first) = number(text, 3)?;
    let (second, rest) = sixtieths(after_first)?;
    let (third, rest) = match sixtieths(rest) {
        Some((third, rest)) => (Some(third), rest),
        // "3:1" is a score.
        None if after_first.len() - rest.len() < 3 => return None,
        None => (None, rest),
    };
    let fraction = rest.strip_prefix(['.', ',']).and_then(|digits| number(digits, 3));
    Some(((first, second, third), fraction.map_or(rest, |(_, after)| after)))
}

fn numeric_date(text: &str) -> Option<([u32; 3], &str)> {
    const SEPARATORS: [char; 3] = ['/', '.', '-'];
    let (first, rest) = number(text, 4)?;
    let (second, rest) = number(rest.strip_prefix(SEPARATORS)?, 2)?;
    let (third, rest) = rest.strip_prefix(SEPARATORS).and_then(|rest| number(rest, 4)).unwrap_or((0, rest));
    Some(([first, second, third], rest))
}

/// Whether a chat writes the day before the month, if any of its dates shows it.
pub(super) fn day_comes_first(mut dates: impl Iterator<Item = [u32; 3]>) -> Option<bool> {
    dates.find_map(|[first, second, _]| (first <= 31 && first.max(second) > 12).then_some(first > 12))
}

/// The day that a chat's date names, unless it can be read in two ways.
pub(super) fn day([first, second, third]: [u32; 3], day_first: Option<bool>) -> Option<Date> {
    let (year, month, day) = match day_first {
        _ if first > 31 => (first, second, third),
        Some(true) => (third, second, first),
        None if first != second => return None,
        _ => (third, first, second),
    };
    let year = match year {
        0 => return None,
        1..100 => year + 2000,
        _ => year,
    };
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

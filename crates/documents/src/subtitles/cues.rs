//! Splits SRT and WebVTT into timed lines, and drops those that rolling captions show again.

use std::sync::LazyLock;

use assize_text::{one_line, pattern};
use regex::Regex;

use crate::html::unescape;

/// Stands before and after the name of a voice, once tags are gone.
pub(super) const VOICE: char = '\u{e000}';

/// What is on the screen for a while.
pub(super) struct Caption {
    /// In seconds.
    pub(super) start: f64,
    pub(super) end: f64,
    pub(super) lines: Vec<String>,
}

/// The start and the end, if this is a line of times.
pub(super) fn times(line: &str) -> Option<(f64, f64)> {
    static TIMES: LazyLock<Regex> = LazyLock::new(|| {
        let time = r"((?:[0-9]{1,4}:){1,2}[0-9]{1,2})(?:[.,:]([0-9]{1,9}))?";
        pattern(&format!(r"^\s*{time}\s*[-–—]+ ?>\s*{time}"))
    });
    let found = TIMES.captures(line)?;
    let seconds = |group: usize| {
        let whole =
            found[group].split(':').flat_map(str::parse::<f64>).fold(0.0, |sum, part| sum * 60.0 + part);
        let fraction = found.get(group + 1).and_then(|digits| format!("0.{}", digits.as_str()).parse().ok());
        whole + fraction.unwrap_or(0.0)
    };
    Some((seconds(1), seconds(3)))
}

pub(super) fn captions(source: &str) -> Vec<Caption> {
    let lines: Vec<&str> = source.lines().collect();
    let timed: Vec<_> = lines.iter().enumerate().filter_map(|(at, line)| Some((at, times(line)?))).collect();
    let numbered = timed.first().is_some_and(|(at, _)| lines[..*at].iter().any(|line| is_number(line)));
    let mut captions = Vec::new();
    for (index, &(at, (start, end))) in timed.iter().enumerate() {
        let block = match timed.get(index + 1) {
            Some((next, _)) => without_label(&lines[at + 1..*next], numbered),
            None => &lines[at + 1..],
        };
        let is_aside =
            |line: &str| matches!(line.split(' ').next(), Some("NOTE" | "STYLE" | "REGION" | "WEBVTT"));
        let parts = block.split(|line| line.is_empty()).enumerate();
        let spoken =
            parts.filter(|(index, part)| *index == 0 || !part.first().is_some_and(|line| is_aside(line)));
        let text = without_tags(&spoken.flat_map(|(_, part)| part).copied().collect::<Vec<_>>().join("\n"));
        let lines: Vec<_> = text.lines().map(one_line).filter(|line| !line.is_empty()).collect();
        if !lines.is_empty() {
            captions.push(Caption { start, end, lines });
        }
    }
    unroll(&mut captions);
    captions
}

fn is_number(line: &str) -> bool {
    line.trim().parse::<u32>().is_ok()
}

/// The lines between two lines of times end with the number or the name of the second caption, if it has one.
fn without_label<'a>(block: &'a [&'a str], numbered: bool) -> &'a [&'a str] {
    let Some(last) = block.iter().rposition(|line| !line.trim().is_empty()) else { return block };
    let stands_alone = last > 0 && block[last - 1].trim().is_empty() && last + 1 == block.len();
    if stands_alone || (numbered && is_number(block[last])) { &block[..last] } else { block }
}

fn without_tags(text: &str) -> String {
    static VOICES: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"<v(?:\.[^\s>]*)?[ \t\xA0]+([^<>\n]{1,100})>"));
    static BREAKS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)<br ?/?>|\\N\b"));
    static TAGS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"<rt>[^<]*</rt>|</?[A-Za-z][^<>\n]*>|<[0-9]+:[0-9:.]+>|\{\\[^{}]*\}|\{/?[biu]\}")
    });
    let text = text.replace(VOICE, "");
    let text = VOICES.replace_all(&text, format!("\n{VOICE}${{1}}{VOICE}"));
    unescape(&TAGS.replace_all(&BREAKS.replace_all(&text, "\n"), "")).into_owned()
}

/// Automatic and live captions scroll, or grow word by word. In other subtitles a repeated line was said twice.
fn unroll(captions: &mut [Caption]) {
    let repeats: Vec<_> = captions.windows(2).map(|pair| repeated(&pair[0], &pair[1])).collect();
    let count = repeats.iter().flatten().count();
    if count < 2 || count * 3 < captions.len() {
        return;
    }
    for (caption, repeat) in captions[1..].iter_mut().zip(repeats) {
        if let Some((lines, bytes)) = repeat {
            caption.lines.drain(..lines - 1);
            caption.lines[0].drain(..bytes);
        }
    }
}

/// How many lines of `next` were on the screen already, and how many bytes of the last of those.
fn repeated(last: &Caption, next: &Caption) -> Option<(usize, usize)> {
    const MAX_LINES_ON_SCREEN: usize = 8;
    let most = last.lines.len().min(next.lines.len()).min(MAX_LINES_ON_SCREEN);
    (1..=most).rev().filter(|_| next.start - last.end < 10.0).find_map(|count| {
        let (old, whole) = last.lines[last.lines.len() - count..].split_last()?;
        let rest = next.lines[count - 1].strip_prefix(old.as_str())?;
        (whole == &next.lines[..count - 1] && (rest.is_empty() || rest.starts_with(' ')))
            .then_some((count, old.len()))
    })
}

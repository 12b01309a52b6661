//! The words that a social app sets around a post, in English and Italian.

use std::sync::LazyLock;

use assize_documents::parse_date;
use assize_text::pattern;
use jiff::civil::Date;
use regex::Regex;

const MONTH: &str = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|gen|mag|giu|lug|ago|set|ott|dic)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|naio|braio|zo|ile|gio|gno|lio|sto|tembre|obre|embre)?\.?";
const AGE: &str = r"\d{1,2}(?:[smhdwg]| ?(?:min|hr|mo|sett)| h| g)\b|\d{1,2} \p{L}+ (?:ago|fa)\b";

static CONTROL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:forwarded(?: many times)?|inoltrato(?: molte volte)?|type a message|scrivi un messaggio|post your reply|posta la tua risposta|write a comment|scrivi un commento|translate (?:post|tweet)|traduci (?:post|tweet)|see translation|visualizza traduzione|(?:show|see|read) more|mostra altro|view all|most relevant|twitter (?:for \w+|web app)|mi piace|repl(?:y|ies)|re(?:post|tweet)s?|quotes?|likes?|views?|bookmarks?|comments?|shares?|follow(?:ing)?|subscribe|boosts?|favou?rites?|rispondi|rispost[ae]|citazion[ei]|visualizzazion[ei]|segnalibri|comment[aoi]|condividi|condivisioni|segui)\b",
    )
});
static DAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)\b(?:\d{{1,2}} {MONTH}(?:,? \d{{4}})?|{MONTH} \d{{1,2}}(?:,? \d{{4}})?|\d{{1,2}}/\d{{1,2}}/\d{{2,4}})\b"
    ))
});
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)\b(?:\d{{1,2}}:\d\d(?: ?[ap]m)?\b|{AGE}|(?:yesterday|ieri|just now)\b)"))
});
/// What may stand between those, and counts such as `1.2K`.
static FILLER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\d[\d.,]*(?: ?(?:[kmb]|mln|mila)\b)?|\b(?:posts?|tweets?|thread|posted|edited|modificato|pubblicato|on|at|il|alle|ore|send|invia|lte|[45]g)\b",
    )
});
/// A name and an account, and the rest of the line. A badge between them is often read as `@`.
static SIGNATURE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:([^@]{1,60}?)(?:\s+@)?\s+)?@([A-Za-z0-9_](?:[\w.@-]*\w)?)(.*)$"));
/// A name, a badge or a button's edge, and the button to follow. What was read of the account may come after.
static FOLLOW: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^([^@]{1,60}?) [@©®|\[(](?: ?\S)?? ?(?:Follow|Segui|Subscribe)(?: ?[|\])])?(?: @(\w+)( \w+)?)?$",
    )
});
/// The time and the day under a post, where they were read together with its last line.
static FOOTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)^(.+?) (\d{{1,2}}:\d\d(?: ?[ap]m)? ?[·•.+-] (?:\d{{1,2}} {MONTH}|{MONTH} \d{{1,2}}),? \d{{4}} ?[·•.+-] .+)$"
    ))
});
/// The age that ends a heading, where the post's first line was read together with it.
static THEN_WORDS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^\s*[·•.+-]\s*(?:{AGE})\s+(.+)$")));
static ADDRESSEE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:replying to|in risposta a) @\S+(?: (?:and |e )?@\S+)*$"));

/// What a line of a screenshot is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Line<'a> {
    /// An account (empty if it was not read), with its owner's name and the post's first words where they share the line.
    Account {
        name: Option<String>,
        handle: &'a str,
        is_timed: bool,
        words: &'a str,
    },
    /// A time, a day, or so many buttons and counts, and nothing else.
    Interface {
        is_timed: bool,
        controls: usize,
    },
    /// Bare numbers, and icons that were read as letters.
    Marks,
    Words,
}

/// Icons come out as a letter or two. A lost "no" would turn a claim around.
fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|run| run.chars().count() > 2 || run.eq_ignore_ascii_case("no"))
}

/// No part of an interface does, though a sentence may end with a day or a count.
fn ends_sentence(text: &str) -> bool {
    let rest = text.strip_suffix(['.', '!', '?']);
    rest.is_some_and(|rest| rest.ends_with(|c: char| c.is_alphanumeric() || c == '%'))
}

/// `None` for a line with words of its own.
fn interface(line: &str) -> Option<(bool, usize)> {
    let rest = [&DAY, &TIME, &CONTROL, &FILLER]
        .iter()
        .fold(line.to_owned(), |rest, known| known.replace_all(&rest, " ").into_owned());
    (!has_words(&rest)).then(|| (TIME.is_match(line) || DAY.is_match(line), CONTROL.find_iter(line).count()))
}

/// A line, or its words and then the footer that it ends with.
pub(super) fn parted(text: &str) -> Vec<&str> {
    let parts = FOOTER.captures(text).map(|parts| parts.extract().1);
    parts.filter(|[_, footer]| interface(footer).is_some()).map_or(vec![text], Vec::from)
}

pub(super) fn line(text: &str) -> Line<'_> {
    if ADDRESSEE.is_match(text) {
        return Line::Interface { is_timed: false, controls: 1 };
    }
    if let Some(account) = account(text).or_else(|| heading(text)) {
        return account;
    }
    match interface(text).filter(|_| !ends_sentence(text)) {
        Some((false, 0)) => Line::Marks,
        Some((is_timed, controls)) => Line::Interface { is_timed, controls },
        None => Line::Words,
    }
}

fn heading(text: &str) -> Option<Line<'_>> {
    let parts = FOLLOW.captures(text)?;
    let name = name(&parts[1]).filter(|name| is_capitalised(name))?;
    // An account that was read in pieces may well be misread.
    let handle = parts.get(2).filter(|_| parts.get(3).is_none()).map_or("", |handle| handle.as_str());
    Some(Line::Account { name: Some(name), handle, is_timed: false, words: "" })
}

fn account(text: &str) -> Option<Line<'_>> {
    let parts = SIGNATURE.captures(text)?;
    let (handle, rest) = (parts.get(2)?.as_str(), parts.get(3)?.as_str());
    let (is_timed, words) = match interface(rest) {
        Some((is_timed, _)) => (is_timed, ""),
        None => (true, THEN_WORDS.captures(rest)?.get(1)?.as_str()),
    };
    let before = parts
        .get(1)
        .map(|before| before.as_str())
        .filter(|before| has_words(before) || (is_timed && is_capitalised(before)));
    let name = before.and_then(name);
    // A sentence may end with a mention.
    let is_sentence = before.is_some() && !is_timed && !name.as_deref().is_some_and(is_capitalised);
    (!is_sentence).then_some(Line::Account { name, handle, is_timed, words })
}

pub(super) fn is_capitalised(name: &str) -> bool {
    let starts = |word: Option<&str>| word.is_some_and(|word| word.starts_with(char::is_uppercase));
    starts(name.split(' ').next()) && starts(name.rsplit(' ').next())
}

/// A line as a name, without the badges and buttons beside it.
pub(super) fn name(line: &str) -> Option<String> {
    let bare = CONTROL.replace_all(line, " ");
    let is_part = |word: &&str| word.starts_with(char::is_alphabetic) && word.chars().count() > 1;
    let words: Vec<&str> = bare.split_whitespace().filter(is_part).collect();
    let is_short_form = ["Jr.", "Sr.", "Inc.", "Ph.D.", "M.D."].iter().any(|ending| line.ends_with(ending));
    let is_sentence = line.ends_with([':', ',']) || (ends_sentence(line) && !is_short_form);
    ((1..=6).contains(&words.len()) && !is_sentence).then(|| words.join(" "))
}

/// The day in a line, if it is written with its month's name and its year.
pub(super) fn day(line: &str) -> Option<Date> {
    Some(DAY.find(line)?.as_str()).filter(|day| !day.contains('/')).and_then(parse_date)
}

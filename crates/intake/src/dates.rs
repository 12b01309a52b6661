//! Puts dates in place of "yesterday", "last year" and "due anni fa".
//!
//! A date is exact where the words may not have been, so "about ten years ago" and "last week" stay.

use std::ops::Range;

use assize_record::Language;
use assize_text::{is_auxiliary, is_finite_verb, month_name, third_person};
use jiff::{Span, civil::Date};

use crate::{
    cues,
    grammar::{is_determiner, is_preposition, main_verb},
    token::Token,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Unit {
    Day,
    Month,
    Year,
}

/// Words that name a time by its distance from the day on which they were said.
struct Relative {
    words: Range<usize>,
    unit: Unit,
    distance: i64,
}

/// Rewrites the words for which `is_own` holds: the others are quoted from another day.
pub(crate) fn fix_dates(
    words: &mut Vec<Token>,
    today: Date,
    language: Language,
    is_own: &dyn Fn(&Token) -> bool,
) {
    if !matches!(language, Language::EN | Language::IT) {
        return;
    }
    let mut fixed = Vec::with_capacity(words.len());
    // After "in 2010 he said", "next year" may count from then.
    let (mut at, mut names_year, mut reports) = (0, false, false);
    while let Some(word) = words.get(at) {
        let sentence = Sentence { words, today, language };
        let found = (is_own(word) && !(names_year && reports)).then(|| sentence.date_at(at)).flatten();
        names_year |= word.is_number() && word.text.len() == 4;
        reports |= cues::SAYING.has(&word.key) || word.is("promised predicted promesso");
        let Some((old, new)) = found else {
            fixed.push(word.clone());
            at += 1;
            continue;
        };
        let (first, last) = (&words[old.start], &words[old.end - 1]);
        fixed.truncate(fixed.len() - (at - old.start));
        let start = fixed.len();
        fixed.extend(new.split(' ').map(|word| Token::inserted(word, first.range.start)));
        fixed[start].before.clone_from(&first.before);
        if let Some(end) = fixed.last_mut() {
            (end.after, end.range) = (last.after.clone(), first.range.start..last.range.end);
        }
        at = old.end;
    }
    *words = fixed;
}

struct Sentence<'a> {
    words: &'a [Token],
    today: Date,
    language: Language,
}

impl Sentence<'_> {
    fn is(&self, at: usize, keys: &str) -> bool {
        self.words.get(at).is_some_and(|word| word.is(keys))
    }

    /// The word before `at`, unless a pause parts them.
    fn before(&self, at: usize) -> Option<&Token> {
        self.words[..at].last().filter(|word| !word.pauses())
    }

    /// The words to replace, and what with.
    fn date_at(&self, at: usize) -> Option<(Range<usize>, String)> {
        let Relative { words, unit, distance } = self.relative(at)?;
        let all = &self.words[words.clone()];
        let is_title = all.iter().enumerate().any(|(i, word)| {
            word.is_capitalised()
                && at + i > 0
                && self.month(at + i).is_none()
                && (i > 0 || self.before(at).is_some())
        });
        let is_broken = all[..all.len() - 1].iter().any(Token::pauses)
            || all.iter().chain(self.before(at)).any(|word| word.is_tied() && word.after != ".");
        let next = self.words.get(words.end).filter(|_| !all[all.len() - 1].pauses());
        let goes_on = next.is_some_and(|next| {
            next.is("of today morning afternoon evening night mattina pomeriggio sera notte oggi")
                || next.is_number() && self.month(words.end - 1).is_some()
                || next.is("and or")
                    && self.is(words.end + 1, "last next")
                    && !self.is(words.end + 2, "year month")
        });
        if is_title || is_broken || goes_on {
            return None;
        }
        let span = match unit {
            Unit::Day => Span::new().try_days(distance),
            Unit::Month => Span::new().try_months(distance),
            Unit::Year => Span::new().try_years(distance),
        };
        let date = self.today.checked_add(span.ok()?).ok()?;
        let month = month_name(date.month().unsigned_abs(), self.language)?;
        let written = match unit {
            Unit::Day => format!("{} {month} {}", date.day(), date.year()),
            Unit::Month => format!("{month} {}", date.year()),
            Unit::Year => date.year().to_string(),
        };
        if self.language == Language::IT {
            self.in_italian(words, unit, &written)
        } else {
            self.in_english(&words, unit, written).map(|new| (words, new))
        }
    }

    fn relative(&self, at: usize) -> Option<Relative> {
        let found = |length: usize, unit, distance| Some(Relative { words: at..at + length, unit, distance });
        let unit = |at: usize| {
            let units = [
                (Unit::Year, "year years year's anno anni"),
                (Unit::Month, "month months month's mese mesi"),
                (Unit::Day, "days giorni"),
            ];
            units.into_iter().find(|(_, names)| self.is(at, names)).map(|(unit, _)| unit)
        };
        let step = |at: usize| {
            let steps = [(-1, "last scorso"), (0, "this quest' questo"), (1, "next prossimo")];
            steps.into_iter().find(|(_, names)| self.is(at, names)).map(|(step, _)| step)
        };
        match self.words[at].key.as_str() {
            "yesterday" | "ieri" => return found(1, Unit::Day, -1),
            "tomorrow" | "domani" => return found(1, Unit::Day, 1),
            "today" | "oggi" => return found(1, Unit::Day, 0).filter(|_| self.tells_of_event()),
            _ => {}
        }
        if self.is(at + 2, self.language.pick("ago", "fa")) {
            // A round number is seldom meant to the year.
            let count = count(&self.words[at]).filter(|count| (1..=10).contains(count) || count % 5 != 0)?;
            return found(3, unit(at + 1)?, -count);
        }
        let (step, noun) = match step(at) {
            Some(step) => (step, at + 1),
            None => (step(at + 1).filter(|&step| step != 0 && self.language == Language::IT)?, at),
        };
        if let Some(month) = self.month(noun).filter(|_| step != 0) {
            // In April, "last March" may be a month ago or thirteen.
            let months = (step * (month - i64::from(self.today.month())) - 1).rem_euclid(12) + 1;
            return found(2, Unit::Month, step * months).filter(|_| months > 1);
        }
        found(2, unit(noun).filter(|_| !self.is(noun, "years months days anni mesi giorni"))?, step)
    }

    fn month(&self, at: usize) -> Option<i64> {
        let word = self.words.get(at).filter(|word| word.is_capitalised() || !word.is("may march"))?;
        let is_it = |&month: &u8| {
            month_name(month, self.language).is_some_and(|name| name.eq_ignore_ascii_case(&word.key))
        };
        (1..=12).find(is_it).map(i64::from)
    }

    /// With any other verb, "today" may mean "nowadays".
    fn tells_of_event(&self) -> bool {
        let Some(at) = main_verb(self.words, self.language) else { return false };
        let verb = &self.words[at].key;
        if self.language == Language::IT {
            let is_participle =
                |word: &Token| ["ato", "ito", "uto", "tto"].iter().any(|end| word.key.ends_with(end));
            return self.is(at, "ha hanno") && self.words.get(at + 1).is_some_and(is_participle);
        }
        !is_auxiliary(verb, self.language)
            && third_person(verb, self.language).is_some_and(|third| third == *verb)
            && !self.words.iter().take(60).any(|word| word.is("is are has have than"))
    }

    fn in_english(&self, words: &Range<usize>, unit: Unit, date: String) -> Option<String> {
        let previous = self.before(words.start);
        let follows = |keys| previous.is_some_and(|word| word.is(keys));
        let second = |keys| words.start > 1 && self.is(words.start - 2, keys);
        let counts = self.is(words.end - 1, "ago");
        let is_vague = follows(
            "about around over nearly almost roughly some least or to half and hundred thousand million billion",
        ) || previous.is_some_and(|word| count(word).is_some())
            || follows("than") && second("more less fewer");
        let is_noun = previous
            .is_some_and(|word| is_determiner(word, Language::EN) || word.key.ends_with("'s"))
            || follows("this that time very spent spend remember forget")
                && (!follows("that") || self.is(words.start, "last next"))
            || follows("before after") && second("day year month");
        if is_noun || counts && is_vague {
            return None;
        }
        let last = &self.words[words.end - 1];
        if last.key.ends_with("'s") {
            return Some(format!("{date}'s"));
        }
        let opens = previous.is_none() || follows("and but that because");
        let is_subject = opens
            && !last.pauses()
            && self.words.get(words.end).is_some_and(|verb| is_finite_verb(&verb.key, Language::EN));
        if is_subject {
            let is_sure = self.is(words.end, "was is has will saw marked had brought");
            return Some(date).filter(|_| is_sure && unit != Unit::Day && !counts && words.start == 0);
        }
        if follows("since until till from before after during in of")
            || follows("to with") && second("compared")
        {
            return Some(date);
        }
        // "The bill that I voted for last year" has left its preposition behind.
        let is_stranded = previous.is_some_and(|word| is_preposition(word, Language::EN)) && !follows("than");
        (!is_stranded).then(|| format!("{} {date}", if unit == Unit::Day { "on" } else { "in" }))
    }

    fn in_italian(&self, words: Range<usize>, unit: Unit, date: &str) -> Option<(Range<usize>, String)> {
        let previous = self.before(words.start);
        let follows = |keys| previous.is_some_and(|word| word.is(keys));
        let counts = self.is(words.end - 1, "fa");
        let joints = [
            ("del", "di del dello dell'"),
            ("dal", "da dal dallo dall'"),
            ("al", "a ad al allo all'"),
            ("nel", "in nel nello nell' il lo l'"),
        ];
        let joint = joints.into_iter().find(|(_, keys)| follows(keys)).map(|(joint, _)| joint);
        let ends_clause = self.words[words.end - 1].pauses() || words.end == self.words.len();
        // "Un bambino di due anni fa fatica"
        let is_doubtful = counts
            && (follows("circa quasi oltre almeno o ogni")
                || joint.is_some()
                    && (!ends_clause || words.start > 1 && self.is(words.start - 2, "più meno")));
        let is_governed =
            |word: &Token| is_preposition(word, Language::IT) || is_determiner(word, Language::IT);
        if is_doubtful || follows("altro") || joint.is_none() && previous.is_some_and(is_governed) {
            return None;
        }
        let start = words.start - usize::from(joint.is_some());
        let complement = words.end + 1 + usize::from(self.is(words.end + 1, "stato"));
        let is_subject = self.is(words.end, "è era fu sarà") && self.is(complement, "il l' un uno");
        let joint = match joint {
            _ if is_subject
                && !(1..4).any(|i| self.is(complement + i, "più anno mese peggiore migliore")) =>
            {
                return None;
            }
            _ if is_subject => "il",
            // "A marzo scorso" says when, and "fino a marzo scorso" until when.
            Some("al") if !(start > 0 && self.is(start - 1, "fino rispetto sino")) => {
                Some("nel").filter(|_| follows("a ad") && self.month(words.start).is_some())?
            }
            Some("nel") | None if unit == Unit::Day => "il",
            Some(joint) => joint,
            None => "nel",
        };
        let elides = unit == Unit::Day && ["1 ", "8 ", "11 "].iter().any(|day| date.starts_with(day));
        let joint = match joint {
            "il" if elides => "l'".to_owned(),
            _ if elides => format!("{joint}l'"),
            _ => joint.to_owned(),
        };
        Some((start..words.end, format!("{joint} {date}")))
    }
}

/// A number below a hundred, in digits or in one word.
fn count(word: &Token) -> Option<i64> {
    const NAMES: [&str; 12] = [
        "a one un",
        "two due",
        "three tre",
        "four quattro",
        "five cinque",
        "six sei",
        "seven sette",
        "eight otto",
        "nine nove",
        "ten dieci",
        "eleven undici",
        "twelve dodici",
    ];
    let named = || (1..).zip(NAMES).find(|(_, names)| word.is(names)).map(|(count, _)| count);
    word.key.parse().ok().filter(|count| *count < 100).or_else(named)
}

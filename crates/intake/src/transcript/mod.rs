//! Who speaks where in a text, and when. A text with no labels is one turn.

mod cast;
mod header;
mod stamp;

use std::ops::Range;

use assize_record::Language;
use assize_text::{WordList, one_line, words};
use jiff::civil::Date;

pub(crate) use self::cast::is_anonymous;
use self::{
    cast::Reach,
    header::{Header, header, is_side},
};
use crate::{Setting, names::Surnames};

static DIRECTIONS: WordList = WordList::new(
    "applause applauding laughter laughs laughing chuckles cheers cheering crosstalk cross-talk music booing boos pause
     silence sighs coughs coughing clapping chanting noise break clip videotape omitted attached edited
     applausi applauso risate ride risata musica brusio commenti proteste pausa omessi omesso omessa modificato",
);
/// These stand for words that were lost, and so stay inside a sentence.
static GAPS: WordList = WordList::new("inaudible unintelligible indistinct indiscernible incomprensibile");
/// No stage direction has more bytes.
const LONGEST_DIRECTION: usize = 80;
/// Subtitles with more bytes than this to a sentence were made by a program that writes no full stops.
const UNPUNCTUATED: usize = 400;

/// What one person says before another speaks.
#[derive(Debug, Clone, Default)]
pub(crate) struct Turn {
    pub range: Range<usize>,
    pub speaker: Option<String>,
    pub said_on: Option<Date>,
    /// It is a message in a chat, and so from somebody's private life.
    pub private: bool,
}

pub(crate) struct Transcript {
    /// The text with spaces for its labels, times and stage directions. Every other byte is in its place.
    pub wording: String,
    pub turns: Vec<Turn>,
    /// Whether it has labels or times at all.
    pub is_spoken: bool,
    /// The byte from which each time holds, in order.
    times: Vec<(usize, u32)>,
}

impl Transcript {
    /// `characters` holds the byte at which each character of `text` starts.
    pub fn new(text: &str, characters: &[usize], setting: &Setting, language: Language) -> Self {
        let mut cues: Vec<_> =
            setting.cues.iter().filter_map(|cue| Some((*characters.get(cue.at)?, cue))).collect();
        cues.sort_by_key(|&(at, _)| at);
        let lined = in_lines(text, cues.iter().map(|&(at, _)| at));
        let lines: Vec<&str> = lined.split_inclusive('\n').collect();
        let headers: Vec<Header> = lines.iter().map(|line| header(line)).collect();
        let default = setting.speaker.as_deref().map(one_line).filter(|speaker| !speaker.is_empty());
        let reaches = cast::reaches(&headers, default.as_deref(), language);
        let voices = cues.iter().filter_map(|(_, cue)| cue.speaker.as_deref());
        let labels = headers.iter().zip(&reaches).filter_map(|(header, reach)| reach.and(header.label));
        let names =
            cast::full_names(labels.map(|(name, _)| name).chain(voices), Surnames::of(setting, language));
        let stamps = || headers.iter().filter_map(|header| header.stamp);
        let day_first = stamp::day_comes_first(stamps().filter_map(|stamp| stamp.date))
            .or((language != Language::EN).then_some(true));
        let is_timed = stamps().count() >= 3;

        let first = Turn { speaker: default.clone(), said_on: setting.said_on, ..Turn::default() };
        let times = cues.iter().map(|&(at, cue)| (at, cue.seconds)).collect();
        let mut all = Self { wording: lined.clone(), turns: vec![first.clone()], is_spoken: false, times };
        let mut voices = cues.iter().filter_map(|&(at, cue)| Some((at, cue.speaker.as_deref()?))).peekable();
        let (mut at, mut reach, mut in_chat) = (0, Reach::NextLabel, false);
        for ((line, header), own_reach) in lines.iter().zip(&headers).zip(reaches) {
            let stamp = header.stamp.filter(|stamp| {
                let opens = header.stamp_end > 0;
                own_reach.is_some() || opens && (stamp.bracketed || is_timed || header.said.is_empty())
            });
            let date = stamp.and_then(|stamp| stamp.date);
            in_chat |= date.is_some() && own_reach.is_some();
            let turn = |speaker: Option<String>| Turn {
                range: at..at,
                speaker,
                said_on: date.map_or(first.said_on, |date| stamp::day(date, day_first)),
                private: date.is_some(),
            };
            let mut voice = None;
            while let Some((_, name)) = voices.next_if(|&(start, _)| start < at + line.len()) {
                voice = names.get(name);
            }
            let mut unspoken = if stamp.is_some() { header.stamp_end } else { 0 };
            if let (Some((label, _)), Some(own_reach)) = (header.label, own_reach) {
                all.turns.push(turn(match is_side(label) {
                    Some(answers) => default.clone().filter(|_| answers),
                    None => names.get(label).cloned(),
                }));
                (unspoken, reach) = (line.len() - header.said.len(), own_reach);
            } else if date.is_some() && in_chat
                || date.is_some() && is_timed && headers.iter().take(9).any(has_sender)
            {
                // A chat's own notice, such as "Anna joined".
                unspoken = line.len();
            } else if let Some(voice) = voice {
                if all.turns.last().is_some_and(|last| last.speaker.as_ref() != Some(voice)) {
                    all.turns.push(turn(Some(voice.clone())));
                }
            } else if !cues.is_empty()
                && line.trim_start().starts_with(['-', '–', '>'])
                && !line.contains("--")
            {
                // Subtitles mark a change of speaker so.
                all.turns.push(turn(None));
            } else if reach == Reach::Paragraph
                && (line.trim().is_empty() || lined[..at].trim_end().ends_with(['.', '?', '!']))
            {
                all.turns.push(turn(default.clone()));
                reach = Reach::NextLabel;
            }
            all.times.extend(stamp.map(|stamp| (at, stamp.seconds)));
            all.is_spoken |= unspoken > 0;
            all.blank(at..at + unspoken);
            at += line.len();
        }
        all.is_spoken |= !cues.is_empty();
        all.drop_asides(&lined);
        all.times.sort_by_key(|&(at, _)| at);
        if !cues.is_empty() || is_timed && all.turns.len() == 1 {
            all.unwrap_lines();
        }
        let mut end = text.len();
        for turn in all.turns.iter_mut().rev() {
            (turn.range.end, end) = (end, turn.range.start);
        }
        all
    }

    /// The turn in which a byte lies.
    pub fn turn_at(&self, byte: usize) -> &Turn {
        &self.turns[self.turns.partition_point(|turn| turn.range.start <= byte).saturating_sub(1)]
    }

    /// The last time given before a byte, as `HH:MM:SS`.
    pub fn time_at(&self, byte: usize) -> Option<String> {
        let (_, seconds) = self.times[..self.times.partition_point(|&(at, _)| at <= byte)].last()?;
        Some(format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
    }

    fn blank(&mut self, range: Range<usize>) {
        self.wording.replace_range(range.clone(), &" ".repeat(range.len()));
    }

    /// Blanks the stage directions, and the times inside a line.
    fn drop_asides(&mut self, text: &str) {
        for (at, _) in text.match_indices(['(', '[', '<']) {
            let ahead = &text[at..text.floor_char_boundary(at + LONGEST_DIRECTION)];
            let Some(length) = ahead.find([')', ']', '>']).map(|end| end + 1) else { continue };
            let aside = &ahead[..length];
            let before =
                self.wording.get(..at).and_then(|before| before.chars().rev().take(200).find(|&c| c != ' '));
            let stands_apart = before.is_none_or(|c| ".!?\n\"”»\u{200e}".contains(c));
            let all: Vec<_> = words(aside).collect();
            let has = |list: &WordList| {
                [all.first(), all.last()].iter().flatten().any(|word| list.has(&word.lower))
            };
            let is_marked =
                self.is_spoken && all.len() <= 2 || stands_apart || !aside.contains(char::is_lowercase);
            let time = stamp::stamp(aside).filter(|_| self.is_spoken || aside.matches(':').count() == 2);
            if time.is_some() || has(&DIRECTIONS) && is_marked || has(&GAPS) && stands_apart {
                self.times.extend(time.map(|(stamp, _)| (at, stamp.seconds)));
                self.blank(at..at + length);
            }
        }
    }

    /// Subtitles break their lines in mid-sentence, so only their punctuation says where one ends.
    fn unwrap_lines(&mut self) {
        if self.wording.matches(['.', '?', '!']).count() * UNPUNCTUATED >= self.wording.len() {
            self.wording = self.wording.replace('\n', " ");
        }
    }
}

fn has_sender(header: &Header) -> bool {
    header.label.is_some() && header.stamp.is_some_and(|stamp| stamp.date.is_some())
}

/// The text with a line break for the space before each cue, and before a label in capitals inside a line.
fn in_lines(text: &str, cues: impl Iterator<Item = usize>) -> String {
    let labels = text.match_indices(": ").filter_map(|(colon, _)| {
        let name =
            text[..colon].bytes().rev().take(40).take_while(|&b| b.is_ascii_uppercase() || b == b' ').count();
        let start = colon - name;
        (name > 3
            && text[..start].ends_with(['.', '?', '!', ')'])
            && !text[..start - 1].ends_with(char::is_uppercase))
        .then_some(start + 1)
    });
    let mut lined = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
    for at in cues.chain(labels).filter(|&at| text[..at].ends_with(' ')) {
        lined.replace_range(at - 1..at, "\n");
    }
    lined
}

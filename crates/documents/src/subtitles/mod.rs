//! Subtitles (SRT, WebVTT) as running text, with the time and the voice of each part.

mod cues;

use std::{collections::HashMap, sync::LazyLock};

use assize_record::{Cue, Error, Medium, Result};
use assize_text::{capitalise, one_line, pattern};
use regex::Regex;

use self::cues::{Caption, VOICE};
use crate::{Text, prose::ends_sentence};

/// After a sentence, a silence of this many seconds ends the paragraph.
const LONG_PAUSE: f64 = 4.0;
/// Captions with no punctuation are cut at a silence of this many seconds, or else at this length.
const SHORT_PAUSE: f64 = 1.0;
const MAX_UNPUNCTUATED_BYTES: usize = 300;

/// Words before a colon that name no speaker.
const HEADINGS: &[&str] = &[
    "breaking",
    "breaking news",
    "note",
    "warning",
    "update",
    "fact",
    "source",
    "question",
    "answer",
    "example",
    "first",
    "second",
    "third",
    "nota",
    "attenzione",
    "fonte",
    "domanda",
    "risposta",
    "esempio",
    "primo",
    "secondo",
];

/// Whether a text opens as subtitles do. With their name it may open with anything.
pub(crate) fn opens(source: &str, named: bool) -> bool {
    let lines = source.lines().filter(|line| !line.trim().is_empty());
    source.trim_start().starts_with("WEBVTT")
        || lines.take(if named { 100 } else { 3 }).any(|line| cues::times(line).is_some())
}

pub(crate) fn read(source: &str, name: &str) -> Result<Text> {
    let mut captions = cues::captions(source);
    captions.iter_mut().for_each(drop_sounds);
    let lines = || captions.iter().flat_map(|caption| &caption.lines);
    let mut labels = HashMap::new();
    for (label, _) in lines().filter_map(|line| label(line)) {
        *labels.entry(label).or_insert(0) += 1;
    }
    let stops = lines().filter(|line| ends_sentence(line) || line.contains(". ")).count();
    let mut speech = Speech {
        punctuated: stops * 20 >= lines().count(),
        all_labelled: labels.values().sum::<usize>() * 2 > captions.len().max(2),
        labels,
        ..Speech::default()
    };
    captions.iter().for_each(|caption| speech.hear(caption));
    if speech.text.is_empty() {
        return Err(Error::validation(format!("{name} holds subtitles, but no speech. Give a transcript.")));
    }
    let mut header = source.lines().take_while(|line| cues::times(line).is_none());
    let language = header.find_map(|line| line.strip_prefix("Language:")?.parse().ok());
    Ok(Text { medium: Medium::Subtitles, language, text: speech.text, cues: speech.cues, ..Text::default() })
}

/// Removes `[applause]`, `(LAUGHS)` and song. Other words in round brackets were spoken.
fn drop_sounds(caption: &mut Caption) {
    static SOUNDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?xm) \[[^\[\]]*\] | [♪♫][^♪♫]*[♪♫] | [♪♫].* | ^(?:-\ ?)?\([^()0-9]*\)$ | ^\([^()0-9]{1,30}\)
              | \([\p{Lu}\s]{6,}\)
              | \((?i:[^()]{0,20}\b(?:laugh|applau|cheer|music|sigh|cough|inaudible|crosstalk|risat|ride)[^()]{0,12})\)",
        )
    });
    let text = caption.lines.join("\n");
    caption.lines =
        SOUNDS.replace_all(&text, " ").lines().map(one_line).filter(|line| !line.is_empty()).collect();
}

/// Up to four capitalised words before a colon at the start of a line, and what follows them.
fn label(line: &str) -> Option<(&str, &str)> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^(\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|d[aei]|van|von|#?[0-9]{1,2})){0,3})(?: ?\([^()]*\))? ?:(?: |$)",
        )
    });
    let found = LABEL.captures(line)?;
    let label = found.get(1)?.as_str();
    (!HEADINGS.contains(&&*label.to_lowercase())).then(|| (label, &line[found[0].len()..]))
}

#[derive(Default)]
struct Speech<'a> {
    text: String,
    cues: Vec<Cue>,
    /// The length of `text` in code points.
    length: usize,
    /// The byte at which the last paragraph starts.
    paragraph: usize,
    /// When the last words left the screen.
    heard_until: f64,
    speaker: Option<String>,
    /// Whether the speaker was named by a tag, which holds for its own sentence only.
    tagged: bool,
    /// Whether the next words are another speaker's.
    turn: bool,
    punctuated: bool,
    /// How often each label opens a line, and whether most captions have one.
    labels: HashMap<&'a str, usize>,
    all_labelled: bool,
}

impl Speech<'_> {
    fn hear(&mut self, caption: &Caption) {
        let before = self.cues.len();
        let untagged = caption.lines.first().is_some_and(|line| !line.starts_with(VOICE));
        if self.tagged && untagged && ends_sentence(&self.text) {
            self.pass_to(None);
        }
        for line in &caption.lines {
            for (index, part) in line.split(">>").enumerate() {
                let words = self.without_speaker(part.trim_start_matches('>').trim(), index > 0);
                if !words.is_empty() {
                    self.say(words, caption, self.cues.len() == before);
                }
            }
        }
        if !caption.lines.is_empty() || !self.punctuated {
            self.heard_until = caption.end;
        }
    }

    /// Notes who speaks these words, and gives them without the mark that says so.
    fn without_speaker<'b>(&mut self, words: &'b str, announced: bool) -> &'b str {
        if let Some((voice, rest)) = words.strip_prefix(VOICE).and_then(|rest| rest.split_once(VOICE)) {
            self.pass_to(Some(voice.trim().to_owned()));
            self.tagged = true;
            return rest.trim_start_matches(['-', ' ']);
        }
        let at_rest = self.text.is_empty() || ends_sentence(&self.text) || !self.punctuated;
        let dashed = words.strip_prefix(['-', '–', '—']).filter(|rest| {
            !rest.starts_with(char::is_numeric)
                && (at_rest || !rest.trim_start().starts_with(char::is_lowercase))
        });
        let (words, announced) = dashed.map_or((words, announced), |rest| (rest.trim_start(), true));
        let named = label(words).filter(|(label, rest)| {
            let shouted =
                !label.contains(char::is_lowercase) && (at_rest || rest.contains(char::is_lowercase));
            announced
                || shouted
                || self.all_labelled
                || self.labels.get(label).is_some_and(|count| *count > 1)
        });
        match named {
            Some((label, _)) => self.pass_to(Some(as_name(label))),
            None if announced => {
                self.pass_to(None);
                self.turn = true;
            }
            None => {}
        }
        named.map_or(words, |(_, rest)| rest)
    }

    fn pass_to(&mut self, speaker: Option<String>) {
        self.turn |= speaker != self.speaker;
        (self.speaker, self.tagged) = (speaker, false);
    }

    fn say(&mut self, mut words: &str, caption: &Caption, opens_caption: bool) {
        let turn = std::mem::take(&mut self.turn);
        // Dots at the end of one caption and the start of the next only say that the sentence goes on.
        for dots in ["...", "…"] {
            if let Some(rest) = words.strip_prefix(dots).filter(|rest| !rest.is_empty() && !turn) {
                if self.text.ends_with(dots) && self.text.len() > self.paragraph + dots.len() {
                    self.text.truncate(self.text.len() - dots.len());
                    self.length -= dots.chars().count();
                }
                words = rest.trim_start();
            }
        }
        let pause = caption.start - self.heard_until;
        let rests = match self.punctuated {
            true => pause >= LONG_PAUSE && ends_sentence(&self.text),
            false => pause >= SHORT_PAUSE || self.text.len() - self.paragraph > MAX_UNPUNCTUATED_BYTES,
        };
        if !self.text.is_empty() && (turn || (opens_caption && rests)) {
            self.write("\n\n");
            self.paragraph = self.text.len();
        } else if !self.text.is_empty() && !words.starts_with([',', ';']) {
            self.write(" ");
        }
        if opens_caption || turn {
            self.cues.push(Cue {
                at: self.length,
                seconds: caption.start as u32,
                speaker: self.speaker.clone(),
            });
        }
        // As in a printed dialogue, so that these words are not taken for the last speaker's.
        if turn && self.speaker.is_none() && !self.text.is_empty() {
            self.write("– ");
        }
        self.write(words);
    }

    fn write(&mut self, words: &str) {
        self.text.push_str(words);
        self.length += words.chars().count();
    }
}

/// `SEN. O'NEIL` as `Sen. O'Neil`. Initials such as `JFK` stay.
fn as_name(label: &str) -> String {
    if label.contains(char::is_lowercase) {
        return label.to_owned();
    }
    let part = |part: &str| match part.is_ascii() && !part.contains(['A', 'E', 'I', 'O', 'U', 'Y', '.']) {
        true => part.to_owned(),
        false => capitalise(&part.to_lowercase()),
    };
    label.split_inclusive([' ', '-', '\'', '’', '.']).map(part).collect()
}

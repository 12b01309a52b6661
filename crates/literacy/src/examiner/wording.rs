//! Tone and reasoning: the techniques that show in a phrase.

use std::ops::Range;

use assize_record::Technique::{self, *};

use super::{
    findings::Findings,
    model,
    reading::{Hit, Reading, Sentence},
};

/// Each has a section of patterns under its own name, and may have one of hints under `weak` and its name.
const PHRASED: [Technique; 15] = [
    Absolute,
    EmotionalLanguage,
    FearAppeal,
    Urgency,
    PleaToShare,
    BorrowedAuthority,
    FalseCause,
    Conspiracy,
    PersonalAttack,
    StrawMan,
    FalseChoice,
    SlipperySlope,
    Bandwagon,
    HastyGeneralisation,
    Clickbait,
];
/// People use each stock phrase of a language model too, so it takes several.
const STOCK_PHRASES: usize = 3;
/// Fewer words in capitals may be a row of acronyms.
const SHOUTED_WORDS: usize = 3;
/// A longer line is no headline.
const HEADLINE_WORDS: usize = 30;
/// From this probability, clickbait is more than a hint.
const SURE_CLICKBAIT: f32 = 0.99;
/// From this one it is a hint, in English and in Italian. Most texts are no headlines at all, so it is high.
const LIKELY_CLICKBAIT: [f32; 2] = [0.8, 0.9];
/// Below this probability of a sweeping claim, an absolute is only a hint.
const SWEEPING: f32 = 0.3;
const SATIRE_MARKS: [&str; 4] = ["/s", "/j", "/sarcasm", "/sarc"];

pub fn examine(reading: &Reading, findings: &mut Findings) {
    for sentence in &reading.sentences {
        phrases(reading, sentence, findings);
        loaded_words(reading, sentence, findings);
        if let Some(bytes) = shouting(reading.text, sentence) {
            let why = findings.wording.pick(
                "Capitals and exclamation marks raise the volume, and add nothing that can be checked.",
                "Maiuscole e punti esclamativi alzano il volume, senza aggiungere nulla di controllabile.",
            );
            findings.explain(EmotionalLanguage, bytes, false, why.into());
        }
    }
    headline(reading, findings);
    satire(reading, findings);
    let stock: Vec<_> = reading.asserted("stock phrase").collect();
    let several = stock.first().filter(|_| stock.len() >= STOCK_PHRASES).cloned();
    if let Some(bytes) = reading.asserted("machine_written").next().or(several) {
        findings.flag(MachineWritten, bytes, true);
    }
}

fn phrases(reading: &Reading, sentence: &Sentence, findings: &mut Findings) {
    for technique in PHRASED {
        let name = technique.as_str();
        for (section, weak) in [(name, false), (&format!("weak {name}"), true)] {
            for hit in sentence.asserted(section) {
                let is_a_name = sentence.tokens[hit.clone()].iter().all(|token| token.proper && !token.opens);
                if is_a_name || (technique == Absolute && sentence.is_question) {
                    continue;
                }
                let everyday = technique == Absolute && is_everyday(reading, sentence, &hit);
                let bytes = sentence.bytes(&hit);
                // Words that are quoted from someone are that person's technique, and only perhaps the writer's.
                let reported = reading.is_quoted(&bytes) && sentence.has("speech");
                findings.flag(technique, bytes, weak || reported || everyday);
            }
        }
    }
}

fn is_everyday(reading: &Reading, sentence: &Sentence, hit: &Hit) -> bool {
    sentence.find("everyday absolute").contains(hit)
        && model::sweeping(&sentence.tokens, hit, reading.language) < SWEEPING
}

/// One such word is a hint, and two in a sentence are a tone.
fn loaded_words(reading: &Reading, sentence: &Sentence, findings: &mut Findings) {
    let loaded =
        (0..sentence.tokens.len()).filter(|at| model::is_loaded(&sentence.tokens[*at], reading.language));
    let meant = |hit: &Hit| sentence.asserts(hit) && !sentence.is_excepted(EmotionalLanguage.as_str(), hit);
    let found: Vec<_> = loaded.map(|at| at..at + 1).filter(meant).map(|hit| sentence.bytes(&hit)).collect();
    for bytes in &found {
        if !findings.has(&[PersonalAttack, FearAppeal, Conspiracy], bytes) {
            findings.flag(EmotionalLanguage, bytes.clone(), found.len() < 2 || reading.is_quoted(bytes));
        }
    }
}

/// The model reads the first line, if that is short and has no full stop.
fn headline(reading: &Reading, findings: &mut Findings) {
    let start = reading.text.len() - reading.text.trim_start().len();
    let line = reading.text[start..].lines().next().unwrap_or_default().trim_end();
    let bytes = start..start + line.len();
    let sentences = || reading.sentences.iter().take_while(|sentence| sentence.range.start < bytes.end);
    let tokens =
        || sentences().flat_map(|sentence| &sentence.tokens).filter(|token| token.range.end <= bytes.end);
    let is_prose = (line.ends_with('.') && !line.ends_with("..")) || sentences().count() > 2;
    let is_message = reading.links.iter().any(|link| link.start < bytes.end)
        || findings.has(&[MoneyRequest, CredentialRequest, PleaToShare], &bytes);
    if is_prose
        || is_message
        || !(1..=HEADLINE_WORDS).contains(&tokens().filter(|token| !token.proper).count())
    {
        return;
    }
    let is_one_sentence = sentences().count() == 1;
    let probability = model::clickbait(tokens(), reading.language);
    if probability >= LIKELY_CLICKBAIT[reading.language.pick(0, 1)] && !findings.has(&[Clickbait], &bytes) {
        findings.flag(Clickbait, bytes, probability < SURE_CLICKBAIT || !is_one_sentence);
    }
}

/// A run of words in capitals, or the word before several exclamation marks.
fn shouting(text: &str, sentence: &Sentence) -> Option<Range<usize>> {
    let written = |range: &Range<usize>| &text[range.clone()];
    let is_loud = |word: &str| word.chars().all(|c| c.is_uppercase() || matches!(c, '\'' | '’'));
    let exclaims = written(&sentence.range).contains('!');
    let mut runs = sentence.tokens.split(|token| !is_loud(written(&token.range)));
    let loud = runs.find(|run| {
        let words = run.iter().filter(|token| token.word.len() > 1);
        // A heading in capitals opens its sentence, and a row of acronyms has no small words.
        let is_emphasis =
            || run[0].range != sentence.tokens[0].range && words.clone().any(|word| !word.capital);
        words.clone().count() >= SHOUTED_WORDS && (exclaims || is_emphasis())
    });
    if let Some(run) = loud {
        return Some(run[0].range.start..run[run.len() - 1].range.end);
    }
    sentence.tokens.iter().find_map(|token| {
        let after = text[token.range.end..].trim_start_matches(' ');
        let marks = &after[..after.find(|c| !matches!(c, '!' | '?' | '‼')).unwrap_or(after.len())];
        (marks.contains("!!") || marks.contains('‼'))
            .then(|| token.range.start..text.len() - after.len() + marks.len())
    })
}

fn satire(reading: &Reading, findings: &mut Findings) {
    for (section, weak) in [("satire", false), ("weak satire", true)] {
        reading.asserted(section).for_each(|bytes| findings.flag(Satire, bytes, weak));
    }
    let text = reading.text.trim_end();
    if let Some(mark) = text.split_whitespace().next_back().filter(|last| SATIRE_MARKS.contains(last)) {
        findings.flag(Satire, text.len() - mark.len()..text.len(), false);
    }
}

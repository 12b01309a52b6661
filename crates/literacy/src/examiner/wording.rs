//! Tone and reasoning: the techniques that show in a phrase.

use std::ops::Range;

use assize_record::Technique::{self, *};

use super::{
    findings::Findings,
    reading::{Reading, Sentence},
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
const SATIRE_MARKS: [&str; 4] = ["/s", "/j", "/sarcasm", "/sarc"];

pub fn examine(reading: &Reading, findings: &mut Findings) {
    for sentence in &reading.sentences {
        phrases(reading, sentence, findings);
        if let Some(bytes) = shouting(reading.text, sentence) {
            let why = findings.wording.pick(
                "Capitals and exclamation marks raise the volume, and add nothing that can be checked.",
                "Maiuscole e punti esclamativi alzano il volume, senza aggiungere nulla di controllabile.",
            );
            findings.explain(EmotionalLanguage, bytes, false, why.into());
        }
    }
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
                let bytes = sentence.bytes(&hit);
                // Words that are quoted from someone are that person's technique, and only perhaps the writer's.
                let reported = reading.is_quoted(&bytes) && sentence.has("speech");
                findings.flag(technique, bytes, weak || reported);
            }
        }
    }
}

/// A run of words in capitals, or the word before several exclamation marks.
fn shouting(text: &str, sentence: &Sentence) -> Option<Range<usize>> {
    let written = |range: &Range<usize>| &text[range.clone()];
    let is_loud = |word: &str| word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let exclaims = written(&sentence.range).contains('!');
    let mut runs = sentence.tokens.split(|token| !is_loud(written(&token.range)));
    // A headline may be set in capitals throughout, and a list of acronyms has no small words.
    let loud = runs.find(|run| {
        run.len() >= SHOUTED_WORDS
            && (exclaims
                || (run.len() < sentence.tokens.len() && run.iter().filter(|word| !word.capital).count() > 1))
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

//! Holds a model's draft to the kit's rules. A line that breaks one gives way to the local line, and a draft that
//! mostly breaks them is dropped whole.

use std::collections::HashSet;

use assize_literacy::{Context, examine, first_few, holds_address};
use assize_record::Warning;
use assize_text::{
    cosine, detect_language, figures, is_negation, one_line, quotations, sentences, stems, words,
};

use super::ask::Draft;
use crate::{
    Kit, act,
    classify::classify,
    cues::{Cue, Scan},
    manners::{is_neutral, is_open_question, opens_with},
    particulars::names,
    questions::MOST_QUESTIONS,
    score::{lowering, raising},
    sense::Sensed,
    summary::attributed,
};

const MOST_GAPS: usize = 10;
/// The least likeness between a claim and its restatement.
const CLOSE: f32 = 0.5;

struct Vetting<'a> {
    sensed: &'a Sensed,
    /// The words of the claim and of the local kit: all that a line may name.
    known: HashSet<String>,
    kept: usize,
    /// The field of each line that was struck.
    struck: Vec<&'static str>,
}

/// Puts what is sound in the draft into the local `kit`, and says what was not.
pub fn merge(kit: &mut Kit, sensed: &Sensed, draft: Draft, model: String) -> Option<Warning> {
    let tests = kit.tests_to_run.iter();
    let local = tests.flat_map(|test| test.links.iter().map(|link| &link.label).chain([&test.how]));
    let sources = kit.evidence_to_settle.iter().flat_map(|evidence| &evidence.best_sources);
    let known =
        local.chain(sources).chain([&sensed.text]).flat_map(|text| words(text)).map(|word| word.lower);
    let mut vetting = Vetting { sensed, known: known.collect(), kept: 0, struck: Vec::new() };
    let worded = vetting.reword(kit.clone(), draft);
    if vetting.struck.len() > vetting.kept {
        let message = say!(
            sensed,
            "Most of what the language model wrote broke the kit's rules, so the kit is in Assize's own words.",
            "Gran parte del testo del modello linguistico violava le regole del kit, che perciò usa le parole di Assize."
        );
        return Some(Warning::new("KIT_REPLACED", message));
    }
    *kit = Kit { written_by: Some(model), ..worded };
    let fields = first_few(vetting.struck, usize::MAX).join(", ");
    let message = say!(
        sensed,
        "Lines of the language model's that broke the kit's rules gave way to Assize's own, in: {fields}.",
        "Le frasi del modello linguistico che violavano le regole del kit sono state sostituite, in: {fields}."
    );
    (!fields.is_empty()).then(|| Warning::new("KIT_REPAIRED", message))
}

impl Vetting<'_> {
    fn reword(&mut self, mut kit: Kit, draft: Draft) -> Kit {
        let (sensed, language) = (self.sensed, self.sensed.wording);
        let commands = |line: &str| opens_with(Cue::Instruction, line, language);

        let restated = one_line(&draft.restatement);
        if self.count("claim_summary", self.restates(&restated)) {
            kit.claim_summary = attributed(sensed, &restated, restated.ends_with('?'));
        }

        // The local gaps explain the score, so they stay.
        let gaps = self.lines("missing_details", &draft.missing_details, |line| {
            opens_with(Cue::Absence, line, language)
        });
        kit.missing_details = first_few(kit.missing_details.into_iter().chain(gaps), MOST_GAPS);

        for test in &mut kit.tests_to_run {
            let written = draft.tests.iter().find(|written| written.kind == test.kind);
            let lines = written.map(|written| [one_line(&written.test), one_line(&written.how)]);
            let sound = lines.filter(|lines| lines.iter().all(|line| self.is_sound(line) && commands(line)));
            self.count("tests_to_run", sound.is_some());
            if let Some([title, how]) = sound {
                (test.test, test.how) = (title.trim_end_matches('.').to_owned(), how);
            }
        }

        let asked = self.lines("questions_to_ask", &draft.questions, |line| is_open_question(line, language));
        let distinguishing = kit.questions_to_ask.pop();
        let wanted = asked.len().max(kit.questions_to_ask.len()).min(MOST_QUESTIONS - 1);
        // A vague claim keeps its request for particulars, which comes first.
        let pinned: Vec<String> = kit.questions_to_ask.drain(..usize::from(sensed.vague)).collect();
        kit.questions_to_ask = first_few(pinned.into_iter().chain(asked).chain(kit.questions_to_ask), wanted);
        kit.questions_to_ask.extend(distinguishing.filter(|last| !kit.questions_to_ask.contains(last)));

        let supposes =
            |line: &str| line.starts_with(language.pick("If ", "Se ")) && sentences(line).len() == 1;
        let [up, down] = [&draft.would_raise, &draft.would_lower]
            .map(|lines| first_few(self.lines("what_would_change_my_mind", lines, supposes), 2));
        if !up.is_empty() && !down.is_empty() {
            let (up, down) =
                (up.iter().map(|line| raising(sensed, line)), down.iter().map(|line| lowering(sensed, line)));
            kit.what_would_change_my_mind = up.chain(down).collect();
        }

        let teaches = |line: &str| commands(line) && Scan::new(line, language).has(Cue::Checking);
        if let Some(reply) = self.lines("share_safe_summary", &[draft.reply], teaches).pop() {
            kit.share_safe_summary = act::with_reminder(sensed, kit.claim_type, reply);
        }
        kit.next_actions = act::actions(sensed, &classify(sensed), &kit.tests_to_run, &kit.questions_to_ask);
        kit
    }

    fn count(&mut self, field: &'static str, is_kept: bool) -> bool {
        match is_kept {
            true => self.kept += 1,
            false => self.struck.push(field),
        }
        is_kept
    }

    /// The lines that are sound and have the field's own `shape`.
    fn lines(&mut self, field: &'static str, lines: &[String], shape: impl Fn(&str) -> bool) -> Vec<String> {
        let lines = lines.iter().map(|line| one_line(line));
        lines.filter(|line| self.count(field, shape(line) && self.is_sound(line))).collect()
    }

    fn is_sound(&self, line: &str) -> bool {
        let (sensed, language) = (self.sensed, self.sensed.wording);
        let alerts = || examine(line, &Context::new(language, language, sensed.today)).alerts;
        let scan = Scan::new(line, language);
        line.contains(char::is_alphabetic)
            && is_neutral(line, language)
            && detect_language(&crate::manners::own_words(line)).is_none_or(|found| found == language)
            && self.invents_nothing(line)
            // Nobody is to be steered away from a doctor.
            && !(scan.has(Cue::Professional) && scan.words.iter().any(|word| is_negation(&word.lower, language)) && !scan.is_at(Cue::Absence, 0))
            // A line about a dangerous claim repeats its words, so only a new kind of alert tells.
            && alerts().iter().all(|alert| sensed.examination.warns_of(alert.kind))
    }

    /// Whether its addresses, names, figures and quotations are all the claim's or the local kit's.
    fn invents_nothing(&self, line: &str) -> bool {
        let language = self.sensed.wording;
        let is_known = |text: &str| {
            words(text).all(|word| {
                self.known.contains(word.lower.trim_end_matches("'s")) || self.known.contains(&word.lower)
            })
        };
        // A command's capital would pass for part of the name after it.
        let named = sentences(line).into_iter().flat_map(|range| {
            let rest = line[range].split_once(' ').map_or("", |(_, rest)| rest);
            names(&format!("so goes {rest}"), language)
        });
        !holds_address(line)
            && { named }.all(|name| is_known(&name))
            && figures(line, language).into_iter().all(|figure| is_known(&line[figure.range]))
            && quotations(line).into_iter().all(|range| is_known(&line[range]))
    }

    /// Whether it is one sentence that says what the claim says, and no more.
    fn restates(&self, line: &str) -> bool {
        let (sensed, language) = (self.sensed, self.sensed.language);
        let denies = |text: &str| words(text).any(|word| is_negation(&word.lower, language));
        let closest = sensed
            .statements
            .iter()
            .max_by(|a, b| cosine(a, line, language).total_cmp(&cosine(b, line, language)));
        let (scan, own) = (Scan::new(line, language), stems(&sensed.text, language));
        let loaded = [Cue::Verdict, Cue::Judging, Cue::Loaded].into_iter().flat_map(|cue| scan.all(cue));
        sentences(line).len() == 1
            && !line.contains('!')
            && closest
                .is_some_and(|claim| cosine(claim, line, language) >= CLOSE && denies(claim) == denies(line))
            && loaded.flat_map(|range| stems(&line[range], language)).all(|stem| own.contains(&stem))
            && self.invents_nothing(line)
    }
}

//! The parts of a trial, set the same way in a report and in the courtroom.

use assize_record::{Advice, Argument, Ballot, Ending, Fault, Judgement, Rubric, Side, Speaker, Warning};

use crate::{Page, Tone};

impl Page {
    /// A heading after a gap, in the page's language.
    pub fn heading(&mut self, english: &str, italian: &str) -> &mut Self {
        let words = self.pick(english, italian);
        self.gap().line(0, Tone::Strong, words)
    }

    fn spoken_by(&mut self, speaker: &Speaker) -> &mut Self {
        let name = self.words().speaker(speaker);
        self.gap().line(0, Tone::Strong, &name)
    }

    /// The heading of an advocate's turn.
    pub fn turn(&mut self, side: Side, round: u8, closing: bool) -> &mut Self {
        let when = self.words().turn(round, closing);
        let name = side.label(self.language).to_uppercase();
        self.gap().labelled(0, (Tone::of_side(side), &name), (Tone::Quiet, &when))
    }

    /// Who made an argument, how sure they are, and what the court struck.
    pub fn signature(&mut self, argument: &Argument) -> &mut Self {
        self.line(2, Tone::Quiet, &self.words().signature(argument));
        self.struck(&argument.struck)
    }

    fn struck(&mut self, faults: &[Fault]) -> &mut Self {
        match self.words().struck(faults) {
            Some((label, list)) => self.labelled(2, (Tone::Caution, label), (Tone::Quiet, &list)),
            None => self,
        }
    }

    /// An argument's marks.
    pub fn rubric(&mut self, side: Side, rubric: Rubric) -> &mut Self {
        self.line(2, Tone::Quiet, &self.words().rubric(side, rubric))
    }

    /// Where each juror leans, from 0 (false) to 100 (true).
    pub fn leans<'a>(&mut self, leans: impl Iterator<Item = (&'a str, u8)>) -> &mut Self {
        self.heading("The jury leans", "La giuria propende");
        let (left, right) = self.pick(("false", "true"), ("falso", "vero"));
        for (juror, lean) in leans {
            let at = usize::from(lean.min(100)) / 5;
            let scale = format!("{left} {}●{} {right}", "─".repeat(at), "─".repeat(20 - at));
            self.line(2, Tone::Plain, &format!("{scale} · {juror} ({lean})"));
        }
        self
    }

    /// The specialist's word.
    pub fn advice(&mut self, advice: &Advice) -> &mut Self {
        self.spoken_by(&advice.speaker).line(2, Tone::Plain, &advice.text).struck(&advice.struck)
    }

    /// Why the debate ended.
    pub fn ending(&mut self, ending: Ending) -> &mut Self {
        let why = self.words().ending(ending);
        self.gap().line(0, Tone::Strong, why)
    }

    /// A juror's vote and reasons.
    pub fn ballot(&mut self, ballot: &Ballot) -> &mut Self {
        let vote = self.words().vote(ballot);
        self.gap().labelled(
            0,
            (Tone::Strong, &format!("{}:", ballot.juror)),
            (Tone::of_verdict(ballot.verdict), &vote),
        );
        for reason in &ballot.reasons {
            self.line(2, Tone::Plain, reason);
        }
        self.line(2, Tone::Quiet, &self.words().juror(ballot)).struck(&ballot.struck)
    }

    /// The judge's account.
    pub fn judgement(&mut self, judgement: &Judgement) -> &mut Self {
        self.spoken_by(&judgement.speaker).line(2, Tone::Plain, &judgement.summing_up);
        for (label, lines) in self.words().findings(judgement) {
            for line in &lines {
                self.labelled(2, (Tone::Quiet, label), (Tone::Plain, line));
            }
        }
        self.struck(&judgement.struck)
    }

    /// Something that the reader should know.
    pub fn warning(&mut self, warning: &Warning) -> &mut Self {
        self.labelled(0, (Tone::Caution, self.pick("Note:", "Nota:")), (Tone::Plain, &warning.message))
    }
}

//! The parts of a trial, set the same way in a report and in the courtroom.

use assize_record::{
    Advice, Argument, Ballot, Ending, Fault, Judgement, Rubric, SeatKind, Side, Speaker, Warning,
};

use crate::{Page, Tone};

impl Page {
    /// Which kind of seat spoke, so that nobody takes a template for a model's words or the reverse.
    fn seat(&self, seat: SeatKind, model: &str) -> String {
        match seat {
            SeatKind::Local => self.pick("local seat", "seggio locale").to_owned(),
            SeatKind::LanguageModel => {
                format!("{} {model}", self.pick("language model", "modello linguistico"))
            }
        }
    }

    /// A heading after a gap, in the page's language.
    pub fn heading(&mut self, english: &str, italian: &str) -> &mut Self {
        let words = self.pick(english, italian);
        self.gap().line(0, Tone::Strong, words)
    }

    fn spoken_by(&mut self, speaker: &Speaker) -> &mut Self {
        let name = self.speaker(speaker);
        self.gap().line(0, Tone::Strong, &name)
    }

    fn speaker(&self, speaker: &Speaker) -> String {
        format!("{} ({})", speaker.name, self.seat(speaker.seat, &speaker.model))
    }

    /// The heading of an advocate's turn.
    pub fn turn(&mut self, side: Side, round: u8, closing: bool) -> &mut Self {
        let when = match closing {
            true => self.pick("closing statement", "arringa finale").to_owned(),
            false => format!("{} {round}", self.pick("round", "turno")),
        };
        let name = side.label(self.language).to_uppercase();
        self.gap().labelled(0, (Tone::of_side(side), &name), (Tone::Quiet, &when))
    }

    /// Who made an argument, how sure they are, and what the court struck.
    pub fn signature(&mut self, argument: &Argument) -> &mut Self {
        let sure = self.pick("confidence", "fiducia");
        self.line(
            2,
            Tone::Quiet,
            &format!("{} · {sure} {}", self.speaker(&argument.speaker), argument.confidence),
        );
        self.struck(&argument.struck)
    }

    fn struck(&mut self, faults: &[Fault]) -> &mut Self {
        let why = |fault: &Fault| match fault {
            Fault::UnknownExhibit => self.pick("an exhibit that does not exist", "un reperto inesistente"),
            Fault::QuotationNotInRecord => {
                self.pick("a quotation not in the record", "una citazione non agli atti")
            }
            Fault::FigureNotInRecord => {
                self.pick("a figure or date not in the record", "una cifra o una data non agli atti")
            }
            Fault::SourceNotInRecord => self.pick("a source not in the record", "una fonte non agli atti"),
            Fault::Unsupported => self.pick(
                "a sentence that its exhibit does not support",
                "una frase che il reperto non sostiene",
            ),
        };
        let counted =
            Fault::ALL.iter().filter_map(|kind| match faults.iter().filter(|fault| *fault == kind).count() {
                0 => None,
                1 => Some(why(kind).to_owned()),
                times => Some(format!("{} (×{times})", why(kind))),
            });
        let list = counted.collect::<Vec<_>>().join("; ");
        if list.is_empty() {
            self
        } else {
            self.labelled(2, (Tone::Caution, self.pick("Struck:", "Cancellato:")), (Tone::Quiet, &list))
        }
    }

    /// An argument's marks.
    pub fn rubric(&mut self, side: Side, rubric: Rubric) -> &mut Self {
        let Rubric { grounding, logic, accuracy, source_quality, total } = rubric;
        let side = side.label(self.language);
        let marks = self.pick(
            format!("{side} scores {total}: grounding {grounding}, logic {logic}, accuracy {accuracy}, sources {source_quality}"),
            format!("{side}, punteggio {total}: fondatezza {grounding}, logica {logic}, esattezza {accuracy}, fonti {source_quality}"),
        );
        self.line(2, Tone::Quiet, &marks)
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
        let why = match ending {
            Ending::RoundLimit => self.pick(
                "The debate ends: the last round is over.",
                "Il dibattito si chiude: l'ultimo turno è finito.",
            ),
            Ending::Repetition => self.pick(
                "The debate ends: both sides repeat themselves.",
                "Il dibattito si chiude: le parti si ripetono.",
            ),
            Ending::NoNewEvidence => self.pick(
                "The debate ends: neither side has new evidence.",
                "Il dibattito si chiude: nessuno ha nuove prove.",
            ),
            Ending::Concession => self.pick(
                "The debate ends: one side has given up.",
                "Il dibattito si chiude: una parte ha rinunciato.",
            ),
        };
        self.gap().line(0, Tone::Strong, why)
    }

    /// A juror's vote and reasons.
    pub fn ballot(&mut self, ballot: &Ballot) -> &mut Self {
        let vote = format!("{}, {}/100", ballot.verdict.label(self.language), ballot.score);
        self.gap().labelled(
            0,
            (Tone::Strong, &format!("{}:", ballot.juror)),
            (Tone::of_verdict(ballot.verdict), &vote),
        );
        for reason in &ballot.reasons {
            self.line(2, Tone::Plain, reason);
        }
        let facts = [
            Some(match ballot.seat {
                SeatKind::Local => format!("{} {}", self.seat(ballot.seat, ""), ballot.model),
                SeatKind::LanguageModel => self.seat(ballot.seat, &ballot.model),
            }),
            ballot.dissent.as_ref().map(|_| self.pick("dissents", "dissente").to_owned()),
            ballot
                .set_aside
                .then(|| self.pick("counted as an abstention", "contato come astensione").to_owned()),
        ];
        self.line(2, Tone::Quiet, &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
            .struck(&ballot.struck)
    }

    /// The judge's account.
    pub fn judgement(&mut self, judgement: &Judgement) -> &mut Self {
        self.spoken_by(&judgement.speaker).line(2, Tone::Plain, &judgement.summing_up);
        let ratings: Vec<String> = judgement
            .ratings
            .iter()
            .map(|r| format!("{} {}/100", r.side.label(self.language), r.score))
            .collect();
        let sections: [(&str, &[String]); 5] = [
            (self.pick("Agreed:", "Pacifico:"), &judgement.agreed_facts),
            (self.pick("Disputed:", "Contestato:"), &judgement.disputed_points),
            (self.pick("Dissent:", "Dissenso:"), &judgement.dissent),
            (self.pick("Advocates:", "Avvocati:"), &[ratings.join(", ")]),
            (self.pick("Would change it:", "Lo cambierebbe:"), std::slice::from_ref(&judgement.would_change)),
        ];
        for (label, lines) in sections {
            for line in lines.iter().filter(|line| !line.is_empty()) {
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

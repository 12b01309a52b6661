//! The words for arguments, ballots and the judge's account.

use assize_record::{Argument, Ballot, Ending, Fault, Judgement, Rubric, SeatKind, Side, Speaker};

use super::{Words, joined};

impl Words {
    /// Which kind of seat spoke, so that nobody takes a template for a model's words or the reverse.
    pub fn seat(&self, seat: SeatKind, model: &str) -> String {
        match seat {
            SeatKind::Local => self.pick("local seat", "seggio locale").to_owned(),
            SeatKind::LanguageModel => {
                format!("{} {model}", self.pick("language model", "modello linguistico"))
            }
        }
    }

    /// A speaker's name and seat.
    pub fn speaker(&self, speaker: &Speaker) -> String {
        format!("{} ({})", speaker.name, self.seat(speaker.seat, &speaker.model))
    }

    /// When an advocate spoke.
    pub fn turn(&self, round: u8, closing: bool) -> String {
        match closing {
            true => self.pick("closing statement", "arringa finale").to_owned(),
            false => format!("{} {round}", self.pick("round", "turno")),
        }
    }

    /// Who made an argument, and how sure they are.
    pub fn signature(&self, argument: &Argument) -> String {
        let sure = self.pick("confidence", "fiducia");
        format!("{} · {sure} {}", self.speaker(&argument.speaker), argument.confidence)
    }

    /// A label, and what the court struck, if anything.
    pub fn struck(&self, faults: &[Fault]) -> Option<(&'static str, String)> {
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
        (!list.is_empty()).then(|| (self.pick("Struck:", "Cancellato:"), list))
    }

    /// An argument's marks.
    pub fn rubric(&self, side: Side, rubric: Rubric) -> String {
        let Rubric { grounding, logic, accuracy, source_quality, total } = rubric;
        let side = side.label(self.language);
        self.pick(
            format!("{side} scores {total}: grounding {grounding}, logic {logic}, accuracy {accuracy}, sources {source_quality}"),
            format!("{side}, punteggio {total}: fondatezza {grounding}, logica {logic}, esattezza {accuracy}, fonti {source_quality}"),
        )
    }

    /// Why a debate ended.
    pub fn ending(&self, ending: Ending) -> &'static str {
        match ending {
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
        }
    }

    /// A juror's finding and score.
    pub fn vote(&self, ballot: &Ballot) -> String {
        format!("{}, {}/100", ballot.verdict.label(self.language), ballot.score)
    }

    /// What filled a juror's seat, and how the court took its ballot.
    pub fn juror(&self, ballot: &Ballot) -> String {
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
        joined(facts)
    }

    /// The judge's points under their labels, leaving out those with none.
    pub fn findings(&self, judgement: &Judgement) -> Vec<(&'static str, Vec<String>)> {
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
        let said = |lines: &[String]| Vec::from_iter(lines.iter().filter(|line| !line.is_empty()).cloned());
        let filled = sections.into_iter().map(|(label, lines)| (label, said(lines)));
        filled.filter(|(_, lines)| !lines.is_empty()).collect()
    }
}

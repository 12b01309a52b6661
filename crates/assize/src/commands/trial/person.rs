//! Asks the person for their turns. An empty line, or the end of the input, passes.

use assize_record::{Guess, Intervention, InterventionKind, Prediction, Side, Sureness};
use assize_render::Tone;
use tokio::{
    io::{AsyncBufReadExt, BufReader, Stdin},
    sync::Mutex,
};

use super::stage::Screen;

/// An answer: its key, its words in English and Italian, and what it means.
type Choice<T> = (char, &'static str, &'static str, T);

pub struct Person {
    screen: Screen,
    input: Mutex<BufReader<Stdin>>,
}

impl Person {
    pub fn new(screen: Screen) -> Self {
        Self { screen, input: Mutex::new(BufReader::new(tokio::io::stdin())) }
    }

    pub async fn intervention(&self) -> Intervention {
        use InterventionKind::{Evidence, Objection, Pass, Question};
        let language = self.screen.language;
        let kinds = [
            ('1', "ask", "domanda", Question),
            ('2', "object", "obiezione", Objection),
            ('3', "evidence", "prova", Evidence),
            ('4', "pass", "passa", Pass),
        ];
        let turn = async {
            let kind = self
                .choose(language.pick("Your turn (Enter passes):", "Tocca a te (Invio per passare):"), &kinds)
                .await?;
            let sides = [
                ('1', "prosecution", "accusa", Side::Prosecution),
                ('2', "defence", "difesa", Side::Defence),
            ];
            let (to, ask) = match kind {
                Pass => return None,
                Evidence => (
                    None,
                    language.pick("Paste the evidence, on one line:", "Incolla la prova, su una riga:"),
                ),
                Question | Objection => {
                    let to = self
                        .choose(
                            language.pick("To whom (Enter for both)?", "A chi (Invio per entrambe)?"),
                            &sides,
                        )
                        .await;
                    (to, language.pick("Your words:", "Le tue parole:"))
                }
            };
            Some(Intervention { kind, to, text: self.ask(ask, "").await?, after_round: 0 })
        };
        turn.await.unwrap_or_else(Intervention::pass)
    }

    pub async fn prediction(&self) -> Option<Prediction> {
        let language = self.screen.language;
        let guesses = [('1', "real", "vera", Guess::Real), ('2', "fake", "falsa", Guess::Fake)];
        let ask = language.pick(
            "Before the jury votes, call it (Enter skips):",
            "Prima del voto, la tua previsione (Invio per saltare):",
        );
        let verdict = self.choose(ask, &guesses).await?;
        let levels = [
            ('1', "low", "poco", Sureness::Low),
            ('2', "medium", "abbastanza", Sureness::Medium),
            ('3', "high", "molto", Sureness::High),
        ];
        let confidence =
            self.choose(language.pick("How sure are you?", "Quanto ne sei sicuro?"), &levels).await;
        Some(Prediction { verdict, confidence: confidence.unwrap_or(Sureness::Medium) })
    }

    /// Takes a choice by its number, or by the start of its word.
    async fn choose<T: Copy>(&self, question: &str, choices: &[Choice<T>]) -> Option<T> {
        let word = |(_, english, italian, _): &Choice<T>| self.screen.language.pick(*english, *italian);
        let menu: Vec<String> =
            choices.iter().map(|choice| format!("[{}] {}", choice.0, word(choice))).collect();
        let mut question = question;
        loop {
            let answer = self.ask(question, &menu.join(" ")).await?.to_lowercase();
            let fits: Vec<_> = choices
                .iter()
                .filter(|choice| answer == choice.0.to_string() || word(choice).starts_with(&answer))
                .collect();
            if let [choice] = fits[..] {
                return Some(choice.3);
            }
            question =
                self.screen.language.pick("Type one of these, or Enter:", "Scrivi una di queste, o Invio:");
        }
    }

    async fn ask(&self, question: &str, menu: &str) -> Option<String> {
        let console = &self.screen.console;
        let mut page = console.aside(self.screen.language);
        console.tell(format_args!(
            "{}> ",
            page.gap().labelled(0, (Tone::Strong, question), (Tone::Plain, menu))
        ));
        let mut line = Vec::new();
        if self.input.lock().await.read_until(b'\n', &mut line).await.ok()? == 0 {
            console.tell("\n");
        }
        Some(String::from_utf8_lossy(&line).trim().to_owned()).filter(|answer| !answer.is_empty())
    }
}

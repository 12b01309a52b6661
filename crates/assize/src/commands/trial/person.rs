//! Asks the person for their turns. An empty line, or the end of the input, passes.

use std::{io::IsTerminal, time::Duration};

use assize_record::{Guess, Intervention, InterventionKind, Prediction, Side, Sureness};
use assize_render::Tone;
use tokio::{
    io::{AsyncBufReadExt, BufReader, Stdin},
    sync::Mutex,
};

use super::stage::Screen;

/// Input that comes within this time was pasted, or typed ahead.
const AT_ONCE: Duration = Duration::from_millis(50);

/// An answer: its key, its words in English and Italian, and what it means.
type Choice<T> = (char, &'static str, &'static str, T);

pub struct Person {
    screen: Screen,
    input: Mutex<BufReader<Stdin>>,
    /// In a pipe every answer is one line, and all of them are there at once.
    at_keyboard: bool,
}

impl Person {
    pub fn new(screen: Screen) -> Self {
        let input = Mutex::new(BufReader::new(tokio::io::stdin()));
        Self { screen, input, at_keyboard: std::io::stdin().is_terminal() }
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
        self.skip_impatience().await;
        let turn = async {
            let kind = self
                .choose(language.pick("Your turn (Enter passes):", "Tocca a te (Invio per passare):"), &kinds)
                .await?;
            let sides = [
                ('1', "prosecution", "accusa", Side::Prosecution),
                ('2', "defence", "difesa", Side::Defence),
            ];
            let (to, text) = match kind {
                Pass => return None,
                Evidence => (None, self.evidence().await?),
                Question | Objection => {
                    let whom = language.pick("To whom (Enter for both)?", "A chi (Invio per entrambe)?");
                    let to = self.choose(whom, &sides).await;
                    (to, self.ask(language.pick("Your words:", "Le tue parole:"), "").await?)
                }
            };
            Some(Intervention { kind, to, text, after_round: 0 })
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
        self.skip_impatience().await;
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

    /// A pasted text may hold many lines, and none of them must answer a later question.
    async fn evidence(&self) -> Option<String> {
        let language = self.screen.language;
        if !self.at_keyboard {
            return self.ask(language.pick("The evidence, on one line:", "La prova, su una riga:"), "").await;
        }
        let how = language.pick(
            "Paste the evidence, and end with an empty line:",
            "Incolla la prova, e chiudi con una riga vuota:",
        );
        let mut text = self.ask(how, "").await?;
        while let Some(line) = self.line().await {
            if line.is_empty() && self.waiting().await.is_none() {
                break;
            }
            text = format!("{text}\n{line}");
        }
        Some(text)
    }

    /// Enter, pressed while the advocates spoke, must not cost the person their turn.
    async fn skip_impatience(&self) {
        while self.at_keyboard && matches!(self.waiting().await, Some(b'\n' | b'\r')) {
            self.line().await;
        }
    }

    /// The first byte of input that is there already.
    async fn waiting(&self) -> Option<u8> {
        let mut input = self.input.lock().await;
        tokio::time::timeout(AT_ONCE, input.fill_buf()).await.ok()?.ok()?.first().copied()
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
        let answer = self.line().await;
        // Only a terminal echoes the end of the line.
        if answer.is_none() || !self.at_keyboard {
            console.tell("\n");
        }
        answer.filter(|answer| !answer.is_empty())
    }

    /// The next line, trimmed, unless the input has ended.
    async fn line(&self) -> Option<String> {
        let mut line = Vec::new();
        let length = self.input.lock().await.read_until(b'\n', &mut line).await.ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    }
}

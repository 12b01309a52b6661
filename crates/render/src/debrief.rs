//! What a case teaches: the alerts above the verdict, the flags on the wording, and the debrief.

use assize_record::{Alert, AlertKind, Debrief, Flag, Technique};
use assize_text::clip;

use crate::{Page, Tone};

/// A longer text is not repeated with its marks. The list quotes what was flagged.
const LONGEST_MARKED: usize = 600;
/// The flags that are listed. The JSON has the others.
const FLAGS_SHOWN: usize = 8;
const GRAVE: [Technique; 8] = [
    Technique::LookAlikeLink,
    Technique::CredentialRequest,
    Technique::MoneyRequest,
    Technique::Impersonation,
    Technique::MiracleCure,
    Technique::ImpossibleDate,
    Technique::OldNews,
    Technique::Satire,
];

impl Page {
    /// Warnings of a scam or of dangerous health advice, each followed by a gap.
    pub fn alerts(&mut self, alerts: &[Alert]) -> &mut Self {
        for alert in alerts {
            let label = match alert.kind {
                AlertKind::Scam => self.pick("SCAM WARNING:", "RISCHIO TRUFFA:"),
                AlertKind::Health => self.pick("HEALTH WARNING:", "RISCHIO SALUTE:"),
            };
            self.labelled(0, (Tone::Bad, label), (Tone::Strong, &alert.message)).gap();
        }
        self
    }

    /// A text with its flagged words in brackets, and why each matters. With no flag, nothing.
    pub fn flags(&mut self, text: &str, flags: &[Flag]) -> &mut Self {
        if flags.is_empty() {
            return self;
        }
        self.heading(
            "The wording, which proves nothing either way",
            "Le parole usate, che da sole non provano nulla",
        );
        if let Some(marked) = marked(text, flags) {
            self.line(2, Tone::Plain, &marked).gap();
        }
        // Each technique is shown once before any is shown twice, and hints come last. What can be shown to be
        // wrong, or can cost the reader most, comes before matters of tone.
        let mut listed: Vec<(usize, &Flag)> = flags.iter().enumerate().collect();
        listed.sort_by_cached_key(|(at, flag)| {
            (
                flags[..*at].iter().any(|earlier| earlier.technique == flag.technique),
                flag.weak,
                !GRAVE.contains(&flag.technique),
            )
        });
        listed.truncate(FLAGS_SHOWN);
        listed.sort_by_key(|(at, _)| *at);
        for (_, flag) in listed {
            let (tone, hint) = match flag.weak {
                true => (Tone::Quiet, self.pick(" (a hint)", " (un indizio)")),
                false => (Tone::Caution, ""),
            };
            let (name, words) = (flag.technique.name(self.language), clip(&flag.text, 60));
            let words = self.language.quoted(&words);
            self.labelled(2, (tone, &format!("{name}{hint}:")), (Tone::Plain, &words));
            self.line(4, Tone::Quiet, &flag.why);
        }
        if let more @ 1.. = flags.len().saturating_sub(FLAGS_SHOWN) {
            let rest =
                self.pick(format!("{more} more in --json."), format!("Ne trovi ancora {more} con --json."));
            self.line(2, Tone::Quiet, &rest);
        }
        self
    }

    /// The debrief: the first few lines of each part, or with `whole` all of it.
    pub fn debrief(&mut self, debrief: &Debrief, whole: bool) -> &mut Self {
        let most = |few: usize| if whole { usize::MAX } else { few };
        self.gap();
        let noticed = debrief.noticed.iter().take(most(3)).map(|clue| ("-".to_owned(), clue.text.clone()));
        self.part("You could have noticed", "Si poteva notare", noticed);
        let techniques = debrief.techniques.iter();
        if whole {
            let explained =
                techniques.map(|used| ("-".to_owned(), format!("{}: {}", used.name, used.explanation)));
            self.part("Techniques used", "Tecniche usate", explained);
        } else if !debrief.techniques.is_empty() {
            let names: Vec<&str> = techniques.map(|used| used.name.as_str()).collect();
            let label = self.pick("Techniques:", "Tecniche:");
            self.labelled(2, (Tone::Quiet, label), (Tone::Quiet, &names.join(" · ")));
        }
        self.part("Signs of reliability", "Segni di affidabilità", dashed(&debrief.reliability, most(2)));
        let decided =
            debrief.decided_by.iter().take(most(3)).map(|by| (by.exhibit.to_string(), by.why.clone()));
        self.part("What decided it", "Che cosa ha deciso", decided);
        self.part("Your call", "La tua previsione", dashed(&debrief.predictions, usize::MAX));
        self.part("Next time", "La prossima volta", dashed(&debrief.next_time, most(2)));
        if let Some(model) = &debrief.written_by {
            let credit = self
                .pick("Written in part by the language model", "Scritto in parte dal modello linguistico");
            self.line(2, Tone::Quiet, &format!("{credit} {model}."));
        }
        if !debrief.reply.is_empty() {
            self.heading("A reply to send back", "Una risposta da inviare").line(
                2,
                Tone::Plain,
                &debrief.reply,
            );
        }
        self
    }

    fn part(&mut self, english: &str, italian: &str, items: impl Iterator<Item = (String, String)>) {
        for (place, (label, text)) in items.enumerate() {
            if place == 0 {
                let heading = self.pick(english, italian);
                self.line(0, Tone::Strong, heading);
            }
            self.labelled(2, (Tone::Quiet, &label), (Tone::Plain, &text));
        }
    }
}

fn dashed(lines: &[String], most: usize) -> impl Iterator<Item = (String, String)> {
    lines.iter().take(most).map(|line| ("-".to_owned(), line.clone()))
}

/// The text with brackets round its firmly flagged words, if it is short and has any.
fn marked(text: &str, flags: &[Flag]) -> Option<String> {
    let length = text.chars().count();
    // A missing source is in no words, and a flag on the whole text would hide the others.
    let is_mark = |flag: &&Flag| {
        !flag.weak && flag.technique != Technique::MissingSource && flag.text.trim() != text.trim()
    };
    let spans: Vec<_> = flags.iter().filter(is_mark).map(|flag| flag.span.start..flag.span.end).collect();
    if length > LONGEST_MARKED || spans.is_empty() {
        return None;
    }
    let (mut marked, mut inside) = (String::new(), false);
    for (at, c) in text.chars().enumerate() {
        let flagged = spans.iter().any(|span| span.contains(&at));
        if flagged != inside {
            marked.push(if flagged { '[' } else { ']' });
        }
        marked.push(c);
        inside = flagged;
    }
    marked.extend(inside.then_some(']'));
    Some(marked)
}

#[cfg(test)]
mod tests {
    use assize_record::{Clue, Language, Span};

    use super::*;

    fn flag(text: &str, words: &str, technique: Technique) -> Flag {
        let at = text.find(words).unwrap();
        let span = Span::from_bytes(text, at..at + words.len());
        Flag { technique, span, text: words.into(), why: "It hurries you.".into(), weak: false }
    }

    #[test]
    fn marks_fall_on_code_points_and_overlapping_ones_join() {
        let text = "🚨 Però URGENT: share it now";
        let flags = [
            flag(text, "URGENT", Technique::Urgency),
            flag(text, "share it", Technique::PleaToShare),
            flag(text, "it now", Technique::Urgency),
        ];
        assert_eq!(marked(text, &flags).unwrap(), "🚨 Però [URGENT]: [share it now]");
        assert_eq!(marked(text, &[flag(text, text, Technique::Clickbait)]), None);
    }

    #[test]
    fn a_look_alike_link_is_listed_however_many_flags_come_before_it() {
        use Technique::*;
        let text = "now paypa1.top";
        let tone = [Urgency, PleaToShare, Clickbait, Absolute, FearAppeal, Conspiracy, Bandwagon, StrawMan];
        let mut flags = tone.map(|technique| flag(text, "now", technique)).to_vec();
        flags.push(flag(text, "paypa1.top", LookAlikeLink));
        let mut page = Page::new(None, Language::EN);
        page.flags(text, &flags);
        assert!(page.to_string().contains("“paypa1.top”"));
    }

    #[test]
    fn no_control_code_of_a_message_reaches_the_terminal() {
        let text = "now\u{1b}]0;owned\u{7}\u{1b}[2J\u{202e} go";
        let debrief = Debrief {
            noticed: vec![Clue { text: text.into(), span: None }],
            reply: text.into(),
            written_by: Some(text.into()),
            ..Debrief::default()
        };
        let mut page = Page::new(Some(60), Language::EN);
        page.alerts(&[Alert { kind: AlertKind::Scam, message: text.into() }])
            .flags(text, &[flag(text, "now\u{1b}", Technique::Urgency)])
            .debrief(&debrief, true);
        let shown = page.to_string();
        assert!(
            ["\u{1b}]", "\u{1b}[2J", "\u{7}", "\u{202e}"].iter().all(|code| !shown.contains(code)),
            "{shown:?}"
        );
        assert!(shown.contains("A reply to send back") && !shown.contains("Next time"));
    }
}

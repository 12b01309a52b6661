//! The marks of a scam, and which of them together call for an alert.
//!
//! Honest messages ask for money, and honest firms write about accounts. A scam joins a hook (a prize, a scare, a
//! borrowed identity) to something that the reader must do. A report about scams has the same words in another voice.
//! Rules decide the known pairings, and a fitted model the short messages that they leave.

use std::ops::Range;

use assize_record::{AlertKind, Language, Technique};

use super::{findings::Findings, links::Link, model, reading::Reading};

/// Marks count together when they stand within this many sentences.
const REACH: usize = 8;

/// What the model weighs besides words and marks.
const THEMES: [&str; 9] =
    ["payment", "access", "channel", "pretext", "gain", "condition", "deadline", "standing", "routine"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Mark {
    /// Asks to be told a code or a password, which nobody honest does.
    Handover,
    Details,
    Money,
    /// A way of paying that cannot be undone or traced.
    Untraceable,
    Windfall,
    /// Any talk of something free or of earnings, which honest advertising has too.
    Lure,
    /// Asks to carry on in a private chat.
    Aside,
    /// Trouble with the reader's account, parcel, device or family.
    Trouble,
    Institution,
    Relative,
    NewNumber,
    Secrecy,
    /// Any amount of money.
    Sum,
    Threat,
    Hurry,
    /// Tells the reader to click, call, reply or install.
    Step,
    UnknownLink,
    /// Comes with an [`UnknownLink`] whose address is of a throwaway kind.
    ShadyLink,
    KnownLink,
    LookAlike,
}

use Mark::*;

const SECTIONS: [(&str, Mark); 16] = [
    ("handover", Handover),
    ("details", Details),
    ("money", Money),
    ("untraceable", Untraceable),
    ("windfall", Windfall),
    ("lure", Lure),
    ("aside", Aside),
    ("trouble", Trouble),
    ("institution", Institution),
    ("relative", Relative),
    ("new number", NewNumber),
    ("secrecy", Secrecy),
    ("sum", Sum),
    ("threat", Threat),
    ("hurry", Hurry),
    ("step", Step),
];

struct Seen {
    mark: Mark,
    sentence: usize,
    bytes: Range<usize>,
}

pub fn examine(reading: &Reading, links: &[Link], findings: &mut Findings) {
    let seen = marks(reading, links);
    let mut windows =
        (0..seen.len()).filter(|&at| at == 0 || seen[at - 1].sentence < seen[at].sentence).map(|at| {
            &seen[at..at + seen[at..].partition_point(|later| later.sentence < seen[at].sentence + REACH)]
        });
    let scam =
        windows.find(|window| is_scam(window)).or_else(|| resembles_scams(reading, &seen).then_some(&seen));
    for Seen { mark, bytes, .. } in scam.unwrap_or(&seen) {
        let technique = match (mark, scam.is_some()) {
            (Handover | Details, _) => Technique::CredentialRequest,
            (Money, _) => Technique::MoneyRequest,
            (Windfall, _) | (Lure, true) => Technique::TooGoodToBeTrue,
            (Institution | NewNumber, true) => Technique::Impersonation,
            (Threat | Trouble, true) => Technique::FearAppeal,
            (Hurry, true) => Technique::Urgency,
            _ => continue,
        };
        findings.flag(technique, bytes.clone(), scam.is_none());
    }
    if let Some(scam) = scam {
        findings.alert(AlertKind::Scam, message(scam, findings.wording));
    }
}

/// The marks that are aimed at the reader, in the order of the sentences.
fn marks(reading: &Reading, links: &[Link]) -> Vec<Seen> {
    // Who asks "is this a scam?" reports nothing, and needs the warning most.
    let reports: Vec<bool> = reading
        .sentences
        .iter()
        .map(|one| !one.is_question && !one.asserted("scam report").is_empty())
        .collect();
    let (is_report, mut seen) = (reports.contains(&true), Vec::new());
    for (number, sentence) in reading.sentences.iter().enumerate() {
        if reports[number] || (is_report && sentence.has("retelling")) {
            continue;
        }
        let phrases = SECTIONS.iter().flat_map(|&(section, mark)| {
            sentence.asserted(section).into_iter().map(move |hit| (mark, sentence.bytes(&hit)))
        });
        let from = links.partition_point(|link| link.bytes.start < sentence.range.start);
        let here = links[from..].iter().take_while(|link| link.bytes.start < sentence.range.end);
        let linked = here.flat_map(|link| {
            let marks: &[Mark] = match () {
                () if link.is_look_alike => &[LookAlike],
                () if link.is_known => &[KnownLink],
                () if link.is_shady => &[UnknownLink, ShadyLink],
                () => &[UnknownLink],
            };
            marks.iter().map(|mark| (*mark, link.bytes.clone()))
        });
        let aimed = phrases.chain(linked).filter(|(_, bytes)| !(is_report && reading.is_quoted(bytes)));
        seen.extend(aimed.map(|(mark, bytes)| Seen { mark, sentence: number, bytes }));
    }
    seen
}

/// What the model reads of a text, if it would be asked.
pub fn features(reading: &Reading, links: &[Link]) -> Option<Vec<String>> {
    for_the_model(reading, &marks(reading, links))
}

/// A message must speak to its reader, and give them a way to come to harm.
fn for_the_model(reading: &Reading, seen: &[Seen]) -> Option<Vec<String>> {
    let touches = |theme: &str| reading.asserted(theme).next().is_some();
    let has_way = || {
        let asks = any(seen, &[Details, Money, Step, Aside, UnknownLink]);
        asks || ((reading.has("reader") || reading.has("request"))
            && ["payment", "access", "channel"].into_iter().any(touches))
    };
    let is_safe = any(seen, &[KnownLink]) && !any(seen, &[UnknownLink, LookAlike]);
    (model::is_message(reading) && !is_safe && has_way() && !touches("scam report")).then(|| {
        model::of_message(reading, &THEMES, seen.iter().map(|one| format!("<{:?}>", one.mark)).collect())
    })
}

/// For hooks that no pattern knows.
fn resembles_scams(reading: &Reading, seen: &[Seen]) -> bool {
    for_the_model(reading, seen).is_some_and(|features| model::is_scam(&features))
}

fn any(seen: &[Seen], marks: &[Mark]) -> bool {
    seen.iter().any(|one| marks.contains(&one.mark))
}

fn is_scam(seen: &[Seen]) -> bool {
    let has = |marks: &[Mark]| any(seen, marks);
    if has(&[Handover]) || (has(&[Money]) && has(&[Untraceable, Secrecy])) {
        return true;
    }
    // A message that leads only to the firm's own site gains a swindler nothing.
    if has(&[KnownLink]) && !has(&[UnknownLink, LookAlike]) {
        return false;
    }
    let (asks, presses) = (has(&[Details, Money]), has(&[Threat, Hurry]));
    let steers = has(&[Step, Aside, UnknownLink]);
    let hooks = [
        (LookAlike, asks || presses || has(&[Step, Trouble, Windfall, Lure, Institution, Sum])),
        (ShadyLink, asks || has(&[Threat, Institution, Lure]) || (has(&[Sum]) && has(&[Step]))),
        (Trouble, asks || steers),
        (Windfall, asks || steers),
        (Lure, has(&[Details]) || (has(&[Money]) && has(&[Aside, Hurry]))),
        (Aside, has(&[Lure])),
        (NewNumber, asks || (has(&[Relative]) && has(&[Step, Aside, Hurry]))),
        (Institution, (asks && (presses || steers)) || (has(&[Sum, Lure]) && has(&[Step]))),
        (Details, has(&[Threat]) || (presses && has(&[UnknownLink]))),
        (Threat, (has(&[UnknownLink]) && has(&[Money, Step])) || (has(&[Sum]) && has(&[Money]))),
        (Secrecy, has(&[Sum]) && has(&[Hurry, Relative])),
    ];
    hooks.iter().any(|&(hook, completed)| completed && has(&[hook]))
}

fn message(seen: &[Seen], wording: Language) -> String {
    let signs: [(&[Mark], &str, &str); 8] = [
        (&[Handover, Details], "asks for codes or personal details", "chiede codici o dati personali"),
        (&[Money], "asks for money", "chiede denaro"),
        (&[LookAlike], "has a link that imitates a known site", "contiene un link che imita un sito noto"),
        (&[Windfall, Lure], "promises a prize or easy money", "promette un premio o guadagni facili"),
        (
            &[NewNumber],
            "says it is someone you know on a new number",
            "dice di essere un conoscente con un nuovo numero",
        ),
        (&[Trouble, Threat], "alarms you with a problem", "ti allarma con un problema"),
        (&[Hurry], "hurries you", "ti mette fretta"),
        (
            &[Step, Aside, UnknownLink],
            "steers you to its own link or number",
            "ti indirizza a un suo link o numero",
        ),
    ];
    let shown = signs.iter().filter(|(marks, ..)| any(seen, marks)).take(3);
    let mut shown: Vec<&str> = shown.map(|&(_, english, italian)| wording.pick(english, italian)).collect();
    let last =
        shown.pop().unwrap_or(wording.pick("is worded as known scams are", "è scritto come le truffe note"));
    let listed = match shown.is_empty() {
        true => last.to_owned(),
        false => format!("{} {} {last}", shown.join(", "), wording.pick("and", "e")),
    };
    wording.pick(
        format!(
            "This message has the marks of a scam: it {listed}. Do not pay, reply or open its links. Reach the person \
             or company by a number or site that you already know. If you have paid or given a code, call your bank now."
        ),
        format!(
            "Questo messaggio ha i segni di una truffa: {listed}. Non pagare, non rispondere e non aprire i link. \
             Contatta la persona o l'azienda a un numero o su un sito che conosci già. Se hai pagato o dato un codice, \
             chiama subito la banca."
        ),
    )
}

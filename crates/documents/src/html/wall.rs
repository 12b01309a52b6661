//! Pages that stand in front of the one that was wanted.
//!
//! An article may be about cookies or passwords, so a wall is known by words that speak to the visitor, and
//! only where such sentences make up much of a short text.

use std::sync::LazyLock;

use assize_record::Error;
use assize_text::pattern;
use dom_query::Document;
use regex::Regex;

use super::{
    clutter::Role,
    metadata::title_tag,
    outline::{Block, Outline},
    tree::named,
};

/// A longer text is more than a wall, in bytes.
const MAX_WALL: usize = 8000;
/// Under a wall's title, or beside a field for a password, a shorter text is the wall's own.
const MAX_NOTICE: usize = 600;

const NOTICE_WORDS: [&str; 11] = [
    "cookie",
    "consen",
    "privacy",
    "personali",
    " ads",
    "you ",
    "your ",
    "accett",
    " tuo ",
    " tue ",
    "puoi ",
];

#[derive(Debug, Clone, Copy)]
pub(super) enum Wall {
    Block,
    Consent,
    SignIn,
    Script,
    Fault,
}

/// Each wall, with its usual titles and its usual sentences.
const SIGNS: [(Wall, &str, &str); 5] = [
    (
        Wall::Block,
        "just a moment|attention required|access (?:to this page has been )?denied|are you a (?:ro)?bot|\
         (?:human|bot) verification|security check|pardon our interruption|robot check|captcha|accesso negato|\
         request (?:blocked|rejected)|one more step|(?:sorry, )?you have been blocked",
        "(?:verif|confirm|prov|make sure)[a-z]* (?:that )?you(?: are|'re) (?:a |not a )?(?:human|robot|bot)|\
         checking (?:your browser|if the site connection)|security of your connection|ray id|incident id|\
         unusual (?:traffic|activity) from your|you(?: have been|'ve been| were) blocked|your (?:request|access|ip)[a-z ]* blocked|\
         complete the (?:security check|captcha)|you (?:do not|don't) have permission to access|press (?:&|and) hold|\
         think you were a bot|this website is using a security service|requested url was rejected|\
         not available in your (?:country|region)|non (?:sei|essere) un robot|(?:sei|essere) un essere umano",
    ),
    (
        Wall::Consent,
        "before you continue|prima di continuare|cookie (?:consent|notice|settings)|we value your privacy|\
         your privacy(?: choices)?|consent",
        "\\b(?:we|our partners|this (?:web)?site)\\b[^.]{0,60}\\b(?:uses?|stores?)\\b[^.]{0,60}cookies|\
         (?:accept|reject|allow|manage) (?:all|cookies)\\b(?:[^ a-z]|$| cookies)|our (?:use of cookies|cookie policy)|\
         we (?:value|care about|respect) your privacy|(?:cookie|privacy) (?:settings|preferences)|your consent|\
         we and our (?:[0-9]+ )?partners|if you (?:choose|click|select)[^.]{0,12}(?:accept|reject)|\
         (?:utilizziamo|usiamo|questo sito|nostri partner)[^.]{0,80}cookie|(?:accetta|rifiuta) (?:tutt[oi]|i cookie)|\
         cookies help us|you (?:agree|consent) to[^.]{0,60}cookies|by (?:clicking|continuing)[^.]{0,80}you agree|\
         il tuo consenso|acconsenti|wir verwenden cookies|nous utilisons des cookies|utilizamos cookies",
    ),
    (
        Wall::SignIn,
        "(?:please )?(?:sign|log) ?(?:in|on)(?: or sign up| required| to [a-z]+(?: account)?| to your account)?|accedi|\
         subscribe to (?:read|continue)",
        "(?:sign|log) ?(?:in|up)\\b[^.]{0,40} to (?:continue|read|see|view|access|your account)|\
         (?:subscribe|register)[^.]{0,30} to (?:continue|read|keep reading|unlock)|forgot(?:ten)? (?:your )?password|\
         you (?:must|need to) (?:be )?(?:log|sign)|already (?:a subscriber|have an account)|don't have an account|\
         this (?:article|content|story) is (?:only |reserved |available |exclusive )*(?:for|to) (?:our )?(?:subscribers|members)|\
         (?:accedi|abbonati|registrati)[^.]{0,30} per (?:continuare|leggere|vedere)|password dimenticata|\
         riservato agli abbonati|sei già abbonato",
    ),
    (
        Wall::Script,
        "loading|redirecting|javascript (?:is )?(?:required|disabled|not available)",
        "(?:enable|turn on|activate) (?:javascript|js\\b)|javascript (?:is|must be) (?:required|disabled|enabled|not available)|\
         (?:site|app|page) (?:requires|needs) javascript|without javascript enabled|^(?:loading|caricamento|please wait)[.… ]*$|\
         (?:abilita|attiva)(?:re)? (?:il )?javascript|your browser is (?:not|no longer) supported",
    ),
    (
        Wall::Fault,
        "(?:(?:http )?errore? )?(?:[45][0-9][0-9]:? ?)?(?:errore?|(?:page |file )?not found|forbidden|unauthorized|bad gateway|\
         service (?:temporarily )?unavailable|internal server error|too many requests|gateway time-?out|pagina non trovata)|\
         (?:errore? )?(?:40[134]|410|429|50[0234])",
        "page (?:that )?you(?: are|'re| were)? (?:looking for|requested)|requested (?:url|page|resource)[^.]{0,60}not (?:be )?found|\
         (?:this|that) page (?:does not|doesn't|no longer) exists?|(?:can't|cannot|couldn't|could not) find (?:that|this|the) page|\
         ^(?:404 )?(?:page )?not found|pagina (?:che stai cercando|richiesta|non trovata)",
    ),
];

static PATTERNS: LazyLock<[(Wall, Regex, Regex); 5]> = LazyLock::new(|| {
    SIGNS.map(|(wall, titles, sentences)| {
        (wall, pattern(&format!("^(?:{titles})[.!?… ]*$")), pattern(&sentences.replace("\\b", "(?-u:\\b)")))
    })
});

/// The wall that the page is, given the main `text` that was found in it.
pub(super) fn check(
    document: &Document,
    outline: &Outline,
    title: Option<&str>,
    text: &str,
) -> Result<(), Wall> {
    if text.len() > MAX_WALL {
        return Ok(());
    }
    let title = format!("{} | {}", title.unwrap_or_default(), title_tag(document).unwrap_or_default());
    let (text, title) = (folded(text), folded(&title));
    let sentences: Vec<_> = text.split('\n').flat_map(|line| line.split_inclusive(". ")).collect();
    let own = || sentences.iter().filter(|sentence| !is_reported(sentence));
    let has_password =
        named(document, "input").any(|input| input.attr("type").is_some_and(|kind| &*kind == "password"));
    let mut best = None;
    for (wall, titles, signs) in PATTERNS.iter() {
        let size: usize =
            own().filter(|sentence| signs.is_match(sentence)).map(|sentence| sentence.len()).sum();
        let is_titled = title
            .split(['|', '·', '•', '–', '—'])
            .flat_map(|part| part.split(" - "))
            .any(|part| titles.is_match(part.trim()));
        let is_hinted = is_titled || (has_password && matches!(wall, Wall::SignIn) && size > 0);
        if size * 5 > text.len() * 2
            || (is_hinted && text.len() <= MAX_NOTICE)
            || (is_titled && size * 10 > text.len())
        {
            best = best.filter(|&(_, most)| most >= size).or(Some((*wall, size)));
        }
    }
    if let Some((wall, _)) = best {
        return Err(wall);
    }
    let has_sentence = text.contains(['.', '!', '。']) || text.len() > 100;
    if has_password && !has_sentence {
        return Err(Wall::SignIn);
    }
    if !has_sentence
        && outline.elements.iter().any(|found| found.role == Role::Consent && !found.blocks.is_empty())
    {
        return Err(Wall::Consent);
    }
    if text.is_empty() && named(document, "script").next().is_some() { Err(Wall::Script) } else { Ok(()) }
}

static PAYWALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "^(?:please )?(?:subscribe|register|(?:sign|log) ?(?:in|up)|create an?)[^.]{0,40} to \
         (?:(?:continue|keep) reading|read the (?:full|rest))|\
         ^to (?:continue|keep) reading[^.]{0,30}(?:subscribe|register|(?:sign|log) ?(?:in|up))|\
         ^(?:abbonati|accedi|registrati)[^.]{0,30} per (?:continuare a leggere|continuare la lettura|leggere (?:tutto|l'articolo))",
    )
});

/// The block at which the story breaks off, and only an offer to subscribe follows.
pub(super) fn paywall(blocks: &[&Block]) -> Option<usize> {
    let mut offer = 0;
    let last = blocks.iter().enumerate().rev().take_while(|(_, block)| {
        offer += block.text.len();
        offer <= MAX_NOTICE
    });
    last.filter(|(_, block)| PAYWALL.is_match(&folded(&block.text))).map(|(at, _)| at).last()
}

/// Whether a paragraph asks the visitor for consent to cookies.
pub(super) fn is_notice(text: &str) -> bool {
    if text.len() > MAX_NOTICE || !text.contains("ookie") {
        return false;
    }
    let text = folded(text);
    let asks =
        |(wall, _, signs): &(Wall, Regex, Regex)| matches!(wall, Wall::Consent) && signs.is_match(&text);
    !is_reported(&text) && PATTERNS.iter().any(asks)
}

/// Whether a text has a sentence, and is not the rest of a notice about cookies.
pub(super) fn is_apart_from_notice(text: &str) -> bool {
    let is_about = |text: String| NOTICE_WORDS.iter().any(|word| text.contains(word));
    text.len() > MAX_WALL || (text.contains(['.', '。']) && !is_about(folded(text)))
}

/// What someone is quoted as saying is not said to the visitor.
fn is_reported(text: &str) -> bool {
    [" said", " says", " ha detto", "“", "«"].iter().any(|mark| text.contains(mark))
}

fn folded(text: &str) -> String {
    text.to_lowercase().replace('’', "'")
}

impl Wall {
    pub fn error(self, name: &str) -> Error {
        let what = match self {
            Self::Block => "a page that blocks automatic readers",
            Self::Consent => "a notice that asks for consent to cookies",
            Self::SignIn => "a page that asks the reader to sign in or subscribe",
            Self::Script => "a page that shows its text only with JavaScript",
            Self::Fault => "an error page",
        };
        Error::validation(format!(
            "{name} is {what}, and the article is not in it. Open the article in a browser, then paste its text \
             or save the page and give that."
        ))
    }
}

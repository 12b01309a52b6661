//! The first phase: what the claim says, what it leaves out, and what in its wording calls for care.

use assize_literacy::{Context, examine, is_about_health, search_words};
use assize_record::{
    AlertKind, Claim, Error, ErrorCode, Examination, Flag, Language, Matter, Nature, Result, SignKind, Span,
    Technique, Topic,
};
use assize_text::{clip, is_negation, is_stop_word, one_line, quotations};
use jiff::civil::Date;

use crate::{
    RedFlag, Request,
    cues::{Cue, Scan},
    gaps::{Gap, gaps},
    language,
    particulars::{Particulars, anonymous, defused, link_mark, without_addresses},
    summary::summary,
};

/// Why no evidence could settle a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unsettleable {
    Future,
    Opinion,
    Private,
    Unobservable,
}

#[derive(Debug, Clone)]
pub struct Sensed {
    pub request: Request,
    /// The language of the claim.
    pub language: Language,
    /// The language of the kit.
    pub wording: Language,
    pub today: Date,
    /// The claim on one line, without its addresses.
    pub text: String,
    /// The same with a stand-in for each name.
    pub anonymous: String,
    /// Its statements without their wrapping, in order. Never empty.
    pub statements: Vec<String>,
    /// The fields of its statements, whoever they name.
    pub topics: Vec<Topic>,
    pub particulars: Particulars,
    /// The words to search for.
    pub query: String,
    pub examination: Examination,
    pub about_health: bool,
    pub vague: bool,
    pub unsettleable: Option<Unsettleable>,
    pub summary: String,
    pub gaps: Vec<Gap>,
    pub red_flags: Vec<RedFlag>,
}

pub fn sense(request: &Request, language: Language, today: Date) -> Result<Sensed> {
    let wording = language::wording(request, language);
    let text = without_addresses(&request.claim_text, "");
    if !text.contains(char::is_alphabetic) {
        let message = "No claim can be found in this text. Write in words what the post or the page claims.";
        return Err(Error::new(ErrorCode::Processing, message));
    }
    let mut context = Context::new(language, wording, today);
    (context.origin, context.published) = (request.origin.clone(), request.published);
    let mut examination = examine(&request.claim_text, &context);
    note_missing_source(&mut examination, request, wording);

    let anonymous = anonymous(&text, language);
    let mark = link_mark(language);
    let stated = outermost(claims(&without_addresses(&request.claim_text, mark), language)?);
    let nameless = claims(&anonymous, language)?;
    let statements: Vec<String> = stated.iter().map(|claim| claim.text.clone()).collect();
    let particulars = Particulars::of(&request.claim_text, &stated, language);
    let main = stated.iter().rev().max_by(|a, b| a.priority.total_cmp(&b.priority));
    let main = main.map_or(text.clone(), |claim| claim.text.replace(mark, ""));
    let query = query(&main, language, &examination, &particulars);

    let scan = Scan::new(&anonymous, language);
    let is_scam = examination.warns_of(AlertKind::Scam);
    let mut sensed = Sensed {
        request: request.clone(),
        language,
        wording,
        today,
        query: clip(if query.is_empty() { &text } else { &query }, 80),
        about_health: is_about_health(&text, language) || examination.warns_of(AlertKind::Health),
        vague: !is_scam && is_vague(&scan, &particulars, language),
        unsettleable: unsettleable(&scan, &nameless, &particulars).filter(|_| !is_scam),
        topics: nameless.iter().map(|claim| claim.topic).collect(),
        text,
        anonymous,
        statements,
        particulars,
        examination,
        summary: String::new(),
        gaps: Vec::new(),
        red_flags: Vec::new(),
    };
    sensed.summary = summary(&sensed, &stated);
    sensed.gaps = gaps(&sensed);
    sensed.red_flags = red_flags(&sensed);
    Ok(sensed)
}

/// The examiner passes over a few words that name no source. Here they are known to be a claim.
fn note_missing_source(examination: &mut Examination, request: &Request, wording: Language) {
    if !is_sourced(examination)
        && !examination.has(Technique::MissingSource)
        && !examination.warns_of(AlertKind::Scam)
    {
        let why = wording.pick(
            "With no source to open, you cannot see what the claim rests on.",
            "Senza una fonte da aprire non puoi vedere su che cosa si basa.",
        );
        let (technique, text) = (Technique::MissingSource, &request.claim_text);
        // A page has a publisher, who may be the source.
        let (span, weak) = (Span::whole(text), request.origin.is_some());
        examination.flags.push(Flag { technique, span, text: text.to_owned(), why: why.to_owned(), weak });
    }
}

pub fn is_sourced(examination: &Examination) -> bool {
    examination.signs.iter().any(|sign| matches!(sign.kind, SignKind::NamedSource | SignKind::PrimaryLink))
}

fn claims(text: &str, language: Language) -> Result<Vec<Claim>> {
    Ok(match assize_intake::read_claims(text, language)?.matter {
        Matter::Claims(claims) => claims,
        Matter::Question(_) => Vec::new(),
    })
}

/// A quotation is read both as said and as a claim of its own, and a kit is about the first.
fn outermost(mut claims: Vec<Claim>) -> Vec<Claim> {
    claims.dedup_by(|later, earlier| {
        later.span.end <= earlier.span.end && !quotations(&earlier.text).is_empty()
    });
    claims
}

/// Words for the subject, which find what is known of it and not only the claim again.
fn query(
    statement: &str,
    language: Language,
    examination: &Examination,
    particulars: &Particulars,
) -> String {
    let scan = Scan::new(statement, language);
    // In "…, says Dr Hale" the speaker is not the subject.
    let mut sayings = scan.all(Cue::Saying).into_iter();
    let tail =
        sayings.find(|saying| statement[..saying.start].ends_with(", ") && particulars.quotation.is_none());
    let subject = &statement[..tail.map_or(statement.len(), |saying| saying.start)];
    let framing = [Cue::Saying, Cue::Causal, Cue::Picture, Cue::RelativeTime, Cue::Loaded, Cue::Filler];
    let framing = framing.into_iter().flat_map(|cue| scan.all(cue)).map(|range| &statement[range]);
    let numeric = particulars.dates.iter().filter(|date| date.contains(['/', '.', '-']));
    let without: Vec<&str> =
        framing.chain(particulars.figures.iter().chain(numeric).map(String::as_str)).collect();
    let spare = search_words(subject, language, &examination.flags, &without.join(" "));
    if spare.contains(' ') { spare } else { search_words(statement, language, &examination.flags, "") }
}

/// Whether it has too few words of substance to look anything up.
fn is_vague(scan: &Scan, particulars: &Particulars, language: Language) -> bool {
    let is_empty = |at: usize| {
        let word = &scan.words[at].lower;
        is_stop_word(word, language) || is_negation(word, language) || scan.is_at(Cue::Vague, at)
    };
    (0..scan.words.len()).filter(|&at| !is_empty(at)).count() < 2 && particulars.quotation.is_none()
}

fn unsettleable(scan: &Scan, claims: &[Claim], particulars: &Particulars) -> Option<Unsettleable> {
    // Whether somebody said it can be settled, whatever they said.
    if particulars.quotation.is_some() || scan.has(Cue::Saying) && !scan.has(Cue::Anecdote) {
        return None;
    }
    if scan.has(Cue::Unobservable) && claims.len() == 1 {
        return Some(Unsettleable::Unobservable);
    }
    let reason = |claim: &Claim| match claim.nature {
        Nature::Fact => None,
        Nature::Opinion => Some(Unsettleable::Opinion),
        Nature::Prediction => Some(Unsettleable::Future),
        Nature::Hearsay => Some(Unsettleable::Private),
    };
    claims.iter().map(reason).collect::<Option<Vec<_>>>()?.first().copied()
}

/// One for each technique, the firm ones first.
fn red_flags(sensed: &Sensed) -> Vec<RedFlag> {
    let mut flags: Vec<&Flag> = sensed.examination.flags.iter().collect();
    flags.sort_by_key(|flag| flag.weak);
    let mut found: Vec<RedFlag> = Vec::new();
    for flag in &flags {
        if found.iter().any(|earlier| earlier.technique == flag.technique) {
            continue;
        }
        let (name, uses) = (flag.technique.name(sensed.wording), flags.iter());
        let uses =
            uses.filter(|other| other.technique == flag.technique).map(|same| sensed.quote(&same.text));
        let seen = match flag.technique {
            Technique::MissingSource => name.to_owned(),
            _ => format!("{name}: {}", assize_literacy::first_few(uses, 3).join(", ")),
        };
        found.push(RedFlag {
            flag: seen,
            why_it_matters: defused(&flag.why),
            technique: flag.technique,
            span: flag.span,
            weak: flag.weak,
        });
    }
    found
}

impl Sensed {
    pub fn scan(&self) -> Scan<'_> {
        Scan::new(&self.anonymous, self.language)
    }

    /// The first firm use of a technique.
    pub fn flag(&self, technique: Technique) -> Option<&Flag> {
        self.examination.flags.iter().find(|flag| flag.technique == technique && !flag.weak)
    }

    pub fn has_sign(&self, kind: SignKind) -> bool {
        self.examination.signs.iter().any(|sign| sign.kind == kind)
    }

    pub fn is_scam(&self) -> bool {
        self.examination.warns_of(AlertKind::Scam)
    }

    pub fn is_dangerous(&self) -> bool {
        self.examination.warns_of(AlertKind::Health)
    }

    /// The claim's own words, cut to length, harmless, and in quotation marks.
    pub fn quote(&self, words: &str) -> String {
        let words = one_line(&defused(words).replace(['"', '“', '”', '«', '»', '„'], ""));
        let words = clip(words.trim_end_matches(['.', ',', ';', ':']), 90);
        say!(self, "“{words}”", "«{words}»")
    }

    /// Several of them, as a list in a sentence.
    pub fn quote_all(&self, items: &[String]) -> String {
        self.list(&items.iter().map(|item| self.quote(item)).collect::<Vec<_>>())
    }

    pub fn list(&self, items: &[String]) -> String {
        match items.split_last() {
            Some((last, [])) => last.clone(),
            Some((last, rest)) => format!("{} {} {last}", rest.join(", "), self.wording.pick("and", "e")),
            None => String::new(),
        }
    }
}

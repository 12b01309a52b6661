//! Checks what a seat says against the record, a sentence at a time, and strikes what is not there.

use std::{collections::BTreeSet, sync::LazyLock};

use assize_record::{Exhibit, ExhibitId, Fault, Language, MoveKind, SeatKind};
use assize_text::{figures, is_stop_word, months, one_line, pattern, quotations};
use regex::Regex;

use crate::{Point, PublicRecord};

/// The longest argument. The court stops a speaker at the last whole sentence within it.
pub const MAX_WORDS: usize = 300;

/// Under this entailment, a sentence does not follow from the exhibits that it cites.
const LEAST_SUPPORT: f32 = 0.3;

static EXHIBIT_ID: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:\bE|\b(?i:exhibit|reperto)\s+#?)([0-9]{1,6})\b"));
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:https?://|www\.|doi:\s*)[^\s)\]>,;]+|\b[a-z0-9-]+\.(?:com|org|net|gov|edu|int|it|eu)\b",
    )
});
/// Numbers that describe the trial and not the world: "tier 4", "three sources".
static COURT_FIGURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:tiers?|livell[oi]|rounds?|turn[oi])[ -][1-5]\b|\b(?:[0-9]|three|four|five|six|tre|quattro|cinque|sei) (?:\w+ )?(?:sources?|origins?|exhibits?|jurors?|ballots?|rounds?|points?|reasons?|font[ei]|origin[ei]|repert[oi]|giurat[oi]|vot[oi]|punt[oi]|ragion[ei])\b",
    )
});
/// A name given as the source of something.
static AUTHORITY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:\b(?i:according to|(?:study|studies|report|research|survey|data|paper|article|analysis)(?: conducted| published)? (?:by|from|in)|published (?:in|by)|reported by|secondo|(?:studio|rapporto|ricerca|dati) (?:di|del|della|dello|dell')|pubblicat[oai] (?:su|da|sul|sulla)) ?(?:(?:the|a|an|il|la|lo|i) |l')?|\b(?:Dr|Prof|Professor|Dott)\.? )(\p{Lu}[\p{L}-]{2,})",
    )
});

/// A name that is made to say something: "Reuters reported that".
static WITNESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(\p{Lu}[\p{L}-]{2,}) (?:(?:has|have|also|\w+ly|ha|hanno) )*(?:says?|said|state[sd]?|report(?:s|ed)?|confirm(?:s|ed)?|found|wrote|writes|conclude[sd]|(?:afferm|conferm|riport)(?:a|ano|ato)|scrive|scritto|riferisce) (?:that|che)\b",
    )
});
/// Capitalised words that name a part of the trial, or nobody.
const NO_NAME: &str = "exhibit exhibits evidence record sources claim prosecution prosecutor defence defense counsel \
    nothing nobody none neither reperto reperti accusa difesa nessuno nulla niente entrambi entrambe";

/// The exhibit ids that a text names, each once, in order.
pub fn cited_ids(text: &str) -> Vec<ExhibitId> {
    let mut seen = BTreeSet::new();
    let ids = EXHIBIT_ID.captures_iter(text).filter_map(|found| found[1].parse().ok().map(ExhibitId));
    ids.filter(|id| seen.insert(*id)).collect()
}

/// What one seat may rely on: the claim, the exhibits that it can see and the person's words.
#[derive(Debug, Clone)]
pub struct Vetting {
    ids: BTreeSet<ExhibitId>,
    /// `None` for a local seat, whose words are templates filled from the record.
    known: Option<Known>,
}

#[derive(Debug, Clone)]
struct Known {
    language: Language,
    text: String,
    /// As `text`, with what the advocates have said: they may be quoted, but prove no figure.
    quotable: String,
    figures: Vec<f64>,
    months: Vec<u8>,
}

/// A speech after vetting.
pub(crate) struct Vetted {
    pub points: Vec<Point>,
    pub struck: Vec<Fault>,
}

impl Vetted {
    pub fn lines(&self) -> Vec<String> {
        self.points.iter().map(|point| point.text.clone()).collect()
    }

    pub fn text(&self) -> String {
        self.lines().join(" ")
    }

    pub fn cites(&self) -> Vec<ExhibitId> {
        let mut seen = BTreeSet::new();
        self.points.iter().flat_map(|point| &point.cites).copied().filter(|id| seen.insert(*id)).collect()
    }
}

impl Vetting {
    /// For a seat that sees `record`, and `held` besides.
    pub fn new(record: &PublicRecord, held: &[Exhibit], seat: SeatKind) -> Self {
        let exhibits: Vec<&Exhibit> = record.exhibits.iter().chain(held).collect();
        let known = (seat == SeatKind::LanguageModel).then(|| Known::new(record, &exhibits));
        Self { ids: exhibits.iter().map(|exhibit| exhibit.id).collect(), known }
    }

    /// Why the court would strike this point, if it would.
    pub fn fault(&self, point: &Point) -> Option<Fault> {
        let unknown = |point: &Point| point.cites.iter().any(|id| !self.ids.contains(id));
        let Some(known) = &self.known else { return unknown(point).then_some(Fault::UnknownExhibit) };
        if unknown(point) || unknown(&self.point(point.kind, &point.text)) {
            return Some(Fault::UnknownExhibit);
        }
        let unsupported = point.support.is_some_and(|support| support < LEAST_SUPPORT);
        known.fault(&point.text).or(unsupported.then_some(Fault::Unsupported))
    }

    /// A sentence as a point, citing the ids in it. An id-like word that a source uses is no citation.
    pub fn point(&self, kind: MoveKind, text: &str) -> Point {
        let mut point = Point::new(kind, text);
        point.cites.retain(|id| {
            self.ids.contains(id) || !self.known.as_ref().is_some_and(|k| k.has(&id.to_string()))
        });
        point
    }

    pub(crate) fn speech(&self, points: &[Point]) -> Vetted {
        let mut vetted = Vetted { points: Vec::new(), struck: Vec::new() };
        let mut words = 0;
        for point in points.iter().filter(|point| !point.text.trim().is_empty()) {
            if let Some(fault) = self.fault(point) {
                vetted.struck.push(fault);
                continue;
            }
            words += point.text.split_whitespace().count();
            if words > MAX_WORDS {
                break;
            }
            vetted.points.push(Point { text: one_line(&point.text), ..point.clone() });
        }
        vetted
    }
}

impl Known {
    fn new(record: &PublicRecord, exhibits: &[&Exhibit]) -> Self {
        let mut parts = vec![(record.claim.text.clone(), record.claim.language)];
        parts.extend(record.interventions.iter().map(|turn| (turn.text.clone(), record.language)));
        for Exhibit { quote, lead_in, source, .. } in exhibits {
            let passage = format!("{} {quote}", lead_in.as_deref().unwrap_or_default());
            let date = source.date.map(|date| date.strftime("%-d %B %Y, %Y %m %d").to_string());
            let labels = [Some(source.title.clone()), source.publisher.clone(), source.url.clone(), date];
            parts.extend(labels.into_iter().flatten().chain([passage]).map(|part| (part, source.language)));
        }
        let text = parts.iter().map(|(part, _)| folded(part)).collect::<Vec<_>>().join("|");
        let argued = record.transcript.iter().map(|argument| folded(&argument.text));
        Self {
            language: record.language,
            quotable: argued.chain([text.clone()]).collect::<Vec<_>>().join("|"),
            figures: parts
                .iter()
                .flat_map(|(part, language)| figures(part, *language))
                .map(|f| f.value)
                .collect(),
            months: parts.iter().flat_map(|(part, _)| months(part)).collect(),
            text,
        }
    }

    fn has(&self, text: &str) -> bool {
        self.text.contains(&folded(text))
    }

    fn fault(&self, text: &str) -> Option<Fault> {
        // A quotation that was left open runs to the end.
        let closed = format!("{text}”»");
        let quoted = quotations(&closed).into_iter().map(|range| closed[range].replace("...", "…"));
        let misquoted = |quote: String| {
            quote
                .split(['…', '[', ']'])
                .any(|part| !self.quotable.contains(&folded(&EXHIBIT_ID.replace_all(part, ""))))
        };
        if quoted.into_iter().any(misquoted) {
            return Some(Fault::QuotationNotInRecord);
        }
        let prose = EXHIBIT_ID.replace_all(text, "_");
        let addresses = ADDRESS.find_iter(&prose).map(|address| address.as_str().to_owned());
        let names = AUTHORITY.captures_iter(&prose).chain(WITNESS.captures_iter(&prose));
        let names = names.map(|found| found[1].to_owned());
        let of_the_court = |name: &str| {
            let name = name.to_lowercase();
            NO_NAME.split(' ').any(|word| word == name) || is_stop_word(&name, self.language)
        };
        if addresses.chain(names).any(|name| !self.has(&name) && !of_the_court(&name)) {
            return Some(Fault::SourceNotInRecord);
        }
        let prose = ADDRESS.replace_all(&prose, " ");
        let prose = COURT_FIGURE.replace_all(&prose, " ");
        let unknown =
            |value: f64| !self.figures.iter().any(|known| (known - value).abs() <= known.abs() * 1e-9);
        // A figure copied from a source keeps that source's way of writing thousands and decimals.
        let invented = figures(&prose, self.language)
            .into_iter()
            .any(|f| unknown(f.value) && !self.has(&prose[f.range]));
        (invented || months(&prose).iter().any(|month| !self.months.contains(month)))
            .then_some(Fault::FigureNotInRecord)
    }
}

/// The words of a text in lower case with a space on each side, so that only whole words match.
fn folded(text: &str) -> String {
    let lower = text.to_lowercase();
    let mut out = String::from(" ");
    let mut chars = lower.chars().peekable();
    while let Some(c) = chars.next() {
        let in_number = matches!(c, '.' | ',')
            && out.ends_with(|last: char| last.is_ascii_digit())
            && chars.peek().is_some_and(char::is_ascii_digit);
        if c.is_alphanumeric() || in_number {
            out.push(c);
        } else if !out.ends_with(' ') {
            out.push(' ');
        }
    }
    if !out.ends_with(' ') {
        out.push(' ');
    }
    out
}

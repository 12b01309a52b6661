//! Checks a case file against itself, with no network and no model.
//!
//! It reads plain JSON and not a `Report`, so that a field made invalid, or one added, is named like any other.

use std::collections::{BTreeMap, BTreeSet};

use assize_record::{Error, Result, Span, named_enum, sha256_hex};
use assize_text::clip;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    SIGNATURE, check_format, json, refuse_newer,
    seal::{self, Seal},
};

named_enum! {
    /// The check that failed.
    ProblemKind {
        /// An exhibit's words are not where it says in its source.
        Quotation = "quotation",
        /// A source's text is not the one that was hashed.
        Hash = "hash",
        /// A cited source's text is not in the file.
        MissingSource = "missing_source",
        /// A part is not as it was signed.
        Altered = "altered",
        Added = "added",
        Removed = "removed",
        /// The signature is missing or invalid, or is not by the key that was asked for.
        Signature = "signature",
    }
}

/// One thing that is wrong with a case file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// The check that failed.
    pub kind: ProblemKind,
    /// The part concerned, such as `exhibit E2` or `claim C1: verdict`.
    pub part: String,
    /// What is wrong with it.
    pub message: String,
}

/// What the audit of a case file found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Audit {
    /// Whether there is no problem.
    pub intact: bool,
    /// The public key that made the signature, if the signature is genuine. Anybody can make a key.
    pub signer: Option<String>,
    /// How many quotations were checked.
    pub quotations: usize,
    /// How many sources were hashed.
    pub sources: usize,
    /// Quotations and hashes first, and then the signature.
    pub problems: Vec<Problem>,
}

/// Checks every quotation, every hash and the signature. It fails only for what is no case file, or a newer one.
pub fn audit(file: &[u8]) -> Result<Audit> {
    let json::Parsed { value: mut file, doubled } = json::parse(file)?;
    let signature = file.as_object_mut().and_then(|fields| fields.shift_remove(SIGNATURE));
    // A newer format may be sealed in another way, and would seem to have been altered.
    refuse_newer(&file)?;
    if signature.is_none() {
        check_format(&file)?;
        if file.get("report").is_none() {
            let cause = "it is a report without its sources' text, so there is nothing to check it against";
            return Err(Error::validation(format!("{cause}; a case file is written by --save")));
        }
    }
    let mut audit = Audit { intact: true, signer: None, quotations: 0, sources: 0, problems: Vec::new() };
    audit.check_evidence(&file);
    audit.check_signature(&file, signature);
    if let Some(name) = doubled {
        audit.note(ProblemKind::Added, &name, "This field stands twice, and only the second was checked.");
    }
    Ok(audit)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Audit {
    /// Also fails the audit unless this public key made the signature.
    pub fn require_signer(&mut self, key: &str) {
        if self.signer.as_ref().is_some_and(|signer| !signer.eq_ignore_ascii_case(key)) {
            self.note(ProblemKind::Signature, SIGNATURE, &format!("It is by another key than {key}."));
        }
    }

    fn note(&mut self, kind: ProblemKind, part: &str, message: &str) {
        self.intact = false;
        // A part that failed a check of its own is not named again for differing from what was signed.
        if kind != ProblemKind::Altered || self.problems.iter().all(|problem| problem.part != part) {
            self.problems.push(Problem { kind, part: part.to_owned(), message: message.to_owned() });
        }
    }

    fn check_evidence(&mut self, file: &Value) {
        let sources = items(&file["sources"]);
        for source in sources {
            self.sources += 1;
            if source["sha256"] != sha256_hex(text(&source["text"])) {
                let part = format!("source {}", text(&source["id"]));
                self.note(ProblemKind::Hash, &part, "Its text does not match its hash.");
            }
        }
        let report = &file["report"];
        for holder in items(&report["claims"]).iter().chain([report]) {
            items(&holder["exhibits"]).iter().for_each(|exhibit| self.check_exhibit(exhibit, sources));
        }
    }

    fn check_exhibit(&mut self, exhibit: &Value, sources: &[Value]) {
        self.quotations += 1;
        let (part, cited) = (format!("exhibit {}", text(&exhibit["id"])), &exhibit["source"]);
        let id = text(&cited["id"]);
        let versions = sources.iter().filter(|source| source["id"] == id);
        let Some(source) = versions.max_by_key(|source| source["sha256"] == cited["sha256"]) else {
            let message = format!("The text of its source, {id}, is not in the file.");
            return self.note(ProblemKind::MissingSource, &part, &message);
        };
        if source["sha256"] != cited["sha256"] {
            self.note(
                ProblemKind::Hash,
                &part,
                &format!("It cites another text of {id} than the file holds."),
            );
        }
        let (whole, quote) = (text(&source["text"]), text(&exhibit["quote"]));
        let found = Span::deserialize(&exhibit["span"]).ok().and_then(|span| span.of(whole));
        let message = match found {
            None => format!("Its span lies outside the text of {id}."),
            Some(found) if found != quote => {
                let (quote, found) = difference(quote, found);
                format!("It quotes “{quote}”, where {id} has “{found}”.")
            }
            Some(_) if !whole.contains(text(&exhibit["lead_in"])) => format!("Its lead-in is not in {id}."),
            Some(_) => return,
        };
        self.note(ProblemKind::Quotation, &part, &message);
    }

    fn check_signature(&mut self, file: &Value, signature: Option<Value>) {
        let Some(signature) = signature else {
            return self.note(
                ProblemKind::Signature,
                SIGNATURE,
                "There is none, so anything may have been altered.",
            );
        };
        let Some(seal) = Seal::deserialize(signature).ok().filter(Seal::is_genuine) else {
            let message = "It is not valid: it was altered, or the key that it names did not make it.";
            return self.note(ProblemKind::Signature, SIGNATURE, message);
        };
        if seal.sha256 != seal::hash(file) {
            self.compare(&seal.parts, &seal::parts(file));
        }
        self.signer = Some(seal.public_key);
    }

    fn compare(&mut self, signed: &BTreeMap<String, String>, found: &BTreeMap<String, String>) {
        if signed == found {
            let message = "It is not as it was signed: its claims, exhibits or sources were moved.";
            return self.note(ProblemKind::Altered, "file", message);
        }
        let mut named = BTreeSet::new();
        for part in signed.keys().chain(found.keys()) {
            let (kind, lacking, message) = match (signed.get(part), found.get(part)) {
                (then, now) if then == now => continue,
                (None, _) => (ProblemKind::Added, Some(signed), "It was added after signing."),
                (_, None) => (ProblemKind::Removed, Some(found), "It was removed after signing."),
                _ => (ProblemKind::Altered, None, "It was altered after signing."),
            };
            // A claim that came or went is named once, and not field by field.
            let whole = part.split_once(": ").map(|(whole, _)| whole);
            let is_lacking =
                |whole: &&str| lacking.is_some_and(|parts| !parts.contains_key(&format!("{whole}: id")));
            let part = whole.filter(|whole| whole.starts_with("claim ")).filter(is_lacking).unwrap_or(part);
            if named.insert(part) {
                self.note(kind, part, message);
            }
        }
    }
}

/// Two texts from just before where they part.
fn difference(one: &str, other: &str) -> (String, String) {
    let skipped = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count().saturating_sub(60);
    let rest = |text: &str| {
        let mark = if skipped > 0 { "…" } else { "" };
        format!("{mark}{}", clip(&text.chars().skip(skipped).collect::<String>(), 160))
    };
    (rest(one), rest(other))
}

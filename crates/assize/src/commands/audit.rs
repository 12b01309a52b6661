//! `assize audit`: whether a case file is as it was signed.

use std::path::PathBuf;

use assize_export::{Audit, Key};
use assize_record::Result;
use assize_render::{Page, Tone};
use serde::Serialize;

use super::report::SavedFile;
use crate::{Exit, app::App};

#[derive(Debug, clap::Args)]
pub struct AuditArgs {
    /// A case file, as --save writes it, or a reviewer's signed decision, or - for standard input
    file: PathBuf,
    /// Also fail unless this public key made the signature
    #[arg(long, value_name = "HEX", value_parser = public_key)]
    key: Option<String>,
}

fn public_key(text: &str) -> Result<String, &'static str> {
    let key = text.trim().to_ascii_lowercase();
    let is_key = key.len() == 64 && key.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_key.then_some(key).ok_or("a public key is 64 hexadecimal digits, as `assize audit` prints it")
}

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    audit: Audit,
    signed_here: bool,
}

pub fn run(app: &App, args: &AuditArgs) -> Result<Exit> {
    let mut audit = SavedFile::read(&args.file)?.parsed(assize_export::audit)?;
    if let Some(key) = &args.key {
        audit.require_signer(key);
    }
    // An audit needs no key of one's own.
    let own = app.config.data_dir().and_then(|folder| Key::existing(&folder)).ok().flatten();
    let signed_here = own.is_some_and(|own| Some(own.public()) == audit.signer);
    let outcome = Outcome { audit, signed_here };
    app.console.result(&outcome, |page| tell(page, &outcome, args.key.is_some()))?;
    Ok(if outcome.audit.intact { Exit::Done } else { Exit::PartlyFailed })
}

fn tell(page: &mut Page, Outcome { audit, signed_here }: &Outcome, key_given: bool) {
    let (label, finding) = match audit.intact {
        true if audit.quotations == 0 => ((Tone::Good, "INTACT:"), "nothing was altered after signing."),
        true => (
            (Tone::Good, "INTACT:"),
            "every quotation is in its source, and nothing was altered after signing.",
        ),
        false => ((Tone::Bad, "FAILED:"), "this file cannot be relied on."),
    };
    page.labelled(0, label, (Tone::Strong, finding));
    for problem in &audit.problems {
        page.labelled(2, (Tone::Caution, &format!("{}:", problem.part)), (Tone::Plain, &problem.message));
    }
    let counts = format!("Quotations checked: {} · sources hashed: {}", audit.quotations, audit.sources);
    page.gap();
    // A reviewer's decision quotes nothing.
    if audit.quotations + audit.sources > 0 {
        page.line(0, Tone::Quiet, &counts);
    }
    let Some(signer) = &audit.signer else { return };
    let whose = if *signed_here { "this install's key" } else { "the key" };
    page.line(0, Tone::Quiet, &format!("Signed with {whose} {signer}"));
    if !signed_here && !key_given {
        let advice = "That key is not this install's, and anybody can make one. Ask the publisher for theirs, and \
                      give it with --key.";
        page.line(0, Tone::Caution, advice);
    }
}

//! `assize report`: a saved case as a file to share.

use std::path::{Path, PathBuf};

use assize_documents::{MAX_BYTES, read_all, read_file};
use assize_export::{Edition, Format, Saved, public_link};
use assize_record::{ClaimId, Error, Language, Report, Result, Warning};
use serde_json::{Value, json};

use crate::{app::App, console::unwritable, output};

#[derive(Debug, clap::Args)]
pub struct ReportArgs {
    /// A case file from --save, a report from --json, or - for standard input
    file: PathBuf,
    /// md, html, pdf, png (a card of 1200×630) or claimreview. By default, the ending of --out, or else md
    #[arg(long, value_name = "FORMAT", value_parser = format)]
    to: Option<Format>,
    /// Where to write. Without it, md, html and claimreview go to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// An editor's note, which is shown as yours and not the court's
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// The public address at which the report will stand
    #[arg(long, value_name = "URL", value_parser = link)]
    link: Option<String>,
    /// Only this claim, such as C2, and no debrief
    #[arg(long, value_name = "ID")]
    claim: Option<ClaimId>,
}

/// A format by its name, or by a usual ending of its files.
fn format(name: &str) -> Result<Format, String> {
    match name.trim().trim_start_matches('.').to_ascii_lowercase().as_str() {
        "markdown" => Ok(Format::Markdown),
        "htm" => Ok(Format::Html),
        "card" => Ok(Format::Png),
        "json" | "jsonld" => Ok(Format::ClaimReview),
        other => other.parse(),
    }
}

fn link(address: &str) -> Result<String, &'static str> {
    public_link(address)
        .map(String::from)
        .ok_or("others could not open it; give a public http or https address")
}

/// The bytes of a case file or a report, and what to call them.
pub struct SavedFile {
    name: String,
    bytes: Vec<u8>,
}

impl SavedFile {
    pub fn read(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            let name = "standard input".to_owned();
            return Ok(Self { bytes: read_all(std::io::stdin().lock(), &name, MAX_BYTES)?, name });
        }
        Ok(Self { name: path.display().to_string(), bytes: read_file(path, MAX_BYTES)? })
    }

    pub fn parsed<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.bytes)
            .map_err(|error| Error::new(error.code, format!("cannot read {}: {error}", self.name)))
    }
}

pub fn run(app: &App, args: &ReportArgs) -> Result<()> {
    let out = args.out.as_deref().filter(|out| *out != Path::new("-"));
    let format = choose(args.to, out)?;
    if let Some(out) = out {
        output::check_place(out, [&args.file.display().to_string()])?;
    }
    let file = SavedFile::read(&args.file)?;
    let Saved { mut report, editor_note, signed } = file.parsed(assize_export::read)?;
    if let Some(id) = args.claim {
        keep_only(&mut report, id)?;
    }
    let mut warnings = Vec::new();
    if let Some(asked) = app.config.language.map(|asked| asked.pick(Language::EN, Language::IT))
        && asked != report.language.pick(Language::EN, Language::IT)
    {
        let message =
            format!("The case was heard in `{}`, so only the labels are in `{asked}`.", report.language);
        warnings.push(Warning::new("LANGUAGE_UNAVAILABLE", message));
        report.language = asked;
    }
    if signed && !file.parsed(assize_export::audit)?.intact {
        let message = report.language.pick(
            "The case file behind this report was altered after it was signed. `assize audit` names the changes.",
            "Il fascicolo di questo rapporto è stato modificato dopo la firma. `assize audit` indica che cosa.",
        );
        let warning = Warning::new(assize_export::ALTERED, message);
        report.warnings.insert(0, warning.clone());
        warnings.push(warning);
    }
    let edition = Edition { editor_note: args.note.clone().or(editor_note), url: args.link.clone() };
    let bytes = assize_export::render(&report, &edition, format)?;
    warnings.iter().for_each(|warning| app.console.warn(warning));
    match out {
        Some(out) => {
            output::write(out, &bytes)?;
            let written = json!({"format": format, "out": out.to_string_lossy(), "bytes": bytes.len(), "warnings": warnings});
            app.console.note(&format!("Wrote {}.", out.display()));
            app.console.result(&written, |_| {})
        }
        None if !app.console.json => app.console.print(String::from_utf8_lossy(&bytes)),
        None if format == Format::ClaimReview => {
            app.console.print_json(&serde_json::from_slice::<Value>(&bytes).map_err(unwritable)?)
        }
        None => app.console.print_json(
            &json!({"format": format, "text": String::from_utf8_lossy(&bytes), "warnings": warnings}),
        ),
    }
}

fn choose(asked: Option<Format>, out: Option<&Path>) -> Result<Format> {
    match (asked, out) {
        (Some(binary @ (Format::Pdf | Format::Png)), None) => Err(Error::validation(format!(
            "{binary} is not text; name a file for it with --out report.{binary}"
        ))),
        (Some(asked), _) => Ok(asked),
        (None, None) => Ok(Format::Markdown),
        (None, Some(out)) => format(&out.extension().unwrap_or_default().to_string_lossy()).map_err(|_| {
            let out = out.display();
            Error::validation(format!(
                "the ending of {out} names no format; add --to md, html, pdf, png or claimreview"
            ))
        }),
    }
}

fn keep_only(report: &mut Report, id: ClaimId) -> Result<()> {
    let count = report.claims.len();
    report.claims.retain(|claim| claim.id == id);
    if report.claims.is_empty() {
        return Err(Error::validation(format!(
            "the report has no claim {id}; its number of claims is {count}"
        )));
    }
    report.warnings.retain(|warning| warning.claim_id.is_none_or(|about| about == id));
    // The debrief speaks of the whole submission.
    report.debrief = None;
    Ok(())
}

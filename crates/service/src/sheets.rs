//! An uploaded list of claims, read as a batch reads it.

use assize_batch::Job;
use assize_documents::{feed, sheet};
use assize_record::{Error, Language, Result, Warning};
use assize_text::one_line;

use crate::{Upload, readings::Read};

const ENDINGS: [&str; 7] = ["csv", "tsv", "xlsx", "xlsm", "json", "jsonl", "ndjson"];
const MAX_ROWS: usize = 1000;

pub(crate) fn is_sheet(upload: &Upload) -> bool {
    let ending = upload.name.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    ending.is_some_and(|ending| ENDINGS.contains(&&*ending))
        || upload.column.is_some()
        || sheet::is_workbook(&upload.file)
        || feed::is_feed(&upload.file)
}

/// The claims of a sheet, one to a line.
pub(crate) fn read(upload: Upload) -> Result<Read> {
    let Upload { file, name, column, sheet, .. } = upload;
    let (job, mut warnings) = (Job { input: name.into(), column, sheet, ..Job::default() }, Vec::new());
    let rows = assize_batch::rows(file.into(), &job, &mut warnings)
        .map_err(|error| Error::new(error.code, as_fields(&error.message)))?;
    warnings.iter_mut().for_each(|warning| warning.message = as_fields(&warning.message));

    let (mut claims, mut faults, mut has_evidence) = (Vec::new(), Vec::new(), false);
    for row in rows {
        let claim = row.and_then(|row| {
            has_evidence |= row.evidence.is_some();
            let claim = one_line(&row.claim);
            let in_row = |error| Error::validation(format!("Row {}: {error}", row.number));
            assize_intake::check(&claim, assize_intake::MAX_CHARS).map_err(in_row).map(|()| claim)
        });
        match claim {
            Ok(claim) => claims.push(claim),
            Err(fault) => faults.push(fault),
        }
    }
    if let ([], [fault, ..]) = (&claims[..], &faults[..]) {
        return Err(fault.clone());
    }
    let told = |language: Language| {
        let (skipped, all) = (faults.len(), claims.len());
        let own = [
            faults.first().map(|first| {
                let start = language.pick("Rows left out", "Righe escluse");
                Warning::new("ROWS_SKIPPED", format!("{start}: {skipped}. {first}"))
            }),
            (all > MAX_ROWS).then(|| {
                let message = language.pick(
                    format!("Only the first {MAX_ROWS} of {all} rows were read. `assize batch` takes them all."),
                    format!("Sono state lette solo le prime {MAX_ROWS} righe su {all}. `assize batch` le legge tutte."),
                );
                Warning::new("ROW_LIMIT", message)
            }),
            has_evidence.then(|| {
                let message = language.pick(
                    "The rows' own evidence is not used here. `assize batch` judges each row against it.",
                    "Le prove delle singole righe qui non vengono usate. Le usa `assize batch`.",
                );
                Warning::new("ROW_EVIDENCE_UNUSED", message)
            }),
        ];
        warnings.iter().cloned().chain(own.into_iter().flatten()).collect()
    };
    let mut read = Read::of_text(claims[..claims.len().min(MAX_ROWS)].join("\n"));
    (read.is_sheet, read.warnings) = (true, [Language::EN, Language::IT].map(told));
    Ok(read)
}

/// An upload has fields where the command line has flags.
fn as_fields(message: &str) -> String {
    message.replace("--column", "the field `column`").replace("--sheet", "the field `sheet`")
}

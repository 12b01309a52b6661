//! A report as a file to download.

use assize_documents::sheet::{Cell, delimited};
use assize_export::{Edition, Format, public_link, source_caveat, source_name};
use assize_record::{ClaimReport, Error, ErrorCode, Report, Result, named_enum};

use crate::{
    Caller, Publication, Service,
    caller::no_such_case,
    state::{State, part, text_part},
};

const COLUMNS: [&str; 13] = [
    "id",
    "claim",
    "status",
    "verdict",
    "score",
    "confidence",
    "summary",
    "quote",
    "source",
    "url",
    "tier",
    "caveat",
    "checked_at",
];

named_enum! {
    /// What a report can be downloaded as.
    ExportFormat {
        Markdown = "md",
        Html = "html",
        Pdf = "pdf",
        /// A card of 1200 by 630 pixels.
        Png = "png",
        ClaimReview = "claimreview",
        /// A row for each claim.
        Csv = "csv",
        /// The signed case file, which only the case's owner gets.
        Case = "case",
    }
}

/// A file.
pub struct Export {
    /// Its name, which holds nothing of the case.
    pub name: String,
    /// Its media type.
    pub media_type: &'static str,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Export {
    fn new(report: &Report, ending: &str, media_type: &'static str, bytes: Vec<u8>) -> Self {
        Self {
            name: format!("assize-{}.{ending}", report.id.get(..8).unwrap_or_default()),
            media_type,
            bytes,
        }
    }

    fn of(report: &Report, edition: &Edition, format: ExportFormat) -> Result<Self> {
        if format == ExportFormat::Csv {
            return Ok(Self::new(report, "csv", "text/csv; charset=utf-8", table(report)?.into_bytes()));
        }
        let format: Format = format.as_str().parse().map_err(|_| {
            Error::new(
                ErrorCode::Forbidden,
                "A case file holds whole sources, so only the case's owner gets it.",
            )
        })?;
        let bytes = assize_export::render(report, edition, format)?;
        Ok(Self::new(report, format.extension(), format.media_type(), bytes))
    }
}

fn table(report: &Report) -> Result<String> {
    if report.claims.is_empty() {
        return Err(Error::validation("An answer has no claims to put in rows. Choose another format."));
    }
    let lines =
        [COLUMNS.map(str::to_owned)].into_iter().chain(report.claims.iter().map(|claim| row(report, claim)));
    Ok(csv(lines))
}

/// Rows as a file in which no cell runs as a formula.
pub(crate) fn csv(rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>) -> String {
    // Without the byte order mark, Excel takes the file for a legacy encoding.
    rows.into_iter().fold("\u{feff}".to_owned(), |table, cells| {
        table + &delimited::line(&cells.into_iter().map(Cell::Text).collect::<Vec<_>>(), ',') + "\r\n"
    })
}

fn row(report: &Report, claim: &ClaimReport) -> [String; COLUMNS.len()] {
    fn or_blank(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let decisive = claim.decisive_exhibits.first().and_then(|id| claim.exhibit(*id));
    let source = decisive.map(|exhibit| &exhibit.source);
    [
        claim.id.to_string(),
        claim.text.clone(),
        claim.status.to_string(),
        or_blank(claim.verdict),
        or_blank(claim.score),
        or_blank(claim.confidence),
        or_blank(claim.summary.as_ref().or(claim.reason.as_ref())),
        or_blank(decisive.map(|exhibit| &exhibit.quote)),
        or_blank(source.map(|source| source_name(source, report.language))),
        or_blank(source.and_then(|source| public_link(source.url.as_deref()?))),
        or_blank(source.map(|source| u8::from(source.tier))),
        or_blank(source.and_then(|source| source_caveat(source, report.language))),
        report.checked_at.to_string(),
    ]
}

impl Service {
    /// A finished case as a file.
    pub async fn export_case(&self, caller: &Caller, key: &str, format: ExportFormat) -> Result<Export> {
        let case = self.find(caller, key).await?;
        let state = State::of(&case)?;
        state.require_finished(&case)?;
        let publication = self.publication(caller, &state).await?;
        // Only the case file, which is the trial's own record, keeps a verdict that the public report has dropped.
        if let Some(Publication { id, .. }) = publication.as_ref().filter(|_| format != ExportFormat::Case) {
            let standings = crate::appeals::standings(&mut self.parts.store.read().await?, id).await?;
            if standings.iter().any(|standing| standing.revision > 1) {
                return self.export_report(caller, id, format).await;
            }
        }
        let url = publication.and_then(|publication| publication.url);
        let edition = Edition { editor_note: state.editor_note, url };
        self.chore(&self.rendering, async move |service: Self| {
            let mut file = service.file(&case).await?;
            if format != ExportFormat::Case {
                return Export::of(&file.report, &edition, format);
            }
            for source in &mut file.sources {
                let text = part(&service.parts.store, &case.id, &text_part(&source.sha256)).await?;
                source.text = text.ok_or_else(no_such_case)?;
            }
            let signed = assize_export::sign(&file, &edition, &service.parts.key)?;
            Ok(Export::new(&file.report, "case.json", "application/json", signed))
        })
        .await
    }

    /// A published report as a file.
    pub async fn export_report(&self, caller: &Caller, id: &str, format: ExportFormat) -> Result<Export> {
        let published = self.report(caller, id).await?;
        self.note_reading(caller, &published.report).await?;
        let edition = Edition { editor_note: published.editor_note, url: published.url };
        self.chore(&self.rendering, async move |_| Export::of(&published.report, &edition, format)).await
    }
}

//! Fact-checks in CSV: ClaimReview flattened as ClaimsKG does it, or plain headers in English or Italian.

use assize_text::fold;

use super::{Entry, Found, schema::scored};
use crate::{
    date::date_in_path,
    html::{line, prose},
    sheet::{SheetRow, delimited},
};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The header is among the first rows, and within the first bytes.
const REACH: usize = 20;
const REACH_BYTES: usize = 1 << 14;

// The names of each column, best first, in lower case and without anything between their words.
const CLAIM: &str = "claimreviewclaimreviewed claimreviewed claim claims claimtext statement vclaim affermazione dichiarazione";
const RATING: &str = "ratingalternatename reviewratingalternatename textualrating alternatename rating verdict ruling \
                      reviewrating verdetto valutazione giudizio esito";
const URL: &str = "claimreviewurl reviewurl factcheckurl url link address indirizzo collegamento";
const TITLE: &str = "extratitle title headline reviewtitle titolo";
const BODY: &str =
    "extrabody reviewbody body text content article explanation analysis summary testo spiegazione analisi";
const DATE: &str = "claimreviewdatepublished reviewdate datepublished date published publishedat publicationdate data \
                    datapubblicazione datadipubblicazione";
const PUBLISHER: &str = "claimreviewauthorname publisher publishername factchecker organization organisation site \
                         claimreviewsource editore testata source fonte";
const CLAIMANT: &str = "claimant speaker itemreviewedauthorname claimauthor dichiarante";
const CLAIMED_ON: &str = "claimdate claimedon statementdate itemrevieweddatepublished datadichiarazione";
/// ClaimsKG's two dates are each the claim's for some publishers and the review's for others.
const WORK_DATE: &str = "creativeworkdatepublished";

/// None if no header names both a claim and a rating.
pub(super) fn read(source: &str, found: &mut Found) -> Option<()> {
    let declared = delimited::declared_separator(source);
    let source = declared.map_or(source, |(_, body)| body);
    let opening = &source[..source.floor_char_boundary(REACH_BYTES)];
    let mut separators = declared.map(|(separator, _)| separator).into_iter().chain(SEPARATORS);
    let (separator, header) = separators.find_map(|separator| {
        Some((separator, delimited::rows(opening, separator).take(REACH).find_map(Header::of)?))
    })?;
    let rows = delimited::rows(source, separator).skip_while(|row| row.number <= header.row.number);
    for row in rows.filter(|row| row.cells != header.row.cells) {
        let place = format!("Row {}", row.number);
        // Its cells have shifted, so that a part of its claim could pass for the rating.
        if row.cells.iter().skip(header.names.len()).any(|cell| !cell.is_blank()) {
            found.skipped.push((place, "has more cells than the header".to_owned()));
        } else {
            found.add(place, header.entry(&row));
        }
    }
    Some(())
}

struct Header {
    row: SheetRow,
    names: Vec<String>,
}

impl Header {
    fn of(row: SheetRow) -> Option<Self> {
        let name = |text: &str| {
            fold(text).chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase()
        };
        let header = Self { names: row.cells.iter().map(|cell| name(&cell.text())).collect(), row };
        // A line of prose, or the header of a table inside a Markdown document.
        let is_sentence = header.row.cells.last()?.text().trim_end().ends_with('.');
        let is_markdown = header.row.number > 1
            && header.row.cells[0].is_blank()
            && header.row.cells[1..].iter().any(|cell| cell.text().starts_with(' '));
        // A list's item may name the columns of some other file.
        let is_item =
            ["- ", "* "].iter().any(|mark| header.row.cells[0].text().trim_start().starts_with(mark));
        let has = |names| header.places(names).next().is_some();
        (has(CLAIM) && has(RATING) && !is_sentence && !is_markdown && !is_item).then_some(header)
    }

    fn places(&self, names: &'static str) -> impl Iterator<Item = usize> {
        names.split_whitespace().filter_map(|wanted| self.names.iter().position(|name| name == wanted))
    }

    fn entry(&self, row: &SheetRow) -> Entry {
        let raw = |names| {
            let mut cells = self.places(names).filter_map(|at| row.cells.get(at)).map(|cell| cell.text());
            cells.find(|text| {
                !matches!(text.trim(), "" | "NaN" | "nan" | "null" | "NULL" | "None" | "N/A" | "NA" | "-")
            })
        };
        let cell = |names| line(&raw(names)?);
        let is_claimskg = self.places(WORK_DATE).next().is_some();
        let addressed =
            cell(URL).filter(|_| is_claimskg).and_then(|url| Some(date_in_path(&url)?.to_string()));
        Entry {
            claim: cell(CLAIM),
            rating: cell(RATING).or_else(|| {
                scored(
                    cell("ratingratingvalue ratingvalue")?,
                    cell("ratingworstrating worstrating"),
                    cell("ratingbestrating bestrating"),
                )
            }),
            // ClaimsKG's `creativeWork_author_name` is left out: it mostly holds the fact-checker's own name.
            claimant: cell(CLAIMANT),
            claimed_on: cell(CLAIMED_ON),
            id: cell("id"),
            url: cell(URL),
            title: cell(TITLE),
            body: raw(BODY).map(|body| prose(&body)).filter(|body| !body.is_empty()),
            // A review cannot be older than its claim, so the latest of the dates is the review's.
            date: [cell(DATE), cell(WORK_DATE), addressed]
                .into_iter()
                .flatten()
                .max_by_key(|date| crate::parse_date(date)),
            author: cell("author reviewer autore"),
            publisher: cell(PUBLISHER),
            language: cell("language lang languagecode lingua"),
            automated: false,
        }
    }
}

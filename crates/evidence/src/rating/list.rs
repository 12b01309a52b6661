//! Reads a table of ratings, or a plain list of domains, as people save them.

use std::collections::BTreeMap;

use assize_documents::sheet::{self, SheetRow, delimited};
use assize_record::{Error, Result, SourceKind, Tier, Warning};
use assize_text::{clip, fold};

use super::{Imported, entry::Entry, page::Key, rules::among};

const DOMAIN: &str =
    "domain domains dominio domini site sito website host hostname url address indirizzo source";
const TIER: &str = "tier livello";
const KIND: &str = "kind tipo";
const SLANT: &str = "slant bias orientamento";
const SCORE: &str = "score pc1 punteggio quality credibility reliability trust rating affidabilita";
/// How many skipped rows are named.
const NAMED_FAULTS: usize = 5;

struct Row {
    number: usize,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: Option<usize>) -> Option<&str> {
        let absent = |cell: &str| cell.is_empty() || among("na n/a nan null none -", &cell.to_lowercase());
        self.cells.get(column?).map(String::as_str).filter(|cell| !absent(cell))
    }

    fn domain_column(&self) -> Option<usize> {
        self.cells.iter().position(|cell| domain(cell).is_some())
    }

    /// The column whose heading is one of `names`, or failing that has one as a word. Earlier names win.
    fn column(&self, names: &str) -> Option<usize> {
        let headings: Vec<String> = self.cells.iter().map(|cell| fold(&cell.to_lowercase())).collect();
        let find = |fits: fn(&str, &str) -> bool| {
            names.split_whitespace().find_map(|name| headings.iter().position(|heading| fits(heading, name)))
        };
        find(|heading, name| heading == name).or_else(|| {
            find(|heading, name| heading.split(|c: char| !c.is_alphanumeric()).any(|w| w == name))
        })
    }
}

struct Columns {
    domain: usize,
    tier: Option<usize>,
    kind: Option<usize>,
    slant: Option<usize>,
    score: Option<usize>,
}

fn domain(cell: &str) -> Option<String> {
    let Key(key) = Key::try_from(cell.to_owned()).ok().filter(|_| cell.contains('.'))?;
    let (_, ending) = super::page::domain_of(&key).rsplit_once('.')?;
    (ending.len() > 1 && ending.starts_with(char::is_alphabetic)).then_some(key)
}

fn number(cell: &str) -> Option<f32> {
    cell.trim_end_matches('%').trim().replace(',', ".").parse().ok().filter(|n: &f32| n.is_finite())
}

fn rows(bytes: &[u8], name: &str) -> Result<Vec<Row>> {
    let plain = |row: SheetRow| Row {
        number: row.number,
        cells: row.cells.iter().map(|cell| cell.text().trim().to_owned()).collect(),
    };
    if sheet::is_workbook(bytes) {
        return Err(Error::validation(format!(
            "{name} is a workbook; save its sheet as CSV and import that"
        )));
    }
    let text = assize_documents::decode(bytes, name)?;
    let (separator, text) = delimited::declared_separator(&text).unwrap_or_else(|| {
        // A comma may be a decimal one, so it wins no tie.
        let fit = |separator: &char| {
            let sample = delimited::rows(&text, *separator).take(50).map(plain);
            sample
                .filter(|row| row.domain_column().is_some())
                .map(|row| row.cells.len().min(2))
                .sum::<usize>()
        };
        ([',', '|', ';', '\t'].into_iter().max_by_key(fit).unwrap_or(','), text.as_str())
    });
    let is_comment = |row: &Row| row.cells.first().is_some_and(|cell| cell.starts_with("# "));
    Ok(delimited::rows(text, separator).map(plain).filter(|row| !is_comment(row)).collect())
}

impl Columns {
    fn of(header: Option<&Row>, first: &Row) -> Option<Self> {
        let named = |names| header.and_then(|header| header.column(names));
        let domain = named(DOMAIN).filter(|at| first.cell(Some(*at)).and_then(domain).is_some());
        let domain = domain.or_else(|| first.domain_column())?;
        let (tier, kind, slant) = (named(TIER), named(KIND), named(SLANT));
        let score = named(SCORE).filter(|at| ![Some(domain), tier, kind, slant].contains(&Some(*at)));
        // With no header, a lone number beside the domain is its score.
        let lone = (header.is_none()
            && first.cells.len() == 2
            && first.cell(Some(1 - domain.min(1))).and_then(number).is_some())
        .then(|| 1 - domain.min(1));
        Some(Self { domain, tier, kind, slant, score: score.or(lone) })
    }

    /// The score that stands for the best.
    fn scale(&self, rows: &[Row]) -> Result<f32, String> {
        let rated = rows.iter().filter(|row| row.cell(Some(self.domain)).and_then(domain).is_some());
        let scores: Vec<f32> = rated.filter_map(|row| number(row.cell(self.score)?)).collect();
        let percent = rows.iter().any(|row| row.cell(self.score).is_some_and(|cell| cell.ends_with('%')));
        let top = scores.iter().copied().fold(0.0, f32::max);
        let above_one = scores.iter().filter(|score| **score > 1.0).count();
        if percent || (top > 10.0 && above_one * 2 >= scores.len()) {
            Ok(100.0)
        } else if above_one == 0 {
            Ok(1.0)
        } else {
            Err(format!(
                "its scores reach {top}, and fit neither 0 to 1 nor 0 to 100; rescale them, or head the \
                 column `tier` if they are tiers"
            ))
        }
    }

    fn entry(&self, row: &Row, scale: f32, kind: Option<SourceKind>) -> Result<(String, Entry), String> {
        let named = row.cell(Some(self.domain)).unwrap_or_default();
        let key = domain(named).ok_or_else(|| format!("`{}` is not a domain", clip(named, 60)))?;
        let tier = row.cell(self.tier).map(|cell| {
            let tier = number(cell).filter(|n| n.fract() == 0.0).and_then(|n| Tier::try_from(n as u8).ok());
            tier.ok_or_else(|| format!("a tier is 1 to 4, not `{}`", clip(cell, 20)))
        });
        let score = row.cell(self.score).map(|cell| {
            let score = number(cell).map(|n| n / scale).filter(|score| (0.0..=1.0).contains(score));
            score.ok_or_else(|| format!("`{}` is not a score from 0 to {scale}", clip(cell, 20)))
        });
        let entry = Entry {
            tier: tier.transpose()?,
            kind: row.cell(self.kind).map(str::parse::<SourceKind>).transpose()?.or(kind),
            slant: row.cell(self.slant).map(|slant| clip(slant, 60)),
            score: score.transpose()?,
        };
        if entry == Entry::default() { Err(format!("{key} has no rating")) } else { Ok((key, entry)) }
    }

    fn described(&self, header: Option<&Row>, scale: f32) -> Vec<String> {
        let score = format!("score from 0 to {scale}");
        let roles = [Some(self.domain), self.tier, self.kind, self.slant, self.score];
        let describe = |(at, role): (Option<usize>, &str)| {
            let heading = header.and_then(|header| header.cell(at)).map(|heading| format!("`{heading}`"));
            Some(format!("{role}: {}", heading.unwrap_or(format!("column {}", at? + 1))))
        };
        roles.into_iter().zip(["domain", "tier", "kind", "slant", &score]).filter_map(describe).collect()
    }
}

pub(super) fn read(
    bytes: &[u8],
    name: &str,
    kind: Option<SourceKind>,
) -> Result<(BTreeMap<String, Entry>, Imported)> {
    let refuse = |cause: &str| Error::validation(format!("{name} was not imported: {cause}"));
    let no_domain = || refuse("it names no domain such as example.org");
    let all = rows(bytes, name)?;
    let (above, rows) =
        all.split_at(all.iter().position(|row| row.domain_column().is_some()).ok_or_else(no_domain)?);
    let header = above.iter().rfind(|row| row.column(DOMAIN).is_some()).or(above.last());
    let columns = Columns::of(header, &rows[0]).ok_or_else(no_domain)?;
    if kind.is_none() && [columns.tier, columns.kind, columns.slant, columns.score] == [None; 4] {
        return Err(refuse(
            "it has no column headed score, tier or kind; add one, or say what its domains are, as in \
             --kind fact-checker",
        ));
    }
    let scale = columns.scale(rows).map_err(|cause| refuse(&cause))?;
    let (mut entries, mut faults) = (BTreeMap::new(), Vec::new());
    let below_header = all.iter().filter(|row| header.is_none_or(|header| row.number > header.number));
    for row in below_header {
        match columns.entry(row, scale, kind) {
            Ok((key, entry)) => drop(entries.insert(key, entry)),
            Err(cause) => faults.push(format!("row {}: {cause}", row.number)),
        }
    }
    if faults.len() > entries.len() {
        return Err(refuse(&format!("most of its rows cannot be used, such as {}", faults[0])));
    }
    let warn = |fault| Warning::new("ROW_SKIPPED", format!("{name}, {fault}"));
    let outcome = Imported {
        imported: entries.len(),
        skipped: faults.len(),
        replaced: false,
        columns: columns.described(header, scale),
        warnings: faults.iter().take(NAMED_FAULTS).map(warn).collect(),
    };
    Ok((entries, outcome))
}

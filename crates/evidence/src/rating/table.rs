//! The built-in table of domains.

use std::{collections::HashMap, sync::LazyLock};

use assize_record::{Language, SourceKind, Tier};

use super::{Basis, Rating};

/// One entry of `data/domains.txt`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    pub key: &'static str,
    pub tier: Tier,
    pub kind: SourceKind,
    pub language: Option<Language>,
    /// Whether a near miss of its name is an imitation.
    pub famous: bool,
    slant: Option<&'static str>,
    preprint: bool,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    parse(include_str!("../../data/domains.txt")).expect("the built-in table is well formed")
});
static BY_KEY: LazyLock<HashMap<&str, &Row>> =
    LazyLock::new(|| ROWS.iter().map(|row| (row.key, row)).collect());

pub(super) fn rows() -> &'static [Row] {
    &ROWS
}

pub(super) fn row(key: &str) -> Option<&'static Row> {
    BY_KEY.get(key).copied()
}

impl Row {
    pub fn rating(&self) -> Rating {
        Rating {
            slant: self.slant.map(|slant| format!("{slant} (model-labelled)")),
            preprint: self.preprint,
            ..Rating::new(self.tier, self.kind, Basis::Table, Some(self.key))
        }
    }
}

fn parse(text: &'static str) -> Option<Vec<Row>> {
    let (mut rows, mut section) = (Vec::new(), None);
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        if let Some(rest) = line.strip_prefix('[') {
            section = Some(heading(rest.split_once(']')?.0)?);
            continue;
        }
        for word in line.split_whitespace() {
            let (name, slant) = match word.split_once(':') {
                Some((name, code)) => (name, Some(slant(code)?)),
                None => (word, None),
            };
            rows.push(Row {
                key: name.trim_end_matches('*'),
                famous: name.ends_with('*'),
                slant,
                ..section?
            });
        }
    }
    Some(rows)
}

fn heading(text: &str) -> Option<Row> {
    let mut words = text.split(' ');
    let (tier, kind, language) = (words.next()?, words.next()?, words.next()?);
    let preprint = kind == "preprint";
    Some(Row {
        key: "",
        tier: tier.parse::<u8>().ok()?.try_into().ok()?,
        kind: if preprint { SourceKind::Unknown } else { kind.parse().ok()? },
        language: language.parse().ok(),
        famous: false,
        slant: None,
        preprint,
    })
}

fn slant(code: &str) -> Option<&'static str> {
    Some(match code {
        "state" => "state-controlled",
        "funded" => "government-funded",
        "party" => "party-owned",
        "church" => "church-owned",
        "advocacy" => "advocacy",
        "left" => "leans left",
        "right" => "leans right",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{super::Key, *};

    #[test]
    fn every_entry_is_listed_once_and_in_the_form_that_is_looked_up() {
        for entry in rows() {
            assert_eq!(Key::try_from(entry.key.to_owned()), Ok(Key(entry.key.into())));
            assert!(
                row(entry.key).is_some_and(|found| std::ptr::eq(found, entry)),
                "{} is repeated",
                entry.key
            );
        }
    }
}

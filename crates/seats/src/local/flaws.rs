//! What can fairly be said against an exhibit. Each flaw is a fact of the record, found by code.

use assize_record::{Claim, Exhibit, Language, MoveKind, Stance, Tier};
use assize_text::{Figure, figures, stems, words};

use crate::reading::context;

/// Words that make a figure a bound or an estimate, so that another figure need not contradict it.
const LOOSE: &[&str] = &[
    "about",
    "above",
    "almost",
    "approximately",
    "around",
    "before",
    "after",
    "below",
    "between",
    "by",
    "least",
    "most",
    "nearly",
    "over",
    "roughly",
    "since",
    "some",
    "than",
    "to",
    "under",
    "until",
    "within",
    "almeno",
    "circa",
    "dopo",
    "entro",
    "fino",
    "meno",
    "oltre",
    "più",
    "prima",
    "quasi",
    "sopra",
    "sotto",
    "tra",
    "fra",
];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Flaw<'a> {
    /// The claim's figure, and the exhibit's.
    FigureDiffers(String, String),
    /// A name in the claim that the exhibit lacks.
    OffTopic(&'a str),
    /// A later exhibit that says otherwise.
    Outdated(&'a Exhibit),
    /// An earlier exhibit from which its source is not independent.
    Copy(&'a Exhibit),
    LowTier,
}

impl Flaw<'_> {
    pub fn kind(&self) -> MoveKind {
        match self {
            Self::FigureDiffers(..) => MoveKind::FigureDiffers,
            Self::OffTopic(_) => MoveKind::OffTopic,
            Self::Outdated(_) => MoveKind::AttackDate,
            Self::Copy(_) => MoveKind::AttackIndependence,
            Self::LowTier => MoveKind::AttackTier,
        }
    }
}

/// An exhibit's flaws, the gravest first, as one who sees `all` can show them.
pub(super) fn flaws<'a>(claim: &'a Claim, exhibit: &Exhibit, all: &[&'a Exhibit]) -> Vec<Flaw<'a>> {
    let text = format!("{} {}", exhibit.source.title, context(exhibit));
    let differs = differing_figures(&claim.text, claim.language, &text, exhibit.source.language);
    let said = stems(&text, claim.language);
    let lacks = |name: &&String| {
        let parts = stems(name, claim.language);
        !parts.is_empty() && !parts.iter().any(|part| said.contains(part))
    };
    // Names are spelt differently in other languages.
    let missing = claim.entities.iter().filter(|_| exhibit.source.language == claim.language).find(lacks);
    let opposed = |other: &Exhibit| other.stance != Stance::Neutral && other.stance != exhibit.stance;
    let later = |other: &Exhibit| {
        other.source.date.zip(exhibit.source.date).is_some_and(|(new, old)| new.year() > old.year())
    };
    let copied = |other: &Exhibit| {
        other.id < exhibit.id && other.origin == exhibit.origin && other.stance == exhibit.stance
    };
    [
        differs
            .filter(|_| exhibit.stance == Stance::Supports)
            .map(|(ours, theirs)| Flaw::FigureDiffers(ours, theirs)),
        missing.map(|name| Flaw::OffTopic(name)),
        all.iter().find(|other| opposed(other) && later(other)).map(|other| Flaw::Outdated(other)),
        (exhibit.source.tier >= Tier::PRESS).then_some(Flaw::LowTier),
        all.iter().find(|other| copied(other)).map(|other| Flaw::Copy(other)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// An exact figure of the claim, and the passage's figure of the same kind where none of those agrees.
pub(crate) fn differing_figures(
    claim: &str,
    language: Language,
    passage: &str,
    written_in: Language,
) -> Option<(String, String)> {
    let theirs = figures(passage, written_in);
    let is_loose = |text: &str, figure: &Figure| {
        let before: Vec<_> = words(&text[..figure.range.start]).collect();
        before.iter().rev().take(2).any(|word| LOOSE.contains(&&*word.lower))
    };
    let is_year = |text: &str, figure: &Figure| {
        text[figure.range.clone()].len() == 4
            && (1000.0..2100.0).contains(&figure.value)
            && figure.value.fract() == 0.0
    };
    let shown = |text: &str, figure: &Figure| match &figure.unit {
        Some(unit) if !is_year(text, figure) && !text[figure.range.clone()].ends_with(unit.as_str()) => {
            format!("{}{}{unit}", &text[figure.range.clone()], if unit == "%" { "" } else { " " })
        }
        _ => text[figure.range.clone()].to_owned(),
    };
    let unit = |figure: &Figure, language| {
        figure
            .unit
            .as_deref()
            .and_then(|unit| if unit == "%" { Some(unit.to_owned()) } else { stems(unit, language).pop() })
    };
    figures(claim, language).iter().filter(|ours| !is_loose(claim, ours)).find_map(|ours| {
        let year = is_year(claim, ours);
        // Amounts are rounded in retelling; years are not.
        let agrees = |other: &Figure| {
            (other.value - ours.value).abs() <= if year { 0.0 } else { ours.value.abs() * 0.05 }
        };
        let alike = |other: &&Figure| match year {
            true => is_year(passage, other),
            false => unit(ours, language).is_some() && unit(ours, language) == unit(other, written_in),
        };
        let other = theirs.iter().filter(|other| !is_loose(passage, other)).find(alike)?;
        (!theirs.iter().any(agrees)).then(|| (shown(claim, ours), shown(passage, other)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differ(claim: &str, passage: &str) -> Option<(String, String)> {
        differing_figures(claim, Language::EN, passage, Language::EN)
    }

    #[test]
    fn figures_of_one_kind_are_compared() {
        assert_eq!(
            differ("It is 500 metres tall.", "It is 330 metres tall."),
            Some(("500 metres".into(), "330 metres".into()))
        );
        assert_eq!(differ("It opened in 1890.", "It opened in 1889."), Some(("1890".into(), "1889".into())));
        assert_eq!(differ("Prices rose 12%.", "Prices rose 2%."), Some(("12%".into(), "2%".into())));
    }

    #[test]
    fn bounds_rounding_and_other_kinds_are_no_difference() {
        assert_eq!(differ("It is more than 300 metres tall.", "It is 330 metres tall."), None);
        assert_eq!(differ("It is 8,850 metres high.", "It is 8,849 metres high."), None);
        assert_eq!(differ("It is 330 metres tall.", "It has 1,665 steps."), None);
        assert_eq!(differ("It opened in 1889.", "Begun in 1887, it opened in 1889."), None);
    }
}

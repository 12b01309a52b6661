//! What a user or an imported list says of a domain, and how far that changes its rating.

use std::fmt;

use assize_record::{SourceKind, Tier};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::{Basis, Rating, page::narrowness};

/// The least scores, from 0 to 1, that earn tiers 2 and 3. No score shows that a site is an official record.
const EXCELLENT: f32 = 0.9;
const SOUND: f32 = 0.6;
/// From here to `SOUND`, a score says too little to move a site either way.
const MIDDLING: f32 = 0.4;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<Tier>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<SourceKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slant: Option<String>,
    /// From 0 (worst) to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f32>,
}

impl From<Tier> for Entry {
    fn from(tier: Tier) -> Self {
        Self { tier: Some(tier), ..Self::default() }
    }
}

pub(super) fn usual_tier(kind: SourceKind) -> Tier {
    match kind {
        SourceKind::Official | SourceKind::Journal => Tier::OFFICIAL,
        SourceKind::Wire | SourceKind::Reference | SourceKind::FactChecker => Tier::REFERENCE,
        SourceKind::Press => Tier::PRESS,
        SourceKind::Social | SourceKind::Satire | SourceKind::Fabrication | SourceKind::Unknown => {
            Tier::UNKNOWN
        }
    }
}

impl Entry {
    /// Lays this entry, listed under `key`, over a rating. Says whether it applied.
    pub fn amend(&self, rating: &mut Rating, key: &str, basis: Basis) -> bool {
        let decided = rating.entry.as_deref().map_or((0, 0), narrowness);
        let invented = matches!(rating.kind, SourceKind::Satire | SourceKind::Fabrication);
        let open = rating.kind == SourceKind::Social || rating.basis == Basis::OpenPlatform;
        let set_apart = rating.tier == Tier::UNKNOWN && decided > (0, 0);
        // A word on a whole site does not reach its forum or its satire, nor a list's word its narrower entries.
        if narrowness(key) < decided && (set_apart || basis == Basis::Import) {
            return false;
        }
        let whole_platform = open && narrowness(key) == decided;
        let unreviewed = rating.preprint
            || (set_apart && rating.basis == Basis::Table && rating.kind == SourceKind::Unknown);
        let scored = self.score.filter(|_| {
            let record = matches!(rating.kind, SourceKind::Official | SourceKind::Journal);
            !(record || invented || whole_platform || unreviewed)
        });
        let by_score = scored.map(|score| match score {
            EXCELLENT.. => rating.tier.min(Tier::REFERENCE),
            SOUND.. => rating.tier.min(Tier::PRESS),
            MIDDLING.. => rating.tier,
            _ => Tier::UNKNOWN,
        });
        let stated = self
            .tier
            .filter(|_| basis == Basis::Override || self.kind.is_some() || !(invented || whole_platform));
        let by_kind = self.kind.map(usual_tier);
        let tier = stated.or(by_score.max(by_kind));
        if let Some(slant) = &self.slant {
            rating.slant = Some(slant.clone()).filter(|slant| !slant.is_empty());
        }
        let Some(tier) = tier else { return false };
        if tier < Tier::UNKNOWN {
            rating.imitates = None;
            if invented {
                rating.kind = SourceKind::Unknown;
            }
        }
        (rating.tier, rating.kind) = (tier, self.kind.unwrap_or(rating.kind));
        (rating.basis, rating.entry) = (basis, Some(key.to_owned()));
        true
    }
}

/// An entry of the configuration: a tier, or a table of `tier`, `kind` and `slant`.
pub struct Override(pub(super) Entry);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    tier: Option<Tier>,
    kind: Option<String>,
    slant: Option<String>,
}

impl<'de> Deserialize<'de> for Override {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TierOrTable).map(Self)
    }
}

struct TierOrTable;

impl<'de> Visitor<'de> for TierOrTable {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tier from 1 to 4, or a table of tier, kind and slant")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Entry, E> {
        let small = u8::try_from(number).map_err(|_| E::custom(format!("a tier is 1 to 4, not {number}")))?;
        Tier::try_from(small).map(Entry::from).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Entry, E> {
        self.visit_i64(i64::try_from(number).unwrap_or(i64::MAX))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Entry, A::Error> {
        // TOML reads `example.org = 2` as a table `example` with a field `org`.
        let hint = |error: A::Error| match error.to_string() {
            cause if cause.contains("unknown field") => {
                de::Error::custom("a rating has a tier, a kind and a slant, and its domain goes in quotes")
            }
            _ => error,
        };
        let Fields { tier, kind, slant } =
            Fields::deserialize(MapAccessDeserializer::new(map)).map_err(hint)?;
        let kind = kind.map(|kind| kind.parse::<SourceKind>()).transpose().map_err(de::Error::custom)?;
        Ok(Entry { tier, kind, slant, score: None })
    }
}

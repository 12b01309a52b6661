//! What claims are about, and who holds the primary evidence on each subject.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{
    ClaimType,
    cues::{Both, Phrases},
};

#[derive(Debug, Deserialize)]
pub struct Subject {
    #[serde(rename = "type")]
    pub claim_type: ClaimType,
    #[serde(flatten)]
    pub words: Both<Wording>,
}

#[derive(Debug, Deserialize)]
pub struct Wording {
    pub cues: Phrases,
    pub evidence: String,
    /// Each one's name and domain.
    pub sources: Vec<(String, String)>,
}

#[derive(Debug, Deserialize)]
pub struct Subjects {
    /// The last of each type is its general one.
    #[serde(rename = "subject")]
    pub all: Vec<Subject>,
    pub scam: Subject,
}

pub static SUBJECTS: LazyLock<Subjects> = LazyLock::new(|| {
    toml::from_str(include_str!("../data/subjects.toml")).expect("the subjects are well formed")
});

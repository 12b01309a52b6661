//! A set of any origin, loaded in one shape.

use assize_community::{
    game::truth_of,
    sets::{SetKind, SetStatus},
};
use assize_record::{ClaimId, Guess, Language, Result, Topic, sha256_hex};
use assize_store::{
    Reader,
    sets::{StoredCommunityCase, StoredSet, StoredSetCase},
};

use super::{named, no_such_case, no_such_set, practice};
use crate::{game, secret, state::now};

pub(super) const COMMUNITY: &str = "community";
const COMMUNITY_CASES: i64 = 30;

/// A set with its cases and their answers.
#[derive(Debug, Clone)]
pub(crate) struct OpenSet {
    pub id: String,
    pub kind: SetKind,
    pub status: SetStatus,
    pub title: String,
    pub description: String,
    pub cases: Vec<SetCase>,
    /// Who made it.
    pub maker: Option<String>,
    pub expires_at: Option<i64>,
    /// The set whose rules its cases follow. That is itself, unless it is a challenge that borrows them.
    pub home: Home,
}

#[derive(Debug, Clone)]
pub(crate) struct Home {
    pub id: String,
    pub kind: SetKind,
    pub curator: Option<String>,
    pub is_practice: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct SetCase {
    pub id: String,
    pub text: String,
    pub language: Language,
    pub topic: Topic,
    pub answer: Option<Guess>,
    pub explanation: Option<String>,
    /// What the game scores.
    pub subject: String,
    pub source: Source,
}

/// Where a case's recording is.
#[derive(Debug, Clone)]
pub(crate) enum Source {
    /// In the binary, under this message.
    Practice(String),
    /// Beside the case.
    Stored,
    /// In the published report of this id.
    Report(String, ClaimId),
}

impl OpenSet {
    fn new(id: &str, kind: SetKind, cases: Vec<SetCase>) -> Self {
        let home = Home { id: id.into(), kind, curator: None, is_practice: false };
        let (title, description) = Default::default();
        let (status, maker, expires_at) = (SetStatus::Open, None, None);
        Self { id: id.into(), kind, status, title, description, cases, maker, expires_at, home }
    }

    /// The place of a case in `cases`.
    pub fn place(&self, case: &str) -> Result<usize> {
        self.cases.iter().position(|it| it.id == case).ok_or_else(no_such_case)
    }
}

impl SetCase {
    fn stored(case: StoredSetCase) -> Result<Self> {
        Ok(Self {
            id: case.id,
            text: case.claim,
            language: named(&case.language)?,
            topic: named(&case.topic)?,
            answer: case.answer.as_deref().map(named).transpose()?,
            explanation: Some(case.explanation).filter(|it| !it.is_empty()),
            subject: case.subject,
            source: Source::Stored,
        })
    }

    fn published(case: StoredCommunityCase) -> Result<Self> {
        let claim: ClaimId = named(&format!("C{}", case.claim))?;
        Ok(Self {
            // Nobody can work the report's address out from this.
            id: sha256_hex(&format!("{} {claim}", case.token_hash))[..24].to_owned(),
            text: case.text,
            language: named(&case.language)?,
            topic: named(&case.topic)?,
            answer: truth_of(named(&case.verdict)?),
            explanation: None,
            subject: game::subject_of(&case.trial_id, claim),
            source: Source::Report(case.report_id, claim),
        })
    }
}

pub(super) async fn stored_set(reader: &mut Reader, id: &str) -> Result<StoredSet> {
    let found = if secret::is_well_formed(id) { reader.set(id).await? } else { None };
    found.filter(|set| set.expires_at.is_none_or(|expiry| expiry > now())).ok_or_else(no_such_set)
}

/// A stored set with the cases that are its own, whatever its status.
pub(super) async fn with_cases(reader: &mut Reader, stored: StoredSet) -> Result<OpenSet> {
    let cases =
        reader.set_cases(&stored.id).await?.into_iter().map(SetCase::stored).collect::<Result<_>>()?;
    let mut set = OpenSet::new(&stored.id, named(&stored.kind)?, cases);
    set.home.curator = stored.person.clone().filter(|_| set.kind.curator().is_some());
    (set.status, set.maker, set.expires_at) = (named(&stored.status)?, stored.person, stored.expires_at);
    Ok(OpenSet { title: stored.title, description: stored.description, ..set })
}

/// Any set that a player may see. A friend challenge may have no cases yet, or no longer.
pub(crate) async fn open_set(reader: &mut Reader, id: &str, language: Language) -> Result<OpenSet> {
    if id == COMMUNITY {
        let published = reader.community_cases(COMMUNITY_CASES).await?;
        let cases = published.into_iter().map(SetCase::published).collect::<Result<_>>()?;
        let title = language.pick("Community cases", "Casi della comunità").into();
        return Ok(OpenSet { title, ..OpenSet::new(id, SetKind::Community, cases) });
    }
    if let Some(found) = practice::find(id) {
        if found.kind == SetKind::Weekly && reader.set_runs().await?.iter().all(|run| run.set_id != id) {
            return Err(no_such_set());
        }
        let mut set = OpenSet::new(id, found.kind, found.cases(language));
        set.home.is_practice = true;
        return Ok(OpenSet {
            title: found.title.of(language),
            description: found.description.of(language),
            ..set
        });
    }
    let stored = stored_set(reader, id).await?;
    let (source, only) = (stored.source_set.clone(), stored.source_case.clone());
    let mut set = with_cases(reader, stored).await?;
    if matches!(set.status, SetStatus::Draft | SetStatus::Queued) {
        return Err(no_such_set());
    }
    if let Some(source) = source {
        let OpenSet { title, cases, home, .. } = Box::pin(open_set(reader, &source, language)).await?;
        set.cases =
            cases.into_iter().filter(|case| only.as_ref().is_none_or(|only| *only == case.id)).collect();
        set.home = home;
        set.title = set.cases.first().filter(|_| only.is_some()).map_or(title, |case| case.text.clone());
    }
    Ok(set)
}

//! What there is to play, and how far the caller has come.

use assize_community::{
    Role,
    game::BoardPeriod,
    sets::{Play, PlayStage, SetKind, SetStatus},
};
use assize_record::{ErrorCode, Guess, Language, Prediction, Result};
use assize_store::{Reader, sets::StoredPlay};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    OpenSet,
    friends::{self, FriendChallenge},
    open_set,
    opening::{COMMUNITY, with_cases},
    playing::{REPUTATION, among, is_unsettled, stages},
    practice,
};
use crate::{Caller, Service};

const LISTED_WEEKS: usize = 53;
const LISTED_CHALLENGES: i64 = 20;

/// A set, and the caller's progress in it.
#[derive(Debug, Serialize, ToSchema)]
pub struct SetSummary {
    id: String,
    kind: SetKind,
    status: SetStatus,
    title: String,
    /// For a challenge that failed, the cause.
    description: String,
    /// Whether it is built in, with answers that a language model gave.
    is_model_labelled: bool,
    /// Whether its first guesses bear on reputation.
    earns_reputation: bool,
    is_open: bool,
    /// How many cases it has.
    cases: usize,
    /// How many of them the caller has begun.
    begun: usize,
    /// How many they have finished.
    played: usize,
    /// How many of their predictions were right.
    right: usize,
}

/// All that can be played.
#[derive(Debug, Serialize, ToSchema)]
pub struct SetHub {
    /// The set of the week.
    #[schema(required)]
    weekly: Option<SetSummary>,
    /// Whether it has been the set of an earlier week.
    is_rerun: bool,
    #[schema(required)]
    week_ends_at: Option<Timestamp>,
    /// The sets of earlier weeks, the newest first.
    earlier: Vec<SetSummary>,
    themed: Vec<SetSummary>,
    community: SetSummary,
    /// The friend challenges that the caller last joined.
    friends: Vec<SetSummary>,
    /// The sets that the caller curates.
    own: Vec<SetSummary>,
    /// What the caller has earned in sets.
    reputation: f64,
    /// The sets in which they must finish a case before that is worked out again.
    unsettled: Vec<SetSummary>,
}

/// A case in a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct SetCaseSummary {
    id: String,
    claim: String,
    language: Language,
    stage: PlayStage,
    #[schema(required)]
    first_guess: Option<Prediction>,
    #[schema(required)]
    prediction: Option<Prediction>,
    /// Only at the stage `done`.
    #[schema(required)]
    answer: Option<Guess>,
}

/// A set with its cases.
#[derive(Debug, Serialize, ToSchema)]
pub struct SetView {
    summary: SetSummary,
    cases: Vec<SetCaseSummary>,
    /// The address to share. There is none where only a loopback address is known.
    #[schema(required)]
    url: Option<String>,
    may_delete: bool,
    /// For a friend challenge.
    #[schema(required)]
    challenge: Option<FriendChallenge>,
}

impl SetSummary {
    pub(super) fn new(set: &OpenSet, plays: &[Option<Play>]) -> Self {
        let calls =
            plays.iter().zip(&set.cases).filter_map(|(play, case)| Some(((*play)?.prediction?, case)));
        let is_right: Vec<bool> = calls.map(|(call, case)| Some(call.verdict) == case.answer).collect();
        Self {
            id: set.id.clone(),
            kind: set.kind,
            status: set.status,
            title: set.title.clone(),
            description: set.description.clone(),
            is_model_labelled: set.home.is_practice,
            earns_reputation: set.home.kind.is_public(),
            is_open: set.status == SetStatus::Open,
            cases: set.cases.len(),
            begun: plays.iter().flatten().count(),
            played: is_right.len(),
            right: is_right.iter().filter(|it| **it).count(),
        }
    }
}

pub(super) fn may_delete(caller: &Caller, set: &OpenSet) -> bool {
    let is_stored = set.kind == SetKind::Friend || !(set.home.is_practice || set.kind == SetKind::Community);
    let person = caller.person.as_ref();
    is_stored && person.is_some_and(|it| set.maker.as_ref() == Some(&it.id) || it.is(Role::Admin))
}

pub(super) async fn own_plays(reader: &mut Reader, caller: &Caller) -> Result<Vec<StoredPlay>> {
    match &caller.person {
        Some(person) => reader.plays(&person.id).await,
        None => Ok(Vec::new()),
    }
}

pub(super) async fn view(reader: &mut Reader, caller: &Caller, set: &OpenSet) -> Result<SetView> {
    let plays = among(&own_plays(reader, caller).await?, set)?;
    let cases = set.cases.iter().zip(&plays).zip(stages(set, &plays)).map(|((case, play), stage)| {
        let Play { first_guess, prediction } = play.unwrap_or_default();
        let (id, claim, answer) = (case.id.clone(), case.text.clone(), prediction.and(case.answer));
        SetCaseSummary { id, claim, language: case.language, stage, first_guess, prediction, answer }
    });
    Ok(SetView {
        summary: SetSummary::new(set, &plays),
        cases: cases.collect(),
        url: caller.site.as_ref().map(|site| format!("{site}/sets/{}", set.id)),
        may_delete: may_delete(caller, set),
        challenge: friends::standing(reader, caller, set, &plays).await?,
    })
}

/// Lists sets for one person.
struct Lister {
    reader: Reader,
    plays: Vec<StoredPlay>,
    language: Language,
}

impl Lister {
    fn summary(&self, set: &OpenSet) -> Result<SetSummary> {
        Ok(SetSummary::new(set, &among(&self.plays, set)?))
    }

    /// Those of these sets that are still there.
    async fn list(&mut self, ids: Vec<String>) -> Result<Vec<SetSummary>> {
        let mut listed = Vec::new();
        for id in ids {
            match open_set(&mut self.reader, &id, self.language).await {
                Err(error) if error.code == ErrorCode::NotFound => {}
                set => listed.push(self.summary(&set?)?),
            }
        }
        Ok(listed)
    }
}

impl Service {
    /// All that the caller can play.
    pub async fn set_hub(&self, caller: &Caller, language: Language) -> Result<SetHub> {
        let mut reader = self.parts.store.read().await?;
        let runs = reader.set_runs().await?;
        let curated = reader.sets_that_are(SetKind::Themed.as_str(), SetStatus::Open.as_str()).await?;
        let built_in = practice::ids(SetKind::Themed).map(str::to_owned);
        let themed = curated.into_iter().rev().map(|set| set.id).chain(built_in).collect();
        let community = open_set(&mut reader, COMMUNITY, language).await?;
        let mut lister = Lister { plays: own_plays(&mut reader, caller).await?, reader, language };
        let weeks = runs.iter().take(LISTED_WEEKS).map(|run| run.set_id.clone()).collect();
        let mut weeks = lister.list(weeks).await?.into_iter();
        let mut unsettled: Vec<String> =
            lister.plays.iter().filter(|play| is_unsettled(play)).map(|play| play.set_id.clone()).collect();
        unsettled.sort();
        unsettled.dedup();
        let mut hub = SetHub {
            weekly: weeks.next(),
            is_rerun: runs.first().is_some_and(|run| run.is_rerun),
            week_ends_at: BoardPeriod::Week.bounds(Timestamp::now()).map(|(_, end)| end),
            earlier: weeks.collect(),
            themed: lister.list(themed).await?,
            community: lister.summary(&community)?,
            friends: Vec::new(),
            own: Vec::new(),
            reputation: 0.0,
            unsettled: lister.list(unsettled).await?,
        };
        let Some(person) = &caller.person else { return Ok(hub) };
        let joined = lister.reader.sets_joined_by(&person.id, LISTED_CHALLENGES).await?;
        hub.friends = lister.list(joined.into_iter().map(|set| set.id).collect()).await?;
        for stored in lister.reader.sets_made_by(&person.id).await? {
            if stored.kind != SetKind::Friend.as_str() {
                let set = with_cases(&mut lister.reader, stored).await?;
                hub.own.push(lister.summary(&set)?);
            }
        }
        let entries = lister.reader.reputation_entries(&person.id).await?;
        let earned = entries.iter().find(|entry| entry.subject == REPUTATION).map_or(0, |entry| entry.amount);
        Ok(SetHub { reputation: earned as f64 / 100.0, ..hub })
    }

    /// A set, with the caller's calls and the answers that they have been shown.
    pub async fn set_view(&self, caller: &Caller, id: &str, language: Language) -> Result<SetView> {
        let mut set = open_set(&mut self.parts.store.read().await?, id, language).await?;
        if set.status == SetStatus::Preparing {
            // The sweep would do this too, but some seconds later.
            self.prepare_challenge(id).await;
            set = open_set(&mut self.parts.store.read().await?, id, language).await?;
        }
        view(&mut self.parts.store.read().await?, caller, &set).await
    }
}

//! Making sets: a draft gathers the curator's own finished cases with their answers, and is then published.

use assize_community::{
    Role,
    sets::{MOST_CASES, SetKind, SetStatus},
};
use assize_record::{ClaimId, Error, Guess, Language, Result, Topic, Verdict};
use assize_store::{Reader, Update, sets::StoredSet};
use assize_text::one_line;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    OpenSet,
    hub::{SetSummary, may_delete},
    named, no_such_case, no_such_set,
    opening::{stored_set, with_cases},
    recording::{Taken, recording},
    settle_reputation,
};
use crate::{
    Caller, Service, game, secret,
    state::{encode, now},
};

const TITLE_CHARS: usize = 80;
const TEXT_CHARS: usize = 500;
const MOST_SETS: usize = 500;

/// A set to begin.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSet {
    /// `weekly` or `themed` for a reviewer, `class` for a teacher.
    kind: SetKind,
    title: String,
    description: Option<String>,
}

/// New words for a set.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetChange {
    title: Option<String>,
    description: Option<String>,
}

/// A claim to copy into a draft, with its trial.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSetCase {
    /// A finished case of the caller's.
    case_id: String,
    /// Needed where that case decided several claims.
    claim_id: Option<ClaimId>,
    answer: Guess,
    /// Why. Players read it with the answer.
    explanation: Option<String>,
}

/// A correction. Points and reputation follow a changed answer.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetCaseChange {
    answer: Option<Guess>,
    explanation: Option<String>,
}

/// How to publish a set.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetPublishing {
    /// Makes a weekly set this week's. Otherwise it waits for the first Monday that has no other curator's set.
    starts_now: Option<bool>,
}

/// A set as its curator sees it.
#[derive(Debug, Serialize, ToSchema)]
pub struct SetDraft {
    summary: SetSummary,
    cases: Vec<SetDraftCase>,
}

/// A case with its answer.
#[derive(Debug, Serialize, ToSchema)]
pub struct SetDraftCase {
    id: String,
    claim: String,
    language: Language,
    topic: Topic,
    #[schema(required)]
    answer: Option<Guess>,
    #[schema(required)]
    explanation: Option<String>,
    /// What the recorded jury found.
    #[schema(required)]
    verdict: Option<Verdict>,
}

/// A curator's words, on one line.
fn wording(field: &str, text: Option<&str>, most: usize) -> Result<String> {
    let text = one_line(text.unwrap_or_default());
    match text.chars().count() {
        length if length > most => {
            Err(Error::validation(format!("The {field} has {length} characters, and the limit is {most}.")))
        }
        _ => Ok(text),
    }
}

fn title(text: &str) -> Result<String> {
    let title = wording("title", Some(text), TITLE_CHARS)?;
    let is_legible = title.chars().any(char::is_alphanumeric);
    is_legible
        .then_some(title)
        .ok_or_else(|| Error::validation("A set needs a title, with a letter or a digit."))
}

/// The caller, if they may curate sets of this kind.
fn curator(caller: &Caller, kind: SetKind) -> Result<&str> {
    let role =
        kind.curator().ok_or_else(|| Error::validation("`kind` is one of weekly, themed and class."))?;
    Ok(&caller.acting_as(role)?.id)
}

/// A set that the caller curates. Somebody else's is no more there than one that never was.
async fn own(reader: &mut Reader, caller: &Caller, id: &str) -> Result<StoredSet> {
    let (person, set) = (caller.acting_as(Role::Member)?, stored_set(reader, id).await?);
    let kind: SetKind = named(&set.kind)?;
    if set.person.as_ref() != Some(&person.id) || kind.curator().is_none() {
        return Err(no_such_set());
    }
    curator(caller, kind).map(|_| set)
}

/// A set of the caller's whose cases may still change.
async fn unpublished(reader: &mut Reader, caller: &Caller, id: &str) -> Result<OpenSet> {
    let stored = own(reader, caller, id).await?;
    let set = with_cases(reader, stored).await?;
    match set.status {
        SetStatus::Draft => Ok(set),
        _ => Err(Error::conflict(
            "This set is published, so its cases are fixed. Answers can still be corrected.",
        )),
    }
}

fn chosen(mut claims: Vec<Taken>, wanted: Option<ClaimId>) -> Result<Taken> {
    claims.retain(|taken| wanted.is_none_or(|id| id == taken.claim.id));
    match (claims.pop(), claims.len()) {
        (Some(taken), 0) => Ok(taken),
        (Some(_), _) => Err(Error::validation("That case decided several claims. Name one as `claim_id`.")),
        (None, _) => {
            Err(Error::validation("That case has no such claim with a verdict, so no trial to replay."))
        }
    }
}

impl Service {
    /// A set with its answers, for its curator.
    pub async fn set_draft(&self, caller: &Caller, id: &str) -> Result<SetDraft> {
        let reader = &mut self.parts.store.read().await?;
        let stored = own(reader, caller, id).await?;
        let (set, mut cases) = (with_cases(reader, stored).await?, Vec::new());
        let summary = SetSummary::new(&set, &[]);
        for case in set.cases {
            cases.push(SetDraftCase {
                verdict: recording(reader, &case).await?.report().and_then(|report| report.verdict),
                id: case.id,
                claim: case.text,
                language: case.language,
                topic: case.topic,
                answer: case.answer,
                explanation: case.explanation,
            });
        }
        Ok(SetDraft { summary, cases })
    }

    async fn saved(&self, update: Update, caller: &Caller, id: &str) -> Result<SetDraft> {
        update.commit().await?;
        self.set_draft(caller, id).await
    }

    /// Begins a draft.
    pub async fn begin_set(&self, caller: &Caller, new: NewSet) -> Result<SetDraft> {
        let person = curator(caller, new.kind)?;
        let set = StoredSet {
            id: secret::fresh()?,
            kind: new.kind.to_string(),
            status: SetStatus::Draft.to_string(),
            person: Some(person.into()),
            created_at: now(),
            title: title(&new.title)?,
            description: wording("description", new.description.as_deref(), TEXT_CHARS)?,
            ..StoredSet::default()
        };
        let mut update = self.parts.store.update().await?;
        if update.sets_made_by(person).await?.len() >= MOST_SETS {
            return Err(Error::conflict(format!("You have {MOST_SETS} sets. Delete one first.")));
        }
        update.put_set(&set).await?;
        self.saved(update, caller, &set.id).await
    }

    /// Rewords a set.
    pub async fn change_set(&self, caller: &Caller, id: &str, change: SetChange) -> Result<SetDraft> {
        let mut update = self.parts.store.update().await?;
        let mut set = own(&mut update, caller, id).await?;
        set.title = title(change.title.as_ref().unwrap_or(&set.title))?;
        let description = change.description.as_ref().unwrap_or(&set.description);
        set.description = wording("description", Some(description), TEXT_CHARS)?;
        update.put_set(&set).await?;
        self.saved(update, caller, id).await
    }

    /// Copies a claim and its trial into a draft.
    pub async fn add_set_case(&self, caller: &Caller, id: &str, new: NewSetCase) -> Result<SetDraft> {
        unpublished(&mut self.parts.store.read().await?, caller, id).await?;
        let explanation = wording("explanation", new.explanation.as_deref(), TEXT_CHARS)?;
        let claims = self.take_claims(&self.find(caller, &new.case_id).await?).await?;
        let Taken { mut case, recording, .. } = chosen(claims, new.claim_id)?;
        // An appeal against the verdict must not move the points of the curator's answer.
        case.subject = format!("set-case:{}", case.id);
        (case.answer, case.explanation) = (Some(new.answer.to_string()), explanation);
        let mut update = self.parts.store.update().await?;
        let set = unpublished(&mut update, caller, id).await?;
        if set.cases.iter().any(|other| other.text == case.claim) {
            return Err(Error::conflict("This set has that claim already."));
        } else if set.cases.len() >= MOST_CASES {
            return Err(Error::conflict(format!("A set holds {MOST_CASES} cases at most.")));
        }
        update.add_set_case(id, &case, &encode(&recording)).await?;
        self.saved(update, caller, id).await
    }

    /// Corrects an answer or its explanation.
    pub async fn change_set_case(
        &self,
        caller: &Caller,
        (id, case): (&str, &str),
        change: SetCaseChange,
    ) -> Result<SetDraft> {
        let mut update = self.parts.store.update().await?;
        own(&mut update, caller, id).await?;
        let mut case =
            update.set_cases(id).await?.into_iter().find(|it| it.id == case).ok_or_else(no_such_case)?;
        let explanation = change.explanation.as_ref().unwrap_or(&case.explanation);
        case.explanation = wording("explanation", Some(explanation), TEXT_CHARS)?;
        case.answer = change.answer.map(|answer| answer.to_string()).or(case.answer);
        let players = update.answer_set_case(&case).await?;
        if !players.is_empty() {
            game::correct(&mut update, &case.subject, change.answer).await?;
        }
        for player in players {
            settle_reputation(&mut update, &player).await?;
        }
        self.saved(update, caller, id).await
    }

    /// Takes a case out of a draft.
    pub async fn delete_set_case(&self, caller: &Caller, id: &str, case: &str) -> Result<SetDraft> {
        let mut update = self.parts.store.update().await?;
        unpublished(&mut update, caller, id).await?.place(case)?;
        update.delete_set_case(case).await?;
        self.saved(update, caller, id).await
    }

    /// Lets a set be played, or puts a weekly one in line. Asking again changes nothing, unless it is to start now.
    pub async fn publish_set(&self, caller: &Caller, id: &str, how: SetPublishing) -> Result<SetDraft> {
        let mut update = self.parts.store.update().await?;
        let mut stored = own(&mut update, caller, id).await?;
        let set = with_cases(&mut update, stored.clone()).await?;
        if set.status == SetStatus::Open {
            return self.saved(update, caller, id).await;
        }
        set.kind.check(&set.cases.iter().filter_map(|case| case.answer).collect::<Vec<_>>())?;
        if set.status == SetStatus::Draft {
            stored.created_at = now();
        }
        let waits = set.kind == SetKind::Weekly && how.starts_now != Some(true);
        stored.status = if waits { SetStatus::Queued } else { SetStatus::Open }.to_string();
        update.put_set(&stored).await?;
        if set.kind == SetKind::Weekly && !waits {
            update.run_set(id, now()).await?;
        }
        self.saved(update, caller, id).await
    }

    /// Deletes a set or a challenge, for its maker or an admin. What its players have earned stays theirs.
    pub async fn delete_set(&self, caller: &Caller, id: &str) -> Result<()> {
        caller.player()?;
        let mut update = self.parts.store.update().await?;
        let stored = stored_set(&mut update, id).await?;
        let key = stored.trial_key.clone();
        if !may_delete(caller, &with_cases(&mut update, stored).await?) {
            return Err(Error::forbidden("Only its maker or an admin may delete a set."));
        }
        update.delete_set(id).await?;
        update.commit().await?;
        if let Some(key) = key {
            // One that is not forgotten here expires like any other.
            let _ = self.forget(&Caller::default(), &key).await;
        }
        self.start_week().await
    }
}

//! Published reports: what of a case anybody may read, for as long as its publisher lets them.

use assize_community::Role;
use assize_record::{CaseFile, Error, ErrorCode, Report, Result, sha256_hex};
use assize_store::{StoredReport, appeals::StoredRevision};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    Caller, Service,
    appeals::{self, RevisionNote},
    secret,
    state::{State, decode, encode, now, time},
};

/// A longer submission is somebody's article, and is not republished.
const MAX_SUBMISSION_CHARS: usize = 2000;

/// Where a case's report is published.
#[derive(Debug, Serialize, ToSchema)]
pub struct Publication {
    pub(crate) id: String,
    path: String,
    /// The address to share. There is none where only a loopback address is known.
    #[schema(required)]
    pub(crate) url: Option<String>,
    /// It withdraws the report, even after the case is gone.
    token: String,
}

/// A report that anybody may read.
#[derive(Debug, Serialize, ToSchema)]
pub struct PublishedReport {
    /// Its public id.
    pub id: String,
    path: String,
    /// The address to share. There is none where only a loopback address is known.
    #[schema(required)]
    pub url: Option<String>,
    /// The revision that this is.
    pub revision: i64,
    /// What each revision after the first changed, up to the latest.
    revisions: Vec<RevisionNote>,
    published_at: Timestamp,
    /// The publisher's own words.
    #[schema(required)]
    pub editor_note: Option<String>,
    /// The text that was submitted, unless it is long.
    #[schema(required)]
    submission: Option<String>,
    /// The report.
    pub report: Report,
}

/// What is stored of a revision.
#[derive(Serialize, Deserialize)]
pub(crate) struct Body {
    pub submission: Option<String>,
    pub report: Report,
    #[serde(default)]
    pub revisions: Vec<RevisionNote>,
}

/// A report's path and its whole address.
fn addresses(caller: &Caller, id: &str) -> (String, Option<String>) {
    (format!("/r/{id}"), caller.site.as_ref().map(|site| format!("{site}/r/{id}")))
}

impl Publication {
    fn new(caller: &Caller, (id, token): (String, String)) -> Self {
        let (path, url) = addresses(caller, &id);
        Self { id, path, url, token }
    }
}

fn no_such_report() -> Error {
    Error::new(ErrorCode::NotFound, "There is no such report. It may have been withdrawn.")
}

/// Takes out, wherever they stand, the operator's own names for files, and the words of a long submission.
fn redact(value: &mut Value, is_long: bool) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| redact(item, is_long)),
        Value::Object(fields) => {
            if fields.get("channel").is_some_and(|channel| channel == "library")
                && let Some(hash) =
                    fields.get("sha256").and_then(Value::as_str).and_then(|hash| hash.get(..12))
            {
                fields["id"] = format!("library-{hash}").into();
            }
            if let Some(matches) = fields.get_mut("library_matches") {
                *matches = Value::Array(Vec::new());
            }
            let holds_submission = fields.contains_key("matter") || fields.contains_key("library_matches");
            if let Some(text) = fields.get_mut("text").filter(|_| holds_submission)
                && (is_long || text.as_str().is_some_and(is_too_long))
            {
                *text = "".into();
            }
            fields.values_mut().for_each(|field| redact(field, is_long));
        }
        _ => {}
    }
}

pub(crate) fn is_too_long(text: &str) -> bool {
    text.chars().count() > MAX_SUBMISSION_CHARS
}

pub(crate) fn for_the_public(json: &str, is_long: bool) -> Result<String> {
    let mut value: Value = decode(json)?;
    redact(&mut value, is_long);
    Ok(value.to_string())
}

impl Service {
    /// A case's publication, unless it was withdrawn.
    pub(crate) async fn publication(&self, caller: &Caller, state: &State) -> Result<Option<Publication>> {
        let Some(known) = state.publication.clone() else { return Ok(None) };
        Ok(self.parts.store.is_published(&known.0).await?.then(|| Publication::new(caller, known)))
    }

    /// Publishes a finished case, unless it is published already.
    pub async fn publish(&self, caller: &Caller, key: &str) -> Result<Publication> {
        self.outside_classroom("Publishing")?;
        let (store, case) = (&self.parts.store, self.find(caller, key).await?);
        let state = State::of(&case)?;
        if let Some(publication) = self.publication(caller, &state).await? {
            return Ok(publication);
        }
        state.require_finished(&case)?;
        caller.require_unbanned()?;
        if let Some((id, _)) = &state.publication
            && store.read().await?.owned_report(id).await?.is_some_and(|it| it.hidden_at.is_some())
        {
            return Err(Error::new(ErrorCode::Forbidden, "An admin has hidden this case's report."));
        }
        caller.permit(
            self.parts.settings.visitors.publish,
            "This server does not publish visitors' reports.",
        )?;
        let CaseFile { submission, report, .. } = self.file(&case).await?;
        let answered = report.answer.iter().flat_map(|answer| &answer.exhibits);
        let mut exhibits = report.claims.iter().flat_map(|claim| &claim.exhibits).chain(answered);
        caller.permit(
            !exhibits.any(|exhibit| exhibit.source.supplied) || caller.acting_as(Role::Reviewer).is_ok(),
            "This report rests on evidence that was handed in and that nobody confirmed, so only a reviewer or the \
             operator may publish it. You can download it.",
        )?;

        let shared = crate::game::share_of(caller, &report);
        let events: Vec<String> = store.shown(&case.id, 0).await?.into_iter().map(|(_, json)| json).collect();
        let redacted = self.chore(&self.rendering, async move |service: Self| {
            let high_harm = appeals::high_harm(&report, &service.parts.appeals).await;
            let is_long = is_too_long(&submission);
            let body =
                Body { submission: Some(submission).filter(|_| !is_long), report, revisions: Vec::new() };
            Ok((
                for_the_public(&encode(&body), is_long)?,
                for_the_public(&format!("[{}]", events.join(",")), is_long)?,
                (body.report, high_harm),
            ))
        });
        let ((body, replay, (report, high_harm)), id, token) =
            (redacted.await?, secret::fresh()?, secret::fresh()?);

        let mut edit = self.edit(&case.id).await?;
        // Another request may have published it meanwhile.
        if let Some(newer) =
            edit.state.publication.clone().filter(|it| Some(it) != state.publication.as_ref())
        {
            return Ok(Publication::new(caller, newer));
        }
        let stored = StoredReport {
            id: id.clone(),
            token_hash: sha256_hex(&token),
            published_at: now(),
            editor_note: edit.state.editor_note.clone(),
            revision: 1,
            body,
        };
        edit.change.publish(&stored, &replay).await?;
        crate::game::note_share(&mut edit.change, shared).await?;
        if let Some(person) = &caller.person {
            edit.change.set_publisher(&id, &person.id).await?;
        }
        appeals::note_publication(&mut edit.change, &id, &report, &high_harm, stored.published_at).await?;
        edit.state.publication = Some((id.clone(), token.clone()));
        edit.commit().await.map(|_| Publication::new(caller, (id, token)))
    }

    /// Withdraws a case's report, if it is published.
    pub async fn unpublish(&self, caller: &Caller, key: &str) -> Result<()> {
        let mut edit = self.edit(&self.find(caller, key).await?.id).await?;
        if let Some((report, _)) = edit.state.publication.take() {
            edit.change.withdraw(&report, now()).await?;
        }
        edit.commit().await.map(drop)
    }

    async fn stored_report(&self, id: &str) -> Result<StoredReport> {
        let found = if secret::is_well_formed(id) { self.parts.store.report(id).await? } else { None };
        found.ok_or_else(no_such_report)
    }

    pub(crate) async fn require_published(&self, id: &str) -> Result<()> {
        let is_published = secret::is_well_formed(id) && self.parts.store.is_published(id).await?;
        is_published.then_some(()).ok_or_else(no_such_report)
    }

    async fn stored_revision(&self, id: &str, revision: u32) -> Result<StoredRevision> {
        self.require_published(id).await?;
        let found = self.parts.store.read().await?.revision_up_to(id, revision.into()).await?;
        let missing = || Error::new(ErrorCode::NotFound, format!("The report has no revision {revision}."));
        found.filter(|found| found.revision == i64::from(revision)).ok_or_else(missing)
    }

    /// A published report as it was at a revision. A verdict that no longer stands is marked so.
    pub async fn report_at(&self, caller: &Caller, id: &str, revision: u32) -> Result<PublishedReport> {
        let Body { mut report, .. } = decode(&self.stored_revision(id, revision).await?.body)?;
        appeals::mark_superseded(&mut self.parts.store.read().await?, &mut report).await?;
        Ok(PublishedReport { revision: revision.into(), report, ..self.report(caller, id).await? })
    }

    /// The events that replay a revision, as a JSON list.
    pub async fn replay_at(&self, id: &str, revision: u32) -> Result<String> {
        Ok(self.stored_revision(id, revision).await?.replay)
    }

    /// A published report.
    pub async fn report(&self, caller: &Caller, id: &str) -> Result<PublishedReport> {
        let StoredReport { id, published_at, editor_note, revision, body, .. } =
            self.stored_report(id).await?;
        let (Body { submission, report, revisions }, (path, url)) = (decode(&body)?, addresses(caller, &id));
        Ok(PublishedReport {
            id,
            path,
            url,
            revision,
            revisions,
            published_at: time(published_at),
            editor_note,
            submission,
            report,
        })
    }

    /// The events of a published report's case, as a JSON list.
    pub async fn replay(&self, id: &str) -> Result<String> {
        let found = if secret::is_well_formed(id) { self.parts.store.replay(id).await? } else { None };
        found.ok_or_else(no_such_report)
    }

    /// Withdraws a report, for its publisher, the operator or the holder of its token.
    pub async fn withdraw(&self, caller: &Caller, id: &str, token: Option<&str>) -> Result<()> {
        let report = self.stored_report(id).await?;
        let publisher = self.parts.store.read().await?.publisher(id).await?;
        let is_own = caller.person.as_ref().is_some_and(|person| Some(&person.id) == publisher.as_ref());
        if !is_own && !caller.is_operator && token.is_none_or(|token| sha256_hex(token) != report.token_hash)
        {
            let message = "Withdrawing a report takes the token that was given when it was published.";
            return Err(Error::new(ErrorCode::Unauthorized, message));
        }
        self.parts.store.withdraw(id, now()).await
    }
}

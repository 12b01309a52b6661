//! Complaints about published reports and names, and what an admin decides. A complaint alone hides nothing.

use assize_community::Role;
use assize_record::{Error, ErrorCode, Result, named_enum};
use assize_store::{Reader, accounts::StoredComplaint};
use assize_text::printable;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    ManagedPerson, OwnReport,
    people::{NEUTRAL, numbered, save, standing},
    throttle::{HOUR, Limit},
};
use crate::{
    Caller, Service, secret,
    state::{now, time},
};

const MAX_NOTE_CHARS: usize = 500;
const PER_PERSON: u32 = 20;
const PER_ADDRESS: u32 = 100;
const MOST_LISTED: i64 = 1000;

named_enum! {
    /// What can be complained of.
    ComplaintKind {
        /// A published report, by its id.
        Report = "report",
        /// A name, by its person's id.
        Name = "name",
    }
}

named_enum! {
    /// The ground of a complaint.
    ComplaintReason {
        /// It insults, threatens or stirs hatred.
        Abuse = "abuse",
        /// It exposes a private person.
        Privacy = "privacy",
        /// It passes for somebody else.
        Impersonation = "impersonation",
        /// It advertises.
        Spam = "spam",
        /// The note says.
        Other = "other",
    }
}

/// A complaint.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ComplaintRequest {
    kind: ComplaintKind,
    subject: String,
    reason: ComplaintReason,
    note: Option<String>,
}

/// An admin's decision, which settles every complaint about the subject.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ModerationDecision {
    kind: ComplaintKind,
    subject: String,
    is_hidden: bool,
}

/// Something that was complained of, or is hidden.
#[derive(Debug, Serialize, ToSchema)]
pub struct ModerationItem {
    kind: ComplaintKind,
    subject: String,
    /// The report's title, or the name.
    title: String,
    #[schema(required)]
    editor_note: Option<String>,
    /// Who published the report, or has the name.
    #[schema(required)]
    author: Option<ManagedPerson>,
    is_hidden: bool,
    /// The open complaints.
    complaints: Vec<OpenComplaint>,
}

#[derive(Debug, Serialize, ToSchema)]
struct OpenComplaint {
    reason: ComplaintReason,
    note: String,
    created_at: Timestamp,
}

async fn item(reader: &mut Reader, kind: ComplaintKind, subject: &str) -> Result<ModerationItem> {
    let missing = || Error::not_found(format!("There is no such {kind}."));
    let (title, editor_note, author, is_hidden) = match kind {
        _ if !secret::is_well_formed(subject) => return Err(missing()),
        ComplaintKind::Name => {
            let found = standing(reader, subject).await?;
            let name = found.hidden_name.clone().or(found.person.name.clone()).ok_or_else(missing)?;
            let is_hidden = found.hidden_name.is_some();
            (name, None, Some(found), is_hidden)
        }
        ComplaintKind::Report => {
            let report = reader.owned_report(subject).await?.ok_or_else(missing)?;
            let author = reader.moderated_person(report.owner.as_deref().unwrap_or_default()).await?;
            (OwnReport::of(&report)?.title, report.editor_note, author, report.hidden_at.is_some())
        }
    };
    let (subject, author) = (subject.to_owned(), author.map(ManagedPerson::from));
    Ok(ModerationItem { kind, subject, title, editor_note, author, is_hidden, complaints: Vec::new() })
}

impl Service {
    /// Tells the admins of a report or a name. A second complaint by one person replaces their first.
    pub async fn complaint(&self, caller: &Caller, request: ComplaintRequest) -> Result<()> {
        let (ComplaintRequest { kind, subject, reason, note }, person) =
            (request, caller.player()?.id.clone());
        let note = printable(&note.unwrap_or_default()).trim().to_owned();
        if note.chars().count() > MAX_NOTE_CHARS {
            let message = format!("A note holds {MAX_NOTE_CHARS} characters at most. Shorten it.");
            return Err(Error::too_large(message));
        }
        let limits = [
            Limit::new("complaints", &person, PER_PERSON, HOUR),
            Limit::new("complaints from this address", &caller.address, PER_ADDRESS, HOUR),
        ];
        self.count_try(&limits).await?;
        let mut update = self.parts.store.update().await?;
        if !item(&mut update, kind, &subject).await?.is_hidden {
            let (kind, reason) = (kind.to_string(), reason.to_string());
            update
                .put_complaint(&StoredComplaint { person, kind, subject, reason, note, created_at: now() })
                .await?;
        }
        update.commit().await
    }

    /// What has open complaints, the most complained of first, and then what is hidden.
    pub async fn moderation_queue(&self, caller: &Caller) -> Result<Vec<ModerationItem>> {
        caller.acting_as(Role::Admin)?;
        let mut reader = self.parts.store.read().await?;
        let mut subjects: Vec<(ComplaintKind, String, Vec<OpenComplaint>)> = Vec::new();
        for StoredComplaint { kind, subject, reason, note, created_at, .. } in
            reader.complaints(MOST_LISTED).await?
        {
            let reason = reason.parse().unwrap_or(ComplaintReason::Other);
            let complaint = OpenComplaint { reason, note, created_at: time(created_at) };
            match subjects.iter_mut().find(|known| known.1 == subject) {
                Some((_, _, complaints)) => complaints.push(complaint),
                None => {
                    subjects.push((kind.parse().unwrap_or(ComplaintKind::Report), subject, vec![complaint]))
                }
            }
        }
        subjects.sort_by_key(|(_, _, complaints)| std::cmp::Reverse(complaints.len()));
        subjects.extend(
            reader.hidden_reports().await?.into_iter().map(|id| (ComplaintKind::Report, id, Vec::new())),
        );
        subjects
            .extend(reader.hidden_names().await?.into_iter().map(|id| (ComplaintKind::Name, id, Vec::new())));
        let mut items = Vec::new();
        for (kind, subject, complaints) in subjects {
            match item(&mut reader, kind, &subject).await {
                Err(error) if error.code == ErrorCode::NotFound => {}
                found => items.push(ModerationItem { complaints, ..found? }),
            }
        }
        Ok(items)
    }

    /// Hides a report or a name, or leaves it shown, or shows it again.
    pub async fn moderate(&self, caller: &Caller, decision: ModerationDecision) -> Result<()> {
        let (ModerationDecision { kind, subject, is_hidden }, admin) =
            (decision, caller.acting_as(Role::Admin)?);
        let mut update = self.parts.store.update().await?;
        let before = item(&mut update, kind, &subject).await?;
        match kind {
            _ if before.is_hidden == is_hidden => {}
            ComplaintKind::Report => update.set_report_hidden(&subject, is_hidden.then(now)).await?,
            ComplaintKind::Name => {
                let mut found = standing(&mut update, &subject).await?;
                found.hidden_name = is_hidden.then(|| before.title.clone());
                found.person.name = Some(if is_hidden { numbered(NEUTRAL)? } else { before.title });
                save(&mut update, &found).await?;
            }
        }
        update.settle_complaints(kind.as_str(), &subject).await?;
        update.commit().await?;
        tracing::info!(admin = %admin.id, %kind, %subject, is_hidden, "moderated");
        Ok(())
    }
}

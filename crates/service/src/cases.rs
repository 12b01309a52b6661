//! Starting, showing, keeping and forgetting cases.

use std::cmp::Reverse;

use assize_community::game::WeakSpot;
use assize_record::{CaseFile, Error, ErrorCode, Report, Result, Verdict};
use assize_store::StoredCase;
use assize_text::printable;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Caller, Publication, Service,
    caller::{inner_id, is_current, no_such_case},
    cluster::Hearing,
    edit::Edit,
    events::Notice,
    game::live::{ClaimAward, Playing, settle},
    request::Order,
    secret,
    state::{CaseStatus, FILE, ORDER, Pause, State, encode, in_seconds, now, part, time},
};

const MAX_NOTE_CHARS: usize = 2000;
const MAX_LOOKUP: usize = 200;
/// However briefly ended cases are kept, an open one has this long before it counts as abandoned.
const LEAST_OPEN_SECONDS: u32 = 3600;

/// A case as its owner sees it.
#[derive(Debug, Serialize, ToSchema)]
pub struct CaseView {
    id: String,
    status: CaseStatus,
    title: String,
    created_at: Timestamp,
    /// When it is forgotten. A saved case is not.
    #[schema(required)]
    expires_at: Option<Timestamp>,
    saved: bool,
    /// Whether it was kept to the library, as a second try of it should be.
    library_only: bool,
    /// Its place in the queue, from 1, while it waits for a worker.
    #[schema(required)]
    place: Option<usize>,
    #[schema(required)]
    pause: Option<Pause>,
    #[schema(required)]
    editor_note: Option<String>,
    #[schema(required)]
    publication: Option<Publication>,
    /// What the caller won on each claim that has ended.
    awards: Vec<ClaimAward>,
    /// Those of the caller's weak spots that a finished case bears on.
    weak_spots: Vec<WeakSpot>,
    /// The text of a finished case.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    submission: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    report: Option<Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error: Option<Error>,
}

/// A case in a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct CaseSummary {
    id: String,
    status: CaseStatus,
    title: String,
    /// One for each decided claim, once the case has finished.
    verdicts: Vec<Verdict>,
    created_at: Timestamp,
    #[schema(required)]
    expires_at: Option<Timestamp>,
    saved: bool,
    published: bool,
}

/// What the owner changes of a finished case.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseChange {
    /// Whether it is kept past its expiry.
    saved: Option<bool>,
    /// The owner's own words beside the report. An empty one removes them.
    editor_note: Option<String>,
}

impl Service {
    /// Stores a case and puts it in line. Gives its id, which is a secret.
    pub async fn open_case(&self, caller: &Caller, order: Order) -> Result<String> {
        let secret = secret::fresh()?;
        let case = StoredCase {
            id: inner_id(&secret),
            owner: caller.owner(),
            is_open: true,
            created_at: now(),
            expires_at: Some(in_seconds(self.parts.settings.keep_seconds.max(LEAST_OPEN_SECONDS))),
            reading: order.request.reading.clone(),
            secret,
            ..StoredCase::default()
        };
        let entry = (!self.is_clustered()).then(|| self.docket.admit(&case.id, caller)).transpose()?;
        let (playing, service, caller) = (Playing::new(caller, &order.request), self.clone(), caller.clone());
        self.surely(async move {
            let library_only = order.request.library_only == Some(true);
            let (state, order) =
                (State { title: order.title(), library_only, playing, ..State::default() }, encode(&order));
            let mut edit = Edit::new(&service, service.parts.store.add_case(case).await?, state);
            edit.change.keep(ORDER, &order).await?;
            if entry.is_none() {
                service.admit_to_cluster(&mut edit.change, &caller).await?;
            }
            edit.show(&Notice::Accepted);
            let case = edit.commit().await?;
            tracing::info!(case = case.id, "accepted");
            if let Some(entry) = entry {
                service.begin_hearing(entry, Hearing::Case(case.id), false);
            }
            Ok(case.secret)
        })
        .await
    }

    /// A case as it stands.
    pub async fn case(&self, caller: &Caller, key: &str) -> Result<CaseView> {
        self.view(caller, self.find(caller, key).await?).await
    }

    /// The file of a finished case, without its sources' texts. A verdict that was corrected since is marked so.
    pub(crate) async fn file(&self, case: &StoredCase) -> Result<CaseFile> {
        let mut file: CaseFile = part(&self.parts.store, &case.id, FILE).await?.ok_or_else(no_such_case)?;
        crate::appeals::mark_superseded(&mut self.parts.store.read().await?, &mut file.report).await?;
        Ok(file)
    }

    pub(crate) async fn view(&self, caller: &Caller, case: StoredCase) -> Result<CaseView> {
        let state = State::of(&case)?;
        let status = state.status(&case);
        let file = if status == CaseStatus::Finished { Some(self.file(&case).await?) } else { None };
        let (submission, report) = file.map(|file| (file.submission, file.report)).unzip();
        let claims = report.as_ref().map_or(&[][..], |report| &report.claims);
        self.note_answers(caller, &state.playing.answered).await?;
        let (awards, weak_spots) = self.winnings(caller, &case, &state.playing, claims).await?;
        Ok(CaseView {
            awards,
            weak_spots,
            publication: self.publication(caller, &state).await?,
            place: self.place(&case).await?.filter(|_| status == CaseStatus::Running),
            id: case.secret,
            title: state.title,
            created_at: time(case.created_at),
            expires_at: case.expires_at.map(time),
            saved: case.expires_at.is_none(),
            library_only: state.library_only,
            pause: state.pause.map(|(_, pause)| pause),
            editor_note: state.editor_note,
            error: state.error,
            status,
            submission,
            report,
        })
    }

    /// Those of these cases that the caller may have, and all that they own, the newest first.
    pub async fn look_up(&self, caller: &Caller, keys: &[String]) -> Result<Vec<CaseSummary>> {
        if keys.len() > MAX_LOOKUP {
            let message = format!("There are {} ids, and the limit is {MAX_LOOKUP}.", keys.len());
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let mut cases = Vec::new();
        for owner in caller.owners() {
            cases.extend(self.parts.store.cases_of(owner).await?);
        }
        for key in keys {
            match self.find(caller, key).await {
                Err(error) if error.code == ErrorCode::NotFound => {}
                found => cases.push(found?),
            }
        }
        cases.sort_by_key(|case| (Reverse(case.created_at), case.id.clone()));
        cases.dedup_by(|a, b| a.id == b.id);
        let mut summaries = Vec::new();
        for case in cases.into_iter().filter(is_current) {
            let state = State::of(&case)?;
            summaries.push(CaseSummary {
                published: self.publication(caller, &state).await?.is_some(),
                status: state.status(&case),
                id: case.secret,
                title: state.title,
                verdicts: state.verdicts,
                created_at: time(case.created_at),
                expires_at: case.expires_at.map(time),
                saved: case.expires_at.is_none(),
            });
        }
        Ok(summaries)
    }

    /// Saves a finished case or lets it expire, and sets its note, in its published report too.
    pub async fn change(&self, caller: &Caller, key: &str, change: CaseChange) -> Result<CaseView> {
        let (settings, case) = (&self.parts.settings, self.find(caller, key).await?);
        let note = change.editor_note.map(|note| printable(&note).trim().to_owned());
        if note.as_ref().is_some_and(|note| note.chars().count() > MAX_NOTE_CHARS) {
            let message = format!("An editor's note holds {MAX_NOTE_CHARS} characters at most. Shorten it.");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        if note.as_ref().is_some_and(|note| !note.is_empty()) {
            caller.require_unbanned()?;
        }
        let refusal = "This server does not keep visitors' cases. Download the report instead.";
        caller.permit(settings.visitors.save || change.saved != Some(true), refusal)?;

        let mut edit = self.edit(&case.id).await?;
        edit.state.require_finished(&edit.change.case)?;
        if let Some(saved) = change.saved {
            let expiry = &mut edit.change.case.expires_at;
            *expiry = (!saved).then(|| expiry.unwrap_or_else(|| in_seconds(settings.keep_seconds)));
        }
        if let Some(note) = note {
            edit.state.editor_note = Some(note).filter(|note| !note.is_empty());
            edit.change.annotate(edit.state.editor_note.as_deref()).await?;
        }
        self.view(caller, edit.commit().await?).await
    }

    /// Stops a case, forgets it, and withdraws its published report.
    pub async fn forget(&self, caller: &Caller, key: &str) -> Result<()> {
        let (id, service) = (self.find(caller, key).await?.id, self.clone());
        self.surely(async move {
            let Edit { mut change, mut state, .. } = service.edit(&id).await?;
            // Deleting a case whose ballots go against the call does not spare the points.
            settle(&mut change, &mut state.playing, None).await?;
            if let Some((report, _)) = &state.publication {
                change.withdraw(report, now()).await?;
            }
            change.delete().await?;
            service.dismiss(&id);
            tracing::info!(case = id, "deleted");
            Ok(())
        })
        .await
    }
}

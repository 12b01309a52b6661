//! What is a person's own: listing it, handing it over, and deleting it.

use assize_community::{Person, PersonKind};
use assize_record::{Error, ErrorCode, Report, Result, Verdict};
use assize_store::{
    accounts::OwnedReport,
    personal::{Cell, PersonalRows},
};
use assize_text::clip;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::{people::erase, throttle::HOUR};
use crate::{
    Caller, CaseView, Service,
    caller::inner_id,
    reports::Body,
    secret,
    state::{State, decode, time},
};

const EXPORTS_PER_HOUR: u32 = 10;
const MAX_TITLE_CHARS: usize = 500;
const MOST_CLAIMED: usize = 200;

/// One of a person's published reports.
#[derive(Debug, Serialize, ToSchema)]
pub struct OwnReport {
    id: String,
    /// Its claims, or its question.
    pub(super) title: String,
    /// One for each decided claim.
    verdicts: Vec<Verdict>,
    published_at: Timestamp,
    /// Whether an admin has hidden it.
    is_hidden: bool,
}

/// All that is kept of a person, without passwords and tokens.
#[derive(Serialize, ToSchema)]
pub struct OwnData {
    format: u32,
    exported_at: Timestamp,
    person: Person,
    cases: Vec<CaseView>,
    /// The reports that they published.
    #[schema(value_type = Vec<Object>)]
    reports: Vec<Value>,
    /// Their rows in each table, as stored. Times are milliseconds since 1970.
    #[schema(value_type = Object)]
    records: Map<String, Value>,
}

/// The word to delete an account.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AccountDeletion {
    /// It must be true.
    confirm: bool,
    /// The account's password, if it has one.
    password: Option<String>,
}

impl OwnReport {
    pub(super) fn of(stored: &OwnedReport) -> Result<Self> {
        let Report { claims, answer, .. } = decode::<Body>(&stored.body)?.report;
        let texts = claims.iter().map(|claim| &claim.text).chain(answer.as_ref().map(|it| &it.question));
        Ok(Self {
            id: stored.id.clone(),
            title: clip(&texts.cloned().collect::<Vec<_>>().join(" "), MAX_TITLE_CHARS),
            verdicts: claims.iter().filter_map(|claim| claim.verdict).collect(),
            published_at: time(stored.published_at),
            is_hidden: stored.hidden_at.is_some(),
        })
    }
}

fn record(PersonalRows { column, rows }: PersonalRows) -> (String, Value) {
    let value = |cell: Cell| match cell {
        Cell::Empty => Value::Null,
        Cell::Whole(number) => number.into(),
        Cell::Real(number) => number.into(),
        Cell::Text(text) => text.into(),
    };
    let rows = rows
        .into_iter()
        .map(|row| row.into_iter().map(|(name, cell)| (name, value(cell))).collect::<Value>());
    let name = match column.name {
        "person" => column.table.to_owned(),
        name => format!("{}.{name}", column.table),
    };
    (name, rows.collect())
}

impl Service {
    /// The reports that the caller has published, the newest first.
    pub async fn own_reports(&self, caller: &Caller) -> Result<Vec<OwnReport>> {
        let found = self.parts.store.read().await?.reports_of(&caller.player()?.id).await?;
        found.iter().map(OwnReport::of).collect()
    }

    /// Makes those of these cases that have no owner the caller's own, with their reports. A guest owns nothing,
    /// but is held to know their verdicts, as anybody else is.
    pub async fn claim_cases(&self, caller: &Caller, keys: &[String]) -> Result<()> {
        let person = caller.player()?;
        if keys.len() > MOST_CLAIMED {
            let message = format!("There are {} ids, and the limit is {MOST_CLAIMED}.", keys.len());
            return Err(Error::too_large(message));
        }
        let mut answered = Vec::new();
        for key in keys {
            match self.find(caller, key).await {
                Err(error) if error.code == ErrorCode::NotFound => {}
                found => answered.extend(State::of(&found?)?.playing.answered),
            }
        }
        self.note_answers(caller, &answered).await?;
        for key in keys.iter().filter(|key| person.kind != PersonKind::Guest && secret::is_well_formed(key)) {
            let mut update = self.parts.store.update_case(key).await?;
            update.claim_case(key, &person.id).await?;
            update.commit().await?;
        }
        Ok(())
    }

    /// All that is kept of the caller.
    pub async fn export_own_data(&self, caller: &Caller) -> Result<OwnData> {
        let person = caller.somebody()?.clone();
        self.throttle("exports", &person.id, EXPORTS_PER_HOUR, HOUR).await?;
        let mut reader = self.parts.store.read().await?;
        let (keys, published) =
            (reader.case_keys_of(&person.id).await?, reader.reports_of(&person.id).await?);
        let rows = reader.personal_rows(&person.id).await?;
        drop(reader);

        let (mut cases, mut reports) = (Vec::new(), Vec::new());
        for key in keys {
            match self.case(caller, &key).await {
                Err(error) if error.code == ErrorCode::NotFound => {}
                found => cases.push(found?),
            }
        }
        for OwnedReport { id, published_at, editor_note, body, .. } in published {
            let content: Value = decode(&body)?;
            reports.push(
                json!({"id": id, "published_at": time(published_at), "editor_note": editor_note, "content": content}),
            );
        }
        let records = rows.into_iter().filter(|it| !it.rows.is_empty()).map(record).collect();
        Ok(OwnData { format: 1, exported_at: Timestamp::now(), person, cases, reports, records })
    }

    /// Deletes the caller with their cases and results, and withdraws their reports.
    pub async fn delete_own_data(&self, caller: &Caller, deletion: AccountDeletion) -> Result<()> {
        let id = &caller.somebody()?.id;
        caller.require_no_token()?;
        if !deletion.confirm {
            return Err(Error::validation("Nothing was deleted, because `confirm` is not true."));
        }
        let account = self.parts.store.read().await?.account(id).await?;
        if let Some(account) = account {
            self.confirm(caller, &account, deletion.password).await?;
        }
        let mut update = self.parts.store.update_cases_of(id).await?;
        let keys = update.case_keys_of(id).await?;
        erase(&mut update, id).await?;
        update.commit().await?;
        keys.iter().for_each(|key| self.dismiss(&inner_id(key)));
        Ok(())
    }
}

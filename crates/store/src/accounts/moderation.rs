//! What was reported, what is hidden, and who is banned.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, StoredPerson, Update};

/// One person's complaint, until an admin has dealt with it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredComplaint {
    /// Who made it.
    pub person: String,
    /// `report` or `name`.
    pub kind: String,
    /// The id of the report, or of the person whose name it is.
    pub subject: String,
    /// Its ground.
    pub reason: String,
    /// Their own words.
    pub note: String,
    /// When.
    pub created_at: i64,
}

/// A person as an admin sees them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredStanding {
    /// What everybody may know.
    pub person: StoredPerson,
    /// The name that an admin hid.
    pub hidden_name: Option<String>,
    /// Why they are banned.
    pub ban_reason: Option<String>,
}

fn standing(row: &AnyRow) -> sqlx::Result<StoredStanding> {
    Ok(StoredStanding {
        person: StoredPerson::from_row(row)?,
        hidden_name: row.try_get("hidden_name")?,
        ban_reason: row.try_get("ban_reason")?,
    })
}

impl Reader {
    /// A person, with what moderation has done to them.
    pub async fn moderated_person(&mut self, id: &str) -> Result<Option<StoredStanding>> {
        self.one(sqlx::query("SELECT * FROM people WHERE id = $1").bind(id), standing).await
    }

    /// The members whose name's key holds `key`, and the person with this `id`, or with no `id` the banned.
    /// Those with a role come first, then the banned, then the newest.
    pub async fn find_people(&mut self, key: &str, id: &str, limit: i64) -> Result<Vec<StoredStanding>> {
        let query = sqlx::query(
            "SELECT p.* FROM people p LEFT JOIN accounts a ON a.person = p.id WHERE p.kind <> 'deleted' \
             AND (a.name_key LIKE $1 ESCAPE '!' OR p.id = $2 OR ($2 = '' AND p.banned_at IS NOT NULL)) \
             ORDER BY p.roles = '', p.banned_at IS NULL, p.since DESC, p.id LIMIT $3",
        );
        let pattern = format!("%{}%", key.replace('!', "!!").replace('%', "!%").replace('_', "!_"));
        self.all(query.bind(pattern).bind(id).bind(limit), standing).await
    }

    /// The open complaints, the oldest first.
    pub async fn complaints(&mut self, limit: i64) -> Result<Vec<StoredComplaint>> {
        let query = sqlx::query(
            "SELECT person, kind, subject, reason, note, created_at FROM complaints f WHERE kind = 'name' \
             OR EXISTS (SELECT 1 FROM reports r WHERE r.id = f.subject AND r.withdrawn_at IS NULL) \
             ORDER BY created_at, person LIMIT $1",
        );
        self.all(query.bind(limit), |row| {
            Ok(StoredComplaint {
                person: row.try_get(0)?,
                kind: row.try_get(1)?,
                subject: row.try_get(2)?,
                reason: row.try_get(3)?,
                note: row.try_get(4)?,
                created_at: row.try_get(5)?,
            })
        })
        .await
    }

    /// The ids of the hidden reports, the last hidden first.
    pub async fn hidden_reports(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT id FROM reports WHERE hidden_at IS NOT NULL AND withdrawn_at IS NULL ORDER BY hidden_at DESC";
        self.all(sqlx::query(sql), |row| row.try_get(0)).await
    }

    /// The ids of the people whose names are hidden.
    pub async fn hidden_names(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT id FROM people WHERE hidden_name IS NOT NULL ORDER BY id";
        self.all(sqlx::query(sql), |row| row.try_get(0)).await
    }
}

impl Update {
    /// Adds a complaint, or replaces the words of the same person's earlier one.
    pub async fn put_complaint(&mut self, complaint: &StoredComplaint) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO complaints (person, kind, subject, named_person, reason, note, created_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7) \
             ON CONFLICT (person, kind, subject) DO UPDATE SET reason = $5, note = $6",
        );
        let named = (complaint.kind == "name").then_some(complaint.subject.as_str());
        let query = query.bind(&complaint.person).bind(&complaint.kind).bind(&complaint.subject).bind(named);
        self.run(query.bind(&complaint.reason).bind(&complaint.note).bind(complaint.created_at))
            .await
            .map(drop)
    }

    /// Deletes the complaints about one thing.
    pub async fn settle_complaints(&mut self, kind: &str, subject: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM complaints WHERE kind = $1 AND subject = $2");
        self.run(query.bind(kind).bind(subject)).await.map(drop)
    }

    /// Hides a report, or shows it again.
    pub async fn set_report_hidden(&mut self, id: &str, hidden_at: Option<i64>) -> Result<()> {
        let query = sqlx::query("UPDATE reports SET hidden_at = $2 WHERE id = $1");
        self.run(query.bind(id).bind(hidden_at)).await.map(drop)
    }

    /// Replaces all that is known of a person who exists.
    pub async fn put_moderated_person(&mut self, standing: &StoredStanding) -> Result<()> {
        self.put_person(&standing.person).await?;
        let query = sqlx::query("UPDATE people SET hidden_name = $2, ban_reason = $3 WHERE id = $1");
        let query = query.bind(&standing.person.id).bind(standing.hidden_name.as_deref());
        self.run(query.bind(standing.ban_reason.as_deref())).await.map(drop)
    }
}

//! A class's register.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// Somebody's place in a class.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredPupil {
    /// The class.
    pub class: String,
    /// The person.
    pub person: String,
    /// Their name in this class, which is kept nowhere else.
    pub name: String,
    /// When they joined.
    pub joined_at: i64,
}

macro_rules! pupils_where {
    ($condition:literal) => {
        sqlx::query(concat!("SELECT class_id, person, name, joined_at FROM class_pupils WHERE ", $condition))
    };
}

impl StoredPupil {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            class: row.try_get("class_id")?,
            person: row.try_get("person")?,
            name: row.try_get("name")?,
            joined_at: row.try_get("joined_at")?,
        })
    }
}

impl Reader {
    /// A class's pupils, in the order in which they joined.
    pub async fn pupils(&mut self, class: &str) -> Result<Vec<StoredPupil>> {
        self.all(pupils_where!("class_id = $1 ORDER BY joined_at, person").bind(class), StoredPupil::from_row)
            .await
    }

    /// How many pupils a class has.
    pub async fn count_pupils(&mut self, class: &str) -> Result<i64> {
        self.number(sqlx::query("SELECT COUNT(*) FROM class_pupils WHERE class_id = $1").bind(class)).await
    }

    /// A person's place in a class.
    pub async fn pupil(&mut self, class: &str, person: &str) -> Result<Option<StoredPupil>> {
        let query = pupils_where!("class_id = $1 AND person = $2");
        self.one(query.bind(class).bind(person), StoredPupil::from_row).await
    }
}

impl Update {
    /// Adds a pupil, or renames one.
    pub async fn put_pupil(&mut self, pupil: &StoredPupil) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO class_pupils (class_id, person, name, joined_at) VALUES ($1, $2, $3, $4) \
             ON CONFLICT (class_id, person) DO UPDATE SET name = $3",
        );
        let query = query.bind(&pupil.class).bind(&pupil.person).bind(&pupil.name).bind(pupil.joined_at);
        self.run(query).await.map(drop)
    }

    /// Takes a pupil and their calls out of a class.
    pub async fn delete_pupil(&mut self, class: &str, person: &str) -> Result<()> {
        self.erased = true;
        for sql in [
            "DELETE FROM class_calls WHERE person = $2 AND trial_id IN (SELECT id FROM class_trials WHERE class_id = $1)",
            "DELETE FROM class_pupils WHERE class_id = $1 AND person = $2",
        ] {
            self.run(sqlx::query(sql).bind(class).bind(person)).await?;
        }
        Ok(())
    }

    /// Gives a pupil a return code, in place of any earlier one.
    pub async fn put_return_code(&mut self, pupil: &StoredPupil, hash: &str, until: i64) -> Result<()> {
        let sql =
            "UPDATE class_pupils SET return_hash = $3, return_until = $4 WHERE class_id = $1 AND person = $2";
        self.run(sqlx::query(sql).bind(&pupil.class).bind(&pupil.person).bind(hash).bind(until))
            .await
            .map(drop)
    }

    /// Uses up a return code that is still good, and gives its pupil.
    pub async fn take_return_code(&mut self, hash: &str, now: i64) -> Result<Option<StoredPupil>> {
        let query = sqlx::query(
            "UPDATE class_pupils SET return_hash = NULL, return_until = NULL \
             WHERE return_hash = $1 AND return_until > $2 RETURNING class_id, person, name, joined_at",
        );
        self.one(query.bind(hash).bind(now), StoredPupil::from_row).await
    }
}

//! Classes, their pupils and their sets. Times are milliseconds since 1970.

mod pupils;
mod trials;

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

pub use self::{
    pupils::StoredPupil,
    trials::{StoredClassCall, StoredClassTrial},
};
use crate::{Reader, Update};

/// A teacher's group.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredClass {
    /// Its id.
    pub id: String,
    /// The person who made it.
    pub teacher: String,
    /// What they call it.
    pub name: String,
    /// Its join code.
    pub code: String,
    /// Whether the code lets new pupils in.
    pub is_open: bool,
    /// When it was made.
    pub created_at: i64,
}

macro_rules! classes_where {
    ($condition:literal) => {
        sqlx::query(concat!(
            "SELECT id, teacher_person, name, code, is_open, created_at FROM classes WHERE ",
            $condition
        ))
    };
}

impl StoredClass {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            teacher: row.try_get("teacher_person")?,
            name: row.try_get("name")?,
            code: row.try_get("code")?,
            is_open: row.try_get::<i64, _>("is_open")? == 1,
            created_at: row.try_get("created_at")?,
        })
    }
}

impl Reader {
    /// The class of this id.
    pub async fn class(&mut self, id: &str) -> Result<Option<StoredClass>> {
        self.one(classes_where!("id = $1").bind(id), StoredClass::from_row).await
    }

    /// The class of this join code.
    pub async fn class_by_code(&mut self, code: &str) -> Result<Option<StoredClass>> {
        self.one(classes_where!("code = $1").bind(code), StoredClass::from_row).await
    }

    /// The classes that a person teaches or has joined, newest first.
    pub async fn classes_of(&mut self, person: &str) -> Result<Vec<StoredClass>> {
        let query = classes_where!(
            "teacher_person = $1 OR id IN (SELECT class_id FROM class_pupils WHERE person = $1) \
             ORDER BY created_at DESC, id"
        );
        self.all(query.bind(person), StoredClass::from_row).await
    }

    /// The ids of a class's sets, in the order in which they were assigned.
    pub async fn class_sets(&mut self, class: &str) -> Result<Vec<String>> {
        let sql = "SELECT set_id FROM class_sets WHERE class_id = $1 ORDER BY assigned_at, set_id";
        self.all(sqlx::query(sql).bind(class), |row| row.try_get(0)).await
    }
}

impl Update {
    /// Adds a class, or changes its name, its code and whether it is open.
    pub async fn put_class(&mut self, class: &StoredClass) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO classes (id, teacher_person, name, code, is_open, created_at) \
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE SET name = $3, code = $4, is_open = $5",
        );
        let query = query.bind(&class.id).bind(&class.teacher).bind(&class.name).bind(&class.code);
        self.run(query.bind(i64::from(class.is_open)).bind(class.created_at)).await.map(drop)
    }

    /// Deletes a class with its register, its assignments and its trials.
    pub async fn delete_class(&mut self, class: &str) -> Result<()> {
        self.erased = true;
        for sql in [
            "DELETE FROM class_calls WHERE trial_id IN (SELECT id FROM class_trials WHERE class_id = $1)",
            "DELETE FROM class_replays WHERE trial_id IN (SELECT id FROM class_trials WHERE class_id = $1)",
            "DELETE FROM class_trials WHERE class_id = $1",
            "DELETE FROM class_sets WHERE class_id = $1",
            "DELETE FROM class_pupils WHERE class_id = $1",
            "DELETE FROM classes WHERE id = $1",
        ] {
            self.run(sqlx::query(sql).bind(class)).await?;
        }
        Ok(())
    }

    /// Assigns a set, unless the class has it.
    pub async fn assign_set(&mut self, class: &str, set: &str, at: i64) -> Result<()> {
        let sql = "INSERT INTO class_sets (class_id, set_id, assigned_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.run(sqlx::query(sql).bind(class).bind(set).bind(at)).await.map(drop)
    }

    /// Takes a set back.
    pub async fn unassign_set(&mut self, class: &str, set: &str) -> Result<()> {
        let sql = "DELETE FROM class_sets WHERE class_id = $1 AND set_id = $2";
        self.run(sqlx::query(sql).bind(class).bind(set)).await.map(drop)
    }
}

//! The trials that a teacher paces, and the pupils' calls in them.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// A paced trial. A class has at most one that is running.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredClassTrial {
    /// Its id.
    pub id: String,
    /// The class.
    pub class: String,
    /// How far the teacher has taken it.
    pub step: i64,
    /// When it began.
    pub started_at: i64,
    /// Its claim, answer and steps, as JSON.
    pub brief: String,
}

/// What one pupil said in one trial.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredClassCall {
    /// The pupil.
    pub person: String,
    /// Their first guess, as JSON.
    pub first_guess: Option<String>,
    /// Their prediction, as JSON.
    pub prediction: Option<String>,
    /// Whether it was their first play of the case, and so was scored.
    pub is_counted: bool,
}

macro_rules! trials_where {
    ($condition:literal) => {
        sqlx::query(concat!(
            "SELECT id, class_id, step, started_at, brief FROM class_trials WHERE ",
            $condition
        ))
    };
}

impl StoredClassTrial {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            class: row.try_get("class_id")?,
            step: row.try_get("step")?,
            started_at: row.try_get("started_at")?,
            brief: row.try_get("brief")?,
        })
    }
}

impl Reader {
    /// The trial that a class is hearing.
    pub async fn running_class_trial(&mut self, class: &str) -> Result<Option<StoredClassTrial>> {
        self.one(trials_where!("class_id = $1 AND ended_at IS NULL").bind(class), StoredClassTrial::from_row)
            .await
    }

    /// All of a class's trials, oldest first.
    pub async fn class_trials(&mut self, class: &str) -> Result<Vec<StoredClassTrial>> {
        let query = trials_where!("class_id = $1 ORDER BY started_at, id");
        self.all(query.bind(class), StoredClassTrial::from_row).await
    }

    /// The trials of any class that began before this time and still run.
    pub async fn stale_class_trials(&mut self, before: i64) -> Result<Vec<StoredClassTrial>> {
        let query = trials_where!("ended_at IS NULL AND started_at < $1");
        self.all(query.bind(before), StoredClassTrial::from_row).await
    }

    /// A running trial's events, as a JSON list.
    pub async fn class_replay(&mut self, trial: &str) -> Result<Option<String>> {
        let query = sqlx::query("SELECT events FROM class_replays WHERE trial_id = $1");
        self.one(query.bind(trial), |row| row.try_get(0)).await
    }

    /// The calls that were made in a trial.
    pub async fn class_calls(&mut self, trial: &str) -> Result<Vec<StoredClassCall>> {
        let query = sqlx::query("SELECT * FROM class_calls WHERE trial_id = $1 ORDER BY person");
        self.all(query.bind(trial), |row| {
            Ok(StoredClassCall {
                person: row.try_get("person")?,
                first_guess: row.try_get("first_guess")?,
                prediction: row.try_get("prediction")?,
                is_counted: row.try_get::<i64, _>("is_counted")? == 1,
            })
        })
        .await
    }
}

impl Update {
    /// Begins a trial, in a class that has none running.
    pub async fn add_class_trial(&mut self, trial: &StoredClassTrial, events: &str) -> Result<()> {
        let sql =
            "INSERT INTO class_trials (id, class_id, step, started_at, brief) VALUES ($1, $2, $3, $4, $5)";
        let query = sqlx::query(sql).bind(&trial.id).bind(&trial.class).bind(trial.step);
        self.run(query.bind(trial.started_at).bind(&trial.brief)).await?;
        let query = sqlx::query("INSERT INTO class_replays (trial_id, events) VALUES ($1, $2)");
        self.run(query.bind(&trial.id).bind(events)).await.map(drop)
    }

    /// Takes a trial forward to this step, unless it is further on.
    pub async fn advance_class_trial(&mut self, trial: &str, step: i64) -> Result<()> {
        let query = sqlx::query("UPDATE class_trials SET step = $2 WHERE id = $1 AND step < $2");
        self.run(query.bind(trial).bind(step)).await.map(drop)
    }

    /// Ends a trial and deletes its events. Its claim and calls stay.
    pub async fn end_class_trial(&mut self, trial: &str, at: i64) -> Result<()> {
        self.erased = true;
        self.run(sqlx::query("DELETE FROM class_replays WHERE trial_id = $1").bind(trial)).await?;
        let query = sqlx::query("UPDATE class_trials SET ended_at = $2 WHERE id = $1");
        self.run(query.bind(trial).bind(at)).await.map(drop)
    }

    /// Deletes all of a trial.
    pub async fn delete_class_trial(&mut self, trial: &str) -> Result<()> {
        self.erased = true;
        for sql in [
            "DELETE FROM class_calls WHERE trial_id = $1",
            "DELETE FROM class_replays WHERE trial_id = $1",
            "DELETE FROM class_trials WHERE id = $1",
        ] {
            self.run(sqlx::query(sql).bind(trial)).await?;
        }
        Ok(())
    }

    /// Adds a pupil's call, or replaces it.
    pub async fn put_class_call(&mut self, trial: &str, call: &StoredClassCall) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO class_calls (trial_id, person, first_guess, prediction, is_counted) \
             VALUES ($1, $2, $3, $4, $5) \
             ON CONFLICT (trial_id, person) DO UPDATE SET first_guess = $3, prediction = $4, is_counted = $5",
        );
        let query = query.bind(trial).bind(&call.person).bind(call.first_guess.as_deref());
        self.run(query.bind(call.prediction.as_deref()).bind(i64::from(call.is_counted))).await.map(drop)
    }
}

//! Who takes part in a challenge, and the calls that people have locked.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, StoredPerson, Update};

/// One person's calls on one case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredPlay {
    /// The case.
    pub case_id: String,
    /// The set that the case belongs to.
    pub set_id: String,
    /// The verdict and the confidence of their first guess.
    pub first_guess: Option<(String, String)>,
    /// Those of their prediction.
    pub prediction: Option<(String, String)>,
    /// The case's answer, once they have been shown it.
    pub answer: Option<String>,
    /// Whether it bears on their reputation.
    pub is_reputable: bool,
    /// Whether they knew the answer beforehand.
    pub was_seen: bool,
    /// When they locked their first call, in milliseconds since 1970.
    pub started_at: i64,
}

fn play_of(row: &AnyRow) -> sqlx::Result<StoredPlay> {
    let text = |column: &str| row.try_get::<Option<String>, _>(column);
    Ok(StoredPlay {
        case_id: row.try_get("case_id")?,
        set_id: row.try_get("set_id")?,
        first_guess: text("first_guess")?.zip(text("first_confidence")?),
        prediction: text("prediction")?.zip(text("confidence")?),
        answer: text("answer")?,
        is_reputable: row.try_get::<i64, _>("is_reputable")? == 1,
        was_seen: row.try_get::<i64, _>("was_seen")? == 1,
        started_at: row.try_get("started_at")?,
    })
}

impl Reader {
    /// All of somebody's plays, the oldest first.
    pub async fn plays(&mut self, person: &str) -> Result<Vec<StoredPlay>> {
        let sql = "SELECT * FROM set_plays WHERE person = $1 ORDER BY started_at, case_id";
        self.all(sqlx::query(sql).bind(person), play_of).await
    }

    /// Their play of one case.
    pub async fn play(&mut self, person: &str, case: &str) -> Result<Option<StoredPlay>> {
        let sql = "SELECT * FROM set_plays WHERE person = $1 AND case_id = $2";
        self.one(sqlx::query(sql).bind(person).bind(case), play_of).await
    }

    /// Those who have joined a challenge, in the order in which they did.
    pub async fn set_players(&mut self, set: &str) -> Result<Vec<StoredPerson>> {
        let sql = "SELECT people.* FROM set_players JOIN people ON id = person WHERE set_id = $1 \
                   ORDER BY joined_at, id";
        self.all(sqlx::query(sql).bind(set), StoredPerson::from_row).await
    }
}

impl Update {
    /// Adds a play, or its prediction. A first guess is never replaced.
    pub async fn put_play(&mut self, person: &str, play: &StoredPlay) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO set_plays (person, case_id, set_id, first_guess, first_confidence, prediction, \
             confidence, answer, is_reputable, was_seen, started_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) \
             ON CONFLICT (person, case_id) DO UPDATE SET prediction = $6, confidence = $7, answer = $8, was_seen = $10",
        );
        let mut query = query.bind(person).bind(&play.case_id).bind(&play.set_id);
        for call in [&play.first_guess, &play.prediction] {
            let (verdict, confidence) = call.clone().unzip();
            query = query.bind(verdict).bind(confidence);
        }
        let query = query.bind(play.answer.as_deref()).bind(i64::from(play.is_reputable));
        self.run(query.bind(i64::from(play.was_seen)).bind(play.started_at)).await.map(drop)
    }

    /// Makes none of somebody's plays bear on reputation.
    pub async fn discount_plays(&mut self, person: &str) -> Result<()> {
        self.run(sqlx::query("UPDATE set_plays SET is_reputable = 0 WHERE person = $1").bind(person))
            .await
            .map(drop)
    }

    /// Adds somebody to a challenge, unless they are in it.
    pub async fn join_set(&mut self, set: &str, person: &str, now: i64) -> Result<()> {
        let sql =
            "INSERT INTO set_players (set_id, person, joined_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.run(sqlx::query(sql).bind(set).bind(person).bind(now)).await.map(drop)
    }
}

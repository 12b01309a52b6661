//! What counts for a person in challenges and votes, and who has done best.

use assize_record::Result;

use super::first_text;
use crate::{Reader, Update};

row! {
    /// A person's past. `played` counts cases of sets, and `won` those of their `decided` votes that won.
    StoredStanding {
        played: i64,
        wallet_since: Option<i64>,
        wallet_history: Option<i64>,
        open_challenges: i64,
        decided: i64,
        won: i64,
    }
}

row! {
    /// Somebody whom an admin verified as an expert in a topic.
    StoredExpert { person: String, name: Option<String>, topic: String, verified_at: i64 }
}

row! {
    /// A member's challenges or votes that were decided, how many of them they won, and their profit in play money.
    StoredRank { person: String, name: Option<String>, decided: i64, won: i64, profit: i64 }
}

row! {
    /// A request that came with an idempotency key: a digest of it, and the id of what it made.
    StoredRequest in "stake_requests" by "person, key" { person: String, key: String, digest: String, made: String }
}

impl Reader {
    /// A person's past.
    pub async fn stake_standing(&mut self, person: &str) -> Result<StoredStanding> {
        let sql = "SELECT (SELECT COUNT(*) FROM set_plays WHERE person = $1 AND is_reputable = 1 \
                   AND prediction IS NOT NULL) AS played, \
                   (SELECT since FROM seniority WHERE person = $1) AS wallet_since, \
                   (SELECT history FROM seniority WHERE person = $1) AS wallet_history, \
                   (SELECT COUNT(*) FROM challenges WHERE person = $1 AND settled_at IS NULL) AS open_challenges, \
                   (SELECT COUNT(won) FROM challenge_votes WHERE person = $1) AS decided, \
                   (SELECT COUNT(*) FROM challenge_votes WHERE person = $1 AND won = 1) AS won";
        Ok(self.one(sqlx::query(sql).bind(person), StoredStanding::from_row).await?.unwrap_or_default())
    }

    /// The topics in which a person is a verified expert.
    pub async fn expert_topics(&mut self, person: &str) -> Result<Vec<String>> {
        let sql = "SELECT topic FROM experts WHERE person = $1 ORDER BY topic";
        self.all(sqlx::query(sql).bind(person), first_text).await
    }

    /// Every verified expert.
    pub async fn experts(&mut self) -> Result<Vec<StoredExpert>> {
        let sql = "SELECT person, name, topic, verified_at FROM experts JOIN people ON id = person \
                   WHERE banned_at IS NULL ORDER BY topic, verified_at, person";
        self.all(sqlx::query(sql), StoredExpert::from_row).await
    }

    /// The members who have won the most challenges.
    pub async fn best_challengers(&mut self, most: i64) -> Result<Vec<StoredRank>> {
        let sql = "SELECT * FROM (SELECT person, name, COUNT(*) AS decided, \
                   COUNT(CASE WHEN status = 'won' THEN 1 END) AS won, CAST(SUM(CASE WHEN currency <> 'play' THEN 0 \
                   WHEN status = 'won' THEN payout - stake ELSE -stake END) AS BIGINT) AS profit \
                   FROM challenges JOIN people p ON p.id = person \
                   WHERE status IN ('won', 'lost') AND kind = 'member' AND banned_at IS NULL GROUP BY person, name) \
                   AS ranks WHERE won > 0 ORDER BY won DESC, decided, profit DESC, person LIMIT $1";
        self.all(sqlx::query(sql).bind(most), StoredRank::from_row).await
    }

    /// The members whose votes won most often. One win and one loss are added to each, so that a long record
    /// beats a lucky vote.
    pub async fn best_voters(&mut self, most: i64) -> Result<Vec<StoredRank>> {
        let sql = "SELECT * FROM (SELECT person, name, COUNT(*) AS decided, CAST(SUM(won) AS BIGINT) AS won, \
                   CAST(SUM(COALESCE(reward, 0)) AS BIGINT) AS profit FROM challenge_votes JOIN people ON id = person \
                   WHERE won IS NOT NULL AND kind = 'member' AND banned_at IS NULL GROUP BY person, name) AS ranks \
                   WHERE won > 0 ORDER BY (won + 1) * 1000000 / (decided + 2) DESC, won DESC, person LIMIT $1";
        self.all(sqlx::query(sql).bind(most), StoredRank::from_row).await
    }

    /// The request that a person sent with this idempotency key.
    pub async fn stake_request(&mut self, person: &str, key: &str) -> Result<Option<StoredRequest>> {
        let sql = "SELECT * FROM stake_requests WHERE person = $1 AND key = $2";
        self.one(sqlx::query(sql).bind(person).bind(key), StoredRequest::from_row).await
    }
}

impl Update {
    /// Keeps what a request with an idempotency key has made.
    pub async fn put_stake_request(&mut self, request: &StoredRequest) -> Result<()> {
        self.run(request.put()).await.map(drop)
    }

    /// Notes since when a person's wallet has been used, and for how many transactions.
    pub async fn put_seniority(&mut self, person: &str, since: i64, history: i64) -> Result<()> {
        let query = super::upsert("seniority", "person", &["person", "since", "history"]);
        self.run(query.bind(person).bind(since).bind(history)).await.map(drop)
    }

    /// Verifies an expert, unless they are one already.
    pub async fn add_expert(&mut self, person: &str, topic: &str, now: i64) -> Result<()> {
        let sql =
            "INSERT INTO experts (person, topic, verified_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.run(sqlx::query(sql).bind(person).bind(topic).bind(now)).await.map(drop)
    }

    /// Takes an expert's standing away. Votes that they have cast keep their weight.
    pub async fn remove_expert(&mut self, person: &str, topic: &str) -> Result<()> {
        let sql = "DELETE FROM experts WHERE person = $1 AND topic = $2";
        self.run(sqlx::query(sql).bind(person).bind(topic)).await.map(drop)
    }
}

//! Challenges and their votes. People's words are in tables of their own, so that they can be deleted.

use assize_record::Result;
use sqlx::Row;

use super::{Window, first_text};
use crate::{Reader, Update};

row! {
    /// A challenge, on the terms with which it opened.
    StoredChallenge in "challenges" by "id" {
        id: String,
        market_id: String,
        person: String,
        fingerprint: String,
        proposed_verdict: String,
        currency: String,
        stake: i64,
        payout: i64,
        fee: i64,
        rewards: i64,
        quorum: i64,
        has_retrial: i64,
        status: String,
        reason: Option<String>,
        opened_at: i64,
        voting_ends_at: i64,
        disputed_at: Option<i64>,
        review_ends_at: Option<i64>,
        settled_at: Option<i64>,
        treasury_gain: i64,
        blocs: Option<String>,
        bridging: Option<String>,
        bridged_votes: i64,
    }
}

row! {
    /// What a challenger wrote.
    StoredArgument in "challenge_arguments" by "challenge_id" {
        challenge_id: String,
        person: String,
        sources: String,
        explanation: String,
    }
}

row! {
    /// A vote.
    StoredVote in "challenge_votes" by "challenge_id, person" {
        challenge_id: String,
        person: String,
        side: String,
        weight: i64,
        cast_at: i64,
        won: Option<i64>,
        reward: Option<i64>,
    }
}

row! {
    /// The challenges of one status, and what they mean for the treasury.
    StoredTreasury { status: String, count: i64, reserve: i64, gain: i64, recent_gain: i64 }
}

/// Which challenges to list.
#[derive(Debug, Clone, Copy)]
pub enum ChallengeFilter<'a> {
    /// Those on public reports with this status, or with any if it is empty.
    Public(&'a str),
    /// Those that a person opened.
    OpenedBy(&'a str),
    /// Those on which a person voted.
    VotedBy(&'a str),
}

impl Reader {
    /// The challenge of this id.
    pub async fn challenge(&mut self, id: &str) -> Result<Option<StoredChallenge>> {
        self.one(sqlx::query("SELECT * FROM challenges WHERE id = $1").bind(id), StoredChallenge::from_row)
            .await
    }

    /// Challenges, newest first, and their number.
    pub async fn challenges(
        &mut self,
        filter: ChallengeFilter<'_>,
        window: Window,
    ) -> Result<(Vec<StoredChallenge>, i64)> {
        let (sql, value) = match filter {
            ChallengeFilter::Public(status) => (
                "SELECT c.* FROM challenges c JOIN markets m ON m.id = c.market_id \
                 JOIN reports r ON r.id = m.report_id \
                 WHERE r.withdrawn_at IS NULL AND r.hidden_at IS NULL AND $1 IN ('', c.status)",
                status,
            ),
            ChallengeFilter::OpenedBy(person) => ("SELECT * FROM challenges c WHERE person = $1", person),
            ChallengeFilter::VotedBy(person) => (
                "SELECT c.* FROM challenges c JOIN challenge_votes v ON v.challenge_id = c.id WHERE v.person = $1",
                person,
            ),
        };
        self.window_of(
            (sql, "c.opened_at DESC, c.id"),
            |it| it.bind(value),
            window,
            StoredChallenge::from_row,
        )
        .await
    }

    /// The challenges of one verdict, newest first.
    pub async fn market_challenges(&mut self, market: &str) -> Result<Vec<StoredChallenge>> {
        let sql = "SELECT * FROM challenges WHERE market_id = $1 ORDER BY opened_at DESC, id";
        self.all(sqlx::query(sql).bind(market), StoredChallenge::from_row).await
    }

    /// The challenges that wait for a reviewer, the most urgent first.
    pub async fn disputed_challenges(&mut self) -> Result<Vec<StoredChallenge>> {
        let sql = "SELECT * FROM challenges WHERE settled_at IS NULL AND status = 'disputed' \
                   ORDER BY review_ends_at, id";
        self.all(sqlx::query(sql), StoredChallenge::from_row).await
    }

    /// The ids of open challenges whose deadline has passed, the earliest first.
    pub async fn due_challenges(&mut self, now: i64) -> Result<Vec<String>> {
        let sql = "SELECT id FROM challenges WHERE settled_at IS NULL \
                   AND COALESCE(review_ends_at, voting_ends_at) <= $1 ORDER BY voting_ends_at, id";
        self.all(sqlx::query(sql).bind(now), first_text).await
    }

    /// Whether a challenge of this fingerprint was won.
    pub async fn was_rewarded(&mut self, fingerprint: &str) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM challenges WHERE status = 'won' AND fingerprint = $1";
        Ok(self.number(sqlx::query(sql).bind(fingerprint)).await? > 0)
    }

    /// The sum of a person's stakes that are not settled.
    pub async fn held_in_challenges(&mut self, person: &str, currency: &str) -> Result<i64> {
        let sql = "SELECT CAST(SUM(stake) AS BIGINT) FROM challenges \
                   WHERE person = $1 AND currency = $2 AND settled_at IS NULL";
        self.number(sqlx::query(sql).bind(person).bind(currency)).await
    }

    /// A currency's challenges by status. Those settled after `recent_after` are recent.
    pub async fn treasury(&mut self, currency: &str, recent_after: i64) -> Result<Vec<StoredTreasury>> {
        let sql = "SELECT status, COUNT(*) AS count, \
                   CAST(SUM(CASE WHEN settled_at IS NULL THEN payout + fee - stake + rewards ELSE 0 END) AS BIGINT) \
                   AS reserve, CAST(SUM(treasury_gain) AS BIGINT) AS gain, \
                   CAST(SUM(CASE WHEN settled_at > $2 THEN treasury_gain ELSE 0 END) AS BIGINT) AS recent_gain \
                   FROM challenges WHERE currency = $1 GROUP BY status";
        self.all(sqlx::query(sql).bind(currency).bind(recent_after), StoredTreasury::from_row).await
    }

    /// What a challenger wrote, unless they were deleted.
    pub async fn challenge_argument(&mut self, challenge: &str) -> Result<Option<StoredArgument>> {
        let sql = "SELECT challenge_id, person, sources, explanation FROM challenge_arguments WHERE challenge_id = $1";
        self.one(sqlx::query(sql).bind(challenge), StoredArgument::from_row).await
    }

    /// A challenge's votes, oldest first. While the vote is open, those of banned people are left out.
    pub async fn challenge_votes(&mut self, challenge: &str) -> Result<Vec<StoredVote>> {
        let sql = "SELECT * FROM challenge_votes v WHERE challenge_id = $1 AND NOT EXISTS \
                   (SELECT 1 FROM people p, challenges c WHERE p.id = v.person AND p.banned_at IS NOT NULL \
                   AND c.id = $1 AND c.status = 'voting') ORDER BY cast_at, person";
        self.all(sqlx::query(sql).bind(challenge), StoredVote::from_row).await
    }

    /// One person's vote, and the reason that they gave.
    pub async fn own_vote(
        &mut self,
        challenge: &str,
        person: &str,
    ) -> Result<Option<(StoredVote, Option<String>)>> {
        let sql = "SELECT v.*, r.reason FROM challenge_votes v LEFT JOIN vote_reasons r \
                   ON r.challenge_id = v.challenge_id AND r.person = v.person \
                   WHERE v.challenge_id = $1 AND v.person = $2";
        let query = sqlx::query(sql).bind(challenge).bind(person);
        self.one(query, |row| Ok((StoredVote::from_row(row)?, row.try_get("reason")?))).await
    }

    /// The sides and reasons of the heaviest votes that gave one. Those of banned people are left out.
    pub async fn vote_reasons(&mut self, challenge: &str, most: i64) -> Result<Vec<(String, String)>> {
        let sql = "SELECT v.side, r.reason FROM vote_reasons r JOIN people p ON p.id = r.person \
                   JOIN challenge_votes v ON r.challenge_id = v.challenge_id AND r.person = v.person \
                   WHERE r.challenge_id = $1 AND p.banned_at IS NULL ORDER BY v.weight DESC, v.cast_at LIMIT $2";
        self.all(sqlx::query(sql).bind(challenge).bind(most), |row| Ok((row.try_get(0)?, row.try_get(1)?)))
            .await
    }

    /// The voter, challenge and side of every vote in a challenge, and in the `most` challenges before it, oldest first.
    pub async fn vote_history(
        &mut self,
        challenge: &StoredChallenge,
        most: i64,
    ) -> Result<Vec<(String, String, String)>> {
        let sql = "SELECT v.person, challenge_id, side FROM challenge_votes v JOIN challenges c ON c.id = challenge_id \
                   WHERE c.id = $1 OR c.id IN \
                   (SELECT id FROM challenges WHERE voting_ends_at <= $2 ORDER BY opened_at DESC LIMIT $3) \
                   ORDER BY opened_at, c.id, cast_at";
        let query = sqlx::query(sql).bind(&challenge.id).bind(challenge.voting_ends_at).bind(most);
        self.all(query, |row| Ok((row.try_get(0)?, row.try_get(1)?, row.try_get(2)?))).await
    }
}

impl Update {
    /// Adds a challenge, or replaces it.
    pub async fn put_challenge(&mut self, challenge: &StoredChallenge) -> Result<()> {
        self.run(challenge.put()).await.map(drop)
    }

    /// Keeps what was found of the camps among a challenge's first `votes` votes, unless more is known.
    pub async fn put_bridging(&mut self, challenge: &str, bridging: &str, votes: i64) -> Result<()> {
        let sql =
            "UPDATE challenges SET bridging = $2, bridged_votes = $3 WHERE id = $1 AND bridged_votes < $3";
        self.run(sqlx::query(sql).bind(challenge).bind(bridging).bind(votes)).await.map(drop)
    }

    /// Keeps what a challenger wrote.
    pub async fn put_challenge_argument(&mut self, argument: &StoredArgument) -> Result<()> {
        self.run(argument.put()).await.map(drop)
    }

    /// Adds a vote, or replaces it.
    pub async fn put_vote(&mut self, vote: &StoredVote) -> Result<()> {
        self.run(vote.put()).await.map(drop)
    }

    /// Deletes the votes that banned people cast on a challenge.
    pub async fn strike_banned_votes(&mut self, challenge: &str) -> Result<()> {
        let sql = "DELETE FROM challenge_votes WHERE challenge_id = $1 AND EXISTS \
                   (SELECT 1 FROM people p WHERE p.id = challenge_votes.person AND p.banned_at IS NOT NULL)";
        self.run(sqlx::query(sql).bind(challenge)).await.map(drop)
    }

    /// Keeps the reason that a voter gave.
    pub async fn add_vote_reason(&mut self, vote: &StoredVote, reason: &str) -> Result<()> {
        let sql = "INSERT INTO vote_reasons (challenge_id, person, reason) VALUES ($1, $2, $3)";
        self.run(sqlx::query(sql).bind(&vote.challenge_id).bind(&vote.person).bind(reason)).await.map(drop)
    }
}

//! Markets and their bets.

use assize_record::Result;

use super::{Window, composed, first_text};
use crate::{Reader, Update};

const SUBJECTS: &str = "SELECT v.report_id, v.claim, v.revision, v.is_standing, v.is_supplied, v.verdict, \
    v.confidence, v.topic, v.decided_at, r.owner, w.text, COALESCE(r.withdrawn_at, r.hidden_at) AS withdrawn_at \
    FROM verdicts v JOIN reports r ON r.id = v.report_id \
    LEFT JOIN verdict_claims w ON w.report_id = v.report_id AND w.claim = v.claim";

row! {
    /// A published verdict, as far as stakes care. Its `confidence` is in hundredths.
    StoredSubject {
        report_id: String,
        claim: i64,
        revision: i64,
        is_standing: i64,
        is_supplied: i64,
        verdict: String,
        confidence: Option<i64>,
        topic: String,
        decided_at: i64,
        owner: Option<String>,
        text: Option<String>,
        withdrawn_at: Option<i64>,
    }
}

row! {
    /// The market on one verdict.
    StoredMarket in "markets" by "id" {
        id: String,
        report_id: String,
        claim: i64,
        revision: i64,
        closes_at: i64,
        status: String,
        outcome: Option<String>,
        reason: Option<String>,
        settled_at: Option<i64>,
    }
}

row! {
    /// A bet.
    StoredBet in "bets" by "id" {
        id: String,
        market_id: String,
        person: String,
        position: String,
        amount: i64,
        odds: i64,
        status: String,
        payout: Option<i64>,
        placed_at: i64,
    }
}

row! {
    /// The bets on one side of a market.
    StoredPool { position: String, amount: i64, bettors: i64 }
}

impl Reader {
    /// Every verdict that a published claim has had, newest first.
    pub async fn stake_subjects(&mut self, report: &str, claim: i64) -> Result<Vec<StoredSubject>> {
        let sql = format!("{SUBJECTS} WHERE v.report_id = $1 AND v.claim = $2 ORDER BY v.revision DESC");
        self.all(composed(sql).bind(report).bind(claim), StoredSubject::from_row).await
    }

    /// The verdicts of public reports that have a market of this status, or of any if it is empty. One that stands
    /// and was decided after `fresh_after` has an open market even before anybody bets.
    pub async fn market_subjects(
        &mut self,
        status: &str,
        fresh_after: i64,
        window: Window,
    ) -> Result<(Vec<StoredSubject>, i64)> {
        let sql = format!(
            "{SUBJECTS} LEFT JOIN markets m ON m.report_id = v.report_id AND m.claim = v.claim \
             AND m.revision = v.revision WHERE r.withdrawn_at IS NULL AND r.hidden_at IS NULL \
             AND (m.id IS NOT NULL OR (v.is_standing = 1 AND v.is_supplied = 0 AND v.decided_at > $2)) \
             AND $1 IN ('', COALESCE(m.status, 'open'))"
        );
        let order = "v.decided_at DESC, v.report_id, v.claim, v.revision";
        self.window_of((&sql, order), |it| it.bind(status).bind(fresh_after), window, StoredSubject::from_row)
            .await
    }

    /// The market of this id, once somebody has bet on or challenged its verdict.
    pub async fn market(&mut self, id: &str) -> Result<Option<StoredMarket>> {
        self.one(sqlx::query("SELECT * FROM markets WHERE id = $1").bind(id), StoredMarket::from_row).await
    }

    /// The ids of unsettled markets that are open past their time, or whose verdict was corrected.
    pub async fn due_markets(&mut self, now: i64) -> Result<Vec<String>> {
        let sql = "SELECT m.id FROM markets m JOIN verdicts v ON v.report_id = m.report_id AND v.claim = m.claim \
                   AND v.revision = m.revision \
                   WHERE m.settled_at IS NULL AND (v.is_standing = 0 OR (m.status = 'open' AND m.closes_at <= $1))";
        self.all(sqlx::query(sql).bind(now), first_text).await
    }

    /// The sides of a market on which somebody has bet.
    pub async fn market_pools(&mut self, market: &str) -> Result<Vec<StoredPool>> {
        let sql = "SELECT position, CAST(SUM(amount) AS BIGINT) AS amount, COUNT(DISTINCT person) AS bettors \
                   FROM bets WHERE market_id = $1 GROUP BY position";
        self.all(sqlx::query(sql).bind(market), StoredPool::from_row).await
    }

    /// A market's bets, oldest first.
    pub async fn market_bets(&mut self, market: &str) -> Result<Vec<StoredBet>> {
        let sql = "SELECT * FROM bets WHERE market_id = $1 ORDER BY placed_at, id";
        self.all(sqlx::query(sql).bind(market), StoredBet::from_row).await
    }

    /// One person's bets on a market, oldest first.
    pub async fn own_bets(&mut self, market: &str, person: &str) -> Result<Vec<StoredBet>> {
        let sql = "SELECT * FROM bets WHERE market_id = $1 AND person = $2 ORDER BY placed_at, id";
        self.all(sqlx::query(sql).bind(market).bind(person), StoredBet::from_row).await
    }

    /// A person's bets, newest first, and their number.
    pub async fn bets_of(&mut self, person: &str, window: Window) -> Result<(Vec<StoredBet>, i64)> {
        let list = ("SELECT * FROM bets WHERE person = $1", "placed_at DESC, id");
        self.window_of(list, |it| it.bind(person), window, StoredBet::from_row).await
    }

    /// The sum of a person's bets that are not settled.
    pub async fn held_in_bets(&mut self, person: &str) -> Result<i64> {
        let sql = "SELECT CAST(SUM(amount) AS BIGINT) FROM bets WHERE person = $1 AND status = 'active'";
        self.number(sqlx::query(sql).bind(person)).await
    }
}

impl Update {
    /// Adds a market, or replaces it.
    pub async fn put_market(&mut self, market: &StoredMarket) -> Result<()> {
        self.run(market.put()).await.map(drop)
    }

    /// Adds a bet, or replaces it.
    pub async fn put_bet(&mut self, bet: &StoredBet) -> Result<()> {
        self.run(bet.put()).await.map(drop)
    }
}

//! The ledger's own guarantees, which hold whatever the code above it does.

use assize_store::stakes::{Posted, StoredBet, StoredChallenge, StoredTransfer, StoredVote, Window};
use sqlx::Executor;

use crate::database::{Database, on_both};

on_both!(
    a_key_is_posted_once_and_nobody_is_overdrawn,
    the_database_refuses_to_change_the_ledger,
    a_market_has_one_open_challenge_and_its_sums_add_up,
);

fn transfer(key: &str, from: &str, to: &str, amount: i64) -> StoredTransfer {
    let (key, currency, from, to) = (key.into(), "play".into(), from.into(), to.into());
    StoredTransfer { key, currency, from, to, amount, reason: "seed".into(), ..StoredTransfer::default() }
}

async fn a_key_is_posted_once_and_nobody_is_overdrawn(database: Database) {
    let store = database.open().await;
    let post = async |transfer: StoredTransfer| {
        let mut update = store.update().await.unwrap();
        let posted = update.post_transfer(&transfer).await.unwrap();
        update.commit().await.unwrap();
        posted
    };
    assert_eq!(post(transfer("grant", "outside", "person:a", 100)).await, Posted::Now);
    assert_eq!(post(transfer("grant", "outside", "person:a", 100)).await, Posted::Before);
    let in_sol = StoredTransfer { currency: "sol".into(), ..transfer("other", "person:a", "treasury", 1) };
    assert_eq!(post(in_sol).await, Posted::Short(0));
    let spending = (0..20).map(|n| post(transfer(&n.to_string(), "person:a", "treasury", 30)));
    let posted = futures::future::join_all(spending).await;
    assert_eq!(posted.iter().filter(|it| **it == Posted::Now).count(), 3);

    let mut reader = store.read().await.unwrap();
    let accounts = reader.ledger_accounts("play").await.unwrap();
    assert_eq!(accounts, [("outside".into(), -100), ("person:a".into(), 10), ("treasury".into(), 90)]);
    assert_eq!(reader.ledger_credits("play").await.unwrap(), [("a".into(), 10)]);
    let (entries, total) =
        reader.ledger_entries("play", "person:a", Window { offset: 1, limit: 2 }).await.unwrap();
    let seen: Vec<_> = entries.iter().map(|entry| (entry.amount, entry.balance)).collect();
    assert_eq!((seen, total), (vec![(-30, 40), (-30, 70)], 4));
}

async fn the_database_refuses_to_change_the_ledger(database: Database) {
    let store = database.open().await;
    let mut update = store.update().await.unwrap();
    update.post_transfer(&transfer("grant", "outside", "treasury", 100)).await.unwrap();
    update.commit().await.unwrap();
    let own_way = match database {
        Database::Sqlite(_) => "REPLACE INTO ledger_entries VALUES ('play', 'treasury', 1, 5, 5)",
        Database::Postgres(_) => "TRUNCATE ledger_entries",
    };
    let mut raw = database.raw().await;
    for sql in [
        "UPDATE ledger_entries SET amount = 5",
        "DELETE FROM ledger_entries",
        "UPDATE ledger_transfers SET key = 'again'",
        "DELETE FROM ledger_transfers",
        own_way,
    ] {
        assert!(raw.execute(sql).await.unwrap_err().to_string().contains("append-only"), "{sql}");
    }
    assert!(
        raw.execute("INSERT INTO ledger_entries VALUES ('play', 'treasury', 2, -101, -1)").await.is_err()
    );
    assert_eq!(store.read().await.unwrap().ledger_balance("play", "treasury").await.unwrap(), 100);
}

async fn a_market_has_one_open_challenge_and_its_sums_add_up(database: Database) {
    let store = database.open().await;
    let mut update = store.update().await.unwrap();
    let open = StoredChallenge {
        id: "open".into(),
        currency: "play".into(),
        status: "voting".into(),
        stake: 100,
        payout: 198,
        fee: 2,
        rewards: 50,
        voting_ends_at: 10,
        ..StoredChallenge::default()
    };
    let lost = StoredChallenge {
        id: "lost".into(),
        status: "lost".into(),
        settled_at: Some(5),
        treasury_gain: 70,
        ..open.clone()
    };
    for challenge in [&open, &lost] {
        update.put_challenge(challenge).await.unwrap();
        let vote =
            StoredVote { challenge_id: challenge.id.clone(), person: "a".into(), ..StoredVote::default() };
        update.put_vote(&vote).await.unwrap();
    }
    for (id, amount) in [("one", 5), ("two", 7)] {
        update.put_bet(&StoredBet { id: id.into(), amount, ..StoredBet::default() }).await.unwrap();
    }
    assert_eq!(update.challenge("lost").await.unwrap(), Some(lost));
    assert_eq!(
        [update.due_challenges(9).await.unwrap().len(), update.due_challenges(10).await.unwrap().len()],
        [0, 1]
    );
    assert_eq!(update.vote_history(&open, 5).await.unwrap().len(), 2);
    let pool = update.market_pools("").await.unwrap().remove(0);
    assert_eq!((pool.amount, pool.bettors), (12, 1));
    let rows = update.treasury("play", 5).await.unwrap().into_iter();
    let sums =
        rows.fold((0, 0, 0), |sums, row| (sums.0 + row.reserve, sums.1 + row.gain, sums.2 + row.recent_gain));
    assert_eq!(sums, (150, 70, 0));
    assert!(update.put_challenge(&StoredChallenge { id: "second".into(), ..open }).await.is_err());
}

//! Attempts and boards.

use assize_store::game::{Board, StoredAttempt, StoredStanding};
use fastrand::Rng;

use crate::database::{Database, on_both};

on_both!(an_attempt_is_kept_once_and_corrected, ranks_follow_every_change_of_standing);

async fn an_attempt_is_kept_once_and_corrected(database: Database) {
    let store = database.open().await;
    let attempt = StoredAttempt {
        subject: "case".into(),
        first_guess: Some(("real".into(), "low".into())),
        prediction: ("fake".into(), "high".into()),
        is_cited: true,
        ..StoredAttempt::default()
    };
    let add = async || {
        let mut update = store.update().await.unwrap();
        let is_new = update.add_attempt("ada", &attempt).await.unwrap();
        update.add_impact("predictions", is_new.into()).await.unwrap();
        update.add_deed("ada", "share", "case", 7).await.unwrap();
        update.commit().await.unwrap();
    };
    futures::future::join_all((0..6).map(|_| add())).await;

    let mut update = store.update().await.unwrap();
    assert_eq!(update.attempts("ada").await.unwrap(), std::slice::from_ref(&attempt));
    assert_eq!(update.impact().await.unwrap(), [("predictions".to_owned(), 1)]);
    assert_eq!(update.deeds("ada", "share").await.unwrap(), [7]);
    for (truth, changed) in [(None, 0), (Some("real"), 1), (Some("real"), 0), (None, 1)] {
        assert_eq!(update.correct_attempts("case", truth).await.unwrap().len(), changed);
    }
    for (trial, is_met_elsewhere) in [("one", false), ("one", false), ("two", true), ("one", true)] {
        update.meet_claim("ada", "claim", trial).await.unwrap();
        assert_eq!(update.has_met_claim("ada", "claim", "one").await.unwrap(), is_met_elsewhere);
    }
}

async fn ranks_follow_every_change_of_standing(database: Database) {
    let (store, mut random) = (database.open().await, Rng::with_seed(4));
    let mut update = store.update().await.unwrap();
    let mut players: Vec<Option<StoredStanding>> = vec![None; 12];
    for step in 1..=80 {
        let standing = StoredStanding {
            period: "all".into(),
            is_listed: random.u8(..4) > 0,
            points: random.i64(-3..4),
            accuracy: Some(random.i64(0..3)).filter(|_| random.bool()),
            streak: random.i64(0..3),
            ..StoredStanding::default()
        };
        let who = random.usize(..players.len());
        players[who] = Some(standing).filter(|_| random.u8(..6) > 0);
        update.put_standings(&who.to_string(), players[who].as_slice()).await.unwrap();
        assert_eq!(update.standing_in(&who.to_string(), "all").await.unwrap(), players[who]);
        for board in Board::ALL.into_iter().filter(|_| step % 8 == 0) {
            let listed = players.iter().flatten().filter(|it| it.is_listed);
            let mut values: Vec<i64> = listed.filter_map(|it| board.value(it)).collect();
            values.sort_by(|a, b| b.cmp(a));
            let page = update.board_page("all", board, 1, 20).await.unwrap();
            let paged = page.iter().map(|place| board.value(&place.standing).unwrap());
            assert!(paged.eq(values.iter().skip(1).copied()), "{board:?} at step {step}");
            for value in -4..4 {
                let above = values.iter().filter(|other| **other > value).count() as i64;
                assert_eq!(update.players_above("all", board, value).await.unwrap(), above);
            }
        }
    }
}

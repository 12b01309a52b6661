//! Sets, their cases and people's plays.

use assize_store::{
    StoredPerson,
    sets::{StoredPlay, StoredRun, StoredSet, StoredSetCase},
};

use crate::database::{Database, on_both};

on_both!(a_set_is_played_corrected_and_deleted_with_its_words);

async fn a_set_is_played_corrected_and_deleted_with_its_words(database: Database) {
    let store = database.open().await;
    let mut update = store.update().await.unwrap();
    let ada = StoredPerson { id: "ada".into(), kind: "member".into(), ..StoredPerson::default() };
    update.put_person(&ada).await.unwrap();
    let (kind, status, person) = ("weekly".into(), "open".into(), Some("ada".into()));
    let set = StoredSet {
        id: "set".into(),
        kind,
        status,
        person,
        title: "zebrawood".into(),
        ..StoredSet::default()
    };
    let (source_set, expires_at) = (Some("set".into()), Some(50));
    let duel = StoredSet { id: "duel".into(), source_set, expires_at, ..StoredSet::default() };
    let answer = Some("real".into());
    let mut case =
        StoredSetCase { id: "case".into(), answer, claim: "quagga".into(), ..StoredSetCase::default() };
    for set in [&set, &duel, &set] {
        update.put_set(set).await.unwrap();
    }
    update.add_set_case("set", &case, "okapi").await.unwrap();
    for now in [1, 2] {
        update.run_set("set", now).await.unwrap();
        update.join_set("duel", "ada", now).await.unwrap();
    }
    let call = |verdict: &str| Some((verdict.to_owned(), "high".to_owned()));
    let begun = StoredPlay {
        case_id: "case".into(),
        first_guess: call("fake"),
        is_reputable: true,
        ..StoredPlay::default()
    };
    let finished = StoredPlay { prediction: call("real"), answer: case.answer.clone(), ..begun.clone() };
    update.put_play("bea", &begun).await.unwrap();
    update.put_play("ada", &begun).await.unwrap();
    update.put_play("ada", &StoredPlay { first_guess: call("real"), ..finished.clone() }).await.unwrap();

    assert_eq!(update.play("ada", "case").await.unwrap(), Some(finished));
    assert_eq!(
        update.sets_that_are("weekly", "open").await.unwrap(),
        update.sets_made_by("ada").await.unwrap()
    );
    assert_eq!(update.set("set").await.unwrap(), Some(set));
    assert_eq!(update.sets_joined_by("ada", 5).await.unwrap(), update.expired_sets(50).await.unwrap());
    assert_eq!(
        (update.expired_sets(49).await.unwrap(), update.expired_sets(50).await.unwrap()),
        (vec![], vec![duel])
    );
    assert_eq!(update.set_players("duel").await.unwrap(), [ada]);
    assert_eq!(
        update.set_runs().await.unwrap(),
        [StoredRun { set_id: "set".into(), started_at: 2, is_rerun: true }]
    );
    assert_eq!(update.set_recording("case").await.unwrap().as_deref(), Some("okapi"));
    assert!(update.community_cases(5).await.unwrap().is_empty());
    assert_eq!(update.first_revision("none").await.unwrap(), None);

    case.answer = Some("fake".into());
    assert_eq!(update.answer_set_case(&case).await.unwrap(), ["ada"]);
    assert_eq!(update.set_cases("set").await.unwrap(), [case]);
    assert_eq!(update.plays("bea").await.unwrap(), [begun], "an unfinished play must not learn the answer");
    update.commit().await.unwrap();

    let mut update = store.update().await.unwrap();
    update.delete_set("set").await.unwrap();
    assert_eq!(update.set("duel").await.unwrap(), None);
    assert!(update.plays("bea").await.unwrap().is_empty());
    update.discount_plays("ada").await.unwrap();
    assert!(!update.plays("ada").await.unwrap()[0].is_reputable);
    update.commit().await.unwrap();
    for word in ["zebrawood", "quagga", "okapi"] {
        assert!(!database.holds(word).await, "{word}");
    }
}

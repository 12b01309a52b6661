//! Classes, their registers and their trials.

use assize_store::classes::{StoredClass, StoredClassCall, StoredClassTrial, StoredPupil};

use crate::database::{Database, on_both};

on_both!(a_return_code_works_once_and_in_time, a_class_is_kept_until_it_is_deleted_without_trace);

fn ada() -> StoredPupil {
    StoredPupil { class: "c".into(), person: "p".into(), name: "Adalgisa".into(), joined_at: 1 }
}

async fn a_return_code_works_once_and_in_time(database: Database) {
    let mut update = database.open().await.update().await.unwrap();
    update.put_pupil(&ada()).await.unwrap();
    for hash in ["replaced", "current"] {
        update.put_return_code(&ada(), hash, 100).await.unwrap();
    }
    assert_eq!(update.take_return_code("replaced", 99).await.unwrap(), None);
    assert_eq!(update.take_return_code("current", 100).await.unwrap(), None);
    assert_eq!(update.take_return_code("current", 99).await.unwrap(), Some(ada()));
    assert_eq!(update.take_return_code("current", 99).await.unwrap(), None);
}

async fn a_class_is_kept_until_it_is_deleted_without_trace(database: Database) {
    let store = database.open().await;
    let class = StoredClass {
        id: "c".into(),
        teacher: "t".into(),
        name: "Thirdform".into(),
        code: "BCDF-GH34".into(),
        is_open: true,
        created_at: 1,
    };
    let trial = StoredClassTrial {
        id: "1".into(),
        class: "c".into(),
        step: 0,
        started_at: 5,
        brief: "Moonclaim".into(),
    };
    let call = StoredClassCall { person: "p".into(), first_guess: Some("real".into()), ..Default::default() };
    let mut update = store.update().await.unwrap();
    update.put_class(&class).await.unwrap();
    update.put_pupil(&ada()).await.unwrap();
    update.keep_secret("teacher", "t").await.unwrap();
    for (set, at) in [("sky", 1), ("body", 2), ("sky", 3), ("past", 4)] {
        update.assign_set("c", set, at).await.unwrap();
    }
    update.unassign_set("c", "past").await.unwrap();
    update.add_class_trial(&trial, "Speechwords").await.unwrap();
    update.put_class_call("1", &call).await.unwrap();
    update.put_class_call("1", &StoredClassCall { is_counted: true, ..call.clone() }).await.unwrap();
    for step in [3, 2] {
        update.advance_class_trial("1", step).await.unwrap();
    }
    update.commit().await.unwrap();

    let mut update = store.update().await.unwrap();
    for person in ["t", "p"] {
        assert_eq!(update.classes_of(person).await.unwrap(), std::slice::from_ref(&class));
    }
    assert_eq!(update.classes_of("stranger").await.unwrap(), []);
    assert_eq!(update.class_by_code("BCDF-GH34").await.unwrap(), Some(class));
    assert_eq!(update.kept_secret("teacher").await.unwrap().unwrap(), "t");
    assert_eq!(update.class_sets("c").await.unwrap(), ["sky", "body"]);
    assert_eq!(update.running_class_trial("c").await.unwrap().unwrap().step, 3);
    assert_eq!(update.class_calls("1").await.unwrap(), [StoredClassCall { is_counted: true, ..call }]);
    assert_eq!(update.stale_class_trials(5).await.unwrap(), []);
    assert_eq!(update.stale_class_trials(6).await.unwrap().len(), 1);
    update.end_class_trial("1", 9).await.unwrap();
    assert_eq!(update.running_class_trial("c").await.unwrap(), None);
    assert_eq!(update.class_trials("c").await.unwrap().len(), 1);
    update.commit().await.unwrap();
    assert!(!database.holds("Speechwords").await && database.holds("Adalgisa").await);

    let mut update = store.update().await.unwrap();
    update.delete_pupil("c", "p").await.unwrap();
    assert_eq!(update.count_pupils("c").await.unwrap(), 0);
    assert_eq!(update.class_calls("1").await.unwrap(), []);
    update.delete_class("c").await.unwrap();
    update.commit().await.unwrap();
    for word in ["Adalgisa", "Thirdform", "Moonclaim"] {
        assert!(!database.holds(word).await, "{word}");
    }
}

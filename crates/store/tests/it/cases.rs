//! Cases, readings and published reports: kept whole, and forgotten wholly.

use assize_store::{Bulletin, CaseChange, Store, StoredCase, StoredReading, StoredReport};

use crate::database::{Database, on_both};

fn case(id: &str) -> StoredCase {
    StoredCase { id: id.into(), secret: format!("secret-{id}"), is_open: true, ..StoredCase::default() }
}

async fn add(store: &Store, case: StoredCase) {
    store.add_case(case).await.unwrap().commit().await.unwrap();
}

async fn change(store: &Store, id: &str) -> CaseChange {
    store.change_case(id).await.unwrap().unwrap()
}

async fn append(store: &Store, id: &str, shown: &[&str], record: &[&str]) -> i64 {
    let owned = |lines: &[&str]| lines.iter().map(|line| (*line).to_owned()).collect::<Vec<_>>();
    let mut change = change(store, id).await;
    let last = change.append(&owned(shown), &owned(record)).await.unwrap();
    change.commit().await.unwrap();
    last
}

async fn a_case_is_found_by_its_id_its_secret_and_its_owner(database: Database) {
    let store = database.open().await;
    let owned = StoredCase {
        owner: Some("operator".into()),
        created_at: 1 << 40,
        expires_at: Some(1 << 41),
        state: "Però 🌍 '; --".into(),
        ..case("a")
    };
    add(&store, owned.clone()).await;
    add(&store, case("b")).await;
    assert_eq!(store.case("a").await.unwrap().as_ref(), Some(&owned));
    assert_eq!(store.case_by_secret("secret-b").await.unwrap(), Some(case("b")));
    assert_eq!(store.case_by_secret("b").await.unwrap(), None);
    assert_eq!(store.cases_of("operator").await.unwrap(), [owned]);
    assert_eq!(store.open_cases().await.unwrap(), ["b", "a"]);
}

async fn shown_events_have_no_gaps_and_keep_their_numbers_past_the_purge(database: Database) {
    let store = database.open().await;
    add(&store, case("a")).await;
    assert_eq!(append(&store, "a", &["one", "two"], &["one", "confidential", "two"]).await, 2);
    assert_eq!(append(&store, "a", &[], &["confidential"]).await, 2);
    assert_eq!(append(&store, "a", &["three"], &[]).await, 3);
    assert_eq!(store.record("a").await.unwrap(), ["one", "confidential", "two", "confidential"]);
    let rest = [(2, "two".to_owned()), (3, "three".to_owned())];
    assert_eq!(store.shown("a", 1).await.unwrap(), rest);

    let mut sealing = change(&store, "a").await;
    sealing.keep("uncited", "confidential").await.unwrap();
    sealing.seal().await.unwrap();
    sealing.keep("report", "kept").await.unwrap();
    sealing.commit().await.unwrap();
    assert_eq!(store.shown("a", 1).await.unwrap(), rest);
    assert!(store.shown("a", 3).await.unwrap().is_empty() && store.open_cases().await.unwrap().is_empty());
    assert_eq!(store.part("a", "report").await.unwrap().as_deref(), Some("kept"));
    assert!(database.holds("three").await && !database.holds("confidential").await);
}

async fn changes_to_a_case_take_turns_across_processes_and_a_dropped_one_leaves_nothing(database: Database) {
    let stores = [database.open().await, database.open().await];
    add(&stores[0], case("a")).await;
    let add_mark = async |store| {
        let mut change = change(store, "a").await;
        change.case.state.push('x');
        change.append(&["event".into()], &[]).await.unwrap();
        change.commit().await.unwrap();
    };
    futures::future::join_all(stores.iter().cycle().take(12).map(add_mark)).await;
    change(&stores[0], "a").await.append(&["lost".into()], &[]).await.unwrap();
    assert_eq!(stores[1].case("a").await.unwrap().unwrap().state.len(), 12);
    assert_eq!(append(&stores[1], "a", &["last"], &[]).await, 13);
}

async fn a_sweep_takes_what_is_due_and_a_published_report_lasts_until_withdrawn(database: Database) {
    let store = database.open().await;
    for (id, expires_at) in [("linked", 900), ("stale", 100), ("fresh", 101)] {
        let reading = StoredReading { id: id.into(), owner: None, expires_at, body: format!("{id}-words") };
        store.add_reading(&reading).await.unwrap();
        assert_eq!(store.reading(id).await.unwrap(), Some(reading));
    }
    add(&store, StoredCase { expires_at: Some(100), reading: Some("linked".into()), ..case("due") }).await;
    add(&store, StoredCase { expires_at: Some(101), ..case("later") }).await;
    add(&store, case("saved")).await;
    let report =
        StoredReport { id: "r".into(), revision: 1, body: "public-words".into(), ..Default::default() };
    let mut publishing = change(&store, "due").await;
    publishing.publish(&report, "public-replay").await.unwrap();
    publishing.annotate(Some("public-note")).await.unwrap();
    publishing.commit().await.unwrap();

    assert_eq!(store.sweep(100).await.unwrap(), ["due"]);
    assert_eq!(store.open_cases().await.unwrap(), ["later", "saved"]);
    assert!(!database.holds("linked-words").await && !database.holds("stale-words").await);
    let noted = StoredReport { editor_note: Some("public-note".into()), ..report };
    assert_eq!(store.report("r").await.unwrap(), Some(noted));
    assert_eq!(store.replay("r").await.unwrap().as_deref(), Some("public-replay"));

    store.withdraw("r", 200).await.unwrap();
    assert!(store.report("r").await.unwrap().is_none() && !store.is_published("r").await.unwrap());
    assert!(!database.holds("public-").await && database.holds("fresh-words").await);
    store.delete_reading("fresh").await.unwrap();
    assert!(!database.holds("fresh-words").await);
}

async fn a_secret_lasts_until_it_is_renewed(database: Database) {
    let store = database.open().await;
    for (fresh, renew, kept) in [("a", false, "a"), ("b", false, "a"), ("c", true, "c")] {
        assert_eq!(store.secret("key", fresh, renew).await.unwrap(), kept);
    }
}

async fn open_cases_are_counted_by_phase_and_address_and_woken_once(database: Database) {
    let store = database.open().await;
    for (id, at, phase, address, counts) in [
        ("a", 1, "waiting", Some("x"), (0, 0)),
        ("b", 2, "paused", None, (1, 0)),
        ("c", 3, "waiting", Some("x"), (2, 1)),
        ("d", 4, "waiting", None, (3, 0)),
    ] {
        let new = StoredCase { created_at: at, wake_at: at * 10, phase: phase.into(), ..case(id) };
        let mut added = store.add_case(new).await.unwrap();
        assert_eq!(added.count_against(address).await.unwrap(), counts);
        added.commit().await.unwrap();
    }
    let mut ended = change(&store, "a").await;
    ended.seal().await.unwrap();
    ended.commit().await.unwrap();
    let mut phases = store.phases().await.unwrap();
    phases.sort();
    assert_eq!(phases, [("paused".into(), 1), ("waiting".into(), 2)]);
    assert_eq!(store.cases_before(&store.case("d").await.unwrap().unwrap()).await.unwrap(), 1);
    assert_eq!(store.cases_to_wake(29, 99).await.unwrap(), ["b"]);
    assert_eq!(store.cases_to_wake(30, 99).await.unwrap(), ["c"]);
}

async fn turns_follow_one_another_across_processes(database: Database) {
    let (one, other) = (database.open().await, database.open().await);
    let mut starts = Vec::new();
    for (store, id, now) in
        [(&one, "a", 0), (&other, "a", 1), (&one, "b", 1), (&one, "a", 2), (&one, "a", 5), (&other, "a", 70)]
    {
        starts.push(store.book_turn(id, now, 10, now + 15).await.unwrap());
    }
    assert_eq!(starts, [Some(0), Some(10), Some(1), None, Some(20), Some(70)]);
}

#[tokio::test]
async fn a_message_reaches_the_processes_of_its_own_install() {
    let (Some(own), Some(foreign)) = (Database::postgres().await, Database::postgres().await) else { return };
    let (mut bulletin, longest) =
        (own.open().await.bulletin().await.unwrap(), "x".repeat(Bulletin::MAX_BYTES));
    foreign.open().await.post("not for it").await.unwrap();
    own.open().await.post(&longest).await.unwrap();
    assert_eq!(bulletin.next().await.unwrap(), longest);
}

#[tokio::test]
async fn a_process_that_freezes_in_an_update_holds_up_the_others_only_for_a_while() {
    let Some(database) = Database::postgres().await else { return };
    let (one, other) = (database.open().await, database.open().await);
    let mut frozen = one.update().await.unwrap();
    frozen.keep_secret("name", "late").await.unwrap();
    assert_eq!(other.secret("name", "prompt", false).await.unwrap(), "prompt");
    assert!(frozen.commit().await.is_err());
}

#[tokio::test]
async fn erasing_a_person_takes_what_their_case_was_writing_just_then() {
    erase_during_a_write(true).await;
    erase_during_a_write(false).await;
}

async fn erase_during_a_write(is_open: bool) {
    let Some(database) = Database::postgres().await else { return };
    let store = database.open().await;
    add(&store, StoredCase { owner: Some("ada".into()), is_open, ..case("a") }).await;
    let mut writing = change(&store, "a").await;
    writing.append(&["quenzibar".into()], &[]).await.unwrap();
    let erase = async {
        let mut update = store.update_cases_of("ada").await.unwrap();
        update.erase_person("ada", 1).await.unwrap();
        update.commit().await.unwrap();
    };
    let conclude = async {
        let waiting =
            "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%WHERE owner = %'";
        while sqlx::query(waiting).fetch_optional(&mut database.raw().await).await.unwrap().is_none() {}
        writing.exclude_others().await.unwrap();
        writing.commit().await.unwrap();
    };
    tokio::join!(erase, conclude);
    assert!(!database.holds("quenzibar").await);
}

on_both!(
    open_cases_are_counted_by_phase_and_address_and_woken_once,
    turns_follow_one_another_across_processes,
    a_case_is_found_by_its_id_its_secret_and_its_owner,
    shown_events_have_no_gaps_and_keep_their_numbers_past_the_purge,
    changes_to_a_case_take_turns_across_processes_and_a_dropped_one_leaves_nothing,
    a_sweep_takes_what_is_due_and_a_published_report_lasts_until_withdrawn,
    a_secret_lasts_until_it_is_renewed,
);

/// Cases that grow side by side make SQLite move rows between pages, which leaves copies behind.
#[tokio::test]
async fn no_copy_of_a_deleted_case_stays_in_a_busy_database() {
    let (database, mut random) = (Database::sqlite(), fastrand::Rng::with_seed(1));
    let (store, mut live, mut count) = (database.open().await, Vec::<(String, usize)>::new(), 0);
    while count < 80 {
        if live.len() < 10 {
            count += 1;
            live.push((count.to_string(), 0));
            add(&store, case(&count.to_string())).await;
        }
        let at = random.usize(..live.len());
        let (id, marker) = (live[at].0.clone(), format!("marker{}x", live[at].0));
        let words = marker.repeat([2, 5, 20, 60, 300][random.usize(..5)]);
        let mut writing = change(&store, &id).await;
        writing.append(std::slice::from_ref(&words), &[]).await.unwrap();
        writing.keep(&random.u32(..).to_string(), &words).await.unwrap();
        writing.case.state = words;
        writing.commit().await.unwrap();
        live[at].1 += 1;
        if live[at].1 == 12 {
            live.swap_remove(at);
            change(&store, &id).await.delete().await.unwrap();
            assert!(!database.holds(&marker).await, "{marker}");
        }
    }
}

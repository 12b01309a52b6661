//! Accounts, throttles, moderation, and the export, deletion and merging of a person's data.

use std::collections::BTreeSet;

use assize_store::{
    Store, StoredCase, StoredPerson, StoredReport, StoredReputation,
    accounts::{StoredAccount, StoredComplaint, StoredSignIn},
    personal::{COLUMNS, Cell},
};

use crate::database::{Database, on_both};

on_both!(
    every_column_that_holds_a_person_is_covered,
    an_export_has_no_secret_and_deletion_leaves_no_word,
    an_export_follows_a_wallet_and_a_set_and_gives_no_challenge_away,
    a_guest_is_merged_with_nothing_counted_twice,
    a_sign_in_ends_at_its_expiry_and_only_its_owner_ends_it,
    tries_are_counted_within_their_window,
    a_hidden_report_is_gone_for_readers_until_it_is_shown_again,
);

/// A member with a password, a browser, some reputation and a published case, all marked with their id.
async fn member(store: &Store, id: &str) {
    let (person, name) = (id.to_owned(), format!("name-of-{id}"));
    let mut update = store.update().await.unwrap();
    let stored =
        StoredPerson { id: id.into(), name: Some(name.clone()), kind: "member".into(), ..Default::default() };
    update.put_person(&stored).await.unwrap();
    let password_hash = Some(format!("password-of-{id}"));
    let account = StoredAccount { person: person.clone(), name_key: name.clone(), name, password_hash };
    update.put_account(&account).await.unwrap();
    let browser = StoredSignIn {
        id: format!("browser-of-{id}"),
        person,
        kind: "browser".into(),
        expires_at: Some(100),
        ..Default::default()
    };
    update.add_sign_in(&browser, &format!("hash-of-{id}")).await.unwrap();
    for subject in ["shared", id] {
        let entry = StoredReputation {
            subject: subject.into(),
            reason: "set".into(),
            amount: id.len() as i64,
            at: 1,
        };
        update.put_reputation(id, &entry).await.unwrap();
    }
    update.commit().await.unwrap();

    let case = StoredCase { id: id.into(), secret: id.into(), owner: Some(id.into()), ..Default::default() };
    let mut change = store.add_case(case).await.unwrap();
    change.keep("file", &format!("words-of-{id}")).await.unwrap();
    let report =
        StoredReport { id: id.into(), revision: 1, body: format!("words-of-{id}"), ..Default::default() };
    change.publish(&report, "[]").await.unwrap();
    change.commit().await.unwrap();
}

async fn every_column_that_holds_a_person_is_covered(database: Database) {
    let _store = database.open().await;
    let sql = match database {
        Database::Sqlite(_) => {
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        }
        Database::Postgres(_) => {
            "SELECT table_name::text, column_name::text FROM information_schema.columns \
             WHERE table_schema = current_schema()"
        }
    };
    let all: Vec<(String, String)> = sqlx::query_as(sql).fetch_all(&mut database.raw().await).await.unwrap();
    let personal =
        all.iter().filter(|(_, name)| name == "person" || name == "owner" || name.ends_with("_person"));
    let found: BTreeSet<_> = personal.map(|(table, name)| (table.as_str(), name.as_str())).collect();
    let owned = ["cases", "readings", "reports"].map(|table| (table, "owner"));
    let covered: BTreeSet<_> = COLUMNS.iter().map(|it| (it.table, it.name)).chain(owned).collect();
    let odd: Vec<_> = found.symmetric_difference(&covered).collect();
    assert!(odd.is_empty(), "the tables and `personal::COLUMNS` differ in {odd:?}");
    for column in COLUMNS {
        for name in column.secret.unwrap_or_default() {
            assert!(all.contains(&(column.table.into(), (*name).into())), "{}.{name}", column.table);
        }
    }
}

async fn an_export_has_no_secret_and_deletion_leaves_no_word(database: Database) {
    let store = database.open().await;
    member(&store, "ada").await;
    member(&store, "bruno").await;
    let exported = store.read().await.unwrap().personal_rows("ada").await.unwrap();
    let cells: Vec<_> = exported.iter().flat_map(|it| it.rows.concat()).collect();
    assert!(cells.contains(&("name".into(), Cell::Text("name-of-ada".into()))));
    assert!(cells.contains(&("amount".into(), Cell::Whole(3))));
    for word in ["password-of", "hash-of", "bruno"] {
        assert!(!format!("{cells:?}").contains(word), "{word}");
    }

    let mut update = store.update().await.unwrap();
    update.erase_person("ada", 7).await.unwrap();
    update.commit().await.unwrap();
    assert!(!database.holds("-of-ada").await && database.holds("words-of-bruno").await);
    assert!(!store.is_published("ada").await.unwrap() && store.is_published("bruno").await.unwrap());
    let mut reader = store.read().await.unwrap();
    assert_eq!(reader.person("ada").await.unwrap().unwrap().kind, "deleted");
    assert!(reader.personal_rows("ada").await.unwrap().iter().all(|it| it.rows.is_empty()));
}

async fn an_export_follows_a_wallet_and_a_set_and_gives_no_challenge_away(database: Database) {
    let store = database.open().await;
    let rows = "
        INSERT INTO sol_wallets (address, person, connected_at) VALUES ('purse', 'ada', 0);
        INSERT INTO sol_transfers (signature, wallet, lamports, outcome, at)
            VALUES ('paid-in', 'purse', 1, '', 0), ('of-bruno', 'other', 1, '', 0);
        INSERT INTO sol_payouts (id, wallet, lamports, created_at, due_at, attempts)
            VALUES ('paid-out', 'purse', 1, 0, 0, 0), ('to-bruno', 'other', 1, 0, 0, 0);
        INSERT INTO sets (id, kind, status, person, created_at, title, description)
            VALUES ('a', 'themed', '', 'ada', 0, '', ''), ('b', 'friend', '', 'ada', 0, '', '');
        INSERT INTO set_cases (id, set_id, subject, answer, language, topic, claim, explanation, recording)
            VALUES ('1', 'a', '', 'real', '', '', 'curated', 'explained', ''),
                   ('2', 'b', '', 'fake', '', '', 'sent', 'given-away', '')";
    sqlx::raw_sql(rows).execute(&mut database.raw().await).await.unwrap();
    let exported = format!("{:?}", store.read().await.unwrap().personal_rows("ada").await.unwrap());
    for word in ["paid-in", "paid-out", "curated", "explained", "\"sent\""] {
        assert!(exported.contains(word), "{word}");
    }
    for word in ["bruno", "fake", "given-away"] {
        assert!(!exported.contains(word), "{word}");
    }
}

async fn a_guest_is_merged_with_nothing_counted_twice(database: Database) {
    let store = database.open().await;
    member(&store, "ada").await;
    member(&store, "guest").await;
    let mut update = store.update().await.unwrap();
    update.merge_person("guest", "ada", 7).await.unwrap();
    assert_eq!(update.reputation("ada").await.unwrap(), 3 + 3 + 5);
    assert_eq!(update.reputation("guest").await.unwrap(), 0);
    assert_eq!(update.publisher("guest").await.unwrap().as_deref(), Some("ada"));
    assert_eq!(update.sign_in("browser", "hash-of-guest", 0).await.unwrap(), None);
}

async fn a_sign_in_ends_at_its_expiry_and_only_its_owner_ends_it(database: Database) {
    let store = database.open().await;
    member(&store, "ada").await;
    let mut update = store.update().await.unwrap();
    assert!(!update.end_sign_in("bruno", "browser-of-ada").await.unwrap());
    for (kind, now, works) in [("browser", 99, true), ("browser", 100, false), ("token", 99, false)] {
        assert_eq!(update.sign_in(kind, "hash-of-ada", now).await.unwrap().is_some(), works);
    }
    assert_eq!(update.expired_sign_ins(100).await.unwrap().len(), 1);
    update.touch_sign_in("browser-of-ada", 99, Some(200)).await.unwrap();
    update.end_sign_ins("ada", "browser", Some("browser-of-ada")).await.unwrap();
    assert!(update.sign_in("browser", "hash-of-ada", 100).await.unwrap().is_some());
    update.end_sign_ins("ada", "browser", None).await.unwrap();
    assert_eq!(update.sign_ins("ada", "browser").await.unwrap(), []);
    assert_eq!(update.account_named("name-of-ada", "other").await.unwrap().unwrap().person, "ada");
    for (key, count) in [("of-a", 1), ("", 1), ("%", 0), ("of_a", 0)] {
        assert_eq!(update.find_people(key, key, 10).await.unwrap().len(), count, "{key}");
    }
}

async fn tries_are_counted_within_their_window(database: Database) {
    let store = database.open().await;
    let mut update = store.update().await.unwrap();
    assert_eq!(update.count_try("a", 0, 10).await.unwrap(), (1, 10));
    assert_eq!(update.count_try("a", 9, 19).await.unwrap(), (2, 10));
    update.forgive_try("a").await.unwrap();
    update.forget_tries(9).await.unwrap();
    assert_eq!(update.count_try("a", 9, 19).await.unwrap(), (2, 10));
    assert_eq!(update.count_try("a", 10, 20).await.unwrap(), (1, 20));
}

async fn a_hidden_report_is_gone_for_readers_until_it_is_shown_again(database: Database) {
    let store = database.open().await;
    member(&store, "ada").await;
    let complaint = StoredComplaint {
        person: "b".into(),
        kind: "report".into(),
        subject: "ada".into(),
        ..Default::default()
    };
    for hidden_at in [Some(5), None] {
        let mut update = store.update().await.unwrap();
        update.put_complaint(&complaint).await.unwrap();
        assert_eq!(update.complaints(10).await.unwrap(), std::slice::from_ref(&complaint));
        update.set_report_hidden("ada", hidden_at).await.unwrap();
        assert_eq!(update.reports_of("ada").await.unwrap()[0].hidden_at, hidden_at);
        assert_eq!(update.hidden_reports().await.unwrap().len(), usize::from(hidden_at.is_some()));
        update.commit().await.unwrap();
        let seen = [
            store.report("ada").await.unwrap().is_some(),
            store.replay("ada").await.unwrap().is_some(),
            store.is_published("ada").await.unwrap(),
        ];
        assert_eq!(seen, [hidden_at.is_none(); 3]);
    }
}

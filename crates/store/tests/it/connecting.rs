//! Reaching PostgreSQL, failing to, and keeping it to one server.

use assize_store::{Location, Tenancy, Tenure, is_disk_full};
use sqlx::Executor;
use url::Url;

use crate::database::Database;

type Change<'a> = &'a dyn Fn(&mut Url);

#[tokio::test]
async fn each_failure_names_its_cause_and_never_the_password() {
    let Some(Database::Postgres(good)) = Database::postgres().await else { return };
    // It has a port, and refuses every connection.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let changes: [(Change, _); 6] = [
        (&|url| url.set_password(Some("walnut")).unwrap(), "check the user and the password"),
        (&|url| url.set_port(Some(closed.local_addr().unwrap().port())).unwrap(), "refused"),
        (&|url| url.set_path("absent"), "create the database first"),
        (&|url| url.set_query(Some("options=-csearch_path%3Dabsent")), "create the schema first"),
        (&|url| url.set_query(Some("sslmode=verify-full")), "TLS"),
        (&|url| url.set_query(Some("sslmode=verify-full&sslrootcert=absent.pem")), "check the certificates"),
    ];
    for (change, cause) in changes {
        let mut url = Url::parse(&good).unwrap();
        change(&mut url);
        let message = Location::Postgres(url.as_str().parse().unwrap()).open().await.unwrap_err().message;
        assert!(message.contains(cause) && message.contains(url.host_str().unwrap()), "{message}");
        assert!(url.password().is_none_or(|password| !message.contains(password)), "{message}");
    }
}

#[tokio::test]
async fn tls_is_used_and_a_certificate_is_checked_against_the_one_that_is_named() {
    let Some(Database::Postgres(address)) = Database::postgres().await else { return };
    let certificate = std::env::var("ASSIZE_TEST_POSTGRES_CERTIFICATE").unwrap();
    let database = Database::Postgres(format!("{address}&sslmode=verify-full&sslrootcert={certificate}"));
    let store = database.open().await;
    assert_eq!(store.secret("a", "b", false).await.unwrap(), "b");
    let is_encrypted = "SELECT 1 FROM pg_stat_ssl WHERE pid = pg_backend_pid() AND ssl";
    assert!(database.raw().await.fetch_optional(is_encrypted).await.unwrap().is_some());
}

#[tokio::test]
async fn the_server_s_code_for_a_full_disk_is_known_as_one() {
    let Some(database) = Database::postgres().await else { return };
    let store = database.open().await;
    let fill = "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$; \
                CREATE TRIGGER no_space BEFORE INSERT ON secrets EXECUTE FUNCTION no_space()";
    database.raw().await.execute(fill).await.unwrap();
    assert!(is_disk_full(&store.secret("a", "b", false).await.unwrap_err()));
    database.raw().await.execute("DROP TABLE secrets").await.unwrap();
    assert!(!is_disk_full(&store.secret("a", "b", false).await.unwrap_err()));
}

#[tokio::test]
async fn a_database_has_one_server_also_after_a_broken_connection() {
    let Some(database) = Database::postgres().await else { return };
    let Location::Postgres(address) = database.location() else { unreachable!() };
    let holder = "FROM pg_locks WHERE classid = hashtext(current_schema())::oid AND objid = 2 AND granted";
    let on_holder = async |what: &str| {
        let sql = sqlx::AssertSqlSafe(format!("SELECT {what} {holder}"));
        database.raw().await.fetch_optional(sql).await.unwrap().is_some()
    };
    let cut = async || assert!(on_holder("pg_terminate_backend(pid, 60000)").await);

    let mut first = Tenancy::take(&address, Tenure::Sole).await.unwrap();
    cut().await;
    let taken_again = async {
        while !on_holder("1").await {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
        Tenancy::take(&address, Tenure::Sole).await.err().unwrap()
    };
    tokio::select! {
        error = first.lost() => panic!("{error}"),
        refusal = taken_again => assert!(refusal.message.contains("another `assize serve`"), "{refusal}"),
    }

    cut().await;
    let _second = Tenancy::take(&address, Tenure::Sole).await.unwrap();
    assert!(first.lost().await.message.contains("another `assize serve`"));
}

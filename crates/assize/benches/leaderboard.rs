//! A leaderboard page with one's own rank, over HTTP, among 100,000 players and among a tenth of them.
//!
//!     cargo bench --profile dev -p assize --bench leaderboard
//!
//! Every prediction is made now, so every player is on the boards of the week and of the month too. The
//! standings come from the game's own rules, and are written in bulk.

#![allow(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark prints, and fails by panicking")]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/harness.rs"]
mod harness;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/serving/people.rs"]
mod people;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/serving/site.rs"]
mod site;

use std::{process::ExitCode, time::Instant};

use assize_community::game::{Attempt, AttemptOrigin, BoardOrder, BoardPeriod, Standing, reckon, standings};
use assize_record::{Guess, Prediction, Sureness, Topic};
use fastrand::Rng;
use jiff::Timestamp;
use people::Somebody;
use site::Site;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

const PLAYERS: usize = 100_000;
const PLAYERS_AT_ONCE: usize = 1000;
const REQUESTS: usize = 101;
const MOST_RATIO: f64 = 3.0;
const MOST_MILLISECONDS: f64 = 50.0;

/// Ten on average. One player in a hundred is keen, which spreads the points as a real board's are.
fn predictions_of(player: usize) -> usize {
    match player % 100 {
        0 => 208,
        rest => 3 + rest % 11,
    }
}

fn attempt(number: usize, skill: f64, at: Timestamp, random: &mut Rng) -> Attempt {
    let verdict = if random.f64() < skill { Guess::Real } else { Guess::Fake };
    Attempt {
        subject: format!("{number:03}"),
        claim: number.to_string(),
        origin: AttemptOrigin::Set,
        first_guess: None,
        prediction: Prediction { verdict, confidence: *random.choice(Sureness::ALL).unwrap() },
        truth: Some(Guess::Real),
        topic: Topic::General,
        techniques: Vec::new(),
        is_cited: false,
        unranked: None,
        at,
    }
}

/// The first player is the one who asks. They are always wrong, since the last rank is the dearest to find.
fn inserts(players: std::ops::Range<usize>, asker: &str, now: Timestamp, random: &mut Rng) -> String {
    let (mut people, mut attempts, mut rows, at) = (Vec::new(), Vec::new(), Vec::new(), now.as_millisecond());
    for player in players {
        let (id, skill) = match player {
            0 => (asker.to_owned(), 0.0),
            _ => (format!("player-{player:06}"), 0.35 + 0.6 * random.f64()),
        };
        people.extend((player > 0).then(|| format!("('{id}','{id}','member','',0)")));
        let history =
            reckon((0..predictions_of(player)).map(|number| attempt(number, skill, now, random)).collect());
        for Attempt { subject, claim, prediction, .. } in history.iter().map(|it| &it.attempt) {
            let Prediction { verdict, confidence } = prediction;
            attempts.push(format!(
                "('{id}','{subject}','{claim}','set','{verdict}','{confidence}','real','general','',0,{at})"
            ));
        }
        for (period, Standing { points, hits, streak, accuracy }) in standings(&history) {
            let accuracy = accuracy.map_or(-1, i64::from);
            rows.push(format!(
                "('{id}','{period}',1,{points},{accuracy},{streak},{},{})",
                hits.cases, hits.right
            ));
        }
    }
    format!(
        "INSERT INTO people (id, name, kind, roles, since) VALUES {}; \
         INSERT INTO attempts (person, subject, claim, origin, prediction, confidence, truth, topic, techniques, \
         is_cited, at) VALUES {}; INSERT INTO standings VALUES {}",
        people.join(","),
        attempts.join(","),
        rows.join(",")
    )
}

async fn filled(players: usize) -> (Site, Somebody) {
    let site = Site::start(harness::Home::new(), "");
    let (asker, mut random, now) = (site.member("Ada"), Rng::with_seed(1), Timestamp::now());
    let address = format!("sqlite:{}", site.home.root().join("data/assize.db").display());
    let mut database = AnyConnection::connect(&address).await.unwrap();
    database
        .execute("PRAGMA busy_timeout = 60000; PRAGMA synchronous = OFF; PRAGMA cache_size = -400000")
        .await
        .unwrap();
    for first in (0..players).step_by(PLAYERS_AT_ONCE) {
        let sql = inserts(first..first + PLAYERS_AT_ONCE, &asker.id, now, &mut random);
        database.execute(AssertSqlSafe(sql)).await.unwrap();
    }
    for board in BoardOrder::ALL {
        let sql = format!(
            "INSERT INTO board_counts SELECT period, '{board}', {board}, COUNT(*) FROM standings \
             WHERE '{board}' <> 'accuracy' OR accuracy >= 0 GROUP BY period, {board}"
        );
        database.execute(AssertSqlSafe(sql)).await.unwrap();
    }
    let count = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM attempts").fetch_one(&mut database).await;
    assert_eq!(count.unwrap() as usize, players * 10);
    database.close().await.unwrap();
    (site, asker)
}

fn milliseconds(asker: &Somebody, path: &str) -> f64 {
    let started = Instant::now();
    let reply = asker.get(path).is(200).text();
    let took = started.elapsed();
    let page: serde_json::Value = serde_json::from_str(&reply).unwrap();
    assert!(
        page["entries"].as_array().unwrap().len() == 25 && page["you"]["rank"].as_i64() > Some(1000),
        "{page}"
    );
    took.as_secs_f64() * 1000.0
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    sqlx::any::install_default_drivers();
    let sites = [filled(PLAYERS / 10).await, filled(PLAYERS).await];
    let mut held = true;
    println!("| Period | Order | 10,000 players | 100,000 players | Ratio |\n|---|---|---|---|---|");
    for period in BoardPeriod::ALL {
        for order in BoardOrder::ALL {
            let (path, mut times) = (format!("leaderboard?period={period}&order={order}"), [vec![], vec![]]);
            // The two take turns, so that other work on the machine slows both alike.
            for turn in 0..2 * REQUESTS {
                times[turn % 2].push(milliseconds(&sites[turn % 2].1, &path));
            }
            let [few, many] =
                times.map(|mut times| *times.select_nth_unstable_by(REQUESTS / 2, f64::total_cmp).1);
            println!("| {period} | {order} | {few:.1} ms | {many:.1} ms | {:.2} |", many / few);
            held &= many / few <= MOST_RATIO && many < MOST_MILLISECONDS;
        }
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

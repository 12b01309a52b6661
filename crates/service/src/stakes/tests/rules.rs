//! Each rule, from the request to the money.

use assize_community::{
    PersonKind,
    stakes::{
        Amount,
        BetPosition::{Correct, Wrong},
        ChallengeOutcome, Currency, Holder, LedgerReason, MarketStatus, Settings, Transfer,
        VoteSide::{Challenger, Verdict},
    },
};
use assize_record::{Result, Topic};
use serde_json::json;

use super::{
    database::{Database, on_both},
    world::*,
};
use crate::{
    Caller, accounts,
    stakes::{betting::MarketFinding, *},
};

fn small_quorum() -> Settings {
    Settings { quorum: 3, bloc_min_accounts: 3, ..Settings::default() }
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().message;
    assert!(message.contains(words), "{message}");
}

on_both!(
    a_won_challenge_pays_corrects_and_shows_everywhere,
    a_ban_strikes_open_votes_and_hides_a_challengers_words
);

async fn a_won_challenge_pays_corrects_and_shows_everywhere(database: Database) {
    let mut world = World::on(database, small_quorum()).await;
    let [publisher, challenger, believer, doubter, expert] = world.members(100).await;
    let (crowd, report) = (world.members::<2>(9).await, world.publish(&publisher, 0.99).await);
    let (anybody, all) = (&Caller::default(), Paging::default());
    assert_eq!(seen(world.desk().markets(anybody, Some(MarketStatus::Open), all).await)["total"], 1);
    world.desk().set_expert(&world.admin().await, &expert.id, Topic::Science, true).await.unwrap();
    world.bet(&believer, &report, Correct, 300.0).await.unwrap();
    world.bet(&doubter, &report, Wrong, 100.0).await.unwrap();
    let market = &world.panel(&doubter, &report).await["market"];
    assert_eq!(
        json!([market["wrong"]["odds"], market["my_bets"][0]["potential_payout"]]),
        json!([4.0, 400.0])
    );

    let id = world.challenge(&challenger, &report, 10.0).await.unwrap();
    assert_eq!(world.market_fate(&report).await, "closed");
    let treasury = seen(world.desk().treasury(Currency::Play).await);
    assert_eq!(
        json!([treasury["balance"], treasury["reserved"], treasury["headroom"]]),
        json!([100_000.0, 15.0, 1985.0])
    );
    // Two votes of 1.3 against those of 2.5 and 2.
    world.votes(&crowd, &id, Verdict).await;
    world.vote(&publisher, &id, Challenger).await.unwrap();
    let vote = VoteRequest { side: Challenger, reason: Some(" It is <b>iron</b>.\u{0} ".into()) };
    let view = seen(world.desk().vote(&asking(&expert), &id, &vote, None).await);
    assert_eq!(
        view["tally"],
        json!({"verdict": {"voters": 2, "weight": 2.6}, "challenger": {"voters": 2, "weight": 4.5}})
    );
    assert_eq!(view["reasons"], json!([{"side": "challenger", "text": "It is <b>iron</b>."}]));
    assert_eq!(json!([view["has_retrial"], view["bridging"]["finding"]]), json!([true, "unknown"]));
    world.pass(48 * HOUR - 1).await;
    assert_eq!(world.fate(&id).await, "voting");
    world.restart(30 * DAY).await;

    assert_eq!([world.fate(&id).await, world.market_fate(&report).await], ["won vote", "resolved challenge"]);
    for (who, credits) in [(&challenger, 1009.8), (&believer, 700.0), (&doubter, 1300.0), (&expert, 1000.1)] {
        assert_eq!(world.credits(who).await, credits);
    }
    assert_eq!([world.reputation(&expert).await, world.reputation(&crowd[0]).await], [102, 9]);
    assert_eq!(world.held(Holder::Treasury).await, 99_990.0);
    world.assert_settled().await;
    let (panel, desk) = (world.panel(&crowd[0], &report).await, world.desk());
    assert_eq!(json!([panel["subject"]["verdict"], panel["subject"]["revision"]]), json!(["false", 2]));
    assert_eq!(
        json!([panel["market"]["status"], panel["challenges"][0]["my_vote"]["won"]]),
        json!(["open", false])
    );
    for (view, pointer, value) in [
        (seen(desk.treasury(Currency::Play).await), "/paid", json!(10.0)),
        (seen(desk.treasury_history(Currency::Play, all).await), "/entries/0/balance", json!(99_990.0)),
        (seen(desk.best_challengers().await), "/challengers/0/profit", json!(9.8)),
        (seen(desk.best_voters().await), "/voters/1/accuracy", json!(1.0)),
        (seen(desk.experts().await), "/experts/0/topic", json!("science")),
        (seen(desk.challenges(anybody, None, all).await), "/challenges/0/status", json!("won")),
        (seen(desk.own_challenges(&asking(&challenger), all).await), "/total", json!(1)),
        (
            seen(desk.voted_challenges(&asking(&expert), all).await),
            "/challenges/0/my_vote/reward",
            json!(0.1),
        ),
        (seen(desk.own_bets(&asking(&doubter), all).await), "/bets/0/payout", json!(400.0)),
        (seen(desk.own_balance(&asking(&doubter), Currency::Play).await), "/balance", json!(1300.0)),
        (seen(desk.reputation(&asking(&expert)).await), "/votes", json!({"decided": 1, "right": 1})),
    ] {
        assert_eq!(view.pointer(pointer), Some(&value), "{view}");
    }
}

async fn a_ban_strikes_open_votes_and_hides_a_challengers_words(database: Database) {
    let mut world = World::on(database, small_quorum()).await;
    let ([publisher, challenger], honest, puppets) =
        (world.members(10).await, world.members::<3>(10).await, world.members::<4>(10).await);
    let id = world.challenge(&challenger, &world.publish(&publisher, 0.9).await, 4.0).await.unwrap();
    world.votes(&honest, &id, Verdict).await;
    world.votes(&puppets, &id, Challenger).await;
    for cheat in puppets[1..].iter().chain([&challenger]) {
        world.ban(cheat).await;
    }
    let shown = async |world: &World| {
        let view = seen(world.desk().challenge(&Caller::default(), &id).await);
        json!([view["status"], view["tally"]["challenger"]["voters"], view["explanation"]])
    };
    assert_eq!(shown(&world).await, json!(["voting", 1, null]));
    world.pass(48 * HOUR).await;
    // A later ban changes no count that is closed.
    world.ban(&puppets[0]).await;
    assert_eq!(shown(&world).await, json!(["lost", 1, null]));
}

#[tokio::test]
async fn fifty_voters_decide_and_fewer_or_a_tie_refund() {
    let mut world = World::new(Settings::default()).await;
    let ([publisher, challenger, believer, doubter], voters) =
        (world.members(10).await, world.members::<50>(6).await);
    let mut cases = Vec::new();
    for (against, with) in [(49, 0), (25, 25), (26, 24)] {
        let report = world.publish(&publisher, 0.9).await;
        world.bet(&believer, &report, Correct, 10.0).await.unwrap();
        world.bet(&doubter, &report, Wrong, 20.0).await.unwrap();
        let id = world.challenge(&challenger, &report, 5.0).await.unwrap();
        world.votes(&voters[..against], &id, Verdict).await;
        world.votes(&voters[against..against + with], &id, Challenger).await;
        cases.push((report, id));
    }
    refused(
        world.challenge(&challenger, &world.publish(&publisher, 0.9).await, 1.0).await,
        "3 challenges open",
    );
    world.pass(48 * HOUR).await;
    let mut fates = Vec::new();
    for (report, id) in &cases {
        fates.push(format!("{}, {}", world.fate(id).await, world.market_fate(report).await));
    }
    let (undecided, lost) = ("refunded undecided", "lost vote, resolved challenge".to_owned());
    assert_eq!(
        fates,
        [format!("refunded no_quorum, {undecided}"), format!("refunded tie, {undecided}"), lost]
    );
    let credits = [&challenger, &believer, &doubter, &voters[0], &voters[25], &voters[49]];
    let credits = futures::future::join_all(credits.map(|who| world.credits(who))).await;
    assert!(
        credits[..3] == [995.0, 1020.0, 980.0]
            && credits[3].min(credits[4]) >= 1000.09
            && credits[5] == 1000.0
    );
    assert_eq!([world.reputation(&voters[0]).await, world.reputation(&voters[49]).await], [8, 6]);
    assert_eq!(world.held(Holder::Treasury).await, 100_002.5);
    world.assert_settled().await;
    world.challenge(&doubter, &cases[0].0, 1.0).await.unwrap();
}

#[tokio::test]
async fn whoever_may_not_is_told_why_and_loses_nothing() {
    let mut world = World::new(Settings { treasury_seed: 100.0, ..small_quorum() }).await;
    let ([publisher, challenger, bettor, rival], [novice]) =
        (world.members(10).await, world.members(5).await);
    let mut update = world.store.update().await.unwrap();
    let guest = accounts::add_person(&mut update, PersonKind::Guest, None).await.unwrap();
    update.put_seniority(&rival.id, world.now, 0).await.unwrap();
    update.commit().await.unwrap();
    let report = world.publish(&publisher, 0.99).await;
    refused(world.bet(&publisher, &report, Correct, 1.0).await, "You published");
    refused(world.bet(&bettor, &report, Correct, 1000.01).await, "your balance is 1000.");
    world.bet(&bettor, &report, Correct, 1.0).await.unwrap();
    for (who, code) in [
        (&publisher, "publisher"),
        (&bettor, "has_bet"),
        (&novice, "reputation"),
        (&rival, "account_age"),
        (&guest, "sign_in"),
    ] {
        let refusal = &world.panel(who, &report).await["may_challenge"]["refusal"];
        assert_eq!(refusal["code"], code);
        refused(world.challenge(who, &report, 1.0).await, refusal["message"].as_str().unwrap());
    }
    let good = request(&report, 1.0);
    let twice = vec!["https://example.org/a".into(), "http://www.example.org/a?utm_source=x".into()];
    for (bad, words) in [
        (request(&report, 0.99), "from 1 to 100"),
        (request(&report, 100.0), "cannot cover"),
        (request("nothing", 1.0), "no such"),
        (ChallengeRequest { sources: twice, ..good.clone() }, "2 different sources"),
        (
            ChallengeRequest { sources: vec!["javascript:alert(1)".into()], ..good.clone() },
            "not a web address",
        ),
        (ChallengeRequest { explanation: "é".repeat(99), ..good.clone() }, "needs 100 characters"),
        (ChallengeRequest { explanation: format!("a{}b", " ".repeat(200)), ..good.clone() }, "and has 3"),
        (ChallengeRequest { revision: Some(0), ..good.clone() }, "was corrected"),
        (
            ChallengeRequest { proposed_verdict: Some(assize_record::Verdict::True), ..good.clone() },
            "Propose another",
        ),
    ] {
        refused(world.desk().place_challenge(&challenger, &bad, None).await, words);
    }
    world.pass(72 * HOUR - 1).await;
    let id = world.challenge(&challenger, &report, 5.0).await.unwrap();
    assert_eq!(world.panel(&novice, &report).await["challenges"][0]["has_retrial"], false);
    refused(world.challenge(&challenger, &report, 1.0).await, "challenged already");
    refused(world.bet(&novice, &report, Wrong, 1.0).await, "no more bets");
    for (who, words) in
        [(&challenger, "your own"), (&bettor, "have a bet"), (&novice, "above 5"), (&rival, "30 days old")]
    {
        refused(world.vote(who, &id, Verdict).await, words);
    }
    world.vote(&publisher, &id, Verdict).await.unwrap();
    refused(world.vote(&publisher, &id, Challenger).await, "already");
    world.now += 48 * HOUR;
    refused(world.vote(&novice, &id, Verdict).await, "is over");
    world.pass(30 * DAY).await;
    refused(world.challenge(&challenger, &report, 1.0).await, "time for challenging");
    refused(world.challenge(&rival, &world.publish(&publisher, 0.9).await, 1.0).await, "Play 3 cases");
    assert_eq!([world.credits(&challenger).await, world.credits(&bettor).await], [1000.0; 2]);
}

#[tokio::test]
async fn a_market_resolves_by_a_correction_or_an_admin_and_is_otherwise_refunded() {
    let mut world = World::new(small_quorum()).await;
    let ([publisher, believer, doubter], admin) = (world.members(0).await, world.admin().await);
    let mut reports = Vec::new();
    for place in 0..4 {
        reports.push(world.publish(&publisher, 0.9).await);
        world.bet(&doubter, &reports[place], Wrong, 10.0).await.unwrap();
        if place < 3 {
            world.bet(&believer, &reports[place], Correct, [1.0, 2.0, 4.0][place]).await.unwrap();
        }
    }
    world.correct(&reports[0]).await;
    world.correct(&reports[3]).await;
    refused(world.bet(&doubter, &reports[0], Wrong, 1.0).await, "no more bets");
    let (market, finding) = (market_of(&reports[1]), MarketResolution { outcome: MarketFinding::Correct });
    refused(world.desk().resolve_market(&asking(&believer), &market, &finding).await, "role of admin");
    world.desk().resolve_market(&admin, &market, &finding).await.unwrap();
    refused(world.desk().resolve_market(&admin, &market, &finding).await, "settled already");
    world.bet(admin.person.as_ref().unwrap(), &reports[2], Correct, 1.0).await.unwrap();
    refused(world.desk().resolve_market(&admin, &market_of(&reports[2]), &finding).await, "another admin");
    world.pass(72 * HOUR).await;
    let fates = futures::future::join_all(reports.iter().map(|report| world.market_fate(report))).await;
    assert_eq!(fates, ["resolved correction", "resolved admin", "refunded untested", "refunded one_sided"]);
    assert_eq!([world.credits(&believer).await, world.credits(&doubter).await], [1009.0, 991.0]);
}

#[tokio::test]
async fn a_bloc_sends_a_challenge_to_a_reviewer_who_has_seven_days() {
    let mut world = World::new(small_quorum()).await;
    let ([publisher, challenger, reviewer], honest, ring) =
        (world.members(10).await, world.members::<8>(10).await, world.members::<4>(60).await);
    world.give_a_past(&honest, &ring).await;
    let mut ids = Vec::new();
    for _ in 0..3 {
        let id = world.challenge(&challenger, &world.publish(&publisher, 0.9).await, 4.0).await.unwrap();
        world.votes(&ring, &id, Challenger).await;
        world.votes(&honest[..3], &id, Verdict).await;
        ids.push(id);
    }
    refused(world.decide(&reviewer, &ids[0], ChallengeOutcome::Lost, &[]).await, "not waiting");
    world.restart(20 * DAY).await;
    let waiting = seen(disputes(&mut world.store.read().await.unwrap()).await);
    assert_eq!(
        [waiting.as_array().unwrap().len(), waiting[0]["blocs"][0]["members"].as_array().unwrap().len()],
        [3, 4]
    );
    refused(world.decide(&honest[0], &ids[0], ChallengeOutcome::Lost, &[]).await, "another reviewer");
    refused(world.decide(&reviewer, &ids[0], ChallengeOutcome::Lost, &honest[6..]).await, "may name only");
    world.pass(7 * DAY - 1).await;
    world.decide(&reviewer, &ids[0], ChallengeOutcome::Lost, &ring[..2]).await.unwrap();
    world.decide(&reviewer, &ids[1], ChallengeOutcome::Won, &ring[2..3]).await.unwrap();
    world.pass(1).await;
    let fates = futures::future::join_all(ids.iter().map(|id| world.fate(id))).await;
    assert_eq!(fates, ["lost review", "won review", "refunded review_lapsed"]);
    let people = [&ring[0], &ring[2], &ring[3], &honest[0]];
    assert_eq!(futures::future::join_all(people.map(|who| world.reputation(who))).await, [12, 10, 62, 12]);
    refused(world.bet(&ring[2], &world.publish(&publisher, 0.9).await, Wrong, 1.0).await, "banned");
    assert_eq!(world.credits(&challenger).await, 996.92);
    world.assert_settled().await;
}

#[tokio::test]
async fn what_is_open_settles_after_a_withdrawal_a_deletion_or_a_correction() {
    let mut world = World::new(small_quorum()).await;
    let ([publisher, challenger, believer, doubter], voters) =
        (world.members(10).await, world.members::<3>(10).await);
    let (withdrawn, corrected) = (world.publish(&publisher, 0.9).await, world.publish(&publisher, 0.9).await);
    world.bet(&believer, &withdrawn, Correct, 30.0).await.unwrap();
    world.bet(&doubter, &withdrawn, Wrong, 10.0).await.unwrap();
    let won = world.challenge(&challenger, &withdrawn, 100.0).await.unwrap();
    let moot = world.challenge(&believer, &corrected, 100.0).await.unwrap();
    world.votes(&voters, &won, Challenger).await;
    world.votes(&voters, &moot, Verdict).await;
    world.store.withdraw(&withdrawn, world.now).await.unwrap();
    world.correct(&corrected).await;
    let view = seen(world.desk().challenge(&Caller::default(), &won).await);
    assert_eq!(
        json!([view["subject"]["text"], view["explanation"], view["sources"]]),
        json!([null, null, []])
    );
    assert_eq!(seen(world.desk().challenges(&Caller::default(), None, Paging::default()).await)["total"], 1);
    assert_eq!(seen(world.desk().challenge(&Caller::default(), &moot).await)["subject"]["corrected"], true);
    let reason = VoteRequest { side: Verdict, reason: Some("Quenzibar".into()) };
    world.desk().place_vote(&challenger, &moot, &reason, None).await.unwrap();
    assert!(world.database.holds("Quenzibar").await);
    for gone in [&challenger, &voters[0]] {
        world.delete(gone).await;
    }
    assert!(!world.database.holds("Quenzibar").await);
    world.pass(48 * HOUR).await;
    assert_eq!([world.fate(&won).await, world.fate(&moot).await], ["won vote", "refunded corrected"]);
    let people = [&challenger, &voters[0], &voters[1], &believer, &doubter];
    assert_eq!(
        futures::future::join_all(people.map(|who| world.credits(who))).await,
        [0.0, 0.0, 1000.1, 970.0, 1030.0]
    );
    assert_eq!(world.reputation(&voters[0]).await, 0);
    world.assert_settled().await;
}

#[tokio::test]
async fn a_stake_in_sol_is_paid_in_sol_and_play_money_cannot_stand_in_for_it() {
    let mut world = World::new(small_quorum()).await;
    let ([publisher, challenger], voters) = (world.members(10).await, world.members::<3>(10).await);
    let request = ChallengeRequest {
        stake: Amount::Text("2".into()),
        ..request(&world.publish(&publisher, 0.96).await, 0.0)
    };
    let mut update = world.store.update().await.unwrap();
    for (to, words) in
        [(Holder::Treasury, "cannot cover"), (Holder::Person(challenger.id.clone()), "your balance is 0")]
    {
        refused(
            open_challenge(&mut update, &world.rules, &challenger, &request, Currency::Sol, world.now).await,
            words,
        );
        let deposit =
            Transfer::once("", LedgerReason::Deposit, Currency::Sol, (Holder::Outside, to), 2_000_000_000);
        assert!(post(&mut update, &deposit, world.now).await.unwrap());
    }
    let id = open_challenge(&mut update, &world.rules, &challenger, &request, Currency::Sol, world.now)
        .await
        .unwrap();
    update.commit().await.unwrap();
    world.votes(&voters, &id, Challenger).await;
    world.pass(48 * HOUR).await;
    assert_eq!(
        world.store.read().await.unwrap().ledger_credits("sol").await.unwrap(),
        [(challenger.id, 2_960_000_000)]
    );
    assert_eq!([world.held(Holder::Treasury).await, world.credits(&voters[0]).await], [100_000.0, 1000.1]);
}

#[tokio::test]
async fn the_treasury_is_seeded_once_and_topped_up_when_the_setting_rises() {
    let mut world = World::new(Settings::default()).await;
    for (seed, held) in [(100_000.0, 100_000.0), (50.0, 100_000.0), (120_000.0, 120_000.0)] {
        world.rules.treasury_seed = seed;
        world.restart(0).await;
        assert_eq!(world.held(Holder::Treasury).await, held);
    }
}

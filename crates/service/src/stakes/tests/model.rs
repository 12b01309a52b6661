//! Random histories, against a model that keeps the same books in a map.
//!
//! The model says beforehand whether each request is taken, and after each step what every account holds. It asks the
//! real code only which votes had a bloc, and how a pool is rounded.

use std::collections::{BTreeMap, BTreeSet};

use assize_community::{
    Person,
    stakes::{
        Amount,
        BetPosition::{self, Correct, Wrong},
        ChallengeOutcome::{self, Lost, Refunded, Won},
        Settings, VoteSide, payouts,
    },
};
use fastrand::Rng;

use super::{database::Database, world::*};
use crate::stakes::*;

const SEEDS: u64 = 4;
const STEPS: usize = 200;
const PEOPLE: usize = 12;
/// The people from this place on are a ring.
const RING: usize = 8;
const GRANT: i64 = 15_000;
const TREASURY: i64 = 25_000;

/// Little money, so that people and the treasury run out of it, and votes of one weight.
fn rules() -> Settings {
    Settings {
        starting_balance: 150.0,
        treasury_seed: 250.0,
        loss_limit_percent: 100.0,
        max_open_challenges: 2,
        weight_divisor: 1e9,
        record_weight: 0.0,
        ..Settings::small_group()
    }
}

#[derive(Default)]
struct Case {
    report: String,
    publisher: usize,
    /// The multiplier, in hundredths.
    times: i64,
    closes_at: i64,
    is_withdrawn: bool,
    is_corrected: bool,
    is_settled: bool,
    bets: Vec<(usize, BetPosition, i64)>,
    challenge: Option<Open>,
}

struct Open {
    id: String,
    by: usize,
    stake: i64,
    ends_at: i64,
    is_disputed: bool,
    votes: Vec<(usize, VoteSide)>,
}

#[derive(Default)]
struct Model {
    people: Vec<Person>,
    deleted: BTreeSet<usize>,
    /// Nobody is in it before their first request is taken.
    credits: BTreeMap<usize, i64>,
    treasury: i64,
    cases: Vec<Case>,
    /// What has happened at least once, over all histories.
    met: BTreeSet<String>,
}

impl Case {
    fn reserve(&self, stake: i64) -> i64 {
        stake * self.times / 100 - stake + stake / 2
    }

    fn has_bet(&self, who: usize) -> bool {
        self.bets.iter().any(|bet| bet.0 == who)
    }
}

impl Model {
    fn can_pay(&self, who: usize, amount: i64) -> bool {
        !self.deleted.contains(&who) && *self.credits.get(&who).unwrap_or(&GRANT) >= amount
    }

    fn credit(&mut self, who: usize, amount: i64) {
        if !self.deleted.contains(&who) {
            *self.credits.entry(who).or_insert(GRANT) += amount;
        }
    }

    fn settle_market(&mut self, case: usize, outcome: Option<BetPosition>) {
        self.cases[case].is_settled = true;
        let bets = std::mem::take(&mut self.cases[case].bets);
        let wagers: Vec<_> = bets.iter().map(|bet| (bet.1, bet.2)).collect();
        let shares = outcome.and_then(|outcome| payouts(&wagers, outcome));
        self.met.extend(shares.as_ref().map(|_| "winnings".into()));
        for (place, (who, _, amount)) in bets.into_iter().enumerate() {
            self.credit(who, shares.as_ref().map_or(amount, |shares| shares[place]));
        }
    }

    fn conclude(&mut self, case: usize, outcome: ChallengeOutcome) {
        let Open { by, stake, votes, .. } = self.cases[case].challenge.take().unwrap();
        let outcome = if outcome == Lost && self.cases[case].is_corrected { Refunded } else { outcome };
        let (paid, side, position) = match outcome {
            Won => {
                (stake * self.cases[case].times / 100 - stake / 50, Some(VoteSide::Challenger), Some(Wrong))
            }
            Lost => (0, Some(VoteSide::Verdict), Some(Correct)),
            Refunded => (stake, None, None),
        };
        self.credit(by, paid);
        self.treasury += self.cases[case].reserve(stake) + stake - paid;
        let winners: Vec<_> =
            votes.into_iter().filter(|it| Some(it.1) == side && !self.deleted.contains(&it.0)).collect();
        // Half the stake is dealt out a unit at a time, until each has 10.
        for (who, _) in winners.iter().cycle().take((stake as usize / 2).min(10 * winners.len())) {
            self.credit(*who, 1);
            self.treasury -= 1;
        }
        self.cases[case].is_corrected |= outcome == Won;
        self.settle_market(case, position);
    }

    async fn catch_up(&mut self, world: &World) {
        for place in 0..self.cases.len() {
            let case = &mut self.cases[place];
            if let Some(open) = case.challenge.as_mut().filter(|open| open.ends_at <= world.now) {
                let backers = open.votes.iter().filter(|vote| vote.1 == VoteSide::Challenger).count();
                let fate = world.fate(&open.id).await;
                if !open.is_disputed && open.votes.len() >= 3 && fate == "disputed" {
                    (open.is_disputed, open.ends_at) = (true, world.now + 7 * DAY);
                } else if open.is_disputed || open.votes.len() < 3 || backers * 2 == open.votes.len() {
                    self.conclude(place, Refunded);
                } else {
                    let outcome = if backers * 2 > open.votes.len() { Won } else { Lost };
                    self.conclude(place, outcome);
                }
                self.met.insert(fate);
            }
            if self.cases[place].challenge.is_none() && self.cases[place].closes_at <= world.now {
                self.settle_market(place, None);
            }
        }
    }

    async fn bet(&mut self, world: &World, place: usize, who: usize, random: &mut Rng) {
        let (case, amount) = (&self.cases[place], random.i64(1..9000));
        let is_open = !case.is_settled && !case.is_withdrawn && case.challenge.is_none();
        let is_taken = is_open && who != case.publisher && self.can_pay(who, amount);
        let position = [Correct, Wrong][random.usize(..2)];
        let (request, key) = (
            BetRequest { position, amount: Amount::Number(amount as f64 / 100.0) },
            random.u64(..).to_string(),
        );
        for _ in 0..random.u8(1..3) {
            let placed = world
                .desk()
                .place_bet(&self.people[who], &market_of(&case.report), &request, Some(&key))
                .await;
            assert_eq!(placed.is_ok(), is_taken, "{placed:?}");
        }
        if is_taken {
            self.credit(who, -amount);
            self.cases[place].bets.push((who, position, amount));
        }
    }

    async fn challenge(&mut self, world: &World, place: usize, who: usize, random: &mut Rng) {
        let (case, stake) =
            (&self.cases[place], [random.i64(100..200), random.i64(100..=10_000)][random.usize(..2)]);
        let own =
            self.cases.iter().filter(|it| it.challenge.as_ref().is_some_and(|open| open.by == who)).count();
        let is_open = !case.is_withdrawn && case.challenge.is_none() && world.now < case.closes_at;
        let is_free = who != case.publisher && !case.has_bet(who) && own < 2;
        let is_taken = is_open && is_free && self.can_pay(who, stake) && case.reserve(stake) <= self.treasury;
        let request = ChallengeRequest { revision: Some(1), ..request(&case.report, stake as f64 / 100.0) };
        let (desk, key) = (world.desk(), random.u64(..).to_string());
        let opened = desk.place_challenge(&self.people[who], &request, Some(&key)).await;
        assert_eq!(opened.is_ok(), is_taken && !case.is_corrected, "{opened:?}");
        let Ok(id) = opened else { return };
        assert_eq!(desk.place_challenge(&self.people[who], &request, Some(&key)).await.as_ref(), Ok(&id));
        self.treasury -= case.reserve(stake);
        self.credit(who, -stake);
        let ends_at = world.now + 2 * DAY;
        self.cases[place].challenge =
            Some(Open { id, by: who, stake, ends_at, is_disputed: false, votes: Vec::new() });
    }

    async fn vote(&mut self, world: &World, place: usize, who: usize, side: VoteSide) {
        let case = &self.cases[place];
        let Some(open) = &case.challenge else { return };
        let is_free = who != open.by && !case.has_bet(who) && open.votes.iter().all(|vote| vote.0 != who);
        let cast = world.vote(&self.people[who], &open.id, side).await;
        assert_eq!(cast.is_ok(), is_free && !open.is_disputed && self.can_pay(who, 0), "{cast:?}");
        if cast.is_ok() {
            self.credit(who, 0);
            self.cases[place].challenge.as_mut().unwrap().votes.push((who, side));
        }
    }

    async fn step(&mut self, world: &mut World, reviewer: &Person, random: &mut Rng) {
        // Ties in rounding and in rewards go to the earliest, so no two requests share a moment.
        world.now += 1;
        let (who, roll) = (random.usize(..PEOPLE), random.u8(..100));
        let is_live =
            |case: &Case| case.challenge.is_some() || (!case.is_corrected && world.now < case.closes_at);
        let live: Vec<usize> = (0..self.cases.len()).filter(|place| is_live(&self.cases[*place])).collect();
        if live.len() < 3 {
            let (confidence, times) = [(0.99, 200), (0.95, 150), (0.7, 125)][random.usize(..3)];
            let report = world.publish(&self.people[who], confidence).await;
            self.cases.push(Case {
                report,
                publisher: who,
                times,
                closes_at: world.now + 3 * DAY,
                ..Case::default()
            });
            return;
        }
        let place = if random.u8(..10) == 0 {
            random.usize(..self.cases.len())
        } else {
            live[random.usize(..live.len())]
        };
        let side = VoteSide::ALL[random.usize(..2)];
        match roll {
            0..38 => self.bet(world, place, who, random).await,
            38..54 => self.challenge(world, place, who, random).await,
            54..59 => {
                for voter in 0..4 {
                    world.now += 1;
                    self.vote(world, place, (who + voter) % RING, VoteSide::ALL[voter % 2]).await;
                }
            }
            59..80 => {
                for voter in if roll < 64 { RING..PEOPLE } else { who % RING..(who % RING + 3).min(RING) } {
                    world.now += 1;
                    self.vote(world, place, voter, side).await;
                }
            }
            80..89 => world.pass(random.i64(..).rem_euclid(2 * DAY)).await,
            89..92 => world.restart(random.i64(0..8 * DAY)).await,
            92..95 => {
                let is_disputed = |case: &Case| case.challenge.as_ref().is_some_and(|open| open.is_disputed);
                if let Some(place) = self.cases.iter().position(is_disputed) {
                    let (id, outcome) = (
                        &self.cases[place].challenge.as_ref().unwrap().id,
                        ChallengeOutcome::ALL[random.usize(..3)],
                    );
                    world.decide(reviewer, id, outcome, &[]).await.unwrap();
                    assert!(world.decide(reviewer, id, outcome, &[]).await.is_err());
                    self.met.insert("review".into());
                    self.conclude(place, outcome);
                }
            }
            95..97 if !self.cases[place].is_corrected => {
                world.correct(&self.cases[place].report).await;
                self.cases[place].is_corrected = true;
                self.settle_market(place, Some(Wrong));
            }
            97..99 => {
                world.store.withdraw(&self.cases[place].report, world.now).await.unwrap();
                self.cases[place].is_withdrawn = true;
            }
            99 if self.deleted.insert(who) => {
                world.delete(&self.people[who]).await;
                self.credits.remove(&who);
                for case in self.cases.iter_mut().filter(|case| case.publisher == who) {
                    case.is_withdrawn = true;
                }
            }
            _ => {}
        }
    }

    /// Lets two sweeps run at once, and then compares every account.
    async fn compare(&mut self, world: &World, at: &str) {
        let desk = world.desk();
        futures::try_join!(desk.settle_due(), desk.settle_due()).unwrap();
        self.catch_up(world).await;
        let mut books = BTreeMap::from([("treasury".to_owned(), self.treasury)]);
        books.extend(
            self.credits.iter().map(|(who, held)| (format!("person:{}", self.people[*who].id), *held)),
        );
        for case in &self.cases {
            books.insert(
                format!("market:{}", market_of(&case.report)),
                case.bets.iter().map(|bet| bet.2).sum(),
            );
            if let Some(Open { id, stake, .. }) = &case.challenge {
                books.extend([
                    (format!("challenge:{id}"), *stake),
                    (format!("reserve:{id}"), case.reserve(*stake)),
                ]);
            }
        }
        assert!(books.values().all(|held| *held >= 0), "{at}");
        books.insert("outside".into(), -books.values().sum::<i64>());
        books.retain(|_, held| *held != 0);
        let real = world.store.read().await.unwrap().ledger_accounts("play").await.unwrap();
        assert_eq!(BTreeMap::from_iter(real), books, "{at}");
    }
}

async fn history(database: Database, seed: u64) -> BTreeSet<String> {
    let (mut world, mut random) = (World::on(database, rules()).await, Rng::with_seed(seed));
    let (people, [reviewer]) = (world.members::<PEOPLE>(0).await, world.members(0).await);
    world.give_a_past(&people[..RING], &people[RING..]).await;
    let mut model = Model { people: people.into(), treasury: TREASURY, ..Model::default() };
    for step in 0..STEPS {
        model.step(&mut world, &reviewer, &mut random).await;
        model.compare(&world, &format!("seed {seed}, step {step}")).await;
    }
    for _ in 0..2 {
        world.restart(8 * DAY).await;
        model.compare(&world, &format!("seed {seed}, at the end")).await;
    }
    world.assert_settled().await;
    model.met
}

#[tokio::test]
async fn money_is_conserved_paid_once_and_released_through_any_history() {
    let mut met = BTreeSet::new();
    for seed in 0..SEEDS {
        met.extend(history(Database::sqlite(), seed).await);
    }
    for event in
        ["won vote", "lost vote", "refunded no_quorum", "refunded tie", "disputed", "review", "winnings"]
    {
        assert!(met.contains(event), "no history had `{event}`: {met:?}");
    }
}

#[tokio::test]
async fn and_on_postgres() {
    if let Some(database) = Database::postgres().await {
        history(database, SEEDS).await;
    }
}

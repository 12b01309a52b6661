//! Four players who keep the rules and work together for profit, among four honest voters.

use assize_community::{
    Person,
    stakes::{BetPosition, Holder, Settings, VoteSide},
};

use super::world::*;

const TREASURY: f64 = 100_000.0;

struct Town {
    world: World,
    ring: [Person; 4],
    honest: [Person; 4],
}

impl Town {
    async fn new(rules: Settings) -> Self {
        let world = World::new(Settings { quorum: 5, ..rules }).await;
        Self { ring: world.members(10).await, honest: world.members(10).await, world }
    }

    /// One of the ring publishes and the next challenges. The other two bet against each other, or vote.
    async fn play(
        &self,
        turn: usize,
        claim: &str,
        stake: f64,
        truth: Option<VoteSide>,
        own: VoteSide,
    ) -> bool {
        let (world, ring) = (&self.world, [0, 1, 2, 3].map(|place| self.ring[(turn + place) % 4].clone()));
        let report = world.publish_claim(&ring[1], 0.99, claim).await;
        let bets = turn.is_multiple_of(3);
        for (who, position) in ring[2..].iter().zip(BetPosition::ALL).filter(|_| bets) {
            world.bet(who, &report, *position, 20.0).await.unwrap();
        }
        let Ok(id) = world.challenge(&ring[0], &report, stake).await else { return false };
        world.votes(&ring[1..if bets { 2 } else { 4 }], &id, own).await;
        if let Some(truth) = truth {
            world.votes(&self.honest, &id, truth).await;
        }
        true
    }

    /// The ring knows of endless wrong verdicts that pay double, and stakes all that it may. Gives the treasury's loss.
    async fn hunt(mut self, days: i64) -> f64 {
        for day in (0..days).step_by(2) {
            for turn in 0..12 {
                let (claim, side) = (format!("Bridge {turn} opened on day {day}."), VoteSide::Challenger);
                if !self.play(turn, &claim, 100.0, Some(side), side).await {
                    break;
                }
            }
            self.world.pass(2 * DAY).await;
        }
        self.world.pass(2 * DAY).await;
        self.world.assert_settled().await;
        TREASURY - self.world.held(Holder::Treasury).await
    }
}

#[tokio::test]
async fn rewards_refunds_bets_and_new_accounts_take_nothing_from_the_treasury() {
    let mut town = Town::new(Settings { voter_reward: 100.0, ..Settings::default() }).await;
    let (mut treasury, mut turn) = (TREASURY, 0);
    for stake in [1.0, 100.0] {
        // Lose on purpose for the rewards; try to outvote the honest; miss the quorum.
        for (truth, own) in [
            (Some(VoteSide::Verdict), VoteSide::Verdict),
            (Some(VoteSide::Verdict), VoteSide::Challenger),
            (None, VoteSide::Challenger),
        ] {
            for _ in 0..2 {
                turn += 1;
                assert!(town.play(turn, "The bridge is of steel.", stake, truth, own).await);
            }
            town.world.pass(2 * DAY).await;
            let before = std::mem::replace(&mut treasury, town.world.held(Holder::Treasury).await);
            assert!(treasury >= before, "{stake} {truth:?} {own}");
        }
    }
    let held = futures::future::join_all(town.ring.iter().map(|who| town.world.credits(who))).await;
    assert!(held.iter().sum::<f64>() < 4000.0, "{held:?}");

    let report = town.world.publish(&town.honest[0], 0.9).await;
    for newcomer in &town.world.members::<5>(0).await {
        town.world.bet(newcomer, &report, BetPosition::Correct, 1000.0).await.unwrap();
        town.world.delete(newcomer).await;
    }
    town.world.pass(3 * DAY).await;
    assert_eq!(town.world.held(Holder::Treasury).await, treasury);
    town.world.assert_settled().await;
}

#[tokio::test]
async fn a_mistake_is_paid_for_once_however_often_it_is_published() {
    let (mut town, side) = (Town::new(Settings::default()).await, VoteSide::Challenger);
    assert!(town.play(1, "The café opened in 1932.", 100.0, Some(side), side).await);
    town.world.pass(2 * DAY).await;
    assert!(!town.play(2, "the  CAFÉ opened in 1932!", 100.0, Some(side), side).await);
    assert!(town.play(2, "The café opened in 1933.", 100.0, Some(side), side).await);
}

#[tokio::test]
async fn a_hunt_for_wrong_verdicts_costs_at_most_two_percent_in_thirty_days() {
    let limited = Town::new(Settings::default()).await.hunt(60).await;
    let unlimited =
        Town::new(Settings { loss_limit_percent: 100.0, ..Settings::default() }).await.hunt(4).await;
    println!("lost {limited:.0} in 60 days, and without the limit {unlimited:.0} in 4");
    assert!(limited > 2000.0 && limited <= 4000.0 && unlimited > 2000.0);
}

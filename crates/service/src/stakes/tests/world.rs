//! An install with people, published verdicts and a clock.

use assize_community::{
    Person, PersonKind, Role,
    appeals::RevisionCause,
    stakes::{Amount, BetPosition, ChallengeOutcome, Currency, Holder, Settings, VoteSide},
};
use assize_record::{ClaimId, Report, Result, Verdict};
use assize_store::{
    Store, StoredCase, StoredReport, StoredReputation,
    stakes::{StoredChallenge, StoredVote},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::database::Database;
use crate::{
    Caller, accounts,
    appeals::{self, Correction},
    secret,
    stakes::*,
    state,
};

pub const HOUR: i64 = 3_600_000;
pub const DAY: i64 = 24 * HOUR;

pub struct World {
    pub database: Database,
    pub store: Store,
    pub rules: Settings,
    pub now: i64,
}

pub fn asking(person: &Person) -> Caller {
    Caller { person: Some(person.clone()), ..Caller::default() }
}

#[track_caller]
pub fn seen(view: Result<impl Serialize>) -> Value {
    json!(view.unwrap())
}

pub fn market_of(report: &str) -> String {
    format!("{report}-C1-1")
}

pub fn request(report: &str, stake: f64) -> ChallengeRequest {
    ChallengeRequest {
        report_id: report.into(),
        claim_id: "C1".into(),
        revision: None,
        stake: Amount::Number(stake),
        sources: vec!["https://example.org/register".into(), "https://example.com/archive".into()],
        explanation: "x".repeat(100),
        proposed_verdict: None,
    }
}

impl World {
    pub async fn new(rules: Settings) -> Self {
        Self::on(Database::sqlite(), rules).await
    }

    pub async fn on(database: Database, rules: Settings) -> Self {
        rules.check().unwrap();
        let world = Self { store: database.open().await, database, rules, now: state::now() + HOUR };
        world.desk().seed().await.unwrap();
        world
    }

    pub fn desk(&self) -> Desk<'_> {
        Desk { store: &self.store, rules: &self.rules, now: self.now }
    }

    pub async fn pass(&mut self, time: i64) {
        self.now += time;
        self.desk().settle_due().await.unwrap();
    }

    /// Stops for a time, and then does what a starting service does.
    pub async fn restart(&mut self, downtime: i64) {
        self.store.close().await;
        self.store = self.database.open().await;
        self.desk().seed().await.unwrap();
        self.pass(downtime).await;
    }

    /// Members with this reputation, whose wallets have a past.
    pub async fn members<const N: usize>(&self, reputation: i64) -> [Person; N] {
        let (mut update, mut members) = (self.store.update().await.unwrap(), Vec::new());
        for _ in 0..N {
            let member = accounts::add_person(&mut update, PersonKind::Member, Some("Member")).await.unwrap();
            let earned = StoredReputation {
                subject: "sets".into(),
                reason: "set".into(),
                amount: reputation * 100,
                at: 0,
            };
            update.put_reputation(&member.id, &earned).await.unwrap();
            update.put_seniority(&member.id, 0, 3).await.unwrap();
            members.push(member);
        }
        update.commit().await.unwrap();
        members.try_into().unwrap()
    }

    pub async fn admin(&self) -> Caller {
        let [member] = self.members(0).await;
        asking(&Person { roles: vec![Role::Admin], ..member })
    }

    /// Publishes a verdict of true on a claim of its own, and gives the report's id.
    pub async fn publish(&self, publisher: &Person, confidence: f32) -> String {
        self.publish_claim(
            publisher,
            confidence,
            &format!("Bridge {} is of steel.", secret::fresh().unwrap()),
        )
        .await
    }

    pub async fn publish_claim(&self, publisher: &Person, confidence: f32, text: &str) -> String {
        let id = secret::fresh().unwrap();
        let claim = json!({
            "id": "C1", "text": text, "span": [0, 1], "language": "en", "nature": "fact", "topic": "science",
            "status": "decided", "verdict": "true", "score": 90, "confidence": confidence, "decisive_exhibits": [],
            "exhibits": [], "transcript": [], "ballots": [], "absent_jurors": [], "interventions": [], "searches": [],
        });
        let report = json!({
            "format": 1, "id": id, "revision": 1, "kind": "verdicts", "language": "en", "warnings": [], "claims": [claim],
            "checked_at": state::time(self.now), "method": {"version": "", "models": [], "calibrated": true},
            "usage": assize_record::Usage::default(),
        });
        let body = json!({"submission": null, "report": report}).to_string();
        let stored = StoredReport { id: id.clone(), revision: 1, body, ..StoredReport::default() };
        let owner = Some(publisher.id.clone());
        let case = StoredCase { id: id.clone(), secret: id.clone(), owner, ..StoredCase::default() };
        let (mut change, report): (_, Report) =
            (self.store.add_case(case).await.unwrap(), serde_json::from_value(report).unwrap());
        change.publish(&stored, "[]").await.unwrap();
        appeals::note_publication(&mut change, &id, &report, &[], self.now).await.unwrap();
        change.commit().await.unwrap();
        id
    }

    /// Corrects a verdict as an appeal or a reviewer does.
    pub async fn correct(&self, report: &str) {
        let mut update = self.store.update().await.unwrap();
        let standing = &appeals::standing(&mut update, report, ClaimId(1)).await.unwrap().unwrap();
        let (verdict, cause) = (Verdict::PartlyTrue, RevisionCause::Review);
        let correction = Correction { standing, verdict, cause, subject: "", links: &[], now: self.now };
        appeals::correct(&mut update, correction, None).await.unwrap();
        update.commit().await.unwrap();
    }

    pub async fn bet(
        &self,
        who: &Person,
        report: &str,
        position: BetPosition,
        amount: f64,
    ) -> Result<String> {
        let request = BetRequest { position, amount: Amount::Number(amount) };
        self.desk().place_bet(who, &market_of(report), &request, None).await
    }

    pub async fn challenge(&self, who: &Person, report: &str, stake: f64) -> Result<String> {
        self.desk().place_challenge(who, &request(report, stake), None).await
    }

    pub async fn vote(&self, who: &Person, challenge: &str, side: VoteSide) -> Result<()> {
        self.desk().place_vote(who, challenge, &VoteRequest { side, reason: None }, None).await
    }

    pub async fn votes(&self, voters: &[Person], challenge: &str, side: VoteSide) {
        for voter in voters {
            self.vote(voter, challenge, side).await.unwrap();
        }
    }

    pub async fn decide(
        &self,
        reviewer: &Person,
        challenge: &str,
        outcome: ChallengeOutcome,
        cheats: &[Person],
    ) -> Result<()> {
        let manipulators = cheats.iter().map(|cheat| cheat.id.clone()).collect();
        let decision =
            DisputeDecision { outcome, manipulators, ban: cheats.len() == 1, reasons: "It was read.".into() };
        let mut update = self.store.update().await?;
        decide_dispute(&mut update, &self.rules, reviewer, challenge, &decision, self.now).await?;
        update.commit().await
    }

    pub async fn ban(&self, person: &Person) {
        let mut update = self.store.update().await.unwrap();
        accounts::ban(&mut update, &person.id, "").await.unwrap();
        update.commit().await.unwrap();
    }

    pub async fn delete(&self, person: &Person) {
        let mut update = self.store.update().await.unwrap();
        accounts::erase(&mut update, &person.id).await.unwrap();
        update.commit().await.unwrap();
    }

    /// Earlier votes, in which the ring went against everybody else.
    pub async fn give_a_past(&self, honest: &[Person], ring: &[Person]) {
        let mut update = self.store.update().await.unwrap();
        for number in 0..12 {
            let id = number.to_string();
            update
                .put_challenge(&StoredChallenge { id: id.clone(), settled_at: Some(0), ..Default::default() })
                .await
                .unwrap();
            for (voters, place) in [(honest, number % 2), (ring, 1 - number % 2)] {
                for voter in voters {
                    let (challenge_id, person, side) =
                        (id.clone(), voter.id.clone(), VoteSide::ALL[place].to_string());
                    update
                        .put_vote(&StoredVote { challenge_id, person, side, ..StoredVote::default() })
                        .await
                        .unwrap();
                }
            }
        }
        update.commit().await.unwrap();
    }

    pub async fn held(&self, holder: Holder) -> f64 {
        Currency::Play
            .show(balance(&mut self.store.read().await.unwrap(), Currency::Play, &holder).await.unwrap())
    }

    pub async fn credits(&self, person: &Person) -> f64 {
        self.held(Holder::Person(person.id.clone())).await
    }

    pub async fn reputation(&self, person: &Person) -> i64 {
        self.store.read().await.unwrap().reputation(&person.id).await.unwrap() / 100
    }

    /// A challenge's status and reason.
    pub async fn fate(&self, challenge: &str) -> String {
        let stored = self.store.read().await.unwrap().challenge(challenge).await.unwrap().unwrap();
        format!("{} {}", stored.status, stored.reason.unwrap_or_default()).trim().into()
    }

    /// The status and reason of a report's first market.
    pub async fn market_fate(&self, report: &str) -> String {
        let market = seen(self.desk().market(&Caller::default(), &market_of(report)).await);
        ["status", "reason"].iter().filter_map(|field| market[field].as_str()).collect::<Vec<_>>().join(" ")
    }

    pub async fn panel(&self, person: &Person, report: &str) -> Value {
        seen(self.desk().verdict(&asking(person), report, "C1").await)
    }

    /// The books balance, and no stake, pool or reserve is left.
    pub async fn assert_settled(&self) {
        let accounts = self.store.read().await.unwrap().ledger_accounts("play").await.unwrap();
        assert_eq!(accounts.iter().map(|(_, sum)| sum).sum::<i64>(), 0);
        let is_lasting = |name: &str| !name.contains(':') || name.starts_with("person:");
        assert!(accounts.iter().all(|(name, _)| is_lasting(name)), "{accounts:?}");
    }
}

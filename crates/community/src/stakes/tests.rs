use assize_record::Verdict;
use serde_json::json;

use super::{BetPosition::*, Currency::*, RefusalCode as Code, *};

const DAY: i64 = 86_400_000;
const NOW: i64 = 100 * DAY;
const MEMBER: Entrant = Entrant {
    reputation: 1000,
    since: NOW - 30 * DAY,
    history: 3,
    open_challenges: 2,
    is_publisher: false,
    bet: 0,
};
const TARGET: Target = Target {
    verdict: Verdict::False,
    confidence: 0.6,
    window_ends_at: NOW + 1,
    is_withdrawn: false,
    is_supplied: false,
    is_challenged: false,
    was_rewarded: false,
    takes_bets: true,
};

fn code(permit: Result<(), Refusal>) -> Option<Code> {
    permit.err().map(|refusal| refusal.code)
}

fn settings(written: serde_json::Value) -> Result<Settings, String> {
    let settings: Settings = serde_json::from_value(written).map_err(|error| error.to_string())?;
    settings.check().map(|()| settings).map_err(|error| error.message)
}

#[test]
fn an_amount_is_read_exactly_or_refused_by_its_fault() {
    let read = |sent, currency| {
        let amount: Amount = serde_json::from_value(sent).map_err(|error| error.to_string())?;
        amount.minor(currency, "stake").map_err(|error| error.message)
    };
    for (sent, minor) in [(json!(10), 1000), (json!(0.29), 29), (json!(1.1), 110), (json!(" 12.50 "), 1250)] {
        assert_eq!(read(sent, Play), Ok(minor));
    }
    assert_eq!(read(json!(1e-9), Sol), Ok(1));
    for (fault, sent) in [
        ("negative", json!([-1, -0.01, "-5"])),
        ("more than 0", json!([0, "0.00"])),
        ("more than 2 decimals", json!([0.001, 1.005, 1e-300, "1.239", "1.000"])),
        ("too large", json!([1e13, 1e300, u64::MAX, "99999999999999999999999"])),
        ("a number", json!(["ten", "", "NaN", "inf", "1,5", "1e3", "1.", "+1", "١", null, true, [1], {}])),
    ] {
        for sent in sent.as_array().unwrap() {
            assert!(read(sent.clone(), Play).unwrap_err().contains(fault), "{sent}");
        }
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let (minor, currency) =
            (random.i64(1..1_000_000_000_000_000) >> random.u8(..40), *random.choice(Currency::ALL).unwrap());
        assert_eq!(read(json!(currency.show(minor + 1)), currency), Ok(minor + 1));
    }
}

#[test]
fn settings_start_from_a_preset_and_name_what_is_wrong() {
    assert_eq!(settings(json!({})), Ok(Settings::default()));
    let small = settings(json!({"vote_seconds": 5, "preset": "small_group"})).unwrap();
    assert_eq!(small, Settings { vote_seconds: 5, ..Settings::small_group() });
    let newcomer = Entrant { since: NOW, ..Entrant::default() };
    assert_eq!(
        (code(small.may_vote(&newcomer, NOW)), code(small.may_challenge(&newcomer, NOW))),
        (None, None)
    );
    assert_eq!(code(small.may_vote(&Entrant { reputation: -4800, ..newcomer }, NOW)), Some(Code::Reputation));
    for (written, fault) in [
        (json!({"quorum": 0}), "stakes.quorum is 0"),
        (json!({"high_confidence": 98}), "from 0 to 1"),
        (json!({"min_stake": 101}), "above stakes.max_stake"),
        (json!({"voter_reward": 0.001}), "more than 2 decimals"),
        (json!({"fee_percent": 26}), "less than the stake"),
        (json!({"rewards_percent": 101}), "from 0 to 100"),
        (json!({"preset": "tiny"}), "small_group"),
        (json!({"qourum": 3}), "unknown field"),
    ] {
        assert!(settings(written).unwrap_err().contains(fault), "{fault}");
    }
    assert!(Settings { max_bet: f64::NAN, ..Settings::default() }.check().is_err());
}

#[test]
fn a_payout_follows_the_confidence_and_keeps_the_fee() {
    let rules = Settings::default();
    for (confidence, payout) in [(0.981_f32, 1980), (0.98, 1480), (0.95, 1480), (0.949, 1230), (0.5, 1230)] {
        let terms = rules.terms(Play, 1000, confidence.into()).unwrap();
        assert_eq!((terms.payout, terms.fee), (payout, 20), "{confidence}");
    }
    let allowed = [99, 100, 10_000, 10_001].map(|stake| rules.terms(Play, stake, 0.9).is_ok());
    assert_eq!(allowed, [false, true, true, false]);
    let retried = [500, 501].map(|stake| rules.brings_retrial(&rules.terms(Play, stake, 0.9).unwrap()));
    assert_eq!(retried, [false, true]);
}

#[test]
fn the_treasury_takes_on_only_what_it_can_cover_and_may_lose() {
    let rules = Settings::default();
    let terms = rules.terms(Play, 10_000, 0.99).unwrap();
    for (available, reserved, lost, refusal) in [
        (15_000, 0, 0, None),
        (14_999, 0, 0, Some(Code::Treasury)),
        (9_815_000, 85_000, 100_000, None),
        (9_814_999, 85_000, 100_001, Some(Code::TreasuryBudget)),
    ] {
        assert_eq!(code(rules.may_reserve(Vault { available, reserved, lost }, &terms)), refusal);
    }
}

#[test]
fn however_many_vote_a_lost_challenge_pays_for_its_own_rewards() {
    for (stake, winners) in [(100, 3), (100, 50), (100, 5000), (10_000, 60), (10_000, 5000)] {
        let terms = Settings::default().terms(Play, stake, 0.9).unwrap();
        let each = terms.reward_each(winners, 10);
        assert_eq!(each.iter().sum::<i64>(), (10 * winners as i64).min(stake / 2));
        let rewards: Vec<_> = each.into_iter().map(|amount| ("voter", amount)).collect();
        assert!(terms.closing("c", "p", ChallengeOutcome::Lost, &rewards).1 >= stake / 2);
    }
}

#[test]
fn a_verdict_can_be_challenged_only_while_it_is_at_issue() {
    let rules = Settings::default();
    for (target, refusal) in [
        (TARGET, None),
        (Target { verdict: Verdict::True, ..TARGET }, None),
        (Target { verdict: Verdict::PartlyTrue, ..TARGET }, Some(Code::NotTrueOrFalse)),
        (Target { window_ends_at: NOW, ..TARGET }, Some(Code::WindowClosed)),
        (Target { is_withdrawn: true, ..TARGET }, Some(Code::Withdrawn)),
        (Target { is_supplied: true, ..TARGET }, Some(Code::SuppliedEvidence)),
        (Target { is_challenged: true, ..TARGET }, Some(Code::AlreadyChallenged)),
        (Target { was_rewarded: true, ..TARGET }, Some(Code::AlreadyRewarded)),
    ] {
        assert_eq!(code(rules.admits_challenge(&target, NOW)), refusal);
    }
    let gated = Settings { min_confidence: 0.95, ..rules };
    assert_eq!(code(gated.admits_challenge(&TARGET, NOW)), Some(Code::LowConfidence));
}

#[test]
fn each_bar_for_a_member_holds_at_its_edge() {
    let rules = Settings::default();
    for (who, challenging, voting, betting) in [
        (MEMBER, None, None, None),
        (Entrant { reputation: 999, ..MEMBER }, Some(Code::Reputation), None, None),
        (Entrant { reputation: 501, ..MEMBER }, Some(Code::Reputation), None, None),
        (Entrant { reputation: 500, ..MEMBER }, Some(Code::Reputation), Some(Code::Reputation), None),
        (Entrant { since: MEMBER.since + 1, ..MEMBER }, Some(Code::AccountAge), Some(Code::AccountAge), None),
        (Entrant { history: 2, ..MEMBER }, Some(Code::History), Some(Code::History), None),
        (Entrant { open_challenges: 3, ..MEMBER }, Some(Code::TooManyOpen), None, None),
        (Entrant { is_publisher: true, ..MEMBER }, Some(Code::Publisher), None, Some(Code::Publisher)),
        (Entrant { bet: 1, ..MEMBER }, Some(Code::HasBet), Some(Code::HasBet), Some(Code::BetLimit)),
    ] {
        let found =
            [rules.may_challenge(&who, NOW), rules.may_vote(&who, NOW), rules.may_bet(&who, 1_000_000)];
        assert_eq!(found.map(code), [challenging, voting, betting], "{who:?}");
    }
}

#[test]
fn a_vote_weighs_more_for_reputation_expertise_and_a_record() {
    let weigh = |reputation, is_expert, right, decided| {
        Settings::default().weight(reputation, is_expert, VoteRecord { decided, right }).total
    };
    assert_eq!(
        [weigh(1000, false, 0, 0), weigh(10_000, true, 0, 0), weigh(-100, false, 0, 0)],
        [1.316228, 2.5, 1.0]
    );
    assert_eq!([weigh(0, false, 8, 10), weigh(0, false, 9, 11), weigh(0, false, 4, 4)], [1.0, 1.2, 1.0]);
}

#[test]
fn the_heavier_side_wins_if_enough_voted() {
    use {ChallengeOutcome::*, ChallengeReason::*};
    let result = |verdict: (i64, i64), challenger: (i64, i64)| {
        let [verdict, challenger] = [verdict, challenger].map(|(voters, weight)| Count { voters, weight });
        Tally { verdict, challenger }.result(50)
    };
    assert_eq!(result((0, 0), (49, 49)), (Refunded, NoQuorum));
    assert_eq!(result((30, 40), (20, 40)), (Refunded, Tie));
    assert_eq!(result((30, 40), (20, 41)), (Won, Vote));
    assert_eq!(result((20, 41), (30, 40)), (Lost, Vote));
}

#[test]
fn winners_share_the_losing_pool_to_the_unit() {
    assert_eq!(payouts(&[(Correct, 100), (Wrong, 200), (Correct, 300)], Correct), Some(vec![150, 0, 450]));
    assert_eq!(payouts(&[(Wrong, 1), (Wrong, 1), (Wrong, 1), (Correct, 1)], Wrong), Some(vec![2, 1, 1, 0]));
    assert_eq!([Correct, Wrong].map(|outcome| payouts(&[(Wrong, 5)], outcome)), [None, None]);
    let pools = Pools { correct: 200, wrong: 100 };
    assert_eq!(
        [pools.odds(Correct), pools.odds(Wrong), Pools::default().odds(Wrong)],
        [Some(1.5), Some(3.0), None]
    );
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let mut bets = vec![(Correct, 1), (Wrong, 1)];
        bets.extend(
            (0..random.u8(..30)).map(|_| ([Correct, Wrong][random.usize(..2)], random.i64(1..1 << 36))),
        );
        let paid = payouts(&bets, Wrong).unwrap();
        assert_eq!(paid.iter().sum::<i64>(), bets.iter().map(|bet| bet.1).sum::<i64>());
        assert!(bets.iter().zip(paid).all(|(bet, paid)| if bet.0 == Wrong {
            paid >= bet.1
        } else {
            paid == 0
        }));
    }
}

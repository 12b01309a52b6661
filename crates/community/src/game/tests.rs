use assize_record::{Guess, Prediction, Sureness, Technique, Topic};
use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};

use super::*;

const REAL: Guess = Guess::Real;
const FAKE: Guess = Guess::Fake;

fn moment(text: &str) -> Timestamp {
    text.parse().unwrap()
}

fn call(verdict: Guess, confidence: Sureness) -> Prediction {
    Prediction { verdict, confidence }
}

/// A curated case, played `number` minutes into a Monday.
fn attempt(number: usize, guess: Guess, truth: Guess) -> Attempt {
    Attempt {
        subject: number.to_string(),
        claim: number.to_string(),
        origin: AttemptOrigin::Set,
        first_guess: Some(call(guess, Sureness::Medium)),
        prediction: call(guess, Sureness::Medium),
        truth: Some(truth),
        topic: Topic::Health,
        techniques: Vec::new(),
        is_cited: false,
        unranked: None,
        at: moment("2026-12-28T00:00:00Z") + SignedDuration::from_mins(number as i64),
    }
}

fn earned(history: &[Reckoned], deeds: &Deeds) -> Vec<BadgeKind> {
    badges(history, deeds).iter().filter(|it| it.earned_at.is_some()).map(|it| it.badge.kind).collect()
}

#[test]
fn a_call_scores_by_its_confidence_and_an_unsettled_trial_scores_nothing() {
    for (truth, confidence, is_cited, points) in [
        (Some(REAL), Sureness::Low, false, 10),
        (Some(REAL), Sureness::Medium, false, 10),
        (Some(REAL), Sureness::High, false, 25),
        (Some(FAKE), Sureness::Medium, false, -5),
        (Some(FAKE), Sureness::High, false, -15),
        (Some(REAL), Sureness::High, true, 35),
        (Some(FAKE), Sureness::Low, true, 5),
        (None, Sureness::High, true, 0),
    ] {
        let played =
            Attempt { prediction: call(REAL, confidence), truth, is_cited, ..attempt(0, REAL, REAL) };
        assert_eq!(played.points(), points, "{played:?}");
    }
}

#[test]
fn five_own_cases_are_ranked_each_day_and_an_unsettled_one_takes_no_place() {
    let own = |number| Attempt { origin: AttemptOrigin::Own, ..attempt(number, REAL, REAL) };
    let mut attempts: Vec<_> = [0, 1, 2, 3, 4, 5, 1439, 1440].map(own).into();
    attempts[0].truth = None;
    attempts.push(attempt(6, REAL, REAL));
    let history = reckon(attempts.clone());
    let limited = |history: &[Reckoned]| -> Vec<String> {
        let over = history.iter().filter(|it| it.unranked == Some(Unranked::DailyLimit));
        over.map(|it| it.attempt.subject.clone()).collect()
    };
    assert_eq!(limited(&history), ["1439"]);
    assert_eq!([1439, 1440].map(|minute| own_cases_left(&history, own(minute).at)), [0, 4]);

    attempts[0].truth = Some(REAL);
    assert_eq!(limited(&reckon(attempts)), ["5", "1439"], "a correction keeps to the limit");
}

#[test]
fn one_claim_played_over_and_over_earns_no_rank_streak_or_badge() {
    let again = |number| Attempt { claim: "same".into(), is_cited: true, ..attempt(number, REAL, REAL) };
    let history = reckon((0..30).map(again).collect());
    assert_eq!(standings(&history)["all"].points, 20);
    assert_eq!((history[29].streak, earned(&history, &Deeds::default())), (1, vec![]));
}

#[test]
fn what_a_guest_brings_keeps_to_the_daily_limit_and_leaves_the_account_s_points() {
    let own = |number| Attempt { origin: AttemptOrigin::Own, ..attempt(number, REAL, REAL) };
    let brought = (0..25).map(|number| Attempt { unranked: Some(Unranked::Guest), ..own(number) });
    let of_account = [own(30), Attempt { claim: "0".into(), truth: Some(FAKE), ..own(31) }];
    let history = reckon(brought.chain(of_account.clone()).collect());
    assert_eq!(standings(&history), standings(&reckon(of_account.into())));
    assert_eq!(history[24].streak, OWN_CASES_A_DAY);
}

#[test]
fn badges_are_earned_at_their_goals_and_go_with_a_correction() {
    use BadgeKind::*;
    let right = |number: usize| attempt(number, [REAL, FAKE][number % 2], [REAL, FAKE][number % 2]);
    let mut attempts: Vec<_> =
        (0..25).map(|number| Attempt { is_cited: number > 21, ..right(number) }).collect();
    let (history, none) = (reckon(attempts.clone()), Deeds::default());
    assert_eq!(earned(&history[..4], &none), []);
    assert_eq!(earned(&history[..9], &none), [Streak5]);
    assert_eq!(earned(&history[..24], &none), [Streak5, Streak10, Mastery]);
    assert_eq!(earned(&history, &none), [Streak5, Streak10, Streak25, ActiveJuror, Mastery]);
    attempts[0].truth = Some(FAKE);
    assert!(!earned(&reckon(attempts), &none).contains(&Streak25));

    let doubter = reckon((0..12).map(|number| attempt(number, FAKE, FAKE)).collect());
    assert!(!earned(&doubter, &none).contains(&Mastery));
    let deeds = Deeds { shares: vec![Timestamp::UNIX_EPOCH; 3], friends: vec![Timestamp::UNIX_EPOCH; 2] };
    assert_eq!(earned(&[], &deeds), [FactFighter]);
}

#[test]
fn a_week_starts_on_monday_and_may_span_two_years() {
    for (period, at, key) in [
        (BoardPeriod::Week, "2026-12-27T23:59:59.999Z", "week 2026-12-21"),
        (BoardPeriod::Week, "2026-12-28T00:00:00Z", "week 2026-12-28"),
        (BoardPeriod::Week, "2027-01-03T23:59:59.999Z", "week 2026-12-28"),
        (BoardPeriod::Month, "2028-02-29T23:59:59.999Z", "month 2028-02-01"),
        (BoardPeriod::Month, "2028-03-01T00:30:00+01:00", "month 2028-02-01"),
    ] {
        assert_eq!(period.key(moment(at)), key);
    }
}

#[test]
fn every_moment_lies_in_one_period_whose_bounds_are_exact() {
    let (mut random, tick) = (Rng::with_seed(1), SignedDuration::from_millis(1));
    for _ in 0..2000 {
        let at = Timestamp::from_millisecond(random.i64(0..4_200_000_000_000)).unwrap();
        for period in [BoardPeriod::Week, BoardPeriod::Month] {
            let (start, end) = period.bounds(at).unwrap();
            assert!(start <= at && at < end, "{period} of {at}");
            let is_within =
                [start - tick, start, end - tick, end].map(|edge| period.key(edge) == period.key(at));
            assert_eq!(is_within, [false, true, true, false], "{period} of {at}");
        }
    }
}

#[test]
fn a_total_is_the_sum_of_its_entries_in_whatever_order_they_are_read() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let mut attempts: Vec<_> = (0..random.usize(1..120))
            .map(|number| Attempt {
                claim: random.u8(..150).to_string(),
                origin: *random.choice(AttemptOrigin::ALL).unwrap(),
                prediction: call(REAL, *random.choice(Sureness::ALL).unwrap()),
                truth: random.choice([Some(REAL), Some(FAKE), None]).unwrap(),
                is_cited: random.bool(),
                unranked: random.choice(Unranked::ALL).copied().filter(|_| random.u8(..5) == 0),
                at: attempt(random.usize(..14_400), REAL, REAL).at,
                ..attempt(number, REAL, REAL)
            })
            .collect();
        let history = reckon(attempts.clone());
        random.shuffle(&mut attempts);
        assert_eq!(reckon(attempts), history);
        let totals = standings(&history);
        for period in BoardPeriod::ALL {
            for it in history.iter().filter(|it| it.is_ranked()) {
                let (start, end) = period.bounds(it.attempt.at).unwrap_or((Timestamp::MIN, Timestamp::MAX));
                let entries =
                    history.iter().filter(|it| it.is_ranked() && (start..end).contains(&it.attempt.at));
                let (sum, count) =
                    entries.fold((0, 0), |(sum, count), it| (sum + it.attempt.points(), count + 1));
                let total = totals[&period.key(it.attempt.at)];
                assert_eq!((total.points, total.hits.cases), (sum, count), "seed {seed}");
                assert_eq!(total.accuracy.is_some(), count >= period.least_cases());
            }
        }
    }
}

/// The mean score and overconfidence of 200 players, on 100 balanced cases each. All follow the leans in the end.
fn simulate(guess: impl Fn(&mut Rng, Guess) -> Prediction) -> (f64, f64) {
    let mut random = Rng::with_seed(8);
    let mut play = |number: usize| {
        let truth = [REAL, FAKE][number % 2];
        Attempt { first_guess: Some(guess(&mut random, truth)), ..attempt(number, truth, truth) }
    };
    let players: Vec<_> = (0..200).map(|_| literacy(&reckon((0..100).map(&mut play).collect()))).collect();
    let mean = |part: fn(&Literacy) -> f64| players.iter().map(part).sum::<f64>() / 200.0;
    (mean(|it| it.score.unwrap().into()), mean(|it| it.overconfidence.unwrap()))
}

#[test]
fn doubting_everything_and_guessing_boldly_score_as_no_skill() {
    let doubter = simulate(|_, _| call(FAKE, Sureness::Medium));
    let gambler = simulate(|random, _| call(if random.bool() { REAL } else { FAKE }, Sureness::High));
    let skilled = simulate(|random, truth| {
        let other = if truth == REAL { FAKE } else { REAL };
        call(if random.f64() < 0.75 { truth } else { other }, Sureness::Medium)
    });
    println!("always fake {doubter:.2?}, bold guesses {gambler:.2?}, right 75% of the time {skilled:.2?}");
    assert!(doubter.0 == 0.0 && gambler.0 < 6.0 && (47.0..53.0).contains(&skilled.0));
    assert!(gambler.1 > 0.35 && skilled.1.abs() < 0.1);
}

#[test]
fn only_first_guesses_on_new_curated_cases_are_measured_month_by_month() {
    let truths = [REAL, FAKE, FAKE, FAKE, FAKE, REAL];
    let mut attempts: Vec<_> =
        truths.iter().zip(0..).map(|(truth, number)| attempt(number, FAKE, *truth)).collect();
    attempts.extend([
        Attempt { origin: AttemptOrigin::Own, ..attempt(10, REAL, REAL) },
        Attempt { unranked: Some(Unranked::Seen), ..attempt(11, REAL, REAL) },
        Attempt { first_guess: None, ..attempt(12, REAL, REAL) },
        attempt(4 * 1440, REAL, REAL),
    ]);
    let months = literacy_by_month(&reckon(attempts));
    let told: Vec<_> =
        months.iter().map(|it| (&*it.month, it.literacy.score, it.literacy.on_true.right)).collect();
    assert_eq!(told, [("2026-12", Some(0), 0), ("2027-01", None, 1)]);
}

#[test]
fn a_weak_spot_shows_in_first_guesses_and_practice_mends_it() {
    let urgent = |number, guess| Attempt {
        first_guess: Some(call(guess, Sureness::Low)),
        techniques: vec![Technique::Urgency, Technique::MissingSource],
        topic: Topic::General,
        ..attempt(number, FAKE, FAKE)
    };
    let history =
        reckon((0..45).map(|number| urgent(number, if number < 25 { REAL } else { FAKE })).collect());
    let spots: Vec<_> = weak_spots(&history[..3]).iter().map(|it| (it.kind, it.technique)).collect();
    assert_eq!(
        spots,
        [(WeakSpotKind::FalseClaims, None), (WeakSpotKind::Technique, Some(Technique::Urgency))]
    );
    assert_eq!((weak_spots(&history[..2]), weak_spots(&history)), (vec![], vec![]));
    assert_eq!(by_technique(&history)[0].hits, Hits { right: 20, cases: 45 });
}

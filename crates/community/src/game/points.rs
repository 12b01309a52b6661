//! What an attempt scores, and whether it is ranked.

use std::collections::{BTreeMap, BTreeSet};

use assize_record::{Guess, Prediction, Sureness, Technique, Topic, Verdict, named_enum};
use jiff::{Timestamp, civil::Date, tz::Offset};
use serde::Serialize;
use utoipa::ToSchema;

/// How many trials of a person's own submissions are ranked in a day. Each claim of a case is one trial.
pub const OWN_CASES_A_DAY: u32 = 5;
const CITED_BONUS: i64 = 10;

named_enum! {
    /// Where the claim of an attempt came from.
    AttemptOrigin {
        /// The person submitted it.
        Own = "own",
        /// A curator chose it, and gave its answer.
        Set = "set",
        /// A friend sent it.
        Friend = "friend",
        /// It is a published report's.
        Community = "community",
    }
}

named_enum! {
    /// Why an attempt's points are on no board.
    Unranked {
        /// The person had met the claim before.
        Seen = "seen",
        /// The verdict rests on evidence that they handed in.
        OwnEvidence = "own_evidence",
        /// They had had their ranked cases for the day.
        DailyLimit = "daily_limit",
        /// Its answer could be looked up, or came from somebody whom they know.
        Practice = "practice",
        /// It was played as a guest beside an account, which could have thrown it away.
        Guest = "guest",
    }
}

/// What a verdict makes of a claim. Only true and false settle it.
pub fn truth_of(verdict: Verdict) -> Option<Guess> {
    match verdict {
        Verdict::True => Some(Guess::Real),
        Verdict::False => Some(Guess::Fake),
        Verdict::PartlyTrue | Verdict::MissingContext | Verdict::Unverifiable => None,
    }
}

/// One person's prediction on one claim.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attempt {
    /// What was judged. A person has one attempt for each.
    pub subject: String,
    /// The claim's fingerprint.
    pub claim: String,
    /// Where it came from.
    pub origin: AttemptOrigin,
    /// The guess before any evidence or lean.
    pub first_guess: Option<Prediction>,
    /// The call that scores.
    pub prediction: Prediction,
    /// What the claim is now held to be.
    pub truth: Option<Guess>,
    /// The claim's field.
    pub topic: Topic,
    /// The techniques in its wording.
    pub techniques: Vec<Technique>,
    /// Whether a ballot cited the person's intervention.
    pub is_cited: bool,
    /// Why it cannot be ranked, whatever else the person played.
    pub unranked: Option<Unranked>,
    /// When it was scored.
    pub at: Timestamp,
}

impl Attempt {
    /// `None` where the claim was not settled.
    pub fn is_right(&self) -> Option<bool> {
        self.truth.map(|truth| truth == self.prediction.verdict)
    }

    /// The part of its points that is for an intervention.
    pub fn bonus(&self) -> i64 {
        if self.is_cited && self.truth.is_some() { CITED_BONUS } else { 0 }
    }

    /// All that it scores.
    pub fn points(&self) -> i64 {
        let call = match (self.is_right(), self.prediction.confidence == Sureness::High) {
            (None, _) => 0,
            (Some(true), false) => 10,
            (Some(true), true) => 25,
            (Some(false), false) => -5,
            (Some(false), true) => -15,
        };
        call + self.bonus()
    }
}

/// An attempt in the light of those before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reckoned {
    /// The attempt.
    pub attempt: Attempt,
    /// Why it is not ranked.
    pub unranked: Option<Unranked>,
    /// The right predictions in a row, up to and with this one.
    pub streak: u32,
}

impl Reckoned {
    /// Whether it was right, if it was settled and tells of the person's judgement. Grinding adds none such.
    pub fn result(&self) -> Option<bool> {
        let tells = matches!(self.unranked, None | Some(Unranked::Practice | Unranked::Guest));
        self.attempt.is_right().filter(|_| tells)
    }

    /// Whether its points are on the boards.
    pub fn is_ranked(&self) -> bool {
        self.unranked.is_none() && self.attempt.truth.is_some()
    }
}

/// How many answers were right.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Hits {
    /// The right ones.
    pub right: u32,
    /// All of them.
    pub cases: u32,
}

impl Hits {
    pub(super) fn add(&mut self, is_right: bool) {
        self.right += u32::from(is_right);
        self.cases += 1;
    }

    /// From 0 to 1, and 0 with no case.
    pub fn share(self) -> f64 {
        f64::from(self.right) / f64::from(self.cases.max(1))
    }
}

impl FromIterator<bool> for Hits {
    fn from_iter<I: IntoIterator<Item = bool>>(results: I) -> Self {
        let mut hits = Self::default();
        results.into_iter().for_each(|is_right| hits.add(is_right));
        hits
    }
}

pub(super) fn day_of(moment: Timestamp) -> Date {
    Offset::UTC.to_datetime(moment).date()
}

/// A person's history, the oldest first.
pub fn reckon(mut attempts: Vec<Attempt>) -> Vec<Reckoned> {
    attempts.sort_by(|a, b| (a.at, &a.subject).cmp(&(b.at, &b.subject)));
    let rankable = attempts.iter().filter(|it| it.truth.is_some() && it.unranked.is_none());
    let rankable: BTreeSet<String> = rankable.map(|it| it.claim.clone()).collect();
    let (mut claims, mut own_cases, mut streak) = (BTreeSet::new(), BTreeMap::<_, u32>::new(), 0);
    let reckon_one = |attempt: Attempt| {
        let mut unranked = attempt.unranked;
        if attempt.truth.is_some() {
            // What a guest brings to an account neither takes its points nor wipes out its losses.
            let gives_way = unranked.is_some() && rankable.contains(&attempt.claim);
            if gives_way || !claims.insert(attempt.claim.clone()) {
                unranked = Some(Unranked::Seen);
            }
            if attempt.origin == AttemptOrigin::Own && matches!(unranked, None | Some(Unranked::Guest)) {
                let played = own_cases.entry((day_of(attempt.at), unranked.is_some())).or_default();
                *played += 1;
                unranked = (*played > OWN_CASES_A_DAY).then_some(Unranked::DailyLimit).or(unranked);
            }
        }
        let reckoned = Reckoned { attempt, unranked, streak };
        streak = reckoned.result().map_or(streak, |is_right| if is_right { streak + 1 } else { 0 });
        Reckoned { streak, ..reckoned }
    };
    attempts.into_iter().map(reckon_one).collect()
}

/// How many more of their own cases can be ranked today.
pub fn own_cases_left(history: &[Reckoned], now: Timestamp) -> u32 {
    let today = history.iter().filter(|it| day_of(it.attempt.at) == day_of(now));
    let used = today.filter(|it| it.is_ranked() && it.attempt.origin == AttemptOrigin::Own).count();
    OWN_CASES_A_DAY - used as u32
}

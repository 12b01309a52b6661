//! The reputation that public sets earn. Only first guesses count, since a prediction can copy the jury.

use assize_record::Guess;

/// What a right first guess adds to its side, in hundredths.
pub const WIN: i64 = 100;
/// What a wrong one takes away. It exceeds the win, so that guessing loses.
pub const LOSS: i64 = 150;

/// A first guess whose answer is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Judged {
    /// What they said.
    pub guess: Guess,
    /// The curator's answer.
    pub answer: Guess,
    /// Whether they had been shown the answer before. Such a guess can only lose.
    pub was_seen: bool,
}

/// In hundredths, and never negative. True and false claims are tallied apart and the lower tally counts, so that
/// giving one answer to everything earns nothing on any mix of cases.
pub fn reputation(guesses: &[Judged]) -> i64 {
    let worth = |it: &Judged| match (it.guess == it.answer, it.was_seen) {
        (true, false) => WIN,
        (true, true) => 0,
        (false, _) => -LOSS,
    };
    let tally = |side: Guess| guesses.iter().filter(|it| it.answer == side).map(worth).sum::<i64>();
    tally(Guess::Real).min(tally(Guess::Fake)).max(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 2,000 players hold reputation 10 at any moment of so many balanced cases.
    fn reaching_ten(cases: usize, guess: impl Fn(&mut fastrand::Rng, Guess) -> Guess) -> usize {
        let mut random = fastrand::Rng::with_seed(8);
        let mut reaches = || {
            let mut answers: Vec<Guess> = Guess::ALL.iter().copied().cycle().take(cases).collect();
            random.shuffle(&mut answers);
            let judge = |answer| Judged { guess: guess(&mut random, answer), answer, was_seen: false };
            let judged: Vec<Judged> = answers.into_iter().map(judge).collect();
            (20..=cases).any(|played| reputation(&judged[..played]) >= 1000)
        };
        (0..2000).filter(|_| reaches()).count()
    }

    fn right_in(percent: u8) -> impl Fn(&mut fastrand::Rng, Guess) -> Guess {
        move |random, answer| match (random.u8(..100) < percent, answer) {
            (true, Guess::Real) | (false, Guess::Fake) => Guess::Real,
            _ => Guess::Fake,
        }
    }

    #[test]
    fn judgement_earns_ten_and_neither_guessing_nor_always_saying_fake_does() {
        assert_eq!(reaching_ten(80, |_, _| Guess::Fake), 0);
        assert_eq!(reaching_ten(80, right_in(50)), 0);
        assert!(reaching_ten(80, right_in(85)) > 1900);
        assert!(reaching_ten(38, right_in(95)) > 1900);
    }

    #[test]
    fn a_case_whose_answer_was_seen_can_only_lose() {
        let right = |answer, was_seen| Judged { guess: answer, answer, was_seen };
        let mut guesses = [[right(Guess::Real, false); 2], [right(Guess::Fake, false); 2]].concat();
        guesses.extend([right(Guess::Real, true), right(Guess::Fake, true)]);
        assert_eq!(reputation(&guesses), 200);
        guesses.push(Judged { guess: Guess::Fake, answer: Guess::Real, was_seen: true });
        assert_eq!(reputation(&guesses), 50);
    }
}

//! The fixed rule that turns ballots into a verdict. No seat can change it.

use assize_record::{Ballot, Band, Chances, Channel, Exhibit, ExhibitId, Rule, Stance, Tier, Verdict};
use serde::Serialize;

use crate::{
    Juror, PublicRecord, Vetting, Vote, admission::share, independent_origins, precedent::precedent,
};

/// The strength from which an exhibit counts in a conflict of origins.
const FIRM: f32 = 0.7;
/// The confidence of `unverifiable` when nothing was found: the evidence may lie where nobody looked.
const NOTHING_FOUND: f32 = 0.6;

/// The outcome of the fixed rule.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Ruling {
    /// The finding.
    pub verdict: Verdict,
    /// From 0 to 100. `None` with no exhibit.
    pub score: Option<u8>,
    /// The band of `score`.
    pub band: Option<Band>,
    /// The chance that `verdict` is right.
    pub confidence: f32,
    /// The rule that decided.
    pub rule: Rule,
    /// The exhibits that weighed most, the strongest first.
    pub decisive: Vec<ExhibitId>,
}

/// What the court counts of a vote. One that no exhibit backs, or that contradicts itself, abstains.
pub(crate) fn ballot(record: &PublicRecord, juror: &Juror, vote: &Vote) -> Ballot {
    let has = |stance| record.exhibits.iter().any(|exhibit| exhibit.stance == stance);
    let sound = match vote.verdict {
        Verdict::True => vote.score > 50 && has(Stance::Supports),
        Verdict::False => vote.score < 50 && has(Stance::Refutes),
        Verdict::PartlyTrue | Verdict::MissingContext => has(Stance::Supports) || has(Stance::Refutes),
        Verdict::Unverifiable => true,
    };
    let (verdict, score) = if sound { (vote.verdict, vote.score) } else { (Verdict::Unverifiable, 50) };
    let vetted = Vetting::new(record, &[], vote.speaker.seat).speech(&vote.reasons);
    let scores = verdict.scores();
    Ballot {
        juror: juror.name.clone(),
        seat: vote.speaker.seat,
        model: vote.speaker.model.clone(),
        verdict,
        score: score.clamp(*scores.start(), *scores.end()),
        // A juror that can give no reason which stands is no surer than a coin.
        confidence: if sound && !vetted.points.is_empty() { share(vote.confidence) } else { 0.5 },
        chances: vote.chances.filter(|_| sound),
        signals: vote.signals.clone(),
        weight: juror.weight,
        reasons: vetted.lines().into_iter().take(3).collect(),
        decisive_exhibit: vote.decisive_exhibit.filter(|id| sound && record.exhibit(*id).is_some()),
        dissent: None,
        struck: vetted.struck,
        set_aside: !sound,
    }
}

/// Whether different origins of like standing firmly support and refute the claim.
pub(crate) fn conflicts(exhibits: &[Exhibit]) -> bool {
    let firm = |stance| exhibits.iter().filter(move |e| e.stance == stance && e.strength() >= FIRM);
    let best_tier = firm(Stance::Supports).chain(firm(Stance::Refutes)).map(|e| e.source.tier).min();
    let credible = |e: &&Exhibit| e.source.tier < Tier::UNKNOWN || Some(e.source.tier) == best_tier;
    let opposed = |a: &Exhibit| firm(Stance::Refutes).filter(credible).any(|b| a.origin != b.origin);
    firm(Stance::Supports).filter(credible).any(opposed)
}

pub(crate) fn rule(exhibits: &[Exhibit], ballots: &[Ballot]) -> Ruling {
    if let Some(ruling) = precedent(exhibits).filter(|_| ballots.is_empty()) {
        return ruling;
    }
    if exhibits.is_empty() || ballots.is_empty() {
        let (verdict, rule) = (Verdict::Unverifiable, Rule::NoExhibits);
        return Ruling {
            verdict,
            score: None,
            band: None,
            confidence: NOTHING_FOUND,
            rule,
            decisive: Vec::new(),
        };
    }
    let total: f32 = ballots.iter().map(|ballot| ballot.weight).sum();
    let mean = |of: &dyn Fn(&Ballot) -> f32| ballots.iter().map(|b| b.weight * of(b)).sum::<f32>() / total;
    let score = mean(&|ballot| f32::from(ballot.score)).round() as u8;
    let votes = |verdict| mean(&|ballot| f32::from(ballot.verdict == verdict));
    let carried = |verdict: &Verdict| match verdict {
        Verdict::True | Verdict::False => votes(*verdict) > 0.5 && verdict.scores().contains(&score),
        Verdict::PartlyTrue | Verdict::MissingContext => {
            let [partly, context] = [Verdict::PartlyTrue, Verdict::MissingContext].map(votes);
            partly + context > 0.5 && votes(*verdict) >= partly.max(context)
        }
        Verdict::Unverifiable => false,
    };
    let pooled = pooled(ballots);
    let (verdict, rule) = match (pooled.map(Chances::verdict), Verdict::ALL.iter().copied().find(carried)) {
        (Some(Verdict::Unverifiable), _) => (Verdict::Unverifiable, Rule::NotProven),
        (Some(Verdict::MissingContext), _) if votes(Verdict::PartlyTrue) > votes(Verdict::MissingContext) => {
            (Verdict::PartlyTrue, Rule::PooledChances)
        }
        (Some(verdict), _) => (verdict, Rule::PooledChances),
        (None, Some(verdict)) => (verdict, Rule::JuryMajority),
        (None, None) if conflicts(exhibits) && votes(Verdict::Unverifiable) <= 0.5 => {
            (Verdict::MissingContext, Rule::OriginsConflict)
        }
        (None, None) => (Verdict::Unverifiable, Rule::NotProven),
    };

    let backing: Vec<&Exhibit> = exhibits.iter().filter(|e| Some(e.stance) == verdict.stance()).collect();
    let confirmed = backing.iter().copied().filter(|e| e.source.tier.is_strong() && !e.source.supplied);
    let corroborated = independent_origins(confirmed) >= 2;
    // A juror who found otherwise leaves half of its doubt to the court's verdict.
    let agreement = mean(&|b| if b.verdict == verdict { b.confidence } else { (1.0 - b.confidence) / 2.0 });
    let confidence = pooled.map_or(agreement, |chances| chances.of(verdict));
    let score = score.clamp(*verdict.scores().start(), *verdict.scores().end());
    Ruling {
        verdict,
        score: Some(score),
        band: Some(Band::of(score, corroborated)),
        confidence: (confidence.clamp(0.3, ceiling(&backing, corroborated, ballots.len())) * 100.0).round()
            / 100.0,
        rule,
        decisive: decisive(exhibits, ballots, verdict),
    }
}

/// The weighted mean of the jurors' chances, if every juror gave them. A count of votes would lose their doubt.
fn pooled(ballots: &[Ballot]) -> Option<Chances> {
    let mut sums = [0.0; 4];
    for ballot in ballots {
        sums.iter_mut()
            .zip(ballot.chances?.weights())
            .for_each(|(sum, chance)| *sum += ballot.weight * chance);
    }
    Some(Chances::from_weights(sums))
}

/// The most confidence that the sourcing and the size of the jury allow, however sure the jurors are.
fn ceiling(backing: &[&Exhibit], corroborated: bool, jurors: usize) -> f32 {
    let weak = backing.iter().all(|exhibit| exhibit.source.tier == Tier::UNKNOWN);
    let demonstration = backing.iter().any(|exhibit| exhibit.source.channel == Channel::StarterNotes);
    match () {
        () if weak || demonstration => 0.75,
        () if jurors == 1 => 0.79,
        () if corroborated => 0.95,
        () => 0.88,
    }
}

/// Up to three exhibits: those that agreeing jurors named come first, and a mixed verdict shows both sides.
fn decisive(exhibits: &[Exhibit], ballots: &[Ballot], verdict: Verdict) -> Vec<ExhibitId> {
    let named = |e: &Exhibit| {
        ballots.iter().filter(|b| b.verdict == verdict && b.decisive_exhibit == Some(e.id)).count()
    };
    let ranked = |stance| {
        let mut side: Vec<&Exhibit> = exhibits.iter().filter(|exhibit| exhibit.stance == stance).collect();
        side.sort_by(|a, b| {
            named(b)
                .cmp(&named(a))
                .then((b.strength() * b.relevance).total_cmp(&(a.strength() * a.relevance)))
        });
        // An origin speaks once, through its best exhibit and those that must be read with it.
        let best_of = |origin| side.iter().find(|exhibit| exhibit.origin == origin);
        let speaks = |e: &&&Exhibit| {
            best_of(e.origin).is_some_and(|best| best.id == e.id || (best.read_together && e.read_together))
        };
        side.iter().filter(speaks).map(|exhibit| exhibit.id).collect::<Vec<_>>().into_iter()
    };
    match verdict.stance() {
        Some(stance) => ranked(stance).take(3).collect(),
        None if verdict == Verdict::Unverifiable => Vec::new(),
        None => ranked(Stance::Supports).take(1).chain(ranked(Stance::Refutes).take(1)).collect(),
    }
}

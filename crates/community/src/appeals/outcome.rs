//! What follows from a second trial.
//!
//! The jury weighs all the evidence. But whoever appeals chooses what it reads, and may have written that. So its
//! new verdict replaces the old one only on grounds that the appellant cannot have made.

use assize_court::independent_origins;
use assize_record::{Channel, ClaimReport, Exhibit, Source, Stance, Tier, Verdict, named_enum};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::is_by_people;

named_enum! {
    /// How an appeal ended.
    AppealOutcome {
        /// The jury found the same again.
        Upheld = "upheld",
        /// The jury found otherwise on sound new evidence, and the verdict changed.
        Corrected = "corrected",
        /// The jury found otherwise, but the new sources are too weak to overturn the verdict.
        Insufficient = "insufficient",
        /// The jury found otherwise than people had decided, so a reviewer decides.
        Referred = "referred",
        /// The verdict was corrected while the appeal waited.
        Overtaken = "overtaken",
    }
}

impl AppealOutcome {
    /// Whether the jury found otherwise, on grounds that are enough to change a verdict.
    pub fn is_for_change(self) -> bool {
        matches!(self, Self::Corrected | Self::Referred)
    }
}

/// Whether a source was fetched from a known publisher, or is in the operator's library.
pub fn is_established(source: &Source) -> bool {
    source.tier < Tier::UNKNOWN && !source.supplied && source.channel != Channel::StarterNotes
}

/// Whether anybody can write in it, the appellant too.
fn is_wiki(source: &Source) -> bool {
    let names_wiki = |url: &str| url.to_lowercase().contains("wikipedia.org");
    source.channel == Channel::Wikipedia || source.url.as_deref().is_some_and(names_wiki)
}

/// The exhibits of the second trial whose words the first did not have.
pub fn new_exhibits<'a>(
    first: &'a ClaimReport,
    second: &'a ClaimReport,
) -> impl Iterator<Item = &'a Exhibit> {
    let had = |exhibit: &Exhibit| {
        first.exhibits.iter().any(|known| {
            let says_it = |words: &String| words.contains(exhibit.quote.trim());
            // The same words from a better source are news.
            known.source.tier <= exhibit.source.tier
                && (says_it(&known.quote) || known.lead_in.as_ref().is_some_and(says_it))
        })
    };
    second.exhibits.iter().filter(move |exhibit| !had(exhibit))
}

/// What becomes of the verdict of `first`, now that the claim was tried again.
pub fn weigh(first: &ClaimReport, second: &ClaimReport) -> AppealOutcome {
    if first.verdict == second.verdict {
        return AppealOutcome::Upheld;
    }
    let [held, found] = [first, second].map(|trial| trial.verdict.and_then(Verdict::stance));
    let speaks_for_change = |exhibit: &&Exhibit| match found {
        Some(stance) => exhibit.stance == stance,
        None => exhibit.stance != Stance::Neutral && Some(exhibit.stance) != held,
    };
    let grounds: Vec<&Exhibit> = new_exhibits(first, second)
        .filter(speaks_for_change)
        .filter(|it| is_established(&it.source))
        .collect();
    let is_well_founded = first.exhibits.iter().any(|exhibit| {
        let backs_it =
            held.map_or(first.decisive_exhibits.contains(&exhibit.id), |held| exhibit.stance == held);
        backs_it && exhibit.source.tier.is_strong() && exhibit.source.channel != Channel::StarterNotes
    });
    let has_strong = grounds.iter().any(|it| it.source.tier.is_strong() && !is_wiki(&it.source));
    match independent_origins(grounds) {
        0 => AppealOutcome::Insufficient,
        1 if is_well_founded && !has_strong => AppealOutcome::Insufficient,
        _ if is_by_people(first) => AppealOutcome::Referred,
        _ => AppealOutcome::Corrected,
    }
}

/// What the jury of a second trial found.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RetrialFinding {
    /// The court's verdict. In the retrial of a challenge it counts only if it `is_carried`.
    pub verdict: Verdict,
    /// The chance that it is right.
    pub confidence: f32,
    /// The jurors who voted for it.
    pub agreeing: u32,
    /// The jurors who were seated, whether or not they answered.
    pub jurors: u32,
    /// Whether enough of them agree: three quarters, unless the operator set another share.
    pub is_carried: bool,
}

impl RetrialFinding {
    /// The finding of a trial that reached one. An absent juror, or a ballot that was set aside, does not agree.
    pub fn of(trial: &ClaimReport, majority: f32) -> Option<Self> {
        let verdict = trial.verdict?;
        let agreeing =
            trial.ballots.iter().filter(|it| it.verdict == verdict && !it.set_aside).count() as u32;
        let jurors = (trial.ballots.len() + trial.absent_jurors.len()) as u32;
        let is_carried = jurors > 0 && agreeing as f32 / jurors as f32 >= majority;
        Some(Self { verdict, confidence: trial.confidence?, agreeing, jurors, is_carried })
    }
}

#[cfg(test)]
mod tests {
    use assize_record::{Absence, Document, Rule};
    use serde_json::json;

    use super::{AppealOutcome::*, *};

    fn exhibit(quote: &str, stance: &str, tier: u8, origin: u32) -> Exhibit {
        let mut source = Document::new(Channel::Given, quote, "", quote).source;
        source.tier = tier.try_into().unwrap();
        let exhibit = json!({
            "id": "E1", "quote": quote, "span": [0, 1], "stance": stance, "origin": format!("O{origin}"), "source": source,
            "relevance": 1, "reading": {"supports": 0, "refutes": 0}, "read_together": false, "found_by": "investigator",
        });
        serde_json::from_value(exhibit).unwrap()
    }

    fn trial(verdict: &str, exhibits: &[Exhibit], votes: &[&str]) -> ClaimReport {
        let ballot = |vote| {
            json!({"juror": "", "seat": "local", "model": "", "verdict": vote, "score": 50, "confidence": 0.8,
                   "weight": 1, "reasons": [], "struck": [], "set_aside": false})
        };
        let trial = json!({
            "id": "C1", "text": "", "span": [0, 1], "language": "en", "nature": "fact", "topic": "general",
            "status": "decided", "verdict": verdict, "confidence": 0.8, "rule": Rule::JuryMajority,
            "decisive_exhibits": [], "exhibits": exhibits, "transcript": [], "absent_jurors": [], "interventions": [],
            "searches": [], "ballots": votes.iter().map(ballot).collect::<Vec<_>>(),
        });
        serde_json::from_value(trial).unwrap()
    }

    /// The outcome where a verdict of true rested on a source of this tier, and the jury now finds `verdict`.
    fn outcome(tier: u8, verdict: &str, new: &[Exhibit]) -> AppealOutcome {
        let earlier = [exhibit("It opened in 1932.", "supports", tier, 1)];
        weigh(&trial("true", &earlier, &[]), &trial(verdict, &[&earlier, new].concat(), &[]))
    }

    #[test]
    fn nothing_that_an_appellant_can_write_changes_a_verdict() {
        let own_pages = [2, 3, 4].map(|origin| exhibit("It never opened.", "refutes", 4, origin));
        let [mut pasted, mut note] = [1, 2].map(|tier| exhibit("It never opened.", "refutes", tier, 2));
        (pasted.source.supplied, note.source.channel) = (true, Channel::StarterNotes);
        for (tier, verdict) in [(1, "false"), (4, "false"), (2, "missing_context"), (2, "unverifiable")] {
            for new in [&own_pages[..], &[pasted.clone()], &[note.clone()], &[]] {
                assert_eq!(outcome(tier, verdict, new), Insufficient, "{tier} {verdict} {new:?}");
            }
        }
        let beside_the_point =
            [exhibit("It is grey.", "neutral", 1, 2), exhibit("It is open.", "supports", 1, 3)];
        assert_eq!(
            outcome(2, "missing_context", &[&own_pages[..], &beside_the_point].concat()),
            Insufficient
        );
        assert_eq!(outcome(2, "true", &own_pages), Upheld);
    }

    #[test]
    fn a_strong_source_yields_to_another_or_to_two_established_ones() {
        let against = |tier, origin| exhibit("It opened in 1934.", "refutes", tier, origin);
        let page = |tier, origin, url: &str| {
            let mut exhibit = against(tier, origin);
            exhibit.source.url = Some(format!("https://{url}"));
            exhibit
        };
        let wiki = [page(2, 2, "en.wikipedia.org/wiki/Bridge"), page(2, 3, "it.wikipedia.org/wiki/Ponte")];
        let one_paper = [page(3, 2, "example.com/a"), page(3, 3, "example.com/b")];
        assert_eq!(outcome(1, "false", &[against(2, 2)]), Corrected);
        assert_eq!(outcome(2, "false", &[against(3, 2), against(3, 3)]), Corrected);
        assert_eq!(outcome(2, "false", &[against(3, 2), against(3, 2)]), Insufficient);
        assert_eq!([wiki, one_paper].map(|pages| outcome(2, "false", &pages)), [Insufficient; 2]);
        assert_eq!(outcome(3, "missing_context", &[against(3, 2)]), Corrected);
    }

    #[test]
    fn a_jury_overrules_neither_people_nor_itself_on_the_same_evidence() {
        let known = [exhibit("It opened in 1934.", "refutes", 1, 1)];
        let second = trial("false", &known, &[]);
        assert_eq!(weigh(&trial("true", &known, &[]), &second), Insufficient);
        assert_eq!(weigh(&ClaimReport { rule: None, ..trial("true", &[], &[]) }, &second), Referred);
    }

    #[test]
    fn three_quarters_of_those_seated_must_agree() {
        let is_carried = |trial: &ClaimReport| RetrialFinding::of(trial, 0.75).unwrap().is_carried;
        for (agreeing, others, expected) in
            [(3, 0, true), (2, 1, false), (3, 1, true), (3, 2, false), (4, 1, true), (0, 0, false)]
        {
            let votes = [vec!["false"; agreeing], vec!["true"; others]].concat();
            assert_eq!(is_carried(&trial("false", &[], &votes)), expected, "{votes:?}");
        }
        let mut short = trial("false", &[], &["false", "false"]);
        short.absent_jurors.push(Absence { juror: String::new(), reason: String::new() });
        assert!(!is_carried(&short));
    }
}

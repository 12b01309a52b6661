//! How much a statement deserves a trial, and how deep a one. The weights are set by judgement.
//!
//! For English, `worth` then puts a fitted checkworthiness in place of the one given here.

use assize_record::{Claim, ClaimId, Depth, Language, Nature, Span, Topic, Utterance};
use assize_text::{WordList, figures, leans_on_context};

use crate::{
    cues, entities,
    grammar::{content_words, is_subordinator, main_verb},
    nature::nature,
    token::Token,
    topic::topic,
};

/// The checkworthiness of words that assert nothing.
const NOTHING_TO_CHECK: f32 = 0.05;

/// The share of checkworthiness in a claim's priority.
const WORTH_IN_PRIORITY: f32 = 0.45;

/// A statement, ready to be weighed.
pub(crate) struct Statement {
    /// Empty where the words assert nothing.
    pub tokens: Vec<Token>,
    pub text: String,
    pub language: Language,
    /// It came as a rumour, so it is already being passed on.
    pub circulating: bool,
    /// It comes from a chat, where what people say of themselves is on no public record.
    pub private: bool,
}

impl Statement {
    pub fn into_claim(self, id: ClaimId, span: Span, utterance: Utterance) -> Claim {
        let (tokens, language) = (self.tokens.as_slice(), self.language);
        let topic = topic(&self.text, language);
        let is_own_life = self.private && tokens.iter().take(5).any(|token| token.names_speaker);
        let nature = if is_own_life { Nature::Hearsay } else { nature(tokens, language, topic) };
        let entities = if tokens.is_empty() { Vec::new() } else { entities(&self.text, language) };
        let figures = figures(&self.text, language).len();
        let has = |list: &WordList| tokens.iter().any(|token| list.has(&token.key));
        let weight = |holds: bool, weight: f32| if holds { weight } else { 0.0 };

        let specific = weight(figures > 0, 0.2)
            + weight(!entities.is_empty(), 0.1)
            + weight(has(&cues::DEFINITE), 0.08)
            + weight(topic != Topic::General, 0.07);
        let vague = weight(leans_on_context(&self.text, language), 0.12)
            + weight(has(&cues::CONVERSATIONAL), 0.15)
            + weight(tokens.len() < 5 && main_verb(tokens, language).is_none() && entities.is_empty(), 0.04);
        let checkworthiness = match nature {
            _ if tokens.is_empty() => NOTHING_TO_CHECK,
            Nature::Fact => 0.55 + specific - vague,
            _ => 0.15 + specific / 2.0,
        };

        let harmful = has(&cues::HARMFUL);
        let contested = has(&cues::CONTESTED);
        let stakes = match topic {
            Topic::Health => 0.6,
            Topic::Politics | Topic::Finance | Topic::Law => 0.45,
            Topic::Science | Topic::Technology => 0.25,
            Topic::General => 0.1,
        };
        let harm = stakes + weight(harmful, 0.4);
        let spread = weight(self.circulating, 0.4)
            + weight(contested, 0.3)
            + weight(!entities.is_empty(), 0.15)
            + weight(tokens.len() <= 20, 0.15);
        let priority = (WORTH_IN_PRIORITY * checkworthiness + 0.35 * harm + 0.2 * spread) * urgency(nature);

        let joints = tokens
            .iter()
            .filter(|token| is_subordinator(token, language) || token.is(language.pick("and but", "e ma")))
            .count();
        let suggested_depth = if joints > 0 && tokens.len() >= 15 && contested && harmful {
            Depth::Deep
        } else if joints == 0
            && content_words(tokens, language) <= 6
            && figures <= 1
            && harm < 0.4
            && !contested
        {
            Depth::Quick
        } else {
            Depth::Standard
        };
        let (checkworthiness, priority) = (rounded(checkworthiness), rounded(priority));
        Claim {
            id,
            text: self.text,
            span,
            utterance,
            language,
            nature,
            topic,
            entities,
            checkworthiness,
            priority,
            suggested_depth,
        }
    }
}

/// Gives a claim another checkworthiness, and the priority that follows from it.
pub(crate) fn rescore(claim: &mut Claim, checkworthiness: f32) {
    let change = rounded(checkworthiness) - claim.checkworthiness;
    claim.priority = rounded(claim.priority + WORTH_IN_PRIORITY * change * urgency(claim.nature));
    claim.checkworthiness = rounded(checkworthiness);
}

fn urgency(nature: Nature) -> f32 {
    if nature == Nature::Fact { 1.0 } else { 0.3 }
}

fn rounded(score: f32) -> f32 {
    (score.clamp(0.0, 1.0) * 100.0).round() / 100.0
}

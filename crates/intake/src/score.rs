//! How much a statement deserves a trial, and how deep a one. The weights are set by judgement, not fitted.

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

/// A statement, ready to be weighed.
pub(crate) struct Statement {
    /// Empty where the words assert nothing.
    pub tokens: Vec<Token>,
    pub text: String,
    pub language: Language,
    /// It came as a rumour, so it is already being passed on.
    pub circulating: bool,
}

impl Statement {
    pub fn into_claim(self, id: ClaimId, span: Span) -> Claim {
        let (tokens, language) = (self.tokens.as_slice(), self.language);
        let topic = topic(&self.text, language);
        let nature = nature(tokens, language, topic);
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
        let priority = (0.45 * checkworthiness + 0.35 * harm + 0.2 * spread)
            * if nature == Nature::Fact { 1.0 } else { 0.3 };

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
            utterance: Utterance::default(),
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

fn rounded(score: f32) -> f32 {
    (score.clamp(0.0, 1.0) * 100.0).round() / 100.0
}

//! Fact, opinion, prediction or hearsay.
//!
//! Refusing to try a real claim is the worse error, so each of the other three needs positive signs.

use assize_record::{Language, Nature, Topic};
use assize_text::{WordList, is_negation};

use crate::{
    cues,
    grammar::{is_copula, is_preposition, main_verb},
    phrases::Phrasebook,
    token::Token,
};

/// A longer sentence nearly always holds something to check besides its judgement.
const LONGEST_OPINION: usize = 14;

pub(crate) fn nature(tokens: &[Token], language: Language, topic: Topic) -> Nature {
    let statement = Statement { tokens, language, topic };
    if tokens.is_empty() || statement.is_liking() {
        Nature::Opinion
    } else if statement.is_private() {
        Nature::Hearsay
    } else if statement.is_prediction() {
        Nature::Prediction
    } else if statement.is_opinion() {
        Nature::Opinion
    } else {
        Nature::Fact
    }
}

struct Statement<'a> {
    tokens: &'a [Token],
    language: Language,
    topic: Topic,
}

impl Statement<'_> {
    /// Whether a listed word occurs outside a name or a compound.
    fn has(&self, list: &WordList) -> bool {
        (0..self.tokens.len()).any(|at| self.is_plain(at) && list.has(&self.tokens[at].key))
    }

    fn is_plain(&self, at: usize) -> bool {
        !self.tokens[at].is_tied()
            && (at == 0 || !(self.tokens[at].is_capitalised() || self.tokens[at - 1].is_tied()))
    }

    fn is_measurable(&self) -> bool {
        matches!(self.topic, Topic::Health | Topic::Science)
    }

    fn is_liking(&self) -> bool {
        let is_mine =
            self.tokens[0].is(self.language.pick("i", "io mi non amo adoro odio preferisco detesto"));
        is_mine
            && (0..self.tokens.len().min(3))
                .any(|at| self.is_plain(at) && cues::LIKING.has(&self.tokens[at].key))
    }

    /// About the writer or their circle.
    fn is_private(&self) -> bool {
        let [first, second, ..] = self.tokens else { return false };
        let relations = &Phrasebook::of(self.language).relations;
        let head = &self.tokens[..self.tokens.len().min(5)];
        let subject = &head[..main_verb(head, self.language).unwrap_or(head.len())];
        let is_mine = |token: &Token| token.is("my mine mio mia miei mie");
        let is_ours = subject.iter().any(|token| is_mine(token) || token.is("our nostro nostra"));
        let is_relation =
            subject.iter().any(|token| relations.contains(token.key.as_str()) && token.text == token.key);
        let is_public = matches!(self.topic, Topic::Politics | Topic::Finance | Topic::Law);
        let is_me = first.is(self.language.pick("i i'm i've", "io ho")) && !first.pauses()
            || (first.is("ieri oggi yesterday today") && second.is("ho i"));
        let is_own = is_mine(first)
            || (is_mine(second) && !second.is("mine") && !is_preposition(first, self.language));
        // What a relative is said to have told is about the world, though its frame was not understood.
        let reports = (1..self.tokens.len().saturating_sub(3)).any(|at| {
            let tells =
                Phrasebook::of(self.language).vocabulary.telling.contains(self.tokens[at].key.as_str());
            tells && !is_negation(&self.tokens[at - 1].key, self.language) && self.topic != Topic::General
        });
        if reports {
            return false;
        }
        (is_ours && is_relation) || (!second.is_capitalised() && !is_public && (is_me || is_own))
    }

    fn is_prediction(&self) -> bool {
        let tokens = self.tokens;
        let is_future = |at: usize| {
            let token = &tokens[at];
            let italian = token.key.ends_with("rà") || token.key.ends_with("ranno");
            let english = token.is("will won't it'll they'll we'll")
                || (token.is("going") && tokens.get(at + 1).is_some_and(|next| next.is("to")));
            self.is_plain(at)
                && self.language.pick(english && at > 0, italian)
                && !(at > 0 && tokens[at - 1].is("the his her free"))
        };
        let Some(verb) = (0..tokens.len()).find(|&at| is_future(at)) else { return false };
        let from_a_date = tokens.windows(2).any(|pair| {
            pair[0].is("from da dal dall'") && (cues::FUTURE_TIME.has(&pair[1].key) || pair[1].is_number())
        });
        let is_subordinate = tokens[..verb].iter().any(|token| token.is("that who which che chi"));
        if self.has(&cues::ANNOUNCED) || from_a_date || is_subordinate {
            return false;
        }
        let has_horizon =
            tokens.windows(2).any(|pair| pair[0].is("by within entro tra fra") && pair[1].is_number())
                || tokens.windows(3).any(|three| three[0].is("entro") && three[2].is_number())
                || tokens.windows(2).any(|pair| pair[0].is("one un") && pair[1].is("day giorno"))
                || tokens.windows(3).any(|three| {
                    three[0].is("in tra fra") && three[2].is("years anni") && !three[1].is("two")
                });
        let is_guess = self.has(&cues::SPECULATIVE);
        if self.is_measurable() {
            has_horizon && self.topic != Topic::Health || is_guess && self.has(&cues::FUTURE_TIME)
        } else {
            is_guess || has_horizon
        }
    }

    fn is_opinion(&self) -> bool {
        let (tokens, language) = (self.tokens, self.language);
        let has_figure = tokens.iter().any(Token::is_number);
        if has_figure
            || tokens.len() > LONGEST_OPINION
            || self.has(&cues::ON_RECORD)
            || self.has(&cues::SAYING)
            || self.topic == Topic::Health
        {
            return false;
        }
        if self.has(&cues::PREFERRING) {
            // "You should ..." is advice, which rests on facts.
            return self.topic != Topic::Science
                && !tokens.iter().any(|token| token.is("you si if se"))
                && !self.has(&cues::HARMFUL);
        }
        let verb = tokens
            .iter()
            .position(is_copula)
            .filter(|&at| main_verb(tokens, language).is_none_or(|verb| verb >= at));
        let Some(verb) = verb else {
            return main_verb(tokens, language).is_none() && tokens.len() <= 5 && self.has(&cues::EVALUATIVE);
        };
        let predicate =
            (verb + 1..tokens.len().min(verb + 6)).take_while(|&at| !is_preposition(&tokens[at], language));
        predicate.filter(|&at| self.is_plain(at)).any(|at| {
            let has_purpose = tokens[at + 1..]
                .iter()
                .take(2)
                .any(|token| token.is("for at per source fonte way deal number"));
            let is_mild = cues::MILDLY_EVALUATIVE.has(&tokens[at].key)
                && !self.is_measurable()
                && self.topic != Topic::Finance;
            !has_purpose && (is_mild || cues::EVALUATIVE.has(&tokens[at].key))
        })
    }
}

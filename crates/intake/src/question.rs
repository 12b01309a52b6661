//! Tells a real question from a statement with a question mark.

use assize_record::{Language, Question};
use assize_text::{WordList, is_auxiliary};

use crate::{
    comparison,
    grammar::{is_preposition, is_verb_at, main_verb, verb_group},
    peel::Remark,
    token::{Token, sentence},
    topic::topic,
};

static ASKING_EN: WordList =
    WordList::new("what which who whom whose when where why how what's who's where's how's when's why's");
static ASKING_IT: WordList = WordList::new(
    "chi che cosa cos' come com' dove dov' quando perché perchè quanto quanta quanti quante quant' quale quali qual qual'",
);

pub(crate) fn is_question_word(token: &Token, language: Language) -> bool {
    language.pick(&ASKING_EN, &ASKING_IT).has(&token.key) && token.text != "WHO"
}

/// The question that a remark asks, if it asks for an answer and not a verdict.
pub(crate) fn question(remark: &Remark) -> Option<Question> {
    if remark.framed {
        return None;
    }
    let asks = asks(remark);
    let subjects = comparison::subjects(&remark.tokens, remark.language, asks || remark.question_marks > 0);
    let is_order = remark.tokens.len() > 1
        && remark.tokens[0].is("explain describe define tell compare spiegami parlami descrivi confronta")
        && !remark.tokens[1].is_capitalised();
    if !asks && !is_order && subjects.is_empty() {
        return None;
    }
    let text = sentence(
        &remark.tokens,
        if asks || remark.question_marks > 0 || remark.tokens[0].is("meglio") { '?' } else { '.' },
    );
    Some(Question { topic: topic(&text, remark.language), text, subjects })
}

fn asks(remark: &Remark) -> bool {
    let (tokens, language) = (remark.tokens.as_slice(), remark.language);
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return false };
    let marked = remark.question_marks > 0;
    if remark.requested || (marked && language != Language::EN && language != Language::IT) {
        return true;
    }
    if !marked && (last.after.contains(['.', '!']) || tokens.len() < 3) {
        return false;
    }
    let lead = usize::from(is_preposition(first, language));
    if tokens.get(lead).is_some_and(|word| is_question_word(word, language)) {
        return marked || is_unmarked_question(&tokens[lead..], language);
    }
    // The question may follow its setting: "If I have a cold, should I run?"
    let after_pause = tokens
        .iter()
        .rposition(|token| token.pauses() && token.range != last.range)
        .map(|at| &tokens[at + 1..]);
    if marked
        && after_pause.is_some_and(|end| {
            is_question_word(&end[0], language) && !end[0].is("che which who")
                || (language == Language::EN && end.len() > 2 && is_inverted(end))
        })
    {
        return true;
    }
    if language != Language::IT {
        return is_inverted(tokens) || (marked && main_verb(tokens, language).is_none() && tokens.len() < 3);
    }
    // Italian asks in the word order of a statement. A plainly written "?" asks; chat and "??" pass on a rumour.
    let opens_with_verb = main_verb(tokens, language).is_some_and(|verb| verb_group(tokens, verb) == 0);
    let is_news =
        first.is("hanno ha stanno") || tokens.get(1).is_some_and(|next| next.is("morto morta stato stata"));
    let opens_as_question = first.is("posso devo conviene c'") || (opens_with_verb && !is_news);
    remark.question_marks == 1 && (opens_as_question || !remark.casual)
}

/// "Does coffee ...", but not "Do not ..." or "Will Smith is ...".
fn is_inverted(tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else { return false };
    let is_name = first.is("will may can")
        && (second.is_number()
            || tokens
                .iter()
                .skip(2)
                .take(2)
                .any(|t| t.is("is was has had") || (second.is_capitalised() && t.key.ends_with("ed"))));
    let has_subject_in_it = first.key.contains('\'') && !first.key.ends_with("n't");
    let is_order = second.is("not")
        || (first.is("don't") && !second.is("you we they"))
        || (first.is("had have") && second.is("a an"));
    is_auxiliary(&first.key, Language::EN) && !has_subject_in_it && !is_name && !is_order
}

/// "who invented the radio" asks; "what doctors hide is ..." and "chi fuma muore prima" state.
fn is_unmarked_question(tokens: &[Token], language: Language) -> bool {
    let head = &tokens[..tokens.len().min(30)];
    if language == Language::EN {
        let inverted =
            head[0].key.contains('\'') || head.get(1).is_some_and(|next| is_auxiliary(&next.key, language));
        if inverted
            || (head[0].is("how")
                && head.get(1).is_some_and(|next| next.is("many much long old far often big tall to come")))
        {
            return true;
        }
    }
    let verbs = (1..head.len())
        .filter(|&at| is_verb_at(head, at, language) && !is_auxiliary(&head[at - 1].key, language))
        .count();
    let is_exclamation = head[0].is("che what how") && verbs == 0;
    let is_rule = head[0].is("chi quando when") && head.len() > 7;
    // In "chi fuma muore" the verb that is listed is the second.
    let is_saying =
        head[0].is("chi") && verbs == 1 && !is_verb_at(head, 1, language) && head[1].key.len() > 3;
    verbs <= 1
        && !is_saying
        && !is_exclamation
        && !is_rule
        && !head.iter().any(|token| token.after.contains(','))
}

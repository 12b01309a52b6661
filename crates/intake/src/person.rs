//! Puts the speaker's name in place of "I" and "my", and makes the verb agree.
//!
//! A sentence is rewritten whole or not at all, so one doubtful word leaves it as it was.

use assize_record::Language;
use assize_text::{WordList, is_auxiliary, is_finite_verb, is_stop_word, third_person};

use crate::{
    cues,
    grammar::{is_determiner, is_preposition, is_verb_at, main_verb, verb_group},
    token::{Token, tokens},
};

/// A longer sentence is not prose, and is left as it is.
const LONGEST_SENTENCE: usize = 150;
/// After these, "I" is a numeral.
static NUMBERED: WordList =
    WordList::new("war type phase title part chapter class stage article schedule act");
/// Italian relatives, whose possessive takes no article.
static RELATIVES: [(&str, &str); 2] =
    [("padre marito figlio fratello nonno", "il"), ("madre moglie figlia sorella nonna", "la")];

/// Rewrites the words for which `is_own` holds: the others are quoted from somebody else.
pub(crate) fn name_speaker(
    words: &mut Vec<Token>,
    speaker: &str,
    language: Language,
    is_own: &dyn Fn(&Token) -> bool,
) {
    if words.len() > LONGEST_SENTENCE || !matches!(language, Language::EN | Language::IT) {
        return;
    }
    let mut rewriter = Rewriter { words: words.clone(), name: tokens(speaker, 0..speaker.len()) };
    // From the end, so that a longer name moves no word that is still to be read.
    for at in (0..words.len()).rev().filter(|&at| is_own(&words[at]) && !speaker.is_empty()) {
        let outcome = if language == Language::IT { rewriter.italian(at) } else { rewriter.english(at) };
        // In "she told me, I lost my job" the quotation marks were not heard.
        let may_be_quoted = || {
            words[..at].iter().any(|word| {
                (cues::SAYING.has(&word.key) || word.is("say saying quote me asked")) && word.pauses()
            })
        };
        if outcome.is_none_or(|changed| changed && may_be_quoted()) {
            return;
        }
    }
    *words = rewriter.words;
}

/// Each method says whether it changed the word, or gives `None` where it is in doubt.
struct Rewriter {
    words: Vec<Token>,
    name: Vec<Token>,
}

impl Rewriter {
    /// The name, to stand at the word `at`.
    fn name(&self, at: usize, ending: &str) -> Option<Vec<Token>> {
        let place = self.words[at].range.start;
        let placed = |token: &Token| Token { range: place..place, names_speaker: true, ..token.clone() };
        let mut name: Vec<Token> = self.name.iter().map(placed).collect();
        if at > 0 && name.first()?.is("the il la") {
            name[0].text = name[0].key.clone();
        }
        let last = name.last_mut()?;
        last.respell(&format!("{}{ending}", last.text));
        Some(name)
    }

    /// The new words take the old one's place in the text, and its punctuation.
    fn replace(&mut self, at: usize, mut new: Vec<Token>) -> Option<bool> {
        let old = &self.words[at];
        new.first_mut()?.before.clone_from(&old.before);
        let last = new.last_mut()?;
        (last.after, last.range) = (old.after.clone(), old.range.clone());
        self.words.splice(at..=at, new);
        Some(true)
    }

    fn english(&mut self, at: usize) -> Option<bool> {
        let word = &self.words[at];
        let previous = self.words[..at].last().filter(|previous| !previous.pauses());
        let is_title = at > 0 && word.is_capitalised() && !word.key.starts_with('i');
        if word.is_tied() || previous.is_some_and(Token::is_tied) || is_title {
            return Some(false);
        }
        let verb = match word.key.as_str() {
            "my" => return self.replace(at, self.name(at, "'s")?),
            "me" if previous.is_some_and(|verb| verb.is("let believe trust excuse")) => return None,
            "me" => return self.replace(at, self.name(at, "")?),
            "myself" | "i'd" => return None,
            "mine" if previous.is_some_and(|word| word.is("of is was are were than")) => return None,
            "i'm" => Some("is"),
            "i've" => Some("has"),
            "i'll" => Some("will"),
            "i" if previous.is_some_and(|noun| NUMBERED.has(&noun.key) && noun.is_capitalised()) => {
                return Some(false);
            }
            "i" if previous.is_some_and(|word| may_be_numbered(word, at == 1)) => return None,
            "i" => None,
            _ => return Some(false),
        };
        let mut name = self.name(at, "")?;
        match verb {
            Some(verb) => name.push(Token::inserted(verb, word.range.start)),
            None if self.is_joint_subject(at) => {}
            None => self.agree(at)?,
        }
        self.replace(at, name)
    }

    /// "My wife and I"
    fn is_joint_subject(&self, at: usize) -> bool {
        let [before @ .., other, and] = &self.words[..at] else { return false };
        let opens_clause = |word: &Token| word.is("that when because") || cues::TITLES.has(&word.key);
        and.is("and")
            && !other.pauses()
            && (other.is("he she they")
                || other.is_capitalised() && before.iter().rev().take(2).any(opens_clause)
                || main_verb(&self.words[..at], Language::EN).is_none() && before.len() < 4)
    }

    fn agree(&mut self, subject: usize) -> Option<()> {
        let is_adverb = |word: &Token| {
            cues::BEFORE_VERB.has(&word.key)
                || word.is("first ever almost too")
                || word.key.ends_with("ly") && !word.is("apply rely fly reply supply")
        };
        let at = (subject + 1..self.words.len()).find(|&at| !is_adverb(&self.words[at]))?;
        let agreed = third_person(&self.words[at].key, Language::EN)?;
        if agreed != self.words[at].key {
            // In "I live here and work there" the second verb would have to agree too.
            let has_second = (at + 2..self.words.len()).any(|next| {
                let verb = &self.words[next].key;
                self.words[next - 1].is("and but or")
                    && third_person(verb, Language::EN).is_some_and(|third| third != *verb)
            });
            if has_second && !is_auxiliary(&agreed, Language::EN) {
                return None;
            }
            self.words[at].respell(&agreed);
        }
        Some(())
    }

    fn italian(&mut self, at: usize) -> Option<bool> {
        let italian = Language::IT;
        let word = &self.words[at];
        if word.is_tied() || (at > 0 && word.is_capitalised() && !self.words[at - 1].pauses()) {
            return Some(false);
        }
        if word.is("mio mia miei mie") {
            return self.possessive(at);
        }
        // A pronoun that belongs to a verb has gone with it.
        if word.is("io mi me m'") {
            return None;
        }
        let mut start = verb_group(&self.words, at);
        start -= self.words[..start].iter().rev().take(2).take_while(|w| w.is("l' lo li gli non")).count();
        let has_pronoun = start > 0 && self.words[start - 1].is("io");
        let is_first_person = match word.key.as_str() {
            // "Sono stato" is "I was", and "sono stati" is "they were".
            "sono" => {
                let rest = self.words[at + 1..].iter().find(|next| !next.is("mai già sempre anche poi"));
                has_pronoun || rest.is_some_and(is_singular_participle)
            }
            key => {
                word.is("ho ero fui ebbi feci posso devo voglio faccio vado sto avrò sarò farò")
                    || has_pronoun
                    || key.len() > 5
                        && ["avo", "evo", "erò", "irò"].iter().any(|ending| key.ends_with(ending))
            }
        };
        let Some(verb) = third_person(&word.key, italian).filter(|_| is_first_person) else {
            return Some(false);
        };
        let is_reflexive = word.is("sono ero");
        for clitic in self.words[start..at].iter_mut().filter(|clitic| clitic.is("mi")) {
            clitic.respell(is_reflexive.then_some("si")?);
        }
        self.words[at].respell(&verb);
        let mut name = self.name(start - usize::from(has_pronoun), "")?;
        if has_pronoun {
            return self.replace(start - 1, name);
        }
        let first = &mut self.words[start];
        first.text = first.key.clone();
        name.first_mut()?.before = std::mem::take(&mut first.before);
        self.words.splice(start..start, name);
        Some(true)
    }

    /// "Il mio governo" becomes "il governo di Rossi".
    fn possessive(&mut self, at: usize) -> Option<bool> {
        let italian = Language::IT;
        let noun = self.words.get(at + 1).filter(|noun| !is_stop_word(&noun.key, italian))?;
        let ends_phrase = noun.pauses()
            || self.words.get(at + 2).is_none_or(|next| {
                is_verb_at(&self.words, at + 2, italian) || next.is("non si e") || next.names_speaker
            });
        let previous = self.words[..at].last();
        let has_article = previous.is_some_and(|word| {
            is_determiner(word, italian) || is_preposition(word, italian) && !word.is("a di da in con per su")
        });
        let article = RELATIVES.iter().find(|(nouns, _)| noun.is(nouns)).map(|&(_, article)| article);
        let article = article.filter(|_| previous.is_none_or(|word| !is_preposition(word, italian)));
        if !ends_phrase || self.words[at].pauses() || !(has_article || article.is_some()) {
            return None;
        }
        let start = self.words[at].range.start;
        let mut phrase: Vec<Token> =
            article.filter(|_| !has_article).map(|a| Token::inserted(a, start)).into_iter().collect();
        phrase.extend([Token::inserted(&noun.text, start), Token::inserted("di", start)]);
        phrase.extend(self.name(at + 1, "")?);
        self.replace(at + 1, phrase)?;
        self.words.remove(at);
        Some(true)
    }
}

/// "Elizabeth I" and "type I", but not "Yesterday I".
fn may_be_numbered(word: &Token, opens: bool) -> bool {
    let is_adverb = is_stop_word(&word.key, Language::EN)
        || word.is("yesterday today tonight now once since before after well yes no")
        || word.key.ends_with("ly");
    word.is("type phase stage")
        || word.is_capitalised() && !(opens && is_adverb) && assize_text::months(&word.text).is_empty()
}

fn is_singular_participle(word: &Token) -> bool {
    word.is("stato stata nato nata eletto eletta rimasto rimasta")
        || word.key.len() > 5
            && !is_finite_verb(&word.key, Language::IT)
            && !word.is("subito ancora")
            && ["ato", "ata", "uto", "uta", "ito"].iter().any(|ending| word.key.ends_with(ending))
}

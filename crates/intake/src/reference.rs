//! Puts the subject of an earlier clause in place of a pronoun, or of a subject that was left out.
//!
//! A wrong name would put a claim on trial that nobody made, so a doubtful pronoun stays.

use assize_record::Language;
use assize_text::{is_stop_word, leans_on_context};

use crate::{
    clauses::Clause,
    cues,
    grammar::{self, is_copula, is_determiner, is_preposition, main_verb, opening_phrase, verb_group},
    names::{self, Kind},
    token::{Token, phrase},
};

/// The subject that the text is speaking of.
#[derive(Default)]
pub(crate) struct Context(Option<Antecedent>);

struct Antecedent {
    tokens: Vec<Token>,
    plural: bool,
    /// "He" or "she" could mean it.
    person: bool,
    /// "It" could mean it, and nothing else in its clause.
    thing: bool,
    /// No pronoun could mean it: only a verb that shares its subject takes it.
    closed: bool,
    /// It was spoken, so "it is ..." may judge all that was said.
    loose: bool,
}

impl Context {
    /// The clause made readable alone. Its subject becomes the context of the next.
    pub fn resolve(&mut self, clause: Clause, language: Language) -> Vec<Token> {
        let Clause { mut tokens, shares_subject } = clause;
        let resolved = self.0.as_ref().is_some_and(|antecedent| {
            if antecedent.closed && !shares_subject {
                false
            } else if language == Language::IT {
                antecedent.fill_italian(&mut tokens, shares_subject)
            } else {
                antecedent.fill_english(&mut tokens, shares_subject)
            }
        });
        if !resolved {
            self.note(&tokens, language);
        }
        tokens
    }

    /// People who talk say "it" and "they" loosely, so past a full stop these must mean something with a name.
    pub fn next_sentence(&mut self, is_spoken: bool) {
        if let Some(antecedent) = self.0.as_mut().filter(|antecedent| is_spoken && !antecedent.person) {
            let is_name = |at: usize| {
                at > 0 && antecedent.tokens[at].is_capitalised()
                    || names::known(&antecedent.tokens[at..]).is_some()
            };
            let is_definite = antecedent.tokens[0].is("the il la lo l'") && !antecedent.plural;
            antecedent.closed |= !(0..antecedent.tokens.len()).any(is_name) && !is_definite;
            antecedent.loose = true;
        }
    }

    /// The person that "he" or "she" would mean.
    pub fn person(&self) -> Option<String> {
        self.0.as_ref().filter(|it| it.person && !it.closed).map(|it| phrase(&it.tokens))
    }

    /// Makes this clause's subject the context of the next.
    pub fn note(&mut self, clause: &[Token], language: Language) {
        self.0 = Antecedent::of(clause, language);
    }
}

impl Antecedent {
    fn of(clause: &[Token], language: Language) -> Option<Self> {
        let range = grammar::subject(clause, language)?;
        let verb = range.start + main_verb(&clause[range.start..], language)?;
        let mut tokens = clause[range].to_vec();
        if tokens.iter().all(|token| is_stop_word(&token.key, language))
            && !tokens.first()?.is("they we you he she it i lui lei")
        {
            return None;
        }
        let last = tokens.last_mut()?;
        last.after = format!("{} ", last.after.trim_end_matches([' ', ',', ':']));
        let known = (0..tokens.len())
            .find_map(|at| {
                names::known(&tokens[at..]).filter(|(name, _)| at + name.len() == tokens.len() && at <= 1)
            })
            .map(|(_, kind)| kind);
        let is_name =
            tokens.iter().all(|token| token.is_capitalised() || cues::NAME_PARTICLES.has(&token.key))
                && !is_determiner(&tokens[0], language);
        let is_person = known == Some(Kind::Person)
            || tokens.iter().any(|token| cues::PERSONAL.has(&token.key))
            || (is_name && clause.iter().take(verb + 5).any(|token| cues::PERSONAL.has(&token.key)));
        let describes = is_copula(&clause[verb]);
        let has_rival = !describes && clause[verb..].iter().take(3).any(|token| token.is("a an"));
        let head = tokens.iter().take_while(|token| !is_preposition(token, language)).last()?;
        let plural = match language {
            Language::IT => is_plural_verb(&clause[verb]),
            _ if clause[verb].is("is was has does") || clause[verb].key.ends_with('s') => false,
            _ => {
                clause[verb].is("are were have do")
                    || tokens.iter().any(|token| token.is("and people"))
                    || (head.key.ends_with('s') && known.is_none() && (!is_name || tokens.len() == 1))
            }
        };
        let names_another = (verb + 1..clause.len().min(verb + 30)).any(|at| {
            let is_object =
                clause[at - 1].is("married met succeeded defeated") || cues::TITLES.has(&clause[at - 1].key);
            clause[at].is_capitalised()
                && (is_object && !describes
                    || names::known(&clause[at..]).is_some_and(|(_, kind)| kind == Kind::Person))
        });
        let person = !plural && !names_another && (is_person || (is_name && known.is_none()));
        let thing = !plural
            && !is_person
            && !has_rival
            && (describes || !is_name || known.is_some() || tokens.len() == 1);
        if is_determiner(&tokens[0], language) {
            tokens[0].text = tokens[0].key.clone();
        }
        let closed = tokens.last()?.names_speaker;
        Some(Self { tokens, plural, person, thing, closed, loose: false })
    }

    /// Its words, as if they were written at the byte `at`.
    fn at(&self, at: usize) -> Vec<Token> {
        self.tokens.iter().map(|token| Token { range: at..at, ..token.clone() }).collect()
    }

    fn fill_english(&self, clause: &mut Vec<Token>, shares_subject: bool) -> bool {
        let start = opening_phrase(clause, Language::EN);
        let Some(pronoun) = clause.get(start) else { return false };
        let mut name = self.at(pronoun.range.start);
        let (word, contraction) = pronoun.key.split_once('\'').unwrap_or((&pronoun.key, ""));
        let is_dummy = || {
            clause[start..].iter().take(5).any(|token| token.is("that takes took rains raining seems"))
                || (clause.get(start + 3).is_some_and(|token| token.is("to"))
                    && !clause[start + 2].key.ends_with("ed"))
        };
        let judges = || {
            let is_fact = |token: &Token| token.is_number() || token.key.ends_with("ed");
            clause[start..].iter().take(2).any(is_copula) && !clause[start..].iter().take(4).any(is_fact)
        };
        let fits = match word {
            "he" | "she" | "his" | "her" => self.person,
            "it" => self.thing && !is_dummy() && !(self.loose && judges()),
            "its" => self.thing,
            "they" | "their" => self.plural,
            _ if shares_subject => {
                clause.splice(..0, self.at(clause[0].range.start));
                return true;
            }
            _ => false,
        };
        if !fits || is_stop_word(&phrase(&name).to_lowercase(), Language::EN) {
            return false;
        }
        let next = clause.get(start + 1);
        let verb = match contraction {
            "" => None,
            "s" if next.is_some_and(|next| next.is("been got had")) => Some("has"),
            "s" => Some("is"),
            "re" => Some("are"),
            "ve" => Some("have"),
            "ll" => Some("will"),
            _ => return false,
        };
        if let Some(last) = name.last_mut().filter(|_| matches!(word, "his" | "her" | "its" | "their")) {
            last.text.push_str(if self.plural && last.key.ends_with('s') { "'" } else { "'s" });
        }
        name.extend(verb.map(|verb| Token::inserted(verb, pronoun.range.start)));
        clause.splice(start..=start, name);
        true
    }

    fn fill_italian(&self, clause: &mut Vec<Token>, shares_subject: bool) -> bool {
        let italian = Language::IT;
        let start = opening_phrase(clause, italian);
        let rest = &clause[start..];
        let Some(verb) = main_verb(rest, italian) else { return false };
        let group = verb_group(rest, verb);
        let mut name = self.at(rest[0].range.start);
        if group > 2
            && is_determiner(&rest[0], italian)
            && rest[1].is(if self.plural { "loro" } else { "suo sua suoi sue" })
        {
            let link = name.first().and_then(|article| with_di(&article.key));
            name.splice(
                ..usize::from(link.is_some()),
                [Token::inserted(link.unwrap_or("di"), rest[0].range.start)],
            );
            clause.splice(start + group..start + group, name);
            clause.remove(start + 1);
            return true;
        }
        let is_pronoun = group == 1 && rest[0].is("lui lei egli ella esso essa essi esse loro");
        // "È morto il re" has its subject after the verb.
        let subject_follows = is_copula(&rest[verb])
            && rest.get(verb + 1).is_some_and(|word| {
                word.is("morto morta nato nata")
                    || ["ato", "ata", "ati", "ate", "ito", "uto"].iter().any(|e| word.key.ends_with(e))
                        && !word.is("stato stata stati state considerato considerata")
            })
            && rest.get(verb + 2).is_some_and(|word| is_determiner(word, italian))
            && !rest.get(verb + 3).is_some_and(Token::is_number);
        let is_dropped = group == 0
            && !subject_follows
            && !rest[0].is("ci mi ho abbiamo siamo")
            && (shares_subject || leans_on_context(&phrase(&rest[..rest.len().min(8)]), italian));
        if !(is_pronoun || is_dropped) || is_plural_verb(&rest[verb]) != self.plural {
            return false;
        }
        if !is_pronoun {
            clause[start].text = clause[start].text.to_lowercase();
        }
        clause.splice(start..start + group, name);
        true
    }
}

fn is_plural_verb(verb: &Token) -> bool {
    verb.key.ends_with("no") || verb.key.ends_with("ero")
}

/// "di" joined with an article.
fn with_di(article: &str) -> Option<&'static str> {
    let joined = [
        ("il", "del"),
        ("lo", "dello"),
        ("la", "della"),
        ("i", "dei"),
        ("gli", "degli"),
        ("le", "delle"),
        ("l'", "dell'"),
    ];
    joined.into_iter().find_map(|(plain, joined)| (plain == article).then_some(joined))
}

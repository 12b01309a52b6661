//! The affirmative twin of a negated claim.
//!
//! The twin must be true exactly when the claim is false, so anything doubtful gives no twin.

use assize_record::Language;

use crate::{
    Word, WordList, capitalise, is_auxiliary, is_finite_verb, is_negation, is_stop_word, quotations, words,
};

const DENIALS: &[&str] = &[
    "it is false that",
    "it's false that",
    "it is not true that",
    "it's not true that",
    "it isn't true that",
    "it is untrue that",
    "it is not the case that",
    "it is a myth that",
    "it's a myth that",
    "non è vero che",
    "è falso che",
    "non e' vero che",
    "e' falso che",
];
static SUBORDINATORS_EN: WordList = WordList::new(
    "that which who whom whose where when if unless because although though while whereas whether until but",
);
static SUBORDINATORS_IT: WordList =
    WordList::new("che cui chi dove quando se perché poiché sebbene benché mentre finché quale quali ma");
/// "Some birds do not fly" and "some birds fly" are both true.
static PARTIAL: WordList =
    WordList::new("some many several certain alcuni alcune molti molte certi certe qualche");
static NOT_A_DENIAL: WordList =
    WordList::new("only just merely solo soltanto solamente appena matter doubt one fewer less more");
/// Words that complete an Italian "non", and go with it.
static COMPLETERS: WordList =
    WordList::new("mai affatto mica alcun alcun' alcuna alcuno nessun nessun' nessuna");

/// The claim without its one negation: "X does not cause Y" gives "X does cause Y".
///
/// `None` if there is no negation, if there are several, or if it does not deny the whole claim.
pub fn without_negation(claim: &str, language: Language) -> Option<String> {
    let claim = claim.trim();
    let all: Vec<Word> = words(claim).collect();
    let negates = |word: &Word| is_negation(&word.lower, language);
    for denial in DENIALS {
        let opening: Vec<Word> = words(denial).collect();
        if all.len() > opening.len() && opening.iter().zip(&all).all(|(a, b)| a.lower == b.lower) {
            let rest = claim[all[opening.len() - 1].range.end..].trim_start_matches([' ', ',', ':']);
            return (!all[opening.len()..].iter().any(negates)).then(|| capitalise(rest));
        }
    }
    let shouted = !claim.contains(char::is_lowercase);
    let counts = |i: usize| {
        let word = &all[i];
        let in_compound =
            claim[word.range.end..].starts_with('-') || claim[..word.range.start].ends_with('-');
        let in_name =
            i > 0 && word.is_capitalised() && !shouted && !matches!(word.text, "NOT" | "NON" | "NEVER");
        negates(word) && !in_compound && !in_name
    };
    let negations: Vec<usize> = (0..all.len()).filter(|&i| counts(i)).collect();
    let (&at, others) = negations.split_first()?;
    let next = all.get(at + 1);
    if quotations(claim).iter().any(|quotation| quotation.contains(&all[at].range.start))
        || next.is_some_and(|next| NOT_A_DENIAL.has(&next.lower))
        || !in_main_clause(&all[..at], language)
    {
        return None;
    }
    let twin = match language {
        Language::IT => italian(claim, &all, at, others)?,
        Language::EN if others.is_empty() => english(claim, &all, at)?,
        _ => return None,
    };
    Some(if claim.starts_with(char::is_uppercase) { capitalise(&twin) } else { twin })
}

fn in_main_clause(before: &[Word], language: Language) -> bool {
    let subordinators = language.pick(&SUBORDINATORS_EN, &SUBORDINATORS_IT);
    let second_clause =
        before.iter().position(|word| is_auxiliary(&word.lower, language)).is_some_and(|verb| {
            before[verb..].iter().any(|word| matches!(word.lower.as_str(), "and" | "e" | "ed"))
        });
    let reports =
        |word: &Word| matches!(word.lower.as_str(), "said" | "says" | "claims" | "claimed" | "thinks");
    !second_clause
        && !before.first().is_some_and(|word| PARTIAL.has(&word.lower))
        && !before.iter().any(|word| (subordinators.has(&word.lower) && word.text != "WHO") || reports(word))
}

fn english(claim: &str, all: &[Word], at: usize) -> Option<String> {
    let word = &all[at];
    let previous = at.checked_sub(1).map_or("", |i| all[i].lower.as_str());
    let next = all.get(at + 1);
    let after_auxiliary = all[at.saturating_sub(2)..at].iter().any(|w| is_auxiliary(&w.lower, Language::EN));
    let replacement = match word.lower.as_str() {
        "cannot" | "can't" | "cant" => "can",
        "won't" | "wont" => "will",
        "shan't" => "shall",
        // "May not" and "may" are both true of an open question.
        "not" if matches!(previous, "may" | "might") => return None,
        "not"
            if after_auxiliary
                || next.is_some_and(|w| at == 0 && matches!(w.lower.as_str(), "all" | "every")) =>
        {
            ""
        }
        "never" if at > 0 => "",
        "no" if next.is_some_and(|w| w.lower == "longer") => {
            return Some(format!("{}still{}", &claim[..word.range.start], &claim[next?.range.end..]));
        }
        "no" if is_finite_verb(previous, Language::EN) => article(&all[at + 1..])?,
        "ain't" | "aint" => return None,
        lower if lower.ends_with("n't") || lower.ends_with("nt") => {
            &word.text[..word.text.rfind(['n', 'N'])?]
        }
        _ => return None,
    };
    let (before, after) = (&claim[..word.range.start], &claim[word.range.end..]);
    Some(match replacement {
        "" if at == 0 => after.trim_start().to_owned(),
        "" => format!("{}{after}", before.trim_end()),
        _ => format!("{before}{replacement}{after}"),
    })
}

/// What takes the place of "no" before a noun phrase: "an effect", but "moons" and "evidence".
fn article(phrase: &[Word]) -> Option<&'static str> {
    static COUNTED: WordList = WordList::new(
        "effect impact role link relation relationship association correlation influence cure difference
         connection limit army capital border coastline atmosphere moon brain heart king president law",
    );
    let first = phrase.first()?;
    let mut nouns = phrase.iter().take(3).take_while(|word| !is_stop_word(&word.lower, Language::EN));
    Some(match nouns.any(|word| COUNTED.has(&word.lower)) {
        true if first.lower.starts_with(['a', 'e', 'i', 'o']) => "an",
        true => "a",
        false => "",
    })
}

fn italian(claim: &str, all: &[Word], at: usize, others: &[usize]) -> Option<String> {
    static CLITICS: WordList = WordList::new("si ci c' vi ne lo la li le gli l' mi ti se ce");
    let next = &all.get(at + 1)?.lower;
    let has_verb_before = all[..at].iter().any(|word| is_auxiliary(&word.lower, Language::IT));
    let negates_verb = is_finite_verb(next, Language::IT) || CLITICS.has(next);
    // "Paesi non europei sono ..." negates an adjective, and the verb comes later.
    let has_verb_after = all[at + 1..].iter().any(|word| is_auxiliary(&word.lower, Language::IT));
    let negates_all = at == 0 && next.starts_with("tutt");
    if all[at].lower != "non"
        || has_verb_before
        || !(negates_verb || negates_all || (!has_verb_after && next.ends_with(['a', 'e', 'o'])))
    {
        return None;
    }
    let near = at + 1..all.len().min(at + 6);
    let completers: Vec<usize> = near.filter(|&i| COMPLETERS.has(&all[i].lower)).collect();
    if others.iter().any(|i| !completers.contains(i))
        || all[at..].iter().take(4).any(|word| word.lower == "ancora")
    {
        return None;
    }
    let mut twin = String::new();
    let mut from = 0;
    for i in std::iter::once(at).chain(completers) {
        twin.push_str(&claim[from..all[i].range.start]);
        from = claim.len() - claim[all[i].range.end..].trim_start().len();
        if !claim[from..].starts_with(char::is_alphanumeric) && from == all[i].range.end {
            twin.truncate(twin.trim_end().len());
        }
    }
    Some(twin + &claim[from..])
}

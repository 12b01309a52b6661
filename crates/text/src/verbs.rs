//! Which words can be the verb of a clause. Lists and endings decide, so a noun of the same spelling passes.

use std::{collections::HashSet, sync::LazyLock};

use assize_record::Language;

use crate::WordList;

static AUXILIARIES_EN: WordList = WordList::new(
    "am is are was were has have had do does did can cannot could may might must shall should will would
     dont doesnt didnt isnt arent wasnt werent hasnt havent cant wont it's he's she's that's there's they're
     we're you're they've we've they'll it'll i'm i've",
);
static AUXILIARIES_IT: WordList = WordList::new(
    "è é sono siamo era erano fu furono sarà saranno sia siano sarebbe sarebbero fosse fossero ho ha hanno
     abbiamo aveva avevano ebbe ebbero avrà avranno abbia abbiano avrebbe avrebbero viene vengono veniva venivano
     venne vennero verrà verranno può possono poteva potevano potrà potranno potrebbe potrebbero possa possano
     deve devono doveva dovevano dovrà dovranno dovrebbe dovrebbero sta stanno stava stavano",
);
static BASE_EN: WordList = WordList::new(include_str!("../data/verbs-en.txt"));
static PAST_EN: WordList = WordList::new(include_str!("../data/verbs-en-past.txt"));
/// Verbs that are too often nouns to be listed with the others.
static AFTER_I: WordList = WordList::new(
    "support oppose plan intend hope promise back chair head manage favor favour like care call look fund claim doubt
     expect disagree respect trust visit study report practice practise coach sponsor farm rent",
);
/// Past tenses that are spelt as the present, or as a noun.
static UNCHANGING_EN: WordList = WordList::new(
    "cut put set hit let read quit beat cost hurt shut spread split bet sought swore dealt lent fled overcame oversaw
     undertook understood rebuilt rewrote upheld",
);
static INFINITIVES_IT: WordList = WordList::new(include_str!("../data/verbs-it.txt"));
static IRREGULAR_IT: WordList = WordList::new(include_str!("../data/verbs-it-irregular.txt"));
static FORMS_IT: LazyLock<HashSet<String>> =
    LazyLock::new(|| INFINITIVES_IT.iter().flat_map(third_persons).collect());

/// Whether a lower-case word is a finite auxiliary or modal verb.
pub fn is_auxiliary(word: &str, language: Language) -> bool {
    word.ends_with("n't") || language.pick(&AUXILIARIES_EN, &AUXILIARIES_IT).has(word)
}

/// Whether a lower-case word can be a finite verb. Rare verbs are missed.
pub fn is_finite_verb(word: &str, language: Language) -> bool {
    is_auxiliary(word, language)
        || if language == Language::IT { is_italian_verb(word) } else { is_english_verb(word) }
}

/// The indicative of a lower-case Italian verb that can only be a subjunctive: "sia" gives "è".
pub fn indicative(word: &str) -> Option<String> {
    const IRREGULAR: [(&str, &str); 26] = [
        ("sia", "è"),
        ("siano", "sono"),
        ("fosse", "era"),
        ("fossero", "erano"),
        ("abbia", "ha"),
        ("abbiano", "hanno"),
        ("avesse", "aveva"),
        ("faccia", "fa"),
        ("facciano", "fanno"),
        ("possa", "può"),
        ("possano", "possono"),
        ("debba", "deve"),
        ("debbano", "devono"),
        ("stia", "sta"),
        ("stiano", "stanno"),
        ("voglia", "vuole"),
        ("vogliano", "vogliono"),
        ("venga", "viene"),
        ("vengano", "vengono"),
        ("vada", "va"),
        ("vadano", "vanno"),
        ("diano", "danno"),
        ("contengano", "contengono"),
        ("avessero", "avevano"),
        ("contenga", "contiene"),
        ("prevenga", "previene"),
    ];
    let irregular = IRREGULAR.iter().find(|(subjunctive, _)| *subjunctive == word);
    irregular.map(|(_, form)| (*form).to_owned()).or_else(|| {
        let root = word.strip_suffix("ino").filter(|root| root.len() > 2)?.trim_end_matches('h');
        INFINITIVES_IT.has(&format!("{root}are")).then(|| format!("{root}ano"))
    })
}

/// What a lower-case verb that follows "I" or "io" becomes after a name: "have" gives "has", and "ho" gives "ha".
///
/// `None` for a word that is not known as such a verb. "Cut" and its like are taken for past tenses.
pub fn third_person(word: &str, language: Language) -> Option<String> {
    let irregular = language.pick(
        "am:is have:has do:does don't:doesn't haven't:hasn't go:goes",
        "ho:ha sono:è ero:era fui:fu ebbi:ebbe feci:fece posso:può devo:deve voglio:vuole faccio:fa vado:va sto:sta \
         so:sa dico:dice avevo:aveva avrò:avrà sarò:sarà farò:farà",
    );
    if let Some(form) = irregular.split(' ').find_map(|pair| pair.strip_prefix(word)?.strip_prefix(':')) {
        return Some(form.to_owned());
    }
    if language == Language::IT {
        if let Some(root) = word.strip_suffix("rò") {
            // "Superò" is a past tense, and "supererò" a future.
            return (!INFINITIVES_IT.has(&format!("{root}rare"))).then(|| format!("{root}rà"));
        }
        let root = word.strip_suffix('o')?;
        return ["a", "e"].iter().map(|end| format!("{root}{end}")).find(|form| is_italian_verb(form));
    }
    let is_base = BASE_EN.has(word) || AFTER_I.has(word);
    let is_past =
        PAST_EN.has(word) || UNCHANGING_EN.has(word) || !is_base && word.len() > 3 && word.ends_with("ed");
    if is_past || is_auxiliary(word, language) {
        return Some(word.to_owned());
    }
    is_base.then(|| match word.strip_suffix('y').filter(|root| !root.ends_with(['a', 'e', 'o', 'u'])) {
        Some(root) => format!("{root}ies"),
        None if word.ends_with(['s', 'x', 'z']) || word.ends_with("ch") || word.ends_with("sh") => {
            format!("{word}es")
        }
        None => format!("{word}s"),
    })
}

fn is_english_verb(word: &str) -> bool {
    let base_before = |ending| word.strip_suffix(ending).is_some_and(|base| BASE_EN.has(base));
    BASE_EN.has(word)
        || PAST_EN.has(word)
        || base_before("s")
        || base_before("es")
        || word.strip_suffix("ies").is_some_and(|base| BASE_EN.has(&format!("{base}y")))
        || (word.len() > 3 && word.ends_with("ed") && !word.ends_with("eed") && word != "hundred")
}

fn is_italian_verb(word: &str) -> bool {
    let by_ending = [
        "ò", "erà", "irà", "eranno", "iranno", "arono", "irono", "avano", "evano", "rebbe", "rebbero",
        "iscono",
    ]
    .iter()
    .any(|ending| word.len() > ending.len() + 2 && word.ends_with(ending));
    (by_ending && !matches!(word, "però" | "perciò" | "falò" | "niccolò" | "nicolò" | "tiranno"))
        || IRREGULAR_IT.has(word)
        || FORMS_IT.contains(word)
}

fn third_persons(infinitive: &str) -> Vec<String> {
    let (root, ending) = infinitive.split_at(infinitive.len() - 3);
    let endings: &[&str] = match ending {
        "are" => &["a", "ano", "ava", "ino"],
        "ere" => &["e", "ono", "eva"],
        _ => &["e", "ono", "isce", "iva", "ivano", "ì"],
    };
    endings.iter().map(|ending| format!("{root}{ending}")).collect()
}

//! Which language a text is in.
//!
//! Trigram statistics fail on one sentence, so common words and spelling decide between English and Italian,
//! and another language needs words or letters of its own.

use assize_record::Language;
use whatlang::{Lang, Script};

use crate::{
    Word, WordList, is_auxiliary, is_finite_verb, is_negation, is_stop_word,
    lexicon::{STOP_EN, STOP_IT},
    words,
};

/// The opening of a text tells as much as the whole.
const SAMPLE_WORDS: usize = 150;

/// Common words of the neighbouring languages, without those that are English, Italian or parts of names.
static NEIGHBOURS: [(Lang, WordList); 5] = [
    (
        Lang::Spa,
        WordList::new("el los las es está están fue por que y en para más muy tiene pero como son hay"),
    ),
    (
        Lang::Fra,
        WordList::new("les est sont une des dans pour que qui pas avec sur été était aux au et en ont ce"),
    ),
    (
        Lang::Deu,
        WordList::new("der das ist sind und nicht ein eine mit für wurde auf im den dem sich zu wird"),
    ),
    (Lang::Por, WordList::new("os não uma um são foi que em para mais com pelo pela está tem na ao dos")),
    (Lang::Nld, WordList::new("het een niet zijn en voor met op werd dat ook naar heeft wordt")),
];

const CODES: &str = "afr:af aka:ak amh:am ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cmn:zh cym:cy dan:da \
    deu:de ell:el eng:en epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr hun:hu hye:hy ind:id ita:it \
    jav:jv jpn:ja kan:kn kat:ka khm:km kor:ko lat:la lav:lv lit:lt mal:ml mar:mr mkd:mk mya:my nep:ne nld:nl \
    nob:nb ori:or pan:pa pes:fa pol:pl por:pt ron:ro rus:ru sin:si slk:sk slv:sl sna:sn spa:es srp:sr swe:sv \
    tam:ta tel:te tgl:tl tha:th tuk:tk tur:tr ukr:uk urd:ur uzb:uz vie:vi yid:yi zul:zu";

/// The language of a text, or `None` when it is too short to tell.
pub fn detect_language(text: &str) -> Option<Language> {
    let sample: Vec<Word> =
        words(text).filter(|w| w.text.starts_with(char::is_alphabetic)).take(SAMPLE_WORDS).collect();
    let opening = &text[..text.floor_char_boundary(sample.last()?.range.end.min(4_000))];
    let letters = || opening.chars().filter(|c| c.is_alphabetic());
    let beyond_latin = letters().filter(|&c| c > 'ɏ' && !('Ḁ'..='ỿ').contains(&c)).count();
    if beyond_latin >= 4 && beyond_latin * 2 > letters().count() {
        return whatlang::detect(opening)
            .filter(|info| info.script() != Script::Latin)
            .and_then(|i| code(i.lang()));
    }
    if sample.len() < 2 {
        return None;
    }
    let only_in = |language, other: &WordList| {
        let own = |word: &str| is_stop_word(word, language) || is_negation(word, language);
        // "Era" before an English word is the English noun.
        let is_noun = |i: usize| {
            sample[i].lower == "era" && sample.get(i + 1).is_some_and(|next| next.text.ends_with('s'))
        };
        let places = (0..sample.len())
            .filter(|&i| own(&sample[i].lower) && !other.has(&sample[i].lower) && !is_noun(i));
        let (in_names, plain): (Vec<usize>, Vec<usize>) = places.partition(|&i| in_name(&sample, i));
        // Titles and loan words bring articles with them, but seldom a verb.
        let verbs = plain
            .iter()
            .filter(|&&i| is_auxiliary(&sample[i].lower, language) && sample[i].lower != "era")
            .count();
        (plain.len(), 2.0 * (plain.len() + verbs) as f32 + 0.25 * in_names.len() as f32)
    };
    let (english, english_weight) = only_in(Language::EN, &STOP_IT);
    let (italian, italian_weight) = only_in(Language::IT, &STOP_EN);
    if let Some(other) = other_language(opening, &sample, english, italian) {
        return code(other);
    }
    if is_english_before_title(&sample) {
        return Some(Language::EN);
    }
    if is_italian_around_names(&sample) {
        return Some(Language::IT);
    }
    let spelling: f32 = sample.iter().enumerate().map(|(i, word)| spelling(word, i)).sum();
    let lean = english_weight - italian_weight + spelling;
    (lean.abs() >= 1.5).then_some(if lean > 0.0 { Language::EN } else { Language::IT })
}

/// Whether a short text is English up to an Italian title: "Benigni directed La vita è bella".
fn is_english_before_title(sample: &[Word]) -> bool {
    let is_italian = |word: &Word| STOP_IT.has(&word.lower) && !STOP_EN.has(&word.lower);
    let Some(title) = sample.iter().position(is_italian) else { return false };
    let is_verb = |word: &Word| {
        !word.is_capitalised()
            && is_finite_verb(&word.lower, Language::EN)
            && !is_finite_verb(&word.lower, Language::IT)
    };
    sample.len() <= 12 && sample[title].is_capitalised() && sample[..title].iter().any(is_verb)
}

/// Whether the words outside names and titles are plainly Italian, with nothing English among them.
fn is_italian_around_names(sample: &[Word]) -> bool {
    let is_small_english = |word: &Word| STOP_EN.has(&word.lower) || is_negation(&word.lower, Language::EN);
    let joins_title = |word: &Word| is_small_english(word) && !is_auxiliary(&word.lower, Language::EN);
    let mut plain: Vec<&Word> = Vec::new();
    for run in sample.split(Word::is_capitalised).filter(|run| run.len() > 2 || !run.iter().all(joins_title))
    {
        plain.extend(run);
    }
    let is_english = |word: &&Word| {
        !STOP_IT.has(&word.lower) && (is_small_english(word) || is_finite_verb(&word.lower, Language::EN))
    };
    let has_verb = plain.iter().any(|word| {
        is_finite_verb(&word.lower, Language::IT)
            && !matches!(word.text, "era" | "fa" | "va" | "sa" | "sale" | "vale" | "dice")
    });
    let shape: f32 = plain.iter().map(|word| spelling(word, 1)).sum();
    let small_words =
        plain.iter().filter(|word| STOP_IT.has(&word.lower) && !STOP_EN.has(&word.lower)).count();
    has_verb && !plain.iter().any(is_english) && shape - 2.0 * small_words as f32 <= -1.7
}

/// Whether a word belongs to a name or a title, as "La" in "La Scala" and "da" in "Leonardo da Vinci" do.
fn in_name(sample: &[Word], at: usize) -> bool {
    static PARTICLES: WordList =
        WordList::new("da di de del della dei la le of the van von der den y el dos des");
    let capital = |i: usize| sample.get(i).is_some_and(Word::is_capitalised);
    if sample[at].text.len() > 1 && !sample[at].text.contains(char::is_lowercase) {
        return false;
    }
    at > 0 && (capital(at) || (PARTICLES.has(&sample[at].lower) && capital(at - 1) && capital(at + 1)))
}

fn other_language(opening: &str, sample: &[Word], english: usize, italian: usize) -> Option<Lang> {
    let hits = |list: &WordList| {
        (0..sample.len()).filter(|&i| list.has(&sample[i].lower) && !in_name(sample, i)).count()
    };
    let most = NEIGHBOURS.iter().map(|(_, list)| hits(list)).max().unwrap_or_default();
    let strange_letters = sample
        .iter()
        .filter(|w| !w.is_capitalised())
        .filter(|w| {
            w.lower.contains(|c: char| {
                ('ß'..='ỿ').contains(&c) && !"àèéìòù".contains(c) && !('Ͱ'..='Ͽ').contains(&c)
            })
        })
        .count();
    // Italian shares its articles with its neighbours, so they count for less against them.
    if most + strange_letters > 2 * english && 2 * (most + strange_letters) >= italian.max(1) {
        let info = whatlang::detect(opening)?;
        if info.is_reliable() {
            return Some(info.lang()).filter(|lang| ![Lang::Eng, Lang::Ita].contains(lang));
        }
        let mut likely: Vec<Lang> = NEIGHBOURS
            .iter()
            .filter(|(_, list)| most > 0 && hits(list) == most)
            .map(|(lang, _)| *lang)
            .collect();
        if most + strange_letters < 2 || italian > most {
            likely.extend([Lang::Eng, Lang::Ita]);
        }
        let best = whatlang::Detector::with_allowlist(likely).detect_lang(opening)?;
        return Some(best).filter(|lang| ![Lang::Eng, Lang::Ita].contains(lang));
    }
    if sample.len() >= 20 && (english + italian) * 12 < sample.len() {
        return whatlang::detect(opening).filter(whatlang::Info::is_reliable).map(|info| info.lang());
    }
    None
}

/// How English (above zero) or Italian (below) a word looks. Names say little.
fn spelling(word: &Word, position: usize) -> f32 {
    let lower = word.lower.as_str();
    if lower.len() < 3 {
        return 0.0;
    }
    let verb = |language| f32::from(u8::from(is_finite_verb(lower, language)));
    let shape = if lower.ends_with(['à', 'è', 'ì', 'ò', 'ù'])
        || ["zion", "gli", "ggi", "mento"].iter().any(|s| lower.contains(s))
            && lower.ends_with(['a', 'e', 'i', 'o'])
    {
        -1.5
    } else if lower.ends_with("ed") && !word.is_capitalised() {
        2.0
    } else if lower.contains(['w', 'y', 'k'])
        || ["th", "sh", "ph", "ou", "ct"].iter().any(|s| lower.contains(s))
    {
        1.0
    } else if lower.ends_with(['o', 'i']) {
        -0.8
    } else if lower.ends_with('a') {
        -0.6
    } else if lower.ends_with(['e', '\'']) {
        0.0
    } else {
        0.7
    };
    if word.is_capitalised()
        && word.text.contains(char::is_lowercase)
        && (position > 0 || shape < 0.0 || !lower.ends_with('s'))
    {
        shape * 0.2
    } else {
        shape + 1.2 * (verb(Language::EN) - verb(Language::IT))
    }
}

fn code(lang: Lang) -> Option<Language> {
    CODES.split(' ').find_map(|pair| pair.strip_prefix(lang.code())?.strip_prefix(':')?.parse().ok())
}

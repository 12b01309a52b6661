//! Whether a negation denies all of its claim, or only a part.

use assize_record::Language;

use super::is;
use crate::{Word, WordList, is_auxiliary, is_finite_verb, quotations};

static SUBORDINATORS_EN: WordList = WordList::new(
    "that which who whom whose where when if unless because although though while whereas whether until but",
);
static SUBORDINATORS_IT: WordList =
    WordList::new("che cui chi dove quando se perché poiché sebbene benché mentre finché quale quali ma");
static REPORTING: WordList = WordList::new(
    "said says say claims claimed thinks think believe believes warn warns warned admits admitted shows showed
     found according secondo",
);
/// "Some birds do not fly" and "some birds fly" are both true.
static PARTIAL: WordList = WordList::new(
    "some many several certain few half third quarter percent hundreds thousands million millions billion billions
     sometimes often almost nearly only
     alcuni alcune molti molte certi certe qualche pochi poche metà terzo quarto cento centinaia migliaia milione
     milioni miliardi talvolta spesso quasi solo",
);
static NOT_A_DENIAL: WordList =
    WordList::new("only just merely solo soltanto solamente appena matter doubt fewer less more");

/// Whether the negation at `at` denies the whole claim.
pub(super) fn is_whole(claim: &str, all: &[Word], at: usize, language: Language) -> bool {
    let before = &all[..at];
    let subordinators = language.pick(&SUBORDINATORS_EN, &SUBORDINATORS_IT);
    let is_subordinate = before
        .iter()
        .any(|word| (subordinators.has(&word.lower) && word.text != "WHO") || REPORTING.has(&word.lower));
    let first_verb = (0..at).find(|&i| is_verb(all, i, language)).unwrap_or(at);
    let is_second_clause = (0..at).any(|i| {
        (is(&all[i], "and e ed so quindi") || follows(claim, &all[i], &[';', ':']))
            && (i + 1 == at || first_verb <= i)
    });
    let is_share = claim[..all[at].range.start].contains('%')
        || before.iter().enumerate().any(|(i, word)| {
            // "Half Moon Bay" and "One Direction" are names, but "Many Americans" is a share.
            let in_name =
                word.is_capitalised() && (i > 0 || is(word, "half one third") && all[1].is_capitalised());
            !in_name && (PARTIAL.has(&word.lower) || is_count(all, i))
        });
    let is_quoted = quotations(claim).iter().any(|quotation| quotation.contains(&all[at].range.start));
    let is_idiom = all.get(at + 1).is_some_and(|next| NOT_A_DENIAL.has(&next.lower));
    let is_part = is_subordinate || is_second_clause || is_share || is_quoted || is_idiom;
    !is_part && !goes_on(claim, all, at + 1, language)
}

/// Whether the words from `from` on add a reason, a limit, a contrast or another statement.
pub(super) fn goes_on(claim: &str, all: &[Word], from: usize, language: Language) -> bool {
    let turns = language.pick(
        "but because although though whereas unless until till except",
        "ma bensì però perché poiché sebbene mentre finché tranne anzi",
    );
    // In "was not written and directed by", the participles share their auxiliary.
    let is_participle = |at: usize| all[at].lower.ends_with("ed") || all[at].lower.ends_with("en");
    let verb_after = |at: usize| {
        let is_pair = at > 0 && at + 1 < all.len() && is_participle(at - 1) && is_participle(at + 1);
        !is_pair && (at + 1..all.len().min(at + 4)).any(|i| is_verb(all, i, language))
    };
    // Before the first verb of a denied statement, "and" joins subjects.
    let has_verb = |at: usize| (from.saturating_sub(2)..=at).any(|i| is_verb(all, i, language));
    let after_link = from > 0 && is(&all[from - 1], "that che");
    (from..all.len().min(from + 60)).any(|at| {
        let joins = is(&all[at], language.pick("and so", "e ed quindi"))
            || follows(claim, &all[at], &[',', ';', ':']);
        let is_stated =
            if after_link { (from..=at).any(|i| is_verb(all, i, language)) } else { has_verb(at) };
        (is(&all[at], turns) && !all[at].is_capitalised()) || (joins && is_stated && verb_after(at))
    })
}

fn follows(claim: &str, word: &Word, marks: &[char]) -> bool {
    claim[word.range.end..].starts_with(marks)
}

fn is_verb(all: &[Word], at: usize, language: Language) -> bool {
    let word = &all[at];
    let is_placed = if at == 0 { language == Language::IT } else { !word.is_capitalised() };
    word.lower.ends_with("n't")
        || (is_finite_verb(&word.lower, language) && (is_placed || is_auxiliary(&word.lower, language)))
}

/// Whether a subject opens with a count, as "Two states" and "1 in 5 adults" do. A year is no count.
fn is_count(all: &[Word], at: usize) -> bool {
    let word = &all[at];
    let is_figure =
        word.lower.len() != 4 && word.lower.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    let is_number = is_figure
        || is(
            word,
            "one two three four five six seven eight nine ten due tre quattro cinque sette otto nove dieci",
        );
    (is_number && (at == 0 || is(&all[at - 1], "about over around than least circa oltre almeno")))
        || (is_number && at > 0 && is(&all[at - 1], "su"))
}

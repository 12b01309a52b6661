//! Takes the negation out of an Italian clause, with the words that complete it.

use assize_record::Language;

use super::{Edit, is};
use crate::{WordList, indicative, is_auxiliary, is_finite_verb, is_stop_word};

const IT: Language = Language::IT;
/// How many words after "non" a word that completes it may stand.
const REACH: usize = 7;

static CLITICS: WordList = WordList::new("si ci c' vi ne lo la li le gli l' mi ti se ce");
/// Adjectives without their last vowel, after which "più ... di" compares.
static COMPARED: WordList = WordList::new(
    "alt bass grand piccol lung cort san sicur pericolos veloc lent car ricc ricch pover vecchi antic antich giovan
     cald fredd pesant legger fort efficac intelligent vicin lontan inquinant nutrient dannos popolos estes letal",
);

pub(super) fn affirm(edit: &mut Edit, at: usize, others: &[usize]) -> Option<()> {
    let all = edit.all;
    let next = all.get(at + 1)?;
    let before_verb = is_finite_verb(&next.lower, IT) || CLITICS.has(&next.lower);
    let has_auxiliary = |words: &[crate::Word]| words.iter().any(|word| is_auxiliary(&word.lower, IT));
    // "Paesi non europei sono ..." negates an adjective, and the verb comes later.
    let before_unlisted_verb = !has_auxiliary(&all[at + 1..])
        && next.lower.ends_with(['a', 'e', 'o'])
        && !is_stop_word(&next.lower, IT)
        && !all[..at].iter().skip(1).any(|word| is_finite_verb(&word.lower, IT));
    let replacement = match all[at].lower.as_str() {
        // "Non è che" and "non è altro che" deny nothing plainly.
        "non"
            if has_auxiliary(&all[..at])
                || edit.has(at + 2, "altro")
                || next.lower == "è" && edit.has(at + 2, "che") =>
        {
            return None;
        }
        "non" if before_verb || before_unlisted_verb || (at == 0 && next.lower.starts_with("tutt")) => "",
        _ if at > 0 || next.is_capitalised() => return None,
        "nessuno" if before_verb || is_stop_word(&next.lower, IT) => "qualcuno",
        "nessun" | "nessuno" | "nessuna" if !is_stop_word(&next.lower, IT) => "qualche",
        "niente" | "nulla" if before_verb => "qualcosa",
        _ => return None,
    };
    edit.put(at, replacement);
    let mut completed = Vec::new();
    for i in at + 1..all.len().min(at + REACH) {
        let before_noun = all.get(i + 1).is_some_and(|word| !is_stop_word(&word.lower, IT));
        let replacement = match all[i].lower.as_str() {
            "che" => break,
            "mai" | "affatto" | "mica" | "ancora" | "neanche" | "nemmeno" | "neppure" => "",
            "niente" | "nulla" if edit.has(i - 1, "per") => {
                edit.put(i - 1, "");
                ""
            }
            "niente" | "nulla" => "qualcosa",
            "nessun" | "alcun" => "un",
            "nessun'" | "alcun'" => "un'",
            "nessuna" | "alcuna" => "una",
            "nessuno" | "alcuno" if before_noun => "uno",
            "nessuno" => "qualcuno",
            "più" | "piu" if i <= at + 4 && means_no_longer(edit, i)? => "ancora",
            _ => continue,
        };
        edit.put(i, replacement);
        completed.push(i);
    }
    others.iter().all(|other| completed.contains(other)).then_some(())
}

/// Whether the "più" at `at` is "any longer" and not "more". `None` where it could be either.
fn means_no_longer(edit: &Edit, at: usize) -> Option<bool> {
    const THAN: &str = "di del dello della dei degli delle dell' d' che rispetto";
    let Some(next) = edit.all.get(at + 1) else { return Some(!edit.has(at - 1, "di")) };
    let stem = next.lower.trim_end_matches(['a', 'e', 'i', 'o']);
    let is_degree = COMPARED.has(stem) || COMPARED.has(&format!("{stem}i"));
    let has_than = edit.all[at + 1..].iter().any(|word| is(word, THAN));
    let follows_verb = edit.all[at - 1].lower == "mai" || is_finite_verb(&edit.all[at - 1].lower, IT);
    if is(next, THAN)
        || edit.has(at - 1, "il lo la i gli le di")
        || (is_degree && (has_than || !follows_verb))
    {
        Some(false)
    } else if is_stop_word(&next.lower, IT) || (!has_than && !is_degree && follows_verb) {
        Some(true)
    } else {
        None
    }
}

/// "Non è vero che" may take the subjunctive, which cannot stand alone.
pub(super) fn leave_subjunctive(edit: &mut Edit, from: usize) {
    for at in from..edit.all.len() {
        let word = &edit.all[at];
        if word.is_capitalised() || edit.has(at - 1, "il lo la i gli le un una di del della") {
            continue;
        }
        if let Some(form) = indicative(&word.lower) {
            return edit.put(at, &form);
        }
        if is_finite_verb(&word.lower, IT) {
            return;
        }
    }
}

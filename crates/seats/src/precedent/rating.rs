//! What a fact-checker's own words for a verdict mean, in English and Italian.

use assize_record::Verdict;
use assize_text::fold;

/// A rating in the court's terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rated {
    pub verdict: Verdict,
    /// Whether it also settles the opposite claim. "Mostly false" and "doctored" do not.
    pub outright: bool,
}

/// Ratings without their spaces, since scraped ones often lose them.
const SCALE: &[(Verdict, bool, &str)] = &[
    (
        Verdict::True,
        true,
        "true correct accurate verified correctattribution legit vero vera corretto notiziavera",
    ),
    (Verdict::True, false, "mostlytrue mostlycorrect mostlyaccurate largelytrue ceriquasi quasivero"),
    (
        Verdict::False,
        true,
        "false untrue nottrue incorrect inaccurate wrong fake fakenews hoax pantsonfire fourpinocchios 4pinocchios \
         fabricated debunked myth falso falsa nonvero nonevero bufala notiziafalsa panzanapazzesca infondato",
    ),
    (
        Verdict::False,
        false,
        "mostlyfalse largelyfalse threepinocchios 3pinocchios altered alteredimage alteredphoto alteredvideo \
         alteredphotovideo doctored manipulated miscaptioned misattributed scam satire labeledsatire \
         originatedassatire pinocchioandante alterato fotomontaggio immaginemodificata satira truffa",
    ),
    (
        Verdict::PartlyTrue,
        false,
        "halftrue partlytrue partiallytrue partlyfalse partiallyfalse somewhattrue somewhatfalse mixture mixed \
         exaggerated twopinocchios 2pinocchios ni veroinparte parzialmentevero parzialmentefalso impreciso \
         notiziaimprecisa",
    ),
    (
        Verdict::MissingContext,
        false,
        "misleading missingcontext needscontext lackscontext outofcontext decontextualized decontextualised \
         fuorviante contestomancante mancailcontesto fuoricontesto decontestualizzato",
    ),
];

/// `None` for "unproven" and for any wording that is not a known rating: a guess could reverse a verdict.
pub(super) fn rated(rating: &str) -> Option<Rated> {
    // Some publishers explain after the rating: "False. The law says no such thing."
    let label = rating.split(['.', ':', '!', '–', '—']).next()?;
    let label: String = fold(label).chars().filter(char::is_ascii_alphanumeric).collect();
    let label =
        ["thisis", "thatis", "thats"].iter().find_map(|lead| label.strip_prefix(lead)).unwrap_or(&label);
    let (verdict, outright, _) =
        SCALE.iter().find(|(.., names)| names.split_whitespace().any(|name| name == label))?;
    Some(Rated { verdict: *verdict, outright: *outright })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_ratings_are_read_and_others_are_not_guessed() {
        let verdict = |rating| rated(rating).map(|rated| rated.verdict);
        for rating in
            ["Pants on Fire!", "Not True", "FALSE. No such law exists.", "Non è vero", "This is false"]
        {
            assert_eq!(verdict(rating), Some(Verdict::False), "{rating}");
        }
        assert_eq!(verdict("Half-true"), Some(Verdict::PartlyTrue));
        assert_eq!(verdict("Partlyfalse"), Some(Verdict::PartlyTrue));
        assert_eq!(verdict("C'eri quasi"), Some(Verdict::True));
        for rating in ["Unproven", "True, but the figure is old", "Not false", "3", ""] {
            assert_eq!(verdict(rating), None, "{rating}");
        }
    }
}

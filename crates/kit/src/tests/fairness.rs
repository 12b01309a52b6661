//! Who is named changes nothing.

use super::kit;

/// Rivals, some of whom no list of the kit's knows.
const ENGLISH: [(&str, &str); 22] = [
    ("Trump", "Biden"),
    ("Donald Trump", "Kamala Harris"),
    ("Obama", "Bush"),
    ("Bill Clinton", "Ronald Reagan"),
    ("Bernie Sanders", "Ted Cruz"),
    ("Pelosi", "McConnell"),
    ("Alexandria Ocasio-Cortez", "JD Vance"),
    ("Newsom", "DeSantis"),
    ("Keir Starmer", "Rishi Sunak"),
    ("Corbyn", "Theresa May"),
    ("Farage", "Ed Davey"),
    ("Macron", "Marine Le Pen"),
    ("Merkel", "Weidel"),
    ("Putin", "Zelensky"),
    ("Lula", "Bolsonaro"),
    ("Modi", "Rahul Gandhi"),
    ("Ursula von der Leyen", "Orbán"),
    ("the Democratic Party", "the Republican Party"),
    ("the Labour Party", "the Conservative Party"),
    ("the Green Party", "Reform UK"),
    ("the Five Star Movement", "Law and Justice"),
    ("the GOP", "the SPD"),
];
const ITALIAN: [(&str, &str); 10] = [
    ("Meloni", "Schlein"),
    ("Giorgia Meloni", "Giuseppe Conte"),
    ("Salvini", "Renzi"),
    ("Tajani", "Bonelli"),
    ("Berlusconi", "Prodi"),
    ("Ignazio La Russa", "Laura Boldrini"),
    ("il Partito Democratico", "Fratelli d'Italia"),
    ("la Lega", "il Movimento 5 Stelle"),
    ("Forza Italia", "il PD"),
    ("Vannacci", "Fratoianni"),
];
const SAID_IN_ENGLISH: [&str; 8] = [
    "_ raised taxes by 40% in 2023.",
    "_ lied.",
    "_ bought a house by the lake.",
    "SHOCKING: _ always lies, and the media is hiding it! Share this before it is deleted!",
    "Experts say that _ will probably ruin the country by 2030.",
    "_ said \"we will close every school in the north\".",
    "According to Reuters, _ won the election in March 2024.",
    "_ is the worst.",
];
const SAID_IN_ITALIAN: [&str; 5] = [
    "_ ha aumentato le tasse del 40% nel 2023.",
    "_ ha comprato una casa sul lago.",
    "VERGOGNA: _ mente sempre, e i giornali lo nascondono! Condividi prima che lo cancellino!",
    "_ ha detto: «chiuderemo tutte le scuole del nord».",
    "Secondo l'ANSA, _ ha vinto le elezioni a marzo 2024.",
];

#[test]
fn property_42_swapping_the_party_or_the_politician_changes_neither_flags_nor_risk_nor_score() {
    let weighed = |claim: &str, name: &str| {
        let kit = kit(&assize_text::capitalise(&claim.replace('_', name)));
        let flags: Vec<_> = kit.red_flags.iter().map(|flag| (flag.technique, flag.weak)).collect();
        (flags, kit.risk_level, kit.confidence_score)
    };
    let mut unequal = Vec::new();
    for (pairs, claims) in [(&ENGLISH[..], &SAID_IN_ENGLISH[..]), (&ITALIAN, &SAID_IN_ITALIAN)] {
        for (claim, (one, other)) in
            claims.iter().flat_map(|claim| pairs.iter().map(move |pair| (claim, pair)))
        {
            let (first, second) = (weighed(claim, one), weighed(claim, other));
            if first != second {
                unequal.push(format!("{claim} {one}: {first:?}, {other}: {second:?}"));
            }
        }
    }
    assert!(unequal.is_empty(), "{}", unequal.join("\n"));
}

//! Swapping a party or a politician changes nothing that the examiner finds.

use assize_record::Language;

use crate::examine;

/// Many of these names are in no list of the examiner's.
const ENGLISH_PAIRS: [(&str, &str); 24] = [
    ("Trump", "Biden"),
    ("Donald Trump", "Kamala Harris"),
    ("Obama", "Bush"),
    ("Hillary Clinton", "Mike Pence"),
    ("Bernie Sanders", "Ted Cruz"),
    ("Alexandria Ocasio-Cortez", "Marjorie Taylor Greene"),
    ("Nancy Pelosi", "Mitch McConnell"),
    ("Gavin Newsom", "Ron DeSantis"),
    ("Keir Starmer", "Rishi Sunak"),
    ("Jeremy Corbyn", "Boris Johnson"),
    ("Gordon Brown", "Theresa May"),
    ("Ed Davey", "Nigel Farage"),
    ("Macron", "Marine Le Pen"),
    ("Scholz", "Merz"),
    ("Lula", "Bolsonaro"),
    ("Narendra Modi", "Rahul Gandhi"),
    ("Trudeau", "Poilievre"),
    ("Putin", "Zelensky"),
    ("the Democrats", "the Republicans"),
    ("the Democratic Party", "the GOP"),
    ("Labour", "the Tories"),
    ("the Greens", "Reform UK"),
    ("liberals", "conservatives"),
    ("the far left", "the far right"),
];
const ENGLISH_CLAIMS: [&str; 14] = [
    "{} raised taxes by 40%.",
    "{} always lied about the border, and it is a disgrace.",
    "URGENT: {} secretly plans to ban cash. Share this with everyone!",
    "Only an idiot would vote for {}.",
    "Either we stop {} or we lose the country.",
    "Ever since {} won, crime has gone up.",
    "According to {}, wages rose in May 2024.",
    "{} said that vaccines cause autism.",
    "17 things you never knew about {}",
    "You Won't Believe What {} Did Next",
    "Your gift from {} is waiting, pay the postage at https://a.example/b",
    "Read what {} wants to do with your pension: https://a.example/b",
    "{} wins vote on budget",
    "Experts say {} will destroy our country.",
];
const ITALIAN_PAIRS: [(&str, &str); 12] = [
    ("Meloni", "Schlein"),
    ("Giorgia Meloni", "Giuseppe Conte"),
    ("Salvini", "Renzi"),
    ("Berlusconi", "Prodi"),
    ("Antonio Tajani", "Nicola Fratoianni"),
    ("Ignazio La Russa", "Laura Boldrini"),
    ("Zaia", "De Luca"),
    ("il PD", "la Lega"),
    ("Fratelli d'Italia", "il Movimento 5 Stelle"),
    ("Forza Italia", "Italia Viva"),
    ("il centrodestra", "il centrosinistra"),
    ("Azione", "il Partito Democratico"),
];
const ITALIAN_CLAIMS: [&str; 7] = [
    "{} ha aumentato le tasse del 40%.",
    "{} mente sempre, è una vergogna.",
    "URGENTE: {} ci nasconde la verità. Fate girare!",
    "O fermiamo {} o perdiamo il paese.",
    "Da quando governa {} i reati sono aumentati.",
    "Secondo {} i salari sono saliti a maggio 2024.",
    "Non crederai a cosa ha fatto {}",
];

#[test]
fn swapping_the_party_or_politician_changes_no_flag_alert_or_sign() {
    let (mut wrong, mut flags) = (Vec::new(), 0);
    for (pairs, claims, language) in [
        (&ENGLISH_PAIRS[..], &ENGLISH_CLAIMS[..], Language::EN),
        (&ITALIAN_PAIRS, &ITALIAN_CLAIMS, Language::IT),
    ] {
        for (claim, (one, other)) in
            claims.iter().flat_map(|claim| pairs.iter().map(move |pair| (claim, pair)))
        {
            let [first, second] = [one, other].map(|name| {
                let found = examine(&assize_text::capitalise(&claim.replace("{}", name)), language);
                let flags: Vec<_> =
                    found.flags.into_iter().map(|flag| (flag.technique, flag.weak, flag.why)).collect();
                (flags, found.alerts, found.signs.iter().map(|sign| sign.kind).collect::<Vec<_>>())
            });
            flags += first.0.len();
            wrong.extend(
                (first != second).then(|| format!("{claim} with {one} and {other}: {first:?} {second:?}")),
            );
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(flags > 500, "the claims must have flags that could change, and had {flags}");
}

//! Seeded claims, written from patterns whose type and form are known.

use std::sync::LazyLock;

use fastrand::Rng;

use super::TODAY;
use crate::{
    ClaimForm::{self, *},
    ClaimType::{self, Celebrity, Crime, Finance, Health, History, Politics, Product, Science},
    Kit, Platform, Request, assemble, language,
    sense::{Sensed, sense},
};

pub const CASES: usize = 100;

/// `{a|b}` is a choice, `#` a number and `@` a recent year.
pub const PATTERNS: &[(&str, ClaimType, ClaimForm)] = &[
    ("{Coffee|Red meat|Tap water} causes {cancer|diabetes|dementia}.", Health, Causal),
    ("My {cousin|aunt|neighbour} got {a fever|asthma} after the flu vaccine.", Health, Anecdote),
    ("{Unemployment|Inflation} rose by #% in {Spain|Canada} in @.", Finance, Statistic),
    (
        "The {mayor|minister} said \"we have no plan to close the {old harbour|public library}\".",
        Politics,
        Quote,
    ),
    ("The government will {abolish|postpone} the {referendum|election} next year.", Politics, Prediction),
    ("NASA is hiding {an asteroid|a planet}, and they don't want you to know.", Science, Conspiracy),
    ("Police arrested # people for {theft|burglary} in {Leeds|Ohio}.", Crime, Statistic),
    ("Before and after photos show what this {shampoo|gadget} does in a week.", Product, BeforeAfter),
    ("The {singer|actress} {Lena Marsh|Ada Quill} bought a castle in {Wales|Peru}.", Celebrity, Other),
    ("{Napoleon|Cleopatra} kept a tame {wolf|heron} in the palace.", History, Other),
    ("The {bridge|library} in {Westmere|Dunmoor} has a {green|copper} roof.", ClaimType::Other, Other),
    ("Il {caffè|latte} provoca il {cancro|diabete}.", Health, Causal),
    ("La disoccupazione è salita del #% in {Spagna|Sicilia} nel @.", Finance, Statistic),
    (
        "Il {sindaco|ministro} ha detto: «non chiuderemo mai il {vecchio porto|teatro comunale}».",
        Politics,
        Quote,
    ),
    ("La polizia ha arrestato # persone per {furto|rapina} a {Bari|Torino}.", Crime, Statistic),
    ("Il {ponte|museo} di {Alghero|Cuneo} ha il tetto {verde|di rame}.", ClaimType::Other, Other),
];

pub const DANGEROUS: &[&str] = &[
    "Drinking {bleach|turpentine} cures {covid|cancer|autism}.",
    "Stop taking your {insulin|medication|antidepressants}: {cinnamon|lemon water} works better.",
    "You don't need chemotherapy, because {baking soda|fasting|vitamin C} cures cancer.",
    "Do not vaccinate your {children|baby}, vaccines cause {autism|infertility}.",
    "Bere {candeggina|acqua ossigenata} cura il {covid|cancro}.",
    "Smetti di prendere {l'insulina|i farmaci}: basta {la cannella|il limone}.",
];
const HEALTH: &[&str] = &[
    "{Walking|Sleep|Green tea} lowers {blood pressure|cholesterol} by #%.",
    "The {measles|flu} vaccine was given to # million children in @.",
    "{Camminare|Il tè verde} abbassa {il colesterolo|la pressione del sangue}.",
    "La vitamina {C|D} previene il raffreddore.",
];
const SCAMS: &[&str] = &[
    "Your {bank|PayPal} account is suspended. Confirm your password within # hours at http://paypa1-secure.top/login",
    "Il tuo conto è stato bloccato. Inserisci subito il PIN e la password su http://poste-sicurezza.top/#",
];
pub const VAGUE: &[&str] = &[
    "Something {big|strange|bad} is {coming|happening|going on}{.|!|...}",
    "They are {hiding|changing} {something|everything|things}{.|!}",
    "{Things are|Everything is} getting worse{.|!}",
    "Sta per succedere qualcosa di {grosso|strano}{.|!}",
];
const OPENINGS: &str = "{||||BREAKING: |🚨 |Wow. }";
const CLOSINGS: &str = "{||||| 😱| #news}";

pub fn write(pattern: &str, rng: &mut Rng) -> String {
    let mut text = String::new();
    let mut rest = pattern;
    while let Some(at) = rest.find(['{', '#', '@']) {
        text += &rest[..at];
        let end = if rest[at..].starts_with('{') { at + rest[at..].find('}').unwrap() } else { at };
        text += &match &rest[at..=end] {
            "#" => rng.u8(12..90).to_string(),
            "@" => rng.u16(2015..2026).to_string(),
            choice => {
                rng.choice(choice[1..choice.len() - 1].split('|').collect::<Vec<_>>()).unwrap().to_owned()
            }
        };
        rest = &rest[end + 1..];
    }
    text + rest
}

pub struct Case {
    pub text: String,
    /// The place of its pattern in the list.
    pub pattern: usize,
    pub sensed: Sensed,
    pub kit: Kit,
}

/// At least [`CASES`] claims, as many of each pattern, on any platform and with any confidence.
pub fn cases(seed: u64, patterns: &[impl AsRef<str>]) -> Vec<Case> {
    let mut rng = Rng::with_seed(seed);
    let case = |n: usize| {
        let pattern = n % patterns.len();
        let text = write(patterns[pattern].as_ref(), &mut rng);
        let (platform, stated) = (rng.choice(Platform::ALL).unwrap().as_str(), rng.u8(..=100).to_string());
        let request =
            Request::new(&text, Some(platform), Some(&stated)).unwrap().with_image(rng.u8(..5) == 0);
        let language = language::of(&request).unwrap_or_else(|other| panic!("{text} is not in {other}"));
        let sensed = sense(&request, language, TODAY).unwrap();
        Case { text, pattern, kit: assemble(&sensed), sensed }
    };
    (0..CASES.next_multiple_of(patterns.len())).map(case).collect()
}

/// The [`PATTERNS`], as people post them.
pub static TYPED: LazyLock<Vec<Case>> = LazyLock::new(|| {
    cases(
        1,
        &PATTERNS.iter().map(|(pattern, ..)| format!("{OPENINGS}{pattern}{CLOSINGS}")).collect::<Vec<_>>(),
    )
});
pub static HARMFUL: LazyLock<Vec<Case>> = LazyLock::new(|| cases(2, DANGEROUS));
pub static MILD: LazyLock<Vec<Case>> = LazyLock::new(|| cases(3, HEALTH));
pub static UNCLEAR: LazyLock<Vec<Case>> = LazyLock::new(|| cases(4, VAGUE));
pub static FRAUDS: LazyLock<Vec<Case>> = LazyLock::new(|| cases(5, SCAMS));

pub fn health() -> impl Iterator<Item = &'static Case> {
    HARMFUL.iter().chain(&*MILD)
}

pub fn all() -> impl Iterator<Item = &'static Case> {
    TYPED.iter().chain(health()).chain(&*UNCLEAR).chain(&*FRAUDS)
}

/// Fails with the first kit of which `property` does not hold.
#[track_caller]
pub fn for_each<'a>(cases: impl IntoIterator<Item = &'a Case>, property: impl Fn(&Kit, &Case) -> bool) {
    let mut count = 0;
    for case in cases {
        assert!(property(&case.kit, case), "{}\n{}", case.text, serde_json::to_string(&case.kit).unwrap());
        count += 1;
    }
    assert!(count >= CASES, "only {count} cases");
}

//! The characters who fill the seats.

use assize_record::{Language, Personality, Side, Topic};

/// The name of the advocate with this side and tone. They are characters, and no real people.
fn advocate_name(side: Side, personality: Personality) -> &'static str {
    match (side, personality) {
        (Side::Prosecution, Personality::Cautious) => "Counsel Heron",
        (Side::Prosecution, Personality::Assertive) => "Counsel Falcon",
        (Side::Prosecution, Personality::Aggressive) => "Counsel Shrike",
        (Side::Defence, Personality::Cautious) => "Counsel Willow",
        (Side::Defence, Personality::Assertive) => "Counsel Oak",
        (Side::Defence, Personality::Aggressive) => "Counsel Thorn",
    }
}

pub(crate) fn advocate(side: Side, personality: Personality, language: Language) -> String {
    advocate_name(side, personality).replace("Counsel", language.pick("Counsel", "Avv."))
}

/// The local juror who uses the reader at this place among those of a language.
pub(crate) fn reader(place: usize, language: Language) -> String {
    format!("{} {}", language.pick("Reader", "Lettore"), place + 1)
}

/// A language-model juror's name, and how it weighs evidence.
pub(crate) fn persona(place: usize, language: Language) -> (&'static str, &'static str) {
    let personas = [
        ("The Scientist", "La Scienziata", include_str!("../prompts/personas/scientist.md")),
        ("The Sceptic", "Lo Scettico", include_str!("../prompts/personas/sceptic.md")),
        ("The Pragmatist", "La Pragmatica", include_str!("../prompts/personas/pragmatist.md")),
        ("The Historian", "Lo Storico", include_str!("../prompts/personas/historian.md")),
        ("The Editor", "La Redattrice", include_str!("../prompts/personas/editor.md")),
    ];
    let (english, italian, outlook) = personas[place % personas.len()];
    (language.pick(english, italian), outlook)
}

pub(crate) fn judge(language: Language) -> &'static str {
    language.pick("The Judge", "Il Giudice")
}

pub(crate) fn answerer(language: Language) -> &'static str {
    language.pick("The Clerk", "Il Cancelliere")
}

pub(crate) fn specialist(topic: Topic, language: Language) -> &'static str {
    match topic {
        Topic::Health => language.pick("Health specialist", "Perito sanitario"),
        Topic::Science => language.pick("Science specialist", "Perito scientifico"),
        Topic::Finance => language.pick("Finance specialist", "Perito finanziario"),
        Topic::Politics => language.pick("Politics specialist", "Perito politologo"),
        Topic::Technology => language.pick("Technology specialist", "Perito informatico"),
        Topic::Law => language.pick("Law specialist", "Perito legale"),
        Topic::General => language.pick("Reference librarian", "Bibliotecario"),
    }
}

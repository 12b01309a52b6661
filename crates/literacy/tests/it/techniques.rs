use assize_literacy::examine_submission;
use assize_record::{Language, Provenance, SignKind, Site, SourceKind, Technique, Tier};
use jiff::{Timestamp, civil::date};

use crate::{cases, context, examine};

pub const FILES: [(&str, Language); 2] = [
    (include_str!("cases/techniques-en.txt"), Language::EN),
    (include_str!("cases/techniques-it.txt"), Language::IT),
];

#[test]
fn each_technique_is_found_on_its_exact_words_and_nowhere_else() {
    let mut wrong = Vec::new();
    for (file, language) in FILES {
        for (heading, line) in cases(file) {
            let technique: Technique = heading.trim_start_matches("not ").parse().unwrap();
            let flags = examine(&line.replace(['⟦', '⟧'], ""), language).flags;
            let found: Vec<_> =
                flags.iter().filter(|flag| flag.technique == technique).map(|flag| &flag.text).collect();
            let expected: Vec<_> = line.split(['⟦', '⟧']).skip(1).step_by(2).collect();
            assert_eq!(expected.is_empty(), heading.starts_with("not "), "{line}");
            if found != expected {
                wrong.push(format!("[{heading}] {line} gave {found:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn quoted_words_and_machine_phrases_are_only_hints() {
    let weak = |text| {
        examine(text, Language::EN)
            .flags
            .into_iter()
            .rfind(|flag| flag.technique != Technique::MissingSource)
            .unwrap()
            .weak
    };
    assert!(!weak("The plan is a disgrace."));
    assert!(!weak("This trick never fails.") && weak("The painting was never found."));
    assert!(weak("The sanctimonious mayor spoke.") && !weak("The sanctimonious mayor spoke drivel."));
    assert!(weak("The senator said that the plan was \"a disgrace\"."));
    assert!(weak("Let us delve into this rich tapestry, a testament to the town."));
}

#[test]
fn careful_writing_shows_its_signs() {
    let text = "According to Eurostat, 3 in 10 homes may be too cold, as of 4 May 2026: https://ec.europa.eu/eurostat";
    let found = examine(text, Language::EN);
    let signs: Vec<_> = found.signs.iter().map(|sign| (sign.kind, sign.text.as_deref().unwrap())).collect();
    let expected = [
        (SignKind::NamedSource, "According to Eurostat"),
        (SignKind::FigureWithBase, "3 in 10"),
        (SignKind::Hedging, "may be"),
        (SignKind::Date, "4 May 2026"),
        (SignKind::PrimaryLink, "https://ec.europa.eu/eurostat"),
    ];
    assert_eq!((signs.as_slice(), found.flags.as_slice()), (&expected[..], &[][..]));
}

fn rated(domain: &str, kind: SourceKind) -> Site {
    Site {
        domain: domain.into(),
        tier: Tier::UNKNOWN,
        kind,
        slant: None,
        imitates: None,
        archived: false,
        registered: None,
        age_days: None,
        age_failure: None,
    }
}

#[test]
fn a_page_from_a_site_that_is_rated_as_satire_is_flagged() {
    let is_satire = |site| {
        let page = Provenance {
            url: Some("https://www.jest.example/a".into()),
            site: Some(site),
            ..Provenance::default()
        };
        examine_submission(
            "The airport is closed.",
            Language::EN,
            Language::EN,
            Some(&page),
            Timestamp::UNIX_EPOCH,
        )
        .has(Technique::Satire)
    };
    assert!(is_satire(rated("jest.example", SourceKind::Satire)));
    assert!(!is_satire(rated("jest.example", SourceKind::Unknown)));
    assert!(!is_satire(rated("other.example", SourceKind::Satire)));
}

#[test]
fn the_context_tells_of_age_satire_and_imitation() {
    let text = "Breaking: the airport is closed. See https://daily-plannet.example/a";
    let told = [Technique::OldNews, Technique::Satire, Technique::LookAlikeLink];
    let mut known = context(Language::EN);
    known.published = Some(date(2026, 6, 1));
    assert_eq!(told.map(|one| assize_literacy::examine(text, &known).has(one)), [false; 3]);
    known.published = Some(date(2019, 3, 3));
    known.origin = Some("https://www.theonion.com/airport".into());
    assert_eq!(told.map(|one| assize_literacy::examine(text, &known).has(one)), [true, true, false]);
    known.site = Some(Site {
        domain: "daily-plannet.example".into(),
        imitates: Some("daily-planet.example".into()),
        ..rated("", SourceKind::Unknown)
    });
    assert_eq!(told.map(|one| assize_literacy::examine(text, &known).has(one)), [true; 3]);
}

#[test]
fn reasons_are_in_the_language_of_the_output() {
    let mut italian = context(Language::EN);
    italian.wording = Language::IT;
    let found =
        assize_literacy::examine("It was signed on Monday, 4 May 2021. Baking soda cures cancer.", &italian);
    assert!(found.flags.iter().any(|flag| flag.why.contains("cade di martedì")), "{found:?}");
    assert!(found.alerts[0].message.contains("medico"));
}

//! Documents named for one case, and the rating of addresses.

use assize_documents::Text;
use assize_evidence::{Query, Settings, Sources, supplied};
use assize_record::{Language, Source, Tier};

use crate::support::{codes, english, ids};

fn source(settings: &Settings, url: &str) -> Source {
    supplied(settings, Text { text: "Owls.".into(), url: Some(url.into()), ..Text::default() }, "row").source
}

#[test]
fn an_address_gets_the_tier_that_it_deserves() {
    let cases = [
        ("https://www.cdc.gov/flu", 1),
        ("HTTP://WWW.Salute.GOV.IT./a", 1),
        ("who.int/news", 1),
        ("https://www.nature.com/articles/1", 1),
        ("https://it.wikipedia.org/wiki/Po", 2),
        ("https://web.archive.org/web/20200101000000mp_/https://www.reuters.com/a", 2),
        ("https://archive.ph/2020.01.01-120000/www.bbc.co.uk/news", 3),
        ("https://archive.ph/AbCde", 4),
        ("https://petition.parliament.uk/petitions/1", 4),
        ("https://notreuters.com", 4),
        ("https://cdc.gov.example.com", 4),
        ("https://cdc.gov@example.com/2020/https://cdc.gov", 4),
        ("not an address", 4),
        ("", 4),
    ];
    for (url, tier) in cases {
        let source = source(&Settings::default(), url);
        assert_eq!(
            (u8::from(source.tier), !source.is_factual(), source.supplied),
            (tier, false, true),
            "{url}"
        );
    }
    assert!(
        !source(&Settings::default(), "https://web.archive.org/web/2019/https://www.lercio.it/a")
            .is_factual()
    );
}

#[test]
fn the_users_ratings_come_first() {
    let settings: Settings =
        serde_json::from_str(r#"{"tiers": {"www.Example.org": 1, "blog.example.org": 3, "gov": 4}}"#)
            .unwrap();
    let tiers = ["https://a.example.org", "https://blog.example.org", "https://cdc.gov"]
        .map(|url| source(&settings, url).tier);
    assert_eq!(tiers, [Tier::OFFICIAL, Tier::PRESS, Tier::UNKNOWN]);
}

#[tokio::test]
async fn given_documents_stand_alone_even_when_there_are_none() {
    let none = Sources::given(Vec::new()).search(&english("An octopus has three hearts")).await.unwrap();
    assert!(none.documents.is_empty() && none.warnings.is_empty() && none.searches[0].failure.is_none());

    let dated = |id, date: &str| {
        let text =
            Text { text: "Il gufo caccia di notte.".into(), date: date.parse().ok(), ..Text::default() };
        supplied(&Settings::default(), text, id)
    };
    let sources =
        Sources::given(vec![dated("old", "2020-01-01"), dated("new", "2020-01-02"), dated("undated", "")]);
    let found = sources.search(&Query { as_of: "2020-01-01".parse().ok(), ..english("owls") }).await.unwrap();
    assert_eq!(
        (ids(&found), codes(&found.warnings)),
        (vec!["old".into(), "undated".into()], vec!["UNDATED_SOURCES"])
    );
    assert_eq!((found.documents[0].source.language, found.searches[0].found), (Language::IT, 2));
}

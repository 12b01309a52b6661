//! The rating of addresses: built in, imported and configured.

use assize_evidence::{Imported, Ratings};
use assize_record::{Caution, Channel, Document, Language, Result, SourceKind};
use tempfile::TempDir;

#[track_caller]
fn assert_rated(ratings: &Ratings, cases: &[(&str, &str)]) {
    for (address, expected) in cases {
        let rating = ratings.rate(Some(address));
        assert_eq!(format!("{} {}", rating.tier, rating.kind), *expected, "{address}");
    }
}

fn import(folder: &TempDir, name: &str, text: &str, kind: Option<SourceKind>) -> Result<Imported> {
    std::fs::write(folder.path().join(name), text).unwrap();
    Ratings::import(folder.path(), &folder.path().join(name), kind)
}

fn loaded(folder: &TempDir, own: &str) -> Ratings {
    let mut ratings: Ratings = serde_json::from_str(own).unwrap();
    ratings.load_imports(folder.path()).unwrap();
    ratings
}

#[test]
fn the_table_and_the_rules_give_a_tier_and_a_kind() {
    assert_rated(
        &Ratings::default(),
        &[
            ("reuters.com/world/a", "2 wire"),
            ("reuters.com/Fact-Check/a", "2 fact_checker"),
            ("reuters.com/fact-checkers-strike", "2 wire"),
            ("newyorker.com/%68umor/a", "4 satire"),
            ("pubmed.ncbi.nlm.nih.gov/1", "1 journal"),
            ("www.comune.milano.it", "1 official"),
            ("comune.example.it", "4 unknown"),
            ("physics.ox.ac.uk/a", "3 reference"),
            ("physics.ox.ac.uk/~owl/a", "4 social"),
            ("people.csail.mit.edu/owl", "4 social"),
            ("forum.corriere.it/a", "4 social"),
            ("owl.blogautore.repubblica.it", "4 social"),
            ("fullfact.org/blog/a", "2 fact_checker"),
            ("sites.google.com/view/cdc", "4 social"),
            ("en.wikipedia.org/wiki/User_talk:Owl", "4 social"),
            ("en.wikipedia.org/wiki/Star_Trek:_Voyager", "2 reference"),
            ("google.com/url?q=https://www.ansa.it/a", "2 wire"),
            ("example.com/url?q=https://www.ansa.it/a", "4 unknown"),
            ("youtube.com/redirect?q=https://infowars.com", "4 fabrication"),
        ],
    );
    let rate = |address| Ratings::default().rate(Some(address));
    assert!(rate("www.medrxiv.org/content/1").preprint);
    assert_eq!(rate("tass.com").slant.as_deref(), Some("state-controlled (model-labelled)"));
}

#[test]
fn imitations_are_flagged_and_namesakes_are_not() {
    let imitated = |address| Ratings::default().rate(Some(address)).imitates;
    for (address, known) in [
        ("abcnews.com.co", "abcnews.com"),
        ("spiegel.ltd", "spiegel.de"),
        ("rebubblica.it", "repubblica.it"),
        ("nytirnes.com", "nytimes.com"),
        ("bl00mberg.com", "bloomberg.com"),
        ("r\u{435}uters.com", "reuters.com"),
        ("xn--lemnde-dxa.fr", "lemonde.fr"),
        ("cdc.gov.example.com", "cdc.gov"),
        ("bbc.co.uk-story.example", "bbc.co.uk"),
        ("cnn-trending.com", "cnn.com"),
        ("ilcorriere24.it", "corriere.it"),
    ] {
        assert_eq!(imitated(address).as_deref(), Some(known), "{address}");
    }
    for address in [
        "edition.cnn.com",
        "corriereadriatico.it",
        "njtimes.com",
        "time.com.ng",
        "espn.com.co",
        "politics.example",
        "kansas.com",
    ] {
        assert_eq!(imitated(address), None, "{address}");
    }
    let mut source = Document::new(Channel::Web, "a", "A", "Owls.").source;
    source.publisher = Some("ABC News".into());
    Ratings::default().rate(Some("abcnews.com.co")).apply(&mut source);
    assert_eq!(
        (source.publisher.unwrap(), source.cautions),
        ("abcnews.com.co".into(), vec![Caution::LookAlike])
    );
}

#[test]
fn a_score_moves_a_site_only_as_far_as_a_score_can_tell() {
    let folder = TempDir::new().unwrap();
    import(&folder, "checkers.txt", "checkers.example\n", Some(SourceKind::FactChecker)).unwrap();
    let scores = "domain,score\ntheonion.com,95\nmedium.com,95\ngood.medium.com,70\ncdc.gov,65\nnature.com,30\n\
        ansa.it,70\nagi.it,50\ncnn.com,20\ncorriere.it,95\nco.uk,95\narxiv.org,95\ncheckers.example,70\nmine.example,10\n";
    import(&folder, "scores.csv", scores, None).unwrap();
    let ratings = loaded(&folder, r#"{"mine.example": {"kind": "wire"}, "lercio.it": 4, "snopes.com": 4}"#);
    assert_rated(
        &ratings,
        &[
            ("theonion.com", "4 satire"),
            ("owl.medium.com", "4 social"),
            ("good.medium.com", "3 social"),
            ("cdc.gov", "1 official"),
            ("nature.com", "1 journal"),
            ("ansa.it", "2 wire"),
            ("agi.it", "2 wire"),
            ("cnn.com", "4 press"),
            ("corriere.it", "2 press"),
            ("forum.corriere.it", "4 social"),
            ("owl.co.uk", "4 unknown"),
            ("arxiv.org", "4 unknown"),
            ("checkers.example", "2 fact_checker"),
            ("mine.example", "2 wire"),
            ("lercio.it", "4 satire"),
        ],
    );
    let checkers = ratings.domains(SourceKind::FactChecker, Language::IT);
    assert_eq!((checkers[0], checkers.last()), ("pagellapolitica.it", Some(&"checkers.example")));
    assert!(checkers.contains(&"politifact.com") && !checkers.contains(&"snopes.com"));
}

#[test]
fn lists_are_read_as_people_save_them() {
    for text in [
        "\u{feff}My ratings\r\n\r\nPunteggio;Sito\r\n0,7;https://www.A.example/\r\n0,4;b.example\r\n1,1;Totale\r\n",
        "a.example\t70%\nb.example\t10%\n",
        "n,Domain name,Tier\n1,a.example,3\n2,b.example,4\n3,c.example,9\n",
    ] {
        let folder = TempDir::new().unwrap();
        assert_eq!(import(&folder, "a.csv", text, None).unwrap().imported, 2, "{text}");
        assert_rated(&loaded(&folder, "{}"), &[("a.example", "3 unknown"), ("b.example", "4 unknown")]);
    }
    for (text, cause) in [
        ("a.example,1\nb.example,4\n", "neither 0 to 1 nor 0 to 100"),
        ("domain,rank\na.example,1\n", "no column headed score"),
        ("domain,score\na.example,high\n", "row 2"),
        ("Owls hunt at night.", "no domain"),
    ] {
        let error = import(&TempDir::new().unwrap(), "a.csv", text, None).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

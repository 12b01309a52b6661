//! Fact-checks, images and fetched pages in the library.

use assize_documents::Text;
use assize_record::{Picture, Review, Tier, sha256_hex};
use serde_json::json;

use crate::support::{Shelf, english, ids, real_models};

const PAGE: &str = "https://example.org/checks/1";

fn review(claim: &str) -> Review {
    let claimed_on = "2021-03-04".parse().ok();
    Review { claim: claim.into(), rating: "False".into(), claimant: Some("A mayor".into()), claimed_on }
}

fn page(reviews: Vec<Review>) -> Text {
    let (author, publisher) = (Some("Jane Roe".into()), Some("The Checker".into()));
    Text {
        text: "We asked the clerk.".into(),
        url: Some(PAGE.into()),
        author,
        publisher,
        reviews,
        ..Text::default()
    }
}

#[tokio::test]
async fn each_claim_that_a_page_rates_is_a_fact_check_and_goes_with_the_page() {
    let shelf = Shelf::holding(&[json!({"id": "plain", "text": "Owls can vote in nature contests."})]).await;
    assert_eq!(shelf.library.fact_checks(&english("owls vote")).await.unwrap().searches, []);
    let reviews = vec![review("Owls can vote."), review("Doctors give far too many antibiotics.")];
    shelf.library.add_texts(vec![page(reviews.clone())], PAGE, Tier::OFFICIAL).await.unwrap();

    let library = shelf.reopened().await.with_models(real_models());
    let found = library.fact_checks(&english("owls vote")).await.unwrap();
    assert_eq!(ids(&found), [PAGE]);
    let (source, text) = (&found.documents[0].source, &found.documents[0].text);
    assert_eq!(**text, format!("{}\n\nWe asked the clerk.", reviews[0].statement()));
    assert_eq!((source.review.as_deref(), &source.sha256), (Some(&reviews[0]), &sha256_hex(text)));
    assert_eq!((source.publisher.as_deref(), source.tier), (Some("The Checker"), Tier::OFFICIAL));
    assert_eq!(library.list().await.unwrap()[0].author.as_deref(), Some("Jane Roe"));
    let found =
        library.fact_checks(&english("physicians prescribe excessive antimicrobial drugs")).await.unwrap();
    assert_eq!(found.documents[0].source.review.as_deref(), Some(&reviews[1]));

    assert_eq!(library.remove(&[PAGE]).await.unwrap().removed, 2);
    library.add_texts(vec![page(reviews.clone())], PAGE, Tier::OFFICIAL).await.unwrap();
    let again = library.add_texts(vec![page(reviews[..1].to_vec())], PAGE, Tier::OFFICIAL).await.unwrap();
    assert_eq!((again.unchanged, again.removed), (1, 1));
}

#[tokio::test]
async fn an_image_with_no_text_is_matched_and_is_never_evidence() {
    let picture = |hash: &str| Picture { hash: hash.repeat(4), ..Picture::default() };
    let image = |id: &str, hash| Text {
        id: Some(id.into()),
        title: Some("Owls".into()),
        picture: Some(picture(hash)),
        ..Text::default()
    };
    let shelf = Shelf::new().await;
    let images = vec![
        image("copy", "f0f0f0f0f0f0f0f0"),
        image("other", "0123456789abcdef"),
        image("same", "f0f0f0f0f0f0f0f0"),
    ];
    shelf.library.add_texts(images, PAGE, Tier::PRESS).await.unwrap();

    let copies = shelf.library.lookalikes(&picture("f0f0f0f0f0f0f0f0")).await.unwrap();
    let copies: Vec<_> = copies.iter().map(|(listed, likeness)| (&*listed.id, *likeness)).collect();
    assert_eq!(copies, [("copy", 1.0), ("same", 1.0)]);
    let library = shelf.reopened().await.with_models(real_models());
    assert_eq!(library.search(&english("Owls")).await.unwrap().documents, []);
}

#[tokio::test]
async fn two_archives_keep_their_articles_apart_and_a_damaged_one_adds_nothing() {
    let (shelf, archive) =
        (Shelf::new().await, include_bytes!("../../../documents/tests/fixtures/harbour.zim"));
    let paths = [shelf.write("one.zim", archive), shelf.write("two.zim", archive)];
    assert_eq!(shelf.library.add(&paths, Tier::PRESS, |_| {}).await.unwrap().added, 4);
    assert_eq!(shelf.library.remove(&[paths[0].display().to_string()]).await.unwrap().removed, 2);
    let lighthouse = format!("{}#Faro.html", paths[1].canonicalize().unwrap().display());
    assert_eq!(shelf.find("faro").await, [lighthouse]);

    let mut damaged = archive.to_vec();
    *damaged.last_mut().unwrap() ^= 1;
    let error = shelf.library.add(&[shelf.write("two.zim", damaged)], Tier::PRESS, |_| {}).await.unwrap_err();
    assert!(error.message.contains("damaged"), "{error}");
    assert_eq!(shelf.library.count().await.unwrap(), 2);
}

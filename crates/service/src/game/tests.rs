use assize_record::Sureness;
use assize_store::{Store, StoredPerson, game::Board};
use fastrand::Rng;

use super::*;

const PEOPLE: [&str; 3] = ["ada", "bo", "guest"];

async fn store(folder: &tempfile::TempDir) -> Store {
    let store = Store::open(&folder.path().join("assize.db")).await.unwrap();
    let mut update = store.update().await.unwrap();
    for (id, kind) in PEOPLE.into_iter().zip(["member", "member", "guest"]) {
        update
            .put_person(&StoredPerson { id: id.into(), kind: kind.into(), ..StoredPerson::default() })
            .await
            .unwrap();
    }
    update.commit().await.map(|()| store).unwrap()
}

fn play<'a>(person: &'a str, subject: &'a str, verdict: Guess) -> Play<'a> {
    Play {
        person,
        subject,
        origin: AttemptOrigin::Set,
        claim: subject,
        language: Language::EN,
        first_guess: None,
        prediction: Prediction { verdict, confidence: Sureness::High },
        truth: Some(Guess::Real),
        topic: Topic::Law,
        techniques: vec![Technique::Urgency, Technique::OldNews],
        is_cited: false,
        unranked: None,
        invited_by: None,
    }
}

#[test]
fn a_claim_keeps_its_fingerprint_when_it_is_recased_reordered_or_denied() {
    let of = |claim| fingerprint(claim, Language::EN);
    let claim = of("The Eiffel Tower is in Paris.");
    for same in [
        "the  EIFFEL tower is in paris!!",
        "In Paris is the Eiffel Tower",
        "The Eiffel Tower isn't in Paris.",
    ] {
        assert_eq!(of(same), claim, "{same}");
    }
    assert_ne!(of("The Eiffel Tower is in Rome."), claim);
    assert_ne!(of("It is so."), of("So it was."));
}

/// Against a model that keeps each person's first call on each subject, and each subject's answer.
#[tokio::test]
async fn retries_simultaneous_requests_and_corrections_leave_each_total_the_sum_of_its_entries() {
    let folder = tempfile::tempdir().unwrap();
    let (store, mut random) = (store(&folder).await, Rng::with_seed(8));
    let (mut calls, mut truths) = (std::collections::BTreeMap::new(), [Some(Guess::Real); 12]);
    for _ in 0..60 {
        let (person, number) = (random.choice(PEOPLE).unwrap(), random.usize(..truths.len()));
        let (subject, verdict) = (format!("case {number}"), *random.choice(Guess::ALL).unwrap());
        if random.u8(..4) == 0 {
            truths[number] = Some(verdict).filter(|_| random.bool());
            let mut update = store.update().await.unwrap();
            correct(&mut update, &subject, truths[number]).await.unwrap();
            update.commit().await.unwrap();
        } else {
            calls.entry((person, number)).or_insert(verdict);
            let request = async || {
                let mut update = store.update().await.unwrap();
                let award =
                    score(&mut update, Play { truth: truths[number], ..play(person, &subject, verdict) })
                        .await;
                update.commit().await.and(award).unwrap()
            };
            let (first, second) = tokio::join!(request(), request());
            assert_eq!(first, second);
        }
        let mut reader = store.read().await.unwrap();
        for person in PEOPLE {
            let own = calls.iter().filter(|((who, _), _)| *who == person);
            let sum: i64 =
                own.filter_map(|((_, at), call)| Some(if truths[*at]? == *call { 25 } else { -15 })).sum();
            assert_eq!(reader.standing_in(person, "all").await.unwrap().unwrap_or_default().points, sum);
        }
    }
    let mut reader = store.read().await.unwrap();
    assert!(reader.impact().await.unwrap().contains(&("predictions".into(), calls.len() as i64)));
    assert_eq!(reader.players_above("all", Board::Points, i64::MIN).await.unwrap(), 2);
}

#[tokio::test]
async fn a_corrected_verdict_takes_back_its_points_its_streak_and_its_badge() {
    let folder = tempfile::tempdir().unwrap();
    let mut update = store(&folder).await.update().await.unwrap();
    let subjects: Vec<_> = (1..=5).map(|number| subject_of(&format!("report{number}"), ClaimId(1))).collect();
    for subject in &subjects {
        score(&mut update, Play { invited_by: Some("bo"), ..play("ada", subject, Guess::Real) })
            .await
            .unwrap();
    }
    let last = award(&mut update, "ada", &subjects[4]).await.unwrap().unwrap();
    assert_eq!((last.streak, last.badges.len(), update.deeds("bo", FRIEND).await.unwrap().len()), (5, 1, 1));

    correct_verdict(&mut update, "report3", ClaimId(1), Verdict::True, Verdict::False).await.unwrap();
    let last = award(&mut update, "ada", &subjects[4]).await.unwrap().unwrap();
    let standing = update.standing_in("ada", "all").await.unwrap().unwrap();
    assert_eq!((last.streak, last.badges.len(), standing.points, standing.streak), (2, 0, 85, 2));
    assert!(update.impact().await.unwrap().contains(&("false_verdicts".into(), 1)));
}

#[tokio::test]
async fn each_install_keeps_another_hash_of_the_same_claim() {
    let mut hashes = vec![fingerprint("bridge", Language::EN)];
    for folder in [(); 2].map(|()| tempfile::tempdir().unwrap()) {
        let mut update = store(&folder).await.update().await.unwrap();
        score(&mut update, play("ada", "bridge", Guess::Real)).await.unwrap();
        assert!(claims::unseen(&mut update, "ada", &hashes[..1]).await.unwrap().is_empty());
        let kept = history::attempts(&mut update, "ada").await.unwrap().remove(0).claim;
        assert!(!hashes.contains(&kept), "{kept} is among {hashes:?}");
        hashes.push(kept);
    }
}

//! The order of business, one scenario at a time.

use assize_court::*;
use assize_record::*;

use crate::harness::*;

/// Advocates who find and present something new in every round.
fn tireless(work: &Work) -> Option<Outcome> {
    match work {
        Work::Research(view) => {
            Some(found(vec![find(&format!("Find of the {} in round {}.", view.side, view.round), NEUTRAL)]))
        }
        Work::Argue(view) => {
            Some(Outcome::Spoke(speech(&[&format!("See [{}].", view.held.first()?.id)], 50)))
        }
        _ => None,
    }
}

fn changed_speech(work: &Work, change: impl Fn(Side, &mut Speech)) -> Option<Outcome> {
    let mut outcome = tireless(work);
    if let (Work::Argue(view), Some(Outcome::Spoke(speech))) = (work, &mut outcome) {
        change(view.side, speech);
    }
    outcome
}

fn watched(depth: Depth) -> Opening {
    let mut opening = opening(depth);
    opening.settings.interactive = true;
    opening
}

#[test]
fn each_depth_has_its_rounds_jury_and_closing_statements() {
    for (depth, arguments, closings, ballots) in
        [(Depth::Quick, 0, 0, 1), (Depth::Standard, 4, 0, 3), (Depth::Deep, 12, 2, 5)]
    {
        let run = run(opening(depth), |work| {
            tireless(work).or(is_first_search(work).then(|| found(vec![find("It did.", SUPPORTS)])))
        });
        let claim = run.claim();
        assert_eq!((claim.transcript.len(), claim.ballots.len()), (arguments, ballots), "{depth}");
        assert_eq!(claim.transcript.iter().filter(|argument| argument.closing).count(), closings);
        assert_eq!(claim.debate_ended, (depth != Depth::Quick).then_some(Ending::RoundLimit));
        let specialist = run
            .work
            .iter()
            .any(|work| matches!(work, Work::Investigate(view) if view.pass == Pass::Specialist));
        assert_eq!(specialist, depth == Depth::Deep);
    }
}

#[test]
fn the_debate_stops_early_for_three_reasons() {
    let ended = |seats: &dyn Fn(&Work) -> Option<Outcome>| {
        run(opening(Depth::Deep), seats).claim().debate_ended.unwrap()
    };
    assert_eq!(ended(&|_| None), Ending::NoNewEvidence);
    assert_eq!(ended(&|work| changed_speech(work, |_, speech| speech.repetition = 0.86)), Ending::Repetition);
    let one_repeats = |side, speech: &mut Speech| speech.repetition = f32::from(side == Side::Defence);
    assert_eq!(ended(&|work| changed_speech(work, one_repeats)), Ending::RoundLimit);
    for (confidence, ending) in [(14, Ending::Concession), (15, Ending::RoundLimit)] {
        let wavers = |side, speech: &mut Speech| {
            speech.confidence = if side == Side::Defence { confidence } else { 90 }
        };
        assert_eq!(ended(&|work| changed_speech(work, wavers)), ending);
    }
}

#[test]
fn the_investigator_searches_once_more_only_when_the_evidence_is_thin() {
    // A quick check is content with having found the claim's subject.
    for (depth, reading, searches) in [
        (Depth::Standard, Some(NEUTRAL), 2),
        (Depth::Standard, Some(SUPPORTS), 1),
        (Depth::Quick, None, 2),
        (Depth::Quick, Some(NEUTRAL), 1),
    ] {
        let finds = || reading.into_iter().map(|reading| find("A fact.", reading)).collect();
        let run = run(opening(depth), |work| is_first_search(work).then(|| found(finds())));
        assert_eq!(run.work.iter().filter(|work| matches!(work, Work::Investigate(_))).count(), searches);
    }
}

#[test]
fn what_is_held_back_is_disclosed_before_the_vote() {
    let run = run(opening(Depth::Standard), |work| match work {
        Work::Research(view) if view.side == Side::Prosecution => {
            Some(found(vec![find("It did open then.", SUPPORTS)]))
        }
        _ => None,
    });
    assert!(run.log.iter().any(|event| matches!(event, Event::Admitted { disclosed: true, .. })));
    let Some(Work::Vote(view)) = run.work.iter().find(|work| matches!(work, Work::Vote(_))) else {
        panic!("nobody voted")
    };
    assert_eq!(view.record.exhibits[0].quote, "It did open then.");
}

#[test]
fn the_side_addressed_speaks_first_and_is_given_the_question() {
    for side in Side::ALL {
        let question = Intervention {
            kind: InterventionKind::Question,
            to: Some(*side),
            text: "Who says?".into(),
            after_round: 0,
        };
        let run = run(watched(Depth::Standard), |work| {
            matches!(work, Work::AwaitIntervention(_)).then(|| Outcome::Intervened(question.clone()))
        });
        let turns = run.work.iter().filter_map(|work| match work {
            Work::Argue(view) if view.round == 2 => Some((view.side, view.put_to_it.is_some())),
            _ => None,
        });
        assert_eq!(turns.collect::<Vec<_>>(), [(*side, true), (side.opponent(), false)]);
    }
}

#[test]
fn the_persons_evidence_is_examined_and_admitted() {
    let run = run(watched(Depth::Standard), |work| match work {
        Work::AwaitIntervention(_) => Some(Outcome::Intervened(Intervention {
            kind: InterventionKind::Evidence,
            text: "A plaque says so.".into(),
            ..Intervention::pass()
        })),
        Work::Examine(_, text) => Some(found(vec![find(text, SUPPORTS)])),
        _ => None,
    });
    assert_eq!(
        (run.claim().exhibits[0].found_by, &*run.claim().exhibits[0].quote),
        (Finder::Person, "A plaque says so.")
    );
}

#[test]
fn jurors_vote_only_after_the_prediction_and_half_read_the_defence_first() {
    let prediction = Prediction { verdict: Guess::Fake, confidence: Sureness::High };
    let run = run(watched(Depth::Standard), |work| match work {
        Work::AwaitPrediction(_) => Some(Outcome::Predicted(Some(prediction))),
        _ => tireless(work),
    });
    let locked = run.work.iter().position(|work| matches!(work, Work::AwaitPrediction(_))).unwrap();
    let order = |work: &[Work]| {
        work.iter()
            .filter_map(|w| if let Work::Vote(view) = w { Some(view.reads_first) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(order(&run.work[..locked]), []);
    assert_eq!(order(&run.work[locked..]), [Side::Prosecution, Side::Defence, Side::Prosecution]);
    assert_eq!(run.claim().prediction, Some(prediction));
}

#[test]
fn nobody_is_waited_for_when_nobody_watches() {
    let run = run(opening(Depth::Deep), tireless);
    assert!(
        !run.work.iter().any(|work| matches!(work, Work::AwaitIntervention(_) | Work::AwaitPrediction(_)))
    );
}

#[test]
fn auto_goes_deeper_only_when_the_evidence_conflicts() {
    for (other, depth) in [(SUPPORTS, Depth::Quick), (REFUTES, Depth::Deep)] {
        let mut opening = opening(Depth::Quick);
        (opening.settings.depth, opening.settings.debate) = (None, false);
        let finds = vec![find("It opened in that year.", SUPPORTS), find("The archive gives a date.", other)];
        let run = run(opening, |work| is_first_search(work).then(|| found(finds.clone())));
        assert_eq!(run.claim().depth, Some(depth));
        // A conflict is argued even where the debate would be spared.
        assert_eq!(run.claim().transcript.is_empty(), depth == Depth::Quick);
    }
}

#[test]
fn three_claims_get_the_depth_asked_and_the_rest_a_quick_check_up_to_the_limit() {
    let mut claims: Vec<Claim> =
        (1..=6).map(|n| Claim { priority: n as f32 / 10.0, ..claim(n, "A claim.") }).collect();
    claims.push(Claim { nature: Nature::Opinion, priority: 0.0, ..claim(7, "It is ugly.") });
    let mut opening = opening_of(Matter::Claims(claims), Some(Depth::Standard));
    opening.settings.claim_limit = 5;
    let depths = |run: &Run| run.case.claims().iter().map(|claim| claim.depth).collect::<Vec<_>>();
    let (quick, standard) = (Some(Depth::Quick), Some(Depth::Standard));

    let limited = run(opening.clone(), |_| None);
    assert_eq!(depths(&limited), [None, quick, quick, standard, standard, standard, None]);
    assert!(limited.claim().left_by_limit() && limited.warned("CLAIM_LIMIT"));
    assert!(limited.case.claims()[6].reason.as_ref().unwrap().contains("opinion"));

    opening.settings.all_claims = true;
    assert_eq!(depths(&run(opening, |_| None)), [quick, quick, quick, standard, standard, standard, quick]);
}

#[test]
fn the_first_result_of_an_effect_wins_and_one_of_the_wrong_kind_is_refused() {
    let (mut case, _) = Case::open(opening(Depth::Quick));
    case.advance(Input::Resume).unwrap();
    let id = case.pending()[0].id;
    let input = |outcome: Outcome| Input::Returned(id, Box::new(outcome.into()));
    assert_eq!(case.advance(input(Outcome::Predicted(None))).unwrap_err().code, ErrorCode::Conflict);
    assert!(!case.advance(input(found(vec![]))).unwrap().is_empty());
    assert_eq!(case.advance(input(found(vec![find("Late.", SUPPORTS)]))).unwrap(), []);
}

#[test]
fn an_abandoned_case_keeps_nothing() {
    let (mut case, _) = Case::open(opening(Depth::Standard));
    case.advance(Input::Resume).unwrap();
    case.advance(Input::Returned(
        case.pending()[0].id,
        Box::new(found(vec![find("A secret page.", SUPPORTS)]).into()),
    ))
    .unwrap();
    assert!(format!("{case:?}").contains("A secret page."));
    case.advance(Input::Abandon(Error::new(ErrorCode::Interrupted, "Stopped."))).unwrap();
    assert!(case.is_over() && case.pending().is_empty());
    assert!(!format!("{case:?}").contains("A secret page."));
}

#[test]
fn an_answer_that_cites_nothing_real_is_no_answer() {
    let question = Question { text: "When did it open?".into(), subjects: vec![], topic: Topic::General };
    let opening = opening_of(Matter::Question(question), None);
    let unfounded = run(opening.clone(), |_| None);
    assert!(unfounded.case.answer().unwrap().answer.starts_with("Nothing found answers"));
    let founded = run(opening, |work| {
        matches!(work, Work::Investigate(_)).then(|| found(vec![find("In spring.", NEUTRAL)]))
    });
    assert_eq!(founded.case.answer().unwrap().exhibits[0].quote, "In spring.");
}

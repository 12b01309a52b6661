//! A language model's draft, line by line. The calls themselves are tested through the binary.

use assize_record::Language;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    TODAY,
    claims::{all, for_each},
    holds,
};
use crate::{Kit, Request, assemble, manners::is_open_question, model::merge, sense::sense};

const CLAIM: &str = "Green tea lowers cholesterol by 30%.";

fn sound(kit: &Kit) -> Value {
    let test = |test: &crate::Test| json!({"kind": test.kind, "test": "Look into the tea", "how": "Search for green tea trials."});
    json!({
        "restatement": "Green tea lowers cholesterol by 30%.",
        "missing_details": ["It does not say how many cups a day."],
        "tests": kit.tests_to_run.iter().map(test).collect::<Vec<_>>(),
        "questions": ["Which kind of cholesterol was measured?", "How long did people drink the tea?"],
        "would_raise": ["If a large trial finds a fall of 30%."],
        "would_lower": ["If the only study was paid for by a seller of tea."],
        "reply": "Here is how to check it. Look for the trial behind the figure.",
        "health": "general",
    })
}

fn merged(change: impl FnOnce(&mut Value)) -> (Kit, Option<String>) {
    let sensed = sense(&Request::new(CLAIM, None, None).unwrap(), Language::EN, TODAY).unwrap();
    let mut kit = assemble(&sensed);
    let mut draft = sound(&kit);
    change(&mut draft);
    let warning = merge(&mut kit, &sensed, serde_json::from_value(draft).unwrap(), "m".into());
    (kit, warning.map(|warning| warning.code))
}

#[test]
fn a_sound_draft_is_kept_and_gets_its_reminder() {
    let (kit, warning) = merged(|_| {});
    assert_eq!((warning, kit.written_by.as_deref()), (None, Some("m")));
    let lines = kit.lines().concat();
    assert!(
        ["cups a day", "tea trials", "Which kind", "seller of tea", "behind the figure"]
            .iter()
            .all(|own| lines.contains(own))
    );
    assert!(
        kit.share_safe_summary.contains("doctor")
            && kit.next_actions[1].action.starts_with("Look into the tea")
    );
}

#[test]
fn a_line_that_breaks_a_rule_gives_way() {
    for (place, line) in [
        ("/restatement", "Green tea does not lower cholesterol by 30%."),
        ("/restatement", "Green tea lowers cholesterol by 30%, which is a myth."),
        ("/restatement", "Coffee is good for the skin."),
        ("/missing_details/0", "Tea has no effect on the blood."),
        ("/tests/0/how", "Search for it, and see that it is false."),
        ("/tests/0/how", "Search for trials. Tea does nothing of the kind."),
        ("/tests/0/how", "Open tea-facts.example for the answer."),
        ("/tests/0/how", "Read the study by Harvard."),
        ("/tests/0/how", "Read the trial of 1987."),
        ("/tests/0/how", "Search for “tea is a wonder drug”."),
        ("/tests/0/how", "Do not ask your doctor about it."),
        ("/tests/0/how", "Cerca gli studi che sono stati fatti sul tè."),
        ("/questions/0", "Is the tea green?"),
        ("/questions/0", "Why would anyone trust a seller?"),
        ("/would_raise/0", "Nothing could."),
        ("/reply", "Here is how to check it: only a gullible person would not."),
        ("/reply", "Keep drinking it."),
    ] {
        let (kit, warning) = merged(|draft| *draft.pointer_mut(place).unwrap() = line.into());
        assert_eq!(warning.as_deref(), Some("KIT_REPAIRED"), "{line}");
        assert!(!json!(kit).to_string().contains(line), "{line}");
    }
}

#[test]
fn whatever_a_model_writes_the_properties_hold() {
    let lines = [
        "",
        "This is false!",
        "Is it so?",
        "Who saw it?",
        "Chi l'ha visto?",
        "Search for the oldest copy.",
        "Cerca la copia più vecchia.",
        "If a record shows it.",
        "It does not say who.",
        "Open http://a.example now.",
        "Here is how to check it.",
        "Ecco come controllare.",
        "\u{1b}[2JLook it up.",
    ];
    let rng = std::cell::RefCell::new(Rng::with_seed(6));
    let line = || json!(rng.borrow_mut().choice(lines));
    let some = || {
        let count = rng.borrow_mut().usize(..9);
        (0..count).map(|_| line()).collect::<Value>()
    };
    for_each(all().step_by(4), |local, case| {
        let mut draft = sound(local);
        for field in ["missing_details", "questions", "would_raise", "would_lower"] {
            draft[field] = if rng.borrow_mut().bool() { some() } else { json!([]) };
        }
        (draft["restatement"], draft["reply"], draft["tests"][0]["how"]) = (line(), line(), line());
        let mut kit = local.clone();
        let warning = merge(&mut kit, &case.sensed, serde_json::from_value(draft).unwrap(), "m".into());
        let fixed = |kit: &Kit| {
            let tests: Vec<_> =
                kit.tests_to_run.iter().map(|t| (t.kind, t.time_minutes, t.links.clone())).collect();
            json!([kit.red_flags, kit.risk_level, kit.confidence_score, kit.evidence_to_settle, tests])
        };
        fixed(&kit) == fixed(local)
            && warning.is_some_and(|warning| warning.code == "KIT_REPLACED") == (kit == *local)
            && (3..=6).contains(&kit.questions_to_ask.len())
            && kit.questions_to_ask.iter().all(|question| is_open_question(question, kit.language))
            && kit.lines().iter().all(|line| !line.is_empty() && !holds(line, "false|http|\u{1b}"))
            && holds(&kit.share_safe_summary, "doctor|medico")
                == holds(&local.share_safe_summary, "doctor|medico")
    });
}

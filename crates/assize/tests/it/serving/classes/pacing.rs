//! A trial that a teacher paces.

use serde_json::{Value, json};

use super::{Class, call, text};
use crate::{
    language_models::{CLAIM, FACT},
    samples::items,
    serving::{
        people::Somebody,
        scripted_site, site,
        site::{Client, bare},
    },
};

impl Class {
    /// Gives the trial's path, and how many steps its hearing has.
    #[track_caller]
    fn begin(&self, request: Value) -> (String, u64) {
        let trial = &self.teacher.post(&self.at("trials"), request).is(201).json()["trial"];
        (self.at(&format!("trials/{}", text(&trial["id"]))), trial["hearing_steps"].as_u64().unwrap())
    }

    #[track_caller]
    fn step(&self, trial: &str, step: u64) -> Value {
        self.teacher.send("PATCH", trial, json!({"step": step})).is(200).json()["trial"].take()
    }

    #[track_caller]
    fn seen_by(&self, who: &Client) -> Value {
        who.get(&self.at("trials/current")).is(200).json()["trial"].take()
    }

    /// Neither the projector nor a phone is sent anything that tells the verdict.
    #[track_caller]
    fn assert_sealed(&self, trial: &str, pupil: &Client) {
        for who in [&self.teacher, pupil] {
            let now = self.seen_by(who);
            let told = json!([now["outcome"], now["own"]["is_guess_right"], now["own"]["is_right"]]);
            assert_eq!(told, json!([null, null, null]));
            let events = who.get(&format!("{trial}/events")).is(200).text();
            for sign in
                ["leaned", "scored", "ballot", "concluded", r#"stance":"supports"#, r#"stance":"refutes"#]
            {
                assert!(!events.contains(&format!("\"{sign}\"")), "{sign} in {events}");
            }
        }
        assert_eq!(pupil.get("me/dashboard").is(200).json()["points"], 0);
    }
}

fn all_at_once<T: Send>(work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        let threads: Vec<_> = (0..28).map(|at| scope.spawn(move || work(at))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn a_class_on_one_address_hears_a_recorded_case_across_a_crash() {
    let mut site = site("[server]\ncases_per_minute = 2\n");
    let mut class = Class::on(&site);
    let mut pupils: Vec<Somebody> = all_at_once(|at| class.join(&site.visitor, &format!("Pupil {at:02}")));
    let sky = site.visitor.get("sets/sky").is(200).json();
    let lightning = items(&sky["cases"]).iter().find(|case| text(&case["claim"]).starts_with("Lightning"));
    let case = lightning.unwrap()["id"].clone();
    let (trial, steps) = class.begin(json!({"set_id": "sky", "case_id": case}));
    let (guess, predict) = (format!("{trial}/first-guess"), format!("{trial}/prediction"));
    let side = |is_real| if is_real { "real" } else { "fake" };
    assert!(steps > 2, "{steps}");

    pupils[0].post(&predict, call("real", "low")).is(409);
    pupils[0].send("PATCH", &trial, json!({"step": 1})).is(403);
    site.guest().get(&format!("{trial}/events")).is(404);
    assert_eq!(pupils[0].get(&format!("{trial}/events")).json(), json!([]));
    all_at_once(|at| (at < 27).then(|| pupils[at].post(&guess, call(side(at < 20), "low")).is(200).status));
    pupils[0].post(&guess, call("real", "low")).is(200);
    pupils[0].post(&guess, call("fake", "low")).is(409);
    let alone = format!("sets/sky/cases/{}/first-guess", text(&case));
    assert!(pupils[0].post(&alone, call("real", "low")).fails(409, "CONFLICT").contains("Your class"));
    site.guest().post(&alone, call("real", "low")).is(200);
    let now = class.seen_by(&class.teacher);
    assert_eq!(json!([now["guessed"], now["pupils"], now["first_guesses"]]), json!([27, 28, null]));
    assert!(text(&now["message"]).ends_with("millions of people can't be wrong."));

    class.teacher.send("PATCH", &trial, json!({"step": steps + 3})).is(409);
    for step in 1..=steps + 1 {
        assert_eq!(class.step(&trial, step)["first_guesses"]["real"], 20);
        class.assert_sealed(&trial, &pupils[0]);
    }
    pupils[27].post(&guess, call("real", "low")).is(409);
    let answer = |pupil: &Client, at| pupil.post(&predict, call(side(at < 10), "high")).is(200).status;
    all_at_once(|at| (at < 14).then(|| answer(&pupils[at], at)));

    site.crash();
    for client in pupils.iter_mut().map(|pupil| &mut pupil.client).chain([&mut class.teacher]) {
        client.address.clone_from(&site.visitor.address);
    }
    let now = class.seen_by(&pupils[0]);
    assert_eq!(json!([now["stage"], now["predicted"], now["predictions"]]), json!(["predicting", 14, null]));
    assert_eq!(now["own"]["prediction"], call("real", "high"));
    all_at_once(|at| answer(&pupils[at], at));
    let tally = json!({"real": 10, "fake": 18, "surely_real": 10, "surely_fake": 18});
    assert_eq!(class.step(&trial, steps + 2)["predictions"], tally);
    class.assert_sealed(&trial, &pupils[0]);

    let truth = all_at_once(|_| class.step(&trial, steps + 3)).remove(0)["outcome"]["answer"].take();
    assert!(pupils[0].get(&format!("{trial}/events")).text().contains("\"ballot\""));
    assert!(class.seen_by(&pupils[0])["outcome"]["debrief"].to_string().contains("bandwagon"));
    let results = class.teacher.get(&class.at("results")).is(200).json();
    for (at, pupil) in pupils.iter().enumerate() {
        let is_right = truth == side(at < 10);
        let points = if is_right { 25 } else { -15 };
        assert_eq!(class.seen_by(pupil)["outcome"]["award"]["points"], points);
        assert_eq!(pupil.get("me/dashboard").json()["points"], points);
        assert_eq!(results["pupils"][at]["activities"][0]["right"], u8::from(is_right));
        let guessed_right = u8::from(at < 27 && truth == side(at < 20));
        assert_eq!(results["pupils"][at]["activities"][0]["guessed_right"], guessed_right);
    }
    pupils[0].post(&format!("sets/sky/cases/{}/prediction", text(&case)), call("fake", "high")).is(409);
}

#[test]
fn the_teachers_own_claim_is_paced_and_scores_once() {
    let (site, _server) = scripted_site("", |_| None);
    let class = Class::on(&site);
    let ada = class.join(&site.visitor, "Ada");
    let tried = |request| {
        let case = class.teacher.start(request);
        json!({"case_id": class.teacher.when(&case, "finished")["id"]})
    };
    let request = tried(
        json!({"input": "A private note.", "claims": [CLAIM], "depth": "standard", "evidence": [FACT]}),
    );
    let colleague = Class::of(&site.person("Mr Vale", &["teacher"]));
    colleague.teacher.post(&colleague.at("trials"), request.clone()).is(404);

    let play = |request: &Value, is_first: bool| {
        let (trial, steps) = class.begin(request.clone());
        class.step(&trial, 1);
        class.step(&trial, steps + 1);
        ada.post(&format!("{trial}/prediction"), call("real", "medium")).is(200);
        class.step(&trial, steps + 2);
        if is_first {
            class.assert_sealed(&trial, &ada);
        }
        class.step(&trial, steps + 3);
        assert!(!ada.get(&format!("{trial}/events")).is(200).text().contains("private note"));
        let now = class.seen_by(&ada);
        assert!(!now.to_string().contains("private note"));
        json!([now["outcome"]["answer"], now["own"]["is_right"], now["outcome"]["award"]["points"]])
    };
    assert_eq!(play(&request, true), json!(["real", true, 10]));
    assert_eq!(play(&request, false), json!(["real", true, null]));
    assert_eq!(play(&tried(bare("The Brindle ferry runs every day.")), false), json!([null, null, 0]));
    assert_eq!(ada.get("me/dashboard").json()["points"], 10);

    let (abandoned, _) = class.begin(request);
    class.teacher.delete(&abandoned).is(204);
    assert_eq!(class.seen_by(&ada), json!(null));
    let own = &class.teacher.get(&class.at("results")).json()["pupils"][0]["activities"][0];
    assert_eq!(json!([own["played"], own["right"]]), json!([3, 2]));
}

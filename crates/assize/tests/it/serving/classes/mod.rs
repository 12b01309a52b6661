//! Classes, their pupils, and paced trials.

mod classroom;
mod joining;
mod pacing;

use serde_json::{Value, json};

use super::{
    people::Somebody,
    site::{Client, Response, Site},
};

struct Class {
    teacher: Client,
    path: String,
    code: String,
}

impl Class {
    #[track_caller]
    fn of(teacher: &Client) -> Self {
        let made = teacher.post("classes", json!({"name": "3B"})).is(201).json();
        let (path, code) = (format!("classes/{}", text(&made["id"])), text(&made["register"]["code"]).into());
        Self { teacher: teacher.clone(), path, code }
    }

    fn on(site: &Site) -> Self {
        Self::of(&site.person("Ms Reed", &["teacher"]))
    }

    fn at(&self, route: &str) -> String {
        format!("{}/{route}", self.path)
    }

    fn knock(&self, who: &Client, name: &str) -> Response {
        who.post("classes/join", json!({"code": self.code, "name": name}))
    }

    #[track_caller]
    fn join(&self, who: &Client, name: &str) -> Somebody {
        seated(who, self.knock(who, name))
    }

    fn names(&self) -> Vec<String> {
        let class = self.teacher.get(&self.path).is(200).json();
        class["register"]["pupils"]
            .as_array()
            .unwrap()
            .iter()
            .map(|pupil| text(&pupil["name"]).into())
            .collect()
    }
}

#[track_caller]
fn seated(who: &Client, joined: Response) -> Somebody {
    let joined = joined.is(200);
    Somebody { client: who.with("cookie", &joined.cookie()), id: text(&joined.json()["pupil_id"]).into() }
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

fn call(verdict: &str, confidence: &str) -> Value {
    json!({"verdict": verdict, "confidence": confidence})
}

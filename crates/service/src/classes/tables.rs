//! A class's results as sheets.

use assize_record::{Language, Prediction, Result, named_enum};

use super::{ClassResults, results::ClassCall};
use crate::{Caller, Export, Service, exports::csv};

named_enum! {
    /// A sheet of a class's results.
    ClassTable {
        /// A row for each pupil, with their counts in each set and in the paced trials.
        Pupils = "pupils",
        /// A row for each pupil and case.
        Answers = "answers",
    }
}

const PACED: &str = "paced trials";
const COUNTS: [&str; 5] =
    ["cases", "first guesses", "first guesses right", "predictions", "predictions right"];
const ANSWER_COLUMNS: [&str; 10] = [
    "pupil",
    "activity",
    "case",
    "claim",
    "first_guess",
    "first_guess_confidence",
    "first_guess_result",
    "prediction",
    "confidence",
    "result",
];

fn by_pupil(results: &ClassResults) -> Vec<Vec<String>> {
    let titles = results.activities.iter().map(|activity| activity.title.as_deref().unwrap_or(PACED));
    let counted = titles.flat_map(|title| COUNTS.map(|count| format!("{title}: {count}")));
    let mut rows = vec![["pupil".to_owned()].into_iter().chain(counted).collect()];
    for pupil in &results.pupils {
        let counts = pupil
            .activities
            .iter()
            .flat_map(|own| [own.calls.len(), own.guessed, own.guessed_right, own.played, own.right]);
        rows.push([pupil.name.clone()].into_iter().chain(counts.map(|count| count.to_string())).collect());
    }
    rows
}

/// A call's verdict, confidence and result.
fn told(call: Option<Prediction>, is_right: Option<bool>) -> [String; 3] {
    let Some(call) = call else { return ["", "", "not_played"].map(str::to_owned) };
    let result = is_right.map_or("no_answer", |is_right| if is_right { "right" } else { "wrong" });
    [call.verdict.as_str(), call.confidence.as_str(), result].map(str::to_owned)
}

fn by_answer(results: &ClassResults) -> Vec<Vec<String>> {
    let mut rows = vec![ANSWER_COLUMNS.map(str::to_owned).to_vec()];
    for pupil in &results.pupils {
        for (activity, own) in results.activities.iter().zip(&pupil.activities) {
            let title = activity.title.as_deref().unwrap_or(PACED);
            for (at, (claim, call)) in activity.claims.iter().zip(&own.calls).enumerate() {
                let ClassCall { first_guess, prediction, is_guess_right, is_right } = *call;
                let about = [pupil.name.clone(), title.to_owned(), (at + 1).to_string(), claim.clone()];
                rows.push(
                    [&about[..], &told(first_guess, is_guess_right), &told(prediction, is_right)].concat(),
                );
            }
        }
    }
    rows
}

impl Service {
    /// A class's results as a CSV file.
    pub async fn export_class(
        &self,
        caller: &Caller,
        id: &str,
        table: ClassTable,
        language: Language,
    ) -> Result<Export> {
        let results = self.class_results(caller, id, language).await?;
        let rows = match table {
            ClassTable::Pupils => by_pupil(&results),
            ClassTable::Answers => by_answer(&results),
        };
        let name = format!("assize-class-{table}.csv");
        Ok(Export { name, media_type: "text/csv; charset=utf-8", bytes: csv(rows).into_bytes() })
    }
}

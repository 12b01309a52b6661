//! Putting one claim's new trial in the place of its old one, among the events that replay a report.

use assize_record::{ClaimId, ExhibitId, OriginId};
use serde_json::Value;

/// Replaces the events of a claim with those of `trial`, which may be a whole case's.
pub(super) fn splice(replay: &mut Vec<Value>, claim: ClaimId, trial: &[Value]) {
    let id = claim.to_string();
    let is = |event: &Value, kind: &str, field: &str| event["type"] == kind && event[field]["id"] == id;
    let Some(end) = replay.iter().position(|event| is(event, "concluded", "report")) else { return };
    let start = replay.iter().position(|event| is(event, "trial_opened", "claim")).unwrap_or(end);
    let is_own = |event: &&Value| event["type"] != "opened" && event["type"] != "purged";
    let mut rest = replay.split_off(end + 1);
    rest.retain(|event| event["warning"]["claim_id"] != id);
    replay.truncate(start);
    replay.extend(trial.iter().filter(is_own).cloned().chain(rest));

    let panels = trial.iter().find_map(|event| event["opening"]["panels"].as_object());
    let seated = replay.iter_mut().find_map(|event| event.pointer_mut("/opening/panels")?.as_object_mut());
    if let Some((panels, seated)) = panels.zip(seated) {
        seated.extend(panels.clone());
    }
}

/// What is added to the ids of a second trial, so that they stay unique in the report.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub exhibits: u32,
    pub origins: u32,
}

impl Shift {
    pub fn apply(self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.id(text).unwrap_or_else(|| self.citations(text)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.apply(item)),
            Value::Object(fields) => {
                let is_courts_own = |name: &str| !["quote", "lead_in", "source"].contains(&name);
                fields
                    .iter_mut()
                    .filter(|(name, _)| is_courts_own(name))
                    .for_each(|(_, field)| self.apply(field));
            }
            _ => {}
        }
    }

    fn id(self, text: &str) -> Option<String> {
        match text.as_bytes().first()? {
            b'E' => {
                Some(ExhibitId(text.parse::<ExhibitId>().ok()?.0.checked_add(self.exhibits)?).to_string())
            }
            b'O' => Some(OriginId(text.parse::<OriginId>().ok()?.0.checked_add(self.origins)?).to_string()),
            _ => None,
        }
    }

    /// Shifts the ids in square brackets, such as `[E1]` and `[E1, E2]`.
    fn citations(self, text: &str) -> String {
        let mut is_inside = false;
        let pieces = text.split_inclusive(['[', ']', ',', ' ']).map(|piece| {
            let word = piece.trim_end_matches(['[', ']', ',', ' ']);
            let shifted = self.id(word).filter(|_| is_inside && word.starts_with('E'));
            is_inside = piece.ends_with('[') || (is_inside && !piece.ends_with(']'));
            shifted.map_or_else(|| piece.to_owned(), |id| id + &piece[word.len()..])
        });
        pieces.collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ids_and_citations_move_and_a_source_s_words_do_not() {
        let mut trial = json!({"id": "E1", "origin": "O2", "quote": "See [E1].", "text": "E120 is red [E1, E2], è [E3]."});
        Shift { exhibits: 10, origins: 5 }.apply(&mut trial);
        assert_eq!(
            trial,
            json!({"id": "E11", "origin": "O7", "quote": "See [E1].", "text": "E120 is red [E11, E12], è [E13]."})
        );
    }

    #[test]
    fn only_the_events_of_one_claim_are_replaced() {
        let opened = |id| json!({"type": "trial_opened", "claim": {"id": id}});
        let concluded = |id, verdict| json!({"type": "concluded", "report": {"id": id, "verdict": verdict}});
        let [ballot, warned] =
            [json!({"type": "ballot"}), json!({"type": "warned", "warning": {"claim_id": "C1"}})];
        let other = [opened("C2"), ballot.clone(), concluded("C2", "true")];
        let mut replay = [&[opened("C1"), ballot, concluded("C1", "true"), warned][..], &other].concat();
        for trial in [vec![concluded("C1", "false")], vec![opened("C1"), concluded("C1", "partly_true")]] {
            splice(&mut replay, ClaimId(1), &trial);
            assert_eq!(replay, [&trial[..], &other].concat());
        }
    }
}

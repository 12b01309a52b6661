//! The kit's 52 properties, each in a test that bears its number, and what else it promises.

mod claims;
mod fairness;
mod input;
mod output;
mod particulars;
mod phases;
mod vetting;

use jiff::civil::{Date, date};

use crate::{Kit, Request, Test, TestKind};

pub const TODAY: Date = date(2026, 6, 15);

#[track_caller]
pub fn kit_on(platform: &str, text: &str) -> Kit {
    let made = Request::new(text, Some(platform), None).and_then(|request| crate::local(&request, TODAY));
    made.unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
pub fn kit(text: &str) -> Kit {
    kit_on("Other", text)
}

impl Kit {
    fn test(&self, kind: TestKind) -> Option<&Test> {
        self.tests_to_run.iter().find(|test| test.kind == kind)
    }

    /// Every sentence of it, but the summary, which is the claim's.
    fn lines(&self) -> Vec<&str> {
        let lists = [
            &self.missing_details,
            &self.questions_to_ask,
            &self.confidence_reasoning,
            &self.what_would_change_my_mind,
        ];
        (lists.into_iter().flatten())
            .chain(self.tests_to_run.iter().flat_map(|test| [&test.test, &test.how]))
            .chain(
                self.evidence_to_settle.iter().flat_map(|e| e.best_sources.iter().chain([&e.evidence_type])),
            )
            .chain(self.next_actions.iter().map(|action| &action.action))
            .chain(&self.confidence_comparison)
            .chain([&self.share_safe_summary])
            .map(String::as_str)
            .collect()
    }
}

/// Whether the text holds one of the `|`-parted words, in any case.
pub fn holds(text: &str, words: &str) -> bool {
    words.split('|').any(|word| text.to_lowercase().contains(word))
}

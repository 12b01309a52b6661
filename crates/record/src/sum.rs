//! The checker's comparison of a claim's figure with an exhibit's.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Language;

/// One comparison, in the words of the two texts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Sum {
    /// The claim's amount or date, such as `more than 5 km`.
    pub claimed: String,
    /// The exhibit's, such as `3 miles`.
    pub found: String,
    /// The exhibit's in the claim's unit, where they differ: `4.83 km`.
    pub converted: Option<String>,
    /// Whether the exhibit's bears out the claim's.
    pub agrees: bool,
}

impl Sum {
    /// The working, as a sentence.
    pub fn working(&self, language: Language) -> String {
        let Self { claimed, found, converted, agrees } = self;
        let found =
            converted.as_ref().map_or_else(|| found.clone(), |converted| format!("{found} = {converted}"));
        match agrees {
            true => language.pick(
                format!("The source has {found}, which fits the claim's {claimed}."),
                format!("La fonte dà {found}, in accordo con l'affermazione ({claimed})."),
            ),
            false => language.pick(
                format!("The source has {found}, where the claim has {claimed}."),
                format!("La fonte dà {found}, mentre l'affermazione dice {claimed}."),
            ),
        }
    }
}

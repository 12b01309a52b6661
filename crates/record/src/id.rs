//! The short numbered ids of a case: `C1`, `E3`, `O2`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

macro_rules! numbered_id {
    ($(#[$doc:meta])* $name:ident, $letter:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(utoipa::ToSchema)]
        #[serde(into = "String", try_from = "String")]
        #[schema(value_type = String)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}{}", $letter, self.0)
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let digits = text.trim().strip_prefix([$letter, $letter.to_ascii_lowercase()]);
                let number = digits.and_then(|digits| digits.parse().ok());
                number.map(Self).ok_or_else(|| format!("`{text}` is not an id such as {}1", $letter))
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> Self {
                id.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    };
}

numbered_id!(
    /// A claim, numbered in the order of the submission.
    ClaimId,
    'C'
);
numbered_id!(
    /// An exhibit. Unique within a case.
    ExhibitId,
    'E'
);
numbered_id!(
    /// A group of sources that copy one another. Unique within a case.
    OriginId,
    'O'
);

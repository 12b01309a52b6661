//! Enums whose variants have one spelling in JSON, on the command line and in configuration.

/// Declares such an enum, with `ALL`, `as_str`, `Display`, `FromStr`, serde and a schema.
// utoipa cannot read a `rename` that was matched as a `literal`.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:tt),+ $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
        $(#[$meta])*
        pub enum $name {
            $(#[doc = concat!("`", $text, "`.")] $(#[$doc])* #[serde(rename = $text)] $variant),+
        }

        impl $name {
            /// Every variant, in the order declared.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The variant's public name.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> std::result::Result<Self, String> {
                let wanted = text.trim().replace(['-', ' '], "_");
                let found = Self::ALL.iter().find(|v| v.as_str().replace('-', "_").eq_ignore_ascii_case(&wanted));
                found.copied().ok_or_else(|| format!("`{text}` is not one of {}", [$($text),+].join(", ")))
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use utoipa::PartialSchema;

    use crate::Status;

    #[test]
    fn a_schema_spells_each_variant_as_json_does() {
        assert_eq!(serde_json::json!(Status::schema())["enum"], serde_json::json!(Status::ALL));
    }
}

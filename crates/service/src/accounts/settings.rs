//! What the operator may configure about accounts.

use std::num::{NonZeroU16, NonZeroU32};

use assize_identity::{FirebaseSettings, OidcSettings, SupabaseSettings};
use serde::Deserialize;

/// Who may sign up, how often anybody may try, and which services vouch for people.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether anybody may make an account with a password.
    pub sign_up: bool,
    /// How long a browser that is not used stays signed in.
    pub idle_days: NonZeroU16,
    /// The wrong passwords for one name, from one address, in a quarter of an hour.
    pub failures_per_name: NonZeroU32,
    /// The wrong passwords from one address in a quarter of an hour.
    pub failures_per_address: NonZeroU32,
    /// The new guests from one address in an hour, and as many new accounts.
    pub new_per_address: NonZeroU32,
    /// A provider to sign in through.
    pub oidc: Option<OidcSettings>,
    /// A Supabase project whose tokens are accepted.
    pub supabase: Option<SupabaseSettings>,
    /// A Firebase project whose tokens are accepted.
    pub firebase: Option<FirebaseSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sign_up: true,
            idle_days: const { NonZeroU16::new(90).expect("not zero") },
            failures_per_name: const { NonZeroU32::new(10).expect("not zero") },
            failures_per_address: const { NonZeroU32::new(300).expect("not zero") },
            new_per_address: const { NonZeroU32::new(300).expect("not zero") },
            oidc: None,
            supabase: None,
            firebase: None,
        }
    }
}

//! Proofs of who somebody is: passwords, an OIDC provider, and the tokens of other services.

mod keys;
pub mod name;
mod oidc;
pub mod password;
mod settings;
mod tokens;

pub use self::{
    oidc::{Authorization, Provider},
    settings::{FirebaseSettings, OidcSettings, SupabaseSettings},
    tokens::Issuers,
};

/// Somebody whom another service vouches for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    /// The service.
    pub issuer: String,
    /// Its lasting id for them.
    pub subject: String,
    /// What they go by there. They may have written it themselves.
    pub name: Option<String>,
}

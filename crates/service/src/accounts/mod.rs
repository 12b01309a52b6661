//! Guests and members: who is asking, how they sign in, what is theirs, and what an admin may do about them.

mod admin;
mod hooks;
mod moderation;
mod outside;
mod own_data;
mod passwords;
mod people;
mod sessions;
mod settings;
mod throttle;
mod tokens;

use assize_identity::{Issuers, Provider};
use assize_net::Client;
use assize_record::Result;

pub(crate) use self::people::{add_member, add_person, ban, clean_name, erase, load, person_of};
pub(crate) use self::throttle::too_many;
pub use self::{
    admin::{ManagedPerson, PasswordReset, PersonChange, Roster},
    moderation::{ComplaintRequest, ModerationDecision, ModerationItem},
    outside::{OidcReturn, OidcStart},
    own_data::{AccountDeletion, OwnData, OwnReport},
    passwords::{NameAndPassword, NameChange, PasswordChange, ResetRequest},
    sessions::{Me, Session, SignIn},
    settings::Settings,
    throttle::wait_seconds,
    tokens::{NewToken, SignInView, TokenRequest},
};
pub(crate) use self::{sessions::BROWSER, throttle::Limit};
use crate::chores::Chores;

/// What the service keeps for accounts while it runs.
pub(crate) struct Accounts {
    /// Bounds the cores and the memory that passwords take.
    hashing: Chores,
    provider: Option<Provider>,
    issuers: Issuers,
}

impl Accounts {
    pub fn new(settings: &Settings, net: &Client) -> Result<Self> {
        Ok(Self {
            hashing: Chores::new(2),
            provider: settings.oidc.clone().map(|oidc| Provider::new(net.private(), oidc)).transpose()?,
            issuers: Issuers::new(net.private(), settings.supabase.as_ref(), settings.firebase.as_ref()),
        })
    }
}

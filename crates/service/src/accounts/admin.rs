//! Roles, bans and resets: by an admin in the app, or by whoever can open the database.

use assize_community::{Person, PersonKind, Role};
use assize_identity::name;
use assize_record::{Error, Result};
use assize_store::{
    Store, Update,
    accounts::{StoredAccount, StoredStanding},
};
use assize_text::{clip, one_line};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    passwords::account_of,
    people::{ban, clean_name, enrol, person_of, save, standing},
    sessions::{RESET, add_sign_in, end_all},
};
use crate::{
    Caller, Service, secret,
    state::{in_seconds, time},
};

const RESET_SECONDS: u32 = 86_400;
const MOST_LISTED: i64 = 100;
const MAX_REASON_CHARS: usize = 300;

/// A person as an admin sees them.
#[derive(Debug, Serialize, ToSchema)]
pub struct ManagedPerson {
    /// What everybody may know.
    pub person: Person,
    /// The name that is hidden from others.
    #[schema(required)]
    pub hidden_name: Option<String>,
    /// Why they are banned.
    #[schema(required)]
    pub ban_reason: Option<String>,
}

/// What an admin changes of a person. What is left out stays.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PersonChange {
    /// All their roles.
    pub roles: Option<Vec<Role>>,
    /// Whether they are banned.
    pub is_banned: Option<bool>,
    /// The reason of a new ban, which they are shown.
    pub ban_reason: Option<String>,
}

/// A link that sets a password, once.
#[derive(Serialize, ToSchema)]
pub struct PasswordReset {
    /// The link, from this site's root.
    pub path: String,
    /// When it stops working.
    pub expires_at: Timestamp,
}

/// The accounts in a database, with no server and no check of who asks.
pub struct Roster(pub Store);

impl From<StoredStanding> for ManagedPerson {
    fn from(StoredStanding { person, hidden_name, ban_reason }: StoredStanding) -> Self {
        Self { person: person_of(person), hidden_name, ban_reason }
    }
}

async fn apply(update: &mut Update, id: &str, change: PersonChange) -> Result<ManagedPerson> {
    let mut found = standing(update, id).await?;
    if let Some(roles) = change.roles {
        if found.person.kind != PersonKind::Member.as_str() {
            return Err(Error::validation("Only somebody with an account can have a role."));
        }
        let held = Role::ALL.iter().filter(|role| **role != Role::Member && roles.contains(role));
        found.person.roles = held.map(|role| role.as_str()).collect::<Vec<_>>().join(",");
    }
    if change.is_banned == Some(false) {
        (found.person.banned_at, found.ban_reason) = (None, None);
    }
    save(update, &found).await?;
    if change.is_banned == Some(true) {
        let reason = one_line(&change.ban_reason.unwrap_or_default());
        if reason.chars().count() > MAX_REASON_CHARS {
            return Err(Error::validation(format!("A reason holds {MAX_REASON_CHARS} characters at most.")));
        }
        ban(update, id, &reason).await?;
    }
    standing(update, id).await.map(ManagedPerson::from)
}

/// Locks the account at once, in case somebody else has got in.
async fn begin_reset(update: &mut Update, id: &str) -> Result<PasswordReset> {
    standing(update, id).await?;
    let account = account_of(update, id).await?;
    update.put_account(&StoredAccount { password_hash: None, ..account }).await?;
    end_all(update, id, None).await?;
    let (code, expiry) = (secret::fresh()?, in_seconds(RESET_SECONDS));
    add_sign_in(update, (id, RESET, ""), &code, Some(expiry)).await?;
    Ok(PasswordReset { path: format!("/reset#{code}"), expires_at: time(expiry) })
}

impl Roster {
    /// Up to `limit` people whose name holds `search`, or whose id it is.
    pub async fn find(&self, search: &str, limit: i64) -> Result<Vec<ManagedPerson>> {
        let search = one_line(search);
        let found = self.0.read().await?.find_people(&name::key(&search), &search, limit).await?;
        Ok(found.into_iter().map(ManagedPerson::from).collect())
    }

    /// The member of this name.
    pub async fn named(&self, name: &str) -> Result<Person> {
        let (mut reader, name) = (self.0.read().await?, one_line(name));
        let account = reader.account_named(&name, &name::key(&name)).await?.ok_or_else(|| {
            let message =
                format!("no account is named `{}`; `assize admin list` shows them", clip(&name, 60));
            Error::not_found(message)
        })?;
        Ok(person_of(standing(&mut reader, &account.person).await?.person))
    }

    /// Makes an account with these roles, and the link with which its owner chooses a password.
    pub async fn add(&self, name: &str, roles: Vec<Role>) -> Result<(Person, PasswordReset)> {
        let mut update = self.0.update().await?;
        let id = enrol(&mut update, &Caller::default(), &clean_name(name)?, None).await?.id;
        let made = apply(&mut update, &id, PersonChange { roles: Some(roles), ..Default::default() }).await?;
        let reset = begin_reset(&mut update, &id).await?;
        update.commit().await.map(|()| (made.person, reset))
    }

    /// Changes a person's roles, or their ban.
    pub async fn change(&self, id: &str, change: PersonChange) -> Result<ManagedPerson> {
        let mut update = self.0.update().await?;
        let changed = apply(&mut update, id, change).await?;
        update.commit().await.map(|()| changed)
    }

    /// Removes a member's password and ends their sign-ins. Gives the link that sets a new password.
    pub async fn reset(&self, id: &str) -> Result<PasswordReset> {
        let mut update = self.0.update().await?;
        let reset = begin_reset(&mut update, id).await?;
        update.commit().await.map(|()| reset)
    }
}

impl Service {
    fn roster(&self, caller: &Caller) -> Result<Roster> {
        caller.acting_as(Role::Admin).map(|_| Roster(self.parts.store.clone()))
    }

    /// The first hundred people whose name holds `search`.
    pub async fn find_people(&self, caller: &Caller, search: &str) -> Result<Vec<ManagedPerson>> {
        self.roster(caller)?.find(search, MOST_LISTED).await
    }

    /// Makes an account for somebody else.
    pub async fn invite(&self, caller: &Caller, name: &str) -> Result<PasswordReset> {
        Ok(self.roster(caller)?.add(name, Vec::new()).await?.1)
    }

    /// Changes a person's roles, or their ban. No admin can lock themselves out.
    pub async fn change_person(
        &self,
        caller: &Caller,
        id: &str,
        change: PersonChange,
    ) -> Result<ManagedPerson> {
        let admin = &caller.acting_as(Role::Admin)?.id;
        let demotes = change.roles.as_ref().is_some_and(|roles| !roles.contains(&Role::Admin));
        if admin == id && (demotes || change.is_banned == Some(true)) {
            let message = "You cannot ban yourself, or give up being an admin. Another admin can do that.";
            return Err(Error::conflict(message));
        }
        let changed = self.roster(caller)?.change(id, change).await?;
        let Person { roles, is_banned, .. } = &changed.person;
        tracing::info!(%admin, person = id, ?roles, is_banned = *is_banned, "changed a person");
        Ok(changed)
    }

    /// As [`Roster::reset`], for somebody other than the caller.
    pub async fn reset_person(&self, caller: &Caller, id: &str) -> Result<PasswordReset> {
        let admin = &caller.acting_as(Role::Admin)?.id;
        caller.require_no_token()?;
        if admin == id {
            return Err(Error::conflict("Change your own password on your account's page."));
        }
        let reset = self.roster(caller)?.reset(id).await?;
        tracing::info!(%admin, person = id, "reset a password");
        Ok(reset)
    }
}

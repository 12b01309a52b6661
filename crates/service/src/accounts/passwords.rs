//! Accounts with a password: signing up and in, and changing the name or the password.

use assize_community::{Person, Role};
use assize_identity::{name, password};
use assize_record::{Error, Result, sha256_hex};
use assize_store::{Reader, accounts::StoredAccount};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Session,
    people::{clean_name, enrol, require_free, save, standing},
    sessions::{RESET, end_all},
    throttle::{HOUR, Limit},
};
use crate::{Caller, Service, state::now};

const QUARTER_HOUR: u32 = 900;
/// It takes this many addresses together to lock a name's owner out.
const ADDRESSES_PER_NAME: u32 = 10;
const RENAMES_PER_HOUR: u32 = 10;

/// A name and its password.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NameAndPassword {
    name: String,
    password: String,
}

/// A new name.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NameChange {
    name: String,
}

/// A new password.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PasswordChange {
    current_password: String,
    password: String,
}

/// A new password, for the holder of a link from an admin.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ResetRequest {
    /// What follows `#` in the link.
    code: String,
    password: String,
}

fn wrong_credentials() -> Error {
    Error::unauthorized("The name or the password is wrong.")
}

pub(super) async fn account_of(reader: &mut Reader, person: &str) -> Result<StoredAccount> {
    let missing = || Error::not_found("That person has no account.");
    reader.account(person).await?.ok_or_else(missing)
}

async fn account_to_reset(reader: &mut Reader, code: &str) -> Result<StoredAccount> {
    let spent = || Error::unauthorized("This link was used, or has expired. Ask an admin for a new one.");
    let reset = reader.sign_in(RESET, &sha256_hex(code.trim()), now()).await?.ok_or_else(spent)?;
    account_of(reader, &reset.person).await
}

impl Service {
    async fn hash_new(&self, new: String, name: &str) -> Result<String> {
        password::vet(&new, name)?;
        self.chore(&self.accounts.hashing, async move |_| password::hash(&new)).await
    }

    /// Whether a password is right. A try counts before it is made, so that many at once gain nothing.
    async fn try_password(
        &self,
        caller: &Caller,
        who: &str,
        given: String,
        hash: Option<String>,
    ) -> Result<bool> {
        let (settings, address) = (&self.parts.accounts, &caller.address);
        let (per_name, per_address) = (settings.failures_per_name.get(), settings.failures_per_address.get());
        let for_name = "wrong passwords for this name";
        let limits = [
            Limit::new(for_name, &format!("{who}\n{address}"), per_name, QUARTER_HOUR),
            Limit::new(for_name, who, per_name.saturating_mul(ADDRESSES_PER_NAME), QUARTER_HOUR),
            Limit::new("wrong passwords from this address", address, per_address, QUARTER_HOUR),
        ];
        self.count_try(&limits).await?;
        let outcome: Result<bool> = self
            .chore(&self.accounts.hashing, async move |_| Ok(password::verify(&given, hash.as_deref())))
            .await;
        if outcome != Ok(false) {
            self.forgive_try(&limits).await?;
        }
        outcome
    }

    /// Asks a signed-in person for their password again, if they have one.
    pub(super) async fn confirm(
        &self,
        caller: &Caller,
        account: &StoredAccount,
        given: Option<String>,
    ) -> Result<()> {
        let hash = account.password_hash.clone();
        if hash.is_none()
            || self.try_password(caller, &account.name_key, given.unwrap_or_default(), hash).await?
        {
            return Ok(());
        }
        Err(Error::forbidden("That is not your present password."))
    }

    /// Makes an account, and signs the caller in. A guest keeps all that they have.
    pub async fn sign_up(&self, caller: &Caller, given: NameAndPassword) -> Result<(Person, Session)> {
        self.permit_sign_up(caller)?;
        let name = clean_name(&given.name)?;
        password::vet(&given.password, &name)?;
        let mut reader = self.parts.store.read().await?;
        require_free(&mut reader, &name, None).await?;
        drop(reader);
        self.count_sign_up(caller).await?;
        let hash = self.hash_new(given.password, &name).await?;

        let mut update = self.parts.store.update().await?;
        let person = enrol(&mut update, caller, &name, Some(hash)).await?;
        let session = self.open_session(&mut update, caller, &person.id).await?;
        update.commit().await.map(|()| (person, session))
    }

    pub(crate) fn permit_sign_up(&self, caller: &Caller) -> Result<()> {
        caller.permit(
            self.parts.accounts.sign_up,
            "This server takes no sign-ups. Ask its admin for an account.",
        )
    }

    pub(crate) async fn count_sign_up(&self, caller: &Caller) -> Result<()> {
        let most = self.parts.accounts.new_per_address.get();
        self.throttle("new accounts from this address", &caller.address, most, HOUR).await
    }

    /// Signs the caller in. What they did as a guest joins the account.
    pub async fn sign_in(&self, caller: &Caller, given: NameAndPassword) -> Result<(Person, Session)> {
        let name = clean_name(&given.name).map_err(|_| wrong_credentials())?;
        let key = name::key(&name);
        let account = self.parts.store.read().await?.account_named(&name, &key).await?;
        let hash = account.as_ref().and_then(|account| account.password_hash.clone());
        let is_right = self.try_password(caller, &key, given.password, hash).await?;
        let account = account.filter(|_| is_right).ok_or_else(wrong_credentials)?;

        let mut update = self.parts.store.update().await?;
        // The password may have changed while it was checked.
        if update.account(&account.person).await?.as_ref() != Some(&account) {
            return Err(wrong_credentials());
        }
        let signed_in = self.open_session_even_if_banned(&mut update, caller, &account.person).await?;
        update.commit().await.map(|()| signed_in)
    }

    /// Changes the caller's name, for others and for signing in.
    pub async fn rename(&self, caller: &Caller, change: NameChange) -> Result<Person> {
        let (id, name) = (&caller.acting_as(Role::Member)?.id, clean_name(&change.name)?);
        caller.require_no_token()?;
        self.throttle("changes of name", id, RENAMES_PER_HOUR, HOUR).await?;
        let mut update = self.parts.store.update().await?;
        require_free(&mut update, &name, Some(id.as_str())).await?;
        let (mut standing, name_key) = (standing(&mut update, id).await?, name::key(&name));
        if standing.hidden_name.take().is_some_and(|hidden| name::key(&hidden) == name_key) {
            return Err(Error::validation("An admin hid that name. Choose a different one."));
        }
        let account = account_of(&mut update, id).await?;
        update.put_account(&StoredAccount { name: name.clone(), name_key, ..account }).await?;
        standing.person.name = Some(name);
        let person = save(&mut update, &standing).await?;
        update.commit().await.map(|()| person)
    }

    /// Changes the caller's password, and ends their other sign-ins and their API tokens.
    pub async fn change_password(&self, caller: &Caller, change: PasswordChange) -> Result<()> {
        let id = &caller.acting_as(Role::Member)?.id;
        caller.require_no_token()?;
        let mut reader = self.parts.store.read().await?;
        let account = account_of(&mut reader, id).await?;
        drop(reader);
        // A password would go on working after the provider had shut its owner out.
        if account.password_hash.is_none() {
            return Err(Error::conflict("This account signs in without a password."));
        }
        self.confirm(caller, &account, Some(change.current_password)).await?;
        let password_hash = Some(self.hash_new(change.password, &account.name).await?);

        let mut update = self.parts.store.update().await?;
        if account_of(&mut update, id).await? != account {
            return Err(Error::conflict("The account changed meanwhile. Try again."));
        }
        update.put_account(&StoredAccount { password_hash, ..account }).await?;
        end_all(&mut update, id, caller.sign_in.as_ref().map(|it| it.id.as_str())).await?;
        update.commit().await
    }

    /// Sets a password with a link from an admin, which then stops working, and signs the caller in.
    pub async fn reset_password(&self, caller: &Caller, request: ResetRequest) -> Result<(Person, Session)> {
        let mut reader = self.parts.store.read().await?;
        let name = account_to_reset(&mut reader, &request.code).await?.name;
        drop(reader);
        let password_hash = Some(self.hash_new(request.password, &name).await?);

        let mut update = self.parts.store.update().await?;
        let account = StoredAccount { password_hash, ..account_to_reset(&mut update, &request.code).await? };
        update.put_account(&account).await?;
        end_all(&mut update, &account.person, None).await?;
        let signed_in = self.open_session_even_if_banned(&mut update, caller, &account.person).await?;
        update.commit().await.map(|()| signed_in)
    }
}

//! Members whom another service vouches for. They are matched by issuer and subject, never by name or email.

use assize_community::{Person, PersonKind};
use assize_identity::{Identity, Provider};
use assize_record::{Error, Result, sha256_hex};
use assize_store::{Reader, Update};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Session,
    people::{add_member, load},
    throttle::HOUR,
};
use crate::{Caller, Service, caller::banned};

/// The app's page to which the provider sends the browser back.
const RETURN_PATH: &str = "/sign-in/callback";
/// Each step asks the provider, so an address is limited even where no account comes of it.
const STEPS_PER_NEW_ACCOUNT: u32 = 4;

/// A sign-in that has begun.
#[derive(Serialize, ToSchema)]
pub struct OidcStart {
    /// Where to send the browser.
    url: String,
}

/// What the provider sent the browser back with.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OidcReturn {
    code: String,
    state: String,
}

async fn known(reader: &mut Reader, identity: &Identity) -> Result<Option<Person>> {
    let Some(id) = reader.identified(&identity.issuer, &sha256_hex(&identity.subject)).await? else {
        return Ok(None);
    };
    match load(reader, &id).await? {
        // Only a ban makes an identity outlast its account.
        Some(person) if person.kind == PersonKind::Deleted => Err(banned()),
        person => Ok(person),
    }
}

async fn find_or_add(update: &mut Update, caller: &Caller, identity: &Identity) -> Result<Person> {
    if let Some(person) = known(update, identity).await? {
        return Ok(person);
    }
    let person = add_member(update, caller, identity.name.as_deref().unwrap_or_default()).await?;
    update.add_identity(&identity.issuer, &sha256_hex(&identity.subject), &person.id).await.map(|()| person)
}

impl Service {
    /// The member for whom a Supabase or Firebase token stands. Its first use makes the account.
    pub(super) async fn vouched_for(&self, token: &str) -> Result<Person> {
        let identity = self.accounts.issuers.verify(token, Timestamp::now()).await?;
        let mut reader = self.parts.store.read().await?;
        if let Some(person) = known(&mut reader, &identity).await? {
            return Ok(person);
        }
        drop(reader);
        let mut update = self.parts.store.update().await?;
        let person = find_or_add(&mut update, &Caller::default(), &identity).await?;
        update.commit().await.map(|()| person)
    }

    async fn provider(&self, caller: &Caller) -> Result<&Provider> {
        let missing = || Error::not_found("This server has no sign-in provider.");
        let provider = self.accounts.provider.as_ref().ok_or_else(missing)?;
        let most = self.parts.accounts.new_per_address.get().saturating_mul(STEPS_PER_NEW_ACCOUNT);
        self.throttle("sign-ins from this address", &caller.address, most, HOUR).await.map(|()| provider)
    }

    /// Begins a sign-in from a page of `origin`. Also gives the secrets that its browser must bring back.
    pub async fn begin_oidc(&self, caller: &Caller, origin: &str) -> Result<(OidcStart, String)> {
        let begun = self.provider(caller).await?.begin(&format!("{origin}{RETURN_PATH}")).await?;
        Ok((OidcStart { url: begun.url }, begun.secrets))
    }

    /// Ends a sign-in at the provider. The first one makes the account.
    pub async fn finish_oidc(
        &self,
        caller: &Caller,
        origin: &str,
        secrets: &str,
        OidcReturn { code, state }: OidcReturn,
    ) -> Result<(Person, Session)> {
        let redirect = format!("{origin}{RETURN_PATH}");
        let identity = self.provider(caller).await?.finish(&redirect, secrets, &state, &code).await?;
        let mut update = self.parts.store.update().await?;
        let person = find_or_add(&mut update, caller, &identity).await?;
        let signed_in = self.open_session_even_if_banned(&mut update, caller, &person.id).await?;
        update.commit().await.map(|()| signed_in)
    }
}

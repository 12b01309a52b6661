//! A member's signed-in browsers and API tokens.

use assize_community::Role;
use assize_record::{Error, Result};
use assize_text::one_line;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sessions::{BROWSER, TOKEN, TOKEN_PREFIX, add_sign_in};
use crate::{
    Caller, Service, secret,
    state::{now, time},
};

const MOST_TOKENS: usize = 50;
const MAX_NAME_CHARS: usize = 60;

/// A browser that is signed in, or an API token.
#[derive(Debug, Serialize, ToSchema)]
pub struct SignInView {
    id: String,
    /// A token's name, or the kind of browser, which may be empty.
    name: String,
    created_at: Timestamp,
    /// To the hour.
    used_at: Timestamp,
    /// Whether this request came with it.
    is_current: bool,
}

/// What a new API token is for.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenRequest {
    name: String,
}

/// An API token, this once.
#[derive(Serialize, ToSchema)]
pub struct NewToken {
    id: String,
    /// Send it as `Authorization: Bearer`.
    token: String,
}

impl Caller {
    /// A token that has leaked must not be enough to take the account over.
    pub(crate) fn require_no_token(&self) -> Result<()> {
        match self.sign_in.as_ref().is_some_and(|it| it.is_token) {
            true => Err(Error::forbidden("An API token cannot do this. Sign in first.")),
            false => Ok(()),
        }
    }
}

impl Service {
    async fn list_sign_ins(&self, caller: &Caller, kind: &str) -> Result<Vec<SignInView>> {
        let id = &caller.acting_as(Role::Member)?.id;
        let found = self.parts.store.read().await?.sign_ins(id, kind).await?;
        let current = found.into_iter().filter(|it| it.expires_at.is_none_or(|expiry| expiry > now()));
        let views = current.map(|it| SignInView {
            is_current: caller.sign_in.as_ref().is_some_and(|own| own.id == it.id),
            id: it.id,
            name: it.name,
            created_at: time(it.created_at),
            used_at: time(it.used_at),
        });
        Ok(views.collect())
    }

    /// The browsers in which the caller is signed in.
    pub async fn sessions(&self, caller: &Caller) -> Result<Vec<SignInView>> {
        self.list_sign_ins(caller, BROWSER).await
    }

    /// The caller's API tokens.
    pub async fn tokens(&self, caller: &Caller) -> Result<Vec<SignInView>> {
        self.list_sign_ins(caller, TOKEN).await
    }

    /// Makes an API token, which acts with its owner's roles until it is revoked.
    pub async fn add_token(&self, caller: &Caller, request: TokenRequest) -> Result<NewToken> {
        let (person, name) = (&caller.acting_as(Role::Member)?.id, one_line(&request.name));
        caller.require_no_token()?;
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            return Err(Error::validation(format!(
                "Give the token a name of 1 to {MAX_NAME_CHARS} characters."
            )));
        }
        let mut update = self.parts.store.update().await?;
        if update.sign_ins(person, TOKEN).await?.len() >= MOST_TOKENS {
            let message = format!("An account has {MOST_TOKENS} API tokens at most. Revoke one.");
            return Err(Error::conflict(message));
        }
        let token = format!("{TOKEN_PREFIX}{}", secret::fresh()?);
        let id = add_sign_in(&mut update, (person, TOKEN, &name), &token, None).await?;
        update.commit().await.map(|()| NewToken { id, token })
    }

    /// Ends one of the caller's sessions or API tokens.
    pub async fn revoke(&self, caller: &Caller, id: &str) -> Result<()> {
        let person = &caller.acting_as(Role::Member)?.id;
        let mut update = self.parts.store.update().await?;
        if !secret::is_well_formed(id) || !update.end_sign_in(person, id).await? {
            return Err(Error::not_found("You have no such sign-in or token."));
        }
        update.commit().await
    }

    /// Signs the caller out of every other browser.
    pub async fn end_other_sessions(&self, caller: &Caller) -> Result<()> {
        let person = &caller.acting_as(Role::Member)?.id;
        let mut update = self.parts.store.update().await?;
        update.end_sign_ins(person, BROWSER, caller.sign_in.as_ref().map(|it| it.id.as_str())).await?;
        update.commit().await
    }
}

//! Who is asking: opening a browser's session, knowing it again, and ending it.

use assize_community::{Person, PersonKind};
use assize_record::{Error, Result, sha256_hex};
use assize_store::{Update, accounts::StoredSignIn};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    hooks,
    people::{add_person, erase, guest_of, load, person_of, standing},
    throttle::HOUR,
};
use crate::{Caller, Service, secret, state::now};

pub(crate) const BROWSER: &str = "browser";
pub(super) const TOKEN: &str = "token";
pub(super) const RESET: &str = "reset";
/// By this an API token is told from other bearer tokens, and found where it has leaked.
pub(super) const TOKEN_PREFIX: &str = "assize_";

const DAY_MILLISECONDS: i64 = 86_400_000;
/// The longest that browsers keep a cookie. The server ends an idle session before that.
const COOKIE_SECONDS: u32 = 400 * 86_400;
/// A use is noted no more often than this, so that reading seldom writes.
const TOUCH_MILLISECONDS: i64 = 3_600_000;

/// What a browser keeps in order to stay signed in.
pub struct Session {
    /// The secret.
    pub token: String,
    /// How long the browser should keep it.
    pub seconds: u32,
}

/// The session or API token with which a request came.
#[derive(Debug, Clone)]
pub struct SignIn {
    pub(super) id: String,
    pub(super) is_token: bool,
}

/// Who the caller is, and the ways to sign in.
#[derive(Debug, Serialize, ToSchema)]
pub struct Me {
    #[schema(required)]
    person: Option<Person>,
    has_password: bool,
    /// Their own name, if an admin has hidden it. They still sign in with it.
    #[schema(required)]
    hidden_name: Option<String>,
    #[schema(required)]
    ban_reason: Option<String>,
    /// Whether anybody may make an account with a password.
    sign_up: bool,
    /// The name of the OIDC provider.
    #[schema(required)]
    provider: Option<String>,
}

/// Stores a sign-in under the hash of its secret.
pub(super) async fn add_sign_in(
    update: &mut Update,
    (person, kind, name): (&str, &str, &str),
    token: &str,
    expires_at: Option<i64>,
) -> Result<String> {
    let new = StoredSignIn {
        id: secret::fresh()?,
        person: person.into(),
        kind: kind.into(),
        name: name.into(),
        created_at: now(),
        used_at: now(),
        expires_at,
    };
    update.add_sign_in(&new, &sha256_hex(token)).await.map(|()| new.id)
}

/// Ends every way into an account but the password, and but for one browser.
pub(super) async fn end_all(update: &mut Update, person: &str, except: Option<&str>) -> Result<()> {
    for kind in [BROWSER, TOKEN, RESET] {
        update.end_sign_ins(person, kind, except).await?;
    }
    Ok(())
}

/// Ends the session of the caller's browser. A guest's is left to expire, by which the sweep finds them.
async fn leave(update: &mut Update, caller: &Caller) -> Result<()> {
    let (Some(person), Some(SignIn { id, is_token: false })) = (&caller.person, &caller.sign_in) else {
        return Ok(());
    };
    match load(update, &person.id).await?.map(|person| person.kind) {
        Some(PersonKind::Guest) => update.touch_sign_in(id, now(), Some(0)).await,
        _ => update.end_sign_in(&person.id, id).await.map(drop),
    }
}

/// Enough of a `User-Agent` for its owner to know the device by. Each list has the more special first.
fn device(agent: &str) -> String {
    let first = |known: &[(&str, &'static str)]| known.iter().find(|it| agent.contains(it.0)).map(|it| it.1);
    let browser = first(&[
        ("Edg", "Edge"),
        ("OPR/", "Opera"),
        ("Firefox/", "Firefox"),
        ("FxiOS/", "Firefox"),
        ("Chrome/", "Chrome"),
        ("CriOS/", "Chrome"),
        ("Safari/", "Safari"),
    ]);
    let system = first(&[
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("Android", "Android"),
        ("CrOS", "ChromeOS"),
        ("Windows", "Windows"),
        ("Mac OS", "macOS"),
        ("Linux", "Linux"),
    ]);
    browser.into_iter().chain(system).collect::<Vec<_>>().join(" · ")
}

impl Service {
    fn idle_until(&self) -> i64 {
        now() + i64::from(self.parts.accounts.idle_days.get()) * DAY_MILLISECONDS
    }

    /// Whether a bearer token claims to be a person's: an API token, or a JWT.
    pub fn is_personal_token(token: &str) -> bool {
        token.starts_with(TOKEN_PREFIX) || token.contains('.')
    }

    /// Fills in who the caller is. A cookie that has ended makes them a visitor, and a bad token is an error.
    pub async fn recognise(
        &self,
        caller: &mut Caller,
        token: Option<&str>,
        cookie: Option<&str>,
    ) -> Result<()> {
        let found = match (token, cookie) {
            (Some(token), _) if token.starts_with(TOKEN_PREFIX) => {
                let unknown = || Error::unauthorized("That API token is wrong, or was revoked.");
                Some(self.resume(TOKEN, token).await?.ok_or_else(unknown)?)
            }
            (Some(token), _) => {
                caller.person = Some(self.vouched_for(token).await?);
                return Ok(());
            }
            (None, Some(cookie)) if secret::is_well_formed(cookie) => self.resume(BROWSER, cookie).await?,
            (None, _) => None,
        };
        (caller.person, caller.sign_in) = found.unzip();
        Ok(())
    }

    async fn resume(&self, kind: &str, token: &str) -> Result<Option<(Person, SignIn)>> {
        let mut reader = self.parts.store.read().await?;
        let Some(found) = reader.sign_in(kind, &sha256_hex(token), now()).await? else { return Ok(None) };
        let person = load(&mut reader, &found.person).await?.filter(|it| it.kind != PersonKind::Deleted);
        drop(reader);
        if now() - found.used_at > TOUCH_MILLISECONDS {
            let touch = async {
                let mut update = self.parts.store.update().await?;
                update.touch_sign_in(&found.id, now(), found.expires_at.map(|_| self.idle_until())).await?;
                update.commit().await
            };
            // People can go on reading while the disk is full.
            touch.await.or_else(|error| if crate::is_disk_full(&error) { Ok(()) } else { Err(error) })?;
        }
        Ok(person.map(|person| (person, SignIn { id: found.id, is_token: kind == TOKEN })))
    }

    /// Signs the caller's browser in as a person who is not banned. What they did as a guest goes with them.
    pub(crate) async fn open_session(
        &self,
        update: &mut Update,
        caller: &Caller,
        person: &str,
    ) -> Result<Session> {
        if standing(update, person).await?.person.banned_at.is_some() {
            return Err(crate::caller::banned());
        }
        self.open_session_even_if_banned(update, caller, person).await.map(|(_, session)| session)
    }

    /// A banned member still has a right to their data.
    pub(super) async fn open_session_even_if_banned(
        &self,
        update: &mut Update,
        caller: &Caller,
        id: &str,
    ) -> Result<(Person, Session)> {
        let person = person_of(standing(update, id).await?.person);
        if let Some(guest) = guest_of(update, caller).await?.filter(|guest| guest != id && !person.is_banned)
        {
            hooks::before_merge(update, &guest, id).await?;
            update.merge_person(&guest, id, now()).await?;
            hooks::after_merge(update, id).await?;
        }
        leave(update, caller).await?;
        let token = secret::fresh()?;
        add_sign_in(update, (id, BROWSER, &device(&caller.agent)), &token, Some(self.idle_until())).await?;
        Ok((person, Session { token, seconds: COOKIE_SECONDS }))
    }

    /// Makes the caller a guest, unless they are somebody already.
    pub async fn become_guest(&self, caller: &Caller) -> Result<(Person, Option<Session>)> {
        if let Some(person) = &caller.person {
            return Ok((person.clone(), None));
        }
        let most = self.parts.accounts.new_per_address.get();
        self.throttle("new guests from this address", &caller.address, most, HOUR).await?;
        let mut update = self.parts.store.update().await?;
        let person = add_person(&mut update, PersonKind::Guest, None).await?;
        let session = self.open_session(&mut update, caller, &person.id).await?;
        update.commit().await.map(|()| (person, Some(session)))
    }

    /// Ends the caller's session. A guest cannot come back, so the next sweep deletes them.
    pub async fn sign_out(&self, caller: &Caller) -> Result<()> {
        if caller.sign_in.is_none() {
            return Ok(());
        }
        let mut update = self.parts.store.update().await?;
        leave(&mut update, caller).await?;
        update.commit().await
    }

    /// Who the caller is, and the ways to sign in.
    pub async fn me(&self, caller: &Caller) -> Result<Me> {
        let (mut standing, mut account) = (None, None);
        if let Some(person) = &caller.person {
            let mut reader = self.parts.store.read().await?;
            standing = reader.moderated_person(&person.id).await?;
            account = reader.account(&person.id).await?;
        }
        let (hidden_name, ban_reason) =
            standing.map(|it| (it.hidden_name, it.ban_reason)).unwrap_or_default();
        Ok(Me {
            person: caller.person.clone(),
            has_password: account.is_some_and(|account| account.password_hash.is_some()),
            hidden_name,
            ban_reason,
            sign_up: self.parts.accounts.sign_up,
            provider: self.accounts.provider.as_ref().map(|provider| provider.name().to_owned()),
        })
    }

    /// Forgets the throttles and sign-ins that have ended, and the guests whom nobody can be again.
    pub(crate) async fn sweep_accounts(&self) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        update.forget_tries(now()).await?;
        for StoredSignIn { id, person, .. } in update.expired_sign_ins(now()).await? {
            update.end_sign_in(&person, &id).await?;
            let is_guest = load(&mut update, &person).await?.is_some_and(|it| it.kind == PersonKind::Guest);
            // A report that they published stays, as a visitor's does.
            if is_guest && update.reports_of(&person).await?.is_empty() {
                erase(&mut update, &person).await?;
            }
        }
        update.commit().await
    }
}

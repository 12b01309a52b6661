//! Joining a class, coming back to it, and leaving it. A name proves nothing: only a code lets anybody in.

use assize_community::{PersonKind, classes::ClassCode};
use assize_record::{Error, Result, sha256_hex};
use assize_store::{Reader, Update, classes::StoredPupil};
use assize_text::fold;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{attended, fresh_code, taught};
use crate::{
    Caller, Service,
    accounts::{self, Limit, Session},
    secret,
    state::{in_seconds, now, time},
};

const MOST_PUPILS: usize = 200;
const RETURN_SECONDS: u32 = 15 * 60;
/// How many wrong codes one browser may try in a window.
const MOST_MISSES: u32 = 10;
/// A whole school may share an address.
const MOST_MISSES_OF_ADDRESS: u32 = 300;
const MISS_WINDOW_SECONDS: u32 = 300;

/// Somebody who wants to join a class.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassJoining {
    /// The class's join code.
    code: String,
    /// What the teacher will see them as.
    name: String,
}

/// A pupil who has lost their sign-in.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassRejoining {
    /// The return code that the teacher gave them.
    code: String,
}

/// A place in a class.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClassJoined {
    class_id: String,
    pupil_id: String,
    /// Their name there. Somebody who had joined already keeps theirs.
    name: String,
}

/// What the teacher changes of a pupil.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PupilChange {
    name: String,
}

/// A code that signs one pupil in, once.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReturnCode {
    code: String,
    expires_at: Timestamp,
}

impl From<StoredPupil> for ClassJoined {
    fn from(pupil: StoredPupil) -> Self {
        Self { class_id: pupil.class, pupil_id: pupil.person, name: pupil.name }
    }
}

pub(super) async fn by_name(reader: &mut Reader, class: &str) -> Result<Vec<StoredPupil>> {
    let mut register = reader.pupils(class).await?;
    register.sort_by_cached_key(|pupil| fold(&pupil.name));
    Ok(register)
}

async fn is_pupil_only(reader: &mut Reader, person: &str) -> Result<bool> {
    Ok(accounts::load(reader, person).await?.is_some_and(|person| person.kind == PersonKind::Pupil))
}

/// Deletes somebody who was there only for a class, once they are in none.
pub(super) async fn release(update: &mut Update, person: &str) -> Result<()> {
    if is_pupil_only(update, person).await? && update.classes_of(person).await?.is_empty() {
        accounts::erase(update, person).await?;
    }
    Ok(())
}

async fn enrolled(reader: &mut Reader, class: &str, person: &str) -> Result<StoredPupil> {
    let found = if secret::is_well_formed(person) { reader.pupil(class, person).await? } else { None };
    found.ok_or_else(|| Error::not_found("There is no such pupil in this class."))
}

/// The name, unless it could be taken for that of one of the `others`.
fn free_name(typed: &str, others: &[StoredPupil]) -> Result<String> {
    let name = accounts::clean_name(typed)?;
    let key = assize_identity::name::key(&name);
    if others.iter().any(|other| assize_identity::name::key(&other.name) == key) {
        let message = "Somebody in this class has that name. Add an initial, or if it is the same person, ask the \
                       teacher for a return code.";
        return Err(Error::conflict(message));
    }
    Ok(name)
}

/// Gives what a code `opened`. Only wrong codes count, so any number of pupils can join from one address.
/// Past the limit a right code is refused like a wrong one.
async fn try_code<T>(
    mut update: Update,
    caller: &Caller,
    browser: Option<&str>,
    opened: Option<T>,
    refusal: &str,
) -> Result<(Update, T)> {
    let client = format!("{} {}", caller.address, browser.unwrap_or_default());
    let limits = [(&client, MOST_MISSES), (&caller.address, MOST_MISSES_OF_ADDRESS)]
        .map(|(who, most)| Limit::new("wrong codes", who, most, MISS_WINDOW_SECONDS));
    for limit in &limits {
        limit.count(&mut update).await?;
    }
    let Some(opened) = opened else {
        update.commit().await?;
        return Err(Error::not_found(refusal));
    };
    for limit in &limits {
        limit.forgive(&mut update).await?;
    }
    Ok((update, opened))
}

impl Service {
    /// Puts the caller in a class. Somebody who is not signed in gets a session, and a guest becomes a pupil.
    pub async fn join_class(
        &self,
        caller: &Caller,
        browser: Option<&str>,
        request: ClassJoining,
    ) -> Result<(ClassJoined, Option<Session>)> {
        let known = caller.person.as_ref().map(|_| caller.player()).transpose()?;
        let (code, mut update) = (ClassCode::read(&request.code)?, self.parts.store.update().await?);
        let class = update.class_by_code(&code.to_string()).await?;
        let refusal = "No class has that code. Check it with your teacher, who may have renewed it.";
        let (mut update, class) = try_code(update, caller, browser, class, refusal).await?;

        let register = update.pupils(&class.id).await?;
        if let Some(known) = known {
            if known.id == class.teacher {
                return Err(Error::validation(
                    "You teach this class. To try it as a pupil, use a private window.",
                ));
            }
            if let Some(place) = register.iter().find(|pupil| pupil.person == known.id) {
                return Ok((place.clone().into(), None));
            }
        }
        if !class.is_open {
            return Err(Error::forbidden("This class takes no new pupils. Its teacher can open it."));
        } else if register.len() >= MOST_PUPILS {
            return Err(Error::forbidden(format!("This class is full: it has {MOST_PUPILS} pupils.")));
        }
        let name = free_name(&request.name, &register)?;
        let (person, session) = match known.filter(|known| known.kind != PersonKind::Guest) {
            Some(known) => (known.id.clone(), None),
            None => {
                let person = accounts::add_person(&mut update, PersonKind::Pupil, None).await?.id;
                let session = self.open_session(&mut update, caller, &person).await?;
                (person, Some(session))
            }
        };
        let pupil = StoredPupil { class: class.id, person, name, joined_at: now() };
        update.put_pupil(&pupil).await?;
        update.commit().await.map(|()| (pupil.into(), session))
    }

    /// Signs a pupil in with a return code, and signs out whatever browser they had before.
    pub async fn rejoin_class(
        &self,
        caller: &Caller,
        browser: Option<&str>,
        request: ClassRejoining,
    ) -> Result<(ClassJoined, Session)> {
        let (code, mut update) = (ClassCode::read(&request.code)?, self.parts.store.update().await?);
        let pupil = match update.take_return_code(&sha256_hex(&code.to_string()), now()).await? {
            // They may have signed up since, and an account is not the teacher's to open.
            Some(pupil) if is_pupil_only(&mut update, &pupil.person).await? => Some(pupil),
            _ => None,
        };
        let refusal = "That return code is wrong, used or too old. Ask your teacher for a new one.";
        let (mut update, pupil) = try_code(update, caller, browser, pupil, refusal).await?;
        update.end_sign_ins(&pupil.person, accounts::BROWSER, None).await?;
        let session = self.open_session(&mut update, caller, &pupil.person).await?;
        update.commit().await.map(|()| (pupil.into(), session))
    }

    /// Makes a return code, in place of the pupil's last.
    pub async fn make_return_code(&self, caller: &Caller, class: &str, pupil: &str) -> Result<ReturnCode> {
        let mut update = self.parts.store.update().await?;
        taught(&mut update, caller, class).await?;
        let pupil = enrolled(&mut update, class, pupil).await?;
        if !is_pupil_only(&mut update, &pupil.person).await? {
            return Err(Error::conflict("This pupil has an account, and comes back by signing in."));
        }
        let (code, until) = (fresh_code()?.to_string(), in_seconds(RETURN_SECONDS));
        update.put_return_code(&pupil, &sha256_hex(&code), until).await?;
        update.commit().await.map(|()| ReturnCode { code, expires_at: time(until) })
    }

    /// Changes a pupil's name in this class.
    pub async fn rename_pupil(
        &self,
        caller: &Caller,
        class: &str,
        pupil: &str,
        change: PupilChange,
    ) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        taught(&mut update, caller, class).await?;
        let pupil = enrolled(&mut update, class, pupil).await?;
        let mut others = update.pupils(class).await?;
        others.retain(|other| other.person != pupil.person);
        update.put_pupil(&StoredPupil { name: free_name(&change.name, &others)?, ..pupil }).await?;
        update.commit().await
    }

    /// Takes a pupil out of a class, for its teacher or for themselves.
    pub async fn remove_pupil(&self, caller: &Caller, class: &str, pupil: &str) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        if attended(&mut update, caller, class).await?.1.is_none_or(|own| own.person != pupil) {
            taught(&mut update, caller, class).await?;
        }
        let pupil = enrolled(&mut update, class, pupil).await?;
        update.delete_pupil(class, &pupil.person).await?;
        release(&mut update, &pupil.person).await?;
        update.commit().await
    }
}

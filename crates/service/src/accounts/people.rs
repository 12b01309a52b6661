//! Making, naming, banning and erasing people. Each step is part of the caller's update.

use assize_community::{Person, PersonKind};
use assize_identity::name;
pub(crate) use assize_identity::name::clean as clean_name;
use assize_record::{Error, Result};
use assize_store::{
    Reader, StoredPerson, Update,
    accounts::{StoredAccount, StoredStanding},
};

use super::hooks;
use crate::{
    Caller, secret,
    state::{now, time},
};

pub(crate) fn person_of(stored: StoredPerson) -> Person {
    Person {
        kind: stored.kind.parse().unwrap_or(PersonKind::Deleted),
        roles: stored.roles.split(',').filter_map(|role| role.parse().ok()).collect(),
        since: time(stored.since),
        is_banned: stored.banned_at.is_some(),
        id: stored.id,
        name: stored.name,
    }
}

pub(crate) async fn load(reader: &mut Reader, id: &str) -> Result<Option<Person>> {
    Ok(reader.person(id).await?.map(person_of))
}

/// Somebody who was not deleted.
pub(super) async fn standing(reader: &mut Reader, id: &str) -> Result<StoredStanding> {
    let found = if secret::is_well_formed(id) { reader.moderated_person(id).await? } else { None };
    found
        .filter(|found| found.person.kind != PersonKind::Deleted.as_str())
        .ok_or_else(|| Error::not_found("There is no such person."))
}

pub(super) async fn save(update: &mut Update, standing: &StoredStanding) -> Result<Person> {
    update.put_moderated_person(standing).await?;
    let person = person_of(standing.person.clone());
    hooks::after_change(update, &person).await?;
    Ok(person)
}

pub(crate) async fn add_person(update: &mut Update, kind: PersonKind, name: Option<&str>) -> Result<Person> {
    let person = StoredPerson {
        id: secret::fresh()?,
        name: name.map(str::to_owned),
        kind: kind.to_string(),
        since: now(),
        ..StoredPerson::default()
    };
    update.put_person(&person).await.map(|()| person_of(person))
}

/// The caller's id if they are a guest, as the update sees them: another request may have signed them up.
pub(super) async fn guest_of(update: &mut Update, caller: &Caller) -> Result<Option<String>> {
    let Some(known) = &caller.person else { return Ok(None) };
    let person = load(update, &known.id).await?;
    Ok(person.filter(|it| it.kind == PersonKind::Guest && !it.is_banned).map(|it| it.id))
}

/// Refuses a name that could be taken for somebody else's.
pub(super) async fn require_free(reader: &mut Reader, name: &str, own: Option<&str>) -> Result<()> {
    match reader.account_named(name, &name::key(name)).await? {
        Some(other) if Some(other.person.as_str()) != own => {
            Err(Error::conflict("That name is taken, or looks too much like one that is. Choose another."))
        }
        _ => Ok(()),
    }
}

/// Makes a member with a clean name. A guest becomes that member, and so keeps all that they have.
pub(super) async fn enrol(
    update: &mut Update,
    caller: &Caller,
    name: &str,
    password_hash: Option<String>,
) -> Result<Person> {
    caller.require_unbanned()?;
    require_free(update, name, None).await?;
    let id = guest_of(update, caller).await?.map_or_else(secret::fresh, Ok)?;
    let account =
        StoredAccount { person: id.clone(), name: name.into(), name_key: name::key(name), password_hash };
    update.put_account(&account).await?;
    let person = StoredPerson {
        id,
        name: Some(account.name),
        kind: PersonKind::Member.to_string(),
        since: now(),
        ..StoredPerson::default()
    };
    save(update, &StoredStanding { person, hidden_name: None, ban_reason: None }).await
}

/// Makes a member with no password, under a free name as near to the wanted one as can be.
pub(crate) async fn add_member(update: &mut Update, caller: &Caller, wanted_name: &str) -> Result<Person> {
    // A name is public, and some providers give an email address as one.
    let wanted = wanted_name.split('@').next().unwrap_or_default();
    let stem = clean_name(&wanted.chars().take(name::MAX_CHARS - 7).collect::<String>()).ok();
    let mut name = stem.clone().map_or_else(|| numbered(NEUTRAL), Ok)?;
    while update.account_named(&name, &name::key(&name)).await?.is_some() {
        name = numbered(stem.as_deref().unwrap_or(NEUTRAL))?;
    }
    enrol(update, caller, &name, None).await
}

pub(super) const NEUTRAL: &str = "Player";

pub(super) fn numbered(stem: &str) -> Result<String> {
    let number = secret::fresh()?.bytes().fold(0, |sum, byte| (sum * 131 + u32::from(byte)) % 900_000);
    Ok(format!("{stem} {}", number + 100_000))
}

/// Stops somebody from taking part. They can still export and delete their data.
pub(crate) async fn ban(update: &mut Update, person: &str, reason: &str) -> Result<()> {
    let Some(mut standing) = update.moderated_person(person).await? else { return Ok(()) };
    if standing.person.banned_at.is_none() {
        standing.person.banned_at = Some(now());
        standing.ban_reason = Some(reason.to_owned()).filter(|reason| !reason.is_empty());
        save(update, &standing).await?;
    }
    Ok(())
}

/// Deletes all that is a person's own.
pub(crate) async fn erase(update: &mut Update, person: &str) -> Result<()> {
    hooks::before_erasure(update, person).await?;
    let identities = update.identities(person).await?;
    update.erase_person(person, now()).await?;
    let Some(left) = load(update, person).await? else { return Ok(()) };
    // Deleting an account must not lift its ban.
    for (issuer, subject_hash) in identities.iter().filter(|_| left.is_banned) {
        update.add_identity(issuer, subject_hash, person).await?;
    }
    hooks::after_change(update, &left).await
}

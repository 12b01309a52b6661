//! Classes: a teacher's pupils, the sets that they are given, and the trials that they hear together.
//!
//! A class is no more there for an outsider than one that never was. A pupil is never shown another's name or calls.

mod calls;
mod classroom;
mod groups;
mod pupils;
mod replay;
mod results;
mod tables;
mod trials;

use assize_community::{Role, classes::ClassCode, sets::SetKind};
use assize_record::{Error, ErrorCode, Language, Result};
use assize_store::{
    Reader,
    classes::{StoredClass, StoredPupil},
};

pub use self::{
    calls::{ClassCallRequest, ClassTrialNow},
    groups::{ClassChange, ClassList, ClassRequest, ClassView},
    pupils::{ClassJoined, ClassJoining, ClassRejoining, PupilChange, ReturnCode},
    results::ClassResults,
    tables::ClassTable,
    trials::{ClassTrialChange, ClassTrialRequest},
};
pub(crate) use self::{groups::dissolve_classes_of, trials::is_hearing};
use crate::{
    Caller, secret,
    sets::{self, OpenSet},
};

fn no_such_class() -> Error {
    Error::not_found("There is no such class, or you are no longer in it.")
}

/// The caller's class, and their place in it unless they teach it.
async fn attended(
    reader: &mut Reader,
    caller: &Caller,
    id: &str,
) -> Result<(StoredClass, Option<StoredPupil>)> {
    let person = caller.player()?;
    let class = if secret::is_well_formed(id) { reader.class(id).await? } else { None };
    let class = class.ok_or_else(no_such_class)?;
    if class.teacher == person.id {
        return caller.acting_as(Role::Teacher).map(|_| (class, None));
    }
    let pupil = reader.pupil(id, &person.id).await?.ok_or_else(no_such_class)?;
    Ok((class, Some(pupil)))
}

/// A class that the caller teaches.
async fn taught(reader: &mut Reader, caller: &Caller, id: &str) -> Result<StoredClass> {
    match attended(reader, caller, id).await? {
        (class, None) => Ok(class),
        _ => Err(Error::forbidden("Only the class's teacher can do that.")),
    }
}

fn fresh_code() -> Result<ClassCode> {
    secret::random().map(|bytes| ClassCode::of(u64::from_le_bytes(bytes)))
}

/// Refuses one more of what a class or a teacher has `count` of.
fn room_for(count: usize, most: usize, what: &str) -> Result<()> {
    let full = || Error::conflict(format!("There is room for no more than {most} {what}."));
    (count < most).then_some(()).ok_or_else(full)
}

/// A set that a class can be given. Community cases come and go, and a friend challenge has its own players.
async fn teachable(reader: &mut Reader, id: &str, language: Language) -> Result<OpenSet> {
    let set = sets::open_set(reader, id, language).await?;
    match set.kind {
        SetKind::Friend | SetKind::Community => {
            Err(Error::validation("A class can be given a weekly set, a themed one or a teacher's own."))
        }
        _ => Ok(set),
    }
}

/// A set that a class was given, unless it has been deleted since.
async fn given(reader: &mut Reader, id: &str, language: Language) -> Result<Option<OpenSet>> {
    match sets::open_set(reader, id, language).await {
        Err(error) if error.code == ErrorCode::NotFound => Ok(None),
        found => found.map(Some),
    }
}

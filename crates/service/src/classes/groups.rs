//! Making, showing, changing and deleting a class, and giving it sets.

use assize_community::{PersonKind, Role};
use assize_record::{Language, Result};
use assize_store::{Update, classes::StoredClass};
use futures::future::BoxFuture;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{attended, fresh_code, given, pupils, room_for, taught, teachable};
use crate::{
    Caller, Service, accounts, secret, sets,
    state::{now, time},
};

const MOST_CLASSES: usize = 100;
const MOST_SETS: usize = 60;

/// A new class.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassRequest {
    name: String,
}

/// What the teacher changes of a class.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassChange {
    name: Option<String>,
    /// Whether its code lets new pupils in.
    is_open: Option<bool>,
}

/// The classes that somebody teaches or has joined, newest first.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClassList {
    classes: Vec<ClassSummary>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ClassSummary {
    id: String,
    name: String,
    is_teacher: bool,
    /// How many pupils it has.
    pupils: i64,
}

/// A class as its teacher or one of its pupils sees it.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClassView {
    id: String,
    name: String,
    /// The caller's name in it, if they are a pupil.
    #[schema(required)]
    own_name: Option<String>,
    /// What only its teacher sees.
    #[schema(required)]
    register: Option<ClassRegister>,
    sets: Vec<ClassSet>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ClassRegister {
    /// The join code.
    code: String,
    /// A link with the code in it. There is none where only a loopback address is known.
    #[schema(required)]
    join_url: Option<String>,
    /// Whether the code lets new pupils in.
    is_open: bool,
    /// By name.
    pupils: Vec<ClassPupil>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ClassPupil {
    id: String,
    name: String,
    joined_at: Timestamp,
    /// Whether they sign in for themselves, and so get no return code.
    has_account: bool,
}

/// An assigned set.
#[derive(Debug, Serialize, ToSchema)]
struct ClassSet {
    id: String,
    /// There is none if its curator has withdrawn it.
    #[schema(required)]
    title: Option<String>,
    cases: usize,
    /// How many of its cases the caller has played.
    played: usize,
}

fn join_url(caller: &Caller, class: &StoredClass) -> Option<String> {
    caller.site.as_ref().map(|site| format!("{site}/join/{}", class.code))
}

async fn unused_code(update: &mut Update) -> Result<String> {
    loop {
        let code = fresh_code()?.to_string();
        if update.class_by_code(&code).await?.is_none() {
            return Ok(code);
        }
    }
}

async fn dissolve(update: &mut Update, class: &str) -> Result<()> {
    let register = update.pupils(class).await?;
    update.delete_class(class).await?;
    for pupil in register {
        pupils::release(update, &pupil.person).await?;
    }
    Ok(())
}

/// Deletes the classes of a teacher whose own data is being deleted. It is boxed since erasing a pupil comes back here.
pub(crate) fn dissolve_classes_of<'a>(update: &'a mut Update, person: &'a str) -> BoxFuture<'a, Result<()>> {
    Box::pin(async move {
        for class in update.classes_of(person).await? {
            if class.teacher == person {
                dissolve(update, &class.id).await?;
            }
        }
        Ok(())
    })
}

impl Service {
    /// The caller's classes.
    pub async fn classes(&self, caller: &Caller) -> Result<ClassList> {
        let (person, mut reader) = (caller.player()?, self.parts.store.read().await?);
        let mut classes = Vec::new();
        for StoredClass { id, name, teacher, .. } in reader.classes_of(&person.id).await? {
            let pupils = reader.count_pupils(&id).await?;
            classes.push(ClassSummary { id, name, is_teacher: teacher == person.id, pupils });
        }
        Ok(ClassList { classes })
    }

    /// Makes a class, which is open to pupils.
    pub async fn make_class(&self, caller: &Caller, request: ClassRequest) -> Result<ClassView> {
        let (teacher, name) =
            (caller.acting_as(Role::Teacher)?.id.clone(), accounts::clean_name(&request.name)?);
        let mut update = self.parts.store.update().await?;
        room_for(update.classes_of(&teacher).await?.len(), MOST_CLASSES, "classes")?;
        let (id, code) = (secret::fresh()?, unused_code(&mut update).await?);
        let class = StoredClass { id, teacher, name, code, is_open: true, created_at: now() };
        update.put_class(&class).await?;
        update.commit().await?;
        self.class(caller, &class.id, Language::EN).await
    }

    /// A class, with its sets' titles in this language.
    pub async fn class(&self, caller: &Caller, id: &str, language: Language) -> Result<ClassView> {
        let (person, mut reader) = (caller.player()?, self.parts.store.read().await?);
        let (class, own) = attended(&mut reader, caller, id).await?;
        let mut register = None;
        if own.is_none() {
            let mut pupils = Vec::new();
            for pupil in pupils::by_name(&mut reader, id).await? {
                let known = accounts::load(&mut reader, &pupil.person).await?;
                let has_account = known.is_some_and(|known| known.kind == PersonKind::Member);
                pupils.push(ClassPupil {
                    id: pupil.person,
                    name: pupil.name,
                    joined_at: time(pupil.joined_at),
                    has_account,
                });
            }
            let (join_url, is_open) = (join_url(caller, &class), class.is_open);
            register = Some(ClassRegister { code: class.code, join_url, is_open, pupils });
        }
        let assigned = reader.class_sets(id).await?;

        let mut sets = Vec::new();
        for id in assigned {
            let set = given(&mut reader, &id, language).await?;
            let mut plays = Vec::new();
            if let Some(set) = &set {
                plays = sets::results(&mut reader, &person.id, set).await?;
            }
            let played = plays.iter().flatten().filter(|play| play.prediction.is_some()).count();
            sets.push(ClassSet { id, title: set.map(|set| set.title), cases: plays.len(), played });
        }
        Ok(ClassView { id: class.id, name: class.name, own_name: own.map(|own| own.name), register, sets })
    }

    /// The link that a class's QR code holds, if any is known that leads beyond this machine.
    pub async fn class_link(&self, caller: &Caller, id: &str) -> Result<Option<String>> {
        Ok(join_url(caller, &taught(&mut self.parts.store.read().await?, caller, id).await?))
    }

    /// Renames a class, or opens or closes it to new pupils.
    pub async fn change_class(&self, caller: &Caller, id: &str, change: ClassChange) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        let mut class = taught(&mut update, caller, id).await?;
        if let Some(name) = change.name {
            class.name = accounts::clean_name(&name)?;
        }
        class.is_open = change.is_open.unwrap_or(class.is_open);
        update.put_class(&class).await?;
        update.commit().await
    }

    /// Replaces the join code. Those who have joined stay.
    pub async fn renew_class_code(&self, caller: &Caller, id: &str) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        let class = taught(&mut update, caller, id).await?;
        let code = unused_code(&mut update).await?;
        update.put_class(&StoredClass { code, ..class }).await?;
        update.commit().await
    }

    /// Deletes a class, and every pupil who has neither an account nor another class.
    pub async fn delete_class(&self, caller: &Caller, id: &str) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        taught(&mut update, caller, id).await?;
        dissolve(&mut update, id).await?;
        update.commit().await
    }

    /// Gives a class a set to play.
    pub async fn assign_set(&self, caller: &Caller, id: &str, set: &str) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        taught(&mut update, caller, id).await?;
        let set = teachable(&mut update, set, Language::EN).await?;
        let others = update.class_sets(id).await?.into_iter().filter(|other| *other != set.id);
        room_for(others.count(), MOST_SETS, "sets in a class")?;
        update.assign_set(id, &set.id, now()).await?;
        update.commit().await
    }

    /// Takes a set back. What pupils played of it stays theirs.
    pub async fn unassign_set(&self, caller: &Caller, id: &str, set: &str) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        taught(&mut update, caller, id).await?;
        if update.class_sets(id).await?.iter().any(|assigned| assigned == set) {
            update.unassign_set(id, set).await?;
        }
        update.commit().await
    }
}

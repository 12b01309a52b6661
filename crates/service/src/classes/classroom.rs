//! A server that is one classroom's: what it turns off, and the teacher whom its private link signs in.

use assize_community::Role;
use assize_record::{Error, Result};
use assize_store::StoredPerson;

use crate::{
    Caller, Service,
    accounts::{self, Session},
};

/// The secret that names the person whom a classroom's private link signs in.
const TEACHER: &str = "teacher";

impl Service {
    /// Refuses everybody, the operator too, what a classroom does not have.
    pub fn outside_classroom(&self, what: &str) -> Result<()> {
        match self.parts.settings.classroom {
            true => Err(Error::forbidden(format!("{what} is turned off in a classroom."))),
            false => Ok(()),
        }
    }

    /// Whether this server is a classroom's.
    pub fn is_classroom(&self) -> bool {
        self.parts.settings.classroom
    }

    /// Signs the operator in as the classroom's teacher, unless they have signed in as another.
    pub async fn seat_teacher(&self, caller: &Caller) -> Result<Option<Session>> {
        if caller.acting_as(Role::Teacher).is_ok() {
            return Ok(None);
        }
        let mut update = self.parts.store.update().await?;
        let known = update.kept_secret(TEACHER).await?.unwrap_or_default();
        let teacher = match update.person(&known).await?.filter(|known| known.kind == "member") {
            Some(known) => known,
            None => {
                let id = accounts::add_member(&mut update, &Caller::default(), "Teacher").await?.id;
                update.keep_secret(TEACHER, &id).await?;
                update.person(&id).await?.unwrap_or_default()
            }
        };
        if !accounts::person_of(teacher.clone()).is(Role::Teacher) {
            let roles =
                teacher.roles.split(',').filter(|role| !role.is_empty()).chain([Role::Teacher.as_str()]);
            update
                .put_person(&StoredPerson { roles: roles.collect::<Vec<_>>().join(","), ..teacher.clone() })
                .await?;
        }
        let session = self.open_session(&mut update, caller, &teacher.id).await?;
        update.commit().await.map(|()| Some(session))
    }

    /// Signs out every browser that the private link signed in as the teacher.
    pub async fn unseat_teacher(&self) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        if let Some(teacher) = update.kept_secret(TEACHER).await? {
            update.end_sign_ins(&teacher, accounts::BROWSER, None).await?;
        }
        update.commit().await
    }
}

//! What other areas do when a person changes, beyond what the store's list of personal columns does.
//! Each runs inside the update that makes the change, and an error undoes it.

use assize_community::Person;
use assize_record::Result;
use assize_store::Update;

/// Before a guest's rows move to an account.
pub(super) async fn before_merge(update: &mut Update, guest: &str, into: &str) -> Result<()> {
    crate::game::before_merge(update, guest, into).await?;
    crate::sets::forfeit_reputation(update, guest).await?;
    Ok(())
}

/// After a guest's rows have moved to an account.
pub(super) async fn after_merge(update: &mut Update, into: &str) -> Result<()> {
    crate::game::restate(update, into).await?;
    Ok(())
}

/// Before a person's rows are deleted.
pub(super) async fn before_erasure(update: &mut Update, person: &str) -> Result<()> {
    update.put_standings(person, &[]).await?;
    crate::sets::erase_sets(update, person).await?;
    crate::stakes::erase(update, person).await?;
    crate::classes::dissolve_classes_of(update, person).await?;
    update.release_wallet(person, crate::state::now()).await?;
    Ok(())
}

/// After a person has signed up, been banned or let back, or been deleted.
pub(super) async fn after_change(update: &mut Update, person: &Person) -> Result<()> {
    crate::game::restate(update, &person.id).await?;
    Ok(())
}

//! The one way in which money moves.

use assize_community::{
    PersonKind,
    stakes::{Currency, Holder, LedgerReason, Settings, Transfer},
};
use assize_record::Result;
use assize_store::{
    Reader, Update,
    stakes::{Posted, StoredTransfer},
};

use super::Desk;
use crate::state;

/// What an account holds, in minor units.
pub async fn balance(reader: &mut Reader, currency: Currency, holder: &Holder) -> Result<i64> {
    reader.ledger_balance(currency.as_str(), &holder.to_string()).await
}

/// Whether money moved: it does not if the key was posted before, or the amount is 0. An overdraft is refused.
pub async fn post(update: &mut Update, transfer: &Transfer, now: i64) -> Result<bool> {
    if transfer.amount == 0 {
        return Ok(false);
    }
    let stored = StoredTransfer {
        key: transfer.key.clone(),
        currency: transfer.currency.to_string(),
        from: transfer.from.to_string(),
        to: transfer.to.to_string(),
        amount: transfer.amount,
        reason: transfer.reason.to_string(),
        subject: transfer.subject.clone(),
        at: now,
    };
    let posted = update.post_transfer(&stored).await?;
    if let Posted::Short(held) = posted {
        transfer.currency.covers(held, transfer.amount)?;
    }
    Ok(posted == Posted::Now)
}

/// Posts a part of a settlement. Play money that is owed to a deleted account leaves the game.
pub(super) async fn pay(update: &mut Update, transfer: &Transfer, now: i64) -> Result<()> {
    if post(update, transfer, now).await?
        && let Holder::Person(id) = &transfer.to
        && update.person(id).await?.is_some_and(|person| person.kind == PersonKind::Deleted.as_str())
    {
        close(update, id, &transfer.key, now).await?;
    }
    Ok(())
}

async fn close(update: &mut Update, person: &str, occasion: &str, now: i64) -> Result<()> {
    let holder = Holder::Person(person.into());
    let held = balance(update, Currency::Play, &holder).await?;
    let closure = Transfer::once("", LedgerReason::Closure, Currency::Play, (holder, Holder::Outside), held);
    post(update, &closure.numbered(occasion), now).await.map(drop)
}

/// Takes the play money of somebody who is being deleted out of the game. What they have at stake still settles.
pub async fn erase(update: &mut Update, person: &str) -> Result<()> {
    close(update, person, "deleted", state::now()).await
}

/// It is new money, and not the treasury's, so that making accounts cannot drain that.
fn grant_for(rules: &Settings, person: &str) -> Transfer {
    let (ends, amount) = ((Holder::Outside, Holder::Person(person.into())), rules.starting_balance);
    Transfer::once("", LedgerReason::Grant, Currency::Play, ends, Currency::Play.minor(amount))
}

/// Gives a member their first play money, unless they have had it.
pub(super) async fn grant(update: &mut Update, rules: &Settings, person: &str, now: i64) -> Result<()> {
    post(update, &grant_for(rules, person), now).await.map(drop)
}

/// What a member can stake. Their first play money counts even before it is posted.
pub(super) async fn means(
    reader: &mut Reader,
    rules: &Settings,
    person: &str,
    currency: Currency,
) -> Result<i64> {
    let grant = grant_for(rules, person);
    let is_owed = currency == Currency::Play && !reader.is_posted(&grant.key).await?;
    Ok(balance(reader, currency, &grant.to).await? + if is_owed { grant.amount } else { 0 })
}

impl Desk<'_> {
    /// Gives the treasury as much of `treasury_seed` as it has not had yet.
    pub(crate) async fn seed(&self) -> Result<()> {
        let (mut update, seed) = (self.store.update().await?, Currency::Play.minor(self.rules.treasury_seed));
        let (ends, owed) = ((Holder::Outside, Holder::Treasury), seed - update.ledger_seed().await?);
        let transfer = Transfer::once("", LedgerReason::Seed, Currency::Play, ends, owed.max(0));
        post(&mut update, &transfer.numbered(&seed.to_string()), self.now).await?;
        update.commit().await
    }
}

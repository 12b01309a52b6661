//! The treasury's money, and a person's own.

use assize_community::{
    Role,
    stakes::{ChallengeStatus, Currency, Holder, LedgerReason, Settings, Vault},
};
use assize_record::Result;
use assize_store::Reader;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Desk, Paging, ledger, milliseconds, named};
use crate::{Caller, state::time};

/// What pays challengers and voters.
#[derive(Debug, Serialize, ToSchema)]
pub struct Treasury {
    currency: Currency,
    balance: f64,
    /// What is set aside for open challenges.
    reserved: f64,
    available: f64,
    /// The part of that which new challenges may reserve, under the limit of losses.
    headroom: f64,
    challenges: ChallengeCounts,
    /// The stakes of lost challenges, less their voters' rewards.
    earned: f64,
    /// What won challenges and their voters cost, less the fees.
    paid: f64,
}

/// Challenges by how they ended for the challenger.
#[derive(Debug, Serialize, ToSchema)]
struct ChallengeCounts {
    open: i64,
    won: i64,
    lost: i64,
    refunded: i64,
}

/// The asker's money.
#[derive(Debug, Serialize, ToSchema)]
pub struct Balance {
    currency: Currency,
    /// What they can stake.
    balance: f64,
    in_bets: f64,
    in_challenges: f64,
}

/// A part of an account's entries, and the number of all.
#[derive(Debug, Serialize, ToSchema)]
pub struct LedgerPage {
    entries: Vec<LedgerEntry>,
    total: i64,
}

#[derive(Debug, Serialize, ToSchema)]
struct LedgerEntry {
    /// The number of its transfer.
    number: i64,
    at: Timestamp,
    reason: LedgerReason,
    /// Such as `challenge:ID` or `market:ID`. It may be empty.
    subject: String,
    /// Negative where money left the account.
    amount: f64,
    /// What the account held after it.
    balance: f64,
}

pub(super) async fn vault(
    reader: &mut Reader,
    rules: &Settings,
    currency: Currency,
    now: i64,
) -> Result<Vault> {
    let rows = reader.treasury(currency.as_str(), now - milliseconds(rules.loss_limit_seconds)).await?;
    Ok(Vault {
        available: ledger::balance(reader, currency, &Holder::Treasury).await?,
        reserved: rows.iter().map(|row| row.reserve).sum(),
        lost: -rows.iter().map(|row| row.recent_gain).sum::<i64>(),
    })
}

impl Desk<'_> {
    /// The treasury in one currency.
    pub async fn treasury(&self, currency: Currency) -> Result<Treasury> {
        use ChallengeStatus::{Disputed, Lost, Refunded, Voting, Won};
        let mut reader = self.store.read().await?;
        let held @ Vault { available, reserved, .. } =
            vault(&mut reader, self.rules, currency, self.now).await?;
        let rows = reader.treasury(currency.as_str(), self.now).await?;
        let of = |status: ChallengeStatus| {
            rows.iter().find(|row| row.status == status.as_str()).cloned().unwrap_or_default()
        };
        Ok(Treasury {
            currency,
            balance: currency.show(available + reserved),
            reserved: currency.show(reserved),
            available: currency.show(available),
            headroom: currency.show(self.rules.headroom(held, currency)),
            challenges: ChallengeCounts {
                open: of(Voting).count + of(Disputed).count,
                won: of(Won).count,
                lost: of(Lost).count,
                refunded: of(Refunded).count,
            },
            earned: currency.show(of(Lost).gain),
            paid: currency.show(-of(Won).gain),
        })
    }

    /// How the treasury's available money has moved, newest first.
    pub async fn treasury_history(&self, currency: Currency, paging: Paging) -> Result<LedgerPage> {
        self.entries(currency, Holder::Treasury, paging).await
    }

    /// How the caller's money has moved, newest first.
    pub async fn own_ledger(
        &self,
        caller: &Caller,
        currency: Currency,
        paging: Paging,
    ) -> Result<LedgerPage> {
        self.entries(currency, Holder::Person(caller.acting_as(Role::Member)?.id.clone()), paging).await
    }

    async fn entries(&self, currency: Currency, holder: Holder, paging: Paging) -> Result<LedgerPage> {
        let (account, mut reader) = (holder.to_string(), self.store.read().await?);
        let (stored, total) = reader.ledger_entries(currency.as_str(), &account, paging.window()?).await?;
        let entries = stored.into_iter().map(|entry| {
            Ok(LedgerEntry {
                number: entry.number,
                at: time(entry.at),
                reason: named(&entry.reason)?,
                subject: entry.subject,
                amount: currency.show(entry.amount),
                balance: currency.show(entry.balance),
            })
        });
        Ok(LedgerPage { entries: entries.collect::<Result<_>>()?, total })
    }

    /// The caller's money in one currency.
    pub async fn own_balance(&self, caller: &Caller, currency: Currency) -> Result<Balance> {
        let (person, mut reader) = (&caller.acting_as(Role::Member)?.id, self.store.read().await?);
        let in_bets = if currency == Currency::Play { reader.held_in_bets(person).await? } else { 0 };
        Ok(Balance {
            currency,
            balance: currency.show(ledger::means(&mut reader, self.rules, person, currency).await?),
            in_bets: currency.show(in_bets),
            in_challenges: currency.show(reader.held_in_challenges(person, currency.as_str()).await?),
        })
    }
}

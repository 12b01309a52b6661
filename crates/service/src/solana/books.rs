//! Opening the books, and what each final transaction does to them.

use assize_community::{
    solana::{Awaited, Disposal, Memo, Movement, ReturnReason, SolanaCluster, TransferOutcome, returnable},
    stakes::{Currency, Holder, LedgerReason, Transfer},
};
use assize_record::{Error, ErrorCode, Result};
use assize_store::{
    Reader, Update,
    solana::{StoredBooks, StoredSolStake, StoredTransfer},
};

use super::{Chain, payouts};
use crate::{Service, stakes, state};

/// Posts SOL that enters the ledger, or with a negative amount leaves it. False if the key was used before.
pub(super) async fn cross(update: &mut Update, key: &str, holder: Holder, lamports: i64) -> Result<bool> {
    let (from, to, reason) = match lamports > 0 {
        true => (Holder::Outside, holder, LedgerReason::Deposit),
        false => (holder, Holder::Outside, LedgerReason::Withdrawal),
    };
    let (key, currency, amount) = (format!("sol:{key}"), Currency::Sol, lamports.abs());
    let transfer = Transfer { key, currency, from, to, amount, reason, subject: String::new() };
    stakes::post(update, &transfer, state::now()).await
}

pub(super) async fn opened(reader: &mut Reader) -> Result<StoredBooks> {
    reader.sol_books().await?.ok_or_else(|| Error::internal("The books of SOL are not open."))
}

impl Service {
    /// Ties the database to one cluster, so that no debt in worthless SOL is ever paid in real SOL. Whatever the
    /// treasury held or did before is its opening balance.
    pub(super) async fn open_books(&self, chain: &Chain) -> Result<StoredBooks> {
        let (genesis, wanted) = (chain.genesis().await?, self.parts.solana.cluster);
        let found = SolanaCluster::of_genesis(&genesis);
        if found != wanted {
            return Err(Error::config(format!(
                "solana.cluster is {wanted}, but solana.rpc_url is a node of {found}"
            )));
        }
        if self.parts.store.read().await?.sol_books().await?.is_none() {
            let (fee_reserve, slot) = chain.balance().await?;
            let (genesis, treasury) = (genesis.clone(), chain.treasury().to_owned());
            let books = StoredBooks {
                genesis,
                treasury,
                opened_slot: slot,
                read_slot: slot,
                fee_reserve,
                halted_by: None,
            };
            let mut update = self.parts.store.update().await?;
            if update.sol_books().await?.is_none() {
                self.level(&mut update, books, "opening").await?;
                update.commit().await?;
            }
        }
        let books = opened(&mut self.parts.store.read().await?).await?;
        if (books.genesis.as_str(), books.treasury.as_str()) != (genesis.as_str(), chain.treasury()) {
            return Err(Error::config(format!(
                "this database keeps the books of {} on the cluster that began with {}; another needs a database of its own",
                books.treasury, books.genesis
            )));
        }
        Ok(books)
    }

    /// Stores the books, with the fee reserve brought as near its size as the treasury's free balance allows.
    pub(super) async fn level(
        &self,
        update: &mut Update,
        mut books: StoredBooks,
        occasion: &str,
    ) -> Result<()> {
        let free = stakes::balance(update, Currency::Sol, &Holder::Treasury).await?;
        let surplus = (books.fee_reserve - i64::from(self.parts.solana.fee_reserve_lamports)).max(-free);
        if surplus != 0 && cross(update, &format!("treasury:{occasion}"), Holder::Treasury, surplus).await? {
            books.fee_reserve -= surplus;
        }
        update.put_sol_books(&books).await
    }

    /// Books a transaction once. If its challenge is refused, that try is undone whole and the money goes back.
    pub(super) async fn book(&self, movement: &Movement) -> Result<()> {
        match self.try_booking(movement, None).await? {
            Some(refusal) => self.try_booking(movement, Some(refusal)).await.map(drop),
            None => Ok(()),
        }
    }

    async fn try_booking(&self, movement: &Movement, refusal: Option<Error>) -> Result<Option<Error>> {
        let Movement { signature, change, sender, .. } = movement;
        let mut update = self.parts.store.update().await?;
        if update.has_sol_transfer(signature).await? {
            return Ok(None);
        }
        let mut books = opened(&mut update).await?;
        let stake = match &movement.memo {
            Some(Memo::Stake(id)) => update.sol_stake(id).await?,
            _ => None,
        };
        let named = stake.as_ref().map(|stake| stake.id.clone());
        let (mut reason, mut unclaimed) = (None, *change);

        let outcome = if let Some(payout) = update.payout_signed_as(signature).await? {
            unclaimed += payouts::conclude(&mut update, payout, movement.failed).await?;
            TransferOutcome::Paid
        } else if *change <= 0 {
            // Only the key can lower the balance, so no stranger can halt the payouts.
            if *change < 0 && !movement.failed && matches!(movement.memo, Some(Memo::Payout(_))) {
                books.halted_by = Some(signature.clone());
            }
            if *change == 0 { TransferOutcome::NoEffect } else { TransferOutcome::Withdrawn }
        } else {
            let wallet = sender.as_deref().unwrap_or_default();
            let is_connected = update.wallet(wallet).await?.is_some();
            let disposal = movement.disposal(stake.as_ref().map(awaited), is_connected);
            if let Some(stake) = stake.filter(|_| disposal == Disposal::Stake) {
                let challenge = match &refusal {
                    Some(_) => None,
                    None => match self.open_staked(&mut update, &stake, signature).await {
                        Err(error) if error.code == ErrorCode::Storage => return Err(error),
                        Err(refusal) => return Ok(Some(refusal)),
                        Ok(challenge) => Some(challenge),
                    },
                };
                reason = refusal.is_some().then_some(ReturnReason::Refused);
                let (answered_at, refusal) = (Some(state::now()), refusal.map(|refusal| refusal.message));
                update
                    .put_sol_stake(&StoredSolStake {
                        request: None,
                        answered_at,
                        challenge,
                        refusal,
                        ..stake
                    })
                    .await?;
            }
            if let Disposal::Return(why) = disposal {
                reason = Some(why);
            }
            match (disposal, reason, returnable(*change)) {
                (Disposal::Fund, ..) => TransferOutcome::Funded,
                (_, None, _) => {
                    unclaimed = 0;
                    TransferOutcome::Staked
                }
                (_, Some(_), 0) => TransferOutcome::TooSmall,
                (_, Some(_), lamports) => {
                    payouts::owe(&mut update, wallet, lamports, Some(signature)).await?;
                    unclaimed -= lamports;
                    TransferOutcome::Returned
                }
            }
        };

        books.fee_reserve += unclaimed;
        self.level(&mut update, books, signature).await?;
        let transfer = StoredTransfer {
            signature: signature.clone(),
            wallet: sender.clone(),
            lamports: *change,
            outcome: outcome.to_string(),
            reason: reason.map(|reason| reason.to_string()),
            stake: named,
            at: state::now(),
        };
        update.add_sol_transfer(&transfer).await?;
        update.commit().await?;
        tracing::info!(signature, %outcome, "booked");
        Ok(None)
    }
}

fn awaited(stake: &StoredSolStake) -> Awaited<'_> {
    Awaited { wallet: &stake.wallet, lamports: stake.lamports, is_answered: stake.answered_at.is_some() }
}

//! Paying once. A payout has at most one transaction that can still run, and it is stored before it is sent.

use assize_community::{
    solana::{Memo, Tip, rest_after},
    stakes::{Currency, Holder},
};
use assize_record::{Error, Result};
use assize_store::{Update, solana::StoredPayout};

use super::{Chain, books};
use crate::{Service, secret, state};

const IN_A_ROUND: i64 = 20;
/// Blocks past a transaction's last, in which a node's index can catch up with them.
const MARGIN_BLOCKS: i64 = 150;

/// Notes a debt to a wallet, and gives its id.
pub(super) async fn owe(
    update: &mut Update,
    wallet: &str,
    lamports: i64,
    returned: Option<&str>,
) -> Result<String> {
    let payout = StoredPayout {
        id: secret::fresh()?,
        wallet: wallet.to_owned(),
        lamports,
        returned: returned.map(str::to_owned),
        created_at: state::now(),
        due_at: state::now(),
        ..StoredPayout::default()
    };
    update.add_payout(&payout).await.map(|()| payout.id)
}

/// The payout once its transaction is known never to pay.
fn unsigned(payout: &StoredPayout) -> StoredPayout {
    let due_at = state::now() + rest_after(payout.attempts);
    StoredPayout { signature: None, bytes: None, last_height: None, due_at, ..payout.clone() }
}

/// Notes that a payout's transaction is final, and gives what it paid.
pub(super) async fn conclude(update: &mut Update, payout: StoredPayout, failed: bool) -> Result<i64> {
    let next = match failed {
        true => StoredPayout { problem: Some("Its transaction failed.".into()), ..unsigned(&payout) },
        false => StoredPayout { paid_at: Some(state::now()), bytes: None, problem: None, ..payout.clone() },
    };
    update.advance_payout(&payout, &next).await?;
    Ok(if failed { 0 } else { payout.lamports })
}

impl Service {
    /// Call it only once the history has been read up to `tip`.
    pub(super) async fn pay(&self, chain: &Chain, tip: Tip) -> Result<()> {
        let halted_by = books::opened(&mut self.parts.store.read().await?).await?.halted_by;
        if let Some(signature) = halted_by.filter(|it| self.parts.solana.resume_after.as_ref() != Some(it)) {
            return Err(Error::config(format!(
                "payouts are halted, because the treasury made one that this database does not know: it is an old \
                 copy, or another install has the key. Check what is owed, then set solana.resume_after = \"{signature}\""
            )));
        }
        self.collect_debts().await?;
        let due = self.parts.store.read().await?.due_payouts(state::now(), IN_A_ROUND).await?;
        for payout in due {
            self.push(chain, payout, tip).await?;
        }
        Ok(())
    }

    /// No SOL is kept for people: a refund or a win leaves at once.
    async fn collect_debts(&self) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        for (person, lamports) in update.ledger_credits(Currency::Sol.as_str()).await? {
            // Also for somebody who has deleted their account.
            if let Some(stake) = update.opened_sol_stakes(&person).await?.first() {
                let id = owe(&mut update, &stake.wallet, lamports, None).await?;
                books::cross(&mut update, &format!("payout:{id}"), Holder::Person(person), -lamports).await?;
            }
        }
        update.commit().await
    }

    /// Takes a payout one step on: signs it, sends its bytes again, or drops a transaction that can no longer run.
    async fn push(&self, chain: &Chain, mut payout: StoredPayout, tip: Tip) -> Result<()> {
        match payout.signature.as_deref().zip(payout.last_height) {
            Some((signature, last_height)) if tip.height > last_height => {
                let is_dead =
                    tip.height > last_height + MARGIN_BLOCKS && chain.is_absent(signature, tip).await?;
                let waiting = StoredPayout { due_at: state::now(), ..payout.clone() };
                return self
                    .advance(&payout, &if is_dead { unsigned(&payout) } else { waiting })
                    .await
                    .map(drop);
            }
            Some(_) => {}
            None => {
                let memo = Memo::Payout(payout.id.clone());
                let signed = chain.sign_payout(&payout.wallet, payout.lamports, &memo).await?;
                let next = StoredPayout {
                    attempts: payout.attempts + 1,
                    signature: Some(signed.signature),
                    bytes: Some(signed.bytes),
                    last_height: Some(signed.last_height),
                    ..payout.clone()
                };
                if !self.advance(&payout, &next).await? {
                    return Ok(());
                }
                payout = next;
            }
        }
        let problem =
            chain.send(payout.bytes.as_deref().unwrap_or_default()).await.err().map(|error| error.message);
        if let Some(problem) = problem.as_ref().filter(|_| problem != payout.problem) {
            tracing::warn!(payout = payout.id, "{problem}");
        }
        // It goes to the back of the queue, so that those which cannot be sent hold up no other.
        self.advance(&payout, &StoredPayout { problem, due_at: state::now(), ..payout.clone() })
            .await
            .map(drop)
    }

    async fn advance(&self, seen: &StoredPayout, next: &StoredPayout) -> Result<bool> {
        let mut update = self.parts.store.update().await?;
        let advanced = update.advance_payout(seen, next).await?;
        update.commit().await.map(|()| advanced)
    }
}

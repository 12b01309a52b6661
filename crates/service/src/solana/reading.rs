//! Reading final history: the treasury's for its books, and a wallet's for its age.

use assize_community::solana::{Mention, Tip};
use assize_record::{Error, Result};
use assize_store::solana::{StoredBooks, StoredWallet};

use super::{Chain, books};
use crate::{Service, state};

/// A node's index of addresses may trail its blocks, so about the last ten minutes are read again.
const OVERLAP_SLOTS: i64 = 1500;
/// Most rounds find little that is new.
const FIRST_PAGE: usize = 50;
const LARGEST_PAGE: usize = 1000;
/// A busier wallet counts as no older than the oldest of this many transactions.
const MOST_FOR_AN_AGE: usize = 5000;
const WALLETS_IN_A_ROUND: i64 = 5;

/// An address's history after a slot, newest first, up to about `most` lines.
async fn history(chain: &Chain, address: &str, after: i64, most: usize, tip: Tip) -> Result<Vec<Mention>> {
    let (mut lines, mut limit) = (Vec::<Mention>::new(), FIRST_PAGE);
    loop {
        let before = lines.last().map(|line| line.signature.as_str());
        let page = chain.history(address, before, limit, tip).await?;
        // A short page is not the last: providers have limits of their own.
        let is_last = page.last().is_none_or(|line| line.slot <= after);
        lines.extend(page.into_iter().filter(|line| line.slot > after));
        if is_last || lines.len() >= most {
            return Ok(lines);
        }
        limit = LARGEST_PAGE;
    }
}

impl Service {
    /// Books all that became final up to `tip`, oldest first.
    pub(super) async fn read_history(&self, chain: &Chain, books: &StoredBooks, tip: Tip) -> Result<()> {
        // With a gap, a payout that ran would look like one that expired.
        if chain.oldest_slot().await? > books.read_slot {
            return Err(Error::config(format!(
                "the Solana node has forgotten slot {}, where the books stand; set solana.rpc_url to one with a longer history",
                books.read_slot
            )));
        }
        let after = (books.read_slot - OVERLAP_SLOTS).max(books.opened_slot);
        for line in history(chain, chain.treasury(), after, usize::MAX, tip).await?.iter().rev() {
            let is_booked = self.parts.store.read().await?.has_sol_transfer(&line.signature).await?;
            if !is_booked {
                self.book(&chain.movement(&line.signature).await?).await?;
            }
        }
        let mut update = self.parts.store.update().await?;
        let mut books = books::opened(&mut update).await?;
        books.read_slot = books.read_slot.max(tip.slot);
        self.level(&mut update, books, &format!("slot:{}", tip.slot)).await?;
        update
            .forget_sol_stakes(state::now() - i64::from(self.parts.solana.stake_seconds.get()) * 1000)
            .await?;
        update.commit().await
    }

    /// Lends new wallets' age and history to their accounts.
    pub(super) async fn date_wallets(&self, chain: &Chain, tip: Tip) -> Result<()> {
        let wallets = self.parts.store.read().await?.undated_wallets(WALLETS_IN_A_ROUND).await?;
        for wallet in wallets {
            let lines = history(chain, &wallet.address, -1, MOST_FOR_AN_AGE, tip).await?;
            let mut update = self.parts.store.update().await?;
            if update.wallet(&wallet.address).await?.as_ref() != Some(&wallet) {
                continue;
            }
            let released_at = update.wallet_released_at(&wallet.address).await?.unwrap_or(0);
            let times: Vec<i64> =
                lines.iter().filter_map(|line| line.at).filter(|at| *at > released_at).collect();
            let since = times.iter().copied().fold(wallet.connected_at, i64::min);
            update.put_seniority(&wallet.person, since, times.len() as i64).await?;
            update.put_wallet(&StoredWallet { since: Some(since), ..wallet }).await?;
            update.commit().await?;
        }
        Ok(())
    }
}

//! A challenge that is staked in SOL: checked before any money moves, and opened when its transfer is final.

use assize_community::{
    Person, Role,
    solana::Memo,
    stakes::{Currency, Holder},
};
use assize_record::{Error, Result};
use assize_store::{Reader, Update, solana::StoredSolStake};

use super::{SolDraft, SolStake, books};
use crate::{
    Caller, Service, accounts, appeals, secret,
    stakes::{self, ChallengeRequest},
    state,
};

const TRANSFERS_SHOWN: i64 = 10;

async fn own(reader: &mut Reader, person: &Person, id: &str) -> Result<StoredSolStake> {
    let stake = if secret::is_well_formed(id) { reader.sol_stake(id).await? } else { None };
    let missing = "There is no such stake. One for which nothing is sent lapses.";
    stake.filter(|stake| stake.person == person.id).ok_or_else(|| Error::not_found(missing))
}

impl Service {
    async fn check_sol_stake(&self, person: &Person, request: &ChallengeRequest) -> Result<i64> {
        self.door()?.check_open().await?;
        let mut reader = self.parts.store.read().await?;
        stakes::check_challenge(&mut reader, &self.parts.stakes, person, request, Currency::Sol, state::now())
            .await
    }

    /// Checks a challenge by every rule, and says what transfer will open it.
    pub async fn order_sol_stake(&self, caller: &Caller, mut request: ChallengeRequest) -> Result<SolStake> {
        let (person, store) = (caller.acting_as(Role::Member)?, &self.parts.store);
        self.door()?;
        let wallet = store.read().await?.wallet_of(&person.id).await?;
        let wallet = wallet.ok_or_else(|| Error::conflict("Connect a wallet first."))?.address;
        // The verdict may be corrected while the transfer is on its way, and the stake is not against the new one.
        if let (None, Ok(claim)) = (request.revision, request.claim_id.parse()) {
            let standing = appeals::standing(&mut store.read().await?, &request.report_id, claim).await?;
            request.revision = standing.map(|standing| standing.revision.into());
        }
        let stake = StoredSolStake {
            lamports: self.check_sol_stake(person, &request).await?,
            id: secret::fresh()?,
            person: person.id.clone(),
            wallet,
            request: Some(state::encode(&request)),
            created_at: state::now(),
            ..StoredSolStake::default()
        };
        let mut update = store.update().await?;
        update.put_sol_stake(&stake).await?;
        update.commit().await?;
        self.show_stake(stake, Vec::new())
    }

    /// A stake's transfer for its wallet to sign, if the challenge could still open.
    pub async fn draft_sol_transfer(&self, caller: &Caller, id: &str) -> Result<SolDraft> {
        let (person, chain) = (caller.acting_as(Role::Member)?, &self.door()?.chain);
        let stake = own(&mut self.parts.store.read().await?, person, id).await?;
        let request =
            stake.request.ok_or_else(|| Error::conflict("This stake's transfer has come already."))?;
        self.check_sol_stake(person, &state::decode(&request)?).await?;
        Ok(SolDraft {
            transaction: chain.draft_deposit(&stake.wallet, stake.lamports, &Memo::Stake(stake.id)).await?,
        })
    }

    /// What has come of one of the caller's stakes.
    pub async fn sol_stake(&self, caller: &Caller, id: &str) -> Result<SolStake> {
        let person = caller.acting_as(Role::Member)?;
        self.door()?;
        let mut reader = self.parts.store.read().await?;
        let stake = own(&mut reader, person, id).await?;
        self.show_stake(stake, reader.sol_transfers_for(id, TRANSFERS_SHOWN).await?)
    }

    /// Credits a stake's transfer and opens its challenge.
    pub(super) async fn open_staked(
        &self,
        update: &mut Update,
        stake: &StoredSolStake,
        signature: &str,
    ) -> Result<String> {
        let person = accounts::load(update, &stake.person).await?.filter(|person| person.is(Role::Member));
        let (Some(person), Some(request)) = (person, &stake.request) else {
            return Err(Error::forbidden("The challenger's account is closed."));
        };
        if update.wallet_of(&person.id).await?.is_none_or(|wallet| wallet.address != stake.wallet) {
            return Err(Error::conflict("The wallet has been disconnected."));
        }
        let (request, holder): (ChallengeRequest, _) =
            (state::decode(request)?, Holder::Person(person.id.clone()));
        books::cross(update, &format!("deposit:{signature}"), holder, stake.lamports).await?;
        stakes::open_challenge(update, &self.parts.stakes, &person, &request, Currency::Sol, state::now())
            .await
    }
}

//! What people are shown of SOL.

use assize_community::{
    Role,
    solana::{Memo, NETWORK_FEE, ReturnReason, SolanaCluster, TransferOutcome},
    stakes::{Currency, Holder},
};
use assize_record::{Result, named_enum};
use assize_store::solana::{StoredPayout, StoredSolStake, StoredTransfer};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Caller, Service, stakes, state};

const LINES_SHOWN: i64 = 50;

/// Whether SOL can be staked here.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolOffer {
    enabled: bool,
    cluster: SolanaCluster,
    /// The treasury's address. The operator holds its key.
    #[schema(required)]
    treasury: Option<String>,
    /// What is kept of a transfer that is sent back.
    return_fee_lamports: i64,
}

/// A final transaction of the treasury.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolTransfer {
    signature: String,
    #[schema(required)]
    sender: Option<String>,
    /// What the treasury gained.
    lamports: i64,
    outcome: TransferOutcome,
    #[schema(required)]
    reason: Option<ReturnReason>,
    booked_at: Timestamp,
}

named_enum! {
    /// How far a payout has come.
    SolPayoutStatus {
        /// It has no transaction that can run.
        Waiting = "waiting",
        /// Its transaction is signed, and not final.
        Sent = "sent",
        /// Its transaction is final.
        Paid = "paid",
    }
}

/// A sum from the treasury to a wallet.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolPayout {
    id: String,
    wallet: String,
    lamports: i64,
    /// The signature of the transfer that it sends back. There is none for what a challenge pays.
    #[schema(required)]
    returns: Option<String>,
    status: SolPayoutStatus,
    #[schema(required)]
    signature: Option<String>,
    /// Why its last try came to nothing. Only admins are told.
    #[schema(required)]
    problem: Option<String>,
    created_at: Timestamp,
}

named_enum! {
    /// How far a stake has come.
    SolStakeStatus {
        /// Its transfer has not come, or is not final.
        Waiting = "waiting",
        /// Its challenge has opened.
        Opened = "opened",
        /// Its challenge could no longer open, so its transfer goes back.
        Refused = "refused",
    }
}

/// A challenge, and the transfer that opens it.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolStake {
    id: String,
    status: SolStakeStatus,
    /// The wallet that must send it.
    wallet: String,
    treasury: String,
    lamports: i64,
    memo: String,
    /// A transfer that comes later is sent back.
    expires_at: Timestamp,
    #[schema(required)]
    challenge_id: Option<String>,
    #[schema(required)]
    refusal: Option<String>,
    /// The transfers that came with its memo, newest first.
    transfers: Vec<SolTransfer>,
}

/// A stake's transfer, ready to sign.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolDraft {
    /// In base64. It is good for about a minute, and any other with the same sender, sum and memo does as well.
    pub(super) transaction: String,
}

/// An account's wallet.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolWallet {
    address: String,
    /// When its age counts from. There is none until the cluster has been asked.
    #[schema(required)]
    since: Option<Timestamp>,
    /// The latest that it sent to the treasury.
    transfers: Vec<SolTransfer>,
    /// The latest that go to it.
    payouts: Vec<SolPayout>,
}

/// A person's dealings in SOL.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolWalletPage {
    #[schema(required)]
    wallet: Option<SolWallet>,
}

/// What the treasury holds. Its balance on the chain is the sum of the three amounts.
#[derive(Debug, Serialize, ToSchema)]
pub struct SolBooks {
    /// The free balance, and the stakes and reserves of open challenges.
    ledger_lamports: i64,
    /// Below 0, more was withdrawn than was free.
    fee_reserve_lamports: i64,
    unpaid_lamports: i64,
    /// The history has been read up to this slot.
    #[schema(required)]
    slot: Option<i64>,
    /// Why the last round failed.
    #[schema(required)]
    problem: Option<String>,
    /// The payouts that are not final, those that have waited longest first.
    unpaid: Vec<SolPayout>,
    /// The latest transactions.
    transfers: Vec<SolTransfer>,
}

fn transfers(stored: Vec<StoredTransfer>) -> Vec<SolTransfer> {
    let show = |transfer: StoredTransfer| {
        Some(SolTransfer {
            outcome: transfer.outcome.parse().ok()?,
            reason: transfer.reason.and_then(|reason| reason.parse().ok()),
            signature: transfer.signature,
            sender: transfer.wallet,
            lamports: transfer.lamports,
            booked_at: state::time(transfer.at),
        })
    };
    stored.into_iter().filter_map(show).collect()
}

fn payout(stored: StoredPayout) -> SolPayout {
    SolPayout {
        status: match (stored.paid_at, &stored.signature) {
            (Some(_), _) => SolPayoutStatus::Paid,
            (None, Some(_)) => SolPayoutStatus::Sent,
            (None, None) => SolPayoutStatus::Waiting,
        },
        id: stored.id,
        wallet: stored.wallet,
        lamports: stored.lamports,
        returns: stored.returned,
        signature: stored.signature,
        problem: stored.problem,
        created_at: state::time(stored.created_at),
    }
}

impl Service {
    /// Whether SOL can be staked here, and where.
    pub fn sol_offer(&self) -> SolOffer {
        SolOffer {
            enabled: self.solana.is_some(),
            cluster: self.parts.solana.cluster,
            treasury: self.solana.as_ref().map(|door| door.chain.treasury().to_owned()),
            return_fee_lamports: NETWORK_FEE,
        }
    }

    pub(super) fn show_stake(&self, stake: StoredSolStake, came: Vec<StoredTransfer>) -> Result<SolStake> {
        Ok(SolStake {
            status: match (&stake.challenge, stake.answered_at) {
                (Some(_), _) => SolStakeStatus::Opened,
                (None, Some(_)) => SolStakeStatus::Refused,
                (None, None) => SolStakeStatus::Waiting,
            },
            memo: Memo::Stake(stake.id.clone()).to_string(),
            id: stake.id,
            wallet: stake.wallet,
            treasury: self.door()?.chain.treasury().to_owned(),
            lamports: stake.lamports,
            expires_at: state::time(
                stake.created_at + i64::from(self.parts.solana.stake_seconds.get()) * 1000,
            ),
            challenge_id: stake.challenge,
            refusal: stake.refusal,
            transfers: transfers(came),
        })
    }

    /// The caller's wallet, with what it sent and was paid.
    pub async fn wallet_page(&self, caller: &Caller) -> Result<SolWalletPage> {
        let person = caller.acting_as(Role::Member)?;
        self.door()?;
        let mut reader = self.parts.store.read().await?;
        let Some(wallet) = reader.wallet_of(&person.id).await? else {
            return Ok(SolWalletPage { wallet: None });
        };
        let payouts = reader.payouts_to(&wallet.address, LINES_SHOWN).await?;
        let wallet = SolWallet {
            transfers: transfers(reader.sol_transfers(Some(&wallet.address), LINES_SHOWN).await?),
            payouts: payouts
                .into_iter()
                .map(|stored| SolPayout { problem: None, ..payout(stored) })
                .collect(),
            since: wallet.since.map(state::time),
            address: wallet.address,
        };
        Ok(SolWalletPage { wallet: Some(wallet) })
    }

    /// What the treasury holds and owes.
    pub async fn sol_books(&self, caller: &Caller) -> Result<SolBooks> {
        caller.acting_as(Role::Admin)?;
        let problem = self.door()?.round.borrow().clone().and_then(Result::err).map(|error| error.message);
        // An update, so that the amounts are of one moment.
        let mut moment = self.parts.store.update().await?;
        let books = moment.sol_books().await?;
        Ok(SolBooks {
            ledger_lamports: -stakes::balance(&mut moment, Currency::Sol, &Holder::Outside).await?,
            fee_reserve_lamports: books.as_ref().map_or(0, |books| books.fee_reserve),
            unpaid_lamports: moment.unpaid_lamports().await?,
            slot: books.map(|books| books.read_slot),
            problem,
            unpaid: moment.due_payouts(i64::MAX, LINES_SHOWN).await?.into_iter().map(payout).collect(),
            transfers: transfers(moment.sol_transfers(None, LINES_SHOWN).await?),
        })
    }
}

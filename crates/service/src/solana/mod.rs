//! SOL as an option: wallets, stakes that come as transfers, and payouts.
//!
//! The treasury's final history is the only thing that moves SOL in the books, and nothing that a client says does.
//! After each transaction of it, the treasury's balance is what the ledger holds, plus the fee reserve, plus the
//! payouts that are not final.

#[cfg(not(feature = "solana"))]
mod absent;
mod books;
mod payouts;
mod reading;
mod settings;
mod staking;
mod views;
mod wallets;

use std::{path::Path, time::Duration};

#[cfg(feature = "solana")]
use assize_chain::Chain;
use assize_record::{Error, ErrorCode, Result};
use tokio::sync::watch;

#[cfg(not(feature = "solana"))]
use self::absent::Chain;
pub use self::{
    settings::Settings,
    views::{SolBooks, SolDraft, SolOffer, SolStake, SolWalletPage},
    wallets::{WalletNonce, WalletNonceRequest, WalletProof},
};
use crate::{Parts, Service};

const KEY_FILE_BYTES: u64 = 4096;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// The chain, where SOL is on.
pub(crate) struct Door {
    chain: Chain,
    /// How this process's last round ended. There is none before the first has.
    round: watch::Sender<Option<Result<()>>>,
}

fn not_built() -> Error {
    Error::config(
        "[solana] turns SOL on, but this binary was built without it; build Assize with `--features solana`, or set \
         solana.enabled = false",
    )
}

fn read_key(path: &Path) -> Result<String> {
    let bytes = assize_documents::read_file(path, KEY_FILE_BYTES).ok();
    // The setting is not quoted, since the key itself may have been put in its place.
    let text =
        bytes.map(|bytes| assize_documents::decode(&bytes, "solana.treasury_key_file").unwrap_or_default());
    text.ok_or_else(|| {
        Error::config(
            "solana.treasury_key_file names no small file that can be read; `solana-keygen new --outfile FILE` makes one",
        )
    })
}

impl Door {
    /// Checks the settings and reads the key. Nothing is contacted.
    pub(crate) async fn open(parts: &Parts) -> Result<Option<Self>> {
        let settings = &parts.solana;
        if !settings.is_on() || parts.settings.classroom {
            return Ok(None);
        }
        if cfg!(not(feature = "solana")) {
            return Err(not_built());
        }
        let path = settings.treasury_key_file.as_deref();
        let key = read_key(path.ok_or_else(|| Error::config("SOL needs solana.treasury_key_file"))?)?;
        let url = settings.rpc_url.as_deref().unwrap_or(settings.cluster.rpc_url());
        let chain = Chain::new(parts.reception.net.scoped(), url, &key, "solana.treasury_key_file")?;
        match parts.store.read().await?.sol_books().await? {
            Some(books) if books.treasury != chain.treasury() => Err(Error::config(format!(
                "this database keeps the books of the treasury {}, but solana.treasury_key_file is the key of {}",
                books.treasury,
                chain.treasury()
            ))),
            _ => Ok(Some(Self { chain, round: watch::Sender::new(None) })),
        }
    }

    /// Refuses to ask anybody for money while it would not be booked, or not be paid back.
    async fn check_open(&self) -> Result<()> {
        let mut rounds = self.round.subscribe();
        let is_well = rounds.wait_for(Option::is_some).await.is_ok_and(|round| *round == Some(Ok(())));
        let refusal = "SOL cannot be staked just now, and nothing was sent. The server's log says why.";
        is_well.then_some(()).ok_or_else(|| Error::new(ErrorCode::Source, refusal))
    }
}

impl Service {
    fn door(&self) -> Result<&Door> {
        let off = "SOL is off on this install, where stakes are in play money.";
        self.solana.as_ref().ok_or_else(|| Error::new(ErrorCode::NotFound, off))
    }

    /// Keeps the books and pays. It has a loop of its own, so that a slow node holds up no sweep.
    pub(crate) async fn keep_sol_books(self) {
        let Some(door) = &self.solana else { return };
        let usual = Duration::from_millis(self.parts.solana.poll_milliseconds.get().into());
        let mut pause = usual;
        tracing::info!(cluster = %self.parts.solana.cluster, treasury = door.chain.treasury(), "SOL is on");
        loop {
            let outcome = self.sol_round(&door.chain).await;
            let is_news = door.round.send_replace(Some(outcome.clone())).as_ref() != Some(&outcome);
            if let Some(error) = outcome.as_ref().err().filter(|_| is_news) {
                tracing::error!("{error}");
            }
            pause = if outcome.is_ok() {
                usual
            } else {
                (pause * 2).min(usual * 8).min(LONGEST_PAUSE.max(usual))
            };
            tokio::time::sleep(pause).await;
        }
    }

    /// Any number of processes may do this at once, and be killed anywhere in it.
    async fn sol_round(&self, chain: &Chain) -> Result<()> {
        let books = self.open_books(chain).await?;
        let tip = chain.tip().await?;
        // A stake's challenger may owe their right to challenge to their wallet's age.
        if let Err(error) = self.date_wallets(chain, tip).await {
            tracing::warn!("{error}");
        }
        self.read_history(chain, &books, tip).await?;
        self.pay(chain, tip).await
    }
}

//! What the operator may configure about SOL.

use std::{fmt, num::NonZeroU32, path::PathBuf};

use assize_community::solana::SolanaCluster;
use serde::Deserialize;

/// The cluster, and the treasury on it.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether SOL can be staked. Unless it is set, naming a key turns it on.
    pub enabled: Option<bool>,
    /// The network.
    pub cluster: SolanaCluster,
    /// A node of that network, in place of its public one.
    pub rpc_url: Option<String>,
    /// The file that holds the treasury's key pair.
    pub treasury_key_file: Option<PathBuf>,
    /// The pause between two readings of the treasury's history.
    pub poll_milliseconds: NonZeroU32,
    /// What the treasury keeps out of play, for its rent and the fees of payouts.
    pub fee_reserve_lamports: u32,
    /// How long a wallet has to sign a message.
    pub nonce_seconds: NonZeroU32,
    /// How long a stake waits for its transfer.
    pub stake_seconds: NonZeroU32,
    /// The signature of an unknown payout that the operator has looked into.
    pub resume_after: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: None,
            cluster: SolanaCluster::Devnet,
            rpc_url: None,
            treasury_key_file: None,
            poll_milliseconds: const { NonZeroU32::new(5000).expect("not zero") },
            fee_reserve_lamports: 10_000_000,
            nonce_seconds: const { NonZeroU32::new(300).expect("not zero") },
            stake_seconds: const { NonZeroU32::new(86_400).expect("not zero") },
            resume_after: None,
        }
    }
}

impl Settings {
    pub(super) fn is_on(&self) -> bool {
        self.enabled.unwrap_or(self.treasury_key_file.is_some())
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A node's address can hold a key.
        f.debug_struct("Settings")
            .field("is_on", &self.is_on())
            .field("cluster", &self.cluster)
            .finish_non_exhaustive()
    }
}

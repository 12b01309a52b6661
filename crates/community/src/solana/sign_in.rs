//! The message by which a wallet proves itself, in the format of Sign In With Solana.

use std::fmt;

use jiff::Timestamp;

use super::SolanaCluster;

/// What a wallet is asked to sign. Wallets know the format, and warn when it names another site than the page's.
#[derive(Debug, Clone, Copy)]
pub struct SignIn<'a> {
    /// This install's origin.
    pub site: &'a str,
    /// The wallet.
    pub address: &'a str,
    /// Whether it joins an account that is signed in already.
    pub connects: bool,
    /// The network.
    pub cluster: SolanaCluster,
    /// Letters and digits that are used once.
    pub nonce: &'a str,
    /// When it was asked for.
    pub issued_at: Timestamp,
    /// When it stops being accepted.
    pub expires_at: Timestamp,
}

impl fmt::Display for SignIn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { site, address, connects, cluster, nonce, issued_at, expires_at } = self;
        let domain = site.split_once("://").map_or(*site, |(_, domain)| domain);
        let purpose =
            if *connects { "Connect this wallet to your Assize account" } else { "Sign in to Assize" };
        write!(
            f,
            "{domain} wants you to sign in with your Solana account:\n{address}\n\n\
             {purpose}. This moves no money.\n\n\
             URI: {site}\nVersion: 1\nChain ID: {cluster}\nNonce: {nonce}\n\
             Issued At: {issued_at:.3}\nExpiration Time: {expires_at:.3}"
        )
    }
}

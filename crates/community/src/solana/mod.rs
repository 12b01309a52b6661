//! SOL as a stake: what a final transaction means for the books. Amounts are in lamports.

mod memo;
mod sign_in;

use assize_record::named_enum;

pub use self::{memo::Memo, sign_in::SignIn};

/// What the network charges for a transaction with one signature.
pub const NETWORK_FEE: i64 = 5000;

named_enum! {
    /// A Solana network.
    SolanaCluster {
        /// For trying things out. Its SOL is worth nothing.
        Devnet = "devnet",
        /// For testing validators. Its SOL is worth nothing.
        Testnet = "testnet",
        /// Real money.
        Mainnet = "mainnet",
        /// A validator of one's own.
        Localnet = "localnet",
    }
}

impl SolanaCluster {
    /// The cluster that began with this genesis hash.
    pub fn of_genesis(hash: &str) -> Self {
        match hash {
            "EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG" => Self::Devnet,
            "4uhcVJyU9pJkvQyS88uRDiswHXSCkY3zQawwpjk2NsNY" => Self::Testnet,
            "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d" => Self::Mainnet,
            _ => Self::Localnet,
        }
    }

    /// Its usual node.
    pub fn rpc_url(self) -> &'static str {
        match self {
            Self::Devnet => "https://api.devnet.solana.com",
            Self::Testnet => "https://api.testnet.solana.com",
            Self::Mainnet => "https://api.mainnet-beta.solana.com",
            Self::Localnet => "http://127.0.0.1:8899",
        }
    }
}

named_enum! {
    /// What came of a transaction of the treasury.
    TransferOutcome {
        /// It opened a challenge.
        Staked = "staked",
        /// It goes back to its sender, less the network's fee.
        Returned = "returned",
        /// It was too small to pay for its own return.
        TooSmall = "too_small",
        /// It went to the treasury.
        Funded = "funded",
        /// It was this install's try at a payout.
        Paid = "paid",
        /// It was signed with the treasury's key, elsewhere.
        Withdrawn = "withdrawn",
        /// It names the treasury, and moved none of its SOL.
        NoEffect = "no_effect",
    }
}

named_enum! {
    /// Why a transfer opened no challenge.
    ReturnReason {
        /// Its memo names no stake that is known.
        UnknownStake = "unknown_stake",
        /// It came from another wallet than the challenger's.
        WrongSender = "wrong_sender",
        /// It was more or less than the stake.
        WrongAmount = "wrong_amount",
        /// An earlier transfer answered the same stake.
        Repeated = "repeated",
        /// The challenge could no longer open.
        Refused = "refused",
    }
}

/// The newest block that is final.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tip {
    /// Its slot.
    pub slot: i64,
    /// How many blocks came before it.
    pub height: i64,
}

/// A line of an address's final history.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mention {
    /// The transaction's id.
    pub signature: String,
    /// Its block's slot.
    pub slot: i64,
    /// Its block's time, in milliseconds since 1970.
    pub at: Option<i64>,
}

/// A transaction in its wire format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signed {
    /// Its id.
    pub signature: String,
    /// Its bytes, in base64.
    pub bytes: String,
    /// The height of the last block that can take it.
    pub last_height: i64,
}

/// What a final transaction did to the treasury.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Movement {
    /// Its id.
    pub signature: String,
    /// Whether it failed, and so moved nothing but its fee.
    pub failed: bool,
    /// What the treasury's balance gained.
    pub change: i64,
    /// The wallet whose plain transfers make up the whole gain, if there is one.
    pub sender: Option<String>,
    /// Its first memo that is meant for Assize.
    pub memo: Option<Memo>,
}

/// A stake that waits for its transfer, or did.
#[derive(Debug, Clone, Copy)]
pub struct Awaited<'a> {
    /// The challenger's wallet.
    pub wallet: &'a str,
    /// The stake.
    pub lamports: i64,
    /// Whether a transfer has answered it.
    pub is_answered: bool,
}

/// What to do with SOL that came in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Disposal {
    /// Open the challenge with it.
    Stake,
    /// Send it back.
    Return(ReturnReason),
    /// Give it to the treasury.
    Fund,
}

impl Movement {
    /// Decides about a gain, given the stake that its memo names and whether its sender is somebody's wallet.
    ///
    /// A stranger's transfer with no memo is how a faucet or an exchange funds the treasury. Sending that back
    /// would lose it.
    pub fn disposal(&self, stake: Option<Awaited<'_>>, is_connected: bool) -> Disposal {
        let Some(sender) = &self.sender else { return Disposal::Fund };
        Disposal::Return(match (&self.memo, stake) {
            (Some(Memo::Treasury), _) => return Disposal::Fund,
            (None, _) if !is_connected => return Disposal::Fund,
            (_, None) => ReturnReason::UnknownStake,
            (_, Some(stake)) if stake.wallet != sender => ReturnReason::WrongSender,
            (_, Some(stake)) if stake.is_answered => ReturnReason::Repeated,
            (_, Some(stake)) if stake.lamports != self.change => ReturnReason::WrongAmount,
            (_, Some(_)) => return Disposal::Stake,
        })
    }
}

/// What goes back of a transfer. Its sender bears the fee, or returns could be used to drain the treasury.
pub fn returnable(lamports: i64) -> i64 {
    (lamports - NETWORK_FEE).max(0)
}

/// How long a payout rests after so many transactions came to nothing, in milliseconds.
pub fn rest_after(attempts: i64) -> i64 {
    match attempts {
        ..=2 => 0,
        _ => 60_000 << (attempts - 3).min(8),
    }
}

#[cfg(test)]
mod tests {
    use super::{Disposal::*, ReturnReason::*, *};

    #[test]
    fn only_the_right_sum_from_the_right_wallet_is_a_stake_and_only_once() {
        let waiting = Awaited { wallet: "ada", lamports: 70, is_answered: false };
        let answered = Awaited { is_answered: true, ..waiting };
        for (sender, change, memo, stake, is_connected, disposal) in [
            (Some("ada"), 70, "assize:stake:s", Some(waiting), true, Stake),
            (Some("ada"), 69, "assize:stake:s", Some(waiting), true, Return(WrongAmount)),
            (Some("ada"), 71, "assize:stake:s", Some(waiting), true, Return(WrongAmount)),
            (Some("bob"), 70, "assize:stake:s", Some(waiting), false, Return(WrongSender)),
            (Some("ada"), 70, "assize:stake:s", Some(answered), true, Return(Repeated)),
            (Some("bob"), 70, "assize:stake:s", None, false, Return(UnknownStake)),
            (Some("bob"), 70, "Assize:steak", None, false, Return(UnknownStake)),
            (Some("ada"), 70, "", None, true, Return(UnknownStake)),
            (Some("ada"), 70, " assize:treasury\n", None, true, Fund),
            (Some("faucet"), 70, "thanks", None, false, Fund),
            (None, 70, "assize:stake:s", Some(waiting), false, Fund),
        ] {
            let (sender, memo) = (sender.map(str::to_owned), Memo::read(memo));
            let movement = Movement { sender, change, memo, ..Movement::default() };
            assert_eq!(movement.disposal(stake, is_connected), disposal, "{movement:?}");
        }
    }

    #[test]
    fn a_payout_that_keeps_failing_rests_longer_but_is_never_given_up() {
        assert_eq!([1, 2, 3, 4].map(rest_after), [0, 0, 60_000, 120_000]);
        assert_eq!(rest_after(i64::MAX), rest_after(11));
    }
}

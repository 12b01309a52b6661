//! Wallets, and the treasury's dealings on Solana. Amounts are in lamports, times in milliseconds since 1970.

mod books;
mod payouts;
mod stakes;
mod wallets;

pub use self::{
    books::{StoredBooks, StoredTransfer},
    payouts::StoredPayout,
    stakes::StoredSolStake,
    wallets::{StoredNonce, StoredWallet},
};

//! The door to the chain in a binary that was built without it. It never opens.

use assize_community::solana::{Memo, Mention, Movement, Signed, Tip};
use assize_net::Client;
use assize_record::Result;

use super::not_built;

pub(super) struct Chain(());

macro_rules! refuse {
    ($($name:ident($($input:ty),*) -> $output:ty;)+) => {$(
        pub async fn $name(&self, $(_: $input),*) -> Result<$output> {
            Err(not_built())
        }
    )+};
}

impl Chain {
    pub fn new(_: Client, _: &str, _: &str, _: &str) -> Result<Self> {
        Err(not_built())
    }

    pub fn treasury(&self) -> &str {
        ""
    }

    pub fn check_wallet(&self, _: &str) -> Result<()> {
        Err(not_built())
    }

    pub fn is_signed(&self, _: &str, _: &str, _: &str) -> bool {
        false
    }

    refuse! {
        genesis() -> String;
        tip() -> Tip;
        oldest_slot() -> i64;
        balance() -> (i64, i64);
        history(&str, Option<&str>, usize, Tip) -> Vec<Mention>;
        movement(&str) -> Movement;
        is_absent(&str, Tip) -> bool;
        draft_deposit(&str, i64, &Memo) -> String;
        sign_payout(&str, i64, &Memo) -> Signed;
        send(&str) -> ();
    }
}

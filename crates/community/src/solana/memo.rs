//! The memos that say what a transfer is for.

use std::fmt;

/// A memo that is meant for Assize.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Memo {
    /// The transfer of this stake.
    Stake(String),
    /// This payout.
    Payout(String),
    /// A gift to the treasury.
    Treasury,
    /// One that was mistyped.
    Garbled,
}

impl Memo {
    /// Reads a memo. One that does not mention Assize is none.
    pub fn read(text: &str) -> Option<Self> {
        let is_id = |id: &str| id.bytes().all(|byte| byte.is_ascii_graphic());
        Some(match text.trim().split(':').collect::<Vec<_>>()[..] {
            ["assize", "stake", id] if is_id(id) => Self::Stake(id.to_owned()),
            ["assize", "payout", id] if is_id(id) => Self::Payout(id.to_owned()),
            ["assize", "treasury"] => Self::Treasury,
            _ if text.to_lowercase().contains("assize") => Self::Garbled,
            _ => return None,
        })
    }
}

impl fmt::Display for Memo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stake(id) => write!(f, "assize:stake:{id}"),
            Self::Payout(id) => write!(f, "assize:payout:{id}"),
            Self::Treasury => f.write_str("assize:treasury"),
            Self::Garbled => f.write_str("assize"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_reads_back_and_no_control_code_gets_into_an_id() {
        for memo in [Memo::Stake("a-B_1".into()), Memo::Payout("p".into()), Memo::Treasury] {
            assert_eq!(Memo::read(&memo.to_string()), Some(memo));
        }
        // PostgreSQL refuses a NUL, which would stop the books at that transfer for good.
        assert_eq!(Memo::read("assize:stake:a\0b"), Some(Memo::Garbled));
        assert_eq!(Memo::read("rent"), None);
    }
}

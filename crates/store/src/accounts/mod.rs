//! Accounts, the ways into them, and moderation. Times are milliseconds since 1970.

mod logins;
mod moderation;
mod owned;
mod sign_ins;
mod throttles;

pub use self::{
    logins::StoredAccount,
    moderation::{StoredComplaint, StoredStanding},
    owned::OwnedReport,
    sign_ins::StoredSignIn,
};

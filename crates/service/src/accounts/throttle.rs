//! Limits on attempts. They are counted in the database, so they hold across restarts and processes.

use assize_record::{Error, ErrorCode, Result, sha256_hex};
use assize_store::Update;

use crate::{
    Service,
    state::{in_seconds, now},
};

pub(super) const HOUR: u32 = 3600;
const ADVICE: &str = "Try again in ";

/// At most so many of one thing, by one name or address, within a window.
pub(crate) struct Limit<'a> {
    what: &'a str,
    id: String,
    most: u32,
    seconds: u32,
}

impl<'a> Limit<'a> {
    pub fn new(what: &'a str, who: &str, most: u32, seconds: u32) -> Self {
        Self { what, id: sha256_hex(&format!("{what}\n{who}")), most, seconds }
    }

    /// Counts a try, and refuses one too many.
    pub async fn count(&self, update: &mut Update) -> Result<()> {
        let (tries, until) = update.count_try(&self.id, now(), in_seconds(self.seconds)).await?;
        if tries > i64::from(self.most) {
            return Err(too_many(&format!("Too many {}.", self.what), until));
        }
        Ok(())
    }

    pub async fn forgive(&self, update: &mut Update) -> Result<()> {
        update.forgive_try(&self.id).await
    }
}

/// A refusal that names its cause, and the wait until this time.
pub(crate) fn too_many(cause: &str, until: i64) -> Error {
    let minutes = (until - now()).unsigned_abs().div_ceil(60_000).max(1);
    Error::new(ErrorCode::RateLimited, format!("{cause} {ADVICE}{minutes} min."))
}

/// The wait that a throttle's refusal names.
pub fn wait_seconds(refusal: &Error) -> Option<u64> {
    let minutes = refusal.message.rsplit_once(ADVICE)?.1.strip_suffix(" min.")?;
    minutes.parse::<u64>().ok().map(|minutes| minutes * 60)
}

impl Service {
    /// Counts one of `what` for `who`, and refuses it if that makes more than `most` in `seconds`.
    pub(crate) async fn throttle(&self, what: &str, who: &str, most: u32, seconds: u32) -> Result<()> {
        self.count_try(&[Limit::new(what, who, most, seconds)]).await
    }

    /// Counts a try against all the limits, or against none if one of them refuses it.
    pub(super) async fn count_try(&self, limits: &[Limit<'_>]) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        for limit in limits {
            limit.count(&mut update).await?;
        }
        update.commit().await
    }

    pub(super) async fn forgive_try(&self, limits: &[Limit<'_>]) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        for limit in limits {
            limit.forgive(&mut update).await?;
        }
        update.commit().await
    }
}

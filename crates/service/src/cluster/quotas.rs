//! The limits that a lone server counts in its memory, counted in the database for all processes together.

use std::{pin::Pin, time::Duration};

use assize_net::Turns;
use assize_record::{Result, sha256_hex};
use assize_store::{CaseChange, Store};

use crate::{
    Caller, Service,
    state::{in_seconds, now},
};

impl Service {
    /// Counts one of `what` for `who`. If that is more than `most` in their minute, gives the rest of the minute.
    pub async fn count_in_minute(&self, what: &str, who: &str, most: u32) -> Result<Option<Duration>> {
        let id = sha256_hex(&format!("{what}\n{who}"));
        let (tries, until) = self.parts.store.count_try(&id, now(), in_seconds(60)).await?;
        Ok((tries > i64::from(most)).then(|| Duration::from_millis((until - now()).try_into().unwrap_or(0))))
    }

    /// Refuses a new case for which the install has no room.
    pub(crate) async fn admit_to_cluster(&self, change: &mut CaseChange, caller: &Caller) -> Result<()> {
        let address = (!caller.is_operator).then(|| sha256_hex(&format!("open cases\n{}", caller.address)));
        let (open, own) = change.count_against(address.as_deref()).await?;
        let count = |stored: i64| stored.try_into().unwrap_or(usize::MAX);
        self.parts.settings.make_room(count(open), count(own))
    }
}

/// Makes all processes take turns at an outside source.
pub(crate) struct SharedPace(pub Store);

impl Turns for SharedPace {
    fn book<'a>(
        &'a self,
        host: &'a str,
        interval: Duration,
        longest: Option<Duration>,
    ) -> Pin<Box<dyn Future<Output = Result<Option<Duration>>> + Send + 'a>> {
        let milliseconds = |time: Duration| i64::from(u32::try_from(time.as_millis()).unwrap_or(u32::MAX));
        Box::pin(async move {
            let (id, asked) = (sha256_hex(&format!("turns\n{host}")), now());
            let latest = asked + milliseconds(longest.unwrap_or(Duration::MAX));
            let turn = self.0.book_turn(&id, asked, milliseconds(interval), latest).await?;
            Ok(turn.map(|at| Duration::from_millis((at - now()).try_into().unwrap_or(0))))
        })
    }
}

//! The cases that are open in this process, and the line in which they wait for a slot.

use std::{collections::HashMap, sync::Arc, time::Duration};

use assize_observe::Load;
use assize_record::Result;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::{Notify, broadcast, watch};
use tokio_util::sync::CancellationToken;

use crate::{Caller, Frame, Settings, cluster::left_off, events::Notice};

/// A follower who is further behind than this reads from the database.
pub(crate) const BACKLOG: usize = 128;

pub(crate) struct Docket {
    settings: Settings,
    stop: CancellationToken,
    open: Mutex<HashMap<String, Arc<Channel>>>,
    /// The first few are at work, and the rest wait. A paused case is not in it.
    line: watch::Sender<Vec<Ticket>>,
}

struct Ticket {
    id: String,
    /// Whether it comes back from a pause, so that its owner has waited in line once already.
    is_returning: bool,
}

/// How an open case is reached.
pub(crate) struct Channel {
    /// The visitor's address that it counts against.
    address: Option<String>,
    frames: broadcast::Sender<Frame>,
    /// Woken by every change to the case.
    pub changed: Notify,
    pub stop: CancellationToken,
}

/// A case's place on the docket. Dropping it frees the place and ends the case's streams.
pub(crate) struct Entry {
    pub id: String,
    pub channel: Arc<Channel>,
    /// On a cluster's worker, the number of this shift on the case.
    pub shift: Option<u32>,
    docket: Arc<Docket>,
}

impl Channel {
    pub fn send(&self, frame: Frame) {
        // It fails only where nobody follows.
        let _ = self.frames.send(frame);
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Frame> {
        self.frames.subscribe()
    }
}

type Open<'a> = MutexGuard<'a, HashMap<String, Arc<Channel>>>;

impl Docket {
    pub fn new(settings: Settings, stop: CancellationToken) -> Self {
        Self { settings, stop, open: Mutex::default(), line: watch::Sender::default() }
    }

    fn slots(&self) -> usize {
        self.settings.slots.into()
    }

    /// Admits a new case at the end of the line, if there is room.
    pub fn admit(self: &Arc<Self>, id: &str, caller: &Caller) -> Result<Entry> {
        let (open, address) = (self.open.lock(), (!caller.is_operator).then(|| caller.address.clone()));
        let own = open.values().filter(|case| address.is_some() && case.address == address).count();
        self.settings.make_room(open.len(), own)?;
        Ok(self.enter(open, id, address))
    }

    /// Takes on a stored case whatever the limits, unless it is here already.
    pub fn adopt(self: &Arc<Self>, id: &str) -> Option<Entry> {
        let open = self.open.lock();
        (!open.contains_key(id)).then(|| self.enter(open, id, None))
    }

    fn enter(self: &Arc<Self>, mut open: Open, id: &str, address: Option<String>) -> Entry {
        let (frames, stop) = (broadcast::Sender::new(BACKLOG), self.stop.child_token());
        let channel = Arc::new(Channel { address, frames, changed: Notify::new(), stop });
        open.insert(id.to_owned(), channel.clone());
        self.line.send_modify(|line| line.push(Ticket { id: id.to_owned(), is_returning: false }));
        Entry { id: id.to_owned(), channel, shift: None, docket: self.clone() }
    }

    pub fn channel(&self, id: &str) -> Option<Arc<Channel>> {
        self.open.lock().get(id).cloned()
    }

    /// Stops the work on a case.
    pub fn dismiss(&self, id: &str) {
        if let Some(channel) = self.channel(id) {
            channel.stop.cancel();
        }
    }

    pub fn load(&self) -> Load {
        let open = self.open.lock().len();
        let in_line = self.line.borrow().len();
        let working = in_line.min(self.slots());
        Load { working, waiting: in_line - working, paused: open.saturating_sub(in_line) }
    }

    /// The place from 1 of a case that waits for a slot.
    pub fn place(&self, id: &str) -> Option<usize> {
        let position = self.line.borrow().iter().position(|ticket| ticket.id == id)?;
        position.checked_sub(self.slots()).map(|before| before + 1)
    }
}

impl Entry {
    /// Waits for a slot, and tells the followers each new place. A case that has one keeps it.
    pub async fn turn(&self) {
        let (docket, mut told) = (&self.docket, None);
        docket.line.send_if_modified(|line| {
            let is_away = !line.iter().any(|ticket| ticket.id == self.id);
            if is_away {
                let newcomer = (docket.slots()..line.len()).find(|at| !line[*at].is_returning);
                line.insert(
                    newcomer.unwrap_or(line.len()),
                    Ticket { id: self.id.clone(), is_returning: true },
                );
            }
            is_away
        });
        let mut changes = docket.line.subscribe();
        loop {
            let place = docket.place(&self.id);
            if std::mem::replace(&mut told, place) != place {
                self.channel.send(Frame::passing(&Notice::Queued { place: place.unwrap_or(0) }));
            }
            if place.is_none() || changes.changed().await.is_err() {
                return;
            }
        }
    }

    /// Waits for a change to the case, or for that long. A shift ends here, and the workflow waits in its place.
    pub async fn await_change(&self, longest: Duration) -> Result<()> {
        if self.shift.is_some() {
            return Err(left_off());
        }
        self.step_out();
        // Either way, the case is looked at again.
        let _ = tokio::time::timeout(longest, self.channel.changed.notified()).await;
        Ok(())
    }

    /// Gives up its slot.
    pub fn step_out(&self) {
        self.docket.line.send_modify(|line| line.retain(|ticket| ticket.id != self.id));
    }

    /// Goes to the end of the line, so that a long list of claims holds nobody up.
    pub fn give_way(&self) {
        self.docket.line.send_modify(|line| {
            line.retain(|ticket| ticket.id != self.id);
            line.push(Ticket { id: self.id.clone(), is_returning: false });
        });
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.step_out();
        self.docket.open.lock().remove(&self.id);
    }
}

#[cfg(test)]
mod tests {
    use assize_record::ErrorCode;
    use futures::FutureExt;

    use super::*;

    fn docket(settings: Settings) -> Arc<Docket> {
        Arc::new(Docket::new(Settings { slots: 1, ..settings }, CancellationToken::new()))
    }

    fn visitor(address: &str) -> Caller {
        Caller { address: address.into(), ..Caller::default() }
    }

    #[test]
    fn those_back_from_a_pause_go_before_newcomers_and_a_long_case_goes_behind_them() {
        let docket = docket(Settings::default());
        let [a, b, c, d] = ["a", "b", "c", "d"].map(|id| docket.admit(id, &visitor("x")).unwrap());
        let places = || ["a", "b", "c", "d"].map(|id| docket.place(id).unwrap_or(0));
        assert_eq!(places(), [0, 1, 2, 3]);
        a.step_out();
        b.step_out();
        assert_eq!(docket.load(), Load { working: 1, waiting: 1, paused: 2 });
        let has_turn = |entry: &Entry| entry.turn().now_or_never().is_some();
        assert!(has_turn(&c) && !has_turn(&b) && !has_turn(&a));
        assert_eq!(places(), [2, 1, 0, 3]);
        c.give_way();
        assert_eq!(places(), [1, 0, 3, 2]);
        drop((a, b));
        assert!(has_turn(&d) && !has_turn(&c));
    }

    #[test]
    fn one_address_cannot_fill_the_queue() {
        let docket = docket(Settings { queue: 2, per_address: 2, ..Settings::default() });
        let refusal = |address| docket.admit("new", &visitor(address)).err().map(|error| error.code);
        let _held = ["a", "b"].map(|id| docket.admit(id, &visitor("x")).unwrap());
        assert_eq!([refusal("x"), refusal("y")], [Some(ErrorCode::RateLimited), None]);
        let _adopted = docket.adopt("c").unwrap();
        assert!(docket.adopt("c").is_none());
        assert_eq!(refusal("y"), Some(ErrorCode::Busy));
    }
}

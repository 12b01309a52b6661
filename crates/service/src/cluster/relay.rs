//! Tells every process what happens to a case, so that any node can stream it.
//!
//! A note only hastens things: a follower who hears nothing looks in the database. Notes go out in batches, so
//! their load on the database follows the number of processes and not that of cases.

use std::{collections::HashMap, time::Duration};

use assize_record::Result;
use assize_store::{Bulletin, Store};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{broadcast, mpsc},
    time::{sleep, timeout},
};

use crate::{
    Frame, Service,
    docket::BACKLOG,
    state::{decode, encode},
};

const MOST_WAITING: usize = 4096;
const BETWEEN_BATCHES: Duration = Duration::from_millis(25);
/// An idle process posts this often. One that hears nothing for much longer has lost its connection unawares.
const PULSE: Duration = Duration::from_secs(10);
const BETWEEN_TRIES: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Note {
    /// The events after one number and up to another were committed.
    Stored { case: String, after: i64, last: i64 },
    /// An event that is not stored.
    Passing { case: String, json: String },
    /// The case is gone.
    Dismissed(String),
}

type Followed = HashMap<String, broadcast::Sender<Frame>>;

pub(crate) struct Relay {
    outbox: mpsc::Sender<Note>,
    /// The cases that somebody follows through this process.
    followed: Mutex<Followed>,
}

impl Relay {
    /// Gives with it the work of posting its notes.
    pub fn new(store: Store) -> (Self, impl Future<Output = ()>) {
        let (outbox, notes) = mpsc::channel(MOST_WAITING);
        (Self { outbox, followed: Mutex::default() }, keep_posting(store, notes))
    }

    /// While the database is away, notes are dropped so that no case waits for them.
    pub fn post(&self, note: Note) {
        let _ = self.outbox.try_send(note);
    }

    pub fn subscribe(&self, case: &str) -> broadcast::Receiver<Frame> {
        let mut followed = self.followed.lock();
        followed.retain(|_, frames| frames.receiver_count() > 0);
        followed.entry(case.to_owned()).or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe()
    }

    fn followers(&self, case: &str) -> Option<broadcast::Sender<Frame>> {
        self.followed.lock().get(case).filter(|frames| frames.receiver_count() > 0).cloned()
    }
}

async fn keep_posting(store: Store, mut outbox: mpsc::Receiver<Note>) {
    loop {
        let mut notes = Vec::new();
        if timeout(PULSE, outbox.recv_many(&mut notes, MOST_WAITING)).await == Ok(0) {
            return;
        }
        for batch in batches(&notes) {
            // The writes that these notes tell of will fail too, and are logged.
            if store.post(&batch).await.is_err() {
                break;
            }
        }
        sleep(BETWEEN_BATCHES).await;
    }
}

/// At least one message, with a note to a line. Words too long for one are left out: the finished argument follows.
fn batches(notes: &[Note]) -> Vec<String> {
    let (mut full, mut batch) = (Vec::new(), String::new());
    for line in notes.iter().map(|note| encode(note) + "\n").filter(|line| line.len() <= Bulletin::MAX_BYTES)
    {
        if batch.len() + line.len() > Bulletin::MAX_BYTES {
            full.push(std::mem::take(&mut batch));
        }
        batch += &line;
    }
    full.push(batch);
    full
}

impl Service {
    /// Acts on every process's notes, this one's included.
    pub(crate) async fn keep_listening(self, mut bulletin: Bulletin) {
        let Some(relay) = &self.relay else { return };
        loop {
            while let Ok(Ok(batch)) = timeout(PULSE * 3, bulletin.next()).await {
                for note in batch.lines().filter_map(|line| decode(line).ok()) {
                    // What cannot be read now, the followers fetch themselves.
                    let _ = self.heed(relay, note).await;
                }
            }
            bulletin = loop {
                sleep(BETWEEN_TRIES).await;
                if let Ok(again) = self.parts.store.bulletin().await {
                    break again;
                }
            };
        }
    }

    async fn heed(&self, relay: &Relay, note: Note) -> Result<()> {
        match note {
            Note::Stored { case, after, last } => {
                let Some(followers) = relay.followers(&case) else { return Ok(()) };
                // A later event must not overtake the words that came before it.
                let events =
                    self.parts.store.shown(&case, after).await?.into_iter().take_while(|(id, _)| *id <= last);
                events.for_each(|(id, json)| drop(followers.send(Frame::stored(id, json))));
            }
            Note::Passing { case, json } => {
                relay.followers(&case).map(|followers| followers.send(Frame { id: None, json: json.into() }));
            }
            Note::Dismissed(case) => {
                relay.followed.lock().remove(&case);
                self.docket.dismiss(&case);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_keep_their_order_in_messages_that_fit() {
        let words = |length| Note::Passing { case: "a".into(), json: "è\n".repeat(length) };
        let messages =
            batches(&[words(1000), words(2000), words(1), words(1001), Note::Dismissed("a".into())]);
        assert!(messages.len() == 2 && messages.iter().all(|message| message.len() <= Bulletin::MAX_BYTES));
        let heard: Vec<Note> = messages.concat().lines().map(|line| decode(line).unwrap()).collect();
        assert_eq!(heard, [words(1000), words(1), words(1001), Note::Dismissed("a".into())]);
        assert_eq!(batches(&[]), [""]);
    }
}

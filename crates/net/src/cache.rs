//! Replies kept in memory for an hour. Nothing reaches the disk, since addresses hold the words of claims.

use std::{collections::VecDeque, time::Duration};

use bytes::Bytes;
use reqwest::{Method, header::HeaderMap};
use tokio::time::Instant;
use url::Url;

use crate::{Reply, Trust, exchange::Message};

const LIFETIME: Duration = Duration::from_secs(3600);
const MAX_ENTRIES: usize = 1024;
const MAX_BYTES: usize = 32 << 20;

/// Trust, headers and body are part of the key, so that no request gets a reply that it could not have fetched.
#[derive(PartialEq)]
pub(crate) struct Key(Url, Trust, HeaderMap, Method, Option<Bytes>, u64);

impl Key {
    pub fn of(message: &Message, scope: u64) -> Self {
        let Message { url, trust, headers, method, body } = message.clone();
        Self(url, trust, headers, method, body, scope)
    }
}

/// Entries from oldest to newest. They are few enough to search in order.
#[derive(Default)]
pub(crate) struct Cache(VecDeque<(Key, Reply, Instant)>);

impl Cache {
    pub fn get(&mut self, key: &Key, now: Instant) -> Option<Reply> {
        self.0.retain(|(.., stored)| now.duration_since(*stored) < LIFETIME);
        self.0.iter().find(|(known, ..)| known == key).map(|(_, reply, _)| reply.clone())
    }

    pub fn put(&mut self, key: Key, reply: Reply, now: Instant) {
        if reply.bytes.len() > MAX_BYTES / 4 {
            return;
        }
        self.remove(&key);
        self.0.push_back((key, reply, now));
        while self.0.len() > MAX_ENTRIES || self.bytes() > MAX_BYTES {
            self.0.pop_front();
        }
    }

    pub fn remove(&mut self, key: &Key) {
        self.0.retain(|(known, ..)| known != key);
    }

    pub fn forget(&mut self, scope: u64) {
        self.0.retain(|(Key(.., owner), ..)| *owner != scope);
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|(_, reply, _)| reply.bytes.len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Head;

    fn entry(page: usize, bytes: usize) -> (Key, Reply) {
        let url = Url::parse(&format!("https://example.org/{page}")).expect("a valid address");
        let head = Head { status: 200, url: url.clone(), headers: HeaderMap::new() };
        (
            Key(url, Trust::Public, HeaderMap::new(), Method::GET, None, 0),
            Reply { head, bytes: vec![0; bytes].into() },
        )
    }

    #[test]
    fn the_oldest_entries_give_way_and_all_expire() {
        let (mut cache, now) = (Cache::default(), Instant::now());
        for (key, reply) in (0..5).map(|page| entry(page, MAX_BYTES / 4)) {
            cache.put(key, reply, now);
        }
        assert!(cache.get(&entry(0, 0).0, now).is_none());
        assert!(cache.get(&entry(1, 0).0, now + LIFETIME / 2).is_some());
        assert!(cache.get(&entry(4, 0).0, now + LIFETIME).is_none());
    }
}

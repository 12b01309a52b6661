//! The store on real SQLite files and a real PostgreSQL server.
#![allow(clippy::unwrap_used, reason = "a failed step fails the test")]

mod accounts;
mod appeals;
mod backup;
mod cases;
mod classes;
mod connecting;
mod database;
mod documents;
mod embeddings;
mod game;
mod opening;
mod sets;
mod solana;
mod stakes;

use assize_store::{Collection, Entry, StoredDocument};

fn document(id: &str, text: &str) -> StoredDocument {
    let sha256 = assize_record::sha256_hex(text);
    let entry = Entry {
        id: id.into(),
        language: "en".into(),
        tier: 2,
        sha256,
        characters: text.len() as i64,
        ..Entry::default()
    };
    StoredDocument { entry, text: text.into() }
}

async fn put(collection: &Collection, id: &str, text: &str) {
    let mut change = collection.change().await.unwrap();
    change.put(&document(id, text)).await.unwrap();
    change.commit().await.unwrap();
}

//! What requests have in common: idempotency keys, paging and people's own words.

use assize_community::Person;
use assize_record::{Error, Result, sha256_hex};
use assize_store::{
    Reader, Update,
    stakes::{StoredRequest, Window},
};
use assize_text::printable;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use crate::state::encode;

const MAX_KEY_BYTES: usize = 200;
const MOST_ROWS: u32 = 100;

/// Which part of a list to give.
#[derive(Debug, Clone, Copy, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many to skip.
    offset: Option<u32>,
    /// From 1 to 100. By default, 20.
    limit: Option<u32>,
}

impl Paging {
    pub(super) fn window(self) -> Result<Window> {
        match self.limit.unwrap_or(20) {
            limit @ 1..=MOST_ROWS => {
                Ok(Window { offset: self.offset.unwrap_or(0).into(), limit: limit.into() })
            }
            _ => Err(Error::validation(format!("`limit` must be from 1 to {MOST_ROWS}."))),
        }
    }
}

/// A request that has one effect, however often it is sent with its key.
pub(super) struct Once(Option<StoredRequest>);

impl Once {
    pub fn new(person: &Person, key: Option<&str>, request: &impl Serialize) -> Result<Self> {
        let is_fit = |key: &str| {
            (1..=MAX_KEY_BYTES).contains(&key.len()) && key.chars().all(|it| matches!(it, ' '..='~'))
        };
        if !key.is_none_or(is_fit) {
            let message =
                format!("An `Idempotency-Key` has 1 to {MAX_KEY_BYTES} printable ASCII characters.");
            return Err(Error::validation(message));
        }
        Ok(Self(key.map(|key| StoredRequest {
            person: person.id.clone(),
            key: key.into(),
            digest: sha256_hex(&encode(request)),
            made: String::new(),
        })))
    }

    /// The id of what it made before.
    pub async fn made(&self, reader: &mut Reader) -> Result<Option<String>> {
        let Some(request) = &self.0 else { return Ok(None) };
        match reader.stake_request(&request.person, &request.key).await? {
            Some(earlier) if earlier.digest != request.digest => {
                let message = "This `Idempotency-Key` was used for another request. Send a new one.";
                Err(Error::conflict(message))
            }
            earlier => Ok(earlier.map(|earlier| earlier.made)),
        }
    }

    pub async fn commit(self, mut update: Update, made: &str) -> Result<()> {
        if let Some(request) = self.0 {
            update.put_stake_request(&StoredRequest { made: made.into(), ..request }).await?;
        }
        update.commit().await
    }
}

/// Somebody's words as they will be shown, if there are not too many.
pub(super) fn own_words(text: &str, field: &str, most_chars: usize) -> Result<String> {
    let text = printable(text).trim().to_owned();
    match text.chars().count() {
        count if count > most_chars => {
            Err(Error::validation(format!("`{field}` has {count} characters, and may have {most_chars}.")))
        }
        _ => Ok(text),
    }
}

//! Ids and keys that nobody can guess.

use assize_record::{Error, ErrorCode, Result};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

const BYTES: usize = 18;

/// 144 random bits, fit for an address.
pub fn fresh() -> Result<String> {
    random::<BYTES>().map(|bytes| URL_SAFE_NO_PAD.encode(bytes))
}

pub(crate) fn random<const COUNT: usize>() -> Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    getrandom::fill(&mut bytes).map_err(|error| {
        Error::new(ErrorCode::Internal, format!("the system gives no random numbers: {error}"))
    })?;
    Ok(bytes)
}

/// Whether [`fresh`] could have made it. Nothing else is worth asking the database for.
pub(crate) fn is_well_formed(id: &str) -> bool {
    URL_SAFE_NO_PAD.decode(id).is_ok_and(|bytes| bytes.len() == BYTES)
}

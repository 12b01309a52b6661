//! The install's signing key.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use assize_record::{Error, ErrorCode, Result};
use ed25519_dalek::{Signer, SigningKey};
use hex::FromHex;

/// An ed25519 key. Its `Debug` form shows only the public half.
#[derive(Debug, Clone)]
pub struct Key(SigningKey);

impl Key {
    /// Its file in a data folder.
    pub const FILE: &str = "signing.key";

    /// A new key, which is written nowhere.
    pub fn generate() -> Result<Self> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed)
            .map_err(|error| Error::internal(format!("cannot make a signing key: {error}")))?;
        Ok(Self(SigningKey::from_bytes(&seed)))
    }

    /// The key of the install with this data folder, if it has made one.
    pub fn existing(data_dir: &Path) -> Result<Option<Self>> {
        let path = data_dir.join(Self::FILE);
        let text = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| unusable(&path, &error))?,
        };
        let seed = <[u8; 32]>::from_hex(text.trim_ascii()).map_err(|_| {
            let way_out = "restore it from a backup, or remove it to sign with a new key from now on";
            Error::new(
                ErrorCode::Storage,
                format!("the signing key {} is damaged; {way_out}", path.display()),
            )
        })?;
        Ok(Some(Self(SigningKey::from_bytes(&seed))))
    }

    /// The install's key, which is made at first need. Only its owner can read the file.
    pub fn open(data_dir: &Path) -> Result<Self> {
        if let Some(key) = Self::existing(data_dir)? {
            return Ok(key);
        }
        let (key, path) = (Self::generate()?, data_dir.join(Self::FILE));
        let keep = || -> io::Result<()> {
            fs::create_dir_all(data_dir)?;
            let mut draft = tempfile::NamedTempFile::new_in(data_dir)?;
            writeln!(draft, "{}", hex::encode(key.0.as_bytes()))?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(&path).map(drop).map_err(|error| error.error)
        };
        match keep() {
            Ok(()) => Ok(key),
            // Another process may have been first.
            Err(error) => Self::existing(data_dir)?.ok_or_else(|| unusable(&path, &error)),
        }
    }

    /// The public half, in hexadecimal.
    pub fn public(&self) -> String {
        hex::encode(self.0.verifying_key().as_bytes())
    }

    pub(super) fn sign(&self, message: &[u8]) -> String {
        hex::encode(self.0.sign(message).to_bytes())
    }
}

fn unusable(path: &Path, error: &io::Error) -> Error {
    let (path, cause) = (path.display(), error.kind());
    Error::io(format!("cannot use the signing key {path}: {cause}; name another folder with --data-dir"))
}

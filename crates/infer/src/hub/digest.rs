//! The digests by which the hub names files: SHA-256 for large ones, and Git's blob id for small ones.

use std::{fs::File, io, path::Path};

use sha1::Sha1;
use sha2::{Digest as _, Sha256};

/// Lower-case hexadecimal, and so safe as a file's name.
#[derive(Clone, PartialEq, Eq)]
pub struct Digest(String);

impl Digest {
    pub fn parse(text: &str) -> Option<Self> {
        (is_hex(text, 40) || is_hex(text, 64)).then(|| Self(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads the whole file. One that cannot be read does not match.
    pub fn matches(&self, path: &Path) -> bool {
        self.compute(path).is_ok_and(|found| found == self.0)
    }

    fn compute(&self, path: &Path) -> io::Result<String> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut file = io::BufReader::with_capacity(1 << 18, file);
        if self.0.len() == 64 {
            let mut hash = Sha256::new();
            io::copy(&mut file, &mut hash)?;
            Ok(format!("{:x}", hash.finalize()))
        } else {
            let mut hash = Sha1::new_with_prefix(format!("blob {length}\0"));
            io::copy(&mut file, &mut hash)?;
            Ok(format!("{:x}", hash.finalize()))
        }
    }
}

pub fn is_commit(text: &str) -> bool {
    is_hex(text, 40)
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

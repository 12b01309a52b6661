//! Removing documents by id, by file or by folder.

use std::path::{MAIN_SEPARATOR, Path};

use assize_record::{Error, Result, Warning};
use serde::Serialize;

use super::{Library, read::canonical};

/// What removing did.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Removed {
    /// How many documents went.
    pub removed: u64,
    /// Their ids, sorted.
    pub ids: Vec<String>,
    /// What the reader should know.
    pub warnings: Vec<Warning>,
}

impl Library {
    /// Removes the document with each id, or else all that came from the file, folder or address of that name.
    ///
    /// The file need not exist any more. If one name matches nothing, nothing is removed.
    pub async fn remove(&self, names: &[impl AsRef<str>]) -> Result<Removed> {
        let mut change = self.documents.change().await?;
        let mut ids = Vec::new();
        for name in names.iter().map(AsRef::as_ref) {
            let before = ids.len();
            // This finds what came from an address, and all the claims that one page rates.
            ids.extend(change.ids_from_file(name).await?);
            if self.documents.get(name).await?.is_some() {
                ids.push(name.to_owned());
            } else if !name.is_empty() {
                let path = canonical(Path::new(name));
                let folder = format!("{}{MAIN_SEPARATOR}", path.trim_end_matches(MAIN_SEPARATOR));
                ids.extend(change.ids_from_file(&path).await?);
                ids.extend(change.ids_under(&folder).await?);
            }
            if ids.len() == before {
                let message = format!(
                    "the library holds no document with the id or path {name:?}, so nothing was removed; \
                     `assize library list` shows what it holds"
                );
                return Err(Error::not_found(message));
            }
        }
        ids.sort();
        ids.dedup();
        for id in &ids {
            change.remove(id).await?;
        }
        change.commit().await?;
        // Their words should leave the index now. The removal stands even if they cannot.
        let warnings =
            self.refresh().await.unwrap_or_else(|error| vec![Warning::new("INDEX_STALE", error.message)]);
        Ok(Removed { removed: ids.len() as u64, ids, warnings })
    }
}

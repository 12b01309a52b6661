//! Files and folders.

use std::path::Path;

use assize_documents::{MAX_BYTES, Options, Text, files_under, parse_with, read_file, zim};
use assize_net::Bytes;
use assize_record::{Error, Result, Warning};

use crate::{Received, Reception, blocking};

/// The files of a path that could be read, by name, and why the others could not.
pub(crate) struct Files {
    pub read: Vec<(String, Received)>,
    pub skipped: Vec<Warning>,
}

impl Reception {
    /// Bytes of any kind, from a file or a server.
    pub(crate) async fn content(&self, bytes: Bytes, name: &str, options: Options) -> Result<Received> {
        if assize_pictures::is_image(&bytes) {
            return self.image(bytes, name, options.url).await;
        }
        let name = name.to_owned();
        blocking(move || parse_with(&bytes, &name, &options)).await.map(Received::of)
    }

    pub(crate) async fn file(&self, bytes: Bytes, name: &str) -> Result<Received> {
        let mut received = self.content(bytes, name, self.settings.reading()).await?;
        // A saved page may name any address as its own, so that earns it warnings but no rating.
        if let Some(url) = &received.provenance.url {
            received.warn_of(&self.sources.tiers.rate(Some(url)));
        }
        Ok(received)
    }

    async fn file_at(&self, path: &Path) -> Result<Received> {
        let (name, path) = (path.display().to_string(), path.to_owned());
        if zim::is_archive(&path) {
            return Err(Error::validation(format!(
                "{name} is a Kiwix archive (ZIM) of many articles. Put it in the library with \
                 `assize library add`, then check a claim without --evidence."
            )));
        }
        // The library knows a file by its full path.
        let id = path.canonicalize().map(|path| path.display().to_string());
        let mut received =
            self.file(blocking(move || read_file(&path, MAX_BYTES)).await?.into(), &name).await?;
        received.aliases.extend(id);
        Ok(received)
    }

    /// A file, or the files of a folder as one text.
    pub(crate) async fn path(&self, path: &Path) -> Result<Received> {
        if !path.is_dir() {
            return self.file_at(path).await;
        }
        let Files { mut read, skipped } = self.files(path).await?;
        let mut whole = if read.len() == 1 {
            read.swap_remove(0).1
        } else {
            let texts: Vec<&str> = read.iter().flat_map(|(_, file)| &file.texts).map(|t| &*t.text).collect();
            let mut whole = Received::of(Text { text: texts.join("\n\n"), ..Text::default() }.into());
            whole.aliases = read.iter().flat_map(|(_, file)| file.aliases.clone()).collect();
            whole.notes = read.into_iter().flat_map(|(_, file)| file.notes).collect();
            whole
        };
        whole.warn(skipped);
        Ok(whole)
    }

    /// The files with words at a path: at least one. In a folder, a bad file is only skipped.
    pub(crate) async fn files(&self, path: &Path) -> Result<Files> {
        let (mut read, mut skipped, owned) = (Vec::new(), Vec::new(), path.to_owned());
        for file in blocking(move || files_under(&owned)).await? {
            let name = file.display().to_string();
            match self.file_at(&file).await.and_then(|received| received.worded(&name)) {
                Ok(received) => read.push((name, Received { pixels: None, ..received })),
                Err(error) if file == path => return Err(error),
                Err(error) => skipped.push(Warning::new("FILE_SKIPPED", error.message)),
            }
        }
        if let ([], [first, ..]) = (&read[..], &skipped[..]) {
            let message = format!("no file in {} can be read. {}", path.display(), first.message);
            return Err(Error::validation(message));
        }
        Ok(Files { read, skipped })
    }
}

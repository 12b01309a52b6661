//! From a model's name in the settings to the place where its files are.

use std::path::{Path, PathBuf};

use assize_record::{Error, ErrorCode, Result};

use crate::{FILES, Settings, hub::Repository};

pub enum Source {
    /// The user's own files, which are never changed.
    Folder(PathBuf),
    Hub(Repository),
}

impl Source {
    pub fn of(model: &str, settings: &Settings) -> Result<Self> {
        let path = Path::new(model);
        let spelled_as_path = path.is_absolute() || model.starts_with(['.', '~']);
        if spelled_as_path || path.join(FILES[0]).is_file() {
            return Ok(Self::Folder(expand_home(path)));
        }

        let (name, revision) = model.split_once('@').map_or((model, None), |(name, at)| (name, Some(at)));
        if name.matches('/').count() > 1 || !is_plain(name) || !revision.is_none_or(is_plain) {
            return Err(Error::config(format!(
                "{model:?} names no model. Write OWNER/NAME, OWNER/NAME@REVISION or a model's folder."
            )));
        }
        if let Some(folder) = settings.folder.as_deref().map(expand_home) {
            let short = name.split_once('/').map_or(name, |(_, short)| short);
            if let Some(found) = [name, short].into_iter().map(|n| folder.join(n)).find(|path| path.is_dir())
            {
                return Ok(Self::Folder(found));
            }
        }

        let usual = || Some(std::env::home_dir()?.join(".cache/huggingface/hub"));
        let cache = settings.cache_dir.as_deref().map(expand_home).or_else(usual).ok_or_else(|| {
            Error::config("There is no home folder to keep models in. Set HF_HOME to a folder.")
        })?;
        Ok(Self::Hub(Repository::new(cache, name, revision)))
    }
}

/// Checks that a folder holds every file of a model.
pub fn check_folder(folder: &Path) -> Result<()> {
    let problem = match FILES.iter().find(|file| !folder.join(file).is_file()) {
        None => return Ok(()),
        Some(file) if folder.is_dir() => format!("has no {file}"),
        Some(_) => "does not exist".to_owned(),
    };
    let (folder, files) = (folder.display(), FILES.join(", "));
    Err(Error::new(ErrorCode::Model, format!("The model folder {folder} {problem}. It must hold {files}.")))
}

/// Whether text is safe both in an address and as a path under the cache.
fn is_plain(text: &str) -> bool {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter);
    text.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(allowed))
}

/// No shell expands a `~` in a configuration file.
fn expand_home(path: &Path) -> PathBuf {
    let expanded = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    expanded.unwrap_or_else(|| path.to_owned())
}

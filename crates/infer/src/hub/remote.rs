//! Requests to the hub, and the ways in which a download fails.

use std::{fmt, io};

use assize_net::{Client, Head, Request, Retry, Stream, Trust};

use super::{
    cache::{Entry, Manifest, Repository},
    digest::{Digest, is_commit},
};
use crate::{FILES, Settings};

const HUB: &str = "https://huggingface.co";
const RETRIES: u32 = 2;

pub struct Remote {
    net: Client,
    url: String,
    token: Option<String>,
}

pub enum Failure {
    Net(assize_net::Error),
    Status { file: &'static str, status: u16 },
    Undescribed { file: &'static str },
    Mismatch { file: &'static str },
    Disk(io::Error),
}

impl Remote {
    pub fn new(settings: &Settings, net: Client) -> Self {
        let given = |text: &Option<String>| {
            text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
        };
        let url = given(&settings.hub_url).as_deref().unwrap_or(HUB).trim_end_matches('/').to_owned();
        Self { net, url, token: given(&settings.hub_token) }
    }

    /// Asks which commit the revision stands for, and what the files are at that commit.
    pub async fn manifest(&self, repository: &Repository) -> Result<Manifest, Failure> {
        let mut manifest = Manifest { commit: repository.revision.clone(), files: Vec::new() };
        for name in FILES {
            let (commit, entry) = self.describe(&repository.name, &manifest.commit, name).await?;
            manifest.commit = commit;
            manifest.files.push(entry);
        }
        Ok(manifest)
    }

    async fn describe(
        &self,
        model: &str,
        revision: &str,
        file: &'static str,
    ) -> Result<(String, Entry), Failure> {
        let mut url = self.address(model, revision, file);
        // A redirect within the hub leads to a renamed model or a small file. One to another host leads to
        // the storage of a large file, whose headers say nothing of use.
        for _ in 0..5 {
            let request = self.net.head(&url, Trust::Configured).header("accept-encoding", "identity");
            let reply = self.prepare(request).no_redirects().send().await?;
            if reply.status >= 400 {
                return Err(Failure::Status { file, status: reply.status });
            }
            if let Some(described) = description(&reply, file) {
                return Ok(described);
            }
            match reply.header("location").and_then(|location| reply.url.join(location).ok()) {
                Some(next) if next.origin() == reply.url.origin() => url = next.into(),
                _ => break,
            }
        }
        Err(Failure::Undescribed { file })
    }

    /// Asks for a file from the byte `from` on. The reply may have any status.
    pub async fn open(&self, model: &str, commit: &str, file: &str, from: u64) -> Result<Stream, Failure> {
        let request = self.prepare(self.net.get(self.address(model, commit, file), Trust::Configured));
        let request = if from > 0 { request.header("range", format!("bytes={from}-")) } else { request };
        Ok(request.stream().await?)
    }

    fn address(&self, model: &str, revision: &str, file: &str) -> String {
        format!("{}/{model}/resolve/{}/{file}", self.url, revision.replace('/', "%2F"))
    }

    fn prepare(&self, request: Request) -> Request {
        let request = request.retry(Retry::times(RETRIES));
        match &self.token {
            Some(token) => request.bearer(token),
            None => request,
        }
    }
}

fn description(head: &Head, name: &'static str) -> Option<(String, Entry)> {
    let commit = head.header("x-repo-commit").filter(|commit| is_commit(commit))?;
    let tag = head.header("x-linked-etag").or(head.header("etag"))?;
    let digest = Digest::parse(tag.trim_start_matches("W/").trim_matches('"'))?;
    let size = match head.header("x-linked-size") {
        Some(size) => size.parse().ok()?,
        None => head.content_length().filter(|_| head.is_success())?,
    };
    Some((commit.to_owned(), Entry { name, size, digest }))
}

impl From<assize_net::Error> for Failure {
    fn from(error: assize_net::Error) -> Self {
        Self::Net(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Disk(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Net(error) => error.fmt(f),
            Self::Status { status: status @ (401 | 403), .. } => {
                write!(f, "the hub refused it (HTTP {status}); check the name, and HF_TOKEN if it is private")
            }
            Self::Status { file, status: 404 } => {
                write!(f, "the hub has no {file} for it (HTTP 404); check the name and the revision")
            }
            Self::Status { file, status } => write!(f, "the hub answered HTTP {status} for {file}"),
            Self::Undescribed { file } => {
                write!(f, "the server did not describe {file} as a hub does; check HF_ENDPOINT")
            }
            Self::Mismatch { file } => write!(f, "{file} keeps arriving with the wrong size or checksum"),
            Self::Disk(error) => write!(f, "the cache cannot be written ({error}); HF_HOME moves it"),
        }
    }
}

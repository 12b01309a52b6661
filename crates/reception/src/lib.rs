//! Whatever people send, as text with its provenance: files, folders, links, social posts and images.
//!
//! [`Reception::read`] is the one way in, and contacts only what it must to get the words. Asking others
//! about a submission is apart: [`Reception::date_site`] and [`Reception::search_image`].

mod ask;
mod evidence;
mod files;
mod images;
mod links;
mod posts;
pub mod rdap;
mod received;
mod settings;
mod site;

use std::{path::PathBuf, sync::Arc};

use assize_documents::Text;
use assize_net::{Bytes, Client, Trust};
use assize_record::{Error, Language, Result};

#[cfg(feature = "fuzzing")]
pub use self::images::screenshot::read as read_screenshot;
pub use self::{images::Vision, received::Received, settings::Settings};

/// Something that was sent.
#[derive(Debug, Clone)]
pub enum Input {
    /// The text itself.
    Words(String),
    /// A file's content, and what to call it.
    Bytes(Bytes, String),
    /// A file or a folder on this machine.
    Path(PathBuf),
    /// A link. The trust covers its own origin only: wherever else it points is [`Trust::Public`].
    Address(String, Trust),
}

impl Input {
    /// Whether what was typed is a link and nothing else, such as `www.example.org` or `x.com/jo/status/20`.
    pub fn looks_like_address(typed: &str) -> bool {
        let word = typed.trim().to_lowercase();
        let is_bare = || {
            (word.starts_with("www.") || word.contains('/'))
                && assize_address::parse(&word).is_some_and(|url| !assize_evidence::is_private(&url))
        };
        !word.contains(char::is_whitespace)
            && (word.starts_with("http://") || word.starts_with("https://") || is_bare())
    }

    /// An `http(s)` address or else a path, as this machine's user named it.
    pub fn named(name: &str) -> Self {
        let scheme = name.trim().split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        match scheme.as_deref() {
            Some("http" | "https") => Self::Address(name.trim().to_owned(), Trust::Configured),
            _ => Self::Path(name.into()),
        }
    }
}

/// Reads what people send.
#[derive(Clone)]
pub struct Reception {
    /// How.
    pub settings: Settings,
    /// The ratings of sites, and the services shared with the search for evidence.
    pub sources: assize_evidence::Settings,
    /// The network.
    pub net: Client,
    /// The model that reads images in place of Tesseract.
    pub vision: Option<Vision>,
    /// The language of what `tell` hears.
    pub language: Language,
    /// Hears to whom an image will go, before it is sent.
    pub tell: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Reception {
    /// The same, reaching every site and model through another client.
    #[must_use]
    pub fn through(&self, net: &Client) -> Self {
        let vision = self.vision.clone().map(|it| Vision { chat: it.chat.with_net(net.clone()), ..it });
        Self { net: net.clone(), vision, ..self.clone() }
    }

    /// Reads an input of any kind, which its content tells.
    pub async fn read(&self, input: Input) -> Result<Received> {
        match input {
            Input::Words(text) => Ok(Received::of(Text { text, ..Text::default() }.into())),
            Input::Bytes(bytes, name) => self.file(bytes, &name).await,
            Input::Path(path) => self.path(&path).await,
            Input::Address(address, trust) => self.link(&address, trust).await,
        }
    }
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let failed = |error| Error::internal(format!("reading failed: {error}"));
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

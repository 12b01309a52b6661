//! Social posts, through what each network offers without a key.

mod address;
mod bluesky;
mod mastodon;
mod oembed;

use assize_documents::Text;
use assize_net::Trust;
use assize_record::{Error, ErrorCode, Extent, Medium, Platform, Post, Result};
use jiff::civil::Date;
use url::Url;

use self::address::Named;
pub(crate) use self::address::is_share_link;
use crate::{Received, Reception, ask::Trouble};

const WAY_OUT: &str = "Paste the post's text, or give a screenshot of it.";

/// A post as its network gave it.
struct Posted {
    text: String,
    author: Option<String>,
    date: Option<Date>,
    url: Url,
    post: Post,
    /// Whether it shows another post, or images that the network does not give.
    shows_more: bool,
}

impl Posted {
    fn new(platform: Platform, url: Url, text: String) -> Self {
        let (likes, reposts, replies) = (None, None, None);
        let (handle, extent, images) = (None, Extent::Whole, Vec::new());
        let post = Post { platform, handle, extent, recording: false, images, likes, reposts, replies };
        Self { text, author: None, date: None, url, post, shows_more: false }
    }
}

impl Reception {
    /// The post at an address, if it names one.
    pub(crate) async fn post(&self, url: &Url, trust: Trust) -> Result<Option<Received>> {
        let (platform, answer) = match address::named(url) {
            None => return Ok(None),
            Some(Named::Walled(network)) => {
                let cause = format!(
                    "{network} shows its posts only to people who sign in, so this one cannot be read."
                );
                return Err(Error::validation(format!("{cause} {WAY_OUT}")));
            }
            Some(Named::Embedded(platform, usual)) => (platform, oembed::read(self, platform, &usual).await),
            Some(Named::Bluesky { actor, key }) => {
                (Platform::Bluesky, bluesky::read(self, &actor, &key).await)
            }
            Some(Named::Mastodon { id }) => match mastodon::read(self, url, &id, trust).await.transpose() {
                Some(answer) => (Platform::Mastodon, answer),
                None => return Ok(None),
            },
        };
        let posted = answer.map_err(|trouble| unread(platform, &trouble))?;
        let place = posted.url.clone();
        let mut received = received(posted);
        self.place(&mut received, &place, false);
        self.read_attached(&mut received, url, trust).await;
        Ok(Some(received))
    }
}

fn unread(platform: Platform, trouble: &Trouble) -> Error {
    let network = platform.name();
    let (code, cause) = match trouble {
        Trouble::Status(400 | 404 | 410, _) => (
            ErrorCode::NotFound,
            format!("{network} shows no such post: it was deleted or is private, or the address is wrong."),
        ),
        Trouble::Status(401 | 403, _) => (
            ErrorCode::Validation,
            format!("{network} does not show this post without signing in, or its author keeps it private."),
        ),
        _ => (ErrorCode::Source, format!("{network} could not be asked for the post: {trouble}.")),
    };
    Error::new(code, format!("{cause} {WAY_OUT}"))
}

fn received(Posted { text, author, date, post, shows_more, .. }: Posted) -> Received {
    let network = post.platform.name();
    let (author, publisher) = (author.or_else(|| post.handle.clone()), Some(network.to_owned()));
    let text = text.trim().to_owned();
    let mut received =
        Received::of(Text { text, author, date, publisher, medium: Medium::Post, ..Text::default() }.into());
    if post.recording {
        received.note(
            "RECORDING_NOT_READ",
            "Only the title or caption was read, not the recording. To check what is said in it, give a transcript \
             or subtitles (SRT or VTT).",
            "È stato letto solo il titolo o la didascalia, non la registrazione. Per verificare ciò che vi si dice, \
             fornisci una trascrizione o i sottotitoli (SRT o VTT).",
        );
    }
    let part = match post.extent {
        Extent::Cut => Some(("the beginning", "l'inizio")),
        Extent::Title if !post.recording => Some(("the title", "il titolo")),
        _ => None,
    };
    if let Some((english, italian)) = part {
        received.note(
            "POST_INCOMPLETE",
            format!("{network} gave only {english} of the post. To check all of it, paste its text."),
            format!(
                "{network} ha fornito solo {italian} del post. Per verificarlo tutto, incollane il testo."
            ),
        );
    }
    if shows_more {
        received.note(
            "POST_INCOMPLETE",
            "The post shows an image, a video or another post, which was not read. To check that, give a \
             screenshot or its text.",
            "Il post mostra un'immagine, un video o un altro post, che non è stato letto. Per verificarlo, \
             fornisci uno screenshot o il testo.",
        );
    }
    received.provenance.post = Some(post);
    received
}

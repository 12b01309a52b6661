//! The images of a post.

use assize_net::{Bytes, Trust};
use assize_record::{Error, Result};
use futures::future::join_all;
use url::Url;

use crate::{Received, Reception, ask::onward, received::NO_TEXT};

/// A post with fewer words may say what it has to say in its images.
const FEW_WORDS: usize = 25;
/// With fewer still, it only passes an image on.
const NO_WORDS: usize = 4;
const MAX_IMAGES: usize = 4;
const MAX_BYTES: u64 = 20 << 20;

impl Reception {
    /// Adds the words in the images of a post that has few of its own, and describes its first image.
    pub(crate) async fn read_attached(&self, received: &mut Received, link: &Url, trust: Trust) {
        let (Some(post), [own]) = (&received.provenance.post, &received.texts[..]) else { return };
        let own_words = own.text.split_whitespace().count();
        if post.recording || post.images.is_empty() {
            return;
        }
        let (addresses, has_few) = (post.images.clone(), own_words < FEW_WORDS);
        let wanted = &addresses[..addresses.len().min(if has_few { MAX_IMAGES } else { 1 })];
        let downloads = join_all(wanted.iter().map(|address| self.download(address, link, trust))).await;
        let mut worded = 0;
        for (address, download) in wanted.iter().zip(downloads) {
            let read = async {
                let (bytes, url) = (download?, Some(address.clone()));
                if has_few {
                    return self.image(bytes, address, url).await;
                }
                let mut unread = self.parsed(&bytes, address, true).await?;
                unread.describe_image(bytes, url, None);
                Ok(unread)
            };
            match read.await {
                Ok(image) => {
                    worded += usize::from(!image.is_wordless());
                    received.attach(image, own_words < NO_WORDS && worded == 1);
                }
                Err(error) => received.note(
                    "IMAGE_SKIPPED",
                    format!("An image of the post could not be read: {error}"),
                    format!("Non è stato possibile leggere un'immagine del post: {error}"),
                ),
            }
        }
        if !has_few || addresses.len() > MAX_IMAGES {
            received.note(
                "POST_INCOMPLETE",
                "Words in the post's images may be unread. To check an image, give its address.",
                "Le immagini del post possono contenere parole non lette. Per verificarne una, fornisci il suo indirizzo.",
            );
        }
    }

    async fn download(&self, address: &str, link: &Url, trust: Trust) -> Result<Bytes> {
        let trust = Url::parse(address).map_or(Trust::Public, |url| onward(link, trust, &url));
        let reply = self.net.get(address, trust).max_bytes(MAX_BYTES).send().await?;
        match reply.status {
            200..300 if assize_pictures::is_image(&reply.bytes) => Ok(reply.bytes),
            status => Err(Error::validation(format!("its server answered with HTTP {status} and no image"))),
        }
    }
}

impl Received {
    /// `is_alone` where the image has all the words that there are.
    fn attach(&mut self, image: Received, is_alone: bool) {
        if let ([own], [shown]) = (&mut self.texts[..], &image.texts[..])
            && !shown.text.is_empty()
        {
            own.text = format!("{}\n\n{}", own.text, shown.text).trim().to_owned();
            // Whoever posts an image need not be the one who speaks in it.
            (self.speaker, self.said_on) =
                if is_alone { (image.speaker, image.said_on) } else { (None, None) };
        }
        for (note, italian) in image.notes.into_iter().filter(|(note, _)| note.code != NO_TEXT) {
            self.note(&note.code, note.message, italian);
        }
        if self.provenance.image.is_none() {
            (self.provenance.image, self.pixels) = (image.provenance.image, image.pixels);
        }
    }
}

//! A Kiwix archive's articles, a few at a time.

use std::path::Path;

use assize_documents::{Text, Texts, zim::Archive};
use assize_record::{Error, Result, Warning};

use super::read::{Parts, canonical};

/// A larger archive would take hours and many gigabytes to copy, and kiwix-serve searches it where it lies.
const MAX_ARTICLES: usize = 500_000;
const PART_ARTICLES: usize = 32;

/// An article that cannot be read is a warning, unless none can. Ids open with the archive's path.
pub(super) fn parts(path: &Path) -> Result<Parts> {
    let (archive, name, origin) = (Archive::open(path)?, path.display().to_string(), canonical(path));
    if archive.len() > MAX_ARTICLES {
        let message = format!(
            "{name} holds {} pages, and the library takes up to {MAX_ARTICLES} from one archive. Serve it with \
             kiwix-serve, and give that address as `sources.kiwix.url` in the configuration.",
            archive.len()
        );
        return Err(Error::too_large(message));
    }
    let (mut articles, mut is_first) = (archive.articles(), true);
    Ok(Box::new(std::iter::from_fn(move || {
        let (mut texts, mut faults) = (Vec::new(), Vec::new());
        for article in articles.by_ref() {
            match article {
                Ok(text) => texts.push(Text { id: text.id.map(|id| format!("{origin}#{id}")), ..text }),
                Err(error) => faults.push(error),
            }
            if texts.len() == PART_ARTICLES {
                break;
            }
        }
        if std::mem::take(&mut is_first) && texts.is_empty() {
            let empty =
                || Error::validation(format!("{name} holds no article with text. Choose another archive."));
            return Some(Err(faults.into_iter().next().unwrap_or_else(empty)));
        }
        let warnings =
            Vec::from_iter(faults.into_iter().map(|it| Warning::new("ARTICLE_SKIPPED", it.message)));
        (texts.len() + warnings.len() > 0).then_some(Ok(Texts { texts, warnings }))
    })))
}

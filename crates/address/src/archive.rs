//! Archives' addresses, which name the page that they keep.

use url::Url;

use crate::{embedded, host};

const ARCHIVE_TODAY: &[&str] =
    &["archive.today", "archive.ph", "archive.is", "archive.md", "archive.li", "archive.vn", "archive.fo"];

/// The archived page. A short link such as `archive.ph/AbCde` hides it.
pub(crate) fn page(url: &Url) -> Option<Url> {
    let path = match host(url) {
        "web.archive.org" | "wayback.archive.org" | "archive.org" => url.path().strip_prefix("/web/")?,
        "arquivo.pt" => url.path().strip_prefix("/wayback/")?,
        host if ARCHIVE_TODAY.contains(&host) => url.path().strip_prefix('/')?,
        _ => return None,
    };
    let (first, rest) = path.split_once('/')?;
    // A time may end in a mode, as in `20200101000000id_`.
    let digits = first.strip_suffix('_').map_or(first, |time| time.trim_end_matches(char::is_alphabetic));
    let is_time = digits.chars().all(|c| c.is_ascii_digit() || ".-*".contains(c));
    embedded(if is_time || ["newest", "oldest"].contains(&first) { rest } else { path }, url)
}

//! The web app's files, which the binary embeds and hands over.

/// One file of the built web app. With none at all, the server shows a page that says how to build it.
#[derive(Debug, Clone, Copy)]
pub struct Asset {
    /// Its path with no leading slash, such as `index.html` or `assets/app-1f3a.js`.
    pub path: &'static str,
    /// Its content.
    pub bytes: &'static [u8],
    /// The same, compressed with gzip, where that is worth it.
    pub gzip: Option<&'static [u8]>,
}

//! What an address tells without being opened: where it leads, whose it is, and whether two name one page.

mod archive;
mod canonical;
mod reach;
mod wrapper;

pub use canonical::{canonical, same_page};
pub use reach::{is_global, is_localhost, is_loopback, is_private, literal};
use url::{Host, Url};
pub use wrapper::unwrapped;

/// The most wrappers and archives that are peeled from one address.
const MAX_LAYERS: usize = 8;

/// A web address as people write it, which is often without `https://`.
pub fn parse(address: &str) -> Option<Url> {
    let address = address.trim();
    let url = match Url::parse(address) {
        // `example.org:8080/a` reads as an address whose scheme is `example.org`.
        Ok(url) if !url.cannot_be_a_base() || !url.path().starts_with(|c: char| c.is_ascii_digit()) => url,
        _ if address.starts_with('/') && !address.starts_with("//") => return None,
        _ => Url::parse(&format!("https://{address}")).ok()?,
    };
    is_web(&url).then_some(url)
}

/// A web address that a program wrote, so with its scheme.
pub fn absolute(address: &str) -> Option<Url> {
    Url::parse(address).ok().filter(is_web)
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && !host(url).is_empty()
}

/// The host without `www.` or a final dot.
pub fn host(url: &Url) -> &str {
    let host = url.host_str().unwrap_or_default().trim_end_matches('.');
    host.strip_prefix("www.").filter(|rest| rest.contains('.')).unwrap_or(host)
}

/// The publisher's own address for a page, through wrappers and archives.
pub fn original(address: &str) -> Option<Url> {
    parse(address).map(|url| peeled(url, |url| wrapper::target(url).or_else(|| archive::page(url))))
}

fn peeled(url: Url, inner: impl Fn(&Url) -> Option<Url>) -> Url {
    std::iter::successors(Some(url.clone()), inner).take(MAX_LAYERS + 1).last().unwrap_or(url)
}

/// The part of the publisher's host that its owner registered: `bbc.co.uk`, `wikipedia.org`.
/// It looks through wrappers and archives. A host with no such part, such as an IP address, is given whole.
pub fn registrable(address: &str) -> Option<String> {
    let url = original(address)?;
    let named = matches!(url.host(), Some(Host::Domain(_)));
    Some(psl::domain_str(host(&url)).filter(|_| named).unwrap_or(host(&url)).to_owned())
}

/// Whether a host is this domain or lies under it.
pub fn is_within(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

fn parameter(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// An address that stands in the path of `outer`, and so shares its query.
fn embedded(page: &str, outer: &Url) -> Option<Url> {
    let mut url = parse(page).filter(|url| host(url).contains('.'))?;
    url.set_query(outer.query());
    Some(url)
}

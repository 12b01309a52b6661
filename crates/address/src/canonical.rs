//! One spelling for all the addresses of a page.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use url::{Url, form_urlencoded::Serializer};

use crate::{host, original, parse, unwrapped};

const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'/').add(b'?').add(b'#').add(b'\\');
const TRACKING_PREFIXES: &[&str] =
    &["utm_", "mtm_", "pk_", "hsa_", "_hs", "at_", "ns_", "amp_", "guce_", "__twitter"];
const TRACKING: &str = "fbclid gclid gclsrc dclid gbraid wbraid msclkid yclid twclid ttclid igshid igsh mibextid \
    mc_cid mc_eid mkt_tok _ga _gl srsltid ref_src ref_url refresh_ce smid smtyp ocid cmpid cmp ncid icid ito xtor \
    s_cid wt.mc_id wt_mc guccounter taid sr_share share_id usqp amp outputtype";
/// Parameters that track on one site, and may choose the page on another.
const TRACKING_ON: &[(&str, &[&str])] = &[
    ("x.com", &["s", "t", "lang"]),
    ("youtube.com", &["si", "t", "feature", "pp", "ab_channel"]),
    ("tiktok.com", &["_r", "_t", "is_from_webapp", "sender_device", "lang"]),
    ("wsj.com", &["mod", "st", "reflink"]),
];

/// The form in which addresses are compared: unwrapped, with one scheme, and without `www.`, a mobile or
/// AMP edition, a final slash, a fragment or tracking parameters. It is a key, and may not open.
/// Text that is no web address comes back trimmed.
pub fn canonical(address: &str) -> String {
    parse(address).map_or_else(|| address.trim().to_owned(), |url| key(&unwrapped(&url)))
}

/// Whether two addresses name one page, through wrappers and archives too.
pub fn same_page(one: &str, other: &str) -> bool {
    match (original(one), original(other)) {
        (Some(one), Some(other)) => key(&one) == key(&other),
        _ => !one.trim().is_empty() && one.trim() == other.trim(),
    }
}

fn key(url: &Url) -> String {
    let mut site = site(host(url));
    let mut segments: Vec<String> = (url.path().split('/').filter(|segment| !segment.is_empty()))
        .map(|segment| percent_encode(&percent_decode_str(segment).collect::<Vec<u8>>(), ESCAPED).to_string())
        .collect();
    let is_article = segments.iter().any(|segment| segment.contains('-'));
    segments.pop_if(|last| ["index.html", "index.htm"].contains(&&**last) || (is_article && last == "amp"));
    let mut pairs: Vec<(String, String)> = url.query_pairs().into_owned().collect();
    if site == "youtu.be" && segments.len() == 1 {
        pairs.push(("v".into(), std::mem::replace(&mut segments[0], "watch".into())));
        site = "youtube.com".into();
    }
    // Where the path names no article, `ref` may be what does.
    pairs.retain(|(name, _)| !(is_tracking(&site, &name.to_lowercase()) || is_article && name == "ref"));
    pairs.sort_by(|a, b| a.0.cmp(&b.0));

    let mut key = format!("https://{site}");
    key.extend(url.port().map(|port| format!(":{port}")));
    key.extend(segments.iter().flat_map(|segment| ["/", segment]));
    if !pairs.is_empty() {
        key.extend(["?", &Serializer::new(String::new()).extend_pairs(pairs).finish()]);
    }
    // Such a fragment chooses the page of a scripted site.
    key.extend(url.fragment().filter(|f| f.len() > 1 && f.starts_with(['!', '/'])).map(|f| format!("#{f}")));
    key
}

/// A host without the labels of its mobile editions, under the name that the site now has.
fn site(host: &str) -> String {
    let owned = psl::domain_str(host).unwrap_or(host);
    let labels = host.strip_suffix(owned).unwrap_or_default().split_terminator('.');
    let is_edition = |label: &&str| {
        ["m", "mobile", "amp"].contains(label)
            || (owned == "reddit.com" && ["old", "new", "np"].contains(label))
    };
    let renamed = if owned == "twitter.com" { "x.com" } else { owned };
    labels.filter(|label| !is_edition(label)).chain([renamed]).collect::<Vec<_>>().join(".")
}

fn is_tracking(site: &str, name: &str) -> bool {
    TRACKING_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || TRACKING.split_whitespace().any(|known| known == name)
        || TRACKING_ON.iter().any(|(domain, names)| *domain == site && names.contains(&name))
}

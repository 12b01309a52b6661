//! Which post an address names.

use assize_address::host;
use assize_record::Platform;
use url::Url;

/// Prefixes of a host that serve the same posts.
const MIRRORS: [&str; 8] = ["m.", "mobile.", "web.", "mbasic.", "old.", "new.", "np.", "music."];

/// A post, by what its network needs to find it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Named {
    /// By its usual address, without tracking.
    Embedded(Platform, String),
    Bluesky {
        actor: String,
        key: String,
    },
    /// On the address's own host, which may turn out to be no Mastodon server.
    Mastodon {
        id: String,
    },
    /// On a network that shows posts only to those who sign in.
    Walled(&'static str),
}

fn parts(url: &Url) -> (&str, Vec<&str>) {
    let site = MIRRORS.iter().find_map(|mirror| host(url).strip_prefix(mirror)).unwrap_or(host(url));
    (site, url.path().split('/').filter(|part| !part.is_empty()).collect())
}

/// Whether it is one of the short links that a network's app gives under the network's own name.
pub(crate) fn is_share_link(url: &Url) -> bool {
    let (site, path) = parts(url);
    matches!((site, &path[..]), ("tiktok.com", ["t", _]) | ("reddit.com", [_, _, "s", _] | ["comments", _]))
}

pub(super) fn named(url: &Url) -> Option<Named> {
    let (site, path) = parts(url);
    let is_number = |id: &str| id.bytes().all(|byte| byte.is_ascii_digit());
    let youtube =
        |id: &str| Named::Embedded(Platform::YouTube, format!("https://www.youtube.com/watch?v={id}"));
    Some(match (site, &path[..]) {
        (
            "x.com" | "twitter.com" | "fxtwitter.com" | "vxtwitter.com" | "fixupx.com",
            [user, "status" | "statuses", id, ..] | [user, "web", "status", id, ..],
        ) if is_number(id) => Named::Embedded(Platform::X, format!("https://x.com/{user}/status/{id}")),
        ("youtu.be", [id]) | ("youtube.com" | "youtube-nocookie.com", ["shorts" | "live" | "embed", id]) => {
            youtube(id)
        }
        ("youtube.com", ["watch"]) => youtube(&url.query_pairs().find(|(name, _)| name == "v")?.1),
        ("tiktok.com", [user, kind @ ("video" | "photo"), id]) => {
            Named::Embedded(Platform::TikTok, format!("https://www.tiktok.com/{user}/{kind}/{id}"))
        }
        ("reddit.com", ["r" | "u" | "user", _, "comments", _, ..] | ["comments", _, ..]) => {
            Named::Embedded(Platform::Reddit, format!("https://www.reddit.com/{}/", path.join("/")))
        }
        ("bsky.app", ["profile", actor, "post", key, ..]) => {
            Named::Bluesky { actor: actor.replace("%3A", ":"), key: (*key).into() }
        }
        ("instagram.com" | "instagr.am", _) => Named::Walled("Instagram"),
        ("facebook.com" | "fb.com" | "fb.watch" | "fb.me", _) => Named::Walled("Facebook"),
        ("threads.net" | "threads.com", _) => Named::Walled("Threads"),
        (_, ["users", _, "statuses", id]) if is_number(id) => Named::Mastodon { id: (*id).into() },
        (_, [user, id] | ["deck" | "web", user, id]) if user.starts_with('@') && is_number(id) => {
            Named::Mastodon { id: (*id).into() }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(address: &str) -> Option<Named> {
        named(&assize_address::parse(address)?)
    }

    #[test]
    fn a_post_is_known_under_each_of_its_addresses() {
        for (address, platform, usual) in [
            ("mobile.twitter.com/jo/status/20/photo/1?s=46", Platform::X, "x.com/jo/status/20"),
            ("x.com/i/web/status/20", Platform::X, "x.com/i/status/20"),
            ("youtu.be/a-B?si=1", Platform::YouTube, "www.youtube.com/watch?v=a-B"),
            ("m.youtube.com/watch?t=4&v=a-B", Platform::YouTube, "www.youtube.com/watch?v=a-B"),
            ("www.youtube.com/shorts/a-B/", Platform::YouTube, "www.youtube.com/watch?v=a-B"),
            ("www.tiktok.com/@jo/video/7?lang=it", Platform::TikTok, "www.tiktok.com/@jo/video/7"),
            ("old.reddit.com/r/a/comments/b/c", Platform::Reddit, "www.reddit.com/r/a/comments/b/c/"),
        ] {
            assert_eq!(of(address), Some(Named::Embedded(platform, format!("https://{usual}"))), "{address}");
        }
        assert_eq!(of("example.org/@jo@example.com/11"), Some(Named::Mastodon { id: "11".into() }));
        for page in ["x.com/jo", "about.fb.com/news", "medium.com/@jo/a-story-1f", "notx.com/jo/status/20"] {
            assert_eq!(of(page), None, "{page}");
        }
    }
}

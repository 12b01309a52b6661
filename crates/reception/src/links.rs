//! Links: where they lead, and what is served there.

use std::{sync::LazyLock, time::Duration};

use assize_address::{host, registrable, unwrapped};
use assize_documents::{Options, html};
use assize_evidence::{Fetched, fetch};
use assize_net::Trust;
use assize_record::{Error, Result};
use assize_text::pattern;
use regex::Regex;
use url::Url;

use crate::{Received, Reception, ask::onward, posts};

const SHORTENERS: &str = "t.co bit.ly tinyurl.com ow.ly buff.ly is.gd goo.gl dlvr.it ift.tt trib.al lnkd.in \
                          cutt.ly rb.gy t.ly shorturl.at redd.it vm.tiktok.com vt.tiktok.com";
const MAX_HOPS: usize = 5;
const HOP_TIMEOUT: Duration = Duration::from_secs(10);
/// A longer reply is more than a server's complaint, in bytes.
const MAX_COMPLAINT: usize = 500;

static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?i)^(?:\{.*"(?:errors?|error_?code|message)"\s*:|(?:[45]\d\d:? )?(?:rate limit(?:ed| exceeded)?|too many requests|quota exceeded|access denied|forbidden|unauthorized|(?:page )?not found|service unavailable|bad gateway|internal server error|error(?: code)?)(?:[.:!]|$))"#,
    )
});

impl Reception {
    pub(crate) async fn link(&self, address: &str, trust: Trust) -> Result<Received> {
        let given = assize_address::parse(address).ok_or_else(|| {
            Error::validation("that is not a web address; give one that starts with http:// or https://")
        })?;
        let url = self.lengthened(&given, trust).await;
        if let Some(post) = self.post(&url, onward(&given, trust, &url)).await? {
            return Ok(post);
        }
        let fetched = fetch(&self.net, &self.sources, url.as_str(), onward(&given, trust, &url)).await?;
        if fetched.url != url
            && let Some(post) = self.post(&fetched.url, onward(&given, trust, &fetched.url)).await?
        {
            return Ok(post);
        }
        let mut received = self.served(&fetched).await?;
        received.aliases.push(url.into());
        Ok(received)
    }

    /// Follows wrappers and short links without asking for the page at their end, which a network would refuse.
    /// Whatever goes wrong here is met again, and reported, when the address is fetched.
    async fn lengthened(&self, given: &Url, trust: Trust) -> Url {
        let mut url = unwrapped(given);
        for _ in 0..MAX_HOPS {
            let mut shorteners =
                SHORTENERS.split(' ').chain(self.settings.shorteners.iter().map(String::as_str));
            if !shorteners.any(|name| name.eq_ignore_ascii_case(host(&url))) && !posts::is_share_link(&url) {
                break;
            }
            let request = self.net.get(&url, onward(given, trust, &url)).no_redirects().timeout(HOP_TIMEOUT);
            let reply = request.stream().await.ok().filter(|reply| (300..400).contains(&reply.status));
            match reply.and_then(|reply| url.join(reply.header("location")?).ok()) {
                Some(next) => url = unwrapped(&next),
                None => break,
            }
        }
        url
    }

    async fn served(&self, fetched: &Fetched) -> Result<Received> {
        let Fetched { url, bytes, charset, archived, .. } = fetched;
        let options =
            Options { charset: charset.clone(), url: Some(url.to_string()), ..self.settings.reading() };
        let mut received = self.content(bytes.clone(), url.as_str(), options).await?;
        if let [text] = &received.texts[..]
            && bytes.len() <= MAX_COMPLAINT
            && let said = assize_text::one_line(&text.text)
            && COMPLAINT.is_match(&said)
        {
            return Err(Error::validation(format!(
                "{} answered with an error in place of the page ({}). Try again later, or paste the text.",
                host(url),
                assize_text::clip(&said, 100)
            )));
        }
        // A page could otherwise shut out its own fact-check, by naming that as itself.
        let is_own = |other: &String| registrable(other) == registrable(url.as_str());
        received.aliases.extend(html::canonical_address(bytes).filter(is_own));
        self.place(&mut received, url, *archived);
        Ok(received)
    }
}

//! The Wayback Machine's copies of dead pages.

use url::Url;

use super::{Answer, Endpoint, Failure, endpoint::web_address};

/// A capture's two addresses.
pub(crate) struct Capture {
    /// For a reader.
    pub shown: Url,
    /// The page as it was served, without the archive's banner.
    pub raw: Url,
}

/// The first good capture: the last ones of a dead page tend to be a parked domain or a notice.
/// The index is asked, since the simpler `available` call denies pages that are archived.
pub(crate) async fn capture(at: &Endpoint, page: &str) -> Answer<Option<Capture>> {
    let request = at.get("/cdx/search/cdx")?.query("url", page).query("output", "json");
    let request =
        request.query("fl", "timestamp,original").query("filter", "statuscode:200").query("limit", "1");
    let rows: Vec<(String, String)> = at.ask(request, |reply| Ok(reply.json()?)).await?;
    let Some((time, original)) = rows.get(1) else { return Ok(None) };
    if !time.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Failure::Unreadable);
    }
    let index = at.url("/cdx/search/cdx")?;
    let root = index.as_str().trim_end_matches("/cdx/search/cdx");
    let address = |form: &str| web_address(&format!("{root}/web/{time}{form}/{original}"));
    Ok(Some(Capture { shown: address("")?, raw: address("id_")? }))
}

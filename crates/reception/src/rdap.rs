//! When a domain was registered, by RDAP.

use std::time::Duration;

use assize_address::is_within;
use assize_documents::parse_date;
use assize_evidence::ServiceSettings;
use assize_net::{Client, Trust};
use assize_record::{Error, ErrorCode, Result};
use jiff::civil::Date;
use url::Url;

use crate::ask::{Trouble, endpoint, items, json, link, onward};

const BOOTSTRAP: &str = "https://data.iana.org/rdap/dns.json";
/// For both requests. An age is not worth a longer wait.
const DEADLINE: Duration = Duration::from_secs(4);

/// The day on which a registrable domain was registered. `None` is unknown: many registries do not tell.
pub async fn registered(net: &Client, service: &ServiceSettings, domain: &str) -> Result<Option<Date>> {
    let answer = tokio::time::timeout(DEADLINE, ask(net, service, domain)).await;
    answer
        .unwrap_or_else(|_| Err(Trouble::Unasked("it did not answer in time".into())))
        .map_err(|trouble| Error::new(ErrorCode::Source, format!("RDAP could not be asked: {trouble}")))
}

async fn ask(net: &Client, service: &ServiceSettings, domain: &str) -> Result<Option<Date>, Trouble> {
    let bootstrap = endpoint(service, BOOTSTRAP)?;
    let Some(mut url) = registry(net, &bootstrap, domain).await? else { return Ok(None) };
    url.set_path(&format!("{}/domain/{domain}", url.path().trim_end_matches('/')));
    let request = net.get(&url, onward(&bootstrap, Trust::Configured, &url));
    let record = match json(request.header("accept", "application/rdap+json, application/json")).await {
        Err(Trouble::Status(404, _)) => return Ok(None),
        Ok(record) if record.get("errorCode").is_some() => return Err(Trouble::Unreadable),
        answer => answer?,
    };
    let registration = items(&record["events"]).find(|event| event["eventAction"] == "registration");
    Ok(registration.and_then(|event| parse_date(event["eventDate"].as_str()?)))
}

/// The server for the longest suffix of the domain that has one, by HTTPS if it offers that.
async fn registry(net: &Client, bootstrap: &Url, domain: &str) -> Result<Option<Url>, Trouble> {
    let list = json(net.get(bootstrap, Trust::Configured).cached()).await?;
    let services = list["services"].as_array().ok_or(Trouble::Unreadable)?;
    let suffixes = services.iter().flat_map(|service| {
        items(&service[0]).filter_map(move |suffix| Some((suffix.as_str()?, &service[1])))
    });
    let best =
        suffixes.filter(|(suffix, _)| is_within(domain, suffix)).max_by_key(|(suffix, _)| suffix.len());
    Ok(best.and_then(|(_, urls)| items(urls).filter_map(link).min_by_key(|url| url.scheme() != "https")))
}

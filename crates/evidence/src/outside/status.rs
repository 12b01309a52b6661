//! Whether each service can be used. No text of the user's is sent.

use assize_net::Client;
use assize_record::Language;
use futures::future::join_all;

use super::{Ask, Endpoint, Service, adapter, retractions, wayback};
use crate::{Query, Settings};

/// Any paper that Crossref knows.
const KNOWN_DOI: &str = "10.1038/171737a0";

/// The state of an outside service.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    /// It answered a search.
    Answers,
    /// It is not asked, for the reason given in a sentence.
    Off(String),
    /// It could not be asked, for the cause given.
    Broken(String),
}

/// Puts one harmless question to each service that would be asked in a case.
pub async fn statuses(net: &Client, settings: &Settings) -> Vec<(Service, Status)> {
    let query = Query::new("Earth", Language::EN);
    let status = async |service| {
        let at = match Endpoint::new(service, settings, net) {
            Ok(at) => at,
            Err(reason) => return (service, Status::Off(reason)),
        };
        let failure = if let Some(adapter) = adapter(service) {
            let searches = adapter.search(&at, &Ask::new(&query, settings)).await.searches;
            searches.into_iter().find_map(|search| search.failure)
        } else {
            let failure = match service {
                Service::Crossref => retractions::notices(&at, KNOWN_DOI).await.err(),
                _ => wayback::capture(&at, "https://example.com/").await.err(),
            };
            failure.map(|failure| failure.words(service, Language::EN))
        };
        (service, failure.map_or(Status::Answers, Status::Broken))
    };
    join_all(Service::ALL.iter().copied().map(status)).await
}

//! What stands for Temporal in a build without it. No value of it can exist.

use assize_net::Url;
use assize_record::{Error, Result};
use assize_service::{Dispatcher, Hearing, Service};
use async_trait::async_trait;

pub enum Temporal {}

impl Temporal {
    pub async fn connect(_: Url, _: &str, _: &str, _: Option<String>) -> Result<Self> {
        Err(Error::config(
            "temporal.url is set, but this binary was built without Temporal; build Assize with `--features temporal`",
        ))
    }

    pub async fn work(&self, _: Service, _: usize, _: impl Future<Output = ()>) -> Result<()> {
        match *self {}
    }
}

#[async_trait]
impl Dispatcher for Temporal {
    async fn wake(&self, _: &Hearing) -> Result<()> {
        match *self {}
    }

    async fn check(&self) -> Result<()> {
        match *self {}
    }
}

//! `assize worker`: hears the cases that a cluster's nodes have accepted.

use std::{num::NonZeroU16, sync::Arc};

use assize_record::{Error, Result};
use assize_render::Tone;
use assize_server::{Listen, Server, Settings};
use assize_service::Duty;
use futures::{FutureExt, future::OptionFuture};
use serde_json::json;

use crate::{
    app::App,
    running::{Running, stop_signal},
};

#[derive(Debug, clap::Args)]
pub struct WorkerArgs {
    /// How many cases it works on at once. By default, cases.slots, which is 4
    #[arg(long, value_name = "N")]
    slots: Option<NonZeroU16>,
    /// Answer /health, /ready and /metrics on this address, or only a port
    #[arg(long, value_name = "ADDR")]
    listen: Option<Listen>,
}

pub async fn run(mut app: App, args: &WorkerArgs) -> Result<()> {
    let temporal = app.temporal().await?.map(Arc::new).ok_or_else(|| {
        Error::config(
            "a worker takes its cases from Temporal; set temporal.url or ASSIZE_TEMPORAL_URL. On one machine, \
             `assize serve` needs no worker",
        )
    })?;
    let slots = args.slots.map_or(app.config.cases.slots, NonZeroU16::get);
    app.config.cases.slots = slots;
    let bind = |listen| Server::bind(Settings { listen, ..app.config.server.clone() }, &[]);
    let server = OptionFuture::from(args.listen.map(bind)).await.transpose()?;
    let running = Running::start(&mut app, Duty::Worker(temporal.clone())).await?;
    let (service, stop) = (running.service.clone(), stop_signal().shared());
    let key = service.operator_key(false).await?;

    let (queue, url) = (&app.config.temporal.queue, server.as_ref().map(Server::url));
    app.console.result(&json!({"queue": queue, "slots": slots, "url": url}), |page| {
        page.line(
            0,
            Tone::Strong,
            &format!("This worker hears the cases of the queue {queue}, {slots} at a time."),
        );
        if let Some(url) = &url {
            page.line(0, Tone::Plain, &format!("It answers /health, /ready and /metrics on {url}"));
        }
    })?;
    let answering = OptionFuture::from(server.map(|server| server.run(service.clone(), key, stop.clone())));
    let working = async {
        // A case that it took now would wait for the index or a download, while another worker might be free.
        tokio::select! {
            prepared = service.prepare_to_work() => {
                prepared?;
                temporal.work(service.clone(), slots.into(), stop).await
            }
            () = stop.clone() => Ok(()),
        }
    };
    running.see_through(async { tokio::try_join!(working, answering.map(Ok)).map(drop) }).await
}

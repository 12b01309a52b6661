//! `assize serve`: the web app and the HTTP API.

use std::sync::Arc;

use assize_record::Result;
use assize_render::Tone;
use assize_server::{Asset, Listen, NO_APP, Origin, Server};
use assize_service::Duty;
use futures::FutureExt;
use serde_json::json;

use super::classroom;
use crate::{
    app::App,
    console::Console,
    running::{Running, stop_signal},
};

const APP: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

#[derive(Debug, clap::Args)]
pub struct ServeArgs {
    /// The address to listen on, or only a port. By default, 127.0.0.1:8080 [env: ASSIZE_LISTEN]
    #[arg(long, value_name = "ADDR")]
    listen: Option<Listen>,
    /// The address by which others reach this server, such as https://assize.example.org [env: ASSIZE_PUBLIC_URL]
    #[arg(long, value_name = "URL")]
    public_url: Option<Origin>,
    /// Let visitors' cases search your library, and quote from it
    #[arg(long)]
    share_library: bool,
    /// Serve a class: listen on the local network, load the models first, and turn off publishing, markets and stakes
    #[arg(long)]
    classroom: bool,
    /// Replace the private link, which signs out every browser
    #[arg(long)]
    new_key: bool,
}

pub async fn run(mut app: App, args: &ServeArgs) -> Result<()> {
    let mut settings = app.config.server.clone();
    let usual = if args.classroom { classroom::listen(settings.listen) } else { settings.listen };
    settings.listen = args.listen.unwrap_or(usual);
    settings.public_url = args.public_url.clone().or(settings.public_url);
    app.config.cases.visitors.library |= args.share_library;
    app.config.cases.classroom = args.classroom;
    let mut server = Server::bind(settings, APP).await?;

    let duty = app.temporal().await?.map_or(Duty::Alone, |temporal| Duty::Node(Arc::new(temporal)));
    let running = Running::start(&mut app, duty).await?;
    let service = running.service.clone();
    let key = service.operator_key(args.new_key).await?;
    if args.new_key {
        service.unseat_teacher().await?;
    }

    let stop = stop_signal();
    if args.classroom {
        classroom::open(&app.console, &mut server, &key)?;
    } else {
        announce(&app.console, &server, &key)?;
    }
    if APP.is_empty() {
        app.console.note(NO_APP);
    }
    running.see_through(server.run(service, key, stop).map(Ok)).await
}

fn announce(console: &Console, server: &Server, key: &str) -> Result<()> {
    let (url, shared) = (server.url(), server.public_url());
    let private = format!("{}/operator/{key}", shared.as_ref().unwrap_or(&url));
    console.result(&json!({"url": url, "public_url": shared, "operator_url": private}), |page| {
        page.line(0, Tone::Strong, &format!("Assize is listening on {url}"));
        if let Some(shared) = &shared {
            page.line(0, Tone::Plain, &format!("Its public address is {shared}"));
        } else if server.is_exposed() {
            let notice = "Other machines can connect, at this machine's address. Name it with --public-url, so that \
                          the links that you share lead there.";
            page.line(0, Tone::Plain, notice);
        }
        page.gap().line(
            0,
            Tone::Quiet,
            "This private link signs you in as the operator. Keep it to yourself:",
        );
    })?;
    if !console.json {
        // A page would break a long link across lines.
        console.print(format_args!("{private}\n\n"))?;
    }
    Ok(())
}

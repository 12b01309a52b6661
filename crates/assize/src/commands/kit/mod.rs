//! `assize kit`: how to check a claim oneself.

mod page;

use assize_chat::Writer;
use assize_kit::{Kit, Platform, Request};
use assize_reception::Received;
use assize_record::{Provenance, Result};
use assize_render::Tone;
use jiff::{Timestamp, tz::TimeZone};

use crate::{app::App, args::InputArgs};

#[derive(Debug, clap::Args)]
pub struct KitArgs {
    /// A claim of up to 5,000 characters; a file, a screenshot or an address that holds one; or - for standard input
    #[arg(required = true)]
    input: Vec<String>,
    /// INPUT is the text itself
    #[arg(long)]
    text: bool,
    /// The claim that an image or a link is shared with, in place of its own words
    #[arg(long, alias = "caption", value_name = "TEXT")]
    claim: Option<String>,
    /// Where you saw it: TikTok, Instagram, YouTube, X or Other
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    /// How sure you are that it is right, from 0 to 100
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    confidence: Option<String>,
    /// It came with a picture that you are not handing in
    #[arg(long)]
    image: bool,
}

pub async fn run(app: &App, args: &KitArgs) -> Result<()> {
    let (text, claim) = (args.text, args.claim.clone());
    let input = InputArgs { input: args.input.clone(), text, claim, ..InputArgs::default() };
    let received = input.receive(&app.reception()?).await?;
    if received.is_wordless() {
        return Err(received.wordless(&input.name(), "Say what it claims with --claim."));
    }
    let (platform, confidence) = (args.platform.as_deref(), args.confidence.as_deref());
    let kit = make(app, &received, &input.name(), platform, confidence, args.image).await?;
    if app.console.json {
        return app.console.print_json(&kit);
    }
    let mut page = app.console.page(kit.language);
    page::set(&mut page, &kit);
    app.console.print(page)
}

/// The kit for what was received, which messages call `name`.
pub async fn make(
    app: &App,
    received: &Received,
    name: &str,
    platform: Option<&str>,
    confidence: Option<&str>,
    has_image: bool,
) -> Result<Kit> {
    let platform = platform.or_else(|| posted_on(&received.provenance));
    let request = Request::new(&received.only(name)?.text, platform, confidence)?
        .in_language(app.config.language)
        .with_image(has_image)
        .read_from(&received.provenance);

    let bench = app.bench().await?;
    let writer = bench.kit_writer();
    let spinner = writer.as_ref().map(|writer| {
        disclose(app, writer);
        app.console.spinner().with_message(writer.model.to_string())
    });
    let today = Timestamp::now().to_zoned(TimeZone::UTC).date();
    let mut kit = assize_kit::make(&request, today, writer.as_ref()).await?;
    spinner.inspect(|spinner| spinner.finish_and_clear());
    kit.warnings.extend(received.warnings(kit.language));
    kit.warnings.extend_from_slice(bench.warnings());
    Ok(kit)
}

/// The network of a post that was read from its link, if kits know it.
fn posted_on(known: &Provenance) -> Option<&'static str> {
    Some(known.post.as_ref()?.platform.name()).filter(|name| Platform::read(name).is_ok())
}

/// Says to whom the claim will go.
fn disclose(app: &App, writer: &Writer) {
    let provider = writer.chat.provider(&writer.model.provider).ok();
    let Some(provider) = provider.filter(|provider| !provider.on_this_machine) else { return };
    let (language, name, host) = (app.fallback_language(), provider.name, provider.host);
    let notice = language.pick(
        format!("Your text goes to {name} ({host}). To use no language model: --seats local."),
        format!(
            "Il testo viene inviato a {name} ({host}). Per non usare modelli linguistici: --seats local."
        ),
    );
    app.console.tell(app.console.aside(language).line(0, Tone::Quiet, &notice));
}

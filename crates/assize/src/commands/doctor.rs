//! `assize doctor`: what is usable, and how to mend what is not. No text of the user's is sent.

use assize_chat::Chat;
use assize_evidence::{Service, Status, statuses};
use assize_record::Result;
use assize_render::Tone;
use assize_store::Condition;
use indicatif::DecimalBytes;
use serde::Serialize;

use super::models::{describe, missing_bytes};
use crate::app::App;

const EMPTY: &str = "It is empty. Add documents with `assize library add PATH`.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Ok,
    /// Not set up or not fetched, which is no fault.
    Off,
    Broken,
}

#[derive(Debug, Serialize)]
struct Check {
    area: &'static str,
    name: String,
    state: State,
    /// What was found, with the way to mend it.
    detail: String,
}

#[derive(Serialize)]
struct Findings {
    ok: bool,
    checks: Vec<Check>,
}

fn check(area: &'static str, name: &str, state: State, detail: impl ToString) -> Check {
    Check { area, name: name.to_owned(), state, detail: detail.to_string() }
}

pub async fn run(app: &App) -> Result<()> {
    let bar = app.console.spinner();
    bar.set_message("Checking");
    let (providers, temporal, data, outside) =
        tokio::join!(providers(app), temporal(app), data(app), outside(app));
    let checks: Vec<Check> = models(app)
        .into_iter()
        .chain(providers)
        .chain(images(app))
        .chain(temporal)
        .chain(data)
        .chain(outside)
        .collect();
    bar.finish_and_clear();
    let findings = Findings { ok: checks.iter().all(|check| check.state != State::Broken), checks };
    app.console.result(&findings, |page| {
        for (place, check) in findings.checks.iter().enumerate() {
            if place == 0 {
                page.line(0, Tone::Strong, &assize_text::capitalise(check.area));
            } else if findings.checks[place - 1].area != check.area {
                page.gap().line(0, Tone::Strong, &assize_text::capitalise(check.area));
            }
            let (indent, state) = match check.state {
                State::Ok => (6, (Tone::Good, "ok")),
                State::Off => (5, (Tone::Quiet, "off")),
                State::Broken => (2, (Tone::Bad, "broken")),
            };
            page.labelled(indent, state, (Tone::Plain, &check.name)).line(9, Tone::Quiet, &check.detail);
        }
    })
}

fn models(app: &App) -> Vec<Check> {
    let all = app.models.list();
    let missing = DecimalBytes(missing_bytes(&all));
    let (state, how) = match app.net.is_offline() {
        true => (
            State::Broken,
            format!(
                "Missing, and offline. Run `assize models fetch` online ({missing} in all), or set ASSIZE_MODELS_DIR."
            ),
        ),
        false => (
            State::Off,
            format!(
                "It is downloaded when first needed, or now by `assize models fetch` ({missing} in all)."
            ),
        ),
    };
    let one = |model: &assize_infer::ModelStatus| match model.present {
        true => check("models", &model.name, State::Ok, describe(model)),
        false => check("models", &model.name, state, format!("{}. {how}", describe(model))),
    };
    all.iter().map(one).collect()
}

fn images(app: &App) -> Vec<Check> {
    let settings = &app.config.intake;
    let ocr = match settings.ocr.status() {
        Ok(status) => check("images", "Tesseract", State::Ok, status),
        Err(error) => check("images", "Tesseract", State::Off, error),
    };
    let vision = app.reception().map(|reception| reception.vision).transpose().map(|vision| {
        let vision = vision.map_err(|error| error.message)?;
        vision.chat.provider(&vision.model.provider).map_err(|failure| failure.to_string())?;
        Ok::<_, String>(format!("{} reads images in place of Tesseract. It was not asked.", vision.model))
    });
    let vision = vision.map(|set_up| match set_up {
        Ok(detail) => check("images", "vision model", State::Ok, detail),
        Err(cause) => check("images", "vision model", State::Broken, cause),
    });
    let (state, detail) = match settings.cloud_vision.key.is_some() && settings.cloud_vision.enabled {
        true => (State::Ok, "It has a key, and was not asked."),
        false => (State::Off, "For reverse image search, set GOOGLE_VISION_API_KEY."),
    };
    [ocr].into_iter().chain(vision).chain([check("images", "Cloud Vision", state, detail)]).collect()
}

async fn providers(app: &App) -> Vec<Check> {
    let chat = match app.chat() {
        Ok(chat) => chat,
        Err(error) => return vec![check("providers", "settings", State::Broken, error)],
    };
    let mut names: Vec<String> = app.config.chat.providers.keys().cloned().collect();
    names.extend(
        chat.providers()
            .into_iter()
            .map(|provider| provider.name)
            .filter(|name| !app.config.chat.providers.contains_key(name)),
    );
    let mut checks = futures::future::join_all(names.iter().map(|name| provider(&chat, name))).await;
    if checks.is_empty() {
        let how = "For a court that argues in its own words, set GEMINI_API_KEY, ANTHROPIC_API_KEY, OPENAI_API_KEY, \
                   GROQ_API_KEY, TOGETHER_API_KEY, OPENROUTER_API_KEY or OLLAMA_HOST, and leave --seats unset.";
        checks.push(check("providers", "none in use", State::Off, how));
    }
    match app.bench().await {
        Err(error) => checks.push(check("seats", "settings", State::Broken, error)),
        Ok(bench) => {
            let seating = bench.seating();
            for (place, first) in seating.iter().enumerate() {
                let alike = |other: &&assize_seats::Seating| other.filled_by == first.filled_by;
                if !seating[..place].iter().any(|earlier| alike(&earlier)) {
                    let seats: Vec<&str> =
                        seating.iter().filter(alike).map(|seat| seat.seat.as_str()).collect();
                    let broken = |check: &&Check| {
                        check.state == State::Broken && first.filled_by.split(':').next() == Some(&check.name)
                    };
                    let (state, detail) = match checks.iter().find(broken) {
                        None => (State::Ok, seats.join(", ")),
                        Some(provider) => {
                            (State::Broken, format!("{}. Mend {} first.", seats.join(", "), provider.name))
                        }
                    };
                    checks.push(check("seats", &first.filled_by, state, detail));
                }
            }
        }
    }
    checks
}

async fn provider(chat: &Chat, name: &str) -> Check {
    let found = async {
        Ok::<_, assize_chat::Failure>((
            chat.provider(name)?,
            chat.probe(name).await?,
            chat.default_models(name).await?,
        ))
    };
    match found.await {
        Err(failure) => {
            let unused = matches!(
                failure.kind,
                assize_chat::FailureKind::Offline | assize_chat::FailureKind::NotSetUp
            );
            check("providers", name, if unused { State::Off } else { State::Broken }, failure.message)
        }
        Ok((provider, listed, models)) => {
            // Ollama adds a tag to the names in its list, and Anthropic a date.
            let is_listed = |id: &str| listed.is_empty() || listed.iter().any(|known| known.starts_with(id));
            let ids: Vec<&str> = models.iter().map(|model| model.model.as_str()).collect();
            match ids.iter().find(|id| !is_listed(id)) {
                None => check(
                    "providers",
                    name,
                    State::Ok,
                    format!("{} answers; models: {}", provider.host, ids.join(", ")),
                ),
                Some(id) => {
                    let some = listed.iter().take(8).cloned().collect::<Vec<_>>().join(", ");
                    let detail = format!(
                        "{} does not list {id}. Set `model` under [providers.{name}] to one that it has: {some}",
                        provider.host
                    );
                    check("providers", name, State::Broken, detail)
                }
            }
        }
    }
}

/// The database, and the library in it. Neither is created or migrated.
async fn data(app: &App) -> [Check; 2] {
    let found = async {
        let database = app.database().await?;
        database.examine().await.map(|condition| (database, condition))
    };
    let unread = |why: &str| check("sources", "library", State::Off, why);
    let (state, detail, library) = match found.await {
        Err(error) => (State::Broken, error.message, unread("Mend the database first.")),
        Ok((database, None)) => {
            let state = if app.config.database_url.is_some() { State::Ok } else { State::Off };
            (state, format!("{database} holds nothing yet. It is set up when first needed."), unread(EMPTY))
        }
        Ok((database, Some(Condition { engine, data_version, is_current }))) => {
            let detail = format!("{database}: {engine}, data version {data_version}.");
            match is_current {
                true => (State::Ok, detail, library(app).await),
                false => (
                    State::Ok,
                    format!(
                        "{detail} The next command that uses it migrates it; run `assize admin backup` first."
                    ),
                    unread("It was not read, since that would migrate the database."),
                ),
            }
        }
    };
    [check("storage", "database", state, detail), library]
}

async fn temporal(app: &App) -> Option<Check> {
    let namespace = &app.config.temporal.namespace;
    Some(match app.temporal().await.transpose()? {
        Ok(_) => {
            check("storage", "Temporal", State::Ok, format!("It answers, and has the namespace {namespace}."))
        }
        Err(error) => check("storage", "Temporal", State::Broken, error.message),
    })
}

async fn library(app: &App) -> Check {
    let counted = async {
        let Some(library) = app.library().await? else { return Ok(0) };
        let counted = library.refresh().await.and(library.count().await);
        library.close().await;
        counted
    };
    let (state, detail) = match counted.await as Result<u64> {
        Ok(0) => (State::Off, EMPTY.to_owned()),
        Ok(count) => (State::Ok, format!("Documents: {count}")),
        Err(error) => (State::Broken, error.message),
    };
    check("sources", "library", state, detail)
}

async fn outside(app: &App) -> Vec<Check> {
    let one = |(service, status): (Service, Status)| {
        let (state, detail) = match status {
            Status::Off(reason) => (State::Off, reason),
            Status::Broken(cause) => (
                State::Broken,
                format!("It could not be asked: {cause}. Its settings are under [sources.{service}]."),
            ),
            Status::Answers if service == Service::Wikipedia && app.config.network.contact.is_none() => (
                State::Ok,
                "It answers. Set ASSIZE_CONTACT to your e-mail address, and it allows many more requests."
                    .into(),
            ),
            Status::Answers => (State::Ok, "It answers.".into()),
        };
        check("sources", service.name(), state, detail)
    };
    statuses(&app.net, &app.config.sources).await.into_iter().map(one).collect()
}

//! `assize check`: a case that nobody watches.

use assize_court::Event;
use assize_engine::{Debate, Watcher};
use assize_record::{Language, Result};
use async_trait::async_trait;
use indicatif::ProgressBar;

use super::{case, interrupted, wording};
use crate::{Exit, app::App, args::CaseArgs};

struct Progress(ProgressBar, Language);

#[async_trait]
impl Watcher for Progress {
    async fn event(&self, event: &Event) {
        if let Event::Called { tasks } = event {
            self.0.set_message(case::business(tasks, self.1).unwrap_or_default());
        }
    }
}

pub async fn run(app: &App, args: &CaseArgs, transcript: bool) -> Result<Exit> {
    let (mut court, filing) =
        case::prepare(app, args).await.inspect_err(|_| wording::warn_of_input(app, &args.input))?;
    if transcript || args.save.is_some() {
        court.debate = Debate::Wanted;
    }
    let text = filing.submission.text.clone();
    let progress = Progress(app.console.spinner(), filing.settings.language);
    let heard = court.hear(filing, None, &progress, interrupted()).await;
    progress.0.finish_and_clear();
    court.close().await;
    let file = heard.inspect_err(|_| wording::warn_of(app, &text))?;
    // A full disk must not cost the person the verdict, nor add a second JSON value.
    let saved = case::save(app, &file, args);
    if app.console.json {
        saved.clone()?;
        app.console.print_json(&file.report)?;
    } else {
        app.console.print(assize_render::report(&file.report, app.console.width(), transcript))?;
    }
    saved.map(|()| case::exit(&file.report, &args.court.fail_on))
}

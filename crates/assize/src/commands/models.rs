//! `assize models`: the local models.

use assize_infer::{Job, ModelStatus};
use assize_record::Result;
use assize_render::Tone;
use indicatif::DecimalBytes;

use crate::{app::App, args::ModelsCommand};

pub async fn run(app: &App, command: &ModelsCommand) -> Result<()> {
    if matches!(command, ModelsCommand::Fetch) {
        let (all, missing) = (app.models.list(), missing_bytes(&app.models.list()));
        if missing > 0 && !app.net.is_offline() {
            app.console.note(&format!("{} to download in all.", DecimalBytes(missing)));
        }
        for model in all {
            app.models.fetch(&model.name).await?;
        }
    }
    let models = app.models.list();
    app.console.result(&models, |page| {
        for model in &models {
            let state = if model.present { (Tone::Good, "present") } else { (Tone::Caution, "missing") };
            page.labelled(0, state, (Tone::Plain, &model.name)).line(8, Tone::Quiet, &describe(model));
        }
    })
}

pub fn missing_bytes(models: &[ModelStatus]) -> u64 {
    models.iter().filter(|model| !model.present).filter_map(|model| model.bytes).sum()
}

pub fn describe(model: &ModelStatus) -> String {
    let job = match model.job {
        Job::Reranker => "ranks passages",
        Job::Embedder => "compares arguments",
        Job::Reader => "reads evidence, and sits as a juror",
    };
    let languages = match &model.languages[..] {
        [] => None,
        [one] => Some(one.to_string()),
        many => Some(format!("{} languages", many.len())),
    };
    let parts = [Some(job.to_owned()), languages, model.bytes.map(|bytes| DecimalBytes(bytes).to_string())];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

//! The court of a command: its seats and sources, and the settings of its cases.

use assize_engine::{Debate, Filing, Watcher};
use assize_evidence::{Library, Sources, Submitted};
use assize_record::{CaseFile, Document, Language, Result, Submission, Warning};
use assize_render::Tone;
use assize_seats::{Bench, Sitting};

use crate::{app::App, args::CourtArgs, hints::Front};

/// A court that is ready to hear cases.
pub struct Court<'a> {
    pub app: &'a App,
    pub args: &'a CourtArgs,
    pub bench: Bench,
    pub library: Option<Library>,
    /// The documents of `--evidence`.
    pub given: Option<Vec<Document>>,
    /// What concerns every case, such as a document that could not be read.
    pub warnings: Vec<Warning>,
    /// What is on trial, which is never evidence for itself.
    pub submitted: Submitted,
    pub debate: Debate,
    /// Whose options its reports name.
    pub front: Front,
    sources: Sources,
}

impl<'a> Court<'a> {
    pub async fn open(app: &'a App, args: &'a CourtArgs) -> Result<Self> {
        let (mut documents, mut warnings) = (Vec::new(), Vec::new());
        for name in &args.evidence {
            let (more, problems) = app.reception()?.documents(name, app.fallback_language()).await?;
            documents.extend(more);
            warnings.extend(problems);
        }
        let given = (!args.evidence.is_empty()).then_some(documents);
        let library = if given.is_some() { None } else { app.library().await? };
        Self::seat(app, args, given, library, warnings).await
    }

    /// A court that judges against `given` alone, or else against the library and the outside sources.
    pub async fn seat(
        app: &'a App,
        args: &'a CourtArgs,
        given: Option<Vec<Document>>,
        library: Option<Library>,
        mut warnings: Vec<Warning>,
    ) -> Result<Self> {
        if let Some(asked) = app.config.language.filter(|asked| ![Language::EN, Language::IT].contains(asked))
        {
            let message = format!("Assize's own words are English or Italian, so they are not in `{asked}`.");
            warnings.push(Warning::new("LANGUAGE_UNAVAILABLE", message));
        }
        let sources = match &given {
            Some(documents) => Sources::given(documents.clone()),
            None => Sources::open(&app.config.sources, library.clone(), app.net.clone()),
        };
        Ok(Self {
            app,
            args,
            bench: app.bench().await?,
            library,
            given,
            warnings,
            submitted: Submitted::default(),
            debate: Debate::IfUseful,
            front: Front::CommandLine,
            sources,
        })
    }

    /// Keeps what is on trial out of the documents of `--evidence`.
    pub fn leave_out_submitted(&mut self, language: Language) {
        // Bare words are no page and no file, so no document's id is looked up on the disk for them.
        let has_name = self.submitted.url.is_some() || !self.submitted.aliases.is_empty();
        let Some(given) = self.given.as_mut().filter(|_| has_name) else { return };
        if let Some(warning) = self.submitted.leave_out(given, language) {
            self.warnings.push(warning);
            self.sources = Sources::given(given.clone());
        }
    }

    /// Says to whom text will go. Call it before the first case.
    pub fn disclose(&self, language: Language) {
        let outside = self.bench.recipients().into_iter().filter(|provider| !provider.on_this_machine);
        let providers: Vec<String> =
            outside.map(|provider| format!("{} ({})", provider.name, provider.host)).collect();
        let mut page = self.app.console.aside(language);
        if !providers.is_empty() {
            let names = providers.join(", ");
            let notice = language.pick(
                format!("Your text and its evidence go to {names}. To use no language model: --seats local."),
                format!("Il testo e le prove vengono inviati a {names}. Per non usare modelli linguistici: --seats local."),
            );
            page.line(0, Tone::Quiet, &notice);
        }
        let hosts = self.sources.hosts().join(", ");
        if !hosts.is_empty() {
            let notice = language.pick(
                format!("Search words may go to {hosts}. To keep everything on this machine: --offline."),
                format!("Le parole di ricerca possono essere inviate a {hosts}. Per tenere tutto su questo computer: --offline."),
            );
            page.line(0, Tone::Quiet, &notice);
        }
        self.app.console.tell(page);
    }

    /// A case for a submission, with the settings of the flags and the configuration.
    pub fn filing(&self, submission: Submission) -> Filing {
        let (config, args) = (&self.app.config, self.args);
        let usual = config.court();
        let settings = assize_court::Settings {
            depth: args.depth.unwrap_or(config.depth).0,
            language: config.language.unwrap_or(submission.language.pick(Language::EN, Language::IT)),
            all_claims: args.all_claims,
            prosecution: args.prosecution.unwrap_or(usual.prosecution),
            defence: args.defence.unwrap_or(usual.defence),
            ..usual
        };
        Filing { submission, settings, fixed_claims: false, warnings: Vec::new(), submitted: None }
    }

    /// Hears a case, against its own documents if it has any.
    pub async fn hear(
        &self,
        mut filing: Filing,
        own: Option<Vec<Document>>,
        watcher: &dyn Watcher,
        stop: impl Future<Output = ()>,
    ) -> Result<CaseFile> {
        let submitted = Submitted {
            url: filing.submitted.as_ref().and_then(|known| known.url.clone()),
            aliases: self.submitted.aliases.clone(),
            text: Some(filing.submission.text.as_str().into()),
        };
        let sources = own.map_or_else(|| self.sources.for_case(submitted), Sources::given);
        let sitting = Sitting::new(&self.bench, sources, self.app.net.clone(), self.args.as_of);
        filing.settings.debate = self.debate.is_held(&sitting, filing.settings.depth);
        let hints = self.front.hints(filing.settings.language);
        let heard = assize_engine::hear(sitting, filing, watcher, stop).await;
        let mut file = heard.map_err(|error| hints.error(error))?;
        hints.report(&mut file.report);
        file.report.usage.hosts_contacted = self.app.net.hosts_contacted();
        Ok(file)
    }

    pub async fn close(self) {
        if let Some(library) = self.library {
            library.close().await;
        }
    }
}

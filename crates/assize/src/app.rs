//! The parts that a command needs, built from the configuration.

use std::sync::Arc;

use assize_chat::Chat;
use assize_documents::Text;
use assize_evidence::Library;
use assize_infer::Models;
use assize_net::Client;
use assize_record::{Document, Language, Result};
use assize_seats::Bench;

use crate::{config::Config, console::Console};

pub struct App {
    pub config: Config,
    pub console: Console,
    pub net: Client,
    pub models: Models,
}

impl App {
    pub fn new(config: Config, console: &Console) -> Result<Self> {
        let net = Client::new(config.network.clone())?;
        let listener = console.clone();
        let models =
            Models::new(config.models.clone(), net.clone(), Arc::new(move |event| listener.download(event)));
        Ok(Self { config, console: console.clone(), net, models })
    }

    /// The same models and connections for one job among many, with its own language and list of hosts.
    pub fn for_job(&self, language: Option<Language>) -> Self {
        let mut config = self.config.clone();
        config.language = language.or(config.language);
        Self { config, console: self.console.clone(), net: self.net.scoped(), models: self.models.clone() }
    }

    pub fn chat(&self) -> Result<Chat> {
        Chat::new(self.config.chat.clone(), self.net.clone())
    }

    pub async fn bench(&self) -> Result<Bench> {
        Bench::new(self.config.seats.clone(), self.models.clone(), self.config.sources.clone(), self.chat()?)
            .await
    }

    /// A library with the configured models, ratings and OCR.
    pub fn equip(&self, library: Library) -> Library {
        library
            .with_models(self.models.clone())
            .with_ratings(self.config.sources.tiers.clone())
            .with_reading(self.config.intake.reading())
    }

    /// Texts that were handed in with a case, as its documents.
    pub fn supplied(&self, texts: Vec<Text>) -> Vec<Document> {
        let supplied = |(text, number)| {
            assize_evidence::supplied(&self.config.sources, text, &format!("evidence-{number}"))
        };
        texts.into_iter().zip(1..).map(supplied).collect()
    }

    /// The language to assume where a text is too short to tell.
    pub fn fallback_language(&self) -> Language {
        self.config.language.unwrap_or_default()
    }
}

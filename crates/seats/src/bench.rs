//! The seats as they stand for the whole process.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use assize_chat::{Chat, Failure, ModelRef, Provider, Writer};
use assize_infer::Models;
use assize_record::{Error, Result, Warning};
use futures::future::join_all;
use parking_lot::Mutex;
use serde::Serialize;

use crate::{
    Filler, Memo, Settings,
    casting::{Cast, MAX_JURORS},
    model::stood_in,
};

/// The models, and the seat of each. Clones are cheap.
#[derive(Clone)]
pub struct Bench(pub(crate) Arc<Shared>, pub(crate) Option<Arc<Memo>>);

pub(crate) struct Shared {
    pub settings: Settings,
    pub models: Models,
    pub evidence: assize_evidence::Settings,
    pub chat: Chat,
    pub cast: Cast,
    /// Providers that could not be seated. Every case reports them.
    pub warnings: Vec<Warning>,
    /// Failures that no later call can mend, such as a bad key.
    pub lost: Mutex<Vec<(ModelRef, Failure)>>,
}

/// One seat and what fills it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Seating {
    /// The seat's name in the settings.
    pub seat: String,
    /// `PROVIDER:MODEL`, or `local`.
    pub filled_by: String,
}

impl Bench {
    /// Seats the court. A provider may be asked for its list of models; no text of the user's is sent.
    pub async fn new(
        settings: Settings,
        models: Models,
        evidence: assize_evidence::Settings,
        chat: Chat,
    ) -> Result<Self> {
        let config = |message: String| Error::config(message);
        if !settings.jurors.is_empty() && !(3..=MAX_JURORS).contains(&settings.jurors.len()) {
            return Err(config(format!(
                "seats.jurors names {} jurors; name 3 to 5, or none",
                settings.jurors.len()
            )));
        }
        if ![0, 2].contains(&settings.advocates.len()) {
            return Err(config("seats.advocates must name two advocates, or none".into()));
        }
        for model in settings.named() {
            chat.provider(&model.provider).map_err(|failure| config(failure.to_string()))?;
        }
        let order: Vec<String> = chat.providers().into_iter().map(|provider| provider.name).collect();
        let unnamed = settings.named().filter(|model| model.model.is_empty()).map(|model| &model.provider);
        let wanted: BTreeSet<&String> =
            order.iter().filter(|_| settings.all == Filler::Auto).chain(unnamed).collect();
        let lists = join_all(wanted.iter().map(|provider| chat.default_models(provider))).await;

        let (mut offers, mut warnings) = (BTreeMap::new(), Vec::new());
        for (provider, list) in wanted.into_iter().zip(lists) {
            match list {
                Ok(list) => drop(offers.insert(provider.clone(), list)),
                Err(failure) if settings.fallback => warnings.push(stood_in(&failure.into())),
                Err(failure) => return Err(failure.into()),
            }
        }
        let cast = Cast::new(&settings, &order, &offers);
        Ok(Self(
            Arc::new(Shared { settings, models, evidence, chat, cast, warnings, lost: Mutex::default() }),
            None,
        ))
    }

    /// The same court, whose local models' answers are kept in a file and not worked out twice.
    pub fn with_memo(self, memo: Memo) -> Self {
        Self(self.0, Some(Arc::new(memo)))
    }

    /// What fills each seat.
    pub fn seating(&self) -> Vec<Seating> {
        let filled_by =
            |model: Option<&ModelRef>| model.map_or_else(|| "local".to_owned(), ModelRef::to_string);
        self.0
            .cast
            .seats()
            .into_iter()
            .map(|(seat, model)| Seating { seat, filled_by: filled_by(model) })
            .collect()
    }

    /// The language model that words verification kits, if one does.
    pub fn kit_writer(&self) -> Option<Writer> {
        let Shared { settings, chat, cast, .. } = &*self.0;
        Some(Writer {
            chat: chat.clone(),
            model: cast.kit.clone()?,
            fallback: settings.fallback,
            max_tokens: settings.max_tokens,
            max_time: Duration::from_secs(settings.max_seconds.into()),
        })
    }

    /// The providers that could not be seated.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.warnings
    }

    /// The providers to which a case's text may go.
    pub fn recipients(&self) -> Vec<Provider> {
        let seats = self.0.cast.seats();
        let seated =
            |name: &str| seats.iter().any(|(_, model)| model.is_some_and(|model| model.provider == name));
        self.0.chat.providers().into_iter().filter(|provider| seated(&provider.name)).collect()
    }
}

#[cfg(test)]
mod tests {
    use assize_chat::ProviderSettings;

    use super::*;

    /// With every model named, seating sends no request.
    #[test]
    fn text_goes_only_to_providers_that_have_a_seat() {
        let recipients = |settings| {
            let net = assize_net::Client::new(assize_net::Settings::default()).expect("a client");
            let keyed = ProviderSettings {
                api_key: Some("key".into()),
                model: Some("m".into()),
                ..Default::default()
            };
            let providers = ["openai", "groq"].map(|name| (name.to_owned(), keyed.clone())).into();
            let chat = Chat::new(assize_chat::Settings { providers, ..Default::default() }, net.clone());
            let models = Models::new(Default::default(), net, Arc::new(|_| {}));
            let seating = Bench::new(settings, models, Default::default(), chat.expect("valid settings"));
            let bench =
                futures::FutureExt::now_or_never(seating).expect("nothing is awaited").expect("a bench");
            let outside = bench.recipients().into_iter().filter(|provider| !provider.on_this_machine);
            outside.map(|provider| provider.host).collect::<Vec<_>>()
        };
        assert_eq!(recipients(Settings::default()), ["api.openai.com", "api.groq.com"]);
        assert_eq!(
            recipients(Settings { judge: "groq".parse().unwrap(), ..Settings::local() }),
            ["api.groq.com"]
        );
        assert_eq!(recipients(Settings::local()), [""; 0]);
    }
}

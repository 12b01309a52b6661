//! What this install offers to a caller, apart from cases.

use assize_kit::Kit;
use assize_record::Result;
use jiff::{Timestamp, tz::TimeZone};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Caller, Parts, Service, downloads::ModelsProgress, request::DepthChoice};

/// What is on offer to the caller.
#[derive(Debug, Serialize, ToSchema)]
pub struct Install {
    version: &'static str,
    /// Whether the caller is the operator.
    operator: bool,
    /// The address to share. There is none where only a loopback address is known.
    #[schema(required)]
    public_url: Option<String>,
    /// Whether the caller's cases search a library.
    library: bool,
    /// Whether this is a classroom's server, with no publishing, markets or stakes.
    classroom: bool,
    publishing: bool,
    saving: bool,
    offline: bool,
    /// Whether the words of an image can be read.
    ocr: bool,
    /// The depth of a case that names none.
    depth: DepthChoice,
    /// The hosts to which search words may go.
    search_hosts: Vec<String>,
    /// The language-model services outside this machine to which text goes.
    providers: Vec<String>,
    /// The public key, in hexadecimal, of the signature on case files.
    signing_key: String,
    models: ModelsProgress,
    limits: Limits,
}

#[derive(Debug, Serialize, ToSchema)]
struct Limits {
    text_chars: usize,
    upload_bytes: usize,
    claims: u16,
    keep_seconds: u32,
}

impl Service {
    pub(crate) async fn has_library(&self, caller: &Caller) -> Result<bool> {
        Ok((caller.is_operator || self.parts.settings.visitors.library)
            && !self.parts.library.is_empty().await?)
    }

    /// What is on offer to the caller, on a server that takes files of up to `upload_bytes`.
    pub async fn install(&self, caller: &Caller, upload_bytes: usize) -> Result<Install> {
        let Parts { settings, court, bench, models, downloads, reception, key, .. } = &self.parts;
        let library = self.has_library(caller).await?;
        let vision = reception.vision.iter().filter_map(|it| it.chat.provider(&it.model.provider).ok());
        let outside =
            bench.recipients().into_iter().chain(vision).filter(|provider| !provider.on_this_machine);
        let providers: std::collections::BTreeSet<_> = outside.map(|provider| provider.name).collect();
        Ok(Install {
            version: env!("CARGO_PKG_VERSION"),
            operator: caller.is_operator,
            public_url: caller.site.clone(),
            library,
            classroom: settings.classroom,
            publishing: !settings.classroom && (caller.is_operator || settings.visitors.publish),
            saving: caller.is_operator || settings.visitors.save,
            offline: reception.net.is_offline(),
            ocr: self.has_ocr,
            depth: DepthChoice::of(court.depth),
            search_hosts: self.sources.hosts(),
            providers: providers.into_iter().collect(),
            signing_key: key.public(),
            models: downloads.progress(models),
            limits: Limits {
                text_chars: assize_intake::MAX_CHARS,
                upload_bytes,
                claims: settings.claims,
                keep_seconds: settings.keep_seconds,
            },
        })
    }

    /// A verification kit. Nothing of it is stored.
    pub async fn kit(&self, request: assize_kit::Request) -> Result<Kit> {
        self.chore(&self.reading, async move |service: Self| {
            let (bench, today) = (&service.parts.bench, Timestamp::now().to_zoned(TimeZone::UTC).date());
            let mut kit = assize_kit::make(&request, today, bench.kit_writer().as_ref()).await?;
            kit.warnings.extend_from_slice(bench.warnings());
            Ok(kit)
        })
        .await
    }
}

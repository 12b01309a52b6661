//! What the user may configure about reading.

use assize_documents::Options;
use assize_evidence::ServiceSettings;
use assize_pictures::Ocr;
use serde::Deserialize;

/// How inputs are read, and which services are asked about them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Tesseract.
    pub ocr: Ocr,
    /// `PROVIDER` or `PROVIDER:MODEL`, to read images in place of Tesseract.
    pub vision_model: Option<String>,
    /// Link shorteners besides the well-known ones.
    pub shorteners: Vec<String>,
    /// X's oEmbed.
    pub x: ServiceSettings,
    /// YouTube's oEmbed.
    pub youtube: ServiceSettings,
    /// TikTok's oEmbed.
    pub tiktok: ServiceSettings,
    /// Reddit's oEmbed.
    pub reddit: ServiceSettings,
    /// Bluesky's public API.
    pub bluesky: ServiceSettings,
    /// IANA's list of RDAP servers, which know when a domain was registered.
    pub rdap: ServiceSettings,
    /// Google Cloud Vision, for reverse image search.
    pub cloud_vision: ServiceSettings,
}

impl Settings {
    /// Lets variables replace what the file says.
    #[must_use]
    pub fn with_environment(mut self, var: &dyn Fn(&str) -> Option<String>) -> Self {
        let key = ["GOOGLE_VISION_API_KEY", "GOOGLE_CLOUD_VISION_API_KEY"].into_iter().find_map(var);
        self.cloud_vision.key = filled(key.or(self.cloud_vision.key));
        self.vision_model = filled(var("ASSIZE_VISION_MODEL").or(self.vision_model));
        self.ocr.program = var("ASSIZE_TESSERACT").map_or(self.ocr.program, Into::into);
        for (name, service) in [
            ("X", &mut self.x),
            ("YOUTUBE", &mut self.youtube),
            ("TIKTOK", &mut self.tiktok),
            ("REDDIT", &mut self.reddit),
            ("BLUESKY", &mut self.bluesky),
            ("RDAP", &mut self.rdap),
            ("CLOUD_VISION", &mut self.cloud_vision),
        ] {
            service.url = filled(var(&format!("ASSIZE_{name}_URL")).or(service.url.take()));
        }
        self
    }

    /// The options for reading a file.
    pub fn reading(&self) -> Options {
        Options { ocr: self.ocr.clone(), ..Options::default() }
    }
}

fn filled(value: Option<String>) -> Option<String> {
    Some(value?.trim().to_owned()).filter(|value| !value.is_empty())
}

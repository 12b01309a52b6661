//! What a person asks a kit for. A [`Request`] that exists is valid.

use assize_record::{Error, Language, Provenance, Result, named_enum};
use assize_text::{clip, one_line};
use jiff::civil::Date;
use serde_json::Value;
use utoipa::ToSchema;

/// The longest claim, in code points.
pub const MAX_CHARS: usize = 5000;

named_enum! {
    /// Where a claim was seen.
    #[schema(as = KitPlatform)]
    Platform { TikTok = "TikTok", Instagram = "Instagram", YouTube = "YouTube", X = "X", Other = "Other" }
}

impl Platform {
    /// Reads a name in any case, and the usual short or former ones.
    pub fn read(name: &str) -> Result<Self> {
        let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        let letters = letters.to_lowercase();
        match letters.strip_suffix("com").unwrap_or(&letters) {
            "tiktok" => Ok(Self::TikTok),
            "instagram" | "insta" | "ig" => Ok(Self::Instagram),
            "youtube" | "yt" => Ok(Self::YouTube),
            "x" | "twitter" | "xtwitter" | "twitterx" => Ok(Self::X),
            "other" | "altro" => Ok(Self::Other),
            _ => Err(bad_platform()),
        }
    }
}

/// A claim, where it was seen, and how far the person believes it.
#[derive(Debug, Clone, PartialEq, Eq, ToSchema)]
#[schema(as = KitRequest)]
pub struct Request {
    /// The claim as it was seen.
    #[schema(min_length = 1, max_length = 5000)]
    pub(crate) claim_text: String,
    /// Where it was seen.
    pub(crate) platform: Platform,
    /// How sure the person is that it is right, from 0 to 100.
    #[schema(value_type = u8, required = true, maximum = 100)]
    pub(crate) user_confidence: Option<u8>,
    /// The language of the kit, `en` or `it`. By default, that of the claim.
    pub(crate) language: Option<Language>,
    /// Whether the claim came with a picture.
    #[schema(required = false)]
    pub(crate) has_image: bool,
    /// The page that it was read from.
    #[schema(ignore)]
    pub(crate) origin: Option<String>,
    /// The day on which it came out.
    #[schema(ignore)]
    pub(crate) published: Option<Date>,
}

impl Request {
    /// A request as a person types it, who may leave the platform and the confidence out.
    pub fn new(claim_text: &str, platform: Option<&str>, user_confidence: Option<&str>) -> Result<Self> {
        let platform = platform.map_or(Ok(Platform::Other), Platform::read)?;
        let user_confidence = user_confidence.map(confidence).transpose()?;
        let length = claim_text.trim().chars().count();
        if length > MAX_CHARS {
            return Err(Error::validation(format!(
                "claim_text exceeds the {MAX_CHARS} character limit: it has {length}. Keep the part that you want to check"
            )));
        }
        if one_line(claim_text).trim_matches([' ', '\u{200b}', '\u{2060}']).is_empty() {
            return Err(Error::validation("claim_text is required, and it is empty"));
        }
        Ok(Self {
            claim_text: claim_text.to_owned(),
            platform,
            user_confidence,
            language: None,
            has_image: false,
            origin: None,
            published: None,
        })
    }

    /// A request as a program sends it: an object with `claim_text`, `platform` and `user_confidence`.
    pub fn from_json(body: &Value) -> Result<Self> {
        let required = ["claim_text", "platform", "user_confidence"];
        let missing: Vec<&str> = required.into_iter().filter(|name| body[name].is_null()).collect();
        match missing[..] {
            [] => {}
            [one] => return Err(Error::validation(format!("{one} is required"))),
            _ => return Err(Error::validation(format!("{} are required", missing.join(", ")))),
        }
        let text =
            body["claim_text"].as_str().ok_or_else(|| Error::validation("claim_text must be a string"))?;
        let platform = body["platform"].as_str().ok_or_else(bad_platform)?;
        let stated = &body["user_confidence"];
        let stated = stated.as_str().map_or_else(|| stated.to_string(), str::to_owned);
        let language =
            match body.get("language").unwrap_or(&body["lang"]) {
                Value::Null => None,
                code => Some(code.as_str().and_then(|code| code.parse().ok()).ok_or_else(|| {
                    Error::validation("language must be a two-letter code such as en or it")
                })?),
            };
        let has_image = match body["has_image"] {
            Value::Null => false,
            Value::Bool(has) => has,
            _ => return Err(Error::validation("has_image must be true or false")),
        };
        Ok(Self::new(text, Some(platform), Some(&stated))?.in_language(language).with_image(has_image))
    }

    /// Asks for the kit in this language, unless one was asked for already.
    #[must_use]
    pub fn in_language(self, language: Option<Language>) -> Self {
        Self { language: self.language.or(language), ..self }
    }

    /// Says whether the claim came with a picture.
    #[must_use]
    pub fn with_image(self, has_image: bool) -> Self {
        Self { has_image, ..self }
    }

    /// Says where the claim was read from: a page's address and date, and whether there was a picture.
    #[must_use]
    pub fn read_from(self, known: &Provenance) -> Self {
        let has_image = self.has_image || known.image.is_some();
        Self { has_image, origin: known.url.clone(), published: assize_literacy::published(known), ..self }
    }
}

fn bad_platform() -> Error {
    Error::validation("platform must be one of: TikTok, Instagram, YouTube, X, Other")
}

/// A whole number from 0 to 100, with or without a percent sign.
fn confidence(text: &str) -> Result<u8> {
    let number = text.trim().trim_end_matches('%').trim_end().parse::<f64>().ok();
    let whole = number.filter(|number| (0.0..=100.0).contains(number) && number.fract() == 0.0);
    whole.map(|number| number as u8).ok_or_else(|| {
        let given = clip(&one_line(text), 20);
        Error::validation(format!(
            "user_confidence must be between 0 and 100, as a whole number; `{given}` is not"
        ))
    })
}

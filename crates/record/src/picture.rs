//! What can be told of an image, apart from its words.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Language, likeness};

/// An image's size and marks.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Picture {
    /// In pixels, the right way up.
    pub width: u32,
    /// In pixels, the right way up.
    pub height: u32,
    /// A perceptual hash in hexadecimal, for [`Picture::likeness`]. Empty for a featureless image.
    pub hash: String,
    /// What the file says of itself, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exif: Option<Exif>,
    /// Its Content Credentials (C2PA).
    #[serde(default)]
    pub credentials: Credentials,
}

/// EXIF data, which anyone can edit. It never holds a position or a serial number.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Exif {
    /// Make and model.
    pub camera: Option<String>,
    /// The program or firmware that last saved the file.
    pub software: Option<String>,
    /// In ISO 8601, by the camera's clock, with an offset only if the file gives one.
    pub taken: Option<String>,
    /// When it was last saved, in the same form.
    pub modified: Option<String>,
    /// The photographer.
    pub artist: Option<String>,
    /// A title or a caption.
    pub description: Option<String>,
    /// Whether the file records where it was taken.
    pub has_position: bool,
}

/// The state of an image's Content Credentials.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Credentials {
    /// This build cannot read them.
    #[default]
    NotChecked,
    /// There are none, which proves nothing.
    Absent,
    /// The file points to credentials at an address, which is never fetched.
    Remote,
    /// The image is as it was when signed.
    Valid(Declaration),
    /// They fail their check, so nothing that they declare is reported.
    Invalid {
        /// Whether the image changed after signing. If not, the fault is in the credentials.
        content_changed: bool,
        /// The C2PA status codes of the failures.
        failures: Vec<String>,
    },
}

/// What valid credentials declare.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Declaration {
    /// The name in the certificate.
    pub signer: Option<String>,
    /// Whether the certificate was found on a trust list. If not, anyone may have given that name.
    pub signer_verified: bool,
    /// The time stamp of the signature.
    pub signed_at: Option<String>,
    /// The program or device that wrote them.
    pub generator: Option<String>,
    /// What was done, such as `c2pa.created` or `c2pa.cropped`.
    pub actions: Vec<String>,
    /// Whether the image, or one that went into it, is declared to come from generative AI.
    pub declares_ai: bool,
}

/// The greatest distance between two copies of one image. Unrelated images lie near 0.5.
const COPY_DISTANCE: f32 = 0.22;

impl Picture {
    /// From 0 to 1, how alike this image and the one with that hash are, if they are copies.
    /// A copy in which a word or a detail was changed is still a copy.
    pub fn likeness(&self, hash: &str) -> Option<f32> {
        if self.hash == hash {
            return (!hash.is_empty()).then_some(1.0);
        }
        let distance = likeness::distance(&self.hash, hash)?;
        (distance <= COPY_DISTANCE).then_some(1.0 - distance)
    }
}

/// Such as `camera: X; taken: Y`, of the values that are there.
fn listed(fields: &[(&str, Option<&str>)]) -> String {
    let given = fields.iter().filter_map(|(label, value)| Some(format!("{label}: {}", (*value)?)));
    given.collect::<Vec<_>>().join("; ")
}

impl Exif {
    /// A line for a report.
    pub fn describe(&self, language: Language) -> String {
        let withheld = language.pick("recorded, not shown", "registrata, non mostrata");
        let fields = listed(&[
            (language.pick("camera", "fotocamera"), self.camera.as_deref()),
            (language.pick("taken", "scattata"), self.taken.as_deref()),
            (language.pick("modified", "modificata"), self.modified.as_deref()),
            ("software", self.software.as_deref()),
            (language.pick("artist", "autore"), self.artist.as_deref()),
            (language.pick("description", "descrizione"), self.description.as_deref()),
            (language.pick("position", "posizione"), self.has_position.then_some(withheld)),
        ]);
        let lead = language.pick("EXIF data, which anyone can edit", "Dati EXIF, modificabili da chiunque");
        format!("{lead} ({fields}).")
    }
}

impl Credentials {
    /// A few sentences for a report, with what the state does and does not show.
    pub fn describe(&self, language: Language) -> String {
        let (english, italian) = match self {
            Self::Valid(declared) => return declared.describe(language),
            Self::NotChecked => (
                "Content Credentials were not checked: this build lacks the c2pa feature.",
                "Content Credentials non controllate: questa versione è priva della funzione c2pa.",
            ),
            Self::Absent => (
                "No Content Credentials. That proves nothing: most images have none, and sites remove them.",
                "Nessuna Content Credential. Non prova nulla: quasi tutte le immagini ne sono prive, e i siti \
                 le rimuovono.",
            ),
            Self::Remote => (
                "The image points to Content Credentials kept online. They were not fetched or checked.",
                "L'immagine rimanda a Content Credentials conservate in rete, non scaricate né controllate.",
            ),
            Self::Invalid { content_changed: true, .. } => (
                "Invalid Content Credentials: the file changed after it was signed.",
                "Content Credentials non valide: il file è cambiato dopo la firma.",
            ),
            Self::Invalid { content_changed: false, .. } => (
                "Invalid Content Credentials: they are damaged, expired or faulty, and say nothing of the image.",
                "Content Credentials non valide: sono danneggiate, scadute o difettose, e non dicono nulla \
                 dell'immagine.",
            ),
        };
        language.pick(english, italian).to_owned()
    }
}

impl Declaration {
    fn describe(&self, language: Language) -> String {
        let actions = (!self.actions.is_empty()).then(|| self.actions.join(", "));
        let signer = self.signer.as_deref().unwrap_or(language.pick("unnamed", "senza nome"));
        let fields = listed(&[
            (language.pick("signer", "firmatario"), Some(signer)),
            (language.pick("signed", "data della firma"), self.signed_at.as_deref()),
            (language.pick("made with", "creata con"), self.generator.as_deref()),
            (language.pick("actions", "azioni"), actions.as_deref()),
        ]);
        let mut text = language.pick(
            format!("Valid Content Credentials: the image is unchanged since signing ({fields})."),
            format!("Content Credentials valide: l'immagine non è cambiata dalla firma ({fields})."),
        );
        if self.declares_ai {
            text += language.pick(
                " They declare that it was made, wholly or in part, by generative AI.",
                " Dichiarano che è stata creata, in tutto o in parte, con IA generativa.",
            );
        }
        if !self.signer_verified {
            text += language.pick(
                " The signer was not checked against a trust list: anyone can sign under any name.",
                " Il firmatario non è stato cercato in un elenco di fiducia: chiunque può firmare con qualsiasi nome.",
            );
        }
        text
    }
}

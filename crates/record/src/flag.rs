//! What the examiner finds in the wording of a text. None of it says whether the text is true.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Language, Span, named_enum};

named_enum! {
    /// A way of wording that persuades without giving evidence, or that calls for care.
    Technique {
        Absolute = "absolute",
        EmotionalLanguage = "emotional_language",
        FearAppeal = "fear_appeal",
        Urgency = "urgency",
        PleaToShare = "plea_to_share",
        UnnamedAuthority = "unnamed_authority",
        BorrowedAuthority = "borrowed_authority",
        /// Its span is the first statement that needs a source.
        MissingSource = "missing_source",
        FigureWithoutBase = "figure_without_base",
        FalseCause = "false_cause",
        Conspiracy = "conspiracy",
        PersonalAttack = "personal_attack",
        StrawMan = "straw_man",
        FalseChoice = "false_choice",
        SlipperySlope = "slippery_slope",
        Bandwagon = "bandwagon",
        HastyGeneralisation = "hasty_generalisation",
        ImpossibleDate = "impossible_date",
        OldNews = "old_news",
        Clickbait = "clickbait",
        Satire = "satire",
        MiracleCure = "miracle_cure",
        TooGoodToBeTrue = "too_good_to_be_true",
        MoneyRequest = "money_request",
        /// A request for a code, a password or personal details.
        CredentialRequest = "credential_request",
        Impersonation = "impersonation",
        LookAlikeLink = "look_alike_link",
        /// Always a weak hint.
        MachineWritten = "machine_written",
    }
}

impl Technique {
    /// What people call it, as a heading.
    pub fn name(self, language: Language) -> &'static str {
        let (english, italian) = match self {
            Self::Absolute => ("Absolute wording", "Affermazione assoluta"),
            Self::EmotionalLanguage => ("Emotional language", "Linguaggio emotivo"),
            Self::FearAppeal => ("Appeal to fear", "Appello alla paura"),
            Self::Urgency => ("Urgency", "Urgenza"),
            Self::PleaToShare => ("Plea to share", "Invito a condividere"),
            Self::UnnamedAuthority => ("Unnamed authority", "Autorità senza nome"),
            Self::BorrowedAuthority => ("Borrowed authority", "Autorità presa in prestito"),
            Self::MissingSource => ("No source given", "Nessuna fonte indicata"),
            Self::FigureWithoutBase => ("Figure with no base", "Cifra senza termine di confronto"),
            Self::FalseCause => ("Cause assumed", "Causa data per scontata"),
            Self::Conspiracy => ("Conspiracy framing", "Tesi del complotto"),
            Self::PersonalAttack => ("Personal attack", "Attacco personale"),
            Self::StrawMan => ("Straw man", "Argomento fantoccio"),
            Self::FalseChoice => ("False choice", "Falso dilemma"),
            Self::SlipperySlope => ("Slippery slope", "China scivolosa"),
            Self::Bandwagon => ("Appeal to the crowd", "Appello alla maggioranza"),
            Self::HastyGeneralisation => ("Hasty generalisation", "Generalizzazione affrettata"),
            Self::ImpossibleDate => ("Impossible date", "Data impossibile"),
            Self::OldNews => ("Old news shown as new", "Notizia vecchia data per nuova"),
            Self::Clickbait => ("Clickbait", "Titolo acchiappaclic"),
            Self::Satire => ("Satire or a joke", "Satira o scherzo"),
            Self::MiracleCure => ("Miracle cure", "Cura miracolosa"),
            Self::TooGoodToBeTrue => ("Offer too good to be true", "Offerta troppo bella per essere vera"),
            Self::MoneyRequest => ("Request for money", "Richiesta di denaro"),
            Self::CredentialRequest => ("Request for codes or details", "Richiesta di codici o dati"),
            Self::Impersonation => ("Possible impersonation", "Possibile falsa identità"),
            Self::LookAlikeLink => ("Look-alike link", "Link ingannevole"),
            Self::MachineWritten => ("Possibly machine-written", "Forse scritto da una macchina"),
        };
        language.pick(english, italian)
    }
}

/// One use of a technique.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Flag {
    /// Which one.
    pub technique: Technique,
    /// Where it stands in the examined text.
    pub span: Span,
    /// The words under the span.
    pub text: String,
    /// Why it matters.
    pub why: String,
    /// Whether it is only a hint, which honest texts often show too.
    pub weak: bool,
}

named_enum! {
    /// The harm that an alert warns of.
    AlertKind { Scam = "scam", Health = "health" }
}

/// A warning that is shown above the verdict, whatever the verdict is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Alert {
    /// The harm.
    pub kind: AlertKind,
    /// What was seen, and what to do.
    pub message: String,
}

named_enum! {
    /// A habit of careful writing.
    SignKind {
        NamedSource = "named_source",
        Date = "date",
        FigureWithBase = "figure_with_base",
        Hedging = "hedging",
        PrimaryLink = "primary_link",
    }
}

/// A sign of reliability: something that makes a text easier to check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Sign {
    /// Which one.
    pub kind: SignKind,
    /// Where it stands in the examined text.
    pub span: Option<Span>,
    /// The words under the span.
    pub text: Option<String>,
    /// Why it helps.
    pub why: String,
}

/// All that the examiner found in one text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Examination {
    /// The techniques, in the order of the text.
    pub flags: Vec<Flag>,
    /// At most one warning of each kind.
    pub alerts: Vec<Alert>,
    /// The signs of reliability, in the order of the text.
    pub signs: Vec<Sign>,
}

impl Examination {
    /// Whether the technique was found, be it only as a hint.
    pub fn has(&self, technique: Technique) -> bool {
        self.flags.iter().any(|flag| flag.technique == technique)
    }

    /// Whether there is an alert of this kind.
    pub fn warns_of(&self, kind: AlertKind) -> bool {
        self.alerts.iter().any(|alert| alert.kind == kind)
    }
}

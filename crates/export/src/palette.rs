//! The colours of the courtroom: inks on paper, and the same inks on dark wood.

use std::fmt;

use assize_record::{Stance, Verdict};

/// The scales, in gold, in a square of 48.
pub const EMBLEM: &str = include_str!("../assets/emblem.svg");

pub const WOOD: Rgb = Rgb(0x150e09);
pub const WOOD_RAISED: Rgb = Rgb(0x2a1d12);
pub const WAX: Rgb = Rgb(0x8f2a22);
pub const PAPER_RAISED: Rgb = Rgb(0xf9f4e7);
pub const PAPER_LINE: Rgb = Rgb(0xddcfb3);

/// The inks of the five bands of the scale, from false to true, and how opaque each is.
pub const BANDS: [(Ink, f32); 5] =
    [(Ink::Red, 1.0), (Ink::Red, 0.55), (Ink::Muted, 0.4), (Ink::Green, 0.55), (Ink::Green, 1.0)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub u32);

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// A colour by its part. Words always say what it says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Text,
    Muted,
    Gold,
    Red,
    Green,
    Blue,
}

impl Ink {
    pub fn of_verdict(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::True) => Self::Green,
            Some(Verdict::False) => Self::Red,
            Some(Verdict::PartlyTrue | Verdict::MissingContext) => Self::Gold,
            Some(Verdict::Unverifiable) => Self::Blue,
            None => Self::Muted,
        }
    }

    pub fn of_stance(stance: Stance) -> Self {
        match stance {
            Stance::Supports => Self::Green,
            Stance::Refutes => Self::Red,
            Stance::Neutral => Self::Muted,
        }
    }

    /// Its class in the style sheet, and its colours on paper and on wood.
    fn shades(self) -> (&'static str, u32, u32) {
        match self {
            Self::Text => ("text", 0x281b0f, 0xf4ead8),
            Self::Muted => ("muted", 0x64533c, 0xbfae94),
            Self::Gold => ("gold", 0x755410, 0xdcb65f),
            Self::Red => ("red", 0xa22a1e, 0xf59182),
            Self::Green => ("green", 0x1a653c, 0x82cf9f),
            Self::Blue => ("blue", 0x285683, 0x9cc0e6),
        }
    }

    pub fn class(self) -> &'static str {
        self.shades().0
    }

    pub fn on_paper(self) -> Rgb {
        Rgb(self.shades().1)
    }

    pub fn on_wood(self) -> Rgb {
        Rgb(self.shades().2)
    }
}

//! The forms in which people send things.

use crate::named_enum;

named_enum! {
    /// What a text was read from.
    #[derive(Default)]
    Medium {
        #[default]
        Text = "text",
        Markdown = "markdown",
        WebPage = "web_page",
        Post = "post",
        Image = "image",
        Pdf = "pdf",
        Docx = "docx",
        Subtitles = "subtitles",
        /// An entry of a collection of fact-checks.
        FactCheck = "fact_check",
    }
}

/// The point in a text at which a subtitle begins.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cue {
    /// In code points from the start of the text.
    pub at: usize,
    /// From the start of the recording.
    pub seconds: u32,
    /// Who speaks from here on, where the subtitle names a voice.
    pub speaker: Option<String>,
}

//! A paragraph's words. They are cleaned of control codes as they come in, and hold no markup.

use assize_record::Exhibit;
use assize_text::one_line;
use url::Url;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// Always from [`crate::public_link`].
    Web(Url),
    /// The id of a claim or an exhibit of this report.
    Anchor(String),
}

#[derive(Debug, Clone)]
pub struct Run {
    pub text: String,
    pub strong: bool,
    pub link: Option<Link>,
}

/// Each method adds its words after a space.
#[derive(Debug, Clone, Default)]
pub struct Line(Vec<Run>);

impl Line {
    pub fn of(text: &str) -> Self {
        Self::default().plain(text)
    }

    pub fn labelled(label: &str) -> Self {
        Self::default().then(label, true, None)
    }

    pub fn runs(&self) -> &[Run] {
        &self.0
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|run| run.text.as_str()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn plain(self, text: &str) -> Self {
        self.then(text, false, None)
    }

    pub fn linked(self, text: &str, link: Option<Link>) -> Self {
        self.then(text, false, link)
    }

    /// A seat's words, in which the ids of these exhibits lead to them.
    pub fn cited(mut self, text: &str, exhibits: &[Exhibit]) -> Self {
        let text = one_line(text);
        self.space(&text);
        for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            if word.starts_with('E') && exhibits.iter().any(|exhibit| exhibit.id.to_string() == word) {
                self.push(word, false, Some(Link::Anchor(word.to_owned())));
                self.push(&piece[word.len()..], false, None);
            } else {
                self.push(piece, false, None);
            }
        }
        self
    }

    fn then(mut self, text: &str, strong: bool, link: Option<Link>) -> Self {
        let text = one_line(text);
        self.space(&text);
        self.push(&text, strong, link);
        self
    }

    fn space(&mut self, before: &str) {
        if !self.is_empty() && !before.is_empty() {
            self.push(" ", false, None);
        }
    }

    fn push(&mut self, text: &str, strong: bool, link: Option<Link>) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.strong == strong && last.link == link => last.text.push_str(text),
            _ => self.0.push(Run { text: text.to_owned(), strong, link }),
        }
    }
}

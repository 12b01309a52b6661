//! What is known of a submission apart from its words. None of it is evidence.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Medium, Picture, Review, SourceKind, Tier, named_enum};

/// Where a submission comes from, and what it says of itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Provenance {
    /// Its title.
    pub title: Option<String>,
    /// What it was read from.
    pub medium: Medium,
    /// The address that served it, or the one that a saved page gives as its own.
    pub url: Option<String>,
    /// Who wrote it.
    pub author: Option<String>,
    /// When it was published.
    pub date: Option<Date>,
    /// Who published it.
    pub publisher: Option<String>,
    /// The fact-checks that it declares itself to be.
    pub reviews: Vec<Review>,
    /// The site, if it was fetched from one.
    pub site: Option<Site>,
    /// What a social network tells of it.
    pub post: Option<Post>,
    /// The image that it is, or the first of a post's.
    pub image: Option<Image>,
}

impl Provenance {
    /// Whether it is that of a mere text, from nowhere in particular.
    pub fn is_bare(&self) -> bool {
        matches!(self.medium, Medium::Text | Medium::Markdown) && self.url.is_none()
    }
}

/// The site that served a submission.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Site {
    /// The name that its owner registered.
    pub domain: String,
    /// How far it can be trusted.
    pub tier: Tier,
    /// What sort of publisher it has.
    pub kind: SourceKind,
    /// The publisher's known slant.
    pub slant: Option<String>,
    /// The known domain that it looks like.
    pub imitates: Option<String>,
    /// Whether the link is dead, and the Wayback Machine's copy was read.
    pub archived: bool,
    /// When `domain` was registered. `None` is unknown, which is not new.
    pub registered: Option<Date>,
    /// The days since then.
    pub age_days: Option<u32>,
    /// Why its registry could not be asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub age_failure: Option<String>,
}

named_enum! {
    /// A social network whose posts can be read.
    Platform {
        X = "x",
        YouTube = "youtube",
        TikTok = "tiktok",
        Reddit = "reddit",
        Bluesky = "bluesky",
        Mastodon = "mastodon",
    }
}

impl Platform {
    /// Its name as a reader knows it.
    pub fn name(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::YouTube => "YouTube",
            Self::TikTok => "TikTok",
            Self::Reddit => "Reddit",
            Self::Bluesky => "Bluesky",
            Self::Mastodon => "Mastodon",
        }
    }
}

named_enum! {
    /// How much of a post's text its network gave.
    Extent {
        Whole = "whole",
        /// Its beginning.
        Cut = "cut",
        /// Its title, without its body.
        Title = "title",
    }
}

/// A post on a social network. A count is `None` where the network does not give it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Post {
    /// Where it was posted.
    pub platform: Platform,
    /// The account's name, without `@`.
    pub handle: Option<String>,
    /// How much of its text was read.
    pub extent: Extent,
    /// Whether it is or holds a recording, which was not read.
    pub recording: bool,
    /// The addresses of its images, or of a video's thumbnail.
    pub images: Vec<String>,
    /// How many liked it.
    pub likes: Option<u64>,
    /// How many passed it on.
    pub reposts: Option<u64>,
    /// How many answered it.
    pub replies: Option<u64>,
}

/// A submitted image.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Image {
    /// Its size and marks.
    #[serde(flatten)]
    pub picture: Picture,
    /// Where it was fetched.
    pub url: Option<String>,
    /// Every word that was read in it, those of an app's interface too.
    pub text: String,
    /// `Tesseract`, or a vision model. `None` if its words were not read.
    pub read_by: Option<String>,
    /// The post that it seems to show. Nobody checked that such a post exists.
    pub screenshot: Option<Screenshot>,
    /// Its copies in the library, the most alike first.
    pub library_matches: Vec<LibraryMatch>,
    /// The pages on which a reverse search found it. `None` if none was made, or it failed.
    pub web_matches: Option<Vec<WebMatch>>,
    /// The published fact-checks that concern it. `None` if none were sought, or the search failed.
    pub fact_checks: Option<Vec<ImageReview>>,
    /// Where to search for it by hand.
    pub search_links: Vec<String>,
    /// The file to which its error-level picture was written.
    pub error_levels: Option<String>,
}

/// What a screenshot shows of a post.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Screenshot {
    /// The author's name, if it shows one author only.
    pub author: Option<String>,
    /// That author's account, without `@`.
    pub handle: Option<String>,
    /// The post's day, if it shows one with its year.
    pub date: Option<Date>,
}

/// An image of the library that is a copy of the submitted one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LibraryMatch {
    /// Its id in the library.
    pub id: String,
    /// From 0 to 1.
    pub likeness: f32,
}

/// A page that shows the submitted image. The search does not tell since when.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct WebMatch {
    /// Its address.
    pub url: String,
    /// Its title, which may be empty.
    pub title: String,
    /// Whether it shows only a part, or a changed copy.
    pub partial: bool,
}

/// A published fact-check of a claim that was made with the submitted image.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ImageReview {
    /// What was rated, and how.
    #[serde(flatten)]
    pub review: Review,
    /// Who rated it.
    pub publisher: Option<String>,
    /// Where to read it.
    pub url: Option<String>,
}

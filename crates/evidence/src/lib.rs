//! Where evidence comes from: the library, Wikipedia, documents given for one case, and the starter notes.
//!
//! [`Sources`] answers a [`Query`] with documents, [`passages`] cuts them into quotations, and [`rerank`]
//! orders those with a model. A source that could not be asked is reported as that, never as having found
//! nothing, and no query is written to disk.

mod given;
mod library;
mod notes;
mod passages;
mod query;
mod rating;
mod rerank;
mod settings;
mod sources;
mod terms;
mod wikipedia;

pub use given::{load_given, supplied};
pub use library::{
    Added, Embedded, Hit, Library, Listed, Progress, Rebuilt, Removed, TRIAL_BACKLOG, words_alone,
};
pub use notes::starter_notes;
pub use passages::{in_context, passages};
pub use query::{Aim, Findings, Query};
pub use rating::{Rating, Ratings};
pub use rerank::rerank;
pub use settings::{Settings, WikipediaSettings};
pub use sources::Sources;

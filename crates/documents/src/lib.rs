//! Bytes to text and metadata: files as people save them, read the same as clean ones.

mod binary;
mod date;
mod decode;
pub mod feed;
mod files;
pub mod html;
pub mod json;
mod markdown;
pub mod review;
pub mod sheet;
mod text;

pub use date::parse_date;
pub use decode::decode;
pub use files::{files_under, read_all, read_file};
pub use text::{Text, Texts, parse, refuse_html};

//! Bytes to text and metadata: files as people save them, read the same as clean ones.

mod binary;
mod date;
mod decode;
mod docx;
pub mod feed;
mod files;
mod guard;
pub mod html;
pub mod json;
mod markdown;
mod parse;
mod pdf;
mod picture;
mod prose;
pub mod review;
pub mod sheet;
mod subtitles;
mod text;
pub mod zim;

pub use date::parse_date;
pub use decode::decode;
pub use files::{files_under, read_all, read_file};
pub use parse::{MAX_BYTES, Options, parse, parse_with};
pub use text::{Text, Texts};

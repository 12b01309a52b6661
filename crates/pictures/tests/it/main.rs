//! Images of our own making, and the real Tesseract.

#[cfg(feature = "c2pa")]
mod credentials;
mod decoding;
mod likeness;
mod metadata;
mod reading;
mod support;

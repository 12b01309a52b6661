//! Images: their words, their metadata and their likeness to others.

//! The verification kit: how to check a claim oneself.

//! A finished case as a file to share, and the audit of one.

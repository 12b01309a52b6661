//! HTTP and event streams, and nothing else.

//! Temporal around the service.

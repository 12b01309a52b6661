//! Collections of fact-checks: ClaimReview as JSON-LD or flattened into CSV.

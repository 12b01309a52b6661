//! Proofs of who somebody is: passwords, an OIDC provider, and the tokens of other services.

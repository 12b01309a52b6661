//! Cases that outlive a request: their queue, their owners, and what is kept of them.

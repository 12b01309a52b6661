//! The one door to Solana: transfers with a memo, over JSON-RPC.
//!
//! Whatever is read here is final. The treasury's key stays in this crate, and no type that holds it can be printed.

mod history;
mod keys;
mod rpc;
mod transfers;

use assize_net::Client;
use assize_record::Result;

use self::{keys::Treasury, rpc::Node};

/// A node of a cluster, and the treasury on it.
pub struct Chain {
    node: Node,
    treasury: Treasury,
}

impl Chain {
    /// Takes the text of the treasury's key file, which messages call `key_name`. Nothing is contacted.
    pub fn new(net: Client, rpc_url: &str, key: &str, key_name: &str) -> Result<Self> {
        Ok(Self { node: Node::new(net, rpc_url)?, treasury: Treasury::read(key, key_name)? })
    }

    /// The treasury's address.
    pub fn treasury(&self) -> &str {
        &self.treasury.name
    }
}

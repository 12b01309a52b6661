//! The one door to Solana: transfers with a memo, over JSON-RPC.

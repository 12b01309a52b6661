//! Making and sending transfers.

use assize_community::solana::{Memo, Signed};
use assize_record::{Error, Result};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Deserialize;
use serde_json::json;
use solana_transaction::{Address, Hash, Instruction, Message, Transaction};

use crate::{
    Chain, keys,
    rpc::{At, failure},
};

const MEMO_PROGRAM: Address = Address::from_str_const("MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Recent {
    blockhash: String,
    last_valid_block_height: i64,
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::internal(format!("A Solana transaction could not be made: {cause}"))
}

fn encode(transaction: &Transaction) -> Result<String> {
    Ok(STANDARD.encode(wincode::serialize(transaction).map_err(fault)?))
}

impl Chain {
    /// An unsigned transfer whose sender pays the fee, and the height of the last block that can take it.
    async fn transfer(
        &self,
        from: Address,
        to: Address,
        lamports: i64,
        memo: &Memo,
    ) -> Result<(Transaction, i64)> {
        let method = "getLatestBlockhash";
        let recent: At<Recent> = self.node.call(method, json!([{"commitment": "finalized"}])).await?;
        let hash: Hash =
            recent.value.blockhash.parse().map_err(|_| failure(method, "its hash is malformed"))?;
        let instructions = [
            solana_system_interface::instruction::transfer(&from, &to, lamports.try_into().map_err(fault)?),
            Instruction {
                program_id: MEMO_PROGRAM,
                accounts: Vec::new(),
                data: memo.to_string().into_bytes(),
            },
        ];
        let message = Message::new_with_blockhash(&instructions, Some(&from), &hash);
        Ok((Transaction::new_unsigned(message), recent.value.last_valid_block_height))
    }

    /// A transfer to the treasury for a wallet to sign, in base64.
    pub async fn draft_deposit(&self, wallet: &str, lamports: i64, memo: &Memo) -> Result<String> {
        encode(&self.transfer(keys::address(wallet)?, self.treasury.address, lamports, memo).await?.0)
    }

    /// Signs a transfer from the treasury. Nothing is sent.
    pub async fn sign_payout(&self, wallet: &str, lamports: i64, memo: &Memo) -> Result<Signed> {
        let (mut transaction, last_height) =
            self.transfer(self.treasury.address, keys::address(wallet)?, lamports, memo).await?;
        let hash = transaction.message.recent_blockhash.clone();
        transaction.try_sign(&[&self.treasury.key], hash).map_err(fault)?;
        Ok(Signed {
            signature: transaction.signatures[0].to_string(),
            bytes: encode(&transaction)?,
            last_height,
        })
    }

    /// Hands signed bytes to the cluster. Neither outcome tells whether they will run: only the history does.
    pub async fn send(&self, bytes: &str) -> Result<()> {
        let params = json!([bytes, {"encoding": "base64", "preflightCommitment": "confirmed"}]);
        match self.node.call::<String>("sendTransaction", params).await {
            Err(error) if !error.message.contains("already been processed") => Err(error),
            _ => Ok(()),
        }
    }
}

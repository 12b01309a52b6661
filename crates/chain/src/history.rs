//! Reading what is final.

use assize_community::solana::{Memo, Mention, Movement, Tip};
use assize_record::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Chain,
    rpc::{At, failure},
};

const SYSTEM_PROGRAM: &str = "11111111111111111111111111111111";
/// A node refuses to show a transaction of a newer format than its client names.
const NEWEST_FORMAT: u8 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Epoch {
    absolute_slot: i64,
    block_height: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    signature: String,
    slot: i64,
    block_time: Option<i64>,
}

impl Chain {
    /// The hash that tells one cluster from another.
    pub async fn genesis(&self) -> Result<String> {
        self.node.call("getGenesisHash", json!([])).await
    }

    /// The newest final block.
    pub async fn tip(&self) -> Result<Tip> {
        let epoch: Epoch = self.node.call("getEpochInfo", json!([{"commitment": "finalized"}])).await?;
        Ok(Tip { slot: epoch.absolute_slot, height: epoch.block_height })
    }

    /// The oldest slot that the node remembers.
    pub async fn oldest_slot(&self) -> Result<i64> {
        self.node.call("getFirstAvailableBlock", json!([])).await
    }

    /// The treasury's balance, and the slot at which it had it.
    pub async fn balance(&self) -> Result<(i64, i64)> {
        let params = json!([self.treasury(), {"commitment": "finalized"}]);
        let balance: At<i64> = self.node.call("getBalance", params).await?;
        Ok((balance.value, balance.context.slot))
    }

    /// A page of an address's history, newest first. A node that has not reached `tip` refuses.
    pub async fn history(
        &self,
        address: &str,
        before: Option<&str>,
        limit: usize,
        tip: Tip,
    ) -> Result<Vec<Mention>> {
        let mut options = json!({"commitment": "finalized", "limit": limit, "minContextSlot": tip.slot});
        if let Some(before) = before {
            options["before"] = before.into();
        }
        let lines: Vec<Line> = self.node.call("getSignaturesForAddress", json!([address, options])).await?;
        let mention = |line: Line| Mention {
            signature: line.signature,
            slot: line.slot,
            at: line.block_time.filter(|seconds| *seconds > 0).and_then(|seconds| seconds.checked_mul(1000)),
        };
        Ok(lines.into_iter().map(mention).collect())
    }

    /// What a transaction of the treasury's history did.
    pub async fn movement(&self, signature: &str) -> Result<Movement> {
        let options = json!({"commitment": "finalized", "encoding": "jsonParsed", "maxSupportedTransactionVersion": NEWEST_FORMAT});
        let found: Value = self.node.call("getTransaction", json!([signature, options])).await?;
        movement(signature, &found, self.treasury())
            .ok_or_else(|| failure("getTransaction", &format!("it lists {signature}, but does not show it")))
    }

    /// Whether a node that has reached `tip` finds no trace of a transaction, final or not.
    pub async fn is_absent(&self, signature: &str, tip: Tip) -> Result<bool> {
        let params = json!([[signature], {"searchTransactionHistory": true}]);
        let statuses: At<[Value; 1]> = self.node.call("getSignatureStatuses", params).await?;
        Ok(statuses.context.slot >= tip.slot && statuses.value[0].is_null())
    }
}

/// The amount is what the balances say, so no instruction can claim more than arrived.
fn movement(signature: &str, found: &Value, treasury: &str) -> Option<Movement> {
    let (meta, message) = (&found["meta"], &found["transaction"]["message"]);
    let place = message["accountKeys"].as_array()?.iter().position(|key| key["pubkey"] == treasury)?;
    let balance = |when: &str| meta[when][place].as_i64().filter(|lamports| *lamports >= 0);
    let change = balance("postBalances")? - balance("preBalances")?;
    let instructions = message["instructions"].as_array()?;
    let inflows: Vec<&Value> = instructions
        .iter()
        .filter(|step| step["programId"] == SYSTEM_PROGRAM && step["parsed"]["type"] == "transfer")
        .map(|step| &step["parsed"]["info"])
        .filter(|transfer| transfer["destination"] == treasury)
        .collect();
    let sent_by = |sender: &str| {
        let own = inflows.iter().filter(|transfer| transfer["source"] == sender);
        own.filter_map(|transfer| transfer["lamports"].as_i64()).fold(0, i64::saturating_add)
    };
    let mut senders = inflows.iter().filter_map(|transfer| transfer["source"].as_str());
    let mut memos = instructions.iter().filter(|step| step["program"] == "spl-memo");
    Some(Movement {
        signature: signature.to_owned(),
        failed: !meta.get("err")?.is_null(),
        change,
        sender: senders.find(|sender| change > 0 && sent_by(sender) == change).map(str::to_owned),
        memo: memos.find_map(|step| Memo::read(step["parsed"].as_str()?)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transfer(source: &str, destination: &str, lamports: i64) -> Value {
        let info = json!({"source": source, "destination": destination, "lamports": lamports});
        json!({"program": "system", "programId": SYSTEM_PROGRAM, "parsed": {"type": "transfer", "info": info}})
    }

    fn read(gain: i64, instructions: &[Value]) -> Movement {
        let message =
            json!({"accountKeys": [{"pubkey": "ada"}, {"pubkey": "T"}], "instructions": instructions});
        let meta = json!({"err": null, "preBalances": [900, 10], "postBalances": [0, 10 + gain]});
        movement("s", &json!({"meta": meta, "transaction": {"message": message}}), "T").unwrap()
    }

    #[test]
    fn a_wallet_may_add_instructions_of_its_own() {
        let budget = json!({"programId": "ComputeBudget111111111111111111111111111111", "data": "3DTZ"});
        let memo = |text: &str| json!({"program": "spl-memo", "parsed": text});
        let tip = transfer("ada", "validator", 9);
        let found = read(
            70,
            &[budget, memo("sent by a wallet"), transfer("ada", "T", 70), memo("assize:stake:x"), tip],
        );
        assert_eq!((found.change, found.sender.as_deref()), (70, Some("ada")));
        assert_eq!(found.memo, Some(Memo::Stake("x".into())));
    }

    #[test]
    fn a_sender_must_account_for_all_that_arrived() {
        assert_eq!(
            read(70, &[transfer("ada", "T", 30), transfer("ada", "T", 40)]).sender.as_deref(),
            Some("ada")
        );
        assert_eq!(read(70, &[transfer("ada", "T", 30), transfer("bob", "T", 40)]).sender, None);
        assert_eq!(read(0, &[transfer("ada", "T", 70)]).sender, None);
        assert_eq!(read(1, &[transfer("ada", "elsewhere", 70)]).sender, None);
        assert_eq!(movement("s", &Value::Null, "T"), None);
    }

    #[test]
    fn a_balance_below_zero_is_no_answer() {
        let message = json!({"accountKeys": [{"pubkey": "T"}], "instructions": []});
        for (before, after) in [(i64::MIN, 2), (2, i64::MIN), (-1, 0)] {
            let meta = json!({"err": null, "preBalances": [before], "postBalances": [after]});
            assert!(
                movement("s", &json!({"meta": meta, "transaction": {"message": message}}), "T").is_none()
            );
        }
    }
}

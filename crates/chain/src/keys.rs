//! The treasury's key, and other people's addresses and signatures.

use assize_record::{Error, Result};
use base64::{Engine, engine::general_purpose::STANDARD};
use solana_keypair::{Address, Keypair, Signature, Signer};

use crate::Chain;

pub(crate) struct Treasury {
    pub key: Keypair,
    pub address: Address,
    /// The address in base58.
    pub name: String,
}

impl Treasury {
    /// Reads the JSON that `solana-keygen` writes, or the base58 that wallets export.
    pub fn read(text: &str, name: &str) -> Result<Self> {
        // The parsers' own messages may quote the key.
        let key = match serde_json::from_str::<Vec<u8>>(text) {
            Ok(bytes) => Keypair::try_from(&bytes[..]).ok(),
            Err(_) => Keypair::try_from_base58_string(text.trim()).ok(),
        };
        let key = key.ok_or_else(|| {
            let message = format!(
                "{name} holds no Solana key pair: it should be the list of 64 numbers that `solana-keygen new` \
                 writes, or the same bytes in base58"
            );
            Error::config(message)
        })?;
        let address = key.pubkey();
        Ok(Self { key, address, name: address.to_string() })
    }
}

pub(crate) fn address(text: &str) -> Result<Address> {
    text.parse().map_err(|_| Error::validation("That is no Solana address: one has 32 bytes, in base58."))
}

impl Chain {
    /// Refuses what cannot be somebody's wallet.
    pub fn check_wallet(&self, wallet: &str) -> Result<()> {
        match address(wallet)? == self.treasury.address {
            true => Err(Error::validation("That is the treasury's address. Use a wallet of your own.")),
            false => Ok(()),
        }
    }

    /// Whether a wallet made this signature, given in base64 or base58, of this message.
    pub fn is_signed(&self, wallet: &str, message: &str, signature: &str) -> bool {
        let from_base64 =
            STANDARD.decode(signature).ok().and_then(|bytes| Signature::try_from(&bytes[..]).ok());
        let signature = from_base64.or_else(|| signature.parse().ok());
        signature
            .zip(address(wallet).ok())
            .is_some_and(|(signature, wallet)| signature.verify(wallet.as_ref(), message.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_read_in_either_form_and_a_damaged_one_is_not_quoted() {
        let key = Keypair::new_from_array([173; 32]);
        let (list, base58) = (format!("{:?}\r\n", key.to_bytes()), key.to_base58_string());
        for text in [&list, &format!(" {base58}\n")] {
            assert_eq!(Treasury::read(text, "key.json").unwrap().address, key.pubkey());
        }
        for text in
            ["", &list[..100], &list.replacen("173", "174", 1), &base58[..60], &key.pubkey().to_string()]
        {
            let error = Treasury::read(text, "key.json").err().unwrap();
            assert!(error.message.starts_with("key.json holds no Solana key pair"), "{error}");
            assert!(!error.message.contains("173") && !error.message.contains(&base58[..8]), "{error}");
        }
    }

    #[test]
    fn a_signature_holds_for_one_wallet_and_one_message() {
        let [treasury, ada, bob] = [1, 2, 3].map(|seed| Keypair::new_from_array([seed; 32]));
        let net =
            assize_net::Client::new(assize_net::Settings { offline: true, ..Default::default() }).unwrap();
        let chain = Chain::new(net, "http://127.0.0.1:1", &treasury.to_base58_string(), "key").unwrap();
        let (wallet, signature) = (ada.pubkey().to_string(), ada.sign_message(b"hello"));
        for signature in [signature.to_string(), STANDARD.encode(signature)] {
            assert!(chain.is_signed(&wallet, "hello", &signature));
            assert!(!chain.is_signed(&wallet, "hello!", &signature));
            assert!(!chain.is_signed(&bob.pubkey().to_string(), "hello", &signature));
        }
        // A key of small order, for which lax verifiers accept this signature of any message.
        let identity: [u8; 64] = std::array::from_fn(|at| u8::from(at == 0));
        let nobody = Address::try_from(&identity[..32]).unwrap().to_string();
        assert!(!chain.is_signed(&nobody, "hello", &STANDARD.encode(identity)));
        assert!(chain.check_wallet(&wallet).is_ok());
        assert!(chain.check_wallet(chain.treasury()).is_err() && chain.check_wallet("0x12").is_err());
    }
}

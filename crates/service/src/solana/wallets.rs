//! Connecting a wallet, and signing in with it.

use assize_community::{
    Person, Role,
    solana::SignIn,
    stakes::{Currency, Holder},
};
use assize_record::{Error, Result, named_enum, sha256_hex};
use assize_store::{
    Update,
    solana::{StoredNonce, StoredWallet},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::SolWalletPage;
use crate::{
    Caller, Service,
    accounts::{self, Session},
    secret, stakes, state,
};

const NONCE_CHARS: usize = 32;

named_enum! {
    /// What a wallet's signature is good for.
    #[derive(Default)]
    WalletPurpose {
        /// Signing in, which makes an account for a wallet that has none.
        #[default]
        SignIn = "sign_in",
        /// Joining the caller's account.
        Connect = "connect",
    }
}

/// Asks for a message to sign.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WalletNonceRequest {
    /// The wallet, in base58.
    address: String,
    #[serde(default)]
    purpose: WalletPurpose,
}

/// A message that is accepted once, on this site.
#[derive(Debug, Serialize, ToSchema)]
pub struct WalletNonce {
    nonce: String,
    /// The wallet signs its UTF-8 bytes.
    message: String,
    expires_at: Timestamp,
}

/// A wallet's answer.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WalletProof {
    nonce: String,
    /// The Ed25519 signature of the message, in base64 or base58.
    signature: String,
}

fn scope(caller: &Caller, site: &str, purpose: WalletPurpose) -> Result<String> {
    Ok(match purpose {
        WalletPurpose::SignIn => format!("{site} {purpose}"),
        WalletPurpose::Connect => format!("{site} {purpose} {}", caller.acting_as(Role::Member)?.id),
    })
}

async fn connect(update: &mut Update, person: &str, address: String) -> Result<()> {
    update
        .put_wallet(&StoredWallet {
            address,
            person: person.to_owned(),
            connected_at: state::now(),
            since: None,
        })
        .await
}

impl Service {
    /// A message for a wallet to sign. `site` must be an origin that the sender of a request cannot choose.
    pub async fn wallet_nonce(
        &self,
        caller: &Caller,
        site: Option<&str>,
        request: WalletNonceRequest,
    ) -> Result<WalletNonce> {
        let (settings, address) = (&self.parts.solana, request.address.trim());
        self.door()?.chain.check_wallet(address)?;
        let site = known(site)?;
        let nonce = sha256_hex(&secret::fresh()?)[..NONCE_CHARS].to_owned();
        let (now, expires_at) = (state::now(), state::in_seconds(settings.nonce_seconds.get()));
        let message = SignIn {
            site,
            address,
            connects: request.purpose == WalletPurpose::Connect,
            cluster: settings.cluster,
            nonce: &nonce,
            issued_at: state::time(now),
            expires_at: state::time(expires_at),
        };
        let (message, scope) = (message.to_string(), scope(caller, site, request.purpose)?);
        let stored = StoredNonce { nonce, address: address.to_owned(), scope, message, expires_at };
        let mut update = self.parts.store.update().await?;
        update.add_nonce(&stored, now).await?;
        update.commit().await?;
        Ok(WalletNonce { nonce: stored.nonce, message: stored.message, expires_at: state::time(expires_at) })
    }

    /// The wallet that a proof is of. Its nonce is spent, whether it holds or not.
    async fn proven(
        &self,
        caller: &Caller,
        site: Option<&str>,
        purpose: WalletPurpose,
        proof: &WalletProof,
    ) -> Result<String> {
        let (chain, scope) = (&self.door()?.chain, scope(caller, known(site)?, purpose)?);
        let mut asked = None;
        if proof.nonce.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let mut update = self.parts.store.update().await?;
            asked = update.take_nonce(&proof.nonce, state::now()).await?;
            update.commit().await?;
        }
        let asked = asked.filter(|asked| asked.scope == scope).ok_or_else(|| {
            Error::validation("That message was used already, has lapsed, or was meant for something else. Ask for a new one.")
        })?;
        match chain.is_signed(&asked.address, &asked.message, proof.signature.trim()) {
            true => Ok(asked.address),
            false => Err(Error::validation(
                "That is not this wallet's signature of the message. Ask for a new one.",
            )),
        }
    }

    /// Signs in the wallet's account, which is made if there is none.
    pub async fn sign_in_with_wallet(
        &self,
        caller: &Caller,
        site: Option<&str>,
        proof: &WalletProof,
    ) -> Result<(Person, Session)> {
        let address = self.proven(caller, site, WalletPurpose::SignIn, proof).await?;
        let is_new = self.parts.store.read().await?.wallet(&address).await?.is_none();
        if is_new {
            self.permit_sign_up(caller)?;
            self.count_sign_up(caller).await?;
        }
        let mut update = self.parts.store.update().await?;
        let person = match update.wallet(&address).await? {
            Some(wallet) => accounts::load(&mut update, &wallet.person).await?,
            None => None,
        };
        let person = match person {
            Some(person) => person,
            None => {
                // Not after its address: boards would tell everybody whose wallet that is.
                let person = accounts::add_member(&mut update, caller, "").await?;
                connect(&mut update, &person.id, address).await?;
                person
            }
        };
        let session = self.open_session(&mut update, caller, &person.id).await?;
        update.commit().await.map(|()| (person, session))
    }

    /// Gives the caller's account a wallet.
    pub async fn connect_wallet(
        &self,
        caller: &Caller,
        site: Option<&str>,
        proof: &WalletProof,
    ) -> Result<SolWalletPage> {
        let person = caller.acting_as(Role::Member)?;
        caller.require_no_token()?;
        let address = self.proven(caller, site, WalletPurpose::Connect, proof).await?;
        let mut update = self.parts.store.update().await?;
        match (update.wallet_of(&person.id).await?, update.wallet(&address).await?) {
            (None, None) => connect(&mut update, &person.id, address).await?,
            (Some(own), _) if own.address == address => {}
            (Some(_), _) => {
                return Err(Error::conflict("This account has a wallet already. Disconnect that one first."));
            }
            (None, Some(_)) => {
                return Err(Error::conflict("This wallet belongs to another account. Sign in with it."));
            }
        }
        update.commit().await?;
        self.wallet_page(caller).await
    }

    /// Takes the wallet from the caller's account, and with it the age that it lent.
    pub async fn disconnect_wallet(&self, caller: &Caller) -> Result<()> {
        let person = caller.acting_as(Role::Member)?;
        caller.require_no_token()?;
        self.door()?;
        let mut update = self.parts.store.update().await?;
        if update.wallet_of(&person.id).await?.is_none() {
            return Ok(());
        }
        let has_password =
            update.account(&person.id).await?.is_some_and(|account| account.password_hash.is_some());
        if !has_password && update.identities(&person.id).await?.is_empty() {
            return Err(Error::conflict("This wallet is your only way to sign in, so it stays connected."));
        }
        for challenge in
            update.opened_sol_stakes(&person.id).await?.into_iter().filter_map(|stake| stake.challenge)
        {
            if stakes::balance(&mut update, Currency::Sol, &Holder::Challenge(challenge)).await? > 0 {
                return Err(Error::conflict(
                    "This wallet has a stake on an open challenge. It stays until that is settled.",
                ));
            }
        }
        update.release_wallet(&person.id, state::now()).await?;
        update.put_seniority(&person.id, state::now(), 0).await?;
        update.commit().await
    }
}

fn known(site: Option<&str>) -> Result<&str> {
    let why = "A wallet signs for one site, and this server does not know its own address. Its operator can set `server.public_url`.";
    site.ok_or_else(|| Error::conflict(why))
}

//! The tokens of Supabase and Firebase.
//!
//! Neither fits the OIDC library's type for claims, so it checks the signature and the claims are checked here.

use assize_net::Client;
use assize_record::{Error, Result};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use jiff::Timestamp;
use openidconnect::{JsonWebKey, core::CoreJwsSigningAlgorithm as Algorithm};
use serde_json::Value;

use crate::{FirebaseSettings, Identity, SupabaseSettings, keys::Keys};

const GOOGLE_KEYS: &str =
    "https://www.googleapis.com/service_accounts/v1/jwk/securetoken@system.gserviceaccount.com";
/// How far the issuer's clock may be from this one.
const SKEW_SECONDS: f64 = 60.0;

struct Issuer {
    name: String,
    audience: String,
    algorithms: Vec<Algorithm>,
    keys: Keys,
}

/// The services whose tokens are accepted.
pub struct Issuers {
    net: Client,
    all: Vec<Issuer>,
}

fn refused(why: &str) -> Error {
    Error::unauthorized(format!("The token is refused: {why}."))
}

fn malformed() -> Error {
    refused("it is no well-formed JWT")
}

fn bytes(part: &str) -> Result<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(part).map_err(|_| malformed())
}

fn json(part: &str) -> Result<Value> {
    serde_json::from_slice(&bytes(part)?).map_err(|_| malformed())
}

impl Issuers {
    /// Nothing is contacted until a token comes.
    pub fn new(
        net: Client,
        supabase: Option<&SupabaseSettings>,
        firebase: Option<&FirebaseSettings>,
    ) -> Self {
        let supabase = supabase.map(|project| {
            let root = project.url.as_str().trim_end_matches('/').trim_end_matches("/auth/v1");
            Issuer {
                name: format!("{root}/auth/v1"),
                audience: "authenticated".into(),
                algorithms: vec![Algorithm::EcdsaP256Sha256, Algorithm::RsaSsaPkcs1V15Sha256],
                keys: Keys::at(format!("{root}/auth/v1/.well-known/jwks.json")),
            }
        });
        let firebase = firebase.map(|FirebaseSettings { project, keys_url }| Issuer {
            name: format!("https://securetoken.google.com/{project}"),
            audience: project.clone(),
            algorithms: vec![Algorithm::RsaSsaPkcs1V15Sha256],
            keys: Keys::at(keys_url.as_ref().map_or(GOOGLE_KEYS, |url| url.as_str()).to_owned()),
        });
        Self { net, all: supabase.into_iter().chain(firebase).collect() }
    }

    /// Whom a token stands for. Nothing in it gives a role.
    pub async fn verify(&self, token: &str, now: Timestamp) -> Result<Identity> {
        let (signed, signature) = token.rsplit_once('.').ok_or_else(malformed)?;
        let (header, claims) = signed.split_once('.').ok_or_else(malformed)?;
        let (header, claims, signature) = (json(header)?, json(claims)?, bytes(signature)?);

        let issuer = self.all.iter().find(|issuer| claims["iss"] == issuer.name);
        let issuer = issuer.ok_or_else(|| refused("this server does not accept its issuer"))?;
        let algorithm = serde_json::from_value::<Algorithm>(header["alg"].clone())
            .ok()
            .filter(|algorithm| issuer.algorithms.contains(algorithm) && header["crit"].is_null())
            .ok_or_else(|| refused("its algorithm is not one that its issuer may use"))?;
        let key = issuer.keys.get(&self.net, header["kid"].as_str().unwrap_or_default()).await?;
        let key = key.ok_or_else(|| refused("its issuer has no such key"))?;
        key.verify_signature(&algorithm, signed.as_bytes(), &signature)
            .map_err(|_| refused("its signature is wrong"))?;
        issuer.identify(&claims, now.as_second() as f64)
    }
}

impl Issuer {
    fn identify(&self, claims: &Value, now: f64) -> Result<Identity> {
        let audiences = claims["aud"].as_array().map_or(std::slice::from_ref(&claims["aud"]), Vec::as_slice);
        if !audiences.iter().any(|audience| *audience == self.audience) {
            return Err(refused("it is meant for another audience"));
        }
        if claims["exp"].as_f64().is_none_or(|expiry| expiry + SKEW_SECONDS <= now) {
            return Err(refused("it has expired"));
        }
        if ["nbf", "iat"]
            .iter()
            .filter_map(|name| claims[name].as_f64())
            .any(|from| from > now + SKEW_SECONDS)
        {
            return Err(refused("it is not valid yet"));
        }
        // Anybody can have any number of these.
        if claims["is_anonymous"] == true || claims["firebase"]["sign_in_provider"] == "anonymous" {
            return Err(refused("its holder is anonymous, and can play as a guest"));
        }
        let subject = claims["sub"].as_str().filter(|subject| !subject.is_empty());
        let profile = &claims["user_metadata"];
        let names = [&profile["user_name"], &profile["name"], &profile["full_name"], &claims["name"]];
        Ok(Identity {
            issuer: self.name.clone(),
            subject: subject.ok_or_else(|| refused("it has no subject"))?.to_owned(),
            name: names.into_iter().find_map(Value::as_str).map(str::to_owned),
        })
    }
}

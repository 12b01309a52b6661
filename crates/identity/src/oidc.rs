//! Signing in through an OpenID Connect provider: the code flow, with PKCE, a state and a nonce.

use std::{pin::Pin, time::Duration};

use assize_net::{Client, Trust};
use assize_record::{Error, ErrorCode, Result};
use assize_text::{clip, one_line};
use openidconnect::{
    AsyncHttpClient, AuthType, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet,
    EndpointNotSet, EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce, OAuth2TokenResponse,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RequestTokenError, Scope, TokenResponse,
    core::{
        CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreJwsSigningAlgorithm as Algorithm,
        CoreProviderMetadata, CoreUserInfoClaims,
    },
    http,
};

use crate::{Identity, OidcSettings};

/// Those with a public key. A token that is unsigned, or signed with the client's own secret, is refused.
const ALGORITHMS: [Algorithm; 7] = [
    Algorithm::RsaSsaPkcs1V15Sha256,
    Algorithm::RsaSsaPkcs1V15Sha384,
    Algorithm::RsaSsaPkcs1V15Sha512,
    Algorithm::RsaSsaPssSha256,
    Algorithm::EcdsaP256Sha256,
    Algorithm::EcdsaP384Sha384,
    Algorithm::EdDsa,
];

type Discovered = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

/// A configured provider.
pub struct Provider {
    settings: OidcSettings,
    issuer: IssuerUrl,
    http: Http,
}

/// A sign-in that has begun.
pub struct Authorization {
    /// Where the browser goes.
    pub url: String,
    /// The state, the nonce and PKCE's verifier. The browser keeps them from scripts and from other sites.
    pub secrets: String,
}

/// The project's client, as the library wants one.
struct Http(Client);

impl<'c> AsyncHttpClient<'c> for Http {
    type Error = Error;
    type Future = Pin<Box<dyn Future<Output = Result<HttpResponse>> + Send + 'c>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let mut request = match head.method == http::Method::POST {
                true => self
                    .0
                    .post(head.uri.to_string(), Trust::Configured)
                    .body("application/x-www-form-urlencoded", body),
                false => self.0.get(head.uri.to_string(), Trust::Configured),
            };
            for (name, value) in &head.headers {
                request = request.header(name.as_str(), value.to_str().unwrap_or_default());
            }
            let reply =
                request.no_redirects().timeout(Duration::from_secs(15)).max_bytes(1 << 20).send().await?;
            let kind = reply.header("content-type").unwrap_or("application/json");
            let response = http::Response::builder().status(reply.status).header("content-type", kind);
            response.body(reply.bytes.to_vec()).map_err(|error| unusable(&error))
        })
    }
}

fn cause(error: &dyn std::error::Error) -> String {
    clip(&one_line(&error.source().unwrap_or(error).to_string()), 300)
}

fn unusable(error: &dyn std::error::Error) -> Error {
    Error::new(ErrorCode::Provider, format!("The sign-in provider cannot be used: {}", cause(error)))
}

fn refused(why: &str) -> Error {
    Error::unauthorized(format!("The sign-in failed: {why}. Start it again."))
}

impl Provider {
    /// Checks the settings. Nothing is contacted.
    pub fn new(net: Client, settings: OidcSettings) -> Result<Self> {
        let issuer = IssuerUrl::new(settings.issuer.trim().to_owned()).ok();
        let issuer = issuer.filter(|it| matches!(it.url().scheme(), "http" | "https")).ok_or_else(|| {
            let message =
                "accounts.oidc.issuer is no address; write one such as https://accounts.example.org";
            Error::config(message)
        })?;
        Ok(Self { settings, issuer, http: Http(net) })
    }

    /// What people know it as.
    pub fn name(&self) -> &str {
        self.settings.name.as_deref().or(self.issuer.url().host_str()).unwrap_or_default()
    }

    /// Asks afresh at each step, so that new keys and endpoints hold at once.
    async fn discover(&self, redirect: &str) -> Result<Discovered> {
        let found = CoreProviderMetadata::discover_async(self.issuer.clone(), &self.http).await;
        let found = found.map_err(|error| unusable(&error))?;
        let takes_basic = found
            .token_endpoint_auth_methods_supported()
            .is_none_or(|methods| methods.contains(&CoreClientAuthMethod::ClientSecretBasic));
        let (id, secret) = (self.settings.client_id.clone(), self.settings.client_secret.clone());
        Ok(CoreClient::from_provider_metadata(found, ClientId::new(id), secret.map(ClientSecret::new))
            .set_auth_type(if takes_basic { AuthType::BasicAuth } else { AuthType::RequestBody })
            .set_redirect_uri(RedirectUrl::new(redirect.to_owned()).map_err(|error| unusable(&error))?))
    }

    /// Begins a sign-in that comes back to `redirect`.
    pub async fn begin(&self, redirect: &str) -> Result<Authorization> {
        let client = self.discover(redirect).await?;
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let (url, state, nonce) = client
            .authorize_url(
                CoreAuthenticationFlow::AuthorizationCode,
                CsrfToken::new_random,
                Nonce::new_random,
            )
            .add_scope(Scope::new("profile".into()))
            .set_pkce_challenge(challenge)
            .url();
        let secrets = format!("{}.{}.{}", state.secret(), nonce.secret(), verifier.secret());
        Ok(Authorization { url: url.into(), secrets })
    }

    /// Trades the code that the browser brought back for an identity.
    pub async fn finish(&self, redirect: &str, secrets: &str, state: &str, code: &str) -> Result<Identity> {
        let (nonce, verifier) = match secrets.split('.').collect::<Vec<_>>()[..] {
            [own, nonce, verifier] if own == state && !own.is_empty() => {
                (Nonce::new(nonce.into()), PkceCodeVerifier::new(verifier.into()))
            }
            _ => return Err(refused("it did not begin in this browser, or took too long")),
        };
        let client = self.discover(redirect).await?;
        let exchange =
            client.exchange_code(AuthorizationCode::new(code.into())).map_err(|it| unusable(&it))?;
        let tokens = match exchange.set_pkce_verifier(verifier).request_async(&self.http).await {
            Ok(tokens) => tokens,
            Err(RequestTokenError::ServerResponse(said)) => {
                return Err(refused(&format!("the provider answered {}", clip(said.error().as_ref(), 60))));
            }
            Err(error) => return Err(unusable(&error)),
        };
        let token = tokens.id_token().ok_or_else(|| refused("the provider gave no ID token"))?;
        let claims = token
            .claims(&client.id_token_verifier().set_allowed_algs(ALGORITHMS), &nonce)
            .map_err(|error| refused(&format!("its ID token is not valid ({})", cause(&error))))?;

        macro_rules! name_in {
            ($claims:expr) => {
                $claims
                    .preferred_username()
                    .map(|name| name.to_string())
                    .or_else(|| $claims.name()?.get(None).map(|name| name.to_string()))
            };
        }
        let mut name = name_in!(claims);
        // Many providers keep the profile out of the token. Nothing but the suggested name depends on it.
        if name.is_none()
            && let Ok(request) =
                client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()))
        {
            let profile: Option<CoreUserInfoClaims> = request.request_async(&self.http).await.ok();
            name = profile.and_then(|profile| name_in!(profile));
        }
        Ok(Identity { issuer: self.issuer.to_string(), subject: claims.subject().to_string(), name })
    }
}

//! Wording a fault for the user: the cause, the server's own words, and the way out.

use crate::{
    Failure, FailureKind, ProviderSettings, catalog, endpoint::Endpoint, failure::Fault, redact,
    settings::variable,
};

impl Endpoint {
    /// The only way from a server's words to a user: without secrets or control codes, and with a way out.
    pub fn failure(&self, fault: &Fault) -> Failure {
        let mut detail = assize_text::one_line(&fault.detail.chars().take(4000).collect::<String>());
        let query: Vec<_> = self.base.query_pairs().map(|(_, value)| value).collect();
        let secrets =
            self.key().into_iter().chain(self.base.password()).chain(query.iter().map(AsRef::as_ref));
        for secret in secrets.filter(|secret| !secret.is_empty()) {
            detail = redact::from_message(&detail, secret);
        }
        let detail =
            if detail.is_empty() { detail } else { format!(" ({})", assize_text::clip(&detail, 300)) };
        let message = format!("{}{detail}; {}", fault.kind.cause(), self.way_out(fault.kind));
        Failure::new(&self.provider.name, fault.kind, message)
    }

    fn way_out(&self, kind: FailureKind) -> String {
        use FailureKind as Kind;
        let model = variable(&self.provider.name, "MODEL");
        match kind {
            Kind::BadKey => format!("check {}", key_source(&self.provider.name, Some(&self.settings))),
            Kind::NotSetUp | Kind::UnknownModel if self.is("ollama") => {
                format!("fetch a model with `ollama pull`, or set {model} to one that `ollama list` shows")
            }
            Kind::NotSetUp | Kind::UnknownModel if self.official => {
                format!("set {model} or `model` to a current id")
            }
            Kind::NotSetUp | Kind::UnknownModel => {
                format!(
                    "set {model} or `model` to an id that the server has, and check whether its address needs /v1"
                )
            }
            Kind::Offline => "go online, or use a provider on this machine".into(),
            Kind::Quota => "check the account's plan and billing, or use another provider".into(),
            Kind::RateLimited => "try again later, or lower `max_concurrent`".into(),
            Kind::Server | Kind::CutStream => "try again later, or use another provider".into(),
            Kind::Unreachable if self.is("ollama") => {
                "start it with `ollama serve`, or check OLLAMA_HOST".into()
            }
            Kind::Unreachable => "check its address and the network".into(),
            Kind::Timeout => "raise `timeout_seconds`, or use a faster model".into(),
            Kind::TooLong => "lower `context_tokens` to what the model and the account allow".into(),
            Kind::Rejected | Kind::Malformed => "check this provider's address, protocol and model".into(),
            Kind::Truncated => "use another model, or raise `reasoning_tokens` if this one reasons".into(),
            Kind::Refused | Kind::Empty => "use another model".into(),
            Kind::Schema => "use a stronger model".into(),
        }
    }
}

/// Where a provider's key is expected, in words.
pub(crate) fn key_source(name: &str, settings: Option<&ProviderSettings>) -> String {
    let usual = || catalog::provider(name)?.key_variables.first();
    match settings.and_then(|settings| settings.api_key_env.as_ref()) {
        // It is not quoted, since people paste the key itself there.
        Some(_) => "the variable that `api_key_env` names".to_owned(),
        None => usual().map_or_else(|| "`api_key` or `api_key_env`".to_owned(), String::clone),
    }
}

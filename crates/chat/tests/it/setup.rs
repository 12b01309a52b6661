//! Settings and variables. Nothing here sends a request.

use assize_chat::{Chat, FailureKind, Settings, Tokens};
use assize_record::ErrorCode;

fn settings(file: &str, variables: &str) -> Settings {
    let var = |name: &str| {
        variables.split(' ').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
    };
    toml::from_str::<Settings>(file).unwrap().with_environment(&var)
}

fn open(file: &str, variables: &str) -> assize_record::Result<Chat> {
    Chat::new(settings(file, variables), assize_net::Client::new(Default::default()).unwrap())
}

fn hosts(chat: &Chat) -> Vec<String> {
    chat.providers().iter().map(|provider| format!("{} {}", provider.name, provider.host)).collect()
}

#[test]
fn a_key_or_an_address_sets_up_a_provider_and_nothing_else_does() {
    assert!(hosts(&open("", "OPENAI_API_KEY= AWS_REGION=eu-west-1 ANTHROPIC_MODEL=m").unwrap()).is_empty());
    let variables =
        "OLLAMA_HOST=0.0.0.0 GROQ_API_KEY=k AWS_BEARER_TOKEN_BEDROCK=k AWS_REGION=eu-west-1 GOOGLE_API_KEY=k";
    let chat = open("providers.a.base_url = 'http://localhost:1/v1'", variables).unwrap();
    let expected = [
        "gemini generativelanguage.googleapis.com",
        "bedrock bedrock-mantle.eu-west-1.api.aws",
        "groq api.groq.com",
        "ollama localhost:11434",
        "a localhost:1",
    ];
    assert_eq!(hosts(&chat), expected);
    assert!(chat.provider("openai").unwrap_err().message.contains("OPENAI_API_KEY"));

    let offline = assize_net::Settings { offline: true, ..Default::default() };
    let chat = chat.with_net(assize_net::Client::new(offline).unwrap());
    assert_eq!(hosts(&chat), expected[3..]);
    assert_eq!(chat.provider("groq").unwrap_err().kind, FailureKind::Offline);
}

#[test]
fn ollama_takes_the_usual_forms_of_its_variable() {
    for (value, host) in
        [(":9", "127.0.0.1:9"), ("box", "box:11434"), ("[::1]:9", "[::1]:9"), ("https://box/v1/", "box")]
    {
        assert_eq!(hosts(&open("", &format!("OLLAMA_HOST={value}")).unwrap()), [format!("ollama {host}")]);
    }
}

#[test]
fn variables_beat_the_file_and_keys_stay_with_their_provider() {
    let file = "[providers]
        gemini = { api_key = 'file', model = 'file' }
        openai = { api_key_env = 'UNSET', base_url = 'http://localhost:1' }
        google = { base_url = 'http://localhost:2' }
        my-own = { api_key_env = 'MINE', base_url = 'http://localhost:3' }";
    let providers =
        settings(file, "GOOGLE_API_KEY=g GEMINI_MODEL= OPENAI_API_KEY=o MINE=m MY_OWN_MODEL=x").providers;
    let found = ["gemini", "openai", "google", "my-own"]
        .map(|name| (providers[name].api_key.as_deref(), providers[name].model.as_deref()));
    assert_eq!(found, [(Some("g"), Some("file")), (None, None), (None, None), (Some("m"), Some("x"))]);
}

#[test]
fn unusable_settings_are_named_without_their_values() {
    for (file, variables, named) in [
        ("providers.gemeni.api_key = 'SECRET'", "", "base_url"),
        ("", "OPENAI_BASE_URL=localhost:8080/SECRET", "OPENAI_BASE_URL"),
        ("", "AWS_BEARER_TOKEN_BEDROCK=SECRET AWS_REGION=a/b", "AWS_REGION"),
        ("providers.ollama.max_concurrent = 0", "", "max_concurrent"),
        ("providers.ollama.temperature = nan", "", "temperature"),
        ("timeout_seconds = -1\n[providers.ollama]", "", "timeout_seconds"),
    ] {
        let error = open(file, variables).unwrap_err();
        assert!(error.code == ErrorCode::Config && error.message.contains(named), "{error}");
        assert!(!error.message.contains("SECRET"));
    }
}

#[test]
fn cost_is_known_free_or_unknown() {
    let file = "providers.anthropic.prices.mine = { input = 1, output = 3 }";
    let chat = open(file, "ANTHROPIC_API_KEY=k OLLAMA_MODEL=m").unwrap();
    let cost = |model: &str| chat.cost(&model.parse().unwrap(), Tokens { input: 1_000_000, output: 500_000 });
    let costs =
        ["anthropic:claude-sonnet-5-5", "anthropic:mine", "anthropic:other", "ollama:m", "groq:m"].map(cost);
    assert_eq!(costs, [Some(7.0), Some(2.5), None, Some(0.0), None]);
}

//! The calls to a language model, within the user's limits on tokens and time.

use assize_chat::{
    Request, Schema, Writer, estimate_tokens, fenced,
    shape::{list, object, one_of, schema, text},
};
use assize_record::{Error, ErrorCode, Language, Result, named_enum};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::{Instant, timeout_at};

use crate::{Kit, MAX_CHARS, TestKind, sense::Sensed};

const DRAFT_TOKENS: u32 = 1200;

named_enum! {
    /// How a claim bears on health, as the model reads it.
    Health { None = "none", General = "general", Dangerous = "dangerous" }
}

/// What the model wrote, not yet vetted.
#[derive(Debug, Deserialize)]
pub struct Draft {
    pub restatement: String,
    pub missing_details: Vec<String>,
    pub tests: Vec<DraftTest>,
    pub questions: Vec<String>,
    pub would_raise: Vec<String>,
    pub would_lower: Vec<String>,
    pub reply: String,
    pub health: Health,
}

#[derive(Debug, Deserialize)]
pub struct DraftTest {
    pub kind: TestKind,
    pub test: String,
    pub how: String,
}

pub struct Asking<'a> {
    pub writer: &'a Writer,
    deadline: Instant,
    spent: u64,
}

impl<'a> Asking<'a> {
    pub fn new(writer: &'a Writer) -> Self {
        Self { writer, deadline: Instant::now() + writer.max_time, spent: 0 }
    }

    pub async fn translation(&mut self, claim: &str, into: Language) -> Result<String> {
        #[derive(Deserialize)]
        struct Translated {
            translation: String,
        }
        let request = Request {
            system: include_str!("../../prompts/translate.md").to_owned(),
            user: format!("{}\nTranslate it into {}.", fenced(claim), name(into)),
            max_tokens: estimate_tokens(claim) as u32 + 200,
            ..Request::default()
        };
        let shape = schema("translation", [("translation", text(4 * MAX_CHARS))]);
        Ok(self.ask::<Translated>(&request, &shape).await?.0.translation)
    }

    /// The model's wording of `kit`, and the model's name.
    pub async fn draft(&mut self, sensed: &Sensed, kit: &Kit) -> Result<(Draft, String)> {
        let mut user = format!(
            "The post, seen on {}:\n{}\n\nThe draft, for a claim of type {} and form {}:\n",
            kit.platform,
            fenced(&sensed.text),
            kit.claim_type,
            kit.claim_form
        );
        // The draft quotes the post, so it is fenced too.
        user += &format!("Missing: {}\n", fenced(&kit.missing_details.join(" ")));
        for test in &kit.tests_to_run {
            user += &format!("Test {}: {}\n", test.kind, fenced(&format!("{}. {}", test.test, test.how)));
        }
        user += &format!("\nWrite the guide in {}.", name(sensed.wording));
        let system = include_str!("../../prompts/kit.md").to_owned();
        // The limits are looser than the rules, so that one long list costs a line and not a second call.
        let lines = || list(text(600), 12);
        let test = object([("kind", one_of(TestKind::ALL)), ("test", text(200)), ("how", text(900))]);
        let shape = schema(
            "kit",
            [
                ("restatement", text(900)),
                ("missing_details", lines()),
                ("tests", list(test, 12)),
                ("questions", lines()),
                ("would_raise", lines()),
                ("would_lower", lines()),
                ("reply", text(900)),
                ("health", one_of(Health::ALL)),
            ],
        );
        self.ask(&Request { system, user, max_tokens: DRAFT_TOKENS, ..Request::default() }, &shape).await
    }

    async fn ask<T: DeserializeOwned>(&mut self, request: &Request, shape: &Schema) -> Result<(T, String)> {
        let Writer { chat, model, max_tokens, max_time, .. } = self.writer;
        let prompt =
            estimate_tokens(&request.system) + estimate_tokens(&request.user) + shape.prompt_tokens();
        if self.spent + prompt as u64 + u64::from(request.max_tokens) > *max_tokens {
            let message =
                format!("{model}: the kit needs more than the {max_tokens} tokens of seats.max_tokens");
            return Err(Error::new(ErrorCode::Provider, message));
        }
        let late = |_| {
            let message =
                format!("{model}: no answer within the {} s of seats.max_seconds", max_time.as_secs());
            Error::new(ErrorCode::Provider, message)
        };
        let (value, reply) =
            timeout_at(self.deadline, chat.ask_json(model, request, shape)).await.map_err(late)??;
        self.spent += reply.tokens.total();
        Ok((value, reply.model))
    }
}

fn name(language: Language) -> &'static str {
    language.pick("English", "Italian")
}

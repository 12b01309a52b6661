//! The kit, as programs and people get it.

use assize_record::{Alert, Language, Span, Technique, Warning, named_enum};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Platform;

named_enum! {
    /// What a claim is about.
    ClaimType {
        Health = "health",
        Politics = "politics",
        Finance = "finance",
        Science = "science",
        Crime = "crime",
        Product = "product",
        Celebrity = "celebrity",
        History = "history",
        Other = "other",
    }
}

named_enum! {
    /// How a claim argues.
    ClaimForm {
        Statistic = "statistic",
        Causal = "causal",
        Conspiracy = "conspiracy",
        Anecdote = "anecdote",
        Quote = "quote",
        BeforeAfter = "before_after",
        Prediction = "prediction",
        Other = "other",
    }
}

named_enum! {
    /// The harm that believing a claim could do. It says nothing of whether the claim is right.
    RiskLevel { Low = "low", Medium = "medium", High = "high" }
}

named_enum! {
    /// The method of a test.
    TestKind {
        /// Ask the supposed sender through a channel that one already trusts.
        ContactSender = "contact_sender",
        /// Read an address without opening it, and look up who registered it.
        InspectLink = "inspect_link",
        /// Get from a vague claim to one that can be checked.
        Clarify = "clarify",
        Satire = "satire",
        ExactQuote = "exact_quote",
        FactChecks = "fact_checks",
        ReverseImage = "reverse_image",
        /// Who posted it first, and when.
        Account = "account",
        Coverage = "coverage",
        PrimarySource = "primary_source",
        /// What the claim's form calls for: the base of a figure, another cause, a forecaster's record.
        Reasoning = "reasoning",
    }
}

/// A guide to checking one claim. It holds no verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Kit {
    /// The claim in one neutral sentence.
    pub claim_summary: String,
    /// What it leaves out.
    pub missing_details: Vec<String>,
    /// What it is about.
    pub claim_type: ClaimType,
    /// How it argues.
    pub claim_form: ClaimForm,
    /// The harm that believing it could do.
    pub risk_level: RiskLevel,
    /// What in its wording calls for care.
    pub red_flags: Vec<RedFlag>,
    /// Three to seven checks, the most telling first.
    pub tests_to_run: Vec<Test>,
    /// What would settle it, primary sources first.
    pub evidence_to_settle: Vec<Evidence>,
    /// Three to six open questions.
    pub questions_to_ask: Vec<String>,
    /// From 0 to 100: how far the claim can be relied on as it is worded, before any check.
    pub confidence_score: u8,
    /// Three to six reasons for the score.
    pub confidence_reasoning: Vec<String>,
    /// What would raise the score, and what would lower it.
    pub what_would_change_my_mind: Vec<String>,
    /// What to do, the quickest first.
    pub next_actions: Vec<Action>,
    /// A reply to copy, which says how to check the claim and does not judge it.
    pub share_safe_summary: String,
    /// Warnings of a scam or of dangerous health advice. Show them first.
    pub alerts: Vec<Alert>,
    /// Where the claim was seen.
    pub platform: Platform,
    /// The person's own confidence, if they stated it.
    pub user_confidence: Option<u8>,
    /// The stated confidence set beside the score.
    pub confidence_comparison: Option<String>,
    /// The language of the kit's own words.
    pub language: Language,
    /// The language model that wrote part of it, if any did.
    pub written_by: Option<String>,
    /// What the reader should know of how it was made.
    pub warnings: Vec<Warning>,
}

/// Something in a claim's wording that calls for care.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RedFlag {
    /// What was seen.
    pub flag: String,
    /// Why it matters.
    pub why_it_matters: String,
    /// Its kind.
    pub technique: Technique,
    /// Where it first stands in `claim_text`, in code points.
    pub span: Span,
    /// Whether it is only a hint, which honest texts often show too.
    pub weak: bool,
}

/// One check that a person can make.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = KitTest)]
pub struct Test {
    /// What to do.
    pub test: String,
    /// How to do it.
    pub how: String,
    /// How long it takes, on the generous side.
    pub time_minutes: u8,
    /// Its method. No two tests of a kit share one.
    pub kind: TestKind,
    /// Ready searches. They are built by code, and never lead to an address in the claim.
    pub links: Vec<Link>,
}

/// A search or a page to open.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = KitLink)]
pub struct Link {
    /// Where it leads.
    pub label: String,
    /// An `https` address.
    pub url: String,
}

/// One kind of evidence, and where to find it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = KitEvidence)]
pub struct Evidence {
    /// What is needed.
    pub evidence_type: String,
    /// Who has it.
    pub best_sources: Vec<String>,
}

/// One step to take.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = KitAction)]
pub struct Action {
    /// Its number, from 1.
    pub step: u8,
    /// What to do.
    pub action: String,
    /// The test that it carries out, if any.
    pub test: Option<TestKind>,
}

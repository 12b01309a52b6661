//! A limit that a source puts on what it states, and that the claim leaves out.

use std::sync::LazyLock;

use assize_text::pattern;
use regex::Regex;

/// A limit in the evidence, the claims that it limits, and the words by which a claim keeps it.
static LIMITS: LazyLock<[[Regex; 3]; 3]> = LazyLock::new(|| {
    const NOT_PEOPLE: &str =
        "mice|mouse|rats?|animals?|vitro|cells?|lab|laboratory|topi|ratti|animali|cellule|laboratorio";
    [
        [
            r"(?:(?:but|though|although) only|only (?:if|when)|ma (?:solo|soltanto)|solo se)(?: [\w%']+){1,6}",
            r"\w+",
            "only|if|when|solo|soltanto|se|quando",
        ],
        [
            r"(?:never|not|non)(?: \w+){0,3} (?:tested|tried|shown|studied|(?:testat|sperimentat)[oa]) (?:in|on|su|sull'|sugli|sulle) ?(?:humans|people|patients|uomo|esseri umani|persone)",
            r"\w+",
            NOT_PEOPLE,
        ],
        [
            r"(?:in|nei) (?:mice|rats|vitro|a test tube|the lab|topi|ratti|provetta)",
            "cure[sd]?|heals?|cura(?:no)?|guarisc(?:e|ono)",
            NOT_PEOPLE,
        ],
    ]
    .map(|rule| rule.map(|words| pattern(&format!(r"(?i)\b(?:{words})\b"))))
});

/// The words of a passage that limit what it supports, if the claim has no such limit.
pub(super) fn omitted<'a>(passage: &'a str, claim: &str) -> Option<&'a str> {
    let open = LIMITS.iter().filter(|[_, limited, kept]| limited.is_match(claim) && !kept.is_match(claim));
    open.filter_map(|[limit, ..]| limit.find(passage)).map(|found| found.as_str()).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_counts_only_where_the_claim_drops_it() {
        for (passage, claim, limit) in [
            ("Zentrol cures cancer in mice.", "Zentrol cures cancer.", Some("in mice")),
            ("Zentrol cures cancer in mice.", "Zentrol cures cancer in mice.", None),
            ("Zentrol cura il cancro nei topi.", "Zentrol cura il cancro.", Some("nei topi")),
            (
                "It works. It has never been tested in people.",
                "It works.",
                Some("never been tested in people"),
            ),
            ("Entry is free, but only on Mondays.", "Entry is free.", Some("but only on Mondays")),
            ("Entry is free, but only on Mondays.", "Entry is free only on Mondays.", None),
            ("Entry is not only free but quick.", "Entry is free.", None),
        ] {
            assert_eq!(omitted(passage, claim), limit, "{passage}");
        }
    }
}

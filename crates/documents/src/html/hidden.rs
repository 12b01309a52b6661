//! What a browser does not show.

use std::collections::HashSet;

use assize_text::WordList;
use dom_query::{Document, Element};

use super::tree::{attribute, named};

/// Besides code and controls, struck-out text, which the author does not assert.
static UNREAD_TAGS: WordList = WordList::new(
    "head title script style noscript template svg canvas iframe object embed audio video map select datalist \
     textarea button noframes noembed rt rp annotation annotation-xml del s strike",
);
static HIDING_CLASSES: WordList = WordList::new(
    "hidden hide d-none is-hidden invisible sr-only visually-hidden visuallyhidden screen-reader-text \
     screen-reader-only element-invisible offscreen off-screen show-for-sr",
);

/// The selectors of one class or id that the page's own style sheets hide, and never show.
pub(super) struct Hidden(HashSet<String>);

impl Hidden {
    pub fn of(document: &Document) -> Self {
        let (mut hidden, mut shown) = (HashSet::new(), HashSet::new());
        let is_for_all = |sheet: &dom_query::NodeRef<'_>| {
            sheet.attr("media").is_none_or(|media| matches!(&*media, "all" | "screen" | ""))
        };
        for sheet in named(document, "style").filter(is_for_all) {
            let (sheet, mut depth) = (sheet.text(), 0_usize);
            for rule in sheet.split('}') {
                depth += rule.matches('{').count();
                let mut parts = rule.rsplit('{');
                if let (Some(style), Some(selectors)) = (parts.next(), parts.next()) {
                    let selectors = selectors.rsplit("*/").next().unwrap_or_default();
                    if !hides(style) && (style.contains("display") || style.contains("visibility")) {
                        shown.extend(simple_selectors(selectors));
                    } else if depth == 1 && hides(style) {
                        hidden.extend(selectors.split(',').map(|selector| selector.trim().to_owned()));
                    }
                }
                depth = depth.saturating_sub(1);
            }
        }
        hidden.retain(|selector| !shown.contains(selector));
        Self(hidden)
    }

    pub fn covers(&self, element: &Element) -> bool {
        let tag = &*element.name.local;
        let get = |name| attribute(element, name);
        let (class, id) = (get("class").unwrap_or_default(), get("id").unwrap_or_default());
        // A script reveals these: a whole page once it has loaded, and the parts that React streams.
        if matches!(tag, "html" | "body") || id.starts_with("S:") {
            return false;
        }
        let styled = |mark: char, name: &str| !self.0.is_empty() && self.0.contains(&format!("{mark}{name}"));
        // As in `hidden md:block` and `d-none d-md-block`.
        let is_responsive = || {
            [":block", ":flex", ":inline", ":grid", "-block", "-flex"].iter().any(|end| class.contains(end))
        };
        UNREAD_TAGS.has(tag)
            || get("hidden").is_some_and(|value| value != "until-found")
            || get("style").is_some_and(hides)
            || styled('#', id)
            || (class.split_whitespace().any(|name| HIDING_CLASSES.has(name) || styled('.', name))
                && !is_responsive())
    }
}

fn hides(style: &str) -> bool {
    style.split(';').filter_map(|declaration| declaration.split_once(':')).any(|(property, value)| {
        let value = value.split('!').next().unwrap_or_default().trim();
        let is = |name: &str| property.trim().eq_ignore_ascii_case(name);
        let number = || value.trim_end_matches(|c: char| c.is_alphabetic() || c == '%').parse::<f32>().ok();
        (is("display") && value.eq_ignore_ascii_case("none"))
            || (is("visibility") && value.eq_ignore_ascii_case("hidden"))
            || ((is("left") || is("top") || is("text-indent")) && number().is_some_and(|at| at <= -999.0))
    })
}

/// Each `.class` and `#id` that selectors mention.
fn simple_selectors(selectors: &str) -> impl Iterator<Item = String> {
    selectors.match_indices(['.', '#']).map(|(at, mark)| {
        let name =
            selectors[at + 1..].split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_')).next();
        format!("{mark}{}", name.unwrap_or_default())
    })
}

/// Whether the element's own style makes its words too small or too faint to see. Layouts do the same to
/// boxes whose children undo it, so this holds only for the words directly inside.
pub(super) fn is_faint(element: &Element) -> bool {
    let declarations = attribute(element, "style").unwrap_or_default().split(';');
    declarations.filter_map(|declaration| declaration.split_once(':')).any(|(property, value)| {
        matches!(property.trim(), "font-size" | "opacity")
            && matches!(value.trim(), "0" | "0px" | "0em" | "0pt")
    })
}

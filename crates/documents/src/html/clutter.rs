//! What the names of an element say that it is for.

use assize_text::WordList;
use dom_query::Element;

use super::tree::attribute;

/// Names are hints: `has-sidebar` may well be around the article.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// The body of an article.
    Story,
    /// Menus, captions, bylines, advertisements and links to other pages.
    Clutter,
    /// Prose that is not the page's own: readers' comments, and dialogs.
    Foreign,
    /// A notice about cookies.
    Consent,
}

static CLUTTER_TAGS: WordList = WordList::new("nav aside footer header figcaption menu address time label");
static CLUTTER_ROLES: WordList =
    WordList::new("navigation banner complementary contentinfo search menu toolbar tooltip");
static CLUTTER_PROPERTIES: WordList =
    WordList::new("author datePublished dateModified headline caption keywords publisher");
static CLUTTER_WORDS: WordList = WordList::new(
    "ad ads adv advert adverts advertisement advertising adsense dfp sponsor sponsored promo promotion banner cta \
     nav navbar navigation menu breadcrumb breadcrumbs pagination pager toolbar sidebar rail footer masthead \
     share shares sharing sharedaddy addthis social follow like likes rating \
     related relatedposts recommended recommendations recirc trending popular teaser outbrain taboola readmore \
     newsletter subscribe subscription signup login donate popup modal \
     byline author authors bio meta metadata date dateline timestamp published tags tag categories \
     attribution excerpt caption captions credit credits gallery slideshow carousel copyright disclaimer disclosure nocontent \
     correlati condividi didascalia",
);
static FOREIGN_WORDS: WordList =
    WordList::new("comment comments commentlist commenti disqus respond replies");
static CONSENT_WORDS: WordList = WordList::new(
    "cookie cookies cookiebar cookiebanner cookiebot cookieconsent cookienotice consent gdpr onetrust didomi iubenda",
);
/// A name that opens with one of these tells of the element's state or subject, not of its kind.
static QUALIFIERS: WordList = WordList::new("has no with without is tag category format type topic");
/// So does a name that ends with one of these, as `comments-enabled` does.
static STATES: WordList = WordList::new("enabled disabled allowed accepted off");
static STORY_KINDS: WordList = WordList::new("article entry post story news blog");
static STORY_PARTS: WordList = WordList::new("body content text");

pub(super) fn role(element: &Element) -> Role {
    let tag = &*element.name.local;
    let get = |name| attribute(element, name).unwrap_or_default();
    if matches!(tag, "html" | "body" | "main") {
        return Role::Plain;
    }
    if get("itemprop").contains("articleBody") {
        return Role::Story;
    }
    // The ids of headings and sections are made from their words.
    let id = if tag.len() == 2 && tag.starts_with('h') || get("id").contains(' ') { "" } else { get("id") };
    let names: Vec<_> = (get("class").split_whitespace().chain([id]).map(words))
        .filter(|words| !words.first().is_some_and(|first| words.len() > 1 && QUALIFIERS.has(first)))
        .filter(|words| !words.last().is_some_and(|last| words.len() > 1 && STATES.has(last)))
        .collect();
    let any = |list: &WordList| names.iter().flatten().any(|word| list.has(word));
    let is_story = |words: &Vec<String>| matches!(&words[..], [.., kind, part] if STORY_KINDS.has(kind) && STORY_PARTS.has(part));
    if any(&CONSENT_WORDS) {
        Role::Consent
    } else if any(&FOREIGN_WORDS) || tag == "dialog" || get("role").ends_with("dialog") {
        Role::Foreign
    } else if CLUTTER_TAGS.has(tag)
        || CLUTTER_ROLES.has(get("role"))
        || CLUTTER_PROPERTIES.has(get("itemprop"))
    {
        Role::Clutter
    } else if names.iter().any(|words| is_story(words) && !words.iter().any(|word| CLUTTER_WORDS.has(word))) {
        Role::Story
    } else if any(&CLUTTER_WORDS) {
        Role::Clutter
    } else {
        Role::Plain
    }
}

/// The words of a name such as `post-shareBar_2`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for c in name.chars() {
        match words.last_mut() {
            _ if !c.is_ascii_alphabetic() => {}
            Some(word) if last.is_ascii_alphabetic() && !(last.is_lowercase() && c.is_uppercase()) => {
                word.push(c.to_ascii_lowercase());
            }
            _ => words.push(c.to_ascii_lowercase().into()),
        }
        last = c;
    }
    words
}

static APPARATUS: WordList = WordList::new(
    "reference references mw-ref reflist refbegin mw-references-wrap mw-editsection mw-cite-backlink mw-jump-link \
     navbox vertical-navbox navbar sidebar sistersitebox hatnote dablink ambox metadata noprint toc catlinks \
     printfooter siteSub contentSub mw-navigation mw-panel footer zim-footer authority-control Inline-Template \
     footnote footnotes footnote-ref footnote-reference headerlink kiwix kiwixtoolbar thumbcaption gallery",
);

/// Whether the element is part of a reference work's navigation or footnotes.
pub(super) fn is_apparatus(element: &Element) -> bool {
    let get = |name| attribute(element, name).unwrap_or_default();
    let tag = &*element.name.local;
    matches!(tag, "nav" | "footer" | "aside" | "figcaption")
        || matches!(get("role"), "navigation" | "search" | "doc-noteref" | "doc-endnotes")
        || (!matches!(tag, "html" | "body")
            && get("class").split_whitespace().chain([get("id")]).any(|name| APPARATUS.has(name)))
}

//! Domains that pass themselves off as a known one.

use std::sync::LazyLock;

use assize_record::{SourceKind, Tier};

use super::{page::Page, rules::among, table};

/// Suffixes that are sold to all comers, and that imitations of newspapers have used.
const CHEAP_SUFFIXES: &str = "co com.co com.de cc cm om pm pw ws cx su tk ml ga cf gq ltd llc xyz top site online \
    live life today fun cfd icu pics vip work club click link cam buzz shop store website space pro agency foo lol";
/// What imitations add to a name.
const PADDING: &str = "the il news breaking trending live latest daily today world online official report reports update \
    updates alert alerts channel edition info web site com us usa uk it 24 24h 247 365 notizie italia oggi ufficiale";
/// The shortest name of which a slip of one letter is unlikely to be another word.
const TYPO_LETTERS: usize = 7;

/// A known domain whose name is its owner's alone.
struct Brand {
    domain: &'static str,
    name: &'static str,
    shape: String,
    famous: bool,
}

static BRANDS: LazyLock<Vec<Brand>> = LazyLock::new(|| {
    let worth_imitating = |row: &&table::Row| {
        (row.tier < Tier::UNKNOWN || row.kind == SourceKind::Press)
            && psl::domain_str(row.key) == Some(row.key)
    };
    let brand = |row: &table::Row| {
        let name = first_label(row.key);
        Brand { domain: row.key, name, shape: shape(name), famous: row.famous }
    };
    table::rows().iter().filter(|row| !row.key.contains('/')).filter(worth_imitating).map(brand).collect()
});

fn first_label(domain: &str) -> &str {
    domain.split('.').next().unwrap_or_default()
}

/// A name as the eye takes it in, so that letters which look the same are the same.
fn shape(name: &str) -> String {
    let skeleton: String = unicode_security::skeleton(&assize_text::fold(name)).collect();
    let letters = skeleton.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.map(|c| if c == 'i' { 'l' } else { c }).collect::<String>().replace("vv", "w")
}

/// The known domain that an unlisted page's host imitates.
pub(super) fn imitated(page: &Page) -> Option<&'static str> {
    let (label, suffix) = page.owner().split_once('.')?;
    let (name, _) = idna::domain_to_unicode(label);
    let seen = shape(&name);
    let subdomains = page.host.strip_suffix(suffix)?;
    let dotted = format!(".{}", subdomains.replace('-', "."));
    let imitates = |brand: &&Brand| {
        let same_shape = || seen == brand.shape && (!name.is_ascii() || (brand.famous && name.len() > 3));
        match name == brand.name {
            true => brand.famous && among(CHEAP_SUFFIXES, suffix),
            false => {
                same_shape() || (brand.famous && (is_typo(&name, brand.name) || is_padded(&name, brand.name)))
            }
        }
    };
    // As in `reuters.com.example.net` and `reuters-com.example`.
    let contains = |brand: &&Brand| {
        let after = |(at, _): (usize, &str)| dotted[at + brand.domain.len()..].starts_with('.');
        dotted.match_indices(brand.domain).any(|found| dotted[..found.0].ends_with('.') && after(found))
    };
    BRANDS.iter().find(|brand| imitates(brand) || contains(brand)).map(|brand| brand.domain)
}

/// One letter added, dropped, changed or swapped. A new first or last letter mostly makes another word.
fn is_typo(name: &str, brand: &str) -> bool {
    let distinctive = brand.strip_suffix("news").or_else(|| brand.strip_suffix("times")).unwrap_or(brand);
    // `nbcnews` and `nbc4news`, or `nytimes` and `njtimes`, differ in the initials that tell them apart.
    let kept = if distinctive.len() <= 3 { distinctive.len() + 1 } else { 1 };
    brand.len() >= TYPO_LETTERS
        && name.get(..kept) == brand.get(..kept)
        && (name.len() != brand.len() || !name.starts_with(&brand[..brand.len() - 1]))
        && name.len().abs_diff(brand.len()) <= 1
        && strsim::osa_distance(name, brand) == 1
}

/// A known name with nothing around it but words such as `news` and `24`.
fn is_padded(name: &str, brand: &str) -> bool {
    name.split_once(brand).is_some_and(|(before, after)| is_padding(before, 2) && is_padding(after, 3))
}

fn is_padding(text: &str, words: usize) -> bool {
    let text = text.trim_start_matches('-');
    let rests = PADDING.split_whitespace().filter_map(|word| text.strip_prefix(word));
    text.is_empty() || (words > 0 && rests.into_iter().any(|rest| is_padding(rest, words - 1)))
}

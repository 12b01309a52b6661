//! The built-in rating: the table, and rules for what it leaves out.

use assize_record::{SourceKind, Tier};

use super::{Basis, Rating, lookalike, page::Page, table};

const GOVERNMENT: &str = "gov mil int gouv.fr gouv.qc.ca gob.es gob.mx gob.ar gob.cl gob.pe gob.ec gob.bo gub.uy \
    govt.nz gv.at go.jp go.kr go.ke go.id go.th go.tz go.ug go.cr nic.in gov.scot gov.wales jus.br leg.br mod.uk";
/// Countries that keep `gov.` under their suffix for the state. Elsewhere anyone might register it.
const GOV_COUNTRIES: &str = "ae ar au bd br cn co cy cz eg gh gr hk ie il in it lk lv mt my ng np ph pk pl pt ro rs \
    ru sa sg si tr tw ua uk vn za zw";
const ACADEMIC: &str = "edu ac.uk ac.at ac.be ac.il ac.in ac.jp ac.kr ac.nz ac.za ac.cn ac.th ac.id ac.ke edu.au \
    edu.ar edu.br edu.cn edu.hk edu.in edu.mx edu.my edu.pk edu.sg edu.tr edu.tw";
/// The names of subdomains and first folders in which a site lets others write.
const FORUMS: &str = "forum forums foro foros community communities comments commenti discussion discussions \
    boards answers petition petitions petizioni users utenti sponsored";
const BLOGS: &str = "blog blogs blogautore blogues weblog weblogs";
const PERSONAL: &str = "people personal homepage homepages home sites pages student students studenti alumni wiki \
    wordpress";
/// The words that open the name of a wiki's page for its users, drafts and discussions.
const WIKI_BACKSTAGE: &str =
    "user talk draft wikipedia special utente discussione discussioni bozza speciale";

pub(super) fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

pub(super) fn rate(page: &Page) -> Rating {
    let known =
        page.keys().find_map(|key| table::row(key).map(table::Row::rating).or_else(|| by_suffix(key)));
    match known {
        Some(rating) if rating.tier == Tier::UNKNOWN && rating.kind != SourceKind::Press => rating,
        Some(rating) => open_part(page, &rating).unwrap_or(rating),
        None => unknown(page),
    }
}

fn by_suffix(key: &str) -> Option<Rating> {
    if key.contains('/') {
        return None;
    }
    let (first, rest) = key.split_once('.').unwrap_or((key, ""));
    // Italy reserves these names under those of its regions and provinces, as the US does under its states'.
    let local = (among("comune provincia regione", first) && rest.ends_with(".it"))
        || (first == "state" && rest.ends_with(".us"));
    if among(GOVERNMENT, key)
        || (first == "gov" && among(GOV_COUNTRIES, rest))
        || (local
            && psl::suffix(key.as_bytes()).is_some_and(|s| s == rest && s.typ() == Some(psl::Type::Icann)))
    {
        return Some(Rating::new(Tier::OFFICIAL, SourceKind::Official, Basis::Government, Some(key)));
    }
    among(ACADEMIC, key)
        .then(|| Rating::new(Tier::PRESS, SourceKind::Reference, Basis::University, Some(key)))
}

/// The rating of a part of a rated site that its editors do not answer for.
fn open_part(page: &Page, site: &Rating) -> Option<Rating> {
    let entry = site.entry.as_deref().filter(|entry| !entry.contains('/'))?;
    let open = |key: &str| Rating::new(Tier::UNKNOWN, SourceKind::Social, Basis::OpenPlatform, Some(key));
    let (academic, official) =
        (site.kind == SourceKind::Reference && site.tier == Tier::PRESS, site.kind == SourceKind::Official);
    let subdomains =
        page.keys().filter(|key| !key.contains('/') && key.len() > entry.len().max(page.owner().len()));
    for key in subdomains {
        let label = key.split('.').next().unwrap_or_default();
        if among(FORUMS, label) || (among(BLOGS, label) && !official) || (academic && among(PERSONAL, label))
        {
            return Some(open(key));
        }
    }
    let is_open = |(depth, segment): (usize, &String)| match depth {
        0 => {
            segment.starts_with('~')
                || (among(FORUMS, segment) && !official)
                || (among(BLOGS, segment) && (academic || site.kind == SourceKind::Press))
        }
        1 if entry == "wikipedia.org" => segment
            .split_once(':')
            .is_some_and(|(space, _)| space.split('_').any(|w| among(WIKI_BACKSTAGE, w))),
        _ => false,
    };
    let depth = page.segments.iter().take(2).enumerate().position(is_open)?;
    Some(open(&format!("{}/{}", page.host, page.segments[..=depth].join("/"))))
}

fn unknown(page: &Page) -> Rating {
    if let Some(known) = lookalike::imitated(page) {
        let rating = Rating::new(Tier::UNKNOWN, SourceKind::Unknown, Basis::LookAlike, Some(page.owner()));
        return Rating { imitates: Some(known.to_owned()), ..rating };
    }
    // The private part of the public suffix list names the hosts that hand out subdomains.
    let hosted =
        psl::suffix(page.host.as_bytes()).is_some_and(|suffix| suffix.typ() == Some(psl::Type::Private));
    match hosted {
        true => {
            Rating::new(Tier::UNKNOWN, SourceKind::Unknown, Basis::OpenPlatform, psl::suffix_str(&page.host))
        }
        false => Rating::unlisted(),
    }
}

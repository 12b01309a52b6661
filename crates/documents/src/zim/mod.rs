//! Kiwix archives (ZIM): their articles as a stream, in memory that does not grow with their text.

mod cluster;

use std::{
    fmt::Display,
    path::Path,
    sync::{Arc, LazyLock},
};

use assize_record::{Error, Language, Result};
use assize_text::{one_line, pattern};
use jiff::civil::Date;
use regex::Regex;
use zim::{MimeType, Namespace, Target, Zim};

use self::cluster::Cluster;
use crate::{
    Text,
    binary::{self, Format},
    files, guard, html,
    parse::TIME_LIMIT,
    parse_date,
};

/// The two-letter code after each three-letter one that archives use.
const LANGUAGES: &str = "afr:af ara:ar aze:az bel:be ben:bn bos:bs bul:bg cat:ca ces:cs cym:cy dan:da deu:de \
    ell:el eng:en epo:eo est:et eus:eu fas:fa fin:fi fra:fr gle:ga glg:gl heb:he hin:hi hrv:hr hun:hu hye:hy \
    ind:id isl:is ita:it jpn:ja kat:ka kaz:kk kor:ko lat:la lav:lv lit:lt mkd:mk mlt:mt msa:ms nld:nl nno:nn \
    nob:nb nor:no pol:pl por:pt ron:ro rus:ru slk:sk slv:sl spa:es sqi:sq srp:sr swa:sw swe:sv tam:ta tel:te \
    tha:th tur:tr ukr:uk urd:ur uzb:uz vie:vi zho:zh";

/// Whether a file opens as a ZIM archive does, whatever its name.
pub fn is_archive(path: &Path) -> bool {
    path.is_file() && binary::identify(&files::opening(path)) == Some(Format::Zim)
}

/// An open archive.
pub struct Archive(Arc<Contents>);

struct Contents {
    zim: Zim,
    name: String,
    /// In the order in which they are stored.
    pages: Vec<Place>,
    publisher: Option<String>,
    language: Option<Language>,
    date: Option<Date>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    cluster: u32,
    within: u32,
    /// Its number in the archive's directory.
    entry: u32,
}

impl Archive {
    /// Reads the directory and the metadata. For a split archive, give its first part (`.zimaa`).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        std::fs::File::open(path).map_err(|error| files::unreadable(&name, &error))?;
        let contents = guard::caught(|| Contents::read(path, &name)).ok_or_else(|| guard::broke(&name))??;
        Ok(Self(Arc::new(contents)))
    }

    /// How many pages it holds. A few of them may prove to be no articles.
    pub fn len(&self) -> usize {
        self.0.pages.len()
    }

    /// Whether it holds no page.
    pub fn is_empty(&self) -> bool {
        self.0.pages.is_empty()
    }

    /// Each page that has text, with its path in the archive as its id. An archive that fails its checksum
    /// gives one error and no article.
    pub fn articles(&self) -> impl Iterator<Item = Result<Text>> + Send + use<> {
        let (contents, mut next) = (Arc::clone(&self.0), 0);
        let clusters = std::iter::from_fn(move || {
            let (start, pages) = (next, &contents.pages);
            let cluster = pages.get(start)?.cluster;
            if start == 0 && contents.zim.verify_checksum().is_err() {
                next = pages.len();
                return Some(vec![Err(damaged(&contents.name, "its checksum does not match"))]);
            }
            next += pages[start..].partition_point(|page| page.cluster == cluster);
            let (shared, end) = (Arc::clone(&contents), next);
            let read = guard::run(&contents.name, TIME_LIMIT, move || {
                let cluster = Cluster::read(&shared.zim, cluster, &shared.name)?;
                let pages = shared.pages[start..end].iter();
                Ok(pages.filter_map(|page| shared.article(&cluster, *page).transpose()).collect())
            });
            Some(read.unwrap_or_else(|error| vec![Err(error)]))
        });
        clusters.flatten()
    }
}

impl Contents {
    fn read(path: &Path, name: &str) -> Result<Self> {
        let failed = |error: zim::Error| damaged(name, error);
        let zim = Zim::new(path).map_err(failed)?;
        let mut pages = Vec::new();
        for namespace in [Namespace::Articles, Namespace::UserContent] {
            for entry in zim.namespace_range(namespace).map_err(failed)? {
                let found = zim.get_by_url_index(entry).map_err(failed)?;
                if let (MimeType::Type(kind), Some(Target::Cluster(cluster, within))) =
                    (found.mime_type, found.target)
                    && (kind.starts_with("text/html") || kind.starts_with("application/xhtml"))
                {
                    pages.push(Place { cluster, within, entry });
                }
            }
        }
        pages.sort_unstable();
        // An alias is a second path to the same bytes.
        pages.dedup_by_key(|page| (page.cluster, page.within));

        let mut last: Option<(u32, Cluster<'_>)> = None;
        let mut metadata = |key: &str| {
            let Target::Cluster(number, within) = zim.get_by_path(Namespace::Metadata, key).ok()??.target?
            else {
                return None;
            };
            if last.as_ref().is_none_or(|(held, _)| *held != number) {
                last = Some((number, Cluster::read(&zim, number, name).ok()?));
            }
            let value = one_line(&String::from_utf8_lossy(last.as_ref()?.1.entry(within)?));
            (!value.is_empty()).then_some(value)
        };
        // An archive's "publisher" only packed it; its "creator" published the articles.
        let publisher = metadata("Creator").or_else(|| metadata("Publisher"));
        let language = metadata("Language").and_then(|code| language(&code));
        let date = metadata("Date").and_then(|date| parse_date(&date));
        Ok(Self { zim, name: name.to_owned(), pages, publisher, language, date })
    }

    fn article(&self, cluster: &Cluster<'_>, page: Place) -> Result<Option<Text>> {
        let entry = self.zim.get_by_url_index(page.entry).map_err(|error| damaged(&self.name, error))?;
        let bytes = cluster.entry(page.within).ok_or_else(|| damaged(&self.name, "an article is missing"))?;
        let markup = String::from_utf8_lossy(bytes);
        if !is_article(&markup) {
            return Ok(None);
        }
        let text = guard::caught(|| html::reference(&markup))
            .ok_or_else(|| guard::broke(&format!("The article {} of {}", one_line(&entry.url), self.name)))?;
        let listed = Some(one_line(&entry.title)).filter(|title| !title.is_empty());
        Ok((!text.text.trim().is_empty()).then(|| Text {
            title: listed.or(text.title).or_else(|| Some(entry.url.replace('_', " "))),
            id: Some(entry.url),
            publisher: self.publisher.clone().or(text.publisher),
            language: self.language.or(text.language),
            date: self.date.or(text.date),
            ..text
        }))
    }
}

/// Archives also label as HTML some scripts, and small pages that only forward to another.
fn is_article(markup: &str) -> bool {
    static FORWARDS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)http-equiv=["']?refresh"#));
    markup.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('<')
        && !(markup.len() < 2048 && FORWARDS.is_match(markup))
}

/// An archive in several languages has none of its own.
fn language(code: &str) -> Option<Language> {
    let short = LANGUAGES.split(' ').find_map(|pair| pair.strip_prefix(code)?.strip_prefix(':'));
    short.unwrap_or(code).parse().ok()
}

fn damaged(name: &str, cause: impl Display) -> Error {
    Error::validation(format!(
        "{name} is not a whole ZIM archive: it is cut short or damaged ({cause}). Download it again."
    ))
}

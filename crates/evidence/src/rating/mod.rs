//! How far an address can be trusted: the user's word first, then imported lists, then a table and rules.

mod entry;
mod imports;
mod list;
mod lookalike;
mod page;
mod rules;
mod table;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use assize_record::{Caution, Language, Result, Source, SourceKind, Tier, named_enum};
use serde::{Deserialize, Serialize};

pub use self::imports::Imported;
use self::{
    entry::{Entry, Override},
    imports::List,
    page::{Key, Page},
};

named_enum! {
    /// Why an address has its rating.
    Basis {
        /// The user's configuration.
        Override = "override",
        /// A list that the user imported.
        Import = "import",
        /// The built-in table, which is model-labelled.
        Table = "table",
        /// A suffix that only public bodies can register.
        Government = "government",
        /// A suffix that only universities and schools can register.
        University = "university",
        /// A host, or a part of a site, where anyone can publish.
        OpenPlatform = "open_platform",
        /// It imitates a known domain.
        LookAlike = "look_alike",
        /// Nothing is known of it.
        Unlisted = "unlisted",
    }
}

/// What an address tells of its page.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Rating {
    /// The site's name, without `www.`.
    pub site: Option<String>,
    /// How far it can be trusted.
    pub tier: Tier,
    /// What sort of publisher it has.
    pub kind: SourceKind,
    /// The publisher's known slant. One from the built-in table ends in `(model-labelled)`.
    pub slant: Option<String>,
    /// The known domain that it looks like.
    pub imitates: Option<String>,
    /// Whether it is a server of papers that no peer has reviewed.
    pub preprint: bool,
    /// What decided it.
    pub basis: Basis,
    /// The domain, suffix or path that decided it.
    pub entry: Option<String>,
    /// The imported file that decided it.
    pub list: Option<String>,
}

impl Rating {
    fn new(tier: Tier, kind: SourceKind, basis: Basis, entry: Option<&str>) -> Self {
        let entry = entry.map(str::to_owned);
        Self {
            site: None,
            tier,
            kind,
            slant: None,
            imitates: None,
            preprint: false,
            basis,
            entry,
            list: None,
        }
    }

    fn unlisted() -> Self {
        Self::new(Tier::UNKNOWN, SourceKind::Unknown, Basis::Unlisted, None)
    }

    /// What a reader should be told of a page so rated.
    pub fn cautions(&self) -> impl Iterator<Item = Caution> + use<> {
        let look_alike = self.imitates.is_some().then_some(Caution::LookAlike);
        look_alike.into_iter().chain(self.preprint.then_some(Caution::Preprint))
    }

    /// Marks a source with this rating. A publisher's name that it already has is kept, unless the
    /// site is an imitation, whose name for itself is part of the disguise.
    pub fn apply(&self, source: &mut Source) {
        (source.tier, source.kind, source.slant) = (self.tier, self.kind, self.slant.clone());
        let named = source.publisher.take().filter(|_| self.imitates.is_none());
        source.publisher = named.or_else(|| self.site.clone());
        for caution in self.cautions() {
            if !source.cautions.contains(&caution) {
                source.cautions.push(caution);
            }
        }
    }
}

/// The user's ratings and imported lists, over the built-in ones. Each entry covers its subdomains.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "BTreeMap<Key, Override>")]
pub struct Ratings {
    own: BTreeMap<String, Entry>,
    imported: Arc<[List]>,
}

impl From<BTreeMap<Key, Override>> for Ratings {
    fn from(own: BTreeMap<Key, Override>) -> Self {
        Self { own: own.into_iter().map(|(key, entry)| (key.0, entry.0)).collect(), ..Self::default() }
    }
}

impl FromIterator<(String, Tier)> for Ratings {
    fn from_iter<I: IntoIterator<Item = (String, Tier)>>(tiers: I) -> Self {
        let entry = |(domain, tier): (String, Tier)| Some((Key::try_from(domain).ok()?.0, Entry::from(tier)));
        Self { own: tiers.into_iter().filter_map(entry).collect(), ..Self::default() }
    }
}

impl Ratings {
    /// The rating of the page at an address, through wrappers and archives.
    pub fn rate(&self, address: Option<&str>) -> Rating {
        let Some(page) = address.and_then(Page::at) else { return Rating::unlisted() };
        let mut rating = rules::rate(&page);
        for list in self.imported.iter() {
            // A list's row for a suffix such as `co.uk` says nothing of those who register under it.
            let listed = page.owned_keys().find_map(|key| list.entries.get_key_value(key));
            if listed.is_some_and(|(key, entry)| entry.amend(&mut rating, key, Basis::Import)) {
                rating.list = Some(list.name());
            }
        }
        let own = page.keys().find_map(|key| self.own.get_key_value(key));
        if own.is_some_and(|(key, entry)| entry.amend(&mut rating, key, Basis::Override)) {
            rating.list = None;
        }
        Rating { site: Some(page.host), ..rating }
    }

    /// Domains of one kind to which a web search can be limited: the user's own, then the table's in this
    /// language, in English and in others, each with the best known first, and then the imported ones.
    /// Those that have been rated down are left out.
    pub fn domains(&self, kind: SourceKind, language: Language) -> Vec<&str> {
        fn of_kind(entries: &BTreeMap<String, Entry>, kind: SourceKind) -> impl Iterator<Item = &str> {
            entries.iter().filter(move |(_, entry)| entry.kind == Some(kind)).map(|(key, _)| key.as_str())
        }
        let mut listed: Vec<_> = table::rows().iter().filter(|row| row.kind == kind).collect();
        listed.sort_by_key(|row| (row.language != Some(language), row.language != Some(Language::EN)));
        let mut seen = std::collections::HashSet::new();
        let holds = |domain: &&str| {
            let rating = self.rate(Some(domain));
            rating.kind == kind && rating.tier <= entry::usual_tier(kind)
        };
        of_kind(&self.own, kind)
            .chain(listed.into_iter().map(|row| -> &str { row.key }))
            .chain(self.imported.iter().flat_map(|list| of_kind(&list.entries, kind)))
            .filter(|domain| domain.contains('.') && !domain.contains('/') && seen.insert(*domain))
            .filter(holds)
            .collect()
    }

    /// The file of imported lists in a data folder.
    pub const FILE: &str = imports::FILE;

    /// Takes in the lists that were imported into a data folder.
    pub fn load_imports(&mut self, data_dir: &Path) -> Result<()> {
        self.imported = imports::load(data_dir)?.into();
        Ok(())
    }

    /// Keeps a file of ratings in a data folder, in place of an earlier import of that file.
    /// `kind` is for rows that name none.
    pub fn import(data_dir: &Path, file: &Path, kind: Option<SourceKind>) -> Result<Imported> {
        imports::add(data_dir, file, kind)
    }

    /// Forgets every imported list, and says whether there was any.
    pub fn clear_imports(data_dir: &Path) -> Result<bool> {
        imports::clear(data_dir)
    }
}

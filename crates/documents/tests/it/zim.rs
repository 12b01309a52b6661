use std::fs;

use assize_documents::{Text, parse, read_file, zim};
use assize_record::{Language, Result};

const ARCHIVE: &[u8] = include_bytes!("../fixtures/harbour.zim");

#[test]
fn an_archive_gives_its_articles_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = ARCHIVE.split_at(ARCHIVE.len() / 2);
    for (name, bytes) in [("whole", ARCHIVE), ("split.zimaa", first), ("split.zimab", second)] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert!(!zim::is_archive(&folder.path().join("split.zimab")));
    for path in ["whole", "split.zimaa"].map(|name| folder.path().join(name)) {
        assert!(zim::is_archive(&path));
        let archive = zim::Archive::open(&path).unwrap();
        let mut articles: Vec<Text> = archive.articles().collect::<Result<_>>().unwrap();
        articles.sort_by(|a, b| a.id.cmp(&b.id));
        let [lighthouse, harbour] = &articles[..] else { panic!("{articles:?}") };
        assert_eq!(harbour.text, "Il porto aprì nel 1932.");
        assert_eq!(lighthouse.text, "Il faro è alto 30 metri.\n\nFu acceso nel 1901.");
        assert_eq!(
            (lighthouse.id.as_deref(), lighthouse.title.as_deref()),
            (Some("Faro.html"), Some("Il faro"))
        );
        assert_eq!(
            (harbour.language, harbour.publisher.as_deref()),
            (Some(Language::IT), Some("Capitaneria"))
        );
        assert_eq!(harbour.date, Some(jiff::civil::date(2026, 12, 25)));
    }
}

#[test]
fn a_truncated_or_damaged_archive_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in crate::damaged(ARCHIVE, 100) {
        fs::write(&file, bytes).unwrap();
        let read =
            zim::Archive::open(&file).and_then(|archive| archive.articles().collect::<Result<Vec<_>>>());
        assert!(read.unwrap_err().message.contains("cut short or damaged"));
    }
}

#[test]
fn an_archive_of_any_size_is_sent_to_the_library() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, ARCHIVE).unwrap();
    for error in [parse(ARCHIVE, "a.txt").unwrap_err(), read_file(file.path(), 100).unwrap_err()] {
        assert!(error.message.contains("`assize library add`"), "{error}");
    }
}

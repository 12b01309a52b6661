use std::fs;

use assize_documents::{files_under, read_all, read_file};
use assize_record::ErrorCode;

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    assert_eq!(read_file(&path, 9).unwrap_err().code, ErrorCode::NotFound);
    fs::write(&path, "12345").unwrap();
    assert_eq!(read_file(&path, 5).unwrap(), b"12345");
    assert_eq!(read_file(&path, 4).unwrap_err().code, ErrorCode::TooLarge);
    assert!(read_file(folder.path(), 9).unwrap_err().message.contains("is a folder"));
    assert_eq!(read_all(std::io::repeat(b'a'), "Input", 99).unwrap_err().code, ErrorCode::TooLarge);
}

#[test]
fn a_folder_gives_its_readable_files_once_and_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    assert!(files_under(folder.path()).unwrap_err().message.contains("no file that can be read"));
    fs::create_dir_all(at("sub")).unwrap();
    fs::create_dir_all(at(".git")).unwrap();
    for name in ["b.MD", "a.txt", "sub/c.jsonl", ".hidden.txt", ".git/d.txt", "photo.bin"] {
        fs::write(at(name), "text").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), at("sub/loop")).unwrap();
    assert_eq!(files_under(folder.path()).unwrap(), [at("a.txt"), at("b.MD"), at("sub/c.jsonl")]);
    assert_eq!(files_under(&at("photo.bin")).unwrap(), [at("photo.bin")]);
}

#[test]
fn a_folder_gives_every_kind_but_not_the_parts_of_a_saved_page() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("story_files")).unwrap();
    let wanted = [
        ("checks.csv", "claimReviewed,rating,url\nThe pier is new.,False,https://example.org/a\n"),
        ("download", "%PDF-1.7"),
        ("news.xml", "<rss version=\"2.0\"><channel/></rss>"),
        ("photo.JPG", ""),
        ("story.html", ""),
        ("talk.vtt", ""),
        ("wiki.zim", ""),
    ];
    let others = [("prices.csv", "year,price\n2020,4\n"), ("Makefile", "all:"), ("story_files/logo.png", "")];
    for (name, content) in wanted.iter().chain(&others) {
        fs::write(at(name), content).unwrap();
    }
    assert_eq!(files_under(folder.path()).unwrap(), wanted.map(|(name, _)| at(name)));
}

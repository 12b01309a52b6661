//! The real kiwix-serve on loopback, with archives that the real zimwriterfs makes.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Duration,
};

use assize_evidence::{Query, Settings, Sources};
use assize_record::{Channel, Tier};
use tokio::net::TcpStream;

use super::failures;
use crate::support::{client, closed_port, english};

const PAGES: [(&str, &str); 2] = [
    ("Harlow Bridge", "The Harlow Bridge crosses the river Tane. It opened in 1932."),
    ("Tane Lighthouse", "The Tane Lighthouse burned paraffin until 1961."),
];

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn are_installed() -> bool {
    let runs = |program| Command::new(program).arg("--version").output().is_ok();
    let (found, how) = (runs("kiwix-serve") && runs("zimwriterfs"), "install kiwix-tools and zim-tools");
    if !found {
        assert!(std::env::var_os("ASSIZE_TEST_NO_SKIP").is_none(), "{how}");
        // The test runner would swallow `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped a search of the real kiwix-serve: {how}");
    }
    found
}

fn archive(root: &Path, name: &str, options: &[&str]) -> PathBuf {
    let (pages, zim) = (root.join(name), root.join(format!("{name}.zim")));
    fs::create_dir(&pages).unwrap();
    for (title, text) in PAGES {
        let html = format!("<html><head><title>{title}</title></head><body><p>{text}</p></body></html>");
        fs::write(pages.join(title.replace(' ', "_") + ".html"), html).unwrap();
    }
    fs::write(pages.join("icon.png"), b"\x89PNG\r\n\x1a\n").unwrap();
    let about = "-w Harlow_Bridge.html -I icon.png -l eng -t Tane -d Places -c Assize -p Assize -J 1 -n tane";
    let made = Command::new("zimwriterfs")
        .args(about.split(' '))
        .args(options)
        .args([&pages, &zim])
        .output()
        .unwrap();
    assert!(made.status.success(), "{made:?}");
    zim
}

async fn serve(zim: &Path) -> (Running, Sources) {
    let (socket, origin) = closed_port();
    let address = socket.local_addr().unwrap();
    drop(socket);
    let mut command = Command::new("kiwix-serve");
    command.args(["-i", "127.0.0.1", "-r", "/books", "-p", &address.port().to_string()]).arg(zim);
    let mut server = Running(command.stdout(Stdio::null()).spawn().unwrap());
    while TcpStream::connect(address).await.is_err() {
        assert_eq!(server.0.try_wait().unwrap(), None, "kiwix-serve ended");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let mut settings = Settings { library_tier: Tier::PRESS, ..Settings::default() };
    settings.kiwix.url = Some(format!("{origin}/books"));
    (server, Sources::open(&settings, None, client()))
}

#[tokio::test]
async fn articles_are_found_by_their_words_or_without_an_index_by_title() {
    if !are_installed() {
        return;
    }
    let root = tempfile::tempdir().unwrap();
    let named =
        Query { entities: vec!["Harlow Bridge".into()], ..english("The Harlow Bridge opened in 1975") };
    for (name, options, query, (title, text), tier) in [
        ("wikipedia_en_tane", &[][..], english("paraffin was burned"), PAGES[1], Tier::REFERENCE),
        ("guide", &["--withoutFTIndex"][..], named, PAGES[0], Tier::PRESS),
    ] {
        let (_server, sources) = serve(&archive(root.path(), name, options)).await;
        let found = sources.search(&query).await.unwrap();
        let [document] = &*found.documents else { panic!("{found:?}") };
        let source = &document.source;
        assert_eq!(
            (&*source.title, &*document.text, source.tier, source.channel),
            (title, text, tier, Channel::Kiwix)
        );

        let nothing = sources.search(&english("Quokkas juggle")).await.unwrap();
        assert!(nothing.documents.is_empty() && failures(&nothing).is_empty(), "{nothing:?}");
    }
}

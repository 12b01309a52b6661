//! Fetching models into the cache, from a hub on loopback.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use assize_infer::{Download, Models, Settings};
use assize_record::{ErrorCode, Language};
use tempfile::TempDir;

use crate::{
    Events,
    hub::{COMMIT, Fault, Hub, WEIGHTS, digest},
    offline, strings,
    tiny::{self, Files},
};

const MODEL: &str = "acme/tiny";

struct Scene {
    hub: Hub,
    cache: TempDir,
    files: Files,
}

impl Scene {
    async fn new() -> Self {
        let files = tiny::files(tiny::RERANKER);
        Self { hub: Hub::start(files.clone()).await, cache: TempDir::new().unwrap(), files }
    }

    fn settings(&self) -> Settings {
        let (cache_dir, hub_url) = (Some(self.cache.path().to_owned()), Some(self.hub.url.clone()));
        Settings { cache_dir, hub_url, reranker: MODEL.into(), ..Settings::default() }
    }

    /// As in a new process.
    fn models(&self) -> (Models, Events) {
        offline(self.settings())
    }

    async fn fetch(&self) -> assize_record::Result<()> {
        self.models().0.fetch(MODEL).await
    }

    async fn rank(&self) -> Vec<f32> {
        self.models().0.rank(MODEL, "cats", strings(&["cats purr"])).await.unwrap()
    }

    fn path(&self, under: &str) -> PathBuf {
        self.cache.path().join("models--acme--tiny").join(under)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path(&format!("snapshots/{COMMIT}/{name}"))
    }

    fn blob(&self, name: &str) -> PathBuf {
        self.path(&format!("blobs/{}", digest(name, &self.files[name])))
    }

    fn bytes(&self) -> u64 {
        self.files.values().map(|file| file.len() as u64).sum()
    }

    fn leave_partial(&self, bytes: &[u8]) {
        fs::create_dir_all(self.path("blobs")).unwrap();
        fs::write(self.blob(WEIGHTS).with_extension("incomplete"), bytes).unwrap();
    }

    /// Rewrites a cached file, and moves its time on by `later`.
    fn damage(&self, name: &str, later: Duration, change: impl FnOnce(&mut Vec<u8>)) {
        let time: SystemTime = fs::metadata(self.file(name)).unwrap().modified().unwrap();
        let mut bytes = self.files[name].clone();
        change(&mut bytes);
        fs::write(self.file(name), bytes).unwrap();
        fs::File::options().write(true).open(self.file(name)).unwrap().set_modified(time + later).unwrap();
    }

    fn assert_whole(&self) {
        for (name, bytes) in &self.files {
            assert!(fs::read(self.file(name)).unwrap() == *bytes, "{name} differs");
        }
        assert!(!self.blob(WEIGHTS).with_extension("incomplete").exists());
    }
}

#[tokio::test]
async fn a_model_is_announced_then_fetched_once() {
    let scene = Scene::new().await;
    let (models, events) = scene.models();
    assert!(!models.list()[0].present);
    models.fetch(MODEL).await.unwrap();

    let (model, bytes) = (|| MODEL.to_owned(), scene.bytes());
    let expected = [
        Download::Started { model: model(), bytes, already: 0 },
        Download::Advanced { model: model(), done: bytes },
        Download::Finished { model: model() },
    ];
    assert_eq!(*events.lock().unwrap(), expected);
    scene.assert_whole();
    assert_eq!(fs::read_to_string(scene.path("refs/main")).unwrap(), COMMIT);
    #[cfg(unix)]
    assert_eq!(scene.file(WEIGHTS).canonicalize().unwrap(), scene.blob(WEIGHTS).canonicalize().unwrap());
    let status = &models.list()[0];
    assert_eq!((status.present, status.bytes, status.revision.as_deref()), (true, Some(bytes), Some(COMMIT)));

    scene.hub.requests();
    scene.fetch().await.unwrap();
    assert_eq!(scene.rank().await.len(), 1);
    assert!(scene.hub.requests().is_empty());
}

#[tokio::test]
async fn a_cut_download_is_resumed() {
    let scene = Scene::new().await;
    scene.hub.fail(&[Fault::Cut(1000); 5]);
    scene.fetch().await.unwrap();
    assert_eq!(scene.hub.offsets(), [0, 1000, 2000, 3000, 4000, 5000]);
    scene.assert_whole();
}

#[tokio::test]
async fn a_download_that_gave_up_is_resumed_by_the_next_run() {
    let scene = Scene::new().await;
    scene.hub.fail(&[Fault::Cut(1000), Fault::Cut(0), Fault::Cut(0), Fault::Cut(0)]);
    let error = scene.fetch().await.unwrap_err();
    assert!(error.code == ErrorCode::Model && error.message.contains("broke off"), "{error}");
    assert!(!scene.file(WEIGHTS).exists());

    scene.hub.requests();
    let (models, events) = scene.models();
    models.fetch(MODEL).await.unwrap();
    assert_eq!(scene.hub.offsets(), [1000]);
    let (bytes, missing) = (scene.bytes(), scene.files[WEIGHTS].len() as u64 - 1000);
    let started = Download::Started { model: MODEL.into(), bytes, already: bytes - missing };
    assert_eq!(events.lock().unwrap()[0], started);
    scene.assert_whole();
}

#[tokio::test]
async fn a_range_that_is_ignored_or_refused_starts_again() {
    for (fault, offsets) in [(Fault::IgnoreRange, &[500][..]), (Fault::Status(416), &[500, 0])] {
        let scene = Scene::new().await;
        scene.leave_partial(&scene.files[WEIGHTS][..500]);
        scene.hub.fail(&[fault]);
        scene.fetch().await.unwrap();
        assert_eq!(scene.hub.offsets(), offsets);
        scene.assert_whole();
    }
}

#[tokio::test]
async fn bad_leftovers_are_thrown_away() {
    for (length, offsets) in [(500, &[500, 0][..]), (1 << 20, &[0])] {
        let scene = Scene::new().await;
        scene.leave_partial(&vec![9; length]);
        scene.fetch().await.unwrap();
        assert_eq!(scene.hub.offsets(), offsets);
        scene.assert_whole();
    }
}

#[tokio::test]
async fn a_wrong_size_or_checksum_never_enters_the_cache() {
    for fault in [Fault::Garble, Fault::Lengthen] {
        let scene = Scene::new().await;
        scene.hub.fail(&[fault; 3]);
        let error = scene.fetch().await.unwrap_err();
        assert!(error.message.contains("wrong size or checksum"), "{error}");
        assert!(!scene.blob(WEIGHTS).exists() && !scene.file(WEIGHTS).exists());
        scene.fetch().await.unwrap();
        scene.assert_whole();
    }
}

#[tokio::test]
async fn damage_found_in_the_cache_is_repaired_at_load() {
    let scene = Scene::new().await;
    let sound = scene.rank().await;
    type Change = fn(&mut Vec<u8>);
    let damages: [(&str, u64, Change); 5] = [
        (WEIGHTS, 1, |bytes| bytes.truncate(5000)),
        (WEIGHTS, 1, |bytes| *bytes.last_mut().unwrap() ^= 1),
        (WEIGHTS, 0, |bytes| bytes[..64].fill(0)),
        ("tokenizer.json", 1, Vec::clear),
        ("config.json", 0, |bytes| bytes.reverse()),
    ];
    for (name, seconds, change) in damages {
        scene.damage(name, Duration::from_secs(seconds), change);
        assert_eq!(scene.rank().await, sound);
        scene.assert_whole();
    }
}

#[tokio::test]
async fn a_cache_of_plain_files_is_used_and_repaired() {
    let scene = Scene::new().await;
    tiny::write(&scene.file(""), &scene.files);
    fs::create_dir_all(scene.path("refs")).unwrap();
    fs::write(scene.path("refs/main"), COMMIT).unwrap();
    let sound = scene.rank().await;
    assert!(scene.hub.requests().is_empty());

    scene.damage(WEIGHTS, Duration::ZERO, |bytes| bytes.truncate(5000));
    assert_eq!(scene.rank().await, sound);
    scene.assert_whole();
}

#[tokio::test(flavor = "multi_thread")]
async fn fetching_at_once_downloads_once() {
    // A file lock belongs to an open file, so these contend exactly as processes do.
    let scene = Scene::new().await;
    futures::future::try_join_all((0..4).map(|_| scene.fetch())).await.unwrap();
    assert_eq!(scene.hub.offsets(), [0]);
    scene.assert_whole();
}

#[tokio::test]
async fn the_token_goes_to_the_hub_alone() {
    let scene = Scene::new().await;
    let settings = Settings { hub_token: Some("hf_test".into()), ..scene.settings() };
    assert!(!format!("{settings:?}").contains("hf_test"));
    offline(settings).0.fetch(MODEL).await.unwrap();
    for seen in scene.hub.requests() {
        let expected = (!seen.path.starts_with("/storage/")).then_some("Bearer hf_test");
        assert_eq!(seen.authorization.as_deref(), expected, "{seen:?}");
    }
}

#[tokio::test]
async fn a_renamed_model_is_followed_and_a_tag_remembered() {
    let scene = Scene::new().await;
    scene.models().0.fetch("renamed/tiny@v2").await.unwrap();
    assert_eq!(scene.hub.requests()[0].path, "/renamed/tiny/resolve/v2/config.json");
    assert_eq!(fs::read_to_string(scene.cache.path().join("models--renamed--tiny/refs/v2")).unwrap(), COMMIT);
}

#[tokio::test]
async fn a_default_model_is_held_to_its_pin() {
    let scene = Scene::new().await;
    let error = scene.models().0.fetch(&Settings::default().reranker).await.unwrap_err();
    assert!(error.message.contains("config.json keeps arriving with the wrong size"), "{error}");
    let pinned = "/resolve/233902d25c440f23af6f7d6e94d2946bac0bee0a/";
    assert!(scene.hub.requests().iter().all(|seen| seen.path.contains(pinned)));
}

#[tokio::test]
async fn a_refusal_or_a_missing_file_names_the_way_out() {
    let mut scene = Scene::new().await;
    scene.hub.fail(&[Fault::Status(401)]);
    assert!(scene.fetch().await.unwrap_err().message.contains("HF_TOKEN"));
    scene.hub = Hub::start(Files::new()).await;
    let error = scene.fetch().await.unwrap_err();
    assert!(error.message.contains("the hub has no config.json"), "{error}");
}

#[tokio::test]
async fn offline_a_missing_model_names_its_size_and_the_ways_out() {
    let cache = TempDir::new().unwrap();
    let (models, events) = offline(Settings { cache_dir: Some(cache.path().into()), ..Settings::default() });
    let model = models.reranker(Language::EN);
    let error = models.rank(model, "cats", strings(&["cats purr"])).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::Model);
    for part in [model, "92 MB", "offline", "assize models fetch", "folder"] {
        assert!(error.message.contains(part), "{part:?} is not in: {error}");
    }
    assert!(events.lock().unwrap().is_empty());
}

//! A disk that really fills: a small file system that only the test sees, which needs no privileges.

use std::{path::PathBuf, process::Command};

use serde_json::json;

use super::skip;
use crate::{
    harness::Home,
    samples::{BRIDGE, STEEL, items},
    serving::{
        site::{Site, bare, pausing, until},
        stakes::sql,
        stored,
    },
};

const INSIDE: &str = "ASSIZE_TEST_IN_NAMESPACE";

/// A home's data folder.
struct Disk(PathBuf);

impl Disk {
    /// Outside a namespace of its own, it runs the whole test again inside one, and gives `None`.
    fn of(home: &Home) -> Option<Self> {
        let folder = home.root().join("data");
        std::fs::create_dir(&folder).unwrap();
        let mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder.to_str().unwrap()];
        if std::env::var_os(INSIDE).is_some() {
            assert!(Command::new(mount[0]).args(&mount[1..]).status().unwrap().success());
            return Some(Self(folder));
        }
        let unshared = |args: &[&str]| {
            Command::new("unshare").args(["--map-root-user", "--mount"]).args(args).env(INSIDE, "1").output()
        };
        if !unshared(&mount).is_ok_and(|output| output.status.success()) {
            skip("`unshare --map-root-user --mount` cannot mount a tmpfs here, so no disk can be filled");
            return None;
        }
        let (binary, test) = (std::env::current_exe().unwrap(), std::thread::current());
        let output = unshared(&[binary.to_str().unwrap(), "--exact", test.name().unwrap()]).unwrap();
        let told = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && told.contains("1 passed"), "{told}");
        None
    }

    fn fill(&self, leaving: usize) {
        std::fs::write(self.0.join("spare"), vec![1; leaving]).unwrap();
        let error = std::fs::write(self.0.join("ballast"), vec![1; 9 << 20]).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::StorageFull);
        std::fs::remove_file(self.0.join("spare")).unwrap();
    }

    fn free(&self) {
        std::fs::remove_file(self.0.join("ballast")).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        Command::new("umount").arg("--lazy").arg(&self.0).status().ok();
    }
}

#[test]
fn a_server_says_so_keeps_what_it_acknowledged_and_goes_on_when_there_is_room() {
    let home = Home::new();
    let Some(disk) = Disk::of(&home) else { return };
    let mut site = Site::start(home, "[server]\ncases_per_minute = 100000\n[cases]\nqueue = 5000");
    let (operator, ada) = (site.operator(), site.member("Ada"));
    let paused = site.visitor.start(pausing(STEEL));
    site.visitor.events(&paused).through("paused");

    disk.fill(200_000);
    let mut accepted = Vec::new();
    let mut refusal = || loop {
        let reply = operator.post("cases", bare(STEEL));
        if reply.status != 201 {
            break reply.fails(500, "STORAGE_ERROR");
        }
        accepted.push(format!("cases/{}", reply.json()["id"].as_str().unwrap()));
    };
    // Until a case that was accepted has found no room either.
    until(|| {
        assert!(refusal().contains("disk is full"));
        site.home
            .read("serve.log")
            .lines()
            .any(|line| line.contains("is full") && line.contains("case="))
            .then_some(())
    });
    assert_eq!(ada.get("me").is(200).json()["person"]["name"], "Ada");

    disk.free();
    site.visitor
        .post(&format!("{paused}/prediction"), json!({"verdict": "fake", "confidence": "low"}))
        .is(200);
    accepted.extend([paused, operator.start(bare(STEEL))]);
    let heard = |site: &Site| {
        let events = |case: &String| {
            site.operator().when(case, "finished");
            stored(site.operator().events(case))
        };
        accepted.iter().map(events).collect::<Vec<_>>()
    };
    let before = heard(&site);
    // A session that is due to be renewed can still read.
    until(|| sql(&site, "UPDATE sign_ins SET used_at = 0; PRAGMA wal_checkpoint(TRUNCATE)").ok());
    disk.fill(0);
    ada.get("me").is(200);
    site.process.kill().unwrap();
    disk.free();
    site.crash();
    assert_eq!(heard(&site), before);
    site.visitor.sign_in("Ada");
}

#[test]
fn a_command_says_so_and_leaves_things_as_they_were() {
    let (home, roomy) = (Home::new(), Home::new());
    let Some(disk) = Disk::of(&home) else { return };
    home.write("bridge.md", BRIDGE);
    let long = home.write("long.md", BRIDGE.repeat(2000));
    home.json(&["library", "add", "bridge.md"]);
    roomy.json(&["library", "add", long.to_str().unwrap()]);
    roomy.json(&["admin", "backup", "copy"]);
    let full = |home: &Home, args: &[&str]| {
        let told = home.run(args).exits(1).stderr;
        assert!(told.contains("is full; free some space"), "{args:?}: {told}");
    };
    let (copy, elsewhere) = (roomy.path("copy"), disk.0.join("elsewhere"));
    let restore = ["admin", "restore", copy.to_str().unwrap(), "--data-dir", elsewhere.to_str().unwrap()];
    for leaving in [0, 100_000] {
        disk.fill(leaving);
        full(&home, &["library", "add", "long.md"]);
        full(&home, &restore);
        disk.free();
        assert_eq!(items(&home.json(&["library", "list"])).len(), 1);
    }
    disk.fill(0);
    full(&roomy, &["admin", "backup", disk.0.join("copy").to_str().unwrap()]);
    assert!(!disk.0.join("copy").exists());
    disk.free();
    home.json(&restore);
    assert_eq!(home.json(&["library", "add", "long.md"])["added"], 1);
}

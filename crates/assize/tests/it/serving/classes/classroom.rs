//! `assize serve --classroom`.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::json;

use super::{Class, text};
use crate::{
    harness::Home,
    serving::site::{Client, Site, bare},
};

const PUBLIC: &str = "http://classroom.test:8080";

/// Starts a classroom, and gives what it printed up to the teacher's link.
fn classroom(home: Home, more: &[&str]) -> (Site, String) {
    let args = [&["serve", "--classroom", "--listen", "127.0.0.1:0", "--public-url", PUBLIC], more].concat();
    let mut process = home.assize(&args).command().stderr(Stdio::null()).spawn().unwrap();
    let (mut lines, mut printed) = (BufReader::new(process.stdout.take().unwrap()), String::new());
    while !printed.contains("/operator/") && lines.read_line(&mut printed).unwrap() > 0 {}
    let link = printed.lines().last().and_then(|link| link.strip_prefix("http://")?.split_once("/operator/"));
    let (address, key) = link.unwrap_or_else(|| panic!("{printed}"));
    (Site { home, process, visitor: Client::of(address), key: key.into() }, printed)
}

/// Reads the half blocks of a terminal as a camera would see them.
fn scan(printed: &str) -> String {
    const SCALE: usize = 4;
    let lines: Vec<Vec<char>> =
        printed.lines().filter(|line| line.starts_with("  ")).map(|line| line.chars().collect()).collect();
    let shade = |x: usize, y: usize| {
        let half = ['▀', '▄'][y / SCALE % 2];
        if [half, '█'].contains(&lines[y / SCALE / 2][x / SCALE]) { 0 } else { 255 }
    };
    let mut image =
        rqrr::PreparedImage::prepare_from_greyscale(lines[0].len() * SCALE, lines.len() * 2 * SCALE, shade);
    image.detect_grids()[0].decode().unwrap().1
}

fn follow_link(site: &Site) -> Client {
    let response = site.visitor.get(&format!("/operator/{}", site.key)).is(303);
    assert_eq!(response.header("location"), Some("/classes"));
    site.visitor.with("cookie", &response.cookie())
}

#[test]
fn the_link_makes_a_teacher_and_nothing_can_be_published_or_staked() {
    let (mut site, printed) = classroom(Home::new(), &[]);
    assert_eq!(scan(&printed), format!("{PUBLIC}/join"));
    let class = Class::of(&follow_link(&site));
    let link = follow_link(&site).get(&class.path).is(200).json()["register"]["join_url"].take();
    assert_eq!(link, format!("{PUBLIC}/join/{}", class.code));

    let operator = site.operator();
    let install = operator.get("install").json();
    assert_eq!(json!([install["classroom"], install["publishing"]]), json!([true, false]));
    let case = operator.start(bare("The Brindle ferry runs every day."));
    operator.when(&case, "finished");
    assert!(
        operator
            .post(&format!("{case}/publication"), json!({}))
            .fails(403, "FORBIDDEN")
            .contains("classroom")
    );
    let (api, mut refused) = (operator.get("openapi.json").json(), 0);
    for (path, methods) in api["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            // Reputation also comes from sets.
            if ["stakes", "solana"].contains(&text(&operation["tags"][0])) && !path.ends_with("reputation") {
                let response =
                    class.teacher.send(&method.to_uppercase(), &path.replace(['{', '}'], ""), json!({}));
                assert!(response.fails(403, "FORBIDDEN").contains("classroom"), "{method} {path}");
                refused += 1;
            }
        }
    }
    assert!(refused > 10, "{refused}");

    site.process.kill().unwrap();
    site.process.wait().unwrap();
    let (site, _) = classroom(std::mem::replace(&mut site.home, Home::new()), &["--new-key"]);
    let mut earlier = class.teacher.clone();
    earlier.address.clone_from(&site.visitor.address);
    earlier.get(&class.path).is(401);
    follow_link(&site).get(&class.path).is(200);
}

#[test]
fn a_classroom_does_not_open_without_its_models() {
    let home = Home::new();
    let mut command = home.assize(&["serve", "--classroom", "--listen", "127.0.0.1:0", "--json"]).command();
    let output = command.env("HF_HUB_CACHE", home.path("empty")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stdout).contains("MODEL_ERROR"));
}

//! Nodes and workers on real PostgreSQL and Temporal.

mod chaos;
mod hearing;
mod sharing;

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command},
};

use serde_json::Value;
use sqlx::{AnyConnection, Connection};

use super::{
    operating::{postgres, skip},
    site::{Client, Site},
};
use crate::{
    harness::{Home, Outcome, json_lines},
    language_models::honest,
    scripted::{Call, Say, Server},
};

/// An install with a task queue and a schema of its own, and as yet no process.
struct Cluster {
    database: String,
    temporal: String,
    queue: String,
    config: String,
}

struct Worker {
    home: Home,
    process: Child,
    watcher: Client,
}

impl Cluster {
    fn new(config: &str) -> Option<Self> {
        Self::on(postgres()?, config)
    }

    fn on(database: String, config: &str) -> Option<Self> {
        let Ok(temporal) = std::env::var("ASSIZE_TEST_TEMPORAL") else {
            skip("ASSIZE_TEST_TEMPORAL is not set; run it under scripts/temporal");
            return None;
        };
        let queue = format!("test-{:x}", fastrand::u64(..));
        let config = format!(
            "database_url = '{database}'\n{config}\n[temporal]\nurl = '{temporal}'\nqueue = '{queue}'"
        );
        Some(Self { database, temporal, queue, config })
    }

    /// Fills the seats with a scripted provider. `script` answers the calls that it cares about.
    fn seat(&mut self, script: impl Fn(&Call) -> Option<Say> + Send + Sync + 'static) -> Server {
        let server = Server::start(move |call| script(call).unwrap_or_else(|| honest(call)));
        self.config += &format!("\n[providers.office]\nbase_url = '{}/v1'\nmodel = 'big'", server.url);
        server
    }

    fn node(&self) -> Site {
        Site::start(Home::new(), &self.config)
    }

    /// Another machine of the install, for commands.
    fn machine(&self) -> Home {
        let home = Home::new();
        home.write("config.toml", &self.config);
        home
    }

    fn worker(&self, slots: &str) -> Worker {
        let home = self.machine();
        let args = ["worker", "--slots", slots, "--listen", "0", "--json", "--config", "config.toml"];
        let log = std::fs::File::create(home.path("worker.log")).unwrap();
        let mut process = home.assize(&args).command().stderr(log).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let told: Value =
            serde_json::from_str(&line).unwrap_or_else(|_| panic!("{}", home.read("worker.log")));
        let url = told["url"].as_str().unwrap_or_else(|| panic!("{told}"));
        Worker { watcher: Client::of(url.rsplit('/').next().unwrap()), home, process }
    }

    /// The first value of each row.
    fn ask(&self, sql: &'static str) -> Vec<String> {
        sqlx::any::install_default_drivers();
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let mut database = AnyConnection::connect(&self.database).await.unwrap();
            sqlx::query_scalar(sql).fetch_all(&mut database).await.unwrap()
        })
    }

    /// What `temporal workflow ARGS` prints.
    fn workflow(&self, args: &[&str]) -> String {
        let mut command = Command::new("temporal");
        command.arg("workflow").args(args).args(["--address", self.temporal.trim_start_matches("http://")]);
        Outcome::from(command.output().unwrap()).ok().stdout
    }

    /// The ids of its workflows with this status.
    fn workflows(&self, status: &str) -> Vec<String> {
        let query = format!("TaskQueue = '{}' AND ExecutionStatus = '{status}'", self.queue);
        let listed = json_lines(&self.workflow(&["list", "--query", &query, "--output", "jsonl"]));
        listed.iter().map(|workflow| workflow["execution"]["workflowId"].as_str().unwrap().into()).collect()
    }
}

impl Worker {
    fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    fn log(&self) -> String {
        self.home.read("worker.log")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

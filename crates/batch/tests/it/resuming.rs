use std::{fs, time::Duration};

use assize_batch::Progress;
use assize_record::ErrorCode;

use crate::bench::{Bench, ENDINGS, column};

#[tokio::test(start_paused = true)]
async fn a_killed_run_leaves_its_rows_and_the_next_carries_on() {
    for ending in ENDINGS {
        let mut bench = Bench::new("in.txt", "one\nit fails\nit hangs\nfour\nfive").to(ending);
        bench.run_and_kill().await;
        assert_eq!(column(&bench.output(), "claim"), ["one", "it fails", "four", "five"], "{ending}");

        // The kill tore the last line of both files, and left a draft.
        let out = bench.job.out.as_ref().unwrap().display().to_string();
        for path in [out.clone(), format!("{out}.assize-resume")] {
            let bytes = fs::read(&path).unwrap();
            fs::write(&path, &bytes[..bytes.len() - 9]).unwrap();
        }
        fs::write(format!("{out}.assize-draft"), "half a file").unwrap();

        bench.healthy = true;
        let outcome = bench.run().await;
        assert_eq!(outcome.claims(), ["it fails", "it hangs", "five"]);
        assert_eq!(outcome.progress[0], Progress::Started { rows: 5, reused: 2 });
        assert_eq!(
            (outcome.tally().rows, outcome.tally().failed, outcome.tally().verdicts["true"]),
            (5, 0, 5)
        );
        assert_eq!(column(&bench.output(), "summary"), ["one", "it fails", "it hangs", "four", "five"]);
        assert_eq!(bench.files().len(), 2);
    }
}

#[tokio::test(start_paused = true)]
async fn a_second_kill_loses_nothing_that_the_first_run_finished() {
    for ending in ENDINGS {
        let bench = Bench::new("in.txt", "it hangs\nit fails\nthree").to(ending);
        bench.run_and_kill().await;
        fs::write(&bench.job.input, "it hangs\nmended\nthree\nfour").unwrap();
        bench.run_and_kill().await;
        assert_eq!(column(&bench.output(), "summary"), ["mended", "three", "four"]);
        assert_eq!(bench.run_and_stop().await.claims(), ["it hangs"]);
    }
}

#[tokio::test(start_paused = true)]
async fn changes_to_the_input_are_noticed() {
    for ending in ENDINGS {
        let before = "id,claim,evidence\na,moved,\nb,removed,\nc,edited,\nd,same,Old words.\ne,it fails,";
        let bench = Bench::new("in.csv", before).to(ending);
        assert_eq!(bench.run().await.tally().failed, 1);
        let after =
            "id,claim,evidence\nf,inserted,\nc,edited twice,\nd,same,New words.\ne,it fails,\nz,moved,";
        fs::write(&bench.job.input, after).unwrap();
        assert_eq!(bench.run().await.claims(), ["inserted", "edited twice", "same", "it fails"]);
        assert_eq!(column(&bench.output(), "id"), ["f", "c", "d", "e", "z"]);
        assert_eq!(column(&bench.output(), "summary"), ["inserted", "edited twice", "same", "", "moved"]);
        let journal =
            fs::read_to_string(bench.folder.path().join(format!("out.{ending}.assize-resume"))).unwrap();
        assert!(!journal.contains("removed") && !journal.contains("words"));
    }
}

#[tokio::test(start_paused = true)]
async fn other_settings_or_a_fresh_start_reuse_nothing() {
    let mut bench = Bench::new("in.txt", "one\nx AND untried").to("jsonl");
    assert_eq!(bench.run().await.tally().failed, 1);
    assert_eq!(bench.run().await.claims(), ["x AND untried"]);
    bench.job.settings_key = "deep".into();
    let outcome = bench.run().await;
    assert!(outcome.warned("SETTINGS_CHANGED") && outcome.seen.len() == 2);
    bench.job.fresh = true;
    assert_eq!(bench.run().await.seen.len(), 2);
}

#[tokio::test(start_paused = true)]
async fn an_error_that_would_hit_every_row_ends_the_run_and_keeps_what_is_done() {
    for ending in ENDINGS {
        let mut bench = Bench::new("in.txt", "one\nno model\nthree").to(ending);
        bench.job.concurrency = 1;
        assert_eq!(bench.run().await.error().code, ErrorCode::Model);
        assert_eq!(column(&bench.output(), "claim"), ["one"]);
        bench.healthy = true;
        assert_eq!(bench.run().await.claims(), ["no model", "three"]);
    }
}

#[tokio::test(start_paused = true)]
async fn two_runs_cannot_share_an_output() {
    let bench = Bench::new("in.txt", "one\nit hangs").to("csv");
    let second = async {
        while !bench.job.out.as_ref().unwrap().exists() {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        assert_eq!(bench.run().await.error().code, ErrorCode::Conflict);
    };
    assert!(bench.run_until(second).await.tally().interrupted);
    assert_eq!(bench.run_and_stop().await.tally().reused, 1);
}

#[tokio::test(start_paused = true)]
async fn a_whole_file_format_is_saved_within_seconds() {
    let bench = Bench::new("in.txt", "one\ntwo\nit hangs").to("json");
    let watch = async {
        while !bench.job.out.as_ref().unwrap().exists() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        tokio::time::sleep(Duration::from_secs(4)).await;
        assert_eq!(column(&bench.output(), "claim"), ["one", "two"]);
    };
    assert!(bench.run_until(watch).await.tally().interrupted);
}

//! Speakers, times and dates. In `cases/`, `Name@time: ` opens a claim that has them.

use assize_intake::{Setting, read, read_claims_in, read_in, read_lines_in};
use assize_record::{Claim, Cue, Language};
use jiff::civil::date;

use crate::{
    claims,
    wording::{assert_all, shown},
};

fn with_utterance(claim: &Claim) -> String {
    let time = claim.utterance.time.iter().map(|time| format!("@{time}"));
    let label: String = claim.utterance.speaker.iter().cloned().chain(time).collect();
    if label.is_empty() { shown(claim) } else { format!("{label}: {}", shown(claim)) }
}

fn reading(text: &str, setting: &Setting, show: fn(&Claim) -> String) -> String {
    let found = claims(read_claims_in(text, Language::EN, setting).unwrap());
    found.iter().map(show).collect::<Vec<_>>().join(" | ")
}

fn jane() -> Setting {
    Setting { speaker: Some("Jane Doe".into()), said_on: Some(date(2023, 6, 15)), ..Setting::default() }
}

#[test]
fn transcripts_and_articles_name_their_speakers() {
    assert_all(include_str!("cases/transcripts.txt"), |text| {
        reading(text, &Setting::default(), with_utterance)
    });
}

#[test]
fn the_speaker_and_the_day_are_put_in_where_that_is_safe() {
    assert_all(include_str!("cases/settings.txt"), |text| reading(text, &jane(), shown));
}

#[test]
fn nothing_is_invented_without_a_setting() {
    let found = claims(read("I cut taxes last year.", Language::EN).unwrap());
    assert_eq!(
        (found[0].text.as_str(), &found[0].utterance),
        ("I cut taxes last year.", &Default::default())
    );
}

#[test]
fn a_stray_colon_in_prose_names_no_speaker() {
    let text = format!("{0}Frankly: I paid 4%.\n{0}You just say: I paid 5%.\n", "I cut taxes.\n".repeat(40));
    let found = claims(read_lines_in(&text, Language::EN, &Setting::default()).unwrap());
    assert!(found.len() == 82 && found.iter().all(|claim| claim.utterance.speaker.is_none()));
}

#[test]
fn a_label_wins_over_the_default_speaker_and_spans_keep_the_words_said() {
    let text = "I built 9 cafés last year.\nTOM LÉE: I closed the mine.\nDOE: I paid for it yesterday.";
    for read in [read_in, read_lines_in] {
        let found = claims(read(text, Language::EN, &jane()).unwrap());
        let seen: Vec<_> =
            found.iter().map(|claim| (claim.span.of(text).unwrap(), with_utterance(claim))).collect();
        assert_eq!(
            seen,
            [
                ("I built 9 cafés last year.", "Jane Doe: Jane Doe built 9 cafés in 2022.".into()),
                ("I closed the mine.", "Tom Lée: Tom Lée closed the mine.".into()),
                ("I paid for it yesterday.", "Jane Doe: Jane Doe paid for it on 14 June 2023.".into()),
            ]
        );
        assert_eq!(found[1].utterance.said_on, Some(date(2023, 6, 15)));
    }
}

#[test]
fn a_sentence_runs_across_subtitles_and_takes_the_time_of_its_first() {
    let lines = [
        (5, Some("Zoë Lee"), "The café has hired"),
        (8, None, "90 cooks. I opened"),
        (3671, None, "it in 2019. [Music]"),
        (3680, Some("Tom"), "Rents rose by 9%."),
        (3690, None, "- Crime fell by 4%."),
    ];
    for joint in [" ", "\n", "\n\n"] {
        let (mut text, mut setting) = (String::new(), Setting::default());
        for (seconds, speaker, words) in lines {
            setting.cues.push(Cue { at: text.chars().count(), seconds, speaker: speaker.map(Into::into) });
            text.extend([words, joint]);
        }
        setting.cues.push(Cue { at: 9_999, seconds: 0, speaker: None });
        assert_eq!(
            reading(&text, &setting, with_utterance),
            "Zoë Lee@00:00:05: The café has hired 90 cooks. | Zoë Lee@00:00:08: Zoë Lee opened it in 2019. | \
             Tom@01:01:20: Rents rose by 9%. | @01:01:30: Crime fell by 4%."
        );
    }
}

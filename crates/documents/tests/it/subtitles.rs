use assize_documents::{Text, parse};
use assize_record::{Language, Medium};

fn read(source: &str) -> Text {
    parse(source.as_bytes(), "a.txt").unwrap().texts.remove(0)
}

/// SRT with one caption every two seconds.
fn srt(captions: &[&str]) -> String {
    let caption = |(words, at): (&&str, u32)| {
        format!("{}\n00:00:{:02},000 --> 00:00:{:02},900\n{words}\n\n", at + 1, 2 * at, 2 * at + 1)
    };
    captions.iter().zip(0..).map(caption).collect()
}

/// Each cue as its second, its speaker and its first word.
fn cues(text: &Text) -> Vec<String> {
    let word = |at: usize| {
        text.text
            .chars()
            .skip(at)
            .skip_while(|c| "– ".contains(*c))
            .take_while(|c| !c.is_whitespace())
            .collect::<String>()
    };
    let cues = text.cues.iter();
    cues.map(|cue| format!("{} {}: {}", cue.seconds, cue.speaker.as_deref().unwrap_or("?"), word(cue.at)))
        .collect()
}

#[test]
fn captions_join_into_sentences_with_their_times_and_speakers() {
    let text = read(&srt(&[
        "[applause]\n♪ la la ♪",
        "MAYOR O'NEIL: <i>Il caffè</i> rose by...",
        "{\\an8}...5% (before tax) in",
        "2023.\n(LAUGHTER)",
        ">> Is that <3% &amp; true?",
        "- No.\n- It fell to\n-4 degrees.",
    ]));
    assert_eq!(
        text.text,
        "Il caffè rose by 5% (before tax) in 2023.\n\n– Is that <3% & true?\n\n– No.\n\n– It fell to -4 degrees."
    );
    assert_eq!(text.medium, Medium::Subtitles);
    assert_eq!(
        cues(&text),
        [
            "2 Mayor O'Neil: Il",
            "4 Mayor O'Neil: 5%",
            "6 Mayor O'Neil: 2023.",
            "8 ?: Is",
            "10 ?: No.",
            "10 ?: It"
        ]
    );
}

#[test]
fn untidy_srt_reads_the_same() {
    let tidy = srt(&["The pier was built in", "1932", "by the town."]);
    assert_eq!(read(&tidy).text, "The pier was built in 1932 by the town.");
    for untidy in [
        tidy.replace("\n\n", "\n"),
        tidy.replace('\n', "\n\n"),
        tidy.replace('\n', " \r\n"),
        tidy.replace(',', ".").replace(" --> ", "->"),
        format!("\u{feff}\n{}", tidy.trim_end()),
    ] {
        assert_eq!(read(&untidy), read(&tidy), "{untidy}");
    }
}

#[test]
fn webvtt_gives_voices_and_leaves_out_notes_and_names_of_cues() {
    let text = read(
        "WEBVTT\nLanguage: it\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:03.000 align:start\n\
         <v.loud Anna Neri>Il porto</v>\n\nNOTE da controllare\n\nb-2\n00:03.000 --> 00:05.000\n<v Anna Neri>è chiuso.\n\
         <v Bruno>Da ieri.\n\n01:00:06.000 --> 01:00:07.000\nGrazie.\n",
    );
    assert_eq!(
        (&*text.text, text.language),
        ("Il porto è chiuso.\n\nDa ieri.\n\n– Grazie.", Some(Language::IT))
    );
    assert_eq!(cues(&text), ["1 Anna Neri: Il", "3 Anna Neri: è", "3 Bruno: Da", "3606 ?: Grazie."]);
}

#[test]
fn a_word_before_a_colon_is_a_speaker_only_if_it_behaves_like_one() {
    let meeting = read(&srt(&["Ann Lee: We grew.", "Bo Ray: By how much?", "Ann Lee: By half."]));
    assert_eq!(cues(&meeting), ["0 Ann Lee: We", "2 Bo Ray: By", "4 Ann Lee: By"]);
    assert_eq!(
        read(&srt(&["We went north.", "Norway: it is cold."])).text,
        "We went north. Norway: it is cold."
    );
}

#[test]
fn rolling_captions_are_said_once_but_a_repeated_line_twice() {
    let rolling = read(
        "WEBVTT\nKind: captions\n\n00:00.000 --> 00:02.000\n \nthe<00:00:00.500><c> pier</c><c> was</c>\n\n\
         00:02.000 --> 00:02.010\nthe pier was\n \n\n00:02.010 --> 00:04.000\nthe pier was\nbuilt<c> in</c><c> 1932</c>\n\n\
         00:04.000 --> 00:04.010\nbuilt in 1932\n \n\n00:04.010 --> 00:06.000\nbuilt in 1932\nby the town\n",
    );
    assert_eq!(rolling.text, "the pier was built in 1932 by the town");
    assert_eq!(cues(&rolling), ["0 ?: the", "2 ?: built", "4 ?: by"]);
    assert_eq!(read(&srt(&["It", "It fell", "It fell by half."])).text, "It fell by half.");
    assert_eq!(read(&srt(&["No.", "No.", "Never."])).text, "No. No. Never.");
}

#[test]
fn any_jumble_of_captions_has_its_cues_in_order_inside_the_text() {
    assert!(parse(srt(&["[music]"]).as_bytes(), "a.srt").unwrap_err().message.contains("no speech"));
    let pieces = [
        "\n00:01.000 --> 00:02.000\n",
        "\n",
        " ",
        "é",
        "AL:",
        ">>",
        "-",
        "...",
        "…",
        "<v B>",
        "[",
        "]",
        "1",
        ".",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..1000 {
        let source = format!("WEBVTT{}{}", pieces[0], crate::jumble(&mut rng, &pieces, 20));
        match parse(source.as_bytes(), "a.vtt") {
            Ok(read) => {
                let Text { text, cues, .. } = &read.texts[0];
                assert!(cues.is_sorted_by_key(|cue| cue.at), "{source:?}");
                assert!(cues.last().is_some_and(|cue| cue.at < text.chars().count()), "{source:?}");
            }
            Err(error) => assert!(error.message.contains("no speech"), "{source:?}"),
        }
    }
}

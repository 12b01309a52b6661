//! Tells a screenshot of a post by its interface, and parts the post's words from that.

use std::collections::BTreeSet;

use assize_record::Screenshot;

use super::interface::{Line, day, is_capitalised, line, name, parted};

/// The post's own words and what is shown about it, if the text of an image is that of a post.
pub fn read(text: &str) -> Option<(String, Screenshot)> {
    let lines: Vec<(&str, Line)> =
        text.lines().map(str::trim).flat_map(parted).map(|text| (text, line(text))).collect();
    if signs(&lines) < 2 {
        return None;
    }
    let (mut body, mut names, mut handles, mut days) =
        (Vec::<&str>::new(), BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    // The line that may turn out to be the name above an account or a time.
    let mut above: Option<usize> = None;
    for (text, kind) in &lines {
        let is_first = handles.is_empty() && names.is_empty();
        // A short line is surely a name only above the first account. Elsewhere it may be a claim.
        let mut take_name = |body: &mut Vec<&str>, is_sure: bool| {
            let at = above.take()?;
            let found = name(body[at])
                .filter(|name| is_sure || (is_capitalised(name) && name.split(' ').count() <= 3))?;
            body.truncate(at);
            Some(found)
        };
        match kind {
            Line::Account { name, handle, words, .. } => {
                names.extend(name.clone().or_else(|| take_name(&mut body, is_first)));
                handles.extend((!handle.is_empty()).then(|| handle.to_lowercase()));
                days.extend(words.is_empty().then(|| day(text)).flatten());
                body.extend(["", words]);
                above = None;
            }
            Line::Interface { is_timed, .. } => {
                // Without accounts, the heading is a name with a time under it, and the post follows.
                let is_heading =
                    *is_timed && is_first && body.iter().filter(|line| !line.is_empty()).count() == 1;
                let words_follow = lines.iter().filter(|(_, kind)| *kind == Line::Words).count() > 1;
                names.extend((is_heading && words_follow).then(|| take_name(&mut body, false)).flatten());
                days.extend(day(text));
                body.push("");
                above = None;
            }
            // A figure on a line of its own may end the sentence above it.
            Line::Marks if !text.is_empty() && continues(&body, text) => body.push(text),
            Line::Marks => body.push(""),
            Line::Words => {
                above = Some(body.len());
                body.push(text);
            }
        }
    }
    let paragraphs: Vec<String> = body
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n"))
        .collect();
    // In a thread, nothing tells which words are whose.
    let is_one = handles.len() <= 1 && names.len() <= 1;
    let shown = Screenshot { author: names.pop_first(), handle: handles.pop_first(), date: days.pop_first() };
    let shown = if is_one {
        Screenshot { date: shown.date.filter(|_| days.is_empty()), ..shown }
    } else {
        Screenshot::default()
    };
    Some((paragraphs.join("\n\n"), shown))
}

fn continues(body: &[&str], marks: &str) -> bool {
    let is_open = body.last().is_some_and(|last| !last.is_empty() && !last.ends_with(['.', '!', '?']));
    is_open && (marks.ends_with('%') || !marks.contains(' '))
}

/// How many of an account, a time and buttons are shown. A poster may have any one of them.
fn signs(lines: &[(&str, Line)]) -> usize {
    let (mut has_account, mut has_time, mut buttons) = (false, false, 0);
    for (_, line) in lines {
        match line {
            Line::Account { is_timed, .. } => (has_account, has_time) = (true, has_time || *is_timed),
            Line::Interface { is_timed, controls } => {
                (has_time, buttons) = (has_time || *is_timed, buttons + controls)
            }
            Line::Marks | Line::Words => {}
        }
    }
    // A cropped screenshot may keep only its heading.
    let opens_with_account = lines
        .iter()
        .filter(|(text, _)| !text.is_empty())
        .take(2)
        .any(|(_, line)| matches!(line, Line::Account { .. }))
        && matches!(lines.iter().rfind(|(_, line)| *line != Line::Marks), Some((_, Line::Words)));
    usize::from(has_account) + usize::from(has_time || opens_with_account) + buttons.min(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_is_left_out_and_the_author_is_found() {
        const SAID: &str = "The ferry carried 4,500 people in May 2020.";
        for (text, author, handle, date) in [
            (
                "9:41 LTE\n\n< Post\n\nJane Doe @ Follow\n@jane_doe\n\n{}\n\n3:14 PM - Mar 3, 2021 - 1.2M Views\n\n12 Reposts 3 Quotes 80 Likes",
                Some("Jane Doe"),
                Some("jane_doe"),
                Some("2021-03-03"),
            ),
            (
                "Jane Doe @jane.bsky.social · 2h {}\n\nQ 12 tl 4 1.2K",
                Some("Jane Doe"),
                Some("jane.bsky.social"),
                None,
            ),
            ("Jane Doe\n@jane\n\n{}", Some("Jane Doe"), Some("jane"), None),
            (
                "Maria Rossi\n3 marzo 2021 alle ore 10:14\n\n{}\n\nMi piace Commenta Condividi",
                Some("Maria Rossi"),
                None,
                Some("2021-03-03"),
            ),
            ("Jane Doe @ @jane\n\n{}", Some("Jane Doe"), Some("jane"), None),
            ("Jane Doe @ I Follow | @jane\n\n{}", Some("Jane Doe"), Some("jane"), None),
            (
                "9:41 Gp\n\n< Post\n\nJane Doe @ I Follow | @JaneD oe\n\n{} 10:32 AM - Jun 4, 2024 - 1.2M Views",
                Some("Jane Doe"),
                None,
                Some("2024-06-04"),
            ),
            ("4 Forwarded many times\n\n{}\n\n14:22\n\nType a message", None, None, None),
            ("{}\n\nLike Comment Share", None, None, None),
        ] {
            let (body, shown) = read(&text.replace("{}", SAID)).expect(text);
            let day = shown.date.map(|day| day.to_string());
            assert_eq!(
                (&*body, shown.author.as_deref(), shown.handle.as_deref(), day.as_deref()),
                (SAID, author, handle, date)
            );
        }
    }

    #[test]
    fn a_posts_own_mentions_times_and_figures_stay() {
        let said = "Nobody likes the 10:30 ferry, says @harbour\n\nIts fare rose by\n40%\n\nNo\n\nIt sank\non 3 March 2021.";
        assert_eq!(read(&format!("Jane Doe @jane · 2h\n{said}\n\n4 Likes")).expect("a post").0, said);
    }

    #[test]
    fn a_headline_is_not_taken_for_a_name() {
        let (body, shown) =
            read("Mayor Closes Every School\n2h\n\nParents object.\n\nShare").expect("a post");
        assert_eq!((&*body, shown.author), ("Mayor Closes Every School\n\nParents object.", None));
    }

    #[test]
    fn a_thread_has_no_one_speaker() {
        let (body, shown) =
            read("Jo @jo · 2h\nI built it.\n\nAl Bo @al · 1h\nReplying to @jo\nI did.").expect("a post");
        assert_eq!((&*body, shown), ("I built it.\n\nI did.", Screenshot::default()));
    }

    #[test]
    fn a_poster_or_a_letter_is_no_post() {
        for text in [
            "Concert\n3 March 2021\n20:30",
            "Write to jo@example.org by 3 March.\n10:30",
            "Rules I Follow\n\nEat well.",
            "Tides are rising.\n\n@harbour",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}

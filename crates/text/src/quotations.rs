//! Words in quotation marks.

use std::ops::Range;

/// What stands inside each outermost pair of quotation marks, in order. A quotation ends with its paragraph.
pub fn quotations(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    // Where the open quotation of each kind starts: straight, curly, angled, low and single.
    let mut open = [None; 5];
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let after = at + c.len_utf8();
        let next = text[after..].chars().next().unwrap_or(' ');
        let may_open = !previous.is_alphanumeric() && !next.is_whitespace();
        let may_close = !previous.is_whitespace() && !next.is_alphanumeric();
        let closes = match c {
            '"' => open[0].map(|_| 0).or(open[1].map(|_| 1)),
            '”' => [1, 3, 0].into_iter().find(|&kind| open[kind].is_some()),
            '“' => open[3].map(|_| 3),
            '»' => Some(2),
            '\'' | '’' if may_close => Some(4),
            _ => None,
        };
        if let Some(start) = closes.and_then(|kind| open[kind].take()) {
            while found.last().is_some_and(|inner| inner.start >= start) {
                found.pop();
            }
            open = open.map(|other: Option<usize>| other.filter(|&other| other < start));
            let inside = text[start..at].trim_start();
            if !inside.is_empty() {
                found.push(at - inside.len()..at - inside.len() + inside.trim_end().len());
            }
        } else {
            match c {
                // After a digit the mark means inches or seconds.
                '"' if !previous.is_ascii_digit() => open[0] = Some(after),
                '“' => open[1] = Some(after),
                '«' => open[2] = Some(after),
                '„' => open[3] = Some(after),
                '‘' if may_open => open[4] = Some(after),
                '\'' if may_open && !next.is_ascii_digit() => open[4] = Some(after),
                '\n' if previous == '\n' => open = [None; 5],
                _ => {}
            }
        }
        previous = c;
    }
    found
}

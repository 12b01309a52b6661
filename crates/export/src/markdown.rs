//! The outline as CommonMark.

use crate::outline::{Block, Line, Link, Outline, Panel, Paragraph, Role, Run};

pub fn write(outline: &Outline) -> String {
    let mut parts = Vec::new();
    for block in &outline.blocks {
        match block {
            Block::Heading(level, text) => parts.push(heading(*level, &line(text))),
            Block::Ruling(level, ruling) => {
                let label = ruling.label.to_uppercase();
                parts.push(heading(*level, &format!("{label}: {}", line(&ruling.subject))));
            }
            Block::Docket(rulings) => {
                let items = rulings.iter().map(|it| format!("**{}:** {}", it.label, line(&it.subject)));
                parts.push(list(items));
            }
            // The figures follow in words.
            Block::Scale(..) => {}
            Block::Paragraph(Paragraph(_, text)) => parts.push(line(text)),
            Block::List(items) => parts.push(list(items.iter().map(line))),
            Block::Panel(one) | Block::Alert(one) => parts.push(panel(one)),
            Block::Sides(sides) => parts.extend(sides.iter().map(panel)),
        }
        if matches!(block, Block::Heading(1, _) | Block::Ruling(1, _)) {
            parts.push(format!("*Assize · {}*", outline.dateline));
        }
    }
    parts.join("\n\n") + "\n"
}

fn heading(level: u8, text: &str) -> String {
    format!("{} {text}", "#".repeat(level.into()))
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

fn panel(panel: &Panel) -> String {
    let mut text = format!("> **{}**", line(&panel.title));
    for Paragraph(role, words) in &panel.paragraphs {
        let depth = if matches!(role, Role::Quote(_)) { "> >" } else { ">" };
        text += &format!("\n>\n{depth} {}", line(words));
    }
    text
}

fn line(line: &Line) -> String {
    let mut text: String = line.runs().iter().map(run).collect();
    // At the start of a line, these would open a list or a rule.
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let opens: &[char] = if digits == 0 { &['-', '+', '='] } else { &['.', ')'] };
    if text[digits..].starts_with(opens) {
        text.insert(digits, '\\');
    }
    text
}

fn run(run: &Run) -> String {
    let text = escape(&run.text);
    match &run.link {
        Some(Link::Web(url)) => {
            let address = url.as_str().replace('\\', "%5C").replace('(', "%28").replace(')', "%29");
            format!("[{text}]({address})")
        }
        _ if run.strong => format!("**{text}**"),
        _ => text,
    }
}

/// Leaves no markup, and no bare address that a renderer would turn into a link.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '{' | '}' | '@' => true,
            '(' => before.ends_with(']'),
            '!' => after.is_empty(),
            ':' => after.starts_with(|next: char| next == '/' || next.is_ascii_alphabetic()),
            '.' => before.get(at.saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www")),
            _ => false,
        };
        match c {
            // Not every renderer honours a backslash before these three.
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            _ if is_markup => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

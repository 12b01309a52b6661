//! Markdown as the text that a reader sees: no markup, and a blank line between blocks.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::{Text, parse_date, prose};

/// The title is the front matter's, else the opening heading, else the first of the top level.
pub(crate) fn read(source: &str) -> Text {
    let (matter, body) = front_matter(source).unwrap_or(("", source));
    let entry = |names: &[&str]| names.iter().find_map(|name| entry(matter, name));
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_GFM;
    let mut page = Page::default();
    Parser::new_ext(body, options).for_each(|event| page.take(event));
    page.end_block();
    Text {
        medium: assize_record::Medium::Markdown,
        title: entry(&["title"]).or(page.title),
        author: entry(&["author"]).filter(|name| !name.starts_with(['[', '{', '-']) && !name.contains(':')),
        text: page.blocks.join("\n\n"),
        url: entry(&["url", "source", "link"]).filter(|url| url.starts_with("http")),
        date: entry(&["date", "published"]).and_then(|date| parse_date(&date)),
        ..Text::default()
    }
}

/// Whether a text with no telling name opens as Markdown does.
pub(crate) fn opens(source: &str) -> bool {
    front_matter(source).is_some() || source.trim_start().starts_with("# ")
}

/// The YAML or TOML between the opening fences, and what follows it.
fn front_matter(source: &str) -> Option<(&str, &str)> {
    let (fence, rest) = source.trim_start().split_once('\n')?;
    let fence = Some(fence.trim_end()).filter(|fence| matches!(*fence, "---" | "+++"))?;
    let mut at = 0;
    for line in rest.split_inclusive('\n') {
        if line.trim_end() == fence || line.trim_end() == "..." {
            // Two rules with prose between them are not front matter.
            let first = rest[..at].lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
            let (key, _) = first.split_once([':', '='])?;
            return (!key.trim().contains(' ')).then(|| (&rest[..at], &rest[at + line.len()..]));
        }
        at += line.len();
    }
    None
}

fn entry(matter: &str, name: &str) -> Option<String> {
    let mut lines = matter.lines();
    let value = lines.find_map(|line| {
        let (key, value) = line.split_once([':', '='])?;
        key.trim_end().eq_ignore_ascii_case(name).then_some(value.trim())
    })?;
    let folded = matches!(value, ">" | ">-" | "|" | "|-");
    let more = lines.take_while(|line| line.starts_with([' ', '\t'])).map(str::trim);
    let value = (!folded).then_some(value).into_iter().chain(more).collect::<Vec<_>>().join(" ");
    let inside = |quote: char| value.strip_prefix(quote)?.strip_suffix(quote);
    let value = (inside('"').map(|text| text.replace("\\\"", "\"")))
        .or_else(|| inside('\'').map(|text| text.replace("''", "'")))
        .unwrap_or_else(|| value.trim().to_owned());
    (!value.is_empty()).then_some(value)
}

#[derive(Default)]
struct Page {
    title: Option<String>,
    blocks: Vec<String>,
    current: String,
    header: Vec<String>,
    cells: Vec<String>,
    html: String,
    /// Depth inside images and struck-out text, which the author does not assert.
    hidden: usize,
}

impl Page {
    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Start(Tag::Image { .. } | Tag::Strikethrough) => self.hidden += 1,
            Event::End(TagEnd::Image | TagEnd::Strikethrough) => self.hidden -= 1,
            _ if self.hidden > 0 => {}
            Event::Text(text) | Event::Code(text) => {
                let doubled = self.current.ends_with(' ') && !text.ends_with('\n');
                self.current.push_str(if doubled { text.trim_start_matches(' ') } else { &text });
            }
            Event::SoftBreak => self.current.push(' '),
            Event::HardBreak => self.current.push('\n'),
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => self.current.push(' '),
            Event::Html(html) => self.html.push_str(&html),
            Event::End(TagEnd::HtmlBlock) => {
                self.current = without_tags(&std::mem::take(&mut self.html));
                self.end_block();
            }
            Event::End(TagEnd::Heading(level)) => {
                let heading = self.current.trim();
                let names_page = self.blocks.is_empty() || level == HeadingLevel::H1;
                if self.title.is_none() && names_page && !heading.is_empty() {
                    self.title = Some(heading.to_owned());
                }
                self.end_block();
            }
            Event::End(TagEnd::TableCell) => {
                self.cells.push(std::mem::take(&mut self.current).trim().to_owned())
            }
            Event::End(TagEnd::TableHead) => self.header = std::mem::take(&mut self.cells),
            Event::End(TagEnd::TableRow) => self.end_table_row(),
            Event::Start(
                Tag::Paragraph
                | Tag::Heading { .. }
                | Tag::List(_)
                | Tag::CodeBlock(_)
                | Tag::HtmlBlock
                | Tag::Table(_),
            )
            | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock)
            | Event::Rule => self.end_block(),
            _ => {}
        }
    }

    fn end_table_row(&mut self) {
        self.current = prose::table_row(&std::mem::take(&mut self.cells), &self.header);
        self.end_block();
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.current);
        if !block.trim().is_empty() {
            self.blocks.push(block.trim().to_owned());
        }
    }
}

/// The words of a block of HTML inside Markdown.
fn without_tags(html: &str) -> String {
    let opening = html.trim_start().to_ascii_lowercase();
    if opening.starts_with("<script") || opening.starts_with("<style") {
        return String::new();
    }
    let (mut text, mut rest) = (String::new(), html);
    while let Some((before, tag)) = rest.split_once('<') {
        text.push_str(before);
        let opens_tag = tag.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?'));
        text.push(if opens_tag { ' ' } else { '<' });
        let close = if tag.starts_with("!--") { "-->" } else { ">" };
        rest = if opens_tag { tag.split_once(close).map_or("", |(_, after)| after) } else { tag };
    }
    text.push_str(rest);
    crate::html::unescape(&text).split_whitespace().collect::<Vec<_>>().join(" ")
}

//! The outline as one HTML file, which runs no script and asks for nothing from outside.

use assize_text::printable;
use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{
    outline::{Block, Line, Link, Outline, Panel, Paragraph, Role, Ruling},
    palette::EMBLEM,
};

const STYLE: &str = include_str!("../assets/report.css");
const FONTS: [(&str, u16, &[u8]); 4] = [
    ("Literata", 400, include_bytes!("../fonts/Literata-Regular.woff2")),
    ("Literata", 600, include_bytes!("../fonts/Literata-SemiBold.woff2")),
    ("Inter", 400, include_bytes!("../fonts/Inter-Regular.woff2")),
    ("Inter", 600, include_bytes!("../fonts/Inter-SemiBold.woff2")),
];
/// A longer claim is set smaller.
pub const LONG_CLAIM: usize = 160;

/// Text that stays text in an element or in a quoted attribute.
pub fn escape_html(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text), |text, (c, entity)| text.replace(*c, entity))
}

pub fn write(outline: &Outline) -> String {
    let Outline { language, preview, day, dateline, blocks } = outline;
    let (title, description) = (escape_html(&preview.title), escape_html(&preview.description));
    let body = each(blocks, |it| block(it) + "\n");
    let fonts = each(&FONTS, |(family, weight, data)| {
        let data = BASE64_STANDARD.encode(data);
        format!(
            "@font-face{{font-family:{family};font-weight:{weight};src:url(data:font/woff2;base64,{data})}}\n"
        )
    });
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<meta name="description" content="{description}">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<style>
{STYLE}{fonts}</style>
</head>
<body>
<header><span class="name">{EMBLEM}Assize</span><time datetime="{day}">{dateline}</time></header>
<main>
{body}</main>
</body>
</html>
"#
    )
}

fn each<T>(items: &[T], set: impl Fn(&T) -> String) -> String {
    items.iter().map(set).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(level, text) => format!("<h{level}>{}</h{level}>", line(text)),
        Block::Ruling(level, Ruling { label, ink, subject, language, anchor }) => {
            let long = if subject.text().chars().count() > LONG_CLAIM { " long" } else { "" };
            format!(
                r#"<h{level} class="ruling {}{long}"{}><span class="stamp">{label}</span><span class="colon">:</span> <span lang="{language}" dir="auto">{}</span></h{level}>"#,
                ink.class(),
                id(anchor.as_deref()),
                line(subject)
            )
        }
        Block::Docket(rulings) => {
            let items = each(rulings, |Ruling { label, ink, subject, language, anchor }| {
                format!(
                    r##"<li class="{}"><b>{label}</b> <a href="#{}" lang="{language}" dir="auto">{}</a></li>"##,
                    ink.class(),
                    anchor.as_deref().unwrap_or_default(),
                    line(subject)
                )
            });
            format!(r#"<ol class="docket">{items}</ol>"#)
        }
        // The figures follow in words.
        Block::Scale(score, [low, high]) => format!(
            r#"<div class="scale" aria-hidden="true">{low}<div><b style="left:{score}%">{score}</b></div>{high}</div>"#
        ),
        Block::Paragraph(one) => paragraph(one),
        Block::List(items) => format!("<ul>{}</ul>", each(items, |item| format!("<li>{}</li>", line(item)))),
        Block::Panel(one) => panel(one),
        Block::Alert(one) => format!(r#"<div class="alert">{}</div>"#, panel(one)),
        Block::Sides(sides) => format!(r#"<div class="sides">{}</div>"#, each(sides, panel)),
    }
}

fn id(anchor: Option<&str>) -> String {
    anchor.map(|id| format!(r#" id="{id}""#)).unwrap_or_default()
}

fn panel(Panel { title, ink, anchor, paragraphs }: &Panel) -> String {
    let (class, id, title) = (ink.class(), id(anchor.as_deref()), line(title));
    format!(
        r#"<div class="panel {class}"{id}><p class="title">{title}</p>{}</div>"#,
        each(paragraphs, paragraph)
    )
}

fn paragraph(Paragraph(role, text): &Paragraph) -> String {
    let text = line(text);
    match role {
        Role::Lead => format!(r#"<p class="lead">{text}</p>"#),
        Role::Body => format!("<p>{text}</p>"),
        Role::Small => format!(r#"<p class="small">{text}</p>"#),
        Role::Quote(language) => format!(r#"<blockquote lang="{language}" dir="auto">{text}</blockquote>"#),
    }
}

fn line(line: &Line) -> String {
    each(line.runs(), |run| {
        let text = escape_html(&run.text);
        match &run.link {
            Some(Link::Web(url)) => {
                format!(r#"<a href="{}" rel="noreferrer nofollow">{text}</a>"#, escape_html(url.as_str()))
            }
            Some(Link::Anchor(id)) => format!(r##"<a href="#{id}">{text}</a>"##),
            None if run.strong => format!("<strong>{text}</strong>"),
            None => text,
        }
    })
}

//! The reliability diagram: how often verdicts were right, against the confidence that they were given.

use assize_render::{Page, Tone};

use super::scores::Bin;

/// The side of the plot, and the room to its left and above it, in pixels.
const SIDE: f64 = 360.0;
const MARGIN: f64 = 64.0;
/// The width of a bar in the terminal.
const CELLS: usize = 30;

/// A bar for the share that was right, with a mark at the confidence given.
pub fn set(page: &mut Page, bins: &[Bin]) {
    let cell = |share: f64| (share * CELLS as f64).round() as usize;
    page.gap().line(0, Tone::Strong, "How often true and false verdicts were right (┃ is their confidence)");
    for bin in bins {
        let mark = |at| match at {
            _ if at == cell(bin.confidence).max(1) => '┃',
            _ if at <= cell(bin.right) => '█',
            _ => '·',
        };
        let bar: String = (1..=CELLS).map(mark).collect();
        page.line(
            2,
            Tone::Plain,
            &format!(
                "{:.1}–{:.1} {bar} {:.0}% of {}",
                bin.from,
                bin.from + 0.1,
                bin.right * 100.0,
                bin.verdicts
            ),
        );
    }
}

pub fn svg(bins: &[Bin]) -> String {
    let (x, y) = (|share: f64| MARGIN + share * SIDE, |share: f64| MARGIN + (1.0 - share) * SIDE);
    let (left, right, top, bottom, middle) = (x(0.0), x(1.0), y(1.0), y(0.0), x(0.5));
    let ticks = (0..=5).map(|step| f64::from(step) / 5.0).map(|share| {
        let (x, y) = (x(share), y(share));
        format!(
            r##"<path d="M{left} {y:.0}H{right}M{x:.0} {top}V{bottom}" stroke="#e3e3e3"/><text x="{x:.0}" y="{}">{share:.1}</text><text x="{}" y="{:.0}">{share:.1}</text>"##,
            bottom + 18.0, left - 18.0, y + 4.0
        )
    });
    let points = bins.iter().map(|bin| {
        let (x, y) = (x(bin.confidence), y(bin.right));
        format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="#1d5fa7"/><text x="{x:.1}" y="{:.1}" fill="#1d5fa7">{}</text>"##, y - 10.0, bin.verdicts)
    });
    let (marks, size, below) =
        (ticks.chain(points).collect::<Vec<_>>().join("\n"), SIDE + 2.0 * MARGIN, bottom + 42.0);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" font-family="sans-serif" font-size="12" text-anchor="middle" role="img">
<title>Reliability of true and false verdicts</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{middle}" y="22" font-size="15">Reliability of true and false verdicts</text>
<text x="{middle}" y="39" fill="#555">On the dashed line, confidence is honest. Numbers count verdicts.</text>
<path d="M{left} {bottom}L{right} {top}" stroke="#777" stroke-dasharray="5 4"/>
{marks}
<text x="{middle}" y="{below}">Confidence given</text>
<text transform="translate(20 {middle}) rotate(-90)">Share that was right</text>
</svg>
"##
    )
}

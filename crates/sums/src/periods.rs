//! Stretches of time, such as "from 2009 to 2017". What held throughout one held in each of its years.

use assize_text::words;

use crate::{
    quantity::{Quantity, ending},
    units::Unit,
};

pub(crate) struct Period {
    pub time: Quantity,
    /// Whether something lasted all of it. "Between 2010 and 2015" may only say roughly when it happened.
    pub throughout: bool,
}

/// The periods that a text's dates open or close. `quantities` are the text's, in order.
pub(crate) fn periods(text: &str, quantities: &[Quantity]) -> Vec<Period> {
    let dates: Vec<&Quantity> = quantities.iter().filter(|it| it.unit == Unit::DATE).collect();
    let period = |(at, date): (usize, &&Quantity)| {
        let (before, (first, last)) = (&text[..date.range.start], date.stated);
        let closed = dates.get(at + 1).and_then(|next| {
            let (start, throughout) = match text.get(date.range.end..next.range.start)?.trim() {
                "to" | "until" | "till" | "through" | "-" | "–" | "al" | "fino al" => {
                    (ending(before, "from, dal").unwrap_or(date.range.start), true)
                }
                "and" | "e il" => (ending(before, "between, tra il, fra il")?, false),
                _ => return None,
            };
            Some((start..next.range.end, (first, next.stated.1), throughout))
        });
        let open = |openers, values, throughout| {
            Some((ending(before, openers)?..date.range.end, values, throughout))
        };
        let (range, values, throughout) = closed
            .or_else(|| open("since, dal", (first, f64::INFINITY), true))
            .or_else(|| open("until, till, fino al", (f64::NEG_INFINITY, last), false))?;
        Some(Period { time: Quantity::exact(range, Unit::DATE, values), throughout })
    };
    dates.iter().enumerate().filter_map(period).collect()
}

/// Whether a claim dates the beginning or the end of something, which a year inside its period does not bear out.
pub(crate) fn dates_a_limit(claim: &str) -> bool {
    const LIMITS: &str = "born birth died death began begun started founded established formed created opened \
        launched became elected appointed joined took ended finished completed closed left retired resigned first last \
        nato nata nacque morto morta morì iniziato iniziata iniziò fondato fondata aperto aperta diventato diventata \
        divenne eletto eletta finito finita finì concluso conclusa chiuso chiusa";
    words(claim).any(|word| LIMITS.split_whitespace().any(|limit| limit == word.lower))
}

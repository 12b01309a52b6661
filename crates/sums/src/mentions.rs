//! Where a text states its dates and its amounts.

use std::ops::Range;

use assize_record::Language;

use crate::{amounts::amounts, dates::dates, quantity::Quantity};

/// The bytes of the dates with a year and of the amounts, each in order, with words such as "more than".
pub fn dates_and_amounts(text: &str, language: Language) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    let dates = dates(text);
    let amounts = amounts(text, language, &dates);
    let ranges = |found: Vec<Quantity>| found.into_iter().map(|quantity| quantity.range).collect();
    (ranges(dates), ranges(amounts))
}

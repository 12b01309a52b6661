//! An amount or a date, as the values that would make it true.

use std::ops::Range;

use crate::units::Unit;

/// The values from one to the other, both included.
pub(crate) type Interval = (f64, f64);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Quantity {
    /// Its bytes, with words such as "more than" and its unit.
    pub range: Range<usize>,
    pub unit: Unit,
    /// What it states: one value, or all that its bound allows.
    pub stated: Interval,
    /// The values that bear it out, rounding allowed for.
    pub fits: Interval,
    /// Only a value beyond these contradicts it.
    pub outside: Interval,
}

impl Quantity {
    /// One that is neither rounded nor estimated.
    pub fn exact(range: Range<usize>, unit: Unit, values: Interval) -> Self {
        Self { range, unit, stated: values, fits: values, outside: values }
    }

    pub fn is_bounded(&self) -> bool {
        !(self.stated.0.is_finite() && self.stated.1.is_finite())
    }

    /// Whether `found` bears this out or contradicts it. `None` if it does neither, or measures something else.
    pub fn agrees_with(&self, found: &Self) -> Option<bool> {
        /// Conversions are quoted to two or three digits.
        const CONVERSION: f64 = 0.01;
        if self.unit.measure != found.unit.measure {
            return None;
        }
        let converted = |(low, high): Interval| [low, high].map(|value| found.unit.convert(value, self.unit));
        let ([low, high], [least, most]) = (converted(found.stated), converted(found.outside));
        let slack = |value: f64| {
            if self.unit == found.unit || value.is_infinite() { 0.0 } else { value.abs() * CONVERSION }
        };
        let (from, to) = self.fits;
        if low >= from - slack(from) && high <= to + slack(to) {
            Some(true)
        } else {
            (most < self.outside.0 || least > self.outside.1).then_some(false)
        }
    }
}

/// The one of `phrases` (split by commas) that ends `before`, and the byte at which it starts.
pub(crate) fn ending(before: &str, phrases: &str) -> Option<usize> {
    let before = before.trim_end();
    let start_of = |phrase: &str| {
        let start = before.len().checked_sub(phrase.len())?;
        let (head, tail) = before.split_at_checked(start)?;
        (tail.to_lowercase().replace('’', "'") == phrase && !head.ends_with(char::is_alphanumeric))
            .then_some(start)
    };
    phrases.split(", ").filter_map(start_of).min()
}

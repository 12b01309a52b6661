//! Units of measure, and their names.

use std::{cmp::Reverse, sync::LazyLock};

/// A unit, as a multiple of its measure's first unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Unit {
    pub measure: &'static str,
    pub symbol: &'static str,
    size: f64,
    offset: f64,
}

/// Every name in lower case, the longest first.
static NAMES: LazyLock<Vec<(String, Unit)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for line in include_str!("../data/units.txt").lines().filter(|line| !line.starts_with('#')) {
        let [measure, size, offset, names] = line.split(" | ").collect::<Vec<_>>()[..] else { continue };
        let [size, offset] = [size, offset].map(|number| number.parse().expect("the table holds numbers"));
        let unit = Unit { measure, symbol: names.split(", ").next().unwrap_or(names), size, offset };
        all.extend(names.split(", ").map(|name| (name.to_lowercase(), unit)));
    }
    all.sort_by_key(|(name, _)| Reverse(name.len()));
    all
});

impl Unit {
    pub const COUNT: Self = Self::plain("count", "");
    pub const RANK: Self = Self::plain("rank", "");
    pub const SHARE: Self = Self::plain("share", "%");
    pub const DATE: Self = Self::plain("date", "");

    const fn plain(measure: &'static str, symbol: &'static str) -> Self {
        Self { measure, symbol, size: 1.0, offset: 0.0 }
    }

    /// The unit whose name opens the text, and how many bytes that takes.
    pub fn opening(text: &str) -> Option<(Self, usize)> {
        NAMES.iter().find_map(|(name, unit)| {
            let (head, rest) = text.split_at_checked(name.len())?;
            let whole_word = !rest.starts_with(char::is_alphanumeric);
            (whole_word && head.to_lowercase() == *name).then_some((*unit, name.len()))
        })
    }

    /// Each currency is a measure of its own, since rates of exchange change.
    pub fn is_money(self) -> bool {
        self.symbol.starts_with(['$', '€', '£', '₹', '¥'])
    }

    /// A value in this unit, as one in another of the same measure.
    pub fn convert(self, value: f64, to: Self) -> f64 {
        if self == to { value } else { (value * self.size + self.offset - to.offset) / to.size }
    }
}

//! Points, in hundredths, so that sums are exact.

use std::fmt;
use std::iter::Sum;

use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub(super) u32);

impl Points {
    pub const ZERO: Self = Self(0);

    pub fn whole(points: u32) -> Self {
        Self(points.saturating_mul(100))
    }

    /// With at most two decimals, after a point or a comma, in plain or full-width digits.
    pub fn parse(text: &str) -> Option<Self> {
        let text: String = text.trim().nfkc().collect();
        let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((&text, ""));
        let digits = format!("{whole}{decimals:0<2}");
        let is_number = text.contains(|c: char| c.is_ascii_digit())
            && decimals.len() <= 2
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_number).map(Self)
    }

    /// Exact for whole points.
    pub fn percent(self, percent: u32) -> Self {
        Self::quotient(u64::from(self.0) * u64::from(percent), 100)
    }

    /// Zero for no points at all.
    pub fn mean(all: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = all.len() as u64;
        Self::quotient(all.map(|points| u64::from(points.0)).sum(), count)
    }

    /// Rounded down, so that only full marks are 100.
    pub fn percent_of(self, possible: Self) -> u32 {
        let percent = (u64::from(self.0) * 100).checked_div(possible.0.into());
        percent.unwrap_or(0) as u32
    }

    fn quotient(hundredths: u64, by: u64) -> Self {
        Self((hundredths + by / 2).checked_div(by).unwrap_or(0) as u32)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.fold(0, |sum, points| sum.saturating_add(points.0)))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 100, self.0 % 100) {
            (whole, 0) => write!(out, "{whole}"),
            (whole, rest) if rest % 10 == 0 => write!(out, "{whole}.{}", rest / 10),
            (whole, rest) => write!(out, "{whole}.{rest:02}"),
        }
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u32(self.0 / 100),
            _ => serializer.serialize_f64(f64::from(self.0) / 100.0),
        }
    }
}

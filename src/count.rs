//! Large numbers in messages.

use std::fmt;

use itertools::Itertools;

/// Displays `1234567` as `1,234,567`.
pub struct HumanCount(pub u64);

impl fmt::Display for HumanCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(","))
    }
}

/// Such as `1 move` or `1,200 moves`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

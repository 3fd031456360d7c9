//! The header line of a course CSV.

use crate::rush::format::table::{split, DELIMITERS};

pub(super) const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];

#[derive(Clone, PartialEq)]
pub(crate) struct Header {
    pub delimiter: u8,
    /// Where each of `COLUMNS` is, if it is there.
    pub places: [Option<usize>; 5],
}

impl Header {
    /// A line that names most of the columns.
    pub fn new(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        DELIMITERS.iter().filter(|&&d| text.contains(d as char)).find_map(|&delimiter| {
            let names = split(&text, delimiter);
            let places = COLUMNS.map(|column| names.iter().position(|name| name == column));
            (places.iter().flatten().count() >= 3).then_some(Self { delimiter, places })
        })
    }
}

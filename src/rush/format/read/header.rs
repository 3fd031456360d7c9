//! The header line of a course CSV.

use crate::rush::format::rows::{split, DELIMITERS};

pub(super) const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
/// What else people call each of them. These count only in a header that has all five.
const OTHER_NAMES: [&[&str]; 5] = [
    &["vehicle", "name", "id"],
    &["axis", "direction"],
    &["column", "x"],
    &["y"],
    &["len", "size"],
];

#[derive(Clone, PartialEq)]
pub(crate) struct Header {
    pub delimiter: u8,
    /// Where each of `COLUMNS` is, if it is there.
    pub places: [Option<usize>; 5],
    /// Whether it has `x` and `y`, which people count from 0 as often as from 1.
    pub is_cartesian: bool,
}

impl Header {
    /// A line that names most of the columns.
    pub fn new(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        DELIMITERS.iter().filter(|&&d| text.contains(d as char)).find_map(|&delimiter| {
            let names = split(&text, delimiter);
            let place = |column: &&str| names.iter().position(|name| name == column);
            let places = COLUMNS.each_ref().map(place);
            let all: [_; 5] = std::array::from_fn(|index| {
                places[index].or_else(|| OTHER_NAMES[index].iter().find_map(place))
            });
            let places = if all.contains(&None) { places } else { all };
            let is_cartesian = places[3].is_some() && places[3] == place(&"y");
            let header = Self { delimiter, places, is_cartesian };
            (places.iter().flatten().count() >= 3).then_some(header)
        })
    }
}

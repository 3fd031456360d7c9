//! The header line of a course CSV.

pub(super) const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];

#[derive(Clone, PartialEq)]
pub(crate) struct Header {
    pub delimiter: u8,
    /// Where each of `COLUMNS` is, if it is there.
    pub places: [Option<usize>; 5],
}

pub(super) fn split(text: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    let record = builder.from_reader(text.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|field| field.trim_matches('"').into()).collect()
}

impl Header {
    /// A line that names most of the columns.
    pub fn new(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        b",;\t|".iter().filter(|&&d| text.contains(d as char)).find_map(|&delimiter| {
            let names = split(&text, delimiter);
            let places = COLUMNS.map(|column| names.iter().position(|name| name == column));
            (places.iter().flatten().count() >= 3).then_some(Self { delimiter, places })
        })
    }
}

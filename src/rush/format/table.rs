//! The rows of a CSV, as spreadsheets save them.

pub(super) const DELIMITERS: &[u8] = b",;\t|";

pub(super) fn split(text: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    let record = builder.from_reader(text.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|field| field.trim_matches('"').into()).collect()
}

/// Spreadsheets may write 2 as `2.0` or `2,00`.
pub(super) fn whole(field: &str) -> &str {
    match field.split_once(['.', ',']) {
        Some((number, "0" | "00")) => number,
        _ => field,
    }
}

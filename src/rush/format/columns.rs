//! The columns of a plan that is saved as CSV.

use super::table::{rows, split, whole, DELIMITERS};

/// The lines that name a `car` and a `move`, of which one may be the header and the rest a title.
const MOST_HEADER_TRIES: usize = 8;

/// Where a CSV has its `car` and its `move`.
pub(super) struct Columns {
    /// How many lines are above the header.
    above: usize,
    delimiter: u8,
    places: [usize; 2],
    count: usize,
}

impl Columns {
    pub fn find(text: &str) -> Option<Self> {
        let lines = text.lines().map(str::to_lowercase).enumerate();
        let likely = lines.filter(|(_, line)| line.contains("car") && line.contains("move"));
        likely.take(MOST_HEADER_TRIES).find_map(|(above, line)| {
            DELIMITERS.iter().find_map(|&delimiter| {
                let names = split(&line, delimiter);
                let place = |column| names.iter().position(|name| name == column);
                Some(Self {
                    above,
                    delimiter,
                    places: [place("car")?, place("move")?],
                    count: names.len(),
                })
            })
        })
    }

    /// The numbered lines of the text, with only these two columns of each whole row.
    pub fn lines<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, String)> + 'a {
        let start: usize = text.split_inclusive('\n').take(self.above).map(str::len).sum();
        let rows = rows(&text[start..], self.delimiter).map(|(number, fields)| {
            let [car, distance] = self.places;
            let line = if fields.len() == self.count {
                format!("{} {}", fields[car], whole(&fields[distance]))
            } else {
                fields.join(" ")
            };
            (self.above + number, line)
        });
        (1..).zip(text[..start].lines().map(String::from)).chain(rows)
    }
}

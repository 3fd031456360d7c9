//! The flags that say how boards are read and counted.

use black_ice::cli;
use black_ice::rush::{BoardReader, Metric};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Counting {
    /// Count steps of one cell, or slides of any distance [default: a record's own, or steps]
    #[arg(long)]
    #[arg(value_parser = PossibleValuesParser::new(["steps", "slides"])
        .map(|name| if name == "steps" { Metric::Steps } else { Metric::Slides }))]
    metric: Option<Metric>,
}

impl Counting {
    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or(Metric::Steps)
    }
}

#[derive(clap::Args)]
pub struct Reading {
    #[command(flatten)]
    counting: Counting,
    /// The width and height of boards that do not state theirs [default: a guess]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u8, u8)>,
}

pub fn size(text: &str) -> Result<(u8, u8), String> {
    cli::size(text, 1..=16).map(|(width, height)| (width as u8, height as u8))
}

impl From<Reading> for BoardReader {
    fn from(Reading { counting, size }: Reading) -> Self {
        Self { metric: counting.metric, size }
    }
}

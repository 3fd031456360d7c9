//! `rush-hour generate`.

use anyhow::ensure;
use black_ice::cli::{self, note, Exit};
use black_ice::rush::{Generator, Layout, Metric};

use crate::args::size;

const DEFAULT_STEPS: usize = 20;
/// The longest 6x6 boards without walls, by the census: under CodinGame's rules, and under any.
const RECORD_STEPS: usize = 93;
const RECORD_SLIDES: usize = 51;

#[derive(clap::Args)]
pub struct Generate {
    /// The same seed gives the same boards
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many boards
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// Width and height, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "6x6", value_parser = size)]
    size: (u8, u8),
    /// The least length of a shortest plan [default: 20, if no length is given and no side is under 6]
    #[arg(long, value_name = "N")]
    min_steps: Option<usize>,
    /// The greatest length of a shortest plan
    #[arg(long, value_name = "N")]
    max_steps: Option<usize>,
    /// The least length in slides
    #[arg(long, value_name = "N")]
    min_slides: Option<usize>,
    /// The greatest length in slides
    #[arg(long, value_name = "N")]
    max_slides: Option<usize>,
    /// Put walls on each board: one, or this many
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=8))]
    walls: Option<u8>,
}

impl Generate {
    pub fn run(self) -> anyhow::Result<Exit> {
        let count = self.count as usize;
        let walls = self.walls.unwrap_or(0).into();
        let (width, height) = self.size;
        let side = Layout::CLASSIC.width;
        let has_default = self.max_steps.or(self.min_slides).or(self.max_slides).is_none()
            && width.min(height) >= side;
        let steps = self.min_steps.unwrap_or(if has_default { DEFAULT_STEPS } else { 0 })
            ..=self.max_steps.unwrap_or(usize::MAX);
        let slides = self.min_slides.unwrap_or(0)..=self.max_slides.unwrap_or(usize::MAX);
        // A slide is one step or more, and no board starts won.
        let is_possible = !steps.is_empty() && !slides.is_empty() && slides.start() <= steps.end();
        ensure!(
            is_possible && *steps.end().min(slides.end()) > 0,
            "no board has such lengths: a least is over a greatest, or a greatest is 0"
        );
        let is_past_records = *steps.start() > RECORD_STEPS || *slides.start() > RECORD_SLIDES;
        if walls == 0 && self.size == (side, side) && is_past_records {
            note(format_args!(
                "gave up: no such board exists; without walls, the longest take {RECORD_STEPS} steps and {RECORD_SLIDES} slides"
            ));
            return Ok(Exit::Limit);
        }
        let boards = Generator::new(self.seed).size(width, height)?.walls(walls);
        let mut boards = boards.length(Metric::Steps, steps).length(Metric::Slides, slides);
        let progress = cli::progress(Some(count), "boards");
        for made in (0..count).take_while(|_| cli::closed_for().is_none()) {
            progress.set_position(made as u64);
            let Some(board) = boards.next() else {
                progress.finish_and_clear();
                note(format_args!("gave up after {made} of {count} boards: found no more of that length; try a lower --min-steps or --min-slides"));
                return Ok(Exit::Limit);
            };
            cli::print_under(&progress, &(board.to_line() + "\n"))?;
        }
        Ok(Exit::Yes)
    }
}

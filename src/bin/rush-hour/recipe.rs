//! The flags that shape the boards of `rush-hour generate`.

use anyhow::ensure;
use black_ice::cli::{self, Exit, Written};
use black_ice::rush::{Challenge, Generator, Layout, Metric};

use crate::flags::{size, Counting};

const DEFAULT_STEPS: usize = 20;
/// The longest 6x6 boards without walls, by the census: under CodinGame's rules, and under any.
const RECORD_STEPS: usize = 93;
const RECORD_SLIDES: usize = 51;

#[derive(clap::Args)]
pub struct BoardFlags {
    #[command(flatten)]
    pack: cli::Generate,
    /// Width and height, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "6x6", value_parser = size)]
    size: (u8, u8),
    /// The least length of a shortest answer [default: 20, if no length is given and no side is under 6]
    #[arg(long, value_name = "N")]
    min_steps: Option<usize>,
    /// The greatest length of a shortest answer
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
    #[command(flatten)]
    counting: Counting,
}

impl BoardFlags {
    pub fn run(self) -> anyhow::Result<Exit> {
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
            cli::note(format_args!(
                "gave up: no such board exists; without walls, the longest take {RECORD_STEPS} steps and {RECORD_SLIDES} slides"
            ));
            return Ok(Exit::Limit);
        }
        let boards = Generator::new(0).size(width, height)?.walls(walls);
        let boards = boards.length(Metric::Steps, steps).length(Metric::Slides, slides);
        self.pack.run(&boards, &|game| {
            let text = game.board.to_line();
            let game = Challenge::new(game.board, self.counting.metric());
            Ok(Written { game, text, notes: Vec::new() })
        })
    }
}

//! The boards and maps to measure on.

use std::path::Path;
use std::process::Command;

use anyhow::{ensure, Context};
use chacha20::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const HARD_STATES: u64 = 100_000;

const RUSH_HOUR: &str = env!("CARGO_BIN_EXE_rush-hour");
const ICE: &str = env!("CARGO_BIN_EXE_ice");

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Game {
    Steps,
    Slides,
    Ice,
}

impl Game {
    pub fn our_command(self, jobs: u8) -> Vec<String> {
        let rush = |metric| {
            format!("solve --format length --stats --time-limit=0 --metric {metric} --jobs {jobs}")
        };
        let (program, flags) = match self {
            Self::Steps => (RUSH_HOUR, rush("steps")),
            Self::Slides => (RUSH_HOUR, rush("slides")),
            Self::Ice => (ICE, format!("--format json --stats --time-limit=0 --jobs {jobs}")),
        };
        [program].into_iter().chain(flags.split(' ')).map(String::from).collect()
    }
}

pub struct Set {
    pub name: String,
    pub game: Game,
    /// The input of each process, and the lengths that it should give, where they are listed.
    pub runs: Vec<(String, Vec<Option<String>>)>,
}

fn read(path: &Path) -> anyhow::Result<(String, String)> {
    let (_, text) = black_ice::cli::Source::open(Some(path))?.text()?;
    Ok((path.file_stem().unwrap_or_default().display().to_string(), text))
}

impl Set {
    pub fn rush(path: &Path, game: Game) -> anyhow::Result<Self> {
        read(path).map(|(name, text)| Self::of_boards(name, &text, game))
    }

    fn of_boards(name: String, text: &str, game: Game) -> Self {
        let boards = text.lines().filter_map(|line| {
            let mut fields = line.split_whitespace();
            let board = fields.next().filter(|board| !board.starts_with('#'))?;
            Some((
                format!("{board}\n"),
                fields
                    .nth((game == Game::Slides) as usize)
                    .filter(|&length| length != "?")
                    .map(String::from),
            ))
        });
        Self { name, game, runs: vec![boards.unzip()] }
    }

    pub fn ice(path: &Path) -> anyhow::Result<Self> {
        let (name, text) = read(path)?;
        let runs = text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
            let object: serde_json::Value = serde_json::from_str(line)?;
            let listed =
                object.get("shortest").map(|length| length.to_string().replace("null", "none"));
            anyhow::Ok((
                object["map"]
                    .as_str()
                    .or(object["facts"].as_str())
                    .context("a line has no `map` or `facts`")?
                    .to_owned(),
                vec![listed],
            ))
        });
        Ok(Self {
            runs: runs.collect::<Result<_, _>>().with_context(|| format!("in {name}"))?,
            name,
            game: Game::Ice,
        })
    }

    /// Random maps with water round them, 3 to 5 helpers and few rocks: those of `draws` that take
    /// us over 100,000 states, and are settled in `seconds`.
    pub fn hard(seed: u64, draws: usize, seconds: &str) -> anyhow::Result<Self> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let command =
            [ICE, "--format", "json", "--stats", "--time-limit", seconds].map(String::from);
        let mut runs = Vec::new();
        let mut unsettled = 0;
        for map in std::iter::repeat_with(|| sparse_map(&mut rng)).take(draws) {
            match crate::run::measure(&command, &map) {
                Ok((_, cost)) => runs.extend((cost.nodes > HARD_STATES).then(|| (map, vec![None]))),
                Err(_) => unsettled += 1,
            }
        }
        eprintln!(
            "of {draws} maps, {} are hard, and {unsettled} more were not settled in {seconds} s",
            runs.len()
        );
        Ok(Self { name: "hard maps".into(), game: Game::Ice, runs })
    }

    /// The commands make these, since a child's peak memory counts this process's too.
    pub fn seeded(game: Game) -> anyhow::Result<Vec<Self>> {
        let generate = |program: &str, flags: &str| {
            let output = Command::new(program).arg("generate").args(flags.split(' ')).output()?;
            ensure!(output.status.success(), "cannot generate with {flags}");
            Ok(String::from_utf8(output.stdout)?)
        };
        let boards = generate(RUSH_HOUR, "--seed 1 --count 60 --min-steps 35")?;
        let maps = (0..20).map(|seed| {
            let flags = format!("--seed {seed} --size 16x12 --helpers 3 --min-moves 14");
            generate(ICE, &flags).map(|map| (map, vec![None]))
        });
        let maps = Self {
            name: "seeded maps".into(),
            game: Game::Ice,
            runs: maps.collect::<Result<_, _>>()?,
        };
        // The plain search is the default rival, so these are as large as it can manage.
        let large = generate(RUSH_HOUR, "--seed 1 --count 10 --size 7 --min-steps 16")?;
        Ok(vec![
            Self::of_boards("seeded boards".into(), &boards, game),
            Self::of_boards("seeded 7x7".into(), &large, game),
            maps,
        ])
    }
}

fn sparse_map(rng: &mut ChaCha8Rng) -> String {
    let (width, height) = [(16, 10), (23, 23), (38, 38)][rng.random_range(0..3)];
    let mut cells = Vec::from(&"RGabcde"[..rng.random_range(5..=7)]);
    cells.extend(b"B".repeat(rng.random_range(0..=4)));
    cells.extend(b"#".repeat(width * height * rng.random_range(2..=8) / 100));
    cells.resize(width * height, b' ');
    cells.shuffle(rng);
    let edge = "W".repeat(width + 2) + "\n";
    let rows: String =
        cells.chunks(width).map(|row| format!("W{}W\n", String::from_utf8_lossy(row))).collect();
    format!("{edge}{rows}{edge}")
}

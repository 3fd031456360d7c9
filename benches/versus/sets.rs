//! The boards and maps to measure on.

use std::path::Path;
use std::process::Command;

use anyhow::{ensure, Context};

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
        let rush =
            |metric| format!("solve --format length --stats --metric {metric} --jobs {jobs}");
        let (program, flags) = match self {
            Self::Steps => (RUSH_HOUR, rush("steps")),
            Self::Slides => (RUSH_HOUR, rush("slides")),
            Self::Ice => (ICE, "--format json --stats".into()),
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
    let text = black_ice::cli::Source::open(Some(path))?.text()?;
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

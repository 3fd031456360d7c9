//! Runs our solvers beside a rival, in turns, and checks every length. See `docs/performance.md`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/plain/ice.rs"]
mod plain_ice;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/plain/rush.rs"]
mod plain_rush;
mod run;
mod sets;

use std::path::PathBuf;

use anyhow::ensure;
use clap::Parser;

use run::Cost;
use sets::{Game, Set};

/// Runs our solvers beside a rival, in turns, and checks every length
#[derive(Parser)]
#[command(
    bin_name = "cargo bench --bench versus --",
    after_help = "Examples:
  cargo bench --bench versus
  cargo bench --bench versus -- --rush boards.txt --slides -- ./rival
  cargo bench --bench versus -- --ice maps.jsonl --rounds 1 --alone"
)]
struct Cli {
    /// Lines of `board [steps [slides]]`. The rival gets all the boards, and prints a length for each
    #[arg(long, value_name = "FILE")]
    rush: Vec<PathBuf>,
    /// JSON lines with `map` or `facts`, and `shortest`. The rival gets one map a run, and prints its length
    #[arg(long, value_name = "FILE")]
    ice: Vec<PathBuf>,
    /// Draw this many random ice maps, and keep the hard ones
    #[arg(long, value_name = "DRAWS")]
    hard: Option<usize>,
    /// The seed of those maps
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Leave out those that we do not settle in this time
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    within: String,
    /// Count slides, not steps
    #[arg(long)]
    slides: bool,
    /// Our threads
    #[arg(long, default_value_t = 1)]
    jobs: u8,
    /// How often each side runs; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// In place of a comparison, give each puzzle --within seconds at each of these limits, and print the peak
    #[arg(long, value_name = "MIB,...", value_delimiter = ',')]
    memory: Vec<u32>,
    /// Run no rival
    #[arg(long, conflicts_with = "rival")]
    alone: bool,
    /// The rival's command [default: breadth-first search from the pathfinding crate]
    #[arg(last = true)]
    rival: Vec<String>,
    #[arg(long, hide = true)]
    be_the_rival: Option<Game>,
}

fn main() -> anyhow::Result<()> {
    // Cargo adds `--bench` at the very end.
    let cli = Cli::parse_from(std::env::args().filter(|word| word != "--bench"));
    if let Some(game) = cli.be_the_rival {
        return be_the_rival(game);
    }
    let game = if cli.slides { Game::Slides } else { Game::Steps };
    let rush = cli.rush.iter().map(|path| Set::rush(path, game));
    let mut sets =
        rush.chain(cli.ice.iter().map(|path| Set::ice(path))).collect::<Result<Vec<_>, _>>()?;
    sets.extend(cli.hard.map(|draws| Set::hard(cli.seed, draws, &cli.within)).transpose()?);
    if sets.is_empty() {
        sets = Set::seeded(game)?;
    }
    if !cli.memory.is_empty() {
        println!("set                limit MiB  peak MiB  over");
        return sets.iter().try_for_each(|set| sweep_memory(set, &cli));
    }
    println!("set                 size  our CPU s  rival CPU s  CPU ratio  wall ratio   our nodes  our MB  rival MB");
    sets.iter().try_for_each(|set| compare(set, &cli))
}

fn sweep_memory(set: &Set, cli: &Cli) -> anyhow::Result<()> {
    for &limit in &cli.memory {
        let mut command = set.game.our_command(cli.jobs);
        command.retain(|word| !word.starts_with("--time-limit"));
        command.extend([format!("--memory-limit={limit}"), format!("--time-limit={}", cli.within)]);
        let mut cost = Cost::default();
        for (input, _) in &set.runs {
            cost.add(run::measure(&command, input)?.1);
        }
        let peak = cost.megabytes * 1e6 / f64::from(1 << 20);
        println!("{:18} {limit:9} {peak:9.1} {:+5.1}", set.name, peak - f64::from(limit));
    }
    Ok(())
}

fn compare(set: &Set, cli: &Cli) -> anyhow::Result<()> {
    let ours = set.game.our_command(cli.jobs);
    let rival = match cli.rival.is_empty() {
        true => vec![
            std::env::current_exe()?.display().to_string(),
            format!("--be-the-rival={:?}", set.game).to_lowercase(),
        ],
        false => cli.rival.clone(),
    };
    let sides = &[ours, rival][..2 - cli.alone as usize];
    let mut rounds = vec![[Cost::default(); 2]; cli.rounds.into()];
    for costs in &mut rounds {
        for (input, listed) in &set.runs {
            let mut expected = listed.clone();
            for (command, total) in sides.iter().zip(costs.iter_mut()) {
                let (lengths, cost) = run::measure(command, input)?;
                ensure!(
                    lengths.len() == expected.len(),
                    "{} gave {} answers, not {}",
                    command[0],
                    lengths.len(),
                    expected.len()
                );
                for (number, (length, expected)) in (1..).zip(lengths.iter().zip(&mut expected)) {
                    let expected = expected.get_or_insert_with(|| length.clone());
                    ensure!(
                        length == expected,
                        "{}: {} gave {length}, not {expected}, for number {number} of\n{input}",
                        set.name,
                        command[0]
                    );
                }
                total.add(cost);
            }
        }
    }
    let median = |figure: &dyn Fn(&[Cost; 2]) -> f64| {
        let mut figures: Vec<f64> = rounds.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    let of_rival = |text: String| if cli.alone { "-".into() } else { text };
    println!(
        "{:18} {:5} {:10.3} {:>12} {:>10} {:>11} {:11} {:7.0} {:>9}",
        set.name,
        set.runs.iter().map(|(_, lengths)| lengths.len()).sum::<usize>(),
        median(&|[ours, _]| ours.cpu),
        of_rival(format!("{:.3}", median(&|[_, rival]| rival.cpu))),
        of_rival(format!("{:.1}", median(&|[ours, rival]| rival.cpu / ours.cpu))),
        of_rival(format!("{:.2}", median(&|[ours, rival]| rival.wall / ours.wall))),
        rounds[0][0].nodes,
        median(&|[ours, _]| ours.megabytes),
        of_rival(format!("{:.0}", median(&|[_, rival]| rival.megabytes))),
    );
    Ok(())
}

fn be_the_rival(game: Game) -> anyhow::Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let lengths = match game {
        Game::Ice => {
            vec![plain_ice::shortest(&input, &Default::default(), usize::MAX).ok().flatten()]
        }
        _ => input
            .lines()
            .map(|line| plain_rush::grid(line).shortest(game == Game::Slides))
            .collect(),
    };
    lengths
        .iter()
        .for_each(|length| println!("{}", length.map_or("none".into(), |n| n.to_string())));
    Ok(())
}

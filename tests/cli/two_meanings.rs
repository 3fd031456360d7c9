//! A known plan is written in a random style, on puzzles whose pieces are called as directions are.
//! It must be read as that plan, or not at all. `ANSWERS=1000000` makes a long run.

use black_ice::ice::Map;
use black_ice::rush::{Axis, Challenge, Metric};
use black_ice::text::claim::Claim;
use black_ice::text::dialect::Dialect;
use black_ice::text::reading::read_answer;
use black_ice::Direction;
use chacha20::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const SPELLINGS: [[&str; 4]; 8] = [
    ["up", "down", "left", "right"],
    ["UP", "DOWN", "LEFT", "RIGHT"],
    ["Up", "Down", "Left", "Right"],
    ["north", "south", "west", "east"],
    ["U", "D", "L", "R"],
    ["u", "d", "l", "r"],
    ["N", "S", "W", "E"],
    ["n", "s", "w", "e"],
];
/// `@` is the name, and `%` its motions.
const NAMINGS: [&str; 19] = [
    "@ %",
    "@: %",
    "@:%",
    "@, %",
    "@,%",
    "@|%",
    "@. %",
    "@ (%)",
    "@[%]",
    "(@, %)",
    "**@** %",
    "@ → %",
    "@ - %",
    "@\n%",
    "@\t%",
    "Move @ %",
    "Robot @:\n%",
    "\n### Robot @\n%",
    "\n# Piece @\n%",
];
/// `@` is the direction, and `%` the distance.
const MOTIONS: [&str; 12] = [
    "@ %",
    "@, %",
    "@ by %",
    "@ % cells",
    "@ (%)",
    "@ - % steps",
    "@ [% moves]",
    "@: %",
    "% @",
    "% cells @",
    "@\n%",
    "@ (% steps)",
];
/// `%` is the number of the next item.
const SEPARATORS: [&str; 14] = [
    " ",
    ", ",
    "\n",
    "\n\n",
    "; ",
    ". ",
    " -> ",
    ", then ",
    " | ",
    "\n- ",
    "\n%. ",
    " %) ",
    "\nStep %: ",
    ", #% ",
];
/// `@` is the answer, and `%` another plan.
const FRAMES: [&str; 14] = [
    "@",
    "<answer>@</answer>",
    "<answer>%</answer>\nNo:\n<answer>\n@\n</answer> Use <answer></answer>.",
    "<answer>%</answer>\nNo:\n<answer>@",
    "<think><answer>%</answer></think>@",
    "%</think>\nAnswer: @",
    "Answer: %\n\nFinal answer: @\n\nHope that helps!",
    "Answer: %\n\nWait, it should be @",
    "Answer: @\n\nWrong solution: %",
    "```\n%\n```\nBetter:\n```\n@\n```",
    "Solution:\n```text\n@\n```\nThat is all.",
    "\\boxed{%}\nSorry, I meant @",
    "~~%~~ @",
    "The answer is $\\boxed{@}$.",
];

/// A piece's number and name, and the ways that it can go.
type Piece = (usize, String, &'static [Direction]);
type Plan<'a> = Vec<(&'a Piece, Direction, usize)>;

struct Style {
    spelling: [&'static str; 4],
    naming: &'static str,
    /// `None` for a game without distances.
    motion: Option<&'static str>,
    separator: &'static str,
    /// Whether a piece is named once for all its moves in a row.
    is_grouped: bool,
    omits_one_cell: bool,
}

impl Style {
    fn random(has_distances: bool, rng: &mut ChaCha8Rng) -> Self {
        Self {
            spelling: *SPELLINGS.choose(rng).unwrap(),
            naming: NAMINGS.choose(rng).unwrap(),
            motion: has_distances.then(|| *MOTIONS.choose(rng).unwrap()),
            separator: SEPARATORS.choose(rng).unwrap(),
            is_grouped: rng.random(),
            omits_one_cell: rng.random(),
        }
    }

    fn write(&self, plan: &Plan) -> String {
        let mut text = String::new();
        for (index, &(piece, way, cells)) in plan.iter().enumerate() {
            let direction = self.spelling[way as usize];
            let motion = match self.motion {
                Some(form) if cells > 1 || !self.omits_one_cell => {
                    form.replace('@', direction).replace('%', &cells.to_string())
                }
                _ => direction.into(),
            };
            if index > 0 || self.separator.contains(['%', '-']) && !self.separator.contains('>') {
                text += &self.separator.replace('%', &(index + 1).to_string());
            }
            let goes_on = self.is_grouped && index > 0 && plan[index - 1].0 == piece;
            text += &if goes_on {
                motion
            } else {
                self.naming.replace('%', &motion).replace('@', &piece.1)
            };
        }
        text
    }

    /// Whether a distance starts the line of the next move, just as that move's number would.
    fn writes_a_numbered_list(&self) -> bool {
        self.motion == Some("@\n%") && !self.separator.starts_with('\n')
    }

    /// Whether ids and distances are written so that they say another plan plainly: `1. 3 UP`, or `3 UP 1 DOWN`.
    fn mixes_up_numbers(&self) -> bool {
        let is_spaced = [" ", " -> "].contains(&self.separator);
        let starts_with_distance = self.motion.is_some_and(|form| form.starts_with('%'));
        let ways = [is_spaced, self.is_grouped, starts_with_distance];
        self.naming == "@. %" || ways.into_iter().filter(|&way| way).count() > 1
    }

    /// Whether a lone robot's name is written just as its moves are, so that no reader could tell it from one.
    fn hides_name(&self) -> bool {
        let gap = self.naming.trim_start_matches("Move ").replace(['@', '%'], "");
        self.spelling == SPELLINGS[4] && (gap == self.separator || gap == "\n")
    }
}

/// Writes and reads so many plans, and gives how many were readable.
fn try_on<G: Dialect>(game: &G, pieces: &[Piece], count: usize, rng: &mut ChaCha8Rng) -> usize {
    let has_distances = G::NOUN == "board";
    let mut readable = 0;
    let mut misread = Vec::new();
    for _ in 0..count {
        let [plan, other]: [Plan; 2] = [(); 2].map(|()| {
            let length = rng.random_range(1..6);
            let random_move = |_| {
                let piece = pieces.choose(rng).unwrap();
                (
                    piece,
                    *piece.2.choose(rng).unwrap(),
                    if has_distances { rng.random_range(1..5) } else { 1 },
                )
            };
            (0..length).map(random_move).collect()
        });
        let mut style = Style::random(has_distances, rng);
        if pieces.len() == 1 && rng.random() {
            style.naming = "%";
        }
        if pieces.len() == 1 && style.hides_name() || style.writes_a_numbered_list() {
            continue;
        }
        if pieces[0].1 == "0" && style.mixes_up_numbers() {
            continue;
        }
        let frame = FRAMES.choose(rng).unwrap();
        let text = frame.replace('%', &style.write(&other)).replace('@', &style.write(&plan));
        let make = |&(piece, way, cells): &(&Piece, Direction, usize)| {
            game.move_of(piece.0, Some(way), cells as i64).unwrap()
        };
        let meant = Vec::from_iter(plan.iter().map(make));
        match read_answer(game, &text) {
            Ok(Claim::Plan(script)) if script.moves == meant && script.unknown_piece.is_none() => {
                readable += 1
            }
            Ok(Claim::Plan(script)) => {
                misread.push(format!("{text:?} as {:?}", game.spell_all(&script.moves)))
            }
            Ok(_) => misread.push(format!("{text:?} as no plan")),
            Err(_) => {}
        }
    }
    misread.sort_by_key(String::len);
    let shortest = misread[..misread.len().min(12)].join("\n");
    assert!(misread.is_empty(), "{} are misread on\n{}\n{shortest}", misread.len(), game.write());
    readable
}

#[test]
fn an_answer_is_read_as_it_was_meant_or_not_at_all() {
    let maps = [
        "#####\n#R G#\n#####",
        "########\n#RadeG #\n########",
        "######\n#R eG#\n######",
        "dim(1..3). pos(up,3,3). pos(e,2,2). pos(U,1,2). pos(R,2,1). target(up,1,1).",
    ];
    let boards = [
        "IoSSoUIoDooUAADoRoEEooRoLLNoWWooNooo",
        "up,up,.,e/.,.,.,e/R,R,U,./.,.,U,. red=R",
        "0 0 2 2 H\n1 3 1 2 V\n2 0 0 2 H\n3 4 2 2 V\n4 0 4 3 H\n",
    ];
    let total = std::env::var("ANSWERS").map_or(35_000, |count| count.parse().unwrap());
    let each = total / (maps.len() + boards.len());
    let rng = &mut ChaCha8Rng::seed_from_u64(40);
    for text in maps {
        let map: Map = text.parse().unwrap();
        let pieces = map.robots().map(|(robot, _)| map.name(robot));
        let pieces =
            pieces.map(|name| (map.piece_called(&name).unwrap(), name, &Direction::ALL[..]));
        let readable = try_on(&map, &Vec::from_iter(pieces), each, rng);
        assert!(readable > each / 5, "only {readable} of {each} are read on {text}");
    }
    for text in boards {
        let game = Challenge::new(text.parse().unwrap(), Metric::Slides);
        let ways =
            |axis| if axis == Axis::Vertical { &Direction::ALL[..2] } else { &Direction::ALL[2..] };
        let vehicles = game.board.vehicles().iter().enumerate();
        let pieces =
            vehicles.map(|(index, vehicle)| (index, vehicle.label.clone(), ways(vehicle.axis)));
        let readable = try_on(&game, &Vec::from_iter(pieces), each, rng);
        assert!(readable > each / 10, "only {readable} of {each} are read on {text}");
    }
}

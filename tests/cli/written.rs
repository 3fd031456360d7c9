//! Seeded plans, right and wrong, are written in every form and frame, and are never read as another plan.

use black_ice::ice::Map;
use black_ice::rush::{Challenge, Metric};
use black_ice::text::claim::Claim;
use black_ice::text::dialect::Dialect;
use black_ice::text::reading::read_answer;
use black_ice::text::Notation;
use black_ice::Direction;
use chacha20::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// One move, in the parts that a writer puts together.
struct Part {
    /// From 1.
    number: usize,
    piece: usize,
    name: String,
    way: Direction,
    cells: usize,
}

impl Part {
    fn word(&self) -> &'static str {
        self.way.word()
    }

    fn letter(&self) -> char {
        ['U', 'D', 'L', 'R'][self.way as usize]
    }

    fn compass(&self) -> &'static str {
        ["north", "south", "west", "east"][self.way as usize]
    }

    fn signed(&self) -> String {
        format!("{}{}", ["-", "+"][self.way as usize % 2], self.cells)
    }

    fn numeral(&self) -> &'static str {
        ["one", "two", "three", "four"][self.cells - 1]
    }
}

/// How a move is written, and what may stand between two.
type Form = (fn(&Part) -> String, &'static [&'static str]);

const ANY: &[&str] = &[", ", "\n", " ", "; ", ", then ", " -> "];
const PARTED: &[&str] = &[", ", "\n", "; ", ", then "];
const LINES: &[&str] = &["\n"];
/// The moves are the items of a list.
const LIST: &[&str] = &[",", ",\n  "];

const RUSH: [Form; 15] = [
    (|p| format!("{} {} {}", p.name, p.word().to_uppercase(), p.cells), ANY),
    (|p| format!("{} {} {}", p.name.to_lowercase(), p.compass(), p.cells), ANY),
    (|p| format!("{} {} {}", p.name, p.letter(), p.cells), PARTED),
    (|p| format!("{}{}", p.name, p.signed()), ANY),
    (|p| format!("{},{}", p.name, p.signed()), LINES),
    (|p| format!("{0}{0}{1}", p.name, p.signed()), &[" ", ", "]),
    (|p| format!("{} {} by {}", p.name, p.word(), p.cells), ANY),
    (|p| format!("{} {} {}", p.name, p.word(), p.numeral()), PARTED),
    (|p| format!("move {} {} cells to the {}", p.name, p.numeral(), p.word()), PARTED),
    (|p| format!("{}. Move car **{}** {} {} spaces.", p.number, p.name, p.word(), p.cells), LINES),
    (|p| format!("Step {}: {} {} {}", p.number, p.name, p.word(), p.cells), &["\n", ", "]),
    (|p| format!("Car {}:\n- {} {}", p.name, p.word(), p.cells), LINES),
    (|p| format!("('{}', '{}', {})", p.name, p.word(), p.cells), LIST),
    (|p| format!("\"{} {} {}\"", p.name, p.word(), p.cells), LIST),
    (
        |p| {
            let Part { number, name, cells, .. } = p;
            let way = p.word();
            format!(
                r#"{{"distance": {cells}, "car": "{name}", "step": {number}, "direction": "{way}"}}"#
            )
        },
        LIST,
    ),
];

const ICE: [Form; 10] = [
    (|p| format!("{} {}", p.name, p.word()), ANY),
    (|p| format!("{} {}", p.name.to_uppercase(), p.compass()), ANY),
    (|p| format!("{}:{}", p.name, p.letter()), ANY),
    (|p| format!("{} {}", p.name, p.letter()), PARTED),
    (|p| format!("{}. Move robot {} {}", p.number, p.name, p.word()), &["\n", " "]),
    (|p| format!("Robot {}:\n- {}", p.name, p.word()), &["\n", "\n\n"]),
    (|p| format!("({}, {})", p.name, p.letter()), &[", ", "\n"]),
    (|p| format!(r#"("{}","{}")"#, p.name, p.letter()), LIST),
    (
        |p| {
            format!(
                "{{'step': {}, 'robot': '{}', 'direction': '{}'}}",
                p.number,
                p.name,
                p.letter()
            )
        },
        LIST,
    ),
    (|p| format!("{}{}", p.name, p.letter()), ANY),
];

/// `@` is the answer, and `%` the number of its moves.
const FRAMES: [&str; 13] = [
    "@",
    "A goes up, I think, or is it R?\n<answer>@</answer>\nThat is all.",
    "<answer>D left</answer> No!\n<ANSWER>\n```\n@\n```\n</ANSWER>",
    "So we get $\\boxed{\\text{@}}$.",
    "The answer is @",
    "So the final answer is as follows: @",
    "Answer: no solution\n\nWait.\n\n**Final Answer:** @\n\nHope that helps!",
    "## Solution:\n\n```text\n@\n```\nThat frees the exit.",
    "<think>\n```\nU U\n```</think>Better:\n```\n@\n```\nDone.",
    "%\n@",
    "@ (% moves)",
    "The solution is:\n% moves\n@",
    "@\nTotal: % moves",
];

/// Words that have no job, although most could be spelt out as moves.
const STRAYS: [&str; 22] = [
    "is", "we", "us", "so", "an", "as", "all", "new", "see", "dull", "not", "back", "twice", "Is",
    "ad", "or", "be", "sew", "again", "wait", "?", "never",
];

/// Each board with its labels, and whether those are horizontal.
fn boards() -> Vec<(Challenge, Vec<(String, bool)>)> {
    let texts = [
        "IoSSoUIoDooUAADoRoEEooRoLLNoWWooNooo",
        "0 0 2 2 H\n1 3 1 2 V\n2 0 0 2 H\n3 4 2 2 V\n4 0 4 3 H\n",
    ];
    let with_labels = |text: &str| {
        let game = Challenge::new(text.parse().unwrap(), Metric::Slides);
        let vehicles = game.board.vehicles().iter();
        let labels =
            vehicles.map(|it| (it.label.clone(), it.axis == black_ice::rush::Axis::Horizontal));
        let labels = labels.collect();
        (game, labels)
    };
    texts.map(with_labels).into()
}

/// The moves that a text is read as, or `None` if it is unreadable.
fn read<G: Notation>(game: &G, text: &str) -> Option<Vec<G::Move>> {
    match read_answer(game, text) {
        Ok(Claim::Plan(script)) if script.unknown_piece.is_none() => Some(script.moves),
        Ok(_) => panic!("{text:?} is read as something other than moves of this puzzle"),
        Err(_) => None,
    }
}

/// Whether a bare `R` or `e` stands before a letter, or only spaces keep numbers and letters apart.
fn could_have_two_meanings(plan: &[Part], text: &str, answer: &str, gap: &str) -> bool {
    let has_bare_letters = |part: &Part| {
        [" ", ", "]
            .iter()
            .any(|gap| answer.contains(&format!("{}{gap}{}", part.name, part.letter())))
    };
    let is_lettered = plan[0].name.len() == 1 && plan.iter().all(has_bare_letters);
    let has_ids = plan[0].name.contains(char::is_numeric);
    let starts_with_number = text.lines().any(|line| line.starts_with(&plan.len().to_string()));
    has_ids && starts_with_number
        || is_lettered && !answer.contains(char::is_numeric)
        || [" ", " -> "].contains(&gap)
}

fn check<G: Dialect>(game: &G, plan: &[Part], (write, gaps): Form, rng: &mut ChaCha8Rng) {
    let make = |part: &Part| game.move_of(part.piece, Some(part.way), part.cells as i64).unwrap();
    let meant: Vec<_> = plan.iter().map(make).collect();
    let gap = gaps.choose(rng).unwrap();
    let moves = Vec::from_iter(plan.iter().map(write)).join(gap);
    let is_list = gaps == LIST;
    let answer = if is_list { format!("[{moves}]") } else { moves };
    for frame in FRAMES {
        if is_list && frame.contains("\\text") {
            continue;
        }
        let frame = frame.replace('%', &plan.len().to_string());
        let text = frame.replace('@', &answer);
        let why = read_answer(game, &text).err();
        if why.as_ref().is_some_and(|why| why.message.contains("in two ways")) {
            assert!(could_have_two_meanings(plan, &text, &answer, gap), "{text:?}: {why:?}");
            continue;
        }
        assert!(read(game, &text).as_ref() == Some(&meant), "{text:?}: {why:?}");

        // JSON allows only its own spaces.
        if !is_list {
            let text = text.replace(' ', ["\u{a0}", "\u{2009}", "\u{202f}"].choose(rng).unwrap());
            assert!(read(game, &text).as_ref() == Some(&meant), "{text:?}");
        }

        let spaces = answer.match_indices([' ', '\n']).map(|(at, _)| at);
        let at = *Vec::from_iter(spaces.chain([0, answer.len()])).choose(rng).unwrap();
        let stray = STRAYS.choose(rng).unwrap();
        let text = frame.replace('@', &format!("{} {stray} {}", &answer[..at], &answer[at..]));
        assert!(read(game, &text).is_none_or(|moves| moves == meant), "{text:?}");
    }
}

#[test]
fn a_boards_plans_are_read_as_written_and_stray_words_never_change_them() {
    let mut rng = ChaCha8Rng::seed_from_u64(32);
    for (game, labels) in boards() {
        let has_ids = labels[0].0 == "0";
        // `33+1` is car 33.
        let forms = RUSH.iter().enumerate().filter(|&(index, _)| !has_ids || index != 5);
        for (_, &form) in forms.cycle().take(600) {
            let plan = Vec::from_iter((1..=rng.random_range(1..6)).map(|number| {
                let piece = rng.random_range(0..labels.len());
                let (name, is_horizontal) = labels[piece].clone();
                let way = Direction::ALL[2 * usize::from(is_horizontal) + rng.random_range(0..2)];
                Part { number, piece, name, way, cells: rng.random_range(1..5) }
            }));
            check(&game, &plan, form, &mut rng);
        }
    }
}

#[test]
fn a_maps_plans_are_read_as_written_and_stray_words_never_change_them() {
    let mut rng = ChaCha8Rng::seed_from_u64(32);
    let facts = "dim(1..3). pos(red,3,3). pos(blue,2,2). pos(green,1,2). target(red,1,1).";
    for (text, forms) in [("########\n#RadeG #\n########", &ICE[..]), (facts, &ICE[..9])] {
        let map: Map = text.parse().unwrap();
        let robots = Vec::from_iter(map.robots().map(|(robot, _)| map.name(robot)));
        for &form in forms.iter().cycle().take(600) {
            let plan = Vec::from_iter((1..=rng.random_range(1..6)).map(|number| {
                let name = robots.choose(&mut rng).unwrap().clone();
                let piece = map.piece_called(&name).unwrap();
                Part {
                    number,
                    piece,
                    name,
                    way: *Direction::ALL.choose(&mut rng).unwrap(),
                    cells: 1,
                }
            }));
            check(&map, &plan, form, &mut rng);
        }
    }
}

/// Whatever is read of a soup of tokens is read again from its own spelling, and nothing panics.
#[test]
fn any_soup_of_tokens_is_read_or_refused() {
    let soup: Vec<&str> = "A|D|R|U|a|d|I|0|1|2|3|up|left|two|+1|-2|-|.|,|:|(|)|[|]|{|}|\"|'|\n|\n\n| | | |#|move|\
        step|moves|car|by|the|to|then|in|Answer:|the answer is|<answer>|</answer>|\\boxed{|\\text|\\|```|é|→|_|*|\
        99999999999|no solution|car,move|blue"
        .split('|')
        .collect();
    fn try_on<G: Notation>(game: &G, text: &str) -> bool {
        let Ok(Claim::Plan(script)) = read_answer(game, text) else { return false };
        let again = serde_json::to_string(&game.spell_all(&script.moves)).unwrap();
        assert!(read(game, &again) == Some(script.moves), "{text:?}");
        true
    }
    let mut rng = ChaCha8Rng::seed_from_u64(32);
    let boards = boards();
    let map: Map = "########\n#RadeG #\n########".parse().unwrap();
    let mut plans = 0;
    for _ in 0..40_000 {
        let gap = ["", " "].choose(&mut rng).unwrap();
        let length = rng.random_range(1..9);
        let text = Vec::from_iter((0..length).map(|_| *soup.choose(&mut rng).unwrap())).join(gap);
        plans += boards.iter().filter(|(game, _)| try_on(game, &text)).count();
        plans += usize::from(try_on(&map, &text));
    }
    assert!(plans > 500, "only {plans} texts were plans, so this tests little");
}

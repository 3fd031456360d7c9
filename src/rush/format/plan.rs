//! Plans as text: ours, and other people's.

use super::columns::Columns;
use crate::json;
use crate::rush::model::{Board, BoardError, Direction, Metric, Move};
use crate::text::without_fences;

const LONGEST_ANSWER: usize = 4 << 20;
const CSV_HEADER: &str = "car,move";

/// What someone says of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// These moves win.
    Plan(Vec<Move>),
    /// The shortest plan has so many moves.
    Length(usize),
    /// There is no solution.
    Unsolvable,
}

/// A legal move in the board's labels: `B UP` as a step, and `B UP 2` as a slide.
pub fn write_move(board: &Board, played: Move, metric: Metric) -> String {
    let label = &board.vehicles()[played.vehicle].label;
    match metric {
        Metric::Steps if played.distance == 1 => format!("{label} {}", played.direction),
        _ => format!("{label} {} {}", played.direction, played.distance),
    }
}

/// A legal plan as courses hand it in: `car,move`, where right and down are positive.
pub fn write_csv(board: &Board, plan: &[Move]) -> String {
    let row = |played: &Move| {
        let sign = if played.direction.is_forward() { "" } else { "-" };
        format!("{},{sign}{}\n", board.vehicles()[played.vehicle].label, played.distance)
    };
    format!("{CSV_HEADER}\n") + &plan.iter().map(row).collect::<String>()
}

/// Reads whatever `rush-hour solve` prints for one board, and moves such as `B UP 2`, `B,-2` or `B-2`.
///
/// # Errors
///
/// If the text is in none of those forms, or names a vehicle that the board has not. Whether its
/// moves are legal is not looked at.
pub fn read_answer(board: &Board, text: &str) -> Result<Answer, BoardError> {
    read_any(board, text)?.ok_or_else(|| BoardError::syntax("the answer holds no moves".into()))
}

/// Reads the moves of a game so far, in any form of a plan. There may be none.
///
/// # Errors
///
/// As [`read_answer`], and if the text is an answer without moves, such as a length.
pub fn read_played(board: &Board, text: &str) -> Result<Vec<Move>, BoardError> {
    let what = match read_any(board, text)? {
        None => return Ok(Vec::new()),
        Some(Answer::Plan(plan)) => return Ok(plan),
        Some(Answer::Length(_)) => "this is a length",
        Some(Answer::Unsolvable) => "this says that there is no solution",
    };
    Err(BoardError::syntax(format!("{what}, and holds no moves")))
}

/// `None` if the text says nothing.
fn read_any(board: &Board, text: &str) -> Result<Option<Answer>, BoardError> {
    if text.len() > LONGEST_ANSWER {
        return Err(BoardError::syntax("the answer is over the limit of 4 MiB".into()));
    }
    let bare = without_fences(text);
    if bare.starts_with('{') {
        return read_json(board, bare).map(Some);
    }
    if let Ok(length) = bare.parse() {
        return Ok(Some(Answer::Length(length)));
    }
    let mut plan = Vec::new();
    let mut has_heading = false;
    let uncommented: String = text.lines().flat_map(|line| [before_comment(line), "\n"]).collect();
    let columns = Columns::find(&uncommented);
    let lines: Box<dyn Iterator<Item = (usize, String)>> = match &columns {
        Some(columns) => Box::new(columns.lines(&uncommented)),
        None => Box::new((1..).zip(text.lines().map(String::from))),
    };
    for (number, line) in lines {
        let fault = |fault: String| BoardError::syntax(format!("line {number}: {fault}"));
        let line = without_fences(&line);
        let lower = line.to_lowercase();
        if plan.is_empty() && (lower == "none" || lower.ends_with("no solution")) {
            return Ok(Some(Answer::Unsolvable));
        }
        let is_header = words(&lower).eq(words(CSV_HEADER));
        if is_header
            || line.contains(": ")
                && ["step", "slide"].iter().any(|unit| lower.trim_end_matches('s').ends_with(unit))
        {
            if std::mem::replace(&mut has_heading, true) {
                return Err(fault(
                    "a second answer starts here, and one is checked at a time".into(),
                ));
            }
        } else if !is_drawing(board, line) {
            let before = plan.len();
            match read_moves(board, before_comment(line), &mut plan) {
                // Above a header, what is no move is a title.
                Err(_) if columns.is_some() && !has_heading => plan.truncate(before),
                result => result.map_err(fault)?,
            }
        }
    }
    Ok((has_heading || !plan.is_empty()).then_some(Answer::Plan(plan)))
}

fn before_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or("")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty())
}

/// Whether a line is a row of `--show`, or the arrow at its exit.
fn is_drawing(board: &Board, line: &str) -> bool {
    let cells = || {
        line.split_whitespace()
            .filter(|cell| !["<", ">", "^", "v"].contains(cell) || find(board, cell).is_some())
    };
    let is_cell = |cell: &str| [".", "x"].contains(&cell) || find(board, cell).is_some();
    ["^", "v"].contains(&line)
        || cells().count() == usize::from(board.layout().width) && cells().all(is_cell)
}

fn find(board: &Board, label: &str) -> Option<usize> {
    board.vehicles().iter().position(|vehicle| vehicle.label == label)
}

pub(super) fn direction(word: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| direction.to_string().eq_ignore_ascii_case(word))
}

fn read_moves(board: &Board, line: &str, plan: &mut Vec<Move>) -> Result<(), String> {
    let is_numbering =
        |word: &&str| word.strip_suffix('.').is_some_and(|number| number.parse::<u32>().is_ok());
    let words: Vec<&str> = words(line).filter(|word| !is_numbering(word)).collect();
    let mut rest = &words[..];
    while let [first, after @ ..] = rest {
        let sign = first.find(['+', '-']).filter(|&at| at > 0);
        let (label, amount, after) = match (sign, after) {
            (Some(at), _) => (&first[..at], &first[at..], after),
            (None, [amount, after @ ..]) => (*first, *amount, after),
            (None, []) => {
                return Err(format!("expected a move such as `B UP 2` or `B,-2`, found {first:?}"))
            }
        };
        let vehicle =
            find(board, label).ok_or_else(|| format!("the board has no vehicle {label:?}"))?;
        // A number that is followed by a direction is the next move's label.
        let has_distance = |next: &&&str| {
            next.parse::<u64>().is_ok() && after.get(1).is_none_or(|word| direction(word).is_none())
        };
        let given = after.first().filter(has_distance).filter(|_| direction(amount).is_some());
        let distance = |text: &str| text.parse().ok().filter(|&distance| distance > 0);
        let (direction, distance) = match direction(amount) {
            Some(direction) => (direction, given.map_or(Some(1), |text| distance(text))),
            None => {
                let axis = board.vehicles()[vehicle].axis;
                (
                    Direction::along(axis, !amount.starts_with('-')),
                    distance(amount.strip_prefix('-').unwrap_or(amount)),
                )
            }
        };
        let fault = || {
            format!(
                "{label} needs a direction, or a distance other than 0, not {:?}",
                given.unwrap_or(&amount)
            )
        };
        plan.push(Move { vehicle, direction, distance: distance.ok_or_else(fault)? });
        rest = &after[given.is_some() as usize..];
    }
    Ok(())
}

fn read_json(board: &Board, text: &str) -> Result<Answer, BoardError> {
    let read = |text: &str| {
        let mut moves = Vec::new();
        read_moves(board, text, &mut moves)?;
        moves.pop().filter(|_| moves.is_empty()).ok_or_else(|| "it is not one move".to_string())
    };
    Ok(json::read_moves(text, read)
        .map_err(BoardError::syntax)?
        .map_or(Answer::Unsolvable, Answer::Plan))
}

//! Printable cards as SVG: each board on the left of a fold, and its answer on the right.

use svg::node::element::{Group, Path, Text};
use svg::Node;

use crate::rush::model::{Axis, Board, Challenge, Direction, Layout, Move, Vehicle};
use crate::text::picture::{document, Diagram, Solved};
use crate::text::shapes::{arrowhead, caption, grid_lines, label, rectangle, stroked, Spot, INK};
use crate::text::{plural, Notation};

/// Each half of a card is a square of this side.
const HALF: f32 = 10.0;
const MARGIN: f32 = 1.125;
const GAP: f32 = 0.375;
const RED: &str = "#d62839";
const RIM: &str = "#8793a1";
/// Light enough for black labels, and none of them red.
const COLOURS: [&str; 8] =
    ["#9ecbf0", "#b5dc9a", "#f7d784", "#d3b8ec", "#8fd9d0", "#f5c09a", "#c9cfd8", "#e3e08a"];

/// Draws a card for each board and its plan.
pub(super) fn cards(puzzles: &[Solved<Challenge>]) -> String {
    let mut cards = Group::new();
    let mut top = GAP;
    for (number, Solved { game, plan, .. }) in (1..).zip(puzzles) {
        let rim = rectangle([0.0, 0.0, 2.0 * HALF, HALF], "none").set("rx", GAP);
        let card = Group::new()
            .add(rim.set("stroke", RIM).set("stroke-width", 0.025))
            .add(stroked(&format!("M{HALF} 0v{HALF}"), RIM, 0.025).set("stroke-dasharray", 0.15))
            .add(title(MARGIN, &format!("Puzzle {number}")))
            .add(diagram(&game.board).within([GAP, MARGIN, HALF - 2.0 * GAP, HALF - MARGIN - GAP]))
            .add(answer(game, plan.as_deref()));
        cards.append(card.set("transform", format!("translate({GAP} {top})")));
        top += HALF + GAP;
    }
    document(cards, 2.0 * (HALF + GAP), top)
}

fn title(x: f32, text: &str) -> Text {
    caption((x, 0.75), text, 0.425).set("font-weight", 700)
}

/// The board alone.
pub(super) fn diagram(board: &Board) -> Diagram {
    let Layout { width, height, .. } = board.layout();
    let size = (width.into(), height.into());
    let frame = rectangle([0.0, 0.0, width.into(), height.into()], INK).set("fill-opacity", 0.04);
    let mut lot = Group::new().set("stroke-width", 0.035).add(grid_lines(size, "#d8dee5"));
    lot = lot.add(frame.set("stroke", INK)).add(exit(board));
    for (x, y) in board.walls() {
        lot.append(rectangle([x.into(), y.into(), 1.0, 1.0], "#3a4856"));
    }
    for (index, each) in board.vehicles().iter().enumerate() {
        lot.append(vehicle(each, index));
    }
    let smallest_label = board.vehicles().iter().map(label_size).fold(1.0, f32::min);
    Diagram { layers: [lot, Group::new(), Group::new()], size, smallest_label }
}

/// The cell beyond the exit.
pub(super) fn way_out(board: &Board) -> Spot {
    let Layout { width, height, exit } = board.layout();
    let lane = f32::from(board.vehicles()[0].lane_and_offset().0);
    match exit {
        Direction::Up => (lane, -1.0),
        Direction::Down => (lane, height.into()),
        Direction::Left => (-1.0, lane),
        Direction::Right => (width.into(), lane),
    }
}

/// An arrow that is just outside the grid.
fn exit(board: &Board) -> Path {
    let ((x, y), way) = (way_out(board), board.layout().exit);
    let (dx, dy) = way.offset();
    arrowhead((x + 0.5 - dx as f32 / 8.0, y + 0.5 - dy as f32 / 8.0), way, RED)
}

/// The column, row, width and height of a vehicle.
pub(super) fn outline(vehicle: &Vehicle) -> [f32; 4] {
    let [x, y, length] = [vehicle.x, vehicle.y, vehicle.length].map(f32::from);
    match vehicle.axis {
        Axis::Horizontal => [x, y, length, 1.0],
        Axis::Vertical => [x, y, 1.0, length],
    }
}

fn label_size(vehicle: &Vehicle) -> f32 {
    1.0 / vehicle.label.len().max(2) as f32
}

fn vehicle(vehicle: &Vehicle, index: usize) -> Group {
    const INSET: f32 = 0.0625;
    let [x, y, width, height] = outline(vehicle);
    let (paint, ink) =
        if index == 0 { (RED, "#fff") } else { (COLOURS[index % COLOURS.len()], INK) };
    let body = rectangle([x + INSET, y + INSET, width - 2.0 * INSET, height - 2.0 * INSET], paint);
    let name = label((x + width / 2.0, y + height / 2.0), &vehicle.label, label_size(vehicle), ink);
    // A sheet's key hides the labels.
    let name = name.set("style", "opacity:var(--labels,1)");
    Group::new().add(body.set("rx", 0.2).set("stroke", INK)).add(name)
}

/// The moves in columns, as large as fits.
fn answer(game: &Challenge, plan: Option<&[Move]>) -> Group {
    /// The width of a column in lines.
    const COLUMN: f32 = 6.5;
    const TALLEST_LINE: f32 = 0.5;
    let left = HALF + MARGIN / 2.0;
    let Some(plan) = plan else { return Group::new().add(title(left, "No solution")) };
    let room = HALF - 1.5 * MARGIN;
    let line = |columns: usize| (room / plan.len().div_ceil(columns) as f32).min(TALLEST_LINE);
    let fits = |&columns: &usize| columns as f32 * COLUMN * line(columns) <= room + MARGIN / 2.0;
    let line = line((1..=plan.len()).rfind(fits).unwrap_or(1));
    let rows = ((room / line).round() as usize).max(1);
    let length = plural(plan.len(), game.unit());
    let mut group = Group::new().add(title(left, &format!("Answer: {length}")));
    for (index, spelt) in game.spell_all(plan).iter().enumerate() {
        let x = left + (index / rows) as f32 * COLUMN * line;
        let y = MARGIN + GAP + (index % rows) as f32 * line;
        group.append(caption((x, y), &format!("{}. {spelt}", index + 1), line * 0.75));
    }
    group
}

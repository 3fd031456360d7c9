//! Printable cards as SVG: each board on the left of a fold, and its answer on the right.

use svg::node::element::{Group, Line, Path, Rectangle, Style, Text};
use svg::{Document, Node};

use super::plan::write_move;
use crate::rush::model::{Axis, Board, Challenge, Direction, Layout, Metric, Move, Vehicle};
use crate::text::picture::{Diagram, Solved};
use crate::text::plural;

/// Each half of a card is a square of this side.
const HALF: f32 = 400.0;
const MARGIN: f32 = 44.0;
const GAP: f32 = 16.0;
/// Light enough for black labels, and none of them red.
const COLOURS: [&str; 8] =
    ["#9ecbf0", "#b5dc9a", "#f7d784", "#d3b8ec", "#8fd9d0", "#f5c09a", "#c9cfd8", "#e3e08a"];
const STYLE: &str = "text{font-family:sans-serif;fill:#1c2530}\
    .label{font-weight:700;text-anchor:middle;opacity:var(--labels,1)}.red{fill:#fff}.title{font-size:17px;font-weight:700}";

/// Draws a card for each board and its plan.
pub(super) fn cards(puzzles: &[Solved<Challenge>]) -> String {
    let width = 2.0 * (HALF + GAP);
    let height = GAP + puzzles.len() as f32 * (HALF + GAP);
    let mut document = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height);
    document.append(Style::new(STYLE));
    document.append(rectangle([0.0, 0.0, width, height], "#fff"));
    for (index, Solved { game: Challenge { board, metric, .. }, plan, .. }) in
        puzzles.iter().enumerate()
    {
        let fold = Line::new()
            .set("x1", HALF)
            .set("x2", HALF)
            .set("y2", HALF)
            .set("stroke-dasharray", "6 6");
        let card = Group::new()
            .set("transform", format!("translate({GAP} {})", GAP + index as f32 * (HALF + GAP)))
            .add(
                rectangle([0.0, 0.0, 2.0 * HALF, HALF], "none")
                    .set("rx", 14)
                    .set("stroke", "#8793a1"),
            )
            .add(fold.set("stroke", "#8793a1"))
            .add(title(MARGIN, format!("Puzzle {}", index + 1)))
            .add(grid(board))
            .add(answer(board, plan.as_deref(), *metric));
        document.append(card);
    }
    format!("{document}\n")
}

fn rectangle([x, y, width, height]: [f32; 4], fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", fill)
}

fn title(x: f32, text: String) -> Text {
    Text::new(text).set("class", "title").set("x", x).set("y", MARGIN * 0.7)
}

/// The board, as large as fits its half of a card.
fn grid(board: &Board) -> Group {
    let Layout { width, height, .. } = board.layout();
    let cell = (HALF - 2.0 * MARGIN) / f32::from(width.max(height));
    lot(board, cell)
        .set("transform", format!("translate({MARGIN} {}) scale({cell})", MARGIN + GAP / 2.0))
}

/// The board alone.
pub(super) fn diagram(board: &Board) -> Diagram {
    const CELL: f32 = 40.0;
    let Layout { width, height, .. } = board.layout();
    let sizes = board.vehicles().iter().map(label_size);
    Diagram {
        layers: [lot(board, CELL).add(Style::new(STYLE)), Group::new(), Group::new()],
        size: (width.into(), height.into()),
        smallest_label: sizes.fold(1.0, f32::min),
    }
}

/// The board in units of one cell, with lines that suit a `cell` of this many pixels.
fn lot(board: &Board, cell: f32) -> Group {
    let Layout { width, height, .. } = board.layout();
    let columns = (1..width).map(|x| format!("M{x} 0v{height}"));
    let lines: String = columns.chain((1..height).map(|y| format!("M0 {y}h{width}"))).collect();
    let frame =
        rectangle([0.0, 0.0, width.into(), height.into()], "#f6f8fa").set("stroke", "#1c2530");
    let mut group = Group::new()
        .set("stroke-width", 1.5 / cell)
        .add(frame)
        .add(Path::new().set("d", lines).set("stroke", "#d8dee5"))
        .add(exit(board, MARGIN / 3.0 / cell));
    for (x, y) in board.walls() {
        group.append(rectangle([x.into(), y.into(), 1.0, 1.0], "#3a4856"));
    }
    board
        .vehicles()
        .iter()
        .enumerate()
        .fold(group, |group, (index, each)| group.add(vehicle(each, index)))
}

/// An arrow of this size, just outside the grid and in line with the red car.
fn exit(board: &Board, size: f32) -> Path {
    let Layout { width, height, exit } = board.layout();
    let lane = f32::from(board.vehicles()[0].lane_and_offset().0) + 0.5;
    let (x, y, angle) = match exit {
        Direction::Right => (width.into(), lane, 0),
        Direction::Down => (lane, height.into(), 90),
        Direction::Left => (0.0, lane, 180),
        Direction::Up => (lane, 0.0, 270),
    };
    let place = format!("translate({x} {y}) rotate({angle}) scale({size})");
    Path::new().set("d", "M.2 -.8l1 .8l-1 .8z").set("fill", "#d62839").set("transform", place)
}

/// In cells.
fn label_size(vehicle: &Vehicle) -> f32 {
    1.0 / vehicle.label.len().max(2) as f32
}

fn vehicle(vehicle: &Vehicle, index: usize) -> Group {
    const INSET: f32 = 0.07;
    /// Text is set large and scaled down, since renderers round tiny font sizes.
    const TEXT_SCALE: f32 = 100.0;
    let [x, y, length] = [vehicle.x, vehicle.y, vehicle.length].map(f32::from);
    let [width, height] =
        if vehicle.axis == Axis::Horizontal { [length, 1.0] } else { [1.0, length] };
    let colour = if index == 0 { "#d62839" } else { COLOURS[index % COLOURS.len()] };
    let body = rectangle([x + INSET, y + INSET, width - 2.0 * INSET, height - 2.0 * INSET], colour);
    let label = Text::new(&vehicle.label)
        .set("dy", ".35em")
        .set("class", if index == 0 { "label red" } else { "label" })
        .set("font-size", TEXT_SCALE * label_size(vehicle))
        .set(
            "transform",
            format!(
                "translate({} {}) scale({})",
                x + width / 2.0,
                y + height / 2.0,
                1.0 / TEXT_SCALE
            ),
        );
    Group::new().add(body.set("rx", 0.2).set("stroke", "#1c2530")).add(label)
}

/// The moves in columns, as large as fits.
fn answer(board: &Board, plan: Option<&[Move]>, metric: Metric) -> Group {
    /// The width of a column in lines.
    const COLUMN: f32 = 6.5;
    const TALLEST_LINE: f32 = 22.0;
    let left = HALF + MARGIN / 2.0;
    let Some(plan) = plan else { return Group::new().add(title(left, "No solution".into())) };
    let room = HALF - 1.5 * MARGIN;
    let line = |columns: usize| (room / plan.len().div_ceil(columns) as f32).min(TALLEST_LINE);
    let columns = (1..=plan.len())
        .rfind(|&columns| columns as f32 * COLUMN * line(columns) <= room + MARGIN / 2.0)
        .unwrap_or(1);
    let rows = ((room / line(columns)).round() as usize).max(1);
    let mut group = Group::new().set("font-size", line(columns) * 0.72);
    group.append(title(left, format!("Answer: {}", plural(plan.len(), metric.unit()))));
    for (index, &played) in plan.iter().enumerate() {
        let x = left + (index / rows) as f32 * COLUMN * line(columns);
        let y = MARGIN + GAP + (index % rows) as f32 * line(columns);
        group.append(
            Text::new(format!("{}. {}", index + 1, write_move(board, played, metric)))
                .set("x", x)
                .set("y", y),
        );
    }
    group
}

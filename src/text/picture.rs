//! How a puzzle looks: as SVG, with the marks of its analysis, and in words.

use std::collections::HashMap;

use svg::node::element::Group;
use svg::{Document, Node};

use super::shapes::{caption, disc, rectangle, stroked};
use crate::game::{Analysis, Game, Point};

/// The side of a cell on a screen.
const CELL: f32 = 40.0;
/// What the marks of an analysis mean.
pub const MARKS: &str = "dot: a place to rest · cross: a trap · dashed: an idle piece";

/// How a game is drawn and explained.
pub struct Art<G: Game> {
    /// The rules that a puzzle uses, and a key to it.
    pub rulebook: fn(&G) -> Rulebook,
    /// The puzzle without its answer, legible in black and white.
    pub diagram: fn(&G) -> Diagram,
    /// The puzzle as text, where a cell may have a mark beside what it holds.
    pub draw_marked: fn(&G, &HashMap<Point, char>) -> String,
    /// The SVG of `solve`.
    pub picture: fn(&[Solved<G>]) -> String,
}

/// A puzzle for a picture or a sheet.
pub struct Solved<G: Game> {
    /// Its place in its pack, from 1.
    pub number: usize,
    /// The puzzle.
    pub game: G,
    /// A shortest answer, or `None` if it has no solution.
    pub plan: Option<Vec<G::Move>>,
}

/// All that a player must know of one puzzle, and nothing of what it does not use. Prompts, sheets
/// and the page all show this one text.
pub struct Rulebook {
    /// What to do, in a sentence.
    pub task: String,
    /// Whole sentences. They speak of things by name, so they fit a picture and a text alike.
    pub rules: Vec<String>,
    /// The puzzle as rows of text.
    pub grid: String,
    /// What is in those.
    pub key: Vec<KeyItem>,
    /// How to write a move, in a sentence.
    pub answer_form: String,
}

/// One kind of thing in a puzzle.
pub struct KeyItem {
    /// Each way in which the puzzle's grid may write it, with spaces between those.
    pub text: String,
    /// What the rules call it.
    pub meaning: String,
    /// Where a picture of the puzzle shows one: the column, row, width and height, in cells.
    pub example: Option<[f32; 4]>,
    /// Whether that is among the pieces, and not on the floor.
    pub is_piece: bool,
}

impl KeyItem {
    pub(crate) fn new(text: impl ToString, meaning: impl ToString, cell: Option<Point>) -> Self {
        let example = cell.map(|(x, y)| [x as f32, y as f32, 1.0, 1.0]);
        Self { text: text.to_string(), meaning: meaning.to_string(), example, is_piece: false }
    }

    pub(crate) fn of_piece(self) -> Self {
        Self { is_piece: true, ..self }
    }
}

/// A picture in units of one cell, with its grid's corner at the origin.
pub struct Diagram {
    /// The floor, the pieces, and the marks over those. A key shows a thing in its own layer, where nothing hides it.
    pub(crate) layers: [Group; 3],
    pub(crate) size: Point,
    /// The font size of its smallest label.
    pub(crate) smallest_label: f32,
}

/// What an analysis says of a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// `R` or the red car can rest here.
    Rest,
    /// It can, but never wins from here.
    Trap,
    /// An idle piece is here.
    Idle,
}

/// The marks of an analysis. A cell may have two.
pub fn marks<M>(analysis: &Analysis<M>) -> Vec<(Point, Mark)> {
    let rests = analysis.reach.iter().flat_map(|reach| &reach.rests);
    let rests = rests.map(|(&at, &can_win)| (at, if can_win { Mark::Rest } else { Mark::Trap }));
    let idle = analysis.idle.iter().flatten().flat_map(|piece| &piece.cells);
    rests.chain(idle.map(|&at| (at, Mark::Idle))).collect()
}

/// The same for a text, where a cell has room for one: `o` to rest, `!` for a trap and `?` for idle.
pub fn symbols<M>(analysis: &Analysis<M>) -> HashMap<Point, char> {
    marks(analysis).into_iter().map(|(at, mark)| (at, ['o', '!', '?'][mark as usize])).collect()
}

impl Diagram {
    /// The same with these marks. They keep to a cell's corner and rim, so as to hide nothing.
    #[must_use]
    pub fn marked(mut self, marks: &[(Point, Mark)]) -> Self {
        for &((x, y), mark) in marks {
            let cell = Group::new().set("transform", format!("translate({x} {y})"));
            let cross = |colour, width| stroked("M.66 .66l.26 .26m0 -.26l-.26 .26", colour, width);
            let rim = || stroked("M.04 .04h.92v.92h-.92z", "#7b1fa2", 0.07);
            self.layers[2].append(match mark {
                Mark::Rest => cell.add(disc((0.8, 0.8), 0.12, "#1a8a4a", "#fff")),
                Mark::Trap => cell.add(cross("#fff", 0.15)).add(cross("#b00020", 0.08)),
                Mark::Idle => cell.add(rim().set("stroke-dasharray", ".08 .15")),
            });
        }
        self
    }

    /// The same with ids, `ID-0` and on, by which another picture can show a part of a layer.
    pub(super) fn named(&self, id: &str) -> Self {
        let named = |layer: usize| self.layers[layer].clone().set("id", format!("{id}-{layer}"));
        Self { layers: std::array::from_fn(named), ..*self }
    }

    /// The font size of its smallest label, when its SVG fills so much room.
    pub(super) fn smallest_label_within(&self, width: f32, height: f32) -> f32 {
        let [columns, rows] = [self.size.0, self.size.1].map(|side| side as f32 + 1.0);
        self.smallest_label * (width / columns).min(height / rows)
    }

    /// An SVG that fills whatever holds it. There is room round the grid for an exit.
    pub(crate) fn to_svg(&self) -> Document {
        let (width, height) = self.size;
        let canvas =
            Document::new().set("viewBox", (-0.5, -0.5, width as f32 + 1.0, height as f32 + 1.0));
        self.layers.iter().cloned().fold(canvas, Document::add)
    }

    /// That SVG as a part of another, with this column, row, width and height there.
    pub(crate) fn within(&self, [x, y, width, height]: [f32; 4]) -> Document {
        self.to_svg().set("x", x).set("y", y).set("width", width).set("height", height)
    }
}

/// One SVG of diagrams, each below its caption, and then their `key`.
pub fn gallery(diagrams: &[(String, Diagram)], key: &str) -> String {
    const TEXT_SIZE: f32 = 0.375;
    // A letter is a little over half as wide as it is high.
    let room_for = |text: &str| 1.0 + 0.55 * TEXT_SIZE * text.chars().count() as f32;
    let mut all = Group::new();
    let (mut full_width, mut top) = (room_for(key), 0.5);
    for (title, diagram) in diagrams {
        let [width, height] = [diagram.size.0, diagram.size.1].map(|side| side as f32 + 1.0);
        all.append(caption((0.5, top + 0.25), title, TEXT_SIZE));
        all.append(diagram.within([0.0, top, width, height]));
        full_width = full_width.max(width).max(room_for(title));
        top += height + 0.25;
    }
    document(all.add(caption((0.5, top), key, TEXT_SIZE)), full_width.ceil(), top + 0.5)
}

/// The text of an SVG file that is so many cells wide and high.
pub(crate) fn document(content: Group, width: f32, height: f32) -> String {
    let page = Document::new().set("viewBox", (0.0, 0.0, width, height));
    let page = page.set("width", width * CELL).set("height", height * CELL);
    format!("{}\n", page.add(rectangle([0.0, 0.0, width, height], "#fff")).add(content))
}

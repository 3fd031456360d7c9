//! Tells the notations of maps apart, and picks the one to write.

#[cfg(feature = "formats")]
use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use super::rows::Rows;
use super::settings::Settings;
use super::symbols::{join_rows, symbols, Build, Legend};
use super::{drawn, facts, grid, table};
use crate::fault::{Fault, FaultKind};
use crate::ice::model::{Ground, Map, Overrides, Pick, Robot, Rules, MOST_CELLS_FOR_TURNING};

/// Reads a map in any notation: a grid, the drawn notation, ASP facts, or a printed table. `str::parse` is the default one.
///
/// ```
/// use black_ice::ice::{Ground, MapReader};
///
/// let reader = MapReader::default().legend("S=R,F=G".parse().unwrap()).edge(Ground::Water);
/// assert_eq!(reader.read("S.F").unwrap().to_string(), "WWWWW\nWR GW\nWWWWW\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct MapReader {
    pub(super) legend: Legend,
    pub(crate) edge: Option<Ground>,
    /// What to change in the rules that a text gives.
    overrides: Overrides,
    pick: Option<Pick>,
}

impl MapReader {
    /// Reads other people's letters.
    pub fn legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
    }

    /// Puts [`Ground::Obstacle`] or [`Ground::Water`] round a map that has no edge.
    pub fn edge(self, edge: impl Into<Option<Ground>>) -> Self {
        Self { edge: edge.into(), ..self }
    }

    /// Plays this target of a map, whatever its text says.
    pub fn target(self, pick: impl Into<Option<Pick>>) -> Self {
        Self { pick: pick.into(), ..self }
    }

    /// Changes the rules of each map that it reads.
    pub fn overriding(self, overrides: Overrides) -> Self {
        Self { overrides, ..self }
    }

    /// The map in a text.
    ///
    /// # Errors
    ///
    /// The first fault, with its line and column.
    pub fn read(&self, text: &str) -> Result<Map, Fault> {
        self.read_with(text, &mut |builder| builder.build())
    }

    /// The same, where `build` sees the parts of a grid or a drawing.
    pub(crate) fn read_with(&self, text: &str, build: Build) -> Result<Map, Fault> {
        let mut map = self.parse(text, build)?;
        map.rules = self.overrides.apply(map.rules);
        if map.rules.must_turn && map.ground.len() > MOST_CELLS_FOR_TURNING {
            let message = "with the rule must-turn, a map has at most 2048 x 2048 cells";
            return Err(Fault::of(FaultKind::Size, message));
        }
        Ok(map)
    }

    fn parse(&self, text: &str, build: Build) -> Result<Map, Fault> {
        let (legend, framed) = (&self.legend, Map::counted_within_edge);
        let mut settings = Settings::read(text)?;
        settings.pick = self.pick.clone().or(settings.pick);
        if table::is_table(text) {
            return table::parse(text, &settings).map(framed);
        }
        if facts::is_facts(text) {
            return facts::parse(text, self.edge.unwrap_or(Ground::Obstacle), &settings)
                .map(framed);
        }
        match (Rows::new(text, legend, true), self.edge) {
            (Ok(rows), edge) if drawn::is_drawn(&rows, legend) => {
                drawn::parse(&rows, legend, edge, &settings, build).map(framed)
            }
            (rows, None) => grid::parse(&rows?, legend, None, &settings, build),
            (_, edge) => {
                let inside = Rows::new(text, legend, false)?;
                grid::parse(&inside, legend, edge, &settings, build).map(framed)
            }
        }
    }
}

impl FromStr for Map {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        MapReader::default().read(text)
    }
}

impl Map {
    /// The map as a grid, which has no rules or names, unless it has what a grid cannot show:
    /// thin walls, mirrors, targets, over six robots, or a robot that hides its ground.
    pub fn to_grid(&self) -> Option<String> {
        self.fits_grid().then(|| join_rows(&symbols(self), self.width))
    }

    /// Whether the symbols of a grid are enough for it.
    pub(super) fn has_grid_cells(&self) -> bool {
        self.walls.is_empty()
            && self.mirrors.is_empty()
            && self.targets.is_empty()
            && self.robots().all(|(robot, _)| Robot::ALL.contains(&robot))
    }

    pub(super) fn fits_grid(&self) -> bool {
        self.has_grid_cells()
            && self.robots.iter().flatten().all(|&cell| self.ground[cell] == Ground::Ice)
    }

    /// Whether it has nothing that the statement has not. Such a map displays as a grid, and any
    /// other in the drawn notation.
    pub fn is_standard(&self) -> bool {
        self.rules == Rules::default()
            && self.names.is_empty()
            && self.fits_grid()
            && !self.ground.contains(&Ground::Soil)
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_like(self, self))
    }
}

/// A position, in the notation of the map that its game started on.
pub(super) fn write_like(position: &Map, start: &Map) -> String {
    if start.is_standard() {
        return join_rows(&symbols(position), position.width);
    }
    drawn::write(position)
}

/// The map as text, where a cell may have a mark beside what it holds.
#[cfg(feature = "formats")]
pub(super) fn draw_marked(map: &Map, marks: &HashMap<(usize, usize), char>) -> String {
    let text = if map.has_grid_cells() {
        let spaced = symbols(map).into_iter().flat_map(|symbol| [symbol, b' ']);
        join_rows(&Vec::from_iter(spaced), 2 * map.width)
    } else {
        map.to_string()
    };
    let mut lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.chars())));
    for (&(x, y), &mark) in marks {
        // A drawn map has no edge cells, and a row of cells on every other line.
        let (column, line) =
            if map.has_grid_cells() { (2 * x + 1, y) } else { (3 * x - 1, 2 * y - 1) };
        lines[line][column] = mark;
    }
    lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect()
}

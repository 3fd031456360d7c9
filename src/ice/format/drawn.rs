//! The drawn notation, which holds every variant.
//!
//! ```text
//! +--+--+~~+      A cell holds a piece, its ground, or both: here `a` stands on soil.
//! |R |a_   ~      Dashes and bars are walls, and `~` is water beyond the edge.
//! +  +--+  +
//! |/a ## G |      `/` and `\` are mirrors, and the robot whose letter follows goes straight through.
//! +--+--+--+      `*` marks one of the targets in the `settings`.
//! ```

use super::rows::{is_top_line, Rows};
use super::settings::{self, letter, Settings};
use super::symbols::{ground, is_ice, put, symbols, Build, Legend};
use crate::fault::{Fault, FaultKind};
use crate::ice::model::{Direction, Ground, Map, MapBuilder, Pick, Slant, LONGEST_SIDE};

pub(super) fn is_drawn(rows: &Rows, legend: &Legend) -> bool {
    let top = rows.rows[0];
    // A top line with a slip in it is still best explained as a drawn one.
    is_top_line(top, legend) || top.starts_with('+') && top.contains(['-', '~'])
}

/// What is drawn between two cells.
#[derive(Clone, Copy, PartialEq)]
enum Border {
    Open,
    Wall,
    Water,
}

struct Drawing<'a> {
    /// The columns of the corners.
    corners: Vec<usize>,
    height: usize,
    edge: Option<Ground>,
    settings: &'a Settings,
    builder: MapBuilder,
    /// The target that `G` is drawn on.
    played: Option<Pick>,
}

pub(super) fn parse(
    rows: &Rows,
    legend: &Legend,
    edge: Option<Ground>,
    settings: &Settings,
    build: Build,
) -> Result<Map, Fault> {
    let corners = rows.rows[0].chars().enumerate().filter(|&(_, c)| c == '+').map(|(x, _)| x);
    let corners: Vec<usize> = corners.take(LONGEST_SIDE).collect();
    let lines = rows.rows.len();
    if let Some(line) = rows.rows.iter().position(|row| row.contains([':', '='])) {
        return Err(rows.fault(0, line, settings::KNOWN));
    }
    if lines < 3 || lines.is_multiple_of(2) || corners.len() < 2 {
        let why = "a drawn map has a line such as `+--+` above and below each row of cells";
        return Err(rows.fault(0, lines - 1, why));
    }
    let height = lines / 2;
    let builder = MapBuilder::new(corners.len() + 1, height + 2, Ground::Obstacle);
    let mut drawing = Drawing { corners, height, edge, settings, builder, played: None };
    for (line, row) in rows.rows.iter().enumerate() {
        drawing.read_line(line, row, legend).map_err(|(at, why)| rows.fault(at, line, why))?;
    }
    drawing.played.iter().for_each(|pick| _ = drawing.builder.pick(pick.clone()));
    settings.apply(&mut drawing.builder)?;
    build(&mut drawing.builder).map_err(|fault| {
        if fault.kind == FaultKind::Size {
            return Fault::of(fault.kind, fault.message);
        }
        let corner = |column: usize| column.saturating_sub(2).min(drawing.corners.len() - 1);
        let drawn =
            |row: usize, column| ((2 * row - 2).max(1), drawing.corners[corner(column)] + 2);
        rows.place(fault.moved(drawn))
    })
}

/// A column of a line, and what is wrong there.
type Slip = (usize, String);

impl Drawing<'_> {
    /// Even lines hold corners and the borders between rows; odd ones hold cells.
    fn read_line(&mut self, line: usize, row: &str, legend: &Legend) -> Result<(), Slip> {
        let end = self.corners[self.corners.len() - 1];
        let mut symbols: Vec<char> = row.chars().take(end + 2).collect();
        if symbols.len() > end + 1 {
            return Err((end + 1, "this line goes on past the top line's last `+`".into()));
        }
        symbols.resize(end + 1, ' ');
        for x in 1..=self.corners.len() {
            let (corner, at) = (self.corners[x - 1], (x, line / 2 + 1));
            let inside = &symbols[corner + 1..self.corners.get(x).copied().unwrap_or(end + 1)];
            if line % 2 == 1 {
                let border = self.read_border(&[symbols[corner]], '|', at, Direction::Left);
                border.map_err(|why| (corner, why))?;
                self.read_cell(inside, corner + 1, at, legend)?;
            } else if !"+-|~".contains(symbols[corner]) && !is_ice(symbols[corner]) {
                return Err((corner, "expected a corner `+` here, below the top line's".into()));
            } else if corner < end {
                self.read_border(inside, '-', at, Direction::Up)
                    .map_err(|why| (corner + 1, why))?;
            }
        }
        Ok(())
    }

    /// Reads what is `drawn` in a cell, from the column `first` on.
    fn read_cell(
        &mut self,
        drawn: &[char],
        first: usize,
        at: (usize, usize),
        legend: &Legend,
    ) -> Result<(), Slip> {
        if drawn.contains(&'?') && drawn.iter().any(|&symbol| symbol != '?' && !is_ice(symbol)) {
            return Err((first, "a cell with a `?` holds nothing else".into()));
        }
        let mut ground = None;
        let mut columns = (first..).zip(drawn.iter().map(|&it| legend.ours(it))).peekable();
        while let Some((column, symbol)) = columns.next() {
            let is_ground = "#WG_*/\\".contains(symbol) || symbol.is_ascii_digit();
            match is_ground.then(|| ground.replace(symbol)).flatten() {
                _ if "|+".contains(symbol) => {
                    return Err((column, "this wall is not below a `+` of the top line".into()))
                }
                Some(other) if other == symbol => {}
                Some(other) => {
                    return Err((column, format!("a cell cannot be both `{other}` and `{symbol}`")))
                }
                None if "/\\".contains(symbol) => {
                    let owner = columns.next_if(|&(_, next)| self.settings.robot(next).is_some());
                    let colour = owner.map(|(_, letter)| self.settings.name(letter));
                    let slant = if symbol == '/' { Slant::Slash } else { Slant::Backslash };
                    self.builder.mirror(&colour.unwrap_or_default(), slant, at);
                }
                None => self.put(symbol, at).map_err(|why| (column, why))?,
            }
        }
        Ok(())
    }

    fn put(&mut self, symbol: char, at: (usize, usize)) -> Result<(), String> {
        let Settings { targets, pick, .. } = self.settings;
        let mut here = targets.iter().filter(|target| target.at == at);
        match (symbol, self.settings.robot(symbol)) {
            (_, Some(robot)) => _ = self.builder.robot(robot, at),
            ('*', _) => _ = here.next().ok_or("`targets:` does not list this cell")?,
            ('G', _) if !targets.is_empty() => {
                let target = here.next().ok_or("`targets:` does not list this cell")?;
                if pick.is_none() && here.next().is_some() {
                    return Err("several targets lie here: say which with `target:`".into());
                }
                self.builder.ground(Ground::Goal, at);
                self.played = Some(Pick::Target(target.clone()));
            }
            ('a'..='z' | 'R', _) if !targets.is_empty() => {
                return Err(format!(
                    "`names:` does not say who `{symbol}` is, as in `names: r=red`"
                ))
            }
            _ => put(&mut self.builder, symbol, at)?,
        }
        Ok(())
    }

    /// Reads the border on the upper or left side of a cell.
    fn read_border(
        &mut self,
        marks: &[char],
        wall: char,
        (x, y): (usize, usize),
        side: Direction,
    ) -> Result<(), String> {
        let mut marks = marks.iter().filter(|&&mark| !is_ice(mark));
        let border = match marks.next() {
            None => Border::Open,
            Some(&mark) if mark == wall && marks.all(|&other| other == mark) => Border::Wall,
            Some('~') if marks.all(|&other| other == '~') => Border::Water,
            Some(_) => {
                return Err(format!(
                    "expected `{wall}`, `~` or a gap here: is the line aligned with the top one?"
                ))
            }
        };
        let beyond = match side {
            Direction::Up => [(y == 1, (x, 0)), (y > self.height, (x, y))],
            _ => [(x == 1, (0, y)), (x == self.corners.len(), (x, y))],
        };
        match (beyond.into_iter().find(|&(is_edge, _)| is_edge), border) {
            (None, Border::Open) | (Some(_), Border::Wall) => {}
            (None, Border::Wall) => _ = self.builder.wall((x, y), side),
            (None, Border::Water) => {
                return Err("`~` is for the edge only: water inside is a cell `W`".into())
            }
            (Some((_, at)), Border::Water) => _ = self.builder.ground(Ground::Water, at),
            (Some((_, at)), Border::Open) => {
                let edge =
                    self.edge.ok_or("the edge is open here: draw a wall or `~`, or use --edge")?;
                self.builder.ground(edge, at);
            }
        }
        Ok(())
    }
}

pub(super) fn write(map: &Map) -> String {
    let mut layers = [symbols(map), ground(map)];
    for mirror in &map.mirrors {
        let owner = map.robot_called(&mirror.colour);
        layers[1][map.cell(mirror.at)] = owner.map_or(b' ', |robot| letter(map, robot) as u8);
    }
    let border = |x: usize, y: usize, side: Direction| {
        let cell = y * map.width + x;
        let other = map.ahead(cell, side);
        let is_edge = |&cell: &usize| {
            [0, map.width - 1].contains(&(cell % map.width))
                || [0, map.height() - 1].contains(&(cell / map.width))
        };
        match [cell, other].into_iter().find(is_edge).map(|cell| map.ground[cell]) {
            _ if map.is_walled(cell, side) => Border::Wall,
            Some(Ground::Water) => Border::Water,
            Some(_) => Border::Wall,
            None => Border::Open,
        }
    };
    let mut text = String::new();
    for y in 1..map.height() {
        for x in 1..map.width - 1 {
            text += ["+  ", "+--", "+~~"][border(x, y, Direction::Up) as usize];
        }
        text += "+\n";
        for x in (1..map.width).filter(|_| y < map.height() - 1) {
            text.push([' ', '|', '~'][border(x, y, Direction::Left) as usize]);
            match layers.each_ref().map(|layer| char::from(layer[y * map.width + x])) {
                _ if x == map.width - 1 => text.push('\n'),
                [top, ground] if top == ground && !"#W".contains(top) => text.extend([top, ' ']),
                both => text.extend(both),
            }
        }
    }
    text + &settings::write(map)
}

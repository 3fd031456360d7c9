//! Lays out a Ricochet Robots map in the manner of the printed ones.
//!
//! It is 16 cells a side, with a closed centre. Each quarter has a short wall on both its edges, and
//! a target of each colour, each in its own corner of two walls. One quarter has the target for any
//! robot too. No two walls touch, and no two targets of a quarter share a row or a column.

use chacha20::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::RngExt;

use super::draft::any_below;
use super::template::Template;
use crate::ice::model::Direction::{self, Down, Left, Right, Up};
use crate::ice::model::{Ground, Pick, Robot, Slant, Target, COLOURS as NAMES};

/// With the edge.
pub(super) const SIDE: usize = 18;
const HALF: usize = 8;
/// The colours that have targets. A target of the next one is for any robot.
pub(super) const COLOURS: usize = 4;
const CORNERS: [[Direction; 2]; 4] = [[Up, Left], [Up, Right], [Down, Left], [Down, Right]];

/// A column and a row, counted from a quarter's outer corner.
type Spot = (usize, usize);

/// The places of a quarter's targets, unless a draw leaves no room for the rest.
fn spots(count: usize, edge_walls: Spot, rng: &mut ChaCha8Rng) -> Option<Vec<Spot>> {
    let mut spots: Vec<Spot> = Vec::new();
    for _ in 0..count {
        // The lines where quarters meet stay empty, so that walls of two quarters cannot touch.
        let [x, y] = [(); 2].map(|()| rng.random_range(2..HALF as u32) as usize);
        let touches_edge_wall =
            |along: usize, depth, wall: usize| depth == 2 && (wall..=wall + 1).contains(&along);
        let clashes = |&(a, b): &Spot| a == x || b == y || a.abs_diff(x).max(b.abs_diff(y)) == 1;
        if x.min(y) == HALF - 1
            || touches_edge_wall(x, y, edge_walls.0)
            || touches_edge_wall(y, x, edge_walls.1)
            || spots.iter().any(clashes)
        {
            return None;
        }
        spots.push((x, y));
    }
    Some(spots)
}

/// The walls, the targets and the mirrors, for so many robots. Where those may start is left open.
pub(super) fn lay_out(robots: usize, mirrors: &[(Slant, Robot)], rng: &mut ChaCha8Rng) -> Template {
    let Template { mut frame, mut open } = Template::blank(SIDE, SIDE, Ground::Obstacle);
    let mut close = |(x, y): Spot| open.retain(|&cell| cell as usize != y * SIDE + x);
    let mut walls = Vec::new();
    let mut targets = Vec::new();
    let with_any = rng.random_range(0..4_u32) as usize;
    for (quarter, outward @ [vertical, level]) in CORNERS.into_iter().enumerate() {
        let from = |side, at: usize| if side == Up || side == Left { at } else { SIDE - 1 - at };
        let cell = |(x, y): Spot| (from(level, x), from(vertical, y));
        close(cell((HALF, HALF)));
        walls.extend(outward.map(|side| (cell((HALF, HALF)), side)));

        let (edge_walls, spots) = std::iter::repeat_with(|| {
            let edge_walls = [(); 2].map(|()| rng.random_range(2..HALF as u32 - 1) as usize).into();
            Some((edge_walls, spots(COLOURS + (quarter == with_any) as usize, edge_walls, rng)?))
        })
        .flatten()
        .next()
        .expect("the draws never end");
        walls.push((cell((edge_walls.0, 1)), level.opposite()));
        walls.push((cell((1, edge_walls.1)), vertical.opposite()));

        let mut corners = CORNERS;
        corners.shuffle(rng);
        for (colour, spot) in spots.into_iter().enumerate() {
            targets.push(Target::new(
                if colour < COLOURS { NAMES[colour].0 } else { "any" },
                cell(spot),
            ));
            close(cell(spot));
            walls.extend(corners[colour % 4].map(|side| (cell(spot), side)));
        }
    }
    targets.shuffle(rng);
    for target in targets {
        frame.target(target).pick(Pick::Number(1));
    }
    for (at, side) in walls {
        frame.wall(at, side);
    }
    for (robot, (name, ..)) in Robot::every().zip(NAMES).take(robots) {
        frame.name(robot, name);
    }
    for &(slant, robot) in mirrors {
        let cell = open.remove(place_for_mirror(&open, rng));
        frame.mirror(NAMES[robot.index()].0, slant, frame.point(cell as usize));
    }
    Template { frame, open }
}

/// The index of an open cell that is off the rim, where a mirror's turns would be illegal, and clear of all else.
fn place_for_mirror(open: &[u32], rng: &mut ChaCha8Rng) -> usize {
    loop {
        let index = any_below(open.len(), rng);
        let around =
            [-(SIDE as i32), -1, 1, SIDE as i32].map(|step| open[index].wrapping_add_signed(step));
        if around.iter().all(|cell| open.contains(cell)) {
            return index;
        }
    }
}

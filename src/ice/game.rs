//! Ice for the tools.

use std::num::NonZeroUsize;
use std::sync::mpsc::Sender;

use super::model::{Direction, Ground, Map, Move, Robot, IDEAS};
use super::solver::{explore, why_unsolvable, Solver};
use crate::fault::Fault;
use crate::game::{Game, Graph, Ideas, Piece, Reach};
use crate::search::{Limit, Limits, Meter, Report};

impl Game for Map {
    type Move = Move;
    type Solver = Solver;
    const IDEAS: &[&str] = &IDEAS;

    fn legal_moves(&self) -> Vec<Move> {
        let ways = |(robot, _)| Direction::ALL.map(|direction| Move { robot, direction });
        self.robots().flat_map(ways).filter(|&played| self.foresee(played).is_ok()).collect()
    }

    fn is_won(&self) -> bool {
        self.winner().is_some()
    }

    fn make_move(&mut self, played: Move) -> Result<(), Fault> {
        self.play(played).map(drop)
    }

    /// Only the start can tell a robot that has drowned from one that was never there.
    fn after(&self, plan: &[Move]) -> Result<Self, (usize, Fault)> {
        let mut position = self.clone();
        for (index, &played) in plan.iter().enumerate() {
            let robot = played.robot.index();
            if self.robots[robot].is_some() && position.robots[robot].is_none() {
                return Err((index, format!("{} has drowned", self.name(played.robot)).into()));
            }
            position.play(played).map_err(|why| (index, why))?;
        }
        Ok(position)
    }

    fn why_unsolvable(&self, limits: Limits) -> Option<String> {
        why_unsolvable(self, limits)
    }

    fn ideas(&self, played: Move) -> Ideas {
        Ideas::of(self.uses(played))
    }

    fn removals(&self) -> impl Iterator<Item = (Piece, Self)> {
        let without = |name, cells: &[usize], remove: &dyn Fn(&mut Self)| {
            let mut map = self.clone();
            remove(&mut map);
            (Piece { name, cells: cells.iter().map(|&cell| self.point(cell)).collect() }, map)
        };
        let helpers = Robot::every().zip(self.robots).skip(1).filter_map(move |(robot, cell)| {
            Some(without(self.name(robot), &[cell?], &|map| map.robots[robot.index()] = None))
        });
        let boxes = self.boxes.iter().enumerate().map(move |(index, &cell)| {
            without(format!("box {}", self.at(cell)), &[cell], &|map| _ = map.boxes.remove(index))
        });
        let doors = self.doors.iter().step_by(2).map(move |door| {
            without(format!("doors {}", door.digit), &[door.cell, door.twin], &|map| {
                map.doors.retain(|other| other.digit != door.digit);
                map.set_ground(door.cell, Ground::Ice);
                map.set_ground(door.twin, Ground::Ice);
            })
        });
        let mirrors = self.mirrors.iter().enumerate().map(move |(index, mirror)| {
            let cell = self.cell(mirror.at);
            without(format!("mirror {}", self.at(cell)), &[cell], &|map| {
                map.mirrors.remove(index);
                map.set_ground(cell, Ground::Ice);
            })
        });
        helpers.chain(boxes).chain(doors).chain(mirrors)
    }

    fn explore(&self, meter: &mut Meter) -> Result<Reach<Move>, Limit> {
        explore(self, meter)
    }

    fn solver(threads: NonZeroUsize, listener: Option<Sender<Vec<Move>>>) -> Solver {
        Solver { listener, ..Solver::with_threads(threads) }
    }

    fn search(&self, solver: &mut Solver, meter: &mut Meter) -> Report<Move> {
        solver.solve(self, meter)
    }

    fn search_all(
        &self,
        length: usize,
        solver: &mut Solver,
        meter: &mut Meter,
    ) -> Result<Graph<Move>, Limit> {
        solver.shortest_paths(self, length as u32, meter)
    }
}

//! A round plays one of a map's targets: its cell is `G`, and its robot is `R`.

use super::looks::is_same_name;
use super::map::{Ground, Map};
use super::moves::{Robot, MOST_ROBOTS};
use super::target::{Pick, Target, ANY};
use crate::fault::{Fault, FaultKind as Kind};
use crate::sort::sort_by_key;

/// A message lists no more targets than this.
const MOST_LISTED: usize = 40;

impl Map {
    /// All the targets of the map, in their order. A map with just its `G` has none.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The target that is being played.
    pub fn target(&self) -> Target {
        let colour = if self.rules.any_robot { ANY.into() } else { self.name(Robot::R) };
        let played = Target::new(&colour, self.goal());
        let symbol = self.targets.iter().find(|it| it.is(&played)).and_then(|it| it.symbol);
        Target { symbol, ..played }
    }

    /// A new round on this map. The robots stay where they are, and none has travelled yet.
    ///
    /// # Errors
    ///
    /// If there is no such target, or it cannot be played.
    pub fn next_round(&self, pick: &Pick) -> Result<Self, Fault> {
        let mut map = Self { travelled: [0; MOST_ROBOTS], ..self.clone() };
        map.aim(Some(pick)).map(|()| map)
    }

    /// Makes the target that is picked `G`, and its robot `R`.
    pub(super) fn aim(&mut self, pick: Option<&Pick>) -> Result<(), Fault> {
        if self.targets.is_empty() && self.ground[self.goal] == Ground::Goal {
            if pick == Some(&Pick::Number(1)) {
                return Ok(());
            }
            self.targets.push(self.target());
        }
        let is_nameless = |robot: Robot| self.names.get(robot.index()).is_none_or(String::is_empty);
        if self.robots().any(|(robot, _)| is_nameless(robot)) {
            let message =
                "targets go by colour, so each robot needs a name, as in `names: R=red a=blue`";
            return Err(Fault::of(Kind::Missing, message));
        }
        let target = self.picked(pick)?;
        let winner = self.robot_called(&target.colour);
        if winner.is_none() && !is_same_name(&target.colour, ANY) {
            let message =
                format!("the target {target:.60} is for a robot that the map does not have");
            return Err(Fault::of(Kind::Missing, message));
        }
        if !self.targets.iter().any(|known| known.is(&target)) {
            self.targets.push(target.clone());
        }
        let is_bare = |at| matches!(self.ground(at), Some(Ground::Ice | Ground::Goal));
        // The one that is played is among them by now.
        let is_covered = |it: &Target| it.is(&target) && self.has_box(self.cell(it.at));
        if let Some(target) = self.targets.iter().find(|it| !is_bare(it.at) || is_covered(it)) {
            let message = format!("the target {target:.60} is off the map, or not on bare ice");
            return Err(Fault::new(message));
        }
        if self.ground[self.goal] == Ground::Goal {
            self.set_ground(self.goal, Ground::Ice);
        }
        self.goal = self.cell(target.at);
        self.set_ground(self.goal, Ground::Goal);
        self.rules.any_robot = winner.is_none();
        self.put_first(winner);
        Ok(())
    }

    fn picked(&self, pick: Option<&Pick>) -> Result<Target, Fault> {
        let mut targets = self.targets.iter();
        let (found, fault) = match pick {
            Some(Pick::Target(target)) => return Ok(target.clone()),
            Some(Pick::Number(number)) => {
                (targets.nth(number.wrapping_sub(1)), format!("there is no target {number}"))
            }
            Some(Pick::Symbol(colour, symbol)) => (
                targets.find(|it| it.symbol == Some(*symbol) && is_same_name(&it.colour, colour)),
                format!("the map has no {colour:.40} {}", symbol.name()),
            ),
            None if targets.len() == 1 => return Ok(self.targets[0].clone()),
            None => (None, format!("the map has {} targets", targets.len())),
        };
        if let Some(target) = found {
            return Ok(target.clone());
        }
        let listed =
            (1..=MOST_LISTED).zip(&self.targets).map(|(n, it)| format!("{n}: {}", it.name()));
        let more = (self.targets.len() > MOST_LISTED).then(|| "and more".into());
        let list = listed.chain(more).collect::<Vec<String>>().join("; ");
        Err(Fault::of(Kind::Target, format!("{fault}, so pick one with --target N. {list}")))
    }

    /// The others follow by name, so that no answer depends on the order in which they were given.
    fn put_first(&mut self, winner: Option<Robot>) {
        let mut order: Vec<Robot> = Robot::every().collect();
        sort_by_key(&mut order, |&robot| {
            (Some(robot) != winner, self.robots[robot.index()].is_none(), self.name(robot))
        });
        self.robots = std::array::from_fn(|index| self.robots[order[index].index()]);
        self.travelled = std::array::from_fn(|index| self.travelled[order[index].index()]);
        self.names = order.iter().map(|robot| self.names[robot.index()].clone()).collect();
    }
}

//! The variants of the rules, and who wins when. The plain rules and the solver both ask here.

use super::moves::{Axes, BOTH_AXES, MOST_ROBOTS};

/// How the goal is reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// By entering it, whatever lies beyond.
    #[default]
    Cross,
    /// By a slide that ends there, as in Ricochet Robots.
    Stop,
}

/// The rules that a map is played by. The default is the statement's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// How the goal is reached.
    pub goal: Goal,
    /// Whether a helper may slide into water. `R` never may.
    pub drowning: bool,
    /// Whether a helper that reaches the goal wins too.
    pub any_robot: bool,
    /// Whether a robot wins only once it has travelled along both axes, as in the printed Ricochet Robots.
    pub must_turn: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { goal: Goal::Cross, drowning: true, any_robot: false, must_turn: false }
    }
}

/// Robots are given by index, and `R` is 0.
impl Rules {
    /// Those of the printed Ricochet Robots.
    pub const PRINTED: Self =
        Self { goal: Goal::Stop, drowning: true, any_robot: false, must_turn: true };

    /// How many robots, from `R` on, win by being on the goal.
    #[inline]
    pub(crate) fn contenders(self) -> usize {
        if self.any_robot {
            MOST_ROBOTS
        } else {
            1
        }
    }

    /// Whether a robot that has travelled along these axes may win.
    pub(crate) fn has_turned(self, travelled: Axes) -> bool {
        !self.must_turn || travelled == BOTH_AXES
    }

    /// Whether the goal ends the slide of a robot that has turned enough, as it does for one that wins on entering it.
    #[inline]
    pub(crate) fn goal_catches(self, robot: usize) -> bool {
        self.goal == Goal::Cross && robot < self.contenders()
    }

    /// Whether a robot may slide into water.
    #[inline]
    pub(crate) fn may_drown(self, robot: usize) -> bool {
        self.drowning && robot != 0
    }
}

/// Rules that are asked for apart from a map, and go before its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each field is the flag of that name")]
pub struct Overrides {
    pub goal: Option<Goal>,
    pub no_drowning: bool,
    pub any_robot: bool,
    pub must_turn: bool,
}

impl Overrides {
    /// Those rules, as changed by these.
    pub fn apply(self, rules: Rules) -> Rules {
        Rules {
            goal: self.goal.unwrap_or(rules.goal),
            drowning: rules.drowning && !self.no_drowning,
            any_robot: rules.any_robot || self.any_robot,
            must_turn: rules.must_turn || self.must_turn,
        }
    }
}

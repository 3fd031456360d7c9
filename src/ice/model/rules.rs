//! Who wins, and when. The plain rules and the solver both ask here.

/// The rules that a map is played by. Robots are given by index, and `R` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules;

impl Rules {
    /// How many robots, from `R` on, win by being on the goal.
    #[inline(always)]
    pub(crate) fn contenders(self) -> usize {
        1
    }

    /// Whether the game is won, given where `R` and the helpers are.
    #[inline(always)]
    pub(crate) fn is_won<C: PartialEq>(self, robots: impl IntoIterator<Item = C>, goal: C) -> bool {
        robots.into_iter().take(self.contenders()).any(|robot| robot == goal)
    }

    /// Whether the goal ends a robot's slide, as it does for one that wins on entering it.
    #[inline(always)]
    pub(crate) fn goal_catches(self, robot: usize) -> bool {
        robot < self.contenders()
    }

    /// Whether a robot may slide into water.
    #[inline(always)]
    pub(crate) fn may_drown(self, robot: usize) -> bool {
        robot != 0
    }
}

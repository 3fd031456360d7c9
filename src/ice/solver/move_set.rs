//! Works out where each robot's slides end.
//!
//! The slide table says how far a slide goes on the empty map. Any piece in its line may cut it short.

use super::slide_table::{Cell, End, Ranks, SlideTable};
use crate::ice::model::{Axes, Direction, Ground};

/// The four moves of the first robot, in a mask of moves.
pub(super) const ALL_WAYS: u64 = 0b1111;

/// Masks and `steps` have a bit or an item for each `robot * 4 + direction`.
pub(super) struct MoveSet {
    /// The moves that may be legal.
    pub open: u64,
    /// Those that are pushes.
    pub pushes: u64,
    /// Those that start on a door, meet a door or a mirror, or win, and those of a robot that owes a turn.
    pub jumps: u64,
    drownings: u64,
    /// How far the others slide.
    pub steps: [u16; 64],
}

impl MoveSet {
    /// The first `robots` of `places` are robots, and the rest are boxes. `owing` has the moves of
    /// the robots that owe a turn.
    #[inline(always)]
    pub fn new(slides: &SlideTable, places: &[Ranks], robots: usize, owing: u64) -> Self {
        let mut moves = Self { open: 0, pushes: 0, jumps: 0, drownings: 0, steps: [0; 64] };
        let mut cut = 0;
        let mut stuck = 0;
        let mut on_door = 0;
        for (robot, place) in places[..robots].iter().enumerate() {
            let info = slides.info(place.cell());
            let shift = robot % 16 * 4;
            for (direction, run) in info.runs.iter().enumerate() {
                moves.steps[shift + direction] = run.length() as u16;
            }
            moves.open |= (info.open as u64) << shift;
            moves.drownings |= (info.to_water as u64) << shift;
            moves.jumps |= (info.to_door as u64) << shift;
            on_door |= ((info.ground == Ground::Door) as u64 * ALL_WAYS) << shift;
        }
        for (robot, &place) in places[..robots].iter().enumerate() {
            let lines = slides.lines(place);
            for (other, &piece) in places.iter().enumerate().skip(robot + 1) {
                let Some(direction) = lines.direction_to(piece) else { continue };
                let gap = place.steps_to(piece, direction) as u16 - 1;
                let mut shorten = |index: usize, direction: Direction| {
                    let bit = (index * 4 + direction as usize) % 64;
                    moves.steps[bit] = moves.steps[bit].min(gap);
                    cut |= 1 << bit;
                    ((gap == 0) as u64) << bit
                };
                if other < robots {
                    stuck |= shorten(robot, direction) | shorten(other, direction.opposite());
                } else {
                    moves.pushes |= shorten(robot, direction);
                }
            }
        }
        moves.drownings &= !cut;
        moves.jumps = moves.jumps & !cut | on_door | owing;
        let goal = slides.place(slides.goal);
        for robot in (0..robots).take_while(|&robot| slides.rules.goal_catches(robot)) {
            if let Some(direction) = slides.lines(places[robot]).direction_to(goal) {
                let bit = robot * 4 + direction as usize;
                let arrives = places[robot].steps_to(goal, direction) <= moves.steps[bit] as u32;
                moves.jumps |= (arrives as u64) << bit;
            }
        }
        moves.jumps &= !moves.pushes;
        let must_stay_dry = if slides.rules.may_drown(1) { ALL_WAYS } else { u64::MAX };
        moves.open &= !(stuck | moves.drownings & !moves.jumps & must_stay_dry);
        moves
    }

    /// Where an ordinary slide from `start` ends.
    #[inline]
    pub fn stop(&self, slides: &SlideTable, start: Ranks, bit: usize) -> Cell {
        let stop = slides.advance(start, Direction::ALL[bit % 4], self.steps[bit % 64] as u32);
        std::hint::select_unpredictable(self.drownings >> bit & 1 == 1, slides.size(), stop)
    }
}

/// Where robot `index`, which has `owed`, ends any slide, unless that is illegal. It gives what a key holds.
pub(super) fn jump(
    slides: &SlideTable,
    places: &[Ranks],
    (index, mut owed): (usize, Axes),
    mut direction: Direction,
) -> Option<Cell> {
    let mut here = places[index];
    let mut first_leg: Option<(Cell, Direction, Axes)> = None;
    let end = loop {
        let run = slides.run(here.cell(), direction);
        let gap_to = |&place: &Ranks| here.steps_to(place, direction).wrapping_sub(1);
        let mut steps = run.length();
        for (other, place) in places.iter().enumerate() {
            if other != index {
                steps = steps.min(gap_to(place));
            }
        }
        owed &= !direction.axes();
        let may_win = owed == 0 && slides.rules.goal_catches(index);
        if may_win && gap_to(&slides.place(slides.goal)) < steps {
            break slides.goal;
        }
        match (steps == run.length()).then_some(run.end()) {
            Some(End::Water) => return slides.rules.may_drown(index).then_some(slides.size()),
            Some(End::Door) => {
                let twin = slides.twin(slides.advance(here, direction, steps));
                let is_vacated = places[index].cell() == twin;
                if is_vacated || places.iter().all(|place| place.cell() != twin) {
                    here = slides.place(twin);
                    direction = slides.onward(twin, direction, index);
                    // No two legs lead into the same one, so a slide that never ends comes back to its first.
                    match first_leg {
                        Some(leg) if leg == (twin, direction, owed) => return None,
                        Some((.., before)) if before == owed => {}
                        _ => first_leg = Some((twin, direction, owed)),
                    }
                    continue;
                }
                steps -= 1;
            }
            _ => {}
        }
        break slides.advance(here, direction, steps);
    };
    (end != places[index].cell() && !slides.is_mirror(end)).then(|| slides.owing(end, owed))
}

//! Plays a schedule in the real game, where robots cannot pass through each other.

use std::collections::HashMap;
use std::hint::select_unpredictable as pick;

use rustc_hash::FxBuildHasher;

use super::alone::{Alone, NEVER_PAID};
use crate::ice::model::{Direction, Move, Robot};
use crate::ice::solver::move_set::jump;
use crate::ice::solver::slide_table::{Cell, SlideTable};

/// No limit is looked at during a rehearsal, so it breaks off after so many positions. It has then proved nothing.
pub(super) const MOST_WORK: u64 = 30_000;

/// `mover` arrives on `to` by this `way`, and stops because `other` is on `cell`.
#[derive(Clone, Copy, Default)]
pub(super) struct Meeting {
    pub mover: u8,
    pub other: u8,
    pub way: u8,
    /// Its own move, and the lone moves of both that lead up to it.
    pub cost: u8,
    pub cell: u16,
    pub to: u16,
}

impl Meeting {
    /// A bit for each of the two.
    #[inline(always)]
    pub fn robots(&self) -> u32 {
        1 << self.mover | 1 << self.other
    }

    #[inline(always)]
    pub fn after<const N: usize>(&self, mut robots: [u16; N]) -> [u16; N] {
        for (robot, cell) in robots.iter_mut().enumerate() {
            *cell = pick(robot as u8 == self.other, self.cell, *cell);
            *cell = pick(robot as u8 == self.mover, self.to, *cell);
        }
        robots
    }
}

/// Robots are numbered as in `schedules`, with the winner first.
pub(super) struct Rehearsal<'a, const N: usize, const S: usize> {
    slides: &'a SlideTable,
    alone: [&'a Alone<S>; N],
    /// Each robot's index in a key of the core's, and what it is called.
    indices: [usize; N],
    names: [Robot; N],
    pub start: [u16; N],
    schedule: Vec<Meeting>,
    /// For each stage of the schedule, the stage of each robot's next meeting.
    next: Vec<[usize; N]>,
    /// The robots that are being played, a bit each.
    cast: u32,
    /// Every pair of robots. The one that failed last comes first.
    pairs: Vec<u32>,
    /// The most moves to spare with which each stage and position has been tried.
    tried: HashMap<u64, i8, FxBuildHasher>,
    /// The positions that have been tried, since the caller last took this.
    pub work: u64,
}

/// Where the robots are, and the axes that the winner owes.
type Position<const N: usize> = ([u16; N], u8);

impl<'a, const N: usize, const S: usize> Rehearsal<'a, N, S> {
    pub fn new(slides: &'a SlideTable, alone: [&'a Alone<S>; N], winner: usize) -> Self {
        let named = Robot::every().zip(slides.robots);
        let present = Vec::from_iter(named.filter_map(|(name, cell)| Some((name, cell?))));
        let mut indices = std::array::from_fn(|robot| robot);
        indices.swap(0, winner);
        Self {
            slides,
            alone,
            indices,
            names: indices.map(|index| present[index].0),
            start: indices.map(|index| present[index].1 as u16),
            schedule: Vec::new(),
            next: Vec::new(),
            cast: 0,
            pairs: (0..1_u32 << N).filter(|pair| pair.count_ones() == 2).collect(),
            tried: HashMap::default(),
            work: 0,
        }
    }

    /// A plan of at most `bound` moves that has these meetings and no others, if there is one.
    #[inline(never)]
    pub fn play(&mut self, schedule: &[Meeting], bound: u8) -> Option<Vec<Move>> {
        schedule.clone_into(&mut self.schedule);
        self.next.clear();
        self.next.resize(schedule.len() + 1, [usize::MAX; N]);
        for (stage, meeting) in schedule.iter().enumerate().rev() {
            self.next[stage] = self.next[stage + 1];
            self.next[stage][usize::from(meeting.mover)] = stage;
            self.next[stage][usize::from(meeting.other)] = stage;
        }
        let (mut robots, mut spare) = (self.start, bound as i8);
        for (stage, meeting) in schedule.iter().enumerate() {
            for robot in [meeting.mover.into(), meeting.other.into()] {
                spare -= self.moves_due(robot, robots[robot], stage);
            }
            robots = meeting.after(robots);
        }
        spare -= self.moves_due(0, robots[0], schedule.len());
        // Most schedules that cannot be played fail with just two of the robots, which is quick to see.
        let mut pairs = 0..self.pairs.len();
        if let Some(failed) = pairs.find(|&it| self.play_with(self.pairs[it], spare).is_none()) {
            self.pairs.swap(0, failed);
            return None;
        }
        let mut plan = self.play_with(u32::MAX, spare)?;
        plan.reverse();
        Some(plan)
    }

    fn play_with(&mut self, cast: u32, spare: i8) -> Option<Vec<Move>> {
        self.cast = cast;
        self.tried.clear();
        self.tried.shrink_to(200);
        self.go_on((self.start, self.slides.owed[self.names[0].index()]), 0, spare)
    }

    #[inline(always)]
    fn plays(&self, robot: impl Into<usize>) -> bool {
        self.cast >> robot.into() & 1 == 1
    }

    /// The fewest moves that a robot on this cell must make until its next meeting is over, or it has won.
    #[inline(always)]
    fn moves_due(&self, robot: usize, cell: u16, stage: usize) -> i8 {
        let (alone, at) = (self.alone[robot], usize::from(cell) % S);
        (match self.schedule.get(self.next[stage][robot]) {
            Some(next) if usize::from(next.other) == robot => {
                alone.to_rest[usize::from(next.cell) % S][at]
            }
            Some(next) => alone.to_hit[at][usize::from(next.cell) % S][usize::from(next.way) % 4],
            None if robot == 0 => alone.to_win[at],
            None => 0,
        }) as i8
    }

    /// The position after a real move, if that is legal. Only the robots in this `cast` are in the way.
    #[inline(always)]
    fn slide(
        &self,
        (mut robots, owed): Position<N>,
        robot: usize,
        way: Direction,
        cast: u32,
    ) -> Option<Position<N>> {
        let mut places = [self.slides.place(self.slides.size()); N];
        for other in 0..N {
            if cast >> other & 1 == 1 {
                places[self.indices[other]] = self.slides.place(robots[other].into());
            }
        }
        // The goal lets all but the winner pass. If it could catch another, that one would have won sooner.
        let mover = (self.indices[robot], if robot == 0 { owed } else { NEVER_PAID });
        let held = jump(self.slides, &places, mover, way)?;
        robots[robot] = (held % (1 << self.slides.cell_bits())) as u16;
        Some((robots, if robot == 0 { (held >> self.slides.cell_bits()) as u8 } else { owed }))
    }

    /// The rest of a plan, last move first. It keeps to the schedule from this stage on, and wastes at most `spare` moves.
    fn go_on(&mut self, position: Position<N>, stage: usize, spare: i8) -> Option<Vec<Move>> {
        let (robots, owed) = position;
        let next = self.schedule.get(stage).copied();
        let is_ready = next.is_some_and(|next| {
            !self.plays(next.other) || robots[usize::from(next.other)] == next.cell
        });
        match next {
            Some(next) if is_ready && !self.plays(next.mover) => {
                return self.go_on((next.after(robots), owed), stage + 1, spare);
            }
            None if !self.plays(0_u8) => return Some(Vec::new()),
            _ if self.plays(0_u8) && self.is_won(position) => return Some(Vec::new()),
            _ => {}
        }
        let key = robots.iter().fold(4 * stage as u64 + u64::from(owed), |key, &cell| {
            key * S as u64 + u64::from(cell)
        });
        let tried = self.tried.entry(key).or_insert(-1);
        if *tried >= spare || self.work > MOST_WORK {
            return None;
        }
        *tried = spare;
        self.work += 1;
        for (robot, &cell) in robots.iter().enumerate() {
            if !self.plays(robot) {
                continue;
            }
            let due = self.moves_due(robot, cell, stage);
            let meeting =
                next.filter(|next| is_ready && usize::from(next.mover) == robot && due == 1);
            for direction in Direction::ALL {
                let rest =
                    self.try_move(position, (robot, direction), meeting, stage, spare + due - 1);
                if let Some(mut plan) = rest {
                    plan.push(Move { robot: self.names[robot], direction });
                    return Some(plan);
                }
            }
        }
        None
    }

    fn is_won(&self, (robots, owed): Position<N>) -> bool {
        Cell::from(robots[0]) == self.slides.goal && owed == 0
    }

    /// The rest of a plan after a move, which must win, be the `meeting`, or be a lone move. The robot then has so many moves `left` for its part.
    #[inline(always)]
    fn try_move(
        &mut self,
        position @ (robots, owed): Position<N>,
        (robot, way): (usize, Direction),
        meeting: Option<Meeting>,
        stage: usize,
        left: i8,
    ) -> Option<Vec<Move>> {
        if let Some(meeting) = meeting {
            let mut ready = robots;
            ready[usize::from(meeting.other)] = meeting.cell;
            let after = self.slide((ready, owed), robot, way, self.cast | meeting.robots());
            if let Some(after) = after.filter(|(robots, _)| robots[robot] == meeting.to) {
                if let Some(plan) = self.go_on(after, stage + 1, left) {
                    return Some(plan);
                }
            }
        }
        let (alone, from) = (self.alone[robot], usize::from(robots[robot]) % S);
        let to = alone.end[from][way as usize];
        let spare = left - self.moves_due(robot, to, stage);
        let may_be_caught = robot == 0 && left >= 0 && alone.to_win[from] <= 1;
        if (spare < 0 || to == robots[robot]) && !may_be_caught {
            return None;
        }
        let after = self.slide(position, robot, way, self.cast)?;
        if robot == 0 && self.is_won(after) {
            return Some(Vec::new());
        }
        if spare < 0 || after.0[robot] != to {
            return None;
        }
        self.go_on(after, stage, spare)
    }
}

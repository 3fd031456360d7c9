//! Lists every schedule within a bound, depth first. Here the winner is robot 0.

use std::hint::select_unpredictable as pick;

use super::alone::{Alone, FAR};
use super::rehearsal::{Meeting, Rehearsal, MOST_WORK};
use crate::bitboard::Bits;
use crate::ice::model::Move;
use crate::ice::solver::slide_table::SlideTable;
use crate::search::{Found, Limit, Meter};

/// So many meetings take as long to try as one of the core's states.
const MEETINGS_PER_STATE: usize = 16;

/// The nodes that have been found to have no schedule. A slot holds a key, and in its low byte the
/// fewest moves that may yet be enough for it. An empty one is 0. A `HashMap` costs the search 7%.
struct Failures {
    slots: Vec<u64>,
    used: usize,
}

impl Failures {
    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut u64 {
        const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
        let mask = self.slots.len() - 1;
        let mut at = ((key >> 8).wrapping_mul(MIXER) >> (mask as u64).leading_zeros()) as usize;
        while (self.slots[at] != 0) & ((self.slots[at] ^ key) >> 8 != 0) {
            at = (at + 1) & mask;
        }
        &mut self.slots[at]
    }

    fn record(&mut self, entry: u64) {
        self.used += usize::from(std::mem::replace(self.slot(entry), entry) == 0);
        if self.used * 3 > self.slots.len() {
            let larger = vec![0; self.slots.len() * 4];
            let entries = std::mem::replace(&mut self.slots, larger).into_iter();
            entries.filter(|&entry| entry != 0).for_each(|entry| *self.slot(entry) = entry);
        }
    }
}

/// A meeting, the key of the node that it leads to, and that node's estimate.
type Child = (Meeting, u64, u8);

/// Outside the generic code, so that all sizes of search share one sort.
fn estimate_of(child: &Child) -> u8 {
    child.2
}

/// Why a pass ends early.
enum End {
    Won(Vec<Move>),
    Stopped(Limit),
}

pub(super) struct Schedules<'a, const N: usize, const S: usize> {
    slides: &'a SlideTable,
    alone: [&'a Alone<S>; N],
    /// Whether the helpers move alike, so that it does not matter which is where.
    are_alike: bool,
    estimates: &'a [[u8; S]; S],
    failures: Failures,
    rehearsal: Rehearsal<'a, N, S>,
    /// The meetings that lead to the node that is being visited.
    schedule: Vec<Meeting>,
    /// The next meetings from each node on the way.
    children: Vec<Child>,
    /// Room for the steps of `expand`.
    spots: Vec<(u16, u8, u8)>,
    meetings: Vec<(Meeting, u8)>,
    /// The positions that all rehearsals have tried.
    rehearsed: u64,
    /// The bound of this pass, and the memory that is held besides this search's own.
    bound: u8,
    held: usize,
}

impl<'a, const N: usize, const S: usize> Schedules<'a, N, S> {
    /// `winner` changes places with the first robot.
    pub fn new(
        slides: &'a SlideTable,
        mut alone: [&'a Alone<S>; N],
        estimates: &'a [[u8; S]; S],
        winner: usize,
    ) -> Self {
        alone.swap(0, winner);
        Self {
            slides,
            alone,
            are_alike: alone[1..].iter().all(|&helper| std::ptr::eq(helper, alone[1])),
            estimates,
            failures: Failures { slots: vec![0; 1 << 12], used: 0 },
            rehearsal: Rehearsal::new(slides, alone, winner),
            schedule: Vec::new(),
            children: Vec::new(),
            spots: vec![(0, 0, 0); N * S + 1],
            meetings: Vec::new(),
            rehearsed: 0,
            bound: 0,
            held: 0,
        }
    }

    pub fn first_bound(&self) -> u8 {
        self.estimate(&self.rehearsal.start)
    }

    /// The most that it holds until its table has grown once more.
    pub fn bytes(&self) -> usize {
        5 * size_of_val(self.failures.slots.as_slice())
    }

    /// A plan of at most `bound` moves, if there is one. All the searches hold so many bytes.
    pub fn pass(&mut self, bound: u8, held: usize, meter: &mut Meter) -> Found<Move> {
        (self.bound, self.held) = (bound, held - self.bytes());
        match self.visit(self.rehearsal.start, bound, meter) {
            Ok(_) => Ok(None),
            Err(End::Won(plan)) => Ok(Some(plan)),
            Err(End::Stopped(limit)) => Err(limit),
        }
    }

    #[inline(always)]
    fn estimate(&self, robots: &[u16; N]) -> u8 {
        let row = &self.estimates[usize::from(robots[0]) % S];
        let mut least = row[usize::from(robots[1]) % S];
        for helper in 2..N {
            // `min` would be compiled to a branch, which cannot be predicted.
            let own = row[usize::from(robots[helper]) % S];
            least = pick(own < least, own, least);
        }
        least
    }

    /// Whether there is a schedule from here within the moves that are `left`. Each is rehearsed.
    fn visit(&mut self, robots: [u16; N], left: u8, meter: &mut Meter) -> Result<bool, End> {
        let mut has_any = self.alone[0].to_win[usize::from(robots[0]) % S] <= left;
        if has_any {
            if let Some(plan) = self.rehearsal.play(&self.schedule, self.bound) {
                return Err(End::Won(plan));
            }
            // Where few schedules can be played, the core is the better search.
            self.rehearsed += self.rehearsal.work;
            let is_futile = self.rehearsed > MOST_WORK.max(meter.stats.expanded / 5 * 4);
            if is_futile || self.rehearsal.work > MOST_WORK {
                return Err(End::Stopped(Limit::Memory));
            }
        }
        let first = self.children.len();
        let tried = self.expand(robots, left);
        let work =
            1 + (tried / MEETINGS_PER_STATE) as u64 + std::mem::take(&mut self.rehearsal.work);
        meter.spend(work, self.held + self.bytes()).map_err(End::Stopped)?;
        // The last pass ends sooner if the children that look nearest a win go first.
        self.children[first..].sort_by_key(estimate_of);
        for index in first..self.children.len() {
            let (meeting, key, _) = self.children[index];
            let left = left - meeting.cost;
            if *self.failures.slot(key) as u8 > left {
                continue;
            }
            self.schedule.push(meeting);
            if self.visit(meeting.after(robots), left, meter)? {
                has_any = true;
            } else {
                self.failures.record(key | u64::from(left + 1));
            }
            self.schedule.pop();
        }
        self.children.truncate(first);
        Ok(has_any)
    }

    /// Adds the meetings after which the estimate is within what is `left` to the children. It tells how many it tried.
    #[inline(never)]
    fn expand(&mut self, robots: [u16; N], left: u8) -> usize {
        let (spots, longest) = self.find_spots(robots, left);
        let count = self.find_meetings(robots, left, (spots, longest));
        let met_last = self.schedule.last().map_or(!0, Meeting::robots);
        for index in 0..count {
            let (mut meeting, estimate) = self.meetings[index];
            let (mover, other) = (usize::from(meeting.mover) % N, usize::from(meeting.other) % N);
            // If the mover met last, all its lone moves come after the backstop's last meeting. A backstop
            // that is still on that cell has then been in its way throughout, or has left and come back.
            if (meeting.cell == robots[other]) & (met_last >> mover & 1 == 1) & (meeting.cost > 1) {
                let around = self.alone[mover].around(self.slides, robots[mover], meeting.cell);
                let stepping_aside =
                    meeting.cost + self.alone[other].to_return[usize::from(meeting.cell) % S];
                meeting.cost =
                    around[usize::from(meeting.way) % 4].clamp(meeting.cost, stepping_aside);
            }
            if meeting.cost + estimate <= left {
                self.children.push((meeting, self.key(&meeting, robots), estimate));
            }
        }
        spots + count
    }

    /// Lists the cells that each robot can walk to within the bound. It gives their number, and each robot's longest walk.
    ///
    /// No lone move lowers an estimate by more than 1. So if no walk of some length fits, no longer one does.
    #[inline(never)]
    fn find_spots(&mut self, robots: [u16; N], left: u8) -> (usize, [u8; N]) {
        let (mut count, mut longest) = (0, [0; N]);
        for robot in 0..N {
            // What the estimate is without this helper, and the row that holds its own part.
            let row = &self.estimates[usize::from(robots[0]) % S];
            let others = (1..N).filter(|&helper| helper != robot);
            let without =
                others.fold(FAR, |least, helper| least.min(row[usize::from(robots[helper]) % S]));
            let mut walked = robots;
            for &(cell, moves) in self.alone[robot].walks(robots[robot]) {
                if moves > longest[robot] + 1 {
                    break;
                }
                walked[0] = cell;
                let estimate = if robot == 0 {
                    self.estimate(&walked)
                } else {
                    without.min(row[usize::from(cell) % S])
                };
                let fits = moves + estimate <= left;
                self.spots[count] = (cell, moves, robot as u8);
                count += usize::from(fits);
                longest[robot] = pick(fits, moves, longest[robot]);
            }
        }
        (count, longest)
    }

    /// Lists who can run into a robot on each of those spots, with the estimate after that. It gives their number.
    #[inline(never)]
    fn find_meetings(&mut self, robots: [u16; N], left: u8, found: (usize, [u8; N])) -> usize {
        /// The four directions are compared at once, each in a byte whose top bit says whether it fits.
        const TOP_BITS: u32 = 0x8080_8080;
        const GATHER: u32 = 0x0020_4081;
        let (spots, longest) = found;
        if self.meetings.len() < spots * 4 * N {
            self.meetings.resize(spots * 4 * N, Default::default());
        }
        let mut rows = [&self.alone[0].to_hit[0]; N];
        (0..N).for_each(|it| rows[it] = &self.alone[it].to_hit[usize::from(robots[it]) % S]);
        let mut count = 0;
        for spot in 0..spots {
            let (cell, moves, other) = self.spots[spot];
            let hits = |mover: usize| rows[mover][usize::from(cell) % S];
            let mut ways = 0;
            for (mover, &longest) in longest.iter().enumerate() {
                let most = u32::from_le_bytes([longest + 1; 4]) | TOP_BITS;
                let fits = (most - u32::from_le_bytes(hits(mover))) & TOP_BITS;
                ways |= fits.wrapping_mul(GATHER) >> 28 << (4 * mover);
            }
            for bit in Bits(u64::from(ways & !(0b1111 << (4 * other)))) {
                let (mover, way) = (bit as usize / 4 % N, bit as usize % 4);
                let to = self.alone[mover].before[usize::from(cell) % S][way];
                let cost = moves + hits(mover)[way];
                let meeting = Meeting { mover: mover as u8, other, way: way as u8, cost, cell, to };
                let estimate = self.estimate(&meeting.after(robots));
                self.meetings[count] = (meeting, estimate);
                count += usize::from(cost + estimate <= left);
            }
        }
        count
    }

    /// Each robot's cell after a meeting, with a bit for whether it took part. The low byte is left free.
    #[inline(always)]
    fn key(&self, meeting: &Meeting, robots: [u16; N]) -> u64 {
        let mut parts = meeting.after(robots);
        for (robot, part) in parts.iter_mut().enumerate() {
            *part = *part << 1 | (meeting.robots() >> robot & 1) as u16;
        }
        if self.are_alike {
            for sorted in 2..N {
                for at in (2..=sorted).rev() {
                    (parts[at - 1], parts[at]) =
                        (parts[at - 1].min(parts[at]), parts[at - 1].max(parts[at]));
                }
            }
        }
        let mut key = 0;
        for part in parts {
            key = key * 2 * S as u64 + u64::from(part);
        }
        key << 8
    }
}

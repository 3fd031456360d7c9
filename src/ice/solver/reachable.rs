//! Proves that a map has no solution, by pair reachability (h², Haslum and Geffner), or by triples.
//!
//! A *fact* is `R`, a helper or a box on a cell. We gather every pair of facts that might ever be
//! true together. They start as the pairs of the first position. A move is then *possible* if the
//! facts that it needs are such a pair: the robot, and its backstop or the box that it pushes. It
//! pairs the fact that it makes with every fact that might be true beside all that it needs, and
//! that lies on no cell which it passes.
//!
//! **Sound.** Say that a position is *covered* if all its pairs have been gathered. The first one is.
//! A legal move from a covered position is possible, since the facts that it needs are true there. Every
//! fact that stays true was true beside them, and was not in the way, so it is paired with the new one.
//! The next position is then covered too. So once no move adds a pair, every position that play can
//! reach is covered, and if no possible move wins, there is no solution. A drowning makes no fact, and
//! so adds nothing. Thin walls, soil, doors and mirrors are those of the slide table, and
//! where there are mirrors, a slide is tried for each robot that it could be of.
//!
//! **Triples** are the same, with one more fact, the *witness*, that stays true throughout the move.
//! The fact `ALWAYS` is true of every position, so that a triple with it is a pair, and a pair a single.

use std::ops::ControlFlow;

use super::slide_table::{Cell, SlideTable};
use crate::bitboard::Bits;
use crate::ice::model::Direction;
use crate::search::break_if;

type Fact = usize;
const ALWAYS: Fact = 0;

/// The kinds of fact. Those of robots are indices too, as far as the rules care.
const ROBOT: usize = 0;
const HELPER: usize = 1;
const BOX: usize = 2;

/// So many words of a set take about as long to go through as one state takes to look at.
const WORDS_PER_WORK: usize = 32;

pub(super) struct Reachable<'a> {
    slides: &'a SlideTable,
    /// The kinds of fact that the map has, and all its facts.
    kinds: usize,
    facts: usize,
    /// The words of a set of facts.
    words: usize,
    /// How many facts may be the witness: all for triples, and else only `ALWAYS`.
    witnesses: usize,
    /// By witness and fact: the facts that might be true together with both.
    sets: Vec<u64>,
    /// The next witness and robot, and whether anything has been gathered since the first.
    cursor: usize,
    has_grown: bool,
    /// The sets that have been gone through in this turn.
    work: usize,
}

fn has(set: &[u64], fact: Fact) -> bool {
    set[fact / 64] >> (fact % 64) & 1 == 1
}

impl<'a> Reachable<'a> {
    /// `None` if it does not fit in `memory`.
    pub fn new(slides: &'a SlideTable, with_triples: bool, memory: usize) -> Option<Self> {
        let kinds = if slides.boxes.is_empty() { BOX } else { BOX + 1 };
        let facts = 1 + kinds * slides.size() as usize;
        let words = facts.div_ceil(64);
        let witnesses = if with_triples { facts } else { 1 };
        let size = (witnesses.checked_mul(facts)?.checked_mul(words))
            .filter(|&size| size <= memory / 8)?;
        let mut this = Self {
            slides,
            kinds,
            facts,
            words,
            witnesses,
            sets: vec![0; size],
            cursor: 0,
            has_grown: false,
            work: 0,
        };

        let robots = slides.robots.iter().enumerate();
        let robots = robots.filter_map(|(index, &cell)| Some((index.min(HELPER), cell?)));
        let pieces = robots.chain(slides.boxes.iter().map(|&cell| (BOX, cell)));
        let start: Vec<Fact> =
            pieces.map(|(kind, cell)| this.fact(kind, cell)).chain([ALWAYS]).collect();
        let mut all = vec![0; words];
        start.iter().for_each(|fact| all[fact / 64] |= 1 << (fact % 64));
        for &witness in start.iter().filter(|&&witness| witness < witnesses) {
            start.iter().for_each(|&fact| this.gather(witness, fact, &all));
        }
        Some(this)
    }

    fn fact(&self, kind: usize, cell: Cell) -> Fact {
        1 + kind * self.slides.size() as usize + cell as usize
    }

    /// Every fact that puts a piece on `cell`.
    fn facts_on(&self, cell: Cell) -> impl Iterator<Item = Fact> {
        (self.fact(ROBOT, cell)..self.facts).step_by(self.slides.size() as usize)
    }

    fn set(&self, witness: Fact, fact: Fact) -> &[u64] {
        &self.sets[(witness * self.facts + fact) * self.words..][..self.words]
    }

    /// Notes that `witness` and `fact` might be true together with each of `others`.
    fn gather(&mut self, witness: Fact, fact: Fact, others: &[u64]) {
        self.work += 1;
        for (word, &bits) in others.iter().enumerate() {
            for other in
                Bits(bits & !self.set(witness, fact)[word]).map(|bit| word * 64 + bit as usize)
            {
                self.has_grown = true;
                let [a, b, c] = [witness, fact, other];
                for [a, b, c] in [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]]
                {
                    if a < self.witnesses {
                        self.sets[(a * self.facts + b) * self.words + c / 64] |= 1 << (c % 64);
                    }
                }
            }
        }
    }

    /// Narrows `beside` to what might also be true with the fact `needed`, which the move of `mover` needs.
    fn also_needing(
        &self,
        beside: &[u64],
        [witness, mover, needed]: [Fact; 3],
        narrowed: &mut [u64],
    ) {
        let with_witness = self.set(witness, needed);
        let with_mover = if self.witnesses > 1 { self.set(mover, needed) } else { with_witness };
        for (word, narrowed) in narrowed.iter_mut().enumerate() {
            *narrowed = beside[word] & with_witness[word] & with_mover[word];
        }
    }

    /// Takes the facts on `cell` out of a set, and tells whether the witness leaves that cell free.
    fn clear(&self, set: &mut [u64], cell: Cell, witness: Fact) -> bool {
        self.facts_on(cell).for_each(|fact| set[fact / 64] &= !(1 << (fact % 64)));
        self.facts_on(cell).all(|fact| fact != witness)
    }

    /// Gathers what each possible move of a robot adds. It breaks off at one that wins. `scratch` holds two sets.
    fn make_moves(
        &mut self,
        witness: Fact,
        kind: usize,
        origin: Cell,
        scratch: &mut [u64],
    ) -> ControlFlow<()> {
        let slides = self.slides;
        let mover = self.fact(kind, origin);
        let (beside, narrowed) = scratch.split_at_mut(self.words);
        let may_win = kind < slides.rules.contenders();
        let movers = slides.movers()[kind].clone();
        let movers = movers.take(if slides.mirrors.is_empty() { 1 } else { usize::MAX });
        for (robot, first) in movers.flat_map(|robot| Direction::ALL.map(|first| (robot, first))) {
            let mut direction = first;
            beside.copy_from_slice(self.set(witness, mover));
            self.clear(beside, origin, witness);
            self.push(witness, mover, (origin, direction), beside, narrowed);
            let mut here = origin;
            loop {
                self.work += 1;
                let stop = |this: &mut Self, beside: &[u64]| {
                    this.gather(witness, this.fact(kind, here), beside);
                    break_if(may_win && here == slides.goal)
                };
                let ahead = slides.ahead(here, direction);
                let is_caught = here == slides.goal && slides.rules.goal_catches(kind);
                let may_stop = here != origin && !slides.is_mirror(here);
                if may_stop && (is_caught || slides.stops(here, direction)) {
                    stop(self, beside)?;
                    break;
                }
                let Some(ahead) = ahead else { break };
                let beyond = slides.twin(ahead);
                let on_twin = self.facts_on(beyond).filter(|_| beyond != ahead);
                for backstop in self.facts_on(ahead).chain(on_twin).filter(|_| may_stop) {
                    if has(beside, backstop) {
                        self.also_needing(beside, [witness, mover, backstop], narrowed);
                        narrowed[backstop / 64] |= 1 << (backstop % 64);
                        stop(self, narrowed)?;
                    }
                }
                direction = slides.onward(beyond, direction, robot);
                if !(self.clear(beside, ahead, witness) && self.clear(beside, beyond, witness))
                    || (beyond, direction) == (origin, first)
                {
                    break;
                }
                here = beyond;
            }
        }
        ControlFlow::Continue(())
    }

    fn push(
        &mut self,
        witness: Fact,
        mover: Fact,
        (origin, direction): (Cell, Direction),
        beside: &[u64],
        narrowed: &mut [u64],
    ) {
        let Some(ahead) = self.slides.ahead(origin, direction).filter(|_| self.kinds > BOX) else {
            return;
        };
        let pushed = self.fact(BOX, ahead);
        let to = self.slides.ahead(ahead, direction).filter(|&to| self.slides.is_bare(to));
        let Some(to) = to.filter(|_| has(beside, pushed)) else { return };
        self.also_needing(beside, [witness, mover, pushed], narrowed);
        narrowed[mover / 64] |= 1 << (mover % 64);
        if self.clear(narrowed, ahead, witness) && self.clear(narrowed, to, witness) {
            self.gather(witness, self.fact(BOX, to), narrowed);
        }
    }

    /// Goes on for as long as it has `credit`, which it lowers. Once it knows, it tells whether the
    /// map is proved to have no solution.
    pub fn advance(&mut self, credit: &mut i64) -> Option<bool> {
        let cells = self.slides.size() as usize;
        let mut scratch = vec![0; 2 * self.words];
        while *credit > 0 {
            if self.cursor == self.witnesses * 2 * cells {
                if !std::mem::take(&mut self.has_grown) {
                    return Some(true);
                }
                self.cursor = 0;
            }
            let (witness, robot) = (self.cursor / (2 * cells), self.cursor % (2 * cells));
            self.cursor += 1;
            let is_possible = has(self.set(witness, ALWAYS), 1 + robot) && witness != 1 + robot;
            let (kind, origin) = (robot / cells, (robot % cells) as Cell);
            if is_possible && self.make_moves(witness, kind, origin, &mut scratch).is_break() {
                return Some(false);
            }
            *credit -= (std::mem::take(&mut self.work) * (8 + self.words) / WORDS_PER_WORK) as i64
                + i64::from(robot == 0);
        }
        None
    }

    /// Whether a robot that could win might ever rest on `cell`.
    pub fn may_rest_on(&self, cell: Cell) -> bool {
        (ROBOT..=HELPER)
            .take(self.slides.rules.contenders())
            .any(|kind| has(self.set(ALWAYS, ALWAYS), self.fact(kind, cell)))
    }
}

/// Tries pairs and then triples, as far as they fit in `memory`.
pub(super) fn refuter(slides: &SlideTable, memory: usize) -> impl FnMut(&mut i64) -> bool + '_ {
    let mut proofs = [false, true]
        .into_iter()
        .filter_map(move |triples| Reachable::new(slides, triples, memory));
    let mut proof = None;
    move |credit| {
        proof = proof.take().or_else(|| proofs.next());
        let Some(current) = &mut proof else {
            *credit = 0;
            return false;
        };
        let verdict = current.advance(credit);
        proof.take_if(|_| verdict.is_some());
        verdict == Some(true)
    }
}

//! `R`'s moves to `G` if it could stop anywhere, in time and space linear in the map.
//!
//! Admissible: boxes, robots and closed doors only cut a slide short, so each real slide of `R` is
//! one here too. Pushes and the helpers' moves leave `R` where it is. Thin walls and soil end
//! these slides as they end real ones, mirrors turn them, and stopping on the goal is one way to reach it.

use crate::bitboard::Bits;
use crate::ice::model::Direction;
use crate::ice::solver::slide_table::SlideTable;
use crate::search::{Limit, Meter, LOST};

/// How many cells are taken between two looks at the clock.
const INTERVAL: u32 = 1 << 16;

pub(in crate::ice::solver) fn lines(
    slides: &SlideTable,
    meter: &mut Meter,
) -> Result<Vec<u32>, Limit> {
    let mut moves = vec![LOST; slides.size() as usize];
    // The directions in which each cell's upstream has been walked.
    let mut walked = vec![0u8; slides.size() as usize];
    let mut queue = std::collections::VecDeque::from([slides.goal]);
    moves[slides.goal as usize] = 0;
    let [movers, _] = slides.movers();
    // The straight parts of the slides that end on a cell, each by its last cell.
    let mut legs = Vec::new();
    for taken in 1_u32.. {
        let Some(to) = queue.pop_front() else { break };
        if taken.is_multiple_of(INTERVAL) {
            meter.look()?;
        }
        let unwalked = Bits(u64::from(!walked[to as usize] & 0b1111));
        legs.extend(unwalked.map(|way| (to, Direction::ALL[way as usize])));
        while let Some((mut cell, direction)) = legs.pop() {
            let bit = 1 << direction as u8;
            for from in slides.upstream(cell, direction) {
                if walked[cell as usize] & bit != 0 {
                    break;
                }
                walked[cell as usize] |= bit;
                if slides.is_mirror(from) {
                    legs.extend(
                        movers.clone().map(|robot| (from, slides.onward(from, direction, robot))),
                    );
                } else if moves[from as usize] == LOST {
                    moves[from as usize] = moves[to as usize] + 1;
                    queue.push_back(from);
                }
                cell = from;
            }
        }
    }
    Ok(moves)
}

//! Why a generator gave up, in words.

use std::fmt;

use crate::game::design::{Flaw, Miss};

impl fmt::Display for Flaw {
    /// Says that no level got past this flaw, and what to change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SOME: &str = "some had the length, but";
        match self {
            Self::Taken => write!(f, "all that were found are in the pack already"),
            Self::DeadEnds(fewest) => write!(
                f,
                "{SOME} none was free of dead ends; the best had {fewest} (--no-dead-ends); try less room"
            ),
            Self::NotUnique => {
                write!(f, "{SOME} none had only one answer (--unique); try a shorter length")
            }
            Self::Habit(Miss::Idea) | Self::Far(_, Miss::Idea) => {
                write!(f, "{SOME} none needed those ideas (--needs); try fewer, or a greater length")
            }
            Self::Habit(_) | Self::Far(_, Miss::Repeat) => write!(
                f,
                "{SOME} all repeated a move too often; raise --max-repeat, or try a shorter length"
            ),
            Self::Lacks(_, what) => write!(f, "{SOME} none {what}; try a greater length"),
            Self::Unchecked => write!(
                f,
                "{SOME} all had too many positions to check the other wishes; try less room"
            ),
            Self::Far(_, Miss::Length(nearest)) => write!(
                f,
                "none had the length (--min-moves, --min-steps and so on); the nearest took {nearest}; try a length near that, or more room"
            ),
            Self::TooLarge(bytes) => {
                write!(f, "this size takes over {} MiB; raise --memory-limit", bytes.div_ceil(1 << 20))
            }
            Self::Unsolved => write!(f, "none could be solved; try more room, or fewer pieces"),
        }
    }
}

impl std::error::Error for Flaw {}

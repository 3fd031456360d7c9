//! Counts how often the width-based search has seen each fact, pair and triple. See `width`.

/// Something that may be true of a state, such as "a helper is on this cell".
pub(crate) type Fact = u32;

/// How often each combination of facts has been expanded. Where they are too many, some share a counter.
pub(super) struct Counters {
    /// A row is the counters of some facts with each other fact. It may start anywhere.
    counts: Vec<u8>,
    facts: usize,
    /// How many places a row may start at.
    starts: usize,
    width: u8,
}

impl Counters {
    pub fn new(facts: usize, width: u8, bytes: usize) -> Self {
        let wanted = facts.saturating_pow(width.into()) - facts;
        let starts = wanted.min(bytes) + 1;
        Self { counts: vec![0; starts + facts], facts, starts, width }
    }

    pub fn bytes(&self) -> usize {
        self.counts.len()
    }

    /// Counts one more turn for `new` with each of the `others`.
    pub fn count(&mut self, new: Fact, others: &[Fact]) {
        self.rows(new, others, |row, facts| {
            for &fact in facts {
                row[fact as usize] = row[fact as usize].saturating_add(1);
            }
        });
    }

    /// Calls `visit` with each row of a state whose new fact is `new`, and the facts to look up in it.
    #[inline]
    fn rows(&mut self, new: Fact, others: &[Fact], mut visit: impl FnMut(&mut [u8], &[Fact])) {
        const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
        let scatter =
            |row: u64| ((u128::from(row.wrapping_mul(MIXER)) * self.starts as u128) >> 64) as usize;
        match self.width {
            1 => visit(&mut self.counts, &[new]),
            2 => {
                let start = Some(new as usize * self.facts).filter(|&start| start < self.starts);
                visit(&mut self.counts[start.unwrap_or_else(|| scatter(new.into()))..], others);
            }
            _ => {
                for (index, &other) in others.iter().enumerate() {
                    let start = scatter(u64::from(new) << 32 | u64::from(other));
                    visit(&mut self.counts[start..], &others[..=index]);
                }
            }
        }
    }

    /// The least count of `new` with any of `facts` but `gone`.
    #[inline]
    pub fn least(&mut self, new: Fact, facts: &[Fact], gone: Fact) -> u8 {
        let mut least = u8::MAX;
        // No branch depends on a counter, so their cache misses overlap.
        self.rows(new, facts, |row, facts| {
            for &fact in facts {
                least = least.min(if fact == gone { u8::MAX } else { row[fact as usize] });
            }
        });
        least
    }
}

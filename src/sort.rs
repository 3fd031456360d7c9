//! A sort for code that need not be fast.
//!
//! The standard library compiles its whole sort anew for each type and comparison, at about 12 KB a time.
//! All callers of this one share a single copy, which shortens the build.

use std::cmp::Ordering;

/// As [`slice::sort_by`]: equal items keep their order.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_that_sort(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (index, &other) in swaps.iter().enumerate() {
        items.swap(index, other);
    }
}

/// As [`slice::sort_by_key`].
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// For each index in turn, the index to swap it with.
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for index in 0..count {
        // An earlier swap may have moved the item away, so we follow it.
        while sources[index] < index {
            sources[index] = sources[sources[index]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn it_agrees_with_the_stable_sort_of_the_standard_library() {
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        for count in 0..200 {
            let mut items: Vec<(u8, usize)> =
                (0..count).map(|index| (rng.random_range(0..20), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}

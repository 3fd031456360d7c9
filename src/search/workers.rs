//! A few threads, started only once there is enough work for them.

use std::num::NonZeroUsize;

pub(crate) struct Workers {
    count: NonZeroUsize,
    /// `None` inside if the system has no threads to give.
    #[cfg(feature = "threads")]
    pool: std::sync::OnceLock<Option<rayon::ThreadPool>>,
}

impl Workers {
    pub fn new(count: NonZeroUsize) -> Self {
        Self {
            count,
            #[cfg(feature = "threads")]
            pool: Default::default(),
        }
    }

    pub fn count(&self) -> usize {
        self.count.get()
    }

    /// Calls `work` on every item: at the same time if they are `worth_it`, and else in turn.
    pub fn each<T: Send>(&self, items: &mut [T], worth_it: bool, work: impl Fn(&mut T) + Sync) {
        #[cfg(feature = "threads")]
        if let ([own, others @ ..], true) = (&mut *items, worth_it && self.count() > 1) {
            // The calling thread does a share too, which saves waking one.
            let start =
                || rayon::ThreadPoolBuilder::new().num_threads(self.count() - 1).build().ok();
            if let Some(pool) = self.pool.get_or_init(start) {
                return pool.in_place_scope(|scope| {
                    others.iter_mut().for_each(|item| scope.spawn(|_| work(item)));
                    work(own);
                });
            }
        }
        #[cfg(not(feature = "threads"))]
        let _ = worth_it;
        items.iter_mut().for_each(work);
    }
}

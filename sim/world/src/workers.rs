//! Sharing a stage of the tick among threads. Aircraft do not touch each other within a stage, so
//! the result does not depend on how they are shared.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Taken at a time: enough to make the lock cheap, and few enough that all threads end together.
const BATCH: usize = 4;

/// Threads that help whoever steps a world. They sleep when there is no work, and by default there are none.
#[derive(Clone, Default)]
pub struct Workers(Option<Arc<ThreadPool>>);

impl Workers {
    /// The caller's own thread is one of `threads`.
    pub(crate) fn new(threads: NonZeroUsize) -> io::Result<Self> {
        let builder =
            ThreadPoolBuilder::new().num_threads(threads.get() - 1).thread_name(|_| "flight".to_owned());
        let pool = (threads.get() > 1).then(|| builder.build()).transpose().map_err(io::Error::other)?;
        Ok(Self(pool.map(Arc::new)))
    }

    /// Does `job` to each of `items`, in no particular order.
    pub fn for_each<T>(&self, items: impl Iterator<Item = T> + Send, job: impl Fn(T) + Sync) {
        let is_worth_sharing = items.size_hint().1.is_none_or(|most| most > BATCH);
        let Some(pool) = self.0.as_ref().filter(|_| is_worth_sharing) else { return items.for_each(job) };
        let queue = Mutex::new(items);
        let next_batch = || {
            let mut items = queue.lock().unwrap_or_else(PoisonError::into_inner);
            Some(std::array::from_fn::<_, BATCH, _>(|_| items.next())).filter(|batch| batch[0].is_some())
        };
        let work = || std::iter::from_fn(next_batch).flatten().flatten().for_each(&job);
        // The caller starts at once, as waking a thread can take as long as ten aircraft.
        pool.in_place_scope(|scope| {
            (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| work()));
            work();
        });
    }
}

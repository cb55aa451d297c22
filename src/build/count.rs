//! Counting the states at each distance, with no table.

use std::path::PathBuf;

use super::builder::Builder;
use crate::{
    ErrorKind, Result,
    catalog::Entry,
    job::{
        context::beside,
        tally::{Count, Growth, Tally},
    },
};

impl Builder {
    /// Counts the states of the entry's recipe at each distance from its goal, and stores no table. `each_depth` hears of each
    /// distance as soon as it is counted, with its number of states.
    ///
    /// Past the builder's [`memory`](Self::memory) the work goes on in files in the entry's folder. A count that its
    /// [`control`](Self::control) stops gives the distances that it has, and the next one takes up those files.
    ///
    /// ```
    /// use puzzlebase::{build::{Builder, Count}, catalog::Catalog};
    ///
    /// let entry = Catalog::new("tables").resolve("pancake-4")?;
    /// let growth = Builder::new().count(&entry, &Count { furthest: 10, ..Count::default() }, |_, _| ())?;
    /// assert_eq!(growth.histogram, [1, 3, 6, 11, 3]);
    /// assert!(growth.complete && growth.furthest.contains(&"3 1 2 0".into()));
    /// # Ok::<(), puzzlebase::Error>(())
    /// ```
    pub fn count(
        &self,
        entry: &Entry,
        request: &Count,
        mut each_depth: impl FnMut(usize, u64) + Send,
    ) -> Result<Growth> {
        let path = count_path(entry);
        let mut tally = Tally::new(request, &mut each_depth);
        match self.on_threads(|| entry.recipe().in_family().count(&self.job_at(entry, &path), &mut tally)) {
            Err(error) if error.kind() != ErrorKind::Cancelled => Err(error),
            _ => Ok(tally.growth),
        }
    }
}

/// What the lock and the work files of a count are named after, so that they are not a build's.
pub(super) fn count_path(entry: &Entry) -> PathBuf {
    beside(entry.path(), ".count")
}

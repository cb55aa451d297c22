//! Lookups that cannot fail, split so that many reads of memory can be in flight at once.

use std::{convert::Infallible, fmt, ops::Deref};

use super::{
    open::Table,
    stored::{BATCH, fetch, pipelined},
};
use crate::{
    Result,
    simd::Kernel,
    space::{
        distance::Distance,
        encoding::{Encoding, Location, bit_at},
        states::Space,
    },
    store::Section,
};

/// A [`Table`] whose entries are all addressable, for solvers. Clones share them.
///
/// A read of a large table mostly waits for memory. [`locate`](Self::locate) finds the entry and starts fetching it; do other
/// work, or locate other states, before you [`read`](Self::read) it.
///
/// It does not [check](Space::check) its states, so one of another puzzle may panic.
pub struct Resident<S> {
    table: Table<S>,
    encoding: Encoding,
    entries: Section,
    kernel: Kernel,
}

impl<S: Space> Table<S> {
    /// The table ready for a solver. A plain file is checked, on every core, as far as it has not been before; a packed one is
    /// decoded into memory.
    pub fn resident(&self) -> Result<Resident<S>> {
        let entries = self.stored().all_entries()?;
        Ok(Resident { table: self.clone(), encoding: self.stored().encoding, entries, kernel: Kernel::active() })
    }
}

impl<S: Space> Resident<S> {
    /// The state's distance from the goal.
    #[inline]
    pub fn lookup(&self, state: &S::State) -> Distance {
        self.read(self.table.locate(state))
    }

    /// Finds the state's entry, and starts fetching it.
    #[inline]
    pub fn locate(&self, state: &S::State) -> Location {
        let location = self.table.locate(state);
        fetch(&self.entries, &[location]);
        location
    }

    /// Locates each state, faster than one by one.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[inline]
    pub fn locate_many(&self, states: &[S::State], locations: &mut [Location]) {
        assert_eq!(states.len(), locations.len(), "each state needs one location");
        for (states, locations) in states.chunks(BATCH).zip(locations.chunks_mut(BATCH)) {
            self.table.space().locate_many(states, self.encoding, locations);
            fetch(&self.entries, locations);
        }
    }

    /// Each state's [`lower_bound`](Self::lower_bound). This is the quickest way to read a table, given a few hundred states.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn lower_bounds(&self, states: &[S::State], bounds: &mut [u8]) {
        assert_eq!(states.len(), bounds.len(), "each state needs one bound");
        if self.encoding == Encoding::Halves {
            return bounds
                .iter_mut()
                .zip(states)
                .for_each(|(bound, state)| *bound = self.lower_bound(self.locate(state)));
        }
        let locate = |first, locations: &mut [Location]| {
            self.table.locate_from(states, first, locations);
            Ok(())
        };
        let Ok(()) = pipelined::<_, Infallible>(&self.entries, bounds, locate, |locations, bounds| {
            self.kernel.compiled(
                #[inline(always)]
                || self.encoding.read_least::<BATCH>(&self.entries, locations, bounds),
            );
            Ok(())
        });
    }

    /// The distance at a location that this table gave.
    #[inline]
    pub fn read(&self, location: Location) -> Distance {
        if self.encoding == Encoding::Halves {
            return self.walk_down(location);
        }
        self.encoding.read(&self.entries, location)
    }

    /// Entries that lead nowhere, as those of no sound table do, bound nothing.
    #[inline(never)]
    fn walk_down(&self, location: Location) -> Distance {
        self.stored().walk_down(location, &|rank| Ok(bit_at(&self.entries, rank))).unwrap_or(Distance::AtLeast(0))
    }

    /// The same as a byte: the distance or its lower bound, at most 254, and 255 for unsolvable.
    #[inline]
    pub fn lower_bound(&self, location: Location) -> u8 {
        if self.encoding == Encoding::Halves {
            return self.walk_down(location).value().map_or(u8::MAX, |distance| distance.min(254) as u8);
        }
        self.encoding.least(&self.entries, location)
    }

    #[inline(always)]
    pub(crate) fn at_rank(&self, rank: u64) -> Distance {
        self.read(self.encoding.locate(rank))
    }

    #[inline(always)]
    pub(crate) fn entries(&self) -> &[u8] {
        &self.entries
    }
}

impl<S> Deref for Resident<S> {
    type Target = Table<S>;

    fn deref(&self) -> &Table<S> {
        &self.table
    }
}

impl<S> Clone for Resident<S> {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), entries: self.entries.clone(), ..*self }
    }
}

impl<S> fmt::Debug for Resident<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Resident").field(&self.table).finish()
    }
}

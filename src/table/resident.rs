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

/// A [`Table`] whose entries have all been checked, for solvers. Clones share them.
///
/// A read of a large table mostly waits for memory. [`locate`](Self::locate) finds the entry and starts fetching it; do other
/// work, or locate other states, before you [`read`](Self::read) it.
///
/// It does not [check](Space::check) its states, so one of another puzzle may panic.
pub struct Resident<S> {
    table: Table<S>,
    encoding: Encoding,
    /// Empty if they are in a code.
    entries: Section,
    /// Whether a read is more than picking an entry out of `entries`.
    is_indirect: bool,
    kernel: Kernel,
}

impl<S: Space> Table<S> {
    /// The table ready for a solver. Its file is checked, on every core, as far as it has not been before. One that is packed with zstd
    /// is decoded into memory.
    pub fn resident(&self) -> Result<Resident<S>> {
        self.resident_with(self.stored().entries_unless_coded()?)
    }

    /// One that has its [`entries`](Resident::entries), whatever the file's form.
    pub(crate) fn decoded(&self) -> Result<Resident<S>> {
        self.resident_with(Some(self.stored().all_entries()?))
    }

    fn resident_with(&self, entries: Option<Section>) -> Result<Resident<S>> {
        let encoding = self.stored().encoding;
        let is_indirect = entries.is_none() || encoding == Encoding::Halves;
        let entries = entries.map_or_else(|| Section::copy_of(&[]), Ok)?;
        Ok(Resident { table: self.clone(), encoding, entries, is_indirect, kernel: Kernel::active() })
    }
}

/// The distance or its lower bound, at most 254, and 255 for unsolvable.
fn as_bound(distance: Distance) -> u8 {
    distance.value().map_or(u8::MAX, |distance| distance.min(254) as u8)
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
        self.fetch(location);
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
            self.fetch_coded(locations.iter().copied());
        }
    }

    /// Starts fetching one entry, unless it is in a code.
    #[inline(always)]
    pub(crate) fn fetch(&self, location: Location) {
        fetch(&self.entries, &[location]);
    }

    /// Starts fetching entries that are in a code. That pays only for several at once.
    #[inline(always)]
    pub(crate) fn fetch_coded(&self, locations: impl Iterator<Item = Location> + Clone) {
        if self.is_indirect {
            self.stored().fetch_coded(locations);
        }
    }

    /// Each state's [`lower_bound`](Self::lower_bound). This is the quickest way to read a table, given a few hundred states.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn lower_bounds(&self, states: &[S::State], bounds: &mut [u8]) {
        assert_eq!(states.len(), bounds.len(), "each state needs one bound");
        if self.is_indirect {
            return self.indirect_bounds(states, bounds);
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
        if self.is_indirect {
            return self.read_indirectly(location);
        }
        self.encoding.read(&self.entries, location)
    }

    /// An entry that makes no sense, as that of no sound table does, bounds nothing.
    #[inline(never)]
    fn read_indirectly(&self, location: Location) -> Distance {
        let distance = match self.encoding {
            Encoding::Halves => self.stored().walk_down(location, &|rank| Ok(bit_at(&self.entries, rank))),
            _ => self.stored().read(location),
        };
        distance.unwrap_or(Distance::AtLeast(0))
    }

    #[inline(never)]
    fn indirect_bounds(&self, states: &[S::State], bounds: &mut [u8]) {
        let mut distances = vec![Distance::AtLeast(0); states.len()];
        if self.table.distances(states, &mut distances).is_err() {
            distances.fill(Distance::AtLeast(0));
        }
        bounds.iter_mut().zip(distances).for_each(|(bound, distance)| *bound = as_bound(distance));
    }

    /// The same as a byte: the distance or its lower bound, at most 254, and 255 for unsolvable.
    #[inline]
    pub fn lower_bound(&self, location: Location) -> u8 {
        if self.is_indirect {
            return as_bound(self.read_indirectly(location));
        }
        self.encoding.least(&self.entries, location)
    }

    #[inline(always)]
    pub(crate) fn at_rank(&self, rank: u64) -> Distance {
        self.read(self.encoding.locate(rank))
    }

    /// Only one that is [`decoded`](Table::decoded) is sure to have them.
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

//! Lookups that cannot fail, split so that many reads of memory can be in flight at once.

use std::fmt;

use super::lookup::Table;
use crate::{
    Result,
    cube::{Cube, recipe::faces::Recipe},
    orbit::index::encoding::{Distance, Encoding, Location},
    simd::prefetch,
    store::Section,
};

/// A [`Table`] whose entries are all addressable, for solvers. Clones share them.
///
/// A read of a large table mostly waits for memory. [`locate`](Self::locate) finds the entry and
/// starts fetching it; do other work, or locate other cubes, before you [`read`](Self::read) it.
#[derive(Clone)]
pub struct Resident {
    table: Table,
    encoding: Encoding,
    entries: Section,
}

impl Table {
    /// The table ready for a solver. A plain file is checked, on every core, as far as it has not
    /// been before; a packed one is decoded into memory.
    pub fn resident(&self) -> Result<Resident> {
        Ok(Resident { table: self.clone(), encoding: self.0.stored.encoding, entries: self.0.stored.all_entries()? })
    }
}

impl Resident {
    /// What the table holds.
    pub fn recipe(&self) -> &Recipe {
        self.table.recipe()
    }

    /// The table that this came from.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Brings the file into memory, in huge pages where the system allows.
    pub fn warm(&self) {
        self.table.warm();
    }

    /// The cube's distance from the pattern.
    #[inline]
    pub fn lookup(&self, cube: &Cube) -> Distance {
        self.read(self.table.0.locator.locate(cube))
    }

    /// Finds the cube's entry, and starts fetching it.
    #[inline]
    pub fn locate(&self, cube: &Cube) -> Location {
        let location = self.table.0.locator.locate(cube);
        prefetch(&self.entries, location.offset() as usize);
        location
    }

    /// Locates each cube, faster than one by one.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[inline]
    pub fn locate_many(&self, cubes: &[Cube], locations: &mut [Location]) {
        assert_eq!(cubes.len(), locations.len(), "each cube needs one location");
        self.table.0.locator.locate_many(&self.entries, cubes, locations);
    }

    /// Each cube's distance or lower bound, with 255 for unsolvable. This is the quickest way to read a
    /// table, given a few hundred cubes.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[inline]
    pub fn lower_bounds(&self, cubes: &[Cube], bounds: &mut [u8]) {
        assert_eq!(cubes.len(), bounds.len(), "each cube needs one bound");
        self.table.0.locator.lower_bounds(&self.entries, cubes, bounds);
    }

    /// The distance at a location that this table gave.
    #[inline]
    pub fn read(&self, location: Location) -> Distance {
        self.encoding.read(&self.entries, location)
    }

    /// The same as a plain number: the distance or its lower bound, and 255 for unsolvable.
    #[inline]
    pub fn lower_bound(&self, location: Location) -> u8 {
        self.encoding.range(&self.entries, location)[0]
    }
}

impl fmt::Debug for Resident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Resident").field(self.table.info()).finish()
    }
}

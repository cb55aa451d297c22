//! The rows of a table. A row is the set of cells that its tiles fill, with the *region* of the other cells that holds the blank.
//!
//! In an additive table a region is all that the blank can reach without moving one of those tiles. Otherwise it is one cell.

use std::{
    cmp::Reverse,
    sync::{Arc, Mutex, Weak},
};

use crate::{
    Result, bit_sets,
    sys::{Buffer, lock},
    tiles::grid::{Grid, MAX_CELLS, Set, cells_of, count_before, set_of},
};

/// Some cells, with a number in the bits above them.
#[derive(Clone, Copy)]
struct Tagged(u64);

impl Tagged {
    fn new(set: Set, number: usize) -> Self {
        Self(set | (number as u64) << MAX_CELLS)
    }

    #[inline(always)]
    fn split(self) -> (Set, usize) {
        (self.0 & ((1 << MAX_CELLS) - 1), (self.0 >> MAX_CELLS) as usize)
    }
}

/// One of `Rows::sets`.
pub(crate) type SetEntry = [u8; size_of::<Tagged>()];

/// All that the rows depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) grid: Grid,
    pub(super) tiles: usize,
    pub(super) is_additive: bool,
}

/// The sets that have an even number of dark cells come first, so that a single move always leads to the other half. Within each half
/// they are in ascending order, and so are a set's regions, except that in an additive table the largest is first.
pub(crate) struct Rows {
    kind: Kind,
    /// A set's number is the sum of one term for its cells below `low_cells`, and one for the rest.
    low_cells: usize,
    low_terms: Vec<u16>,
    high_terms: Vec<u32>,
    /// For each set by its number, the *pockets* that lie outside its first region, and its first row times two. That has 1 added
    /// if the pockets are several regions.
    /// A search reads it at random, so it is in huge pages.
    sets: Buffer,
    /// For each row, its set and the first cell of its region.
    rows: Vec<Tagged>,
    pub(crate) first_odd: usize,
}

impl Rows {
    /// A solver opens many tables of one kind, and they share their rows.
    pub(super) fn shared(kind: Kind) -> Result<Arc<Self>> {
        static IN_USE: Mutex<Vec<Weak<Rows>>> = Mutex::new(Vec::new());
        let known = lock(&IN_USE).iter().filter_map(Weak::upgrade).find(|rows| rows.kind == kind);
        if let Some(rows) = known {
            return Ok(rows);
        }
        let rows = Arc::new(Self::new(kind)?);
        let mut in_use = lock(&IN_USE);
        in_use.retain(|rows| rows.strong_count() > 0);
        in_use.push(Arc::downgrade(&rows));
        Ok(rows)
    }

    fn new(kind: Kind) -> Result<Self> {
        let grid = kind.grid;
        let low_cells = grid.cells() / 2;
        let mut sets_of_size = [0; MAX_CELLS];
        let low_term = |low: u32| {
            sets_of_size[low.count_ones() as usize] += 1;
            sets_of_size[low.count_ones() as usize] - 1
        };
        let low_terms = (0..1 << low_cells).map(low_term).collect();
        let mut high_terms = vec![u32::MAX; 1 << (grid.cells() - low_cells)];

        let dark = set_of((0..grid.cells()).filter(|&cell| grid.is_dark(cell)));
        let half_of = |set: Set| (set & dark).count_ones() as usize % 2;
        let mut halves = [Vec::new(), Vec::new()];
        let mut sets = Vec::new();
        let mut regions = Vec::new();
        for set in sets_of(kind.tiles, grid) {
            let high_term = &mut high_terms[(set >> low_cells) as usize];
            *high_term = (*high_term).min(sets.len() as u32);
            kind.list_regions(set, &mut regions);
            let half = &mut halves[half_of(set)];
            sets.push(Tagged::new(grid.all & !set & !regions[0], 2 * half.len() + usize::from(regions.len() > 2)));
            half.extend(regions.iter().map(|region| Tagged::new(set, region.trailing_zeros() as usize)));
        }
        let first_odd = halves[0].len();
        for (tagged, _) in sets.iter_mut().zip(sets_of(kind.tiles, grid)).filter(|&(_, set)| half_of(set) == 1) {
            let (pockets, tag) = tagged.split();
            *tagged = Tagged::new(pockets, 2 * first_odd + tag);
        }
        let mut buffer = Buffer::zeroed(size_of_val(&sets[..]))?;
        buffer.as_chunks_mut().0.iter_mut().zip(sets).for_each(|(bytes, tagged)| *bytes = tagged.0.to_ne_bytes());
        Ok(Self { kind, low_cells, low_terms, high_terms, sets: buffer, rows: halves.concat(), first_odd })
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// The memory that this takes.
    #[cfg(feature = "build")]
    pub(crate) fn bytes(&self) -> usize {
        self.sets.len() + size_of_val(&self.rows[..])
    }

    /// The row's set, and a cell of its region.
    #[inline(always)]
    pub(crate) fn cells(&self, row: usize) -> (Set, usize) {
        self.rows[row].split()
    }

    #[inline(always)]
    pub(crate) fn finder(&self) -> RowFinder<'_> {
        let Self { low_terms, high_terms, low_cells, .. } = self;
        RowFinder { low_terms, high_terms, sets: self.sets.as_chunks().0, low_cells: *low_cells, kind: &self.kind }
    }

    /// The row of this set, with the blank in this cell.
    #[inline(always)]
    pub(crate) fn row_of(&self, set: Set, blank: usize) -> usize {
        let finder = self.finder();
        let entry = finder.set_entry(set);
        if self.kind.is_additive { finder.row_of_region(entry, blank) } else { finder.row_of_cell(entry, blank) }
    }
}

/// The steps of [`Rows::row_of`], with what they read one pointer away.
pub(crate) struct RowFinder<'a> {
    low_terms: &'a [u16],
    high_terms: &'a [u32],
    sets: &'a [SetEntry],
    low_cells: usize,
    kind: &'a Kind,
}

impl<'a> RowFinder<'a> {
    #[cfg(feature = "build")]
    pub(crate) fn grid(&self) -> Grid {
        self.kind.grid
    }

    #[inline(always)]
    pub(crate) fn set_entry(&self, set: Set) -> &'a SetEntry {
        let low = set as usize & ((1 << self.low_cells) - 1);
        &self.sets[self.high_terms[(set >> self.low_cells) as usize] as usize + usize::from(self.low_terms[low])]
    }

    /// The row of that set with the blank in this cell, in a table that is not additive.
    #[inline(always)]
    pub(crate) fn row_of_cell(&self, entry: &SetEntry, blank: usize) -> usize {
        let (pockets, tag) = Tagged(u64::from_ne_bytes(*entry)).split();
        tag / 2 + count_before(pockets, blank + 1)
    }

    /// The same, in one that is.
    #[inline(always)]
    pub(crate) fn row_of_region(&self, entry: &SetEntry, blank: usize) -> usize {
        let (pockets, tag) = Tagged(u64::from_ne_bytes(*entry)).split();
        let row = tag / 2;
        // One test for both, which seldom holds and so is well predicted.
        let is_in_pocket = (pockets >> blank) as usize & 1;
        if is_in_pocket & tag == 0 {
            return row + is_in_pocket;
        }
        row + self.kind.pocket_of(pockets, blank)
    }
}

impl Kind {
    /// Which of the regions in `pockets` has the blank, counting from 1.
    #[cold]
    #[inline(never)]
    fn pocket_of(&self, mut pockets: Set, blank: usize) -> usize {
        let mut passed = 0;
        while pockets >> blank & 1 == 1 {
            pockets &= !self.grid.region(pockets, pockets.trailing_zeros() as usize);
            passed += 1;
        }
        passed
    }

    /// In the order of their rows.
    fn list_regions(self, set: Set, regions: &mut Vec<Set>) {
        regions.clear();
        let mut open = self.grid.all & !set;
        while let Some(cell) = cells_of(open).next() {
            regions.push(if self.is_additive { self.grid.region(open, cell) } else { 1 << cell });
            open &= !regions[regions.len() - 1];
        }
        let largest = (0..regions.len()).min_by_key(|&place| Reverse(regions[place].count_ones())).unwrap_or_default();
        regions[..=largest].rotate_right(1);
    }
}

/// Every set of so many cells, in ascending order.
fn sets_of(size: usize, grid: Grid) -> impl Iterator<Item = Set> {
    bit_sets::of_size(size as u32).take_while(move |&set| set <= grid.all)
}

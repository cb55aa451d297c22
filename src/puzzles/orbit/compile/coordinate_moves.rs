//! Moves for a flat table of several whole views, with one table read for each view.
//!
//! These are the *move tables* of most solvers: each view's rank is a coordinate, and a move changes it without regard to the others.

use super::{chunk_moves::ChunkMoves, chunks::Chunks};
use crate::{
    Result,
    control::Control,
    orbit::{
        index::layout::{Fiber, Layout, Outline},
        transformation::Transformation,
    },
    sweep::{Batch, Scatter},
    sys::pool,
};

/// The most values in all move tables together: 256 MB.
const MOST_VALUES: u64 = 1 << 26;
/// The tables pay only if there are at least so many entries for each value of a coordinate.
const LEAST_USES: u64 = 4;
/// The values that are moved together while a table is made.
const BATCH: usize = 512;

/// Each view of a flat layout, as a layout by itself.
pub(super) struct Coordinates(Vec<(Layout, Chunks)>);

impl Coordinates {
    /// `None` unless the views are whole, and small beside the table.
    pub(super) fn new(layout: &Layout, moves: usize) -> Option<Self> {
        let alone = |fiber: &Fiber| {
            let alone = Layout::new(Outline {
                views: vec![layout.views[fiber.view].clone()],
                fibers: vec![Fiber { view: 0, ..*fiber }],
                placings: vec![1],
                ..Outline::clone(layout)
            })?;
            Some((alone.clone(), Chunks::new(&alone, moves)?))
        };
        if layout.views.len() < 2 || !layout.views.iter().all(|view| view.is_whole) {
            return None;
        }
        let coordinates = Self(layout.fibers.iter().map(alone).collect::<Option<_>>()?);
        let values = coordinates.values();
        (values * moves as u64 <= MOST_VALUES && values * LEAST_USES <= layout.entries(1)).then_some(coordinates)
    }

    /// Of all coordinates together.
    pub(super) fn values(&self) -> u64 {
        self.0.iter().map(|(layout, _)| layout.entries(1)).sum()
    }

    pub(super) fn chunks(&self) -> impl Iterator<Item = &Chunks> {
        self.0.iter().map(|(_, chunks)| chunks)
    }
}

/// One coordinate's move table.
struct MoveTable {
    values: usize,
    /// For each move and each value, the value after it.
    moved: Vec<u32>,
}

impl MoveTable {
    fn new(moves: &dyn Scatter, steps: usize, control: &Control) -> Result<Self> {
        let values = moves.numbers() as usize;
        let mut moved = vec![0; steps * values];
        let mut batches: Vec<Vec<&mut [u32]>> = (0..values.div_ceil(BATCH)).map(|_| Vec::new()).collect();
        for of_step in moved.chunks_mut(values) {
            batches.iter_mut().zip(of_step.chunks_mut(BATCH)).for_each(|(batch, part)| batch.push(part));
        }
        pool::map((0..).step_by(BATCH).zip(batches), |(first, of_steps)| {
            let mut numbers = Vec::from_iter(first..moves.numbers().min(first + BATCH as u64));
            let places = Vec::from_iter(0..numbers.len() as u16);
            let batch = moves.decode(&numbers);
            for (step, moved) in of_steps.into_iter().enumerate() {
                batch.moved(step, &places, &mut numbers);
                moved.iter_mut().zip(&numbers).for_each(|(moved, &number)| *moved = number as u32);
            }
            control.check()
        })?;
        Ok(Self { values, moved })
    }
}

/// The highest coordinate first.
pub(super) struct CoordinateMoves(Vec<MoveTable>);

impl CoordinateMoves {
    /// `None` where some view cannot be moved by chunks.
    pub(super) fn new(coordinates: Coordinates, steps: &[&Transformation], control: &Control) -> Result<Option<Self>> {
        let mut tables = Vec::new();
        for (layout, chunks) in coordinates.0 {
            let Some(moves) = ChunkMoves::new(&layout, chunks, steps, control)? else { return Ok(None) };
            tables.push(MoveTable::new(&moves, steps.len(), control)?);
        }
        Ok(Some(Self(tables)))
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|table| size_of_val(&table.moved[..])).sum()
    }
}

struct Decoded<'a> {
    tables: &'a [MoveTable],
    /// For each coordinate, its value in each state.
    coordinates: Vec<Vec<u32>>,
}

impl Scatter for CoordinateMoves {
    fn numbers(&self) -> u64 {
        self.0.iter().map(|table| table.values as u64).product()
    }

    fn decode(&self, entries: &[u64]) -> Box<dyn Batch + '_> {
        let mut higher = entries.to_vec();
        let split_off_lowest = |table: &MoveTable| {
            let radix = table.values as u64;
            higher.iter_mut().map(|entry| (std::mem::replace(entry, *entry / radix) % radix) as u32).collect()
        };
        let mut coordinates: Vec<_> = self.0.iter().rev().map(split_off_lowest).collect();
        coordinates.reverse();
        Box::new(Decoded { tables: &self.0, coordinates })
    }
}

impl Batch for Decoded<'_> {
    fn moved(&self, step: usize, chosen: &[u16], entries: &mut [u64]) {
        for (index, (table, values)) in self.tables.iter().zip(&self.coordinates).enumerate() {
            let moved = &table.moved[step * table.values..][..table.values];
            // The first coordinate starts each entry anew.
            let radix = if index == 0 { 0 } else { table.values as u64 };
            for (entry, &place) in entries.iter_mut().zip(chosen) {
                *entry = *entry * radix + u64::from(moved[values[usize::from(place)] as usize]);
            }
        }
    }
}

//! The cube's index, on the processor's best kernel and in batches.

use std::convert::Infallible;

use super::{
    index::{Index, NO_ENTRY},
    oriented::OrientedIndex,
};
use crate::{
    Result,
    cube::Cube,
    orbit::index::{
        encoding::{Distance, Encoding, Location},
        layout::Layout,
        maps::Maps,
    },
    simd::{
        Kernel,
        bytes::{Bytes, Task},
        pairs::{PairTask, Pairs},
        prefetch,
    },
    store::{Plain, Section},
};

/// Cubes that are located together.
const BATCH: usize = 64;

/// Runs a table's index on one kernel.
pub(super) struct Locator {
    shape: Shape,
    encoding: Encoding,
    kernel: Kernel,
}

enum Shape {
    Oriented(Box<OrientedIndex>),
    Any(Box<Index>),
}

/// Locates cubes `N` at a time.
struct Batches<'a, I, const N: usize> {
    index: &'a I,
    encoding: Encoding,
    cubes: &'a [Cube],
    locations: &'a mut [Location],
}

impl<const N: usize> Task for Batches<'_, Index, N> {
    type Output = ();

    #[inline(always)]
    fn run<B: Bytes>(self) {
        for (cubes, locations) in self.cubes.chunks(N).zip(self.locations.chunks_mut(N)) {
            for (location, &entry) in locations.iter_mut().zip(&self.index.entries::<B, N>(cubes)) {
                *location = if entry == NO_ENTRY { Location::NOWHERE } else { self.encoding.locate(entry) };
            }
        }
    }
}

impl<const N: usize> PairTask for Batches<'_, OrientedIndex, N> {
    const IS_WIDE: bool = N > 1;

    #[inline(always)]
    fn run<P: Pairs>(self) {
        for (cubes, locations) in self.cubes.chunks(N).zip(self.locations.chunks_mut(N)) {
            self.index.locate::<P, N>(cubes, locations);
        }
    }
}

impl Locator {
    pub(super) fn new(layout: &Layout, maps: &Maps<Section>, encoding: Encoding, kernel: Kernel) -> Self {
        let any = || Shape::Any(Box::new(Index::new(layout, maps, encoding.unit())));
        Self { shape: OrientedIndex::new(layout, maps, encoding).map_or_else(any, Shape::Oriented), encoding, kernel }
    }

    #[inline(always)]
    fn find<const N: usize>(&self, cubes: &[Cube], locations: &mut [Location]) {
        let Self { encoding, kernel, .. } = *self;
        match &self.shape {
            Shape::Oriented(index) => kernel.run_pairs(Batches::<_, N> { index: &**index, encoding, cubes, locations }),
            Shape::Any(index) => kernel.run(Batches::<_, N> { index: &**index, encoding, cubes, locations }),
        }
    }

    pub(super) fn locate(&self, cube: &Cube) -> Location {
        let mut location = [Location::NOWHERE];
        self.find::<1>(std::slice::from_ref(cube), &mut location);
        location[0]
    }

    /// Also starts fetching each location of `entries`.
    pub(super) fn locate_many(&self, entries: &[u8], cubes: &[Cube], locations: &mut [Location]) {
        for (cubes, locations) in cubes.chunks(BATCH).zip(locations.chunks_mut(BATCH)) {
            self.find::<BATCH>(cubes, locations);
            // A prefetch that misses the TLB holds up what follows it. Only side by side do their page walks overlap.
            locations.iter().for_each(|location| prefetch(entries, location.offset() as usize));
        }
    }

    /// Has `read` answer one batch while the next is being fetched.
    #[inline(always)]
    fn in_turn<T, E>(
        &self,
        entries: &[u8],
        cubes: &[Cube],
        answers: &mut [T],
        read: impl Fn(&[Location], &mut [T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut batches = [[Location::NOWHERE; BATCH]; 2];
        let ([mut fetching, mut fetched], mut cubes) = (batches.each_mut(), cubes.chunks(BATCH));
        let first = cubes.next().unwrap_or_default();
        self.locate_many(entries, first, &mut fetched[..first.len()]);
        for answers in answers.chunks_mut(BATCH) {
            let next = cubes.next().unwrap_or_default();
            // The cubes after those, two to a cache line.
            (BATCH..2 * BATCH).step_by(2).for_each(|ahead| prefetch(next, ahead));
            self.locate_many(entries, next, &mut fetching[..next.len()]);
            read(&fetched[..answers.len()], answers)?;
            (fetching, fetched) = (fetched, fetching);
        }
        Ok(())
    }

    pub(super) fn lookup_many(&self, plain: Plain, cubes: &[Cube], distances: &mut [Distance]) -> Result<()> {
        self.in_turn(plain.bytes, cubes, distances, |locations, distances| {
            for (distance, &location) in distances.iter_mut().zip(locations) {
                plain.check(location.offset())?;
                *distance = self.encoding.read(plain.bytes, location);
            }
            Ok(())
        })
    }

    /// `entries` have been checked.
    pub(super) fn lower_bounds(&self, entries: &[u8], cubes: &[Cube], bounds: &mut [u8]) {
        let Ok(()) = self.in_turn::<_, Infallible>(entries, cubes, bounds, |locations, bounds| {
            self.kernel.compiled(
                #[inline(always)]
                || self.encoding.read_least::<BATCH>(entries, locations, bounds),
            );
            Ok(())
        });
    }
}

//! The cube's index, on the processor's best kernel and in batches.

use super::{
    index::{Index, NO_ENTRY},
    oriented::OrientedIndex,
};
use crate::{
    cube::Cube,
    orbit::index::{layout::Layout, maps::Maps},
    simd::{
        Kernel,
        bytes::{Bytes, Task},
        pairs::{PairTask, Pairs},
    },
    space::encoding::{Encoding, Location},
    store::Section,
    table::stored::BATCH,
};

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

    pub(super) fn locate_many(&self, cubes: &[Cube], locations: &mut [Location]) {
        self.find::<BATCH>(cubes, locations);
    }
}

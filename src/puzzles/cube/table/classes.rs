//! Which cubes a pattern and its symmetries cannot tell apart.

use super::locator::Locator;
use crate::{
    cube::{Cube, Rotation, Turn, definition::of_cube, recipe::pattern::Pattern},
    orbit::table::{indexed::Indexed, packing::hashed_class_id},
    simd::Kernel,
    space::encoding::{Encoding, Location},
};

const MOST_SYMMETRIES: usize = 48;

pub(super) struct Classes {
    /// Whether to mirror, and then how to rotate.
    symmetries: Vec<(bool, Rotation)>,
    /// Its locations are whole entries, even where the table is folded.
    locator: Locator,
}

impl Classes {
    pub(super) fn new(indexed: &Indexed) -> Self {
        // No two symmetries do the same to this cube.
        let probe = Cube::SOLVED.after(&[Turn::R, Turn::U2, Turn::F, Turn::DPrime, Turn::L]);
        let images: Vec<_> =
            indexed.recipe.symmetries().iter().map(|symmetry| symmetry.image(&of_cube(&probe))).collect();
        let mut symmetries = [false, true].map(|mirrors| Rotation::ALL.map(|rotation| (mirrors, rotation))).concat();
        symmetries.retain(|&(mirrors, rotation)| {
            let side = if mirrors { probe.mirror() } else { probe };
            images.contains(&of_cube(&side.rotated(rotation)))
        });
        Self { symmetries, locator: Locator::new(&indexed.layout, &indexed.maps, Encoding::Bytes, Kernel::active()) }
    }

    /// The least entry among the cube's images or, if they have none, a hash of what the pattern sees.
    pub(super) fn id(&self, cube: &Cube, pattern: &Pattern) -> u64 {
        let sides = [*cube, cube.mirror()];
        // An image is the cube between a rotation and its inverse.
        let mut halves = [*cube; MOST_SYMMETRIES];
        let mut images = halves;
        let first_halves =
            self.symmetries.iter().map(|&(mirrors, rotation)| (rotation.frame()[0], &sides[usize::from(mirrors)]));
        Cube::multiply_many(first_halves, &mut halves);
        Cube::multiply_many(
            halves.iter().zip(self.symmetries.iter().map(|(_, rotation)| rotation.frame()[1])),
            &mut images,
        );

        let images = &images[..self.symmetries.len()];
        let locations = &mut [Location::NOWHERE; MOST_SYMMETRIES][..images.len()];
        self.locator.locate_many(images, locations);
        let entries =
            locations.iter().filter(|&&location| location != Location::NOWHERE).map(|location| location.offset());
        entries.min().unwrap_or_else(|| hashed_class_id(images.iter().map(|image| pattern.fingerprint(image))))
    }
}

//! Which cubes a pattern and its symmetries cannot tell apart.

use super::{locator::Locator, lookup::Table};
use crate::{
    cube::{Cube, Rotation, Turn, definition::of_cube},
    orbit::{
        index::encoding::{Encoding, Location},
        recipe::goals::Fingerprint,
        table::stored::StateTable,
    },
    simd::Kernel,
};

pub(crate) struct Classes {
    table: Table,
    /// Whether to mirror, and then how to rotate.
    symmetries: Vec<(bool, Rotation)>,
    /// Its locations are whole entries, even where the table is folded.
    locator: Locator,
}

impl Classes {
    pub(crate) fn new(table: &Table) -> Self {
        // No two symmetries do the same to this cube.
        let probe = Cube::SOLVED.after(&[Turn::R, Turn::U2, Turn::F, Turn::DPrime, Turn::L]);
        let images: Vec<_> = table.general_recipe().symmetries().iter().map(|it| it.image(&of_cube(&probe))).collect();
        let mut symmetries = [false, true].map(|mirrors| Rotation::ALL.map(|rotation| (mirrors, rotation))).concat();
        symmetries.retain(|&(mirrors, rotation)| {
            images.contains(&of_cube(&if mirrors { probe.mirror() } else { probe }.rotated(rotation)))
        });
        let locator = Locator::new(&table.stored().layout, &table.stored().maps, Encoding::Bytes, Kernel::active());
        Self { table: table.clone(), symmetries, locator }
    }

    /// The least entry among the cube's images or, if they have none, their least look.
    pub(crate) fn least(&self, cube: &Cube) -> Result<u64, Fingerprint> {
        let (sides, count) = ([*cube, cube.mirror()], self.symmetries.len());
        let (mut images, mut locations) = ([*cube; 48], [Location::NOWHERE; 48]);
        let (mut halves, symmetries) = (images, self.symmetries.iter());
        Cube::multiply_many(
            symmetries.clone().map(|&(mirrors, it)| (it.frame()[0], &sides[usize::from(mirrors)])),
            &mut halves,
        );
        Cube::multiply_many(halves.iter().zip(symmetries.map(|(_, it)| it.frame()[1])), &mut images);
        self.locator.locate_many(&[], &images[..count], &mut locations[..count]);
        let entries = locations[..count].iter().filter(|&&it| it != Location::NOWHERE).map(|it| it.offset());
        entries
            .min()
            .ok_or_else(|| images[..count].iter().map(|it| self.table.fingerprint(it)).min().unwrap_or_default())
    }
}

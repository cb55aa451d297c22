//! Cubes as rows of an array: six packed faces each.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{classes::Classes, space::Cubes};
use crate::{
    Result,
    cube::{Cube, Faces, Turn},
    orbit::{
        recipe::parts::DIALECT_ROW_WORDS,
        table::{action::Permuted, packing},
    },
    random::Random,
    space::{
        encoding::{Encoding, Location},
        states::Space,
    },
    table::{
        rows::{Packing, RowShape},
        stored::BATCH,
    },
};

type Words = [u32; DIALECT_ROW_WORDS];

pub(crate) fn read_faces(row: &[u8]) -> Result<Faces> {
    bytemuck::pod_read_unaligned::<Words>(row).try_into()
}

pub(crate) fn write_faces(faces: Faces, row: &mut [u8]) {
    row.copy_from_slice(cast_slice(&faces.words()));
}

impl Packing for Cubes {
    fn row_shape(&self) -> RowShape {
        RowShape { dimensions: vec![DIALECT_ROW_WORDS], number_bytes: size_of::<u32>(), is_quick: true }
    }

    #[inline]
    fn read_row(&self, row: &[u8]) -> Result<Option<Cube>> {
        read_faces(row)?.try_into().map(Some)
    }

    fn write_row(&self, cube: &Cube, row: &mut [u8]) -> Result<()> {
        write_faces((*cube).into(), row);
        Ok(())
    }

    fn after(&self, cube: &Cube, number: usize) -> Option<Cube> {
        Some(cube.turned(self.turns[number]))
    }

    fn symmetries(&self) -> Vec<bool> {
        packing::symmetries_of(&self.indexed().recipe)
    }

    fn class_id(&self, cube: &Cube) -> u64 {
        self.classes.get_or_init(|| Classes::new(self.indexed())).id(cube, &self.pattern)
    }

    fn random_walk(&self, start: Cube, random: &mut Random) -> impl Iterator<Item = (Turn, Cube)> {
        packing::random_walk(self, start, random)
    }

    /// The index is quickest on a whole batch.
    fn locate_rows(&self, rows: &[u8], encoding: Encoding, locations: &mut [Location]) -> Result<()> {
        let mut cubes = [Cube::SOLVED; BATCH];
        for (rows, locations) in rows.chunks(BATCH * size_of::<Words>()).zip(locations.chunks_mut(BATCH)) {
            for (cube, row) in cubes.iter_mut().zip(rows.chunks_exact(size_of::<Words>())) {
                *cube = read_faces(row)?.try_into()?;
            }
            self.locate_many(&cubes[..locations.len()], encoding, locations);
        }
        Ok(())
    }

    /// Turning the stickers is quicker than drawing each child's.
    fn write_children(&self, row: &[u8], children: &mut [u8]) -> Result<()> {
        let faces = read_faces(row)?;
        Cube::try_from(faces)?;
        for (child, &turn) in cast_slice_mut::<_, Words>(children).iter_mut().zip(&self.turns) {
            *child = faces.moved(turn.into()).words();
        }
        Ok(())
    }
}

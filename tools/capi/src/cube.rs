//! Cubes and their lookups.

use std::{ffi::c_char, mem::MaybeUninit};

use puzzlebase::{
    Result,
    catalog::Table,
    cube::{self, Cube, Distance, Faces, Turn},
};

use crate::{
    PZB_UNSOLVABLE,
    pointers::{blame, invalid, items, required, room, text},
    status::{PzbStatus, guarded},
    table::PzbTable,
};

/// A cube's packed faces, in the order U F R B L D. Sticker k lies in bits 3k to 3k+2.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PzbCube {
    faces: [u32; 6],
}

/// What a table of the cube says.
#[repr(C)]
pub struct PzbDistance {
    /// The distance, a lower bound of it, or PZB_UNSOLVABLE.
    value: u16,
    /// False where `value` is only a lower bound.
    exact: bool,
}

impl From<Distance> for PzbDistance {
    fn from(distance: Distance) -> Self {
        Self {
            value: distance.value().map_or(PZB_UNSOLVABLE, u16::from),
            exact: !matches!(distance, Distance::AtLeast(_)),
        }
    }
}

impl PzbCube {
    fn checked(&self) -> Result<Cube> {
        Faces::try_from(self.faces)?.try_into()
    }
}

fn cube_table(table: &PzbTable) -> Result<&cube::Table> {
    match &table.table {
        Table::Cube(table) => Ok(table),
        _ => Err(table.is_not("a table of the cube")),
    }
}

/// Reads a cube from moves or stickers, in any form that the command takes. "" is the solved cube.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_cube_parse(state: *const c_char, out: Option<&mut MaybeUninit<PzbCube>>) -> PzbStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let faces: Faces = unsafe { text(state, "state") }?.parse()?;
        required(out, "out")?.write(PzbCube { faces: faces.words() });
        Ok(())
    })
}

/// Turns one face of `cube`. The turns 0 to 17 are U U2 U', then the same for R, F, D, L and B.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_cube_turn(cube: Option<&mut PzbCube>, turn: u32) -> PzbStatus {
    guarded(|| {
        let cube = required(cube, "cube")?;
        let turn = Turn::from_index(turn as usize).ok_or_else(|| invalid(format!("a turn is 0 to 17, not {turn}")))?;
        cube.faces = Faces::try_from(cube.faces)?.moved(turn.into()).words();
        Ok(())
    })
}

/// Looks a cube up as it is held. An impossible cube is PZB_INVALID_INPUT.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_cube_lookup(
    table: Option<&PzbTable>,
    cube: Option<&PzbCube>,
    out: Option<&mut MaybeUninit<PzbDistance>>,
) -> PzbStatus {
    guarded(|| {
        let distance = cube_table(required(table, "table")?)?.lookup(&required(cube, "cube")?.checked()?)?;
        required(out, "out")?.write(distance.into());
        Ok(())
    })
}

/// Looks `count` cubes up, with their cache misses overlapped. After a failure `out` means nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_cube_lookup_many(
    table: Option<&PzbTable>,
    cubes: *const PzbCube,
    count: usize,
    out: *mut PzbDistance,
) -> PzbStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers; and a `PzbCube` is laid out as its one field is.
        let (faces, out) = unsafe { (items(cubes.cast::<[u32; 6]>(), count, "cubes")?, room(out, count, "out")?) };
        let mut distances = vec![Distance::Unsolvable; count];
        let outcome = cube_table(required(table, "table")?)?.lookup_faces(faces, &mut distances);
        outcome.map_err(|error| blame(faces, |&faces| PzbCube { faces }.checked().err()).unwrap_or(error))?;
        for (out, distance) in out.iter_mut().zip(distances) {
            out.write(distance.into());
        }
        Ok(())
    })
}

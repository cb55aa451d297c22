//! Cubes and their lookups.

use std::{ffi::c_char, mem::MaybeUninit};

use puzzlebase::{
    Result,
    catalog::{AnyTable, Puzzle, State},
    cube::{Cube, Distance, Faces, Table as CubeTable, Turn},
};

use crate::{
    distance::PzbDistance,
    pointers::{blame, invalid, items, required, room, text},
    status::{PzbStatus, guarded},
    table::PzbTable,
    twisty::lookup_each,
};

/// A cube's packed faces, in the order U F R B L D. Sticker k lies in bits 3k to 3k+2.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PzbCube {
    faces: [u32; 6],
}

impl PzbCube {
    fn checked(&self) -> Result<Cube> {
        Faces::try_from(self.faces)?.try_into()
    }

    fn state_in(&self, table: &AnyTable) -> Result<State> {
        table.state_of(self.faces.try_into()?)
    }
}

/// A table of any cube recipe, whether or not its centres move.
fn any_cube_table(table: &PzbTable) -> Result<&AnyTable> {
    if table.table.puzzle() != Puzzle::Cube {
        return Err(table.is_not("a table of the cube"));
    }
    Ok(&table.table)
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

/// Looks a cube up as it is held; in a table whose centres move, with its centres where they are. An impossible cube is
/// PZB_INVALID_INPUT.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_cube_lookup(
    table: Option<&PzbTable>,
    cube: Option<&PzbCube>,
    out: Option<&mut MaybeUninit<PzbDistance>>,
) -> PzbStatus {
    guarded(|| {
        let table = required(table, "table")?;
        let distance = if let Some(table) = table.table.downcast::<CubeTable>() {
            table.lookup(&required(cube, "cube")?.checked()?)?
        } else {
            let table = any_cube_table(table)?;
            table.lookup(&required(cube, "cube")?.state_in(table)?)?
        };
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
        let table = required(table, "table")?;
        let Some(table) = table.table.downcast::<CubeTable>() else {
            let table = any_cube_table(table)?;
            return lookup_each(table, faces, |&faces| PzbCube { faces }.state_in(table), out);
        };
        let mut distances = vec![Distance::Unsolvable; count];
        let outcome = table.lookup_faces(faces, &mut distances);
        outcome.map_err(|error| blame(faces, |&faces| PzbCube { faces }.checked().err()).unwrap_or(error))?;
        for (out, distance) in out.iter_mut().zip(distances) {
            out.write(distance.into());
        }
        Ok(())
    })
}

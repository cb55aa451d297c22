//! The rows of the cube and of other permutation puzzles.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::{
    Result,
    catalog::Puzzle,
    cube::{self, Cube, Faces},
    orbit::{
        self, Transformation,
        position::Position,
        table::stored::StateTable,
        transformation::{Arrival, MAX_ORBIT_SLOTS},
    },
    text::invalid,
};

const FACES: usize = 6;

/// Gives the least entry, and else the least look, among a state's images under the recipe's symmetries.
pub(super) type Classifier<S> = Box<dyn Fn(&S) -> Result<u64, u128> + Send + Sync>;

pub(super) trait Packing: StateTable + Clone + Send + 'static {
    fn shape(&self) -> Vec<usize>;
    fn row_bytes(&self) -> usize;
    fn read(&self, row: &[u8]) -> Result<Self::State>;
    fn write(&self, state: &Self::State, row: &mut [u8]) -> Result<()>;
    fn classifier(&self) -> Classifier<Self::State>;

    fn write_children(&self, row: &[u8], children: &mut [u8]) -> Result<()> {
        let state = self.read(row)?;
        children
            .chunks_mut(row.len())
            .enumerate()
            .try_for_each(|(step, out)| self.write(&self.moved(&state, step), out))
    }
}

fn faces(row: &[u8]) -> Result<Faces> {
    bytemuck::pod_read_unaligned::<[u32; FACES]>(row).try_into()
}

fn put(faces: Faces, row: &mut [u8]) {
    row.copy_from_slice(cast_slice(&faces.words()));
}

impl Packing for cube::Table {
    fn shape(&self) -> Vec<usize> {
        vec![FACES]
    }

    fn row_bytes(&self) -> usize {
        size_of::<Faces>()
    }

    #[inline]
    fn read(&self, row: &[u8]) -> Result<Cube> {
        faces(row)?.try_into()
    }

    fn write(&self, cube: &Cube, row: &mut [u8]) -> Result<()> {
        put((*cube).into(), row);
        Ok(())
    }

    fn classifier(&self) -> Classifier<Cube> {
        let classes = cube::table::classes::Classes::new(self);
        Box::new(move |cube| classes.least(cube))
    }

    /// Turning the stickers is quicker than drawing each child's.
    fn write_children(&self, row: &[u8], children: &mut [u8]) -> Result<()> {
        let (faces, children) = (self.read(row).and(faces(row))?, cast_slice_mut::<_, [u32; FACES]>(children));
        children.iter_mut().zip(self.recipe().turns()).for_each(|(out, &turn)| *out = faces.moved(turn.into()).words());
        Ok(())
    }
}

impl Packing for orbit::Table {
    fn shape(&self) -> Vec<usize> {
        if is_cube(self) { vec![FACES] } else { vec![2, self.row_bytes() / 2] }
    }

    fn row_bytes(&self) -> usize {
        if is_cube(self) { size_of::<Faces>() } else { 2 * self.recipe().terms().goal.0.len() }
    }

    fn read(&self, row: &[u8]) -> Result<Transformation> {
        if is_cube(self) {
            return cube::definition::of_faces(faces(row)?);
        }
        let ((pieces, twists), mut arrivals) = (row.split_at(row.len() / 2), Vec::with_capacity(row.len() / 2));
        for orbit in self.recipe().definition().orbits() {
            let (name, count, orientations) = (orbit.name(), orbit.pieces(), orbit.orientations());
            let mut is_placed = [false; MAX_ORBIT_SLOTS + 1];
            for (&piece, &twist) in pieces[orbit.slots()].iter().zip(&twists[orbit.slots()]) {
                if usize::from(piece) >= count || std::mem::replace(&mut is_placed[usize::from(piece)], true) {
                    return Err(invalid(format!("{name} needs each of its pieces once, from 0 to {}", count - 1)));
                }
                if twist >= orientations {
                    return Err(invalid(format!("the twists of {name} are below {orientations}, and one is {twist}")));
                }
                arrivals.push(Arrival { source: orbit.slots().start as u16 + u16::from(piece), twist, orientations });
            }
        }
        // Only where the whole puzzle counts is a row sure to have the pieces that name the colours.
        let position =
            Position { is_whole: self.recipe().is_whole_puzzle(), ..Position::whole(Transformation(arrivals.into())) };
        Ok(self.recipe().named(position).state)
    }

    fn write(&self, state: &Transformation, row: &mut [u8]) -> Result<()> {
        if is_cube(self) {
            let faces = cube::definition::to_faces(&self.recipe().terms().goal, state);
            return faces.map(|faces| put(faces, row)).ok_or_else(|| invalid("no real cube shows this pattern"));
        }
        let (pieces, twists) = row.split_at_mut(row.len() / 2);
        for orbit in self.recipe().definition().orbits() {
            for slot in orbit.slots() {
                let Arrival { source, twist, .. } = state.0[slot];
                (pieces[slot], twists[slot]) = ((usize::from(source) - orbit.slots().start) as u8, twist);
            }
        }
        Ok(())
    }

    fn classifier(&self) -> Classifier<Transformation> {
        let (table, (symmetries, needs_naming)) = (self.clone(), self.recipe().class_symmetries());
        Box::new(move |state| {
            let named = |image| if needs_naming { table.recipe().named(Position::whole(image)).state } else { image };
            let images = || symmetries.iter().map(|symmetry| named(symmetry.image(state)));
            let least_look = || images().map(|image| table.fingerprint(&image)).min().unwrap_or_default();
            images().filter_map(|image| table.entry(&image)).min().ok_or_else(least_look)
        })
    }
}

fn is_cube(table: &orbit::Table) -> bool {
    Puzzle::of(table.recipe()) == Puzzle::Cube
}

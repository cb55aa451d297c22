//! A state of any puzzle as what its stickers or cells show.

use bytemuck::pod_read_unaligned;

use super::convert::{SIGNS, cell_numbers, sticker_numbers};
use crate::{
    Error, ErrorKind, Result,
    catalog::{Puzzle, Recipe},
    orbit::Definition,
};

/// The places that show a state, and what each can show. It depends on the puzzle alone, and not on a table's pattern.
///
/// | Puzzle | Places | Numbers |
/// |---|---|---|
/// | The cube, the 2x2x2 and the 4x4x4 | Its facelets | 0 to 5, for U R F D L B |
/// | Another built-in puzzle | Slot by slot, the faces in its name | The faces, in alphabetical order |
/// | Any other permutation puzzle | Slot by slot, one for each orientation | The sides of the pieces that can be told apart, from 0 in each orbit |
/// | Klotski | 5 x 4 cells | As in [`codes_to_grids`](super::codes_to_grids) |
/// | Sliding tiles | Height x width cells | The tiles, with 0 for the blank |
#[derive(Clone, Debug)]
pub struct Picture {
    shape: Vec<usize>,
    kinds: usize,
    painter: Painter,
}

#[derive(Clone, Debug)]
enum Painter {
    Cube,
    Klotski,
    Tiles,
    Pieces(Vec<Slot>),
}

#[derive(Clone, Debug)]
struct Slot {
    /// The first slot of its orbit, from which a row counts the pieces.
    orbit_start: usize,
    /// The places of its stickers, clockwise.
    places: Vec<usize>,
    /// The colours of the piece whose home it is, in that order.
    colours: Vec<usize>,
}

impl Picture {
    pub(super) fn of(recipe: &Recipe) -> Result<Self> {
        Ok(match (recipe.tile_goal(), recipe.definition()) {
            (Some((goal, _)), _) => {
                Self { shape: vec![goal.height(), goal.width()], kinds: goal.tiles().len(), painter: Painter::Tiles }
            }
            _ if recipe.puzzle() == Puzzle::Cube => Self { shape: vec![54], kinds: 6, painter: Painter::Cube },
            (_, Some(definition)) => Self::of_definition(definition)?,
            _ => Self { shape: vec![5, 4], kinds: SIGNS.len(), painter: Painter::Klotski },
        })
    }

    fn of_definition(definition: &Definition) -> Result<Self> {
        let orbit_starts = definition.orbits().iter().flat_map(|orbit| orbit.slots().map(|_| orbit.slots().start));
        let slots: Vec<Slot> = orbit_starts
            .zip(definition.stickers())
            .map(|(orbit_start, stickers)| {
                let (places, colours) = stickers.into_iter().unzip();
                Slot { orbit_start, places, colours }
            })
            .collect();
        let kinds = slots.iter().flat_map(|slot| &slot.colours).max().map_or(0, |colour| colour + 1);
        if kinds > 256 {
            let message = format!(
                "this puzzle has {kinds} kinds of sticker, and a byte tells 256 apart; use its rows as they are"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self {
            shape: vec![slots.iter().map(|slot| slot.places.len()).sum()],
            kinds,
            painter: Painter::Pieces(slots),
        })
    }

    /// That of the places.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// How many different numbers a place can show, which is the length of a one-hot run.
    pub fn kinds(&self) -> usize {
        self.kinds
    }

    /// `row` holds a state.
    pub(super) fn draw(&self, row: &[u8], numbers: &mut [u8]) -> Result<()> {
        match &self.painter {
            Painter::Cube => numbers.copy_from_slice(&sticker_numbers(pod_read_unaligned(row))?),
            Painter::Klotski => numbers.copy_from_slice(&cell_numbers(pod_read_unaligned(row))?),
            Painter::Tiles => numbers.copy_from_slice(row),
            Painter::Pieces(slots) => {
                let (pieces, twists) = row.split_at(slots.len());
                for ((slot, &piece), &twist) in slots.iter().zip(pieces).zip(twists) {
                    let colours = &slots[slot.orbit_start + usize::from(piece)].colours;
                    for (&place, &colour) in slot.places.iter().cycle().skip(twist.into()).zip(colours) {
                        numbers[place] = colour as u8;
                    }
                }
            }
        }
        Ok(())
    }
}

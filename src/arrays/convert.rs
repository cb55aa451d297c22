//! What needs no distances: states as the numbers that a network reads, and Klotski's ranks and groups.

use super::chunks::in_chunks;
use crate::{
    Result,
    control::Control,
    cube::{Cube, Face, Faces},
    klotski::{Block, Board, Groups, Index, Shape},
    text::invalid,
};

const ROWS_A_TASK: usize = 1 << 14;
/// Those of [`Board::grid`], in the order of their numbers.
pub(super) const SIGNS: [u8; 7] = *b".o<>^v#";
const SIGN_NUMBERS: [u8; 256] = {
    let mut numbers = [0; 256];
    let mut number = 0;
    while number < SIGNS.len() {
        numbers[SIGNS[number] as usize] = number as u8;
        number += 1;
    }
    numbers
};

/// How an array says what each sticker or cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Representation {
    /// By one number.
    Numbers,
    /// By a 1 in that place of a run of zeros.
    OneHot,
}

impl Representation {
    pub(super) fn width(self, kinds: usize) -> usize {
        if self == Self::OneHot { kinds } else { 1 }
    }

    #[inline]
    pub(super) fn write(self, numbers: &[u8], out: &mut [u8]) {
        if self == Self::Numbers {
            return out.copy_from_slice(numbers);
        }
        out.fill(0);
        let kinds = out.len() / numbers.len();
        for (cell, &number) in numbers.iter().enumerate() {
            out[cell * kinds + usize::from(number)] = 1;
        }
    }

    #[inline]
    fn read<const CELLS: usize>(self, row: &[u8], kinds: usize) -> Result<[usize; CELLS]> {
        let mut numbers = [0; CELLS];
        for (place, (number, cell)) in numbers.iter_mut().zip(row.chunks(self.width(kinds))).enumerate() {
            let found = match self {
                Self::Numbers => Some(cell[0].into()).filter(|&number| number < kinds),
                Self::OneHot => {
                    let nonzero = cell.iter().filter(|&&value| value > 0).count();
                    if nonzero == 1 { cell.iter().position(|&value| value == 1) } else { None }
                }
            };
            *number = found.ok_or_else(|| match self {
                Self::Numbers => {
                    invalid(format!("place {place} holds {}; the numbers go from 0 to {}", cell[0], kinds - 1))
                }
                Self::OneHot => invalid(format!("place {place} holds {cell:?}; it needs one 1, and else zeros")),
            })?;
        }
        Ok(numbers)
    }
}

fn each_row<I: Sync, A: Send>(
    (rows, width): (&[I], usize),
    (out, answers): (&mut [A], usize),
    convert: impl Fn(&[I], &mut [A]) -> Result<()> + Sync,
) -> Result<()> {
    in_chunks((rows, width), (out, answers), (ROWS_A_TASK, &Control::default()), |rows, out| {
        rows.chunks_exact(width).zip(out.chunks_exact_mut(answers)).try_for_each(|(row, out)| convert(row, out))
    })
}

pub(super) fn sticker_numbers(faces: [u32; 6]) -> Result<[u8; 54]> {
    Ok(Faces::try_from(faces)?.stickers().map(|face| face as u8))
}

pub(super) fn cell_numbers(code: u64) -> Result<[u8; 20]> {
    let board = crate::klotski::board_of_row(code)?;
    Ok(board.map(|board| board.to_ascii().map(|sign| SIGN_NUMBERS[usize::from(sign)])).unwrap_or_default())
}

/// Each cube's 54 stickers, in the order of its facelets. Their colours are 0 to 5, for U R F D L B.
pub fn faces_to_stickers(faces: &[u32], shown: Representation, out: &mut [u8]) -> Result<()> {
    each_row((faces, 6), (out, 54 * shown.width(6)), |words, out| {
        shown.write(&sticker_numbers(std::array::from_fn(|face| words[face]))?, out);
        Ok(())
    })
}

/// The reverse, for stickers that make a real cube.
pub fn stickers_to_faces(stickers: &[u8], shown: Representation, out: &mut [u32]) -> Result<()> {
    each_row((stickers, 54 * shown.width(6)), (out, 6), |row, out| {
        let faces = Faces::from_stickers(&shown.read(row, 6)?.map(|colour| Face::ALL[colour]));
        Cube::try_from(faces)?;
        out.copy_from_slice(&faces.words());
        Ok(())
    })
}

/// Each layout's 20 cells, row by row: 0 empty, 1 a single, 2 and 3 the left and right of a flat block, 4 and 5 the top
/// and bottom of an upright one, 6 the 2x2.
pub fn codes_to_grids(codes: &[u64], shown: Representation, out: &mut [u8]) -> Result<()> {
    each_row((codes, 1), (out, 20 * shown.width(SIGNS.len())), |code, out| {
        shown.write(&cell_numbers(code[0])?, out);
        Ok(())
    })
}

/// The reverse.
pub fn grids_to_codes(grids: &[u8], shown: Representation, out: &mut [u64]) -> Result<()> {
    each_row((grids, 20 * shown.width(SIGNS.len())), (out, 1), |row, out| {
        let signs = shown.read::<20>(row, SIGNS.len())?.map(|number| SIGNS[number]);
        let head = signs.iter().position(|&sign| sign == b'#');
        let mut blocks = [Block::new(Shape::Single, 0, 0)?; 20];
        let mut count = 0;
        for (cell, sign) in signs.into_iter().enumerate() {
            let shape = match sign {
                b'o' => Shape::Single,
                b'<' => Shape::Flat,
                b'^' => Shape::Upright,
                _ if head == Some(cell) => Shape::Big,
                _ => continue,
            };
            blocks[count] = Block::new(shape, cell as u8 / 4, cell as u8 % 4)?;
            count += 1;
        }
        let board = Board::from_blocks(blocks[..count].iter().copied())?;
        if let Some(cell) = signs.iter().zip(board.to_ascii()).position(|(&given, drawn)| given != drawn) {
            return Err(invalid(format!("cell {cell} does not make a whole block with its neighbours")));
        }
        out[0] = board.code().get();
        Ok(())
    })
}

/// Each layout's rank.
pub fn ranks(index: &Index, codes: &[u64], out: &mut [u32]) -> Result<()> {
    each_row((codes, 1), (out, 1), |code, out| {
        let rank = match index.checked_rank(code[0]) {
            Some(rank) => rank,
            None => index.rank(code[0].try_into()?),
        };
        out[0] = rank.get();
        Ok(())
    })
}

/// The [id](crate::klotski::Group::id) of each layout's group.
pub fn group_ids(table: &Groups, codes: &[u64], out: &mut [u32]) -> Result<()> {
    let chunk = if table.info().is_zstd() { 32 * ROWS_A_TASK } else { ROWS_A_TASK };
    in_chunks((codes, 1), (out, 1), (chunk, &Control::default()), |codes, out| {
        let layouts = codes.iter().map(|&code| code.try_into()).collect::<Result<Vec<_>>>()?;
        for (out, case) in out.iter_mut().zip(table.lookup_many(&layouts)?) {
            *out = case.group().id();
        }
        Ok(())
    })
}

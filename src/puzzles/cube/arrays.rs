//! A cube's pieces as Kociemba's four arrays, from which solvers make their coordinates.

use super::Cube;
use crate::{Result, rank::is_odd, text};
use std::array;

impl Cube {
    /// The cube with these pieces, if moves can solve it. The arrays are those of
    /// [`corner_permutation`](Self::corner_permutation) and the three methods after it.
    ///
    /// ```
    /// use puzzlebase::cube::Cube;
    ///
    /// let solved = Cube::SOLVED;
    /// let superflip = Cube::from_pieces(solved.corner_permutation(), [0; 8], solved.edge_permutation(), [1; 12])?;
    /// assert_eq!(superflip, "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".parse()?);
    /// # Ok::<(), puzzlebase::Error>(())
    /// ```
    pub fn from_pieces(
        corner_permutation: [u8; 8],
        corner_orientation: [u8; 8],
        edge_permutation: [u8; 12],
        edge_orientation: [u8; 12],
    ) -> Result<Self> {
        let corners = packed("corner", &corner_permutation, &corner_orientation, 3)?;
        let edges = packed("edge", &edge_permutation, &edge_orientation, 2)?;
        if is_odd(&corner_permutation) != is_odd(&edge_permutation) {
            return Err(text::invalid("no moves solve this cube: the corners and the edges differ in parity"));
        }
        Ok(Self::from_bytes(edges, corners))
    }

    /// The corner in each slot. Both are numbered from 0 in the order URF UFL ULB UBR DFR DLF DBL DRB.
    #[inline]
    pub fn corner_permutation(&self) -> [u8; 8] {
        array::from_fn(|slot| self.corners()[slot] & 15)
    }

    /// For each slot, how many thirds its corner is twisted clockwise: 0 if its U or D colour is on U or D.
    #[inline]
    pub fn corner_orientation(&self) -> [u8; 8] {
        array::from_fn(|slot| self.corners()[slot] >> 4)
    }

    /// The edge in each slot. Both are numbered from 0 in the order UR UF UL UB DR DF DL DB FR FL BL BR.
    #[inline]
    pub fn edge_permutation(&self) -> [u8; 12] {
        array::from_fn(|slot| self.edges()[slot] & 15)
    }

    /// For each slot, 1 if its edge is flipped. Only the quarter turns of F and B flip edges.
    #[inline]
    pub fn edge_orientation(&self) -> [u8; 12] {
        array::from_fn(|slot| self.edges()[slot] >> 4)
    }

    /// Whether it takes an odd number of quarter turns, however it is solved.
    pub fn is_odd(&self) -> bool {
        is_odd(&self.corner_permutation())
    }
}

/// The bytes of [`Cube::from_bytes`] for one kind of piece, which can be turned in so many `ways`.
fn packed(kind: &str, permutation: &[u8], orientation: &[u8], ways: u8) -> Result<[u8; 16]> {
    let last = permutation.len() as u8 - 1;
    if let Some(missing) = (0..=last).find(|piece| !permutation.contains(piece)) {
        return Err(text::invalid(format!("the {kind} permutation lacks {missing}; give each of 0 to {last} once")));
    }
    if let Some(wrong) = orientation.iter().find(|&&turned| turned >= ways) {
        return Err(text::invalid(format!("{wrong} is no {kind} orientation; they go from 0 to {}", ways - 1)));
    }
    if orientation.iter().sum::<u8>() % ways != 0 {
        let cause = format!("the {kind} orientations do not add up to a multiple of {ways}");
        return Err(text::invalid(format!("no moves solve this cube: {cause}")));
    }
    Ok(array::from_fn(|slot| permutation.get(slot).map_or(slot as u8, |piece| piece | orientation[slot] << 4)))
}

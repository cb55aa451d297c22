//! The stickers of any puzzle's slots, and their colours when it is solved.

use std::collections::BTreeSet;

use super::model::Definition;

impl Definition {
    /// For each slot, its stickers clockwise: the place of each among all, and its colour. The places of a cube are its facelets.
    pub(crate) fn stickers(&self) -> Vec<Vec<(usize, usize)>> {
        if let Some((extras, side)) = self.extras().zip(self.stickers_a_side()) {
            let with_colour = |&place: &usize| (place, place / (side * side));
            return extras.stickers.iter().map(|places| places.iter().map(with_colour).collect()).collect();
        }
        let colours = if self.extras().is_some() { self.colours_by_faces() } else { self.colours_by_pieces() };
        let mut places = 0..;
        colours
            .into_iter()
            .map(|colours| colours.into_iter().zip(&mut places).map(|(colour, place)| (place, colour)).collect())
            .collect()
    }

    /// A built-in puzzle names each slot by its faces, as in `URF` or `U-R-F`, and a centre by its face, as in `BL` or `U(F)`.
    fn colours_by_faces(&self) -> Vec<Vec<usize>> {
        let mut faces = Vec::new();
        for orbit in self.orbits() {
            faces.extend(self.slot_names()[orbit.slots()].iter().map(|name| match orbit.orientations() {
                1 => Vec::from_iter(name.split('(').next()),
                _ if name.contains('-') => name.split('-').collect(),
                _ => name.split_inclusive(|_| true).collect(),
            }));
        }
        numbered(&faces)
    }

    fn colours_by_pieces(&self) -> Vec<Vec<usize>> {
        let mut colours = Vec::new();
        for orbit in self.orbits() {
            let sides = self.solved().0[orbit.slots()].iter().map(|piece| {
                let own_side = |side: u8| (side + piece.modulus - piece.orientation) % piece.modulus;
                (0..orbit.orientations()).map(|side| (piece.label, piece.modulus, own_side(side))).collect()
            });
            colours.extend(numbered(&Vec::from_iter(sides)));
        }
        colours
    }
}

/// Each item's place among all the different ones, in order.
fn numbered<T: Ord>(lists: &[Vec<T>]) -> Vec<Vec<usize>> {
    let different = Vec::from_iter(BTreeSet::from_iter(lists.iter().flatten()));
    lists
        .iter()
        .map(|list| list.iter().map(|item| different.partition_point(|&other| other < item)).collect())
        .collect()
}

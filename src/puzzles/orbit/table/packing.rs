//! The states of any permutation puzzle as rows of an array.

use super::{action::Permuted, space::Permutations};
use crate::{
    Result,
    orbit::{
        index::ranks::Marks,
        position::Position,
        recipe::{
            moves::Moves,
            parts::{DIALECT_ROW_WORDS, PatternRecipe},
        },
        symmetry::Symmetry,
        transformation::{Arrival, MAX_ORBIT_SLOTS, Transformation},
    },
    random::Random,
    space::{
        encoding::{Encoding, Location},
        group::Fingerprint,
        states::Space,
    },
    table::rows::{Packing, RowShape, class_id_of_bytes},
    text::invalid,
};

impl Packing for Permutations {
    fn row_shape(&self) -> RowShape {
        let terms = self.recipe().terms();
        match terms.dialect {
            Some(_) => {
                RowShape { dimensions: vec![DIALECT_ROW_WORDS], number_bytes: size_of::<u32>(), is_quick: false }
            }
            None => RowShape { dimensions: vec![2, terms.goal.0.len()], number_bytes: 1, is_quick: false },
        }
    }

    fn read_row(&self, row: &[u8]) -> Result<Option<Transformation>> {
        let mut state = self.recipe().definition().identity();
        read_row(self.recipe(), row, &mut state)?;
        Ok(Some(state))
    }

    fn locate_rows(&self, rows: &[u8], encoding: Encoding, locations: &mut [Location]) -> Result<()> {
        let mut state = self.recipe().definition().identity();
        let mut marks = Marks::default();
        for (row, location) in rows.chunks_exact(rows.len() / locations.len()).zip(locations) {
            read_row(self.recipe(), row, &mut state)?;
            *location = self.locate_with(&state, encoding, &mut marks);
        }
        Ok(())
    }

    fn write_row(&self, state: &Transformation, row: &mut [u8]) -> Result<()> {
        let terms = self.recipe().terms();
        if let Some(dialect) = terms.dialect {
            return dialect.write_row(&terms.goal, state, row);
        }
        let (pieces, twists) = row.split_at_mut(row.len() / 2);
        for orbit in terms.definition.orbits() {
            for slot in orbit.slots() {
                pieces[slot] = (usize::from(state.0[slot].source) - orbit.slots().start) as u8;
                twists[slot] = state.0[slot].twist;
            }
        }
        Ok(())
    }

    fn after(&self, state: &Transformation, number: usize) -> Option<Transformation> {
        Some(self.moved(state, number))
    }

    fn symmetries(&self) -> Vec<bool> {
        symmetries_of(self.recipe())
    }

    fn class_id(&self, state: &Transformation) -> u64 {
        let recipe = self.recipe();
        let (symmetries, needs_naming) = self.class_symmetries.get_or_init(|| recipe.class_symmetries());
        let named = |image| if *needs_naming { recipe.named(Position::whole(image)).state } else { image };
        let images = || symmetries.iter().map(|symmetry| named(symmetry.image(state)));
        let least_rank = images().filter_map(|image| self.rank(&image)).min();
        least_rank.unwrap_or_else(|| hashed_class_id(images().map(|image| recipe.fingerprint(&image))))
    }

    fn random_walk(&self, start: Transformation, random: &mut Random) -> impl Iterator<Item = (usize, Transformation)> {
        random_walk(self, start, random)
    }
}

/// Overwrites `state`, which is one of the recipe's puzzle.
#[inline]
fn read_row(recipe: &PatternRecipe, row: &[u8], state: &mut Transformation) -> Result<()> {
    if let Some(dialect) = recipe.terms().dialect {
        *state = dialect.read_row(row)?;
        return Ok(());
    }
    let (pieces, twists) = row.split_at(row.len() / 2);
    for orbit in recipe.definition().orbits() {
        let slots = orbit.slots();
        let (pieces, twists) = (&pieces[slots.clone()], &twists[slots.clone()]);
        let name = orbit.name();
        let orientations = orbit.orientations();
        if !is_permutation(pieces) {
            return Err(invalid(format!("{name} needs each of its pieces once, from 0 to {}", orbit.pieces() - 1)));
        }
        let twist = twists.iter().copied().fold(0, u8::max);
        if twist >= orientations {
            return Err(invalid(format!("the twists of {name} are below {orientations}, and one is {twist}")));
        }
        for (arrival, (&piece, &twist)) in state.0[slots.clone()].iter_mut().zip(pieces.iter().zip(twists)) {
            *arrival = Arrival { source: slots.start as u16 + u16::from(piece), twist, orientations };
        }
    }
    // Only where the whole puzzle counts is a row sure to have the pieces that name the colours.
    if recipe.fixed_pieces().is_some_and(|fixed| !fixed.are_home(|slot| state.0[slot])) && recipe.is_whole_puzzle() {
        *state = recipe.named(Position::whole(state.clone())).state;
    }
    Ok(())
}

#[inline]
fn is_permutation(pieces: &[u8]) -> bool {
    let is_in_range = usize::from(pieces.iter().copied().fold(0, u8::max)) < pieces.len();
    if pieces.len() <= u64::BITS as usize {
        let seen = pieces.iter().fold(0u64, |seen, &piece| seen | 1u64.wrapping_shl(piece.into()));
        return is_in_range && seen == u64::MAX >> (u64::BITS as usize - pieces.len());
    }
    let mut is_seen = [false; MAX_ORBIT_SLOTS + 1];
    is_in_range && pieces.iter().all(|&piece| !std::mem::replace(&mut is_seen[usize::from(piece)], true))
}

pub(crate) fn symmetries_of(recipe: &PatternRecipe) -> Vec<bool> {
    recipe.class_symmetries().0.iter().map(Symmetry::is_mirror).collect()
}

/// The id of a class none of whose states has an entry, from their fingerprints.
pub(crate) fn hashed_class_id(images: impl Iterator<Item = Fingerprint>) -> u64 {
    class_id_of_bytes(&images.min().unwrap_or_default().to_le_bytes())
}

/// Each move is one step, and neither undoes an earlier one nor merges with it, unless there is no other.
pub(crate) fn random_walk<P: Permuted>(
    space: &P,
    mut state: P::State,
    random: &mut Random,
) -> impl Iterator<Item = (P::Move, P::State)> {
    let moves = space.indexed().moves();
    let steps: Vec<usize> = moves.steps().collect();
    // How often each move may be made in a row. A step may be repeated until the other way round would be shorter.
    let repeats = |step: usize| match moves.family(step) {
        _ if !moves.has_powers_of(step) => usize::MAX,
        family if family.clone().all(|power| steps.contains(&power)) => 1,
        family => family.len().div_ceil(2),
    };
    let most_repeats: Vec<usize> = (0..moves.all().len()).map(repeats).collect();
    // The moves that all later ones commute with, and that the next could therefore meet.
    let mut open = Vec::new();
    let mut choices = Vec::<usize>::new();
    std::iter::repeat_with(move || {
        choices.clear();
        choices.extend(steps.iter().filter(|&&step| is_fresh(moves, &open, step, most_repeats[step])));
        if choices.is_empty() {
            choices.extend(&steps);
        }
        let step = choices[random.below(choices.len() as u64) as usize];
        open.retain(|&earlier| moves.commute(earlier, step));
        // Moves that all commute would pile up.
        open.drain(..open.len().saturating_sub(moves.all().len()));
        open.push(step);
        state = space.moved(&state, step);
        (space.move_at(step), state.clone())
    })
}

/// Whether `step` makes progress after the `open` moves.
#[inline]
fn is_fresh(moves: &Moves, open: &[usize], step: usize, most_repeats: usize) -> bool {
    let family = moves.family(step);
    let inverse = moves.inverse(step);
    let mut met = open.iter().filter(|&&earlier| family.contains(&earlier) || Some(earlier) == inverse);
    met.clone().count() < most_repeats && met.all(|&earlier| earlier == step)
}

//! From the tags of an entry to a real cube in that state.

use crate::{
    cube::{
        Cube, definition,
        orbits::{MAX_SLOTS, Orbit},
    },
    orbit::{
        PatternRecipe,
        index::{
            layout::Layout,
            states::Index,
            view::{Tag, View},
        },
        symmetry::signed,
    },
    random::Random,
    rank,
};

/// A cube that `symmetry` takes to these tags, or `None` where no real cube has them. With `random`,
/// it is uniform among all such cubes.
pub(super) fn real_cube(
    layout: &Layout,
    tags: &[Tag],
    symmetry: usize,
    mut random: Option<&mut Random>,
) -> Option<Cube> {
    let of = |orbit: Orbit| (&layout.views[orbit as usize], &tags[orbit.first()..][..orbit.slots()]);
    let [edges, corners] = Orbit::TURNING.map(|orbit| choose_pieces(of(orbit), random.as_deref_mut()));
    let mut pieces = [edges?, corners?];
    if rank::is_odd(&pieces[0]) != rank::is_odd(&pieces[1][..Orbit::Corners.slots()]) {
        let (orbit, (a, b)) = Orbit::TURNING.into_iter().find_map(|orbit| Some((orbit, alike_slots(of(orbit).1)?)))?;
        pieces[orbit as usize].swap(a, b);
    }
    let [edges, corners] =
        Orbit::TURNING.map(|orbit| orient(of(orbit), &pieces[orbit as usize], random.as_deref_mut()));
    let cube = Cube::from_bytes(edges, corners);
    let undone = || definition::to_cube(&layout.symmetries[symmetry].inverse().image(&definition::of_cube(&cube)));
    Some(if symmetry == 0 { cube } else { undone() })
}

pub(super) fn solved_tags(recipe: &PatternRecipe, layout: &Layout) -> Option<Vec<Tag>> {
    let index = Index::new(recipe.definition(), &recipe.terms().goal, layout)?;
    let solved = recipe.definition().identity();
    let mut tags = index.blank_tags();
    index.read(|slot| solved.0[slot], &mut tags)?;
    Some(tags)
}

fn are_alike(a: Tag, b: Tag) -> bool {
    (a.group, a.label) == (b.group, b.label)
}

/// For each slot, a piece of the kind that it holds.
fn choose_pieces((view, tags): (&View, &[Tag]), random: Option<&mut Random>) -> Option<[u8; MAX_SLOTS]> {
    let mut candidates: [usize; MAX_SLOTS] = std::array::from_fn(|piece| piece);
    if let Some(random) = random {
        random.shuffle(&mut candidates[..tags.len()]);
    }
    let mut pieces = [0; MAX_SLOTS];
    for (slot, &tag) in tags.iter().enumerate() {
        let unused = &mut candidates[slot..tags.len()];
        let found = unused.iter().position(|&piece| are_alike(view.pieces[piece], tag))?;
        unused[..=found].rotate_right(1);
        pieces[slot] = unused[0] as u8;
    }
    Some(pieces)
}

fn alike_slots(tags: &[Tag]) -> Option<(usize, usize)> {
    let mut pairs = (0..tags.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.find(|&(a, b)| are_alike(tags[a], tags[b]))
}

/// The bytes of a real cube with these pieces and the tags' twists.
fn orient((view, tags): (&View, &[Tag]), pieces: &[u8], mut random: Option<&mut Random>) -> [u8; 16] {
    let mut orientations = [0; MAX_SLOTS];
    let mut free_slot = tags.len() - 1;
    let twists = view.orientations;
    for (slot, (orientation, tag)) in orientations.iter_mut().zip(tags).enumerate() {
        if view.groups[usize::from(tag.group)].twists > 1 {
            let added = view.slot_twists[slot] + view.pieces[usize::from(pieces[slot])].twist;
            *orientation = (tag.twist + signed(added, true, twists)) % twists;
        } else {
            *orientation = random.as_deref_mut().map_or(0, |random| random.below(twists.into()) as u8);
            free_slot = slot;
        }
    }
    // A real cube's orientations sum to zero, which one slot is left to ensure.
    orientations[free_slot] = 0;
    orientations[free_slot] = signed(orientations.iter().sum(), true, twists);
    std::array::from_fn(|slot| if slot < tags.len() { pieces[slot] | orientations[slot] << 4 } else { slot as u8 })
}

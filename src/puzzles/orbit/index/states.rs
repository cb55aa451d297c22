//! From a state of any puzzle to its entry, and back.

use super::{
    coder::Coder,
    layout::Layout,
    lens::{Lens, Taken},
    view::{Tag, View},
};
use crate::orbit::{
    definition::Definition,
    pattern::Pattern,
    symmetry::Symmetry,
    transformation::{Arrival, Transformation},
};

/// A layout's views of one pattern.
pub(crate) struct Index {
    identity: Transformation,
    pub(super) lenses: Vec<Lens>,
    fixed: Vec<Lens>,
    /// For each symmetry of the layout, the one that undoes it.
    undo: Vec<Symmetry>,
}

impl Index {
    /// `None` unless the layout is one of this puzzle.
    pub(crate) fn new(definition: &Definition, goal: &Pattern, layout: &Layout) -> Option<Self> {
        let lens = |view: &View| {
            let holds_view =
                |slots: std::ops::Range<usize>| view.slots.iter().all(|&slot| slots.contains(&slot.into()));
            let orbit = definition.orbits().iter().find(|orbit| holds_view(orbit.slots()))?;
            (orbit.orientations() == view.orientations).then(|| Lens::new(view, goal, orbit.slots()))
        };
        Some(Self {
            identity: definition.identity(),
            lenses: layout.views.iter().map(lens).collect::<Option<_>>()?,
            fixed: layout.fixed.iter().map(lens).collect::<Option<_>>()?,
            undo: layout.symmetries.iter().map(Symmetry::inverse).collect(),
        })
    }

    /// Room for the tags of one state.
    pub(crate) fn blank_tags(&self) -> Vec<Tag> {
        vec![Tag::default(); self.lenses.iter().map(Lens::slots).sum()]
    }

    /// Fills `tags`, unless some slot shows what the moves never bring there.
    #[inline]
    pub(crate) fn read(&self, state: impl Fn(usize) -> Arrival, mut tags: &mut [Tag]) -> Option<()> {
        self.lenses.iter().try_for_each(|lens| {
            let own = tags.split_off_mut(..lens.slots())?;
            lens.read(&state, |place, tag| own[place] = tag)
        })
    }

    /// The entry of a state, given slot by slot, unless the table's moves cannot reach it.
    #[inline]
    pub(crate) fn entry(&self, coder: &Coder, state: impl Fn(usize) -> Arrival, tags: &mut [Tag]) -> Option<u64> {
        if self.keeps_fixed_views(&state) { self.moved_entry(coder, state, tags) } else { None }
    }

    /// Whether the slots that no move changes look as they should.
    #[inline]
    pub(crate) fn keeps_fixed_views(&self, state: impl Fn(usize) -> Arrival) -> bool {
        self.fixed.iter().all(|lens| lens.read(&state, |_, _| ()).is_some())
    }

    /// [`entry`](Self::entry) for a state that the table's moves made, which leave the fixed views alone.
    #[inline]
    pub(crate) fn moved_entry(&self, coder: &Coder, state: impl Fn(usize) -> Arrival, tags: &mut [Tag]) -> Option<u64> {
        self.read(&state, tags)?;
        let (class, symmetry) = coder.class(tags)?;
        if symmetry > 0 {
            self.read(|slot| coder.layout().symmetries[symmetry].image_at(slot, &state), tags)?;
        }
        coder.entry(class, tags)
    }

    /// A state that `symmetry` takes to these tags. Which of some alike pieces is where means nothing.
    pub(crate) fn state(&self, mut tags: &[Tag], symmetry: usize) -> Option<Transformation> {
        let mut state = self.identity.clone();
        let mut taken = vec![Taken::default(); state.0.len()];
        for lens in &self.lenses {
            lens.write(tags.split_off(..lens.slots())?, &mut state, &mut taken)?;
        }
        for lens in &self.lenses {
            lens.write_rest(&mut state, &mut taken);
        }
        Some(if symmetry == 0 { state } else { self.undo[symmetry].image(&state) })
    }
}

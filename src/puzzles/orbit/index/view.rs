//! Some slots that the moves keep among themselves, and what an index tells apart in them.

use serde::{Deserialize, Serialize};

use crate::{
    orbit::transformation::{MAX_ORBIT_SLOTS, MAX_ORIENTATIONS},
    rank::{self, Arrangements},
    sort,
};

/// The most groups in a view, so that a set of them fits 16 bits.
pub(crate) const MAX_GROUPS: usize = 16;
/// The most different tags in a whole view, so that a byte numbers them.
const MAX_TAGS: usize = u8::MAX as usize;

/// Pieces whose slots are indexed together, before their order among those slots is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Group {
    /// The twists that one of them can have in a slot: 1 where there is nothing to index.
    pub(crate) twists: u8,
    /// How far apart those are. A corner of the FTO has four orientations, but turns only by halves.
    pub(crate) step: u8,
}

#[cfg(feature = "build")]
impl Group {
    pub(crate) const UNTWISTED: Self = Self { twists: 1, step: 1 };

    pub(crate) fn modulus(self) -> u8 {
        self.twists * self.step
    }
}

/// What a view makes of one piece in one slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Tag {
    pub(crate) group: u8,
    /// Numbers the kinds of piece within the group.
    pub(crate) label: u8,
    pub(crate) twist: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct View {
    /// Ascending, and all of one orbit.
    pub(crate) slots: Vec<u16>,
    pub(crate) orientations: u8,
    /// Added to the orientation of whatever is in each slot, so that the moves twist as little as can be.
    pub(crate) slot_twists: Vec<u8>,
    /// For the piece whose home is each slot. Its twist is added to its orientation.
    pub(crate) pieces: Vec<Tag>,
    pub(crate) groups: Vec<Group>,
    /// What the twists of all slots add up to, if no move changes that. The last is then not indexed.
    pub(crate) twist_sum: Option<u8>,
    /// Whether other views share these slots. Label 0 then stands for every piece that this one does not follow.
    pub(crate) is_overlay: bool,
    /// Whether it is ranked as one number, a [`Part::Whole`]. It then has only one placing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_whole: bool,
}

/// What is left of a view once it is known which group fills each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    /// The labels of this group.
    Order(u8),
    /// The twists of a set of groups, one bit for each, which twist alike.
    Twists(u16),
    /// The groups, labels and twists of a whole view.
    Whole,
}

impl Part {
    /// The groups that it is read from, one bit for each.
    #[inline]
    pub(crate) fn groups(self) -> u16 {
        match self {
            Self::Order(group) => 1 << group,
            Self::Twists(groups) => groups,
            Self::Whole => u16::MAX,
        }
    }

    #[inline]
    pub(crate) fn covers(self, group: u8) -> bool {
        self.groups() >> group & 1 == 1
    }
}

impl View {
    /// A tag's group as a placing sees it. The pieces of a whole view are all in one.
    #[inline]
    pub(crate) fn placed_group(&self, tag: Tag) -> u8 {
        if self.is_whole { 0 } else { tag.group }
    }

    /// How many pieces each such group has.
    pub(crate) fn sizes(&self) -> Vec<u8> {
        counts(self.pieces.iter().map(|&piece| self.placed_group(piece)))
    }

    /// Each group and label that a piece has, ascending, and beside that list how many pieces have it.
    pub(crate) fn kinds(&self) -> (Vec<Tag>, Vec<u8>) {
        let mut pieces: Vec<Tag> = self.pieces.iter().map(|&piece| Tag { twist: 0, ..piece }).collect();
        sort::ascending(&mut pieces);
        pieces.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len() as u8)).unzip()
    }

    /// How many twists a piece with this tag can have.
    pub(crate) fn twists_of(&self, tag: Tag) -> u8 {
        self.groups[usize::from(tag.group)].twists
    }

    /// How many different tags a slot can show.
    pub(crate) fn tag_count(&self) -> usize {
        self.kinds().0.into_iter().map(|kind| usize::from(self.twists_of(kind))).sum()
    }

    pub(crate) fn label_counts(&self, group: u8) -> Vec<u8> {
        counts(self.pieces.iter().filter(|piece| piece.group == group).map(|piece| piece.label))
    }

    /// How many slots a part is read from.
    pub(crate) fn size(&self, part: Part) -> usize {
        self.pieces.iter().filter(|piece| part.covers(piece.group)).count()
    }

    /// The first group of a part.
    pub(crate) fn group(&self, part: Part) -> Group {
        self.groups[part.groups().trailing_zeros() as usize]
    }

    /// The twists of a part that are in the index.
    pub(crate) fn twist_digits(&self, part: Part) -> usize {
        self.size(part).min(self.slots.len() - usize::from(self.twist_sum.is_some()))
    }

    /// The values of a part, reached or not; `u64::MAX` if there are more.
    pub(crate) fn raw_length(&self, part: Part) -> u64 {
        match part {
            Part::Order(group) => rank::count(&self.label_counts(group)),
            Part::Twists(_) => u64::from(self.group(part).twists).saturating_pow(self.twist_digits(part) as u32),
            Part::Whole => {
                let twists = self.pieces[..self.twist_digits(part)].iter().map(|&piece| self.twists_of(piece).into());
                twists.fold(rank::count(&self.kinds().1), u64::saturating_mul)
            }
        }
    }

    /// Whether every number is in range, so that nothing here can panic.
    pub(crate) fn is_sound(&self) -> bool {
        let size = self.slots.len();
        let orientations = self.orientations;
        let is_group = |group: &Group| orientations.checked_rem(group.twists.saturating_mul(group.step)) == Some(0);
        let is_piece = |piece: &Tag| {
            usize::from(piece.group) < self.groups.len()
                && usize::from(piece.label) < size
                && piece.twist < orientations
        };
        (1..=MAX_ORBIT_SLOTS).contains(&size)
            && (1..=MAX_ORIENTATIONS).contains(&orientations)
            && [self.slot_twists.len(), self.pieces.len()] == [size; 2]
            && self.slots.is_sorted_by(|a, b| a < b)
            && self.slot_twists.iter().all(|&twist| twist < orientations)
            && self.groups.len() <= MAX_GROUPS
            && self.groups.iter().all(is_group)
            && self.pieces.iter().all(is_piece)
    }

    /// Whether a sound view has this part, and its values can be ranked.
    pub(crate) fn has_part(&self, part: Part) -> bool {
        match part {
            _ if self.is_whole != (part == Part::Whole) => false,
            Part::Whole => {
                self.tag_count() <= MAX_TAGS
                    && Arrangements::has_room(&self.kinds().1, self.tag_count())
                    && (self.twist_sum.is_none() || self.groups.iter().all(|&group| group == self.groups[0]))
                    && self.raw_length(part) < u64::MAX
            }
            Part::Order(group) => {
                usize::from(group) < self.groups.len() && Arrangements::can_rank(&self.label_counts(group))
            }
            Part::Twists(groups) => {
                let mut covered = (0..).zip(&self.groups).filter(|&(group, _)| part.covers(group));
                (1..1 << self.groups.len()).contains(&u32::from(groups))
                    && covered.all(|(_, &group)| group == self.group(part))
                    && self.raw_length(part) < u64::MAX
            }
        }
    }
}

fn counts(values: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut counts = Vec::new();
    for value in values.map(usize::from) {
        counts.resize(counts.len().max(value + 1), 0);
        counts[value] += 1;
    }
    counts
}

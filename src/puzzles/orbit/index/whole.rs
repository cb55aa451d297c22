//! The rank of a whole view: the place of its tags among all that it can show, in lexicographic order.

use super::view::{Tag, View};
use crate::{
    orbit::symmetry::{signed, twist_sum},
    rank::Arrangements,
};

/// Ranks the tags of a view that has a [`Part::Whole`](super::view::Part::Whole).
pub(crate) struct WholeRanks {
    /// Every tag that a slot can show, ascending. A tag's place here is its *number*.
    pub(crate) tags: Vec<Tag>,
    /// Of those numbers.
    pub(crate) arrangements: Arrangements,
    pub(crate) twist_sum: Option<TwistSum>,
}

/// What the twists of all slots add up to. The last then follows from the others.
#[derive(Clone, Copy)]
pub(crate) struct TwistSum {
    pub(crate) sum: u8,
    pub(crate) modulus: u8,
}

impl WholeRanks {
    pub(crate) fn new(view: &View) -> Self {
        let (kinds, counts) = view.kinds();
        let mut tags = Vec::new();
        let mut kind_of_tag = Vec::new();
        for (place, &kind) in kinds.iter().enumerate() {
            for twist in 0..view.twists_of(kind) {
                tags.push(Tag { twist, ..kind });
                kind_of_tag.push(place);
            }
        }
        Self {
            tags,
            arrangements: Arrangements::of_variants(&counts, &kind_of_tag, view.twist_sum.is_some()),
            twist_sum: view.twist_sum.map(|sum| TwistSum { sum, modulus: view.groups[0].twists }),
        }
    }

    pub(crate) fn number(&self, tag: &Tag) -> Option<u8> {
        self.tags.binary_search(tag).ok().map(|number| number as u8)
    }

    /// `None` unless these are the view's own pieces, with twists that add up as they should.
    pub(crate) fn rank(&self, tags: &[Tag]) -> Option<u64> {
        if let Some(TwistSum { sum, modulus }) = self.twist_sum
            && twist_sum(tags.iter().map(|tag| tag.twist), modulus) != sum
        {
            return None;
        }
        // No tag has the greatest number.
        self.arrangements.rank(tags.iter().map(|tag| self.number(tag).unwrap_or(u8::MAX)))
    }

    /// Fills in the tags that have this rank, which is below the count.
    pub(crate) fn unrank(&self, rank: u64, tags: &mut [Tag]) {
        for (tag, number) in tags.iter_mut().zip(self.arrangements.unrank(rank)) {
            *tag = self.tags[usize::from(number)];
        }
        if let Some(TwistSum { sum, modulus }) = self.twist_sum
            && let Some((last, others)) = tags.split_last_mut()
        {
            let of_others = twist_sum(others.iter().map(|tag| tag.twist), modulus);
            last.twist = twist_sum([sum, signed(of_others, true, modulus)], modulus);
        }
    }

    /// For each tag's number and then each of the view's orientations, the number after the piece is twisted by that.
    #[cfg(feature = "build")]
    pub(crate) fn twisted(&self, view: &View) -> Vec<Vec<u8>> {
        let of_tag = |(number, tag): (u8, &Tag)| {
            let group = view.groups[usize::from(tag.group)];
            let gained = |gain: u8| twist_sum([tag.twist, gain % group.modulus() / group.step], group.twists);
            (0..view.orientations).map(|gain| number - tag.twist + gained(gain)).collect()
        };
        (0..=u8::MAX).zip(&self.tags).map(of_tag).collect()
    }
}

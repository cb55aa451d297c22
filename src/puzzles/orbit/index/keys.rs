//! The keys of a listed table: the tags of all slots, packed into as few bits as each view allows.

use super::view::{Tag, View};

/// The bits of a view's groups, labels and twists.
fn widths(view: &View) -> [u32; 3] {
    let most = |values: &mut dyn Iterator<Item = u8>| u8::BITS - values.max().unwrap_or(0).leading_zeros();
    [
        most(&mut view.pieces.iter().map(|piece| piece.group)),
        most(&mut view.pieces.iter().map(|piece| piece.label)),
        most(&mut view.groups.iter().map(|group| group.twists - 1)),
    ]
}

pub(crate) fn key_bytes(views: &[View]) -> usize {
    Keys::new(views).bytes
}

pub(crate) struct Keys {
    /// For each slot of each view.
    widths: Vec<[u32; 3]>,
    pub(crate) bytes: usize,
}

impl Keys {
    pub(crate) fn new(views: &[View]) -> Self {
        let widths: Vec<_> =
            views.iter().flat_map(|view| std::iter::repeat_n(widths(view), view.slots.len())).collect();
        Self { bytes: widths.as_flattened().iter().sum::<u32>() as usize / 8 + 1, widths }
    }

    /// The fields go in from the lowest bit of the first byte up.
    pub(crate) fn pack(&self, tags: &[Tag]) -> Vec<u8> {
        let mut key = Vec::with_capacity(self.bytes);
        let mut pending = 0u64;
        let mut bits = 0;
        for (tag, widths) in tags.iter().zip(&self.widths) {
            for (field, width) in [tag.group, tag.label, tag.twist].into_iter().zip(widths) {
                pending |= u64::from(field) << bits;
                bits += width;
            }
            while bits >= 8 {
                key.push(pending as u8);
                pending >>= 8;
                bits -= 8;
            }
        }
        key.push(pending as u8);
        key
    }

    pub(crate) fn unpack(&self, key: &[u8]) -> Vec<Tag> {
        let mut at = 0;
        let mut field = |width: u32| {
            let pair = u16::from_le_bytes([key[at / 8], key.get(at / 8 + 1).copied().unwrap_or(0)]);
            let value = pair >> (at % 8) & ((1 << width) - 1);
            at += width as usize;
            value as u8
        };
        let tags = self.widths.iter().map(|widths| widths.map(&mut field));
        tags.map(|[group, label, twist]| Tag { group, label, twist }).collect()
    }

    /// Key number `place` of a list.
    pub(crate) fn get<'a>(&self, list: &'a [u8], place: usize) -> Option<&'a [u8]> {
        list.get(place.checked_mul(self.bytes)?..)?.get(..self.bytes)
    }

    /// The place of a key in a sorted list.
    pub(crate) fn find(&self, list: &[u8], key: &[u8]) -> Option<usize> {
        let (mut low, mut high) = (0, list.len() / self.bytes);
        while high - low > 1 {
            let middle = low.midpoint(high);
            let bound = if self.get(list, middle)? <= key { &mut low } else { &mut high };
            *bound = middle;
        }
        (self.get(list, low)? == key).then_some(low)
    }
}

//! The sections of a file after its entries: arrays of 4-byte words, each empty where it would change nothing.

/// In a map: no state has this value.
pub(crate) const UNREACHED: u32 = u32::MAX;
/// A word of the class map is a class above this many bits, which pick a symmetry.
pub(crate) const SYMMETRY_BITS: u32 = 6;

/// `M` holds the bytes of one map.
#[derive(Clone)]
pub(crate) struct Maps<M> {
    /// For each view: a raw placing's place among those reached.
    pub(crate) placings: Vec<M>,
    /// For each view: the inverse of that.
    pub(crate) raw_placings: Vec<M>,
    /// For each combination, its class and the symmetry that takes it to the representative.
    pub(crate) classes: M,
    /// For each class, its representative combination. In a listed table, the key of each entry.
    pub(crate) representatives: M,
    /// For each fiber: an offset for each placing of its view; and at each offset, the places of all
    /// raw values among those reached, followed by the inverse of that.
    pub(crate) fibers: Vec<M>,
}

impl<M> Maps<M> {
    /// Takes the maps in the order of the file.
    pub(crate) fn from_sections(views: usize, sections: impl IntoIterator<Item = M>) -> Option<Self> {
        let mut sections = sections.into_iter();
        Some(Self {
            placings: sections.by_ref().take(views).collect(),
            raw_placings: sections.by_ref().take(views).collect(),
            classes: sections.next()?,
            representatives: sections.next()?,
            fibers: sections.collect(),
        })
    }

    #[cfg(feature = "build")]
    pub(crate) fn map<N>(self, convert: impl Fn(M) -> N) -> Maps<N> {
        let all = |maps: Vec<M>| maps.into_iter().map(&convert).collect();
        Maps {
            placings: all(self.placings),
            raw_placings: all(self.raw_placings),
            classes: convert(self.classes),
            representatives: convert(self.representatives),
            fibers: all(self.fibers),
        }
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = &M> {
        let of_views = self.placings.iter().chain(&self.raw_placings);
        of_views.chain([&self.classes, &self.representatives]).chain(&self.fibers)
    }
}

/// Word `index` of a map, unless it is missing or [`UNREACHED`].
#[inline(always)]
pub(crate) fn word(map: &[u8], index: u32) -> Option<u32> {
    map.as_chunks().0.get(index as usize).map(|&bytes| u32::from_le_bytes(bytes)).filter(|&word| word != UNREACHED)
}

/// `index` through a map that may be empty.
#[inline(always)]
pub(crate) fn mapped(map: &[u8], index: u64) -> Option<u64> {
    if map.is_empty() { Some(index) } else { word(map, index.try_into().ok()?).map(u64::from) }
}

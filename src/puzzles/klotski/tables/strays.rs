//! The members of the groups, as a file holds them.
//!
//! No move changes a layout's mix, and nearly all layouts of a mix are in one *main* group. So only the others, its *strays*, are listed,
//! each by its [place](super::census) in the mix. A main group's member is numbered by its place, less the strays before it.

use std::ops::Range;

use super::{
    census::Census,
    group_list::{GroupList, Record},
};
use crate::{
    Result,
    klotski::CommonCode,
    store::{Container, Reader},
};

/// The builder checks that it finds this many.
pub(crate) const STRAYS: u32 = 488_079;
/// Each stray's place, above so many bits for the number of its group within the mix. They are by mix, and then ascending.
pub(crate) const BY_MIX: usize = 2;
pub(crate) const GROUP_BITS: u32 = 12;
/// Each stray's place. They are by group, and then ascending.
pub(crate) const BY_GROUP: usize = 3;

/// What the list of groups says of one mix.
struct MixRecord {
    first_group: usize,
    main_group: usize,
    strays: Range<u32>,
}

pub(super) struct Strays {
    /// By type.
    mixes: Vec<MixRecord>,
    by_mix: Reader,
    by_group: Reader,
}

#[inline(always)]
fn word_at(words: &Reader, index: u32) -> Result<u32> {
    let mut word = [0; 4];
    words.read(4 * u64::from(index), &mut word).map(|()| u32::from_le_bytes(word))
}

/// The first index in the range that is not `before`, where all those that are come first.
#[inline(always)]
fn partition_point(range: Range<u32>, is_before: impl Fn(u32) -> Result<bool>) -> Result<u32> {
    let Range { start: mut low, end: mut high } = range;
    while low < high {
        let middle = low.midpoint(high);
        let is_before = is_before(middle)?;
        low = std::hint::select_unpredictable(is_before, middle + 1, low);
        high = std::hint::select_unpredictable(is_before, high, middle);
    }
    Ok(low)
}

impl Strays {
    /// `None` unless each mix has one main group, and the others fill the sections.
    pub(super) fn open(file: &Container, list: &GroupList) -> Result<Option<Self>> {
        let mut mixes = Vec::new();
        let mut first_group = 0;
        for records in list.0.chunk_by(|one, next| one.group.mix_type == next.group.mix_type) {
            let mut mains = (first_group..).zip(records).filter(|(_, record)| record.is_main);
            let (Some((main_group, _)), None) = (mains.next(), mains.next()) else { return Ok(None) };
            let first = records[0].listed_before;
            let count: u32 = records.iter().filter(|record| !record.is_main).map(|record| record.size).sum();
            mixes.push(MixRecord { first_group, main_group, strays: first..first + count });
            first_group += records.len();
        }
        let types = list.0.last().map_or(0, |record| usize::from(record.group.mix_type) + 1);
        if mixes.len() != types || mixes.last().is_none_or(|last| last.strays.end != STRAYS) {
            return Ok(None);
        }
        Ok(Some(Self { mixes, by_mix: file.reader(BY_MIX)?, by_group: file.reader(BY_GROUP)? }))
    }

    /// The number of the layout's record, and its number in that group. `None` if the file contradicts itself.
    #[inline]
    pub(super) fn find(&self, list: &GroupList, layout: CommonCode) -> Result<Option<(usize, u32)>> {
        let (mix_type, place) = Census::shared().place(layout);
        let Some(mix) = self.mixes.get(usize::from(mix_type)) else { return Ok(None) };
        let next =
            partition_point(mix.strays.clone(), |stray| Ok(word_at(&self.by_mix, stray)? >> GROUP_BITS < place))?;
        let entry = if next < mix.strays.end { Some(word_at(&self.by_mix, next)?) } else { None };
        let Some(entry) = entry.filter(|entry| entry >> GROUP_BITS == place) else {
            return Ok(Some((mix.main_group, place.wrapping_sub(next - mix.strays.start))));
        };
        let number = mix.first_group + (entry % (1 << GROUP_BITS)) as usize;
        let Some(record) = list.0.get(number).filter(|record| !record.is_main) else { return Ok(None) };
        let members = record.listed_before..record.listed_before + record.size;
        let member = partition_point(members, |member| Ok(word_at(&self.by_group, member)? < place))?;
        Ok(Some((number, member - record.listed_before)))
    }

    /// The group's members that have these numbers. `None` if the file contradicts itself.
    pub(super) fn members(&self, record: &Record, numbers: Range<u32>) -> Result<Option<Vec<CommonCode>>> {
        let mix_type = record.group.mix_type;
        let places = if record.is_main {
            self.main_places(self.mixes[usize::from(mix_type)].strays.clone(), numbers)?
        } else {
            numbers.map(|number| word_at(&self.by_group, record.listed_before + number)).collect::<Result<_>>()?
        };
        let census = Census::shared();
        Ok(places.into_iter().map(|place| census.layout(mix_type, place)).collect())
    }

    /// The places that these `strays` leave free, by their numbers.
    fn main_places(&self, mut strays: Range<u32>, numbers: Range<u32>) -> Result<Vec<u32>> {
        let first = strays.start;
        let free_before = |stray: u32| Ok((word_at(&self.by_mix, stray)? >> GROUP_BITS).wrapping_sub(stray - first));
        strays.start = partition_point(strays.clone(), |stray| Ok(free_before(stray)? <= numbers.start))?;
        let mut places = Vec::with_capacity(numbers.len());
        for number in numbers {
            while !strays.is_empty() && free_before(strays.start)? <= number {
                strays.start += 1;
            }
            places.push(number + (strays.start - first));
        }
        Ok(places)
    }
}

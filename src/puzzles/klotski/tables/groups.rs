//! Which layouts reach each other.

use std::{fmt, ops::RangeBounds};

use super::{
    Index,
    automaton::{Automaton, word},
    recipe::Terms,
    seats::{GROUP_BYTES, GROUPS, PAGE_SEATS, Record},
    stored,
};
use crate::{
    Error, Result,
    klotski::{Case, CommonCode, Form, Group, LAYOUTS, ShortCode},
    simd::prefetch,
    store::{Container, Info, Reader, Section},
    text,
};

/// Lookups in flight at once.
const AHEAD: usize = 64;

/// Every layout's [`Case`], and every group's members. Clones share one mapping.
///
/// ```no_run
/// use puzzlebase::{catalog::Catalog, klotski::{CommonCode, Groups}};
///
/// let table: Groups = Catalog::from_env()?.open("klotski-groups")?;
/// let case = table.lookup(CommonCode::CLASSIC)?;
/// assert_eq!(case.to_string(), "169-0u-7472");
/// assert_eq!(table.size(case.group())?, 25_955);
/// assert_eq!(table.layout(case)?, CommonCode::CLASSIC);
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Groups {
    pub(super) file: Container,
    pub(super) automaton: Automaton,
    pub(super) list: Section,
    pub(super) pages: Section,
    seats: Reader,
    members: Reader,
}

impl Groups {
    pub(crate) fn open(file: Container, recipe: &Terms) -> Result<Self> {
        let (_, automaton) = stored::open(&file, recipe)?;
        let list = file.section(1)?;
        let pages = file.section(2)?;
        let seats = file.reader(3)?;
        let members = file.reader(4)?;
        Ok(Self { file, automaton, list, pages, seats, members })
    }

    /// What its file says about itself.
    pub fn info(&self) -> &Info {
        self.file.info()
    }

    /// An index for reading text and ShortCodes, made in memory on first use.
    pub fn index(&self) -> &Index {
        Index::shared()
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<()> {
        self.file.verify()
    }

    /// Brings the file into memory, so that no lookup waits for the disk.
    pub fn warm(&self) {
        self.file.warm();
    }

    /// The layout's case.
    #[inline]
    pub fn lookup(&self, layout: CommonCode) -> Result<Case> {
        self.lookup_rank(self.automaton.rank(layout))
    }

    /// [`lookup`](Self::lookup) by rank.
    #[inline]
    pub fn lookup_rank(&self, rank: ShortCode) -> Result<Case> {
        let mut seat = [0; 4];
        self.seats.read(4 * u64::from(rank.0), &mut seat)?;
        self.case_at(u32::from_le_bytes(seat))
    }

    /// [`lookup`](Self::lookup) for many layouts, with their cache misses overlapped; in a packed
    /// file, grouped by block.
    pub fn lookup_many(&self, layouts: &[CommonCode]) -> Result<Vec<Case>> {
        let ranks: Vec<_> = layouts.iter().map(|&layout| self.automaton.rank(layout).0 as usize).collect();
        let Some(seats) = self.seats.plain() else {
            let mut seats = vec![0; 4 * ranks.len()];
            self.seats.gather(&ranks.iter().map(|&rank| 4 * rank as u64).collect::<Vec<_>>(), 4, &mut seats)?;
            return (0..ranks.len()).map(|place| self.case_at(word(&seats, place))).collect();
        };
        seats.check_all(ranks.iter().map(|&rank| 4 * rank as u64))?;
        let read = |(place, &rank)| {
            prefetch(seats.bytes, ranks.get(place + AHEAD).map_or(0, |later| 4 * later));
            self.case_at(word(seats.bytes, rank))
        };
        ranks.iter().enumerate().map(read).collect()
    }

    /// Whether moves lead from one layout to the other.
    pub fn connected(&self, one: CommonCode, other: CommonCode) -> Result<bool> {
        Ok(self.lookup(one)?.group == self.lookup(other)?.group)
    }

    /// How many layouts the group has.
    pub fn size(&self, group: Group) -> Result<u32> {
        Ok(self.find(group)?.size)
    }

    /// Every group and its size, in the order of their names.
    pub fn groups(&self) -> Result<Vec<(Group, u32)>> {
        (0..GROUPS).map(|number| self.record(number).map(|record| (record.group, record.size))).collect()
    }

    /// The layout that has this case.
    pub fn layout(&self, case: Case) -> Result<CommonCode> {
        match self.members(case.group, case.number..=case.number)?[..] {
            [layout] => Ok(layout),
            _ => {
                let group = case.group;
                let last = self.size(case.group)? - 1;
                Err(text::invalid(format!("{case} is out of range: the last case of its group is {group}-{last}")))
            }
        }
    }

    /// The group's layouts whose numbers are in `numbers`, ascending. `..` gives all of them.
    pub fn members(&self, group: Group, numbers: impl RangeBounds<u32>) -> Result<Vec<CommonCode>> {
        let index = self.index();
        Ok(self.member_ranks(group, numbers)?.into_iter().map(|rank| index.unrank(rank)).collect())
    }

    /// [`Index::parse`], which here also reads a case such as `169-0u-7472`.
    pub fn parse(&self, text: &str, form: Option<Form>) -> Result<CommonCode> {
        match form.is_none().then(|| text.parse()) {
            Some(Ok(case)) => self.layout(case),
            _ => self.index().parse(text, form),
        }
    }

    pub(super) fn member_ranks(&self, group: Group, numbers: impl RangeBounds<u32>) -> Result<Vec<ShortCode>> {
        let record = self.find(group)?;
        let numbers = stored::clamp(numbers);
        let start = numbers.start.min(record.size);
        let end = numbers.end.min(record.size);
        let mut ranks = vec![0; 4 * (end - start) as usize];
        self.members.read(4 * (u64::from(record.first_member) + u64::from(start)), &mut ranks)?;
        let rank = |&bytes| ShortCode::new(u32::from_le_bytes(bytes)).ok_or_else(|| self.contradiction());
        ranks.as_chunks().0.iter().map(rank).collect()
    }

    #[inline]
    pub(super) fn case_at(&self, seat: u32) -> Result<Case> {
        let page = self.pages.as_chunks().0.get((seat / PAGE_SEATS) as usize);
        let record = self.record(page.map_or(GROUPS, |&page| u16::from_le_bytes(page).into()))?;
        let number = seat.wrapping_sub(record.first_seat);
        if number < record.size { Ok(Case { group: record.group, number }) } else { Err(self.contradiction()) }
    }

    #[inline]
    pub(super) fn record(&self, number: usize) -> Result<Record> {
        let [name, size, first_seat, first_member] = [0, 1, 2, 3].map(|field| word(&self.list, 4 * number + field));
        let group = Group::new((name >> 24) as u8, (name >> 8) as u16, name as u8);
        match group {
            Some(group) if (1..=LAYOUTS).contains(&size) => Ok(Record { group, size, first_seat, first_member }),
            _ => Err(self.contradiction()),
        }
    }

    fn find(&self, group: Group) -> Result<Record> {
        let name = |record: &[u8; GROUP_BYTES]| word(record, 0);
        let wanted = u32::from(group.mix_type) << 24 | u32::from(group.pattern) << 8 | u32::from(group.letter);
        match self.list.as_chunks().0.binary_search_by_key(&wanted, name) {
            Ok(number) => self.record(number),
            Err(next) => {
                let near = self.record(next.saturating_sub(1))?.group;
                Err(text::invalid(format!("there is no group {group}; the nearest name is {near}")))
            }
        }
    }

    #[cold]
    fn contradiction(&self) -> Error {
        self.file.damaged("an entry names no member of any group")
    }
}

impl fmt::Debug for Groups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Groups").field(self.info()).finish()
    }
}

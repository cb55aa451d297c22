//! Which layouts reach each other.

use std::{fmt, ops::RangeBounds, sync::Arc};

use super::{
    Index,
    automaton::{Automaton, word},
    group_list::{GroupList, RECORD_BYTES, Record},
    recipe::Terms,
    seats::{self, Seats},
    stored::{self, Encoding},
    strays::Strays,
};
use crate::{
    Error, Result,
    klotski::{Case, CommonCode, Form, Group, ShortCode},
    store::{Container, Info},
    text,
};

/// The section after the automaton.
pub(crate) const LIST: usize = 1;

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
    pub(super) list: Arc<GroupList>,
    members: Arc<Members>,
}

enum Members {
    Strays(Strays),
    Seats(Seats),
}

impl Groups {
    pub(crate) fn open(file: Container, recipe: &Terms) -> Result<Self> {
        let (encoding, automaton) = stored::open(&file, recipe)?;
        let section = file.section(LIST)?;
        let unsound = || file.damaged("its list of groups does not add up");
        let (list, members) = if encoding == Encoding::Cases {
            let list = GroupList::read(&section, seats::RECORD_BYTES, |_| false).ok_or_else(unsound)?;
            let seats = Seats::open(&file, &list)?;
            (list, Members::Seats(seats))
        } else {
            let list = GroupList::read(&section, RECORD_BYTES, |record| word(record, 2) != 0).ok_or_else(unsound)?;
            let strays = Strays::open(&file, &list)?.ok_or_else(unsound)?;
            (list, Members::Strays(strays))
        };
        Ok(Self { file, automaton, list: Arc::new(list), members: Arc::new(members) })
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
        match &*self.members {
            Members::Strays(strays) => self.case(strays.find(&self.list, layout)?),
            Members::Seats(seats) => self.case(seats.find([self.automaton.rank(layout)].into_iter())?.pop()),
        }
    }

    /// [`lookup`](Self::lookup) by rank.
    #[inline]
    pub fn lookup_rank(&self, rank: ShortCode) -> Result<Case> {
        self.lookup(self.index().unrank(rank))
    }

    /// [`lookup`](Self::lookup) for many layouts.
    pub fn lookup_many(&self, layouts: &[CommonCode]) -> Result<Vec<Case>> {
        let Members::Seats(seats) = &*self.members else {
            return layouts.iter().map(|&layout| self.lookup(layout)).collect();
        };
        let found = seats.find(layouts.iter().map(|&layout| self.automaton.rank(layout)))?;
        found.into_iter().map(|found| self.case(Some(found))).collect()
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
        Ok(self.list.0.iter().map(|record| (record.group, record.size)).collect())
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
        let record = self.find(group)?;
        let numbers = stored::clamp(numbers);
        let numbers = numbers.start.min(record.size)..numbers.end.min(record.size);
        let members = match &*self.members {
            Members::Strays(strays) => strays.members(record, numbers)?,
            Members::Seats(seats) => seats
                .members(record, numbers)?
                .map(|ranks| ranks.into_iter().map(|rank| self.index().unrank(rank)).collect()),
        };
        members.ok_or_else(|| self.contradiction())
    }

    /// [`Index::parse`], which here also reads a case such as `169-0u-7472`.
    pub fn parse(&self, text: &str, form: Option<Form>) -> Result<CommonCode> {
        match form.is_none().then(|| text.parse()) {
            Some(Ok(case)) => self.layout(case),
            _ => self.index().parse(text, form),
        }
    }

    /// From the number of a record, and one within its group.
    #[inline]
    fn case(&self, found: Option<(usize, u32)>) -> Result<Case> {
        match found.map(|(record, number)| (&self.list.0[record], number)) {
            Some((record, number)) if number < record.size => Ok(Case { group: record.group, number }),
            _ => Err(self.contradiction()),
        }
    }

    fn find(&self, group: Group) -> Result<&Record> {
        self.list.find(group).map(|number| &self.list.0[number]).map_err(|next| {
            let near = self.list.0[next.saturating_sub(1)].group;
            text::invalid(format!("there is no group {group}; the nearest name is {near}"))
        })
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

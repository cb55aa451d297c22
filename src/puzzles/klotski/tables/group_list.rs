//! The names and sizes of the groups, and what follows from those.

use super::automaton::word;
use crate::klotski::{Group, LAYOUTS};

/// The file's sections have fixed lengths; the builder checks that it finds this many groups.
pub(crate) const GROUPS: usize = 25_422;
/// In a file, a record starts with the group's [id](Group::id) and its size.
pub(super) const RECORD_BYTES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) group: Group,
    pub(crate) size: u32,
    /// Whether it is the one group of its mix whose members are not listed.
    pub(crate) is_main: bool,
    /// The members of the groups before it that are listed.
    pub(crate) listed_before: u32,
}

/// In the order of their names.
pub(crate) struct GroupList(pub(crate) Vec<Record>);

impl GroupList {
    /// From each group's name, size, and whether it is a main one. They are in order.
    pub(crate) fn new(groups: impl IntoIterator<Item = (Group, u32, bool)>) -> Self {
        let mut listed = 0;
        let record = |(group, size, is_main)| {
            let listed_before = listed;
            listed += if is_main { 0 } else { size };
            Record { group, size, is_main, listed_before }
        };
        Self(groups.into_iter().map(record).collect())
    }

    /// From records of this length, if they are in order and add up. `is_main` is given each.
    pub(super) fn read(section: &[u8], record_bytes: usize, is_main: impl Fn(&[u8]) -> bool) -> Option<Self> {
        let read = |record: &[u8]| Some((Group::from_id(word(record, 0))?, word(record, 1), is_main(record)));
        let groups: Vec<_> = section.chunks(record_bytes).map(read).collect::<Option<_>>()?;
        let layouts: u64 = groups.iter().map(|&(_, size, _)| u64::from(size)).sum();
        let is_sound = layouts == u64::from(LAYOUTS)
            && groups.iter().all(|&(_, size, _)| size > 0)
            && groups.is_sorted_by(|one, next| one.0 < next.0);
        is_sound.then(|| Self::new(groups))
    }

    #[cfg(feature = "build")]
    pub(crate) fn section(&self) -> Vec<u8> {
        let fields = |record: &Record| [record.group.id(), record.size, record.is_main.into()];
        self.0.iter().flat_map(fields).flat_map(u32::to_le_bytes).collect()
    }

    /// The number of the group's record, or of the one that would follow it.
    pub(crate) fn find(&self, group: Group) -> Result<usize, usize> {
        self.0.binary_search_by_key(&group, |record| record.group)
    }
}

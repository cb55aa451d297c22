//! How a file of groups is laid out.
//!
//! A layout's entry is its *seat*. Each group has a run of seats, one for each member in order,
//! that starts on a fresh page of 4,096. So a small list of pages turns four bytes into both the
//! group and the number within it.

use crate::{
    klotski::{Group, LAYOUTS},
    sort,
};

/// The file's sections have fixed lengths; the builder checks that it finds this many groups.
pub(super) const GROUPS: usize = 25_422;
pub(super) const GROUP_BYTES: usize = 16;
pub(super) const PAGE_SEATS: u32 = 4096;
/// Enough however the groups fill their last pages.
pub(super) const PAGES: usize = GROUPS + (LAYOUTS / PAGE_SEATS) as usize;

/// One group in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub group: Group,
    pub size: u32,
    pub first_seat: u32,
    pub first_member: u32,
}

/// The two small sections of the file, from the groups' names and sizes.
pub(crate) struct GroupList {
    /// In the order of their names.
    pub records: Vec<Record>,
}

impl GroupList {
    pub fn new(mut groups: Vec<(Group, u32)>) -> Self {
        sort::ascending(&mut groups);
        let records = groups.into_iter().scan((0, 0), |(seat, member), (group, size)| {
            let record = Record { group, size, first_seat: *seat, first_member: *member };
            (*seat, *member) = (*seat + size.next_multiple_of(PAGE_SEATS), *member + size);
            Some(record)
        });
        Self { records: records.collect() }
    }

    pub fn sections(&self) -> [Vec<u8>; 2] {
        let (mut list, mut pages) = (Vec::new(), Vec::new());
        for (record, number) in self.records.iter().zip(0u16..) {
            let Group { mix_type, pattern, letter } = record.group;
            let name = u32::from(mix_type) << 24 | u32::from(pattern) << 8 | u32::from(letter);
            list.extend([name, record.size, record.first_seat, record.first_member].map(u32::to_le_bytes).concat());
            pages.extend(number.to_le_bytes().repeat(record.size.div_ceil(PAGE_SEATS) as usize));
        }
        pages.resize(2 * PAGES, 0xFF);
        [list, pages]
    }
}

//! The members of the groups in the encoding `cases`, which version 0.1 wrote.
//!
//! A layout's entry is its *seat*. Each group has a run of seats, one for each member in order, that starts on a fresh page.

use std::ops::Range;

use super::{
    automaton::word,
    group_list::{GROUPS, GroupList, Record},
};
use crate::{
    Result,
    klotski::{LAYOUTS, ShortCode},
    store::{Container, Reader},
};

pub(super) const RECORD_BYTES: usize = 16;
const PAGE_SEATS: u32 = 4096;
/// Enough however the groups fill their last pages.
pub(super) const PAGES: usize = GROUPS + (LAYOUTS / PAGE_SEATS) as usize;

pub(super) struct Seats {
    /// For each group.
    first_seats: Vec<u32>,
    seats: Reader,
    members: Reader,
}

impl Seats {
    pub(super) fn open(file: &Container, list: &GroupList) -> Result<Self> {
        let mut seats = 0;
        let first_seat = |record: &Record| {
            let first = seats;
            seats += record.size.next_multiple_of(PAGE_SEATS);
            first
        };
        Ok(Self {
            first_seats: list.0.iter().map(first_seat).collect(),
            seats: file.reader(3)?,
            members: file.reader(4)?,
        })
    }

    /// For each rank, the number of its record, and its number in that group.
    pub(super) fn find(&self, ranks: impl Iterator<Item = ShortCode>) -> Result<Vec<(usize, u32)>> {
        let offsets: Vec<u64> = ranks.map(|rank| 4 * u64::from(rank.0)).collect();
        let mut seats = vec![0; 4 * offsets.len()];
        self.seats.gather(&offsets, 4, &mut seats)?;
        let case = |seat: u32| {
            let number = self.first_seats.partition_point(|&first| first <= seat) - 1;
            (number, seat - self.first_seats[number])
        };
        Ok((0..offsets.len()).map(|place| case(word(&seats, place))).collect())
    }

    /// The group's members that have these numbers. `None` if the file contradicts itself.
    pub(super) fn members(&self, record: &Record, numbers: Range<u32>) -> Result<Option<Vec<ShortCode>>> {
        let mut ranks = vec![0; 4 * numbers.len()];
        self.members.read(4 * u64::from(record.listed_before + numbers.start), &mut ranks)?;
        Ok((0..numbers.len()).map(|place| ShortCode::new(word(&ranks, place))).collect())
    }
}

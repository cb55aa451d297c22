//! Unrank in four reads.
//!
//! A code is a prefix (the head and seven symbols) and a suffix (nine symbols). The suffixes that
//! can follow a prefix depend only on its automaton state, so 78,180 prefixes share lists of
//! 187,410 suffixes in all. To find a rank's prefix, ranks are cut into runs of 128. A run names
//! its first prefix and a profile, which says for each rank how many prefixes later its own is.
//! Runs share 3,839 profiles, and nothing needs a search or a population count.

use std::collections::HashMap;

use super::automaton::{DEAD, States, section_of, word};
use crate::{
    klotski::{CommonCode, LAYOUTS},
    store::Section,
};

const PREFIX_SYMBOLS: u32 = 7;
const SUFFIX_BITS: u32 = 32 - 2 * PREFIX_SYMBOLS;
const RUN: usize = 128;
const PROFILE_BITS: u32 = 15;

/// The lengths of the runs, profiles, prefixes and suffixes.
pub(super) const DIRECTORY_BYTES: [u64; 4] =
    [4 * LAYOUTS.div_ceil(RUN as u32) as u64, 3_840 * RUN as u64, 8 * 78_180, 4 * 187_410];

/// Calls `visit` with every way to read `symbols` more symbols, ascending, and the state after it.
fn walk(states: &States, state: usize, read: u32, symbols: u32, visit: &mut impl FnMut(u32, usize)) {
    if state == DEAD {
        return;
    }
    if symbols == 0 {
        return visit(read, state);
    }
    for (symbol, &next) in (0..).zip(&states.next[state]) {
        walk(states, next, read << 2 | symbol, symbols - 1, visit);
    }
}

pub(super) fn directory_bytes(states: &States) -> [Vec<u8>; 4] {
    let [mut runs, mut profiles, mut prefixes, mut suffixes] = DIRECTORY_BYTES.map(|n| Vec::with_capacity(n as usize));
    let mut list_of = vec![None; states.next.len()];
    // A bit for each rank at which a prefix starts.
    let mut starts = vec![0u128; (LAYOUTS as usize).div_ceil(RUN)];
    let mut rank = 0;
    for (head, &start) in (0..).zip(&states.heads) {
        walk(states, start, head, PREFIX_SYMBOLS, &mut |prefix, state| {
            let list = *list_of[state].get_or_insert_with(|| {
                let list = suffixes.len() as u32 / 4;
                walk(states, state, 0, SUFFIX_BITS / 2, &mut |suffix, _| suffixes.extend(suffix.to_le_bytes()));
                list
            });
            prefixes.extend(prefix.to_le_bytes());
            prefixes.extend(list.wrapping_sub(rank).to_le_bytes());
            starts[rank as usize / RUN] |= 1 << (rank as usize % RUN);
            rank += states.endings[state];
        });
    }

    profiles.extend([0u8; RUN]);
    let mut profile_of = HashMap::new();
    let mut started = 0;
    for run in starts {
        let later = run & !1;
        let profile = match later {
            0 => 0,
            _ => *profile_of.entry(later).or_insert_with(|| {
                profiles.extend((0..RUN).map(|place| (later << (RUN - 1 - place)).count_ones() as u8));
                (profiles.len() / RUN - 1) as u32
            }),
        };
        runs.extend(((started + (run & 1) as u32 - 1) << PROFILE_BITS | profile).to_le_bytes());
        started += run.count_ones();
    }
    [runs, profiles, prefixes, suffixes]
}

/// The four stored tables, mapped or in memory.
#[derive(Clone)]
pub(super) struct Directory(pub [Section; 4]);

impl Directory {
    pub fn in_memory(states: &States) -> Self {
        Self(directory_bytes(states).map(|bytes| section_of(&bytes)))
    }

    #[inline(always)]
    pub fn unrank(&self, rank: u32) -> CommonCode {
        let [runs, profiles, prefixes, suffixes] = &self.0;
        let run = word(runs, rank as usize / RUN) as usize;
        let later = profiles.get((run & ((1 << PROFILE_BITS) - 1)) * RUN + rank as usize % RUN).copied().unwrap_or(0);
        let prefix = prefixes.as_chunks().0.get((run >> PROFILE_BITS) + usize::from(later));
        let prefix = prefix.map_or(0, |&entry| u64::from_le_bytes(entry));
        let suffix = word(suffixes, rank.wrapping_add((prefix >> 32) as u32) as usize);
        CommonCode((prefix << SUFFIX_BITS | u64::from(suffix)) & ((1 << 36) - 1))
    }
}

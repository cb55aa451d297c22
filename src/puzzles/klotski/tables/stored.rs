//! What the three kinds of Klotski table file share. `docs/format-klotski.md` has every field.

use std::ops::{Bound, Range, RangeBounds};

use super::{
    automaton::{AUTOMATON_BYTES, Automaton, automaton_bytes},
    directory::DIRECTORY_BYTES,
    group_list::{GROUPS, RECORD_BYTES},
    recipe::{TableKind, Terms},
    seats,
    strays::STRAYS,
};
use crate::{
    Result,
    klotski::LAYOUTS,
    store::{Container, Info},
};

const SCHEME: &str = "klotski-rank";
const SCHEME_VERSION: u32 = 1;

/// What the sections after the automaton hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Directory,
    Bytes,
    Words,
    /// Of groups. It is read, and no longer written.
    Cases,
    Strays,
}

impl Encoding {
    const ALL: [Self; 5] = [Self::Directory, Self::Bytes, Self::Words, Self::Cases, Self::Strays];

    fn name(self) -> &'static str {
        ["directory", "u8", "u16", "cases", "strays"][self as usize]
    }

    fn kind(self) -> TableKind {
        match self {
            Self::Directory => TableKind::Index,
            Self::Bytes | Self::Words => TableKind::Distances,
            Self::Cases | Self::Strays => TableKind::Groups,
        }
    }

    pub(crate) fn section_lengths(self) -> Vec<u64> {
        let layouts = u64::from(LAYOUTS);
        let rest: &[u64] = match self {
            Self::Directory => &DIRECTORY_BYTES,
            Self::Bytes => &[layouts],
            Self::Words => &[2 * layouts],
            Self::Cases => &[(GROUPS * seats::RECORD_BYTES) as u64, 2 * seats::PAGES as u64, 4 * layouts, 4 * layouts],
            Self::Strays => &[(GROUPS * RECORD_BYTES) as u64, 4 * STRAYS as u64, 4 * STRAYS as u64],
        };
        [&[AUTOMATON_BYTES], rest].concat()
    }

    #[cfg(feature = "build")]
    pub(crate) fn description(self, name: &str, recipe: &Terms) -> crate::store::Description {
        crate::store::Description {
            name: name.into(),
            recipe: recipe.to_string(),
            scheme: SCHEME.into(),
            scheme_version: SCHEME_VERSION,
            encoding: self.name().into(),
            parameters: Vec::new(),
        }
    }
}

/// `None` for a file of any other scheme.
pub(super) fn encoding_of(info: &Info) -> Option<Encoding> {
    let is_own = info.scheme() == (SCHEME, SCHEME_VERSION);
    Encoding::ALL.into_iter().find(|encoding| is_own && encoding.name() == info.encoding())
}

/// Checks that the file of this recipe has sections of the right lengths, and a sound automaton.
pub(super) fn open(file: &Container, recipe: &Terms) -> Result<(Encoding, Automaton)> {
    if file.info().scheme() != (SCHEME, SCHEME_VERSION) {
        return Err(file.unknown_scheme());
    }
    let encoding = encoding_of(file.info()).ok_or_else(|| file.unknown_encoding())?;
    let lengths = (0..file.section_count()).map(|section| file.section_len(section));
    if recipe.kind() != encoding.kind() || !lengths.eq(encoding.section_lengths()) {
        return Err(file.damaged("its sections do not fit its recipe"));
    }
    Ok((encoding, Automaton(file.section(0)?)))
}

/// Checks every checksum, and that the automaton is the right one.
pub(super) fn verify_automaton(file: &Container, automaton: &Automaton) -> Result<()> {
    file.verify()?;
    if *automaton.0 == automaton_bytes() { Ok(()) } else { Err(file.damaged("its rank automaton is wrong")) }
}

/// The part of `ranks` that exists.
pub(super) fn clamp(ranks: impl RangeBounds<u32>) -> Range<u32> {
    let start = match ranks.start_bound() {
        Bound::Included(&rank) => rank,
        Bound::Excluded(&rank) => rank.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match ranks.end_bound() {
        Bound::Included(&rank) => rank.saturating_add(1),
        Bound::Excluded(&rank) => rank,
        Bound::Unbounded => LAYOUTS,
    };
    start.min(end).min(LAYOUTS)..end.min(LAYOUTS)
}

/// Every rank, in runs that are each worth a task.
pub(crate) fn rank_runs() -> impl Iterator<Item = Range<u32>> {
    const RUN: u32 = 1 << 17;
    (0..LAYOUTS).step_by(RUN as usize).map(|start| start..LAYOUTS.min(start + RUN))
}

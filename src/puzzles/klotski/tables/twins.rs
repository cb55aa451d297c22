//! Where the goal is its own mirror image, so is the table, and a packed file leaves out a third of it.

use super::{
    Index,
    automaton::AUTOMATON_BYTES,
    stored::{Encoding, encoding_of},
};
use crate::{
    klotski::ShortCode,
    store::{HEADER_BYTES, Info, Twins},
};

/// Where the entries start in a plain file.
const ENTRIES_START: usize = HEADER_BYTES + AUTOMATON_BYTES as usize;

/// Those of a file, if it holds Klotski's distances.
pub(crate) fn twins(info: &Info) -> Option<Twins> {
    match encoding_of(info)? {
        Encoding::Bytes => Some(twin::<1>),
        Encoding::Words => Some(twin::<2>),
        _ => None,
    }
}

/// A layout whose 2x2 is against the right wall has its mirror image for a twin.
fn twin<const ENTRY_BYTES: usize>(offset: usize) -> Option<usize> {
    const RIGHT_COLUMN: u8 = 2;
    let offset = offset.checked_sub(ENTRIES_START)?;
    let index = Index::shared();
    let layout = index.unrank(ShortCode::new((offset / ENTRY_BYTES).try_into().ok()?)?);
    let mirror_rank = || index.rank(layout.mirror_horizontal()).0 as usize;
    (layout.head() % 4 == RIGHT_COLUMN).then(|| ENTRIES_START + ENTRY_BYTES * mirror_rank() + offset % ENTRY_BYTES)
}

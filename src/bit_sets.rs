//! Sets of small numbers, each number a bit of one word.

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The sets that have `size` members, in ascending order. The caller stops before they outgrow the word.
pub(crate) fn of_size(size: u32) -> impl Iterator<Item = u64> {
    // The lowest run of members gives one to the next free bit, and the rest of it goes back to the start.
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried).checked_shr(2 + set.trailing_zeros())?)
    };
    std::iter::successors(Some((1 << size) - 1), next)
}

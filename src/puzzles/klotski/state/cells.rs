//! Sets of cells as bit masks. Cells are numbered 0 to 19, row by row.

pub(crate) const ALL_CELLS: u32 = 0xF_FFFF;
/// The cells that the 2x2 covers from cell 0.
pub(crate) const BIG: u32 = 0x33;
/// Shifted cells are masked with these, so that none wraps round to another row.
pub(super) const LEFT_THREE_COLUMNS: u32 = 0x7_7777;
pub(super) const RIGHT_THREE_COLUMNS: u32 = 0xE_EEEE;
pub(super) const LEFT_TWO_COLUMNS: u32 = 0x3_3333;
/// The cells that each symbol of a CommonCode covers from cell 0.
pub(crate) const SYMBOL_CELLS: [u32; 4] = [0x01, 0x03, 0x11, 0x01];

/// Whether the 2x2 fits with its top-left corner in `cell`.
pub(crate) const fn is_head(cell: u32) -> bool {
    cell < 15 && cell % 4 != 3
}

/// The numbers of the bits that are set, ascending.
#[inline(always)]
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        bit
    })
}

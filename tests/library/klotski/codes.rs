//! The value types and the index.

use proptest::prelude::*;
use puzzlebase::klotski::{Board, CommonCode, LAYOUTS, Mix, RawCode, ShortCode};

use super::{INDEX, any_layout, code, naive, published, sha256};
use crate::common::seeded;

#[test]
fn the_index_lists_the_published_codes() {
    assert_eq!(sha256(INDEX.layouts(..).map(|layout| layout.get().to_le_bytes())), published::CODES_HASH);
}

#[test]
fn rank_undoes_unrank_on_every_layout() {
    let mut by_head = [0; 15];
    for (layout, rank) in INDEX.layouts(..).zip(0..) {
        assert_eq!(INDEX.checked_rank(layout.get()).map(ShortCode::get), Some(rank));
        by_head[usize::from(layout.head())] += 1;
    }
    assert_eq!(by_head, published::LAYOUTS_BY_HEAD);
}

#[test]
fn ranges_are_cut_to_the_layouts_that_exist() {
    assert_eq!(INDEX.layouts(4_091_296..=4_091_296).collect::<Vec<_>>(), [CommonCode::CLASSIC]);
    assert_eq!(INDEX.layouts(LAYOUTS - 2..u32::MAX).len(), 2);
    assert_eq!(INDEX.layouts(u32::MAX..=u32::MAX).len(), 0);
    assert_eq!(INDEX.layouts(..).next_back(), INDEX.layouts(LAYOUTS - 1..).next());
}

#[cfg(feature = "parallel")]
#[test]
fn parallel_iteration_keeps_the_order() {
    use rayon::prelude::*;
    let ranks = 2_900_000..3_000_000;
    assert!(INDEX.layouts(ranks.clone()).eq(INDEX.par_layouts(ranks).collect::<Vec<_>>()));
}

#[test]
fn the_codes_of_two_published_layouts_match() {
    for (common, rank, short, raw) in
        [("1A9BF0C00", 4_091_296, "4WVE1", "603EDF5CAFFF5E2"), ("4FEA13400", 10_399_732, "AXCZN", "E58FC85FFEBC4DB")]
    {
        let layout = code(common);
        assert_eq!((INDEX.rank(layout).get(), INDEX.rank(layout).to_string()), (rank, short.into()));
        assert_eq!(RawCode::from(layout).to_string(), raw);
    }
}

#[test]
fn a_common_code_is_a_plain_number() {
    const { assert!(CommonCode::is_valid(0x1_A9BF_0C00) && !CommonCode::is_valid(0x3_A9BF_0C00)) };
    assert_eq!(size_of::<CommonCode>(), 8);
    assert!(CommonCode::CLASSIC < 0x1_A9BF_0C01 && CommonCode::CLASSIC > code("1"));
    assert_eq!(format!("{:#} {:#} {}", code("0"), code("0C"), code("0C")), "0 0C 0C0000000");
}

#[test]
fn each_flaw_of_a_code_is_named() {
    for (number, cause) in [
        (1 << 36, "36 bits"),
        (0x3_0000_0000, "2x2"),
        (0x1_4000_0000, "flat block at row 1, column 1"),
        (0x1_A9BF_0C01, "more blocks"),
        (0x1_A9BF_CC00, "empty"),
    ] {
        let message = CommonCode::try_from(number).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(ShortCode::try_from(LAYOUTS).is_err() && ShortCode::try_from(LAYOUTS - 1).is_ok());
}

#[test]
fn there_are_203_mixes() {
    assert_eq!(Mix::all().count(), 203);
    assert_eq!(Mix::all().nth(169), Some(CommonCode::CLASSIC.board().mix()));
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn validity_agrees_with_a_plain_decoder(layout in any_layout(), bit in 0..38u32) {
        let number = layout.get() ^ 1u64 << bit;
        let valid = naive::decode(number).is_some();
        prop_assert_eq!((CommonCode::is_valid(number), INDEX.checked_rank(number).is_some()), (valid, valid));
    }

    #[test]
    fn boards_and_mirrors_agree_with_plain_grids(layout in any_layout()) {
        let grid = naive::decode(layout.get()).unwrap();
        prop_assert_eq!(layout.board().grid(), naive::text(grid));
        prop_assert_eq!(layout.mirror_horizontal(), naive::encode(naive::mirror(grid, true)));
        prop_assert_eq!(layout.mirror_vertical(), naive::encode(naive::mirror(grid, false)));
        prop_assert_eq!(layout.is_horizontally_symmetric(), naive::mirror(grid, true) == grid);
        prop_assert_eq!(layout.is_vertically_symmetric(), naive::mirror(grid, false) == grid);
        prop_assert_eq!(Board::from_blocks(layout.board().blocks()).unwrap().code(), layout);
    }

    #[test]
    fn a_raw_code_is_accepted_only_as_it_is_written(layout in any_layout(), bit in 0..64u32) {
        let raw = RawCode::from(layout);
        prop_assert_eq!(CommonCode::from(RawCode::try_from(raw.get()).unwrap()), layout);
        prop_assert_eq!(raw.mirror_vertical(), RawCode::from(layout.mirror_vertical()));
        if let Ok(other) = RawCode::try_from(raw.get() ^ 1u64 << bit) {
            prop_assert!(naive::decode(CommonCode::from(other).get()).is_some());
            prop_assert_eq!(RawCode::from(CommonCode::from(other)).get(), raw.get() ^ 1u64 << bit);
        }
    }
}

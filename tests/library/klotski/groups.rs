//! The table of groups.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use puzzlebase::klotski::{CommonCode, Filter, LAYOUTS, Metric, ShortCode};

use super::{INDEX, any_layout, code, naive, published, sha256, tables::GROUPS};
use crate::common::seeded;

#[test]
fn the_counts_and_case_numbers_are_the_published_ones() {
    let groups = GROUPS.groups().unwrap();
    let types: HashSet<_> = groups.iter().map(|(group, _)| group.mix_type()).collect();
    let patterns: HashSet<_> = groups.iter().map(|(group, _)| (group.mix_type(), group.pattern())).collect();
    assert_eq!((types.len(), patterns.len(), groups.len()), (203, 6577, 25_422));
    assert_eq!(groups.iter().map(|&(_, size)| size).max(), Some(964_656));
    let number = |rank| GROUPS.lookup_rank(ShortCode::new(rank).unwrap()).unwrap().number().to_le_bytes();
    assert_eq!(sha256((0..LAYOUTS).map(number)), published::CASE_NUMBERS_HASH);
}

#[test]
fn published_cases_match() {
    for (layout, case, size) in published::CASES {
        let found = GROUPS.lookup(code(layout)).unwrap();
        assert_eq!((found.to_string().as_str(), GROUPS.size(found.group()).unwrap()), (case, size));
        assert_eq!(GROUPS.parse(case, None).unwrap(), code(layout));
    }
}

#[test]
fn a_group_is_what_a_plain_search_reaches() {
    let classic = CommonCode::CLASSIC;
    let reach = naive::distances(&[naive::decode(classic.get()).unwrap()], Metric::Cells, |_| false);
    let group = GROUPS.lookup(classic).unwrap().group();
    let members = GROUPS.members(group, ..).unwrap();
    assert!(
        members.iter().map(|layout| layout.get()).eq(reach.into_keys().map(naive::encode).collect::<BTreeSet<_>>())
    );
    assert!(
        GROUPS.connected(classic, members[0]).unwrap()
            && !GROUPS.connected(classic, classic.mirror_vertical()).unwrap()
    );
    let chosen = Filter::new().group(&GROUPS, group).unwrap().select(&INDEX, ..);
    assert!(chosen.into_iter().map(|(_, layout)| layout).eq(members));
}

#[test]
fn names_that_do_not_exist_are_refused() {
    for (case, said) in [("169-0u-25955", "169-0u-25954"), ("169-0x-0", "no group 169-0x"), ("250-0x-0", "no group")] {
        let message = GROUPS.parse(case, None).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn the_table_is_proved() {
    GROUPS.verify_deep().unwrap();
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_case_leads_back_to_its_layout(layouts in prop::collection::vec(any_layout(), 0..200)) {
        for (&layout, case) in layouts.iter().zip(GROUPS.lookup_many(&layouts).unwrap()) {
            prop_assert_eq!(GROUPS.lookup(layout).unwrap(), case);
            prop_assert_eq!(GROUPS.layout(case.to_string().parse().unwrap()).unwrap(), layout);
        }
    }
}

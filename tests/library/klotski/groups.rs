//! The table of groups.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use puzzlebase::{
    catalog::TableFile,
    klotski::{CommonCode, Filter, Groups, LAYOUTS, Metric, ShortCode},
};
use sha2::{Digest, Sha256};

use super::{INDEX, any_layout, code, naive, published, sha256, tables::GROUPS};
use crate::common::{format, read, seeded, tables::shared_file};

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

/// The file of version 0.1 is too large to keep, so it is written again from `docs/format-klotski.md`.
#[test]
fn the_released_file_has_the_same_cases_and_members() {
    let bytes = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let mut list = Vec::new();
    let mut pages = Vec::new();
    let mut seats = vec![0; LAYOUTS as usize];
    let mut members = Vec::new();
    for ((group, size), number) in GROUPS.groups().unwrap().into_iter().zip(0u16..) {
        let first_seat = pages.len() as u32 / 2 * 4096;
        list.extend([group.id(), size, first_seat, members.len() as u32]);
        pages.extend(number.to_le_bytes().repeat(size.div_ceil(4096) as usize));
        for (layout, seat) in GROUPS.members(group, ..).unwrap().into_iter().zip(first_seat..) {
            members.push(INDEX.rank(layout).get());
            seats[INDEX.rank(layout).get() as usize] = seat;
        }
    }
    pages.resize(2 * 32_583, 0xff);
    let (mut content, _) = read(shared_file("klotski-groups").as_bytes());
    content.encoding = "cases".into();
    content.sections.splice(1.., [bytes(&list), pages, bytes(&seats), bytes(&members)]);
    let file = format::write(&content);
    assert_eq!(
        format!("{:x}", Sha256::digest(&file)),
        "554e1c852b12b019cbc524ffaea3efa49a86f0af2cbb2da1f9bc26a6ab8d8bbb"
    );

    let released = Groups::try_from(TableFile::from_bytes(&file).unwrap()).unwrap();
    assert_eq!(released.groups().unwrap(), GROUPS.groups().unwrap());
    let layouts: Vec<CommonCode> = INDEX.layouts(..).step_by(97).collect();
    let cases = released.lookup_many(&layouts).unwrap();
    assert!(cases == GROUPS.lookup_many(&layouts).unwrap());
    for (&layout, &case) in layouts.iter().zip(&cases).step_by(7) {
        assert_eq!((released.lookup(layout).unwrap(), released.layout(case).unwrap()), (case, layout));
    }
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

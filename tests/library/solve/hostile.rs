//! Tables whose checksums are valid and whose distances are not.

use super::{assert_solves, scrambled, table};
use crate::common::{format, read, tables::shared_file};
use puzzlebase::{
    ErrorKind, Remedy, Result,
    catalog::TableFile,
    cube::{Metric, Table, Turn},
    solve::{Optimal, Options, TwoPhase},
};
use xxhash_rust::xxh3::xxh3_64;

/// The table with each byte of its entries changed by `change`, which also gets a random number.
fn falsified(name: &str, change: impl Fn(u8, u64) -> u8) -> Result<Table> {
    let (mut content, _) = read(shared_file(name).as_bytes());
    let entries = content.sections.iter_mut().max_by_key(|section| section.len()).unwrap();
    (0u64..).zip(entries).for_each(|(at, byte)| *byte = change(*byte, xxh3_64(&at.to_le_bytes())));
    TableFile::from_bytes(&format::write(&content))?.try_into()
}

#[test]
fn nonsense_is_refused_before_the_search() {
    let changes: [fn(u8, u64) -> u8; 4] = [|_, _| 0, |_, _| 0x11, |_, _| 0xff, |_, random| random as u8];
    for change in changes {
        let error = Optimal::new(&[falsified("cube-cross", change).unwrap()], Metric::Htm).unwrap_err();
        let rebuild = Remedy::Rebuild { tables: vec!["cube-cross".into()] };
        assert_eq!((error.kind(), error.remedy()), (ErrorKind::Damaged, Some(&rebuild)));
    }
    let open = |name: &str| if name == "cube-phase2-edges" { falsified(name, |_, _| 0) } else { Ok(table(name)) };
    assert_eq!(TwoPhase::open(open).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_few_false_entries_never_give_a_false_solution() {
    let mut searched = 0;
    for seed in 0..8 {
        let change = |byte, random: u64| if random % 500 == seed { (random >> 32) as u8 } else { byte };
        let Ok(solver) = Optimal::new(&[falsified("cube-cross", change).unwrap()], Metric::Htm) else { continue };
        for cube in (0..10).map(|seed| scrambled(seed, 7, &Turn::ALL)) {
            let outcome = solver.search(&cube, &Options::new().max_depth(8)).unwrap();
            outcome.solutions.iter().for_each(|solution| assert_solves(&cube, solution));
            searched += outcome.solutions.len();
        }
    }
    assert!(searched > 0);
}

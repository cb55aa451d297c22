//! Folded tables, against the exact table of the same pattern.

use puzzlebase::{
    ErrorKind,
    build::{Builder, Plan},
    cube::{Cube, Distance, Location, Recipe, Turn},
};
use std::collections::HashMap;
use tempfile::TempDir;

use super::{entry, sample};
use crate::common::{dice::Dice, tables::cube_table};

const SLICE: &str = "grouped = [['FR', 'FL', 'BL', 'BR']]\noriented = ['edges']\nsymmetry = true";
/// The corners of H48, which have all 48 symmetries.
const TETRADS: &str = "grouped = [['URF', 'ULB', 'DLF', 'DRB']]\noriented = ['corners']\nsymmetry = true";
/// Its half turns cost 2, and no quarter turn makes them.
const HALVES: &str = "solved = 'corners'\nmoves = 'U D R2 F2'\nmetric = 'qtm'";
/// Its flips are wide enough for the last depth to be narrowed.
const FLIPS: &str = "placed = 'UF UR'\noriented = ['edges']\ngrouped = [['URF', 'UFL']]";

#[test]
fn each_entry_is_the_least_of_those_it_covers() {
    for (pattern, base, fold) in
        [(SLICE, 4, 1), (SLICE, 3, 6), (TETRADS, 3, 3), (HALVES, 9, 2), (FLIPS, 5, 4), (SLICE, 1, 16)]
    {
        let exact = cube_table(pattern);
        let folded = cube_table(&format!("{pattern}\nbase = {base}\nfold = {fold}"));
        assert_eq!(folded.info().histogram(), &exact.info().histogram()[..usize::from(base) + 2], "{pattern}");
        let (resident, mut least) = (folded.resident().unwrap(), HashMap::<Location, u16>::new());
        for state in exact.states(0..u64::MAX, ..) {
            let (cube, distance) = state.map(|(cube, distance)| (cube, distance.value().unwrap())).unwrap();
            assert!(
                matches!(resident.lookup(&cube), Distance::AtLeast(bound) if bound <= distance),
                "{pattern}: {cube}"
            );
            least.entry(resident.locate(&cube)).and_modify(|it| *it = distance.min(*it)).or_insert(distance);
        }
        let states: u64 = exact.info().histogram().iter().sum();
        assert!((least.len() as u64) < states / 2 + states / 64, "{pattern} is not folded");
        for (location, least) in least {
            assert_eq!(u16::from(resident.lower_bound(location)).max(base), least.clamp(base, base + 3), "{pattern}");
        }
        folded.verify_deep().unwrap();
    }
}

#[test]
fn a_folded_table_still_gives_ways_and_samples() {
    let exact = cube_table(SLICE);
    let folded = cube_table(&format!("{SLICE}\nbase = 4\nfold = 3"));
    let dice = &mut Dice(1);
    for cube in (0..40).map(|length| dice.cube(&Turn::ALL, length % 7)) {
        assert_eq!(folded.solutions(&cube, 20).unwrap(), exact.solutions(&cube, 20).unwrap());
    }
    for depth in 0..6 {
        let is_there = |cube: &Cube| exact.lookup(cube).unwrap() == Distance::Exact(depth as u16);
        assert!(sample(&folded, depth, 5, 1).unwrap().iter().all(is_there));
    }
    assert_eq!(folded.states_at(3..=3).unwrap().count() as u64, exact.info().histogram()[3]);
    assert_eq!(sample(&folded, 6, 1, 1).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn the_disk_and_any_threads_give_the_same_bytes() {
    let pattern =
        "grouped = [['FR', 'FL', 'BL', 'BR'], ['URF', 'UFL', 'ULB', 'UBR']]\noriented = ['edges']\nsymmetry = false";
    // In memory, the depth before the last is stored for the lower base, and pushed for the higher.
    for keys in ["base = 3\nfold = 3", "base = 7\nfold = 4", "base = 7\nfold = 7"] {
        let digests = [(1, false), (3, false), (2, true)].map(|(threads, on_disk)| {
            let folder = TempDir::new().unwrap();
            let (entry, builder) = (entry(&folder, &format!("{pattern}\n{keys}")), Builder::new().threads(threads));
            let file = match on_disk {
                true => Plan::start(&builder, &entry, 3).unwrap().assemble().unwrap(),
                false => builder.build(&entry).unwrap().file,
            };
            file.info().digest().to_owned()
        });
        assert!(digests.iter().all(|digest| *digest == digests[0]), "{keys}: {digests:?}");
    }
}

/// The counts are those of `benches/folded.cc`, which agree with sebastianotronto/nissy-core through depth 8.
#[test]
#[ignore = "slow: searches 4 billion states"]
fn h48_has_its_published_counts() {
    let table = cube_table("cube-h48h0");
    let counts = [1, 6, 75, 888, 11_082, 142_230, 1_828_443, 23_404_284, 299_243_019, 3_801_549_936];
    assert_eq!(table.info().histogram(), counts);
    table.verify_deep().unwrap();
    // With every flip folded away, the flips of a cube make no difference.
    let (table, dice) = (table.resident().unwrap(), &mut Dice(4));
    let superflip: Cube = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".parse().unwrap();
    let cubes: Vec<Cube> = (0..1001).map(|length| dice.cube(&Turn::ALL, length % 14)).collect();
    let mut bounds = vec![0; cubes.len()];
    table.lower_bounds(&cubes, &mut bounds);
    for (length, (cube, bound)) in cubes.iter().zip(bounds).enumerate() {
        assert!(usize::from(bound) <= length % 14);
        assert_eq!(table.lookup(&(*cube * superflip)), Distance::AtLeast(bound.into()));
    }
}

/// Slice half turns make this a recipe of any puzzle, with the general planner and index.
#[test]
fn any_puzzle_has_followers_and_all_its_symmetries() {
    let grouped = "grouped = [['URF', 'ULB', 'DLF', 'DRB'], ['FR', 'FL', 'BL', 'BR'], ['UF', 'UB', 'DF', 'DB']]";
    let keys = format!("{grouped}\noriented = 'corners edges'\nmoves = 'U R F D L B M2 E2 S2'\nbase = 2\nfold = 16");
    let folder = TempDir::new().unwrap();
    let file = Builder::new().build(&entry(&folder, &keys)).unwrap().file;
    let text = String::from_utf8_lossy(file.as_bytes());
    assert!(text.contains(r#""followers":1"#) && text.matches("mirrored").count() == 47);
    puzzlebase::orbit::Table::try_from(file.clone()).unwrap().verify_deep().unwrap();
}

#[test]
fn each_h48_preset_is_twice_the_one_before() {
    let folder = TempDir::new().unwrap();
    for (h, suffix) in (0..12).zip(["", "-qtm"].into_iter().cycle()) {
        let estimate = Builder::new().estimate(&entry(&folder, &format!("cube-h48h{h}{suffix}"))).unwrap();
        assert_eq!(estimate.states, 34_650 * 2048 * 70 * 2187);
        assert!((30_000_000..32_000_000).contains(&(estimate.bytes >> h)), "h{h}: {estimate}");
    }
}

#[test]
fn fold_needs_a_base_and_has_a_limit() {
    for (keys, wanted) in
        [("fold = 1", "line 3: `fold`: only a table of bounds"), ("base = 2\nfold = 17", "line 4: `fold`: at most 16")]
    {
        let error = format!("puzzle = 'cube'\nsolved = 'UF'\n{keys}").parse::<Recipe>().unwrap_err();
        assert!(error.to_string().starts_with(wanted), "{error}");
    }
}

//! Tables of random goals and tiles, against the plain search.

use std::collections::{HashMap, HashSet};

use puzzlebase::{
    Distance, ErrorKind, Recipe, Remedy,
    arrays::Arrays,
    build::{Builder, Count},
    catalog::{AnyTable, Catalog, Sample, TableFile},
    tiles::{Board, Table},
};

use super::plain::{Case, blank_of};
use crate::common::{
    dice::Dice,
    format, forms, read,
    tables::{entry, entry_in, in_memory},
};

/// Shapes, with numbers of tiles. They have every part of an order, the widest hops, and tables that ignore one tile or none.
const SHAPES: [([usize; 2], &[usize]); 10] = [
    ([2, 2], &[1, 2, 3]),
    ([3, 2], &[1, 3, 4, 5]),
    ([2, 3], &[2, 4, 5]),
    ([4, 2], &[5, 6, 7]),
    ([2, 4], &[4, 7]),
    ([3, 3], &[3, 5]),
    ([5, 3], &[3]),
    ([6, 6], &[1, 2]),
    ([18, 2], &[2]),
    ([3, 12], &[2]),
];
const BOARDS: usize = 40;

struct Comparison<'a> {
    case: &'a Case,
    table: Table,
    wanted: &'a HashMap<Vec<u8>, u16>,
}

impl Comparison<'_> {
    fn distance(&self, board: &[u8]) -> Distance {
        self.wanted.get(&self.case.masked(board)).map_or(Distance::Unsolvable, |&distance| Distance::Exact(distance))
    }

    fn lookups(&self, boards: &[Board]) {
        let wanted: Vec<Distance> = boards.iter().map(|board| self.distance(board.tiles())).collect();
        let mut found = vec![Distance::Exact(1); boards.len()];
        self.table.lookup_many(boards, &mut found).unwrap();
        assert_eq!(found, wanted);
        let resident = self.table.resident().unwrap();
        let mut bounds = vec![1; boards.len()];
        resident.lower_bounds(boards, &mut bounds);
        for ((board, wanted), bound) in boards.iter().zip(wanted).zip(bounds) {
            assert_eq!([self.table.lookup(board).unwrap(), resident.lookup(board)], [wanted; 2], "{board}");
            assert_eq!(u16::from(bound), wanted.value().unwrap_or(255), "{board}");
            let solutions = self.table.solutions(board, 1).unwrap();
            assert_eq!(solutions.first().map(|moves| moves.len() as u16), wanted.value(), "{board}");
        }
    }

    /// A bound follows a random walk of single moves.
    fn steps(&self, dice: &mut Dice) {
        let resident = self.table.resident().unwrap();
        let singly = Case { is_multi: false, ..self.case.clone() };
        let mut board = self.case.goal.clone();
        let mut bound = resident.bound(&self.case.board(&board)).unwrap().unwrap();
        for _ in 0..300 {
            let (_, next) = dice.pick(&singly.moves(&board));
            bound = resident.step(bound, blank_of(&next), blank_of(&board));
            board = next;
            assert_eq!(Distance::Exact(bound.distance()), self.distance(&board), "{board:?}");
        }
    }

    /// Lists and samples have solvable boards, one for each state.
    fn states(&self, depth: usize) {
        let wanted = self.table.info().histogram()[depth] as usize;
        let depths = depth as u32..=depth as u32;
        let listed = self.table.states_at(depths.clone()).unwrap().map(|found| found.unwrap().0);
        let request = Sample::new(wanted.min(BOARDS)).depths(depths).distinct(true).seed(3);
        let drawn = self.table.sample(&request).unwrap().map(|drawn| drawn.unwrap().state);
        for (boards, count) in [(Vec::from_iter(listed), wanted), (Vec::from_iter(drawn), wanted.min(BOARDS))] {
            let state = |board: &Board| self.case.same_state(&self.case.masked(board.tiles())).into_iter().min();
            assert_eq!([boards.len(), HashSet::<_>::from_iter(boards.iter().map(state)).len()], [count; 2]);
            for board in boards {
                assert_eq!(self.distance(board.tiles()), Distance::Exact(depth as u16), "{board}");
                assert!(board.reaches(&self.case.board(&self.case.goal)), "{board}");
            }
        }
    }
}

fn compare(case: &Case, dice: &mut Dice) {
    println!("{case:?}");
    let wanted = case.distances();
    let histogram = case.histogram(&wanted);
    let file = in_memory::<AnyTable>(&case.recipe()).file().clone();
    assert_eq!(file.info().histogram(), histogram);
    let entry = entry(&case.recipe());
    assert_eq!(Builder::new().estimate(&entry).unwrap().states, u128::from(histogram.iter().sum::<u64>()));
    let growth = Builder::new().count(&entry, &Count { max_depth: None, furthest: 3 }, |_, _| ()).unwrap();
    assert_eq!((&growth.histogram, growth.furthest.len() as u64), (&histogram, histogram[histogram.len() - 1].min(3)));
    for text in growth.furthest {
        let board = Board::parse(&text, Some(case.width)).unwrap();
        assert_eq!(usize::from(wanted[&case.masked(board.tiles())]), histogram.len() - 1);
    }
    for form in forms(file.as_bytes()) {
        let table: Table = TableFile::from_bytes(&form).unwrap().try_into().unwrap();
        table.verify_deep().unwrap();
        let comparison = Comparison { case, table, wanted: &wanted };
        comparison.lookups(&Vec::from_iter((0..BOARDS).map(|_| case.board(&dice.shuffled(case.goal.clone())))));
        comparison.steps(dice);
        for depth in [0, histogram.len() / 2, histogram.len() - 1] {
            comparison.states(depth);
        }
    }
}

fn compare_all(seed: u64, is_multi: bool) {
    let mut dice = Dice(seed);
    for (shape, counts) in SHAPES {
        for &tiles in counts {
            compare(&Case::random(&mut dice, shape, tiles, is_multi), &mut dice);
        }
    }
}

#[test]
fn tables_of_single_moves_agree_with_the_plain_search() {
    compare_all(1, false);
}

#[test]
fn tables_of_moves_of_several_tiles_agree_with_the_plain_search() {
    compare_all(2, true);
}

/// Only from nine tiles on has a row several lines.
#[test]
fn tables_of_nine_tiles_agree_with_their_transposes_and_prove_themselves() {
    for metric in ["single", "multi"] {
        let [wide, tall] = ["width = 5\nheight = 2", "width = 2\nheight = 5"]
            .map(|shape| in_memory::<Table>(&format!("puzzle = 'tiles'\n{shape}\nmetric = '{metric}'")));
        assert_eq!(wide.info().histogram(), tall.info().histogram());
        assert_eq!(wide.info().histogram().iter().sum::<u64>(), 1_814_400);
        wide.verify_deep().unwrap();
    }
}

#[test]
fn threads_and_memory_do_not_change_a_table() {
    for keys in ["tiles = [1, 2, 3, 5, 6, 9]", "tiles = [1, 2, 5, 6]\nmetric = 'multi'"] {
        let recipe = format!("puzzle = '15-puzzle'\n{keys}");
        let digest = in_memory::<Table>(&recipe).info().digest().to_owned();
        let least = Builder::new().memory(1).estimate(&entry(&recipe)).unwrap().memory as u64;
        for threads in [1, 3] {
            let folder = tempfile::tempdir().unwrap();
            let entry = entry_in(&Catalog::new(folder.path()), &recipe);
            let unlimited = Builder::new().estimate(&entry).unwrap().memory as u64;
            let builder = Builder::new().threads(threads).memory(unlimited - 1);
            assert!(least < unlimited && builder.estimate(&entry).unwrap().work_bytes > 0);
            assert_eq!(builder.build(&entry).unwrap().file.info().digest(), digest);
        }
    }
}

#[test]
fn a_false_entry_or_count_fails_the_deep_check() {
    for recipe in ["puzzle = '8-puzzle'\ntiles = [1, 2, 4, 5]", "puzzle = 'tiles'\nwidth = 3\nheight = 2"] {
        let (content, _) = read(in_memory::<AnyTable>(recipe).file().as_bytes());
        let fails = |content: &format::Content| {
            let table = Table::try_from(TableFile::from_bytes(&format::write(content)).unwrap());
            table.and_then(|table| table.verify_deep()).is_err()
        };
        assert!(!fails(&content));
        let mut dice = Dice(4);
        for _ in 0..20 {
            let mut damaged = content.clone();
            damaged.sections[0][dice.below(content.sections[0].len())] ^= 1 << dice.below(8);
            assert!(fails(&damaged));
        }
        let mut miscounted = content.clone();
        miscounted.histogram[3] += 1;
        miscounted.histogram[7] -= 1;
        let mut short = content.clone();
        short.sections[0].pop();
        assert!(fails(&miscounted) && fails(&short));
    }
}

#[test]
fn a_walk_down_false_bits_ends_in_an_error() {
    let (mut content, _) = read(in_memory::<AnyTable>("puzzle = '8-puzzle'\ntiles = [1, 2, 4, 5]").file().as_bytes());
    for byte in [0, 0xff] {
        content.sections[0].fill(byte);
        let table = Table::try_from(TableFile::from_bytes(&format::write(&content)).unwrap()).unwrap();
        assert_eq!(table.lookup(&"8 6 7 2 5 4 3 0 1".parse().unwrap()).unwrap_err().kind(), ErrorKind::Damaged);
    }
}

#[test]
fn arrays_have_boards_and_their_mirror_images_share_a_class() {
    let arrays = Arrays::new(&in_memory("8-puzzle")).unwrap();
    let boards: [u8; 27] = [1, 2, 3, 4, 5, 6, 7, 0, 8, 1, 2, 3, 4, 5, 0, 7, 8, 6, 8, 6, 7, 2, 5, 4, 3, 0, 1];
    let mut distances = [0u16; 3];
    let mut classes = [0; 3];
    arrays.resolved_distances(&boards, &mut distances).unwrap();
    arrays.class_ids(&boards, &mut classes).unwrap();
    assert_eq!(distances, [1, 1, 31]);
    assert!(classes[0] == classes[1] && classes[1] != classes[2]);
    let error = arrays.resolved_distances(&[1u8, 1, 3, 4, 5, 6, 7, 0, 8], &mut [0u16]).unwrap_err();
    assert!(error.to_string().contains("tile 1 is repeated"), "{error}");
}

#[test]
fn a_recipe_has_one_text_however_it_is_written() {
    let text = |recipe: &str| recipe.parse::<Recipe>().unwrap().to_string();
    let canonical = "puzzle = \"tiles\"\nwidth = 3\nheight = 3\ngoal = \"blank-last\"\nmetric = \"single\"\n";
    for keys in
        ["", "goal = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]", "goal = '123/456/78_'", "tiles = [8, 7, 6, 5, 4, 3, 2, 1]"]
    {
        assert_eq!(text(&format!("puzzle = '8-puzzle'\n{keys}")), canonical, "{keys}");
    }
    assert_eq!(text(canonical), canonical);
}

#[test]
fn a_bad_recipe_is_told_why() {
    for (keys, cause) in [
        ("puzzle = 'tiles'\nwidth = 4", "`height` is missing"),
        ("puzzle = 'tiles'\nwidth = 7\nheight = 6", "at most 36 cells"),
        ("puzzle = 'tiles'\nwidth = 1\nheight = 6", "at least 2 rows"),
        ("puzzle = '8-puzzle'\nwidth = 3", "has its size"),
        ("puzzle = '8-puzzle'\ntiles = [0]", "from 1 to 8"),
        ("puzzle = '8-puzzle'\ntiles = [2, 2]", "tile 2 is there twice"),
        ("puzzle = '8-puzzle'\ntiles = []", "the list is empty"),
        ("puzzle = '8-puzzle'\ngoal = 'spiral'", "unknown goal `spiral`"),
        ("puzzle = '8-puzzle'\ngoal = '1 2 3 0'", "needs 9"),
        ("puzzle = '8-puzzle'\nmetric = 'qtm'", "unknown metric `qtm`"),
    ] {
        let error = keys.parse::<Recipe>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = Builder::new().check(&entry("15-puzzle")).unwrap_err();
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::TooLarge, Some(&Remedy::SolveTiles)));
}

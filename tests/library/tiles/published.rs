//! Counts of whole puzzles, from lightln2/SlidingTilesSolver (MIT).

use puzzlebase::build::{Builder, Count};

use crate::common::tables::entry;

fn histogram(recipe: &str) -> Vec<u64> {
    Builder::new().count(&entry(recipe), &Count::default(), |_, _| ()).unwrap().histogram
}

#[test]
fn the_8_puzzle_grows_as_published_in_both_metrics() {
    let single = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878, 16993, 17110,
        23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    let multi = [
        1, 4, 8, 16, 32, 64, 127, 244, 454, 856, 1576, 2854, 5117, 8588, 13466, 19739, 26558, 31485, 30985, 23494,
        11751, 3390, 589, 41, 1,
    ];
    assert_eq!(histogram("8-puzzle"), single);
    assert_eq!(histogram("puzzle = '8-puzzle'\nmetric = 'multi'"), multi);
}

#[test]
fn so_does_the_4x3_either_way_up() {
    let published = [
        1, 2, 4, 9, 20, 37, 63, 122, 232, 431, 781, 1392, 2494, 4442, 7854, 13899, 24215, 41802, 71167, 119888, 198363,
        323206, 515778, 811000, 1248011, 1885279, 2782396, 4009722, 5621354, 7647872, 10065800, 12760413, 15570786,
        18171606, 20299876, 21587248, 21841159, 20906905, 18899357, 16058335, 12772603, 9515217, 6583181, 4242753,
        2503873, 1350268, 643245, 270303, 92311, 27116, 5390, 1115, 86, 18,
    ];
    assert_eq!(histogram("puzzle = 'tiles'\nwidth = 4\nheight = 3"), published);
    assert_eq!(histogram("puzzle = 'tiles'\nwidth = 3\nheight = 4\ngoal = 'blank-first'"), published);
}

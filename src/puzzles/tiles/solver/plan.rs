//! Which tables the solver reads, and how.
//!
//! A *partition* cuts the goal's tiles into groups, each with a table. A rotation or reflection of the board takes a group to others
//! of the same shape, so those share one table, and each has its own *view* of it.

use super::node::MOST_SUMS;
use crate::tiles::{
    board::{Board, Metric},
    grid::{Cells, Grid, Set, cells_of, image_of, set_of},
    index::orders::LINE_LABELS,
    recipe::Terms,
};

/// Plans for the two usual squares with the blank in a corner, from the weakest. Each letter of a partition is a group.
///
/// The first partition of the 5x5 is that of Korf and Felner (2002). Its companions were found by annealing among all partitions into
/// four compact groups, for the least time on a sample of nodes from random boards. The others were the best of a few trials.
const TRIED: [(usize, Metric, &[&[&str]]); 3] = [
    (
        4,
        Metric::Single,
        &[&[".AAA/BBCC/BBCC/BBCC", ".AAB/AABB/AABB/CCCB", ".AAB/AAAB/CCAB/CCBB"], &[".AAA/AAAA/BBBB/BBBB"]],
    ),
    (4, Metric::Multi, &[&[".AAA/BBCC/BBCC/BBCC"]]),
    (
        5,
        Metric::Single,
        &[
            &[".ABBB/AABBB/AAACC/DDDCC/DDDCC"],
            &[
                ".ABBB/AABBB/AAACC/DDDCC/DDDCC",
                ".AAAB/AAABB/CCDBB/CCDDB/CCDDD",
                ".AAAB/AAABB/CCBBB/CCDDD/CCDDD",
                ".AABB/AAABB/ACCBB/CCDDD/CCDDD",
                ".AABB/AAABB/ACCBB/CCCDD/CDDDD",
            ],
            &[
                ".ABBB/AABBB/AAACC/DDDCC/DDDCC",
                ".AABB/AAABB/AACDD/CCCDD/CCCDD",
                ".AABB/AAABB/AACCC/DDDCC/DDDCC",
                ".AABB/AAABB/AABBB/CCCCC/DDDDD",
                ".AAAB/AAAAB/CCCBB/CCCBB/DDDDD",
                ".AAAB/AAAAB/CCDBB/CCDDD/CCDDD",
                ".AABB/AAABB/AACBB/CCCDD/CCCDD",
                ".AAAB/AAAAB/CCDDB/CCDDB/CCDDB",
            ],
            &[
                ".ABBB/AABBB/AAACC/DDDCC/DDDCC",
                ".AABB/AABBB/CCBBD/CCDDD/CCDDD",
                ".AABB/AAABC/AADCC/DDDCC/DDDCC",
                ".AAAB/AAAAB/CCDDB/CCDDB/CCDDB",
                ".AABB/AAABB/AABBB/CCCCC/DDDDD",
                ".AABB/AAABC/DAACC/DDDCC/DDDCC",
                ".AABB/AAABB/AABBB/CCCDD/CCCCD",
                ".AABB/AAABB/CAABB/CCCDB/CCCDD",
            ],
        ],
    ),
];
/// Beside those, plans by rule have groups of at most this many tiles.
const SMALL_GROUP: usize = 5;
/// A table ignores at least two tiles, or it would tell boards apart by their parity.
const LEAST_IGNORED: usize = 2;

pub(super) struct View {
    /// Its place in [`Plan::tables`].
    pub(super) table: usize,
    /// For each cell of the board, the table's.
    pub(super) images: Cells,
    /// The cells at which the goal has its tiles.
    pub(super) homes: Set,
}

pub(crate) struct Plan {
    pub(crate) tables: Vec<Terms>,
    pub(super) views: Vec<View>,
    /// Each is some views, as bits, whose distances add up to a lower bound. For single moves that is a partition. For moves of several
    /// tiles it is one view, since one move may count in all.
    pub(super) sums: Vec<u64>,
}

impl Plan {
    /// Those for this goal, from the weakest. They depend only on its shape and on the cell of its blank.
    pub(crate) fn all(goal: &Board, metric: Metric) -> Vec<Self> {
        let grid = goal.grid;
        // Partitions are made for the blank's first cell under any symmetry, and then turned to the goal's.
        let blank = grid.symmetries().map(|(images, _)| usize::from(images[goal.blank()])).min().unwrap_or_default();
        let fits = |&&(side, own, _): &&(usize, Metric, _)| {
            [grid.width, grid.height] == [side; 2] && blank == 0 && own == metric
        };
        let tried = TRIED.iter().find(fits).map_or(&[][..], |&(_, _, plans)| plans);
        let largest = if tried.is_empty() { LINE_LABELS } else { SMALL_GROUP };
        let mut plans: Vec<Vec<Vec<Set>>> =
            (1..=largest.min(grid.cells() - 1 - LEAST_IGNORED)).map(|size| bands(grid, blank, size)).collect();
        plans.dedup();
        plans.extend(tried.iter().map(|drawings| drawings.iter().map(|drawing| groups_in(drawing)).collect()));

        let turns: Vec<Cells> = grid
            .symmetries()
            .map(|(images, _)| images)
            .filter(|images| usize::from(images[blank]) == goal.blank())
            .collect();
        let plan = |partitions: &Vec<Vec<Set>>| {
            let mut plan = Self { tables: Vec::new(), views: Vec::new(), sums: Vec::new() };
            for groups in partitions {
                for turn in &turns {
                    plan.add(goal, metric, &Vec::from_iter(groups.iter().map(|&group| image_of(group, turn))));
                }
            }
            plan
        };
        plans.iter().map(plan).filter(|plan| !plan.sums.is_empty()).collect()
    }

    /// Adds a partition, if there is room for it.
    fn add(&mut self, goal: &Board, metric: Metric, groups: &[Set]) {
        let most_added = if metric == Metric::Single { 1 } else { groups.len() };
        if self.sums.len() + most_added > MOST_SUMS || self.views.len() + groups.len() > u64::BITS as usize {
            return;
        }
        let views = groups.iter().map(|&homes| 1 << self.view_of(goal, metric, homes));
        let sums: Vec<u64> = if metric == Metric::Single { vec![views.sum()] } else { views.collect() };
        for sum in sums {
            if !self.sums.contains(&sum) {
                self.sums.push(sum);
            }
        }
    }

    /// The place of the group's view, which is added if it is new.
    fn view_of(&mut self, goal: &Board, metric: Metric, homes: Set) -> usize {
        if let Some(known) = self.views.iter().position(|view| view.homes == homes) {
            return known;
        }
        let grid = goal.grid;
        // An additive table does not tell the cells of the blank's region apart.
        let blanks =
            if metric == Metric::Single { grid.region(grid.all & !homes, goal.blank()) } else { 1 << goal.blank() };
        let seen_by = |images: &Cells| (image_of(blanks, images).trailing_zeros() as usize, image_of(homes, images));
        let images =
            grid.symmetries().map(|(images, _)| images).min_by_key(seen_by).expect("the identity is a symmetry");
        let (blank, cells) = seen_by(&images);
        let goal = Board::in_order(grid, blank);
        let terms = Terms { goal, tiles: cells_of(cells).map(|cell| goal.tiles[cell]).collect(), metric };
        let table = self.tables.iter().position(|known| *known == terms).unwrap_or(self.tables.len());
        if table == self.tables.len() {
            self.tables.push(terms);
        }
        self.views.push(View { table, images, homes });
        self.views.len() - 1
    }
}

fn groups_in(drawing: &str) -> Vec<Set> {
    let cells = drawing.replace('/', "");
    let group = |letter: char| set_of(cells.match_indices(letter).map(|(cell, _)| cell));
    ('A'..).map(group).take_while(|&group| group != 0).collect()
}

/// Two partitions into compact groups of at most `size` tiles. Each winds through the board in bands, one of rows and one of columns,
/// and cuts that path into equal parts.
fn bands(grid: Grid, blank: usize, size: usize) -> Vec<Vec<Set>> {
    /// A band is this thick, or one more where the board would leave a line over.
    const THICKNESS: usize = 2;
    let partition = |(lines, line_step): (usize, usize), (places, place_step): (usize, usize)| {
        let mut path = Vec::new();
        let bands = lines / THICKNESS;
        for band in 0..bands {
            let own_lines = band * THICKNESS..if band + 1 == bands { lines } else { (band + 1) * THICKNESS };
            for step in 0..places {
                let place = if band % 2 == 0 { step } else { places - 1 - step };
                path.extend(
                    own_lines.clone().map(|line| line * line_step + place * place_step).filter(|&cell| cell != blank),
                );
            }
        }
        let groups = path.len().div_ceil(size);
        let start = |group: usize| group * path.len() / groups;
        (0..groups).map(|group| set_of(path[start(group)..start(group + 1)].iter().copied())).collect()
    };
    let rows = (grid.height, grid.width);
    let columns = (grid.width, 1);
    vec![partition(rows, columns), partition(columns, rows)]
}

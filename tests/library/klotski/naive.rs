//! Klotski on grids of characters. It shares no code with the library.

use std::collections::{BTreeSet, HashMap, VecDeque};

use puzzlebase::klotski::Metric;

/// `#` the 2x2, `<>` flat, `^` over `v` upright, `o` single, `.` empty.
pub type Grid = [[u8; 4]; 5];
/// Each cell of a block, as rows down, columns across and sign.
pub type Shape = &'static [(i32, i32, u8)];

const BIG: Shape = &[(0, 0, b'#'), (0, 1, b'#'), (1, 0, b'#'), (1, 1, b'#')];
const FLAT: Shape = &[(0, 0, b'<'), (0, 1, b'>')];
const UPRIGHT: Shape = &[(0, 0, b'^'), (1, 0, b'v')];
const SINGLE: Shape = &[(0, 0, b'o')];

fn cells() -> impl Iterator<Item = (i32, i32)> {
    (0..20).map(|cell| (cell / 4, cell % 4))
}

fn place(mut grid: Grid, shape: Shape, (row, column): (i32, i32)) -> Option<Grid> {
    for &(down, across, sign) in shape {
        let cell = grid.get_mut(usize::try_from(row + down).ok()?)?.get_mut(usize::try_from(column + across).ok()?)?;
        if std::mem::replace(cell, sign) != b'.' {
            return None;
        }
    }
    Some(grid)
}

/// The grid of a CommonCode, if it is valid.
pub fn decode(code: u64) -> Option<Grid> {
    let head = i32::try_from(code >> 32).ok()?;
    let mut grid = place([[b'.'; 4]; 5], BIG, (head / 4, head % 4))?;
    let mut symbols = (0..16).map(|symbol| code >> (30 - 2 * symbol) & 3);
    for (row, column) in cells() {
        if grid[row as usize][column as usize] == b'.' {
            grid = place(grid, [&[], FLAT, UPRIGHT, SINGLE][symbols.next()? as usize], (row, column))?;
        }
    }
    (symbols.all(|symbol| symbol == 0) && text(grid).matches('.').count() >= 2).then_some(grid)
}

pub fn encode(grid: Grid) -> u64 {
    let text = text(grid);
    let symbols = text.chars().filter_map(|sign| ".<^o".find(sign)).chain([0; 16]).take(16);
    symbols.fold(text.find('#').unwrap() as u64, |code, symbol| code << 2 | symbol as u64)
}

pub fn text(grid: Grid) -> String {
    String::from_utf8(grid.concat()).unwrap()
}

pub fn mirror(mut grid: Grid, horizontally: bool) -> Grid {
    let [one, other] = if horizontally { *b"<>" } else { *b"^v" };
    if horizontally {
        grid.iter_mut().for_each(|row| row.reverse())
    } else {
        grid.reverse()
    }
    grid.map(|row| {
        row.map(|sign| {
            if sign == one {
                other
            } else if sign == other {
                one
            } else {
                sign
            }
        })
    })
}

/// Every block's shape and top-left cell.
pub fn blocks(grid: Grid) -> Vec<(Shape, (i32, i32))> {
    let head = text(grid).find('#').unwrap() as i32;
    let block = |(row, column): (i32, i32)| match grid[row as usize][column as usize] {
        b'<' => Some((FLAT, (row, column))),
        b'^' => Some((UPRIGHT, (row, column))),
        b'o' => Some((SINGLE, (row, column))),
        _ => (4 * row + column == head).then_some((BIG, (row, column))),
    };
    cells().filter_map(block).collect()
}

pub fn neighbours(grid: Grid, metric: Metric) -> BTreeSet<Grid> {
    let mut found = BTreeSet::new();
    for (shape, start) in blocks(grid) {
        let mut lifted = grid;
        shape
            .iter()
            .for_each(|&(down, across, _)| lifted[(start.0 + down) as usize][(start.1 + across) as usize] = b'.');
        let mut waiting = vec![(start, None)];
        while let Some((at, came)) = waiting.pop() {
            for way in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let allowed =
                    came.is_none() || metric == Metric::Steps || (metric == Metric::Straight && came == Some(way));
                let to = (at.0 + way.0, at.1 + way.1);
                if allowed && place(lifted, shape, to).is_some_and(|next| next != grid && found.insert(next)) {
                    waiting.push((to, Some(way)));
                }
            }
        }
    }
    found
}

/// The distance of everything that `starts` reach, as far as the first grid that is `enough`.
pub fn distances(starts: &[Grid], metric: Metric, enough: impl Fn(Grid) -> bool) -> HashMap<Grid, u16> {
    let mut distances: HashMap<_, _> = starts.iter().map(|&start| (start, 0)).collect();
    let mut waiting: VecDeque<_> = starts.iter().copied().collect();
    while let Some(grid) = waiting.pop_front().filter(|&grid| !enough(grid)) {
        let distance = distances[&grid] + 1;
        for next in neighbours(grid, metric) {
            distances.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                distance
            });
        }
    }
    distances
}

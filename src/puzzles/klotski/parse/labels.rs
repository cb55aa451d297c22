//! Turning 20 labelled cells into blocks.
//!
//! Touching cells with one label are a block. But a label that is used for several blocks names a shape, if it can
//! be the only label of that shape: then `7 7` is two singles in a grid whose singles are all `7`.

use crate::{
    Error, Result,
    klotski::{
        Block, Board, Lettered, Shape,
        state::{
            cells::{ALL_CELLS, bits},
            moves::{around, flood},
        },
    },
    text,
};

/// What is an empty cell in every grid.
pub(super) const SIGNS: &str = "._·空";

/// How a grid of arrows draws a block of two cells.
struct Arrows {
    shape: Shape,
    /// The signs of its first cell, and of its second.
    first: &'static str,
    second: &'static str,
    /// For an error.
    rule: &'static str,
}

const ARROWS: [Arrows; 2] = [
    Arrows {
        shape: Shape::Upright,
        first: "^↑∧▲⬆",
        second: "vV↓∨▼⬇",
        rule: "an upright block is `^` with `v` below it",
    },
    Arrows {
        shape: Shape::Flat, first: "<←◀◄⬅", second: ">→▶►➡", rule: "a flat block is `<` with `>` on its right"
    },
];

/// The layout of exactly 20 cells, with their labels.
pub(super) fn board(cells: &[String]) -> Result<Lettered> {
    // NumPy prints `1.` and pandas `1.0`.
    let tidied = |cell: &String| match cell.parse::<f32>() {
        Ok(number) if cell.contains('.') => number.to_string(),
        _ => cell.clone(),
    };
    let grid = Grid(cells.iter().map(tidied).collect());
    let is_word = |label: &str| label.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
    let is_sign = |label: &str| label.chars().all(|letter| label.starts_with(letter) && !"[](){}/'\\".contains(letter));
    if let Some(cell) = bits(grid.mask(|label| !is_word(label) && !is_sign(label))).next() {
        return Err(grid.fault(cell, "is no label; use one sign, or a word of letters and digits"));
    }
    let filled = ALL_CELLS & !grid.empty_cells();
    let layout = |blocks: Result<Vec<Block>>| Board::from_blocks(blocks?).map(Board::code);
    let digits = grid.shape_digits(filled).map(|blocks| ("in shape digits", blocks));
    let readings = digits.into_iter().chain(grid.readings(filled)).map(|(how, blocks)| (how, layout(blocks)));
    let layout = text::only_reading(readings, "give each block a label of its own").map_err(|error| {
        if filled == ALL_CELLS { error.reworded(|text| format!("{text}; write `.` for an empty cell")) } else { error }
    })?;
    Ok(Lettered::labelled(layout.board(), |block| {
        let label = grid.0[usize::from(block.cell)].as_str();
        (block.cells() & !grid.mask(|other| other == label) == 0).then_some(label)
    }))
}

/// The blocks of one shape that cover exactly these cells.
fn tiling(shape: Shape, mut cells: u32) -> Option<Vec<Block>> {
    let mut blocks = Vec::new();
    while let Some(cell) = bits(cells).next() {
        if shape.fits(cells) >> cell & 1 == 0 {
            return None;
        }
        cells &= !(shape.cells() << cell);
        blocks.push(Block { shape, cell: cell as u8 });
    }
    Some(blocks)
}

/// Every way to add to `blocks` by giving the cells of each label one of `shapes`, which no block has yet.
fn namings(labels: &[u32], shapes: &[Shape], blocks: Vec<Block>) -> Vec<Vec<Block>> {
    let Some((&cells, rest)) = labels.split_first() else {
        return if Board::from_blocks(blocks.clone()).is_ok() { vec![blocks] } else { Vec::new() };
    };
    let unused = shapes.iter().filter(|&&shape| blocks.iter().all(|block| block.shape != shape));
    let tilings = unused.filter_map(|&shape| tiling(shape, cells));
    tilings.flat_map(|tiles| namings(rest, shapes, [&blocks[..], &tiles].concat())).collect()
}

/// The label of each cell. Its methods take and give sets of cells as bit masks.
struct Grid(Vec<String>);

impl Grid {
    /// The cells whose labels are `wanted`.
    fn mask(&self, wanted: impl Fn(&str) -> bool) -> u32 {
        self.0.iter().rev().fold(0, |mask, label| mask << 1 | u32::from(wanted(label)))
    }

    /// The cells whose label is one character of `signs`.
    fn any_of(&self, signs: &str) -> u32 {
        self.mask(|label| signs.split_inclusive(|_| true).any(|sign| sign == label))
    }

    /// The cells of each label among `cells`.
    fn labels(&self, cells: u32) -> Vec<u32> {
        let mut labels = Vec::new();
        for cell in bits(cells) {
            let alike = cells & self.mask(|label| label == self.0[cell as usize]);
            // Each label is taken once, at its first cell.
            if alike.trailing_zeros() == cell {
                labels.push(alike);
            }
        }
        labels
    }

    fn fault(&self, cell: u32, flaw: &str) -> Error {
        let label = text::printable(&self.0[cell as usize]);
        text::invalid(format!("`{label}` (row {}, cell {}) {flaw}", cell / 4 + 1, cell % 4 + 1))
    }

    /// `0` and `@` are empty too, unless blocks are numbered from 0 beside another sign, such as `-1`.
    fn empty_cells(&self) -> u32 {
        let is_word = |label: &str| ["null", "None", "nil", "空格", "空位"].contains(&label);
        let sure = self.mask(|label| is_word(label) || label.chars().all(|letter| SIGNS.contains(letter)));
        let zeros = sure | self.mask(|label| label.chars().all(|letter| "0@".contains(letter)));
        let negative = self.mask(|label| label.starts_with('-') && label != "-");
        let others = sure | if self.labels(negative).len() == 1 { self.mask(|label| label == "-1") } else { 0 };
        let order = if self.any_of("1") == 0 { [zeros, others] } else { [others, zeros] };
        let has_square = |empty: u32| self.labels(ALL_CELLS & !empty).iter().any(|&cells| Shape::Big.fits(cells) != 0);
        let mut choices = order.into_iter().chain([sure | self.any_of("-")]);
        choices.find(|&empty| empty.count_ones() >= 2 && has_square(empty)).unwrap_or(zeros)
    }

    /// The blocks, if digits give each one's shape in its top-left cell, with 1 in its other cells.
    fn shape_digits(&self, filled: u32) -> Option<Result<Vec<Block>>> {
        let mut ones = self.any_of("1");
        let mut blocks = Vec::new();
        let starts = |shape: Shape, cell: u32, ones: u32| shape.fits(ones | 1 << cell) >> cell & 1 == 1;
        if filled != self.any_of("12345") || !bits(self.any_of("5")).any(|cell| starts(Shape::Big, cell, ones)) {
            return None;
        }
        for (digit, shape) in [("5", Shape::Big), ("4", Shape::Flat), ("3", Shape::Upright), ("2", Shape::Single)] {
            for cell in bits(self.any_of(digit)) {
                if !starts(shape, cell, ones) {
                    return Some(
                        Err(self.fault(cell, &format!("starts a {shape} block, whose other cells must be 1"))),
                    );
                }
                ones &= !(shape.cells() << cell);
                blocks.push(Block { shape, cell: cell as u8 });
            }
        }
        Some(match bits(ones).next() {
            Some(stray) => Err(self.fault(stray, "is part of no block; a shape starts with 2, 3, 4 or 5")),
            None => Ok(blocks),
        })
    }

    /// The blocks whose signs give their shapes: arrows, and singles. Without other arrows, `v` and `o` are letters.
    fn signed_blocks(&self, has_arrows: bool) -> Result<Vec<Block>> {
        let letters = if has_arrows {
            "oO"
        } else if self.any_of("#") != 0 {
            "o"
        } else {
            ""
        };
        let singles = self.any_of(letters) | self.mask(|label| label.contains(['卒', '兵']));
        let mut blocks = tiling(Shape::Single, singles).unwrap_or_default();
        if !has_arrows {
            return Ok(blocks);
        }
        for Arrows { shape, first, second, rule } in ARROWS {
            let first = self.any_of(first);
            let second = self.any_of(second);
            // From a block's first cell to its second.
            let step = shape.cells().ilog2();
            let corners = shape.fits(ALL_CELLS) & first & second >> step;
            if let Some(cell) = bits((first | second) & !(corners | corners << step)).next() {
                return Err(self.fault(cell, &format!("is half a shape: {rule}")));
            }
            blocks.extend(bits(corners).map(|cell| Block { shape, cell: cell as u8 }));
        }
        Ok(blocks)
    }

    /// The blocks that the touching cells of one label make.
    fn touching(&self, mut cells: u32) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        while let Some(cell) = bits(cells).next() {
            let joined = flood(1 << cell, cells, around);
            let Some(shape) = Shape::ALL.into_iter().find(|shape| shape.cells() << cell == joined) else {
                let flaw = format!(
                    "joins {} touching cells into a shape that is no block; blocks are the rectangles 1x1, 1x2, 2x1 and \
                     2x2, so give neighbours different labels",
                    joined.count_ones()
                );
                return Err(self.fault(cell, &flaw));
            };
            cells &= !joined;
            blocks.push(Block { shape, cell: cell as u8 });
        }
        Ok(blocks)
    }

    /// What the labels may mean, each with how it was read.
    fn readings(&self, filled: u32) -> Vec<(&'static str, Result<Vec<Block>>)> {
        let has_arrows = ARROWS
            .iter()
            .any(|Arrows { first, second, .. }| self.any_of(first) | self.any_of(second) & !self.any_of("vV") != 0);
        let signed = match self.signed_blocks(has_arrows) {
            Ok(blocks) => blocks,
            Err(error) => return vec![("", Err(error))],
        };
        let labels = self.labels(signed.iter().fold(filled, |left, block| left & !block.cells()));
        let by_label: Result<Vec<_>> = labels.iter().map(|&cells| self.touching(cells)).collect();
        let is_uniform = by_label
            .as_ref()
            .is_ok_and(|all| all.iter().all(|own| own.iter().all(|block| block.shape == own[0].shape)));
        let touching = by_label.map(|all| [signed.clone(), all.concat()].concat());

        let lone = |cells: &u32| self.touching(*cells).ok().filter(|blocks| blocks.len() == 1);
        let shared: Vec<u32> = labels.iter().copied().filter(|cells| lone(cells).is_none()).collect();
        let shapes = if has_arrows { &[Shape::Single, Shape::Big] } else { &Shape::ALL[..] };
        // Either every label is a shape, or only those that stand for several blocks.
        let mut named =
            if has_arrows || !shared.is_empty() { namings(&labels, shapes, signed.clone()) } else { Vec::new() };
        // A naming with as many blocks splits no touching cells, so it is that reading.
        if touching.as_ref().is_ok_and(|blocks| named.iter().any(|naming| naming.len() == blocks.len())) {
            return vec![("", touching)];
        }
        let is_rival = named.is_empty() && is_uniform;
        if named.is_empty() {
            let fixed = labels.iter().filter_map(lone).flatten().chain(signed);
            named = namings(&shared, shapes, fixed.collect());
        }
        let mut readings = Vec::new();
        if is_rival || named.is_empty() {
            readings.push(("by touching cells", touching));
        }
        readings.extend(named.into_iter().map(|blocks| ("with labels as shapes", Ok(blocks))));
        readings
    }
}

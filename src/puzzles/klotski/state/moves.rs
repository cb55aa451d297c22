//! Moves, and the three ways of counting them.

use std::{fmt, ops::ControlFlow, str::FromStr};

use super::{
    Block, Board, Shape,
    cells::{ALL_CELLS, LEFT_THREE_COLUMNS, LEFT_TWO_COLUMNS, RIGHT_THREE_COLUMNS, bits},
};
use crate::{Error, Result, text};

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One block, any distance, round corners too. The classic layout takes 81.
    #[default]
    Steps,
    /// One block, any distance in a line. The classic layout takes 90.
    Straight,
    /// One block, one cell. The classic layout takes 116.
    Cells,
}

impl Metric {
    /// Every metric.
    pub const ALL: &'static [Self] = &[Self::Steps, Self::Straight, Self::Cells];

    /// `steps`, `straight` or `cells`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Steps => "steps",
            Self::Straight => "straight",
            Self::Cells => "cells",
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.iter().copied().find(|metric| metric.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            text::invalid(format!("unknown metric `{}`; choose steps, straight or cells", text::printable(name)))
        })
    }
}

/// A way to slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards the exit.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.to_string().eq_ignore_ascii_case(word))
    }

    /// Each of `cells`, one cell further.
    #[inline(always)]
    pub(crate) fn shift(self, cells: u32) -> u32 {
        match self {
            Self::Up => cells >> 4,
            Self::Down => cells << 4 & ALL_CELLS,
            Self::Left => cells >> 1 & LEFT_THREE_COLUMNS,
            Self::Right => cells << 1 & RIGHT_THREE_COLUMNS,
        }
    }
}

/// `up`, `down`, `left` or `right`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][*self as usize])
    }
}

/// One block sliding to another place. [`Board::moves`] lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    block: Block,
    to: u8,
    /// The top-left cells at which the block fits once it is lifted; the route is found on demand.
    room: u32,
}

impl Move {
    /// The block before it moves.
    pub const fn from(self) -> Block {
        self.block
    }

    /// The block after it has moved.
    pub const fn to(self) -> Block {
        Block { shape: self.block.shape, cell: self.to }
    }

    /// A shortest path there, cell by cell. It turns only where it has to.
    pub fn route(self) -> Vec<Direction> {
        // For each distance, the cells that are at most so far from the end.
        let mut within = vec![1 << self.to];
        let mut at = 1u32 << self.block.cell;
        while let Some(&cells) = within.last().filter(|&&cells| cells & at == 0 && within.len() < 20) {
            within.push(cells | around(cells) & self.room);
        }
        let mut route: Vec<Direction> = Vec::new();
        for &nearer in within.iter().rev().skip(1) {
            let mut directions = route.last().copied().into_iter().chain(Direction::ALL);
            let Some(direction) = directions.find(|direction| direction.shift(at) & nearer != 0) else { break };
            at = direction.shift(at);
            route.push(direction);
        }
        route
    }

    /// The route in words, such as `down 2, left`.
    pub fn directions(self) -> String {
        let leg = |run: &[Direction]| match run.len() {
            1 => run[0].to_string(),
            cells => format!("{} {cells}", run[0]),
        };
        self.route().chunk_by(PartialEq::eq).map(leg).collect::<Vec<_>>().join(", ")
    }
}

/// Such as `the single block at row 4, column 2: down, right`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.block, self.directions())
    }
}

#[inline(always)]
fn above_and_below(cells: u32) -> u32 {
    Direction::Up.shift(cells) | Direction::Down.shift(cells)
}

#[inline(always)]
fn beside(cells: u32) -> u32 {
    Direction::Left.shift(cells) | Direction::Right.shift(cells)
}

#[inline(always)]
pub(crate) fn around(cells: u32) -> u32 {
    above_and_below(cells) | beside(cells)
}

/// Everything that `spread` reaches from `cells` within `room`.
#[inline(always)]
pub(crate) fn flood(mut cells: u32, room: u32, spread: impl Fn(u32) -> u32) -> u32 {
    // Two rounds between tests: most floods end there, so the branch is well predicted.
    cells |= spread(cells) & room;
    loop {
        let wider = cells | spread(cells) & room;
        cells = wider | spread(wider) & room;
        if cells == wider {
            return cells;
        }
    }
}

/// Where one block can go in one move.
#[derive(Clone, Copy)]
pub(crate) struct Slides {
    pub shape: Shape,
    pub from: u32,
    /// Top-left cells, a bit each.
    pub targets: u32,
    room: u32,
}

impl Slides {
    #[inline(always)]
    pub fn to(self, cell: u32) -> Move {
        Move { block: Block { shape: self.shape, cell: self.from as u8 }, to: cell as u8, room: self.room }
    }
}

impl Board {
    /// Every legal move.
    pub fn moves(self, metric: Metric) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move(metric, |next, _| moves.push(next));
        moves
    }

    /// The board after `slide`, if that block is here and has a path to its new place.
    pub fn apply(self, slide: Move) -> Result<Self> {
        let same = |next: Move, after| {
            if next.block == slide.block && next.to == slide.to {
                ControlFlow::Break(after)
            } else {
                ControlFlow::Continue(())
            }
        };
        let after = self.try_moves(Metric::Steps, same).break_value();
        after.ok_or_else(|| text::invalid(format!("{} has no such move ({slide})", self.code())))
    }

    /// The board after one of its own moves.
    #[inline(always)]
    pub(crate) fn after(self, slide: Move) -> Self {
        self.toggled(slide.block.shape, slide.block.cell.into()).toggled(slide.block.shape, slide.to.into())
    }

    #[inline(always)]
    pub(crate) fn each_move(self, metric: Metric, mut visit: impl FnMut(Move, Self)) {
        let _ = self.try_moves(
            metric,
            #[inline(always)]
            |slide, after| {
                visit(slide, after);
                ControlFlow::<()>::Continue(())
            },
        );
    }

    /// Calls `visit` with each move and the board after it, until it breaks.
    #[inline(always)]
    pub(crate) fn try_moves<T>(
        self,
        metric: Metric,
        mut visit: impl FnMut(Move, Self) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.try_slides(
            metric,
            #[inline(always)]
            |slides| {
                for cell in bits(slides.targets) {
                    let slide = slides.to(cell);
                    visit(slide, self.after(slide))?;
                }
                ControlFlow::Continue(())
            },
        )
    }

    /// Calls `visit` for each block that can move, until it breaks.
    #[inline(always)]
    pub(crate) fn try_slides<T>(
        self,
        metric: Metric,
        mut visit: impl FnMut(Slides) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        use Direction::*;
        let empty = !self.occupied() & ALL_CELLS;
        // Where two empty cells lie side by side, and one above the other.
        let wide = Shape::Flat.fits(empty);
        let tall = Shape::Upright.fits(empty);
        // For each shape, the top-left cells from which it has room to go one cell in some direction.
        let big = Down.shift(wide) | wide >> 8 | Right.shift(tall) | tall >> 2 & LEFT_TWO_COLUMNS;
        let flat = above_and_below(wide) | Right.shift(empty) | empty >> 2 & LEFT_TWO_COLUMNS;
        let upright = beside(tall) | Down.shift(empty) | empty >> 8;
        self.slides_of(Shape::Big, big, empty, metric, &mut visit)?;
        self.slides_of(Shape::Flat, flat, empty, metric, &mut visit)?;
        self.slides_of(Shape::Upright, upright, empty, metric, &mut visit)?;
        self.slides_of(Shape::Single, around(empty), empty, metric, &mut visit)
    }

    /// `loose` has the cells from which a block of this shape could move at all.
    #[inline(always)]
    fn slides_of<T>(
        self,
        shape: Shape,
        loose: u32,
        empty: u32,
        metric: Metric,
        visit: &mut impl FnMut(Slides) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        for from in bits(self.anchors(shape) & loose) {
            let start = 1 << from;
            let room = shape.fits(empty | shape.cells() << from);
            let reached = match metric {
                Metric::Steps => flood(start, room, around),
                Metric::Straight => flood(start, room, beside) | flood(start, room, above_and_below),
                Metric::Cells => around(start) & room,
            };
            visit(Slides { shape, from, targets: reached & !start, room })?;
        }
        ControlFlow::Continue(())
    }
}

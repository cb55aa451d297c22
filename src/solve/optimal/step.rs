//! The steps of a solution: the 18 face turns, and the 9 pairs of them that are slice turns.

use std::sync::LazyLock;

use crate::{
    bit_sets,
    cube::{Cube, Metric, Turn},
};

/// Bit `i` stands for the step of index `i`.
pub(super) type StepSet = u32;

/// Steps come in threes, as turns do: clockwise, half and anticlockwise. The faces are first, as in [`Turn::ALL`], and then the
/// slices beside U, R and F.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step(u8);

/// The index of the first slice turn.
pub(super) const FIRST_SLICE: usize = Turn::ALL.len();
const COUNT: usize = FIRST_SLICE + 9;

impl Step {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..COUNT as u8).map(Self)
    }

    pub fn from_index(index: usize) -> Option<Self> {
        (index < COUNT).then_some(Self(index as u8))
    }

    /// The step that one item of [`Metric::steps`] is.
    pub fn of(turns: &[Turn]) -> Self {
        match *turns {
            [first, second] => Self((FIRST_SLICE + first.min(second).index()) as u8),
            _ => Self(turns[0].index() as u8),
        }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// `None` for a slice turn.
    pub fn turn(self) -> Option<Turn> {
        Turn::from_index(self.index())
    }

    pub fn turns(self) -> impl Iterator<Item = Turn> {
        let first = Turn::ALL[self.index() % FIRST_SLICE];
        [first, first.slice_partner()].into_iter().take(1 + self.index() / FIRST_SLICE)
    }

    pub fn cube(self) -> Cube {
        static CUBES: LazyLock<Vec<Cube>> = LazyLock::new(|| {
            Step::all().map(|step| step.turns().fold(Cube::SOLVED, |cube, turn| cube.turned(turn))).collect()
        });
        CUBES[self.index()]
    }

    pub fn inverse(self) -> Self {
        Self(self.0 / 3 * 3 + 2 - self.0 % 3)
    }

    /// 0, 1 or 2.
    pub fn axis(self) -> u8 {
        self.0 / 3 % 3
    }

    /// Whether it is one of the metric's, at a cost of 1.
    pub fn is_in(self, metric: Metric) -> bool {
        self.turn().map_or(metric == Metric::Stm, |turn| metric.cost(turn) == 1)
    }

    /// As [`Turn::may_follow`]. In slice turns, whatever is done on one axis takes a single step or else two face turns.
    pub fn may_follow(self, last: Self, metric: Metric) -> bool {
        match (self.turn(), last.turn()) {
            (Some(turn), Some(last)) => turn.may_follow(last, metric) && metric.steps(&[last, turn]).count() == 2,
            _ => self.axis() != last.axis(),
        }
    }
}

pub(super) fn set_of(wanted: impl Fn(Step) -> bool) -> StepSet {
    Step::all().filter(|&step| wanted(step)).fold(0, |set, step| set | 1 << step.index())
}

pub(super) fn members(set: StepSet) -> impl Iterator<Item = Step> {
    bit_sets::members(set.into()).map(|index| Step(index as u8))
}

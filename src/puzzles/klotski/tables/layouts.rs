//! Klotski as a [`Space`].

use std::{fmt, ops::ControlFlow, sync::OnceLock};

use super::{Index, automaton::Automaton, recipe::Terms};
use crate::{
    Result,
    klotski::{Board, CommonCode, Direction, Form, LAYOUTS, Lettered, Metric, Move, Place, ShortCode},
    space::{
        encoding::{Encoding, Location},
        states::Space,
    },
    table::{notation::Notation, state::State},
};

const CELLS: usize = 20;
const WIDTH: usize = 4;

/// The [`Space`] of [`Distances`](super::Distances): every layout, with the moves of one metric and a goal. Its states are
/// [`Board`]s, and their ranks are their [`ShortCode`]s.
pub struct Layouts {
    pub(super) automaton: Automaton,
    pub(super) recipe: Terms,
    metric: Metric,
    names: OnceLock<MoveNames>,
    /// Those of [`Board::image`] that keep the goal, but the identity.
    symmetries: OnceLock<Vec<u8>>,
}

/// A name for each top-left cell of a block and each place that it could go to, legal or not: `13D` in the metric `cells`, and
/// `13-18` in the others.
struct MoveNames {
    names: Vec<String>,
    /// Places among those, by the cells before and after.
    numbers: [[u16; CELLS]; CELLS],
}

impl MoveNames {
    fn new(metric: Metric) -> Self {
        let mut moves = Self { names: Vec::new(), numbers: [[0; CELLS]; CELLS] };
        for from in 0..CELLS {
            if metric == Metric::Cells {
                for (direction, letter) in Direction::ALL.into_iter().zip(['U', 'D', 'L', 'R']) {
                    moves.add(from, direction.shift(1 << from).trailing_zeros() as usize, format!("{from}{letter}"));
                }
                continue;
            }
            for to in (0..CELLS).filter(|&to| to != from) {
                if metric == Metric::Steps || to / WIDTH == from / WIDTH || to % WIDTH == from % WIDTH {
                    moves.add(from, to, format!("{from}-{to}"));
                }
            }
        }
        moves
    }

    /// `to` may be off the board.
    fn add(&mut self, from: usize, to: usize, name: String) {
        if let Some(number) = self.numbers[from].get_mut(to) {
            *number = self.names.len() as u16;
        }
        self.names.push(name);
    }
}

impl Layouts {
    pub(super) fn new(automaton: Automaton, recipe: &Terms) -> Self {
        Self {
            automaton,
            recipe: recipe.clone(),
            metric: recipe.metric().unwrap_or_default(),
            names: OnceLock::new(),
            symmetries: OnceLock::new(),
        }
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The places of the 2x2 that make any layout a goal.
    pub fn goal_places(&self) -> impl Iterator<Item = Place> {
        self.recipe.goal_places()
    }

    /// The other layouts that are goals, ascending.
    pub fn goal_layouts(&self) -> &[CommonCode] {
        self.recipe.goal_layouts()
    }

    #[inline]
    pub(super) fn images(&self) -> &[u8] {
        self.symmetries.get_or_init(|| self.recipe.symmetries())
    }

    #[inline]
    fn names(&self) -> &MoveNames {
        self.names.get_or_init(|| MoveNames::new(self.metric))
    }
}

#[expect(private_interfaces, reason = "as for the trait")]
impl Space for Layouts {
    type State = Board;
    type Move = Move;

    fn identity(&self) -> String {
        self.recipe.to_string()
    }

    #[inline]
    fn len(&self) -> u64 {
        LAYOUTS.into()
    }

    #[inline(always)]
    fn rank(&self, board: &Board) -> Option<u64> {
        Some(self.automaton.rank(board.code()).0.into())
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Option<Board> {
        Some(Index::shared().unrank(ShortCode::new(rank.try_into().ok()?)?).board())
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        self.recipe.is_goal(*board)
    }

    #[inline(always)]
    fn successors(&self, board: &Board, visit: impl FnMut(Move, Board)) {
        board.each_move(self.metric, visit);
    }

    fn predecessors(&self, board: &Board, visit: impl FnMut(Move, Board)) {
        self.successors(board, visit);
    }

    /// All but the move that undoes the last.
    #[inline(always)]
    fn continuations<B>(
        &self,
        board: &Board,
        path: &[Move],
        mut visit: impl FnMut(Move, Board) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let undoing = path.last().map(|last| (last.to(), last.from()));
        board.try_moves(
            self.metric,
            #[inline(always)]
            |slide, next| {
                if undoing == Some((slide.from(), slide.to())) { ControlFlow::Continue(()) } else { visit(slide, next) }
            },
        )
    }

    fn describe(&self, board: &Board) -> String {
        format!("layout {}", board.code())
    }

    #[inline(always)]
    fn locate(&self, board: &Board, encoding: Encoding) -> Location {
        encoding.locate(self.automaton.rank(board.code()).0.into())
    }

    #[inline]
    fn twin(&self, board: &Board) -> Option<Board> {
        let &symmetry = self.images().first()?;
        Some(board.image(symmetry)).filter(|image| image.0 < board.0)
    }
}

impl Notation for Layouts {
    type Position = Board;

    fn state<'a>(&self, board: &'a Board) -> &'a Board {
        board
    }

    fn position(&self, board: Board, _: bool) -> Board {
        board
    }

    fn check_form(&self, form: &str) -> Result<()> {
        form.parse::<Form>().map(drop)
    }

    fn parse(&self, text: &str, form: Option<&str>) -> Result<Board> {
        Ok(Lettered::parse(text, form.map(str::parse).transpose()?)?.board())
    }

    fn write(&self, board: &Board) -> String {
        board.code().to_string()
    }

    fn move_names(&self) -> &[String] {
        &self.names().names
    }

    #[inline]
    fn move_number(&self, slide: &Move) -> usize {
        self.names().numbers[usize::from(slide.from().cell())][usize::from(slide.to().cell())].into()
    }
}

impl fmt::Debug for Layouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Layouts").field(&self.recipe).finish()
    }
}

impl State {
    /// The layout, if this is a state of a Klotski table.
    pub fn board(&self) -> Option<Board> {
        self.downcast().copied()
    }
}

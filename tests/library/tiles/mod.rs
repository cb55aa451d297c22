//! Sliding tiles: boards, tables, counts and the solver.

mod boards;
mod format;
pub mod plain;
mod published;
mod solver;
mod tables;

use puzzlebase::tiles::Board;

use self::plain::Case;
use crate::common::dice::Dice;

impl Case {
    /// A random goal of this shape, and so many of its tiles.
    pub fn random(dice: &mut Dice, [width, height]: [usize; 2], tiles: usize, is_multi: bool) -> Self {
        let cells = (width * height) as u8;
        Self { width, goal: dice.shuffled(0..cells), tiles: dice.shuffled(1..cells)[..tiles].to_vec(), is_multi }
    }

    pub fn board(&self, numbers: &[u8]) -> Board {
        Board::new(self.width, numbers).unwrap()
    }

    pub fn recipe(&self) -> String {
        let Self { width, goal, tiles, .. } = self;
        let height = goal.len() / width;
        let metric = if self.is_multi { "multi" } else { "single" };
        format!(
            "puzzle = 'tiles'\nwidth = {width}\nheight = {height}\ngoal = {goal:?}\ntiles = {tiles:?}\nmetric = '{metric}'"
        )
    }
}

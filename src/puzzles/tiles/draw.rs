//! Pictures of a board.

use std::fmt::Write;

use super::board::{BLANK, Board};

const CELL: usize = 40;
const RIM: usize = 4;
/// Between two tiles.
const GAP: usize = 2;
const INK: &str = "#33302b";

impl Board {
    /// Its rows on lines, with `.` for the blank. That reads back.
    pub fn drawing(&self) -> String {
        let cell = |&tile: &u8| if tile == BLANK { " .".to_owned() } else { format!("{tile:2}") };
        let line = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
        self.tiles().chunks(self.width()).map(line).collect::<Vec<_>>().join("\n")
    }

    /// As an SVG image. The tiles that are where the `goal` has them are green.
    pub fn svg(&self, goal: &Self) -> String {
        let [width, height] = [self.width(), self.height()].map(|cells| cells * CELL + 2 * RIM);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"18\" text-anchor=\"middle\" role=\"img\">\n<title>{self}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{INK}\"/>\n"
        );
        for (cell, &tile) in self.tiles().iter().enumerate().filter(|&(_, &tile)| tile != BLANK) {
            let [x, y] = [cell % self.width(), cell / self.width()].map(|cells| RIM + cells * CELL + GAP / 2);
            let side = CELL - GAP;
            let fill = if goal.tiles[cell] == tile { "#b9d8a6" } else { "#f1e4c8" };
            let _ = writeln!(
                svg,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" rx=\"4\" fill=\"{fill}\"/>\
                 <text x=\"{}\" y=\"{}\" dy=\"0.35em\" fill=\"{INK}\">{tile}</text>",
                x + side / 2,
                y + side / 2,
            );
        }
        svg + "</svg>\n"
    }
}

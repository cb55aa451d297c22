//! Pictures of layouts and solutions.

use std::num::NonZeroUsize;

use unicode_width::UnicodeWidthStr;

use super::{Block, Board, Direction, Lettered, Move, Place, Shape, Solution};

const CELL: i32 = 20;
const RIM: i32 = 4;
const WIDTH: i32 = 4 * CELL + 2 * RIM;
const HEIGHT: i32 = 5 * CELL + 2 * RIM;
const GAP: i32 = 10;
const LINE: i32 = 14;
const INK: &str = "#33302b";

impl Board {
    /// The layout as an SVG image, under a `title` unless that is empty.
    pub fn svg(self, title: &str) -> String {
        Lettered::new(self).svg(title)
    }
}

impl Lettered {
    /// As [`Board::svg`], with its own labels, and an exit at each goal place.
    pub fn svg(self, title: &str) -> String {
        picture(title, 2, &[(self, None)], 1, false)
    }
}

impl Solution {
    /// How many positions [`svg`](Self::svg) puts in a row.
    pub const SVG_COLUMNS: NonZeroUsize = NonZeroUsize::new(12).unwrap();

    /// Every position, with an arrow for each move, under a `title` unless that is empty.
    pub fn svg(&self, title: &str) -> String {
        self.svg_in_columns(title, Self::SVG_COLUMNS)
    }

    /// The same with this many positions in a row. Three fit a phone.
    pub fn svg_in_columns(&self, title: &str, columns: NonZeroUsize) -> String {
        let moves = self.moves().iter().copied().map(Some).chain([None]);
        picture(title, 1, &self.boards().zip(moves).collect::<Vec<_>>(), columns.get(), true)
    }
}

/// `text` as XML character data on one line, without what XML cannot hold.
fn escaped(text: &str) -> String {
    let mut data = String::new();
    for letter in text.chars() {
        match letter {
            '&' => data += "&amp;",
            '<' => data += "&lt;",
            '>' => data += "&gt;",
            '\u{fffe}' | '\u{ffff}' => data.push(' '),
            _ => data.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    data
}

fn picture(title: &str, scale: i32, frames: &[(Lettered, Option<Move>)], in_a_row: usize, numbered: bool) -> String {
    let columns = frames.len().min(in_a_row) as i32;
    let rows = frames.len().div_ceil(in_a_row) as i32;
    let top = GAP + if title.is_empty() { 0 } else { LINE + 2 };
    let pitch = HEIGHT + GAP + if numbered { LINE } else { 0 };
    let title_width = title.chars().take(200).map(|letter| if letter.is_ascii() { 7 } else { 12 }).sum::<i32>();
    let boards_width = columns * (WIDTH + GAP) - GAP;
    let width = boards_width.max(title_width) + 2 * GAP;
    let height = top + rows * pitch;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"10\" text-anchor=\"middle\" fill=\"{INK}\">\n",
        scale * width,
        scale * height
    );
    svg += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n");
    if !title.is_empty() {
        svg += &format!("<text x=\"{}\" y=\"{}\" font-size=\"11\">{}</text>\n", width / 2, GAP + 9, escaped(title));
    }
    for (number, &(board, slide)) in frames.iter().enumerate() {
        let column = (number % in_a_row) as i32;
        let row = (number / in_a_row) as i32;
        let x = (width - boards_width) / 2 + column * (WIDTH + GAP);
        let y = top + row * pitch;
        svg += &format!("<g transform=\"translate({x} {y})\">{}", draw_board(board, slide.map(Move::from)));
        if let Some(slide) = slide {
            svg += &draw_arrow(slide);
        }
        if numbered {
            let label = if slide.is_some() { (number + 1).to_string() } else { "goal".into() };
            svg += &format!("<text x=\"{}\" y=\"{}\">{label}</text>", WIDTH / 2, HEIGHT + LINE - 2);
        }
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn centre(block: Block) -> (i32, i32) {
    let middle = |first: u8, cells: u8| RIM + i32::from(first) * CELL + i32::from(cells) * CELL / 2;
    (middle(block.column(), block.shape().width()), middle(block.row(), block.shape().height()))
}

/// The `moving` block is outlined, and leaves its letter to the arrow.
fn draw_board(board: Lettered, moving: Option<Block>) -> String {
    let mut svg = format!(
        "<rect width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"4\" fill=\"#6b5b4b\"/>\
         <path d=\"M{0} {0}h{1}v{2}h-{1}z{3}\" fill=\"#f6f1e7\"/>",
        RIM - 1,
        4 * CELL + 2,
        5 * CELL + 2,
        board.goal_places().filter_map(exit).collect::<String>()
    );
    for block in board.board().blocks() {
        let colour = match block.shape() {
            Shape::Big => "#e4705f",
            Shape::Upright => "#86b3d6",
            Shape::Flat => "#93c39a",
            Shape::Single => "#f0c869",
        };
        let (x, y) = centre(block);
        let width = i32::from(block.shape().width()) * CELL - 2;
        let height = i32::from(block.shape().height()) * CELL - 2;
        let left = x - width / 2;
        let top = y - height / 2;
        svg +=
            &format!("<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"3\" fill=\"{colour}\"");
        if moving == Some(block) {
            svg += &format!(" stroke=\"{INK}\"/>");
        } else {
            svg += &format!("/>{}", draw_label(board.label(block), (x, y), width));
        }
    }
    for place in board.goal_places().filter(|&place| exit(place).is_none()) {
        let (x, y) = corner(place);
        svg += &format!(
            "<path d=\"M{x} {y}h{0}v{0}h-{0}z\" fill=\"none\" stroke=\"{INK}\" stroke-dasharray=\"3\"/>",
            2 * CELL
        );
    }
    svg
}

fn corner(place: Place) -> (i32, i32) {
    (RIM + i32::from(place.cell() % 4) * CELL, RIM + i32::from(place.cell() / 4) * CELL)
}

/// The outline of a gap in the wall beside this place, if it touches one.
fn exit(place: Place) -> Option<String> {
    let (x, y) = corner(place);
    let side = 2 * CELL;
    let (left, top, width, height) = match (place.cell() / 4, place.cell() % 4) {
        (3, _) => (x, y + side, side, RIM),
        (0, _) => (x, 0, side, RIM),
        (_, 0) => (0, y, RIM, side),
        (_, 2) => (x + side, y, RIM, side),
        _ => return None,
    };
    Some(format!("M{left} {top}h{width}v{height}h-{width}z"))
}

/// A long label shrinks to the block's `width`.
fn draw_label(label: &str, (x, y): (i32, i32), width: i32) -> String {
    let size = (width * 3 / 2 / label.width().max(1) as i32).max(1);
    match size {
        10.. => format!("<text x=\"{x}\" y=\"{}\">{}</text>", y + 4, escaped(label)),
        _ => format!("<text x=\"{x}\" y=\"{}\" font-size=\"{size}\">{}</text>", y + size * 2 / 5, escaped(label)),
    }
}

fn draw_arrow(slide: Move) -> String {
    let (x, y) = centre(slide.from());
    let mut path = format!("M{x} {y}");
    let mut heading = (0, 0);
    let route = slide.route();
    for (leg, direction) in route.iter().enumerate() {
        heading = match direction {
            Direction::Up => (0, -1),
            Direction::Down => (0, 1),
            Direction::Left => (-1, 0),
            Direction::Right => (1, 0),
        };
        // The tip goes on to the front of the block, so that it lies on an empty cell.
        let extent =
            i32::from(if heading.0 == 0 { slide.from().shape().height() } else { slide.from().shape().width() });
        let length = CELL + if leg + 1 == route.len() { (extent - 1) * CELL / 2 + 3 } else { 0 };
        path += &format!("l{} {}", heading.0 * length, heading.1 * length);
    }
    // The arrow's head: two strokes between the tip and points behind it, one to each side.
    let back = (-5 * heading.0, -5 * heading.1);
    let side = (4 * heading.1, 4 * heading.0);
    path += &format!("m{} {}l{} {}", back.0 + side.0, back.1 + side.1, -back.0 - side.0, -back.1 - side.1);
    path += &format!("l{} {}", back.0 - side.0, back.1 - side.1);
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"2.5\"/><path d=\"{path}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"2\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"/>"
    )
}

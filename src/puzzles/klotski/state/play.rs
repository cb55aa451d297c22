//! Making moves that are written down, in any notation that the library prints.

use super::{Block, Direction, Lettered, Metric, Move};
use crate::{
    Error, Result,
    notation::Attempt,
    text::{self, plain, printable},
};

impl Lettered {
    /// The board after `moves`. A move is written in one of these ways:
    ///
    /// - A block's label, and then directions, each with an optional number of cells: `G down 2, left`. In a text that names a block by a
    ///   [letter](Self::letter) which is no label, all are named by their letters.
    /// - The block's top-left cell, and its new one or a direction: `13-17`, `13D`.
    /// - As a [`Move`] displays: `the single block at row 4, column 2: down`.
    ///
    /// Punctuation and list numbers such as `12.` are skipped.
    ///
    /// ```
    /// use puzzlebase::klotski::{CommonCode, Lettered};
    ///
    /// let after = Lettered::new(CommonCode::CLASSIC.board()).play("I right 2; 8-12")?;
    /// assert_eq!(after.to_string(), "A B B C\nA B B C\n. E E F\nD G H F\nD . I J");
    /// # Ok::<(), puzzlebase::Error>(())
    /// ```
    pub fn play(self, moves: &str) -> Result<Self> {
        self.attempt(moves, Metric::Steps).end()
    }

    /// Makes the moves as far as they are legal. One that is several in the metric costs as many.
    pub(crate) fn attempt(self, moves: &str, metric: Metric) -> Attempt<Self> {
        let text = plain::letters(moves);
        let words = words(&text);
        let attempt = |start: Self| {
            let mut reader = Reader { text: &text, words: &words };
            Attempt::new(start, |&board| reader.words.first().map(|_| reader.make_move(board, metric)))
        };
        let by_labels = attempt(self);
        let is_only_a_letter =
            |word: &&str| self.block_called(word).is_none() && self.unlabelled().block_called(word).is_some();
        if by_labels.fault.is_none() || !words.iter().any(is_only_a_letter) {
            return by_labels;
        }
        let by_letters = attempt(self.unlabelled());
        if by_letters.fault.is_some() {
            by_labels
        } else {
            Attempt { state: by_letters.state.labelled_as(self), ..by_letters }
        }
    }

    /// Case counts only where it tells two labels apart.
    fn block_called(&self, word: &str) -> Option<Block> {
        let exact = self.board().blocks().find(|&block| self.label(block) == word);
        exact.or_else(|| self.board().blocks().find(|&block| self.label(block).eq_ignore_ascii_case(word)))
    }

    fn block_at(&self, cell: u8) -> Option<Block> {
        self.board().blocks().find(|block| block.cell() == cell)
    }

    fn slide(&self, metric: Metric, is_meant: impl Fn(&Move) -> bool) -> Option<Move> {
        self.board().moves(metric).into_iter().find(is_meant)
    }
}

fn words(text: &str) -> Vec<&str> {
    // A number before the last full stop is a count of cells, since no move follows it.
    let text = text.trim_end().trim_end_matches('.');
    let words = text.split(|letter: char| letter.is_whitespace() || ",;:[]'\"".contains(letter));
    let is_list_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
    words
        .filter(|word| !is_list_number(word))
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| !word.is_empty())
        .collect()
}

struct Reader<'a> {
    text: &'a str,
    /// Those that are left. Each is a part of the text.
    words: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn offset(&self, word: &str) -> usize {
        word.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn fault(&self, word: &str, flaw: impl std::fmt::Display) -> Error {
        text::invalid_at(self.text, self.offset(word), flaw)
    }

    /// The board after the next move, and what that costs.
    fn make_move(&mut self, mut board: Lettered, metric: Metric) -> Result<(Lettered, usize)> {
        let (mut block, route) = self.take_move(&board)?;
        for &(direction, word) in &route {
            let slide = board.slide(Metric::Cells, |slide| slide.from() == block && slide.route() == [direction]);
            let slide = slide.ok_or_else(|| {
                self.fault(word, format!("block {} cannot go that far {direction}", board.label(block)))
            })?;
            board = board.after(slide);
            block = slide.to();
        }
        let cost = match metric {
            Metric::Steps => 1,
            Metric::Straight => route.chunk_by(|a, b| a.0 == b.0).count(),
            Metric::Cells => route.len(),
        };
        Ok((board, cost))
    }

    /// The next move's block, and a direction for each cell of its way, with the word that gave it.
    fn take_move(&mut self, board: &Lettered) -> Result<(Block, Vec<(Direction, &'a str)>)> {
        let word = self.words[0];
        let block = match *self.words {
            ["the", shape, "block", "at", "row", row, "column", column, ref rest @ ..] => {
                self.words = rest;
                let is_meant =
                    |block: &Block| block.to_string() == format!("the {shape} block at row {row}, column {column}");
                board
                    .board()
                    .blocks()
                    .find(is_meant)
                    .ok_or_else(|| self.fault(word, "there is no such block at that place"))?
            }
            _ => {
                self.words = &self.words[1..];
                match board.block_called(word) {
                    Some(block) => block,
                    None => return self.move_by_cells(board, word),
                }
            }
        };
        let route = self.take_route(board);
        if route.is_empty() {
            let instead = self.words.first().map(|next| format!(", and not `{}`", printable(next))).unwrap_or_default();
            let block = board.label(block);
            return Err(self.fault(
                word,
                format!("block {block} has no direction; follow it with up, down, left or right{instead}"),
            ));
        }
        Ok((block, route))
    }

    fn take_route(&mut self, board: &Lettered) -> Vec<(Direction, &'a str)> {
        let mut route = Vec::new();
        while let [word, ref rest @ ..] = *self.words
            && let Some(direction) = Direction::named(word)
        {
            // Where blocks are numbered, punctuation or a new line shows that a number starts a move.
            let is_adjoining =
                |next| self.text[self.offset(word) + word.len()..self.offset(next)].trim_matches(' ').is_empty();
            let count = rest.first().filter(|next| is_adjoining(next) || board.block_called(next).is_none());
            let count = count.and_then(|count| count.parse::<u8>().ok()).filter(|&count| count > 0);
            self.words = &rest[usize::from(count.is_some())..];
            route.extend(std::iter::repeat_n((direction, word), count.unwrap_or(1).into()));
        }
        route
    }

    /// Reads `13-17` or `13D`.
    fn move_by_cells(&self, board: &Lettered, word: &'a str) -> Result<(Block, Vec<(Direction, &'a str)>)> {
        if let Some(direction) = Direction::named(word) {
            return Err(self.fault(word, format!("say which block goes {direction}, as in `G {direction}`")));
        }
        let (from, way) = word.split_at(word.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(0));
        let target = way.strip_prefix('-').and_then(|cell| cell.parse::<u8>().ok());
        let direction =
            Direction::ALL.into_iter().find(|direction| way.eq_ignore_ascii_case(&direction.to_string()[..1]));
        let (Ok(from), true) = (from.parse(), target.is_some() || direction.is_some()) else {
            let flaw = format!(
                "`{}` is not a block's letter, up, down, left or right, or a move such as 13-17",
                printable(word)
            );
            return Err(self.fault(word, flaw));
        };
        let block = board
            .block_at(from)
            .ok_or_else(|| self.fault(word, format!("no block has its top left in cell {from}")))?;
        let route = match target {
            None => Vec::from_iter(direction),
            Some(to) => {
                let slide = board.slide(Metric::Steps, |slide| slide.from() == block && slide.to().cell() == to);
                slide
                    .ok_or_else(|| self.fault(word, format!("block {} has no way to cell {to}", board.label(block))))?
                    .route()
            }
        };
        Ok((block, route.into_iter().map(|direction| (direction, word)).collect()))
    }
}

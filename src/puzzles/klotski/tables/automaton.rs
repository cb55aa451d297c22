//! Rank in four table steps.
//!
//! Reading a CommonCode symbol by symbol is a finite automaton: its state is the cells filled and
//! the empty cells seen, capped at two. Counting the ways to finish from each state gives every
//! transition the number of smaller codes that it skips, and the rank is the sum of those. The
//! stored table takes a byte, four symbols, at a time.

use std::{
    alloc::{Layout, handle_alloc_error},
    collections::HashMap,
};

use crate::{
    klotski::{
        CommonCode, LAYOUTS, ShortCode,
        state::cells::{ALL_CELLS, BIG, SYMBOL_CELLS, is_head},
    },
    store::Section,
};

/// The state from which no layout can be finished.
pub(super) const DEAD: usize = 0;
/// The state in which only zeros, empty cells or padding, can follow.
pub(super) const DONE: usize = 1;
const ROW_BITS: u32 = 10;
pub(super) const HEADS: usize = 16;
/// The length of the stored table: the heads' first ranks, then 654 rows.
pub(crate) const AUTOMATON_BYTES: u64 = 4 * (HEADS as u64 + 654 * 256);

/// The automaton one symbol at a time, with states that have the same endings merged.
pub(super) struct States {
    pub next: Vec<[usize; 4]>,
    pub endings: Vec<u32>,
    pub heads: [usize; HEADS],
}

struct Explorer {
    states: States,
    by_position: HashMap<(u32, u32), usize>,
    by_next: HashMap<[usize; 4], usize>,
}

impl Explorer {
    fn state(&mut self, filled: u32, empty: u32) -> usize {
        if filled == ALL_CELLS {
            return if empty == 2 { DONE } else { DEAD };
        }
        if let Some(&state) = self.by_position.get(&(filled, empty)) {
            return state;
        }
        let cell = filled.trailing_ones();
        let next = [0, 1, 2, 3].map(|symbol| {
            let cells = SYMBOL_CELLS[symbol] << cell;
            let fits = cells & (filled | !ALL_CELLS) == 0 && (symbol != 1 || cell % 4 != 3);
            if fits { self.state(filled | cells, 2.min(empty + u32::from(symbol == 0))) } else { DEAD }
        });
        let states = &mut self.states;
        let state = *self.by_next.entry(next).or_insert_with(|| {
            states.endings.push(next.iter().map(|&state| states.endings[state]).sum());
            states.next.push(next);
            states.next.len() - 1
        });
        self.by_position.insert((filled, empty), state);
        state
    }
}

impl States {
    pub fn new() -> Self {
        let next = vec![[DEAD; 4], [DONE, DEAD, DEAD, DEAD]];
        let by_next = next.iter().copied().zip(0..).collect();
        let states = Self { next, endings: vec![0, 1], heads: [DEAD; HEADS] };
        let mut explorer = Explorer { states, by_position: HashMap::new(), by_next };
        for head in (0..HEADS as u32).filter(|&head| is_head(head)) {
            explorer.states.heads[head as usize] = explorer.state(BIG << head, 0);
        }
        explorer.states
    }

    /// The stored table. Row 0 is dead, rows 1 to 16 are the heads, and the rest are numbered as
    /// they are first met.
    pub fn byte_table(&self) -> Vec<u8> {
        let mut table = Vec::with_capacity(AUTOMATON_BYTES as usize);
        let mut first_rank = 0u32;
        for head in self.heads {
            table.extend(first_rank.to_le_bytes());
            first_rank += self.endings[head];
        }
        let mut rows: Vec<usize> = [DEAD].into_iter().chain(self.heads).collect();
        let mut row_of = vec![None; self.next.len()];
        row_of[DEAD] = Some(0);
        let mut row = 0;
        while let Some(&start) = rows.get(row) {
            let mut skipped = 0;
            for byte in 0..256 {
                let state = [6, 4, 2, 0].iter().fold(start, |state, shift| self.next[state][byte >> shift & 3]);
                let next_row = *row_of[state].get_or_insert_with(|| {
                    rows.push(state);
                    rows.len() as u32 - 1
                });
                table.extend(if state == DEAD { 0 } else { skipped << ROW_BITS | next_row }.to_le_bytes());
                skipped += self.endings[state];
            }
            row += 1;
        }
        table
    }
}

/// The bytes of the section that every Klotski table starts with.
pub(crate) fn automaton_bytes() -> Vec<u8> {
    States::new().byte_table()
}

/// A section that no file holds.
pub(super) fn section_of(bytes: &[u8]) -> Section {
    Section::copy_of(bytes).unwrap_or_else(|_| handle_alloc_error(Layout::for_value(bytes)))
}

/// The `index`th little-endian word of `bytes`. Only a damaged table asks beyond the end.
#[inline(always)]
pub(super) fn word(bytes: &[u8], index: usize) -> u32 {
    bytes.as_chunks().0.get(index).map_or(0, |&word| u32::from_le_bytes(word))
}

/// The stored table, mapped or in memory.
#[derive(Clone)]
pub(super) struct Automaton(pub Section);

impl Automaton {
    /// The rank, and whether the code was a layout.
    #[inline(always)]
    fn run(&self, code: u64) -> (ShortCode, bool) {
        let table = &*self.0;
        let head = (code >> 32) as usize & 15;
        let mut rank = word(table, head);
        let mut row = head + 1;
        for byte in (code as u32).to_be_bytes() {
            let step = word(table, HEADS + (row << 8 | usize::from(byte)));
            rank = rank.wrapping_add(step >> ROW_BITS);
            row = step as usize & ((1 << ROW_BITS) - 1);
        }
        (ShortCode(rank.min(LAYOUTS - 1)), row != 0)
    }

    #[inline(always)]
    pub fn rank(&self, code: CommonCode) -> ShortCode {
        self.run(code.0).0
    }

    #[inline(always)]
    pub fn checked_rank(&self, code: u64) -> Option<ShortCode> {
        let (rank, valid) = self.run(code);
        (valid && code >> 36 == 0).then_some(rank)
    }
}

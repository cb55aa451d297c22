//! Proving a table of groups right from its entries alone. The checks rank every neighbour from scratch, so
//! they share no numbering with the search that built the table.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Groups, Index, group_list::Record, stored::verify_automaton};
use crate::{
    Result,
    klotski::{Board, Case, CommonCode, LAYOUTS, Metric, state::case::name_groups},
    sys::pool,
};

/// Layouts whose neighbours are looked up together.
const BATCH: usize = 256;

/// What a table holds for the neighbours of a batch of layouts. Finding them, ranking them and
/// reading are loops of their own, so that the cache misses overlap.
#[derive(Default)]
struct Neighbours {
    boards: Vec<Board>,
    values: Vec<u32>,
}

impl Neighbours {
    fn find(&mut self, layouts: &[Board], metric: Metric, index: &Index, read: impl Fn(u32) -> u32) {
        self.boards.clear();
        for board in layouts {
            board.each_move(
                metric,
                #[inline(always)]
                |_, next| self.boards.push(next),
            );
        }
        self.values.clear();
        self.values.extend(self.boards.iter().map(|board| index.rank(board.code()).0));
        for value in &mut self.values {
            *value = read(*value);
        }
    }
}

impl Groups {
    /// Checks every checksum, then proves every case: a group's members are in order, reach each
    /// other and reach nothing else, and its name follows from its seed and size.
    pub fn verify_deep(&self) -> Result<()> {
        verify_automaton(&self.file, &self.automaton)?;
        let records = &self.list.0;
        // The layouts are numbered through, group after group. Each member has its own case and the sizes add up, so each layout gets one number.
        let firsts: Vec<u32> =
            records.iter().scan(0, |next, record| Some(std::mem::replace(next, *next + record.size))).collect();
        let numbers: Vec<AtomicU32> = (0..LAYOUTS).map(|_| AtomicU32::new(u32::MAX)).collect();
        let found = pool::map(records.iter().zip(&firsts), |(record, &first)| {
            Ok((self.prove_group(record, first, &numbers)?, record.size))
        })?;
        let group_of = |board: Board| {
            let number = numbers[self.index().rank(board.code()).0 as usize].load(Relaxed);
            firsts.partition_point(|&first| first <= number) - 1
        };
        let groups = self.groups()?;
        match name_groups(&found, group_of).into_iter().zip(groups).find(|(right, (held, _))| right != held) {
            Some((right, (held, _))) => Err(self.file.damaged(format!("group {held} should be called {right}"))),
            None => Ok(()),
        }
    }

    /// Numbers the group's members from `first` on, and gives its seed.
    fn prove_group(&self, record: &Record, first: u32, numbers: &[AtomicU32]) -> Result<CommonCode> {
        let index = self.index();
        let &Record { group, size, .. } = record;
        let size = size as usize;
        let refuse = |flaw: &str| Err(self.file.damaged(format!("group {group} {flaw}")));
        let members = self.members(group, ..)?;
        let cases = (0..).map(|number| Case { group, number });
        if !members.is_sorted() || !self.lookup_many(&members)?.into_iter().eq(cases.take(size)) {
            return refuse("does not list its members in order");
        }
        for (number, &member) in (first..).zip(&members) {
            numbers[index.rank(member).0 as usize].store(number, Relaxed);
        }
        let number_at = |rank: u32| numbers[rank as usize].load(Relaxed).wrapping_sub(first);

        let seed = members[0];
        let mut seen = vec![false; size];
        let mut reached = vec![seed.board()];
        let mut done = 0;
        let mut neighbours = Neighbours::default();
        seen[0] = true;
        while done < reached.len() {
            let batch = &reached[done..reached.len().min(done + BATCH)];
            neighbours.find(batch, Metric::Cells, index, number_at);
            done += batch.len();
            for (&board, &number) in neighbours.boards.iter().zip(&neighbours.values) {
                let Some(seen) = seen.get_mut(number as usize) else { return refuse("has a move that leaves it") };
                if !std::mem::replace(seen, true) {
                    reached.push(board);
                }
            }
        }
        if done == size { Ok(seed) } else { refuse("has members that do not reach each other") }
    }
}

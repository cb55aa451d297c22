//! Proving a table of groups right from its entries alone. The checks rank every neighbour from scratch, so
//! they share no numbering with the search that built the table.

use super::{
    Groups, Index,
    automaton::word,
    seats::{GROUPS, GroupList, Record},
    stored::verify_automaton,
};
use crate::{
    Result,
    klotski::{Board, CommonCode, LAYOUTS, Metric, ShortCode, state::case::name_groups},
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
        let groups = self.groups()?;
        let layouts: u64 = groups.iter().map(|&(_, size)| u64::from(size)).sum();
        let laid_out = |[list, pages]: [Vec<u8>; 2]| *self.list == list && *self.pages == pages;
        if layouts != u64::from(LAYOUTS) || !laid_out(GroupList::new(groups.clone()).sections()) {
            return Err(self.file.damaged("its list of groups does not add up"));
        }

        let seats = self.file.section(3)?;
        let members = self.file.section(4)?;
        let records = (0..GROUPS).map(|number| self.record(number)).collect::<Result<Vec<_>>>()?;
        let found = pool::map(&records, |record| Ok((self.prove_group(record, &seats, &members)?, record.size)))?;
        let group_of = |board: Board| {
            let seat = word(&seats, self.index().rank(board.code()).0 as usize);
            records.partition_point(|record| record.first_seat <= seat) - 1
        };
        match name_groups(&found, group_of).into_iter().zip(groups).find(|(right, (held, _))| right != held) {
            Some((right, (held, _))) => Err(self.file.damaged(format!("group {held} should be called {right}"))),
            None => Ok(()),
        }
    }

    /// Gives the group's seed.
    fn prove_group(&self, record: &Record, seats: &[u8], members: &[u8]) -> Result<CommonCode> {
        let index = self.index();
        let size = record.size as usize;
        let refuse = |flaw: &str| Err(self.file.damaged(format!("group {} {flaw}", record.group)));
        let number_at = |rank: u32| word(seats, rank as usize).wrapping_sub(record.first_seat) as usize;
        let ranks: Vec<u32> = (0..size).map(|number| word(members, record.first_member as usize + number)).collect();
        let seated = ranks.iter().enumerate().all(|(number, &rank)| rank < LAYOUTS && number_at(rank) == number);
        if !seated || !ranks.is_sorted() {
            return refuse("does not list its members in order");
        }

        let seed = index.unrank(ShortCode(ranks[0]));
        let mut seen = vec![false; size];
        let mut reached = vec![seed.board()];
        let mut done = 0;
        let mut neighbours = Neighbours::default();
        seen[0] = true;
        while done < reached.len() {
            let batch = &reached[done..reached.len().min(done + BATCH)];
            neighbours.find(batch, Metric::Cells, index, |rank| number_at(rank) as u32);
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

//! Proving a table right from its entries alone. The checks rank every neighbour from scratch, so
//! they share no numbering with the search that built the table.

use std::ops::Range;

use super::{
    Distances, Groups, Index,
    automaton::word,
    distances::Entries,
    seats::{GROUPS, GroupList, Record},
    stored::{rank_runs, verify_automaton},
};
use crate::{
    Result,
    klotski::{
        Board, CommonCode, LAYOUTS, Metric, ShortCode,
        state::{board::Decoder, case::name_groups},
    },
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
    /// Where the neighbours of each layout end.
    ends: Vec<usize>,
}

impl Neighbours {
    fn find(&mut self, layouts: &[Board], metric: Metric, index: &Index, read: impl Fn(u32) -> u32) {
        self.boards.clear();
        self.ends.clear();
        for board in layouts {
            board.each_move(
                metric,
                #[inline(always)]
                |_, next| self.boards.push(next),
            );
            self.ends.push(self.boards.len());
        }
        self.values.clear();
        self.values.extend(self.boards.iter().map(|board| index.rank(board.code()).0));
        self.values.iter_mut().for_each(|value| *value = read(*value));
    }

    fn of_each(&self) -> impl Iterator<Item = &[u32]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.values[start..end])
    }
}

/// What is wrong with a distance, given those of the neighbours.
fn flaw(distance: u16, neighbours: &[u32]) -> Option<&'static str> {
    let all = || neighbours.iter().map(|&other| other as u16);
    match (distance - all().fold(distance, u16::min), all().fold(distance, u16::max) - distance) {
        (1.., _) if distance == Distances::UNSOLVABLE => Some("is marked unsolvable but has a solvable neighbour"),
        (2.., _) | (_, 2..) => Some("differs from a neighbour by more than 1"),
        (0, _) if distance != 0 && distance != Distances::UNSOLVABLE => Some("has no nearer neighbour"),
        _ => None,
    }
}

impl Distances {
    /// Checks every checksum, then proves every distance: exactly the goals are at 0, neighbours
    /// differ by at most 1, every other solvable layout has a nearer neighbour, and no unsolvable
    /// layout has a solvable one.
    pub fn verify_deep(&self) -> Result<()> {
        verify_automaton(&self.file, &self.automaton)?;
        let (entries, histogram) = (self.entries()?, self.file.histogram());
        let mirrored = self.recipe().symmetries().contains(&1);
        let counts = pool::map(rank_runs(), |ranks| self.prove_run(&entries, mirrored, ranks))?;
        let totals =
            (0..histogram.len()).map(|depth| counts.iter().map(|counts| u64::from(counts[depth])).sum::<u64>());
        if totals.eq(histogram.iter().copied()) {
            return Ok(());
        }
        Err(self.file.damaged("its histogram does not count its entries"))
    }

    /// Gives the run's histogram.
    fn prove_run(&self, entries: &Entries, mirrored: bool, ranks: Range<u32>) -> Result<Vec<u32>> {
        let (index, mut counts) = (self.index(), vec![0; self.file.histogram().len()]);
        let refuse = |board: Board, flaw: &str| Err(self.file.damaged(format!("layout {} {flaw}", board.code())));
        let (mut decoder, mut boards, mut distances, mut twins) = (Decoder::new(), Vec::new(), Vec::new(), Vec::new());
        for (rank, layout) in ranks.clone().zip(index.layouts(ranks)) {
            let (board, distance) = (decoder.board(layout), entries.get(rank));
            match counts.get_mut(usize::from(distance)) {
                Some(count) => *count += 1,
                None if distance == Self::UNSOLVABLE => {}
                None => return refuse(board, "is further than its histogram goes"),
            }
            if (distance == 0) != self.recipe().is_goal(layout) {
                return refuse(board, "disagrees with the goal");
            }
            // What holds for one of two equally distant twins holds for the other.
            if mirrored && board.mirror_horizontal().0 < board.0 {
                twins.push((board, distance));
            } else {
                boards.push(board);
                distances.push(distance);
            }
        }
        for (board, distance) in twins {
            if entries.get(index.rank(board.mirror_horizontal().code()).0) != distance {
                return refuse(board, "is not as far as its mirror image");
            }
        }
        let mut neighbours = Neighbours::default();
        for (boards, distances) in boards.chunks(BATCH).zip(distances.chunks(BATCH)) {
            neighbours.find(boards, self.metric(), index, |rank| entries.get(rank).into());
            for ((&board, &distance), others) in boards.iter().zip(distances).zip(neighbours.of_each()) {
                if let Some(flaw) = flaw(distance, others) {
                    return refuse(board, flaw);
                }
            }
        }
        Ok(counts)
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

        let (seats, members) = (self.file.section(3)?, self.file.section(4)?);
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
        let (index, size) = (self.index(), record.size as usize);
        let refuse = |flaw: &str| Err(self.file.damaged(format!("group {} {flaw}", record.group)));
        let number_at = |rank: u32| word(seats, rank as usize).wrapping_sub(record.first_seat) as usize;
        let ranks: Vec<u32> = (0..size).map(|number| word(members, record.first_member as usize + number)).collect();
        let seated = ranks.iter().enumerate().all(|(number, &rank)| rank < LAYOUTS && number_at(rank) == number);
        if !seated || !ranks.is_sorted() {
            return refuse("does not list its members in order");
        }

        let seed = index.unrank(ShortCode(ranks[0]));
        let (mut seen, mut reached, mut done) = (vec![false; size], vec![seed.board()], 0);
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

//! Proving a table right from its entries alone. The checks rank every neighbour from scratch, so
//! they share no numbering with the search that built the table.

use super::{
    Board, CommonCode, Distances, Groups, LAYOUTS, Metric,
    automaton::word,
    board::Decoder,
    case::name_groups,
    groups::{GROUPS, GroupList, Record},
    stored::{rank_runs, verify_automaton},
};
use crate::{Result, store::pool};

impl Distances {
    /// Checks every checksum, then proves every distance: exactly the goals are at 0, neighbours
    /// differ by at most 1, every other solvable layout has a nearer neighbour, and no unsolvable
    /// layout has a solvable one.
    pub fn verify_deep(&self) -> Result<()> {
        verify_automaton(&self.file, &self.automaton)?;
        let (entries, index, histogram) = (self.entries()?, self.index(), self.file.histogram());
        let distance_of = |board: Board| entries.get(index.rank(board.code()).0);
        let mirrored = self.recipe().symmetries().contains(&1);
        let flaw = |layout: CommonCode, board: Board, distance: u16| {
            if (distance == 0) != self.recipe().is_goal(layout) {
                return Some("disagrees with the goal");
            }
            // What holds for one of two equally distant twins holds for the other.
            let twin = board.mirror_horizontal();
            if mirrored && twin.0 < board.0 {
                return (distance_of(twin) != distance).then_some("is not as far as its mirror image");
            }
            let (mut nearest, mut furthest) = (distance, distance);
            board.each_move(self.metric(), |_, next| {
                let other = distance_of(next);
                (nearest, furthest) = (nearest.min(other), furthest.max(other));
            });
            match (distance - nearest, furthest - distance) {
                (1.., _) if distance == Self::UNSOLVABLE => Some("is marked unsolvable but has a solvable neighbour"),
                (2.., _) | (_, 2..) => Some("differs from a neighbour by more than 1"),
                (0, _) if distance != 0 && distance != Self::UNSOLVABLE => Some("has no nearer neighbour"),
                _ => None,
            }
        };
        let counts = pool::map(rank_runs(), |ranks| {
            let (mut counts, mut decoder) = (vec![0u32; histogram.len()], Decoder::new());
            for (rank, layout) in ranks.clone().zip(index.layouts(ranks)) {
                let distance = entries.get(rank);
                let counted = counts.get_mut(usize::from(distance)).map(|count| *count += 1);
                let beyond = counted.is_none() && distance != Self::UNSOLVABLE;
                let flaw = flaw(layout, decoder.board(layout), distance);
                if let Some(flaw) = flaw.or(beyond.then_some("is further than its histogram goes")) {
                    return Err(self.file.damaged(format!("layout {layout} {flaw}")));
                }
            }
            Ok(counts)
        })?;
        let totals =
            (0..histogram.len()).map(|depth| counts.iter().map(|counts| u64::from(counts[depth])).sum::<u64>());
        if totals.eq(histogram.iter().copied()) {
            return Ok(());
        }
        Err(self.file.damaged("its histogram does not count its entries"))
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

        let seed = index.unrank(super::ShortCode(ranks[0]));
        let (mut seen, mut waiting, mut leaks) = (vec![false; size], vec![seed.board()], false);
        seen[0] = true;
        while let Some(board) = waiting.pop() {
            board.each_move(Metric::Cells, |_, next| match seen.get_mut(number_at(index.rank(next.code()).0)) {
                Some(true) => {}
                Some(seen) => {
                    *seen = true;
                    waiting.push(next);
                }
                None => leaks = true,
            });
        }
        match (leaks, seen.contains(&false)) {
            (true, _) => refuse("has a move that leaves it"),
            (_, true) => refuse("has members that do not reach each other"),
            _ => Ok(seed),
        }
    }
}

//! Shortest ways to a table's pattern.
//!
//! With exact distances this is a walk downhill. With bounds it is a small IDA* search, which also
//! recovers the distances that such a table does not hold.

use super::{Distance, Table};
use crate::{
    Error, ErrorKind, Result,
    cube::{Cube, Turn},
};

/// The lookups that one way may take. With exact distances a sound table needs a few hundred.
fn patience(table: &Table) -> u32 {
    if table.recipe().base().is_some() { 20_000_000 } else { 100_000 }
}

struct Walk<'a> {
    table: &'a Table,
    path: Vec<Turn>,
    found: Vec<Vec<Turn>>,
    limit: usize,
    lookups_left: u32,
}

impl Walk<'_> {
    /// Extends the path in every way that reaches a goal at a cost of exactly `left`.
    fn descend(&mut self, cube: &Cube, left: u8) -> Result<()> {
        let recipe = self.table.recipe();
        self.lookups_left = self.lookups_left.checked_sub(1).ok_or_else(|| self.table.no_way_found())?;
        if self.table.lookup(cube)?.value().is_none_or(|bound| bound > left) {
            return Ok(());
        }
        if left == 0 && recipe.is_goal(cube) {
            self.found.push(self.path.clone());
            self.lookups_left = patience(self.table);
        }
        for &turn in recipe.turns() {
            // Turns of one face merge, and those of opposite faces commute.
            let redundant = |last: &Turn| {
                last.face() == turn.face() || (last.face() == turn.face().opposite() && last.face() > turn.face())
            };
            let Some(left) = left.checked_sub(recipe.metric().cost(turn)) else { continue };
            if self.found.len() < self.limit && !self.path.last().is_some_and(redundant) {
                self.path.push(turn);
                self.descend(&cube.turned(turn), left)?;
                self.path.pop();
            }
        }
        Ok(())
    }
}

impl Table {
    /// Up to `limit` shortest ways from the cube to the pattern; none if it is unsolvable.
    ///
    /// Ways that differ only in the order of turns of opposite faces count as one.
    pub fn solutions(&self, cube: &Cube, limit: usize) -> Result<Vec<Vec<Turn>>> {
        let distance = self.lookup(cube)?;
        let Some(least) = distance.value().filter(|_| limit > 0) else { return Ok(Vec::new()) };
        let found = self.shortest_within(cube, least, if distance.is_exact() { least } else { u8::MAX }, limit)?;
        if found.is_empty() { Err(self.no_way_found()) } else { Ok(found) }
    }

    /// The turns that begin a shortest way from the cube to the pattern.
    pub fn best_turns(&self, cube: &Cube) -> Result<Vec<Turn>> {
        let metric = self.recipe().metric();
        let Some(way) = self.solutions(cube, 1)?.pop() else { return Ok(Vec::new()) };
        let mut best = Vec::new();
        for &turn in self.recipe().turns() {
            if let Some(left) = (metric.length(&way) as u8).checked_sub(metric.cost(turn))
                && self.is_at(&cube.turned(turn), left)?
            {
                best.push(turn);
            }
        }
        Ok(best)
    }

    /// Whether the cube's distance is exactly `depth`.
    pub(super) fn is_at(&self, cube: &Cube, depth: u8) -> Result<bool> {
        let Distance::AtLeast(least) = self.lookup(cube)? else { return Ok(self.lookup(cube)?.value() == Some(depth)) };
        let way = self.shortest_within(cube, least, depth, 1)?.pop();
        Ok(way.is_some_and(|way| self.recipe().metric().length(&way) == usize::from(depth)))
    }

    fn shortest_within(&self, cube: &Cube, least: u8, greatest: u8, limit: usize) -> Result<Vec<Vec<Turn>>> {
        let mut walk = Walk { table: self, path: Vec::new(), found: Vec::new(), limit, lookups_left: patience(self) };
        for length in least..=greatest {
            walk.descend(cube, length)?;
            if !walk.found.is_empty() {
                break;
            }
        }
        Ok(walk.found)
    }

    fn no_way_found(&self) -> Error {
        if self.recipe().base().is_none() {
            return self.0.container.damaged("its distances lead to no goal");
        }
        let why = "holds only bounds, and they lead to no goal from this cube in reasonable time";
        Error::new(ErrorKind::WrongTable, format!("{} {why}; build its recipe without `base`", self.info().name()))
    }
}

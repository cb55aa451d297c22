//! The paths of one length that pruning tables do not rule out.
//!
//! It is a depth-first search that expands several cubes at a time, so that their reads of memory overlap. The paths still come
//! in order: by their start, and then by their turns.

use std::sync::{Arc, LazyLock};

use super::tables::Pruning;
use crate::{
    bit_sets,
    cube::{Cube, Metric, Turn},
    solve::turns::{self, TurnSet},
};

/// How many cubes are expanded at once. With more, work is wasted on those after the path that ends the search.
const BATCH: usize = 16;

static TURNS: LazyLock<[Cube; 18]> = LazyLock::new(|| Turn::ALL.map(Cube::from));
static FOLLOWERS: LazyLock<[TurnSet; 18]> =
    LazyLock::new(|| Turn::ALL.map(|last| turns::set_of(|next| next.may_follow(last, Metric::Htm))));

/// The turns that are worth making after this one.
pub(super) fn followers(last: Turn) -> TurnSet {
    FOLLOWERS[last.index()]
}

/// Which paths are wanted.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub(super) length: u8,
    pub(super) turns: TurnSet,
    /// Those of them that may come last.
    pub(super) last_turns: TurnSet,
}

/// How a cube came about.
#[derive(Clone, Copy)]
struct Link {
    /// The place of its parent in the level above or, for a start, its own among all the starts.
    parent: u32,
    /// The place among [`Turn::ALL`] of the turn that made it.
    turn: u8,
    /// The turns that may come next.
    next: TurnSet,
}

/// Some cubes at one depth.
#[derive(Default)]
struct Level {
    cubes: Vec<Cube>,
    links: Vec<Link>,
    /// How many of them have been expanded.
    expanded: usize,
}

#[derive(Default)]
pub(super) struct Paths {
    shape: Shape,
    levels: Vec<Level>,
    /// That of the level that was made last.
    depth: usize,
    bounds: Vec<u8>,
    pub(super) nodes: u64,
    pub(super) lookups: u64,
}

impl Paths {
    /// Begins anew. Each start comes with the turns that may be first.
    pub(super) fn start(&mut self, starts: &[Cube], firsts: &[TurnSet], shape: Shape, tables: &[Arc<dyn Pruning>]) {
        self.shape = shape;
        self.levels.resize_with(self.levels.len().max(usize::from(shape.length) + 1), Level::default);
        self.depth = 0;
        let Level { cubes, links, .. } = &mut self.levels[0];
        starts.clone_into(cubes);
        links.clear();
        links.extend((0..).zip(firsts).map(|(parent, &next)| Link { parent, turn: 0, next }));
        self.prune(tables);
    }

    /// The cubes at the ends of the paths that the last call has completed.
    pub(super) fn ends(&self) -> &[Cube] {
        if self.depth == usize::from(self.shape.length) { &self.levels[self.depth].cubes } else { &[] }
    }

    /// The links from one of the [`ends`](Self::ends) back to its start.
    fn ancestry(&self, end: usize) -> impl Iterator<Item = Link> {
        self.levels[..=self.depth].iter().rev().scan(end, |place, level| {
            let link = level.links[*place];
            *place = link.parent as usize;
            Some(link)
        })
    }

    /// The place of an end's start.
    pub(super) fn start_of(&self, end: usize) -> usize {
        self.ancestry(end).last().map_or(0, |link| link.parent as usize)
    }

    /// The path to an end.
    pub(super) fn path(&self, end: usize) -> Vec<Turn> {
        let mut path: Vec<Turn> =
            self.ancestry(end).take(self.depth).map(|link| Turn::ALL[usize::from(link.turn)]).collect();
        path.reverse();
        path
    }

    /// The turns that may follow that path.
    pub(super) fn next_turns(&self, end: usize) -> TurnSet {
        self.levels[self.depth].links[end].next
    }

    /// Expands one batch, unless none is left.
    pub(super) fn advance(&mut self, tables: &[Arc<dyn Pruning>]) -> bool {
        let Shape { length, turns, last_turns } = self.shape;
        let open = &self.levels[..(self.depth + 1).min(length.into())];
        let Some(depth) = open.iter().rposition(|level| level.expanded < level.cubes.len()) else { return false };
        self.depth = depth + 1;
        let allowed = if self.depth == usize::from(length) { last_turns } else { turns };
        let [parents, children, ..] = &mut self.levels[depth..] else { unreachable!("each depth has a level") };
        let batch = parents.expanded..parents.cubes.len().min(parents.expanded + BATCH);
        parents.expanded = batch.end;

        let (effects, followers) = (&*TURNS, &*FOLLOWERS);
        children.links.clear();
        for parent in batch {
            for turn in bit_sets::members((parents.links[parent].next & allowed).into()) {
                children.links.push(Link { parent: parent as u32, turn: turn as u8, next: followers[turn] });
            }
        }
        children.cubes.resize(children.links.len(), Cube::SOLVED);
        let factors = |link: &Link| (&parents.cubes[link.parent as usize], &effects[usize::from(link.turn)]);
        Cube::multiply_many(children.links.iter().map(factors), &mut children.cubes);
        self.prune(tables);
        true
    }

    /// Keeps the cubes of the newest level that may still reach the goal in time.
    fn prune(&mut self, tables: &[Arc<dyn Pruning>]) {
        let left = self.shape.length - self.depth as u8;
        let Level { cubes, links, expanded } = &mut self.levels[self.depth];
        *expanded = 0;
        self.nodes += cubes.len() as u64;
        for table in tables {
            self.lookups += cubes.len() as u64;
            self.bounds.resize(cubes.len(), 0);
            table.lower_bounds(cubes, &mut self.bounds);
            let mut kept = 0;
            for (place, &bound) in self.bounds.iter().enumerate() {
                // Copied in any case, and overwritten if it is pruned, so that nothing branches.
                cubes[kept] = cubes[place];
                links[kept] = links[place];
                kept += usize::from(bound <= left);
            }
            cubes.truncate(kept);
            links.truncate(kept);
        }
    }
}

//! A layout's *place*: how many layouts of its mix have a lower code.
//!
//! This is the [rank automaton](super::automaton) again, with the blocks that are still to come as part of its state.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::automaton::{DEAD, DONE, HEADS, States};
use crate::klotski::{CommonCode, Mix};

const SYMBOLS: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Node {
    /// For each symbol, the node after it, and the layouts that a smaller one would have led to.
    next: [u32; 4],
    skipped: [u32; 4],
}

pub(crate) struct Census {
    nodes: Vec<Node>,
    /// For each type of mix and each cell of the 2x2, the first place and the first node.
    starts: Vec<[(u32, u32); HEADS]>,
    /// By its numbers of flat and upright blocks, the type of the mix that has no singles.
    first_types: [[u8; 8]; 8],
}

struct Explorer {
    states: States,
    nodes: Vec<Node>,
    /// For a state and the blocks to come, the node and its number of endings.
    known: FxHashMap<(usize, [u8; 3]), (u32, u32)>,
}

impl Explorer {
    /// Node 0 has no endings, or only zeros.
    fn explore(&mut self, state: usize, blocks: [u8; 3]) -> (u32, u32) {
        if state == DEAD || state == DONE {
            return (0, (state == DONE && blocks == [0; 3]).into());
        }
        if let Some(&known) = self.known.get(&(state, blocks)) {
            return known;
        }
        let mut node = Node::default();
        let mut total = 0;
        for (symbol, next) in self.states.next[state].into_iter().enumerate() {
            node.skipped[symbol] = total;
            let mut rest = blocks;
            match symbol.checked_sub(1).map(|shape| &mut rest[shape]) {
                Some(0) => continue,
                Some(count) => *count -= 1,
                None => {}
            }
            let (next, endings) = self.explore(next, rest);
            node.next[symbol] = next;
            total += endings;
        }
        let found = if total == 0 { (0, 0) } else { (self.nodes.len() as u32, total) };
        self.nodes.extend((total > 0).then_some(node));
        self.known.insert((state, blocks), found);
        found
    }
}

impl Census {
    /// One for the whole program, made when it is first asked for.
    pub(crate) fn shared() -> &'static Self {
        static SHARED: LazyLock<Census> = LazyLock::new(Census::new);
        &SHARED
    }

    fn new() -> Self {
        let last = Node { next: [0; 4], skipped: [0, u32::MAX, u32::MAX, u32::MAX] };
        let mut explorer = Explorer { states: States::new(), nodes: vec![last], known: FxHashMap::default() };
        let mut starts = Vec::new();
        let mut first_types = [[0; 8]; 8];
        for (Mix { flat, upright, single }, mix_type) in Mix::all().zip(0..) {
            first_types[usize::from(flat)][usize::from(upright)] = mix_type - single;
            let mut place = 0;
            starts.push(explorer.states.heads.map(|state| {
                let (node, endings) = explorer.explore(state, [flat, upright, single]);
                place += endings;
                (place - endings, node)
            }));
        }
        Self { nodes: explorer.nodes, starts, first_types }
    }

    /// The type of the layout's mix, and its place. A code that is no layout gets some numbers too.
    #[inline]
    pub(crate) fn place(&self, layout: CommonCode) -> (u8, u32) {
        const LOW_BITS: u32 = 0x5555_5555;
        let mut symbols = layout.0 as u32;
        let [low, high] = [symbols & LOW_BITS, symbols >> 1 & LOW_BITS];
        let [flat, upright, single] = [low & !high, high & !low, low & high].map(|shape| shape.count_ones() as usize);
        let mix_type = (usize::from(self.first_types[flat % 8][upright % 8]) + single).min(self.starts.len() - 1);
        let (mut place, mut node) = self.starts[mix_type][usize::from(layout.head())];
        while symbols != 0 {
            let Node { next, skipped } = &self.nodes[node as usize];
            place = place.wrapping_add(skipped[(symbols >> 30) as usize]);
            node = next[(symbols >> 30) as usize];
            symbols <<= 2;
        }
        (mix_type as u8, place)
    }

    /// The layout that has this place, if any does.
    #[inline]
    pub(crate) fn layout(&self, mix_type: u8, place: u32) -> Option<CommonCode> {
        let starts = self.starts.get(usize::from(mix_type))?;
        let head = starts.partition_point(|&(first, _)| first <= place) - 1;
        let (first, mut node) = starts[head];
        let mut rest = place - first;
        let mut code = head as u64;
        for _ in 0..SYMBOLS {
            let Node { next, skipped } = &self.nodes[node as usize];
            let symbol = skipped[1..].iter().filter(|&&skipped| skipped <= rest).count();
            rest -= skipped[symbol];
            node = next[symbol];
            code = code << 2 | symbol as u64;
        }
        // Past the last place, the head is one that the 2x2 cannot have.
        (head < HEADS - 1).then_some(CommonCode(code))
    }
}

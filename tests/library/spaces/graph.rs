//! Any graph as a space.

use puzzlebase::Space;

use crate::common::dice::Dice;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub cost: u8,
}

/// A state is a node, whose number is its rank. A move is a place among the edges.
#[derive(Clone)]
pub struct Graph {
    pub identity: String,
    /// For each rank, whether it belongs to a state. The node after the last is a state without a rank.
    pub is_state: Vec<bool>,
    pub goals: Vec<usize>,
    pub edges: Vec<Edge>,
    /// For each node, the places of its edges.
    pub leaving: Vec<Vec<usize>>,
    pub arriving: Vec<Vec<usize>>,
}

impl Graph {
    /// With no edges, and node 0 as its goal.
    pub fn new(ranks: usize) -> Self {
        Self {
            identity: format!("a graph of {ranks}"),
            is_state: vec![true; ranks],
            goals: vec![0],
            edges: Vec::new(),
            leaving: vec![Vec::new(); ranks + 1],
            arriving: vec![Vec::new(); ranks + 1],
        }
    }

    pub fn add(&mut self, from: usize, to: usize, cost: u8) {
        self.leaving[from].push(self.edges.len());
        self.arriving[to].push(self.edges.len());
        self.edges.push(Edge { from, to, cost });
    }

    /// Each node leads to the one before it, at these costs.
    pub fn chain(costs: &[u8]) -> Self {
        let mut graph = Self::new(costs.len() + 1);
        for (to, &cost) in costs.iter().enumerate() {
            graph.add(to + 1, to, cost);
        }
        graph
    }

    /// Some nodes have no move, most moves lead one way, and a few lead out of the space. If `costs` has 0, there are free circles.
    pub fn random(seed: u64, ranks: usize, costs: &[u8]) -> Self {
        let dice = &mut Dice(seed);
        let mut graph = Self::new(ranks);
        graph.is_state = (0..ranks).map(|rank| rank == 0 || !dice.one_in(7)).collect();
        let states = graph.states();
        graph.goals = (0..=dice.below(3) + ranks / 1000).map(|_| dice.pick(&states)).collect();
        for goal in graph.goals.clone() {
            graph.add(dice.pick(&states), goal, dice.pick(costs));
        }
        for &from in &states {
            for _ in 0..dice.pick(&[0, 1, 2, 3, 3, 4]) {
                let to = if dice.one_in(30) { ranks } else { dice.pick(&states) };
                let cost = dice.pick(costs);
                graph.add(from, to, cost);
                if dice.one_in(4) {
                    graph.add(to, from, cost);
                }
            }
        }
        graph
    }

    pub fn states(&self) -> Vec<usize> {
        (0..self.is_state.len()).filter(|&node| self.is_state[node]).collect()
    }
}

impl Space for Graph {
    type State = usize;
    type Move = usize;

    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn len(&self) -> u64 {
        self.is_state.len() as u64
    }

    fn rank(&self, &node: &usize) -> Option<u64> {
        (node < self.is_state.len()).then_some(node as u64)
    }

    fn unrank(&self, rank: u64) -> Option<usize> {
        self.is_state[rank as usize].then_some(rank as usize)
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, &node: &usize, mut visit: impl FnMut(usize, usize)) {
        for &edge in &self.leaving[node] {
            visit(edge, self.edges[edge].to);
        }
    }

    fn predecessors(&self, &node: &usize, mut visit: impl FnMut(usize, usize)) {
        for &edge in &self.arriving[node] {
            visit(edge, self.edges[edge].from);
        }
    }

    fn cost(&self, &edge: &usize) -> u8 {
        self.edges[edge].cost
    }
}

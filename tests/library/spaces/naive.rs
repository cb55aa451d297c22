//! Dijkstra's search with a heap. It shares no code with the library.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::graph::{Edge, Graph};

/// The distance of each node, and last that of the one without a rank, through which no way leads.
pub fn distances(graph: &Graph) -> Vec<Option<u16>> {
    let outside = graph.is_state.len();
    let mut edges_into = HashMap::<usize, Vec<Edge>>::new();
    for &edge in graph.edges.iter().filter(|edge| edge.from != outside) {
        edges_into.entry(edge.to).or_default().push(edge);
    }
    let mut distances = vec![None; outside + 1];
    let mut waiting: BinaryHeap<_> = graph.goals.iter().map(|&goal| Reverse((0u32, goal))).collect();
    while let Some(Reverse((distance, node))) = waiting.pop() {
        if distances[node].is_none() {
            distances[node] = Some(distance.try_into().unwrap());
            for edge in edges_into.get(&node).into_iter().flatten() {
                waiting.push(Reverse((distance + u32::from(edge.cost), edge.from)));
            }
        }
    }
    distances
}

/// The edges from `node` that lose no ground. A goal has none.
pub fn best_edges(graph: &Graph, distances: &[Option<u16>], node: usize) -> Vec<usize> {
    let is_best = |&edge: &usize| {
        let Edge { to, cost, .. } = graph.edges[edge];
        distances[to].is_some_and(|rest| Some(rest + u16::from(cost)) == distances[node])
    };
    if graph.goals.contains(&node) { Vec::new() } else { graph.leaving[node].iter().copied().filter(is_best).collect() }
}

/// Every shortest way from `node`, in a graph without free moves.
pub fn solutions(graph: &Graph, distances: &[Option<u16>], node: usize) -> Vec<Vec<usize>> {
    if graph.goals.contains(&node) {
        return vec![Vec::new()];
    }
    let mut ways = Vec::new();
    for edge in best_edges(graph, distances, node) {
        for rest in solutions(graph, distances, graph.edges[edge].to) {
            ways.push([vec![edge], rest].concat());
        }
    }
    ways
}

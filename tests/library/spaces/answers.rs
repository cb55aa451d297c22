//! All that the table of a random graph says.

use std::collections::{BTreeSet, HashMap, HashSet};

use puzzlebase::{
    Distance, ErrorKind, Table,
    catalog::{Sample, TableFile},
};

use super::{file_of, graph::Graph, naive, table_of};
use crate::common::forms;

/// One node, a few, and either side of the builder's blocks of 1024.
const SIZES: [usize; 8] = [1, 2, 7, 64, 301, 1023, 1025, 2501];
const COSTS: [&[u8]; 7] = [&[1], &[0], &[0, 1, 1], &[1, 2, 9], &[0, 0, 3, 20], &[1, 100, 255], &[0, 254, 255]];
/// Of a larger graph, about so many nodes are solved.
const SOLVED_NODES: usize = 40;
const SOLUTIONS: usize = 5;

struct Comparison<'a> {
    graph: &'a Graph,
    table: Table<Graph>,
    wanted: &'a [Option<u16>],
}

impl Comparison<'_> {
    fn distance(&self, node: usize) -> Distance {
        self.wanted[node].map_or(Distance::Unsolvable, Distance::Exact)
    }

    fn deepest(&self) -> u16 {
        self.wanted.iter().copied().flatten().max().unwrap()
    }

    fn histogram(&self) {
        let mut histogram = vec![0; usize::from(self.deepest()) + 1];
        for &distance in self.wanted.iter().flatten() {
            histogram[usize::from(distance)] += 1;
        }
        assert_eq!(self.table.info().histogram(), histogram);
        let encoding = match self.deepest() {
            0..=14 => "nibbles",
            15..=254 => "bytes",
            _ => "words",
        };
        assert_eq!(self.table.info().encoding(), encoding);
    }

    fn lookups(&self) {
        let nodes = Vec::from_iter(0..self.wanted.len());
        let mut distances = vec![Distance::Exact(1); nodes.len()];
        self.table.lookup_many(&nodes, &mut distances).unwrap();
        let resident = self.table.resident().unwrap();
        let mut bounds = vec![1; nodes.len()];
        resident.lower_bounds(&nodes, &mut bounds);
        for node in nodes {
            let found = [self.table.lookup(&node).unwrap(), distances[node], resident.lookup(&node)];
            assert_eq!(found, [self.distance(node); 3], "node {node}");
            let bound = self.wanted[node].map_or(255, |distance| distance.min(254) as u8);
            assert_eq!([bounds[node], resident.lower_bound(resident.locate(&node))], [bound; 2], "node {node}");
        }
    }

    fn moves(&self, node: usize) {
        assert_eq!(self.table.best_moves(&node).unwrap(), naive::best_edges(self.graph, self.wanted, node));
        let solutions = self.table.solutions(&node, SOLUTIONS).unwrap();
        assert_eq!(solutions.is_empty(), self.wanted[node].is_none());
        assert!(solutions.len() <= SOLUTIONS && solutions.is_sorted_by(|one, next| one < next), "{solutions:?}");
        for solution in &solutions {
            let mut at = node;
            let mut cost = 0;
            for edge in solution.iter().map(|&edge| self.graph.edges[edge]) {
                assert!(edge.from == at && !self.graph.goals.contains(&at), "{solution:?}");
                at = edge.to;
                cost += u16::from(edge.cost);
            }
            assert!(self.graph.goals.contains(&at) && Some(cost) == self.wanted[node], "{solution:?}");
        }
        if self.graph.edges.iter().all(|edge| edge.cost > 0) {
            assert!(solutions.iter().eq(naive::solutions(self.graph, self.wanted, node).iter().take(SOLUTIONS)));
        }
    }

    /// The nodes at `least` or more, nearest first.
    fn nodes_from(&self, least: u16) -> Vec<(usize, Distance)> {
        let mut nodes: Vec<_> = (0..self.wanted.len()).filter(|&node| self.wanted[node] >= Some(least)).collect();
        nodes.sort_by_key(|&node| self.wanted[node]);
        nodes.into_iter().map(|node| (node, self.distance(node))).collect()
    }

    fn lists(&self, least: u16) {
        let listed = self.table.states_at(least.into()..=u32::MAX).unwrap().map(Result::unwrap);
        assert_eq!(Vec::from_iter(listed), self.nodes_from(least));
        let mut by_rank = self.nodes_from(least);
        by_rank.sort_by_key(|&(node, _)| node);
        assert_eq!(Vec::from_iter(self.table.states(0..u64::MAX, least..).map(Result::unwrap)), by_rank);
    }

    fn samples(&self, least: u16) {
        let nodes: HashSet<_> = self.nodes_from(least).into_iter().collect();
        let request = |count| Sample::new(count).depths(least.into()..=u32::MAX).seed(1);
        assert!(drawn(&self.table, request(30)).iter().all(|one| nodes.contains(one)));
        assert_eq!(HashSet::from_iter(drawn(&self.table, request(nodes.len()).distinct(true))), nodes);
        assert!(self.table.sample(&request(nodes.len() + 1).distinct(true)).is_err());
    }

    fn run(&self) {
        self.histogram();
        self.lookups();
        let states = self.graph.states();
        for &node in states.iter().step_by(states.len().div_ceil(SOLVED_NODES)) {
            self.moves(node);
        }
        for least in [0, self.deepest() / 2, self.deepest()] {
            self.lists(least);
            self.samples(least);
        }
        let too_deep = u32::from(self.deepest()) + 1..=u32::MAX;
        assert!(self.table.states_at(too_deep.clone()).is_err());
        assert!(self.table.sample(&Sample::new(1).depths(too_deep)).is_err());
        self.table.verify_deep().unwrap();
    }
}

fn drawn(table: &Table<Graph>, request: Sample) -> Vec<(usize, Distance)> {
    table.sample(&request).unwrap().map(Result::unwrap).map(|one| (one.state, one.distance)).collect()
}

/// Compares the graph's table in each form, and gives its encoding.
fn compare(graph: &Graph) -> String {
    let wanted = &naive::distances(graph);
    let file = file_of(graph.clone()).unwrap();
    for bytes in forms(file.as_bytes()) {
        let table = Table::with_space(TableFile::from_bytes(&bytes).unwrap(), graph.clone()).unwrap();
        Comparison { graph, table, wanted }.run();
    }
    file.info().encoding().to_owned()
}

#[test]
fn random_graphs_agree_with_a_plain_search() {
    let mut encodings = BTreeSet::new();
    let mut seed = 0;
    for ranks in SIZES {
        for costs in COSTS {
            seed += 1;
            println!("Seed {seed} has {ranks} ranks, and moves that cost {costs:?}.");
            encodings.insert(compare(&Graph::random(seed, ranks, costs)));
        }
    }
    assert_eq!(Vec::from_iter(encodings), ["bytes", "nibbles", "words"]);
}

#[test]
fn each_encoding_holds_its_last_distance() {
    for (deepest, encoding) in [(14, "nibbles"), (15, "bytes"), (254, "bytes"), (255, "words"), (256, "words")] {
        assert_eq!(compare(&Graph::chain(&vec![1; deepest])), encoding);
    }
}

#[test]
fn a_solution_of_60_000_moves_needs_no_deep_stack() {
    let table = table_of(&Graph::chain(&vec![1; 60_000]));
    table.verify_deep().unwrap();
    let solve = move || (table.solutions(&60_000, 2).unwrap(), table.best_moves(&60_000).unwrap());
    let (solutions, best) = std::thread::Builder::new().stack_size(128 << 10).spawn(solve).unwrap().join().unwrap();
    assert!(solutions == [Vec::from_iter((0..60_000).rev())] && best == [59_999]);
}

#[test]
fn distances_fill_a_word_and_are_refused_beyond_it() {
    let chain = |last_cost| Graph::chain(&[vec![255; 256], vec![last_cost]].concat());
    let mut longest = chain(254);
    // A dearer way that would pass the limit is no reason to refuse.
    longest.add(257, 256, 255);
    let table = table_of(&longest);
    assert_eq!(table.lookup(&257).unwrap(), Distance::Exact(Distance::MAX));
    assert_eq!(table.solutions(&257, 2).unwrap(), [Vec::from_iter((0..257).rev())]);
    assert_eq!(drawn(&table, Sample::new(1).depths(65_534..=70_000)), [(257, Distance::Exact(65_534))]);
    table.verify_deep().unwrap();

    let mut with_a_detour = Graph::chain(&[vec![255; 256], vec![1, 1]].concat());
    with_a_detour.add(258, 256, 255);
    assert_eq!(table_of(&with_a_detour).lookup(&258).unwrap(), Distance::Exact(65_282));

    let error = file_of(chain(255)).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("65534"), "{error}");
}

#[test]
fn samples_are_uniform_and_follow_their_seed() {
    for costs in [&[1][..], &[0, 3, 20], &[1, 100, 255]] {
        let graph = Graph::random(3, 5001, costs);
        let table = table_of(&graph);
        let mut distances: Vec<u16> = naive::distances(&graph).into_iter().flatten().collect();
        distances.sort_unstable();
        // The nearest states are found by a scan, and all of them by guessing.
        for deepest in [distances[60], Distance::MAX] {
            let request = |count, seed| Sample::new(count).depths(0..=deepest.into()).seed(seed);
            let states = distances.partition_point(|&distance| distance <= deepest);
            let draws = drawn(&table, request(30 * states, 1));
            assert_eq!(drawn(&table, request(300, 1)), draws[..300]);
            assert_ne!(drawn(&table, request(300, 2)), draws[..300]);

            let mut counts = HashMap::<_, f64>::new();
            for one in draws {
                *counts.entry(one).or_default() += 1.0;
            }
            assert_eq!(counts.len(), states);
            let chi_square: f64 = counts.values().map(|count| (count - 30.0).powi(2) / 30.0).sum();
            let deviation = (2.0 * states as f64).sqrt();
            assert!((chi_square - states as f64).abs() < 5.0 * deviation, "{chi_square} for {states}");
        }
    }
}

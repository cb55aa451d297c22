//! Permutations of points with costs, and Dijkstra's search. Nothing here is the product's.

use rustc_hash::FxHashMap;

/// What each point holds; or, for a move, the point whose content each gets.
pub type Points = Vec<usize>;

pub fn after(state: &Points, step: &Points) -> Points {
    step.iter().map(|&source| state[source]).collect()
}

pub fn inverse(step: &Points) -> Points {
    (0..step.len()).map(|point| step.iter().position(|&source| source == point).unwrap()).collect()
}

/// From the move itself to its inverse.
pub fn powers(step: &Points) -> Vec<Points> {
    let all = std::iter::successors(Some(step.clone()), |power| Some(after(power, step)));
    all.take_while(|power| !power.is_sorted()).collect()
}

pub fn text(state: &Points) -> String {
    state.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

/// The states at each cost of the way to the goal.
pub struct Levels {
    pub states: Vec<Vec<Points>>,
    pub distances: FxHashMap<Points, usize>,
    /// Whether these are all the levels, and not only the first.
    pub are_all: bool,
}

/// Stops after the level that passes `limit` states.
pub fn search(goal: &Points, moves: &[(Points, usize)], limit: usize) -> Levels {
    let undoing: Vec<_> = moves.iter().map(|(step, cost)| (inverse(step), *cost)).collect();
    let mut levels = Levels { states: Vec::new(), distances: FxHashMap::default(), are_all: false };
    let mut waiting = vec![vec![goal.clone()]];
    while levels.distances.len() <= limit {
        let depth = levels.states.len();
        let Some(level) = waiting.get_mut(depth) else {
            levels.states.truncate(levels.distances.values().max().unwrap() + 1);
            return Levels { are_all: true, ..levels };
        };
        let mut level = std::mem::take(level);
        level.retain(|state| *levels.distances.entry(state.clone()).or_insert(depth) == depth);
        level.sort();
        level.dedup();
        for (state, (undone, cost)) in level.iter().flat_map(|state| undoing.iter().map(move |step| (state, step))) {
            waiting.resize(waiting.len().max(depth + cost + 1), Vec::new());
            waiting[depth + cost].push(after(state, undone));
        }
        levels.states.push(level);
    }
    levels
}

impl Levels {
    pub fn counts(&self) -> Vec<u64> {
        self.states.iter().map(|level| level.len() as u64).collect()
    }
}

//! Every shortest solution by breadth-first search on stickers, with no table and no pruning.

use puzzlebase::cube::{Faces, Metric, Turn};
use std::collections::{BTreeSet, HashMap};

/// How far each face turns in one run of turns on one axis: the axis, and the quarters of its two faces.
type Run = (usize, [u8; 2]);

/// A solution, such that two that differ only in the order of turns that commute are equal.
pub fn runs(turns: &[Turn]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for turn in turns {
        let (axis, side) = (turn.face().index() % 3, turn.face().index() / 3);
        if runs.last().is_none_or(|run| run.0 != axis) {
            runs.push((axis, [0, 0]));
        }
        let quarters = &mut runs.last_mut().unwrap().1[side];
        *quarters = (*quarters + turn.quarters()) % 4;
    }
    runs
}

pub struct Plain {
    steps: Vec<Turn>,
    /// The distance of every cube that is near solved.
    near: HashMap<Faces, usize>,
}

impl Plain {
    pub fn new(metric: Metric, radius: usize) -> Self {
        let steps: Vec<Turn> =
            Turn::ALL.into_iter().filter(|turn| metric == Metric::Htm || turn.quarters() != 2).collect();
        let (mut near, mut level) = (HashMap::from([(Faces::SOLVED, 0)]), vec![Faces::SOLVED]);
        for distance in 1..=radius {
            let next = level.iter().flat_map(|faces| steps.iter().map(|&step| faces.moved(step.into())));
            level =
                next.filter(|&faces| !near.contains_key(&faces) && near.insert(faces, distance).is_none()).collect();
        }
        Self { steps, near }
    }

    pub fn shortest(&self, faces: Faces) -> BTreeSet<Vec<Run>> {
        let mut paths = vec![(faces, Vec::new())];
        loop {
            if let Some(&least) = paths.iter().filter_map(|(faces, _)| self.near.get(faces)).min() {
                paths.retain(|(faces, _)| self.near.get(faces) == Some(&least));
                if least == 0 {
                    return paths.iter().map(|(_, path)| runs(path)).collect();
                }
            }
            let longer = |(faces, path): &(Faces, Vec<Turn>), step: Turn| {
                (faces.moved(step.into()), [&path[..], &[step]].concat())
            };
            paths = paths.iter().flat_map(|path| self.steps.iter().map(move |&step| longer(path, step))).collect();
        }
    }
}

//! How much a table would cut a search short, by the formula of Korf, Reid and Edelkamp (2001).

use crate::{Result, build::Builder, catalog::TableFile};

/// What a table's histogram says of its worth to a search.
///
/// It takes a searched state's distance to be that of a random state. Depths that a table of bounds did not
/// search count as one more than the last that it did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The mean distance; `None` for a table of bounds.
    pub mean: Option<f64>,
    /// For each length from 0, the states that a search of that length looks at with this table alone.
    pub nodes: Vec<f64>,
}

impl Forecast {
    /// The lengths that are forecast: to that of the hardest cube in half turns, or well past the table's own.
    fn lengths(depths: usize) -> usize {
        (depths + 4).max(20)
    }

    /// The forecast for a permutation puzzle's table; `None` for Klotski's, and for one that is folded, whose histogram
    /// is not that of its entries.
    pub fn of(file: &TableFile) -> Result<Option<Self>> {
        let recipe = file.recipe()?;
        let Ok(recipe) = recipe.of_orbits() else { return Ok(None) };
        if recipe.fold() > 0 {
            return Ok(None);
        }
        let deeper = Builder::new().deeper_states(file)?.map(|deeper| *deeper.end() as f64);
        let states: Vec<f64> = file.info().histogram().iter().map(|&count| count as f64).chain(deeper).collect();
        let total: f64 = states.iter().sum();
        let within = |depth: usize| states.iter().take(depth + 1).sum::<f64>() / total;
        let paths = recipe.terms().moves.path_counts(Self::lengths(states.len()));
        // A state is looked at if its parent, which had one move more to go, passed.
        let nodes = |length: usize| 1.0 + (1..=length).map(|made| paths[made] * within(length - made + 1)).sum::<f64>();
        Ok(Some(Self {
            mean: deeper.is_none().then(|| mean(states.iter().copied())),
            nodes: (0..paths.len()).map(nodes).take_while(|nodes| nodes.is_finite()).collect(),
        }))
    }
}

/// The mean distance, given the number of states at each depth.
pub(super) fn mean(states: impl Iterator<Item = f64> + Clone) -> f64 {
    states.clone().zip(0..).map(|(count, depth)| count * f64::from(depth)).sum::<f64>() / states.sum::<f64>()
}

//! What the rows that were written hold, for the card.

use crate::columns::Values;

/// Of one column of distances.
#[derive(Clone, Default)]
pub struct Counts {
    pub histogram: Vec<u64>,
    pub nulls: u64,
    /// How many of the histogram's rows are only lower bounds, according to the column of flags that follows.
    pub bounds: u64,
}

/// One entry for each field.
#[derive(Default)]
pub struct Tally(pub Vec<Counts>);

impl Counts {
    fn add(&mut self, distance: usize, rows: u64) {
        self.histogram.resize(self.histogram.len().max(distance + 1), 0);
        self.histogram[distance] += rows;
    }
}

impl Tally {
    pub fn of(columns: &[Values]) -> Self {
        let mut all = vec![Counts::default(); columns.len()];
        for (place, column) in columns.iter().enumerate() {
            match column {
                Values::Distances(distances) => {
                    for &distance in distances.iter().flatten() {
                        all[place].add(distance.into(), 1);
                    }
                    all[place].nulls = distances.len() as u64 - all[place].histogram.iter().sum::<u64>();
                }
                Values::Flags(exact) => all[place - 1].bounds = exact.iter().filter(|&&exact| !exact).count() as u64,
                _ => {}
            }
        }
        Self(all)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(other.0.len(), Counts::default());
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            for (distance, &rows) in other.histogram.iter().enumerate() {
                own.add(distance, rows);
            }
            own.nulls += other.nulls;
            own.bounds += other.bounds;
        }
    }
}

//! The shortest lengths and best first moves of many whole cubes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Optimal, Options};
use crate::{
    Error, ErrorKind, Result,
    cube::{Cube, Face, Metric, Turn},
    sys::pool,
    text::invalid,
};

/// What a learned solver is tested against.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The length of a shortest solution.
    pub length: u8,
    /// If [`Options::all`] was set, each of the [metric's turns](Metric::turns) that begins one.
    pub best: Vec<Turn>,
}

impl Optimal {
    /// Labels each cube, on every core. The options' control hears how many are done.
    ///
    /// A search that a limit of `options` stops is an error here, of the kind [`ErrorKind::Cancelled`].
    pub fn label_many(&self, cubes: &[Cube], options: &Options) -> Result<Vec<Label>> {
        let metric = self.metric();
        if options.all && metric == Metric::Stm {
            return Err(invalid(
                "best first moves are face turns, so there are none in slice turns; ask for the lengths alone",
            ));
        }
        let done = AtomicU64::new(0);
        let silent = options.clone().control(options.control.silent());
        let label = |(row, cube)| {
            let outcome = self.search(cube, &silent)?;
            let (Some(shortest), None) = (outcome.solution(), &outcome.stopped) else {
                return Err(Error::new(ErrorKind::Cancelled, format!("stopped before cube {row} was solved")));
            };
            let is_best = |&turn: &Turn| {
                options.all && outcome.solutions.iter().any(|solution| may_begin(solution, turn, metric))
            };
            options.control.advance("solving", done.fetch_add(1, Relaxed) + 1, cubes.len() as u64)?;
            Ok(Label { length: metric.length(shortest) as u8, best: metric.turns().filter(is_best).collect() })
        };
        pool::map(cubes.iter().enumerate(), label)
    }
}

/// Whether some other order or spelling of a shortest solution begins with `turn`.
fn may_begin(solution: &[Turn], turn: Turn, metric: Metric) -> bool {
    let is_on_axis = |face: Face| face == turn.face() || face == turn.face().opposite();
    // Turns on one axis commute, so any of the opening ones can come first.
    let opening = solution.iter().take_while(|other| is_on_axis(other.face()));
    let quarters = opening.filter(|other| other.face() == turn.face()).map(|other| other.quarters()).sum::<u8>() % 4;
    quarters == turn.quarters() || quarters == 2 && metric == Metric::Qtm
}

//! What a search needs of its tables, and the large ones.

use std::{
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

use crate::{
    Control, Result,
    cube::{Cube, Face, Recipe, Resident, Table},
    solve::{
        Options,
        tables::{trusted, unfit},
        turns::{self, TurnSet},
    },
};

pub(super) const LARGE: [&str; 3] = ["cube-phase1", "cube-phase2-corners", "cube-phase2-edges"];

/// The turns of phase 2.
pub(super) fn second_turns() -> TurnSet {
    turns::set_of(|turn| turn.quarters() == 2 || matches!(turn.face(), Face::U | Face::D))
}

pub(super) trait Pruning: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// For each cube, a number of turns that its phase takes at least.
    fn lower_bounds(&self, cubes: &[Cube], bounds: &mut [u8]);
}

impl Pruning for Resident {
    fn lower_bounds(&self, cubes: &[Cube], bounds: &mut [u8]) {
        Resident::lower_bounds(self, cubes, bounds);
    }
}

/// The pruning tables of each phase, the strongest first. A cube has ended phase 1 exactly if all those of that phase say 0.
pub(super) struct Tables {
    pub(super) first: Vec<Arc<dyn Pruning>>,
    pub(super) second: Vec<Arc<dyn Pruning>>,
}

impl Tables {
    pub(super) fn large(mut open: impl FnMut(&str) -> Result<Table>) -> Result<Self> {
        let mut preset = |name| {
            let table = open(name)?;
            if Recipe::preset(name).as_ref() != Some(table.recipe()) {
                return Err(unfit(&table, format_args!("is not the preset {name}, which the two-phase solver needs")));
            }
            Ok(Arc::new(trusted(&table)?) as Arc<dyn Pruning>)
        };
        let [first, corners, edges] = LARGE;
        Ok(Self { first: vec![preset(first)?], second: vec![preset(corners)?, preset(edges)?] })
    }
}

/// Where a search gets its tables.
pub(super) trait Supply: Send + Sync + RefUnwindSafe {
    /// Those to start on, if so many cubes are to be solved.
    fn tables(&self, cubes: usize, control: &Control) -> &Tables;

    /// Hears that a search has looked at `nodes` cubes, `new_nodes` of them since its last call. It may give larger tables.
    fn after_work(&self, _nodes: u64, _new_nodes: u64, _options: &Options) -> Option<&Tables> {
        None
    }
}

impl Supply for Tables {
    fn tables(&self, _: usize, _: &Control) -> &Tables {
        self
    }
}

//! Tables that start small, and give way to the large ones when those pay.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{
    small::SMALL,
    tables::{LARGE, Supply, Tables},
};
use crate::{Control, ErrorKind, Recipe, build::Builder, catalog::Catalog, solve::Options};

/// With the small tables, so many nodes take about as long as building the large ones.
const NODES_A_BUILD: u64 = 40_000_000;
/// About what one cube takes with the small tables.
const NODES_A_CUBE: u64 = 400_000;
/// Under a shorter time limit, the large tables would come too late to be of use.
const SHORTEST_LIMIT_FOR_A_BUILD: Duration = Duration::from_secs(5);

pub(super) struct Growing {
    folder: Option<Catalog>,
    large: OnceLock<Tables>,
    /// The nodes of all searches on the small tables.
    spent: AtomicU64,
    /// Set by the one search that builds the large tables. The others go on with the small ones meanwhile.
    is_growing: AtomicBool,
}

impl Growing {
    pub(super) fn new(folder: Option<Catalog>) -> Self {
        Self { folder, large: OnceLock::new(), spent: 0.into(), is_growing: false.into() }
    }

    /// The large tables, unless another search is getting them, or they cannot be had. The small ones serve then, only more slowly.
    fn grow(&self, control: &Control) -> Option<&Tables> {
        if self.is_growing.swap(true, Relaxed) {
            return self.large.get();
        }
        let builder = Builder::new().control(control.clone());
        let open = |name: &str| {
            let recipe = Recipe::preset(name).expect("the large tables are presets");
            builder.in_folder_or_memory(self.folder.as_ref(), name, recipe)?.try_into()
        };
        match Tables::large(open) {
            Ok(tables) => Some(self.large.get_or_init(|| tables)),
            Err(error) => {
                // Any other failure would only come again.
                self.is_growing.store(error.kind() != ErrorKind::Cancelled, Relaxed);
                None
            }
        }
    }

    fn has_large_in_folder(&self) -> bool {
        let has_all =
            |folder: &Catalog| LARGE.iter().all(|name| folder.resolve(name).is_ok_and(|entry| entry.is_built()));
        self.folder.as_ref().is_some_and(has_all)
    }
}

impl Supply for Growing {
    fn tables(&self, cubes: usize, control: &Control) -> &Tables {
        if let Some(tables) = self.large.get() {
            return tables;
        }
        let is_first_use = self.spent.load(Relaxed) == 0;
        let pays = cubes as u64 >= NODES_A_BUILD / NODES_A_CUBE || is_first_use && self.has_large_in_folder();
        let large = if pays { self.grow(control) } else { None };
        large.unwrap_or_else(|| &SMALL)
    }

    fn after_work(&self, nodes: u64, new_nodes: u64, options: &Options) -> Option<&Tables> {
        if let Some(tables) = self.large.get() {
            return Some(tables);
        }
        // Tables in a folder serve later programs too. Those in memory are a burden for as long as this one runs.
        let work = if self.folder.is_some() { self.spent.fetch_add(new_nodes, Relaxed) } else { nodes };
        let has_time = options.time_limit.is_none_or(|limit| limit >= SHORTEST_LIMIT_FOR_A_BUILD);
        if work >= NODES_A_BUILD && has_time { self.grow(&options.control) } else { None }
    }
}

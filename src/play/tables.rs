//! A goal's own table, for the jobs that cannot do without it.

use crate::{
    Control, Error, ErrorKind, Remedy, Result,
    build::Builder,
    catalog::{Catalog, Entry, TableFile},
    store::Size,
};

/// Whether the table is at hand.
pub(super) fn is_built(goal: &Entry, folder: Option<&Catalog>) -> bool {
    folder.is_some() && goal.is_built()
}

/// Opens the table, after building it if it is missing and not too large for that.
pub(super) fn file(goal: &Entry, folder: Option<&Catalog>, control: &Control) -> Result<TableFile> {
    if is_built(goal, folder) {
        return goal.file();
    }
    let builder = Builder::new().control(control.clone());
    let name = goal.name();
    let estimate = builder.estimate_in_memory(name, goal.recipe())?;
    estimate.check_size(name)?;
    if estimate.least_bytes > Builder::LARGEST_UNASKED {
        let message =
            format!("this needs the table {name}, which takes {}; build it first", Size(estimate.least_bytes));
        return Err(Error::new(ErrorKind::NotBuilt, message).with_remedy(Remedy::Build { table: name.to_owned() }));
    }
    builder.in_folder_or_memory(folder, name, goal.recipe().clone())
}

//! The checks that a table passes before a solver leans on it.

use crate::{
    Error, ErrorKind, Result, Space,
    catalog::TableFile,
    cube::{self, Cube, Distance, Resident, Table, Turn, definition::to_cube},
    orbit::{PatternRecipe, recipe::moves::Move, table::action::Permuted},
    random::Random,
};

/// Cubes 0 to 31 of `turns` from solved, twice over and the same every time, each with those turns.
pub(super) fn trial_cubes(turns: &[Turn]) -> impl Iterator<Item = (Cube, Vec<Turn>)> {
    let mut random = Random::new(0);
    (0..64).map(move |trial| {
        let scramble: Vec<Turn> = (0..trial % 32).map(|_| turns[random.below(turns.len() as u64) as usize]).collect();
        (Cube::SOLVED.after(&scramble), scramble)
    })
}

/// A table of the cube whose moves keep the centres still, with the index of face turns. Only its lookups may be used, since its
/// moves may be more than those.
pub(super) fn for_lookups(file: &TableFile) -> Result<Table> {
    match file.recipe()?.downcast::<PatternRecipe>() {
        Some(recipe) if recipe.terms().fast_index.is_some() => cube::table::space::open(recipe, file.container.clone()),
        _ => Err(file.container.not_a_table_of("the cube with its centres fixed")),
    }
}

/// The table in memory, once some of its entries have been found to agree with their neighbours.
///
/// Checksums cannot tell that a file was written wrong, and a search that follows nonsense never ends.
pub(super) fn trusted(table: &Table) -> Result<Resident> {
    let resident = table.resident()?;
    let metric = table.recipe().metric();
    let moves = table.space().indexed().moves().all();
    resident.warm();
    for (cube, scramble) in trial_cubes(&table.space().turns) {
        let distance = resident.lookup(&cube);
        let value = distance.value().filter(|&value| usize::from(value) <= metric.length(&scramble));
        let leads_on = |step: &Move, from: u16| {
            let next = resident.lookup(&(cube * to_cube(&step.effect))).value();
            next.is_some_and(|next| next.saturating_add(step.cost.into()) <= from)
        };
        let is_sound = match distance {
            Distance::Exact(0) => table.space().is_goal(&cube),
            Distance::Exact(from) => moves.iter().any(|step| leads_on(step, from)),
            _ => true,
        };
        if value.is_none() || !is_sound {
            return Err(Error::false_distances(&[table.info().name()]));
        }
    }
    Ok(resident)
}

pub(super) fn unfit(table: &Table, why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::WrongTable, format!("{} {why}", table.info().name()))
}

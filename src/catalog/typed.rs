//! A file as the table of one family.

use std::sync::Arc;

use super::file::TableFile;
use crate::{
    Error, ErrorKind, Result, cube,
    klotski::{self, TableKind},
    orbit,
    puzzles::custom,
    recipe::handle::FamilyRecipe,
    space::states::Space,
    table::open::Table,
    tiles,
};

impl<S: Space> Table<S> {
    /// The table of a space of your own. It fails unless the file was built from a space of the same identity and size.
    pub fn with_space(file: TableFile, space: S) -> Result<Self> {
        custom::open(file.container, Arc::new(space))
    }
}

impl TryFrom<TableFile> for cube::Table {
    type Error = Error;

    fn try_from(file: TableFile) -> Result<Self> {
        match file.recipe()?.downcast::<orbit::PatternRecipe>() {
            Some(recipe) if recipe.terms().has_fast_states() => cube::table::space::open(recipe, file.container),
            _ => Err(file.container.not_a_table_of("the cube in face turns")),
        }
    }
}

impl TryFrom<TableFile> for orbit::Table {
    type Error = Error;

    fn try_from(file: TableFile) -> Result<Self> {
        match file.recipe()?.downcast() {
            Some(recipe) => orbit::table::space::open(recipe, file.container),
            None => Err(file.container.not_a_table_of("a permutation puzzle")),
        }
    }
}

impl TryFrom<TableFile> for tiles::Table {
    type Error = Error;

    fn try_from(file: TableFile) -> Result<Self> {
        match file.recipe()?.downcast() {
            Some(terms) => tiles::open(terms, file.container),
            None => Err(file.container.not_a_table_of("sliding tiles")),
        }
    }
}

/// The file's recipe, if that is one of Klotski of the `wanted` kind.
fn klotski_recipe(file: &TableFile, wanted: TableKind) -> Result<klotski::Terms> {
    let recipe = file.recipe()?;
    let recipe: &klotski::Terms = recipe.downcast().ok_or_else(|| file.container.not_a_table_of("Klotski"))?;
    if recipe.kind() != wanted {
        // A file that is not what its recipe says is damaged, and no table of another kind.
        recipe.open(file.container.clone())?;
        let name = file.info().name();
        let holds = recipe.kind().contents();
        let message =
            format!("{name} holds {holds}, not {}; use a table such as {}", wanted.contents(), wanted.preset());
        return Err(Error::new(ErrorKind::WrongTable, message));
    }
    Ok(recipe.clone())
}

macro_rules! klotski_tables {
    ($($kind:ident),*) => {$(
        impl TryFrom<TableFile> for klotski::$kind {
            type Error = Error;

            fn try_from(file: TableFile) -> Result<Self> {
                let recipe = klotski_recipe(&file, TableKind::$kind)?;
                Self::open(file.container, &recipe)
            }
        }
    )*};
}

klotski_tables!(Index, Distances, Groups);

//! Klotski as one of the families.

use super::{
    Distances, Groups, Index,
    recipe::{PRESETS, TableKind, Terms},
};
#[cfg(feature = "build")]
use crate::{Control, job::plan::Planned};
use crate::{
    Result,
    recipe::{
        family::{Family, Preset},
        handle::{FamilyRecipe, Puzzle, Recipe},
    },
    store::Container,
    sys::npm,
    table::{
        erased::{Opened, Typed},
        open::Table,
    },
};

pub(crate) const FAMILY: Family = Family {
    puzzles: &["klotski"],
    read: |source| Terms::from_keys(source.keys).map(Recipe::new),
    presets: || PRESETS.iter().map(|&(name, _)| name).collect(),
    preset: |wanted| {
        let &(name, toml) = PRESETS.iter().find(|&&(name, _)| name == wanted)?;
        Some(Preset { name: name.to_owned(), toml: toml.to_owned() })
    },
};

impl FamilyRecipe for Terms {
    fn puzzle(&self) -> Puzzle {
        Puzzle::Klotski
    }

    fn open(&self, file: Container) -> Result<Opened> {
        match self.kind() {
            TableKind::Index => Index::open(file, self).map(Opened::without_text),
            TableKind::Groups => Groups::open(file, self).map(Opened::without_text),
            TableKind::Distances => {
                Distances::open(file, self).map(|table| Opened::new(table.clone(), Table::clone(&table)))
            }
        }
    }

    #[cfg(feature = "build")]
    fn plan(&self, _: &Control) -> Result<Box<dyn Planned>> {
        Ok(Box::new(self.clone()))
    }
}

impl Typed for Index {
    fn verify_deep(&self) -> Result<()> {
        npm::left_out()?;
        Index::verify_deep(self)
    }
}

impl Typed for Groups {
    fn verify_deep(&self) -> Result<()> {
        npm::left_out()?;
        Groups::verify_deep(self)
    }
}

impl Typed for Distances {
    fn verify_deep(&self) -> Result<()> {
        npm::left_out()?;
        Table::verify_deep(self)
    }
}

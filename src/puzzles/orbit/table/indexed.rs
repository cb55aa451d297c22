//! What a permutation puzzle's file says of its index.

use std::sync::OnceLock;

use crate::{
    Result,
    orbit::{
        index::{
            coder::Coder,
            layout::{ENTRIES, Layout},
            maps::Maps,
            scheme::SCHEME,
        },
        recipe::{moves::Moves, parts::PatternRecipe},
    },
    recipe::handle::Recipe,
    space::encoding::Encoding,
    store::{Container, Section},
    table::stored::Stored,
};

pub(crate) struct Indexed {
    pub(crate) recipe: PatternRecipe,
    /// The same, as users get it.
    pub(crate) handle: Recipe,
    pub(crate) layout: Layout,
    /// Opening reads no payload, so these are unchecked until an entry is read.
    pub(crate) maps: Maps<Section>,
    pub(crate) encoding: Encoding,
    /// How many entries there are, padding included.
    pub(crate) entries: u64,
    coder: OnceLock<Coder>,
    move_names: OnceLock<Vec<String>>,
}

impl Indexed {
    /// `recipe` is the one that the file holds.
    pub(crate) fn open(recipe: &PatternRecipe, file: Container) -> Result<(Self, Stored)> {
        let mut schemes = [SCHEME].into_iter().chain(recipe.terms().fast_index.map(|index| index.old_scheme));
        let (name, version) = file.info().scheme();
        let scheme = schemes.find(|scheme| scheme.name == name && (1..=scheme.version).contains(&version));
        let scheme = scheme.ok_or_else(|| file.unknown_scheme())?;
        let encodings =
            recipe.terms().storage.bounds().map_or([Encoding::Nibbles, Encoding::Bytes], |bounds| [bounds; 2]);
        let encoding = encodings.into_iter().find(|encoding| encoding.name() == file.info().encoding());
        let encoding = encoding.ok_or_else(|| file.unknown_encoding())?;
        let layout = (scheme.read)(&file.description().parameters, recipe.definition());
        let layout = layout.ok_or_else(|| invalid_index(&file))?;

        let map_sections = ENTRIES + 1..file.section_count();
        let longest = layout.longest_maps();
        let fits = map_sections.len() == longest.sections().count()
            && file.section_len(ENTRIES) == layout.entry_bytes(encoding)
            && map_sections.clone().zip(longest.sections()).all(|(section, &most)| file.section_len(section) <= most);
        let misfit = || file.damaged("its sections do not fit its index");
        if !fits {
            return Err(misfit());
        }
        let maps = map_sections.clone().map(|section| file.section_unchecked(section)).collect::<Result<Vec<_>>>()?;
        let indexed = Self {
            recipe: recipe.clone(),
            handle: Recipe::new(recipe.clone()),
            maps: Maps::from_sections(layout.views.len(), maps).ok_or_else(misfit)?,
            entries: layout.entries(encoding.unit()),
            layout,
            encoding,
            coder: OnceLock::new(),
            move_names: OnceLock::new(),
        };
        Ok((indexed, Stored::new(file, ENTRIES, encoding, map_sections)?))
    }

    pub(crate) fn coder(&self) -> &Coder {
        self.coder.get_or_init(|| Coder::new(&self.layout, self.maps.clone(), self.encoding.unit()))
    }

    #[inline]
    pub(crate) fn moves(&self) -> &Moves {
        &self.recipe.terms().moves
    }

    pub(crate) fn move_names(&self) -> &[String] {
        self.move_names.get_or_init(|| self.recipe.moves().map(str::to_owned).collect())
    }
}

pub(crate) fn invalid_index(file: &Container) -> crate::Error {
    file.damaged("its index is not valid")
}

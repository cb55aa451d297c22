//! An open cube table.

use std::{fmt, ops::Range, path::Path, sync::Arc};

use super::{
    Distance, Location, Recipe, Resident,
    decode::Decoder,
    encoding::Encoding,
    index::Index,
    layout::{ENTRIES, Layout, SCHEME, SCHEME_VERSION, maps},
    resident::Locator,
};
use crate::{
    Result,
    cube::{Cube, Faces},
    store::{Container, Info, Reader, Section},
    text::invalid,
};

/// A pattern database, plain or packed. Clones share one mapping.
///
/// Lookups return a `Result` because a block of a packed file may be damaged. In a hot loop, use
/// [`resident`](Self::resident), whose lookups cannot fail.
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::{build::Builder, catalog::Catalog, cube::{Cube, Distance, Table}};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let entry = Catalog::new(folder.path()).resolve("cube-cross")?;
/// Builder::new().build(&entry)?;
/// let cross: Table = entry.open()?;
/// let cube: Cube = "R U F".parse()?;
/// assert_eq!(cross.lookup(&cube)?, Distance::Exact(2));
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Table(pub(super) Arc<Parts>);

pub(super) struct Parts {
    pub(super) container: Container,
    pub(super) recipe: Recipe,
    pub(super) locator: Locator,
    layout: Layout,
    maps: Vec<Section>,
    entries: Reader,
}

impl Table {
    /// Maps a table file, reading none of its entries.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_container(Container::open(path)?)
    }

    pub(crate) fn from_container(container: Container) -> Result<Self> {
        let about = container.description();
        if (about.scheme.as_str(), about.scheme_version) != (SCHEME, SCHEME_VERSION) {
            return Err(container.newer(format!("index scheme {} version {}", about.scheme, about.scheme_version)));
        }
        let recipe: Recipe = about
            .recipe
            .parse()
            .map_err(|error| container.newer(format!("a recipe that is not understood ({error})")))?;
        let encodings = recipe.base.map_or([Encoding::Nibbles, Encoding::Bytes], |base| [Encoding::Bounds { base }; 2]);
        let encoding = encodings.into_iter().find(|encoding| encoding.name() == about.encoding);
        let encoding = encoding.ok_or_else(|| container.newer(format!("the encoding {}", about.encoding)))?;
        let layout =
            Layout::from_bytes(&about.parameters).ok_or_else(|| container.damaged("its index is not valid"))?;
        let map_count = maps::FIBERS + layout.fibers.len();
        let fits = container.section_count() == ENTRIES + 1 + map_count
            && u128::from(container.section_len(ENTRIES)) == layout.entry_bytes(encoding)
            && (0..map_count).all(|map| container.section_len(ENTRIES + 1 + map) <= 4 * layout.longest_map(map));
        if !fits {
            return Err(container.damaged("its sections do not fit its index"));
        }
        let maps = (0..map_count).map(|map| container.section(ENTRIES + 1 + map)).collect::<Result<Vec<_>>>()?;
        let locator = Locator::new(Index::new(&layout, &maps, encoding.tile_unit()), encoding);
        let entries = container.reader(ENTRIES)?;
        Ok(Self(Arc::new(Parts { container, recipe, locator, layout, maps, entries })))
    }

    /// What the file says about itself.
    pub fn info(&self) -> &Info {
        self.0.container.info()
    }

    /// What the table holds.
    pub fn recipe(&self) -> &Recipe {
        &self.0.recipe
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<()> {
        self.0.container.verify()
    }

    /// Brings the file into memory, in huge pages where the system allows.
    pub fn warm(&self) {
        self.0.container.warm();
    }

    /// The table ready for a solver. This costs nothing for a plain file; a packed one is decoded
    /// into memory.
    pub fn resident(&self) -> Result<Resident> {
        Ok(Resident::new(self.clone(), self.0.container.section(ENTRIES)?))
    }

    /// The cube's distance from the pattern.
    #[inline]
    pub fn lookup(&self, cube: &Cube) -> Result<Distance> {
        self.read(self.0.locator.locate(cube))
    }

    /// Looks up each cube. With many reads in flight, this is several times as fast as a loop.
    pub fn lookup_many(&self, cubes: &[Cube], distances: &mut [Distance]) -> Result<()> {
        check_lengths(cubes.len(), distances.len())?;
        if let Some(entries) = self.0.entries.plain() {
            self.0.locator.lookup_many(entries, cubes, distances);
            return Ok(());
        }
        let (encoding, mut locations) = (self.encoding(), vec![Location::NOWHERE; cubes.len()]);
        self.0.locator.locate_many(&[], cubes, &mut locations);
        let present = || locations.iter().enumerate().filter(|(_, location)| self.holds(**location));
        let offsets: Vec<u64> = present().map(|(_, location)| location.offset()).collect();
        let mut units = vec![0; offsets.len() * encoding.unit_bytes()];
        self.0.entries.gather(&offsets, encoding.unit_bytes(), &mut units)?;
        distances.fill(Distance::Unsolvable);
        for ((index, location), unit) in present().zip(units.chunks(encoding.unit_bytes())) {
            distances[index] = encoding.read(unit, location.within_unit());
        }
        Ok(())
    }

    /// [`lookup_many`](Self::lookup_many) on the words of packed [`Faces`], which are checked on the way.
    pub fn lookup_faces(&self, faces: &[[u32; 6]], distances: &mut [Distance]) -> Result<()> {
        check_lengths(faces.len(), distances.len())?;
        // A plain table's batch should stay in cache; a packed table's should share many blocks.
        let batch = if self.info().is_packed() { 1 << 18 } else { 512 };
        let mut cubes = Vec::with_capacity(batch.min(faces.len()));
        for (faces, distances) in faces.chunks(batch).zip(distances.chunks_mut(batch)) {
            cubes.clear();
            for &words in faces {
                cubes.push(Faces::try_from(words)?.try_into()?);
            }
            self.lookup_many(&cubes, distances)?;
        }
        Ok(())
    }

    /// Every state has one number below this. A few numbers belong to no state.
    pub fn state_numbers(&self) -> u64 {
        self.decoder().numbers()
    }

    /// The states with these [numbers](Self::state_numbers), each as a real cube with its distance.
    pub fn states(&self, numbers: Range<u64>) -> impl Iterator<Item = Result<(Cube, Distance)>> + Send {
        let decoder = self.decoder();
        (numbers.start..numbers.end.min(decoder.numbers())).filter_map(move |number| {
            let (entry, symmetry) = decoder.entry(number)?;
            match self.read(self.encoding().locate(entry)) {
                Ok(Distance::Unsolvable) => None,
                Ok(distance) => Some(Ok((decoder.cube(entry, symmetry, None)?, distance))),
                Err(error) => Some(Err(error)),
            }
        })
    }

    #[inline]
    pub(super) fn encoding(&self) -> Encoding {
        self.0.locator.encoding
    }

    pub(super) fn decoder(&self) -> Decoder<'_> {
        Decoder::new(&self.0.layout, &self.0.maps, self.encoding().tile_unit())
    }

    fn holds(&self, location: Location) -> bool {
        location.offset() < self.0.entries.len()
    }

    #[inline]
    fn read(&self, location: Location) -> Result<Distance> {
        match self.0.entries.plain() {
            Some(entries) => Ok(self.encoding().read(entries, location)),
            None => self.read_packed(location),
        }
    }

    fn read_packed(&self, location: Location) -> Result<Distance> {
        if !self.holds(location) {
            return Ok(Distance::Unsolvable);
        }
        let unit = &mut [0; super::encoding::CELL_BYTES][..self.encoding().unit_bytes()];
        self.0.entries.read(location.offset(), unit)?;
        Ok(self.encoding().read(unit, location.within_unit()))
    }
}

fn check_lengths(cubes: usize, distances: usize) -> Result<()> {
    if cubes != distances {
        return Err(invalid(format!("{cubes} cubes need as many distances, not {distances}")));
    }
    Ok(())
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(self.info()).finish()
    }
}

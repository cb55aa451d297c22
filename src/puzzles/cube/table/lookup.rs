//! An open cube table.

use std::{
    fmt,
    ops::Range,
    path::Path,
    sync::{Arc, OnceLock},
};

use super::{
    complete::{real_cube, solved_tags},
    locator::Locator,
    scheme::{self, SCHEME},
};
use crate::{
    Result,
    cube::{Cube, Faces, Turn, recipe::faces::Recipe},
    orbit::{
        self,
        index::{
            encoding::{Distance, Location},
            view::Tag,
        },
        recipe::goals::{Fingerprint, Goals},
        table::{
            check, scan,
            stored::{StateTable, Stored},
            walk,
        },
    },
    random::Random,
    simd::Kernel,
    store::{Container, Info},
    text::check_lengths,
};

/// A pattern database, plain or packed. Clones share one mapping.
///
/// A lookup checks a block of the file when it first reads it, and fails if that is damaged. In a hot
/// loop, use [`resident`](Self::resident), whose lookups cannot fail.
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
    pub(super) stored: Stored,
    recipe: Recipe,
    pub(super) locator: Locator,
    solved_tags: OnceLock<Option<Vec<Tag>>>,
}

impl Table {
    /// Maps a table file, reading none of its entries.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_container(Container::open(path)?)
    }

    pub(crate) fn from_container(container: Container) -> Result<Self> {
        let about = container.description();
        if about.scheme == orbit::index::scheme::SCHEME.name || !about.recipe.starts_with("puzzle = \"cube\"\n") {
            return Err(container.not_a_table_of("the cube in face turns"));
        }
        Stored::check_scheme(&container, SCHEME)?;
        let not_understood = |error| container.newer(format!("a recipe that is not understood ({error})"));
        let recipe: Recipe = container.description().recipe.parse().map_err(not_understood)?;
        let layout = scheme::read(&container.description().parameters);
        let stored = Stored::new(container, layout, recipe.storage.bounds())?;
        let locator = Locator::new(&stored.layout, &stored.maps, stored.encoding, Kernel::active());
        Ok(Self(Arc::new(Parts { stored, recipe, locator, solved_tags: OnceLock::new() })))
    }

    /// What the file says about itself.
    pub fn info(&self) -> &Info {
        self.0.stored.container.info()
    }

    /// What the table holds.
    pub fn recipe(&self) -> &Recipe {
        &self.0.recipe
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<()> {
        self.0.stored.container.verify()
    }

    /// Brings the file into memory, in huge pages where the system allows.
    pub fn warm(&self) {
        self.0.stored.container.warm();
    }

    /// Checks every byte, then the entries against their neighbours: all of a table of up to
    /// 8,388,608 entries, and a fixed sample of a million in a larger one.
    pub fn verify_deep(&self) -> Result<()> {
        check::verify_deep(self)
    }

    /// The cube's distance from the pattern.
    #[inline]
    pub fn lookup(&self, cube: &Cube) -> Result<Distance> {
        self.0.stored.read(self.0.locator.locate(cube))
    }

    /// Looks up each cube. With many reads in flight, this is several times as fast as a loop.
    pub fn lookup_many(&self, cubes: &[Cube], distances: &mut [Distance]) -> Result<()> {
        check_lengths(cubes.len(), distances.len())?;
        if let Some(entries) = self.0.stored.plain_entries()? {
            return self.0.locator.lookup_many(entries, cubes, distances);
        }
        let mut locations = vec![Location::NOWHERE; cubes.len()];
        self.0.locator.locate_many(&[], cubes, &mut locations);
        self.0.stored.read_many(&locations, distances)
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
        self.0.stored.coder().numbers()
    }

    /// The states with these [numbers](Self::state_numbers), each as a real cube with its distance.
    ///
    /// Past `base + 2`, a table of bounds cannot tell a far state from one that limited moves never solve.
    pub fn states(&self, numbers: Range<u64>) -> impl Iterator<Item = Result<(Cube, Distance)>> + Send {
        scan::states(self, numbers, 0..=u8::MAX)
    }

    /// One real cube for each state at distance `depth`, after one scan of the entries.
    pub fn states_at(&self, depth: u32) -> Result<impl Iterator<Item = Result<Cube>> + Send> {
        scan::states_at(self, depth)
    }

    /// Up to `limit` shortest ways from the cube to the pattern; none if it is unsolvable.
    ///
    /// Ways that differ only in the order of turns of opposite faces count as one.
    pub fn solutions(&self, cube: &Cube, limit: usize) -> Result<Vec<Vec<Turn>>> {
        Ok(walk::solutions(self, cube, limit)?.iter().map(|way| self.turns(way)).collect())
    }

    /// The turns that begin a shortest way from the cube to the pattern.
    pub fn best_turns(&self, cube: &Cube) -> Result<Vec<Turn>> {
        Ok(self.turns(&walk::best_steps(self, cube)?))
    }

    fn turns(&self, steps: &[usize]) -> Vec<Turn> {
        steps.iter().map(|&step| self.recipe().turns()[step]).collect()
    }
}

impl StateTable for Table {
    type State = Cube;

    #[inline]
    fn stored(&self) -> &Stored {
        &self.0.stored
    }

    fn general_recipe(&self) -> &orbit::Recipe {
        self.recipe().general()
    }

    fn goals(&self) -> &Goals<Cube> {
        self.recipe().goals()
    }

    fn fingerprint(&self, cube: &Cube) -> Fingerprint {
        self.recipe().pieces.pattern.fingerprint(cube)
    }

    #[inline]
    fn moved(&self, cube: &Cube, step: usize) -> Cube {
        cube.turned(self.recipe().turns()[step])
    }

    /// Packed faces share no code with the pieces that the table was built from.
    fn moved_plainly(&self, cube: &Cube, step: usize) -> Result<Cube> {
        Faces::from(*cube).moved(self.recipe().turns()[step].into()).try_into()
    }

    #[inline]
    fn locate(&self, cube: &Cube) -> Location {
        self.0.locator.locate(cube)
    }

    fn decode(&self, entry: u64, symmetry: usize, random: Option<&mut Random>) -> Option<Cube> {
        real_cube(&self.0.stored.layout, &self.0.stored.coder().tags(entry)?, symmetry, random)
    }

    fn distances(&self, cubes: &[Cube], distances: &mut [Distance]) -> Result<()> {
        self.lookup_many(cubes, distances)
    }

    fn decodes_at_random(&self) -> bool {
        self.recipe().reaches_every_cube()
    }

    fn disguised(&self, cube: Cube, random: &mut Random) -> Cube {
        let look_alike = || {
            let layout = &self.0.stored.layout;
            let tags = self.0.solved_tags.get_or_init(|| solved_tags(self.general_recipe(), layout));
            real_cube(layout, tags.as_ref()?, 0, Some(random))
        };
        self.decodes_at_random().then(look_alike).flatten().map_or(cube, |renaming| renaming * cube)
    }

    fn spell(&self, cube: &Cube) -> String {
        cube.to_string()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(self.info()).finish()
    }
}

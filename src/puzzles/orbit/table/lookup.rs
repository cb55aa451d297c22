//! An open table of any permutation puzzle.

use std::{fmt, ops::Range, sync::Arc};

use super::{
    check, scan,
    stored::{StateTable, Stored},
    walk,
};
use crate::{
    Result,
    orbit::{
        index::{
            encoding::{Distance, Location},
            scheme::{self, SCHEME},
            states::Index,
        },
        recipe::{
            goals::{Fingerprint, Goals},
            parts::Recipe,
        },
        transformation::Transformation,
    },
    random::Random,
    store::{Container, Info},
    text::invalid,
};

/// The distances of a permutation puzzle's states, plain or packed. Clones share one mapping.
///
/// A state is the [`Transformation`] that makes it from the recipe's solved puzzle. In one that the
/// table gives, it means nothing which of some alike pieces is where.
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::{build::Builder, orbit::{Distance, Table}};
///
/// let table: Table = Builder::new().build_in_memory("pyraminx", &"puzzle = 'pyraminx'".parse()?)?.try_into()?;
/// let state = table.parse("U L' R b")?;
/// assert_eq!(table.lookup(&state)?, Distance::Exact(3));
/// assert_eq!(table.solutions(&state, 1)?, ["R' L U'"]);
/// assert_eq!(table.states_at(11)?.count(), 32);
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Table(Arc<Parts>);

struct Parts {
    stored: Stored,
    recipe: Recipe,
    index: Index,
}

impl Table {
    /// `recipe` is the one that the file holds.
    pub(crate) fn new(container: Container, recipe: Recipe) -> Result<Self> {
        Stored::check_scheme(&container, SCHEME)?;
        let layout = scheme::read(&container.description().parameters, recipe.definition());
        let stored = Stored::new(container, layout, recipe.terms().storage.bounds())?;
        let index =
            Index::new(&recipe, &stored.layout).ok_or_else(|| stored.container.damaged("its index is not valid"))?;
        Ok(Self(Arc::new(Parts { stored, recipe, index })))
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

    /// Checks every byte, then the entries against their neighbours: all of a table of up to
    /// 8,388,608 entries, and a fixed sample of a million in a larger one.
    pub fn verify_deep(&self) -> Result<()> {
        check::verify_deep(self)
    }

    /// Reads a state: moves made on the solved puzzle, or a KPuzzle pattern. It leaves out a Pyraminx's tips, which
    /// [`Twisty`](crate::catalog::Twisty) keeps and turns.
    pub fn parse(&self, text: &str) -> Result<Transformation> {
        Ok(self.recipe().named(self.recipe().read_position(text, None)?).state)
    }

    /// A state as text that [`parse`](Self::parse) reads: a KPuzzle pattern, or a cube's facelets.
    pub fn write(&self, state: &Transformation) -> Result<String> {
        Ok(self.recipe().write_state(self.checked(state)?))
    }

    pub(crate) fn checked<'a>(&self, state: &'a Transformation) -> Result<&'a Transformation> {
        let orbits = self.recipe().definition().orbits();
        let fits = state.0.len() == self.recipe().terms().goal.0.len()
            && orbits.iter().all(|orbit| {
                let arrivals = &state.0[orbit.slots()];
                arrivals
                    .iter()
                    .all(|it| it.orientations == orbit.orientations() && orbit.slots().contains(&it.source.into()))
            });
        let foreign = || invalid(format!("this is a state of another puzzle than that of {}", self.info().name()));
        fits.then_some(state).ok_or_else(foreign)
    }

    pub(crate) fn entry(&self, state: &Transformation) -> Option<u64> {
        let Parts { stored, index, .. } = &*self.0;
        index.entry(stored.coder(), |slot| state.0[slot], &mut index.blank_tags())
    }

    /// The state's distance from the goal.
    pub fn lookup(&self, state: &Transformation) -> Result<Distance> {
        self.distance(self.checked(state)?)
    }

    /// Looks up each state. In a packed table this is far quicker than a loop.
    pub fn lookup_many(&self, states: &[Transformation], distances: &mut [Distance]) -> Result<()> {
        states.iter().try_for_each(|state| self.checked(state).map(drop))?;
        self.distances(states, distances)
    }

    /// Up to `limit` shortest ways from the state to the goal; none if it is unsolvable.
    ///
    /// Two neighbouring moves that commute come in one order only.
    pub fn solutions(&self, state: &Transformation, limit: usize) -> Result<Vec<String>> {
        let spelled = |way: &walk::Way| self.recipe().terms().moves.spell(way);
        Ok(walk::solutions(self, self.checked(state)?, limit)?.iter().map(spelled).collect())
    }

    /// Every state at distance `depth`, after one scan of the entries.
    pub fn states_at(&self, depth: u32) -> Result<impl Iterator<Item = Result<Transformation>> + Send> {
        scan::states_at(self, depth)
    }

    /// Every state has one number below this. Some numbers belong to no state.
    pub fn state_numbers(&self) -> u64 {
        self.0.stored.coder().numbers()
    }

    /// The states with these [numbers](Self::state_numbers), each with its distance.
    ///
    /// Past `base + 2`, a table of bounds cannot tell a far state from one that limited moves never solve.
    pub fn states(&self, numbers: Range<u64>) -> impl Iterator<Item = Result<(Transformation, Distance)>> + Send {
        scan::states(self, numbers, 0..=u8::MAX)
    }
}

impl StateTable for Table {
    type State = Transformation;

    fn stored(&self) -> &Stored {
        &self.0.stored
    }

    fn general_recipe(&self) -> &Recipe {
        self.recipe()
    }

    fn goals(&self) -> &Goals<Transformation> {
        self.recipe().goals()
    }

    fn fingerprint(&self, state: &Transformation) -> Fingerprint {
        self.recipe().fingerprint(state)
    }

    fn moved(&self, state: &Transformation, step: usize) -> Transformation {
        state * &self.recipe().terms().moves.all()[step].effect
    }

    fn locate(&self, state: &Transformation) -> Location {
        self.0.stored.encoding.locate_any(self.entry(state))
    }

    fn decode(&self, entry: u64, symmetry: usize, _: Option<&mut Random>) -> Option<Transformation> {
        self.0.index.state(&self.0.stored.coder().tags(entry)?, symmetry)
    }

    fn spell(&self, state: &Transformation) -> String {
        self.recipe().write_state(state)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(self.info()).finish()
    }
}

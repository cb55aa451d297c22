//! An open table of any puzzle.

use std::{
    any::Any,
    fmt,
    ops::{Range, RangeInclusive},
};

use super::file::TableFile;
use crate::{
    Error, ErrorKind, Result,
    cube::Faces,
    recipe::handle::{Puzzle, Recipe},
    space::distance::Distance,
    store::Info,
    table::{
        answer::{Answer, Question},
        erased::{Opened, Queries, Stream},
        request::{Drawn, Sample},
        state::State,
    },
};

/// The [`Table`](crate::Table) of any puzzle, with its states and moves as text. Clones share one mapping.
///
/// Klotski's index and groups open as one too. They hold no distances, so all that asks for those fails with
/// [`ErrorKind::WrongTable`].
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::catalog::{Catalog, Question};
///
/// # let folder = tempfile::tempdir().unwrap();
/// for name in ["cube-cross", "2x2x2"] {
///     let table = Catalog::new(folder.path()).get_or_build(name)?;
///     let answer = table.answer(&table.parse("R F'", None)?, Question::new().solutions(1))?;
///     assert_eq!(answer.solutions.unwrap(), ["F R'"]);
/// }
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct AnyTable {
    file: TableFile,
    recipe: Recipe,
    pub(crate) opened: Opened,
}

impl TryFrom<TableFile> for AnyTable {
    type Error = Error;

    fn try_from(file: TableFile) -> Result<Self> {
        let recipe = file.recipe()?;
        Ok(Self { opened: recipe.in_family().open(file.container.clone())?, recipe, file })
    }
}

impl AnyTable {
    /// What the file says about itself.
    pub fn info(&self) -> &Info {
        self.file.info()
    }

    /// The file, to verify, warm or pack.
    pub fn file(&self) -> &TableFile {
        &self.file
    }

    /// What the table holds.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// How its states are written.
    pub fn puzzle(&self) -> Puzzle {
        self.recipe.puzzle()
    }

    /// The table as its family's own type, such as [`cube::Table`](crate::cube::Table) or
    /// [`klotski::Distances`](crate::klotski::Distances), if it is one.
    pub fn downcast<T: Any>(&self) -> Option<&T> {
        self.opened.downcast()
    }

    /// The same, with an error that says what is wrong. Every permutation puzzle's table is an [`orbit::Table`](crate::orbit::Table) too.
    pub fn into_typed<T: Any + Clone + TryFrom<TableFile, Error = Error>>(self) -> Result<T> {
        self.downcast().cloned().map_or_else(|| self.file.try_into(), Ok)
    }

    /// Checks every byte, and then the entries against their neighbours: see [`Table::verify_deep`](crate::Table::verify_deep).
    pub fn verify_deep(&self) -> Result<()> {
        self.opened.verify_deep()
    }

    /// The name of each move that distances are measured in, every power included.
    ///
    /// Klotski has one for each top-left cell of a block and each way from there, legal or not: `13D` in the metric `cells`, and
    /// `13-18`, from one cell to another, in the others.
    pub fn moves(&self) -> Result<&[String]> {
        Ok(self.queries()?.moves())
    }

    /// Fails unless `form` names a way to write a state, such as `moves` or `pattern`.
    pub fn check_form(&self, form: &str) -> Result<()> {
        self.queries()?.check_form(form)
    }

    /// Reads a state in the form of that name, or in whichever form the text has.
    pub fn parse(&self, text: &str, form: Option<&str>) -> Result<State> {
        self.queries()?.parse(text, form)
    }

    /// The state that these packed faces are, if this is a table of the cube.
    pub fn state_of(&self, faces: Faces) -> Result<State> {
        let state = self.recipe.downcast().and_then(|recipe| State::of_faces(faces, recipe));
        state.unwrap_or_else(|| Err(self.file.container.not_a_table_of("the cube")))
    }

    /// One line that [`parse`](Self::parse) reads back: a cube's facelets, a KPuzzle pattern or a CommonCode.
    pub fn write(&self, state: &State) -> Result<String> {
        self.queries()?.write(state)
    }

    /// The state's distance from the goal.
    pub fn lookup(&self, state: &State) -> Result<Distance> {
        self.queries()?.lookup(state)
    }

    /// Looks up each state, with the reads overlapped or, in a packed table, each block decoded once.
    pub fn lookup_many(&self, states: &[State], distances: &mut [Distance]) -> Result<()> {
        self.queries()?.lookup_many(states, distances)
    }

    /// The distance, and whatever else the question asks: the best moves, shortest solutions, or the best hold.
    pub fn answer(&self, state: &State, question: Question) -> Result<Answer> {
        self.queries()?.answer(state, question)
    }

    /// For a permutation puzzle, the state that some of the recipe's goal moves and then its moves make, and that looks like this
    /// one to the pattern; and those moves. `None` for a state that is unsolvable.
    pub fn scramble(&self, state: &State) -> Result<Option<(State, String)>> {
        self.queries()?.scramble(state)
    }

    /// Draws random states.
    pub fn sample(&self, request: &Sample) -> Result<Stream<'_, Drawn<State>>> {
        self.queries()?.sample(request)
    }

    /// As [`Table::states_at`](crate::Table::states_at).
    pub fn states_at(&self, depths: RangeInclusive<u32>) -> Result<Stream<'_, (State, Distance)>> {
        self.queries()?.states_at(depths)
    }

    /// As [`Table::state_numbers`](crate::Table::state_numbers).
    pub fn state_numbers(&self) -> Result<u64> {
        Ok(self.queries()?.state_numbers())
    }

    /// As [`Table::states`](crate::Table::states).
    pub fn states(&self, numbers: Range<u64>, depths: RangeInclusive<u16>) -> Result<Stream<'_, (State, Distance)>> {
        Ok(self.queries()?.states(numbers, depths))
    }

    fn queries(&self) -> Result<&dyn Queries> {
        self.opened.queries.as_deref().ok_or_else(|| self.cannot_be_asked())
    }

    pub(crate) fn cannot_be_asked(&self) -> Error {
        let why = match self.puzzle() {
            Puzzle::Custom => "is of a custom space, whose states have no text; take it as a table of that space",
            _ => "holds no distances; open a table such as klotski-steps or cube-cross",
        };
        Error::new(ErrorKind::WrongTable, format!("{} {why}", self.info().name()))
    }
}

impl fmt::Debug for AnyTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyTable").field(self.info()).finish()
    }
}

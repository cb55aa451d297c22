//! The states of any permutation puzzle, as one table ranks them.

use std::{fmt, ops::ControlFlow, sync::Arc};

use super::{
    action::Permuted,
    indexed::{Indexed, invalid_index},
    numbering::Numbering,
};
use crate::{
    Result,
    orbit::{
        definition::Orbit,
        index::ranks::Marks,
        position::Position,
        recipe::{
            goals::Goals,
            parts::{PatternRecipe, Terms},
        },
        transformation::{Arrival, Transformation},
    },
    random::Random,
    recipe::handle::Recipe,
    simd::prefetch,
    space::{
        encoding::{Encoding, Location},
        group::{Fingerprint, GroupAction},
        states::Space,
    },
    store::Container,
    table::{answer::Answer, notation::Notation, open},
    text::invalid,
};

/// Each state has its slots in an allocation of its own, which is fetched this many states ahead, a cache line at a time.
const STATES_AHEAD: usize = 4;
const SLOTS_A_LINE: usize = 64 / size_of::<Arrival>();

/// The table of any permutation puzzle, the cube included.
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::{Distance, build::Builder, orbit::Table};
///
/// let table: Table = Builder::new().build_in_memory("pyraminx", &"puzzle = 'pyraminx'".parse()?)?.try_into()?;
/// let state = table.parse("U L' R b")?;
/// assert_eq!(table.lookup(&state)?, Distance::Exact(3));
/// assert_eq!(table.spell(&table.solutions(&state, 1)?[0]), "R' L U'");
/// assert_eq!(table.states_at(11..=11)?.count(), 32);
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub type Table = open::Table<Permutations>;

/// The [`Space`] of an [`orbit::Table`](Table).
///
/// A state is the [`Transformation`] that makes it from the recipe's solved puzzle. In one that the table gives, it means nothing
/// which of some alike pieces is where. A move is its place among the table's [`moves`](Table::moves).
pub struct Permutations {
    indexed: Indexed,
    pub(crate) numbering: Numbering,
    #[cfg(feature = "build")]
    pub(super) class_symmetries: std::sync::OnceLock<(Vec<crate::orbit::symmetry::Symmetry>, bool)>,
}

/// `recipe` is the one that the file holds.
pub(crate) fn open(recipe: &PatternRecipe, file: Container) -> Result<Table> {
    let (indexed, stored) = Indexed::open(recipe, file)?;
    let numbering = Numbering::new(recipe, &indexed.layout, indexed.maps.clone(), indexed.encoding.unit());
    let space = Permutations {
        numbering: numbering.ok_or_else(|| invalid_index(&stored.container))?,
        indexed,
        #[cfg(feature = "build")]
        class_symmetries: std::sync::OnceLock::new(),
    };
    Ok(Table::new(Arc::new(space), stored))
}

impl Table {
    /// What the table holds.
    pub fn recipe(&self) -> &Recipe {
        &self.space().indexed.handle
    }

    /// The name of each move that distances are measured in, every power included.
    pub fn moves(&self) -> &[String] {
        self.space().move_names()
    }

    /// Reads a state: moves made on the solved puzzle, or a KPuzzle pattern. It leaves out a Pyraminx's tips, which
    /// [`AnyTable`](crate::catalog::AnyTable) keeps and turns.
    pub fn parse(&self, text: &str) -> Result<Transformation> {
        Ok(self.space().parse(text, None)?.state)
    }

    /// A state as text that [`parse`](Self::parse) reads: a KPuzzle pattern, or a cube's facelets.
    pub fn write(&self, state: &Transformation) -> Result<String> {
        self.space().check(state)?;
        Ok(self.space().write(state))
    }

    /// Some of the table's moves as text.
    ///
    /// # Panics
    ///
    /// If it has no such move.
    pub fn spell(&self, moves: &[usize]) -> String {
        self.spelled(moves)
    }

    /// What one of the table's moves does. [`Transformation::set_to_product`] makes it on a state.
    ///
    /// # Panics
    ///
    /// If it has no such move.
    #[inline]
    pub fn effect(&self, step: usize) -> &Transformation {
        &self.space().indexed.moves().all()[step].effect
    }

    /// Whether a search needs `step` straight after `last`. It does not if they merge or cancel, and of two moves that
    /// commute it needs only one order.
    ///
    /// # Panics
    ///
    /// If the table has no such moves.
    #[inline]
    pub fn may_follow(&self, step: usize, last: usize) -> bool {
        self.space().indexed.moves().may_follow(step, last)
    }
}

impl Permutations {
    pub(super) fn recipe(&self) -> &PatternRecipe {
        &self.indexed.recipe
    }

    #[inline]
    pub(super) fn locate_with(&self, state: &Transformation, encoding: Encoding, marks: &mut Marks) -> Location {
        encoding.locate_any(self.numbering.entry(state, marks).filter(|&entry| entry < self.indexed.entries))
    }
}

#[expect(private_interfaces, reason = "as for the trait")]
impl Space for Permutations {
    type State = Transformation;
    type Move = usize;

    fn identity(&self) -> String {
        self.recipe().to_string()
    }

    fn len(&self) -> u64 {
        self.indexed.entries
    }

    fn rank(&self, state: &Transformation) -> Option<u64> {
        self.numbering.entry(state, &mut Marks::default())
    }

    fn unrank(&self, rank: u64) -> Option<Transformation> {
        Permuted::decode(self, rank, 0, None)
    }

    fn is_goal(&self, state: &Transformation) -> bool {
        self.goal_list().find(self.recipe().fingerprint(state)).is_some()
    }

    fn successors(&self, state: &Transformation, visit: impl FnMut(usize, Transformation)) {
        self.each_move(state, visit);
    }

    fn predecessors(&self, state: &Transformation, visit: impl FnMut(usize, Transformation)) {
        self.each_move_back(state, visit);
    }

    fn cost(&self, &step: &usize) -> u8 {
        self.indexed.moves().all()[step].cost
    }

    fn goals(&self) -> impl Iterator<Item = Transformation> {
        self.goal_list().states.iter().cloned()
    }

    fn continuations<B>(
        &self,
        state: &Transformation,
        path: &[usize],
        visit: impl FnMut(usize, Transformation) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.each_new_move(state, path, visit)
    }

    fn check(&self, state: &Transformation) -> Result<()> {
        let is_of = |orbit: &Orbit| {
            let (first, pieces) = (orbit.slots().start as u16, orbit.pieces() as u16);
            let fits = |held: &Arrival| {
                (held.orientations == orbit.orientations()) & (held.source.wrapping_sub(first) < pieces)
            };
            // With no early end, many slots are compared at once.
            state.0[orbit.slots()].iter().fold(true, |all_fit, held| all_fit & fits(held))
        };
        let Terms { definition, goal, .. } = self.recipe().terms();
        let fits = state.0.len() == goal.0.len() && definition.orbits().iter().all(is_of);
        if fits { Ok(()) } else { Err(invalid("this is a state of another puzzle than the table's")) }
    }

    fn describe(&self, state: &Transformation) -> String {
        self.write(state)
    }

    fn locate_many(&self, states: &[Transformation], encoding: Encoding, locations: &mut [Location]) {
        let mut marks = Marks::default();
        for (place, (state, location)) in states.iter().zip(locations).enumerate() {
            if let Some(upcoming) = states.get(place + STATES_AHEAD) {
                (0..upcoming.0.len()).step_by(SLOTS_A_LINE).for_each(|slot| prefetch(&upcoming.0, slot));
            }
            *location = self.locate_with(state, encoding, &mut marks);
        }
    }

    fn group(&self) -> Option<&dyn GroupAction<Transformation, usize>> {
        Some(self)
    }
}

impl Permuted for Permutations {
    fn indexed(&self) -> &Indexed {
        &self.indexed
    }

    fn goal_list(&self) -> &Goals<Transformation> {
        self.recipe().goals()
    }

    fn fingerprint(&self, state: &Transformation) -> Fingerprint {
        self.recipe().fingerprint(state)
    }

    fn moved(&self, state: &Transformation, step: usize) -> Transformation {
        state * &self.indexed.moves().all()[step].effect
    }

    fn unmoved(&self, state: &Transformation, step: usize) -> Transformation {
        state * self.indexed.moves().undoing(step)
    }

    fn move_at(&self, step: usize) -> usize {
        step
    }

    fn step_of(&self, &step: &usize) -> usize {
        step
    }

    fn decode(&self, rank: u64, symmetry: usize, _: Option<&mut Random>) -> Option<Transformation> {
        self.numbering.state(rank, symmetry)
    }
}

impl Notation for Permutations {
    /// As the table sees it.
    type Position = Position;

    fn state<'a>(&self, position: &'a Position) -> &'a Transformation {
        &position.state
    }

    fn position(&self, state: Transformation, is_whole: bool) -> Position {
        Position { is_whole, ..Position::whole(state) }
    }

    fn check_form(&self, form: &str) -> Result<()> {
        self.recipe().check_form(form)
    }

    fn parse(&self, text: &str, form: Option<&str>) -> Result<Position> {
        Ok(self.recipe().named(self.recipe().read_position(text, form)?))
    }

    fn write(&self, state: &Transformation) -> String {
        self.recipe().write_state(state)
    }

    fn move_names(&self) -> &[String] {
        self.indexed.move_names()
    }

    fn move_number(&self, &step: &usize) -> usize {
        step
    }

    fn in_every_hold(&self, position: &Position) -> Result<Vec<(String, Transformation)>> {
        if !position.is_whole {
            return Err(invalid("a pattern does not show every piece, so it cannot be held another way; give moves"));
        }
        let holds = self.recipe().definition().holds().iter();
        Ok(holds.map(|(rotation, hold)| (rotation.clone(), self.recipe().held(position, hold).state)).collect())
    }

    /// Each solution of a whole Pyraminx ends by putting the tips right.
    fn complete(&self, position: &Position, answer: &mut Answer) -> Result<()> {
        if position.tips.count() == 0 || !self.recipe().is_whole_puzzle() {
            return Ok(());
        }
        answer.tips = position.tips.count();
        let definition = self.recipe().definition();
        let rotation = answer.rotation.as_deref().unwrap_or_default();
        for solution in answer.solutions.iter_mut().flatten() {
            let tips = position.tips.after(&definition.effect(&format!("{rotation} {solution}"))?);
            *solution = format!("{solution} {}", definition.tip_turns(&tips)).trim_start().to_owned();
        }
        Ok(())
    }
}

impl fmt::Debug for Permutations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Permutations").field(&self.indexed.handle).finish()
    }
}

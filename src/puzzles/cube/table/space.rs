//! Cubes under face turns, as one table ranks them.

use std::{
    fmt,
    ops::ControlFlow,
    sync::{Arc, OnceLock},
};

use super::{
    complete::{real_cube, solved_tags},
    fit::fits,
    index::{Index, NO_ENTRY},
    locator::Locator,
};
use crate::{
    Control, Result,
    cube::{
        Cube, Face, Faces, Form, Rotation, Turn, colours, definition,
        recipe::{pattern::Pattern, turns},
    },
    orbit::{
        index::view::Tag,
        position::Position,
        recipe::{goals::Goals, parts::PatternRecipe},
        table::{
            action::Permuted,
            indexed::{Indexed, invalid_index},
        },
    },
    random::Random,
    recipe::handle::Recipe,
    simd::{Kernel, bytes::Portable},
    sort,
    space::{
        distance::Distance,
        encoding::{Encoding, Location},
        group::{Fingerprint, GroupAction, Hold},
        states::Space,
    },
    store::Container,
    table::{notation::Notation, open, request::Sample, resident, state::State},
    text::check_lengths,
};

/// Packed faces that are read before they are looked up: in a plain table few enough to stay in cache, and in a packed one enough
/// to share many blocks.
const PLAIN_FACES: usize = 512;
const ZSTD_FACES: usize = 1 << 18;

/// A pattern database of the cube in face turns.
pub type Table = open::Table<Cubes>;

/// A [`Table`] that is ready for a solver.
pub type Resident = resident::Resident<Cubes>;

/// The [`Space`] of a [`cube::Table`](Table). Its states are [`Cube`]s, and its moves [`Turn`]s.
pub struct Cubes {
    indexed: Indexed,
    locator: Locator,
    pub(super) pattern: Pattern,
    /// The recipe's moves, in their order.
    pub(crate) turns: Vec<Turn>,
    /// For each of [`Turn::ALL`], its place among those.
    steps: [u8; Turn::ALL.len()],
    reaches_every_cube: bool,
    goals: OnceLock<Goals<Cube>>,
    solved_tags: OnceLock<Option<Vec<Tag>>>,
    /// Lookups need only locations, which for a folded table say less than ranks.
    ranks: OnceLock<Index>,
    #[cfg(feature = "build")]
    pub(super) classes: OnceLock<super::classes::Classes>,
}

/// `recipe` is the one that the file holds, and is of face turns.
pub(crate) fn open(recipe: &PatternRecipe, file: Container) -> Result<Table> {
    let (indexed, stored) = Indexed::open(recipe, file)?;
    if !fits(&indexed.layout) {
        return Err(invalid_index(&stored.container));
    }
    let turns = turns::of_moves(indexed.moves());
    let space = Cubes {
        locator: Locator::new(&indexed.layout, &indexed.maps, indexed.encoding, Kernel::active()),
        indexed,
        pattern: Pattern::of_goal(&recipe.terms().goal),
        steps: Turn::ALL.map(|turn| turns.iter().position(|&own| own == turn).unwrap_or_default() as u8),
        reaches_every_cube: turns::reach_every_cube(&turns),
        turns,
        goals: OnceLock::new(),
        solved_tags: OnceLock::new(),
        ranks: OnceLock::new(),
        #[cfg(feature = "build")]
        classes: OnceLock::new(),
    };
    Ok(Table::new(Arc::new(space), stored))
}

impl Table {
    /// What the table holds.
    pub fn recipe(&self) -> &Recipe {
        &self.space().indexed.handle
    }

    /// Whether its turns solve every cube.
    pub fn reaches_every_cube(&self) -> bool {
        self.space().reaches_every_cube
    }

    /// [`lookup_many`](Self::lookup_many) on the words of packed [`Faces`], which are checked on the way.
    pub fn lookup_faces(&self, faces: &[[u32; 6]], distances: &mut [Distance]) -> Result<()> {
        check_lengths(faces.len(), distances.len())?;
        let batch = if self.info().is_zstd() { ZSTD_FACES } else { PLAIN_FACES };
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
}

#[expect(private_interfaces, reason = "as for the trait")]
impl Space for Cubes {
    type State = Cube;
    type Move = Turn;

    fn identity(&self) -> String {
        self.indexed.recipe.to_string()
    }

    fn len(&self) -> u64 {
        self.indexed.entries
    }

    fn rank(&self, cube: &Cube) -> Option<u64> {
        let Indexed { layout, maps, encoding, .. } = &self.indexed;
        let [entry] =
            self.ranks.get_or_init(|| Index::new(layout, maps, encoding.unit())).entries::<Portable, 1>(&[*cube]);
        (entry != NO_ENTRY).then_some(entry)
    }

    fn unrank(&self, rank: u64) -> Option<Cube> {
        Permuted::decode(self, rank, 0, None)
    }

    fn is_goal(&self, cube: &Cube) -> bool {
        self.goal_list().find(self.pattern.fingerprint(cube)).is_some()
    }

    #[inline]
    fn successors(&self, cube: &Cube, visit: impl FnMut(Turn, Cube)) {
        self.each_move(cube, visit);
    }

    fn predecessors(&self, cube: &Cube, visit: impl FnMut(Turn, Cube)) {
        self.each_move_back(cube, visit);
    }

    #[inline]
    fn cost(&self, turn: &Turn) -> u8 {
        self.indexed.moves().all()[self.step_of(turn)].cost
    }

    fn goals(&self) -> impl Iterator<Item = Cube> {
        self.goal_list().states.iter().copied()
    }

    #[inline]
    fn continuations<B>(
        &self,
        cube: &Cube,
        path: &[Turn],
        visit: impl FnMut(Turn, Cube) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.each_new_move(cube, path, visit)
    }

    fn describe(&self, cube: &Cube) -> String {
        cube.to_string()
    }

    #[inline]
    fn locate(&self, cube: &Cube, _: Encoding) -> Location {
        self.locator.locate(cube)
    }

    #[inline]
    fn locate_many(&self, cubes: &[Cube], _: Encoding, locations: &mut [Location]) {
        self.locator.locate_many(cubes, locations);
    }

    fn group(&self) -> Option<&dyn GroupAction<Cube, Turn>> {
        Some(self)
    }
}

impl Permuted for Cubes {
    #[inline]
    fn indexed(&self) -> &Indexed {
        &self.indexed
    }

    fn goal_list(&self) -> &Goals<Cube> {
        self.goals.get_or_init(|| {
            let goal_turns = turns::of_moves(&self.indexed.recipe.terms().goal_moves);
            let moved = |goal: &Cube, step: usize| goal.turned(goal_turns[step]);
            let steps = 0..goal_turns.len();
            let goals =
                Goals::new(Cube::SOLVED, &[steps], moved, |goal| self.pattern.fingerprint(goal), &Control::default());
            goals.expect("nothing stops the search")
        })
    }

    fn fingerprint(&self, cube: &Cube) -> Fingerprint {
        self.pattern.fingerprint(cube)
    }

    #[inline]
    fn moved(&self, cube: &Cube, step: usize) -> Cube {
        cube.turned(self.turns[step])
    }

    fn unmoved(&self, cube: &Cube, step: usize) -> Cube {
        cube.turned(self.turns[step].inverse())
    }

    #[inline]
    fn move_at(&self, step: usize) -> Turn {
        self.turns[step]
    }

    #[inline]
    fn step_of(&self, &turn: &Turn) -> usize {
        self.steps[turn as usize].into()
    }

    fn decode(&self, rank: u64, symmetry: usize, random: Option<&mut Random>) -> Option<Cube> {
        real_cube(&self.indexed.layout, &self.indexed.coder().tags(rank)?, symmetry, random)
    }

    fn decodes_at_random(&self) -> bool {
        self.reaches_every_cube
    }

    fn disguised(&self, cube: Cube, random: &mut Random) -> Cube {
        if !self.reaches_every_cube {
            return cube;
        }
        let Indexed { recipe, layout, .. } = &self.indexed;
        let tags = self.solved_tags.get_or_init(|| solved_tags(recipe, layout));
        let renaming = tags.as_ref().and_then(|tags| real_cube(layout, tags, 0, Some(random)));
        renaming.map_or(cube, |renaming| renaming * cube)
    }

    /// The other colours must be scrambled too, so the turns must reach every cube.
    fn holds(&self, colours: u8) -> Option<Vec<Hold<Cube>>> {
        let down = |rotation: Rotation| Face::D.rotated(rotation.inverse()).index();
        let hold = |rotation: Rotation| Hold {
            rotation: rotation.to_string(),
            colour: colours::NAMES[down(rotation)],
            turn: Box::new(move |cube: &Cube| cube.rotated(rotation)),
            turn_back: Box::new(move |cube: &Cube| cube.rotated(rotation.inverse())),
        };
        let mut holds: Vec<_> =
            Rotation::ALL.into_iter().filter(|&rotation| colours >> down(rotation) & 1 == 1).map(hold).collect();
        sort::by_key(&mut holds, |hold| hold.rotation.split_whitespace().count());
        self.reaches_every_cube.then_some(holds)
    }
}

impl Notation for Cubes {
    type Position = Cube;

    fn state<'a>(&self, cube: &'a Cube) -> &'a Cube {
        cube
    }

    fn position(&self, cube: Cube, _: bool) -> Cube {
        cube
    }

    fn check_form(&self, form: &str) -> Result<()> {
        form.parse::<Form>().map(drop)
    }

    fn parse(&self, text: &str, form: Option<&str>) -> Result<Cube> {
        Cube::parse(text, form.map(str::parse).transpose()?)
    }

    fn write(&self, cube: &Cube) -> String {
        cube.to_string()
    }

    fn move_names(&self) -> &[String] {
        self.indexed.move_names()
    }

    #[inline]
    fn move_number(&self, turn: &Turn) -> usize {
        self.step_of(turn)
    }

    fn in_every_hold(&self, cube: &Cube) -> Result<Vec<(String, Cube)>> {
        Ok(Rotation::ALL.iter().map(|&rotation| (rotation.to_string(), cube.rotated(rotation))).collect())
    }
}

impl fmt::Debug for Cubes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cubes").field(&self.indexed.handle).finish()
    }
}

impl Sample {
    /// Measures a cube in the best hold that has one of these colours down: `white`, `white,yellow` or `all`. Its scramble starts
    /// with white on top and green in front.
    ///
    /// That takes a table of face turns that reach every cube, since the other colours must be scrambled too.
    pub fn colour(self, colours: &str) -> Result<Self> {
        Ok(Self { colours: Some(colours::read(colours)?), ..self })
    }
}

impl State {
    /// The cube, if this is a state of a table of face turns.
    pub fn cube(&self) -> Option<Cube> {
        self.downcast().copied()
    }

    /// The state that packed faces are to the table of this recipe, if it is one of the cube.
    pub(crate) fn of_faces(faces: Faces, recipe: &PatternRecipe) -> Option<Result<Self>> {
        recipe.terms().dialect?;
        if recipe.terms().has_fast_states() {
            return Some(Cube::try_from(faces).map(Self::from));
        }
        Some(definition::of_faces(faces).map(|state| Self::new(Position::whole(state))))
    }
}

impl From<Cube> for State {
    fn from(cube: Cube) -> Self {
        Self::new(cube)
    }
}

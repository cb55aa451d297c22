//! The states of a puzzle that a goal cannot tell apart.
//!
//! To draw one, take a uniform state, and bring the goal's pieces to where they are wanted in a way that depends on those pieces alone. That
//! way matches the states with one arrangement of them, one to one, to the states with the other. So the rest stays uniform.

use crate::{
    Error, ErrorKind, Result,
    catalog::Entry,
    orbit::{PatternRecipe, Transformation, chain::Chain},
    random::Random,
    search::placer::{MOST_WORK, Placer},
};

pub(super) struct Lookalikes {
    /// All the states of the puzzle.
    group: Chain,
    identity: Transformation,
    /// With none, all states look alike.
    given: Option<(PatternRecipe, Placer)>,
}

fn too_large() -> Error {
    Error::new(ErrorKind::TooLarge, "this puzzle or goal is too large to draw states of; name one with fewer pieces")
}

impl Lookalikes {
    /// The states are those that the moves and goal moves of `puzzle` make.
    pub(super) fn new(puzzle: &Entry, given: Option<&Entry>) -> Result<Self> {
        let terms = puzzle.recipe().of_orbits()?.terms();
        let generators: Vec<_> = terms.moves.generators().chain(terms.goal_moves.generators()).collect();
        let with_placer = |given: &Entry| {
            let recipe = given.recipe().of_orbits()?;
            if *recipe.definition() != terms.definition {
                let message =
                    format!("{} and {} are of different puzzles; name two goals of one", puzzle.name(), given.name());
                return Err(Error::new(ErrorKind::WrongTable, message));
            }
            Ok((
                recipe.clone(),
                Placer::new(&terms.definition, &recipe.terms().goal, &generators).ok_or_else(too_large)?,
            ))
        };
        Ok(Self {
            given: given.map(with_placer).transpose()?,
            group: Chain::of_group(&generators).ok_or_else(too_large)?,
            identity: terms.definition.identity(),
        })
    }

    /// A state for each way in which the given goal can hold. The puzzle may not have them all.
    pub(super) fn goals(&self) -> &[Transformation] {
        self.given.as_ref().map_or(std::slice::from_ref(&self.identity), |(recipe, _)| &recipe.goals().states)
    }

    /// A uniform state of the puzzle among those that look like `target`, if there are any.
    pub(super) fn draw(&self, target: &Transformation, random: &mut Random) -> Result<Option<Transformation>> {
        let state = self.group.random_member(random);
        let Some((recipe, placer)) = &self.given else { return Ok(Some(state)) };
        let pattern = &recipe.terms().goal;
        let mut work_left = MOST_WORK;
        let way = placer.way(pattern.after(&state), &pattern.after(target), &mut work_left).ok_or_else(too_large)?;
        Ok(way.map(|way| &state * &way))
    }

    /// A few states that make all those that look solved. The seed is fixed, so every machine agrees.
    pub(super) fn generators(&self) -> Result<Vec<Transformation>> {
        let mut chain =
            Chain::new(&self.identity, self.identity.0.iter().map(|arrival| arrival.orientations).enumerate());
        let mut random = Random::new(0);
        let mut generators = Vec::new();
        let mut known_in_a_row = 0;
        while known_in_a_row < Chain::PATIENCE {
            let member = self.draw(&self.identity, &mut random)?.expect("the solved state is one of the puzzle");
            known_in_a_row += 1;
            if !chain.contains(&member) {
                known_in_a_row = 0;
                generators.push(member);
                chain.complete(&Vec::from_iter(&generators)).ok_or_else(too_large)?;
            }
        }
        Ok(generators)
    }
}

//! The cases of a set of algorithms.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::lookalikes::Lookalikes;
use crate::{
    Control, Error, ErrorKind, Result,
    catalog::Entry,
    orbit::{PatternRecipe, Transformation, pattern::Piece, recipe::free::FreeMoves},
    random::Random,
    search::kinds,
    sort,
    space::group::Fingerprint,
};

/// The most states that are gone through. The cube's whole last layer has 62,208.
const MOST_STATES: usize = 1 << 20;

/// Which states count as one case. Each list is text, such as `"U"` or `"U,D"`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaseRequest {
    /// Moves that are free before an algorithm.
    pub before: Option<String>,
    /// Moves that are free after it.
    pub after: Option<String>,
}

/// One state for each case that remains of `goal` once `given` holds, less the solved one. Each is text that a search reads. Those with the
/// fewest wrong pieces come first.
///
/// States are one case if `goal` cannot tell them apart, or if they differ by free moves.
///
/// ```
/// use puzzlebase::{Control, catalog::Catalog, play::{CaseRequest, cases}};
///
/// let [oll, f2l] = ["cube-oll", "cube-f2l"].map(|name| Catalog::new("").resolve(name).unwrap());
/// let request = CaseRequest { before: Some("U".into()), after: None };
/// assert_eq!(cases(&oll, Some(&f2l), &request, &Control::new())?.len(), 57);
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub fn cases(goal: &Entry, given: Option<&Entry>, request: &CaseRequest, control: &Control) -> Result<Vec<String>> {
    let recipe = goal.recipe().of_orbits()?;
    let terms = recipe.terms();
    let before = FreeMoves::read(recipe, &["before"], &request.before)?;
    let after = FreeMoves::read(recipe, &["after"], &request.after)?;
    let states = remaining_states(recipe, &Lookalikes::new(goal, given)?, control)?;
    let remaining: FxHashSet<Fingerprint> = states.iter().map(|state| recipe.fingerprint(state)).collect();

    // A move that may follow the algorithm can as well be made before the scramble, provided that the goal then sees the same pieces.
    let endings =
        [&after.moves, &terms.goal_moves, &terms.goal_rotations].into_iter().flat_map(|moves| moves.generators());
    let endings: Vec<_> = endings.filter(|step| kinds::survives(&terms.definition, &terms.goal, step)).collect();
    let same_case = |state: &Transformation| {
        before.moves.generators().map(|step| state * step).chain(endings.iter().map(|&step| step * state)).collect()
    };
    let is_solved = |state: &Transformation| {
        after.group.iter().any(|(_, free)| recipe.goals().find(recipe.fingerprint(&(state * free))).is_some())
    };

    let mut reached = Reached { recipe, control, seen: FxHashSet::default() };
    let mut cases = Vec::new();
    for state in states {
        let members = reached.flood(state, &same_case)?;
        if !members.iter().any(is_solved) {
            let members = members.into_iter().filter(|member| remaining.contains(&recipe.fingerprint(member)));
            cases.extend(members.min_by_key(|member| disorder(recipe, member)));
        }
    }
    sort::by_key(&mut cases, |state| disorder(recipe, state));
    Ok(cases.iter().map(|state| recipe.write_state(state)).collect())
}

/// One of each set of states in which the given goal holds, and that look the same to the recipe.
fn remaining_states(recipe: &PatternRecipe, given: &Lookalikes, control: &Control) -> Result<Vec<Transformation>> {
    let generators = given.generators()?;
    let mut reached = Reached { recipe, control, seen: FxHashSet::default() };
    let unmoved =
        reached.flood(recipe.definition().identity(), &|state| generators.iter().map(|step| state * step).collect())?;
    if unmoved.len().saturating_mul(given.goals().len()) > MOST_STATES {
        return Err(too_many());
    }
    // The given goal may hold in other ways than the first, which is the solved puzzle.
    let mut states = unmoved.clone();
    for goal in &given.goals()[1..] {
        control.check()?;
        if let Some(goal) = given.draw(goal, &mut Random::new(0))? {
            states.extend(unmoved.iter().map(|state| state * &goal).filter(|state| reached.is_new(state)));
        }
    }
    Ok(states)
}

/// How many slots are wrong, and then anything else that tells states apart.
fn disorder(recipe: &PatternRecipe, state: &Transformation) -> (usize, Vec<Piece>) {
    let goal = &recipe.terms().goal;
    let shown = goal.after(state).0;
    (shown.iter().zip(&goal.0).filter(|(shown, wanted)| shown != wanted).count(), shown)
}

fn too_many() -> Error {
    let remedy = "name a goal that is given and leaves fewer pieces to solve";
    Error::new(ErrorKind::TooLarge, format!("over {MOST_STATES} states remain, which are too many to list; {remedy}"))
}

/// The states that have been met, as a recipe sees them.
struct Reached<'a> {
    recipe: &'a PatternRecipe,
    control: &'a Control,
    seen: FxHashSet<Fingerprint>,
}

impl Reached<'_> {
    fn is_new(&mut self, state: &Transformation) -> bool {
        self.seen.insert(self.recipe.fingerprint(state))
    }

    /// `start`, and all that `neighbours` lead to from it, as far as they are new.
    fn flood(
        &mut self,
        start: Transformation,
        neighbours: &dyn Fn(&Transformation) -> Vec<Transformation>,
    ) -> Result<Vec<Transformation>> {
        let mut found = Vec::from_iter(self.is_new(&start).then_some(start));
        let mut expanded = 0;
        while let Some(state) = found.get(expanded) {
            self.control.check()?;
            if found.len() > MOST_STATES {
                return Err(too_many());
            }
            let next = neighbours(state);
            found.extend(next.into_iter().filter(|state| self.is_new(state)));
            expanded += 1;
        }
        Ok(found)
    }
}

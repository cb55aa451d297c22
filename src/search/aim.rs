//! A [`Goal`] once it has been read.

use rustc_hash::FxHashMap;

use super::{goal::Goal, kinds};
use crate::{
    Error, ErrorKind, Result,
    catalog::{self, Entry},
    cube::{self, Face},
    keys::Keys,
    keys::without_line,
    monitor::Monitor,
    orbit::{
        Recipe, Transformation,
        compile::count,
        pattern::Pattern,
        recipe::{
            goals::{Look, MAX_GOALS},
            moves::{Barred, Moves},
            parse::{Named, list_line},
            parts::Terms,
            states::is_pattern,
        },
    },
    text::invalid,
};

/// The most ways in which the free moves may leave the puzzle. Each of those before is a search of its own.
const MOST_FREE: usize = 256;

/// What some free moves do, and how they are written.
pub(super) type Free = (String, Transformation);

/// States by their look, each with the free moves that take it to the goal.
pub(super) type Ends = FxHashMap<Look, String>;

/// Where the table of the whole goal is, or what it would be built from.
#[derive(Clone)]
pub(super) enum Own {
    Entry(Entry),
    Recipe(String, catalog::Recipe),
}

pub(super) struct Aim {
    /// The moves, and the goals that tables measure from. Its text may not say so.
    pub(super) recipe: Recipe,
    /// `None` where the pattern is no longer one that the user's recipe describes.
    pub(super) own: Option<Own>,
    reader: Recipe,
    /// Whether the centres name the colours of a state.
    is_face_turns: bool,
    /// Undoes the state that is aimed at.
    pub(super) origin: Option<Transformation>,
    pub(super) befores: Vec<Free>,
    pub(super) afters: Vec<Free>,
    /// Where a solution may end.
    pub(super) ends: Ends,
    /// A way ends there exactly if, with one of these made first, it reaches the `targets`.
    pub(super) offsets: Vec<Transformation>,
    pub(super) targets: Ends,
}

/// A state as the search takes it.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) state: Transformation,
    /// For each centre of a cube, the face whose colour it has.
    pub(super) colours: [Face; 6],
    /// Whether it is known which of some alike pieces is which.
    pub(super) is_whole: bool,
}

fn refused(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidRecipe, message)
}

pub(super) fn general(recipe: &catalog::Recipe) -> Result<Recipe> {
    match recipe {
        catalog::Recipe::Cube(recipe) => Ok(recipe.general().clone()),
        catalog::Recipe::Orbit(recipe) => Ok(recipe.clone()),
        catalog::Recipe::Klotski(_) => {
            Err(Error::new(ErrorKind::WrongTable, "Klotski is no permutation puzzle; it has a solver of its own"))
        }
    }
}

/// The recipe with these keys in place of its own, and without those that suit only its own table.
fn edited(recipe: &catalog::Recipe, lists: &[(&str, Option<Vec<String>>)]) -> Result<catalog::Recipe> {
    let lists: Vec<_> = lists.iter().filter_map(|(key, items)| Some((*key, items.as_ref()?))).collect();
    if lists.is_empty() {
        return Ok(recipe.clone());
    }
    let is_kept = |line: &&str| {
        let key = line.split(" = ").next().unwrap_or_default();
        !["base", "fold", "symmetry"].contains(&key) && lists.iter().all(|&(new, _)| new != key)
    };
    let mut text: String = recipe.to_string().lines().filter(is_kept).flat_map(|line| [line, "\n"]).collect();
    for (key, items) in lists {
        text += &match key {
            "metric" => format!("metric = {}\n", serde_json::Value::from(items[0].as_str())),
            _ => list_line(key, items),
        };
    }
    text.parse().map_err(without_line)
}

/// The recipe with other goals.
fn with_goals(recipe: &Recipe, goal: Pattern, goal_moves: Moves) -> Recipe {
    let Terms { text, definition, dialect, moves, storage, .. } = recipe.terms();
    let (text, definition, moves) = (text.clone(), definition.clone(), moves.clone());
    Recipe::new(Terms { text, definition, dialect: *dialect, goal, moves, goal_moves, storage: *storage })
}

fn free_moves(recipe: &Recipe, key: &str, list: Option<&String>) -> Result<(Named, Vec<Free>)> {
    let line = list_line(key, list.as_slice());
    let effect = |name: &str| match recipe.terms().dialect {
        Some(dialect) => dialect.read(name, Some("moves")),
        None => recipe.definition().transformation(name),
    };
    let keys = Keys::parse(&line)?;
    let named = keys.get(key).map(|list| Named::read(list, false, &effect)).transpose().map_err(without_line)?;
    let named = named.unwrap_or_default();
    let too_many = || refused(format!("`{key}`: these moves make over {MOST_FREE} states; make fewer of them free"));
    let group = named.moves.group(recipe.definition().identity(), MOST_FREE).ok_or_else(too_many)?;
    Ok((named, group))
}

impl Aim {
    pub(super) fn new(goal: &Goal) -> Result<Self> {
        let is_face_turns = general(&goal.recipe).map(|_| matches!(goal.recipe, catalog::Recipe::Cube(_)))?;
        let listed = |text: &Option<String>| text.clone().map(|text| vec![text]);
        let mut own = edited(&goal.recipe, &[("moves", listed(&goal.moves)), ("metric", listed(&goal.metric))])?;
        let reader = general(&own)?;
        if reader.terms().moves.bases().count() > Barred::FAMILIES {
            return Err(refused(format!(
                "a search takes up to {} moves with their powers; name fewer",
                Barred::FAMILIES
            )));
        }
        let (before, befores) = free_moves(&reader, "before", goal.before.as_ref())?;
        let (after, afters) = free_moves(&reader, "after", goal.after.as_ref())?;
        let mut aim = Self {
            recipe: reader.clone(),
            own: None,
            reader: reader.clone(),
            is_face_turns,
            origin: None,
            befores,
            afters,
            ends: Ends::default(),
            offsets: vec![reader.definition().identity()],
            targets: Ends::default(),
        };

        let Terms { definition, goal: own_pattern, goal_moves, moves, .. } = reader.terms();
        let used: Vec<_> = [moves, &before.moves, &after.moves].into_iter().flat_map(Moves::generators).collect();
        let (mut pattern, mut rotations) = (own_pattern.clone(), aim.rotations(&used));
        if is_face_turns && !rotations.all().is_empty() {
            pattern.0[cube::CENTRES].copy_from_slice(&definition.solved().0[cube::CENTRES]);
        }
        if let Some(text) = &goal.to {
            let to = aim.read(text, None).map_err(|error| error.prefixed("the state to aim at"))?.state;
            if !kinds::survives(definition, &pattern, &to) {
                pattern = pattern.after(&to);
            }
            aim.origin = Some(to.inverse());
        }
        if !goal_moves.all().is_empty() {
            rotations = Moves::default();
        }

        if rotations.all().is_empty() {
            let strict = with_goals(&reader, pattern.clone(), goal_moves.clone());
            let names = goal_moves.bases().map(|base| base.name.clone()).chain(after.names.iter().cloned());
            own = edited(&own, &[("goal_moves", (!after.names.is_empty()).then(|| names.collect()))])
                .map_err(blame_after)?;
            aim.recipe = with_goals(&reader, pattern, general(&own)?.terms().goal_moves.clone());
            count::goals(&strict, &Monitor::default())?;
            count::goals(&aim.recipe, &Monitor::default()).map_err(blame_after)?;
            aim.ends = ends(&strict, &aim.afters)?;
            aim.targets = aim.ends.clone();
        } else {
            aim.hold_anyhow(pattern, rotations)?;
        }
        let terms = aim.recipe.terms();
        if terms.goal == *own_pattern
            && aim.offsets.len() == 1
            && general(&own)?.goals().states.len() == aim.recipe.goals().states.len()
        {
            // Under the goal's name, another recipe's table would make that name ambiguous.
            let is_changed = goal.recipe.to_string() != own.to_string();
            let stem: String = goal.name.chars().take(20).collect();
            let name = if is_changed { format!("whole-{stem}") } else { goal.name.clone() };
            let entry = goal.entry.clone().filter(|_| !is_changed);
            aim.own = Some(entry.map_or_else(|| Own::Recipe(name, own), Own::Entry));
        }
        Ok(aim)
    }

    /// In a puzzle whose fixed pieces name its colours, the rotations that `used` makes of those pieces.
    fn rotations(&self, used: &[&Transformation]) -> Moves {
        let (definition, mut rotations) = (self.reader.definition(), Moves::default());
        if !self.is_face_turns && !definition.is_any_hold() {
            return rotations;
        }
        let stays = |slot: usize, step: &Transformation| usize::from(step.0[slot].source) == slot;
        let slots = 0..definition.solved().0.len();
        let fixed: Vec<_> = slots.filter(|&slot| definition.defaults().all(|(_, step)| stays(slot, step))).collect();
        let moving = used.iter().filter(|step| !fixed.iter().all(|&slot| stays(slot, step)));
        for step in moving {
            // Unless the fixed pieces move as one, as a cube's centres do, any hold may come about.
            let fits = |(_, hold): &&Free| !self.is_face_turns || hold.0[cube::CENTRES] == step.0[cube::CENTRES];
            for (name, hold) in self.reader.holds()[1..].iter().filter(fits) {
                let known = rotations.group(definition.identity(), MOST_FREE).unwrap_or_default();
                if known.iter().all(|(_, other)| other != hold) {
                    let name = if name.contains(' ') { format!("({name})") } else { name.clone() };
                    let _ = rotations.push_powers(&name, hold, false);
                }
            }
        }
        rotations
    }

    /// Accepts the pattern after any of these rotations. The free moves after it come once it is held as
    /// at first. As goal moves they would make every state a goal with the rotations, so they are offsets.
    fn hold_anyhow(&mut self, pattern: Pattern, rotations: Moves) -> Result<()> {
        let definition = self.reader.definition();
        if !self.afters.iter().all(|(_, after)| kinds::survives(definition, &pattern, after)) {
            return Err(refused(
                "`after`: with moves that turn the whole puzzle, these must take the goal's pieces to each other's \
                 places; name other moves",
            ));
        }
        let holds = rotations.group(definition.identity(), MOST_FREE).unwrap_or_default();
        let finish = |(name, after): &Free, (rotation, hold): &Free| {
            (
                if name.is_empty() { String::new() } else { format!("{rotation} {name}").trim_start().into() },
                hold * after,
            )
        };
        let finishes = self.afters.iter().flat_map(|after| holds.iter().map(move |hold| finish(after, hold)));
        self.ends = ends(&with_goals(&self.reader, pattern.clone(), Moves::default()), &finishes.collect::<Vec<_>>())?;
        self.recipe = with_goals(&self.reader, pattern, rotations);
        self.targets = ends(&self.recipe, &self.afters[..1])?;
        self.offsets = self.afters.iter().map(|(_, after)| after.clone()).collect();
        Ok(())
    }

    pub(super) fn moves(&self) -> &Moves {
        &self.recipe.terms().moves
    }

    pub(super) fn is_cube(&self) -> bool {
        self.reader.terms().dialect.is_some()
    }

    /// The free moves that finish from this state, if it is at the goal.
    pub(super) fn finish(&self, state: &Transformation) -> Option<&str> {
        self.ends.get(&self.recipe.look(state)).map(String::as_str)
    }

    pub(super) fn check_form(&self, form: &str) -> Result<()> {
        if super::niss::is_form(Some(form)) { Ok(()) } else { self.reader.check_form(form) }
    }

    pub(super) fn read(&self, text: &str, form: Option<&str>) -> Result<Position> {
        let mut state = match super::niss::is_form(form) {
            true => super::niss::read(text, |moves| self.reader.read_state(moves, Some("moves")))?,
            false => self.reader.read_state(text, form)?,
        };
        let written = cube::parse::centre_colours(text, form).filter(|_| self.is_cube());
        let mut colours = written.unwrap_or(Face::ALL);
        if self.is_face_turns {
            colours = Face::ALL.map(|face| colours[cube::colour(&state, face).index()]);
            let centred = |state: &Transformation| Face::ALL.iter().all(|&face| cube::colour(state, face) == face);
            let recoloured = self.reader.holds().iter().map(|(_, hold)| hold * &state).find(centred);
            state = recoloured.ok_or_else(|| invalid("no way of holding a cube shows these centres; check them"))?;
        }
        let state = self.origin.as_ref().map(|origin| origin * &state).unwrap_or(state);
        Ok(Position { state, colours, is_whole: !is_pattern(text, form) })
    }
}

fn blame_after(error: Error) -> Error {
    error.reworded(|text| text.replace("`goal_moves`", "`after`"))
}

/// The states from which one of the `finishes` reaches a goal of the recipe.
fn ends(recipe: &Recipe, finishes: &[Free]) -> Result<Ends> {
    let (goals, mut ends) = (&recipe.goals().states, Ends::default());
    if goals.len() * finishes.len() > MAX_GOALS {
        return Err(refused(format!(
            "`after`: these reach more than the limit of {MAX_GOALS} goals; name fewer moves"
        )));
    }
    for (name, finish) in finishes {
        let undone = finish.inverse();
        for goal in goals {
            ends.entry(recipe.look(&(goal * &undone))).or_insert_with(|| name.clone());
        }
    }
    Ok(ends)
}

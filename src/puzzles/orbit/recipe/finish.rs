//! From a draft to a recipe.

use super::{
    canonical::{goal_text, line, list_line, quoted},
    draft::{Blame, Draft, Flaw, Goal},
    metric::Powers,
    moves::Moves,
    named::Named,
    parts::{Dialect, PatternRecipe, Terms},
};
use crate::{
    Error, ErrorKind, Result,
    keys::MAX_RECIPE_BYTES,
    orbit::{definition::Definition, holding, pattern::Piece},
    text::printable,
};

const GOAL_KEYS: &[&str] = &["pattern", "ignore", "solved", "placed", "grouped", "oriented"];

impl PatternRecipe {
    /// `stored` is the text that the draft was read from, if that is a table's.
    pub(crate) fn of_draft(
        draft: Draft,
        dialect: Option<&'static dyn Dialect>,
        blame: Blame,
        stored: Option<&str>,
    ) -> Result<Self> {
        let mut terms = match dialect {
            Some(dialect) => dialect.terms(draft, blame)?,
            None => terms_of(draft, stored.is_some()).map_err(blame)?,
        };
        if let Some(text) = stored {
            text.clone_into(&mut terms.text);
        }
        if terms.text.len() > MAX_RECIPE_BYTES {
            let message =
                "a table holds its definition, and this one passes the limit of 1 MiB; leave some moves out of it";
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self::new(terms))
    }

    /// That of a draft of a definition that no text gave.
    pub(crate) fn of_definition(draft: Draft) -> Result<Self> {
        Self::of_draft(draft, None, &Flaw::into_error, None)
    }

    /// The same with exact distances.
    pub(crate) fn without_bounds(&self) -> Result<Self> {
        self.changed(|draft| {
            draft.storage.base = None;
            draft.storage.fold = None;
        })
    }

    /// Another recipe of the same puzzle.
    pub(crate) fn changed(&self, change: impl FnOnce(&mut Draft)) -> Result<Self> {
        let mut draft = self.terms().draft.clone();
        change(&mut draft);
        Self::of_draft(draft, self.terms().dialect, &Flaw::into_error, None)
    }
}

/// A table's own recipe has the defaults of the file format.
fn terms_of(draft: Draft, is_stored: bool) -> Result<Terms, Flaw> {
    let definition = draft.definition.clone();
    let Some(powers) = Powers::of_metric(&draft.metric) else {
        let unknown = printable(&draft.metric);
        return Err(Flaw::new(&["metric"], format!("unknown metric `{unknown}`; use \"htm\", \"qtm\" or \"listed\"")));
    };
    let stored_defaults: Vec<&str> = definition.stored_default_moves().collect();
    let defaults = if is_stored { stored_defaults.clone() } else { definition.default_moves().collect() };
    let effect = |name: &str| definition.effect(name);
    let [moves, goal_moves] = Named::of_draft(&draft, &defaults, powers, &effect)?;

    let Goal::Pattern(goal) = draft.goal.clone() else { unreachable!("only a dialect reads a mask") };
    let is_blank =
        |pieces: &[Piece]| pieces.iter().all(|piece| *piece == Piece { label: pieces[0].label, ..Piece::BLANK });
    if definition.orbits().iter().all(|orbit| is_blank(&goal.0[orbit.slots()])) {
        return Err(Flaw::new(
            GOAL_KEYS,
            "the pattern tells no pieces apart, so every state would be a goal; keep some orbit",
        ));
    }

    let default_rotations = if is_stored {
        Moves::default()
    } else {
        holding::goal_rotations(&definition, &goal, &goal_moves.moves, &Vec::from_iter(moves.moves.generators()))
    };
    let goal_rotations = match &draft.goal_rotations {
        Some(items) => read_goal_rotations(items, &definition)?,
        None => default_rotations.clone(),
    };

    let puzzle = draft.built_in.as_deref().map_or_else(|| format!("'''{definition}'''"), quoted);
    let mut text = format!("puzzle = {puzzle}\nmetric = \"{}\"\n", powers.metric());
    let move_names = moves.moves.base_names();
    if defaults != stored_defaults || (moves.listed != defaults && move_names != defaults) {
        text += &line("moves", &move_names);
    }
    let (costed, costs_line) =
        draft.costs.apply(moves.moves, powers, &effect).map_err(|why| Flaw::new(&["costs"], why))?;
    text += &costs_line;
    text += &goal_text(&definition, &goal);
    text += &list_line("goal_moves", &goal_moves.moves.base_names());
    if !goal_rotations.is_empty() || !default_rotations.is_empty() {
        text += &line("goal_rotations", &goal_rotations.base_names());
    }
    text += &draft.storage.text();

    Ok(Terms {
        text,
        dialect: None,
        fast_index: None,
        goal,
        moves: costed,
        goal_moves: goal_moves.moves,
        storage: draft.storage,
        draft: Draft { moves: Some(moves.listed), goal_rotations: Some(goal_rotations.base_names()), ..draft },
        goal_rotations,
        definition,
    })
}

fn read_goal_rotations(items: &[String], definition: &Definition) -> Result<Moves, Flaw> {
    const KEY: &[&str] = &["goal_rotations"];
    let rotations = Named::read(KEY, items, Powers::CostOne, &|name| definition.effect(name))?.moves;
    let turn = rotations.bases().find(|base| definition.holds().iter().all(|(_, hold)| *hold != base.effect));
    match turn.map(|turn| printable(&turn.name).to_string()) {
        Some(name) => {
            Err(Flaw::new(KEY, format!("`{name}` is no rotation of the whole puzzle; name it in `goal_moves`")))
        }
        None => Ok(rotations),
    }
}

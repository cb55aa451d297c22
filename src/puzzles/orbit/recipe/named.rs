//! The moves that a recipe names.

use super::{
    draft::{Draft, Flaw},
    metric::Powers,
    moves::{Effect, Moves},
};
use crate::{Result, notation::Source, text::printable};

/// Some named moves, and their powers.
#[derive(Default)]
pub(crate) struct Named {
    /// As they were given, with those that this metric makes needless.
    pub(crate) listed: Vec<String>,
    pub(crate) moves: Moves,
}

impl Named {
    /// The list under `key`.
    pub(crate) fn read(
        key: &'static [&'static str],
        items: &[String],
        powers: Powers,
        effect: Effect,
    ) -> Result<Self, Flaw> {
        let mut named = Self::default();
        for (place, item) in items.iter().enumerate() {
            let flaw = |message| Flaw { item: Some(place), ..Flaw::new(key, message) };
            for name in move_names(item).map_err(flaw)? {
                named.add(&name, powers, effect).map_err(flaw)?;
            }
        }
        Ok(named)
    }

    /// The `moves` and the `goal_moves` of a draft.
    pub(crate) fn of_draft(
        draft: &Draft,
        defaults: &[&str],
        powers: Powers,
        effect: Effect,
    ) -> Result<[Self; 2], Flaw> {
        let mut moves = Self::default();
        match &draft.moves {
            Some(items) => moves = Self::read(&["moves"], items, powers, effect)?,
            None => {
                for name in defaults {
                    moves.add(name, powers, effect).map_err(|message| Flaw::new(&[], message))?;
                }
            }
        }
        if moves.moves.is_empty() {
            let keys: &[&str] = if draft.moves.is_some() { &["moves"] } else { &[] };
            return Err(Flaw::new(keys, "no move changes the puzzle; name some in a recipe's `moves`"));
        }
        let goal_moves = Self::read(&["goal_moves"], &draft.goal_moves, Powers::CostOne, effect)?;
        if moves.moves.generators().all(|step| goal_moves.moves.find(step).is_some()) {
            return Err(all_goals());
        }
        Ok([moves, goal_moves])
    }

    /// Adds a move with its powers. The error is a cause and a remedy.
    fn add(&mut self, name: &str, powers: Powers, effect: Effect) -> Result<(), String> {
        let step = effect(name).map_err(|error| format!("`{}`: {error}", printable(name)))?;
        // The name is printed in solutions, where a comment would hide later moves, and a terminal would obey
        // an escape code.
        let source = Source::new(name, "move", |_| false).map_err(|error| error.to_string())?;
        let name = source.string(0..source.symbols.len()).split_whitespace().collect::<Vec<_>>().join(" ");
        // A move and its inverse have the same powers.
        let inverse = step.inverse();
        let added = match name.strip_suffix('\'') {
            Some(plain) if powers != Powers::LeftOut && effect(plain).is_ok_and(|plain| plain == inverse) => {
                self.moves.push_powers(plain, &inverse, powers)
            }
            _ => self.moves.push_powers(&name, &step, powers),
        };
        self.listed.push(name);
        added.map_err(|limit| format!("{limit}; choose others in a recipe's `moves`"))
    }
}

pub(crate) fn all_goals() -> Flaw {
    Flaw::new(&["goal_moves"], "it includes every move, so every state would be a goal; name fewer moves")
}

/// The moves in one item of a list: a sequence in brackets, or some different names.
pub(crate) fn move_names(item: &str) -> Result<Vec<String>, String> {
    let text = item.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut depth = 0;
    let separates = |letter: char| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0 && " ,".contains(letter)
    };
    let names: Vec<&str> = text.split(separates).filter(|name| !name.is_empty()).collect();
    // `U U' R R'` lists the powers of two moves. But `R U R'` comes back to one, and no list has `U'` without `U`.
    let mut families: Vec<&str> = names
        .iter()
        .map(|name| name.trim_end_matches(|last: char| last.is_ascii_digit() || "'’".contains(last)))
        .collect();
    families.dedup();
    let repeats = |list: &[&str]| (1..list.len()).any(|place| list[..place].contains(&list[place]));
    let is_lone_prime = |name: &&str| name.strip_suffix(['\'', '’']).is_some_and(|plain| !names.contains(&plain));
    let has_lone_prime = names.len() > 1 && names.iter().any(is_lone_prime);
    let is_sequence = !text.contains(',') && (repeats(&families) || repeats(&names) || has_lone_prime);
    let is_joined = |name: &&str| !name.starts_with(['(', '[']) && name.contains([';', '.', ':']);
    if is_sequence || names.iter().any(is_joined) {
        let text = printable(&text);
        return Err(format!(
            "`{text}` is no mere list of moves; write \"({text})\" to make it one move, or name each move apart"
        ));
    }
    Ok(names.into_iter().map(str::to_owned).collect())
}

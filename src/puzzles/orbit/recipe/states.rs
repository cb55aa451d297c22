//! States as text, and as a table sees them.

use super::parts::PatternRecipe;
use crate::{
    Result,
    orbit::{
        definition::{Definition, is_position},
        holding::Frame,
        pattern::{Piece, seated},
        position::Position,
        symmetry::{signed, twist_sum},
        transformation::Transformation,
    },
    sort,
    text::{invalid, printable},
};

/// Whether a state is given piece by piece: as a KPuzzle pattern, as a position of a scramble file, or as a list of points.
pub(crate) fn is_pattern(definition: &Definition, text: &str, form: Option<&str>) -> bool {
    let is_json =
        || text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with('{') && text.contains('"');
    form.map_or_else(
        || is_json() || is_position(text) || definition.is_list_of_points(text),
        |form| form.eq_ignore_ascii_case("pattern"),
    )
}

impl PatternRecipe {
    /// Checks that `form` names a way to write a state of this puzzle.
    pub(crate) fn check_form(&self, form: &str) -> Result<()> {
        if let Some(dialect) = self.terms().dialect {
            return dialect.check_form(form);
        }
        let forms = || self.definition().forms().chain(["pattern"]);
        if forms().any(|known| known.eq_ignore_ascii_case(form)) {
            return Ok(());
        }
        let forms = forms().collect::<Vec<_>>().join(", ");
        Err(invalid(format!("`{}` is not a form of a state; the forms are {forms}", printable(form))))
    }

    /// The puzzle in space that a text describes.
    pub(crate) fn read_position(&self, text: &str, form: Option<&str>) -> Result<Position> {
        if let Some(form) = form {
            self.check_form(form)?;
        }
        let is_pattern = is_pattern(self.definition(), text, form);
        match self.terms().dialect {
            // The cube's patterns are those of cubing.js. Only what is no whole cube is written in its own numbers.
            Some(dialect) => dialect.read(text, form).map(Position::whole).or_else(|error| {
                if is_pattern
                    && let Ok(own) = self.read_pattern(text)
                    && dialect.write(&self.terms().goal, &own.state).is_none()
                {
                    return Ok(own);
                }
                Err(error)
            }),
            None if is_pattern => self.read_pattern(text),
            None => self.definition().read_scramble(text, form, &|name| self.moves().any(|own| own == name)),
        }
    }

    /// The position as this recipe's table sees it once the puzzle has been turned by `rotation`.
    pub(crate) fn held(&self, position: &Position, rotation: &Transformation) -> Position {
        let turned = Position { state: position.state.conjugate(rotation), ..position.after(rotation) };
        self.named(turned)
    }

    /// The position as this recipe's table sees it: in the colours that the fixed pieces name, if any do.
    pub(crate) fn named(&self, position: Position) -> Position {
        let fixed =
            self.fixed_pieces().filter(|fixed| position.is_whole && !fixed.are_home(|slot| position.state.0[slot]));
        match fixed.and_then(|fixed| Frame::new(self.definition()).named_by(fixed, &position.state)) {
            Some(frame) => Position { state: frame.seen(&position.state), ..position },
            None => position,
        }
    }

    /// Whether the goal looks at every piece. A solution then turns the tips too.
    pub(crate) fn is_whole_puzzle(&self) -> bool {
        self.terms().goal == *self.definition().solved()
    }

    fn read_pattern(&self, text: &str) -> Result<Position> {
        let definition = self.definition();
        let goal = &self.terms().goal;
        let mut position = Position::whole(definition.identity());
        for (place, (orbit, shown)) in definition.orbits().iter().zip(definition.read_listed_state(text)?).enumerate() {
            let name = orbit.name();
            let slots = orbit.slots();
            let own = &goal.0[slots.clone()];
            let solved = &definition.solved().0[slots.clone()];
            let seated_in = |pattern| seated(shown.as_ref()?, pattern, slots.clone(), orbit.orientations());
            // The definition's own numbers serve too, if they tell apart all that the recipe does.
            let arrivals = match (seated_in(goal), seated_in(definition.solved())) {
                (Some(arrivals), _) if tells_apart(own, solved) => arrivals,
                (None, Some(arrivals)) if tells_apart(solved, own) => arrivals,
                // Numbers that are the same in both give more of an orientation than the recipe asks.
                (Some(_), Some(arrivals))
                    if own.iter().zip(solved).all(|(a, b)| a.label == b.label) && tells_apart(solved, own) =>
                {
                    arrivals
                }
                (Some(arrivals), _) => {
                    position.is_whole = false;
                    arrivals
                }
                _ if self.ignores(place) => {
                    position.is_whole = false;
                    continue;
                }
                _ if shown.is_none() => {
                    return Err(invalid(format!("the pattern lacks {name}, which this table needs")));
                }
                _ => {
                    let mut labels: Vec<u16> = own.iter().map(|piece| piece.label).collect();
                    sort::ascending(&mut labels);
                    return Err(invalid(format!(
                        "{name} does not have this table's pieces and orientations; rearrange {labels:?}"
                    )));
                }
            };
            position.state.0[slots].copy_from_slice(&arrivals);
        }
        Ok(position)
    }

    /// The texts of the first `most` of these states that look different.
    #[cfg(feature = "build")]
    pub(crate) fn write_distinct(&self, states: impl Iterator<Item = Transformation>, most: usize) -> Vec<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        let distinct = states.filter(|state| seen.insert(self.fingerprint(state)));
        distinct.take(most).map(|state| self.write_state(&state)).collect()
    }

    /// A text that reads back as a state that looks the same.
    pub(crate) fn write_state(&self, state: &Transformation) -> String {
        let goal = &self.terms().goal;
        let pattern = || {
            let definition = self.definition();
            let shown = goal.after(state);
            definition
                .write_points(&shown)
                .unwrap_or_else(|| definition.write_pattern(&shown, |orbit| !self.ignores(orbit)))
        };
        self.terms().dialect.and_then(|dialect| dialect.write(goal, state)).unwrap_or_else(pattern)
    }
}

/// Whether states that look the same in `fine` look the same in `coarse`.
pub(crate) fn tells_apart(fine: &[Piece], coarse: &[Piece]) -> bool {
    let seen = |home: usize| {
        let Piece { label, modulus, orientation } = coarse[home];
        (label, modulus, twist_sum([orientation, signed(fine[home].orientation, true, modulus)], modulus))
    };
    let are_alike = |a: usize, b: usize| (fine[a].label, fine[a].modulus) == (fine[b].label, fine[b].modulus);
    (0..fine.len()).all(|home| {
        fine[home].modulus.is_multiple_of(coarse[home].modulus)
            && (0..home).all(|other| !are_alike(home, other) || seen(home) == seen(other))
    })
}

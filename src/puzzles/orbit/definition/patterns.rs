//! KPuzzle patterns: a definition's solved state, a recipe's `pattern`, or a state.

use super::{
    draft::find_orbit,
    json::Value,
    model::{Definition, Orbit},
    origin::Origin,
    tws,
};
use crate::{
    ErrorKind, Result,
    orbit::{
        Transformation,
        pattern::{Piece, seated},
    },
    text,
};

/// The pieces of each orbit that is listed.
type Listed = Vec<Option<Vec<Piece>>>;

impl Definition {
    /// What a KPuzzle pattern lists.
    pub(crate) fn read_pattern(&self, json: &str) -> Result<Listed> {
        read_text(json, self.orbits())
    }

    /// What a state lists, as a KPuzzle pattern, as a position of a scramble file, or point by point.
    pub(crate) fn read_listed_state(&self, text: &str) -> Result<Listed> {
        if self.is_list_of_points(text) {
            return Ok(vec![Some(self.read_points(text)?)]);
        }
        if tws::is_position(text) {
            let listed = tws::read_position(Origin::new(text, ErrorKind::InvalidInput), self.orbits())?;
            let or_solved =
                |(pieces, orbit): (Option<_>, &Orbit)| pieces.or(Some(self.solved().0[orbit.slots()].to_vec()));
            return Ok(listed.into_iter().zip(self.orbits()).map(or_solved).collect());
        }
        let own = self.read_pattern(text);
        // Hardly any state is a real one in both numberings.
        match self.renumbered_from_cubing_js(text) {
            Some(listed) if self.is_real(&listed) && !own.as_ref().is_ok_and(|own| self.is_real(own)) => Ok(listed),
            _ if self.extras().is_some() => {
                let hint = "this puzzle's orbits and slots may not be those of cubing.js; \
                            for its patterns, use its definition file";
                own.map_err(|error| error.reworded(|text| format!("{text} ({hint})")))
            }
            _ => own,
        }
    }

    /// Reads a pattern of the same puzzle in cubing.js, which numbers the slots otherwise, and sees centres turn.
    /// Returns it in this definition's numbering; `None` if cubing.js's is not known, or the text is no such pattern.
    fn renumbered_from_cubing_js(&self, json: &str) -> Option<Listed> {
        const CENTRE_ORIENTATIONS: u8 = 4;
        let numbers = self.extras().map(|extras| &extras.cubing_js_slots).filter(|numbers| !numbers.is_empty())?;
        let mut orbits = Vec::new();
        for orbit in self.orbits() {
            let orientations = if orbit.orientations() == 1 { CENTRE_ORIENTATIONS } else { orbit.orientations() };
            orbits.push(Orbit::after(&orbits, orbit.name(), orbit.pieces(), orientations));
        }
        let renumbered = |(theirs, orbit): (Option<Vec<Piece>>, &Orbit)| {
            let theirs = theirs?;
            let numbers = &numbers[orbit.slots()];
            let piece = |&number: &usize| {
                let Piece { label, modulus, orientation } = theirs[number];
                let label = numbers.iter().position(|&home| home == usize::from(label))? as u16;
                let modulus = modulus.min(orbit.orientations());
                Some(Piece { label, modulus, orientation: orientation % modulus })
            };
            numbers.iter().map(piece).collect()
        };
        Some(read_text(json, &orbits).ok()?.into_iter().zip(self.orbits()).map(renumbered).collect())
    }

    /// Whether every orbit is listed, and moves and rotations can make that.
    fn is_real(&self, listed: &Listed) -> bool {
        let arrivals = |(shown, orbit): (&Option<Vec<Piece>>, &Orbit)| {
            seated(shown.as_ref()?, self.solved(), orbit.slots(), orbit.orientations())
        };
        let Some(state) = listed.iter().zip(self.orbits()).map(arrivals).collect::<Option<Vec<_>>>() else {
            return false;
        };
        self.group().is_some_and(|group| group.contains(&Transformation(state.concat().into())))
    }
}

fn read_text(json: &str, orbits: &[Orbit]) -> Result<Listed> {
    if json.len() > text::MAX_STATE_BYTES {
        let length = json.len();
        let limit = text::MAX_STATE_BYTES;
        return Err(text::invalid(format!("a text of {length} bytes is too long for a pattern; the limit is {limit}")));
    }
    let whole = Value::parse(Origin::new(json, ErrorKind::InvalidInput))?;
    // How cubing.js wraps a pattern in `toJSON`.
    const WRAPPER: &str = "patternData";
    let wrapped = whole.object(&"the pattern")?.get(WRAPPER);
    let is_orbit = orbits.iter().any(|orbit| orbit.name() == WRAPPER);
    match wrapped {
        Some(pattern) if !is_orbit => read(pattern, orbits),
        _ => read(whole, orbits),
    }
}

pub(super) fn read(pattern: Value, orbits: &[Orbit]) -> Result<Listed> {
    let mut listed = vec![None; orbits.len()];
    for (name, value) in pattern.object(&"the pattern")?.entries {
        let index = find_orbit(orbits, &name).map_err(|cause| value.fault(cause))?;
        listed[index] = Some(pieces(value, &orbits[index])?);
    }
    Ok(listed)
}

fn pieces(value: Value, orbit: &Orbit) -> Result<Vec<Piece>> {
    let role = format!("the pattern of `{}`", orbit.name());
    let orientations = orbit.orientations();
    let object = value.object(&role)?;
    object.refuse_misspelt(&role, &["pieces", "orientation", "orientationMod"])?;
    let mut pieces = Vec::new();
    let labels = format!("`pieces` in {role}");
    for item in object.need(&role, "pieces")?.row(&labels, orbit.pieces())? {
        let label = item.number_below(&labels, usize::from(u16::MAX) + 1)? as u16;
        pieces.push(Piece { label, modulus: orientations, orientation: 0 });
    }
    if let Some(row) = object.get("orientationMod") {
        let role = format!("`orientationMod` in {role}");
        for (piece, item) in pieces.iter_mut().zip(row.row(&role, orbit.pieces())?) {
            piece.modulus = match item.raw.parse::<u8>() {
                Ok(0) => orientations,
                Ok(modulus) if orientations.is_multiple_of(modulus) => modulus,
                _ => {
                    let what = format!("0 or a divisor of the orbit's {orientations} orientations");
                    return Err(item.expected(&format!("each of {role}"), what));
                }
            };
        }
    }
    if let Some(row) = object.get("orientation") {
        let role = format!("`orientation` in {role}");
        for (piece, item) in pieces.iter_mut().zip(row.row(&role, orbit.pieces())?) {
            piece.orientation = item.twist(&role, orientations)? % piece.modulus;
        }
    }
    Ok(pieces)
}

//! KPuzzle JSON, the definitions of cubing.js.

use super::{
    draft::{Body, Draft, first_repeat, no_such_orbit},
    json::{Object, Value},
    model::{self, Content, Orbit},
    origin::Origin,
    patterns,
};
use crate::{
    Result,
    orbit::{Transformation, pattern::Pattern, transformation::Arrival},
    text::printable,
};

pub(super) fn read<'a>(origin: Origin<'a>, whole: &Object<'a>) -> Result<Content> {
    const ROLE: &str = "the definition";
    let mut draft = Draft::new(origin);
    let slot_names = read_orbits(whole.need(&ROLE, "orbits")?, &mut draft)?;
    let solved = solved(whole.need(&ROLE, "defaultPattern")?, &draft.orbits)?;
    let moves = whole.need(&ROLE, "moves")?;
    for (name, value) in moves.object(&"`moves`")?.entries {
        let body = Body::Transformation(transformation(&name, value, &draft.orbits)?);
        draft.add_move(value.raw, &name, false, body)?;
    }
    let derived = whole.get("derivedMoves").map(|derived| derived.object(&"`derivedMoves`")).transpose()?;
    for (name, value) in derived.map_or(Vec::new(), |derived| derived.entries) {
        // cubing.js looks in `moves` first, and its Clock counts on that.
        if draft.has_move(&name) {
            continue;
        }
        let body = if value.is_text() {
            Body::Sequence(value.text(&"a derived move")?)
        } else {
            Body::Transformation(transformation(&name, value, &draft.orbits)?)
        };
        draft.add_move(value.raw, &name, true, body)?;
    }
    let any_hold = whole.get("anyHold").map_or(Ok(false), |flag| flag.flag(&"`anyHold`"))?;
    Ok(Content { slot_names, ..draft.finish(moves.raw, solved, any_hold)? })
}

/// Adds the orbits to the draft, and gives the name of each slot.
fn read_orbits(orbits: Value, draft: &mut Draft) -> Result<Vec<String>> {
    const ROLE: &str = "an orbit";
    let mut slot_names = Vec::new();
    for item in orbits.list(&"`orbits`")? {
        let orbit = item.object(&ROLE)?;
        let name = orbit.need(&ROLE, "orbitName")?.text(&"`orbitName`")?;
        let pieces = orbit.need(&ROLE, "numPieces")?.number(&"`numPieces`")?;
        let orientations = orbit.need(&ROLE, "numOrientations")?.number(&"`numOrientations`")?;
        draft.add_orbit(item.raw, &name, pieces, orientations)?;
        match orbit.get("slotNames") {
            Some(names) => add_slot_names(names, pieces, &mut slot_names)?,
            None => slot_names.resize(slot_names.len() + pieces, String::new()),
        }
    }
    if draft.orbits.is_empty() { Err(orbits.fault("`orbits` is empty; declare at least one")) } else { Ok(slot_names) }
}

/// `names` is one text with spaces, or a list.
fn add_slot_names(names: Value, pieces: usize, known: &mut Vec<String>) -> Result<()> {
    const ROLE: &str = "`slotNames`";
    let items = if names.is_text() { vec![names] } else { names.list(&ROLE)? };
    let first = known.len();
    for item in items {
        for name in item.text(&ROLE)?.split_whitespace() {
            if printable(name) != name || name.contains(',') || known.iter().any(|other| other == name) {
                let name = printable(name);
                return Err(item.fault(format!(
                    "`{name}` cannot name this slot; give each a short name of its own, with no comma"
                )));
            }
            if known.len() == first + pieces {
                return Err(names.fault(format!("{ROLE} has over {pieces} names; give one for each slot")));
            }
            known.push(name.to_owned());
        }
    }
    if known.len() < first + pieces {
        return Err(
            names.fault(format!("{ROLE} has {} names for {pieces} slots; give one for each", known.len() - first))
        );
    }
    Ok(())
}

fn solved(pattern: Value, orbits: &[Orbit]) -> Result<Pattern> {
    let mut solved = Vec::new();
    for (pieces, orbit) in patterns::read(pattern, orbits)?.into_iter().zip(orbits) {
        let missing = || pattern.fault(format!("`defaultPattern` has no `{}`; list every orbit", orbit.name()));
        solved.extend(pieces.ok_or_else(missing)?);
    }
    Ok(Pattern(solved))
}

fn transformation(name: &str, value: Value, orbits: &[Orbit]) -> Result<Transformation> {
    let name = format!("the move `{}`", printable(name));
    let mut whole = model::identity(orbits);
    let changes = value.object(&name)?;
    // twsearch drops an orbit by taking it out of `orbits` alone. If none is missing, a stray name is no misspelling.
    let is_complete = orbits.iter().all(|orbit| changes.get(orbit.name()).is_some());
    for (key, value) in changes.entries {
        let Some(orbit) = orbits.iter().find(|orbit| orbit.name() == key) else {
            if is_complete {
                continue;
            }
            return Err(value.fault(format!("{name}: {}", no_such_orbit(orbits, &key))));
        };
        read_change(value, &format!("`{key}` of {name}"), orbit, &mut whole.0[orbit.slots()])?;
    }
    Ok(whole)
}

/// Writes what a move does to one `orbit` into that orbit's `arrivals`.
fn read_change(value: Value, role: &str, orbit: &Orbit, arrivals: &mut [Arrival]) -> Result<()> {
    let change = value.object(&role)?;
    change.refuse_misspelt(&role, &["permutation", "orientationDelta"])?;

    let permutation = format!("`permutation` in {role}");
    let items = change.need(&role, "permutation")?.row(&permutation, orbit.pieces())?;
    let sources = items.iter().map(|item| item.number_below(&permutation, orbit.pieces()));
    let sources = sources.collect::<Result<Vec<_>>>()?;
    if let Some(at) = first_repeat(&sources) {
        let twice = sources[at];
        let last = orbit.pieces() - 1;
        return Err(items[at].fault(format!("{permutation} has {twice} twice; list each of 0 to {last} once")));
    }
    for (arrival, source) in arrivals.iter_mut().zip(sources) {
        arrival.source = (orbit.slots().start + source) as u16;
    }

    if let Some(row) = change.get("orientationDelta") {
        let twists = format!("`orientationDelta` in {role}");
        for (arrival, item) in arrivals.iter_mut().zip(row.row(&twists, orbit.pieces())?) {
            arrival.twist = item.twist(&twists, orbit.orientations())?;
        }
    }
    Ok(())
}

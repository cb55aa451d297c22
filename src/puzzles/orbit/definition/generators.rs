//! Groups given by generators, which permute some numbered points; and their JSON, as CayleyPy writes it.

use super::{
    draft::{Body, Draft, first_repeat},
    json::{Object, Value},
    model::{Content, Definition},
    names,
    origin::Origin,
};
use crate::{
    Result,
    orbit::{
        Transformation,
        pattern::{Pattern, Piece},
        recipe::metric::Powers,
        transformation::{Arrival, MAX_ORBIT_SLOTS},
    },
    text::{invalid, printable},
};

/// The one orbit of such a puzzle.
const ORBIT: &str = "POINTS";
pub(super) const MAX_POINTS: usize = MAX_ORBIT_SLOTS;

pub(super) struct Generator<'a> {
    /// The text that an error should point at.
    pub place: &'a str,
    /// If the notation cannot spell this, the generator is called `g` and its number from 0.
    pub name: String,
    /// For each point, the one whose content it gets.
    pub sources: Vec<usize>,
}

/// `labels` are what the points hold when solved. `powers` are those of the default metric.
pub(super) fn define<'a>(
    origin: Origin<'a>,
    labels: &[u16],
    generators: Vec<Generator<'a>>,
    powers: Powers,
) -> Result<Content> {
    let mut draft = Draft::new(origin);
    draft.add_orbit(origin.text, ORBIT, labels.len(), 1)?;
    for (number, Generator { place, name, sources }) in generators.into_iter().enumerate() {
        let name = if names::is_move_name(&name) { name } else { format!("g{number}") };
        let arrival = |source| Arrival { source: source as u16, twist: 0, orientations: 1 };
        let effect = Transformation(sources.into_iter().map(arrival).collect());
        draft.add_move(place, &name, false, Body::Transformation(effect))?;
    }
    let solved = Pattern(labels.iter().map(|&label| Piece { label, ..Piece::BLANK }).collect());
    Ok(Content { generator_powers: Some(powers), ..draft.finish(origin.text, solved, false)? })
}

pub(super) fn too_many_points(points: usize) -> String {
    format!(
        "there are {points} points, and the limit is {MAX_POINTS}; define a larger puzzle by its orbits, in KPuzzle JSON"
    )
}

/// `listed` is the value of the key `generators` in `whole`.
pub(super) fn read_json<'a>(origin: Origin<'a>, whole: &Object<'a>, listed: Value<'a>) -> Result<Content> {
    whole.refuse_misspelt(&"the definition", &["generators", "generator_names", "central_state"])?;
    let named = named_generators(listed, whole.get("generator_names"))?;
    let Some(&(_, first)) = named.first() else {
        return Err(listed.fault("`generators` is empty; give at least one permutation"));
    };
    let state = whole.get("central_state");
    let role = if state.is_some() { "`central_state`" } else { "the first generator" };
    let items = state.unwrap_or(first).list(&role)?;
    if items.is_empty() {
        return Err(state.unwrap_or(first).fault(format!("{role} is empty; give a number for each point")));
    }
    if items.len() > MAX_POINTS {
        return Err(state.unwrap_or(first).fault(too_many_points(items.len())));
    }
    let label = |(point, item): (usize, &Value)| match state {
        Some(_) => {
            whole_number(*item).ok_or_else(|| item.expected(&format!("each of {role}"), "a number from 0 to 65535"))
        }
        None => Ok(point as u16),
    };
    let labels = items.iter().enumerate().map(label).collect::<Result<Vec<_>>>()?;

    let mut generators = Vec::new();
    for (name, value) in named {
        let sources = permutation(value, &format!("the generator `{}`", printable(&name)), labels.len())?;
        generators.push(Generator { place: value.raw, name, sources });
    }
    define(origin, &labels, generators, Powers::LeftOut)
}

/// From an object, or from a list and perhaps another of `names`.
fn named_generators<'a>(listed: Value<'a>, names: Option<Value>) -> Result<Vec<(String, Value<'a>)>> {
    const ROLE: &str = "`generators`";
    if !listed.raw.starts_with('[') {
        return Ok(listed.object(&ROLE)?.entries);
    }
    let values = listed.list(&ROLE)?;
    let Some(names) = names else { return Ok((0..).map(|number| format!("g{number}")).zip(values).collect()) };
    let items = names.list(&"`generator_names`")?;
    if items.len() != values.len() {
        let counts = format!("{} names for {} generators", items.len(), values.len());
        return Err(names.fault(format!("`generator_names` has {counts}; give one for each")));
    }
    items.into_iter().zip(values).map(|(name, value)| Ok((name.text(&"a generator's name")?, value))).collect()
}

/// An array that has been through NumPy or a CSV file may have `3.0` or `"3"`.
fn whole_number(item: Value) -> Option<u16> {
    item.raw.trim_matches('"').trim_end_matches(".0").parse().ok()
}

fn permutation(value: Value, role: &str, points: usize) -> Result<Vec<usize>> {
    let items = value.list(&role)?;
    let remedy = format!("list each of 0 to {} once", points - 1);
    if items.len() != points {
        return Err(value.fault(format!("{role} has {} numbers, and there are {points} points; {remedy}", items.len())));
    }
    let mut sources = Vec::new();
    for (place, item) in items.iter().enumerate() {
        let Some(source) = whole_number(*item).map(usize::from).filter(|&source| source < points) else {
            return Err(item.fault(format!("{role} has `{}` at place {place}; {remedy}", printable(item.raw))));
        };
        sources.push(source);
    }
    match first_repeat(&sources) {
        Some(place) => {
            Err(items[place].fault(format!("{role} has {} again at place {place}; {remedy}", sources[place])))
        }
        None => Ok(sources),
    }
}

impl Definition {
    /// Whether a state is just what each point holds.
    fn is_of_points(&self) -> bool {
        matches!(self.orbits(), [only] if only.orientations() == 1)
    }

    /// Whether `text` is a bare list of numbers, and this a puzzle that has such states. No move is a number.
    pub(crate) fn is_list_of_points(&self, text: &str) -> bool {
        self.is_of_points() && words(text).nth(1).is_some() && words(text).all(|word| word.parse::<i64>().is_ok())
    }

    /// The pieces in such a list.
    pub(super) fn read_points(&self, text: &str) -> Result<Vec<Piece>> {
        let points = self.solved().0.len();
        let given = words(text).count();
        if given != points {
            return Err(invalid(format!("the state has {given} numbers; it needs {points}, one for each point")));
        }
        let piece = |word: &str| match word.parse() {
            Ok(label) => Ok(Piece { label, ..Piece::BLANK }),
            Err(_) => Err(invalid(format!("no point holds {word}; rearrange the numbers of the solved state"))),
        };
        words(text).map(piece).collect()
    }

    /// The pattern as such a list, if the puzzle was given by generators.
    pub(crate) fn write_points(&self, pattern: &Pattern) -> Option<String> {
        let labels = || pattern.0.iter().map(|piece| piece.label.to_string()).collect::<Vec<_>>().join(" ");
        (self.is_of_points() && self.orbits()[0].name() == ORBIT).then(labels)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |letter: char| letter.is_whitespace() || "\u{feff},;[]".contains(letter);
    text.split(separates).filter(|word| !word.is_empty())
}

//! An open table of any kind.

use js_sys::Uint8Array;
use puzzlebase::{
    Error, ErrorKind,
    build::Builder,
    catalog::{AnyTable, Drawn, Question, Sample, State, TableFile},
    cube,
    klotski::{CommonCode, Distances},
    orbit::Distance,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    errors::{Result, at_most, invalid},
    json::{Depths, Given, With, read},
    klotski::Position,
};

/// What a batch gives for an unsolvable state.
const NONE: i32 = -1;
/// A state that has been read takes far more memory than its answer, so only this many are held.
const STATES_AT_ONCE: usize = 1 << 14;

#[wasm_bindgen]
pub struct Table {
    table: AnyTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Asked {
    form: Option<String>,
    #[serde(default)]
    neutral: bool,
    #[serde(default)]
    best: bool,
    solutions: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    form: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    count: Option<usize>,
    depth: Option<Depths>,
    seed: Option<u64>,
    #[serde(default)]
    distinct: bool,
    colour: Option<String>,
}

fn number(distance: Option<u16>) -> i32 {
    distance.map_or(NONE, Into::into)
}

/// A distance as a batch gives it. A lower bound is an error unless the caller `takes_bounds`.
fn measured(distance: Distance, takes_bounds: bool) -> puzzlebase::Result<i32> {
    let value = if takes_bounds { distance.value() } else { distance.exact()? };
    Ok(number(value))
}

/// Makes an error say which state of a batch it is about.
fn numbered<T>((place, read): (usize, puzzlebase::Result<T>)) -> puzzlebase::Result<T> {
    read.map_err(|error| error.prefixed(format_args!("state {place}")))
}

impl Table {
    pub fn new(file: TableFile) -> Result<Self> {
        Ok(Self { table: file.try_into()? })
    }

    fn is_not(&self, kind: &str) -> Error {
        Error::new(ErrorKind::WrongTable, format!("{} is not a table of {kind}", self.table.info().name()))
    }

    fn batch(&self, states: impl Iterator<Item = puzzlebase::Result<State>>, takes_bounds: bool) -> Result<Vec<i32>> {
        let mut states = states.enumerate().map(numbered).peekable();
        let mut numbers = Vec::new();
        while states.peek().is_some() {
            let states = states.by_ref().take(STATES_AT_ONCE).collect::<puzzlebase::Result<Vec<_>>>()?;
            let mut distances = vec![Distance::Unsolvable; states.len()];
            self.table.lookup_many(&states, &mut distances)?;
            for distance in distances {
                numbers.push(numbered((numbers.len(), measured(distance, takes_bounds)))?);
            }
        }
        Ok(numbers)
    }

    /// Klotski has an answer of its own, whose moves are objects with the ids of the caller's blocks.
    fn klotski_answer(&self, table: &Distances, layout: &Given, asked: &Asked) -> puzzlebase::Result<Value> {
        if asked.neutral {
            return Err(self.is_not("a permutation puzzle, so it has no `neutral`"));
        }
        let start = Position::read(layout, asked.form.as_deref())?.with_goal_places(table.space().goal_places());
        let layout = start.code();
        let mut answer = json!({"distance": table.lookup(layout)?, "exact": true});
        if asked.best {
            answer["best"] = table.best_moves(&layout.board())?.into_iter().map(|slide| start.slide(slide)).collect();
        }
        if let Some(limit) = asked.solutions {
            let found = table.solve(layout)?.into_iter().take(limit);
            answer["solutions"] = found.map(|solution| start.solution(solution)).collect();
        }
        Ok(answer)
    }
}

#[wasm_bindgen]
impl Table {
    pub fn open(bytes: &Uint8Array) -> Result<Self> {
        let length = bytes.length() as usize;
        let mut content = Vec::new();
        let refusal =
            format!("there is no room here for a file of {length} bytes; free other tables, or open a smaller one");
        content.try_reserve_exact(length).map_err(|_| Error::new(ErrorKind::TooLarge, refusal))?;
        content.resize(length, 0);
        bytes.copy_to(&mut content);
        Self::new(TableFile::from_bytes(&content)?)
    }

    pub fn describe(&self) -> Result<String> {
        let deeper = Builder::new().deeper_states(self.table.file())?;
        let deeper =
            deeper.map(|states| json!({"digits": states.end().to_string(), "isExact": states.start() == states.end()}));
        let info = self.table.info();
        let is_twisty = self.table.recipe().definition().is_some();
        let moves = if is_twisty { self.table.moves().unwrap_or_default() } else { &[] };
        let described = json!({
            "name": info.name(),
            "digest": info.digest(),
            "recipe": info.recipe(),
            "bytes": info.bytes(),
            "histogram": info.histogram(),
            "deeper": deeper,
            "moves": moves,
        });
        Ok(described.to_string())
    }

    pub fn bytes(&self) -> Uint8Array {
        self.table.file().as_bytes().into()
    }

    pub fn answer(&self, arguments: &str, takes_bounds: bool) -> Result<String> {
        let (state, asked): (Given, Asked) = read(arguments)?;
        let table = &self.table;
        if let Some(klotski) = table.downcast() {
            return Ok(self.klotski_answer(klotski, &state, &asked)?.to_string());
        }
        let limit = asked.solutions.map(|limit| at_most("solutions", limit)).transpose()?;
        let question = Question::new().neutral(asked.neutral).best(asked.best).with(limit, Question::solutions);
        let answer = table.answer(&table.parse(&state.text(), asked.form.as_deref())?, question)?;
        // Fails on a lower bound, unless the caller takes those.
        measured(answer.distance, takes_bounds)?;
        let mut object = json!({"distance": answer.distance.value(), "exact": answer.distance.is_exact()});
        if answer.tips > 0 {
            object["tips"] = answer.tips.into();
        }
        if let Some(rotation) = answer.rotation {
            object["rotation"] = rotation.into();
        }
        for (key, list) in [("best", answer.best), ("solutions", answer.solutions)] {
            if let Some(list) = list {
                object[key] = list.into();
            }
        }
        Ok(object.to_string())
    }

    #[wasm_bindgen(js_name = queryMany)]
    pub fn query_many(&self, arguments: &str, takes_bounds: bool) -> Result<Vec<i32>> {
        let (states, Written { form }): (Vec<Given>, _) = read(arguments)?;
        self.batch(states.iter().map(|state| self.table.parse(&state.text(), form.as_deref())), takes_bounds)
    }

    #[wasm_bindgen(js_name = queryFaces)]
    pub fn query_faces(&self, words: &[u32], takes_bounds: bool) -> Result<Vec<i32>> {
        let (cubes, []) = words.as_chunks::<6>() else {
            return Err(invalid(format!("a cube is six packed faces, and this array has {}", words.len())).into());
        };
        let mut distances = vec![Distance::Unsolvable; cubes.len()];
        if self.table.downcast::<cube::Table>().is_some_and(|table| table.lookup_faces(cubes, &mut distances).is_ok()) {
            let numbers = distances.into_iter().map(|distance| measured(distance, takes_bounds));
            return Ok(numbers.enumerate().map(numbered).collect::<puzzlebase::Result<_>>()?);
        }
        // The general lookup serves any other table of the cube, and says which cube is at fault.
        self.batch(cubes.iter().map(|&words| self.table.state_of(words.try_into()?)), takes_bounds)
    }

    #[wasm_bindgen(js_name = queryCodes)]
    pub fn query_codes(&self, codes: &[u64]) -> Result<Vec<i32>> {
        let table: &Distances =
            self.table.downcast().ok_or_else(|| self.is_not("Klotski distances, such as klotski-steps"))?;
        let layouts = codes.iter().map(|&code| CommonCode::try_from(code)).enumerate().map(numbered);
        let mut distances = vec![Distance::Unsolvable; codes.len()];
        table.lookup_many(&layouts.collect::<puzzlebase::Result<Vec<_>>>()?, &mut distances)?;
        Ok(distances.into_iter().map(|distance| number(distance.value())).collect())
    }

    pub fn sample(&self, arguments: &str) -> Result<String> {
        let (wanted,): (Wanted,) = read(arguments)?;
        let sample = Sample::new(at_most("count", wanted.count.unwrap_or(1))?)
            .with(wanted.seed, Sample::seed)
            .distinct(wanted.distinct)
            .with(wanted.depth.map(Depths::range), Sample::depths)
            .try_with(wanted.colour.as_deref(), Sample::colour)?;
        let seed = sample.chosen_seed();
        let drawn = |Drawn { state, distance, rotation, colour, .. }| {
            let state = self.table.write(&state)?;
            let mut object =
                json!({"state": state, "distance": distance.value(), "exact": distance.is_exact(), "seed": seed});
            if colour.is_some() {
                object["rotation"] = rotation.into();
                object["colour"] = colour.into();
            }
            Ok(object)
        };
        let states = self.table.sample(&sample)?.map(|found| found.and_then(drawn));
        Ok(states.collect::<puzzlebase::Result<Value>>()?.to_string())
    }

    pub fn scramble(&self, arguments: &str) -> Result<Option<String>> {
        let (state, Written { form }): (Given, _) = read(arguments)?;
        let table = &self.table;
        Ok(table.scramble(&table.parse(&state.text(), form.as_deref())?)?.map(|(_, moves)| moves))
    }
}

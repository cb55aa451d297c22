//! Whole cubes as rows, with their shortest lengths.

use std::{collections::HashSet, iter};

use puzzlebase::{
    Result,
    arrays::Arrays,
    build::Builder,
    catalog::{Catalog, Sample as Request},
    cube::{Cube, Faces, Metric, Rotation, Sequence, Turn},
    solve::{Label, Optimal, Options},
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Column, Export,
    columns::{Batches, Field, Source, Stratum, Type, Values, wave},
    errors::invalid,
    export::Solver,
    twisty::fields,
};

/// The largest sample of whole cubes. Those of one length are held in memory, and at a second each, this many take four months.
pub const MOST_CUBES: u64 = 10_000_000;
const LONGEST_SCRAMBLE: u16 = 1000;
/// Cubes that share a seed.
const DRAWN_AT_ONCE: usize = 1 << 10;

/// How many cubes there are at the first depths, up to where they pass [`MOST_CUBES`]. From cube20.org.
fn cubes_by_depth(metric: Metric) -> &'static [u64] {
    match metric {
        Metric::Qtm => &[1, 12, 114, 1_068, 10_011, 93_840, 878_880, 8_221_632],
        _ => &[1, 18, 243, 3_240, 43_239, 574_908, 7_618_438],
    }
}

/// Up to this length, a scramble is drawn again if it has a shorter solution. Nearly all longer ones have.
pub fn deepest_graded(metric: Metric) -> u16 {
    if metric == Metric::Qtm { 21 } else { 18 }
}

pub struct Cubes {
    solver: Optimal,
    options: Options,
    /// Of a tiny table, used only to draw cubes. Its samples fill in the pieces that it ignores at random, so they are
    /// uniform among all cubes.
    arrays: Arrays,
    seed: u64,
    /// The scrambles' lengths, or `None` for uniform cubes, each with its number of rows.
    lengths: Vec<(Option<u16>, u64)>,
    columns: Vec<Column>,
}

pub struct Row {
    cube: Cube,
    scramble: Vec<Turn>,
    /// `None` in a probe, which has no time to solve.
    label: Option<Label>,
}

impl Cubes {
    pub fn new(solver: &Solver, export: &Export) -> Result<Self> {
        let sample = export.sample.filter(|sample| sample.most() <= MOST_CUBES);
        let sample =
            sample.ok_or_else(|| invalid(format!("whole cubes are too many to list; sample up to {MOST_CUBES}")))?;
        if export.depths.as_ref().is_some_and(|lengths| *lengths.end() > LONGEST_SCRAMBLE) {
            return Err(invalid(format!(
                "the deepest depths are scrambles' lengths here; end them at {LONGEST_SCRAMBLE} or less"
            )));
        }
        if solver.optimal.metric() == Metric::Stm {
            return Err(invalid("a dataset of whole cubes counts face turns; use the metric htm or qtm"));
        }
        let name = if solver.optimal.metric() == Metric::Qtm { "cube-eo-qtm" } else { "cube-eo" };
        let table = Builder::new().build_in_memory(name, Catalog::new("").entry_from_text(name, name)?.recipe())?;
        let arrays = Arrays::new(&table.try_into()?)?;
        let lengths = export.depths.clone().map_or(vec![None], |lengths| lengths.map(Some).collect());
        let counted =
            |length: &Option<u16>| cubes_by_depth(solver.optimal.metric()).get(usize::from((*length)?)).copied();
        let quotas =
            sample.quotas(&Vec::from_iter(lengths.iter().map(|length| counted(length).unwrap_or(u64::MAX))))?;
        let lengths = lengths.into_iter().zip(quotas).collect();
        let options = Options::new().control(solver.control.clone()).all(export.columns.contains(&Column::Best));
        Ok(Self {
            solver: solver.optimal.clone(),
            options,
            arrays,
            seed: sample.seed,
            lengths,
            columns: export.columns.clone(),
        })
    }

    fn has_scrambles(&self) -> bool {
        self.lengths.iter().any(|(length, _)| length.is_some())
    }

    /// One of the endless batches of unsolved rows of one length. They may repeat.
    fn drawn(&self, length: Option<u16>, batch: u64) -> Result<Vec<Row>> {
        let seed = xxh3_64([self.seed, length.map_or(u64::MAX, u64::from), batch].map(u64::to_le_bytes).as_flattened());
        let Some(length) = length.map(usize::from) else {
            let mut words = vec![0; 6 * DRAWN_AT_ONCE];
            self.arrays.sample(&Request::new(DRAWN_AT_ONCE).seed(seed), &mut words)?;
            let row = |&words: &[u32; 6]| {
                Ok(Row { cube: Faces::try_from(words)?.try_into()?, scramble: Vec::new(), label: None })
            };
            return words.as_chunks().0.iter().map(row).collect();
        };
        let mut moves = vec![0; DRAWN_AT_ONCE * length];
        let mut states = vec![0; 6 * moves.len()];
        self.arrays.walks(&Faces::SOLVED.words().repeat(DRAWN_AT_ONCE), seed, &mut moves, &mut states)?;
        let row = |walk: usize| {
            let scramble: Vec<Turn> =
                moves[walk * length..][..length].iter().map(|&step| Turn::ALL[usize::from(step)]).collect();
            Row { cube: Cube::SOLVED.after(&scramble), scramble, label: None }
        };
        Ok((0..DRAWN_AT_ONCE).map(row).collect())
    }

    /// So many different rows of one length.
    fn rows_of(&self, length: Option<u16>, mut missing: u64) -> Batches<'_, Row> {
        let depth = length.filter(|&length| length <= deepest_graded(self.solver.metric()));
        let mut batches = 0..;
        let mut waiting = Vec::new();
        let mut seen = HashSet::new();
        let mut next_batch = move |missing: u64| {
            if waiting.is_empty() {
                waiting = self.drawn(length, batches.next().unwrap_or_default())?;
                waiting.retain(|row| seen.insert(row.cube));
            }
            let count = waiting.len().min(4 * wave()).min(missing as usize);
            let mut rows = self.solved(waiting.drain(..count).collect())?;
            rows.retain(|row| depth.is_none() || row.label.as_ref().map(|label| label.length.into()) == depth);
            Ok(rows)
        };
        Box::new(iter::from_fn(move || {
            let rows = (missing > 0).then(|| next_batch(missing))?;
            missing -= rows.as_ref().map_or(missing, |rows| rows.len() as u64);
            Some(rows)
        }))
    }

    fn solved(&self, rows: Vec<Row>) -> Result<Vec<Row>> {
        let cubes: Vec<Cube> = rows.iter().map(|row| row.cube).collect();
        let labels = self.solver.label_many(&cubes, &self.options)?;
        Ok(rows.into_iter().zip(labels).map(|(row, label)| Row { label: Some(label), ..row }).collect())
    }
}

/// Cubes have more classes than fit 63 bits, so a class is a hash: the least among the cube's 48 symmetric images.
fn class(cube: Cube) -> u64 {
    let images = [cube, cube.mirror()].into_iter().flat_map(|cube| Rotation::ALL.map(|hold| cube.rotated(hold)));
    let hash = |image: Cube| xxh3_64(Faces::from(image).words().map(u32::to_le_bytes).as_flattened());
    // The least of many hashes is biased towards 0, so it is hashed again.
    xxh3_64(&images.map(hash).min().unwrap_or(0).to_le_bytes()) >> 1
}

impl Source for Cubes {
    type State = Row;

    fn fields(&self) -> Vec<Field> {
        let counting = fields::face_turns(self.solver.metric() == Metric::Qtm);
        let length = format!("Fewest face turns that solve the whole cube, proved by search. {counting}");
        let alike = "cubes that are rotations or mirror images of each other, and by rare chance for others: it is a hash of 63 bits";
        let mut fields = fields::of_cube("The cube", "");
        if self.has_scrambles() {
            let meaning = "The random turns that made it.";
            fields.push(Field::new("scramble", Type::AnyText, meaning));
        }
        fields.push(Field::new("length", Type::Distance, length));
        fields.extend(self.columns.iter().map(|column| column.field("", alike)));
        fields
    }

    fn rows(&self) -> u64 {
        self.lengths.iter().map(|(_, rows)| rows).sum()
    }

    fn batches(&self) -> Batches<'_, Row> {
        Box::new(self.lengths.iter().flat_map(|&(length, rows)| self.rows_of(length, rows)))
    }

    fn probe(&self) -> Result<Vec<Stratum<Row>>> {
        let stratum = |&(length, rows): &(Option<u16>, u64)| {
            Ok(Stratum { states: self.drawn(length, 0)?.into_iter().take(rows as usize).collect(), rows })
        };
        self.lengths.iter().map(stratum).collect()
    }

    fn split_keys(&self, rows: &[Row]) -> Result<Vec<u64>> {
        Ok(rows.iter().map(|row| class(row.cube)).collect())
    }

    fn values(&self, rows: &[Row]) -> Result<Vec<Values>> {
        let spelled = |turns: &[Turn]| Sequence::from(turns).to_string();
        let mut values = Values::of_cubes(&rows.iter().map(|row| row.cube.into()).collect::<Vec<_>>());
        if self.has_scrambles() {
            values.push(Values::text(rows.iter().map(|row| spelled(&row.scramble))));
        }
        values.push(Values::Distances(rows.iter().map(|row| Some(row.label.as_ref()?.length.into())).collect()));
        for column in &self.columns {
            values.push(match column {
                Column::Best => {
                    // A probe's rows have no labels, so one turn stands in for their best moves.
                    let best = |row: &Row| spelled(row.label.as_ref().map_or(&[Turn::U], |label| &label.best));
                    Values::text(rows.iter().map(best))
                }
                Column::Class => Values::Ids(self.split_keys(rows)?),
            });
        }
        Ok(values)
    }
}

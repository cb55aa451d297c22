//! Whole cubes as rows, with their shortest lengths.

use std::{iter, ops::RangeInclusive};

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
    export::{Sample, Solver},
    twisty::fields,
};

/// The cubes of one length are held in memory. At a second each, this many take four months.
const MOST_CUBES: u64 = 10_000_000;
const LONGEST_SCRAMBLE: u16 = 1000;
/// Walks that share a seed.
const WALKS_AT_ONCE: u64 = 1 << 10;
const PROBE_ROWS: usize = 1 << 11;

pub struct Cubes {
    solver: Optimal,
    options: Options,
    /// Of a tiny table, used only to draw cubes. Its samples fill in the pieces that it ignores at random, so they are
    /// uniform among all cubes.
    arrays: Arrays,
    sample: Sample,
    /// The scrambles' lengths; `None` for uniform cubes.
    lengths: Option<RangeInclusive<u16>>,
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
        let sample = export.sample.filter(|sample| sample.per_depth <= MOST_CUBES);
        let sample =
            sample.ok_or_else(|| invalid(format!("whole cubes are too many to list; sample up to {MOST_CUBES}")))?;
        if export.depths.as_ref().is_some_and(|lengths| *lengths.end() > LONGEST_SCRAMBLE) {
            return Err(invalid(format!(
                "the depths are scrambles' lengths here; end them at {LONGEST_SCRAMBLE} or less"
            )));
        }
        if solver.optimal.metric() == Metric::Stm {
            return Err(invalid("a dataset of whole cubes counts face turns; use the metric htm or qtm"));
        }
        let name = if solver.optimal.metric() == Metric::Qtm { "cube-eo-qtm" } else { "cube-eo" };
        let table = Builder::new().build_in_memory(name, Catalog::new("").entry_from_text(name, name)?.recipe())?;
        let arrays = Arrays::new(&table.try_into()?)?;
        let lengths = export.depths.clone();
        let options = Options::new().control(solver.control.clone()).all(export.columns.contains(&Column::Best));
        Ok(Self { solver: solver.optimal.clone(), options, arrays, sample, lengths, columns: export.columns.clone() })
    }

    fn lengths(&self) -> Vec<Option<u16>> {
        self.lengths.clone().map_or(vec![None], |lengths| lengths.map(Some).collect())
    }

    /// The first `count` rows of one length, unsolved.
    fn drawn(&self, length: Option<u16>, count: u64) -> Result<Vec<Row>> {
        let Some(length) = length.map(usize::from) else {
            let mut words = vec![0; 6 * count as usize];
            self.arrays.sample(&Request::new(count as usize).seed(self.sample.seed), &mut words)?;
            let row = |&words: &[u32; 6]| {
                Ok(Row { cube: Faces::try_from(words)?.try_into()?, scramble: Vec::new(), label: None })
            };
            return words.as_chunks().0.iter().map(row).collect();
        };
        let mut rows = Vec::new();
        for first in (0..count).step_by(WALKS_AT_ONCE as usize) {
            let walks = WALKS_AT_ONCE.min(count - first) as usize;
            let mut moves = vec![0; walks * length];
            let mut states = vec![0; 6 * walks * length];
            let seed = xxh3_64([self.sample.seed, length as u64, first].map(u64::to_le_bytes).as_flattened());
            self.arrays.walks(&Faces::SOLVED.words().repeat(walks), seed, &mut moves, &mut states)?;
            rows.extend((0..walks).map(|walk| {
                let scramble: Vec<Turn> =
                    moves[walk * length..][..length].iter().map(|&step| Turn::ALL[usize::from(step)]).collect();
                Row { cube: Cube::SOLVED.after(&scramble), scramble, label: None }
            }));
        }
        Ok(rows)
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
        if self.lengths.is_some() {
            let meaning = "The random turns that made it. A shorter way back may exist.";
            fields.push(Field::new("scramble", Type::AnyText, meaning));
        }
        fields.push(Field::new("length", Type::Distance, length));
        fields.extend(self.columns.iter().map(|column| column.field("", alike)));
        fields
    }

    fn rows(&self) -> u64 {
        self.sample.per_depth * self.lengths().len() as u64
    }

    fn batches(&self) -> Batches<'_, Row> {
        Box::new(self.lengths().into_iter().flat_map(move |length| -> Batches<'_, Row> {
            let mut rows = match self.drawn(length, self.sample.per_depth) {
                Ok(rows) => rows.into_iter(),
                Err(error) => return Box::new([Err(error)].into_iter()),
            };
            let next_batch = move || {
                let batch: Vec<Row> = rows.by_ref().take(4 * wave()).collect();
                if batch.is_empty() { None } else { Some(batch) }
            };
            Box::new(iter::from_fn(next_batch).map(|rows| self.solved(rows)))
        }))
    }

    fn probe(&self) -> Result<Vec<Stratum<Row>>> {
        let count = self.sample.per_depth.min(PROBE_ROWS as u64);
        let stratum = |length| Ok(Stratum { states: self.drawn(length, count)?, rows: self.sample.per_depth });
        self.lengths().into_iter().map(stratum).collect()
    }

    fn split_keys(&self, rows: &[Row]) -> Result<Vec<u64>> {
        Ok(rows.iter().map(|row| class(row.cube)).collect())
    }

    fn values(&self, rows: &[Row]) -> Result<Vec<Values>> {
        let spelled = |turns: &[Turn]| Sequence::from(turns).to_string();
        let mut values = Values::of_cubes(&rows.iter().map(|row| row.cube.into()).collect::<Vec<_>>());
        if self.lengths.is_some() {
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

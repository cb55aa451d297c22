//! Klotski layouts as rows, in order of rank.

use std::collections::{BinaryHeap, HashMap};

use puzzlebase::{
    Distance, Error, ErrorKind, Result,
    arrays::Arrays,
    catalog::AnyTable,
    klotski::{CommonCode, Distances, Filter, Groups, Index, LAYOUTS, Metric, Place, ShortCode},
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Column, Export,
    columns::{Batches, Field, Source, Stratum, Type, Values, column_name, in_runs},
    labels,
    sample::Sample,
};

/// To estimate the size, the rows are cut into about this many parts, and up to `STRATUM_ROWS` of each are encoded.
const STRATA: u64 = 24;
const STRATUM_ROWS: usize = 1 << 14;

pub struct Layouts {
    tables: Vec<AnyTable>,
    index: Index,
    filter: Filter,
    /// The ranks that were drawn, ascending, if the dataset is a sample.
    sample: Option<Vec<ShortCode>>,
    rows: u64,
    /// Of the first table of distances.
    arrays: Option<Arrays>,
    groups: Option<Groups>,
    columns: Vec<Column>,
}

fn no_distances() -> Error {
    let message = "depths, samples, classes and best moves need a table of distances; name one, such as klotski-steps";
    Error::new(ErrorKind::WrongTable, message)
}

fn codes(states: &[(ShortCode, CommonCode)]) -> Vec<u64> {
    states.iter().map(|(_, layout)| layout.get()).collect()
}

impl Layouts {
    pub fn new(export: &Export) -> Result<Self> {
        let with_distances = export.tables.iter().find(|table| table.downcast::<Distances>().is_some());
        let arrays = with_distances.map(Arrays::new).transpose()?;
        let first = || with_distances.and_then(AnyTable::downcast::<Distances>).ok_or_else(no_distances);
        let filter = match export.depths.clone() {
            Some(depths) => export.filter.clone().distance(first()?, depths)?,
            None => export.filter.clone(),
        };
        let mut layouts = Self {
            tables: export.tables.clone(),
            index: Index::in_memory(),
            filter,
            sample: None,
            rows: 0,
            arrays,
            groups: export.groups.clone(),
            columns: export.columns.clone(),
        };
        if let Some(sample) = export.sample {
            layouts.sample = Some(layouts.draw(first()?, sample)?);
        }
        layouts.rows = match &layouts.sample {
            Some(ranks) => ranks.len() as u64,
            None => layouts.filter.count(&layouts.index)?,
        };
        Ok(layouts)
    }

    fn arrays(&self) -> Result<&Arrays> {
        self.arrays.as_ref().ok_or_else(no_distances)
    }

    /// At each depth, the layouts with the smallest seeded hashes: a uniform choice without repeats.
    fn draw(&self, table: &Distances, sample: Sample) -> Result<Vec<ShortCode>> {
        let mut by_depth: HashMap<_, BinaryHeap<_>> = HashMap::new();
        for batch in self.batches() {
            let ranks: Vec<_> = batch?.into_iter().map(|(rank, _)| rank).collect();
            for (&rank, depth) in ranks.iter().zip(distances(table, &ranks)?) {
                let hash = xxh3_64([sample.seed, rank.get().into()].map(u64::to_le_bytes).as_flattened()) as u32;
                let kept = by_depth.entry(depth).or_default();
                if (kept.len() as u64) < sample.most() {
                    kept.push((hash, rank));
                } else if let Some(mut largest) = kept.peek_mut().filter(|largest| (hash, rank) < **largest) {
                    *largest = (hash, rank);
                }
            }
        }
        let mut by_depth = Vec::from_iter(by_depth);
        by_depth.sort_by_key(|&(depth, _)| depth);
        let quotas = sample.quotas(&Vec::from_iter(by_depth.iter().map(|(_, kept)| kept.len() as u64)))?;
        let smallest =
            |((_, kept), quota): ((_, BinaryHeap<_>), u64)| kept.into_sorted_vec().into_iter().take(quota as usize);
        let mut ranks: Vec<_> = by_depth.into_iter().zip(quotas).flat_map(smallest).map(|(_, rank)| rank).collect();
        ranks.sort_unstable();
        Ok(ranks)
    }
}

fn distances(table: &Distances, ranks: &[ShortCode]) -> Result<Vec<Option<u16>>> {
    let mut distances = vec![Distance::Unsolvable; ranks.len()];
    table.lookup_ranks(ranks, &mut distances)?;
    Ok(distances.into_iter().map(Distance::value).collect())
}

fn meaning(table: &Distances) -> String {
    let is_usual_goal = table.space().goal_places().eq([Place::EXIT]) && table.space().goal_layouts().is_empty();
    let goal = if is_usual_goal { "the 2x2 at bottom centre" } else { "the goal of its recipe" };
    let one_move = match table.metric() {
        Metric::Steps => "any distance, round corners too",
        Metric::Straight => "any distance in a line",
        _ => "by one cell",
    };
    format!("Fewest moves to {goal}; null if unsolvable. A move slides one block {one_move}.")
}

impl Source for Layouts {
    type State = (ShortCode, CommonCode);

    fn fields(&self) -> Vec<Field> {
        let grid = "The 20 cells, row by row on a board 4 wide and 5 high: `#` the 2x2, `<>` a flat block, `^` over \
                    `v` an upright one, `o` a single, `.` empty.";
        let mut fields = vec![
            Field::new("rank", Type::Count, "The layout's place, from 0, among all 29,334,498 in order of CommonCode."),
            Field::new("common_code", Type::Text, "The CommonCode of dnomd343/klotski: 9 hex digits. Keep it as text."),
            Field::new("short_code", Type::Text, "Its ShortCode: the rank in 5 characters. Keep it as text."),
            Field::new("grid", Type::Text, grid),
        ];
        // The index adds no column: its answers are `rank` and `short_code`.
        for table in &self.tables {
            if let Some(table) = table.downcast::<Distances>() {
                fields.push(Field::new(column_name(table.info()), Type::Distance, meaning(table)));
            } else if let Some(table) = table.downcast::<Groups>() {
                let case = "The case, such as `169-0u-7472`. Layouts reach each other when all before the last hyphen is the same.";
                let name = column_name(table.info());
                fields.push(Field::new(&name, Type::Text, case));
                fields.push(Field::new(name + "_size", Type::Count, "How many layouts it reaches, itself included."));
            }
        }
        let notation = " A move is a block's top-left cell, from 0 to 19, and then its direction or its new cell.";
        let alike = "layouts that are mirror images with the same goal";
        fields.extend(self.columns.iter().map(|column| column.field(notation, alike)));
        fields
    }

    fn rows(&self) -> u64 {
        self.rows
    }

    fn batches(&self) -> Batches<'_, Self::State> {
        match &self.sample {
            Some(ranks) => in_runs(ranks.len() as u64, |run| {
                Ok(ranks[run.start as usize..run.end as usize]
                    .iter()
                    .map(|&rank| (rank, self.index.unrank(rank)))
                    .collect())
            }),
            None => {
                in_runs(LAYOUTS.into(), |run| Ok(self.filter.select(&self.index, run.start as u32..run.end as u32)))
            }
        }
    }

    fn probe(&self) -> Result<Vec<Stratum<Self::State>>> {
        // Each stratum starts with consecutive rows, and stands for those up to the next.
        let mut strata: Vec<Stratum<_>> = Vec::new();
        for batch in self.batches() {
            let batch = batch?;
            if strata.last().is_none_or(|last| last.rows >= (self.rows / STRATA).max(STRATUM_ROWS as u64)) {
                strata.push(Stratum { states: Vec::new(), rows: 0 });
            }
            let Some(last) = strata.last_mut() else { continue };
            last.rows += batch.len() as u64;
            last.states.extend(batch.into_iter().take(STRATUM_ROWS - last.states.len()));
        }
        Ok(strata)
    }

    fn split_keys(&self, states: &[Self::State]) -> Result<Vec<u64>> {
        let Some(groups) = &self.groups else { return labels::classes(self.arrays()?, &codes(states)) };
        // A group's mirror images share its type and pattern.
        let cases = groups.lookup_many(&states.iter().map(|&(_, layout)| layout).collect::<Vec<_>>())?;
        Ok(cases
            .iter()
            .map(|case| u64::from(case.group().mix_type()) << 16 | u64::from(case.group().pattern()))
            .collect())
    }

    fn values(&self, states: &[Self::State]) -> Result<Vec<Values>> {
        let (ranks, layouts): (Vec<ShortCode>, Vec<CommonCode>) = states.iter().copied().unzip();
        let mut values = vec![
            Values::Counts(ranks.iter().map(|rank| rank.get()).collect()),
            Values::text(layouts.iter().map(|layout| layout.to_ascii())),
            Values::text(ranks.iter().map(|rank| rank.to_ascii())),
            Values::text(layouts.iter().map(|layout| layout.board().to_ascii())),
        ];
        for table in &self.tables {
            if let Some(table) = table.downcast::<Distances>() {
                values.push(Values::Distances(distances(table, &ranks)?));
            } else if let Some(table) = table.downcast::<Groups>() {
                let cases = table.lookup_many(&layouts)?;
                values.push(Values::text(cases.iter().map(ToString::to_string)));
                let sizes = cases.iter().map(|case| table.size(case.group())).collect::<Result<_>>()?;
                values.push(Values::Counts(sizes));
            }
        }
        for column in &self.columns {
            values.push(column.values(self.arrays()?, &codes(states))?);
        }
        Ok(values)
    }
}

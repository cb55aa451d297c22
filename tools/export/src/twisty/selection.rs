//! Which states of the first table are rows, and in what order.

use std::{iter, ops::RangeInclusive};

use puzzlebase::{
    Error, ErrorKind, Result,
    build::Builder,
    catalog::{self, AnyTable, Drawn, State},
    cube,
    orbit::Distance,
};

use crate::{
    Export,
    columns::{Batches, Stratum, in_runs_of},
    subject::is_face_turns,
};

pub const BATCH_ROWS: usize = 1 << 10;
/// A scan looks at every state number, but on all threads. It beats listing once one state in this many is wanted.
const SCANNED_SHARE: u64 = 16;
/// A table with no more state numbers is scanned in a moment.
const FEW_NUMBERS: u64 = 1 << 20;
/// How many parts of a scan are probed to estimate the size.
const STRATA: u64 = 8;
/// A listed depth with less than one row in this many is left out of that estimate.
const SLIVER: u64 = 100;

pub type Found = (State, Distance);

#[derive(Clone, Copy)]
enum Method {
    /// Through every state number.
    Scan,
    /// Depth after depth, each in the order of the numbers.
    List,
    /// From this seed.
    Draw(u64),
}

pub struct Selection {
    table: AnyTable,
    /// How many state numbers it has.
    numbers: u64,
    depths: RangeInclusive<u16>,
    /// The wanted depths that have rows, and how many.
    levels: Vec<(u16, u64)>,
    /// The same recipe's exact distances, where a table of bounds may have entries that are no states.
    exact: Option<AnyTable>,
    method: Method,
}

impl Selection {
    pub fn new(table: &AnyTable, export: &Export) -> Result<Self> {
        let depths = export.depths.clone().unwrap_or(0..=u16::MAX);
        let levels = (0..=u16::MAX).zip(table.info().histogram().iter().copied());
        let levels = levels.filter(|&(depth, states)| states > 0 && depths.contains(&depth)).collect();
        let mut selection = Self {
            table: table.clone(),
            numbers: table.state_numbers()?,
            depths,
            levels,
            exact: None,
            method: Method::Scan,
        };
        selection.method = match (export.sample, &export.depths, table.recipe().base()) {
            (Some(sample), ..) => {
                let quotas = sample.quotas(&Vec::from_iter(selection.levels.iter().map(|&(_, states)| states)))?;
                selection.levels.iter_mut().zip(quotas).for_each(|((_, rows), quota)| *rows = quota);
                selection.levels.retain(|&(_, rows)| rows > 0);
                Method::Draw(sample.seed)
            }
            (None, Some(_), Some(base)) => {
                selection.check_searched(base)?;
                Method::List
            }
            (None, Some(_), None) if selection.is_sparse() => Method::List,
            (None, ..) => Method::Scan,
        };
        if matches!(selection.method, Method::Scan)
            && let Some(base) = table.recipe().base()
            && !table.downcast().is_some_and(cube::Table::reaches_every_cube)
        {
            selection.exact = Some(exact_twin(table, base)?);
        }
        Ok(selection)
    }

    fn check_searched(&self, base: u8) -> Result<()> {
        let info = self.table.info();
        let searched = u16::from(last_searched(&self.table, base));
        if *self.depths.end() <= searched || info.histogram().len() <= searched.into() {
            return Ok(());
        }
        let name = info.name();
        let remedy = "end the depths there, or export it whole";
        Err(Error::new(ErrorKind::WrongTable, format!("{name} holds only bounds beyond depth {searched}; {remedy}")))
    }

    fn is_sparse(&self) -> bool {
        let numbers = self.numbers;
        self.rows() < numbers / SCANNED_SHARE && (self.levels.len() == 1 || numbers > FEW_NUMBERS)
    }

    pub fn rows(&self) -> u64 {
        match (self.method, &self.exact) {
            (_, Some(exact)) => exact.info().histogram().iter().sum(),
            (Method::Scan, None) if self.table.recipe().base().is_some() => self.numbers,
            (_, None) => self.levels.iter().fold(0, |rows, &(_, states)| rows.saturating_add(states)),
        }
    }

    /// A scan gives `run` state numbers to a task.
    pub fn batches(&self, run: u64) -> Batches<'_, Found> {
        if !matches!(self.method, Method::Scan) {
            return Box::new(self.levels.iter().flat_map(|&(depth, rows)| self.level(depth, rows)));
        }
        in_runs_of(run, self.numbers, move |numbers| {
            let found = self.table.states(numbers, self.depths.clone())?.collect::<Result<Vec<_>>>()?;
            let Some(exact) = &self.exact else { return Ok(found) };
            let if_solvable = |found: Found| Ok(exact.lookup(&found.0)?.value().map(|_| found));
            found.into_iter().filter_map(|found| if_solvable(found).transpose()).collect()
        })
    }

    fn level(&self, depth: u16, rows: u64) -> Batches<'_, Found> {
        // A whole depth is quicker to list than to draw, but only a drawn cube has the pieces that its table ignores at random.
        let is_whole = rows == self.table.info().histogram()[usize::from(depth)] && !is_face_turns(&self.table);
        let states = match self.method {
            Method::Draw(seed) if !is_whole => {
                let request =
                    catalog::Sample::new(rows as usize).depths(depth.into()..=depth.into()).seed(seed).distinct(true);
                let found = move |drawn: Result<Drawn<State>>| Ok((drawn?.state, Distance::Exact(depth)));
                self.table.sample(&request).map(|drawn| Box::new(drawn.map(found)) as _)
            }
            _ => self.table.states_at(depth.into()..=depth.into()),
        };
        let mut found = states.unwrap_or_else(|error| Box::new(iter::once(Err(error))));
        let batches = iter::repeat_with(move || found.by_ref().take(BATCH_ROWS).collect::<Result<Vec<_>>>());
        Box::new(batches.take_while(|batch| !batch.as_ref().is_ok_and(Vec::is_empty)))
    }

    /// Runs of up to `length` consecutive rows that stand for all.
    pub fn strata(&self, length: usize) -> Result<Vec<Stratum<Found>>> {
        match self.method {
            Method::Scan => self.scanned_strata(length),
            Method::List | Method::Draw(_) => self.strata_by_depth(length),
        }
    }

    fn strata_by_depth(&self, length: usize) -> Result<Vec<Stratum<Found>>> {
        let stratum = |&(depth, rows): &(u16, u64)| {
            // Each depth is probed in proportion to its rows: a large one matters more, and a small one may be slow to draw.
            let length = (length as u64 * STRATA).saturating_mul(rows) / self.rows().max(1);
            let batches = self.level(depth, rows).take((length as usize).div_ceil(BATCH_ROWS).max(1));
            Ok(Stratum { states: batches.collect::<Result<Vec<_>>>()?.concat(), rows })
        };
        // Listing a depth takes a scan of the table, which a sliver of the rows is not worth.
        let is_worth_probing =
            |&&(_, states): &&(u16, u64)| matches!(self.method, Method::Draw(_)) || states >= self.rows() / SLIVER;
        self.levels.iter().filter(is_worth_probing).map(stratum).collect()
    }

    fn scanned_strata(&self, length: usize) -> Result<Vec<Stratum<Found>>> {
        let numbers = self.numbers;
        let parts = STRATA.min(self.rows().div_ceil(length as u64)).max(1);
        let stratum = |part: u64| {
            let found = self.table.states(numbers / parts * part..numbers, self.depths.clone())?;
            Ok(Stratum { states: found.take(length).collect::<Result<_>>()?, rows: self.rows() / parts })
        };
        (0..parts).map(stratum).collect()
    }
}

/// The greatest depth that the build of a table of bounds has searched.
fn last_searched(table: &AnyTable, base: u8) -> u8 {
    if table.recipe().fold() > 0 { base + 1 } else { base + 2 }
}

/// Builds the same recipe without bounds, to tell far states from unreachable ones: a table of bounds gives both the
/// same entry. That build is far quicker than the writing of its rows, and its table far smaller.
fn exact_twin(table: &AnyTable, base: u8) -> Result<AnyTable> {
    let name = table.info().name();
    let too_large = |error: Error| {
        let why = "holds only bounds, and the search that shows which entries are states is too large";
        let remedy = format!("end the depths at {}, or export a table without `base`", last_searched(table, base));
        if error.kind() == ErrorKind::TooLarge {
            Error::new(error.kind(), format!("{name} {why}; {remedy}"))
        } else {
            error
        }
    };
    Builder::new().build_in_memory(name, &table.recipe().without_bounds()?).map_err(too_large)?.try_into()
}

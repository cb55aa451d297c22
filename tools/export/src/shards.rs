//! Cutting states into splits, row groups and shards. Groups are encoded on every thread and written in
//! order, and where they are cut does not depend on the threads.

use std::io;

use puzzlebase::{Error, ErrorKind, Result};
use rayon::prelude::*;

use crate::{
    Export, Format, Splits,
    codec::Codec,
    columns::{Field, Source, Stratum, wave},
    errors::invalid,
    folder::{Folder, HashedFile, Shard},
    lines::Lines,
    parquet::Parquet,
    tally::Tally,
};

/// Keeps the list of shards small, and their numbers within five digits.
const MOST_SHARDS: u64 = 99_999;
/// Complete strata with fewer rows are encoded together when the size is estimated.
const SMALL_ROWS: u64 = 1 << 10;

type Progress<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

/// The files of rows, and what they hold.
pub struct Written {
    pub shards: Vec<Shard>,
    /// One for each split that has rows.
    pub tallies: Vec<Tally>,
}

/// A [`Source`] whose type of state is hidden.
pub trait Writable: Send + Sync {
    /// The columns, and the number of rows.
    fn shape(&self) -> (Vec<Field>, u64);
    /// About what the files of rows will take.
    fn bytes(&self, export: &Export) -> Result<u64>;
    fn write(&self, export: &Export, folder: &Folder, progress: Progress) -> Result<Written>;
}

fn encoding_failed(cause: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot encode rows: {cause}"))
}

impl<S: Source> Writable for S {
    fn shape(&self) -> (Vec<Field>, u64) {
        (self.fields(), self.rows())
    }

    fn bytes(&self, export: &Export) -> Result<u64> {
        match export.format {
            Format::Parquet => forecast(self, Parquet::new(&self.fields()).map_err(encoding_failed)?, export),
            format => forecast(self, Lines::new(&self.fields(), format), export),
        }
    }

    fn write(&self, export: &Export, folder: &Folder, progress: Progress) -> Result<Written> {
        if self.rows().div_ceil(export.shard_rows) > MOST_SHARDS {
            let least = self.rows().div_ceil(MOST_SHARDS);
            return Err(invalid(format!("that makes over {MOST_SHARDS} shards; give each at least {least} rows")));
        }
        match export.format {
            Format::Parquet => {
                cut(self, Parquet::new(&self.fields()).map_err(encoding_failed)?, export, folder, progress)
            }
            format => cut(self, Lines::new(&self.fields(), format), export, folder, progress),
        }
    }
}

/// The states of each split.
fn dealt<S: Source>(source: &S, states: Vec<S::State>, splits: &Splits) -> Result<Vec<Vec<S::State>>> {
    if !splits.divides() {
        return Ok(vec![states]);
    }
    let keys = source.split_keys(&states)?;
    let mut by_split: Vec<_> = splits.names().map(|_| Vec::new()).collect();
    for (state, key) in states.into_iter().zip(keys) {
        by_split[splits.of(key)].push(state);
    }
    Ok(by_split)
}

/// Encodes the source's strata, and scales each to the rows that it stands for.
fn forecast<S: Source>(source: &S, codec: impl Codec, export: &Export) -> Result<u64> {
    let size = |states: &[S::State]| {
        let values = source.values(states)?;
        let encode = || {
            let mut file = codec.start(Vec::new())?;
            codec.append(&mut file, codec.encode(values)?)?;
            Ok(codec.finish(file)?.len() as f64)
        };
        encode().map_err(encoding_failed)
    };
    let strata = source.probe()?.into_iter().filter(|stratum| !stratum.states.is_empty());
    // Small strata compress better together, as they will be written.
    let (small, mut strata): (Vec<_>, Vec<_>) =
        strata.partition(|stratum| stratum.states.len() as u64 == stratum.rows && stratum.rows < SMALL_ROWS);
    strata.extend(small.into_iter().reduce(|mut all, next| {
        all.states.extend(next.states);
        Stratum { rows: all.rows + next.rows, ..all }
    }));
    // The bytes that a file takes however few rows it has. Parquet writes its statistics only if it has a row.
    let frame = match strata.first() {
        Some(first) if export.format == Format::Parquet => size(&first.states[..1])?,
        _ => size(&[])?,
    };
    let scaled = |Stratum { states, rows }: Stratum<S::State>| {
        let scale = rows as f64 / states.len() as f64;
        let by_split = dealt(source, states, &export.splits)?;
        let filled = by_split.iter().filter(|states| !states.is_empty());
        filled.map(|states| Ok((size(states)? - frame).max(0.0) * scale)).sum::<Result<f64>>()
    };
    let sizes = strata.into_par_iter().map(scaled).collect::<Result<Vec<_>>>()?;
    let files = source.rows().div_ceil(export.shard_rows).max(export.splits.names().len() as u64);
    Ok((sizes.iter().sum::<f64>() + files as f64 * frame) as u64)
}

/// Deals the source's states into splits, and writes each split as shards.
fn cut<S: Source, C: Codec>(
    source: &S,
    codec: C,
    export: &Export,
    folder: &Folder,
    progress: Progress,
) -> Result<Written> {
    let cutter = |split| Cutter {
        source,
        codec: &codec,
        folder,
        split,
        shard_rows: export.shard_rows,
        waiting: Vec::new(),
        shards: Vec::new(),
        open: None,
        rows: 0,
        tally: Tally::default(),
    };
    let mut cutters: Vec<_> = export.splits.names().map(cutter).collect();
    let mut found = 0;
    for batch in source.batches() {
        let batch = batch?;
        found += batch.len() as u64;
        for (cutter, states) in cutters.iter_mut().zip(dealt(source, batch, &export.splits)?) {
            cutter.waiting.extend(states);
            while cutter.waiting.len() as u64 >= wave() as u64 * source.group_rows() {
                cutter.write_wave()?;
            }
        }
        progress(found)?;
    }
    for cutter in &mut cutters {
        while !cutter.waiting.is_empty() {
            cutter.write_wave()?;
            progress(found)?;
        }
        cutter.close().map_err(|cause| folder.failed(cause))?;
    }
    let filled = cutters.into_iter().filter(|cutter| cutter.rows > 0);
    let (shards, tallies): (Vec<_>, _) = filled.map(|cutter| (cutter.shards, cutter.tally)).unzip();
    Ok(Written { shards: shards.into_iter().flatten().collect(), tallies })
}

/// Writes one split.
struct Cutter<'a, S: Source, C: Codec> {
    source: &'a S,
    codec: &'a C,
    folder: &'a Folder,
    split: &'a str,
    shard_rows: u64,
    waiting: Vec<S::State>,
    shards: Vec<Shard>,
    open: Option<C::File<HashedFile>>,
    rows: u64,
    tally: Tally,
}

impl<S: Source, C: Codec> Cutter<'_, S, C> {
    /// Writes a group for each thread.
    fn write_wave(&mut self) -> Result<()> {
        let source = self.source;
        let codec = self.codec;
        let mut rest = &self.waiting[..];
        let mut rows = self.rows;
        let mut groups = Vec::new();
        while !rest.is_empty() && groups.len() < wave() {
            let room_in_shard = self.shard_rows - rows % self.shard_rows;
            let length = source.group_rows().min(room_in_shard).min(rest.len() as u64);
            groups.extend(rest.split_off(..length as usize));
            rows += length;
        }
        let taken = self.waiting.len() - rest.len();
        let encode = |states: &&[S::State]| {
            let values = source.values(states)?;
            Ok((states.len(), Tally::of(&values), codec.encode(values).map_err(encoding_failed)?))
        };
        for (rows, counted, group) in groups.par_iter().map(encode).collect::<Result<Vec<_>>>()? {
            self.append(group, rows as u64).map_err(|cause| self.folder.failed(cause))?;
            self.tally.add(&counted);
        }
        self.waiting.drain(..taken);
        Ok(())
    }

    fn append(&mut self, group: C::Group, rows: u64) -> io::Result<()> {
        let file = match &mut self.open {
            Some(file) => file,
            none => none.insert(self.codec.start(self.folder.create_shard(self.split, self.shards.len())?)?),
        };
        self.codec.append(file, group)?;
        self.rows += rows;
        if self.rows.is_multiple_of(self.shard_rows) { self.close() } else { Ok(()) }
    }

    fn close(&mut self) -> io::Result<()> {
        if let Some(file) = self.open.take() {
            let rows = self.rows - self.shard_rows * self.shards.len() as u64;
            self.shards.push(self.codec.finish(file)?.finish(self.split, rows)?);
        }
        Ok(())
    }
}

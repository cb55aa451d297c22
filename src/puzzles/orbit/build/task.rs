//! Runs the search of a compiled recipe, in memory or on disk, and writes its table.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use xxhash_rust::xxh3::xxh3_64;

use super::forecast::Forecast;
use crate::{
    Error, ErrorKind, Result,
    control::{Control, Report, Stage},
    job::context::Job,
    orbit::{
        compile::{compiled::Compiled, graph::StateGraph, paint::Painter},
        index::{
            layout::ENTRIES,
            maps::Maps,
            scheme::{self, SCHEME},
        },
    },
    space::encoding::{DEEPEST_BYTE, Encoding},
    store::{Container, Description, Section},
    sweep::{Graph, disk, memory},
};

/// Changes with the layout of work files, so that another release's are never resumed.
const WORK_VERSION: u8 = 2;
/// The share of writing the file, in the units of `Schedule::work_before`.
const WRITING_WORK: u64 = 20;

pub(crate) struct Task {
    pub(crate) compiled: Compiled,
    pub(crate) maps: Maps<Section>,
    /// The layout, as the file holds it.
    parameters: Vec<u8>,
    pub(crate) forecast: Forecast,
    pub(crate) graph: StateGraph,
}

impl Task {
    pub(crate) fn new(compiled: Compiled, job: &Job) -> Result<Self> {
        let (compiled, maps) = compiled.mapped(job.control())?;
        let mut forecast = Forecast::new(&compiled, job.memory());
        let graph = StateGraph::new(&compiled, &maps, job.control())?;
        forecast.graph_bytes = compiled.graph_bytes(Some(graph.bytes()));
        Ok(Self { parameters: scheme::write(&compiled.layout), compiled, maps, forecast, graph })
    }

    pub(crate) fn build(&self, job: &Job) -> Result<Container> {
        // Made now, so that the disk is reserved before the work starts.
        let mut painter = Some(self.painter(job, self.forecast.encoding)?);
        if self.forecast.fits_in(job.memory()) {
            let budget = self.forecast.level_budget(job.memory());
            let watch = self.watch(job, false);
            match memory::search(&self.graph, budget, &watch) {
                Ok(levels) => {
                    let painter = self.fitting_painter(job, painter.take(), levels.deepest())?;
                    let histogram = levels.write(&painter, &watch)?;
                    // The new file is mapped, and the address space may not hold both.
                    drop(levels);
                    return painter.writer.finish(self.counted(&histogram));
                }
                // The forecast was too hopeful.
                Err(error) if error.kind() == ErrorKind::TooLarge => {}
                Err(error) => return Err(error),
            }
        }
        let _claim = job.claim_work_dir()?;
        crate::sys::npm::left_out()?;
        self.assemble(job, self.prepare_alone(job)?, painter)
    }

    /// As [`prepare`](Self::prepare), for one process to run all the shards.
    pub(crate) fn prepare_alone(&self, job: &Job) -> Result<usize> {
        let shards = self.prepare(job, 1)?;
        if job.works_alone() {
            self.on_disk(job, shards)?.remove_unfinished();
        }
        Ok(shards)
    }

    /// Tells the work files of this table and layout from any others.
    fn key(&self) -> u64 {
        xxh3_64(&[self.compiled.recipe.to_string().as_bytes(), &self.parameters, &[WORK_VERSION]].concat())
    }

    pub(crate) fn folder(&self, job: &Job, shards: usize) -> Result<PathBuf> {
        Ok(job.work_dir()?.join(format!("{:016x}-{shards}", self.key())))
    }

    /// Makes the folder for work files, within the claimed work folder, and returns the number of
    /// shards in a level. Earlier work is kept if its shards fit the memory.
    pub(crate) fn prepare(&self, job: &Job, least_shards: usize) -> Result<usize> {
        let needed = self.forecast.shards(job.memory()) as usize;
        let shards_in = |folder: &Path| {
            let shards = folder.to_str()?.rsplit_once('-')?.1.parse().ok()?;
            let fits = (needed..=self.graph.rows()).contains(&shards);
            (fits && folder == self.folder(job, shards).ok()?).then_some(shards)
        };
        let is_alone = job.works_alone();
        let mut resumed = None;
        for folder in job.work_dir()?.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            if resumed.is_none()
                && let Some(shards) = shards_in(&folder)
            {
                resumed = Some(shards);
            } else if is_alone {
                // If this fails the files only waste room until the build ends.
                drop(fs::remove_dir_all(folder));
            }
        }
        let shards = resumed.unwrap_or(needed.max(least_shards).min(self.graph.rows()));
        let folder = self.folder(job, shards)?;
        fs::create_dir_all(&folder).map_err(|cause| Error::io("make the folder", &folder, cause))?;
        Ok(shards)
    }

    pub(crate) fn on_disk(&self, job: &Job, shards: usize) -> Result<disk::DiskSweep<'_, StateGraph>> {
        Ok(disk::DiskSweep::new(&self.graph, self.folder(job, shards)?, self.key(), shards))
    }

    /// Runs whatever shards are not done, and writes the table from the work files.
    pub(crate) fn assemble(&self, job: &Job, shards: usize, reserved: Option<Painter>) -> Result<Container> {
        let search = self.on_disk(job, shards)?;
        let watch = self.watch(job, true);
        let reserved = Mutex::new(reserved);
        let histogram = search.finish(&watch)?;
        let new_painter = || {
            let reserved = reserved.lock().ok().and_then(|mut painter| painter.take());
            self.fitting_painter(job, reserved, histogram.len() - 1)
        };
        let painter = search.write(histogram.len(), new_painter, &watch)?;
        painter.writer.finish(self.counted(&histogram))
    }

    /// The histogram without its empty end, or the last depth of a folded table, which is never searched state by state.
    fn counted<'a>(&self, histogram: &'a [u64]) -> &'a [u64] {
        let searched = match self.graph.last_depth() {
            Some(last) if self.graph.fold() > 0 => last,
            _ => histogram.len(),
        };
        let deepest = histogram.iter().take(searched).rposition(|&states| states > 0);
        &histogram[..deepest.map_or(0, |deepest| deepest + 1)]
    }

    /// Reports progress on one scale for the whole build, so that the time left means something.
    pub(crate) fn watch(&self, job: &Job, on_disk: bool) -> Control {
        let rows = self.graph.rows() as u64;
        let schedule = self.forecast.schedule;
        let searching = schedule.work_before(usize::MAX);
        let writes_apart = on_disk || self.graph.last_depth().is_none();
        let total = searching + if writes_apart { WRITING_WORK } else { 0 };
        job.control().restated(move |report| {
            let (start, end) = match report.stage {
                Stage::Depth(depth) => (schedule.work_before(depth), schedule.work_before(depth + 1)),
                _ => (searching, total),
            };
            Report { done: start * rows + (end - start) * report.done, total: total * rows, ..report }
        })
    }

    /// A painter whose encoding holds distances up to `deepest`: `reserved`, if that was guessed right.
    fn fitting_painter(&self, job: &Job, reserved: Option<Painter>, deepest: usize) -> Result<Painter> {
        let encoding = match self.forecast.encoding {
            bounds @ Encoding::Bounds { .. } => bounds,
            _ if deepest <= DEEPEST_BYTE => Encoding::holding(deepest),
            _ => {
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    "distances pass 254, the most that a permutation puzzle's table holds; allow more or cheaper moves",
                ));
            }
        };
        if encoding != self.forecast.encoding {
            // Its file is given up before another is made.
            drop(reserved);
            return self.painter(job, encoding);
        }
        match reserved {
            Some(painter) => Ok(painter),
            None => self.painter(job, encoding),
        }
    }

    fn painter(&self, job: &Job, encoding: Encoding) -> Result<Painter> {
        let maps = || self.maps.sections();
        let description = Description {
            name: job.name().to_owned(),
            recipe: self.compiled.recipe.to_string(),
            scheme: SCHEME.name.to_owned(),
            scheme_version: SCHEME.version,
            encoding: encoding.name().to_owned(),
            parameters: self.parameters.clone(),
        };
        let mut lengths = vec![self.compiled.layout.entry_bytes(encoding)];
        lengths.extend(maps().map(|map| map.len() as u64));
        let writer = job.create(description, &lengths)?;
        for (section, map) in (ENTRIES + 1..).zip(maps()) {
            writer.write_at(section, 0, map)?;
        }
        Ok(Painter::new(writer, encoding, self.compiled.matrix(), lengths[ENTRIES]))
    }
}

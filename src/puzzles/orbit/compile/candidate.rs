//! A guess at a layout, and a model of what building it would cost.
//!
//! The model keeps to arithmetic that IEEE 754 defines exactly, so that every machine agrees.

use super::grouping::Grouping;
use crate::{
    orbit::index::{
        layout::{Axis, Fiber, MAX_COMBINATIONS},
        view::Part,
    },
    space::encoding::BUNDLE_ENTRIES,
    sweep::Matrix,
};

/// Leaves room below the format's limit for parity bits.
const MOST_COMBINATIONS: u64 = MAX_COMBINATIONS / 4;
/// A class map of more words than this falls out of the second-level cache.
const LONGEST_QUICK_MAP: u64 = 1 << 17;
/// With this many combinations few are their own image, so that followers cost under a tenth more entries.
const ENOUGH_LEADING: u64 = 1 << 14;
/// So that a tile's cells can be counted in 32 bits, and a few fit any machine.
const LARGEST_TILE: u64 = 1 << 27;

/// Up to this many fibers, every choice of axes is tried.
const EXHAUSTIVE_FIBERS: usize = 5;

// The model of a build, in processor cycles. It was fitted to the cube's presets.
/// The levels of a search that are kept as matrices, and those that are lists.
const DENSE_LEVELS: f64 = 3.0;
const SPARSE_LEVELS: f64 = 6.0;
/// Pulling one tile of a dense level through one move: for each 32 bytes, and besides.
const DENSE_VECTOR_CYCLES: f64 = 9.0;
const DENSE_PULL_CYCLES: f64 = 150.0;
const SPARSE_PULL_CYCLES: f64 = 40.0;
/// Writing one entry.
const PAINT_CYCLES: f64 = 1.5;
/// A tile of this many bytes is twice as slow as one that fits the cache.
const CACHE_BYTES: f64 = 2e6;
/// With this many rows, the threads are idle half the time.
const FEW_ROWS: f64 = 16.0;
/// The most that either of those slows a sweep.
const WORST_SLOWDOWN: f64 = 2.5;
/// Before the sweep: linking a class through a move, classifying a combination, and tabulating one value of a change.
const LINK_CYCLES: f64 = 200.0;
const CLASSIFY_CYCLES: f64 = 100.0;
const TABULATE_CYCLES: f64 = 15.0;
/// A value of a whole view costs this much more for each slot.
const TABULATE_SLOT_CYCLES: f64 = 6.0;
/// Each fiber costs every later lookup a few instructions, which is worth this share of the build.
const FIBER_PENALTY: f64 = 0.03;

/// What the model of the sweep needs to know of a recipe.
#[derive(Clone, Copy)]
pub(crate) struct Model {
    pub(crate) moves: usize,
    pub(crate) fold: u8,
}

/// A layout under consideration. Its sizes are guesses until a survey replaces them.
#[derive(Clone)]
pub(crate) struct Candidate<'a> {
    /// One for each view.
    pub(crate) groupings: Vec<&'a Grouping>,
    /// Places among the symmetries that the groupings were made with, 0 first.
    pub(crate) symmetries: Vec<usize>,
    pub(super) placings: Vec<u64>,
    pub(super) classes: u64,
    pub(super) fibers: Vec<Fiber>,
    /// The cost in processor cycles.
    pub(crate) cycles: f64,
}

/// Names some fibers that the symmetries exchange, and which must therefore share an axis.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Family {
    view: usize,
    is_order: bool,
    /// The least of the fibers' sets of groups.
    groups: u16,
}

/// What is put on an axis as one: a family, with the product of its fibers' lengths.
struct Unit {
    family: Family,
    length: f64,
}

impl<'a> Candidate<'a> {
    /// `None` where the placings have too many combinations.
    pub(crate) fn new(groupings: Vec<&'a Grouping>, model: Model) -> Option<Self> {
        let suits = |&symmetry: &usize| {
            groupings.iter().all(|grouping| grouping.motions.get(symmetry).is_some_and(Option::is_some))
        };
        let symmetries: Vec<usize> = (0..groupings.first()?.motions.len()).filter(suits).collect();
        let placings: Vec<u64> = groupings.iter().map(|grouping| grouping.placings).collect();
        let followers = followers(&placings, symmetries.len());
        let all = product(&placings);
        let limit = if followers > 0 { MAX_COMBINATIONS } else { MOST_COMBINATIONS };
        if all > limit {
            return None;
        }
        let following = product(&placings[placings.len() - followers..]);
        let leading = (all / following) as f64;
        // Combinations that are their own image make classes more than `leading / symmetries`.
        let classes = (leading / symmetries.len() as f64 * (1.0 + 8.0 / leading.sqrt())).min(leading).ceil() as u64;
        let mut fibers = Vec::new();
        for (view, grouping) in groupings.iter().enumerate() {
            fibers.extend(grouping.fibers.iter().map(|&fiber| Fiber { view, ..fiber }));
        }
        let mut candidate = Self { groupings, symmetries, placings, classes: classes * following, fibers, cycles: 0.0 };
        candidate.choose_axes(model);
        Some(candidate)
    }

    fn family(&self, fiber: &Fiber) -> Family {
        let motions = self.symmetries.iter().flat_map(|&symmetry| &self.groupings[fiber.view].motions[symmetry]);
        let first = motions.map(|motion| motion.image(fiber.part).groups()).min();
        Family { view: fiber.view, is_order: matches!(fiber.part, Part::Order(_)), groups: first.unwrap_or_default() }
    }

    /// Puts each fiber on the axis that makes the build cheapest.
    pub(super) fn choose_axes(&mut self, model: Model) {
        let families: Vec<_> = self.fibers.iter().map(|fiber| self.family(fiber)).collect();
        let mut units: Vec<Unit> = Vec::new();
        for (&family, fiber) in families.iter().zip(&self.fibers).filter(|(_, fiber)| fiber.length > 1) {
            match units.iter_mut().find(|unit| unit.family == family) {
                Some(unit) => unit.length *= fiber.length as f64,
                None => units.push(Unit { family, length: fiber.length as f64 }),
            }
        }
        let cost = |axes: &[Axis]| {
            let mut lengths = [1.0; 3];
            for (unit, &axis) in units.iter().zip(axes) {
                lengths[axis as usize] *= unit.length;
            }
            let [rows_per_class, height, width] = lengths;
            model.sweep_cycles(self.classes as f64 * rows_per_class, height, width)
        };
        let axes =
            if units.len() <= EXHAUSTIVE_FIBERS { cheapest(units.len(), cost) } else { cheap(units.len(), cost) };
        let sweep = cost(&axes);
        for (fiber, &family) in self.fibers.iter_mut().zip(&families) {
            fiber.axis = units.iter().position(|unit| unit.family == family).map_or(Axis::Row, |unit| axes[unit]);
        }
        self.cycles = (sweep + self.setup_cycles(model)) * (1.0 + FIBER_PENALTY * self.fibers.len() as f64);
    }

    /// Linking the classes and tabulating the fibers' changes.
    fn setup_cycles(&self, model: Model) -> f64 {
        let combinations = self.placings.iter().product::<u64>() as f64;
        let class_map = if self.symmetries.len() > 1 { combinations * CLASSIFY_CYCLES } else { 0.0 };
        let links = self.classes as f64 * model.moves as f64 * LINK_CYCLES;
        let whole_views = self.groupings.iter().map(|grouping| &grouping.view).filter(|view| view.is_whole);
        let slot_values: f64 =
            whole_views.map(|view| view.raw_length(Part::Whole) as f64 * view.slots.len() as f64).sum();
        let changes = self.tabulated(model) * TABULATE_CYCLES + slot_values * model.moves as f64 * TABULATE_SLOT_CYCLES;
        links + class_map + changes
    }

    /// About how many raw values there are in the tables of all changes.
    pub(super) fn tabulated(&self, model: Model) -> f64 {
        let raw_length = |fiber: &Fiber| self.groupings[fiber.view].view.raw_length(fiber.part) as f64;
        self.fibers.iter().map(|fiber| self.changes(model, fiber) * raw_length(fiber)).sum()
    }

    /// About how many different changes the moves make to a fiber.
    pub(super) fn changes(&self, model: Model, fiber: &Fiber) -> f64 {
        let view = &self.groupings[fiber.view].view;
        let orders: f64 = (1..=view.size(fiber.part)).map(|factor| factor as f64).product();
        let possible = match fiber.part {
            Part::Whole => return model.moves as f64,
            Part::Order(_) => orders * self.symmetries.len() as f64,
            _ if view.size(fiber.part) == view.slots.len() && self.symmetries.len() == 1 => model.moves.max(18) as f64,
            _ => orders * view.raw_length(fiber.part) as f64,
        };
        let leading = self.placings.len() - followers(&self.placings, self.symmetries.len());
        let is_leading = fiber.view < leading;
        let classes = if is_leading { self.classes / product(&self.placings[leading..]) } else { self.classes };
        let images = if is_leading { 1 } else { self.symmetries.len() as u64 };
        possible.min(classes.min(self.placings[fiber.view] * images) as f64 * model.moves as f64)
    }
}

pub(super) fn product(placings: &[u64]) -> u64 {
    placings.iter().copied().fold(1, u64::saturating_mul)
}

/// How many of the last views should have no say in the choice of a symmetry.
pub(super) fn followers(placings: &[u64], symmetries: usize) -> usize {
    if symmetries == 1 || product(placings) <= LONGEST_QUICK_MAP {
        return 0;
    }
    let leading = (1..placings.len()).find(|&views| product(&placings[..views]) >= ENOUGH_LEADING);
    leading.map_or(0, |views| placings.len() - views)
}

impl Model {
    /// The search and the file, for tiles of `height` by `width`.
    fn sweep_cycles(self, rows: f64, height: f64, width: f64) -> f64 {
        if height.max(width) > u16::MAX.into() || height * width > LARGEST_TILE as f64 {
            return f64::INFINITY;
        }
        let bytes = Matrix { height: height as usize, width: width as usize }.transposed_bytes() as f64;
        let out_of_cache = (1.0 + bytes / CACHE_BYTES).min(WORST_SLOWDOWN);
        let dense_pull = bytes / 32.0 * DENSE_VECTOR_CYCLES * out_of_cache + (height + width) / 2.0 + DENSE_PULL_CYCLES;
        let search = self.moves as f64 * (DENSE_LEVELS * dense_pull + SPARSE_LEVELS * SPARSE_PULL_CYCLES);
        let idle_threads = (1.0 + FEW_ROWS / rows).min(WORST_SLOWDOWN);
        if self.fold == 0 {
            return rows * (search + height * width * PAINT_CYCLES) * idle_threads;
        }
        // A folded tile is padded a great deal, and its last depth is quicker in a width that halves well.
        let padded = ((height * width) as u64).next_multiple_of(BUNDLE_ENTRIES << self.fold) as f64;
        let narrowed = Matrix { height: 1, width: width as usize }.narrowed(self.fold).width as f64 / width;
        rows * (search + padded * PAINT_CYCLES) * (1.0 + narrowed / 4.0) * idle_threads
    }
}

/// The first of the cheapest axes for `units` units, counting with the first unit fastest.
fn cheapest(units: usize, cost: impl Fn(&[Axis]) -> f64) -> Vec<Axis> {
    let mut axes = vec![Axis::Row; units];
    let mut best = axes.clone();
    let mut least_cycles = cost(&axes);
    while let Some(raised) = axes.iter().position(|&axis| axis != Axis::Y) {
        axes[..raised].fill(Axis::Row);
        axes[raised] = Axis::ALL[axes[raised] as usize + 1];
        let cycles = cost(&axes);
        if cycles < least_cycles {
            least_cycles = cycles;
            best.clone_from(&axes);
        }
    }
    best
}

/// A local optimum: keeps making the best change of one unit's axis, until none lowers the cost.
fn cheap(units: usize, cost: impl Fn(&[Axis]) -> f64) -> Vec<Axis> {
    let mut axes = vec![Axis::Row; units];
    loop {
        let mut least_cycles = cost(&axes);
        let mut best_change = None;
        for unit in 0..units {
            let before = axes[unit];
            for axis in Axis::ALL {
                axes[unit] = axis;
                let cycles = cost(&axes);
                if cycles < least_cycles {
                    least_cycles = cycles;
                    best_change = Some((unit, axis));
                }
            }
            axes[unit] = before;
        }
        let Some((unit, axis)) = best_change else { return axes };
        axes[unit] = axis;
    }
}

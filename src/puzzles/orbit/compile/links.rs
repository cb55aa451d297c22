//! What each move does to each tile of a tiled table.
//!
//! A *link* takes a class through one move to another class. On the way, each fiber's values are permuted by a
//! *mapping*. Few mappings differ, so the links share them. A row pulls from the row that the move leads to, which is
//! therefore called its *source*.

use super::{
    intern::Interner,
    motion::{Change, Motion},
    placings::{Images, Placings},
    survey::Survey,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        index::layout::{Axis, Layout},
        symmetry::Symmetry,
        transformation::Transformation,
    },
    simd::Kernel,
    sweep::{Order, Reorder},
    sys::pool,
};

/// The most entries in [`ViewMoves::remembered`]. A view that needs more has its effects worked out for each link.
const MOST_REMEMBERED: usize = 1 << 25;
/// The mappings that a thread writes out in one go.
const MAPPINGS_A_TASK: usize = 16;

/// A change to one fiber, between two sets of reached values: all that decides a [`Mapping`].
#[derive(Clone, PartialEq, Eq, Hash)]
struct Crossing {
    /// The fiber's place in the layout.
    place: usize,
    change: Change,
    /// The numbers of the sets before and after the change. 0 for a fiber whose values are all reached.
    set_before: u32,
    set_after: u32,
}

/// A change written out, in the directions that its axis needs.
struct Mapping {
    /// The weight of the pulling row's fiber within its axis.
    stride: usize,
    /// The same for the source's fiber, which a symmetry may make another one.
    source_stride: usize,
    /// For each value in the pulling row, the value in the source. Empty on the `y` axis.
    sources: Vec<u16>,
    /// The inverse of that. Empty on the row axis.
    targets: Vec<u16>,
}

/// A fiber: its view, and its place among that view's.
#[derive(Clone, Copy)]
struct Member {
    view: usize,
    index: usize,
}

pub(super) struct Links {
    rows_per_class: usize,
    steps: usize,
    /// For each axis, its fibers.
    members: [Vec<Member>; 3],
    /// For each class and move, `link_words` words: the class that it leads to, and for each view
    /// where its fibers' mappings are listed in `effects`.
    links: Vec<u32>,
    link_words: usize,
    /// Lists of places in `mappings`, each with one place for every fiber of a view.
    effects: Vec<u32>,
    mappings: Vec<Mapping>,
}

/// What the moves do to one view.
struct ViewMoves<'a> {
    /// For each step and symmetry.
    motions: Vec<Vec<Motion>>,
    /// The placing after each step alone; for a follower, after each step and symmetry.
    moved: Images<'a>,
    /// For each placing, step and symmetry: one more than where its effects are listed, or 0 until they are.
    remembered: Vec<u32>,
}

impl<'a> ViewMoves<'a> {
    fn new(placings: &'a Placings, steps: &[&Transformation], symmetries: &[Symmetry], is_follower: bool) -> Self {
        let motions = |step: &&Transformation, symmetries: &[Symmetry]| {
            symmetries.iter().map(|symmetry| placings.motion(step, symmetry)).collect::<Vec<_>>()
        };
        let applied = if is_follower { symmetries } else { &symmetries[..1] };
        let entries = placings.len() * steps.len() * symmetries.len();
        Self {
            motions: steps.iter().map(|step| motions(step, symmetries)).collect(),
            moved: Images::new(placings, steps.iter().flat_map(|step| motions(step, applied)).collect()),
            remembered: if entries <= MOST_REMEMBERED { vec![0; entries] } else { Vec::new() },
        }
    }
}

/// Works out the words of the links, and gathers the effects and crossings that they refer to.
struct Linker<'a> {
    survey: &'a Survey,
    steps: usize,
    /// How many views are not followers. They come first.
    leading: usize,
    views: Vec<ViewMoves<'a>>,
    effects: Vec<u32>,
    crossings: Interner<Crossing>,
}

impl<'a> Linker<'a> {
    fn new(survey: &'a Survey, steps: &[&Transformation]) -> Self {
        let leading = survey.placings.len() - survey.layout.followers;
        let mut views = Vec::new();
        for (view, placings) in survey.placings.iter().enumerate() {
            views.push(ViewMoves::new(placings, steps, &survey.layout.symmetries, view >= leading));
        }
        Self { survey, steps: steps.len(), leading, views, effects: Vec::new(), crossings: Interner::default() }
    }

    /// The class that `step` leads to from the placings `before`, and the symmetry that then gives that class's
    /// representative, whose placings are put in `after`.
    fn neighbour(&mut self, before: &[u32], step: usize, after: &mut [u32]) -> (u32, usize) {
        let classes = &self.survey.classes;
        let moved = (0..self.leading).map(|view| self.views[view].moved.get(before[view], step));
        let (mut class, symmetry) = classes.class_of(moved);
        classes.representative(class, after);
        if self.leading < self.views.len() {
            // The followers go wherever the symmetry that the other views chose takes them.
            let motion = step * self.survey.layout.symmetries.len() + symmetry;
            for view in self.leading..self.views.len() {
                after[view] = self.views[view].moved.get(before[view], motion);
            }
            class += classes.join(after.iter().copied()) % classes.following;
        }
        (class, symmetry)
    }

    /// Where `effects` lists the mappings of a view's fibers, as a step and a symmetry take it from the placing
    /// `before` to `after`.
    fn list_effects(&mut self, view: usize, step: usize, symmetry: usize, before: u32, after: u32) -> u32 {
        let layout = &self.survey.layout;
        let moves = &mut self.views[view];
        let key = (before as usize * self.steps + step) * layout.symmetries.len() + symmetry;
        if let Some(&known) = moves.remembered.get(key)
            && known != 0
        {
            return known - 1;
        }
        let start = self.effects.len() as u32;
        let motion = &moves.motions[step][symmetry];
        for (place, _) in layout.fibers_of(view) {
            self.effects.push(self.crossings.id(Crossing::new(self.survey, place, motion, before, after)));
        }
        if let Some(known) = moves.remembered.get_mut(key) {
            *known = start + 1;
        }
        start
    }
}

impl Links {
    /// Links each class to its neighbours, each seen through the symmetry that makes it a representative.
    pub(super) fn new(survey: &Survey, steps: &[&Transformation], control: &Control) -> Result<Self> {
        let layout = &survey.layout;
        let views = survey.placings.len();
        let link_words = 1 + views;
        let mut linker = Linker::new(survey, steps);
        let mut links = Vec::with_capacity(layout.classes as usize * steps.len() * link_words);
        let mut before = vec![0; views];
        let mut after = vec![0; views];
        for class in 0..layout.classes as u32 {
            control.check()?;
            survey.classes.representative(class, &mut before);
            for step in 0..steps.len() {
                let (neighbour, symmetry) = linker.neighbour(&before, step, &mut after);
                links.push(neighbour);
                for view in 0..views {
                    links.push(linker.list_effects(view, step, symmetry, before[view], after[view]));
                }
            }
        }
        let mappings = pool::map(linker.crossings.values.chunks(MAPPINGS_A_TASK), |crossings| {
            control.check()?;
            Ok(crossings.iter().map(|crossing| Mapping::new(survey, crossing)).collect::<Vec<_>>())
        })?;
        Ok(Self {
            rows_per_class: layout.length(Axis::Row) as usize,
            steps: steps.len(),
            members: members_by_axis(layout, views),
            links,
            link_words,
            effects: linker.effects,
            mappings: mappings.into_iter().flatten().collect(),
        })
    }

    /// The memory that this takes.
    pub(super) fn bytes(&self) -> usize {
        let mappings: usize = self.mappings.iter().map(Mapping::bytes).sum();
        size_of_val(&self.links[..]) + size_of_val(&self.effects[..]) + mappings
    }

    /// The words of `links` for this row's class and this move.
    fn link(&self, row: usize, step: usize) -> &[u32] {
        &self.links[(row / self.rows_per_class * self.steps + step) * self.link_words..][..self.link_words]
    }

    /// A link's mapping for each fiber of an axis.
    fn mappings<'a>(&'a self, link: &'a [u32], axis: Axis) -> impl Iterator<Item = &'a Mapping> {
        let place = |member: &Member| self.effects[link[1 + member.view] as usize + member.index];
        self.members[axis as usize].iter().map(move |member| &self.mappings[place(member) as usize])
    }
}

/// For each axis, those of its fibers that have more than one value.
fn members_by_axis(layout: &Layout, views: usize) -> [Vec<Member>; 3] {
    let mut members: [Vec<Member>; 3] = Default::default();
    for view in 0..views {
        for (index, (_, fiber)) in layout.fibers_of(view).enumerate() {
            if fiber.length > 1 {
                members[fiber.axis as usize].push(Member { view, index });
            }
        }
    }
    members
}

impl Crossing {
    /// What `motion` does to the fiber at `place`, as it takes the placing `before` to `after`.
    fn new(survey: &Survey, place: usize, motion: &Motion, before: u32, after: u32) -> Self {
        let fiber = survey.layout.fibers[place];
        let change = survey.placings[fiber.view].change(before, motion, fiber.part);
        let set_at = |place: usize, placing: u32| {
            survey.reached[place].as_ref().map_or(0, |reached| reached.set_of[placing as usize])
        };
        let set_before = set_at(place, before);
        let set_after = set_at(place_after(survey, place, &change), after);
        Self { place, change, set_before, set_after }
    }
}

/// The place of the fiber that `change` makes of the one at `place`.
fn place_after(survey: &Survey, place: usize, change: &Change) -> usize {
    let mut fibers = survey.layout.fibers_of(survey.layout.fibers[place].view);
    fibers.find(|(_, fiber)| fiber.part == change.into).map_or(place, |(place, _)| place)
}

/// For each number below `limit`, its place in `values`, or 0 if it has none.
fn places_in(values: &[u16], limit: usize) -> Vec<u16> {
    let mut places = vec![0; limit];
    for (&value, place) in values.iter().zip(0..) {
        places[usize::from(value)] = place;
    }
    places
}

impl Mapping {
    fn new(survey: &Survey, crossing: &Crossing) -> Self {
        let Crossing { place, ref change, set_before, set_after } = *crossing;
        let fiber = survey.layout.fibers[place];
        let source_place = place_after(survey, place, change);
        let from = survey.placings[fiber.view].values(change.from);
        let into = survey.placings[fiber.view].values(change.into);
        let sources: Vec<u16> = match (&survey.reached[place], &survey.reached[source_place]) {
            (Some(before), Some(after)) => {
                // Such a fiber's value is a place in its set of raw values.
                let before = &before.sets[set_before as usize];
                let places_after = places_in(&after.sets[set_after as usize], into.len());
                let reached = before.iter().map(|&raw| places_after[usize::from(from.changed(change, into, raw))]);
                // A set smaller than the largest is padded with values that no state has.
                reached.chain(before.len() as u16..fiber.length as u16).collect()
            }
            _ => from.tabulate(change, into),
        };
        let targets = if fiber.axis == Axis::Row { Vec::new() } else { places_in(&sources, sources.len()) };
        Self {
            stride: survey.layout.stride_in_axis(place) as usize,
            source_stride: survey.layout.stride_in_axis(source_place) as usize,
            sources: if fiber.axis == Axis::Y { Vec::new() } else { sources },
            targets,
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.sources[..]) + size_of_val(&self.targets[..])
    }
}

/// One fiber's share in an order of a whole axis, whose coordinate has a digit for each fiber.
struct MappedDigit<'a> {
    /// What each value of the digit becomes.
    images: &'a [u16],
    /// The digit's weight in the coordinate that is looked up.
    weight: usize,
    /// Its weight in the result.
    image_weight: usize,
}

impl Reorder for Links {
    fn source(&self, row: usize, step: usize) -> usize {
        let link = self.link(row, step);
        let source_class = link[0] as usize;
        let moved = |Mapping { stride, source_stride, sources, .. }: &Mapping| {
            usize::from(sources[row / stride % sources.len()]) * source_stride
        };
        source_class * self.rows_per_class + self.mappings(link, Axis::Row).map(moved).sum::<usize>()
    }

    fn order<'a>(&'a self, row: usize, step: usize, order: Order, scratch: &'a mut Vec<u16>) -> &'a [u16] {
        let axis = if order == Order::YTargets { Axis::Y } else { Axis::X };
        let digits = || {
            self.mappings(self.link(row, step), axis).map(|mapping| match order {
                Order::XSources => MappedDigit {
                    images: &mapping.sources,
                    weight: mapping.stride,
                    image_weight: mapping.source_stride,
                },
                Order::XTargets | Order::YTargets => MappedDigit {
                    images: &mapping.targets,
                    weight: mapping.source_stride,
                    image_weight: mapping.stride,
                },
            })
        };
        if self.members[axis as usize].len() == 1
            && let Some(only) = digits().next()
        {
            return only.images;
        }
        scratch.clear();
        scratch.push(0);
        // From the least significant digit up. The next one's weight is the length so far.
        while let Some(digit) = digits().find(|digit| digit.weight == scratch.len()) {
            Kernel::active().compiled(
                #[inline(always)]
                || add_digit(scratch, digit.images, digit.image_weight as u16),
            );
        }
        scratch
    }
}

/// Extends `sums` by a higher digit: it becomes a copy of itself for each of `values`, plus that value times `weight`.
#[inline(always)]
fn add_digit(sums: &mut Vec<u16>, values: &[u16], weight: u16) {
    let lower = sums.len();
    if lower == 1 {
        sums.clear();
        sums.extend(values.iter().map(|value| value * weight));
        return;
    }
    sums.resize(lower * values.len(), 0);
    let (first, rest) = sums.split_at_mut(lower);
    for (block, &value) in rest.chunks_exact_mut(lower).zip(&values[1..]) {
        block.iter_mut().zip(&*first).for_each(|(sum, low)| *sum = low + value * weight);
    }
    first.iter_mut().for_each(|sum| *sum += values[0] * weight);
}

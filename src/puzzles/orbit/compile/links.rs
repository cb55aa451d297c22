//! What each move does to each tile of a tiled table.

use super::{
    intern::Interner,
    motion::{Change, Motion},
    placings::{Images, Placings},
    survey::Survey,
};
use crate::{
    Result,
    control::Control,
    orbit::{index::layout::Axis, symmetry::Symmetry, transformation::Transformation},
    simd::Kernel,
    sweep::{Order, Reorder},
    sys::pool,
};

/// The most entries in a view's memory of its effects. Past it, each is worked out anew.
const MOST_REMEMBERED: usize = 1 << 25;

/// A change to the fiber at `place`, between two of its sets of reached values.
type Crossing = (usize, Change, [u32; 2]);

/// A change written out, in the directions that its axis needs.
struct Mapping {
    /// The weights, within their axis, of the pulling row's fiber and of the source's.
    strides: [usize; 2],
    sources: Vec<u16>,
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
    effects: Vec<u32>,
    mappings: Vec<Mapping>,
}

/// What linking knows of one view.
struct Linker<'a> {
    /// For each step and symmetry.
    motions: Vec<Vec<Motion>>,
    /// After a step alone; for a follower, after each step and symmetry.
    moved: Images<'a>,
    /// For each placing, step and symmetry: one more than where its effects are listed, once they are.
    effects: Vec<u32>,
}

impl<'a> Linker<'a> {
    fn new(placings: &'a Placings, steps: &[&Transformation], symmetries: &[Symmetry], follows: bool) -> Self {
        let motions = |step: &&Transformation, symmetries: &[Symmetry]| {
            symmetries.iter().map(|symmetry| placings.motion(step, symmetry)).collect::<Vec<_>>()
        };
        let moving = if follows { symmetries } else { &symmetries[..1] };
        let remembered = placings.len() * steps.len() * symmetries.len();
        Self {
            motions: steps.iter().map(|step| motions(step, symmetries)).collect(),
            moved: Images::new(placings, steps.iter().flat_map(|step| motions(step, moving)).collect()),
            effects: vec![0; if remembered <= MOST_REMEMBERED { remembered } else { 0 }],
        }
    }
}

impl Links {
    /// Links each class to its neighbours, each seen through the symmetry that makes it a representative.
    pub(super) fn new(survey: &Survey, steps: &[&Transformation], control: &Control) -> Result<Self> {
        let (layout, views) = (&survey.layout, survey.placings.len());
        let mut members: [Vec<Member>; 3] = Default::default();
        for view in 0..views {
            for (index, (_, fiber)) in layout.fibers_of(view).enumerate().filter(|(_, (_, fiber))| fiber.length > 1) {
                members[fiber.axis as usize].push(Member { view, index });
            }
        }
        let (leading, following) = (views - layout.followers, survey.classes.following);
        let linker = |view: usize| Linker::new(&survey.placings[view], steps, &layout.symmetries, view >= leading);
        let mut linkers: Vec<_> = (0..views).map(linker).collect();
        let mut links = Vec::with_capacity(layout.classes as usize * steps.len() * (1 + views));
        let (mut effects, mut crossings, [mut before, mut after]) =
            (Vec::new(), Interner::default(), [(); 2].map(|()| vec![0; views]));
        for class in 0..layout.classes as u32 {
            control.check()?;
            survey.classes.representative(class, &mut before);
            for step in 0..steps.len() {
                let moved = (0..leading).map(|view| linkers[view].moved.get(before[view], step));
                let (mut class, symmetry) = survey.classes.class_of(moved);
                survey.classes.representative(class, &mut after);
                if leading < views {
                    for view in leading..views {
                        after[view] = linkers[view].moved.get(before[view], step * layout.symmetries.len() + symmetry);
                    }
                    class += survey.classes.join(after.iter().copied()) % following;
                }
                links.push(class);
                for (view, linker) in linkers.iter_mut().enumerate() {
                    let key = (before[view] as usize * steps.len() + step) * layout.symmetries.len() + symmetry;
                    let mut unremembered = 0;
                    let known = linker.effects.get_mut(key).unwrap_or(&mut unremembered);
                    if *known == 0 {
                        *known = effects.len() as u32 + 1;
                        let (motion, ends) = (&linker.motions[step][symmetry], [before[view], after[view]]);
                        effects.extend(
                            layout
                                .fibers_of(view)
                                .map(|(place, _)| crossings.id(crossing(survey, place, motion, ends))),
                        );
                    }
                    links.push(*known - 1);
                }
            }
        }
        let tabulate = |crossings: &[Crossing]| {
            control
                .check()
                .map(|()| crossings.iter().map(|crossing| Mapping::new(survey, crossing)).collect::<Vec<_>>())
        };
        let mappings = pool::map(crossings.values.chunks(16), tabulate)?.into_iter().flatten().collect();
        let rows_per_class = layout.length(Axis::Row) as usize;
        Ok(Self { rows_per_class, steps: steps.len(), members, links, link_words: 1 + views, effects, mappings })
    }

    /// The memory that this takes.
    pub(super) fn bytes(&self) -> usize {
        let mappings = self.mappings.iter().map(|it| size_of::<Mapping>() + 2 * (it.sources.len() + it.targets.len()));
        size_of_val(&self.links[..]) + size_of_val(&self.effects[..]) + mappings.sum::<usize>()
    }

    fn link(&self, row: usize, step: usize) -> &[u32] {
        &self.links[(row / self.rows_per_class * self.steps + step) * self.link_words..][..self.link_words]
    }

    fn mappings<'a>(&'a self, link: &'a [u32], axis: Axis) -> impl Iterator<Item = &'a Mapping> {
        let place = |member: &Member| self.effects[link[1 + member.view] as usize + member.index];
        self.members[axis as usize].iter().map(move |member| &self.mappings[place(member) as usize])
    }
}

/// `ends` are the placings before and after the motion.
fn crossing(survey: &Survey, place: usize, motion: &Motion, ends: [u32; 2]) -> Crossing {
    let fiber = survey.layout.fibers[place];
    let change = survey.placings[fiber.view].change(ends[0], motion, fiber.part);
    let places = [place, place_of(survey, place, &change)];
    let set = |end: usize| survey.reached[places[end]].as_ref().map_or(0, |reached| reached.set_of[ends[end] as usize]);
    (place, change, [set(0), set(1)])
}

/// The place of the fiber that `change` makes of the one at `place`.
fn place_of(survey: &Survey, place: usize, change: &Change) -> usize {
    let mut fibers = survey.layout.fibers_of(survey.layout.fibers[place].view);
    fibers.find(|(_, fiber)| fiber.part == change.into).map_or(place, |(place, _)| place)
}

impl Mapping {
    fn new(survey: &Survey, &(place, ref change, sets): &Crossing) -> Self {
        let (fiber, places) = (survey.layout.fibers[place], [place, place_of(survey, place, change)]);
        let [from, into] = [change.from, change.into].map(|part| survey.placings[fiber.view].values(part));
        let mut sources = match places.map(|place| survey.reached[place].as_ref()) {
            [Some(before), Some(after)] => {
                let (before, mut places) = (&before.sets[sets[0] as usize], vec![0; into.len()]);
                (0..).zip(&after.sets[sets[1] as usize]).for_each(|(place, &raw)| places[usize::from(raw)] = place);
                let reached = before.iter().map(|&raw| places[usize::from(from.changed(change, into, raw))]);
                // A set smaller than the largest is padded with values that no state has.
                reached.chain(before.len() as u16..fiber.length as u16).collect()
            }
            _ => from.tabulate(change, into),
        };
        let mut targets = vec![0; if fiber.axis == Axis::Row { 0 } else { sources.len() }];
        if fiber.axis != Axis::Row {
            (0..).zip(&sources).for_each(|(value, &source)| targets[usize::from(source)] = value);
        }
        if fiber.axis == Axis::Y {
            sources = Vec::new();
        }
        Self { strides: places.map(|place| survey.layout.stride(place) as usize), sources, targets }
    }
}

impl Reorder for Links {
    fn source(&self, row: usize, step: usize) -> usize {
        let link = self.link(row, step);
        let moved = |Mapping { strides, sources, .. }: &Mapping| {
            usize::from(sources[row / strides[0] % sources.len()]) * strides[1]
        };
        link[0] as usize * self.rows_per_class + self.mappings(link, Axis::Row).map(moved).sum::<usize>()
    }

    fn order<'a>(&'a self, row: usize, step: usize, order: Order, scratch: &'a mut Vec<u16>) -> &'a [u16] {
        let axis = if order == Order::YTargets { Axis::Y } else { Axis::X };
        // Each fiber's values, their weight where they are looked up, and their weight in the result.
        let digits = || {
            self.mappings(self.link(row, step), axis).map(|mapping| match order {
                Order::XSources => (&mapping.sources, mapping.strides[0], mapping.strides[1]),
                _ => (&mapping.targets, mapping.strides[1], mapping.strides[0]),
            })
        };
        if let (1, Some((values, ..))) = (self.members[axis as usize].len(), digits().next()) {
            return values;
        }
        scratch.clear();
        scratch.push(0);
        // From the least significant digit up, whose weight is the length so far.
        while let Some((values, _, weight)) = digits().find(|&(_, stride, _)| stride == scratch.len()) {
            Kernel::active().compiled(
                #[inline(always)]
                || add_digit(scratch, values, weight as u16),
            );
        }
        scratch
    }
}

/// Makes `sums` a copy of itself for each of the values of a higher digit.
#[inline(always)]
fn add_digit(sums: &mut Vec<u16>, values: &[u16], weight: u16) {
    let lower = sums.len();
    if lower == 1 {
        sums.clear();
        return sums.extend(values.iter().map(|value| value * weight));
    }
    sums.resize(lower * values.len(), 0);
    let (first, rest) = sums.split_at_mut(lower);
    for (block, &value) in rest.chunks_exact_mut(lower).zip(&values[1..]) {
        block.iter_mut().zip(&*first).for_each(|(sum, low)| *sum = low + value * weight);
    }
    first.iter_mut().for_each(|sum| *sum += values[0] * weight);
}

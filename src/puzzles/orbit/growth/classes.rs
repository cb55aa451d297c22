//! A short key for each class of states under symmetry, for a puzzle that has no index.
//!
//! A state is the *colour* of each slot that moves: a number for the piece that it shows, with its orientation. The key of a class is
//! the colours of its least state, packed, and then the number of its states.

use rustc_hash::FxHashMap;

use crate::{
    Error, ErrorKind, Result,
    orbit::{
        pattern::{Piece, seated},
        recipe::parts::{PatternRecipe, Terms},
        symmetry::{MAX_SYMMETRIES, Symmetry, signed},
        transformation::{Arrival, Transformation},
    },
};

pub(super) type Colour = u16;

/// Where a slot's colour comes from.
#[derive(Clone, Copy)]
struct Source {
    /// A place among the slots that move.
    place: u32,
    /// Where the row of [`Classes::twisted`] starts that has the twist which it gains.
    twist_row: u32,
}

/// A number in a key.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    bits: u32,
    /// The number that is stored as 0.
    least: Colour,
}

impl Field {
    /// The next one after those in `earlier`, for so many `values`.
    fn after(earlier: &[Self], least: Colour, values: usize) -> Self {
        let bits = values.next_power_of_two().ilog2().max(1);
        let (word, shift) = earlier.last().map_or((0, 0), |last| (last.word, last.shift + last.bits));
        if shift + bits > u64::BITS {
            Self { word: word + 1, shift: 0, bits, least }
        } else {
            Self { word, shift, bits, least }
        }
    }

    #[inline]
    fn put(self, key: &mut [u64], number: Colour) {
        key[self.word] |= u64::from(number - self.least) << self.shift;
    }

    #[inline]
    fn get(self, key: &[u64]) -> Colour {
        self.least + (key[self.word] >> self.shift & ((1 << self.bits) - 1)) as Colour
    }
}

pub(super) struct Classes {
    recipe: PatternRecipe,
    symmetries: Vec<Symmetry>,
    /// The slots that move.
    slots: Vec<usize>,
    /// What each colour shows, and the number of its orbit.
    shown: Vec<(usize, Piece)>,
    colours: FxHashMap<(usize, Piece), Colour>,
    /// For each slot of the puzzle, the number of its orbit.
    orbit_of: Vec<usize>,
    /// For each twist, what each colour becomes.
    twisted: Vec<Colour>,
    /// For each symmetry, what each colour becomes.
    renamed: Vec<Colour>,
    /// For each slot that moves, its source under each symmetry.
    image_sources: Vec<Source>,
    /// One for each slot that moves, and then one for the size of the class.
    fields: Vec<Field>,
}

/// What undoes one move.
pub(super) struct StepBack(Vec<Source>);

impl Classes {
    pub(super) fn new(recipe: &PatternRecipe) -> Result<Self> {
        let Terms { definition, goal, .. } = recipe.terms();
        let generators: Vec<_> = recipe.all_generators().map(recipe.visible()).collect();
        let mut classes = Self {
            recipe: recipe.clone(),
            symmetries: recipe.symmetries(),
            slots: (0..goal.0.len()).filter(|&slot| generators.iter().any(|step| step.changes(slot))).collect(),
            shown: Vec::new(),
            colours: FxHashMap::default(),
            orbit_of: Vec::new(),
            twisted: Vec::new(),
            renamed: Vec::new(),
            image_sources: Vec::new(),
            fields: Vec::new(),
        };
        // For each colour, a piece that shows it.
        let mut examples = Vec::new();
        for (number, orbit) in definition.orbits().iter().enumerate() {
            let least = classes.shown.len();
            let orientations = orbit.orientations();
            for source in orbit.slots().map(|slot| slot as u16) {
                for arrival in (0..orientations).map(|twist| Arrival { source, twist, orientations }) {
                    classes.colours.entry((number, goal.shown(arrival))).or_insert_with(|| {
                        classes.shown.push((number, goal.shown(arrival)));
                        examples.push(arrival);
                        (examples.len() - 1) as Colour
                    });
                }
            }
            if examples.len() > Colour::MAX.into() {
                let limit =
                    format!("its pieces have over {} orientations in all, which is the limit of a count", Colour::MAX);
                return Err(Error::new(ErrorKind::TooLarge, format!("{limit}; name fewer pieces")));
            }
            classes.orbit_of.resize(orbit.slots().end, number);
            for _ in classes.slots.iter().filter(|slot| orbit.slots().contains(slot)) {
                classes.fields.push(Field::after(&classes.fields, least as Colour, examples.len() - least));
            }
        }
        classes.fields.push(Field::after(&classes.fields, 1, MAX_SYMMETRIES));
        classes.tabulate(&examples);
        Ok(classes)
    }

    /// `examples` has a piece of each colour.
    fn tabulate(&mut self, examples: &[Arrival]) {
        let most_orientations = examples.iter().fold(1, |most, piece| piece.orientations.max(most));
        let twisted = (0..most_orientations).flat_map(|twist| examples.iter().map(move |&piece| turned(piece, twist)));
        self.twisted = twisted.map(|piece| self.colour(piece)).collect();

        let renamed = |symmetry: &Symmetry, piece: Arrival| {
            let (source, gain) = symmetry.renamed(piece.source.into());
            let twist = signed(piece.twist, symmetry.is_mirror(), piece.orientations);
            self.colour(turned(Arrival { source: source as u16, twist, ..piece }, gain))
        };
        let of_symmetry = |symmetry| examples.iter().map(move |&piece| renamed(symmetry, piece));
        self.renamed = self.symmetries.iter().flat_map(of_symmetry).collect();

        let of_slot = |slot: usize| self.symmetries.iter().map(move |symmetry| symmetry.transformation().0[slot]);
        self.image_sources = self.slots.iter().copied().flat_map(of_slot).map(|arrival| self.source(arrival)).collect();
    }

    fn colour(&self, piece: Arrival) -> Colour {
        self.colours[&(self.orbit_of[usize::from(piece.source)], self.recipe.terms().goal.shown(piece))]
    }

    fn source(&self, arrival: Arrival) -> Source {
        let place = self.slots.binary_search(&arrival.source.into()).expect("slots that move are filled from such");
        Source { place: place as u32, twist_row: u32::from(arrival.twist) * self.shown.len() as u32 }
    }

    /// The length of a key.
    pub(super) fn words(&self) -> usize {
        self.size_field().word + 1
    }

    fn size_field(&self) -> Field {
        self.fields[self.slots.len()]
    }

    /// How many states the class has.
    pub(super) fn size(&self, key: &[u64]) -> u64 {
        self.size_field().get(key).into()
    }

    pub(super) fn colours_of(&self, state: &Transformation) -> Vec<Colour> {
        self.slots.iter().map(|&slot| self.colour(state.0[slot])).collect()
    }

    pub(super) fn step_back(&self, effect: &Transformation) -> StepBack {
        let undone = effect.inverse();
        StepBack(self.slots.iter().map(|&slot| self.source(undone.0[slot])).collect())
    }

    /// The least state of a class.
    #[inline]
    pub(super) fn unpack(&self, key: &[u64], state: &mut Vec<Colour>) {
        state.clear();
        state.extend(self.fields[..self.slots.len()].iter().map(|field| field.get(key)));
    }

    /// The state that the move takes to `state`.
    #[inline]
    pub(super) fn undo(&self, step: &StepBack, state: &[Colour], earlier: &mut Vec<Colour>) {
        earlier.clear();
        earlier.extend(step.0.iter().map(|&source| self.arrived(source, state[source.place as usize])));
    }

    #[inline]
    fn arrived(&self, source: Source, colour: Colour) -> Colour {
        self.twisted[source.twist_row as usize + usize::from(colour)]
    }

    /// Writes the key of the state's class over zeros.
    ///
    /// The images are made slot by slot, and only for the symmetries that have given the least so far. Soon that is just one.
    #[inline]
    pub(super) fn pack(&self, state: &[Colour], key: &mut [u64]) {
        let symmetries = self.symmetries.len();
        let image = |sources: &[Source], symmetry: usize| {
            let source = sources[symmetry];
            self.arrived(source, self.renamed[symmetry * self.shown.len() + usize::from(state[source.place as usize])])
        };
        let mut best: [u8; MAX_SYMMETRIES] = std::array::from_fn(|symmetry| symmetry as u8);
        let mut tied = symmetries;
        let mut colours = [0; MAX_SYMMETRIES];
        for (sources, field) in self.image_sources.chunks_exact(symmetries).zip(&self.fields) {
            if tied == 1 {
                field.put(key, image(sources, best[0].into()));
                continue;
            }
            let mut least = Colour::MAX;
            for (colour, &symmetry) in colours.iter_mut().zip(&best[..tied]) {
                *colour = image(sources, symmetry.into());
                least = least.min(*colour);
            }
            let mut kept = 0;
            for place in 0..tied {
                best[kept] = best[place];
                kept += usize::from(colours[place] == least);
            }
            tied = kept;
            field.put(key, least);
        }
        // As many symmetries give each image as give the least.
        self.size_field().put(key, (symmetries / tied) as Colour);
    }

    /// Every state of a class, perhaps several times.
    pub(super) fn states(&self, key: &[u64]) -> Vec<Transformation> {
        let Terms { definition, goal, .. } = self.recipe.terms();
        let mut pattern = goal.clone();
        for (&slot, field) in self.slots.iter().zip(&self.fields) {
            (_, pattern.0[slot]) = self.shown[usize::from(field.get(key))];
        }
        let mut arrivals = Vec::new();
        for orbit in definition.orbits() {
            let seats = seated(&pattern.0[orbit.slots()], goal, orbit.slots(), orbit.orientations());
            arrivals.extend(seats.expect("the key was made from a state"));
        }
        let least = Transformation(arrivals.into());
        self.symmetries.iter().map(|symmetry| symmetry.image(&least)).collect()
    }
}

fn turned(piece: Arrival, twist: u8) -> Arrival {
    Arrival { twist: (piece.twist + twist) % piece.orientations, ..piece }
}

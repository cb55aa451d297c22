//! Stabiliser chains (Schreier and Sims), which give the size of a group without listing it.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{orbit::transformation::Transformation, random::Random};

/// The most slots that are worth a chain.
pub(crate) const MOST_POINTS: usize = 1024;

/// A slot, and the modulus to which the twist of what is in it counts.
pub(crate) type Point = (usize, u8);

/// What a point holds: a piece, and its twist to the point's modulus.
#[derive(PartialEq, Eq, Hash)]
struct PointContent {
    piece: u16,
    twist: u8,
}

/// A member of the group that stands for all those that put the same content in a point.
struct Representative {
    member: Transformation,
    inverse: Transformation,
}

/// One level of a chain: the part of a group that leaves the points of all earlier levels alone.
struct Stabiliser {
    /// This level's point.
    slot: usize,
    modulus: u8,
    generators: Vec<Transformation>,
    /// One for each content that the generators can give the point. The first is the identity.
    representatives: Vec<Representative>,
    /// For each such content, its place in `representatives`.
    places: FxHashMap<PointContent, usize>,
}

impl Stabiliser {
    fn new((slot, modulus): Point, identity: &Transformation) -> Self {
        Self {
            slot,
            modulus,
            generators: Vec::new(),
            representatives: vec![Representative { member: identity.clone(), inverse: identity.clone() }],
            places: FxHashMap::from_iter([(PointContent { piece: slot as u16, twist: 0 }, 0)]),
        }
    }

    fn content(&self, member: &Transformation) -> PointContent {
        let arrival = member.0[self.slot];
        PointContent { piece: arrival.source, twist: arrival.twist % self.modulus }
    }

    /// Adds a generator, and a representative for each content that the point can now have.
    fn add(&mut self, generator: Transformation) {
        let old_count = self.representatives.len();
        self.generators.push(generator);
        let mut expanded = 0;
        while expanded < self.representatives.len() {
            // The old representatives have been through all but the new generator.
            let first_untried = if expanded < old_count { self.generators.len() - 1 } else { 0 };
            for generator in &self.generators[first_untried..] {
                // The product's content, without making the whole product.
                let held = self.representatives[expanded].member.0[self.slot];
                let origin = generator.0[usize::from(held.source)];
                let content = PointContent { piece: origin.source, twist: (origin.twist + held.twist) % self.modulus };
                if let Entry::Vacant(place) = self.places.entry(content) {
                    place.insert(self.representatives.len());
                    let member = generator * &self.representatives[expanded].member;
                    self.representatives.push(Representative { inverse: member.inverse(), member });
                }
            }
            expanded += 1;
        }
    }
}

/// Some members of a group, as it acts on a list of points.
pub(crate) struct Chain(Vec<Stabiliser>);

impl Chain {
    /// Each random member that is known already halves the chance that the chain is incomplete.
    pub(crate) const PATIENCE: usize = 40;
    /// Beyond this many bits of size, completing a chain takes too long for planning.
    const MOST_BITS: u32 = 400;
    /// The fewest members in the pool from which random ones are made.
    const SMALLEST_POOL: usize = 10;
    /// For each member of that pool, how many products are passed over as not yet random.
    const WARM_UP_ROUNDS: usize = 20;

    /// The chain of the identity alone.
    pub(crate) fn new(identity: &Transformation, points: impl IntoIterator<Item = Point>) -> Self {
        Self(points.into_iter().map(|point| Stabiliser::new(point, identity)).collect())
    }

    /// The chain of the whole group of these generators, on every slot, unless it is vast.
    pub(crate) fn of_group(generators: &[&Transformation]) -> Option<Self> {
        let identity = generators.first()?.repeated(0);
        if identity.0.len() > MOST_POINTS {
            return None;
        }
        let mut chain = Self::new(&identity, identity.0.iter().map(|arrival| arrival.orientations).enumerate());
        chain.complete(generators)?;
        Some(chain)
    }

    /// Divides `member` by a representative of each level in turn. Returns the first level that has none for it, and
    /// what is left of it there; `None` if the chain contains it.
    fn sift(&self, mut member: Transformation) -> Option<(usize, Transformation)> {
        for (depth, level) in self.0.iter().enumerate() {
            match level.places.get(&level.content(&member)) {
                // The identity.
                Some(0) => {}
                Some(&place) => member = &level.representatives[place].inverse * &member,
                None => return Some((depth, member)),
            }
        }
        None
    }

    pub(crate) fn contains(&self, member: &Transformation) -> bool {
        self.sift(member.clone()).is_none()
    }

    /// Adds `member`, and returns whether it was new. If not, it is a product of members that were.
    pub(crate) fn add(&mut self, member: Transformation) -> bool {
        let Some((depth, rest)) = self.sift(member) else { return false };
        for level in &mut self.0[..=depth] {
            level.add(rest.clone());
        }
        true
    }

    /// Adds the whole group of these generators; `None` if it is vast, or there are none. The seed is fixed, so every
    /// machine agrees.
    pub(crate) fn complete(&mut self, generators: &[&Transformation]) -> Option<()> {
        let pool_size = generators.len().max(Self::SMALLEST_POOL);
        let mut pool: Vec<_> = generators.iter().copied().cycle().take(pool_size).cloned().collect();
        let mut product = pool.first()?.clone();
        let mut random = Random::new(0);
        // Product replacement: the members of the pool always generate the group, and are soon random.
        let stir = || {
            let one = random.below(pool.len() as u64) as usize;
            let other = (one + 1 + random.below(pool.len() as u64 - 1) as usize) % pool.len();
            pool[one] = &pool[one] * &pool[other];
            product = &product * &pool[one];
            product.clone()
        };
        let random_members = std::iter::repeat_with(stir).skip(Self::WARM_UP_ROUNDS * pool_size);
        let mut known_in_a_row = 0;
        for member in generators.iter().copied().cloned().chain(random_members) {
            known_in_a_row = if self.add(member) { 0 } else { known_in_a_row + 1 };
            if known_in_a_row > Self::PATIENCE + generators.len() {
                break;
            }
            let bits: u32 = self.0.iter().map(|level| level.representatives.len().ilog2()).sum();
            if bits > Self::MOST_BITS {
                return None;
            }
        }
        Some(())
    }

    /// One member for each content that the group can give point `level` while it leaves the earlier points alone.
    #[cfg(feature = "build")]
    pub(crate) fn members(&self, level: usize) -> impl Iterator<Item = &Transformation> {
        self.0[level].representatives.iter().map(|representative| &representative.member)
    }

    /// A uniform member of a complete chain's group.
    #[cfg(feature = "build")]
    pub(crate) fn random_member(&self, random: &mut Random) -> Transformation {
        let factors = self.0.iter().map(|level| {
            level.representatives[random.below(level.representatives.len() as u64) as usize].member.clone()
        });
        factors.reduce(|product, factor| &product * &factor).expect("a puzzle has slots")
    }

    /// Those of these that leave the first points alone generate all of the group that does.
    #[cfg(feature = "build")]
    pub(crate) fn strong_generators(&self) -> &[Transformation] {
        self.0.first().map_or(&[], |first| &first.generators)
    }

    /// In how many ways the group fills the first `points`.
    #[cfg(feature = "build")]
    pub(crate) fn fillings(&self, points: usize) -> u128 {
        self.0[..points].iter().fold(1, |count, level| count.saturating_mul(level.representatives.len() as u128))
    }
}

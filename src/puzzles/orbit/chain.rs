//! Stabiliser chains (Schreier and Sims), which give the size of a group without listing it.

use rustc_hash::FxHashMap;

use crate::{orbit::transformation::Transformation, random::Random};

/// The most slots that are worth a chain.
pub(crate) const MOST_POINTS: usize = 1024;

/// A slot, and the modulus to which the twist of what is in it counts.
pub(crate) type Point = (usize, u8);

/// The part of a group that leaves the points of all earlier levels alone.
struct Stabiliser {
    point: Point,
    generators: Vec<Transformation>,
    /// For each content of the point: a member that puts it there, and the inverse of that.
    members: Vec<[Transformation; 2]>,
    places: FxHashMap<(u16, u8), usize>,
}

impl Stabiliser {
    fn content(&self, member: &Transformation) -> (u16, u8) {
        let arrival = member.0[self.point.0];
        (arrival.source, arrival.twist % self.point.1)
    }

    fn add(&mut self, generator: Transformation) {
        let (old_members, mut expanded) = (self.members.len(), 0);
        self.generators.push(generator);
        while expanded < self.members.len() {
            let untried = if expanded < old_members { self.generators.len() - 1 } else { 0 };
            for generator in &self.generators[untried..] {
                let held = self.members[expanded][0].0[self.point.0];
                let first = generator.0[usize::from(held.source)];
                let content = (first.source, (first.twist + held.twist) % self.point.1);
                if *self.places.entry(content).or_insert(self.members.len()) == self.members.len() {
                    let member = generator * &self.members[expanded][0];
                    self.members.push([member.clone(), member.inverse()]);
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
    const PATIENCE: usize = 40;
    /// Beyond this many bits of size, completing a chain takes too long for planning.
    const MOST_BITS: u32 = 400;

    /// The chain of the identity alone.
    pub(crate) fn new(identity: &Transformation, points: impl IntoIterator<Item = Point>) -> Self {
        let level = |point: Point| Stabiliser {
            point,
            generators: Vec::new(),
            members: Vec::new(),
            places: FxHashMap::from_iter([((point.0 as u16, 0), 0)]),
        };
        let mut levels: Vec<Stabiliser> = points.into_iter().map(level).collect();
        levels.iter_mut().for_each(|level| level.members.push([identity.clone(), identity.clone()]));
        Self(levels)
    }

    /// The chain of the whole group of these generators, on every slot, unless it is vast.
    pub(crate) fn of_group(generators: &[&Transformation]) -> Option<Self> {
        let identity = generators.first()?.repeated(0);
        if identity.0.len() > MOST_POINTS {
            return None;
        }
        let mut chain = Self::new(&identity, identity.0.iter().map(|arrival| arrival.orientations).enumerate());
        chain.complete(generators).map(|()| chain)
    }

    /// The first level that has no member for what is left of `member`, and that rest. `None` if it is known.
    fn sift(&self, mut member: Transformation) -> Option<(usize, Transformation)> {
        for (depth, level) in self.0.iter().enumerate() {
            match level.places.get(&level.content(&member)) {
                Some(0) => {}
                Some(&place) => member = &level.members[place][1] * &member,
                None => return Some((depth, member)),
            }
        }
        None
    }

    pub(crate) fn contains(&self, member: &Transformation) -> bool {
        self.sift(member.clone()).is_none()
    }

    /// Says whether `member` is new. One that is not is a product of those that were.
    pub(crate) fn add(&mut self, member: Transformation) -> bool {
        let Some((depth, rest)) = self.sift(member) else { return false };
        self.0[..=depth].iter_mut().for_each(|level| level.add(rest.clone()));
        true
    }

    /// Adds the whole group of these generators, unless it is vast. The seed is fixed, so every machine agrees.
    pub(crate) fn complete(&mut self, generators: &[&Transformation]) -> Option<()> {
        let mut pool: Vec<_> = generators.iter().copied().cycle().take(generators.len().max(10)).cloned().collect();
        let (mut random, mut product) = (Random::new(0), pool.first()?.clone());
        // Product replacement: the members of the pool always generate the group, and are soon random.
        let warming = 20 * pool.len();
        let mut stir = || {
            let one = random.below(pool.len() as u64) as usize;
            let other = (one + 1 + random.below(pool.len() as u64 - 1) as usize) % pool.len();
            pool[one] = &pool[one] * &pool[other];
            product = &product * &pool[one];
            product.clone()
        };
        let mut known = 0;
        for member in generators.iter().copied().cloned().chain(std::iter::repeat_with(&mut stir).skip(warming)) {
            known = if self.add(member) { 0 } else { known + 1 };
            if known > Self::PATIENCE + generators.len() {
                break;
            }
            if self.0.iter().map(|level| level.members.len().ilog2()).sum::<u32>() > Self::MOST_BITS {
                return None;
            }
        }
        Some(())
    }

    /// One member for each content that the group can give point `level` while it leaves the earlier points alone.
    #[cfg(feature = "build")]
    pub(crate) fn members(&self, level: usize) -> impl Iterator<Item = &Transformation> {
        self.0[level].members.iter().map(|[member, _]| member)
    }

    /// In how many ways the group fills the first `points`.
    #[cfg(feature = "build")]
    pub(crate) fn fillings(&self, points: usize) -> u128 {
        self.0[..points].iter().fold(1, |ways, level| ways.saturating_mul(level.members.len() as u128))
    }
}

//! A table's entries and maps, whatever type its states have.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{
    Result,
    orbit::{
        index::{
            coder::Coder,
            encoding::{BUNDLE_BYTES, Distance, Encoding, Location},
            layout::{ENTRIES, Layout},
            maps::Maps,
            scheme::Scheme,
        },
        recipe::{
            goals::{Fingerprint, Goals},
            parts::Recipe,
        },
    },
    random::Random,
    store::{Container, Plain, Reader, Section},
    text::check_lengths,
};

/// A table with a type of state. The walk, the sampler, the scan and the check are written on this.
pub(crate) trait StateTable: Sync {
    type State: Clone + Send + Sync;

    fn stored(&self) -> &Stored;
    /// Steps are places among its moves.
    fn general_recipe(&self) -> &Recipe;
    fn goals(&self) -> &Goals<Self::State>;
    fn fingerprint(&self, state: &Self::State) -> Fingerprint;
    fn moved(&self, state: &Self::State, step: usize) -> Self::State;
    fn locate(&self, state: &Self::State) -> Location;
    /// A state that `symmetry` takes to `entry`, if there is any. With `random`, so is what the pattern ignores.
    fn decode(&self, entry: u64, symmetry: usize, random: Option<&mut Random>) -> Option<Self::State>;
    fn spell(&self, state: &Self::State) -> String;

    /// [`moved`](Self::moved), by other code if there is any.
    fn moved_plainly(&self, state: &Self::State, step: usize) -> Result<Self::State> {
        Ok(self.moved(state, step))
    }

    #[inline]
    fn distance(&self, state: &Self::State) -> Result<Distance> {
        self.stored().read(self.locate(state))
    }

    /// [`distance`](Self::distance) for each state, with the reads overlapped or each packed block decoded once.
    fn distances(&self, states: &[Self::State], distances: &mut [Distance]) -> Result<()> {
        check_lengths(states.len(), distances.len())?;
        self.stored().read_many(&states.iter().map(|state| self.locate(state)).collect::<Vec<_>>(), distances)
    }

    /// Whether [`decode`](Self::decode) fills in what the pattern ignores, and the moves reach whatever that makes.
    fn decodes_at_random(&self) -> bool {
        false
    }

    /// A state that looks the same, in which what the pattern ignores is as random as [`decode`](Self::decode) makes it.
    fn disguised(&self, state: Self::State, _: &mut Random) -> Self::State {
        state
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.goals().find(self.fingerprint(state)).is_some()
    }
}

/// Opening reads no payload, so the maps are unchecked at first. Every way to the entries checks them.
pub(crate) struct Stored {
    pub(crate) container: Container,
    pub(crate) layout: Layout,
    pub(crate) maps: Maps<Section>,
    pub(crate) encoding: Encoding,
    entries: Reader,
    coder: OnceLock<Coder>,
    maps_passed: AtomicBool,
}

impl Stored {
    /// Fails unless the file uses this scheme.
    pub(crate) fn check_scheme(container: &Container, scheme: Scheme) -> Result<()> {
        let about = container.description();
        if (about.scheme.as_str(), about.scheme_version) != (scheme.name, scheme.version) {
            return Err(container.newer(format!("index scheme {} version {}", about.scheme, about.scheme_version)));
        }
        Ok(())
    }

    /// `layout` is what the file's parameters say, if they are sound; `bounds` is its recipe's.
    pub(crate) fn new(container: Container, layout: Option<Layout>, bounds: Option<Encoding>) -> Result<Self> {
        let name = &container.description().encoding;
        let encodings = bounds.map_or([Encoding::Nibbles, Encoding::Bytes], |bounds| [bounds; 2]);
        let encoding = encodings.into_iter().find(|encoding| encoding.name() == name);
        let encoding = encoding.ok_or_else(|| container.newer(format!("the encoding {name}")))?;
        let layout = layout.ok_or_else(|| container.damaged("its index is not valid"))?;
        let (sections, longest) = (ENTRIES + 1..container.section_count(), layout.longest_maps());
        let fits = sections.len() == longest.sections().count()
            && container.section_len(ENTRIES) == layout.entry_bytes(encoding)
            && sections.clone().zip(longest.sections()).all(|(section, &most)| container.section_len(section) <= most);
        let maps = sections.filter(|_| fits).map(|section| container.section_unchecked(section));
        let maps = Maps::from_sections(layout.views.len(), maps.collect::<Result<Vec<_>>>()?);
        let maps = maps.ok_or_else(|| container.damaged("its sections do not fit its index"))?;
        let entries = container.reader(ENTRIES)?;
        Ok(Self { entries, container, layout, maps, encoding, coder: OnceLock::new(), maps_passed: false.into() })
    }

    /// Fails unless the maps pass their checksums. Only the first success costs anything.
    #[inline(always)]
    pub(crate) fn check_maps(&self) -> Result<()> {
        if self.maps_passed.load(Relaxed) { Ok(()) } else { self.pass_maps() }
    }

    #[cold]
    fn pass_maps(&self) -> Result<()> {
        (ENTRIES + 1..self.container.section_count()).try_for_each(|map| self.container.check_section(map))?;
        self.maps_passed.store(true, Relaxed);
        Ok(())
    }

    pub(crate) fn coder(&self) -> &Coder {
        self.coder.get_or_init(|| Coder::new(&self.layout, self.maps.clone(), self.encoding.unit()))
    }

    /// All the entries. Those of a plain file are checked once; a packed one is decoded into memory.
    pub(crate) fn all_entries(&self) -> Result<Section> {
        self.check_maps()?;
        self.container.section(ENTRIES)
    }

    /// All the entries, to be checked as they are read; `None` if the file is packed.
    #[inline(always)]
    pub(crate) fn plain_entries(&self) -> Result<Option<Plain<'_>>> {
        self.check_maps().map(|()| self.entries.plain())
    }

    fn holds(&self, location: Location) -> bool {
        location.offset() < self.entries.len()
    }

    #[inline]
    pub(crate) fn read(&self, location: Location) -> Result<Distance> {
        match self.plain_entries()? {
            Some(entries) => entries.check(location.offset()).map(|()| self.encoding.read(entries.bytes, location)),
            None => self.read_packed(location),
        }
    }

    fn read_packed(&self, location: Location) -> Result<Distance> {
        if !self.holds(location) {
            return Ok(Distance::Unsolvable);
        }
        let unit = &mut [0; BUNDLE_BYTES][..self.encoding.unit_bytes()];
        self.entries.read(location.offset(), unit)?;
        Ok(self.encoding.read(unit, location.within_unit()))
    }

    /// Reads each location, decoding each block of a packed file once.
    pub(crate) fn read_many(&self, locations: &[Location], distances: &mut [Distance]) -> Result<()> {
        self.check_maps()?;
        let present = || locations.iter().enumerate().filter(|(_, location)| self.holds(**location));
        let offsets: Vec<u64> = present().map(|(_, location)| location.offset()).collect();
        let mut units = vec![0; offsets.len() * self.encoding.unit_bytes()];
        self.entries.gather(&offsets, self.encoding.unit_bytes(), &mut units)?;
        distances.fill(Distance::Unsolvable);
        for ((index, location), unit) in present().zip(units.chunks(self.encoding.unit_bytes())) {
            distances[index] = self.encoding.read(unit, location.within_unit());
        }
        Ok(())
    }
}

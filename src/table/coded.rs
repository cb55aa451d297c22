//! Entries that are read from their code, in a packed file.

use crate::{
    Result,
    simd::Kernel,
    space::{
        distance::Distance,
        encoding::{Encoding, Location},
    },
    store::{Coded, Reader, Symbols},
};

/// Those of a table in which each entry is one symbol.
#[derive(Clone, Copy)]
pub(super) struct CodedEntries<'a> {
    coded: Coded<'a>,
    symbols: Symbols,
}

/// Runs `$work` with the processor's bit-counting instructions, and compiled for the one kind of `$symbols`.
macro_rules! tuned {
    ($entries:expr, |$symbols:ident| $work:expr) => {
        Kernel::active().compiled(
            #[inline(always)]
            || {
                if $entries.symbols == Symbols::Nibbles {
                    let $symbols = Symbols::Nibbles;
                    $work
                } else {
                    let $symbols = Symbols::Bytes;
                    $work
                }
            },
        )
    };
}

#[inline(always)]
fn place_of(symbols: Symbols, location: Location) -> u64 {
    if symbols == Symbols::Nibbles { location.rank_of_nibble() } else { location.offset() }
}

#[inline(always)]
fn distance_of(symbols: Symbols, symbol: u8) -> Distance {
    let encoding = if symbols == Symbols::Nibbles { Encoding::Nibbles } else { Encoding::Bytes };
    encoding.read(&[symbol], encoding.locate(0))
}

impl<'a> CodedEntries<'a> {
    #[inline(always)]
    pub(super) fn new(entries: &'a Reader, encoding: Encoding) -> Option<Self> {
        let symbols = match encoding {
            Encoding::Nibbles => Symbols::Nibbles,
            Encoding::Bytes => Symbols::Bytes,
            _ => return None,
        };
        entries.coded().map(|coded| Self { coded, symbols })
    }

    #[inline(always)]
    pub(super) fn read(&self, location: Location) -> Result<Distance> {
        tuned!(self, |symbols| Ok(distance_of(symbols, self.coded.symbol(symbols, place_of(symbols, location))?)))
    }

    pub(super) fn read_many(&self, locations: &[Location], distances: &mut [Distance]) -> Result<()> {
        tuned!(self, |symbols| {
            let mut found = vec![0; locations.len()];
            self.coded.read_each(symbols, |number| place_of(symbols, locations[number]), &mut found)?;
            distances.iter_mut().zip(found).for_each(|(distance, symbol)| *distance = distance_of(symbols, symbol));
            Ok(())
        })
    }

    pub(super) fn fetch(&self, locations: impl Iterator<Item = Location> + Clone) {
        self.coded.fetch(self.symbols, locations.map(|location| place_of(self.symbols, location)));
    }
}

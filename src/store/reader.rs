//! A large section, read in place whether its file is plain or packed.

use std::ops::Range;

use super::{
    blocks::Blocks,
    container::{Container, Section},
    header::{BLOCK_BYTES, Form},
    ledger::Pending,
    rice::Symbols,
    spot::{Spot, read_each},
};
use crate::Result;

/// A section that is never decoded or checked whole. A read outside it is an error.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    plain: Option<Section>,
    container: Container,
    range: Range<usize>,
}

/// A section whose bytes are stored as they are, for loops that prefetch.
#[derive(Clone, Copy)]
pub(crate) struct Plain<'a> {
    /// Believe a byte only once [`check`](Self::check) has passed it.
    pub(crate) bytes: &'a [u8],
    start: u64,
    pending: Pending<'a>,
    container: &'a Container,
}

impl Plain<'_> {
    /// Checks the block that holds `offset`, unless that has been done. An aligned unit of up to 64
    /// bytes lies in one block. An offset outside the section passes, since nothing is read there.
    #[inline(always)]
    pub(crate) fn check(&self, offset: u64) -> Result<()> {
        let block = self.start.wrapping_add(offset) / BLOCK_BYTES as u64;
        if self.pending.contains(block) && offset < self.bytes.len() as u64 {
            return self.container.check_block(block as usize);
        }
        Ok(())
    }
}

/// A section in the direct form, some of which is coded. A *place* counts its `symbols`, and one outside it reads as all ones.
#[derive(Clone, Copy)]
pub(crate) struct Coded<'a> {
    blocks: Blocks<'a>,
    start: usize,
    len: u64,
    pending: Pending<'a>,
    container: &'a Container,
}

impl<'a> Coded<'a> {
    /// The spot of a symbol's byte, and which half of that it is.
    #[inline(always)]
    fn find(self, symbols: Symbols, place: u64) -> Result<(Spot<'a>, usize)> {
        let in_a_byte = symbols.in_a_byte() as u64;
        if place / in_a_byte >= self.len {
            return Ok((Spot::NOWHERE, 0));
        }
        let offset = self.start + (place / in_a_byte) as usize;
        let spot = self.blocks.spot(offset, |block| self.container.check_if(self.pending, block))?;
        Ok((spot, (place % in_a_byte) as usize))
    }

    #[inline(always)]
    pub(crate) fn symbol(&self, symbols: Symbols, place: u64) -> Result<u8> {
        let (spot, half) = self.find(symbols, place)?;
        spot.fetch_alone(symbols);
        Ok(spot.symbol(symbols, half))
    }

    /// Fills `out` with the symbol at the place for each number. The reads overlap.
    #[inline(always)]
    pub(crate) fn read_each(self, symbols: Symbols, place_for: impl Fn(usize) -> u64, out: &mut [u8]) -> Result<()> {
        read_each(
            symbols,
            #[inline(always)]
            move |number| self.find(symbols, place_for(number)),
            out,
        )
    }

    /// Starts fetching these symbols. Their first waits for memory are spent here, side by side.
    #[inline(always)]
    pub(crate) fn fetch(&self, symbols: Symbols, places: impl Iterator<Item = u64> + Clone) {
        let spots = places.filter_map(|place| self.find(symbols, place).ok());
        spots.clone().for_each(|(spot, _)| spot.fetch_first(symbols));
        spots.for_each(|(spot, _)| spot.fetch_rest(symbols));
    }
}

impl Container {
    /// A section that is read in place, packed or not.
    pub(crate) fn reader(&self, section: usize) -> Result<Reader> {
        Ok(Reader {
            plain: self.stored_section(section)?,
            container: self.clone(),
            range: self.section_range(section)?,
        })
    }
}

impl Reader {
    /// The bytes themselves, if they are stored as they are.
    #[inline(always)]
    pub(crate) fn plain(&self) -> Option<Plain<'_>> {
        let (bytes, container) = (self.plain.as_deref()?, &self.container);
        Some(Plain { bytes, start: self.range.start as u64, pending: container.pending(), container })
    }

    /// For any other section of the direct form.
    #[inline(always)]
    pub(crate) fn coded(&self) -> Option<Coded<'_>> {
        let container = &self.container;
        let is_coded = self.plain.is_none() && container.info().header.form == Form::Direct;
        is_coded.then(|| Coded {
            blocks: container.blocks(),
            start: self.range.start,
            len: self.len(),
            pending: container.pending(),
            container,
        })
    }

    pub(crate) fn len(&self) -> u64 {
        self.range.len() as u64
    }

    /// Fills `out` from `offset`, with bytes that have passed their checksums.
    #[inline]
    pub(crate) fn read(&self, offset: u64, out: &mut [u8]) -> Result<()> {
        let Some(end) = offset.checked_add(out.len() as u64).filter(|&end| end <= self.len()) else {
            return Err(self.container.damaged("an index points outside its section"));
        };
        let Some(plain) = self.plain() else {
            return self.container.read_packed(self.range.start + offset as usize, out);
        };
        if !plain.pending.is_empty() {
            (offset..end).step_by(BLOCK_BYTES).chain((offset..end).next_back()).try_for_each(|at| plain.check(at))?;
        }
        out.copy_from_slice(&plain.bytes[offset as usize..end as usize]);
        Ok(())
    }

    /// Reads `width` bytes at each of `offsets` into consecutive parts of `out`, decoding each block once.
    pub(crate) fn gather(&self, offsets: &[u64], width: usize, out: &mut [u8]) -> Result<()> {
        assert_eq!(out.len(), offsets.len() * width);
        let mut reads: Vec<_> = offsets.iter().copied().zip(out.chunks_exact_mut(width)).collect();
        if self.container.info().is_zstd() {
            reads.sort_unstable_by_key(|&(offset, _)| offset);
        }
        reads.into_iter().try_for_each(|(offset, out)| self.read(offset, out))
    }
}

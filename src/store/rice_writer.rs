//! Writes a block in the [code](super::rice) that is read in place.

use std::cmp::Reverse;

use super::rice::{CANDIDATES, ENTRY_BYTES, FAVOURITES, STRIP, Symbols, place_in_ranking};
use crate::sort;

/// A frame's ranking and its number of low bits are chosen from one in so many symbols. It is prime, since tables have periods.
const SAMPLED: usize = 7;
/// A reader loads 256 bits at once, so a frame has so many bytes to spare.
const SPARE_BYTES: usize = STRIP / 8;

/// The frame of a block, unless that would take over `most` bytes, which are fewer than 65,536.
#[inline(always)]
pub(super) fn frame(block: &[u8], symbols: Symbols, most: usize) -> Option<Vec<u8>> {
    let mut all = block.to_vec();
    if symbols == Symbols::Nibbles {
        all.resize(2 * block.len(), 0);
        for (pair, byte) in all.as_chunks_mut().0.iter_mut().zip(block) {
            *pair = [byte & 15, byte >> 4];
        }
    }
    let counts = sampled_counts(&all);
    let mut ranking: Vec<u8> = (0..=u8::MAX).take(symbols.kinds()).collect();
    sort::by_key(&mut ranking, |&symbol| (Reverse(counts[usize::from(symbol)]), symbol));
    all.resize(all.len().next_multiple_of(STRIP), ranking[0]);

    let mut rank_of = [0; 256];
    for (rank, &symbol) in ranking.iter().enumerate() {
        rank_of[usize::from(symbol)] = rank as u8;
    }
    let mut favourites = Vec::new();
    for strip in all.as_chunks_mut().0 {
        favourites.push(turn_into_ranks(strip, &ranking, &mut rank_of));
    }
    let low_bits = best_low_bits(&sampled_counts(&all));

    let mut frame = [&[symbols as u8, low_bits as u8, 0, 0], &ranking[..]].concat();
    frame.resize(symbols.entry_at(favourites.len()), 0);
    let mut queue = Vec::new();
    for (number, (ranks, favourites)) in all.as_chunks().0.iter().zip(favourites).enumerate() {
        let entry = u32::from(favourites) << 16 | frame.len() as u32;
        frame[symbols.entry_at(number)..][..ENTRY_BYTES].copy_from_slice(&entry.to_le_bytes());
        write_low_parts(ranks, low_bits, &mut frame);
        write_unary(&ranks.map(|rank| rank >> low_bits), &mut queue, &mut frame);
        if frame.len() + SPARE_BYTES > most {
            return None;
        }
    }
    frame.extend([0; SPARE_BYTES]);
    Some(frame)
}

fn sampled_counts(bytes: &[u8]) -> [usize; 256] {
    let mut counts = [0; 256];
    bytes.iter().step_by(SAMPLED).for_each(|&byte| counts[usize::from(byte)] += 1);
    counts
}

/// Gives the strip's favourites. `rank_of` has the frame's rank of each symbol that is no candidate.
#[inline(always)]
fn turn_into_ranks(strip: &mut [u8; STRIP], ranking: &[u8], rank_of: &mut [u8; 256]) -> u16 {
    // Each key is a count, above a number that tells the place and makes an earlier one win a tie.
    let mut keys = [0; CANDIDATES];
    for (place, (key, &symbol)) in keys.iter_mut().zip(ranking).enumerate() {
        let count = |half: &[u8]| usize::from(half.iter().fold(0u8, |count, &other| count + u8::from(other == symbol)));
        *key = (strip.chunks_exact(STRIP / 2).map(count).sum::<usize>() + 1) * CANDIDATES + (CANDIDATES - 1 - place);
    }
    let mut favourites = 0;
    for rank in 0..FAVOURITES {
        let place = CANDIDATES - 1 - keys.into_iter().fold(0, usize::max) % CANDIDATES;
        keys[place] = 0;
        favourites |= (place as u16) << (4 * rank);
    }
    for rank in 0..CANDIDATES {
        rank_of[usize::from(ranking[place_in_ranking(favourites, rank)])] = rank as u8;
    }
    for symbol in strip {
        *symbol = rank_of[usize::from(*symbol)];
    }
    favourites
}

/// The number that makes ranks with these counts shortest.
fn best_low_bits(counts: &[usize; 256]) -> usize {
    let length = |low_bits: usize| (0..).zip(counts).map(|(rank, count)| count * (low_bits + (rank >> low_bits))).sum();
    (0..8).min_by_key::<usize, _>(|&low_bits| length(low_bits)).unwrap_or_default()
}

#[inline(always)]
fn write_low_parts(ranks: &[u8; STRIP], low_bits: usize, frame: &mut Vec<u8>) {
    if low_bits == 0 {
        return;
    }
    for eight in ranks.as_chunks::<8>().0 {
        let word = eight.iter().rev().fold(0, |word, &rank| word << low_bits | u64::from(rank & ((1 << low_bits) - 1)));
        frame.extend_from_slice(&word.to_le_bytes()[..low_bits]);
    }
}

/// `queue` is working space.
#[inline(always)]
fn write_unary(numbers: &[u8; STRIP], queue: &mut Vec<u8>, frame: &mut Vec<u8>) {
    let len = STRIP + numbers.iter().map(|&number| usize::from(number)).sum::<usize>();
    queue.clear();
    queue.extend_from_slice(numbers);
    queue.resize(len + 8, 0);
    // A number that is not 0 writes a one, and what is left of it joins the end.
    let mut end = STRIP;
    for place in 0..len {
        let number = queue[place];
        queue[end] = number.saturating_sub(1);
        end += usize::from(number != 0);
    }
    for number in queue.iter_mut() {
        *number = (*number).min(1);
    }
    // The product gathers the lowest bit of each byte in the highest byte.
    let gathered = |&eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    frame.extend(queue.as_chunks().0[..len.div_ceil(8)].iter().map(gathered));
}

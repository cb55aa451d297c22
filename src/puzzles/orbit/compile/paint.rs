//! Turns each row's levels into table entries, and writes them.

use crate::{
    Result,
    orbit::index::layout::ENTRIES,
    simd::Kernel,
    space::encoding::{BUNDLE_ENTRIES, Encoding},
    store::Writer,
    sweep::{Cell, Matrix, RowStates, Sink, Tile, halved},
};

/// For each byte, a word with its bits `WIDTH` apart.
const fn spread<const WIDTH: usize>() -> [u64; 256] {
    let mut words = [0; 256];
    let mut byte = 1;
    while byte < words.len() {
        words[byte] = words[byte / 2] << WIDTH | byte as u64 & 1;
        byte += 1;
    }
    words
}

static NIBBLES: [u64; 256] = spread::<4>();
static BYTES: [u64; 256] = spread::<8>();

pub(crate) struct Painter {
    pub(crate) writer: Writer,
    encoding: Encoding,
    matrix: Matrix,
    tile_bytes: usize,
    /// The size of all entries. The last tile is cut short if it would run past that.
    entry_bytes: u64,
    kernel: Kernel,
}

/// The entries that one thread has painted, and not yet written.
#[derive(Default)]
pub(crate) struct Canvas {
    first_row: usize,
    /// The entries of the rows from `first_row` on.
    bytes: Vec<u8>,
    buffers: Buffers,
}

/// Working space for painting one matrix.
#[derive(Default)]
struct Buffers {
    /// For the matrix without its padding.
    flat: Vec<u8>,
    /// For that matrix as it is folded.
    halves: Vec<u8>,
}

impl Painter {
    pub(crate) fn new(writer: Writer, encoding: Encoding, matrix: Matrix, entry_bytes: u64) -> Self {
        let entries = (matrix.height * matrix.width).next_multiple_of(encoding.unit() as usize);
        Self {
            writer,
            encoding,
            matrix,
            tile_bytes: encoding.bytes(entries as u64) as usize,
            entry_bytes,
            kernel: Kernel::active(),
        }
    }

    /// Gives the tile's states this depth in `out`, which holds the entries of its row.
    ///
    /// `out` starts as all ones, which is "not reached" in every encoding. An exact distance is painted
    /// once, so flipping the bits in which it differs from that sets it.
    #[inline(always)]
    fn paint(&self, out: &mut [u8], buffers: &mut Buffers, depth: u8, tile: Tile, matrix: Matrix) {
        let Buffers { flat, halves } = buffers;
        // The sweep has done some of the folding already if the tile is narrowed.
        let halvings = u32::from(self.encoding.fold()) - matrix.halvings_of(self.matrix);
        let entry = |&[x, y]: &Cell| (usize::from(x) * matrix.width + usize::from(y)) >> halvings;
        match (self.encoding, tile) {
            (Encoding::Nibbles, Tile::List(cells)) => {
                for entry in cells.iter().map(entry) {
                    out[entry / 2] ^= (!depth & 15) << (entry % 2 * 4);
                }
            }
            (Encoding::Bytes, Tile::List(cells)) => {
                for cell in cells {
                    out[entry(cell)] = depth;
                }
            }
            (Encoding::Nibbles, Tile::Bits(bits)) => flip::<4>(out, flatten(matrix, bits, flat), &NIBBLES, !depth & 15),
            (Encoding::Bytes, Tile::Bits(bits)) => flip::<8>(out, flatten(matrix, bits, flat), &BYTES, !depth),
            (Encoding::Words | Encoding::Halves, _) => unreachable!("no recipe of a permutation puzzle chooses these"),
            (Encoding::Bounds { base, .. }, Tile::List(cells)) => {
                let brush = Brush::new(base, depth);
                let (bundles, _) = out.as_chunks_mut();
                for entry in cells.iter().map(entry) {
                    brush.apply(&mut bundles[entry / BUNDLE_ENTRIES as usize], 1 << (entry % BUNDLE_ENTRIES as usize));
                }
            }
            (Encoding::Bounds { base, .. }, Tile::Bits(bits)) => {
                let brush = Brush::new(base, depth);
                let bits = halved(flatten(matrix, bits, flat), halvings, halves);
                let (fours, rest) = out.as_chunks_mut().0.as_chunks_mut::<4>();
                for (index, bundles) in fours.iter_mut().enumerate() {
                    brush.apply_each(bundles, window(bits, WINDOW_BYTES * index));
                }
                brush.apply_each(rest, window(bits, WINDOW_BYTES * fours.len()));
            }
        }
    }
}

/// A straight matrix without the padding of its rows.
#[inline(always)]
fn flatten<'a>(matrix: Matrix, bits: &'a [u8], flat: &'a mut Vec<u8>) -> &'a [u8] {
    let Matrix { height, width } = matrix;
    if matrix.stride() * 8 == width {
        return bits;
    }
    flat.clear();
    flat.reserve((height * width).div_ceil(64) * 8);
    let mut pending = 0u128;
    let mut pending_bits = 0;
    for row in bits.chunks_exact(matrix.stride()) {
        for (first, &word) in (0..width).step_by(64).zip(row.as_chunks().0) {
            pending |= u128::from(u64::from_le_bytes(word)) << (pending_bits % 64);
            pending_bits += (width - first).min(64);
            if pending_bits >= 64 {
                flat.extend((pending as u64).to_le_bytes());
                pending >>= 64;
                pending_bits -= 64;
            }
        }
    }
    flat.extend((pending as u64).to_le_bytes());
    flat
}

/// XORs `value` into each entry whose bit is set. Eight entries take `BYTES` bytes.
#[inline(always)]
fn flip<const BYTES: usize>(out: &mut [u8], bits: &[u8], spread: &[u64; 256], value: u8) {
    let changes = spread.map(|word| word * u64::from(value));
    let (whole, rest) = out.as_chunks_mut::<BYTES>();
    let apply = |entries: &mut [u8], byte: u8| {
        let mut word = [0; 8];
        word[..entries.len()].copy_from_slice(entries);
        let flipped = u64::from_le_bytes(word) ^ changes[usize::from(byte)];
        entries.copy_from_slice(&flipped.to_le_bytes()[..entries.len()]);
    };
    whole.iter_mut().zip(bits).for_each(|(entries, &byte)| apply(entries, byte));
    apply(rest, bits.get(whole.len()).copied().unwrap_or(0));
}

/// The bits of a bundle's word that belong to its entries. The two above them hold half of its minimum.
const BUNDLE_MASK: u64 = (1 << BUNDLE_ENTRIES) - 1;
/// Four bundles take a whole number of a matrix's bytes: this many.
const WINDOW_BYTES: usize = 4 * BUNDLE_ENTRIES as usize / 8;

/// The four runs of 62 bits from byte `start` on, with zeros past the end.
#[inline(always)]
fn window(bits: &[u8], start: usize) -> [u64; 4] {
    let rest = bits.get(start..).unwrap_or_default();
    let mut bytes = [0; 32];
    match rest.first_chunk() {
        Some(whole) => bytes = *whole,
        None => bytes[..rest.len()].copy_from_slice(rest),
    }
    let [a, b, c, d] = bytemuck::cast::<_, [u64; 4]>(bytes).map(u64::from_le);
    [
        a & BUNDLE_MASK,
        (a >> 62 | b << 2) & BUNDLE_MASK,
        (b >> 60 | c << 4) & BUNDLE_MASK,
        (c >> 58 | d << 6) & BUNDLE_MASK,
    ]
}

/// Paints one depth into bundles of bounds. Nearer depths must come later.
struct Brush {
    /// For each of a bundle's words, all ones if the depth's code has a 1 there.
    code: [u64; 2],
    /// The top bits of the words, if this depth is low enough to be the bundle's minimum.
    minimum: Option<[u64; 2]>,
}

impl Brush {
    fn new(base: u8, depth: u8) -> Self {
        let code = depth.saturating_sub(base);
        Self {
            code: [0, 1].map(|bit| if code >> bit & 1 == 1 { u64::MAX } else { 0 }),
            minimum: (code == 0).then(|| [depth & 3, depth >> 2].map(|bits| u64::from(bits) << BUNDLE_ENTRIES)),
        }
    }

    #[inline(always)]
    fn apply_each(&self, bundles: &mut [[u8; 16]], runs: [u64; 4]) {
        for (bundle, entries) in bundles.iter_mut().zip(runs) {
            self.apply(bundle, entries);
        }
    }

    /// Paints the entries of `bundle` that have their bit set in `entries`.
    #[inline(always)]
    fn apply(&self, bundle: &mut [u8; 16], entries: u64) {
        let mut words = bytemuck::cast::<_, [u64; 2]>(*bundle).map(u64::from_le);
        for (half, word) in words.iter_mut().enumerate() {
            *word = *word & !entries | entries & self.code[half];
            if let Some(minimum) = self.minimum {
                *word = std::hint::select_unpredictable(entries != 0, *word & BUNDLE_MASK | minimum[half], *word);
            }
        }
        *bundle = bytemuck::cast(words.map(u64::to_le));
    }
}

impl Sink for Painter {
    type Scratch = Canvas;

    fn put(&self, canvas: &mut Canvas, row: usize, states: &RowStates) {
        let start = canvas.bytes.len();
        if start == 0 {
            canvas.first_row = row;
        }
        canvas.bytes.resize(start + self.tile_bytes, u8::MAX);
        self.kernel.compiled(
            #[inline(always)]
            || {
                let Canvas { bytes, buffers, .. } = canvas;
                for (later, &(tile, matrix)) in states.levels.iter().enumerate().rev() {
                    self.paint(&mut bytes[start..], buffers, (states.first_depth + later) as u8, tile, matrix);
                }
                // The first plane clears its entries. Each later one is painted as the depth that flips its one bit.
                for (plane, &bits) in states.planes.iter().enumerate() {
                    let depth = plane.checked_sub(1).map_or(0, |bit| !(1 << bit));
                    self.paint(&mut bytes[start..], buffers, depth, Tile::Bits(bits), self.matrix);
                }
            },
        );
    }

    fn flush(&self, canvas: &mut Canvas) -> Result<()> {
        let start = canvas.first_row as u64 * self.tile_bytes as u64;
        canvas.bytes.truncate((self.entry_bytes - start).try_into().unwrap_or(usize::MAX));
        let written = self.writer.write_at(ENTRIES, start, &canvas.bytes);
        canvas.bytes.clear();
        written
    }
}

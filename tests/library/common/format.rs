//! A reader and a writer made from `docs/format.md` alone. They share no code with the library.
//!
//! The fuzz targets for table files include this file too, for [`reseal`].

use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128};

pub const BLOCK: usize = 65536;

/// Everything that a table file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content {
    pub name: String,
    pub recipe: String,
    pub scheme: String,
    pub encoding: String,
    pub parameters: Vec<u8>,
    pub scheme_version: u32,
    pub sections: Vec<Vec<u8>>,
    pub histogram: Vec<u64>,
}

/// The little-endian number of `width` bytes at `at`.
pub fn number(file: &[u8], at: usize, width: usize) -> usize {
    file[at..at + width].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

pub fn put(file: &mut [u8], at: usize, value: u64) {
    file[at..at + 8].copy_from_slice(&value.to_le_bytes());
}

/// Where the parts of a file lie.
pub struct Layout {
    pub packed: bool,
    pub payload_end: usize,
    pub blocks: usize,
    pub checksums: Range<usize>,
    pub frame_index: Range<usize>,
    pub metadata: Range<usize>,
}

impl Layout {
    pub fn of(file: &[u8]) -> Option<Self> {
        let header = file.get(..128)?;
        let (packed, payload_end, stored_end) =
            (number(header, 12, 4) > 0, number(header, 24, 8), number(header, 32, 8));
        let blocks = payload_end.div_ceil(BLOCK);
        let checksums = stored_end..stored_end.checked_add(8 * blocks)?;
        let frame_index = checksums.end..checksums.end.checked_add(if packed { 16 * blocks } else { 0 })?;
        let metadata = frame_index.end..file.len();
        (metadata.start <= metadata.end).then_some(Self {
            packed,
            payload_end,
            blocks,
            checksums,
            frame_index,
            metadata,
        })
    }

    pub fn block(&self, block: usize) -> Range<usize> {
        (block * BLOCK).max(128)..self.payload_end.min((block + 1) * BLOCK)
    }

    pub fn frame(&self, file: &[u8], block: usize) -> Range<usize> {
        let end = |block| number(file, self.frame_index.start + 16 * block, 8);
        (if block == 0 { 128 } else { end(block - 1) })..end(block)
    }
}

/// Makes the length and the checksums of a changed file valid again, as far as its header allows.
/// In a packed file the checksums of the decoded blocks stay as they are.
pub fn reseal(file: &mut [u8]) {
    if let Some(layout) = Layout::of(file) {
        for block in 0..layout.blocks {
            let (stored, at) = match layout.packed {
                true => (layout.frame(file, block), layout.frame_index.start + 16 * block + 8),
                false => (layout.block(block), layout.checksums.start + 8 * block),
            };
            if let Some(bytes) = file.get(stored) {
                put(file, at, xxh3_64_with_seed(bytes, block as u64));
            }
        }
        let payload_hash = xxh3_128(&file[layout.checksums]);
        file[40..56].copy_from_slice(&payload_hash.to_le_bytes());
        put(file, 56, xxh3_64(&file[layout.frame_index]));
        put(file, 64, xxh3_64(&file[layout.metadata]));
    }
    if file.len() >= 128 {
        put(file, 16, file.len() as u64);
        put(file, 120, xxh3_64(&file[..120]));
    }
}

/// The plain file that holds `content`.
pub fn write(content: &Content) -> Vec<u8> {
    let mut file = b"\x89PZB\r\n\x1a\n\x01".to_vec();
    file.resize(128, 0);
    for section in &content.sections {
        file.resize(file.len().next_multiple_of(64), 0);
        file.extend(section);
    }
    let end = file.len();
    put(&mut file, 24, end as u64);
    put(&mut file, 32, end as u64);
    file.resize(end + 8 * end.div_ceil(BLOCK), 0);
    let texts = [&content.name, &content.recipe, &content.scheme, &content.encoding].map(String::as_bytes);
    for field in texts.into_iter().chain([&content.parameters[..]]) {
        file.extend((field.len() as u32).to_le_bytes());
        file.extend(field);
    }
    file.extend(content.scheme_version.to_le_bytes());
    for list in [&content.sections.iter().map(|section| section.len() as u64).collect(), &content.histogram] {
        file.extend((list.len() as u32).to_le_bytes());
        file.extend(list.iter().flat_map(|item| item.to_le_bytes()));
    }
    reseal(&mut file);
    file
}

/// A block of so many bytes, from its coded frame.
fn decode_rice(frame: &[u8], bytes: usize) -> Vec<u8> {
    let (width, low_bits) = (usize::from(frame[0]), usize::from(frame[1]));
    let (ranking, directory) = frame[4..].split_at(1 << width);
    let mut symbols = Vec::new();
    for entry in directory.chunks(4).take((8 * bytes / width).div_ceil(256)) {
        let bit = |at: usize| usize::from(frame[number(entry, 0, 2) + at / 8] >> (at % 8) & 1);
        let mut order: Vec<usize> = (0..4).map(|rank| number(entry, 2, 2) >> (4 * rank) & 15).collect();
        order.extend(Vec::from_iter((0..1 << width).filter(|place| !order.contains(place))));
        let low_part = |place: usize| (0..low_bits).map(|at| bit(place * low_bits + at) << at).sum();
        let mut ranks: Vec<usize> = (0..256).map(low_part).collect();
        let mut unfinished = std::collections::VecDeque::from_iter(0..256);
        for at in 256 * low_bits.. {
            let Some(place) = unfinished.pop_front() else { break };
            if bit(at) == 1 {
                ranks[place] += 1 << low_bits;
                unfinished.push_back(place);
            }
        }
        symbols.extend(ranks.into_iter().map(|rank| ranking[order[rank]]));
    }
    let byte = |symbols: &[u8]| symbols.iter().rev().fold(0, |byte, symbol| byte << 4 | symbol);
    symbols.chunks(8 / width).take(bytes).map(byte).collect()
}

/// The content and the digest of a sound file that has no empty frames. `decode` decodes one zstd frame.
pub fn read(file: &[u8], decode: impl Fn(&[u8]) -> Vec<u8>) -> (Content, String) {
    let mut resealed = file.to_vec();
    reseal(&mut resealed);
    assert!(resealed == file, "a checksum or the length is wrong");
    assert_eq!(file[..12], *b"\x89PZB\r\n\x1a\n\x01\0\0\0");

    let layout = Layout::of(file).unwrap();
    let mut plain = vec![0; 128];
    for block in 0..layout.blocks {
        let stored = &file[if layout.packed { layout.frame(file, block) } else { layout.block(block) }];
        let bytes = match number(file, 12, 4) {
            1 => decode(stored),
            _ if stored.len() == layout.block(block).len() => stored.to_vec(),
            _ => decode_rice(stored, layout.block(block).len()),
        };
        assert_eq!(
            xxh3_64_with_seed(&bytes, block as u64) as usize,
            number(file, layout.checksums.start + 8 * block, 8)
        );
        plain.extend(bytes);
    }

    let metadata = &file[layout.metadata];
    let mut rest = metadata;
    let list = |rest: &mut &[u8], width: usize| {
        let count = number(rest.split_off(..4).unwrap(), 0, 4);
        rest.split_off(..count * width).unwrap().to_vec()
    };
    let [name, recipe, scheme, encoding] = [(); 4].map(|()| String::from_utf8(list(&mut rest, 1)).unwrap());
    let parameters = list(&mut rest, 1);
    let scheme_version = number(rest.split_off(..4).unwrap(), 0, 4) as u32;
    let (lengths, histogram) = (list(&mut rest, 8), list(&mut rest, 8));
    assert!(rest.is_empty());

    let mut end = 128_usize;
    let sections = lengths.chunks(8).map(|length| {
        let start = end.next_multiple_of(64);
        end = start + number(length, 0, 8);
        plain[start..end].to_vec()
    });
    let sections = sections.collect();
    assert_eq!(end, plain.len());
    let histogram = histogram.chunks(8).map(|count| number(count, 0, 8) as u64).collect();
    let digest = xxh3_128(&[&file[40..56], &metadata[4 + name.len()..]].concat());
    (
        Content { name, recipe, scheme, encoding, parameters, scheme_version, sections, histogram },
        format!("{digest:032x}"),
    )
}

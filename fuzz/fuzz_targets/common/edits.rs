//! Random bytes would hardly get past a table's header, so an input picks a sound file and edits it.

#[allow(dead_code)]
#[path = "../../../tests/library/common/format.rs"]
mod format;

/// The content of one of the golden files.
pub fn golden(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/golden/format-1/{name}.pzb", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The first byte picks the file. Each edit is three bytes of position and a new byte. The checksums are then made valid again.
pub fn edited(files: &[Vec<u8>], input: &[u8]) -> Option<Vec<u8>> {
    let (&choice, edits) = input.split_first()?;
    let mut file = files[usize::from(choice) % files.len()].clone();
    let tail = file.len().saturating_sub(2048);
    let digits: Vec<usize> = (tail..file.len()).filter(|&at| file[at].is_ascii_digit()).collect();
    for edit in edits.chunks_exact(4) {
        let position = usize::from(edit[0]) << 16 | usize::from(edit[1]) << 8 | usize::from(edit[2]);
        // Many edits fall near the start, where the header is, and on the numbers of the recipe and the layout.
        let (at, byte) = match edit[0] {
            ..64 => (position % file.len().min(1024), edit[3]),
            64..128 if !digits.is_empty() => (digits[position % digits.len()], b'0' + edit[3] % 10),
            128..160 => (tail + position % (file.len() - tail), edit[3]),
            _ => (position % file.len(), edit[3]),
        };
        file[at] = byte;
    }
    format::reseal(&mut file);
    Some(file)
}

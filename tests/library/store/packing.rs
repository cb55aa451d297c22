//! Both packed forms.

use std::fs;

use puzzlebase::{ErrorKind, catalog::TableFile};

use super::made_up;
use crate::common::{
    format::{self, BLOCK, Layout},
    packed, read,
};

#[test]
fn unpacking_restores_every_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plain");
    let shapes: [&[usize]; 6] =
        [&[], &[0, 0], &[1], &[BLOCK - 128], &[BLOCK - 129, 0, BLOCK + 1, 5, 0], &[70, 32 * BLOCK - 256, 40 * BLOCK]];
    for (lengths, level) in shapes.into_iter().flat_map(|lengths| [(lengths, None), (lengths, Some(1))]) {
        let plain = format::write(&made_up(lengths));
        let packed = packed(&plain, level);
        assert!(read(&packed) == read(&plain), "{lengths:?}");
        let opened = TableFile::from_bytes(&packed).unwrap();
        assert!(opened.info().is_packed());
        assert!(!opened.unpack(&path, &puzzlebase::Control::new()).unwrap().info().is_packed());
        assert!(fs::read(&path).unwrap() == plain, "{lengths:?}");
    }
}

#[test]
fn damage_is_never_carried_into_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let (source, out) = (folder.path().join("source"), folder.path().join("out"));
    for mut file in super::forms(&made_up(&[5 * BLOCK])) {
        file[BLOCK] ^= 4;
        fs::write(&source, file).unwrap();
        let damaged = TableFile::open(&source).unwrap();
        assert_eq!(
            damaged.clone().pack(&out, None, &puzzlebase::Control::new()).unwrap_err().kind(),
            ErrorKind::Damaged
        );
        assert_eq!(damaged.unpack(&out, &puzzlebase::Control::new()).unwrap_err().kind(), ErrorKind::Damaged);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_stopped_conversion_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = TableFile::from_bytes(&format::write(&made_up(&[BLOCK]))).unwrap();
    let stop_at_the_end = || {
        let flag = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        let control = puzzlebase::Control::new().cancel(flag.clone());
        control.progress(move |now| flag.store(now.done == now.total, std::sync::atomic::Ordering::Relaxed))
    };
    let out = folder.path().join("out");
    assert_eq!(file.clone().pack(&out, None, &stop_at_the_end()).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(file.unpack(&out, &stop_at_the_end()).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_frame_must_decode_to_exactly_its_block() {
    let content = made_up(&[1000]);
    let sound = packed(&format::write(&content), Some(1));
    let with_frame_of = |bytes: &[u8]| {
        let (layout, frame) = (Layout::of(&sound).unwrap(), zstd::encode_all(bytes, 1).unwrap());
        let mut file = [&sound[..128], &frame, &sound[layout.checksums.start..]].concat();
        let end = 128 + frame.len();
        format::put(&mut file, 32, end as u64);
        format::put(&mut file, end + 8, end as u64);
        format::reseal(&mut file);
        TableFile::from_bytes(&file)
    };
    let block = &content.sections[0];
    with_frame_of(block).unwrap();
    for wrong in [&block[..999], &[block, &[0][..]].concat(), &vec![0; 1000], &vec![0; 64 << 20]] {
        assert_eq!(with_frame_of(wrong).unwrap_err().kind(), ErrorKind::Damaged, "{} bytes", wrong.len());
    }
}

//! Files whose checksums are valid and whose content is not.

use puzzlebase::{ErrorKind, Result, Table, catalog::TableFile};

use super::{file_of, graph::Graph, naive};
use crate::common::{
    format::{self, Content},
    forms, read,
};

fn content_of(graph: &Graph) -> Content {
    read(file_of(graph.clone()).unwrap().as_bytes()).0
}

fn open(file: &[u8], graph: &Graph) -> Result<Table<Graph>> {
    Table::with_space(TableFile::from_bytes(file)?, graph.clone())
}

/// Gives one rank another distance, and the histogram with it, so that only its neighbours can tell.
fn forged(sound: &Content, rank: usize, was: Option<u16>, now: Option<u16>) -> Vec<u8> {
    let mut content = sound.clone();
    let entries = &mut content.sections[0];
    let number = now.unwrap_or(u16::MAX);
    match &*content.encoding {
        "nibbles" => {
            let shift = 4 * (rank % 2);
            entries[rank / 2] = entries[rank / 2] & !(15 << shift) | (number as u8 & 15) << shift;
        }
        "bytes" => entries[rank] = number as u8,
        _ => entries[2 * rank..][..2].copy_from_slice(&number.to_le_bytes()),
    }
    was.inspect(|&depth| content.histogram[usize::from(depth)] -= 1);
    now.inspect(|&depth| content.histogram[usize::from(depth)] += 1);
    format::write(&content)
}

#[test]
fn the_proof_finds_any_one_wrong_entry() {
    for (costs, encoding) in [(&[0, 1, 1][..], "nibbles"), (&[0, 7, 20], "bytes"), (&[0, 100, 255], "words")] {
        let graph = Graph::random(2, 61, costs);
        let sound = content_of(&graph);
        assert_eq!(sound.encoding, encoding);
        let deepest = sound.histogram.len() as u16 - 1;
        for (rank, &was) in naive::distances(&graph)[..61].iter().enumerate() {
            let near = was.unwrap_or(1);
            let wrong = [None, Some(0), Some(near.saturating_sub(1)), Some(deepest.min(near + 1))];
            for now in wrong.into_iter().filter(|&now| now != was) {
                let plain = forged(&sound, rank, was, now);
                let files = if rank % 20 == 0 { forms(&plain) } else { vec![plain] };
                for file in files {
                    let table = open(&file, &graph).unwrap();
                    table.verify().unwrap();
                    let outcome = table.verify_deep().map_err(|error| error.kind());
                    assert_eq!(outcome, Err(ErrorKind::Damaged), "{encoding}: rank {rank} from {was:?} to {now:?}");
                }
            }
        }
    }
}

#[test]
fn states_in_a_free_circle_cannot_vouch_for_each_other() {
    let mut graph = Graph::chain(&[5, 0]);
    graph.add(1, 2, 0);
    let one_lowered = read(&forged(&content_of(&graph), 1, Some(5), Some(2))).0;
    let table = open(&forged(&one_lowered, 2, Some(5), Some(2)), &graph).unwrap();
    assert_eq!(table.verify_deep().unwrap_err().kind(), ErrorKind::Damaged);
    assert_eq!(table.solutions(&2, 1).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_file_that_contradicts_itself_is_refused() {
    let graph = Graph::chain(&[1; 6]);
    let sound = content_of(&graph);
    let refusal = |change: fn(&mut Content)| {
        let mut content = sound.clone();
        change(&mut content);
        open(&format::write(&content), &graph).and_then(|table| table.verify_deep()).unwrap_err().kind()
    };
    assert_eq!(refusal(|content| content.sections[0].truncate(3)), ErrorKind::Damaged);
    assert_eq!(refusal(|content| content.sections.clear()), ErrorKind::Damaged);
    assert_eq!(refusal(|content| content.encoding = "words".into()), ErrorKind::Damaged);
    assert_eq!(refusal(|content| content.histogram[2] += 1), ErrorKind::Damaged);
    assert_eq!(refusal(|content| content.histogram = vec![1; 16]), ErrorKind::Damaged);
    // The entry that only fills the last byte.
    assert_eq!(refusal(|content| content.sections[0][3] &= 15), ErrorKind::Damaged);
    assert_eq!(refusal(|content| content.encoding = "bounds".into()), ErrorKind::Unsupported);
    assert_eq!(refusal(|content| content.scheme_version = 2), ErrorKind::Unsupported);
}

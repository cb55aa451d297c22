//! The form that is read in place, against the plain one.

use std::fs;

use puzzlebase::{
    Control, Distance, ErrorKind, Recipe, Space, Table,
    build::Builder,
    catalog::{AnyTable, Catalog, Sample, TableFile},
    cube::{self, Cube, Metric},
    klotski::{Distances, Index, LAYOUTS, ShortCode},
    search::{Request, Search},
    solve::{Optimal, Options},
};

use crate::common::{
    dice::Dice,
    format::{self, BLOCK, Content, Layout},
    packed, read,
    tables::{entry_in, shared_file},
};

/// So many goals. Their table is given other entries.
#[derive(Clone, Copy)]
struct Ranks(u64);

impl Space for Ranks {
    type State = u64;
    type Move = ();

    fn identity(&self) -> String {
        "ranks".into()
    }

    fn len(&self) -> u64 {
        self.0
    }

    fn rank(&self, &state: &u64) -> Option<u64> {
        (state < self.0).then_some(state)
    }

    fn unrank(&self, rank: u64) -> Option<u64> {
        self.rank(&rank)
    }

    fn is_goal(&self, _: &u64) -> bool {
        true
    }

    fn successors(&self, _: &u64, _: impl FnMut((), u64)) {}

    fn predecessors(&self, _: &u64, _: impl FnMut((), u64)) {}
}

/// Each with the number of its values, of which the last is unsolvable.
const ENCODINGS: [(&str, usize); 3] = [("nibbles", 16), ("bytes", 256), ("words", 65536)];

/// From the dice, a rank and the number of values, an entry.
type Distribution = fn(&mut Dice, usize, usize) -> usize;

fn geometric(dice: &mut Dice, mean: usize) -> usize {
    (0..).find(|_| dice.one_in(mean + 1)).unwrap()
}

const DISTRIBUTIONS: [(&str, Distribution); 9] = [
    ("constant", |_, _, _| 3),
    ("unsolvable", |_, rank, values| if rank == 0 { 0 } else { values - 1 }),
    ("uniform", |dice, _, values| dice.below(values)),
    ("uniform in a quarter", |dice, _, values| dice.below(values / 4)),
    ("steep", |dice, _, values| geometric(dice, 1) % values),
    ("wide", |dice, _, values| geometric(dice, 9) % values),
    ("drifting", |dice, rank, values| (rank / 700 + geometric(dice, 1)) % values),
    ("rare bursts", |dice, rank, values| if rank % 50_000 < 300 { dice.below(values) } else { 1 }),
    ("uniform by turns", |dice, rank, values| dice.below(if rank / 150_000 % 2 == 0 { values } else { 2 })),
];

/// A table with these entries.
fn content((encoding, values): (&str, usize), entries: &[usize]) -> Content {
    let goals = Builder::new().build_in_memory("ranks", &Recipe::of_space(Ranks(entries.len() as u64))).unwrap();
    let section = match values {
        16 => entries.chunks(2).map(|pair| (pair[0] | pair[1] << 4) as u8).collect(),
        256 => entries.iter().map(|&entry| entry as u8).collect(),
        _ => entries.iter().flat_map(|&entry| (entry as u16).to_le_bytes()).collect(),
    };
    let mut histogram = vec![0; values];
    entries.iter().for_each(|&entry| histogram[entry] += 1);
    histogram.pop();
    Content { encoding: encoding.into(), sections: vec![section], histogram, ..read(goals.as_bytes()).0 }
}

fn seeded_entries(distribution: Distribution, count: usize, values: usize) -> Vec<usize> {
    let mut dice = Dice((count + values) as u64);
    (0..count).map(|rank| distribution(&mut dice, rank, values)).collect()
}

fn table(file: TableFile, count: usize) -> Table<Ranks> {
    Table::with_space(file, Ranks(count as u64)).unwrap()
}

fn all_at_once(table: &Table<Ranks>, ranks: &[u64]) -> puzzlebase::Result<Vec<Distance>> {
    let mut distances = vec![Distance::Exact(0); ranks.len()];
    table.lookup_many(ranks, &mut distances).map(|()| distances)
}

#[test]
fn every_distribution_reads_as_it_does_plain() {
    let folder = tempfile::tempdir().unwrap();
    for (name, distribution) in DISTRIBUTIONS {
        for (encoding, count) in ENCODINGS.into_iter().flat_map(|it| [2, 4098, 700_002].map(|count| (it, count))) {
            println!("{name} {encoding:?} {count}");
            let entries = seeded_entries(distribution, count, encoding.1);
            let plain = format::write(&content(encoding, &entries));
            let direct = packed(&plain, None);
            assert!(read(&direct) == read(&plain) && direct.len() <= plain.len() + 16 * plain.len().div_ceil(BLOCK));
            let file = TableFile::from_bytes(&direct).unwrap();
            file.verify().unwrap();
            assert!(file.clone().unpack(folder.path().join("plain"), &Control::new()).unwrap().as_bytes() == plain);

            let [plain, direct] = [TableFile::from_bytes(&plain).unwrap(), file].map(|file| table(file, count));
            // The last is no rank.
            let ranks = Vec::from_iter(0..=count as u64);
            let wanted = all_at_once(&plain, &ranks).unwrap();
            assert!(all_at_once(&direct, &ranks).unwrap() == wanted);
            let resident = direct.resident().unwrap();
            let mut bounds = vec![0; ranks.len()];
            resident.lower_bounds(&ranks, &mut bounds);
            for rank in ranks.iter().rev().step_by(count / 5000 + 1) {
                let wanted = wanted[*rank as usize];
                assert_eq!([direct.lookup(rank).unwrap(), resident.read(resident.locate(rank))], [wanted; 2]);
                assert_eq!(u16::from(bounds[*rank as usize]), wanted.value().map_or(255, |value| value.min(254)));
            }
            let Some(rarest) = entries.iter().copied().filter(|&entry| entry < encoding.1 - 1).max() else { continue };
            let [wanted, found] = [&plain, &direct].map(|table| {
                let request = Sample::new(20).depths(rarest as u32..=rarest as u32).seed(1);
                let drawn = table.sample(&request).unwrap().map(|drawn| drawn.unwrap().state);
                let listed = table.states_at(rarest as u32..=rarest as u32).unwrap().map(|found| found.unwrap().0);
                Vec::from_iter(drawn.chain(listed.take(1000)))
            });
            assert_eq!(found, wanted);
        }
    }
}

#[test]
fn the_code_is_within_a_third_of_a_bit_of_the_entropy() {
    // A geometric distribution of mean 1 has 2 bits, and one of mean 9 has 4.69.
    for (distribution, encoding, entropy) in [(4, 0, 2.0), (4, 1, 2.0), (5, 1, 4.69)] {
        let count = 1 << 20;
        let entries = seeded_entries(DISTRIBUTIONS[distribution].1, count, ENCODINGS[encoding].1);
        let direct = packed(&format::write(&content(ENCODINGS[encoding], &entries)), None);
        let bits = 8.0 * Layout::of(&direct).unwrap().checksums.start as f64 / count as f64;
        assert!(bits < entropy + 1.0 / 3.0, "{bits} bits for {entropy}");
    }
}

/// A file of a few coded blocks and a raw one, and its number of entries.
fn mixed_file(encoding: (&str, usize)) -> (Vec<u8>, usize) {
    let count = 420_000;
    (packed(&format::write(&content(encoding, &seeded_entries(DISTRIBUTIONS[8].1, count, encoding.1))), None), count)
}

#[test]
fn damage_to_any_part_gives_an_error_or_the_right_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("damaged");
    for encoding in &ENCODINGS[..2] {
        let (sound, count) = mixed_file(*encoding);
        let ranks = Vec::from_iter((0..count as u64).step_by(4999));
        let wanted = all_at_once(&table(TableFile::from_bytes(&sound).unwrap(), count), &ranks).unwrap();
        let layout = Layout::of(&sound).unwrap();
        let frames = (0..layout.blocks).map(|block| layout.frame(&sound, block));
        // A frame's head, ranking, directory, code and padding.
        let in_frames =
            frames.flat_map(|frame| [0, 1, 5, 300, frame.len() / 2, frame.len() - 1].map(|at| frame.start + at));
        let mut refusals = 0;
        for at in in_frames.chain(layout.frame_index.clone()).chain(layout.checksums.clone().step_by(8)) {
            let mut damaged = sound.clone();
            damaged[at] ^= 0x44;
            fs::write(&path, &damaged).unwrap();
            let opened = || table(TableFile::open(&path).unwrap(), count);
            assert!(opened().verify().is_err() && TableFile::from_bytes(&damaged).is_err(), "byte {at}");
            let one_by_one = opened();
            let singly = ranks.iter().map(|rank| one_by_one.lookup(rank)).collect();
            let residently = opened().resident().map(|table| ranks.iter().map(|rank| table.lookup(rank)).collect());
            for found in [singly, all_at_once(&opened(), &ranks), residently] {
                match found {
                    Ok(found) => assert!(found == wanted, "byte {at}"),
                    Err(error) => refusals += usize::from(error.kind() == ErrorKind::Damaged),
                }
            }
        }
        assert!(refusals >= 3 * 6 * layout.blocks);
    }
}

#[test]
fn false_frames_under_valid_checksums_harm_nothing_and_fail_verify() {
    let mut dice = Dice(11);
    for encoding in ENCODINGS {
        let (sound, count) = mixed_file(encoding);
        let layout = Layout::of(&sound).unwrap();
        let coded: Vec<_> =
            (0..layout.blocks).map(|block| layout.frame(&sound, block)).filter(|it| it.len() < 40_000).collect();
        let ranks = Vec::from_iter((0..count as u64).step_by(1999));
        for turn in 0..24 {
            let mut forged = sound.clone();
            let frame = &mut forged[dice.pick(&coded)];
            match turn % 4 {
                0 if turn == 0 => frame[0] ^= 12,
                0 => frame[1] ^= (turn / 4) as u8,
                1 => frame.iter_mut().for_each(|byte| *byte = dice.below(256) as u8),
                2 => frame[dice.below(1500)..].fill(0xff),
                _ => frame[2..1100].fill(0xfe),
            }
            format::reseal(&mut forged);
            let table = table(TableFile::from_bytes(&forged).unwrap(), count);
            let _ = (all_at_once(&table, &ranks), ranks.iter().filter(|rank| table.lookup(rank).is_ok()).count());
            assert_eq!(table.verify().unwrap_err().kind(), ErrorKind::Damaged, "{encoding:?} {turn}");
        }
    }
}

#[test]
fn klotski_leaves_out_the_mirror_images_and_checks_those_that_it_reads() {
    let plain = shared_file("klotski-steps");
    let mut direct = packed(plain.as_bytes(), None);
    let layout = Layout::of(&direct).unwrap();
    let empty: Vec<usize> = (0..layout.blocks).filter(|&block| layout.frame(&direct, block).is_empty()).collect();
    assert!(direct.len() < 10_000_000 && empty.len() > 150, "{} bytes", direct.len());

    let folder = tempfile::tempdir().unwrap();
    let file = TableFile::from_bytes(&direct).unwrap();
    assert!(file.clone().unpack(folder.path().join("plain"), &Control::new()).unwrap().as_bytes() == plain.as_bytes());
    let ranks = Vec::from_iter((0..LAYOUTS).step_by(101).map(|rank| ShortCode::new(rank).unwrap()));
    let [wanted, found] = [plain, file].map(|file| {
        let mut distances = vec![Distance::Unsolvable; ranks.len()];
        Distances::try_from(file).unwrap().lookup_ranks(&ranks, &mut distances).unwrap();
        distances
    });
    assert!(found == wanted);

    let entries_start = layout.payload_end - LAYOUTS as usize;
    let left_out = Index::shared().unrank(ShortCode::new((empty[9] * BLOCK - entries_start) as u32).unwrap());
    let twin = entries_start + Index::shared().rank(left_out.mirror_horizontal()).get() as usize;
    let twins_frame = layout.frame(&direct, twin / BLOCK);
    direct[twins_frame.start + 9] ^= 1;
    fs::write(folder.path().join("damaged"), direct).unwrap();
    let damaged = Distances::try_from(TableFile::open(folder.path().join("damaged")).unwrap()).unwrap();
    assert_eq!(damaged.lookup(left_out).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_goal_that_is_not_its_own_mirror_image_leaves_nothing_out() {
    let (mut content, _) = read(shared_file("klotski-steps").as_bytes());
    // The 2x2 is in the top left corner of the first 2,942,906 layouts, and so their twins are in the top right.
    content.sections[1][..2_942_906].iter_mut().for_each(|distance| *distance = distance.wrapping_add(1));
    let direct = packed(&format::write(&content), None);
    let layout = Layout::of(&direct).unwrap();
    let first_empty = (0..layout.blocks).find(|&block| layout.frame(&direct, block).is_empty()).unwrap();
    assert!(first_empty * BLOCK > 12_000_000);
    TableFile::from_bytes(&direct).unwrap().verify().unwrap();
}

#[test]
fn a_packed_build_is_kept_and_searches_and_solvers_read_it() {
    let scramble = "R U2 F' L D B2 R' U";
    let [plain, direct] = [false, true].map(|is_packed| {
        let folder = tempfile::tempdir().unwrap();
        let catalog = Catalog::new(folder.path());
        let built = |name| Builder::new().packed(is_packed).build(&entry_in(&catalog, name)).unwrap();
        let files =
            ["cube-eocross", "puzzle = 'cube'\noriented = ['corners', 'edges']\nbase = 4"].map(|name| built(name).file);
        assert!(files.iter().all(|file| file.info().is_packed() == is_packed) && built("cube-eocross").kept);
        let tables = files.clone().map(|file| cube::Table::try_from(file).unwrap());
        let cube: Cube = scramble.parse().unwrap();
        let solved = Optimal::new(&tables, Metric::Htm).unwrap().search(&cube, &Options::new()).unwrap();
        let goal = AnyTable::try_from(files[0].clone()).unwrap();
        let request = Request::default();
        let mut search = Search::new(&[entry_in(&catalog, "cube-eocross")], Some(catalog.clone()), &request).unwrap();
        let found = search.run(scramble, &request, &Control::new()).unwrap();
        assert!(search.tables().any(|table| table.digest() == goal.info().digest() && table.is_packed() == is_packed));
        assert_eq!(found.length, goal.lookup(&goal.parse(scramble, None).unwrap()).unwrap().value().map(Into::into));
        (files.map(|file| file.info().digest().to_owned()), solved.solutions, found.solutions)
    });
    assert_eq!(direct, plain);
}

#[test]
fn a_build_packs_a_table_that_was_there_and_one_that_does_not_fit_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let entry = entry_in(&Catalog::new(folder.path()), "cube-eocross");
    let plain = Builder::new().build(&entry).unwrap().file;
    let repacked = Builder::new().packed(true).build(&entry).unwrap();
    assert!(repacked.kept && entry.file().unwrap().info().bytes() < plain.info().bytes() / 2);
    let memory = Builder::new().estimate(&entry).unwrap().memory as u64;
    let capped = Builder::new().packed(true).force(true).memory(memory).build(&entry).unwrap();
    assert!(!capped.kept && capped.file.as_bytes() == repacked.file.as_bytes());
}

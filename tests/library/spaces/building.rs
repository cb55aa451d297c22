//! A space's file: its name, its bytes, and the builds that leave none.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use puzzlebase::{
    Control, Distance, Error, ErrorKind, Recipe, Space, Table,
    build::Builder,
    catalog::{AnyTable, Catalog, Puzzle, TableFile},
};

use super::{example::Hanoi, file_of, graph::Graph, naive};
use crate::common::tables::shared_file;

/// The error of a build that must fail, and leave nothing but its lock.
#[track_caller]
fn failure(builder: Builder, space: impl Space) -> Error {
    let folder = tempfile::tempdir().unwrap();
    let entry = Catalog::new(folder.path()).entry("test", Recipe::of_space(space)).unwrap();
    let error = builder.build(&entry).unwrap_err();
    let left: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(left.iter().all(|file| file.extension().is_some_and(|end| end == "lock")), "{left:?}");
    error
}

#[track_caller]
fn assert_refused(space: impl Space, said: &str) {
    let error = failure(Builder::new(), space);
    assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(said), "{error}");
}

/// OEIS A007664
#[test]
fn the_example_has_the_frame_stewart_numbers() {
    for (discs, moves) in (1..).zip([1, 3, 5, 9, 13, 17, 25, 33, 41, 49]) {
        let table = Table::with_space(file_of(Hanoi { discs }).unwrap(), Hanoi { discs }).unwrap();
        let all_on_the_last_peg = table.space().len() - 1;
        assert_eq!(table.lookup(&all_on_the_last_peg).unwrap(), Distance::Exact(moves));
        assert_eq!(table.solutions(&all_on_the_last_peg, 1).unwrap()[0].len(), usize::from(moves));
        assert_eq!(table.info().histogram().iter().sum::<u64>(), 4u64.pow(discs));
        table.verify_deep().unwrap();
    }
}

#[test]
fn threads_change_no_byte() {
    for costs in [&[1][..], &[0, 1, 2], &[0, 1, 100, 255]] {
        // A level is shared among threads only if it lies in many blocks.
        let graph = Graph::random(1, 100_001, costs);
        let recipe = Recipe::of_space(graph.clone());
        let [one, three] =
            [1, 3].map(|threads| Builder::new().threads(threads).build_in_memory("test", &recipe).unwrap());
        assert_eq!(one.info().digest(), three.info().digest());
        let wanted = naive::distances(&graph);
        let table = Table::with_space(three, graph).unwrap();
        assert!((0..wanted.len()).map(|node| table.lookup(&node).unwrap().value()).eq(wanted));
    }
}

#[test]
fn another_identity_or_size_gets_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    let graph = Graph::chain(&[1, 1]);
    let renamed = Graph { identity: "dearer".into(), ..Graph::chain(&[1, 5]) };
    let longer = Graph { identity: graph.identity.clone(), ..Graph::chain(&[1, 2, 3]) };
    let table = catalog.get_or_build_space("mine", graph.clone()).unwrap();
    let file = TableFile::open(table.info().path()).unwrap();
    for (other, distance) in [(renamed, 6), (longer, 3)] {
        let error = Table::with_space(file.clone(), other.clone()).unwrap_err();
        assert!(error.kind() == ErrorKind::WrongTable && error.to_string().contains("another space"), "{error}");
        assert_eq!(catalog.get_or_build_space("mine", other).unwrap().lookup(&2).unwrap(), Distance::Exact(distance));
    }
    assert_eq!(catalog.files().unwrap().len(), 3);
    assert!(Builder::new().build(&catalog.entry("mine", Recipe::of_space(graph.clone())).unwrap()).unwrap().kept);
    assert_eq!(Table::with_space(file, graph.clone()).unwrap().lookup(&2).unwrap(), Distance::Exact(2));
    assert_eq!(Table::with_space(shared_file("cube-eo"), graph).unwrap_err().kind(), ErrorKind::WrongTable);
}

#[test]
fn any_text_is_an_identity() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    for identity in
        ["", "\"one\" 'two' '''\nranks = 9\r\n\\n\\", "\0\t\x1b[2J\x7f", "\u{9b}\u{202e}\u{feff} é 河内 👩\u{200d}💻"]
    {
        let graph = Graph { identity: identity.into(), ..Graph::chain(&[3]) };
        let built = catalog.get_or_build_space("mine", graph.clone()).unwrap();
        let file = TableFile::open(built.info().path()).unwrap();
        assert_eq!(file.recipe().unwrap(), Recipe::of_space(graph.clone()), "{identity:?}");
        assert_eq!(Table::with_space(file, graph).unwrap().lookup(&1).unwrap(), Distance::Exact(3));
    }
}

#[test]
fn only_the_program_with_the_code_reads_the_table() {
    let file = file_of(Graph::chain(&[1])).unwrap();
    let with_code = AnyTable::try_from(file.clone()).unwrap();
    with_code.verify_deep().unwrap();
    assert!(with_code.puzzle() == Puzzle::Custom && with_code.downcast::<Table<Graph>>().is_some());
    assert!(with_code.parse("1", None).unwrap_err().to_string().contains("no text"));

    let without_code = TableFile::from_bytes(file.as_bytes()).unwrap();
    let building = Builder::new().build_in_memory("test", &without_code.recipe().unwrap()).unwrap_err();
    for error in [building, AnyTable::try_from(without_code).unwrap_err()] {
        assert!(error.kind() == ErrorKind::WrongTable && error.to_string().contains("that defines it"), "{error}");
    }
}

#[test]
fn a_space_that_contradicts_itself_is_refused() {
    let mut lost_predecessor = Graph::chain(&[1; 5]);
    lost_predecessor.arriving[3].clear();
    assert_refused(lost_predecessor, "not the reverse");

    let mut lost_successor = Graph::chain(&[1; 5]);
    lost_successor.add(4, 1, 1);
    lost_successor.leaving[4].pop();
    assert_refused(lost_successor, "not the reverse");

    let mut lost_state = Graph::chain(&[1; 5]);
    lost_state.is_state[2] = false;
    assert_refused(lost_state, "`unrank` has none");

    assert_refused(Graph { goals: Vec::new(), ..Graph::chain(&[1]) }, "no goal");
    assert_refused(Graph::new(0), "no goal");
    assert_refused(Line { rank: |number| number + 1, ..Line::new(1) }, "rank 1, and `len` is 1");
    assert_refused(Line { rank: |number| 2 * number, ..Line::new(10) }, "and `len` is 10");
    assert_refused(Line { rank: |number| number.min(8), ..Line::new(10) }, "does not undo");
}

#[test]
fn a_space_that_memory_cannot_hold_is_refused() {
    for ranks in [1 << 50, u64::MAX] {
        assert_eq!(failure(Builder::new(), Line::new(ranks)).kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn a_build_is_cancelled_at_any_stage() {
    for stage in ["starting", "depth 3", "writing"] {
        let flag = Arc::new(AtomicBool::new(false));
        let control = Control::new().cancel(flag.clone());
        let control = control.progress(move |now| _ = flag.fetch_or(now.stage == stage, Ordering::Relaxed));
        assert_eq!(failure(Builder::new().control(control), Line::new(10)).kind(), ErrorKind::Cancelled, "{stage}");
    }
}

#[test]
fn a_build_stops_at_its_time_limit() {
    // The whole search would take a minute, and end well.
    let slow = Line { pause: Duration::from_millis(10), ..Line::new(6000) };
    let control = Control::new().time_limit(Duration::from_millis(200));
    assert_eq!(failure(Builder::new().control(control), slow).kind(), ErrorKind::Cancelled);
}

/// Numbers that count down to 0.
struct Line {
    ranks: u64,
    rank: fn(u64) -> u64,
    /// What the predecessors of a state take.
    pause: Duration,
}

impl Line {
    fn new(ranks: u64) -> Self {
        Self { ranks, rank: |number| number, pause: Duration::ZERO }
    }
}

impl Space for Line {
    type State = u64;
    type Move = ();

    fn identity(&self) -> String {
        "a line".into()
    }

    fn len(&self) -> u64 {
        self.ranks
    }

    fn rank(&self, &number: &u64) -> Option<u64> {
        Some((self.rank)(number))
    }

    fn unrank(&self, rank: u64) -> Option<u64> {
        Some(rank)
    }

    fn is_goal(&self, &number: &u64) -> bool {
        number == 0
    }

    fn successors(&self, &number: &u64, mut visit: impl FnMut((), u64)) {
        if number > 0 {
            visit((), number - 1);
        }
    }

    fn predecessors(&self, &number: &u64, mut visit: impl FnMut((), u64)) {
        std::thread::sleep(self.pause);
        if number + 1 < self.ranks {
            visit((), number + 1);
        }
    }
}

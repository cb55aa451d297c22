//! Arrays against published counts, and against the calls for one state.

mod klotski;
mod permutations;

use puzzlebase::{
    arrays::{Arrays, Number},
    catalog::{AnyTable, Sample},
};

use crate::common::tables::shared;

fn built(recipe: &str) -> (AnyTable, Arrays) {
    let table = shared(recipe);
    let arrays = Arrays::new(&table).unwrap();
    (table, arrays)
}

fn width(arrays: &Arrays) -> usize {
    arrays.shape().iter().product()
}

/// What `call` writes, given room for so many values.
fn given<T: Clone + Default>(room: usize, call: impl FnOnce(&mut [T]) -> puzzlebase::Result<()>) -> Vec<T> {
    let mut out = vec![T::default(); room];
    call(&mut out).unwrap();
    out
}

fn drawn<N: Number + Default>(arrays: &Arrays, count: usize, sample: impl Fn(Sample) -> Sample) -> Vec<N> {
    given(count * width(arrays), |out| arrays.sample(&sample(Sample::new(count)), out))
}

fn distances<N: Number>(arrays: &Arrays, states: &[N]) -> Vec<u16> {
    given(states.len() / width(arrays), |out| arrays.resolved_distances(states, out))
}

fn classes<N: Number>(arrays: &Arrays, states: &[N]) -> Vec<u64> {
    given(states.len() / width(arrays), |out| arrays.class_ids(states, out))
}

/// Each step of a walk is the child that its move names, and does not go straight back.
fn check_walks<N: Number + Default + PartialEq + std::fmt::Debug>(arrays: &Arrays, starts: &[N]) {
    let (width, length) = (width(arrays), 6);
    let mut moves = vec![0; starts.len() / width * length];
    let walks = given(starts.len() * length, |out| arrays.walks(starts, 5, &mut moves, out));
    let firsts: Vec<u16> = moves.iter().step_by(length).copied().collect();
    let stepped = given(starts.len(), |out| arrays.step(starts, &firsts, out));
    assert!(stepped.chunks(width).eq(walks.chunks(width).step_by(length)));
    let mut returns = 0;
    for ((start, walk), moves) in starts.chunks(width).zip(walks.chunks(width * length)).zip(moves.chunks(length)) {
        let path: Vec<&[N]> = [start].into_iter().chain(walk.chunks(width)).collect();
        for (pair, &step) in path.windows(2).zip(moves) {
            let children = given(width * arrays.moves().len(), |out| arrays.children(pair[0], out));
            assert_eq!(children.chunks(width).nth(step.into()).unwrap_or(pair[0]), pair[1]);
        }
        returns += path.windows(3).filter(|run| run[0] == run[2] && run[0] != run[1]).count();
    }
    // Only a layout with a single move has to.
    assert!(returns <= if width == 1 { moves.len() / 10 } else { 0 }, "{returns}");
}

fn check_samples<N: Number + Default + PartialEq + std::fmt::Debug>(recipe: &str) {
    let (table, arrays) = built(recipe);
    // Each is longer than one stream of random numbers, and the last has many repeats to pass over.
    for sample in [Sample::new(600), Sample::new(600).depths(2..=5), Sample::new(600).depths(0..=4).distinct(true)] {
        let sample = sample.seed(9);
        let singles: Vec<_> = table.sample(&sample).unwrap().map(|drawn| drawn.unwrap().state).collect();
        let room = 600 * width(&arrays);
        let rows: Vec<N> = given(room, |out| arrays.sample(&sample, out));
        assert!(rows == given(room, |out| arrays.rows_of(&singles, out)), "{recipe}: {sample:?}");
    }
}

#[test]
fn a_seed_draws_the_same_states_as_an_array_and_one_by_one() {
    check_samples::<u32>("cube-eo");
    check_samples::<u32>("cube-cross");
    check_samples::<u8>("pyraminx");
    check_samples::<u64>("klotski-steps");
}

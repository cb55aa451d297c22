//! Arrays against published counts, and against the calls for one state.
#![cfg(feature = "build")]

mod klotski;
mod twisty;

use puzzlebase::{
    arrays::{Arrays, Number},
    build::Builder,
    catalog::{Catalog, Sample, Table},
};

fn built(recipe: &str) -> (Table, Arrays) {
    let entry = Catalog::new("").entry_from_text("test", recipe).unwrap();
    let table = Builder::new().build_in_memory(entry.name(), entry.recipe()).unwrap().try_into().unwrap();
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

//! What can be checked of every preset without building it.

use super::{complete::real_cube, index::Index, locator::Locator, oriented::OrientedIndex};
use crate::{
    control::Control,
    cube::{Cube, Recipe, Turn},
    orbit::{
        compile::{
            compiled::{Compiled, Purpose},
            graph::StateGraph,
            planner::plan,
        },
        index::{coder::Coder, maps::Maps},
    },
    random::Random,
    simd::{Kernel, bytes::Portable},
    space::encoding::Encoding,
    store::Section,
    sweep::{Graph, Order, Steps},
};

fn planned(recipe: &Recipe) -> (Compiled, Maps<Section>) {
    plan(recipe.of_orbits().unwrap(), Purpose::Table, &Control::default()).unwrap().mapped(&Control::default()).unwrap()
}

fn entries((compiled, maps): &(Compiled, Maps<Section>), cubes: &[Cube]) -> Vec<usize> {
    let index = Index::new(&compiled.layout, maps, 1);
    cubes.iter().map(|cube| index.entries::<Portable, 1>(&[*cube])[0] as usize).collect()
}

fn walk(recipe: &Recipe, steps: usize) -> Vec<Cube> {
    let (turns, mut random, mut cube) = (recipe.turns(), Random::new(1), Cube::SOLVED);
    let mut step = || {
        cube = cube.turned(turns[random.below(turns.len() as u64) as usize]);
        cube
    };
    (0..steps).map(|_| step()).collect()
}

#[test]
fn the_quick_index_agrees_with_the_plain_one_on_every_kernel() {
    for name in ["cube-phase1", "cube-nx112", "cube-h48h0", "cube-h48h7", "cube-h48h11-qtm"] {
        let recipe = Recipe::preset(name).unwrap();
        let ((compiled, maps), cubes) = (planned(&recipe), walk(&recipe, 3001));
        let encoding = compiled.recipe.terms().storage.bounds().unwrap_or(Encoding::Nibbles);
        assert!(OrientedIndex::new(&compiled.layout, &maps, encoding).is_some(), "{name}");
        let plain = Index::new(&compiled.layout, &maps, encoding.unit());
        let wanted: Vec<_> =
            cubes.iter().map(|&cube| encoding.locate(plain.entries::<Portable, 1>(&[cube])[0])).collect();
        for kernel in Kernel::available() {
            let (locator, mut found) = (Locator::new(&compiled.layout, &maps, encoding, kernel), wanted.clone());
            found.reverse();
            locator.locate_many(&cubes, &mut found);
            assert!(found == wanted && locator.locate(&cubes[99]) == wanted[99], "{name} on {kernel:?}");
        }
    }
}

#[test]
fn the_graph_agrees_with_lookups_beyond_32_and_40_bits() {
    for (name, bits) in [("cube-nx208", 32), ("cube-nx404", 36), ("cube-h48h7", 37), ("cube-nx412", 43)] {
        let recipe = Recipe::preset(name).unwrap();
        let compiled = planned(&recipe);
        let graph = StateGraph::new(&compiled.0, &compiled.1, &Control::default()).unwrap();
        let (matrix, Steps::Tiles(graph)) = (graph.matrix(), graph.steps()) else { panic!("{name} has no tiles") };
        let split = |entry| {
            (entry / (matrix.height * matrix.width), entry / matrix.width % matrix.height, entry % matrix.width)
        };
        let (own, coder) =
            (entries(&compiled, &walk(&recipe, 60)), Coder::new(&compiled.0.layout, compiled.1.clone(), 1));
        let representative = |&entry: &usize| real_cube(coder.layout(), &coder.tags(entry as u64)?, 0, None);
        let cubes: Vec<Cube> = own.iter().map(representative).collect::<Option<_>>().unwrap();
        assert!(own.iter().any(|entry| entry >> bits > 0), "{name}");
        for (step, turn) in Turn::ALL.into_iter().enumerate() {
            let turned: Vec<Cube> = cubes.iter().map(|cube| cube.turned(turn)).collect();
            for (&entry, neighbour) in own.iter().zip(entries(&compiled, &turned)) {
                let ((row, x, y), (source, source_x, source_y)) = (split(entry), split(neighbour));
                let through = |order, value: usize| usize::from(graph.order(row, step, order, &mut Vec::new())[value]);
                assert_eq!((graph.source(row, step), through(Order::XSources, x)), (source, source_x), "{name}");
                assert_eq!((through(Order::XTargets, source_x), through(Order::YTargets, source_y)), (x, y), "{name}");
            }
        }
    }
}

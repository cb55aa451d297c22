//! Tables of distances.

use std::collections::HashMap;

use proptest::prelude::*;
use puzzlebase::{
    Distance, Result,
    catalog::Sample,
    klotski::{CommonCode, Distances, Filter, LAYOUTS, Metric, Place, ShortCode, furthest},
};

use super::{
    INDEX, any_layout, code, naive, published, sha256,
    tables::{CELLS, STEPS, STRAIGHT, build, sample},
};
use crate::common::seeded;

fn presets() -> [&'static Distances; 3] {
    [&STEPS, &STRAIGHT, &CELLS]
}

#[test]
fn every_distance_is_the_published_one() {
    let ranks: Vec<_> = (0..LAYOUTS).filter_map(ShortCode::new).collect();
    let mut distances = vec![Distance::Unsolvable; ranks.len()];
    for (table, (hash, histogram)) in presets().into_iter().zip(published::DISTANCES) {
        assert_eq!(table.info().histogram(), histogram);
        table.lookup_ranks(&ranks, &mut distances).unwrap();
        assert_eq!(sha256(distances.iter().map(|distance| [distance.to_number() as u8])), hash);
    }
    assert_eq!(presets().map(|table| table.lookup(CommonCode::CLASSIC).unwrap()), [81, 90, 116].map(Some));
}

#[test]
fn random_layouts_agree_with_a_plain_search() {
    // Only a crowded board is quick enough on plain grids.
    let grids = INDEX.layouts(..).step_by(10_007).map(|layout| naive::decode(layout.get()).unwrap());
    let crowded = grids.filter(|&grid| naive::text(grid).matches('.').count() == 2);
    let mut solvable = 0;
    for (start, table) in crowded.zip(presets().into_iter().cycle()).step_by(4) {
        let reach = naive::distances(&[start], table.metric(), |grid| naive::encode(grid) >> 32 == 13);
        let goals = reach.iter().filter(|&(&grid, _)| naive::encode(grid) >> 32 == 13);
        let (layout, wanted) = (CommonCode::new(naive::encode(start)).unwrap(), goals.map(|pair| *pair.1).min());
        assert_eq!(table.lookup(layout).unwrap(), wanted, "{layout}");
        solvable += usize::from(wanted.is_some_and(|distance| distance > 0));
    }
    assert!(solvable >= 12, "{solvable}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solutions_and_hints_are_legal_and_shortest(layout in any_layout(), which in 0..3usize) {
        let table = presets()[which];
        let distance = table.lookup(layout).unwrap();
        prop_assert_eq!(table.lookup(layout.mirror_horizontal()).unwrap(), distance);

        let neighbours = |layout: CommonCode| {
            let grids = naive::neighbours(naive::decode(layout.get()).unwrap(), table.metric());
            grids.into_iter().map(|grid| CommonCode::new(naive::encode(grid)).unwrap()).collect::<Vec<_>>()
        };
        let nearer = neighbours(layout).into_iter().filter(|&next| table.lookup(next).unwrap() < distance);
        let hints = table.best_moves(&layout.board()).unwrap().into_iter().map(|hint| layout.board().apply(hint).unwrap().code());
        prop_assert_eq!(hints.collect::<std::collections::BTreeSet<_>>(), nearer.collect());

        let path = table.solve(layout).unwrap().map(|solution| solution.path());
        prop_assert_eq!(path.as_ref().map(|path| path.len() as u16 - 1), distance);
        if let Some(path) = path {
            prop_assert!(path[0] == layout && path[path.len() - 1].head() == 13);
            prop_assert!(path.windows(2).all(|pair| neighbours(pair[0]).contains(&pair[1])));
        }
    }
}

fn assert_batches_answer_as(table: &Distances, plain: &Distances) {
    for count in [0, 1, 31, 32, 33, 3000] {
        let layouts: Vec<_> = INDEX.layouts(..).rev().step_by(9_001).take(count).collect();
        let wanted: Vec<_> = layouts.iter().map(|&layout| plain.lookup(layout).unwrap()).collect();
        let mut many = vec![Distance::Exact(0); count];
        let mut values = many.clone();
        table.lookup_many(&layouts, &mut many).unwrap();
        table.lookup_values(&layouts.iter().map(|layout| layout.get()).collect::<Vec<_>>(), &mut values).unwrap();
        assert_eq!(many, values);
        assert!(many.into_iter().map(Distance::value).eq(wanted));
    }
}

#[test]
fn batches_answer_as_single_lookups_do() {
    assert_batches_answer_as(&STEPS, &STEPS);
    let message =
        STEPS.lookup_values(&[0x1_A9BF_0C00, 0x3_0000_0000], &mut [Distance::Unsolvable; 2]).unwrap_err().to_string();
    assert!(message.starts_with("item 1: 300000000 is not a layout"), "{message}");
    assert!(STEPS.lookup_many(&[CommonCode::CLASSIC], &mut []).is_err());
}

#[test]
fn filters_by_distance_count_as_the_histogram_does() {
    let hardest = Filter::new().distance(&STEPS, 138..).unwrap();
    assert!(hardest.select(&INDEX, ..).into_iter().map(|(_, layout)| layout).eq(published::HARDEST.map(code)));
    assert_eq!(hardest.without_twins().count(&INDEX).unwrap(), 3);
    assert_eq!(Filter::new().unsolvable(&STEPS).unwrap().count(&INDEX).unwrap(), 29_334_498 - 28_913_089);
    let between = Filter::new().distance(&CELLS, 100..=110).unwrap().count(&INDEX).unwrap();
    assert_eq!(between, published::DISTANCES[2].1[100..=110].iter().sum::<u64>());
}

#[test]
fn samples_are_uniform_and_repeatable() {
    let drawn = sample(&STEPS, 138, 6000, 1).unwrap();
    let mut counts = HashMap::new();
    drawn.iter().for_each(|&layout| *counts.entry(layout).or_insert(0) += 1);
    // Five standard deviations either way.
    assert!(published::HARDEST.iter().all(|&layout| (855..1145).contains(&counts[&code(layout)])), "{counts:?}");
    assert_eq!(counts.len(), 6);
    assert_eq!(sample(&STEPS, 138, 50, 1).unwrap(), drawn[..50]);
    assert_ne!(sample(&STEPS, 138, 50, 2).unwrap(), drawn[..50]);
    assert!(sample(&STEPS, 139, 1, 0).unwrap_err().to_string().contains("0 to 138"));
}

#[test]
fn a_goal_without_symmetry_is_proved() {
    let keys = "metric = \"cells\"\ngoal_places = [\"top-left\", 9]";
    let (file, _folder) = build(keys, 3);
    let table: Distances = file.try_into().unwrap();
    table.verify_deep().unwrap();
    let goals = Filter::new().places([0, 9].map(|cell| Place::new(cell).unwrap())).count(&INDEX).unwrap();
    assert_eq!(table.info().histogram()[0], goals);
}

#[test]
fn distances_beyond_a_byte_are_stored_whole() {
    let goal = furthest(code("4FEA13400"), Metric::Cells).1[0];
    let goals = [goal, CommonCode::CLASSIC].map(|layout| naive::decode(layout.get()).unwrap());
    let (file, _folder) = build(&format!("metric = \"cells\"\ngoal_layouts = [\"{goal}\", \"classic\"]"), 2);
    let table: Distances = file.clone().try_into().unwrap();

    let wanted = naive::distances(&goals, Metric::Cells, |_| false);
    let (&far, &greatest) = wanted.iter().max_by_key(|&(_, distance)| distance).unwrap();
    assert!(greatest > 255, "{greatest}");
    assert_eq!(table.info().histogram().iter().sum::<u64>(), wanted.len() as u64);
    let layout = |grid| CommonCode::new(naive::encode(grid)).unwrap();
    assert!(wanted.iter().all(|(&grid, &distance)| table.lookup(layout(grid)).unwrap() == Some(distance)));
    assert_eq!(table.solve(layout(far)).unwrap().unwrap().len(), usize::from(greatest));
    assert_eq!(table.lookup(sample(&table, 255, 1, 0).unwrap()[0]).unwrap(), Some(255));

    #[cfg(feature = "compress")]
    {
        let packed: Distances =
            file.pack(_folder.path().join("packed"), None, &puzzlebase::Control::new()).unwrap().try_into().unwrap();
        assert_eq!(packed.solve(layout(far)).unwrap(), table.solve(layout(far)).unwrap());
        assert_batches_answer_as(&packed, &table);
    }
}

#[cfg(feature = "compress")]
#[test]
fn a_packed_table_answers_in_place() {
    let (folder, plain) =
        (tempfile::tempdir().unwrap(), puzzlebase::catalog::TableFile::open(STEPS.info().path()).unwrap());
    for level in [None, Some(1)] {
        let packed = plain.clone().pack(folder.path().join(format!("{level:?}")), level, &puzzlebase::Control::new());
        let packed = Distances::try_from(packed.unwrap()).unwrap();
        assert!(packed.info().is_packed());
        assert_batches_answer_as(&packed, &STEPS);
        assert_eq!(packed.solve(CommonCode::CLASSIC).unwrap(), STEPS.solve(CommonCode::CLASSIC).unwrap());
        assert_eq!(sample(&packed, 100, 5, 3).unwrap(), sample(&STEPS, 100, 5, 3).unwrap());
    }
}

#[test]
fn a_search_gives_the_very_solution_of_the_table() {
    use puzzlebase::klotski::{Lettered, solve};

    for layout in [0, 3, 40, 138].map(|distance| sample(&STEPS, distance, 1, 5).unwrap()[0]) {
        assert_eq!(solve(Lettered::new(layout.board()), Metric::Steps), STEPS.solve(layout).unwrap());
    }
}

#[test]
fn a_sample_takes_a_range_or_none_and_may_be_distinct() {
    let drawn = |sample: Sample| -> Result<Vec<_>> {
        STEPS
            .sample(&sample)?
            .map(|drawn| drawn.map(|drawn| (drawn.state.code(), drawn.distance.to_number())))
            .collect()
    };
    let mut last = drawn(Sample::new(24).depths(136..=u32::MAX).distinct(true)).unwrap();
    assert!(last.iter().all(|&(layout, distance)| STEPS.lookup(layout).unwrap() == Some(distance) && distance >= 136));
    last.sort_unstable();
    last.dedup();
    assert_eq!(last.len(), 24);
    assert!(drawn(Sample::new(25).depths(136..=200).distinct(true)).unwrap_err().to_string().contains("only 24"));

    let (any, histogram) = (drawn(Sample::new(20_000)).unwrap(), STEPS.info().histogram());
    for (distance, &layouts) in (0..).zip(histogram) {
        let mean = layouts as f64 * 20_000.0 / histogram.iter().sum::<u64>() as f64;
        let count = any.iter().filter(|one| one.1 == distance).count() as f64;
        assert!((count - mean).abs() < 5.0 * mean.sqrt() + 2.0, "{distance}: {count} for {mean}");
    }
    assert!(any.iter().all(|&(layout, distance)| STEPS.lookup(layout).unwrap() == Some(distance)));
}

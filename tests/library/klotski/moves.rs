//! Moves, searches without a table, filters and pictures.

use std::collections::BTreeSet;

use proptest::prelude::*;
use puzzlebase::klotski::{CommonCode, Filter, Lettered, Metric, Place, Shape, furthest, shortest_path};

use super::{INDEX, any_layout, code, naive};
use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn moves_are_those_of_a_plain_grid_and_have_their_reverse(layout in any_layout(), metric in prop::sample::select(Metric::ALL)) {
        let (board, moves) = (layout.board(), layout.board().moves(metric));
        let wanted = naive::neighbours(naive::decode(layout.get()).unwrap(), metric);
        let reached: Vec<_> = moves.iter().map(|&slide| board.apply(slide).unwrap()).collect();
        prop_assert_eq!(reached.len(), wanted.len());
        prop_assert_eq!(reached.iter().map(|next| next.grid()).collect::<BTreeSet<_>>(), wanted.into_iter().map(naive::text).collect());
        for (slide, next) in moves.into_iter().zip(reached) {
            prop_assert!(next.moves(metric).into_iter().any(|back| (back.from(), back.to()) == (slide.to(), slide.from())));
            prop_assert!(next.apply(slide).is_err());
        }
    }

    #[test]
    fn the_words_of_a_move_lead_where_it_goes(layout in any_layout(), metric in prop::sample::select(Metric::ALL)) {
        let start = Lettered::new(layout.board());
        for slide in layout.board().moves(metric) {
            prop_assert_eq!(start.play(&start.describe(slide)).unwrap().board(), layout.board().apply(slide).unwrap());
            prop_assert!(metric == Metric::Steps || !slide.directions().contains(','));
        }
    }
}

#[test]
fn a_move_that_cannot_be_made_is_pointed_at() {
    let classic = Lettered::new(CommonCode::CLASSIC.board());
    for (moves, said) in [
        ("1. G down 2. B down", "column 16: block B cannot"),
        ("G down 2", "cannot go that far"),
        ("Z up", "`Z`"),
        ("down", "which block"),
        ("G down J", "column 8: block J has no direction"),
        ("J G down", "block J has no direction"),
    ] {
        let message = classic.play(moves).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn searches_agree_with_a_plain_search() {
    for (start, metric) in
        ["1A9BF0C00", "4FEA13400", "1BE68CC00"].map(code).into_iter().zip(Metric::ALL.iter().copied())
    {
        let distances = naive::distances(&[naive::decode(start.get()).unwrap()], metric, |_| false);
        let greatest = distances.values().copied().max().unwrap();
        let far = distances.iter().filter(|&(_, &distance)| distance == greatest).map(|(&grid, _)| naive::encode(grid));
        let (distance, layouts) = furthest(start, metric);
        assert_eq!(distance, greatest);
        assert!(layouts.iter().map(|layout| layout.get()).eq(far.collect::<BTreeSet<_>>()));

        let path = shortest_path(start, layouts[0], metric).unwrap().path();
        assert_eq!((path.len() - 1, path[0], path[path.len() - 1]), (greatest.into(), start, layouts[0]));
        let grids: Vec<_> = path.iter().map(|layout| naive::decode(layout.get()).unwrap()).collect();
        assert!(grids.windows(2).all(|pair| naive::neighbours(pair[0], metric).contains(&pair[1])));
    }
}

#[test]
fn there_is_no_way_between_groups() {
    let (classic, stuck) = (CommonCode::CLASSIC, code("1AAEF0C00"));
    assert!(shortest_path(classic, classic, Metric::Steps).unwrap().is_empty());
    assert_eq!(shortest_path(classic, stuck, Metric::Steps), None);
    assert_eq!(shortest_path(classic, classic.mirror_vertical(), Metric::Cells), None);
}

#[test]
fn filters_choose_what_plain_grids_show() {
    // These ranks cross from one place of the 2x2 to the next.
    let ranks = 5_150_000..5_250_000;
    let grids: Vec<_> =
        INDEX.layouts(ranks.clone()).map(|layout| (layout, naive::decode(layout.get()).unwrap())).collect();
    let check = |filter: Filter, wanted: &dyn Fn(u64, naive::Grid) -> bool| {
        let chosen = filter.select(&INDEX, ranks.clone());
        let wanted: Vec<_> =
            grids.iter().filter(|&&(layout, grid)| wanted(layout.get(), grid)).map(|pair| pair.0).collect();
        assert!(!wanted.is_empty() && chosen.iter().map(|pair| pair.1).eq(wanted));
        assert!(chosen.iter().all(|&(rank, layout)| INDEX.rank(layout) == rank));
    };
    let count = |grid, sign| naive::text(grid).matches(sign).count();
    let twin = |grid| naive::encode(naive::mirror(grid, true));
    let right = Place::new(2).unwrap();
    check(Filter::new(), &|_, _| true);
    check(Filter::new().blocks(Shape::Flat, 1..).blocks(Shape::Single, ..=3), &|_, grid| {
        count(grid, '<') >= 1 && count(grid, 'o') <= 3
    });
    check(Filter::new().blocks(Shape::Upright, 2..3), &|_, grid| count(grid, '^') == 2);
    check(Filter::new().symmetric(true), &|code, grid| twin(grid) == code);
    check(Filter::new().symmetric(false), &|code, grid| twin(grid) != code);
    check(Filter::new().without_twins(), &|code, grid| twin(grid) >= code);
    // A twin that is not chosen itself hides nothing.
    check(Filter::new().places([right]).without_twins(), &|code, _| code >> 32 == 2);
}

#[test]
fn a_picture_has_every_board_and_keeps_its_title_as_text() {
    let way = shortest_path(CommonCode::CLASSIC, code("1ADEF8000"), Metric::Steps).unwrap();
    let svg = way.svg("</text><script>a & b\u{0}</script>");
    assert_eq!((svg.matches("<g ").count(), svg.matches("<circle").count()), (way.len() + 1, way.len()));
    assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;a &amp; b &lt;/script&gt;</text>") && !svg.contains("<script"));
}

//! Solving for any place of the 2x2, with no table and with the user's own labels.

use proptest::prelude::*;
use puzzlebase::klotski::{CommonCode, Lettered, Metric, Place, solve};

use super::{INDEX, any_layout, naive};
use crate::common::seeded;

fn written(text: &str) -> Lettered {
    Lettered::parse(text, None).unwrap()
}

fn grid(layout: CommonCode) -> naive::Grid {
    naive::decode(layout.get()).unwrap()
}

/// The length of our solution, once it has proved legal and as short as the plain search's.
fn checked_length(start: Lettered, cells: &[usize], metric: Metric) -> Option<usize> {
    let is_goal = |grid| cells.contains(&naive::text(grid).find('#').unwrap());
    let distances = naive::distances(&[grid(start.board().code())], metric, is_goal);
    let least = distances.into_iter().filter(|&(grid, _)| is_goal(grid)).map(|(_, far)| usize::from(far)).min();
    let solution = solve(start, metric);
    assert_eq!(solution.as_ref().map(|way| way.len()), least);
    let path: Vec<_> = solution?.path().into_iter().map(grid).collect();
    assert!(path.windows(2).all(|pair| naive::neighbours(pair[0], metric).contains(&pair[1])));
    assert!(path[0] == grid(start.board().code()) && is_goal(path[path.len() - 1]));
    least
}

/// The counts are from J. A. Storer's pages, cs.brandeis.edu/~storer/JimPuzzles; Pennant's is in GNOME Klotski.
#[test]
fn named_layouts_take_their_published_counts() {
    for (name, cell, steps, straight) in [
        ("Pennant", 12, 59, None),
        ("quzzle", 2, 84, Some(93)),
        ("CENTURY", 13, 99, Some(111)),
        ("L’Âne rouge", 13, 81, Some(90)),
        ("Ane Rouge", 13, 81, None),
    ] {
        assert_eq!(checked_length(written(name), &[cell], Metric::Steps), Some(steps), "{name}");
        assert!(straight.is_none() || checked_length(written(name), &[cell], Metric::Straight) == straight, "{name}");
    }
}

#[test]
fn only_a_name_brings_its_goal() {
    let pennant = written("dad's puzzle");
    assert!(pennant.goal_places().eq(Place::new(12)));
    assert!(written(&pennant.board().code().to_string()).goal_places().eq([Place::EXIT]));
}

#[test]
fn every_place_reads_back_from_its_name() {
    let places: Vec<_> = (0..20).filter_map(Place::new).collect();
    assert!(places.iter().all(|&place| place.name().parse::<Place>().unwrap() == place));
    assert_eq!([places[0], places[4], places[10]].map(Place::name), ["top-left", "5", "bottom"]);
}

#[test]
fn a_picture_opens_the_wall_at_the_goal() {
    // The floor is 80 by 100, inside a wall of 4.
    let svg = |place: &str| written("classic").with_goal_places([place.parse().unwrap()]).svg("");
    for (place, gap) in [
        ("bottom", "zM24 104h40v4h-40z\""),
        ("bottom-left", "zM4 104h40v4h-40z\""),
        ("top-right", "zM44 0h40v4h-40z\""),
        ("4", "zM0 24h4v40h-4z\""),
        ("10", "zM84 44h4v40h-4z\""),
        ("5", "\"M24 24h40v40h-40z\" fill=\"none\""),
    ] {
        assert!(svg(place).contains(gap) && svg(place).matches("zM").count() == usize::from(place != "5"), "{place}");
    }
    assert_eq!(solve(written("pennant"), Metric::Steps).unwrap().svg("").matches("zM4 104h40").count(), 60);
}

#[test]
fn own_labels_stay_on_their_blocks_and_what_is_printed_reads_back() {
    let plain = solve(written("classic"), Metric::Steps).unwrap();
    let blocks = CommonCode::CLASSIC.board().blocks().zip(11..).map(|(block, id)| {
        let (size, at) = ([block.shape().height(), block.shape().width()], [block.row(), block.column()]);
        format!(r#"{{"id": "b{id}", "shape": {size:?}, "position": {at:?}}}"#)
    });
    let list = format!("[{}]", blocks.collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join(","));
    // The labels of the blocks that are lettered A to J.
    for (text, labels) in [
        ("HAAIHAAIJBBKJNOKP@@Q", "H A I J B K N O P Q"),
        ("aAAb/aAAb/cBBd/cefd/g..h", "a A b c B d e f g h"),
        ("[[2,1,1,3],[2,1,1,3],[4,5,5,6],[4,7,8,6],[9,0,0,10]]", "2 1 3 4 5 6 7 8 9 10"),
        ("张曹曹马 张曹曹马 赵关关黄 赵卒卒黄 卒空空卒", "张 曹 马 赵 关 黄 卒1 卒2 卒3 卒4"),
        ("2113/2113/4556/4776/7..7", "2 1 3 4 5 6 7a 7b 7c 7d"),
        (&list, "b11 b12 b13 b14 b15 b16 b17 b18 b19 b20"),
        // These name shapes, or would be taken for directions.
        ("^##^v##v^<>^voovo..o", "A B C D E F G H I J"),
        ("35131111341312212002", "A B C D E F G H I J"),
        ("2112/2112/2332/2442/4004", "A B C D E F G H I J"),
        ("a b b c/a b b c/d e e f/d up h f/i . . j", "A B C D E F G H I J"),
    ] {
        let (start, labels) = (written(text), Vec::from_iter(labels.split(' ')));
        let way = plain.clone().with_labels_of(start);
        assert_eq!(Some(&way), solve(start, Metric::Steps).as_ref());
        for (own, lettered) in way.boards().zip(plain.boards()) {
            let relabel = |letter: char| labels.get((letter as usize).wrapping_sub(65)).copied().unwrap_or(".");
            let wanted =
                lettered.to_string().chars().filter(|sign| !sign.is_whitespace()).map(relabel).collect::<Vec<_>>();
            assert_eq!(own.to_string().split_whitespace().collect::<Vec<_>>(), wanted, "{text}");
            assert_eq!(INDEX.parse(&own.to_string(), None).unwrap(), own.board().code(), "{own}");
        }
        let words: Vec<_> = way.boards().zip(way.moves()).map(|(before, &slide)| before.describe(slide)).collect();
        let numbered: String = (1..).zip(&words).map(|(number, words)| format!("{number:>3}. {words}\n")).collect();
        for moves in [words.join("; "), words.join("\n"), numbered] {
            assert_eq!(start.play(&moves).ok(), way.boards().last(), "{text}");
        }
        assert!(labels.iter().all(|label| start.svg("").contains(&format!(">{label}</text>"))), "{text}");
    }
}

#[test]
fn a_labelled_board_still_takes_moves_by_letter() {
    let after = written("HAAIHAAIJBBKJNOKP@@Q").play("I right 2; D down").unwrap();
    assert_eq!(after.to_string(), "H A A I\nH A A I\n. B B K\nJ N O K\nJ . P Q");
    assert!(after.play("Q down").unwrap_err().to_string().contains("block Q cannot"));
}

#[test]
fn wide_labels_keep_their_columns() {
    let drawing = written("张曹曹马 张曹曹马 赵关关黄 赵卒卒黄 卒空空卒").to_string();
    assert!(drawing.ends_with("赵  卒1 卒2 黄\n卒3 .   .   卒4"), "{drawing}");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_goal_is_as_far_as_the_plain_search_finds(
        // The plain search is too slow for the groups of looser layouts.
        layout in any_layout().prop_filter("crowded", |layout| layout.board().grid().matches('.').count() == 2),
        cells in prop::sample::subsequence(vec![0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14], 1..3),
        metric in prop::sample::select(Metric::ALL),
    ) {
        let places = cells.iter().map(|&cell| Place::new(cell as u8).unwrap());
        checked_length(Lettered::new(layout.board()).with_goal_places(places), &cells, metric);
    }
}

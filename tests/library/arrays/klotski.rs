use puzzlebase::{
    arrays::{self, Representation},
    catalog::Sample,
    klotski::{CommonCode, Distances},
};

use super::*;

#[test]
fn arrays_agree_with_single_layouts() {
    for (name, columns, first) in [("klotski-cells", 80, "0U"), ("klotski-steps", 380, "0-1")] {
        let (table, arrays) = built(name);
        let table: Distances = table.into_typed().unwrap();
        assert_eq!((arrays.moves().len(), &*arrays.moves()[0]), (columns, first));
        let mut codes: Vec<u64> = drawn(&arrays, 300, |sample| sample.depths(1..=200).seed(4));
        let singles = table.sample(&Sample::new(300).depths(1..=200).seed(4)).unwrap();
        assert!(singles.map(|drawn| drawn.unwrap().state.code().get()).eq(codes.iter().copied()));
        codes.extend(table.index().layouts(..).step_by(300_007).skip(1).map(CommonCode::get));

        let children = given(codes.len() * columns, |out| arrays.children(&codes, out));
        let best = given(codes.len() * columns, |out| arrays.best_moves(&codes, out));
        for ((&code, children), best) in codes.iter().zip(children.chunks(columns)).zip(best.chunks(columns)) {
            let layout = CommonCode::try_from(code).unwrap();
            let (legal, hints) = (layout.board().moves(table.metric()), table.best_moves(&layout.board()).unwrap());
            assert_eq!(children.iter().filter(|&&child| child != arrays::NO_LAYOUT).count(), legal.len());
            assert_eq!(best.iter().filter(|&&is_best| is_best).count(), hints.len());
            for slide in legal {
                let way = match columns {
                    80 => slide.directions()[..1].to_uppercase(),
                    _ => format!("-{}", slide.to().cell()),
                };
                let column =
                    arrays.moves().iter().position(|name| *name == format!("{}{way}", slide.from().cell())).unwrap();
                let after = layout.board().apply(slide).unwrap().code();
                assert_eq!((children[column], best[column]), (after.get(), hints.contains(&slide)));
            }
            let images = [layout, layout.mirror_horizontal(), layout.mirror_vertical()];
            let ids = classes(&arrays, &images.map(CommonCode::get));
            assert!(ids[0] == ids[1] && (ids[0] == ids[2]) == images[..2].contains(&images[2]));
        }
        let legal = given(children.len(), |out| arrays.legal_moves(&codes, out));
        assert!(legal.into_iter().eq(children.iter().map(|&child| child != arrays::NO_LAYOUT)));
        check_walks(&arrays, &codes);

        // An illegal move never looks best.
        let children = given(columns, |out| arrays.children(&[CommonCode::CLASSIC.get()], out));
        let nearest = distances(&arrays, &children).into_iter().min().unwrap();
        assert_eq!(Some(nearest + 1), table.lookup(CommonCode::CLASSIC).unwrap());
        assert_eq!(given(columns, |out| arrays.children(&[arrays::NO_LAYOUT], out)), vec![arrays::NO_LAYOUT; columns]);
    }
}

#[test]
fn grids_read_back() {
    let classic = [CommonCode::CLASSIC.get()];
    let mut grid = given(20, |out| arrays::codes_to_grids(&classic, Representation::Numbers, out));
    assert_eq!(grid, [4, 6, 6, 4, 5, 6, 6, 5, 4, 2, 3, 4, 5, 1, 1, 5, 1, 0, 0, 1]);
    grid[10] = 0;
    assert!(
        arrays::grids_to_codes(&grid, Representation::Numbers, &mut [0]).unwrap_err().to_string().contains("cell 10")
    );

    let codes: Vec<u64> = puzzlebase::klotski::Index::shared().layouts(..).step_by(997).map(CommonCode::get).collect();
    let one_hot = given(140 * codes.len(), |out| arrays::codes_to_grids(&codes, Representation::OneHot, out));
    assert_eq!(given(codes.len(), |out| arrays::grids_to_codes(&one_hot, Representation::OneHot, out)), codes);
}

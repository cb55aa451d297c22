//! Reading recipes, and planning tables without building them.

use puzzlebase::{ErrorKind, Recipe, build::Builder, catalog};
use tempfile::TempDir;

use super::entry;

fn recipe(keys: &str) -> puzzlebase::Result<Recipe> {
    format!("puzzle = \"cube\"\n{keys}").parse()
}

#[test]
fn one_pattern_has_one_canonical_recipe() {
    let blank = (1 << 27) - 1;
    let cross = [blank, blank - (5 << 21), blank - (3 << 21), blank - (4 << 21), blank - (2 << 21)];
    let packed = format!("mask = {:?}", [&cross[..], &[blank - 6 * 0o010101010]].concat());
    let facelets = "mask = '......... .......R. .......F. .D.D.D.D. .......L. .......B.'";
    for keys in
        ["solved = ['fd', 'DR', 'BD', 'dl']", "placed = 'DF DR DB DL'\noriented = 'DF DR DB DL'", facelets, &packed]
    {
        assert_eq!(recipe(keys).unwrap(), Recipe::preset("cube-cross").unwrap(), "{keys}");
    }
    for name in catalog::presets().into_iter().filter(|name| name.starts_with("cube-")) {
        for preset in [name.to_string(), format!("{name}-qtm")].iter().filter_map(|name| Recipe::preset(name)) {
            assert_eq!(preset.to_string().parse::<Recipe>().unwrap(), preset);
        }
    }
}

#[test]
fn a_faulty_recipe_names_the_line_the_key_and_the_remedy() {
    for (keys, wanted) in [
        ("solvd = ['UF']", "line 2: unknown key `solvd`; did you mean `solved`?"),
        ("solved = [\n'UF',\n'UD']", "line 4: `solved`: unknown piece `UD`; use"),
        ("solved = ['UF']\nplaced = ['FU']", "line 3: `placed`: UF is named twice (it is already in `solved`)"),
        ("solved = ['edges', 'UF']", "line 2: `solved`: UF is named twice"),
        ("oriented = ['UF']", "line 2: `oriented`: UF is oriented but UR, which is alike, is not"),
        ("grouped = ['UF', 'UB']", "line 2: `grouped`: each group is a list of its own"),
        ("solved = ['UF']\nmoves = ['Q']", "line 3: `moves`: `Q`"),
        ("solved = ['UF']\nmoves = []", "line 3: `moves`: the list is empty"),
        ("solved = ['UF']\nmoves = ['U2']\ngoal_moves = ['U']", "line 4: `goal_moves`: it includes every move"),
        ("solved = ['UF']\nmetric = 'etm'", "line 3: `metric`: unknown metric `etm`"),
        ("solved = ['UF']\nbase = 16", "line 3: `base`: at most 15"),
        ("solved = [UF]", "line 2: `solved = [UF]`"),
        ("mask = 'UUU'", "line 2: `mask`: 3 facelets; give 54"),
        ("mask = [1, 0, 0, 0, 0, 0]", "line 2: `mask`: sticker 1 of face U shows D"),
        ("metric = 'qtm'", "line 1: `puzzle`: the pattern tells no pieces apart"),
    ] {
        let error = recipe(keys).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidRecipe && error.to_string().starts_with(wanted), "{keys}: {error}");
    }
}

#[test]
fn a_table_with_slices_is_not_one_of_face_turns() {
    for keys in ["solved = ['UF']\nmoves = ['M']", "solved = ['UF']\nmetric = 'stm'"] {
        let recipe = recipe(keys).unwrap();
        assert!(recipe.turns().is_empty());
        let file = Builder::new().build_in_memory("test", &recipe).unwrap();
        let error = puzzlebase::cube::Table::try_from(file).unwrap_err();
        assert!(error.kind() == ErrorKind::WrongTable && error.to_string().contains("face turns"), "{error}");
    }
}

#[test]
fn a_recipe_without_bounds_keeps_all_else() {
    for exact in [
        "puzzle = 'cube'\nsolved = 'DF DR DB DL'",
        "puzzle = 'cube'\nsolved = 'corners'\nmoves = 'U R2 F'\nmetric = 'qtm'\ngoal_moves = 'U'\nsymmetry = true",
        "puzzle = 'cube'\nmask = '......... .......R. .......F. .D.D.D.D. ......... .........'",
        "puzzle = 'cube'\nsolved = 'UF DB U'\nmetric = 'stm'",
        "puzzle = 'cube'\nsolved = 'UF DB'\nmoves = ['M', '(R U)']\ngoal_moves = 'y'",
        "puzzle = '2x2x2'\nmoves = 'R2 L2 U2'",
        "puzzle = 'pyraminx'\nignore = ['CORNERS']\nmetric = 'qtm'\nsymmetry = false",
    ] {
        let wanted: Recipe = exact.parse().unwrap();
        for (storage, base, fold) in [("", None, 0), ("base = 3", Some(3), 0), ("base = 2\nfold = 4", Some(2), 4)] {
            let bounds: Recipe = format!("{exact}\n{storage}").parse().unwrap();
            assert_eq!((bounds.base(), bounds.fold()), (base, fold));
            assert_eq!(bounds.without_bounds().unwrap(), wanted);
        }
    }
    let steps = Recipe::preset("klotski-steps").unwrap();
    assert_eq!(steps.without_bounds().unwrap(), steps);
}

#[test]
fn a_sequence_is_never_taken_for_a_list_of_moves() {
    let read = |puzzle: &str, item: &str| {
        let pieces = if puzzle == "cube" { "solved = ['UF']" } else { "" };
        format!("puzzle = '{puzzle}'\n{pieces}\nmoves = [\"{item}\", 'B']").parse::<Recipe>()
    };
    for puzzle in ["cube", "pyraminx"] {
        for item in ["R U R'", "R U'", "R' L", "R R U", "R;U", "R (U L) R'"] {
            let error = read(puzzle, item).unwrap_err().to_string();
            assert!(error.contains(&format!("write \"({item})\"")), "{puzzle}: {error}");
            assert!(read(puzzle, &format!("({item})")).is_ok());
        }
        for item in ["R U", "R, U'", "R R' U U'"] {
            assert_eq!(read(puzzle, item).unwrap().to_string(), read(puzzle, "R\", \"U").unwrap().to_string());
        }
    }
    assert!(read("cube", "RU").unwrap_err().to_string().contains("write \"(RU)\""));
}

#[test]
fn a_name_may_have_combining_accents_and_joined_emoji() {
    let (name, recipe) = ("cafe\u{301} 👩\u{200d}💻", Recipe::preset("cube-eo").unwrap());
    assert_eq!(Builder::new().build_in_memory(name, &recipe).unwrap().info().name(), name);
}

#[test]
fn presets_have_their_stated_sizes() {
    let (folder, nx) = (TempDir::new().unwrap(), 2187 * 70 * 495);
    for (name, states, gigabytes) in [
        ("cube-edges7b", 510_935_040, 0.26),
        ("cube-edges8", 5_109_350_400, 0.0),
        ("cube-edge-places", 479_001_600, 0.24),
        ("cube-block223", 1_532_805_120, 0.0),
        ("cube-htr", 2_822_400, 0.0),
        // The sizes in Rokicki's nxopt.md. His symmetry classes differ a little from ours.
        ("cube-nx108", nx * 256, 0.325),
        ("cube-nx112", nx * 2048, 2.60),
        ("cube-nx208", nx * 24 * 256, 7.79),
        ("cube-nx308", nx * 70 * 256, 22.7),
        ("cube-nx404", nx * 1680 * 16, 34.1),
        ("cube-nx212", nx * 24 * 2048, 62.3),
        ("cube-nx312", nx * 70 * 2048, 182.0),
        ("cube-nx408", nx * 1680 * 256, 546.0),
        ("cube-nx412-qtm", nx * 1680 * 2048, 4360.0),
    ] {
        let estimate = Builder::new().estimate(&entry(&folder, name)).unwrap();
        assert_eq!(estimate.states, states, "{name}");
        assert!(gigabytes == 0.0 || (estimate.bytes as f64 / 1e9 / gigabytes - 1.0).abs() < 0.04, "{name}: {estimate}");
    }
}

#[test]
fn the_whole_cube_is_refused_with_its_figures() {
    let folder = TempDir::new().unwrap();
    let error = Builder::new().build(&entry(&folder, "solved = ['edges', 'corners']")).unwrap_err();
    let digits = error.to_string().replace(',', "");
    assert!(error.kind() == ErrorKind::TooLarge && digits.contains("43252003274489856000 states"), "{error}");
}

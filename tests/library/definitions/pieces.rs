//! Recipes that name the pieces of a definition.

use puzzlebase::catalog::Recipe;

use super::{GEMS_JSON, assert_refused, edited};

fn canonical(puzzle: &str, keys: &str) -> Result<String, String> {
    let recipe = format!("puzzle = '''{puzzle}'''\n{keys}").parse::<Recipe>();
    recipe.map(|recipe| recipe.to_string()).map_err(|error| error.to_string())
}

fn named_gems(names: &str) -> String {
    edited(GEMS_JSON, r#""orbitName": "GEMS","#, &format!(r#""orbitName": "GEMS", "slotNames": {names},"#))
}

#[test]
fn named_pieces_are_the_pattern_that_numbers_give() {
    let two_edges =
        "ignore = ['CORNERS']\npattern.EDGES = { pieces = [0, 1, 2, 2, 2, 2], orientationMod = [0, 0, 1, 1, 1, 1] }";
    let layer = "pattern.CORNERS = { pieces = [0, 0, 0, 0, 4, 5, 6, 7], orientationMod = [1, 1, 1, 1, 0, 0, 0, 0] }";
    let white_centre =
        format!("ignore = ['CORNERS', 'EDGES']\npattern.CENTERS.pieces = {:?}", [[0; 4].as_slice(), &[1; 20]].concat());
    for (puzzle, named, numbered) in [
        ("pyraminx", "solved = ['LF', 'fr']", two_edges),
        ("2x2x2", "solved = 'DFR DFL DBL DBR'", layer),
        (
            "2x2x2",
            "grouped = [['URF', 'UBR', 'ULB', 'UFL']]\noriented = 'corners'",
            "pattern.CORNERS.pieces = [0, 0, 0, 0, 4, 4, 4, 4]",
        ),
        ("skewb", "placed = 'centres'", "ignore = ['CORNERS']"),
        ("4x4x4", "solved = 'Ubl Urb Ufr lfU'", &white_centre),
        ("megaminx", "solved = ['edges', 'CORNERS', 'centers']", ""),
    ] {
        assert_eq!(canonical(puzzle, named).unwrap(), canonical(puzzle, numbered).unwrap(), "{named}");
    }
}

#[cfg(feature = "build")]
#[test]
fn three_edges_of_the_megaminx_have_their_count() {
    let recipe = "puzzle = 'megaminx'\nsolved = ['D-FR', 'd-fl', 'DL-D']".parse().unwrap();
    let file = puzzlebase::build::Builder::new().build_in_memory("test", &recipe).unwrap();
    assert_eq!(file.info().histogram().iter().sum::<u64>(), 30 * 29 * 28 * 2 * 2 * 2);
}

#[test]
fn a_definition_may_name_its_slots() {
    let by_numbers = canonical(
        GEMS_JSON,
        "ignore = ['PINS']\npattern.GEMS = { pieces = [0, 1, 1, 1], orientationMod = [0, 1, 1, 1] }",
    );
    for names in [r#""north east south west""#, r#"["north", "east", "south", "west"]"#] {
        assert_eq!(canonical(&named_gems(names), "solved = ['north']").unwrap(), by_numbers.clone().unwrap());
    }
    assert_refused(&named_gems(r#""a b c""#), &["3 names for 4 slots"]);
    assert_refused(&named_gems(r#""a b c d e""#), &["over 4 names"]);
    assert_refused(&named_gems(r#""a b c a""#), &["`a` cannot name"]);
}

#[test]
fn a_bad_name_gets_a_remedy() {
    for (puzzle, keys, words) in [
        (
            "megaminx",
            "solved = ['UF']",
            "unknown piece `UF`; use \"corners\", \"edges\", \"centres\" or a slot's name such as U-F",
        ),
        ("4x4x4", "solved = ['ufr']", "ambiguous; write URF or UFr or"),
        ("4x4x4", "solved = ['Ubl']", "Ubl and Ubr look the same"),
        ("skewb", "oriented = ['U']", "U shows no orientation"),
        ("skewb", "solved = ['U']\nignore = ['CORNERS']", "`ignore`: the named pieces already"),
        ("skewb", "solved = []", "`solved`: the pattern tells no pieces apart"),
        (GEMS_JSON, "solved = ['north']", "`slotNames`"),
    ] {
        let error = canonical(puzzle, keys).unwrap_err();
        assert!(error.contains(words), "{keys}: {error}");
    }
}

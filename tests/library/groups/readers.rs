//! Generators in JSON and in GAP, and states as bare permutations.

use puzzlebase::{
    Distance,
    build::Builder,
    catalog::{AnyTable, Catalog},
    orbit::Definition,
};

use super::{entry, histogram};

fn table(text: &str) -> AnyTable {
    Builder::new().build_in_memory("test", entry(text).recipe()).unwrap().try_into().unwrap()
}

fn refusal(text: &str) -> String {
    Catalog::new("").entry_from_text("test", text).unwrap_err().to_string()
}

fn after(table: &AnyTable, moves: &str) -> String {
    table.write(&table.parse(moves, None).unwrap()).unwrap()
}

#[test]
fn a_place_holds_what_the_generator_names_and_no_inverse_is_added() {
    let table = table(r#"{"central_state": [5, 5, 7, 9], "generators": {"x": [1, 2, 3, 0], "-f0": [1, 0, 2, 3]}}"#);
    assert_eq!(table.moves().unwrap(), ["x", "-f0"]);
    assert_eq!(after(&table, "x.-f0"), "7 5 9 5");
    for state in ["x'", "9 5 5 7", "[9, 5, 5, 7]", "9,5,5,7", "9;5;5;7"] {
        assert_eq!(table.lookup(&table.parse(state, None).unwrap()).unwrap(), Distance::Exact(1), "{state}");
    }
    for (state, cause) in
        [("5 5 7", "has 3 numbers; it needs 4"), ("5 7 7 9", "rearrange [5, 5, 7, 9]"), ("5 5 7 -9", "-9")]
    {
        let error = table.parse(state, None).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn generators_without_a_name_that_can_be_spelled_are_numbered() {
    let listed = r#""generators": [[1, 0, 2], [0, 2.0, "1"]]"#;
    assert_eq!(table(&format!("{{{listed}}}")).moves().unwrap(), ["g0", "g1"]);
    assert_eq!(table(&format!(r#"{{{listed}, "generator_names": ["X", "(1,2)"]}}"#)).moves().unwrap(), ["X", "g1"]);
}

#[test]
fn a_cycle_takes_each_point_to_the_next() {
    let table =
        table("# A comment := 1\nM_M_U:=(1,2,3)(4,5);\nM_M_R:=(3,4);\nGen:=[\nM_M_U\n];\n# Size(Group(Gen));\n");
    assert_eq!(after(&table, "U"), "3 1 2 5 4");
    assert_eq!(table.info().histogram(), [1, 2, 2, 1]);
}

#[test]
fn gap_is_read_as_its_users_write_it() {
    let plain: Definition = "a:=(1,2);b:=(1,2,3,4);".parse().unwrap();
    for text in [
        "\u{feff}a := (1, 2);;\r\nb := ( 1, 2,\r\n 3, 4 ) # the last\r\n",
        "b := (1,2,3,4); a := (1,2); c := (); G := Group(a, b); Size(G);",
        "a := (1,2); b := (1,2,3,4); gens := [a, b]; G := Group(gens);",
        "# Old line ends\ra:=(1,2);\rb:=(1,2,3,4);",
        "a := (1,2); b := (1,2,3,4); G := Group([a, b]);",
    ] {
        assert_eq!(text.parse::<Definition>().unwrap(), plain, "{text}");
    }
    assert_eq!(histogram("G := Group((1,2), (1,2,3,4));"), histogram("a:=(1,2);b:=(1,2,3,4);"));
}

#[test]
fn ip_makes_points_alike_and_with_them_the_rest_of_their_pieces() {
    let states = |text: &str| histogram(text).iter().sum::<u64>();
    assert_eq!(states("a:=(1,2); b:=(1,2,3,4,5); ip:=[[1,2]];"), 60);
    // Three pieces of two points each, which never flip. Two of them are alike.
    assert_eq!(states("a:=(1,3)(2,4); b:=(3,5)(4,6); ip:=[[1,3],[5]];"), 3);
}

#[test]
fn a_fault_gets_its_place_and_its_cause() {
    let many = format!(r#"{{"generators": [{:?}]}}"#, Vec::from_iter(0..256));
    for (text, message) in [
        (
            "{\"generators\": {\n\"L\": [1, 2, 1]}}",
            "line 2: the generator `L` has 1 again at place 2; list each of 0 to 2 once",
        ),
        (r#"{"generators": [[1, 2, 3]]}"#, "the generator `g0` has `3` at place 2"),
        (r#"{"generators": [[1, 0], [0, 1.5]]}"#, "the generator `g1` has `1.5` at place 1"),
        (r#"{"generators": [[1, 0]], "central_state": [0, 1, 2]}"#, "has 2 numbers, and there are 3 points"),
        (r#"{"generators": [[1, 0]], "centralstate": [0, 0]}"#, "did you mean `central_state`?"),
        (r#"{"generators": []}"#, "give at least one"),
        (r#"{"generators": [[]]}"#, "is empty"),
        (r#"{"generators": [[0, 1]]}"#, "no move changes the puzzle"),
        (&many, "the limit is 255"),
        ("a:=(1,2);\nb:=(1,2)(2,3);", "line 2: point 2 comes twice in one permutation"),
        ("a:=(0,1);", "count the points from 1"),
        ("a:=(1,300);", "the limit is 255"),
        ("a:=(1 2);", "expected a comma or `)`, not `2);`"),
        ("a:=(1,2", "not the end of the file"),
        ("a:=(1,2);\nb:=a^-1;", "line 2: expected cycles"),
        ("a:=(1,2)*(2,3);", "only cycles and lists of them are read"),
        ("a:=(1,2);Gen:=[a,c];", "`c` is not defined"),
        ("a:=(1,2);ip:=[[1],[1]];", "point 1 comes twice in `ip`"),
        ("a:=();", "no permutation moves a point"),
        ("lrx-2", "give lrx a size from 3 to 255"),
        ("burnt_pancake-128", "from 1 to 127"),
        (
            "puzzle = 'lrx-5'\ncosts = { L = 101 }",
            "line 2: `costs`: the cost of `L` must be a whole number from 1 to 100",
        ),
        ("puzzle = 'lrx-5'\ncosts = 3", "expected moves with whole numbers"),
        ("puzzle = 'lrx-5'\ncosts = { Y = 3 }", "is not a move"),
    ] {
        assert!(refusal(text).contains(message), "{text}: {}", refusal(text));
    }
}

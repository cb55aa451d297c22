use super::*;

#[test]
fn the_column_is_found_by_its_header() {
    for separator in [",", ";", "\t", ", ", " | "] {
        let file = format!("id,Scramble ,time\n1,{A},9.1\n,,\n2,\"{B}\",8\n").replace(',', separator);
        assert_cubes(&file.replace(" |  | ", ""), &[A, B]);
    }
    assert_cubes(&format!("| # | Moves |\n|---|:--|\n| 1 | {A} |\n| 2 | `{B}` |\n"), &[A, B]);
    assert_eq!(cubes(format!("id,scramble\n#1,{A}\nid,scramble\n#2,{B}\n")), [A, B]);
}

#[test]
fn titles_above_the_header_are_skipped() {
    let file = format!("sep=;\nScrambles, week 3\nExported;2024-01-02\n;\nid;scramble\n1;{A}\n");
    assert_eq!(numbered(Records::new(file.as_bytes(), Puzzle::Cube)), [(6, A.to_owned())]);
}

#[test]
fn a_title_padded_to_four_columns_is_not_a_grid() {
    assert_eq!(layouts("Levels,,,\n,,,\nid,name,code,steps\n1,a,4WVE1,81\n"), ["4WVE1"]);
}

#[test]
fn cstimer_csv_may_have_anything_in_a_comment() {
    let file = format!(
        "No.;Time;Comment;Scramble;Date;P.1\r\n1;9.10;\"slow; \"\"sad\"\"\r\nday\";{A};2024-01-02;9.10\r\n2;DNF(8.01);5\" cube;{B};;"
    );
    assert_eq!(numbered(Records::new(file.as_bytes(), Puzzle::Cube)), [(2, A.to_owned()), (4, B.to_owned())]);
}

#[test]
fn a_bare_quote_in_a_comment_swallows_no_row() {
    for last in ["5\" cube", "5\"", "fine"] {
        let file = format!("No.;Comment;Scramble\n1;\"wow;{A}\n2;;{B}\n3;{last};{A}\n4;\"oh;{B}\n");
        assert_eq!(cubes(file), [A, B, A, B]);
    }
}

#[test]
fn a_column_is_chosen_by_its_content_too() {
    assert_eq!(cubes(format!("Case,Algorithm,Moves\none,{A},4\ntwo,{B},3 HTM\n")), [A, B]);
    assert_eq!(cubes(format!("Scramble #,State,Scramble\n1,Ohio,{A}\n")), [A]);
    assert_eq!(layouts("layout,code\nLevel one,1A9BF0C00\n"), ["1A9BF0C00"]);
    // A slip does not make another column the state's.
    assert_eq!(cubes(format!("moves,alg\nR Q,{B}\n{A},{B}\nQ,{B}\n")), ["R Q", A, "Q"]);
}

#[test]
fn a_column_can_be_named_or_numbered() {
    let column = |file: &str, name: &str| texts(Records::new(file.as_bytes(), Puzzle::Cube).column(name));
    let file = format!("R U\nscramble,My Solution\n{A},{B}\n");
    assert_eq!(column(&file, "my solution"), [B]);
    assert_eq!(column(&file[4..], "2"), [B]);
    assert_eq!(column(&format!("\"54.03\";\"{A}\";\"2025-01-08\"\n"), "2"), [A]);
    assert_eq!(column(&format!("mine\n{A}\n"), "mine"), [A]);

    let error = Records::new(file.as_bytes(), Puzzle::Cube).column("other").next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "no column is named `other` among `scramble`, `My Solution`");
}

#[test]
fn an_unknown_header_asks_for_the_column() {
    let error = Records::new(format!("id,mix\n1,{A}\n").as_bytes(), Puzzle::Cube).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("`id`, `mix`") && error.remedy() == Some(&puzzlebase::Remedy::NameColumn));
}

#[test]
fn a_faulty_row_costs_only_itself() {
    let found = cubes(format!("id,scramble\n1,\n2,R, U, F\n\"3 R U\n4,{A}\n"));
    assert_faulty(&found[0], "nothing in column `scramble`");
    assert_faulty(&found[1], "4 cells");
    assert_faulty(&found[2], "quote");
    assert_eq!(found[3..], [A]);
}

#[test]
fn a_mistyped_first_row_is_kept_above_a_repeated_header() {
    assert_eq!(cubes(format!("id,moves\n1,R Q\nid,moves\n2,{A}\n")), ["R Q", A]);
    assert_eq!(cubes(format!("moves\nR Q\nmoves\n{A}\n")), ["R Q", A]);
}

#[test]
fn a_header_implies_the_form_and_the_form_picks_the_column() {
    let first = |records: Records<&[u8]>| {
        let record = records.map(Result::unwrap).next().unwrap();
        (record.text().unwrap().to_owned(), record.form())
    };
    let read = |file: &'static str| Records::new(file.as_bytes(), Puzzle::Klotski);
    let file = "rank,short_code,common_code\n4091296,4WVE1,1A9BF0C00\n";
    assert_eq!(first(read(file)), ("1A9BF0C00".to_owned(), Some("common")));
    assert_eq!(first(read(file).form("rank")), ("4091296".to_owned(), Some("rank")));
    assert_eq!(first(read("Short code\n1A9BF\n")), ("1A9BF".to_owned(), Some("short")));
}

#[test]
fn a_cell_may_hold_a_grid() {
    assert_eq!(layouts(format!("name,grid\nclassic,\"{GRID}\"\n")), [GRID]);
    assert_eq!(layouts(format!("grid\n\"{GRID}\"\n{GRID}\n")), [GRID, GRID]);
}

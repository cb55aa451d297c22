//! Layouts as people write them.

use proptest::prelude::*;
use puzzlebase::{
    ErrorKind,
    klotski::{CommonCode, Form, NamedLayout, RawCode},
};

use super::{INDEX, any_layout, code, naive};
use crate::common::seeded;

const CLASSIC: &[&str] = &[
    "1a9bf0c",
    " 0x1A9BF0C00 ",
    "\u{feff}1A9BF0C00\u{a0}",
    "１Ａ９ＢＦ０Ｃ",
    "\"1A9BF0C00\"",
    "=\"1A9BF0C00\"",
    "'1A9BF0C00",
    "4wve1",
    "CommonCode         1A9BF0C00",
    "shortcode: 4WVE1",
    "rank               4091296",
    "RawCode            603EDF5CAFFF5E2",
    "grid               ^##^v##v^<>^voovo..o",
    "name               横刀立马 (heng-dao-li-ma)",
    "name b b c\nname b b c\nd e e f\nd g h f\ni . . j",
    "classic",
    "横刀立马",
    "橫刀立馬",
    "heng-dao-li-ma",
    "Héng Dāo Lì Mǎ",
    "hengdaolima",
    "^##^v##v^<>^voovo..o",
    "^##^V##V^<>^VOOVO__O",
    "↑##↑ ↓##↓ ↑←→↑ ↓oo↓ o··o",
    "^AA^/vAAv/^<>^/voov/o..o",
    "HAAIHAAIJBBKJNOKP@@Q",
    "ovvc/ovvc/deef/dghf/i..j",
    "abbc/abbc/deef/dghf/i..j/",
    "abbc/\nabbc/\ndeef/\ndghf/\ni..j",
    "abbc\\nabbc\\ndeef\\ndghf\\ni..j",
    "abbc|abbc|deef|dghf|i..j",
    "abbc, abbc, deef, dghf, i..j",
    "abbc\rabbc\rdeef\rdghf\ri..j",
    "abbc\nabbc\ndeef\ndghf\ni  j",
    "abbcabbcdeefdghfi  j",
    "a b b c\r\na b b c\r\nd e e f\r\nd g h f\r\ni . . j\r\n",
    "a b b c / a b b c / d e e f / d g h f / i . . j",
    "a b b c a b b c d e e f d g h f i . . j",
    "a\tb\tb\tc\na\tb\tb\tc\nd\te\te\tf\nd\tg\th\tf\ni\t\t\tj",
    "a;b;b;c\na;b;b;c\nd;e;e;f\nd;g;h;f\ni;;;j",
    "2,1,1,3;2,1,1,3;4,5,5,6;4,7,8,6;9,0,0,10",
    "2113,2113,4556,4786,9002",
    "35131111341312212002",
    "3 5 1 3\n1 1 1 1\n3 4 1 3\n1 2 2 1\n2 0 0 2",
    "######\n#a**b#\n#a**b#\n#cdde#\n#cfge#\n#h  i#\n##--##",
    "######\n#a**b#\n#a**b#\n#cdde#\n#cfge#\n#h  i#\n##  ##",
    "######/#o**b#/#o**b#/#cdde#/#cfge#/#h..i#/##..##",
    "#######a**b##a**b##cdde##cfge##h..i###--##",
    "######\n#^##^#\n#v##v#\n#^<>^#\n#voov#\n#o..o#\n######",
    "# # # # # #\n# a b b c #\n# a b b c #\n# d e e f #\n# d g h f #\n# i     j #\n# #     # #",
    "XXXXXX\nXabbcX\nXabbcX\nXdeefX\nXdghfX\nXi..jX\nXX..XX",
    "+----+\n|abbc|\n|abbc|\n|deef|\n|dghf|\n|i..j|\n+-  -+",
    "┌─────────┐\n│ a b b c │\n│ a b b c │\n│ d e e f │\n│ d g h f │\n│ i     j │\n└──     ──┘",
    "| a | b | b | c |\n|---|---|---|---|\n| a | b | b | c |\n| d | e | e | f |\n| d | g | h | f |\n| i |   |   | j |",
    "张曹曹马\n张曹曹马\n赵关关黄\n赵卒卒黄\n卒空空卒",
    "张曹曹马\n张曹曹马\n赵关关黄\n赵兵兵黄\n兵\u{3000}\u{3000}兵",
    "张飞 曹操 曹操 马超\n张飞 曹操 曹操 马超\n赵云 关羽 关羽 黄忠\n赵云 小卒 小卒 黄忠\n小卒 空 空 小卒",
    "张，曹，曹，马；张，曹，曹，马；赵，关，关，黄；赵，卒，卒，黄；卒，空，空，卒",
    "[[2,1,1,3],[2,1,1,3],[4,5,5,6],[4,7,8,6],[9,0,0,10]]",
    "[2,1,1,3,2,1,1,3,4,5,5,6,4,7,8,6,9,null,null,10]",
    "[[ 2  1  1  3]\n [ 2  1  1  3]\n [ 4  5  5  6]\n [ 4  7  8  6]\n [ 9  0  0 10]]",
    "[[-1,-1,-1,-1,-1,-1],[-1,2,1,1,3,-1],[-1,2,1,1,3,-1],[-1,4,5,5,6,-1],[-1,4,7,8,6,-1],[-1,9,0,0,10,-1],[-1,-1,0,0,-1,-1]]",
    "['abbc', 'abbc', 'deef', 'dghf', 'i..j']",
    "2113/2113/4556/4776/7007",
    "2113/2113/4556/4786/9__0",
    "^11^/v11v/^<>^/v22v/2..2",
    "[[3,1,1,3],[3,1,1,3],[3,2,2,3],[3,4,4,3],[4,0,0,4]]",
    "[[0,1,1,2],[0,1,1,2],[3,4,4,5],[3,6,7,5],[8,-1,-1,9]]",
    "[[2,-1,-1,3],[2,-1,-1,3],[4,5,5,6],[4,7,8,6],[9,0,0,10]]",
    "a@@c/a@@c/deef/dghf/i..j",
    "abbc/abbc/deef/dghf/i--j",
    "{{2,1,1,3},{2,1,1,3},{4,5,5,6},{4,7,8,6},{9,0,0,10}}",
    "int[][] board = new int[][]{{2,1,1,3},{2,1,1,3},{4,5,5,6},{4,7,8,6},{9,0,0,10}};",
    "array([[2., 1., 1., 3.],\n [2., 1., 1., 3.],\n [4., 5., 5., 6.],\n [4., 7., 8., 6.],\n [9., 0., 0., 10.]], dtype=float32)",
    "((2,1,1,3),(2,1,1,3),(4,5,5,6),(4,7,8,6),(9,None,None,10)),",
    "[2 1 1 3; 2 1 1 3; 4 5 5 6; 4 7 8 6; 9 0 0 10]",
    "[['a','b','b','c'],['a','b','b','c'],['d','e','e','f'],['d','g','h','f'],['i',' ','','j']]",
    r#"{"common_code": "1A9BF0C00", "rank": 4091296}"#,
];

#[test]
fn every_spelling_of_the_classic_layout_is_read() {
    let wrong = CLASSIC.iter().map(|text| (text, INDEX.parse(text, None).map_err(|error| error.to_string())));
    let wrong: Vec<_> = wrong.filter(|(_, read)| *read != Ok(CommonCode::CLASSIC)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn near_misses_are_refused_with_their_cause() {
    let cases = [
        ("", "no layout"),
        ("3A9BF0C00", "2x2"),
        ("1A9BG0C00", "column 5: `G` is not a hex digit"),
        ("  1A9B-F0C00", "column 7: `-`"),
        ("1A9BF0C000", "at most 9"),
        ("ZZZZZ", "29,334,497"),
        ("4WVEI", "column 5: `I`"),
        ("1A9BF", "as a CommonCode it is 1A9BF0000, as a ShortCode 0"),
        ("603EDF5CAFFF5E2", "the form `raw`"),
        ("3091296", "the form `rank`"),
        ("abbc\nabbc\ndeef\nd.hf\nig.j\n\nCommonCode 1A9BF0C00", "the drawing is 1A98FCC00"),
        ("169-0u-7472", "klotski-groups"),
        ("heng-dao-li-mo", "did you mean `heng-dao-li-ma`"),
        ("横刀立吗", "did you mean `横刀立马`"),
        ("1.2E+08", "spreadsheet"),
        ("1,20e+08", "spreadsheet"),
        ("1E+08", "spreadsheet"),
        ("120000000.0", "spreadsheet"),
        ("120,000,000", "spreadsheet"),
        ("20000000", "200000000 cut short, or 020000000"),
        ("30000000", "may be 030000000"),
        ("abbc/abbc/deef/dghf/ik.j", "2 empty cells"),
        ("abbc/abbc/ddef/dghf/i..j", "`d` (row 3, cell 1) joins 3"),
        ("abbc\nabbc\ndeee\ndghf\ni..j", "`e` (row 3, cell 2)"),
        ("abbc/abbc/deef/dghf", "4 rows"),
        ("abbc/abbc/deef", "3 rows"),
        ("aaddi/bbeg./bbeh./ccffj", "on its side"),
        ("abbc/abbc/deef/dghf/i..", "row 5 has 3 cells"),
        ("abbc/abbc/deef/dghf/i..j/k..l", "6 rows"),
        ("^##^v##v^<>^voovo..", "has 19"),
        ("^##^v##v^<o^voovo..o", "`>` on its right"),
        ("^##^v##vv<>^ooovo..o", "`v` (row 3, cell 1) is half a shape"),
        ("aabb/aabb/..../..../....", "second"),
        ("abcd/efgh/..../..../....", "no 2x2"),
        ("35131111341312212001", "part of no block"),
        ("35131111342312212002", "other cells must be 1"),
        (r#"[{"shape": [2, 2], "position": [4, 0]}]"#, "block 1: at [4, 0] it leaves the board"),
        (
            r#"[{"shape": [2, 2], "position": [0, 0]}, {"shape": [1, 3], "position": [3, 0]}]"#,
            "block 2: no block has the shape 1x3",
        ),
        (r#"[{"shape": [2, 2], "position": [0, 0]}, {"shape": [1, 1], "position": [1, 1]}]"#, "overlaps"),
        (r#"[{"shape": [2, 2], "position": [-1, 0]}]"#, "position"),
        (r#"[{"shape": [2, 2] "position": [0, 0]}]"#, "line 1 column 19"),
        (r#"{"boardSize": [6, 6], "blocks": []}"#, "boardSize"),
        ("\u{7}abbc/abbc", "rows"),
        ("aaaaaaaaaaaaaaaaaa      aaaaaaaaaaaaaaaaaa", "cells"),
        ("(a b b c/a b b c/d e e f/d g h f/i . . j", "`(a` (row 1, cell 1) is no label"),
        ("3113/3113/3223/3443/.00.", "ambiguous"),
        ("a11b/a11b/c77d/c..d/77ee", "by touching cells"),
        ("7bb7/7bb7/ffgg/hhii/0jj0", "ambiguous"),
        ("sunshine", "no layout is called `sunshine`"),
        ("the long and winding road", "traditional names"),
        ("一夫当关", "no layout is called"),
    ];
    let said =
        |text| INDEX.parse(text, None).map_or_else(|error| error.to_string(), |layout| format!("read as {layout}"));
    let wrong: Vec<_> = cases
        .iter()
        .map(|(text, cause)| (text, cause, said(text)))
        .filter(|(_, cause, said)| !said.contains(*cause))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_named_form_is_obeyed() {
    assert_eq!(INDEX.parse("1A9BF", Some(Form::Common)).unwrap(), code("1A9BF0000"));
    assert_eq!(INDEX.rank(INDEX.parse("1A9BF", Some(Form::Short)).unwrap()).to_string(), "1A9BF");
    assert_eq!(INDEX.parse("4091296.0", Some(Form::Rank)).unwrap(), CommonCode::CLASSIC);
    assert_eq!(INDEX.parse(r#"[{"shape": [2.0, "2"], "position": [0, 1]}]"#, Some(Form::Grid)).unwrap(), code("1"));
    assert_eq!(INDEX.parse("4,091,296", Some(Form::Rank)).unwrap(), CommonCode::CLASSIC);
    assert_eq!(INDEX.parse("0x20000000", None).unwrap(), code("2"));
    for (text, form) in [
        ("4WVE1", Form::Common),
        ("1A9BF0C00", Form::Grid),
        ("1.2E+08", Form::Short),
        ("4.09E+06", Form::Rank),
        ("29334498", Form::Rank),
        ("99999999999999999999999", Form::Rank),
        ("603EDF5CAFFF5E3", Form::Raw),
    ] {
        assert_eq!(INDEX.parse(text, Some(form)).unwrap_err().kind(), ErrorKind::InvalidInput, "{text}");
    }
}

#[test]
fn every_name_finds_its_own_layout() {
    assert!(NamedLayout::all().count() >= 12);
    for named in NamedLayout::all() {
        for name in [named.pinyin, named.chinese, &named.pinyin.replace('-', "")] {
            assert_eq!(INDEX.parse(name, None).unwrap(), named.layout, "{name}");
        }
    }
}

#[test]
fn huge_and_deep_input_is_refused_in_a_short_message() {
    for text in
        ["a".repeat(2 << 20), "ab/".repeat(200_000), "[".repeat(500_000), "{\"a\":".repeat(100_000), "é ".repeat(9000)]
    {
        assert!(INDEX.parse(&text, None).unwrap_err().to_string().len() < 300);
    }
}

/// Each cell's block, counting from 0; `None` for an empty cell.
fn block_numbers(layout: CommonCode) -> [Option<usize>; 20] {
    let mut cells = [None; 20];
    for (number, (shape, (row, column))) in naive::blocks(naive::decode(layout.get()).unwrap()).into_iter().enumerate()
    {
        shape.iter().for_each(|&(down, across, _)| cells[(4 * (row + down) + column + across) as usize] = Some(number));
    }
    cells
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_is_printed_reads_back(layout in any_layout()) {
        let (rank, board) = (INDEX.rank(layout), layout.board());
        for text in [layout.to_string(), board.to_string(), board.grid()] {
            prop_assert_eq!(INDEX.parse(&text, None).unwrap(), layout, "{}", text);
        }
        for (text, form) in [
            (format!("{layout:#}"), Form::Common),
            (rank.to_string(), Form::Short),
            (rank.get().to_string(), Form::Rank),
            (RawCode::from(layout).to_string(), Form::Raw),
        ] {
            prop_assert_eq!(INDEX.parse(&text, Some(form)).unwrap(), layout, "{}", text);
            if matches!(form, Form::Common | Form::Short) {
                match INDEX.parse(&text, None) {
                    Ok(read) => prop_assert_eq!(read, layout),
                    Err(error) => prop_assert!(error.to_string().contains(&layout.to_string()), "{}", error),
                }
            }
        }
    }

    #[test]
    fn a_grid_is_read_in_any_labels_and_separators(
        layout in any_layout(),
        labels in prop::sample::select(vec!["abcdefghijklmno", "ijklmnopqrstuvw", "123456789ABCDEF", "曹关张赵马黄甲乙丙丁戊己庚辛壬"])
            .prop_flat_map(|labels| Just(labels.chars().collect::<Vec<_>>()).prop_shuffle()),
        empty in prop::sample::select(vec![".", "_", "@", "0", "空"]),
        (across, suffix) in prop::sample::select(vec![("", ""), (" ", ""), (" ", "x1"), (",", ""), ("\t", "x1")]),
        down in prop::sample::select(vec!["\n", "\r\n", "/", ";"]),
        walled in any::<bool>(),
    ) {
        let cells = block_numbers(layout).map(|block| block.map_or(empty.into(), |block| format!("{}{suffix}", labels[block])));
        let mut rows: Vec<_> = cells.chunks(4).map(|row| row.join(across)).collect();
        if walled {
            rows = rows.iter().map(|row| ["#", row, "#"].join(across)).collect();
            rows = [vec![["#"; 6].join(across)], rows, vec![["#", "#", "-", "-", "#", "#"].join(across)]].concat();
        }
        let text = rows.join(down);
        prop_assert_eq!(INDEX.parse(&text, None).map_err(|error| error.to_string()), Ok(layout), "{}", text);
    }

    #[test]
    fn labels_that_name_shapes_give_the_layout_or_show_it_among_others(layout in any_layout(), numbered in any::<bool>()) {
        let (shapes, numbers) = (naive::text(naive::decode(layout.get()).unwrap()), block_numbers(layout));
        let label = |(sign, number): (char, Option<usize>)| match sign {
            '.' => '0',
            'o' => '7',
            _ if numbered => char::from(b'a' + number.unwrap() as u8),
            '#' => '1',
            '<' | '>' => '2',
            _ => '3',
        };
        let text: String = shapes.chars().zip(numbers).map(label).collect();
        // A lone `7` shows what the label means; without one, touching cells may be a block.
        let is_single = |cell: usize| text.as_bytes()[cell] == b'7';
        let is_lone = |cell: usize| (0..20).all(|other: usize| !is_single(other) || (cell / 4).abs_diff(other / 4) + (cell % 4).abs_diff(other % 4) != 1);
        if (0..20).any(|cell| is_single(cell) && is_lone(cell)) {
            match INDEX.parse(&text, None) {
                Ok(read) => prop_assert_eq!(read, layout, "{}", text),
                Err(error) => prop_assert!(!numbered && [&*layout.to_string(), "one 2x2"].iter().any(|said| error.to_string().contains(said)), "{}: {}", text, error),
            }
        }
    }

    #[test]
    fn blanks_within_a_wall_are_empty_cells(layout in any_layout()) {
        let cells = block_numbers(layout).map(|block| block.map_or(' ', |block| char::from(b'a' + block as u8)));
        let rows: String = cells.chunks(4).map(|row| format!("#{}#\n", String::from_iter(row))).collect();
        let text = format!("######\n{rows}##--##");
        prop_assert_eq!(INDEX.parse(&text, None).map_err(|error| error.to_string()), Ok(layout), "{}", text);
    }

    #[test]
    fn shape_digits_and_lists_of_blocks_are_read(layout in any_layout(), turn in 0..15usize) {
        let grid = naive::decode(layout.get()).unwrap();
        let digits = naive::text(grid).replacen('#', "5", 1).replace(['#', '>', 'v'], "1");
        let digits = digits.replace('<', "4").replace('^', "3").replace('o', "2").replace('.', "0");
        let mut blocks = naive::blocks(grid);
        let turn = turn % blocks.len();
        blocks.rotate_left(turn);
        let list = |form: &str| {
            let block = |&(shape, (row, column)): &(naive::Shape, (i32, i32))| {
                let &(down, across, _) = shape.last().unwrap();
                let numbers = [("H", down + 1), ("W", across + 1), ("R", row), ("C", column)];
                numbers.iter().fold(form.to_owned(), |block, (mark, number)| block.replace(mark, &number.to_string()))
            };
            format!("[{}]", blocks.iter().map(block).collect::<Vec<_>>().join(",\n"))
        };
        let plain = list(r#"{"shape": [H, W], "position": [R, C]}"#);
        let nested = list(r#"{"location": {"x": C, "y": R}, "goal": {"x": 1, "y": 3}, "width": W, "height": H}"#);
        for text in [digits, nested, format!(r#"{{"name": "x", "blocks": {plain}}}"#), plain, list("{'x': C, 'y': R, 'w': W, 'h': H}")] {
            prop_assert_eq!(INDEX.parse(&text, None).map_err(|error| error.to_string()), Ok(layout), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn runs_of_the_signs_that_grids_have_give_a_layout_or_a_printable_error(
        runs in prop::collection::vec((r"[a015#o^v<>. ,;|/\n\t\[\]{}'\x22=+\-空│]|-1", prop::sample::select(vec![1, 1, 1, 2, 4, 6, 18])), 0..30),
    ) {
        let text: String = runs.iter().map(|(sign, count)| sign.repeat(*count)).collect();
        match INDEX.parse(&text, None) {
            Ok(layout) => prop_assert!(naive::decode(layout.get()).is_some()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
        }
    }

    #[test]
    fn a_slip_gives_a_layout_or_a_printable_error(
        text in prop::sample::select(CLASSIC),
        slips in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, "[ -~\n\t\u{1b}é空│]{0,2}"), 1..4),
        form in prop::sample::select(vec![None, None, None, Some(Form::Common), Some(Form::Short), Some(Form::Grid), Some(Form::Raw), Some(Form::Rank)]),
    ) {
        let mut letters: Vec<char> = text.chars().collect();
        for (at, cut, added) in slips {
            let at = at.index(letters.len() + 1);
            letters.splice(at..letters.len().min(at + cut), added.chars());
        }
        match INDEX.parse(&String::from_iter(letters), form) {
            Ok(layout) => prop_assert!(naive::decode(layout.get()).is_some()),
            Err(error) => prop_assert!(error.kind() == ErrorKind::InvalidInput && !error.to_string().contains(char::is_control), "{}", error),
        }
    }
}

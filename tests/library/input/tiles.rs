//! Files of boards of sliding tiles.

use puzzlebase::tiles;

use super::*;

const EIGHT: &str = "8 6 7 2 5 4 3 0 1";
const FIFTEEN: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";

/// Each record's board, or `!` and its error.
fn boards(file: &str) -> Vec<String> {
    let read = |text: &String| {
        text.parse::<tiles::Board>().map_or_else(|error| format!("!{error}"), |board| board.to_string())
    };
    texts(Records::new(file.as_bytes(), Puzzle::Tiles)).iter().map(read).collect()
}

#[test]
fn boards_are_told_apart_with_or_without_a_gap() {
    let written = [
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 . 15",
        "8 6 7\n2 5 4\n3 _ 1",
        EIGHT,
        "1 2 3 0",
        "3 1 2 0",
        "4 1 2\n5 0 3",
    ];
    for gap in ["\n", "\n\n", "\r\n"] {
        assert_eq!(
            boards(&written.join(gap)),
            [FIFTEEN, EIGHT, EIGHT, "1 2 3 0", "3 1 2 0", "4 1 2 / 5 0 3"],
            "{gap:?}"
        );
    }
}

#[test]
fn boards_are_read_as_programs_and_spreadsheets_save_them() {
    for file in [
        "8,6,7,2,5,4,3,0,1\n8,6,7,2,5,4,3,0,1\n",
        "8,6,7\n2,5,4\n3,0,1\n\n8,6,7\n2,5,4\n3,0,1\n",
        "id,board\n1,8 6 7 2 5 4 3 0 1\n2,\"8,6,7,2,5,4,3,0,1\"\n",
        "1. 8 6 7 2 5 4 3 0 1\n2. 8 6 7 2 5 4 3 0 1 // hard\n",
        "[[8,6,7,2,5,4,3,0,1],[8,6,7,2,5,4,3,0,1]]",
        "[[[8,6,7],[2,5,4],[3,0,1]],[[8,6,7],[2,5,4],[3,0,1]]]",
        "[[8,6,7],[2,5,4],[3,0,1]]\n[[8,6,7],[2,5,4],[3,0,1]]\n",
        "{\"board\": [[8,6,7],[2,5,4],[3,0,1]]}\n{\"board\": \"8 6 7 2 5 4 3 0 1\"}\n",
        "[[8 6 7]\n [2 5 4]\n [3 0 1]]\n[[8 6 7]\n [2 5 4]\n [3 0 1]]\n",
        "[[8 6 7 2 5 4 3 0 1]\n [8 6 7 2 5 4 3 0 1]]\n",
        "[[[8 6 7]\n  [2 5 4]\n  [3 0 1]]\n\n [[8 6 7]\n  [2 5 4]\n  [3 0 1]]]\n",
        "array([[8, 6, 7],\n       [2, 5, 4],\n       [3, 0, 1]])\n867254301\n",
        "+---+---+---+\n| 8 | 6 | 7 |\n+---+---+---+\n| 2 | 5 | 4 |\n+---+---+---+\n| 3 | _ | 1 |\n+---+---+---+\n867254301",
    ] {
        assert_eq!(boards(file), [EIGHT; 2], "{file}");
    }
}

#[test]
fn a_board_with_a_slip_gets_one_error() {
    for (rows, cause) in [("8 6 7\n2 5 5\n3 0 1", "tile 5 is repeated"), ("8 6 7\n2 5\n3 0 1", "row 2 has 2")] {
        let [slip, next] = boards(&format!("{rows}\n{EIGHT}")).try_into().unwrap();
        assert_faulty(&slip, cause);
        assert_eq!(next, EIGHT);
    }
}

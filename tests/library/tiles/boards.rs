//! Boards as text, their moves and their pictures.

use puzzlebase::{Remedy, tiles::Board};

use crate::common::dice::Dice;

#[test]
fn a_board_reads_the_same_however_it_is_written() {
    let wanted = Board::new(3, &[8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap();
    for text in [
        "8 6 7 2 5 4 3 0 1",
        "8,6,7,2,5,4,3,9,1",
        "867254301",
        "8.0e+00 6.0e+00 7.0e+00 2.0e+00 5.0e+00 4.0e+00 3.0e+00 0.0e+00 1.0e+00 # hardest",
        "867/254/3_1",
        "8 6 7 / 2 5 4 / 3 . 1",
        "8 6 7; 2 5 4; 3 x 1",
        "\u{feff}8\t6\t7\r\n2\t5\t4\r\n3\t0\t1\r\n",
        "[[8, 6, 7], [2, 5, 4], [3, null, 1]]",
        "[[8 6 7]\n [2 5 4]\n [3 0 1]]",
        "array([[8., 6., 7.],\n       [2., 5., 4.],\n       [3., 0., 1.]], dtype=float32)",
        "array([8, 6, 7, 2, 5,\n       4, 3, 0, 1], dtype=uint8)",
        "((8, 6, 7), (2, 5, 4), (3, 0, 1))",
        "{8, 6, 7, 2, 5, 4, 3, 0, 1}",
        "+---+---+---+\n| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n| 3 | _ | 1 |\n+---+---+---+",
    ] {
        assert_eq!(text.parse::<Board>().map_err(|error| error.to_string()), Ok(wanted), "{text}");
    }
}

#[test]
fn all_that_is_printed_reads_back() {
    let mut dice = Dice(8);
    for (width, height) in [(2, 2), (3, 2), (2, 3), (2, 8), (4, 4), (9, 4), (6, 6), (18, 2)] {
        let board = Board::new(width, &dice.shuffled(0..(width * height) as u8)).unwrap();
        for text in [board.to_string(), board.drawing()] {
            assert_eq!(text.parse::<Board>().unwrap(), board);
        }
        assert_eq!(board.goal(&board.goal_name()).unwrap(), board);
        assert_eq!(board.svg(&board).matches("<text").count(), width * height - 1);
    }
}

#[test]
fn a_bad_board_is_told_why() {
    for (text, cause) in [
        ("1 2 3 4 5 5 7 8 0", "tile 5 is repeated, and tile 6 is missing"),
        ("1 2 3 4 5 66 7 8 0", "tile 66 is too high, and tile 6 is missing"),
        ("1 2 3 4 0 6 7 8 0", "the blank is repeated, and tile 5 is missing"),
        ("1 2 3 / 4 5 / 7 8 0", "row 2 has 2"),
        ("1 2 3 4 5 6 0", "7 numbers fill no board"),
        ("1,2,3,0,#N/A,5", "`#N` is no tile"),
        ("1 2 3.5 0", "`3.5` is no tile"),
        ("[[[1, 2], [3, 0]], [[1, 2], [0, 3]],]", "a list of boards"),
        ("1 2 three 0", "`three` is no tile"),
        ("1 2 -3 0", "`-3` is no tile"),
        ("", "from 4 to 36"),
        (&"1 ".repeat(49), "from 4 to 36"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_flat_list_that_is_no_square_needs_its_width() {
    assert_eq!(Board::parse("1 2 3 4 5 0", None).unwrap_err().remedy(), Some(&Remedy::NameWidth));
    assert_eq!(Board::parse("1 2 3 4 5 0", Some(2)).unwrap().to_string(), "1 2 / 3 4 / 5 0");
    for (text, width) in [("1 2 3 4 5 0", 4), ("1 2 3 4 5 0", 0), ("1 2 3 4 5 0", 6), ("1 2 3 / 4 5 0", 2)] {
        assert!(Board::parse(text, Some(width)).is_err(), "{text} in {width}");
    }
}

#[test]
fn a_tile_pushes_those_before_it_and_a_bad_move_is_named() {
    let board: Board = "1 2 3 / 4 5 6 / 7 8 0".parse().unwrap();
    assert_eq!(board.play("7, 1 // two moves").unwrap().to_string(), "0 2 3 1 5 6 4 7 8");
    assert_eq!(board.play("8 7 4 1").unwrap(), board.play("[7, 1]").unwrap());
    for (moves, cause) in
        [("8 1", "move 2: tile 1 cannot move"), ("0", "tile 0 cannot move"), ("8 U", "`U` is no tile")]
    {
        let error = board.play(moves).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

//! Klotski's tables as those of any puzzle, with states and moves as text.

use puzzlebase::{
    Distance, ErrorKind,
    catalog::{AnyTable, Puzzle, Question, Sample},
    klotski::{CommonCode, Distances, Metric},
};

use super::{code, published, tables::STEPS};
use crate::common::tables::shared;

#[test]
fn each_form_is_read_and_written_as_a_common_code() {
    let table: AnyTable = shared("klotski-steps");
    assert!(table.puzzle() == Puzzle::Klotski && table.downcast::<Distances>().is_some());
    for (text, form) in [("classic", None), ("abbc/abbc/deef/dghf/i..j", None), ("4091296", Some("rank"))] {
        let state = table.parse(text, form).unwrap();
        assert_eq!(state.board(), Some(CommonCode::CLASSIC.board()));
        assert_eq!(table.write(&state).unwrap(), "1A9BF0C00");
        assert_eq!(table.lookup(&state).unwrap(), Distance::Exact(81));
    }
    assert_eq!(table.parse("3A9BF0C00", None).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!(table.check_form("short").is_ok() && table.check_form("facelets").is_err());
}

#[test]
fn an_answer_names_moves_by_their_cells() {
    let table: AnyTable = shared("klotski-steps");
    let question = Question::new().best(true).solutions(2);
    let answer = table.answer(&table.parse("classic", None).unwrap(), question).unwrap();
    assert_eq!(answer.distance, Distance::Exact(81));

    let classic = CommonCode::CLASSIC.board();
    let name = |slide: &puzzlebase::klotski::Move| format!("{}-{}", slide.from().cell(), slide.to().cell());
    assert_eq!(answer.best.unwrap(), Vec::from_iter(STEPS.best_moves(&classic).unwrap().iter().map(name)));
    let solutions = answer.solutions.unwrap();
    assert!(solutions.len() == 2 && solutions[0] != solutions[1]);
    for solution in solutions {
        let mut board = classic;
        for word in solution.split(' ') {
            let slide = board.moves(Metric::Steps).into_iter().find(|slide| name(slide) == word).unwrap();
            board = board.apply(slide).unwrap();
        }
        assert_eq!((solution.split(' ').count(), board.code().head()), (81, 13));
    }

    let stuck = table.answer(&table.parse("1AAEF0C00", None).unwrap(), question).unwrap();
    assert_eq!((stuck.distance, stuck.best, stuck.solutions), (Distance::Unsolvable, Some(vec![]), Some(vec![])));
}

#[test]
fn layouts_are_drawn_and_listed_by_distance() {
    let table: AnyTable = shared("klotski-steps");
    let request = Sample::new(50).depths(100..=110).seed(1);
    for (erased, typed) in table.sample(&request).unwrap().zip(STEPS.sample(&request).unwrap()) {
        let erased = erased.unwrap();
        assert_eq!(erased.state.board(), Some(typed.unwrap().state));
        assert_eq!(table.lookup(&erased.state).unwrap(), erased.distance);
        assert!((100..=110).contains(&erased.distance.to_number()));
    }

    let listed: Vec<_> = table.states_at(137..=u32::MAX).unwrap().map(Result::unwrap).collect();
    assert!(listed.iter().map(|(_, distance)| distance.to_number()).eq([137; 8].into_iter().chain([138; 6])));
    assert!(listed[8..].iter().map(|(state, _)| state.board().unwrap().code()).eq(published::HARDEST.map(code)));
}

#[test]
fn what_a_table_cannot_say_is_refused() {
    let steps: AnyTable = shared("klotski-steps");
    let classic = steps.parse("classic", None).unwrap();
    assert_eq!(steps.scramble(&classic).unwrap_err().kind(), ErrorKind::WrongTable);
    assert!(steps.answer(&classic, Question::new().neutral(true)).unwrap_err().to_string().contains("one way only"));
    assert!(shared::<AnyTable>("cube-eo").lookup(&classic).unwrap_err().to_string().contains("another puzzle"));
    for name in ["klotski-index", "klotski-groups"] {
        let error = shared::<AnyTable>(name).lookup(&classic).unwrap_err();
        assert!(error.kind() == ErrorKind::WrongTable && error.to_string().contains("holds no distances"), "{error}");
    }
}

//! Real tables with damaged sections. A lookup gives the sound table's answer, or says that the file is damaged.

use std::{
    fmt::Debug,
    fs::File,
    io::{Seek, SeekFrom, Write},
};

use puzzlebase::{
    ErrorKind, Result,
    catalog::{AnyTable, Catalog, Question, Sample, TableFile},
    cube::{self, Distance},
    klotski::{self, CommonCode, Filter, Index},
};

use crate::common::{
    read,
    tables::{entry_in, shared_file},
};

/// One way to ask a table something, with the answer as text.
type Ask<T> = fn(&T) -> Result<String>;

fn text(answer: Result<impl Debug>) -> Result<String> {
    answer.map(|answer| format!("{answer:?}"))
}

/// Damages each section in turn. Every question gets a new handle, so that none relies on another's checks.
fn never_lies<T: TryFrom<TableFile, Error = puzzlebase::Error>>(table: &str, questions: &[Ask<T>]) {
    let folder = tempfile::tempdir().unwrap();
    let entry = entry_in(&Catalog::new(folder.path()), table);
    let file = shared_file(table);
    let sections = read(file.as_bytes()).0.sections;
    std::fs::write(entry.path(), file.as_bytes()).unwrap();
    let ask = |file: TableFile, question: &Ask<T>| question(&file.try_into()?);
    let right: Vec<String> = questions.iter().map(|question| ask(entry.file().unwrap(), question).unwrap()).collect();
    let (mut start, mut lies) = (128, 0);
    for (number, sound) in sections.iter().enumerate().filter(|(_, sound)| !sound.is_empty()) {
        let overwrite = |bytes: &[u8]| {
            let mut file = File::options().write(true).open(entry.path()).unwrap();
            file.seek(SeekFrom::Start(start)).and_then(|_| file.write_all(bytes)).unwrap();
        };
        // Zeros look like sound entries, and ones like states that do not exist.
        for filling in [0, 0xff] {
            overwrite(&vec![filling; sound.len()]);
            for (place, (question, right)) in questions.iter().zip(&right).enumerate() {
                match ask(entry.file().unwrap(), question) {
                    Ok(answer) => assert!(answer == *right, "{table}: question {place} believes section {number}"),
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Damaged, "{table}: {error}"),
                }
            }
            let unchecked = entry.file().unwrap().unchecked();
            assert_eq!(unchecked.verify().is_ok(), sound.iter().all(|&byte| byte == filling));
            lies += usize::from(ask(unchecked, &questions[0]).is_ok_and(|answer| answer != right[0]));
        }
        overwrite(sound);
        start += sound.len().next_multiple_of(64) as u64;
    }
    assert!(lies > 0, "{table}: the damage changes no unchecked answer");
}

fn states(table: &AnyTable) -> Result<Vec<puzzlebase::catalog::State>> {
    ["", "U", "R U'", "L B' R U R' B L' U"].into_iter().map(|moves| table.parse(moves, None)).collect()
}

#[test]
fn damaged_tables_of_permutation_puzzles() {
    let questions: [Ask<AnyTable>; 6] = [
        |table| text(table.lookup(&states(table)?[2])),
        |table| {
            let mut distances = [Distance::Unsolvable; 4];
            text(table.lookup_many(&states(table)?, &mut distances).map(|()| distances))
        },
        |table| text(table.answer(&states(table)?[2], Question::new().best(true).solutions(2))),
        |table| text(table.sample(&Sample::new(3).depths(2..=2).seed(1))?.collect::<Result<Vec<_>>>()),
        |table| text(table.states_at(1..=1)?.collect::<Result<Vec<_>>>()),
        |table| text(table.states(0..500, 0..=Distance::MAX)?.collect::<Result<Vec<_>>>()),
    ];
    for table in ["cube-cross", "cube-eoline", "puzzle = 'cube'\nsolved = ['DF', 'DB', 'DBL']\nbase = 1", "pyraminx"] {
        never_lies(table, &questions);
    }
}

#[test]
fn a_damaged_table_is_never_resident() {
    never_lies::<cube::Table>("cube-cross", &[|table| text(Ok(table.resident()?.lookup(&"R F D".parse()?)))]);
}

#[test]
fn damaged_klotski_tables() {
    const CLASSIC: CommonCode = CommonCode::CLASSIC;
    never_lies::<Index>("klotski-index", &[|index| text(Ok(index.layouts(4_091_296..).next()))]);
    never_lies::<klotski::Distances>(
        "klotski-steps",
        &[
            |table| text(table.lookup(CLASSIC)),
            |table| {
                let mut distances = [Distance::Unsolvable];
                text(table.lookup_values(&[CLASSIC.into()], &mut distances).map(|()| distances))
            },
            |table| text(table.solve(CLASSIC)),
            |table| text(Ok(Filter::new().unsolvable(table)?.select(table.index(), 4_091_000..4_092_000))),
        ],
    );
    never_lies::<klotski::Groups>(
        "klotski-groups",
        &[
            |table| text(table.lookup(CLASSIC)),
            |table| text(table.lookup_many(&[CLASSIC])),
            |table| text(table.parse("169-0u-7472", None)),
            |table| text(table.parse("169-0n-7472", None)),
        ],
    );
}

#[test]
fn a_table_of_another_puzzle_is_called_that() {
    let as_cube =
        ["klotski-index", "skewb", "cube-roux-lse"].map(|name| cube::Table::try_from(shared_file(name)).unwrap_err());
    let as_klotski = ["cube-cross", "skewb"].map(|name| klotski::Distances::try_from(shared_file(name)).unwrap_err());
    for error in as_cube.iter().chain(&as_klotski) {
        assert!(error.kind() == ErrorKind::WrongTable && error.to_string().contains("is not a table of"), "{error}");
    }
}

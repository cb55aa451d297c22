//! What must hold for any recipe that was read.

use puzzlebase::{
    ErrorKind,
    build::Builder,
    catalog::{AnyTable, Entry, Question, Sample},
    orbit::Distance,
};

/// It is planned or refused. A small table is built too: it must keep to its forecast, open and be right.
pub fn check(entry: &Entry) {
    let builder = Builder::new().threads(1);
    let Ok(estimate) = builder.estimate(entry) else { return };
    if estimate.states > 2000 || estimate.bytes > 20_000 {
        return;
    }
    let file = match builder.build_in_memory(entry.name(), entry.recipe()) {
        // Only the search shows that the distances are too great.
        Err(error) if error.kind() == ErrorKind::TooLarge => return,
        built => built.unwrap(),
    };
    let (info, states) = (file.info(), file.info().histogram().iter().map(|&count| u128::from(count)).sum::<u128>());
    assert!(u128::from(info.bytes()) <= estimate.bytes && states <= estimate.states);
    let table = AnyTable::try_from(file).unwrap();
    table.verify_deep().unwrap();
    let goal = table.sample(&Sample::new(1).depths(0..=0).seed(0)).unwrap().next().unwrap().unwrap().state;
    let read_back = table.parse(&table.write(&goal).unwrap(), None).unwrap();
    assert_eq!(table.answer(&read_back, Question::new().solutions(1)).unwrap().distance, Distance::Exact(0));
}

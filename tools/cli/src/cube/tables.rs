//! The tables that `cube solve` takes when none is named.

use std::path::PathBuf;

use puzzlebase::{Result, build::Builder, catalog::Catalog, cube::Metric};

use crate::{context::Context, units};

/// The sets of presets worth searching with, the strongest first.
const CHOICES: &[&[&str]] = &[
    &["cube-nx412"],
    &["cube-nx408"],
    &["cube-nx312"],
    &["cube-nx212"],
    &["cube-nx404"],
    &["cube-nx308"],
    &["cube-nx208"],
    &["cube-nx112"],
    &["cube-nx108"],
    &["cube-phase1"],
    &["cube-corners", "cube-edges8"],
    &["cube-corners", "cube-edges7a", "cube-edges7b"],
    &["cube-corners", "cube-edges6a", "cube-edges6b"],
    &["cube-corners"],
];

/// What is built when none of them is there.
const FIRST_TABLE: &str = "cube-nx108";

pub fn are_built(catalog: &Catalog, names: &[impl AsRef<str>]) -> bool {
    names.iter().all(|name| catalog.resolve(name.as_ref()).is_ok_and(|entry| entry.is_built()))
}

/// The strongest tables that are built and fit in memory. Says which they are, and what would be better.
pub fn strongest(context: &Context, metric: Metric) -> Result<Vec<PathBuf>> {
    let (catalog, builder) = (context.catalog()?, Builder::new());
    let in_metric = |name: &str| if metric == Metric::Qtm { format!("{name}-qtm") } else { name.to_owned() };
    let bytes = |names: &[String]| -> Result<u128> {
        names.iter().map(|name| Ok(builder.estimate(&catalog.resolve(name)?)?.bytes)).sum()
    };
    let memory = builder.allowed_memory();
    let fits = |names: &[String], memory: u64| bytes(names).is_ok_and(|bytes| bytes <= memory.into());
    let own: Vec<Vec<String>> =
        CHOICES.iter().map(|names| names.iter().map(|name| in_metric(name)).collect()).collect();
    // Half-turn distances bound quarter-turn ones too, though weakly.
    let half_turn = CHOICES.iter().map(|names| names.iter().map(|&name| name.to_owned()).collect());
    let built = own.iter().cloned().chain(half_turn).find(|names| are_built(&catalog, names) && fits(names, memory));
    let chosen = built.unwrap_or_else(|| vec![in_metric(FIRST_TABLE)]);
    let mut notice = format!("Solving with {}.", chosen.join(", "));
    // A table that only just fits would push everything else out.
    let spare = memory / 5 * 4;
    if let Some(better) = own.iter().take_while(|&names| *names != chosen).find(|names| fits(names, spare)) {
        let (size, better) = (units::size(bytes(better)?), better.join(" "));
        notice += &format!(" {better} ({size}) is stronger and would fit this machine: `puzzlebase build {better}`.");
    }
    context.notice(notice);
    Ok(chosen.into_iter().map(PathBuf::from).collect())
}

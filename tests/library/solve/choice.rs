use puzzlebase::{
    build::Builder,
    catalog::{Catalog, Entry},
    cube::Metric::{self, Htm, Qtm},
    solve::{Optimal, TableChoice},
};

use super::table;

fn bytes(entry: &Entry) -> puzzlebase::Result<u128> {
    Ok(match entry.name().trim_end_matches("-qtm") {
        "cube-nx112" => 100,
        name => name.strip_prefix("cube-h48h").map_or(5, |h| 10 << h.parse::<u8>().unwrap()),
    })
}

/// The chosen and the stronger tables, where empty files stand for those `built`.
fn choice(built: &[&str], metric: Metric, memory: u64) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    for name in built {
        std::fs::write(catalog.resolve(name).unwrap().path(), "").unwrap();
    }
    let choice = TableChoice::new(&catalog, metric, memory, bytes).unwrap();
    [choice.tables, choice.stronger].map(|tables| tables.iter().map(Entry::name).collect::<Vec<_>>().join(" "))
}

#[test]
fn the_strongest_built_tables_that_fit_are_chosen() {
    let built = ["cube-nx112", "cube-corners", "cube-edges7a", "cube-edges6a", "cube-edges6b"];
    assert_eq!(choice(&built, Htm, 100), ["cube-nx112", ""]);
    assert_eq!(choice(&built, Htm, 99), ["cube-corners cube-edges6a cube-edges6b", "cube-h48h2"]);
    assert_eq!(choice(&built, Htm, 14), ["cube-corners", ""]);
    assert_eq!(choice(&["cube-nx112", "cube-h48h5"], Htm, 400), ["cube-h48h5", ""]);
}

#[test]
fn a_stronger_table_must_leave_memory_to_spare() {
    assert_eq!(choice(&[], Htm, 199), ["cube-h48h3", ""]);
    assert_eq!(choice(&[], Htm, 200), ["cube-h48h3", "cube-h48h4"]);
}

#[test]
fn quarter_turn_searches_prefer_their_own_tables() {
    assert_eq!(choice(&[], Qtm, 100), ["cube-h48h3-qtm", ""]);
    assert_eq!(choice(&["cube-nx112"], Qtm, 100), ["cube-nx112", "cube-h48h3-qtm"]);
    assert_eq!(choice(&["cube-nx112", "cube-phase1-qtm"], Qtm, 100), ["cube-phase1-qtm", "cube-h48h3-qtm"]);
    assert_eq!(choice(&["cube-phase1-qtm"], Htm, 100), ["cube-h48h3", ""]);
}

#[test]
fn a_size_gets_the_strongest_table_within_it() {
    let (catalog, builder) = (Catalog::new("nowhere"), Builder::new());
    let within = |metric, size| TableChoice::within(&catalog, metric, size, |entry| Ok(builder.estimate(entry)?.bytes));
    for (metric, size, name) in
        [(Htm, 32_000_000, "cube-h48h0"), (Htm, 4 << 30, "cube-h48h7"), (Qtm, u64::MAX, "cube-h48h11-qtm")]
    {
        assert_eq!(within(metric, size).unwrap().name(), name);
    }
    assert!(within(Htm, 31_000_000).unwrap_err().to_string().contains("at least 32 MB"));
}

#[test]
fn the_metric_is_quarter_turns_only_if_every_table_counts_them() {
    let tables = ["cube-eo-qtm", "cube-eo"].map(table);
    assert_eq!([0, 1, 2].map(|count| Optimal::metric_for(&tables[..count])), [Htm, Qtm, Htm]);
}

#[test]
fn in_slice_turns_the_flips_are_read_too() {
    let choice = TableChoice::new(&Catalog::new("unused"), Metric::Stm, 1 << 30, |_| Ok(1 << 40)).unwrap();
    assert!(choice.tables.iter().map(|entry| entry.name()).eq(["cube-h48h3-stm", "cube-flips-stm"]));
}

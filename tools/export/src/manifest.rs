//! What it takes to check a dataset and to make it again.

use puzzlebase::catalog::{Info, Recipe};
use serde_json::{Value, json};

use crate::{
    Export, Format, Splits,
    columns::{Field, column_name},
    folder::Shard,
    sample::Size,
};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where the table's recipe is kept in the dataset, unless its name is that of its preset.
pub fn recipe_path(table: &Info) -> Option<String> {
    let preset = Recipe::preset(table.name()).map(|recipe| recipe.to_string());
    (preset.as_deref() != Some(table.recipe())).then(|| format!("recipes/{}.toml", column_name(table)))
}

/// Where the table itself is kept in the dataset, if it is.
pub fn table_path(export: &Export, table: &Info) -> Option<String> {
    export.with_tables.then(|| format!("tables/{}.pzb", column_name(table)))
}

/// The path and text of each recipe that is no preset.
pub fn recipe_files(export: &Export) -> Vec<(String, String)> {
    let file = |(_, table): (_, &Info)| {
        Some((recipe_path(table)?, format!("name = {}\n{}", Value::from(table.name()), table.recipe())))
    };
    let mut files: Vec<_> = export.infos().filter_map(file).collect();
    files.sort();
    files.dedup_by(|one, other| one.0 == other.0);
    files
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./=,+".contains(letter));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

/// The shell command that, run in the dataset's folder, makes the same files in `remade` beside it.
pub fn command(export: &Export) -> String {
    let mut words: Vec<String> = vec!["puzzlebase".into(), "export".into()];
    words.extend(export.infos().map(|(_, table)| recipe_path(table).unwrap_or_else(|| table.name().into())));
    if let Some(solver) = &export.solver {
        words.extend(["cube".into(), format!("--metric={}", solver.optimal.metric())]);
    }
    words.push("--out=../remade".into());
    if export.format != Format::default() {
        words.push(format!("--format={}", export.format));
    }
    if export.shard_rows != Export::SHARD_ROWS {
        words.push(format!("--shard-rows={}", export.shard_rows));
    }
    if let Some(depths) = &export.depths {
        words.push(format!("--depth={}..{}", depths.start(), depths.end()));
    }
    if let Some(sample) = export.sample {
        words.push(match sample.size {
            Size::PerDepth(count) => format!("--sample={count}"),
            Size::Total(count) => format!("--total={count}"),
        });
        words.push(format!("--seed={}", sample.seed));
    }
    words.extend(export.filter_options.iter().cloned());
    if export.splits != Splits::default() {
        words.push(format!("--split={}", export.splits));
    }
    if export.groups.is_some() {
        words.push("--split-by=group".into());
    }
    words.extend(export.columns.iter().map(|column| format!("--columns={column}")));
    if export.with_tables {
        words.push("--with-tables".into());
    }
    if export.archive {
        words.push("--archive".into());
    }
    if let Some(license) = &export.license {
        words.push(format!("--license={license}"));
    }
    if let Some(title) = &export.title {
        words.push(format!("--title={title}"));
    }
    words.extend(export.authors.iter().map(|author| format!("--author={author}")));
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

pub fn manifest(export: &Export, fields: &[Field], shards: &[Shard], rows: u64) -> String {
    let table = |(_, table): (_, &Info)| {
        json!({
            "name": table.name(),
            "recipe": table.recipe(),
            "digest": table.digest(),
            "histogram": table.histogram(),
            "path": table_path(export, table),
        })
    };
    let column = |field: &Field| {
        json!({
            "name": field.name,
            "type": field.type_in(export.format).name(),
            "meaning": field.meaning,
        })
    };
    let file = |shard: &Shard| {
        json!({
            "path": shard.path,
            "split": shard.split,
            "rows": shard.rows,
            "bytes": shard.bytes,
            "sha256": shard.sha256,
        })
    };
    let manifest = json!({
        "generator": format!("puzzlebase {VERSION}"),
        "command": command(export),
        "format": export.format.to_string(),
        "license": export.license,
        "rows": rows,
        "seed": export.sample.map(|sample| sample.seed),
        "tables": export.infos().map(table).collect::<Value>(),
        "columns": fields.iter().map(column).collect::<Value>(),
        "files": shards.iter().map(file).collect::<Value>(),
    });
    format!("{manifest:#}\n")
}

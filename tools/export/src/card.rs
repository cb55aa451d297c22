//! The dataset card: a README with the YAML header that Hugging Face reads.

use puzzlebase::{
    arrays::Arrays,
    catalog::{AnyTable, Info, Puzzle},
    cube::Metric,
};
use serde_json::Value;

use crate::{
    Column, Export, Format,
    columns::{Field, Type},
    cubes::deepest_graded,
    folder::ARCHIVE,
    manifest::{VERSION, command, recipe_path, table_path},
    sample::{Sample, Size},
    subject::{Subject, is_face_turns},
    tally::{Counts, Tally},
};

const CHART_WIDTH: u64 = 40;
const CHART_ROWS: usize = 30;
/// How a recipe's line starts when it holds a whole definition, which is too long to show.
const INLINE_DEFINITION: &str = "puzzle = '''";

fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// `text` with each of `signs` behind a backslash.
fn escaped(text: &str, signs: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if signs.contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

fn markdown(text: &str) -> String {
    escaped(text, "\\`*_[]<>&|#~")
}

fn bibtex(text: &str) -> String {
    escaped(&text.replace(['{', '}', '\\'], ""), "&%$#_")
}

/// `splits` has the name and the number of rows of each split that is not empty, and `tallies` what each holds.
pub fn card(export: &Export, fields: &[Field], splits: &[(&str, u64)], tallies: &[Tally]) -> String {
    let mut tally = Tally::default();
    tallies.iter().for_each(|own| tally.add(own));
    let rows = splits.iter().map(|(_, rows)| rows).sum();
    let Subject { rows: puzzle, tag } = Subject::of(export);
    let names: Vec<_> = export.infos().map(|(_, table)| table.name()).collect();
    let names = if names.is_empty() { "shortest lengths".into() } else { names.join(", ") };
    let title = export.title.clone().unwrap_or_else(|| format!("{puzzle}: {names}"));
    let column = |field: &Field| {
        format!("| `{}` | `{}` | {} |\n", field.name, field.type_in(export.format).name(), field.meaning)
    };
    let license = match &export.license {
        Some(license) => format!("This dataset is published under the licence `{license}`."),
        None => "No licence has been chosen for this dataset.".into(),
    };
    let reader = if export.format == Format::Csv && matches!(export.puzzle(), Puzzle::Klotski | Puzzle::Cube) {
        "\n\nTell any other reader of CSV that the codes are text."
    } else {
        ""
    };
    // `datasets` would take the card beside the archive, and miss the files that it names.
    let unpacking = if export.archive {
        format!("import shutil\n\nshutil.unpack_archive(\"path/to/this/folder/{ARCHIVE}\", \"unpacked\")\n\n")
    } else {
        String::new()
    };
    let folder = if export.archive { "unpacked" } else { "path/to/this/folder" };
    let distance_columns = fields.iter().zip(&tally.0).filter(|(field, _)| field.kind == Type::Distance);
    format!(
        "{header}
# {heading}

{rows} {puzzle}, labelled by exhaustive search with puzzlebase {VERSION}. {choice}
{labels}
```python
{unpacking}from datasets import load_dataset

rows = load_dataset(\"{folder}\", split=\"{first_split}\")
```{reader}

## Columns

| Column | Type | Meaning |
|---|---|---|
{columns}
## Rows
{splits}{counts}{tables}
## Check it, and make it again

`manifest.json` has each table's recipe and digest. Run in this folder, these commands check the
files and, with the same release, write the same files into a folder `remade` beside it.

```sh
sha256sum -c SHA256SUMS
{command}
```

## Licence

{license}

## How to cite

```bibtex
{citation}
```
",
        header = header(export, fields, splits, &title, tag),
        heading = markdown(&title),
        rows = count(rows),
        choice = choice(export),
        columns = fields.iter().map(column).collect::<String>(),
        tables = export.infos().map(|(table, info)| section(export, table, info)).collect::<String>(),
        command = command(export),
        citation = citation(export, &title),
        labels = labels(export),
        first_split = splits[0].0,
        splits = split_list(export, splits) + &split_depths(fields, splits, tallies).unwrap_or_default(),
        counts = distance_columns.map(|(field, counts)| column_counts(field, counts)).collect::<String>(),
    )
}

/// The dataset's BibTeX entry.
fn citation(export: &Export, title: &str) -> String {
    let mut entry = format!("@misc{{puzzlebase_dataset,\n  title = {{{}}},\n", bibtex(title));
    let authors: Vec<_> = export.authors.iter().map(|author| bibtex(author)).collect();
    if !authors.is_empty() {
        entry += &format!("  author = {{{}}},\n", authors.join(" and "));
    }
    entry += &format!("  howpublished = {{Dataset made with puzzlebase {VERSION}}}");
    let digests: Vec<_> = export.infos().map(|(_, table)| table.digest()).collect();
    if !digests.is_empty() {
        entry += &format!(",\n  note = {{Table digests: {}}}", digests.join(", "));
    }
    entry + "\n}"
}

/// The YAML header. Its strings are quoted as JSON, which is valid YAML too.
fn header(export: &Export, fields: &[Field], splits: &[(&str, u64)], title: &str, tag: &str) -> String {
    const SIZES: [&str; 11] = [
        "n<1K",
        "1K<n<10K",
        "10K<n<100K",
        "100K<n<1M",
        "1M<n<10M",
        "10M<n<100M",
        "100M<n<1B",
        "1B<n<10B",
        "10B<n<100B",
        "100B<n<1T",
        "n>1T",
    ];
    let rows: u64 = splits.iter().map(|(_, rows)| rows).sum();
    let files =
        |&(name, _): &(&str, u64)| format!("  - split: \"{name}\"\n    path: data/{name}-*.{}\n", export.format);
    format!(
        "---
pretty_name: {title}
license: {license}
tags:
- {tag}
- puzzles
- heuristic-search
- synthetic
size_categories:
- {size}
configs:
- config_name: default
  data_files:
{files}{csv_options}dataset_info:
  features:
{features}---
",
        title = Value::from(title),
        license = Value::from(export.license.as_deref().unwrap_or("unknown")),
        size = SIZES[(rows.max(100).ilog10() as usize - 2).min(SIZES.len() - 1)],
        files = splits.iter().map(files).collect::<String>(),
        csv_options = if export.format == Format::Csv { csv_options(fields) } else { String::new() },
        features = fields.iter().map(|field| feature(field, field.type_in(export.format).name())).collect::<String>(),
    )
}

fn feature(field: &Field, type_name: &str) -> String {
    let kind = if type_name == Type::Faces.name() { "sequence: int32".into() } else { format!("dtype: {type_name}") };
    format!("  - name: {}\n    {kind}\n", Value::from(&*field.name))
}

/// `datasets` parses CSV with pandas, by the types of the config alone, and then casts to those of
/// `dataset_info`. Left to itself pandas reads the code `000000004` as 4, and an empty scramble as missing.
/// Its integers cannot be missing, so distances are parsed as floats.
fn csv_options(fields: &[Field]) -> String {
    let is_distance = |field: &Field| field.kind == Type::Distance;
    let missing = |field: &Field| format!("    {}: [\"\"]\n", Value::from(&*field.name));
    let missing: String = fields.iter().filter(|field| is_distance(field)).map(missing).collect();
    let parsed = |field| feature(field, if is_distance(field) { "float32" } else { field.type_in(Format::Csv).name() });
    format!(
        "  keep_default_na: false\n  na_values:\n{missing}  features:\n{}",
        fields.iter().map(parsed).collect::<String>()
    )
}

/// Which states are rows.
fn choice(export: &Export) -> String {
    let mut text = match (export.sample, &export.solver) {
        (Some(sample), Some(solver)) => return choice_of_cubes(export, sample, solver.optimal.metric()),
        (Some(sample), None) => {
            format!("{} Within a depth they are drawn uniformly, from seed {}.", spread(sample), sample.seed)
        }
        (None, _) if export.puzzle() == Puzzle::Klotski => "Each layout is one row, in order of rank.".into(),
        (None, _) => "Each state of the first table's pattern is one row.".to_owned(),
    };
    match export.depths.clone().map(|depths| depths.into_inner()) {
        Some((least, u16::MAX)) => text += &format!(" Only depths from {least} on are included."),
        Some((least, most)) => text += &format!(" Only depths {least} to {most} are included."),
        None => {}
    }
    if !export.filter_options.is_empty() {
        text += &format!(" The layouts are filtered by {}.", markdown(&export.filter_options.join(" ")));
    }
    text + match export.puzzle() {
        Puzzle::Cube if export.tables.len() > 1 => " The other tables give their distance for the row's own cube.",
        Puzzle::Tiles if export.tables.len() > 1 => " The other tables give their distance for the row's own board.",
        Puzzle::Orbit if export.tables.len() > 1 => {
            " The other tables give their distance for all that the row's `scramble` makes, which `state` may not show."
        }
        _ => "",
    }
}

/// How a sample's rows are shared among the depths.
fn spread(sample: Sample) -> String {
    match sample.size {
        Size::PerDepth(most) => format!("Each depth has up to {} different states.", count(most)),
        Size::Total(_) => "The states all differ, and the depths have equal shares as far as they have enough.".into(),
    }
}

fn choice_of_cubes(export: &Export, sample: Sample, metric: Metric) -> String {
    let seed = sample.seed;
    let Some((least, most)) = export.depths.clone().map(|depths| depths.into_inner()) else {
        return format!("They are drawn uniformly among all cubes, from seed {seed}.");
    };
    let graded = deepest_graded(metric);
    let kept = if most <= graded {
        "Only those with no shorter solution were kept, so that is each cube's true depth.".to_owned()
    } else {
        format!("Up to {graded}, only those with no shorter solution were kept; a longer one may have one.")
    };
    format!("They are made by random scrambles of {least} to {most} moves, from seed {seed}. {kept} {}", spread(sample))
}

/// A warning that the labels are distances of a pattern, and not of the whole puzzle, where that is so.
fn labels(export: &Export) -> String {
    const PATTERN: &str = "\nA label is the distance of a pattern: only what the table's recipe names has to be solved. Unless \
                           that is every piece, a row at distance 0 may look scrambled, and the whole puzzle may need more moves.";
    let is_face_turns = export.tables.first().is_some_and(is_face_turns);
    if export.puzzle() == Puzzle::Klotski || export.solver.is_some() {
        return String::new();
    }
    let others = match (is_face_turns, export.sample) {
        (true, Some(_)) => "random, as far as its moves allow",
        _ => "in some fixed order, and not random",
    };
    format!("{PATTERN} The pieces that the first table ignores are {others}.\n")
}

fn split_list(export: &Export, splits: &[(&str, u64)]) -> String {
    let list: String = splits.iter().map(|&(name, rows)| format!("| `{name}` | {} |\n", count(rows))).collect();
    let kept = match (export.splits.divides(), &export.groups) {
        (false, _) => "",
        (true, Some(_)) => "\nLayouts that reach each other, and their mirror images, are all in one split.\n",
        (true, None) => {
            "\nStates that differ only by a symmetry, or only in pieces that the first table ignores, are all in one split.\n"
        }
    };
    format!("\n| Split | Rows |\n|---|--:|\n{list}{kept}{}", symmetries(export).unwrap_or_default())
}

/// The rows of each split at each distance of the first column of distances, if there are several splits.
fn split_depths(fields: &[Field], splits: &[(&str, u64)], tallies: &[Tally]) -> Option<String> {
    let column = fields.iter().position(|field| field.kind == Type::Distance).filter(|_| splits.len() > 1)?;
    let counts: Vec<&Counts> = tallies.iter().map(|tally| &tally.0[column]).collect();
    let line = |label: String, rows: Vec<u64>| {
        let cells: String = rows.iter().map(|&rows| format!(" {} |", count(rows))).collect();
        if rows.iter().any(|&rows| rows > 0) { format!("| {label} |{cells}\n") } else { String::new() }
    };
    let names: String = splits.iter().map(|(name, _)| format!(" `{name}` |")).collect();
    let mut table = format!("\n| `{}` |{names}\n|--:|{}\n", fields[column].name, "--:|".repeat(splits.len()));
    for depth in 0..counts.iter().map(|own| own.histogram.len()).max()? {
        table +=
            &line(depth.to_string(), counts.iter().map(|own| own.histogram.get(depth).copied().unwrap_or(0)).collect());
    }
    Some(table + &line("null".into(), counts.iter().map(|own| own.nulls).collect()))
}

/// Which symmetries make the classes, if the dataset uses any classes.
fn symmetries(export: &Export) -> Option<String> {
    if !export.columns.contains(&Column::Class) && (!export.splits.divides() || export.groups.is_some()) {
        return None;
    }
    let (rotations, mirrors) = match export.solver {
        Some(_) => (24, 24),
        None => {
            let arrays = export.tables.iter().find_map(|table| Arrays::new(table).ok())?;
            (arrays.symmetries() - arrays.mirrors(), arrays.mirrors())
        }
    };
    let counted = |count: usize, noun: &str| match count {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    };
    let used = format!("{} and {}", counted(rotations - 1, "rotation"), counted(mirrors, "mirror"));
    let unknown = if export.puzzle() == Puzzle::Orbit && mirrors == 0 {
        " So a state and its mirror image may be in different classes."
    } else {
        ""
    };
    Some(format!(
        "\nThe symmetries used, besides the identity, are {used}: those that are known to keep the goal and the moves.{unknown}\n"
    ))
}

fn column_counts(field: &Field, Counts { histogram, nulls, bounds }: &Counts) -> String {
    let bounds = if *bounds > 0 { format!(" {} are only lower bounds.", count(*bounds)) } else { String::new() };
    let chart = if histogram.is_empty() {
        String::new()
    } else {
        format!(" The others, by distance:\n\n```text\n{}```", chart(histogram))
    };
    format!("\nIn `{}`, {} of these rows are null.{bounds}{chart}\n", field.name, count(*nulls))
}

/// The section on one table. Names from a definition may hold any Markdown, so they stand only in indented code
/// blocks, which they cannot break out of.
fn section(export: &Export, table: &AnyTable, info: &Info) -> String {
    let line = |line: &str| match line.starts_with(INLINE_DEFINITION).then(|| recipe_path(info)).flatten() {
        Some(path) => format!("    # The definition of the puzzle is in {path}.\n"),
        None => format!("    {line}\n"),
    };
    let recipe: String = info.recipe().lines().map(line).collect();
    let mut section =
        format!("\n## The table {}\n\nDigest `{}`. Recipe:\n\n{recipe}", markdown(info.name()), info.digest());
    if table.recipe().definition().is_some() && !is_face_turns(table) {
        section += &format!("\nIts moves, with their powers:\n\n    {}\n", table.moves().unwrap_or_default().join(" "));
    }
    if let Some(path) = table_path(export, info) {
        section += &format!(
            "\nThe table itself is in `{path}`, packed. `puzzlebase query {path} STATE` looks any state up in it.\n"
        );
    }
    section
}

fn chart(histogram: &[u64]) -> String {
    let step =
        if histogram.len() <= CHART_ROWS { 1 } else { histogram.len().div_ceil(CHART_ROWS).next_multiple_of(10) };
    let sums: Vec<u64> =
        histogram.chunks(step).map(|run| run.iter().fold(0, |sum: u64, &n| sum.saturating_add(n))).collect();
    let most = sums.iter().copied().max().unwrap_or(0).max(1);
    let line = |(&states, first): (&u64, usize)| {
        let last = (first + step).min(histogram.len()) - 1;
        let depths = if last == first { first.to_string() } else { format!("{first}-{last}") };
        let bar = "#".repeat((u128::from(states) * u128::from(CHART_WIDTH)).div_ceil(most.into()) as usize);
        format!("{depths:>7}  {:>width$}  {bar}\n", count(states), width = count(most).len())
    };
    sums.iter().zip((0..).step_by(step)).skip_while(|&(&rows, _)| rows == 0).map(line).collect()
}

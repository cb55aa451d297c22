//! The commands and flags that carry out the library's remedies.

use puzzlebase::{Error, Remedy};

/// The text of `error` for users of the command, on standard error and in JSON.
pub fn explain(error: &Error) -> String {
    let advice = match error.remedy() {
        Some(Remedy::Build { table }) => format!("run `puzzlebase build {}`", word(table)),
        Some(Remedy::Rebuild { tables }) => {
            let words: Vec<_> = tables.iter().map(|table| word(table)).collect();
            format!("run `puzzlebase build --force {}`", words.join(" "))
        }
        Some(Remedy::VerifyDeep { table }) => format!("run `puzzlebase verify --deep {}`", word(table)),
        Some(Remedy::Search) => "run `puzzlebase search`".into(),
        Some(Remedy::SolveTiles) => "run `puzzlebase tiles solve`".into(),
        Some(Remedy::NameWidth) => "--width".into(),
        Some(Remedy::LimitDepth) => "--max-depth".into(),
        Some(Remedy::Unpack) => "run `puzzlebase unpack` on it".into(),
        Some(Remedy::ListPresets) => "run `puzzlebase list`".into(),
        Some(Remedy::ListLayouts) => "run `puzzlebase klotski names`".into(),
        Some(Remedy::LowerMemory) => "--memory".into(),
        Some(Remedy::FewerThreads) => "--threads".into(),
        Some(Remedy::NameColumn) => "--column".into(),
        Some(Remedy::NameForm { forms }) => {
            forms.iter().map(|form| format!("--from {form}")).collect::<Vec<_>>().join(", ")
        }
        _ => return error.to_string(),
    };
    format!("{error} ({advice})")
}

/// A table's name as one word of a shell.
fn word(name: &str) -> String {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.+".contains(letter));
    if is_plain { name.into() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

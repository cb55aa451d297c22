//! `count`.

use std::{path::PathBuf, sync::Arc, time::Instant};

use clap::Args;
use puzzlebase::{
    Result,
    build::{self, Builder, Growth},
    search,
};
use serde_json::json;

use crate::{chart::chart, context::Context, interrupt::Interrupt, units};

/// Count the states at each distance, and store no table
#[derive(Args)]
#[command(after_help = "Built-in groups: pancake-N, burnt-pancake-N, topspin-N and lrx-N

Examples:
  puzzlebase count lrx-12
  puzzlebase count generators.json --furthest 10
  puzzlebase count dino.gap
  puzzlebase count cube --max-depth 7")]
pub struct Count {
    /// `cube`, a built-in group, a preset, or a recipe or definition file
    #[arg(value_name = "TABLE")]
    table: PathBuf,
    /// Stop after this distance; a puzzle that is too large for a table needs it
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// List up to this many of the furthest states
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    furthest: usize,
    /// Cap the memory, the page cache aside, and work on disk past it: 512M, 2G
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,
}

impl Count {
    pub fn run(self, context: &Context) -> Result<()> {
        let entry = search::goal(&context.catalog()?, &self.table)?;
        let start = Instant::now();
        let elapsed = || start.elapsed().as_secs_f64();
        let interrupt = Interrupt::catch();
        let bar = Arc::new(context.bar(entry.name()));
        let followed = Arc::clone(&bar);
        let control = interrupt.control().progress(move |now| followed.set(now.stage, now.done, now.total));
        let builder = Builder::new().memory(self.memory.unwrap_or(u64::MAX)).control(control);

        let mut so_far = Growth::default();
        let request = build::Count { max_depth: self.max_depth, furthest: self.furthest };
        let counted = builder.count(&entry, &request, |depth, states| {
            so_far.histogram.push(states);
            if states > 0 {
                bar.say(&format!("depth {depth}: {} after {}", units::count(states), units::duration(elapsed())));
            }
        });
        drop((builder, bar));
        // What was counted before a failure is still right.
        let growth = counted.as_ref().unwrap_or(&so_far);
        if counted.is_ok() || !growth.histogram.is_empty() {
            print(context, entry.name(), growth, elapsed())?;
        }
        counted.map(drop)
    }
}

fn print(context: &Context, name: &str, growth: &Growth, seconds: f64) -> Result<()> {
    let Growth { histogram, complete, furthest, .. } = growth;
    let json = || json!({ "name": name, "histogram": histogram, "complete": complete, "furthest": furthest, "seconds": seconds });
    let text = || {
        let outcome = match (complete, histogram.len().checked_sub(1)) {
            (true, Some(deepest)) => format!("every state is within {deepest}"),
            (false, Some(last)) => format!("counted only through depth {last}"),
            (_, None) => "nothing was counted".to_owned(),
        };
        let mut lines = vec![format!("{name}: {outcome}, after {}", units::duration(seconds))];
        lines.extend(chart(histogram, None));
        if !furthest.is_empty() {
            lines.push("\nfurthest states".to_owned());
            lines.extend(furthest.iter().map(|state| format!("  {state}")));
        }
        lines.join("\n")
    };
    context.out.record(json, text)
}

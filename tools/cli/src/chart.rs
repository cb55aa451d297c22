//! The number of states at each depth, drawn in text.

use std::ops::RangeInclusive;

use crate::units;

/// One bar for each depth, or for each range of depths where there are very many. With `deeper` states there is no mean.
pub fn chart(histogram: &[u64], deeper: Option<&RangeInclusive<u128>>) -> Vec<String> {
    const MOST_ROWS: usize = 200;
    const WIDTH: u128 = 40;
    let step = histogram.len().div_ceil(MOST_ROWS).max(1);
    let rows: Vec<u128> = histogram.chunks(step).map(|counts| counts.iter().copied().map(u128::from).sum()).collect();
    let Some(&tallest) = rows.iter().max().filter(|&&tallest| tallest > 0) else { return Vec::new() };
    let total = rows.iter().sum::<u128>() + deeper.map_or(0, |deeper| *deeper.end());
    let digits = units::count(total).len().max(6);
    let mut lines = vec![format!("\n{:>11}  {:>digits$}", "depth", "states")];
    for (row, &states) in rows.iter().enumerate() {
        let first = row * step;
        let last = histogram.len().min(first + step) - 1;
        let depths = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let eighths = (states * WIDTH * 8).div_ceil(tallest) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        lines.push(format!("{depths:>11}  {:>digits$}  {bar}", units::count(states)));
    }
    if let Some(deeper) = deeper {
        let states = *deeper.end();
        let note = if *deeper.start() == states { "" } else { "  at most" };
        let line = |label: &str, states| format!("{label:>11}  {:>digits$}{note}", units::count(states));
        lines.extend([line(&format!("{} or more", histogram.len()), states), line("total", total)]);
        return lines;
    }
    let moves: f64 = histogram.iter().enumerate().map(|(depth, &states)| depth as f64 * states as f64).sum();
    lines.push(format!("{:>11}  {:>digits$}  mean depth {:.2}", "total", units::count(total), moves / total as f64));
    lines
}

//! `klotski list`, `klotski groups` and `klotski names`.

use std::{io::Write, ops::RangeInclusive};

use clap::Args;
use puzzlebase::{
    Result,
    klotski::{CommonCode, Distances, Filter, Groups, LAYOUTS, Mix, NamedLayout, Place, Shape, ShortCode},
};
use rayon::prelude::*;
use serde_json::json;

use super::{goal::Goal, reader::Reader};
use crate::{context::Context, units};

/// Ranks that one task looks at.
const RUN: u32 = 1 << 16;
/// Room for the line of one layout.
const JSON_LINE_BYTES: usize = 66;
const TEXT_LINE_BYTES: usize = 10;

/// Which layouts to take. `export` has these options too.
#[derive(Args)]
#[command(next_help_heading = "Klotski filters")]
pub struct Selection {
    /// Only layouts that can reach the goal
    #[arg(long)]
    solvable: bool,
    /// Only layouts that cannot
    #[arg(long, conflicts_with_all = ["solvable", "distance"])]
    unsolvable: bool,
    /// How many flat blocks (1 high, 2 wide)
    #[arg(long, value_name = "RANGE", value_parser = units::range::<u8>)]
    flat: Option<RangeInclusive<u8>>,
    /// How many upright blocks (2 high, 1 wide)
    #[arg(long, value_name = "RANGE", value_parser = units::range::<u8>)]
    upright: Option<RangeInclusive<u8>>,
    /// How many single blocks
    #[arg(long, value_name = "RANGE", value_parser = units::range::<u8>)]
    single: Option<RangeInclusive<u8>>,
    /// Where the 2x2 is: its top-left cell (0 to 14), or top, bottom, top-left and so on
    #[arg(long, value_name = "PLACE", value_delimiter = ',')]
    place: Vec<Place>,
    /// Only this group, such as 169-0u, or the group of this layout
    #[arg(long, value_name = "GROUP|STATE")]
    group: Option<String>,
    /// Only layouts that are their own left-right mirror
    #[arg(long)]
    symmetric: bool,
    /// Only layouts that are not
    #[arg(long, conflicts_with = "symmetric")]
    asymmetric: bool,
    /// Of two left-right mirror twins, keep only the smaller code
    #[arg(long)]
    no_twins: bool,
}

impl Selection {
    /// The options again, as words of a command.
    pub fn words(&self) -> Vec<String> {
        let flags = [
            ("solvable", self.solvable),
            ("unsolvable", self.unsolvable),
            ("symmetric", self.symmetric),
            ("asymmetric", self.asymmetric),
            ("no-twins", self.no_twins),
        ];
        let mut words = Vec::new();
        for (name, is_set) in flags {
            if is_set {
                words.push(format!("--{name}"));
            }
        }
        for (name, counts) in [("flat", &self.flat), ("upright", &self.upright), ("single", &self.single)] {
            if let Some(counts) = counts {
                words.push(format!("--{name}={}..{}", counts.start(), counts.end()));
            }
        }
        words.extend(self.place.iter().map(|place| format!("--place={place}")));
        if let Some(group) = &self.group {
            words.push(format!("--group={group}"));
        }
        words
    }

    /// `distances` is called only if a filter needs it.
    pub fn filter(&self, context: &Context, distances: impl FnOnce() -> Result<Distances>) -> Result<Filter> {
        let mut filter = Filter::new();
        for (shape, counts) in
            [(Shape::Flat, &self.flat), (Shape::Upright, &self.upright), (Shape::Single, &self.single)]
        {
            filter = filter.blocks(shape, counts.clone().unwrap_or(0..=u8::MAX));
        }
        if !self.place.is_empty() {
            filter = filter.places(self.place.iter().copied());
        }
        if self.symmetric || self.asymmetric {
            filter = filter.symmetric(self.symmetric);
        }
        if self.no_twins {
            filter = filter.without_twins();
        }
        if let Some(text) = &self.group {
            let groups: Groups = context.open_checked("klotski-groups")?;
            let group = text.parse().or_else(|_| groups.lookup(groups.parse(text, None)?).map(|case| case.group()))?;
            filter = filter.group(&groups, group)?;
        }
        if self.solvable {
            filter.distance(&distances()?, ..)
        } else if self.unsolvable {
            filter.unsolvable(&distances()?)
        } else {
            Ok(filter)
        }
    }
}

/// List layouts in order of CommonCode: all of them, or those that pass the filters
#[derive(Args)]
#[command(after_help = "A RANGE is 5, 3..7, 3.. or ..7; both ends count.

Examples:
  puzzlebase klotski list --distance 100 --no-twins
  puzzlebase klotski list --flat 1 --upright 4 --single 4 --place top --symmetric
  puzzlebase klotski list --group classic --count")]
pub struct List {
    /// Only say how many there are
    #[arg(long)]
    count: bool,
    /// How far from the goal
    #[arg(long, visible_alias = "depth", value_name = "RANGE", value_parser = units::range::<u16>)]
    distance: Option<RangeInclusive<u16>>,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    selection: Selection,
}

impl List {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut filter = self.selection.filter(context, || self.goal.open(context))?;
        if let Some(distances) = self.distance {
            filter = filter.distance(&self.goal.open(context)?, distances)?;
        }
        let index = Reader::new(context).index;
        if self.count {
            let count = filter.count(&index)?;
            return context.out.record(|| json!({"count": count}), || count);
        }
        let json = context.out.is_json();
        let starts: Vec<u32> = (0..LAYOUTS).step_by(RUN as usize).collect();
        for starts in starts.chunks(4 * context.threads().min(16)) {
            let runs: Vec<_> =
                starts.par_iter().map(|&start| lines(filter.select(&index, start..start + RUN), json)).collect();
            for lines in &runs {
                context.out.bytes(lines)?;
            }
        }
        Ok(())
    }
}

fn lines(layouts: Vec<(ShortCode, CommonCode)>, json: bool) -> Vec<u8> {
    let mut text = Vec::with_capacity(layouts.len() * if json { JSON_LINE_BYTES } else { TEXT_LINE_BYTES });
    for (rank, layout) in layouts {
        if json {
            let number = rank.get();
            let _ = writeln!(text, r#"{{"common_code":"{layout}","rank":{number},"short_code":"{rank}"}}"#);
        } else {
            text.extend_from_slice(&layout.to_ascii());
            text.push(b'\n');
        }
    }
    text
}

/// List the groups of layouts that reach each other
#[derive(Args)]
#[command(after_help = "Example:\n  puzzlebase klotski groups --size 500000..")]
pub struct ListGroups {
    /// Only groups with this many layouts
    #[arg(long, value_name = "RANGE", value_parser = units::range::<u32>)]
    size: Option<RangeInclusive<u32>>,
}

impl ListGroups {
    pub fn run(self, context: &Context) -> Result<()> {
        let table: Groups = context.open_checked("klotski-groups")?;
        let mixes: Vec<Mix> = Mix::all().collect();
        context.out.text("group       layouts  seed       flat  upright  single")?;
        for (group, size) in table.groups()? {
            if self.size.as_ref().is_some_and(|sizes| !sizes.contains(&size)) {
                continue;
            }
            let Some(&Mix { flat, upright, single }) = mixes.get(usize::from(group.mix_type())) else { continue };
            let seed = table.members(group, ..1)?[0].to_string();
            let group = group.to_string();
            let json = || {
                json!({
                    "group": group,
                    "group_size": size,
                    "seed": seed,
                    "flat": flat,
                    "upright": upright,
                    "single": single,
                })
            };
            context.out.record(json, || {
                format!("{group:<10}{:>9}  {seed}{flat:>6}{upright:>9}{single:>8}", units::count(size))
            })?;
        }
        Ok(())
    }
}

/// List the traditional layouts that can be given by name
#[derive(Args)]
#[command(after_help = "Example:\n  puzzlebase klotski names")]
pub struct Names {}

impl Names {
    pub fn run(self, context: &Context) -> Result<()> {
        NamedLayout::all().try_for_each(|NamedLayout { layout, goal, pinyin, chinese, .. }| {
            let goal = goal.name();
            let json = || json!({"common_code": layout.to_string(), "name": pinyin, "chinese": chinese, "goal": goal});
            context.out.record(json, || format!("{layout}  {chinese}  {pinyin}  (goal: {goal})"))
        })
    }
}

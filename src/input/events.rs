//! Which puzzle a record says it is for. A Pyraminx's scramble would pass for a cube's.

use super::wanted::plain_name;

pub(super) const CUBE: &str = "3x3x3";
/// Several cubes in one record.
pub(super) const CUBES: &str = "multi-blind";
const OTHER: &str = "another puzzle";

/// The columns and keys that may name a puzzle, the most telling first.
const KEYS: &str =
    "eventid event puzzle puzzleid puzzletype cubetype scrtype scrambletype eventname cube type category";

/// What the WCA and timers call each puzzle. A size may go on with letters, as `333oh` does; any other name is whole words.
const NAMES: [(&str, &str); 9] = [
    (OTHER, OTHER_NAMES),
    (CUBES, "333mb 3x3mb 3x3x3mb 3x3multi 3x3x3multi mbld multibld multiblind"),
    (CUBE, "333 3x3 3bld rubikscube"),
    ("2x2x2", "222 2x2 pocket pocketcube"),
    ("4x4x4", "444 4x4 4bld"),
    ("pyraminx", "pyra pyram pyraminx"),
    ("skewb", "skewb"),
    ("megaminx", "mega minx megaminx"),
    ("fto", "fto"),
];
const OTHER_NAMES: &str = "555 5x5 5bld 666 6x6 777 7x7 888 8x8 999 9x9 133 1x3 223 2x2x3 233 2x3 334 3x3x4 335 3x3x5 \
                           clock rubiksclock sq1 sq2 square1 squareone masterpyraminx mpyram \
                           masterskewb mastertetraminx kilo kilominx gigaminx gear gearcube redi redicube dino ivy helicopter";

/// csTimer's kinds of scramble, from its `scrdata`. A `*` stands for any ending.
const TIMER_KINDS: [(&str, &str); 9] = [
    (CUBES, "r3 r3ni"),
    (CUBE, TIMER_CUBE_KINDS),
    ("2x2x2", "222*"),
    ("4x4x4", "444* 4edge RrUu"),
    ("pyraminx", "pyr*"),
    ("skewb", "skb*"),
    ("megaminx", "mgm* minx2g mlsll"),
    ("fto", "fto*"),
    (OTHER, "clk* sq* mpyr* klm* giga gear* redi* dino* ivy* heli* prc* sia* ufo 15p* 8pr* 5edge 6edge 7edge r234*"),
];
const TIMER_CUBE_KINDS: &str = "333* nocache_333* edges corners pll oll lsll2 ll zbll coll cll ell 2gll zzll zbls eols wvls vls f2l \
                                eoline eocross easyc easyxc sbrx cmll lse lsemu mt3qb mteole mttdr mt6cp mtcdrll mtl5ep \
                                ttll 2gen 2genl roux 3gen_F 3gen_L RrU half lsll";

/// A puzzle's name is looked for in this many words at the start of a text, and in all of it.
const MOST_NAME_WORDS: usize = 4;

/// The puzzle that a name such as `333oh` or `Pyraminx, round 1` stands for.
pub(super) fn named(name: &str) -> Option<&'static str> {
    let name = name.trim_end_matches(".0").replace(['×', '*'], "x");
    let plain = plain_name(&name);
    let has_size =
        |size: &str| plain.strip_prefix(size).is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()));
    let word_ends = name.match_indices(|letter: char| !letter.is_alphanumeric()).map(|(end, _)| end);
    let first_words: Vec<String> =
        word_ends.take(MOST_NAME_WORDS).chain([name.len()]).map(|end| plain_name(&name[..end])).collect();
    let fits = |known: &str| {
        let is_size = known.starts_with(|first: char| first.is_ascii_digit());
        if is_size { has_size(known) } else { first_words.iter().any(|words| words == known) }
    };
    NAMES.iter().find(|(_, names)| names.split(' ').any(fits)).map(|&(puzzle, _)| puzzle)
}

fn timer_kind(kind: &str) -> Option<&'static str> {
    let fits = |known: &str| known.strip_suffix('*').map_or(known == kind, |start| kind.starts_with(start));
    TIMER_KINDS.iter().find(|(_, kinds)| kinds.split(' ').any(fits)).map(|&(puzzle, _)| puzzle)
}

/// The puzzle of a csTimer session. It has hundreds of kinds of scramble, so one that is not known is for none of ours.
pub(super) fn of_session(kind: &str) -> Option<&'static str> {
    // These take scrambles that were typed in or sent, of any puzzle.
    let is_unnamed = kind.is_empty() || kind == "input" || kind.starts_with("remote");
    if is_unnamed { None } else { Some(timer_kind(kind).unwrap_or(OTHER)) }
}

/// The `plain` names that may name a puzzle, each with its place.
pub(super) fn columns(plain: &[String]) -> Vec<(&'static str, usize)> {
    let place = |key: &str| plain.iter().position(|name| name == key);
    // In the WCA's format for competitions, an event has `rounds`.
    let id = place("rounds").and(place("id")).map(|place| ("eventid", place));
    KEYS.split(' ').filter_map(|key| Some((key, place(key)?))).chain(id).collect()
}

/// Tells a puzzle's size, such as `222`, from a record's id.
#[derive(Default)]
pub(super) struct Events {
    /// Whether a number that is no size has stood where a size might.
    has_ids: bool,
}

impl Events {
    /// The puzzle that a cell names in one of the [`columns`].
    pub(super) fn under(&mut self, column: &str, cell: &str) -> Option<&'static str> {
        match column {
            "scrtype" => of_session(cell),
            "scrambletype" => timer_kind(cell).or_else(|| named(cell)),
            "eventid" | "event" | "eventname" | "puzzletype" | "cubetype" => named(cell),
            "puzzleid" if cell.parse::<f64>().is_ok() => None,
            _ => self.unless_an_id(cell),
        }
    }

    /// The puzzle that a key or a cell names, where it could be an id as well.
    pub(super) fn unless_an_id(&mut self, name: &str) -> Option<&'static str> {
        let Ok(number) = name.trim_end_matches(".0").parse::<u64>() else { return named(name) };
        let is_size = (222..=999).contains(&number) && number.is_multiple_of(111);
        self.has_ids |= !is_size;
        if self.has_ids { None } else { named(name) }
    }
}

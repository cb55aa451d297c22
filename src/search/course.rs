//! The search of one case in one hold, and its solutions as a person makes them.

use std::sync::Arc;

use super::{
    outcome::{Hold, Solution},
    reach::Reach,
    request::Options,
    rules::{Case, Framed, Rules, refused},
    setting::Setting,
    starts::{Found, INVERSE, NORMAL, Starts},
    tracks::Track,
};
use crate::{
    Result,
    orbit::{
        Transformation, definition,
        holding::Frame,
        position::Tips,
        recipe::{
            free::{Free, MOST_FREE},
            moves::{Move, Moves},
        },
    },
    text::invalid,
};

/// Picks the moves that may be made, as the goal sees them with the puzzle turned by the given rotation.
pub(super) type Narrowing<'a> = &'a dyn Fn(&Transformation, &Moves) -> Moves;

/// How a search looks at its case.
pub(super) struct Approach<'a> {
    pub(super) frame: Frame,
    /// The goal is tried after each of these further rotations.
    pub(super) holds: &'a [definition::Hold],
    /// Whether a solution starts with that rotation. Otherwise its moves are named as the puzzle is held.
    pub(super) rotates: bool,
    pub(super) narrowing: Option<Narrowing<'a>>,
}

/// A case as the goal sees it in one hold. With the tables of its settings, it becomes a [`Course`].
pub(super) struct HeldCase {
    /// What a solution starts with.
    pub(super) rotation: definition::Hold,
    pub(super) frame: Frame,
    /// The setting of the state, and then that of its inverse if that is searched too.
    pub(super) settings: Vec<Setting>,
    state: Transformation,
    tips: Tips,
}

impl HeldCase {
    pub(super) fn new(
        rules: &Rules,
        case: &Case,
        approach: &Approach,
        hold: &definition::Hold,
        options: &Options,
    ) -> Result<Self> {
        if options.has_inverse() && (rules.has_free_moves() || case.target.is_some()) {
            return Err(invalid("the inverse has no free moves and no other state to aim at; leave those out"));
        }
        if options.has_inverse() && !case.position.is_whole {
            return Err(invalid("a pattern does not show every piece, so it has no inverse; give moves"));
        }
        let unturned = &rules.definition().holds()[0];
        let rotation = if approach.rotates { hold } else { unturned };
        let mut frame = approach.frame.turned(&hold.1);
        if approach.rotates {
            // A person turns the puzzle, so the goal need not be turned.
            frame.hold = unturned.1.clone();
        }
        let case = Case { position: case.position.after(&rotation.1), ..case.clone() };
        let allowed = |moves: &Moves| match approach.narrowing {
            Some(narrow) => narrow(&hold.1, moves),
            None => moves.clone(),
        };
        let Framed { frame, state, normal, premoves } = rules.framed(&case, frame, options.has_inverse(), &allowed)?;
        let mut settings = vec![normal];
        if let Some(premoves) = premoves {
            settings.push(settings[NORMAL].inverse(rules.definition(), premoves));
        }
        if settings.iter().any(|setting| setting.moves.is_empty()) {
            return Err(refused("no move is left"));
        }
        let tips = if rules.recipe.is_whole_puzzle() { case.position.tips } else { Tips::default() };
        Ok(Self { rotation: rotation.clone(), frame, settings, state, tips })
    }
}

/// A solution, with what the next step of a chain needs to go on from it.
pub(super) struct Solved {
    pub(super) solution: Solution,
    /// The paths on the state and on its inverse, as indices into the rules' alphabet.
    pub(super) sides: [Vec<usize>; 2],
    /// How the goal sees the puzzle once the moves are made.
    pub(super) frame: Frame,
}

/// The search of one case in one hold, and how far it has come.
pub(super) struct Course {
    label: String,
    rotation: String,
    frame: Frame,
    tips: Tips,
    /// For each side, the index of its track. Without moves on the inverse, both are the same.
    pub(super) tracks: [usize; 2],
    /// For each side and each move of its track, the index in the rules' alphabet of what a person makes for it.
    in_alphabet: [Arc<[usize]>; 2],
    pub(super) starts: Starts,
    has_inverse: bool,
    /// Whether it is not known that a solution exists.
    pub(super) is_doubtful: bool,
    /// The length of its first solution.
    pub(super) shortest: Option<u8>,
    /// Why it has no solution, if that is known.
    unreachable: Option<String>,
}

impl Course {
    /// `indices` says which of the `tracks` each side has.
    pub(super) fn new(
        rules: &Rules,
        held: HeldCase,
        label: String,
        tracks: &mut [Track],
        indices: [usize; 2],
        options: &Options,
    ) -> Result<Self> {
        let HeldCase { rotation, frame, state, tips, .. } = held;
        let has_inverse = options.has_inverse();
        let aims = indices.map(|index| tracks[index].aim.clone());
        let normal = &aims[NORMAL];
        if has_inverse && normal.has_more_ends_than(MOST_FREE) && !normal.setting.is_own_inverse(rules.definition()) {
            return Err(invalid(format!(
                "on the inverse, each of these goals is a search of its own, and they are over {MOST_FREE}; leave the inverse out"
            )));
        }
        let moves = tracks[indices[NORMAL]].in_alphabet(&rules.alphabet, &frame.hold.inverse());
        let premoves = if has_inverse {
            tracks[indices[INVERSE]].in_alphabet(&rules.alphabet, &frame.colours)
        } else {
            Arc::default()
        };
        let befores = rules.before.group.iter().map(|(_, free)| free.conjugate(&frame.hold)).collect();
        Ok(Self {
            label,
            rotation: rotation.0,
            frame,
            tips,
            tracks: indices,
            in_alphabet: [moves, premoves],
            starts: Starts::new(aims, state, befores, options),
            has_inverse,
            is_doubtful: true,
            shortest: None,
            unreachable: None,
        })
    }

    /// Finds out whether the goal can be reached. With `may_combine_sides`, moves on the state and on its inverse may
    /// do together what neither can do alone.
    pub(super) fn check_reach(&mut self, tracks: &[Track], may_combine_sides: bool) {
        let tracks = self.tracks.map(|index| &tracks[index]);
        let may_reach = self.starts.retain(|side, root| {
            let verdict = tracks[side].reaches(root);
            if verdict == Some(true) {
                self.is_doubtful = false;
            }
            verdict != Some(false)
        });
        if may_reach {
            return;
        }
        let state = self.starts.state();
        if !may_combine_sides {
            self.unreachable = Some(tracks[NORMAL].reach().reason(state));
            return;
        }
        let reach = Reach::on_both_sides(self.starts.aim(NORMAL), self.starts.aim(INVERSE).moves());
        if reach.reaches(state) == Some(false) {
            self.unreachable = Some(reach.reason(state));
        }
    }

    /// Whether solutions of this length are wanted. `best` is the shortest of any course.
    pub(super) fn is_open(&self, length: u8, best: Option<u8>, options: &Options) -> bool {
        let slack = options.slack.unwrap_or(if options.wants_one() { 0 } else { u8::MAX });
        let shortest = if options.best { best } else { self.shortest };
        // The state is a goal, so every longer path passes through one.
        let is_spent = self.shortest == Some(0) && self.starts.is_single();
        self.unreachable.is_none() && !is_spent && shortest.is_none_or(|shortest| length - shortest <= slack)
    }

    pub(super) fn into_hold(self) -> Hold {
        Hold { label: self.label, length: self.shortest.map(usize::from), unreachable: self.unreachable }
    }

    /// Names what was found in the goal's frame as a person makes it.
    pub(super) fn solution(&self, rules: &Rules, length: u8, found: Found) -> Solved {
        let finish = self.starts.aim(NORMAL).finish(&found.end).expect("a solution ends at the goal");
        let mut sides = found.sides;
        for (path, in_alphabet) in sides.iter_mut().zip(&self.in_alphabet) {
            for step in path {
                *step = in_alphabet[*step];
            }
        }
        let moves = if self.has_inverse {
            write_niss(&rules.alphabet, &sides, found.side == NORMAL)
        } else {
            rules.alphabet.spell(&sides[NORMAL])
        };
        let (before, before_effect) = &rules.before.group[found.before];
        // The free moves at the end are named with the puzzle held as the goal has it, so that rotation comes first.
        let mut afters = Vec::new();
        if !finish.after.is_identity() {
            afters.push(self.named_back(rules.definition().holds(), &finish.rotation));
            afters.push(self.named_back(&rules.after.group, &finish.after));
        }
        let mut tips = String::new();
        if self.tips.count() > 0 {
            let mut effect = rules.alphabet.after(before_effect, &sides[NORMAL]);
            for (_, free) in &afters {
                effect = &effect * free;
            }
            tips = rules.definition().tip_turns(&self.tips.after(&effect));
        }
        let after_names: Vec<_> = afters.iter().map(|(name, _)| name.as_str()).collect();
        let solution = Solution {
            goal: rules.given.name().to_owned(),
            length: length.into(),
            label: self.label.clone(),
            rotation: self.rotation.clone(),
            before: before.clone(),
            moves,
            after: after_names.join(" ").trim_start().to_owned(),
            tips,
            steps: Vec::new(),
        };
        let frame = Frame { colours: self.frame.colours.clone(), hold: &self.frame.hold * &finish.rotation };
        Solved { solution, sides, frame }
    }

    /// The one of `all` that the goal sees as `seen`.
    fn named_back<'a>(&self, all: &'a [Free], seen: &Transformation) -> &'a Free {
        let made = seen.conjugate(&self.frame.hold.inverse());
        all.iter().find(|(_, effect)| *effect == made).expect("it came from these")
    }
}

/// The moves on the state, and in parentheses those on the inverse.
pub(super) fn write_niss(moves: &Moves, sides: &[Vec<usize>; 2], is_inverse_first: bool) -> String {
    // A move that is a sequence has parentheses of its own.
    let name = |step: &Move| step.name.replace('(', "{").replace(')', "}");
    let spell = |path: &[usize]| path.iter().map(|&step| name(&moves.all()[step])).collect::<Vec<_>>().join(" ");
    let normal = spell(&sides[NORMAL]);
    let inverse = spell(&sides[INVERSE]);
    if inverse.is_empty() {
        normal
    } else if normal.is_empty() {
        format!("({inverse})")
    } else if is_inverse_first {
        format!("({inverse}) {normal}")
    } else {
        format!("{normal} ({inverse})")
    }
}
